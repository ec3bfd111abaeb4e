"""Reads descriptions of objects: "another nontoken artifact or creature you control with power 2 or less"."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from loopfinder.oracle import ir, vocabulary
from loopfinder.oracle.drafts import IT, OTHER, PLAYER, THEIR, Pronoun, at_least, kind, narrow, none, require, swap
from loopfinder.oracle.parser import Parser, Reading, Unreadable, phrases, scanner

SUBTYPES = (
    vocabulary.CREATURE_TYPES | vocabulary.ARTIFACT_TYPES | vocabulary.ENCHANTMENT_TYPES | vocabulary.LAND_TYPES
    | vocabulary.PLANESWALKER_TYPES | vocabulary.SPELL_TYPES
)  # fmt: skip
_HEADS = frozenset({"card", "spell", "token", "permanent", "source", "ability"})
_NOUNS = vocabulary.CARD_TYPES | SUBTYPES | _HEADS | {"commander", "outlaw"}
_ADJECTIVES = (vocabulary.COLORS | vocabulary.SUPERTYPES | vocabulary.STATES) - _NOUNS - {"attached", "paired"}
_IRREGULAR = {"mice": "mouse", "oxen": "ox", "fungi": "fungus", "pegasi": "pegasus", "homunculi": "homunculus"}
_UNCHANGED = frozenset(
    {"merfolk", "kithkin", "moonfolk", "treefolk", "eldrazi", "myr", "kor", "samurai", "equipment", "plains", "fish"}
    | {"spawn", "vedalken", "djinn", "efreet", "elk", "sheep", "kavu", "aetherborn", "spacecraft", "astartes", "food"}
)
ITS_LIKE = Pronoun("its like")  # in "with the least power": all that the noun before it describes
_ENDINGS = (("s", ""), ("es", ""), ("ves", "f"), ("ies", "y"))


def singular(word: str) -> str | None:
    """Give the noun of which this word is a form."""
    if word in _NOUNS:
        return word
    forms = (word.removesuffix(plural) + ending for plural, ending in _ENDINGS if word.endswith(plural))
    return _IRREGULAR.get(word) or next((form for form in forms if form in _NOUNS), None)


def _term(word: str) -> str | None:
    """Read a noun or adjective, with "!" in front for "non"."""
    if word in _ADJECTIVES:
        return word
    negated = word[3:].lstrip("-")
    if word.startswith("non") and (negated in _NOUNS or negated in _ADJECTIVES):
        return "!" + negated
    return singular(word)


def _described(parser: Parser, start: int) -> Iterator[tuple[int, list[list[str]], bool]]:
    """Read runs of terms, as alternatives, each ending on a noun; and whether that noun is plural."""
    tokens, at = parser.tokens, start
    alternatives: list[list[str]] = [[]]
    joined = False
    while term := _term(tokens[at]):
        if term in ("enchanted", "equipped") and at == start and singular(tokens[at + 1]) == tokens[at + 1]:
            return  # "enchanted creature" is the host
        alternatives[-1].append(term)
        plural = term in _NOUNS and term != tokens[at]
        at += 1
        if term in _NOUNS and (joined or len(alternatives) == 1):
            yield at, [list(terms) for terms in alternatives], plural or term in _UNCHANGED
        comma = tokens[at] == ","
        if tokens[at + comma] in ("or", "and", "and/or"):
            if joined or (tokens[at + comma] == "and" and term in vocabulary.COLORS):
                return
            at, joined = at + comma + 1, True
            alternatives.append([])
        elif comma and term not in _NOUNS and tokens[at + 1].startswith("non"):
            at += 1  # "noncreature, nonland card"
        elif comma and not joined:
            at += 1
            alternatives.append([])
        elif comma or plural:
            return


def _spread(alternatives: list[list[str]]) -> list[list[str]]:
    """Share out the words that are written once: "nontoken artifact or creature card"."""
    first, last = alternatives[0], alternatives[-1]
    leading = [term for term in first if term not in _NOUNS] if first[-1] in _NOUNS else []
    if all(terms[0] in _NOUNS for terms in alternatives[1:]) and first[-1] not in _HEADS:
        for terms in alternatives[1:]:
            terms += [word for word in leading if word != "basic" or terms[0] in vocabulary.BASIC_LAND_TYPES]
    if first[-1] in vocabulary.COLORS and all(terms[0] in vocabulary.COLORS for terms in alternatives[1:]):
        for terms in alternatives[1:]:  # "untapped white and/or blue creatures"
            terms += first[:-1]
    nouns = [term for term in last if term in _NOUNS]
    for terms in alternatives[:-1]:
        own = [term for term in terms if term in _NOUNS]
        if not own and last[0] in _NOUNS and len(nouns) > 1:
            terms += nouns[1:]  # "legendary and/or enchantment cards"
        elif not own:
            terms += nouns + [term for term in last[1:] if term[0] == "!"]  # "blue or black noncreature permanent"
        elif not _HEADS.intersection(own):
            shared = _HEADS | {"creature"} if own[-1] in SUBTYPES and nouns[0] in SUBTYPES else _HEADS
            terms += [noun for noun in nouns[1:] if noun in shared]
    return alternatives


def _filter(terms: list[str]) -> ir.Filter:
    words = frozenset(term for term in terms if term[0] != "!")
    zone: ir.Zone | None = "battlefield"
    if words & {"spell", "ability"}:
        zone = "stack"
    elif words & {"card", "source", "instant", "sorcery"}:
        zone = None
    return ir.Filter(words - {"source"}, frozenset(term[1:] for term in terms if term[0] == "!"), zone=zone)


def _either(filters: list[ir.Filter]) -> ir.Filter:
    """Give one filter for the alternatives, with what they have in common drawn out."""
    if len(filters) == 1:
        return filters[0]
    zones = {one.zone for one in filters}
    require(len(zones) == 1)
    words = frozenset.intersection(*(one.words for one in filters))
    without = frozenset.intersection(*(one.without for one in filters))
    either = tuple(ir.Filter(one.words - words, one.without - without) for one in filters)
    require(len(set(either)) > 1)  # what tells them apart is a qualifier of only one
    return ir.Filter(words, without, either, zones.pop())


def qualify(noun: ir.Filter, by: ir.Filter) -> ir.Filter:
    if by.tests and getattr(getattr(by.tests[0], "right", None), "of", None) is ITS_LIKE:
        require(noun.zone == "battlefield" and not noun.tests)
        by = swap(by, ITS_LIKE, noun)
    # In "artifact, enchantment, or creature with flying", only the creature has to fly.
    about_creatures = by.words or by.without or any(_is_size(part) for part in by.walk())
    if noun.either and "creature" in noun.either[-1].words and about_creatures and not by.zone:
        return replace(noun, either=(*noun.either[:-1], narrow(noun.either[-1], by)))
    if noun.zone in ("graveyard", "hand", "library"):  # such a card is exiled "with a counter", and has none yet
        require(not any(isinstance(part, ir.Counters) and part.on == ir.CANDIDATE for part in by.walk()))
    if "aura" in noun.words and noun.zone == "battlefield":  # one that was attached to something is a card by now
        require(not any(isinstance(part, ir.Marks) and part.name == "was attached" for part in by.walk()))
    if by.zone == "command" and "commander" in noun.words:
        noun = replace(noun, zone=None)
    if by.zone == "battlefield":
        require(noun.zone == "battlefield")
    elif by.zone or by.among:
        require(noun.zone is None or by.among)
    return narrow(replace(noun, zone=None) if by.among and by.zone else noun, by)


def _is_size(node: ir.Node) -> bool:
    return isinstance(node, ir.Stat) and node.of == ir.CANDIDATE and node.name in ("power", "toughness")


def _qualified(parser: Parser, at: int, noun: ir.Filter) -> Iterator[tuple[int, ir.Filter]]:
    yield at, noun
    for end, qualifier in parser.parse("qualifier", at):
        with suppress(Unreadable):
            yield from _qualified(parser, end, qualify(noun, qualifier))


@scanner("numbered noun")
def _numbered_noun(parser: Parser, start: int) -> Iterator[Reading]:
    for at, prefix in [(start, kind()), *parser.parse("prefix", start)]:
        for end, alternatives, plural in _described(parser, at):
            with suppress(Unreadable):
                noun = narrow(_either([_filter(terms) for terms in _spread(alternatives)]), prefix)
                yield from ((stop, (whole, plural)) for stop, whole in _qualified(parser, end, noun))


@scanner("noun")
def _noun(parser: Parser, start: int) -> Iterator[Reading]:
    return ((end, noun) for end, (noun, _) in parser.parse("numbered noun", start))


@scanner("plural")
def _plural(parser: Parser, start: int) -> Iterator[Reading]:
    return ((end, noun) for end, (noun, plural) in parser.parse("numbered noun", start) if plural)


@scanner("bare noun")
def _bare_noun(parser: Parser, start: int) -> Iterator[Reading]:
    """Read a noun with no qualifiers after it."""
    for end, alternatives, _ in _described(parser, start):
        with suppress(Unreadable):
            yield end, _either([_filter(terms) for terms in _spread(alternatives)])


@scanner("bare plural")
def _bare_plural(parser: Parser, start: int) -> Iterator[Reading]:
    return ((end, noun) for end, noun in parser.parse("bare noun", start) if parser.tokens[end - 1] not in _NOUNS)


@scanner("adjective")
def _adjective(parser: Parser, start: int) -> Iterator[Reading]:
    term = _term(parser.tokens[start])
    if term and term not in _NOUNS:
        yield start + 1, replace(_filter([term]), zone=None)


def _test(*tests: ir.Condition) -> ir.Filter:
    return kind(tests=tests)


def _stat(name: str, of: ir.Subject = ir.CANDIDATE) -> ir.Stat:
    return ir.Stat(name, of)  # type: ignore[arg-type]


def _measured(stat: str, bound: tuple[Any, ir.Amount]) -> ir.Filter:
    op, limit = bound
    if isinstance(limit, ir.Stat) and limit.of == IT and limit.name != stat:  # "toughness greater than its power"
        limit = replace(limit, of=ir.CANDIDATE)
    return _test(ir.Compare(_stat(stat), op, limit))


def _extreme(fold: Any, stat: Any, among: ir.Filter) -> ir.Filter:
    """A player who picks the greatest among what they control picks one of their own."""
    test = ir.Compare(_stat(stat), "==", ir.Stat(stat, among, fold))
    return kind(controller=THEIR if among.controller == THEIR else None, tests=(test,))


def _sized(size: tuple[ir.Amount, ir.Amount]) -> ir.Filter:
    return _test(ir.Compare(_stat("power"), "==", size[0]), ir.Compare(_stat("toughness"), "==", size[1]))


def has_parity(amount: ir.Amount, odd: int) -> ir.Condition:
    return ir.Compare(ir.Arithmetic("-", amount, ir.Arithmetic("*", 2, ir.Arithmetic("/down", amount, 2))), "==", odd)


def _without(keyword: str) -> ir.Filter:
    return kind(without=frozenset({keyword}))


def attacking(whom: ir.Subject) -> ir.Filter:
    return kind("attacking", tests=(ir.Is(ir.AttackedBy(ir.CANDIDATE), whom),))


def _aimed_at(*things: ir.Subject) -> ir.Filter:
    """Give the spells and abilities that target one of these."""
    aims = ir.TargetsOf(ir.CANDIDATE)
    tests = tuple(
        ir.Is(one, aims) if one is ir.YOU else at_least(ir.Count(targeted(ir.CANDIDATE, one))) for one in things
    )
    return _test(ir.AnyOf(tests))


ATTACKING_YOU = attacking(ir.YOU)
_CYCLINGS = ("", "basic land", "artifact land", "wizard", "sliver", "halfling", *sorted(vocabulary.BASIC_LAND_TYPES))
phrases("prefix", {
    # Nobody blocks, so an attacker is unblocked from the next step on.
    "unblocked": kind("attacking", tests=(ir.Not(ir.During(step="declare attackers")),)),
    "renowned": _test(at_least(ir.Marks("renowned", ir.CANDIDATE))),
    "foretold": _test(at_least(ir.Marks("foretold", ir.CANDIDATE))),
    "other": kind(besides=OTHER),
    "<size>": _sized,
    "kicked": _test(at_least(ir.Marks("kicker", ir.CANDIDATE))),
    "face-up": _without("face-down"),
    "exiled": kind(zone="exile"),
    "face-up exiled": kind(zone="exile", without=frozenset({"face-down"})),
})  # fmt: skip

phrases("whose", {
    "your": ir.YOU,
    "(their|his or her)": THEIR,
    "(an opponent's|your opponents's|each opponent's|opponents's)": ir.OPPONENTS,
    "(a player's|each player's)": ir.PLAYERS,
    "<player> 's": lambda player: player,
})  # fmt: skip

phrases("parity", {"even": 0, "odd": 1})
phrases("private zone", {"graveyard*": "graveyard", "hand*": "hand", "(library|libraries)": "library"})

phrases("place", {
    "<whose> <private zone>": lambda whose, zone: kind(zone=zone, owner=whose),
    "(a graveyard|all graveyards|graveyards|any graveyard)": kind(zone="graveyard"),
    "exile": kind(zone="exile"),
    "the command zone": kind(zone="command"),
})  # fmt: skip

phrases("shared", {
    "a color": "color", "a card type": "card type", "a permanent type": "permanent type",
    "(a|at least one) creature type": "creature type", "a name": "name",
})  # fmt: skip

phrases("qualifier", {
    "([that] you [already] control|you controlled|your team controls)": kind(controller=ir.YOU),
    "(you don't control|an opponent controls|[that] your opponents control)": kind(controller=ir.OPPONENTS),
    "they control": kind(controller=THEIR),
    "a player controls": kind(controller=ir.PLAYERS),
    "<player> controls": lambda player: None if player in (ir.PLAYERS, ir.OPPONENTS) else kind(controller=player),
    "you own": kind(owner=ir.YOU),
    "they own": kind(owner=THEIR),
    "that player owns": kind(owner=PLAYER),
    "(you don't own|an opponent owns|your opponents own)": kind(owner=ir.OPPONENTS),
    "you control but don't own": kind(controller=ir.YOU, owner=ir.OPPONENTS),
    "you [both] own and control": kind(controller=ir.YOU, owner=ir.YOU),
    "on the battlefield": kind(zone="battlefield"),
    "(in|from) <place>": lambda place: place,
    "from your (hand or graveyard|graveyard or hand)": kind(
        among=ir.Group((kind(zone="hand", owner=ir.YOU), kind(zone="graveyard", owner=ir.YOU)))
    ),
    "from among <pronoun>": lambda them: kind(among=them),
    "exiled with <self>": kind(zone="exile", among=ir.LINKED),
    "exiled with it": kind(zone="exile", among=ir.LINKED),
    "attached to <definite>": lambda host: kind(among=ir.AttachedTo(host)),
    "other than <definite>": lambda one: kind(besides=one),
    "of the chosen (type|color|creature type)": kind("chosen"),
    "that (isn't|aren't) of the chosen type": _without("chosen"),
    "with <keyword name>": lambda keyword: kind(keyword),
    "with <keyword name> or <keyword name>": lambda one, other: kind(either=(kind(one), kind(other))),
    "without <keyword name>": _without,
    "without <keyword name> or <keyword name>": lambda *names: kind(without=frozenset(names)),
    "with [an] <parity> mana value*": lambda odd: _test(has_parity(_stat("mana value"), odd)),
    "named <name>": lambda name: _test(ir.Called(name)),
    "that doesn't have the same name as (a|an) <noun>": lambda noun: _test(
        ir.Not(ir.Shares("name", ir.CANDIDATE, noun))
    ) if not noun.tests else None,
    "that (was|were) attached to <definite>": lambda host: _test(
        at_least(ir.Marks("was attached", ir.CANDIDATE, Pronoun("departed") if host == IT else host))
    ),
    "with {x} in (its|their) mana cost*": kind("x in cost"),
    "with a basic land type": kind(either=tuple(kind(land) for land in sorted(vocabulary.BASIC_LAND_TYPES))),
    "[each] with <stat> <bound>": _measured,
    "with power or toughness <bound>": lambda bound: _test(
        ir.AnyOf((ir.Compare(_stat("power"), *bound), ir.Compare(_stat("toughness"), *bound)))
    ),
    "with <relative> <stat>": lambda op, stat: _test(ir.Compare(_stat(stat), op, _stat(stat, IT))),
    "with the same <stat> as <definite>": lambda stat, one: _test(ir.Compare(_stat(stat), "==", _stat(stat, one))),
    "with the greatest <stat> among <plural>": partial(_extreme, "greatest"),
    "with the (least|lowest) <stat> among <plural>": partial(_extreme, "least"),
    "(with|that has|that have) <how many> [<counter>] counter* on (it|them)": lambda bound, counter: _test(
        ir.Compare(ir.Counters(counter, ir.CANDIDATE), *bound)
    ),
    "with [<counter>] counters on (it|them)": lambda counter: _test(at_least(ir.Counters(counter, ir.CANDIDATE))),
    "without a <counter> counter on it": lambda counter: _test(none(ir.Counters(counter, ir.CANDIDATE))),
    "that share* <shared> with <referent>": lambda what, other: _test(ir.Shares(what, ir.CANDIDATE, other)),
    "with the same name as <referent>": lambda other: _test(ir.Shares("name", ir.CANDIDATE, other)),
    "named ~": _test(ir.Shares("name", ir.CANDIDATE, ir.SELF)),
    "(that's|that are) one or more colors": _without("colorless"),
    "(that's|that is|that are) <description>": lambda what: what,
    "(that isn't|that aren't|that's not) <description>": lambda what: _test(ir.Not(ir.Is(ir.CANDIDATE, what))),
    "that entered [the battlefield] this turn": _test(at_least(ir.Marks("entered this turn", ir.CANDIDATE))),
    "that (was|were) put there from the battlefield this turn": _test(
        at_least(ir.Marks("entered this turn", ir.CANDIDATE)),
        at_least(ir.Marks("entered from battlefield", ir.CANDIDATE)),
    ),
    "with a single target": _test(ir.Compare(_stat("targets"), "==", 1)),
    "that target* <referent>": lambda what: _test(at_least(ir.Count(targeted(ir.CANDIDATE, what)))),
    "that target* only <referent>": lambda what: _test(
        ir.Compare(_stat("targets"), "==", 1), ir.Is(ir.TargetsOf(ir.CANDIDATE), what)
    ),
    "(not named ~|that (doesn't|don't) have the same name as <self>)": lambda *_: _test(
        ir.Not(ir.Shares("name", ir.CANDIDATE, ir.SELF))
    ),
    "(attacking you|attacking you or a planeswalker you control)": kind("attacking", controller=ir.OPPONENTS),
    "attacking (your opponents|one of your opponents)": kind("attacking", controller=ir.YOU),
    "(that's|that are) <adjective> and/or <adjective>": lambda one, other: kind(either=(one, other)),
    "(that's|that are) enchanted or equipped": kind(either=(kind("enchanted"), kind("equipped"))),
    "<participle> this way": lambda verb: kind(among=Pronoun(verb)),
    "from among (the <participle> cards|the cards <participle> this way)": lambda verb: kind(among=Pronoun(verb)),
    "that (was|were) put there [from anywhere] this turn": _test(at_least(ir.Marks("entered this turn", ir.CANDIDATE))),
    "marked <words>": lambda name: _test(at_least(ir.Marks(name, ir.CANDIDATE))),
    "that <history>": lambda name: _test(at_least(ir.Marks(name, ir.CANDIDATE))),
    "that didn't attack this turn": _test(none(ir.Marks("attacked this turn", ir.CANDIDATE))),
    "dealt damage by <definite> this turn": lambda source: _test(
        at_least(ir.Marks("was dealt damage this turn", ir.CANDIDATE, source))
    ),
    "that wasn't cast": _test(none(ir.Marks("cast", ir.CANDIDATE))),
    "created with <self>": kind(among=ir.CREATED),
    "attached to (a|an) <noun>": lambda host: kind(among=ir.AttachedTo(host)),
    "(of that type|of that color|with the chosen name)": kind("chosen"),
    "from (a|an) <source>": lambda source: _test(ir.Is(ir.SourceOf(ir.CANDIDATE), source)),
    "from another <source>": lambda source: _test(ir.Is(ir.SourceOf(ir.CANDIDATE), replace(source, besides=ir.SELF))),
    "that doesn't have the same name as another <noun>": lambda noun: _test(
        ir.Not(ir.Shares("name", ir.CANDIDATE, replace(noun, besides=ir.CANDIDATE)))
    ) if not noun.tests else None,
    "that doesn't share <shared> with <referent>":
        lambda what, other: _test(ir.Not(ir.Shares(what, ir.CANDIDATE, other))),
    "attacking your opponents and/or planeswalkers they control": kind("attacking", controller=ir.YOU),
    # Opponents never block, and never attack on your turn.
    "((it's|<self> is) blocking|blocking or blocked by <definite>|blocking <definite>)": lambda *_: kind("blocking"),
    "that (has|have) <keyword name>": lambda keyword: kind(keyword),
    "that (has|have) an adventure": kind("adventurer"),
    "(with|that has|that have) (a cycling ability|cycling abilities)":
        kind(either=tuple(kind(f"{word}cycling") for word in _CYCLINGS)),
    "with a kicker ability": kind(either=(kind("kicker"), kind("multikicker"))),
    "with (a morph ability|morph abilities)": kind(either=(kind("morph"), kind("megamorph"))),
    "with a mana cost that contains {x}": kind("x in cost"),
    "with mana cost <symbols> or <symbols>": lambda *costs: _test(ir.AnyOf(tuple(map(ir.Priced, costs)))),
    "with <stat> <digits> or <digits>": lambda stat, *values: _test(
        ir.AnyOf(tuple(ir.Compare(_stat(stat), "==", value) for value in values))
    ),
    "with base power <bound>": lambda bound: _measured("base power", bound),
    "with total power and toughness <bound>":
        lambda bound: _test(ir.Compare(ir.Arithmetic("+", _stat("power"), _stat("toughness")), *bound)),
    "with one or more targets": _test(at_least(_stat("targets"))),
    "that target* only a single <noun>": lambda what: _test(
        ir.Compare(_stat("targets"), "==", 1), ir.Is(ir.TargetsOf(ir.CANDIDATE), what)
    ),
    "that target* you": lambda: _aimed_at(ir.YOU),
    "that target* you or (a|an) <noun>": lambda what: _aimed_at(ir.YOU, what),
    "(that's|that are) both <color> and <color>": lambda *letters: kind(*map(vocabulary.COLOR_OF.__getitem__, letters)),
    "(that's|that are) exactly <digits> colors":
        lambda n: _test(ir.Compare(ir.Distinct("colors", ir.CANDIDATE), "==", n)),
    "(that's|that are) (a|an) <bare noun> , (a|an) <bare noun> , or (a|an) <bare noun>":
        lambda *nouns: None if nouns[-1].words == {"card"} else kind(either=nouns),  # more is said of that card
    "(that's|that are) (a|an) <bare noun> , (a|an) <bare noun> , or a card that has an adventure":
        lambda *nouns: kind(either=(*nouns, kind("adventurer"))),
    "(that's|that are) attacking you [or a planeswalker you control]": ATTACKING_YOU,
    "(that's|that are) attacking one of your opponents": attacking(ir.OPPONENTS),
    "[that's|that are] attacking enchanted (player|opponent)": attacking(ir.HOST),
    "[that's|that are] attacking alone":
        kind("attacking", tests=(ir.Compare(ir.Count(ir.Filter(frozenset({"attacking"}))), "==", 1),)),
    "(that's|that are) attached to (a|an) <noun>": lambda host: kind(among=ir.AttachedTo(host)),
    "attached to <plural>": lambda hosts: kind(among=ir.AttachedTo(hosts)),
    "that didn't enter [the battlefield] this turn": _test(none(ir.Marks("entered this turn", ir.CANDIDATE))),
    "that entered [the battlefield] under your control this turn":
        kind(controller=ir.YOU, tests=(at_least(ir.Marks("entered this turn", ir.CANDIDATE)),)),
    "that (was|were) put there from (your|their|a) library this turn": _test(
        at_least(ir.Marks("entered this turn", ir.CANDIDATE)), at_least(ir.Marks("entered from library", ir.CANDIDATE))
    ),
    "that has been dealt damage this turn": _test(at_least(ir.Marks("was dealt damage this turn", ir.CANDIDATE))),
    "(that's blocking it|that (blocked|blocked or was blocked|blocked or were blocked) this turn)": kind("blocking"),
    "you own in exile and in your graveyard": kind(
        among=ir.Group((kind(zone="exile", owner=ir.YOU), kind(zone="graveyard", owner=ir.YOU)))
    ),
    "owned by another player": kind(owner=ir.OPPONENTS),
    "you neither own nor control": kind(controller=ir.OPPONENTS, owner=ir.OPPONENTS),
    "you own or control": _test(ir.Is(ir.CANDIDATE, kind(either=(kind(owner=ir.YOU), kind(controller=ir.YOU))))),
    "named <name> , [?the] <name>":
        lambda name, the, title: None if " " in name else _test(ir.Called(f"{name}, {'the ' if the else ''}{title}")),
    "that dealt damage to (you|<self>) this turn":
        lambda victim=ir.YOU: _test(at_least(ir.Marks("was dealt damage this turn", victim, ir.CANDIDATE))),
    "with <keyword name> , <keyword name> , (or|and/or) <keyword name>":
        lambda *names: kind(either=tuple(map(kind, names))),
    "with <possessor> <stat>": lambda one, stat: _test(ir.Compare(_stat(stat), "==", _stat(stat, one))),
    "whose power and toughness aren't equal": _test(ir.Not(ir.Compare(_stat("power"), "==", _stat("toughness")))),
})  # fmt: skip


phrases("source", {"<noun>": lambda noun: noun if noun.zone is None and "card" not in noun.words else None})


def targeted(spell: ir.Subject, what: ir.Subject) -> ir.Filter:
    """Give the objects among `what` that a spell targets."""
    require(what not in (ir.YOU, ir.PLAYERS, ir.OPPONENTS))
    among = kind(among=ir.TargetsOf(spell))
    return narrow(what, among) if isinstance(what, ir.Filter) else narrow(among, _test(ir.Is(ir.CANDIDATE, what)))


phrases(
    "relative", {"lesser": "<", "greater": ">", "equal or lesser": "<=", "equal or greater": ">=", "the same": "=="}
)

# What follows "is": "tapped", "a Zombie creature", "red or green".
phrases("description", {
    "<adjective>": lambda what: what,
    "<adjective> or <adjective>": lambda one, other: kind(either=(one, other)),
    "(a|an) <noun>": lambda what: replace(what, zone=None) if what.zone in ("battlefield", "stack") else what,
    "(a|an) <bare noun> or (a|an) <bare noun>": lambda one, other: kind(either=(one, other)),
    "<plural>": lambda what: replace(what, zone=None),
})  # fmt: skip
