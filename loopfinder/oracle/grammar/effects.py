"""Instructions about counters, damage, life, tapping, the stack and turns."""

from dataclasses import replace

from loopfinder.oracle import ir, vocabulary
from loopfinder.oracle.drafts import (
    ACTOR,
    BOUND,
    IT,
    Bound,
    Pronoun,
    at_least,
    cards_in,
    holds,
    kind,
    parts,
    require,
    swap,
    times,
    unzoned,
)
from loopfinder.oracle.grammar.costs import either
from loopfinder.oracle.grammar.subjects import ANY_TARGET, choose, target
from loopfinder.oracle.grammar.traits import apply, lasting
from loopfinder.oracle.parser import phrases

Counters = tuple[ir.AddCounters, ...]
_DOUBLED = ir.Pump(ir.Stat("power", ir.EACH), ir.Stat("toughness", ir.EACH))


def _put(counters: Counters, on: ir.Subject) -> ir.Effects:
    again = IT if holds(on, ir.Choose) else on
    return tuple(replace(one, on=again if i else on) for i, one in enumerate(counters))


def _each(what: ir.Subject, effect: ir.Effect) -> ir.Effects:
    """An effect about EACH, for a subject that may be several objects."""
    if isinstance(what, ir.Ref | Pronoun) or (isinstance(what, ir.Target) and what.count == 1):
        return (swap(effect, ir.EACH, what),)
    return (ir.ForEach(what, (effect,)),)


def _deals(amount: ir.Amount, to: ir.Subject) -> ir.Effects:
    return (ir.Damage(swap(amount, IT, ACTOR), to, ACTOR),)


def _dealt_by(source: ir.Subject, effects: ir.Effects) -> ir.Effects:
    if isinstance(source, Pronoun) and len(effects) > 1:  # the later effects would lose track of it
        return (Bound(source, swap(effects, ACTOR, BOUND)),)
    require(not holds(source, ir.Choose))
    if isinstance(source, ir.Filter) and not all(isinstance(one, ir.Lasting | ir.BecomeCopy) for one in effects):
        return (ir.ForEach(source, swap(effects, ACTOR, ir.EACH)),)
    return swap(effects, ACTOR, source)


def _only_modifies(effects: ir.Effects) -> bool:
    """Such a clause is a static ability with a duration, which has its own row."""
    return len(effects) == 1 and isinstance(effects[0], ir.Lasting) and isinstance(effects[0].static, ir.Modify)


def _remove(number: ir.Amount | None, counter: str | None, source: ir.Subject) -> ir.Effects:
    return (ir.RemoveCounters(counter, number, source),)


def _stays_tapped(what: ir.Subject) -> ir.Effects:
    """No duration ends just after an untap step, so it misses every one, which is the worse for it."""
    return (ir.Lasting(ir.Forbid(ir.On("untap", what, detail=("untap step",))), "forever"),)


def _one_more_counter() -> ir.Effects:
    """The IR names a counter's kind, so offer the kinds that loops are made of."""
    on = Pronoun("revealed")
    kinds = ("+1/+1", "-1/-1", "charge", "loyalty", "energy", "poison")
    return either(*((ir.If(at_least(ir.Counters(one, on)), (ir.AddCounters(one, 1, on),)),) for one in kinds))


phrases("counter item", {
    "<number> [additional] <counter> counter*": lambda n, counter: ir.AddCounters(counter, n),
    "another <counter> counter": ir.AddCounters,
    "a number of [additional] <counter> counters equal to <amount>": ir.AddCounters,
})  # fmt: skip

phrases("counters", {
    "<counter item>": lambda one: (one,),
    "<counter item> (and|,|, and) <counters>": lambda one, rest: (one, *rest),
})  # fmt: skip

phrases("act", {
    "put* <counters> on <objects>": _put,
    "put* [a number of] <counter> counters on <objects> equal to <amount>": lambda counter, on, n: (
        ir.AddCounters(counter, n, on),
    ),
    "put* [your choice of] <counters> or <counters> on <definite>": lambda one, other, on: either(
        _put(one, on), _put(other, on)
    ),
    "put* <counters> on <object> and <counters> on <object>": lambda some, one, more, other: (
        _put(some, one) + _put(more, other)
    ),
    "remove* <number> [<counter>] counter* from <object>": _remove,
    "remove* all [<counter>] counters from <object>": lambda counter, source: _remove(None, counter, source),
    "double* the number of <counter> counters on <object>": lambda counter, on: _each(
        on, ir.AddCounters(counter, ir.Counters(counter, ir.EACH), ir.EACH)
    ),
    "get* <energy>": lambda n: (ir.AddCounters("energy", n, ACTOR),),
    "get* <number> {e}": lambda n: (ir.AddCounters("energy", n, ACTOR),),
    "get* an amount of {e} equal to <amount>": lambda n: (ir.AddCounters("energy", n, ACTOR),),
    "get* <counters>": lambda counters: _put(counters, ACTOR),
    "proliferate [again]": (ir.Proliferate(),),
    "gain* <life>": lambda n: (ir.GainLife(n, ACTOR),),
    "lose* <life>": lambda n: (ir.LoseLife(n, ACTOR),),
    "double <whose> life total": lambda whose: (ir.GainLife(ir.Stat("life", whose), whose),),
    "tap* <objects>": lambda what: (ir.Tap(what),),
    "untap* <objects>": lambda what: (ir.Untap(what),),
    "tap or untap <objects>": lambda what: either((ir.Tap(what),), (ir.Untap(what),)),
    "attach <object> to <object>": lambda what, to: (ir.Attach(what, to),),
    "gain* control of <objects> [<duration>]": lambda what, until: (ir.GainControl(what, until or "forever", ACTOR),),
    "(transform|convert) <object>": lambda what: (ir.Transform(what),),
    "regenerate <object>": lambda what: (ir.Mark("regeneration this turn", what),),
    "goad <objects>":
        lambda what: (ir.Lasting(ir.Modify(what, (ir.Gains((ir.Keyword("must attack"),)),)), "your next turn"),),
    "(scry|scries) <number>": lambda n: (ir.Action("scry", n),),
    "surveil <number>": lambda n: (ir.Action("surveil", n),),
    "counter* <objects>": lambda what: (ir.CounterSpell(what),),
    "(copy|copies) <objects> [<times>]": lambda what, n: (ir.Copy(what, n or 1, who=ACTOR),),
    "(copy|copies) <objects> and may choose (new targets|a new target) for (the|that) copy": lambda what: (
        ir.Copy(what, new_targets=True, who=ACTOR),
    ),
    "cast <object> [?without paying (its|their) mana cost*]": lambda what, free: (ir.Cast(_card(what), free),),
    "cast a copy of <object> [?without paying its mana cost]": lambda what, free: (ir.Cast(what, free, True),),
    "take* <number> extra turn* after this one": lambda n: (ir.ExtraTurn(n, ACTOR),),
    "win* the game": (ir.Win(ACTOR),),
    "lose* the game": (ir.Lose(ACTOR),),
    "choose* <nameable>": lambda name: (name,),
    "choose <targets>": lambda what: (ir.Select(what),),
    "double the power of <object> <duration>": lambda what, until: _each(
        what, ir.Lasting(ir.Modify(ir.EACH, (ir.Pump(ir.Stat("power", ir.EACH), 0),)), until)
    ),
    "double <possessor> power <duration>": lambda what, until: (
        ir.Lasting(ir.Modify(what, (ir.Pump(ir.Stat("power", what), 0),)), until),
    ),
    # Plain words for what keywords do; see cards/keywords.toml.
    "mark <object> as <words>": lambda what, name: (ir.Mark(name, what),),
    "announce <words> [for <object>]": lambda name, by: (ir.Action(name, by=by),),
    "pair <self> with <object>": lambda _, other: (ir.Pair(other),),
    "exile it haunting <targets>": lambda creature: (ir.Haunt(creature),),
    "choose a counter on <targets>": lambda on: (ir.Select(on),),
    "(give that permanent or player another counter of that kind|put an additional counter of that kind on that"
    " permanent)":
        _one_more_counter,
    "distribute <number> <counter> counters among (one or two|one , two , or three|any number of) target <targetable>":
        lambda n, counter, of: (ir.AddCounters(counter, n, target(of)),),
    "exert <self>": lambda _: (
        ir.Mark("exerted this turn"), *_stays_tapped(ir.SELF), ir.Action("exert", by=ir.SELF)
    ),
    "(copy|copies) <objects> and you may choose new targets for the copy": lambda what: (
        ir.Copy(what, new_targets=True, who=ACTOR),
    ),
    "double the power and toughness of <object> <duration>": lambda what, until: _each(
        what, ir.Lasting(ir.Modify(ir.EACH, (_DOUBLED,)), until)
    ),
    "remove any number of <counter> counters from <definite>": lambda counter, source: _remove(ir.X, counter, source),
    "cast (a|an) <noun> from your hand without paying its mana cost": lambda spell: (
        ir.Cast(choose(replace(unzoned(spell), zone="hand", owner=ir.YOU)), True),
    ),
    "move* <number> <counter> counter* from <object> onto <object>": lambda n, counter, source, to: (
        ir.RemoveCounters(counter, n, source), ir.AddCounters(counter, ir.THIS_WAY, to)
    ),
})  # fmt: skip


def _card(what: ir.Subject) -> ir.Subject:
    """What is cast is a card, though the text may call it a spell."""
    require(not any(isinstance(part, ir.Filter) and part.zone == "stack" for part in parts(what)))
    return what


phrases("nameable", {
    "a creature type": ir.Name("creature type"),
    "a color": ir.Name("color"),
    "a color other than <color>": lambda letter: ir.Name(
        "color", tuple(color for key, color in vocabulary.COLOR_OF.items() if key != letter)
    ),
    "a card type": ir.Name("card type"),
    "a basic land type": ir.Name("basic land type"),
    "a player": ir.Name("player"),
    "an opponent": ir.Name("opponent"),
    "artifact , creature , enchantment , instant , or sorcery": ir.Name(
        "card type", ("artifact", "creature", "enchantment", "instant", "sorcery")
    ),
    "a creature type other than wall": ir.Name("creature type", tuple(sorted(vocabulary.CREATURE_TYPES - {"wall"}))),
})  # fmt: skip

phrases("blow", {
    "<number> damage to <recipient>": _deals,
    "damage equal to <amount> to <recipient>": _deals,
    "damage to <recipient> equal to <amount>": lambda to, amount: _deals(amount, to),
    "<number> damage to <recipient> for each <counted>": lambda n, to, each: _deals(times(n, each), to),
    # All of it to one target is one of the legal ways to divide it.
    "<number> damage divided as you choose among (one or two|one , two , or three|any number of) targets": lambda n: (
        _deals(n, target(ANY_TARGET))
    ),
    "<number> damage divided as you choose among (one or two|one , two , or three|any number of) target <targetable>":
        lambda n, of: _deals(n, target(of)),
})  # fmt: skip

# What an object does, with ACTOR for the object.
phrases("feat", {
    "deal* <blow>": lambda blow: blow,
    "deal* <blow> and <blow>": lambda one, other: one + other,
    "fight* <object>": lambda other: (ir.Fight(ACTOR, other),),
    "<traits> <duration>": lambda traits, until: lasting(apply(ACTOR, traits), until),
    "become* a copy of <object> [<duration>] [<exceptions>]": lambda of, until, changes: (
        ir.BecomeCopy(ACTOR, of, changes or (), until or "forever"),
    ),
    "(doesn't|don't) untap during (your|its controller's|their controller's|their controllers's) next untap step*":
        lambda: _stays_tapped(ACTOR),
    "connive*": (
        ir.Draw(),
        ir.Discard(ir.Choose(cards_in("hand", ir.YOU))),
        ir.If(ir.Is(ir.IT, kind(without=frozenset({"land"}))), (ir.AddCounters("+1/+1", on=ACTOR),)),
        ir.Action("connive", by=ACTOR),
    ),
    "explore*": (
        ir.If(
            ir.Is(ir.Top(), kind("land")),
            (ir.Move(ir.Top(), "hand"),),
            (ir.AddCounters("+1/+1", on=ACTOR), ir.May((ir.Move(ir.Top(), "graveyard"),))),
        ),
        ir.Action("explore", by=ACTOR),
    ),
    "become* prepared": (ir.Mark("prepared", ACTOR),),  # which only offers a spell that is never cast
})  # fmt: skip

phrases("feats", {"<feat>": lambda feat: feat, "<feat> (and|, then) <feats>": lambda feat, rest: feat + rest})
phrases("act", {"have <object> <feats>": _dealt_by})

phrases("clause", {
    "<object> <feats>": lambda source, feats: None if _only_modifies(feats) else _dealt_by(source, feats),
    "<whose> life total becomes <amount>": lambda whose, n: (ir.SetLife(n, whose),),
    "after this [combat] phase , there is an additional combat phase": (ir.ExtraCombat(),),
    "there is an additional combat phase after this phase": (ir.ExtraCombat(),),
    "after this [?main] phase , there is an additional combat phase followed by an additional main phase":
        lambda main: (ir.ExtraCombat(True, main),),
    "<object> becomes the creature type of your choice <duration>": lambda what, until: (
        ir.Name("creature type"),
        ir.Lasting(ir.Modify(what, (ir.Becomes(frozenset({"chosen"}), vocabulary.CREATURE_TYPES),)), until),
    ),
})  # fmt: skip
