"""Reads what an object is, has, gets or can't do. A trait is a `Change`, or a `Static` about ACTOR."""

from collections.abc import Iterator
from dataclasses import replace

from loopfinder.oracle import ir, vocabulary
from loopfinder.oracle.drafts import ACTOR, IT, OTHER, OWN, THEM, holds, kind, parts, require, swap, times
from loopfinder.oracle.grammar.nouns import SUBTYPES, singular
from loopfinder.oracle.parser import Parser, Reading, phrases, scanner

Traits = tuple[ir.Change | ir.Static, ...]
_TYPES = vocabulary.CARD_TYPES | SUBTYPES | vocabulary.SUPERTYPES
_SUBTYPES_OF = {
    "creature": vocabulary.CREATURE_TYPES, "land": vocabulary.LAND_TYPES, "artifact": vocabulary.ARTIFACT_TYPES,
    "enchantment": vocabulary.ENCHANTMENT_TYPES, "planeswalker": vocabulary.PLANESWALKER_TYPES,
}  # fmt: skip


def apply(what: ir.Subject, traits: Traits) -> tuple[ir.Static, ...]:
    """Give the static abilities that give a subject these traits."""
    if any(isinstance(part, ir.Filter) and "card" in part.words for part in parts(what)):
        traits = tuple(ir.Gains(bundled(one.abilities)) if isinstance(one, ir.Gains) else one for one in traits)
    if any(_protects_by_choice(trait) for trait in traits):  # the choice is the source's, not the object's
        require(len(traits) == 1 and len(getattr(traits[0], "abilities", ())) == 2)
        return (ir.Protection(kind("chosen"), what),)
    own = OWN if isinstance(what, ir.Filter | ir.Group) else what
    if own is OWN:  # "each Elf gets +1/+1 for each other Elf"
        traits = tuple(swap(trait, OTHER, OWN) if isinstance(trait, ir.Change) else trait for trait in traits)
    changes = tuple(swap(swap(trait, IT, own), THEM, own) for trait in traits if isinstance(trait, ir.Change))
    rules = tuple(swap(trait, ACTOR, what) for trait in traits if isinstance(trait, ir.Static))
    statics = (ir.Modify(what, changes), *rules) if changes else rules
    require(len(statics) == 1 or not holds(what, ir.Choose))
    return statics


def bundled(abilities: tuple[ir.Ability, ...]) -> tuple[ir.Ability, ...]:
    """A card that is cast loses what it was given, so a way to cast it has to bring its own drawback along."""
    rest = tuple(one for one in abilities if isinstance(one, ir.Triggered | ir.Modify | ir.Enters))
    if not rest or not any(isinstance(one, ir.MayPlay) for one in abilities):
        return abilities
    kept = (one for one in abilities if one not in rest)
    return tuple(replace(one, gives=(ir.Gains(rest),)) if isinstance(one, ir.MayPlay) else one for one in kept)


def _protects_by_choice(trait: ir.Node) -> bool:
    return isinstance(trait, ir.Gains) and ir.Protection(kind("chosen")) in trait.abilities


def lasting(statics: tuple[ir.Static, ...], until: ir.Duration) -> ir.Effects:
    return tuple(ir.Lasting(static, until) for static in statics)


@scanner("type line")
def _type_line(parser: Parser, start: int) -> Iterator[Reading]:
    """Read colors and types in printed order: "legendary red and green Elf Warrior creature"."""
    tokens, at = parser.tokens, start
    words: list[str] = []
    while True:
        word = tokens[at] if tokens[at] in _TYPES | vocabulary.COLORS | {"colorless"} else singular(tokens[at])
        if word is None or not (word in _TYPES or word in vocabulary.COLORS or word == "colorless"):
            return
        words.append(word)
        at += 1
        yield at, tuple(words)
        gap = (tokens[at] == ",") + (tokens[at + (tokens[at] == ",")] == "and")
        if word in vocabulary.COLORS and tokens[at + gap] in vocabulary.COLORS:
            at += gap


def becomes(words: tuple[str, ...], keeps: frozenset[str] | None = None) -> Traits:
    """CR 205.1: new colors, card types and subtypes replace the old of their kind, except the kinds in `keeps`."""
    gain, keeps = frozenset(words), keeps or frozenset()
    lose: frozenset[str] = frozenset()
    if gain & (vocabulary.COLORS | {"colorless"}) and "colors" not in keeps:
        lose |= vocabulary.COLORS
    if "types" in keeps:
        return (ir.Becomes(gain - {"colorless"}, lose - gain),)
    if gain & vocabulary.CARD_TYPES and not {"artifact", "creature"} <= gain and "card types" not in keeps:
        lose |= vocabulary.CARD_TYPES
        lose = lose.union(*(subtypes for card_type, subtypes in _SUBTYPES_OF.items() if card_type not in gain))
    if gain & vocabulary.CREATURE_TYPES:
        lose |= vocabulary.CREATURE_TYPES
    if gain & vocabulary.BASIC_LAND_TYPES:  # CR 305.7
        return ir.Becomes(gain, (lose | vocabulary.LAND_TYPES) - gain), ir.Loses()
    return (ir.Becomes(gain - {"colorless"}, lose - gain),)


def _is(
    size: tuple[ir.Amount, ir.Amount] | None,
    words: tuple[str, ...],
    extras: Traits | None,
    keeps: frozenset[str] | None,
) -> Traits:
    return (*becomes(words, keeps), *((ir.BaseSize(*size),) if size else ()), *(extras or ()))


def _is_only(identity: Traits, abilities: tuple[ir.Ability, ...] | None) -> Traits:
    """Give what has no card type, subtype or ability but those that are named."""
    first, *rest = identity
    require(isinstance(first, ir.Becomes))
    assert isinstance(first, ir.Becomes)
    only = replace(first, lose=(first.lose | vocabulary.CARD_TYPES | SUBTYPES) - first.gain)
    return ir.Loses(), only, *rest, *(gains(*abilities) if abilities else ())


def gains(*abilities: ir.Ability) -> Traits:
    return (ir.Gains(abilities),)


def _flag(name: str) -> Traits:
    return gains(ir.Keyword(name))


def _pump(boost: tuple[ir.Amount, ir.Amount], each: ir.Amount | None) -> Traits:
    return (ir.Pump(*(n if each is None else times(n, each) for n in boost)),)


def _lose(*words: str) -> Traits:
    return (ir.Becomes(lose=frozenset(words).union(*(_SUBTYPES_OF.get(word, ()) for word in words))),)


_CANT_ATTACK = ir.Forbid(ir.On("attack", ACTOR))

phrases("in addition", {
    "in addition to (its|their|his|her) other [creature|land] types": frozenset({"types"}),
    "in addition to (its|their) other colors": frozenset({"colors"}),
    "in addition to (its|their) other (colors and types|types and colors)": frozenset({"colors", "types"}),
    "(that's|that are) still (a land|lands|a planeswalker|an enchantment)": frozenset({"types"}),
})  # fmt: skip

phrases("with", {
    "with <abilities>": lambda abilities: gains(*abilities),
    "with base power and toughness <size> [and <abilities>]": lambda size, abilities: (
        ir.BaseSize(*size), *(gains(*abilities) if abilities else ())
    ),
    "with [base] power and [base] toughness each equal to <amount>": lambda n: (ir.BaseSize(n, n),),
    "with <abilities> and base power and toughness equal to <self> 's power and toughness": lambda abilities, _: (
        ir.BaseSize(ir.Stat("power"), ir.Stat("toughness")), *gains(*abilities)
    ),
    "with [<abilities> and] all creature types": lambda abilities: (
        ir.Becomes(vocabulary.CREATURE_TYPES), *(gains(*abilities) if abilities else ())
    ),
    "with base power and toughness <size> , <abilities>":
        lambda size, abilities: (ir.BaseSize(*size), *gains(*abilities)),
})  # fmt: skip

phrases("identity", {
    "[a|an] [<size>] <type line> [<with>] [<in addition>]": _is,
    "[a|an] [<size>] <type line> <in addition> <with>":
        lambda size, words, keeps, extras: _is(size, words, extras, keeps),
    "[a|an] <size> <type line> and <type line> <in addition>": lambda size, words, more, keeps: _is(
        size, words + more, None, keeps
    ),
    "[a|an] <size>": lambda size: (ir.BaseSize(*size),),
    "the chosen (type|color|creature type) <in addition>": (ir.Becomes(frozenset({"chosen"})),),
    "(every creature type|all creature types)": (ir.Becomes(vocabulary.CREATURE_TYPES),),
    "every basic land type <in addition>": (ir.Becomes(vocabulary.BASIC_LAND_TYPES),),
    "all colors": (ir.Becomes(vocabulary.COLORS),),
    "not legendary": _lose("legendary"),
    "(the chosen|that) [creature] type": (ir.Becomes(frozenset({"chosen"}), vocabulary.CREATURE_TYPES),),
    "(the chosen|that) color": (ir.Becomes(frozenset({"chosen"}), vocabulary.COLORS),),
    "also (a|an) <type line> , <type line> , <type line> , and <type line>": lambda *lines: (
        ir.Becomes(frozenset(word for line in lines for word in line)),
    ),
    "<type line> and <type line> <in addition>": lambda words, more, keeps: _is(None, words + more, None, keeps),
    "(a|an) <type line> , <type line> , and <type line>": lambda *lines: becomes(sum(lines, ())),
    "every land type <in addition>": (ir.Becomes(vocabulary.LAND_TYPES),),
    "every nonbasic land type": (ir.Becomes(vocabulary.LAND_TYPES - vocabulary.BASIC_LAND_TYPES),),
})  # fmt: skip

phrases("aiming", {
    "<plural>": lambda what: ir.On("target", source=what) if what.zone == "stack" else None,
    "abilities from <plural>": lambda sources: ir.On(
        "target", source=kind("ability", tests=(ir.Is(ir.SourceOf(ir.CANDIDATE), sources),))
    ),
})  # fmt: skip
phrases("aimer", {"<aiming>": lambda on: (on,), "<aiming> or <aiming>": lambda *either: either})
phrases("blockers", {"[a|an] <noun>": "", "<how many> <noun>": "", "<self>": "", "<plural> (or|and/or) <plural>": ""})

phrases("trait", {
    "get* [an additional] <boost> [for each <counted>]": _pump,
    "(has|have|gain*) <abilities>": lambda abilities: gains(*abilities),
    "(has|have) base power and toughness <size>": lambda size: (ir.BaseSize(*size),),
    "(has|have) base power <number>": lambda n: (ir.BaseSize(n, None),),
    "(has|have|gain*) all activated abilities of <objects>": lambda of: (ir.Borrows(of),),
    "(has|have) all loyalty abilities of <objects>": lambda of: (ir.Borrows(of, True),),
    "gain* all creature types": (ir.Becomes(vocabulary.CREATURE_TYPES),),
    "lose* all [other] abilities": (ir.Loses(),),
    "lose* <keyword name> [and <keyword name>]": lambda *names: tuple(ir.Loses(name) for name in names if name),
    "lose* all creature types": (ir.Becomes(lose=vocabulary.CREATURE_TYPES),),
    "(is|'s|are|become*) <identity>": lambda identity: identity,
    "(isn't|is not|aren't|is no longer) [a|an] <type line>": lambda words: _lose(*words),
    "(is|'s) <identity> and [it] loses all other card types": lambda identity: identity,
    "can't block": _flag("can't block"),
    "can't block <blockers>": _flag("can't block some"),
    "can block (only <blockers>|an additional creature each combat|any number of creatures)": _flag("blocks otherwise"),
    "can't be blocked": _flag("can't be blocked"),
    "can't be blocked (by|except by) <blockers>": _flag("evasion"),
    "must be blocked if able": _flag("must be blocked"),
    "can't be countered": _flag("can't be countered"),
    "can't be regenerated": _flag("can't be regenerated"),
    "attack* (each combat|each turn) if able": _flag("must attack"),
    "assign* no combat damage": _flag("assigns no combat damage"),
    "can't have or gain <keyword name>": lambda name: (ir.Loses(name), ir.Rule("opponents only")),
    "can only attack alone": _flag("attacks alone"),
    "(is|are) goaded": _flag("must attack"),
    "can't attack [or block]": (_CANT_ATTACK,),
    "can't attack [or block] unless <condition>":
        lambda condition: (replace(_CANT_ATTACK, condition=ir.Not(condition)),),
    "can't attack you [or planeswalkers you control]": (ir.Rule("opponents only", detail="attack"),),
    "can't be the target* of spells or abilities": (ir.Forbid(ir.On("target", ACTOR)),),
    "can't be the target* of spells or abilities your opponents control": (
        ir.Forbid(ir.On("target", ACTOR, ir.OPPONENTS)),
    ),
    "can't be sacrificed": (ir.Forbid(ir.On("sacrifice", ACTOR)),),
    "can't have [<counter>] counters put on (it|them)": lambda counter: (
        ir.Forbid(ir.On("counters", ACTOR, detail=(counter,) if counter else ())),
    ),
    "(doesn't|don't) untap during (your|its controller's|their controllers's|their controller's) untap step*": (
        ir.Forbid(ir.On("untap", ACTOR, detail=("untap step",))),
    ),
    "can attack as though (it|they) didn't have defender": (ir.Rule("attack despite defender", ACTOR),),
    "assign* combat damage equal to (its|their) toughness rather than (its|their) power": (
        ir.Rule("damage by toughness", ACTOR),
    ),
    "enter* [the battlefield] <entry>": lambda entry: (entry,),
    "(has|have) base power and base toughness each equal to <amount>": lambda n: (ir.BaseSize(n, n),),
    "(has|have) no abilities": (ir.Loses(),),
    "can't block or be blocked by <blockers>": _flag("evasion"),
    "can't attack if <condition>": lambda condition: (replace(_CANT_ATTACK, condition=condition),),
    "can't attack [or block] unless you pay <anything>": lambda _: (_CANT_ATTACK,),  # not paying is always legal
    "(has|have) all activated and triggered abilities of <objects>": lambda of: (ir.Borrows(of, triggered=True),),
    "(has|have) the chosen creature type <in addition>": lambda _: (ir.Becomes(frozenset({"chosen"})),),
    "(has|have) base toughness <number>": lambda n: (ir.BaseSize(None, n),),
    "(crews vehicles|saddles mounts and crews vehicles) as though its power were <digits> greater":
        lambda _: _flag("crews harder"),  # its real power is never the better one
    "can boast twice during each of your turns rather than once": (ir.Rule("extra boasts", ACTOR),),
    "can attack as though (it|they) had haste": (ir.Rule("attack as though hasty", ACTOR),),
    "get* <boost> for each <counted> and <boost> for each <counted>":
        lambda one, each, other, more: _pump(one, each) + _pump(other, more),
    "(has|have) base power and toughness each equal to <amount>": lambda n: (ir.BaseSize(n, n),),
    "(is|'s) <identity> [and has <abilities>] [,] and [it] loses all other (card types and abilities|abilities , card"
    " types , and creature types)": _is_only,
    "(is|are) no longer snow": _lose("snow"),
    "loses all land types and abilities": (ir.Loses(), ir.Becomes(lose=vocabulary.LAND_TYPES)),
    "can't attack [or block] alone": _flag("can't attack alone"),
    "can't block alone": _flag("can't block some"),
    "can't block [<blockers>] (if|unless) <condition>": lambda *_: _flag("can't block some"),
    "can't block [<blockers>] unless you pay <symbols>": lambda *_: _flag("can't block some"),
    "can't attack or block if <condition>": lambda condition: (replace(_CANT_ATTACK, condition=condition),),
    "can't attack [or block] unless (its|their) controller pays <symbols> [for each <counted>]":
        lambda *_: (_CANT_ATTACK,),  # not paying is always legal
    "can't attack unless you sacrifice <chosen>": lambda _: (_CANT_ATTACK,),
    "attack* or block* each combat if able": _flag("must attack"),
    "block* each (combat|turn) if able": _flag("blocks otherwise"),
    "can block an additional <digits> creatures each combat": lambda _: _flag("blocks otherwise"),
    "can block <plural> as though (it|they) (had|didn't have) <keyword name>": lambda *_: _flag("blocks otherwise"),
    "can block as though (it|they) were untapped": _flag("blocks otherwise"),
    "can be blocked as though (it|they) didn't have <keyword name>": lambda _: _flag("blocked otherwise"),
    "must be blocked by <blockers> if able": lambda _: _flag("must be blocked"),
    "can't become untapped": (ir.Forbid(ir.On("untap", ACTOR)),),
    "can't be the target* of <aimer>": lambda aimers: tuple(ir.Forbid(replace(on, what=ACTOR)) for on in aimers),
})  # fmt: skip

phrases("entry", {
    "tapped": ir.Enters(ACTOR, tapped=True),
    "untapped": ir.Enters(ACTOR, tapped=False),
    "[?tapped] with <counters> on (it|them|him|her) [for each <counted>]": lambda tapped, counters, each: ir.Enters(
        ACTOR, tapped or None, tuple(replace(one, count=times(one.count, each or 1)) for one in counters)
    ),
    "with an additional <number> <counter> counters on (it|them)": lambda n, counter: ir.Enters(
        ACTOR, counters=(ir.AddCounters(counter, n),)
    ),
    "with a number of [additional] <counter> counters on (it|them) equal to <amount>": lambda counter, n: ir.Enters(
        ACTOR, counters=(ir.AddCounters(counter, n),)
    ),
    "prepared": ir.Enters(ACTOR, effects=(ir.Mark("prepared", most=1),)),
    "with a number of [additional] <counter> counters on it equal to <amount> and as (a|an) <identity>":
        lambda counter, n, changes: ir.Enters(ACTOR, counters=(ir.AddCounters(counter, n),), changes=changes),
    "tapped and with <counters> on it": lambda counters: ir.Enters(ACTOR, True, counters),
    "with a number of <counter> counters on (him|her) equal to <amount>":
        lambda counter, n: ir.Enters(ACTOR, counters=(ir.AddCounters(counter, n),)),
})  # fmt: skip

phrases("traits", {
    "<trait>": lambda trait: trait,
    "<trait> (and|,|, and) <traits>": lambda trait, rest: _ordered(trait + rest),
})  # fmt: skip


def _ordered(traits: Traits) -> Traits:
    """ "Has flying and loses all other abilities": the loss comes first."""
    return tuple(sorted(traits, key=lambda trait: trait != ir.Loses()))


phrases("abilities", {
    "<granted>": lambda abilities: abilities,
    "hexproof from <quality> and from <quality>": lambda *_: (ir.Keyword("hexproof from"),),
    "<granted> (and|,|, and) <abilities>": lambda abilities, rest: abilities + rest,
})  # fmt: skip

phrases("duration", {
    "(until end of turn|this turn)": "end of turn",
    "(until end of combat|this combat)": "end of combat",
    "until your next (turn|upkeep)": "your next turn",
    "for the rest of the game": "forever",
})  # fmt: skip


def _enters_with(counters: tuple[ir.AddCounters, ...], what: ir.Filter | None) -> Traits:
    return gains(ir.Enters(counters=counters, condition=ir.Is(ir.SELF, what) if what else None))


def _copiable(traits: Traits) -> Traits | None:
    return traits if all(isinstance(trait, ir.Change) for trait in traits) else None


# CR 707.9: how a copy differs.
phrases("exception", {
    "(it|they|he|she|the token*|the copy) <traits>": _copiable,
    "they're <identity>": lambda identity: identity,
    "it enters with <counters> on it [if it's <description>]": _enters_with,
    "(its|their) power and toughness are each equal to <amount>": lambda n: (ir.BaseSize(n, n),),
    "(its|their) power is <amount> and (its|their) toughness is <amount>": lambda *size: (ir.BaseSize(*size),),
    "(its|his|her) name is <self>": (ir.Renamed(),),
    "(its|his|her) name is [<self> 's] <name>": lambda _, name: (ir.Renamed(name),),
    "(it|the token) has no mana cost": (ir.Repriced(),),
    "[it] has this ability": gains(ir.THIS_ABILITY),
    "it isn't legendary if the spell is legendary": _lose("legendary"),
    ", if it's <description> , it enters with <counters> on it and has <abilities>": lambda what, counters, abilities: (
        *_enters_with(counters, what),
        *gains(ir.Modify(ir.SELF, (ir.Gains(abilities),), condition=ir.Is(ir.SELF, what))),
    ),
    "its power and toughness are equal to <self> 's power and toughness":
        lambda _: (ir.BaseSize(ir.Stat("power"), ir.Stat("toughness")),),
    "it has <keyword> if that creature doesn't have vanishing": lambda abilities: gains(*abilities),
})  # fmt: skip

phrases("exception list", {
    "<exception>": lambda changes: changes,
    "<exception> (and|,|, and) <exception list>": lambda changes, rest: changes + rest,
})  # fmt: skip
phrases("exceptions", {"[,] except [that] <exception list>": lambda changes: changes})
