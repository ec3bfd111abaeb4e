"""Reads numbers, written or counted."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

from loopfinder.oracle import ir, vocabulary
from loopfinder.oracle.drafts import Half, Pronoun, ThatMuch, cards_in, kind, narrow, permanents, sum_of, times, unzoned
from loopfinder.oracle.parser import Parser, Reading, phrases, scanner

_WORDS = [
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve",
    "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen", "twenty",
]  # fmt: skip
_NUMBERS = {word: n for n, word in enumerate(_WORDS)} | {"thirty": 30, "forty": 40, "fifty": 50}
PARTY = ("cleric", "rogue", "warrior", "wizard")
_COMMANDERS = kind("commander", owner=ir.YOU)
_AT_HAND: tuple[ir.Zone, ...] = ("battlefield", "command")
_NOT_COUNTERS = frozenset({"a", "an", "more", "of", "those", "that", "the", "all", "additional", "no", "many", "x"})


@scanner("digits")
def _digits(parser: Parser, at: int) -> Iterator[Reading]:
    token = parser.tokens[at].replace(",", "")
    if re.fullmatch(r"[0-9]{1,9}", token):
        yield at + 1, int(token)
    elif token in _NUMBERS:
        yield at + 1, _NUMBERS[token]


def signed(text: str) -> ir.Amount:
    if text[-1] in "xX":
        return times(-1, ir.X) if text[0] == "-" else ir.X
    return int(text)


@scanner("size")
def _size(parser: Parser, at: int) -> Iterator[Reading]:
    if match := re.fullmatch(r"([0-9]{1,4}|x)/([0-9]{1,4}|x)", parser.tokens[at]):
        yield at + 1, (signed(match[1]), signed(match[2]))


@scanner("boost")
def _boost(parser: Parser, at: int) -> Iterator[Reading]:
    if match := re.fullmatch(r"([+-](?:[0-9]{1,4}|x))/([+-](?:[0-9]{1,4}|x))", parser.tokens[at]):
        yield at + 1, (signed(match[1]), signed(match[2]))


@scanner("counter")
def _counter(parser: Parser, at: int) -> Iterator[Reading]:
    """Read the kind of a counter: any one word before "counter"."""
    token = parser.tokens[at]
    if token in ("first", "double") and parser.tokens[at + 1] == "strike":
        yield at + 2, token + " strike"
    elif re.fullmatch(r"[+-]\d/[+-]\d|[a-z]+", token) and token not in _NOT_COUNTERS and token not in _NUMBERS:
        yield at + 1, token


phrases("number", {
    "<digits>": lambda n: n,
    "(a|an)": 1,
    "x": ir.X,
    "(that many|that much)": ThatMuch(),
    "twice <number>": lambda n: times(2, n),
    "<digits> times x": lambda n: times(n, ir.X),
    "(that many|that much) plus <digits>": lambda n: ir.Arithmetic("+", ThatMuch(), n),
    "half x <rounding>": lambda op: ir.Arithmetic(op, ir.X, 2),
    "x plus <digits>": lambda n: ir.Arithmetic("+", ir.X, n),
})  # fmt: skip

phrases("times", {"once": 1, "twice": 2, "<number> times": lambda n: n})
phrases("ordinal", {"first": 1, "second": 2, "third": 3, "fourth": 4, "fifth": 5})
phrases("ordinal", {"sixth": 6, "seventh": 7, "eighth": 8, "ninth": 9, "tenth": 10, "twelfth": 12})
phrases("stat", {"power": "power", "toughness": "toughness", "mana value": "mana value"})
phrases("rounding", {"[,] rounded up": "/up", "[,] rounded down": "/down"})
phrases("color", {color: letter for letter, color in vocabulary.COLOR_OF.items()})

phrases("variety", {
    "color*": "colors", "card type*": "card types", "basic land type*": "basic land types",
    "creature type*": "creature types", "different power*": "powers", "different mana value*": "mana values",
    "permanent type*": "permanent types", "mana value*": "mana values",
    "[different] kind* of counter*": "kinds of counters",
})  # fmt: skip


def _cast(spell: ir.Filter, who: ir.Subject | None) -> ir.Amount | None:
    if "spell" not in spell.words:
        return None
    tally = ir.Tally(ir.On("cast", replace(unzoned(spell), besides=None), who))
    return ir.Arithmetic("-", tally, 1) if spell.besides else tally


def _cast_elsewhere(spell: ir.Filter) -> ir.Amount | None:
    on = ir.On("cast", unzoned(spell), ir.YOU)
    return None if spell.besides else ir.Arithmetic("-", ir.Tally(on), ir.Tally(replace(on, origin="hand")))


def _died(what: ir.Filter, controller: ir.Subject | None = None) -> ir.Amount | None:
    what = replace(what, controller=controller or what.controller)
    return None if what.besides else ir.Tally(ir.On("move", what, origin="battlefield", to="graveyard"))


def _entered(what: ir.Filter) -> ir.Amount | None:
    tally = ir.Tally(ir.On("move", replace(what, controller=ir.YOU, besides=None), to="battlefield"))
    return ir.Arithmetic("-", tally, 1) if what.besides else tally


def _party() -> ir.Amount:
    """CR 700.8: a creature fills one role, so any few roles are filled by no more than the creatures that have one."""
    size: ir.Amount = len(PARTY)
    for roles in (roles for n in range(1, 5) for roles in combinations(PARTY, n)):
        members = ir.Count(permanents("creature", either=tuple(kind(role) for role in roles), controller=ir.YOU))
        size = ir.Arithmetic("min", size, ir.Arithmetic("+", members, len(PARTY) - len(roles)))
    return size


def distance(one: ir.Amount, other: ir.Amount) -> ir.Amount:
    return ir.Arithmetic("max", ir.Arithmetic("-", one, other), ir.Arithmetic("-", other, one))


def _shared_types(one: ir.Subject, others: ir.Filter) -> ir.Amount:
    shared = [
        ir.Arithmetic("min", ir.Count(kind(word, among=one)), ir.Count(narrow(others, kind(word))))
        for word in sorted(vocabulary.CARD_TYPES)
    ]
    return sum_of(shared)


# What follows "for each" or "the number of".
phrases("counted", {
    "<noun>": lambda noun: ir.Count(noun) if noun.zone or noun.among else None,
    "[<counter>] counter* on <definite>": ir.Counters,
    "[<counter>] counter* (on|among) <plural>": ir.Counters,
    "<counter> counter* you have": lambda counter: ir.Counters(counter, ir.YOU),
    "[<counter>] counter* removed this way": lambda _: ThatMuch("removed"),
    "(opponent*|opponent* you have)": ir.Count(ir.OPPONENTS),
    "(player*|player* in the game)": ir.Count(ir.PLAYERS),
    "<variety> among <plural>": ir.Distinct,
    "of <possessor> colors": lambda one: ir.Distinct("colors", one),
    "<noun> with different names": lambda noun: ir.Distinct("names", noun),
    "<noun> with different powers": lambda noun: ir.Distinct("powers", noun),
    "<noun> [you|that was|that were] <participle> this way": lambda noun, verb: ThatMuch(verb, noun),
    "<noun> (you've|you have|you) cast this turn": lambda spell: None if spell.besides else _cast(spell, ir.YOU),
    "<noun> (you've|you have) cast [before it] this turn":
        lambda spell: _cast(spell, ir.YOU) if spell.besides else None,
    "<noun> cast before it this turn": lambda spell: _cast(spell, None) if spell.besides else None,
    "<noun> that died this turn": _died,
    "<noun> that died under your control this turn": lambda what: _died(what, ir.YOU),
    "<noun> that entered the battlefield under your control this turn": _entered,
    "card* (you've|you have) drawn this turn": ir.Tally(ir.On("draw", who=ir.YOU)),
    "card* (you've|you have) [cycled or] discarded this turn": ir.Tally(ir.On("discard", who=ir.YOU)),
    "1 life (your opponents have|your opponents) lost this turn": ir.Tally(ir.On("lose life", who=ir.OPPONENTS)),
    "1 life you (gained|lost)": ThatMuch(),
    "1 life (lost|gained) this way": ThatMuch("life"),
    "time* <definite> was kicked": lambda one: ir.Marks("kicker", one),
    "time* <definite> was marked <words>": lambda one, name: ir.Marks(name, one),
    "time* you've cast (your|a) commander from the command zone this game": ir.COMMANDER_CASTS,
    "color* of mana spent to cast <definite>": lambda one: ir.Stat("colors spent", one),
    "target*": ir.TARGETS,
    "target beyond the first": ir.Arithmetic("max", ir.Arithmetic("-", ir.TARGETS, 1), 0),
    "<noun> and [for] each <counted>":
        lambda noun, more: ir.Arithmetic("+", ir.Count(noun), more) if noun.zone else None,
    "card* your opponents have drawn this turn": ir.Tally(ir.On("draw", who=ir.OPPONENTS)),
    "opponent dealt damage": ir.Count(ir.THAT),
    "1 damage prevented this way": ThatMuch(),
    "<counter> counter* your opponents have": lambda counter: ir.Counters(counter, ir.OPPONENTS),
    "time* you were marked <words>": lambda name: ir.Marks(name, ir.YOU),
    "opponent* who lost life this turn": ir.Tally(ir.On("lose life", who=ir.OPPONENTS), players=True),
    "opponent* (who was|that was|who were) dealt [?combat] damage this turn": lambda combat: ir.Tally(
        ir.On("damage", ir.OPPONENTS, detail=("combat",) if combat else ()), players=True
    ),
    "creature* in your party": _party,
    "card type* they share with <plural>": lambda others: _shared_types(ir.CANDIDATE, others),
    "<noun> cast this turn": lambda spell: None if spell.besides else _cast(spell, None),
    "<noun> (you've|you have|you) sacrificed this turn": lambda what: (
        None if what.besides else ir.Tally(ir.On("sacrifice", what, ir.YOU))
    ),
    "<noun> sacrificed this turn": lambda what: None if what.besides else ir.Tally(ir.On("sacrifice", what)),
    "land* (you've|you have|you) played this turn": ir.Tally(ir.On("play land", who=ir.YOU)),
    "time* it's been cast from the command zone this game": ir.COMMANDER_CASTS,
    "<variety> among those cards": lambda what: ir.Distinct(what, Pronoun("that", kind("card"), plural=True)),
    "kind* of counter* on (<definite>|<plural>)": lambda on: ir.Distinct("kinds of counters", on),
    "color* <definite> (is|was)": lambda one: ir.Distinct("colors", one),
    "card type* <definite> has": lambda one: ir.Distinct("card types", one),
    "of <possessor> creature types": lambda one: ir.Distinct("creature types", one),
    "<color> mana symbol* in the mana costs of permanents you control": ir.Devotion,
    "mana spent to cast <definite>": lambda one: ir.Stat("mana spent", one),
    "[<counter>] counter* <definite> had on it": ir.Counters,
    "<counter> counter* among players": lambda counter: ir.Counters(counter, ir.PLAYERS),
    "<noun> [that was|that were] put into your graveyard from the battlefield this turn":
        lambda what: _died(narrow(what, kind(owner=ir.YOU))),
    "<noun> that (was|were) put into graveyards from the battlefield this turn": _died,
    "<noun> that left the battlefield under your control this turn": lambda what: (
        None if what.besides else ir.Tally(ir.On("move", replace(what, controller=ir.YOU), origin="battlefield"))
    ),
    "time* you descended this turn": ir.Tally(ir.On("move", kind("permanent", "card", owner=ir.YOU), to="graveyard")),
    "time* this ability has resolved this turn": ir.RESOLVED,
    "<noun> blocking (it|<self>) beyond the first": lambda *_: ir.Count(permanents("blocking")),  # nothing blocks
    "<noun> you've cast (from anywhere other than your hand this turn|this turn from anywhere other than your hand)":
        _cast_elsewhere,
})  # fmt: skip

phrases("term", {
    "<number>": lambda n: n,
    "the [total] number of <counted>": lambda n: n,
    "<possessor> <stat>": lambda one, stat: ir.Stat(stat, one),
    "the <stat> of <definite>": ir.Stat,
    "the total <stat> of <objects>": ir.Stat,
    "the (greatest|highest) <stat> among <plural>": lambda stat, among: ir.Stat(stat, among, "greatest"),
    "the (least|lowest) <stat> among <plural>": lambda stat, among: ir.Stat(stat, among, "least"),
    "<whose> life total": lambda whose: None if whose in (ir.OPPONENTS, ir.PLAYERS) else ir.Stat("life", whose),
    "(your|their) starting life total": ir.STARTING_LIFE,
    "your devotion to <color> [and <color>]": lambda one, other: ir.Devotion(one + (other or "")),
    "the amount of mana spent to cast <definite>": lambda one: ir.Stat("mana spent", one),
    "the [amount of] life (lost|gained) this way": ThatMuch("life"),
    "the [amount of] damage dealt this way": ThatMuch("damage"),
    "the [total] [amount of] life <anyone> (gained|have gained) this turn": lambda who: ir.Tally(
        ir.On("gain life", who=who)
    ),
    "the [total] [amount of] life <anyone> (lost|have lost) this turn": lambda who: ir.Tally(
        ir.On("lose life", who=who)
    ),
    "(that damage|the damage dealt|the amount of life you gained|that amount|that number)": ThatMuch(),
    "the amount of {e} you have": ir.Counters("energy", ir.YOU),
    "<possessor> loyalty": lambda one: ir.Counters("loyalty", one),
    "twice <term>": lambda n: times(2, n),
    "<digits> times <term>": times,
    "half <term> <rounding>": lambda n, op: ir.Arithmetic(op, n, 2),
    "half your starting life total": ir.Arithmetic("/down", ir.STARTING_LIFE, 2),
    "half <term>": Half,
    "the [total] [amount of] life you've gained this turn": ir.Tally(ir.On("gain life", who=ir.YOU)),
    "the [total] [amount of] life you've lost this turn": ir.Tally(ir.On("lose life", who=ir.YOU)),
    "the number of differently named <plural>": lambda among: ir.Distinct("names", among),
    "the (highest|greatest) life total among [all] players": ir.Stat("life", ir.PLAYERS, "greatest"),
    "the lowest life total among [all] players": ir.Stat("life", ir.PLAYERS, "least"),
    "the (highest|greatest) life total among your opponents": ir.Stat("life", ir.OPPONENTS, "greatest"),
    "your speed": ir.Marks("speed", ir.YOU),
    "the [total] [amount of] damage dealt to your opponents this turn": ir.Tally(ir.On("damage", ir.OPPONENTS)),
    "the total life lost by your opponents this turn": ir.Tally(ir.On("lose life", who=ir.OPPONENTS)),
    "the damage prevented this way": ThatMuch(),
    "the (greatest|highest) <stat> among <pronoun>": lambda stat, among: ir.Stat(stat, among, "greatest"),
    "the greatest <stat> among <plural> and <plural>": lambda stat, *among: ir.Stat(stat, ir.Group(among), "greatest"),
    "the difference between <possessor> power and its toughness": lambda one: distance(
        ir.Stat("power", one), ir.Stat("toughness", one)
    ),
    "the greatest number of cards a player discarded this way": ir.MOST_THIS_WAY,
    "<possessor> base power": lambda one: ir.Stat("base power", one),
    "the <stat> of <targets>": lambda stat, one: ir.Stat(stat, one) if getattr(one, "count", None) == 1 else None,
    "the greatest mana value among your commanders": ir.Stat("mana value", _COMMANDERS, "greatest"),
    "the greatest mana value of a commander you own on the battlefield or in the command zone": ir.Stat(
        "mana value", ir.Group(tuple(replace(_COMMANDERS, zone=zone) for zone in _AT_HAND)), "greatest"
    ),
    "the total life lost by all players this turn": ir.Tally(ir.On("lose life")),
})  # fmt: skip

phrases("amount", {
    "<term>": lambda n: n,
    "<term> plus <amount>": lambda left, right: ir.Arithmetic("+", left, right),
    "<term> minus <term>": lambda left, right: ir.Arithmetic("-", left, right),
    "<term> or <term> , whichever is greater": lambda left, right: ir.Arithmetic("max", left, right),
})  # fmt: skip

# An operator and its right side: after "power", and before a noun.
phrases("bound", {
    "<number> or (less|fewer)": lambda n: ("<=", n),
    "<number> or (greater|more)": lambda n: (">=", n),
    "[exactly] <number>": lambda n: ("==", n),
    "equal to <amount>": lambda n: ("==", n),
    "less than <amount>": lambda n: ("<", n),
    "greater than <amount>": lambda n: (">", n),
    "less than or equal to <amount>": lambda n: ("<=", n),
    "(greater than or equal to|at least) <amount>": lambda n: (">=", n),
})  # fmt: skip

phrases("how many", {
    "(a|an|any)": (">=", 1),
    "no": ("==", 0),
    "<digits> or more": lambda n: (">=", n),
    "at least <digits>": lambda n: (">=", n),
    "<digits> or (fewer|less)": lambda n: ("<=", n),
    "(fewer|less) than <digits>": lambda n: ("<", n),
    "more than <digits>": lambda n: (">", n),
    "exactly <digits>": lambda n: ("==", n),
})  # fmt: skip


def half(whole: ir.Amount, op: str) -> ir.Amount:
    return ir.Arithmetic(op, whole, 2)  # type: ignore[arg-type]


# "Draw ___" and "gain ___".
phrases("cards", {
    "<number> [additional] card*": lambda n: n,
    "[a number of] cards equal to <amount>": lambda n: n,
    "that many cards plus <digits>": lambda n: ir.Arithmetic("+", ThatMuch(), n),
    "half <whose> library <rounding>": lambda whose, op: half(ir.Count(cards_in("library", whose)), op),
})  # fmt: skip

phrases("life", {
    "<number> life": lambda n: n,
    "[an amount of] life equal to <amount>": lambda n: n,
    "half <whose> life <rounding>": lambda whose, op: half(ir.Stat("life", whose), op),
    "half <whose> life": lambda whose: Half(ir.Stat("life", whose)),
})  # fmt: skip


@scanner("words")
def _words(parser: Parser, start: int) -> Iterator[Reading]:
    """Read a name in square brackets, as the definitions in `cards/` write marks and actions."""
    if parser.tokens[start] == "[" and "]" in parser.tokens[start:]:
        end = parser.tokens.index("]", start)
        yield end + 1, " ".join(parser.tokens[start + 1 : end])
