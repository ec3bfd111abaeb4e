"""Reads what follows "if", "unless" and "as long as"."""

from dataclasses import replace
from itertools import combinations

from loopfinder.oracle import ir, vocabulary
from loopfinder.oracle.drafts import (
    IT,
    OTHER,
    PLAYER,
    THEM,
    Pronoun,
    ThatMuch,
    at_least,
    cards_in,
    kind,
    narrow,
    none,
    permanents,
    require,
    times,
    unzoned,
)
from loopfinder.oracle.grammar import player_clauses  # noqa: F401  (the import fills the tables)
from loopfinder.oracle.grammar.amounts import PARTY
from loopfinder.oracle.grammar.nouns import ATTACKING_YOU, has_parity, targeted
from loopfinder.oracle.parser import phrases
from loopfinder.oracle.pronouns import Resolved

Bound = tuple[str, ir.Amount]
_COST_NAMES = ("additional", "freerunning", "madness", "mayhem", "prowl", "sneak", "spectacle", "surge")
_UNSPOKEN = Resolved(ir.SELF)  # the source, which a later "it" does not mean
_BENDS = ("waterbend", "earthbend", "firebend", "airbend")


def _compare(amount: ir.Amount, bound: Bound) -> ir.Condition:
    return ir.Compare(amount, *bound)  # type: ignore[arg-type]


def _of_one(who: ir.Subject, amount: ir.Amount, bound: Bound) -> ir.Condition:
    """A test of one player's count. The IR sums over players, so ask for a sum that proves one has that many."""
    if who not in (ir.OPPONENTS, ir.PLAYERS) or bound == (">=", 1):
        return _compare(amount, bound)
    op, least = bound
    require(op == ">=")
    return ir.Compare(amount, ">", times(ir.Count(who), ir.Arithmetic("-", least, 1)))


def _controls(who: ir.Subject, some: tuple[Bound, ir.Filter]) -> ir.Condition:
    require(some[1].zone == "battlefield")
    return _of_one(who, ir.Count(narrow(some[1], kind(controller=who))), some[0])


def _there_are(some: tuple[Bound, ir.Filter], place: ir.Filter | None = None) -> ir.Condition:
    noun = narrow(some[1], place or kind())
    require(noun.zone)
    return _of_one(noun.owner or ir.YOU, ir.Count(noun), some[0])


def _tally(who: ir.Subject, event: ir.EventKind, bound: Bound | None, what: ir.Filter | None = None) -> ir.Condition:
    require(what is None or what.besides is None)
    return _of_one(who, ir.Tally(ir.On(event, what, who)), bound or (">=", 1))


def _moved(some: tuple[Bound, ir.Filter], yours: bool, origin: ir.Zone | None, to: ir.Zone | None) -> ir.Condition:
    bound, what = some
    require(what.besides is None)
    what = narrow(what, kind(controller=ir.YOU)) if yours else what
    return _compare(ir.Tally(ir.On("move", what, origin=origin, to=to)), bound)


def _first_cast(spell: ir.Filter) -> ir.Condition:
    """Counting the one that "other" sets aside only makes it harder to be first."""
    return _tally(ir.YOU, "cast", ("==", 1), replace(unzoned(spell), besides=None))


def _marked(one: ir.Subject, name: str) -> ir.Condition:
    return at_least(ir.Marks(name, one))


def _came_from_a_graveyard(one: ir.Subject) -> ir.Condition:
    return ir.AnyOf((_marked(one, "entered from graveyard"), _marked(one, "cast from graveyard")))


def _yours(one: ir.Subject, came: ir.Condition) -> ir.Condition:
    """A card in your graveyard is a card that you own."""
    return ir.All((came, ir.Is(ir.OwnerOf(one), ir.YOU)))


def _attached(host: ir.Filter) -> ir.Condition:
    return at_least(ir.Count(narrow(host, kind(among=ir.HOST))))


def _party(*roles: str) -> ir.Filter:
    return permanents("creature", either=tuple(kind(role) for role in roles), controller=ir.YOU)


def _has_the_most(what: ir.Filter, stat: str, same: str) -> ir.Condition | None:
    most = ir.Stat(stat, what, "greatest")  # type: ignore[arg-type]
    tied = kind(controller=ir.YOU, tests=(at_least(replace(most, of=ir.CANDIDATE, fold="sum"), most),))
    return at_least(ir.Count(narrow(what, tied))) if stat == same else None


def _cast_elsewhere(one: ir.Subject) -> ir.Condition:
    return ir.All((_marked(one, "cast"), none(ir.Marks("cast from hand", one))))


def _another_entered(what: ir.Filter) -> ir.Condition:
    """The tally has counted the source too, if that entered this turn and fits."""
    itself = narrow(replace(what, zone=None), kind(among=ir.SELF, tests=(_marked(ir.CANDIDATE, "entered this turn"),)))
    tally = ir.Tally(ir.On("move", narrow(what, kind(controller=ir.YOU)), to="battlefield"))
    return ir.Compare(tally, ">", ir.Count(itself))


def _buried(some: tuple[Bound, ir.Filter], whose: ir.Subject, origin: ir.Zone | None) -> ir.Condition:
    require(whose in (ir.YOU, ir.PLAYERS) and (origin or "card" in some[1].words))
    what = narrow(some[1], kind(owner=ir.YOU)) if whose == ir.YOU else some[1]
    return _moved((some[0], what), False, origin, "graveyard")


def _life(who: ir.Subject, bound: Bound) -> ir.Condition:
    if who == ir.OPPONENTS and bound[0] != "==":
        return _compare(ir.Stat("life", who, "least" if bound[0][0] == "<" else "greatest"), bound)
    return _of_one(who, ir.Stat("life", who), bound)


phrases("some", {
    "<how many> <noun>": lambda bound, noun: (bound, noun),
    "another <noun>": lambda noun: ((">=", 1), narrow(noun, kind(besides=OTHER))),
    "your commander": ((">=", 1), permanents("commander", owner=ir.YOU)),
})  # fmt: skip

phrases("state", {
    "<description>": lambda what: what,
    "[still] on the battlefield": permanents(),
    "in <place>": lambda place: place,
    "exiled": kind(zone="exile"),
    "paired [with (a|another) creature]": kind("paired"),
})  # fmt: skip

phrases("mark", {
    "kicked": "kicker", "cast": "cast", "bargained": "bargain", "monstrous": "monstrous", "renowned": "renowned",
    "saddled": "saddled this turn", "exerted this turn": "exerted this turn", "solved": "solved",
    "cast from (a|your) graveyard": "cast from graveyard", "cast from your hand": "cast from hand",
    "foretold": "foretell", "cast using teamwork": "teamwork", "cast using web-slinging": "web-slinging",
    "cast for its warp cost": "warp", "your ring-bearer": "ring-bearer",
    "cast from exile": "cast from exile", "marked <words>": lambda name: name,
})  # fmt: skip

phrases("fact", {
    "(you do|they do|the player does|that player does|a player does)": ir.Did(),
    "(you don't|you can't|they don't|they can't|(the|that) player (doesn't|can't))": ir.Not(ir.Did()),
    "<anyone> control* <some>": _controls,
    "you control <some> and <some>": lambda *both: ir.All(tuple(_controls(ir.YOU, some) for some in both)),
    "you control <some> or <some>": lambda *both: ir.AnyOf(tuple(_controls(ir.YOU, some) for some in both)),
    "you don't control <some>": lambda some: ir.Not(_controls(ir.YOU, some)),
    "you control <how many> <noun> with different names": lambda bound, noun: _compare(
        ir.Distinct("names", narrow(noun, kind(controller=ir.YOU))), bound
    ),
    "you control <how many> <noun> with the same name as one another": lambda bound, noun: _compare(
        ir.Namesakes(narrow(noun, kind(controller=ir.YOU))), bound
    ),
    # The count is there so that props are offered for it.
    "you control <how many> <noun> with the same name": lambda bound, noun: ir.All((
        _controls(ir.YOU, (bound, noun)), _compare(ir.Namesakes(narrow(noun, kind(controller=ir.YOU))), bound)
    )),
    "<amount> is <parity>": has_parity,
    "that player is you": ir.Is(PLAYER, ir.YOU),
    "you don't put <definite> <destination>": lambda card, way: (
        ir.Not(ir.Is(card, kind(zone=way["to"]))) if way["to"] in ("hand", "battlefield") else None
    ),
    "you've cast another spell named ~ this game": at_least(ir.NAMESAKES_CAST),
    "you control <how many> <noun> with different powers": lambda bound, noun: _compare(
        ir.Distinct("powers", narrow(noun, kind(controller=ir.YOU))), bound
    ),
    "your opponents control <some>": lambda some: _compare(
        ir.Count(narrow(some[1], kind(controller=ir.OPPONENTS))), some[0]
    ),
    "(there is|there are|there's) <some>": _there_are,
    "(there is|there are) <how many> <counted>":
        lambda bound, n: None if isinstance(n, ir.Count) else _compare(n, bound),
    "<some> (is|are) in <place>": _there_are,
    "<some> (is|are) on the battlefield": _there_are,
    "you have <some>": lambda some: _there_are(some) if some[1].owner == ir.YOU else None,
    "<anyone> (has|have) <how many> card* in hand": lambda who, bound: _of_one(
        who, ir.Count(cards_in("hand", who)), bound
    ),
    "your library has no cards in it": none(ir.Count(cards_in("library", ir.YOU))),
    "<anyone> (has|have) <how many> life": _life,
    "<anyone> (has|have) <how many> <counter> counter*": lambda who, bound, counter: _of_one(
        who, ir.Counters(counter, who), bound
    ),
    "you have at least <digits> life more than your starting life total": lambda n: at_least(
        ir.Stat("life", ir.YOU), ir.Arithmetic("+", ir.STARTING_LIFE, n)
    ),
    "<plural> have total <stat> <bound>": lambda what, stat, bound: _compare(ir.Stat(stat, what), bound),
    "<amount> (is|was) <bound>": _compare,
    "(it's|it is) your turn": ir.During(ir.YOU),
    "(it's not|it isn't) your turn": ir.During(ir.OPPONENTS),
    "it's an opponent's turn": ir.During(ir.OPPONENTS),
    "it's your main phase": ir.During(ir.YOU, "main"),
    "<definite> (is|'s|are) <state>": ir.Is,
    "<definite> was <description>": ir.Is,
    "<definite> (isn't|is not|'s not|wasn't|aren't) <state>": lambda one, what: ir.Not(ir.Is(one, what)),
    "<definite> (is|'s|was|has been) <mark>": _marked,
    "<definite> (isn't|'s not|wasn't|hasn't been) <mark>": lambda one, name: none(ir.Marks(name, one)),
    "you cast <definite>": lambda one: _marked(one, "cast"),
    "you cast <definite> from your hand": lambda one: _marked(one, "cast from hand"),
    "you didn't cast <definite> from your hand": lambda one: none(ir.Marks("cast from hand", one)),
    "<definite> escaped": lambda one: _marked(one, "escape"),
    "<definite> entered [the battlefield] this turn": lambda one: _marked(one, "entered this turn"),
    "<definite> entered from a graveyard": lambda one: _marked(one, "entered from graveyard"),
    "<definite> entered from your graveyard": lambda one: _yours(one, _marked(one, "entered from graveyard")),
    "<self> is attached to (a|an) <noun>": lambda _, noun: _attached(noun),
    "<self> isn't attached to (a|an) <noun>": lambda _, noun: ir.Not(_attached(noun)),
    "<definite> (has|had) <how many> [<counter>] counter* on (it|him|her)": lambda one, bound, counter: _compare(
        ir.Counters(counter, one), bound
    ),
    "<definite> (has|had) [<counter>] counters on it": lambda one, counter: at_least(ir.Counters(counter, one)),
    "<definite> (doesn't|didn't) have (a|an) <counter> counter on it": lambda one, counter: none(
        ir.Counters(counter, one)
    ),
    "<definite> (has|had) <keyword name>": lambda one, keyword: ir.Is(one, kind(keyword)),
    "<definite> (doesn't|didn't) have <keyword name>": lambda one, keyword: ir.Not(ir.Is(one, kind(keyword))),
    "<definite> (has|had) <stat> <bound>": lambda one, stat, bound: _compare(ir.Stat(stat, one), bound),
    "<definite> has greater power or toughness than <definite>": lambda one, other: ir.AnyOf((
        ir.Compare(ir.Stat("power", one), ">", ir.Stat("power", other)),
        ir.Compare(ir.Stat("toughness", one), ">", ir.Stat("toughness", other)),
    )),
    "<possessor> power is greater than each other creature's power": lambda one: ir.Compare(
        ir.Stat("power", one), ">", ir.Stat("power", permanents("creature", besides=one), "greatest")
    ),
    "<definite> shares <shared> with <referent>": lambda one, what, other: ir.Shares(what, one, other),
    "<definite> targets <referent>": lambda spell, what: at_least(ir.Count(targeted(spell, what))),
    "no mana was spent to cast <definite>": lambda one: none(ir.Stat("mana spent", one)),
    "<how many> mana was spent to cast <definite>": lambda bound, one: _compare(ir.Stat("mana spent", one), bound),
    "(a|an|at least one|one or more) <noun> (is|was|are|were) <participle> this way": lambda noun, verb: at_least(
        ThatMuch(verb, noun)
    ),
    "<anyone> (gained|has gained|have gained) [<how many>] life this turn": lambda who, bound: _tally(
        who, "gain life", bound
    ),
    "you've gained [<how many>] life this turn": lambda bound: _tally(ir.YOU, "gain life", bound),
    "<anyone> (lost|has lost) [<how many>] life this turn": lambda who, bound: _tally(who, "lose life", bound),
    "an opponent was dealt damage this turn": at_least(ir.Tally(ir.On("damage", ir.OPPONENTS))),
    "(you've|you have) drawn <how many> card* this turn": lambda bound: _tally(ir.YOU, "draw", bound),
    "(you|you've) discarded <how many> card* this turn": lambda bound: _tally(ir.YOU, "discard", bound),
    "(you|you've|you have) cast <how many> <noun> this turn": lambda bound, spell: _tally(
        ir.YOU, "cast", bound, unzoned(spell)
    ),
    "you (haven't|didn't) cast (a|an) <noun> this turn":
        lambda spell: _tally(ir.YOU, "cast", ("==", 0), unzoned(spell)),
    "(you|you've) sacrificed <how many> <noun> this turn": lambda bound, what: _tally(ir.YOU, "sacrifice", bound, what),
    "you created <how many> <noun> this turn": lambda bound, what: _tally(ir.YOU, "create", bound, what),
    "(you|you've) attacked [with a creature] this turn": lambda: _tally(ir.YOU, "attack", None),
    "you didn't attack [with a creature] this turn": lambda: _tally(ir.YOU, "attack", ("==", 0)),
    "you didn't activate a loyalty ability of a planeswalker this turn": none(
        ir.Tally(ir.On("activate", permanents("planeswalker"), ir.YOU, detail=("loyalty",)))
    ),
    "<some> died [?under your control] this turn": lambda some, yours: _moved(some, yours, "battlefield", "graveyard"),
    "<some> entered [the battlefield] [?under your control] this turn": lambda some, yours: _moved(
        some, yours, None, "battlefield"
    ),
    "<some> left the battlefield [?under your control] this turn": lambda some, yours: _moved(
        some, yours, "battlefield", None
    ),
    "<some> left your graveyard this turn": lambda some: _moved(
        (some[0], replace(some[1], owner=ir.YOU)), False, "graveyard", None
    ),
    "(this is|it's) the <ordinal> time [this ability has resolved this turn]":
        lambda n: ir.Compare(ir.RESOLVED, "==", n),
    "it's the first combat phase of the turn": ir.Compare(
        ir.Tally(ir.On("step", detail=("beginning of combat",))), "==", 1
    ),
    # Once had, the blessing is kept. Asking for ten permanents now is the stricter test.
    "you have the city's blessing": at_least(ir.Count(permanents(controller=ir.YOU)), 10),
    "(a|an) <noun> is dealt damage this way": lambda noun: ir.All(
        (ir.Is(Pronoun("damage"), noun), at_least(ThatMuch("damage")))
    ),
    "you <participle> <description> this way": lambda verb, what: ir.Is(Pronoun(verb), what),
    "<definite> dies this way": lambda one: ir.Is(one, kind(zone="graveyard")),
    "it's attacking the player with the most life or tied for most life": at_least(
        ir.Stat("life", ir.DEFENDER), ir.Stat("life", ir.PLAYERS, "greatest")
    ),
    "you didn't lose life this turn": none(ir.Tally(ir.On("lose life", who=ir.YOU))),
    "you have <how many> opponent*": lambda bound: _compare(ir.Count(ir.OPPONENTS), bound),
    "an opponent controls more <plural> than you": lambda what: ir.Compare(
        ir.Count(narrow(what, kind(controller=ir.OPPONENTS))), ">",
        times(ir.Count(ir.OPPONENTS), ir.Count(narrow(what, kind(controller=ir.YOU)))),
    ),
    "you control (a|an) <bare noun> or (a|an) <bare noun>": lambda *nouns: _controls(
        ir.YOU, ((">=", 1), permanents(either=nouns))
    ),
    "<definite> entered from a graveyard or you cast it from a graveyard": _came_from_a_graveyard,
    "<definite> entered from your graveyard or you cast it from your graveyard":
        lambda one: _yours(one, _came_from_a_graveyard(one)),
    "<possessor> <cost name> cost was paid": _marked,
    "you gained or lost life this turn": ir.AnyOf(
        (at_least(ir.Tally(ir.On("gain life", who=ir.YOU))), at_least(ir.Tally(ir.On("lose life", who=ir.YOU))))
    ),
    "a player has <digits> or less life": lambda n: ir.Compare(ir.Stat("life", ir.PLAYERS, "least"), "<=", n),
    "you (search|searched) your library this way": ir.Compare(1, "==", 1),  # see the phrase that searches
    "(it isn't|it's not) <whose> turn": lambda whose: ir.Not(ir.During(whose)),
    "you attacked with <digits> or more creatures this turn": lambda n: ir.All((
        at_least(ir.Tally(ir.On("attack", who=ir.YOU)), n),
        ir.Compare(ir.Tally(ir.On("step", detail=("beginning of combat",))), "==", 1),  # so none is counted twice
    )),
    # CR 700.8: a creature fills one role, so every few roles need as many creatures.
    "you have a full party": lambda: ir.All(
        tuple(at_least(ir.Count(_party(*roles)), n) for n in range(1, 5) for roles in combinations(PARTY, n))
    ),
    "you put <description> onto the battlefield this way": lambda what: ir.Is(Pronoun("returned"), what),
    "two cards that share a color were milled this way": lambda: ir.AnyOf(
        tuple(at_least(ir.Count(kind(color, among=Pronoun("milled"))), 2) for color in sorted(vocabulary.COLORS))
    ),
    "you pay": ir.Did(),
    "(you are|you're) <standing>": lambda name: _marked(ir.YOU, name),
    "(you aren't|you're not) <standing>": lambda name: ir.Not(_marked(ir.YOU, name)),
    "you have the initiative": _marked(ir.YOU, "initiative"),
    "you have max speed": at_least(ir.Marks("speed", ir.YOU), 4),
    "(you've|you have) completed <dungeon>": lambda name: _marked(ir.YOU, f"completed {name}"),
    "you haven't completed <dungeon>": lambda name: ir.Not(_marked(ir.YOU, f"completed {name}")),
    "<definite> <history>": lambda one, name: _marked(one, name),
    "<definite> didn't attack this turn": lambda one: none(ir.Marks("attacked this turn", one)),
    "<definite> dealt damage to <definite> this turn": lambda source, one: at_least(
        ir.Marks("was dealt damage this turn", one, source)
    ),
    "it wasn't the first land you played this turn": at_least(ir.Tally(ir.On("play land", who=ir.YOU)), 2),
    "another <noun> (is|was) <participle> this way": lambda noun, verb: at_least(
        ThatMuch(verb, narrow(noun, kind(besides=ir.SELF)))
    ),
    "(a|an) <noun> is put into exile this way": lambda noun: at_least(ThatMuch("exiled", noun)),
    "they're <state>": lambda what: ir.Is(THEM, what),
    "they're not <state>": lambda what: ir.Not(ir.Is(THEM, what)),
    "<definite> is <size>": lambda one, size: ir.All(
        (ir.Compare(ir.Stat("power", one), "==", size[0]), ir.Compare(ir.Stat("toughness", one), "==", size[1]))
    ),
    "you've done all four this turn": ir.All(
        tuple(at_least(ir.Tally(ir.On("action", who=ir.YOU, detail=(name,)))) for name in _BENDS)
    ),
    "it's your combat phase": ir.During(ir.YOU, "combat"),
    "(you've|you have) committed a crime this turn": at_least(ir.Tally(ir.On("action", who=ir.YOU, detail=("crime",)))),
    "you descended this turn":
        at_least(ir.Tally(ir.On("move", kind("permanent", "card", owner=ir.YOU), to="graveyard"))),
    "a card was put into exile this turn": at_least(ir.Tally(ir.On("move", kind("card"), to="exile"))),
    "there are <how many> <bare noun> total in all graveyards": lambda bound, noun: _compare(
        ir.Count(narrow(noun, kind(zone="graveyard"))), bound
    ),
    "<symbol> was spent to cast <definite>":
        lambda color, one: _marked(one, f"spent {color}") if color != "C" else None,
    "it's the first <noun> , the first <noun> , or the first <noun> you've cast this turn": lambda *spells: ir.AnyOf(
        tuple(ir.All((ir.Is(IT, unzoned(one)), _first_cast(one))) for one in spells)
    ),
    "the gift was promised": _marked(_UNSPOKEN, "gift"),
    "the gift wasn't promised": none(ir.Marks("gift", _UNSPOKEN)),
    "(evidence was collected|(a|an) <bare noun> was beheld)": lambda *_: _marked(_UNSPOKEN, "additional"),
    "<definite> was kicked twice": lambda one: at_least(ir.Marks("kicker", one), 2),
    "you cast <definite> during your main phase": lambda one: _marked(one, "cast in your main phase"),
    "(<definite> was cast|you cast <definite>) from anywhere other than your hand": _cast_elsewhere,
    "<symbol> <symbol> was spent to cast <definite>": lambda one, other, spell: (
        ir.All((_marked(spell, f"spent {one}"), _marked(spell, f"spent {other}")))
        if one != other and {one, other} <= set("WUBRG") else None
    ),
    "<how many> colors of mana were spent to cast <definite>":
        lambda bound, one: _compare(ir.Stat("colors spent", one), bound),
    "no colored mana was spent to cast <definite>": lambda one: none(ir.Stat("colors spent", one)),
    "no spells were cast last turn": none(ir.Marks("spells last turn", ir.PLAYERS)),
    "a player cast two or more spells last turn": at_least(ir.Marks("spells last turn", ir.PLAYERS), 2),
    "it's your first , second , or third turn of the game":
        ir.All((ir.During(ir.YOU), ir.Compare(ir.TURN_NUMBER, "<=", 3))),
    "(it isn't|it's not) your main phase": ir.Not(ir.During(ir.YOU, "main")),
    "there is no monarch": none(ir.Marks("monarch", ir.PLAYERS)),
    "you control (<self>|enchanted creature)":
        lambda one=ir.HOST: ir.Is(one, permanents(controller=ir.YOU)),
    "you (control|controlled) <pronoun>": lambda one: ir.Is(one, kind(controller=ir.YOU)),
    "you don't control <pronoun>": lambda one: ir.Not(ir.Is(one, kind(controller=ir.YOU))),
    "(an opponent|another player) controls <definite>": lambda one: ir.Is(one, kind(controller=ir.OPPONENTS)),
    "you control an <attachment> <noun>": lambda state, what: _controls(ir.YOU, ((">=", 1), narrow(what, kind(state)))),
    "you control the <bare noun> with the greatest <stat> or tied for the greatest <stat>": _has_the_most,
    "you control a permanent of each color": at_least(ir.Distinct("colors", permanents(controller=ir.YOU)), 5),
    "you control <bare plural> named <name> and <name>": lambda what, *names: ir.All(
        tuple(_controls(ir.YOU, ((">=", 1), narrow(what, kind(tests=(ir.Called(name),))))) for name in names)
    ),
    "there are five colors among <plural>": lambda among: at_least(ir.Distinct("colors", among), 5),
    "there are <plural>": lambda what: at_least(ir.Count(what)) if what.among else None,
    "(<some> (is|are)|<some> have been) exiled with (<self>|it)": lambda some, *_: _compare(
        ir.Count(narrow(some[1], kind(zone="exile", among=ir.LINKED))), some[0]
    ),
    "(there is <some> and <some>|<some> and <some> are) in <place>": lambda one, other, place: ir.All(
        (_there_are(one, place), _there_are(other, place))
    ),
    "<some> (is|are) attacking": lambda some: _there_are(some, kind("attacking")),
    "<some> (is|are) attacking you [and/or planeswalkers you control]": lambda some: _there_are(some, ATTACKING_YOU),
    # A later "it" would not find the host.
    "<some> (is|are) attached to <definite>": lambda some, host: (
        None if host is ir.HOST else _there_are(some, kind(among=ir.AttachedTo(host)))
    ),
    "(a|an) <noun> has <keyword name>": lambda what, name: _there_are(((">=", 1), what), kind(name)),
    "<definite> (is|'s) attacking alone": lambda one: ir.All(
        (ir.Is(one, kind("attacking")), ir.Compare(ir.Count(permanents("attacking")), "==", 1))
    ),
    "<definite> (is|'s) face down": lambda one: ir.Is(one, kind("face-down")),
    "<self> is your commander": lambda _: ir.Is(ir.SELF, kind("commander", owner=ir.YOU)),
    "<definite> has a single target": lambda one: ir.Compare(ir.Stat("targets", one), "==", 1),
    "<definite> has <relative> <stat> (than|as) <definite>": lambda one, op, stat, other: ir.Compare(
        ir.Stat(stat, one), op, ir.Stat(stat, other)
    ),
    "<definite> doesn't have the same name as another <noun> or (a|an) <noun>": lambda one, other, more: ir.Not(
        ir.Shares("name", one, ir.Group((replace(other, besides=one), replace(more, besides=one))))
    ),
    "<definite> didn't enter [the battlefield] this turn": lambda one: none(ir.Marks("entered this turn", one)),
    "<definite> attacked or blocked this turn": lambda one: _marked(one, "attacked this turn"),  # nothing blocks
    "<definite> wasn't dealt damage this turn": lambda one: none(ir.Marks("was dealt damage this turn", one)),
    "(a counter was put|you put a counter) on <self> this turn": lambda _: _marked(ir.SELF, "got counters this turn"),
    "(you|you've) put (a|one or more) [<counter>] counter* on (a|an) <noun> this turn": lambda counter, on: at_least(
        ir.Tally(ir.On("counters", on, ir.YOU, detail=(counter,) if counter else ()))
    ),
    "(another <noun> entered [the battlefield]|you had another <noun> enter the battlefield) under your control this"
    " turn": _another_entered,
    "<some> (was|were) put into <graveyard> from anywhere this turn": lambda some, whose: _buried(some, whose, None),
    "<some> (was|were) put into <graveyard> from the battlefield this turn":
        lambda some, whose: _buried(some, whose, "battlefield"),
    "<some> (was|were) put into exile this turn": lambda some: _moved(some, False, None, "exile"),
    "<some> died under an opponent's control this turn": lambda some: _moved(
        (some[0], narrow(some[1], kind(controller=ir.OPPONENTS))), False, "battlefield", "graveyard"
    ),
    "a spell was warped this turn":
        at_least(ir.Tally(ir.On("cast", kind(tests=(_marked(ir.CANDIDATE, "warp"),))))),
    "no creatures attacked this turn": none(ir.Tally(ir.On("attack"))),
    "you attacked with (a|an) <noun> this turn": lambda what: _tally(ir.YOU, "attack", None, what),
    "you haven't cast a spell from your hand this turn": none(ir.Tally(ir.On("cast", who=ir.YOU, origin="hand"))),
    "you've cast both (a|an) <noun> and (a|an) <noun> this turn":
        lambda *spells: ir.All(tuple(_tally(ir.YOU, "cast", None, unzoned(one)) for one in spells)),
    "you gained and lost life this turn":
        ir.All((_tally(ir.YOU, "gain life", None), _tally(ir.YOU, "lose life", None))),
    "you've lost [<how many>] life this turn": lambda bound: _tally(ir.YOU, "lose life", bound),
    "your team gained life this turn": _tally(ir.YOU, "gain life", None),
    "your team controls <some>": lambda some: _controls(ir.YOU, some),
    "you've surveilled this turn": at_least(ir.Tally(ir.On("action", who=ir.YOU, detail=("surveil",)))),
    "you cycled <how many> card* this turn":
        lambda bound: _compare(ir.Tally(ir.On("action", who=ir.YOU, detail=("cycle",))), bound),
    "your life total is at least <digits> greater than your starting life total":
        lambda n: at_least(ir.Stat("life", ir.YOU), ir.Arithmetic("+", ir.STARTING_LIFE, n)),
    "the ring has tempted you <digits> or more times this game":
        lambda n: at_least(ir.Marks("tempted", ir.YOU), n) if n <= 4 else None,
    "the top card of your library is <description>": lambda what: ir.Is(ir.Top(), what),
    "at least three <color> mana was spent to cast <self>": lambda color, _: at_least(ir.Marks(f"spent {color}"), 3),
    "tribute wasn't paid": none(ir.Marks("tribute")),
})  # fmt: skip

phrases("standing", {"the monarch": "monarch", "marked <words>": lambda name: name})
phrases("dungeon", {"a dungeon": "a dungeon", "<name>": lambda name: name.lower()})
phrases("history", {
    "attacked this turn": "attacked this turn",
    "(was|were) dealt damage this turn": "was dealt damage this turn",
    "dealt damage this turn": "dealt damage this turn",
})  # fmt: skip

phrases("condition", {
    "<fact>": lambda fact: fact,
    "<fact> and [if] <fact>": lambda *facts: ir.All(facts),
    "<fact> or [if] <fact>": lambda *facts: ir.AnyOf(facts),
})  # fmt: skip


def _in_steps(*steps: ir.Step) -> ir.Condition:
    return ir.AnyOf(tuple(ir.During(step=step) for step in steps))


def _before(*steps: ir.Step) -> ir.Condition:
    """CR 506.8: it is before combat, or in one of these steps of the turn's first combat."""
    first = ir.Compare(ir.Tally(ir.On("step", detail=("beginning of combat",))), "==", 1)
    return ir.AnyOf((_in_steps("upkeep", "draw", "first main"), ir.All((_in_steps(*steps), first))))


phrases("moment", {
    "during (your turn|each of your turns)": ir.During(ir.YOU),
    "during (an opponent's turn|each opponent's turn|turns other than yours)": ir.During(ir.OPPONENTS),
    "during combat": ir.During(step="combat"),
    "during your upkeep": ir.During(ir.YOU, "upkeep"),
    "during your end step": ir.During(ir.YOU, "end"),
    "during your main phase": ir.During(ir.YOU, "main"),
    "during the declare attackers step": ir.During(step="declare attackers"),
    "during your turn , before attackers are declared": ir.AnyOf(
        tuple(ir.During(ir.YOU, step) for step in ("upkeep", "draw", "first main"))
    ),
    "during combat on your turn": ir.During(ir.YOU, "combat"),
    "during the combat damage step": ir.During(step="combat damage"),
    "during an opponent's turn after their upkeep step": ir.During(ir.OPPONENTS),  # which is never played
    "during an opponent's upkeep": ir.During(ir.OPPONENTS, "upkeep"),
    "during (any|each|a player's) upkeep [step]": ir.During(step="upkeep"),
    "during each opponent's end step": ir.During(ir.OPPONENTS, "end"),
    "during your draw step": ir.During(ir.YOU, "draw"),
    "during their turn": ir.During(ir.THAT_PLAYER),
    "during combat on an opponent's turn": ir.During(ir.OPPONENTS, "combat"),
    "during the end of combat step": ir.During(step="end of combat"),
    "during combat before blockers are declared": _in_steps("beginning of combat", "declare attackers"),
    "during combat after blockers are declared": _in_steps("combat damage", "end of combat"),
    "before attackers are declared": _before("beginning of combat"),
    "before (blockers are declared|the combat damage step)": _before("beginning of combat", "declare attackers"),
    "after combat": _in_steps("postcombat main", "end"),
})  # fmt: skip

phrases("cost name", {name: name for name in _COST_NAMES})
