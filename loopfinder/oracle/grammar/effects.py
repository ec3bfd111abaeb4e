"""Reads instructions about counters, damage, life, tapping, the stack and turns."""

from dataclasses import replace
from typing import Literal

from loopfinder.oracle import ir, vocabulary
from loopfinder.oracle.drafts import (
    ACTOR,
    BOUND,
    IT,
    OTHER,
    PLAYER,
    THEIR,
    THEM,
    Bound,
    Half,
    Pronoun,
    Redo,
    RemoveThose,
    Result,
    ThatMuch,
    at_least,
    cards_in,
    group,
    holds,
    kind,
    parts,
    require,
    restrict,
    swap,
    times,
    unzoned,
)
from loopfinder.oracle.grammar.costs import ONE_OR_MORE, either
from loopfinder.oracle.grammar.subjects import ANY_TARGET, choose, divided, target
from loopfinder.oracle.grammar.traits import apply, gains, lasting
from loopfinder.oracle.moments import together
from loopfinder.oracle.parser import phrases

Counters = tuple[ir.AddCounters, ...]
_CHOSEN = Pronoun("revealed")  # what "choose a counter on" chose
EXPLORE = (
    ir.If(
        ir.Is(ir.Top(), kind("land")),
        (ir.Move(ir.Top(), "hand"),),
        (ir.AddCounters("+1/+1", on=ACTOR), ir.May((ir.Move(ir.Top(), "graveyard"),))),
    ),
    ir.Action("explore", by=ACTOR),
)
_USES = "activated this turn"
_DOUBLED = ir.Pump(ir.Stat("power", ir.EACH), ir.Stat("toughness", ir.EACH))


def put_counters(counters: Counters, on: ir.Subject) -> ir.Effects:
    again = IT if holds(on, ir.Choose) else on
    return together(*(replace(one, on=again if i else on) for i, one in enumerate(counters)))


def _is_many(what: ir.Subject) -> bool:
    if isinstance(what, Pronoun):
        return what == THEM or what.plural
    return isinstance(what, ir.Target) and what.count != 1


def for_each_object(what: ir.Subject, effect: ir.Effect) -> ir.Effects:
    """Give an effect about EACH, for a subject that may be several objects."""
    if isinstance(what, ir.Ref | Pronoun | ir.Target) and not _is_many(what):
        return (swap(effect, ir.EACH, what),)
    return (ir.ForEach(what, (effect,)),)


def _evenly(amount: ir.Amount) -> ir.Effects:
    """It is divided as the spell resolves, among the targets that are still legal."""
    among = replace(target(ANY_TARGET, up_to=True), count=None)
    return deals(ir.Arithmetic("/down", amount, ir.Count(among)), among)


def deals(amount: ir.Amount, to: ir.Subject) -> ir.Effects:
    if to in (ir.PLAYERS, ir.OPPONENTS):  # "to each player equal to that player's life total"
        amount = swap(swap(amount, PLAYER, ir.CANDIDATE), THEIR, ir.CANDIDATE)
    elif isinstance(to, ir.Group) and to.members[0] in (ir.PLAYERS, ir.OPPONENTS):  # "and each creature they control"
        to = swap(to, THEIR, to.members[0])
    return (ir.Damage(swap(amount, IT, ACTOR), to, ACTOR),)


def dealt_by(source: ir.Subject, effects: ir.Effects) -> ir.Effects:
    if _is_many(source) and not holds(source, ir.Choose) and holds(effects, ir.Damage, ir.Action):  # each by itself
        return (ir.ForEach(source, swap(effects, ACTOR, ir.EACH)),)
    several = len(effects) > 1 or holds(effects, ir.Together, ir.Repeat)
    if isinstance(source, Pronoun) and several:  # the later effects would lose track of it
        return (Bound(source, swap(effects, ACTOR, BOUND)),)
    require(not holds(source, ir.Choose))
    require(not (isinstance(source, ir.Filter) and holds(effects[:-1], ir.BecomeCopy)))  # they may no longer fit
    if isinstance(source, ir.Filter) and not all(
        isinstance(one, ir.Lasting | ir.BecomeCopy | ir.PhaseOut) for one in effects
    ):
        return (ir.ForEach(source, swap(effects, ACTOR, ir.EACH)),)
    return swap(effects, ACTOR, source)


def _only_modifies(effects: ir.Effects) -> bool:
    """Such a clause is a static ability with a duration, which has its own row."""
    return len(effects) == 1 and isinstance(effects[0], ir.Lasting) and isinstance(effects[0].static, ir.Modify)


def _remove(number: ir.Amount | None, counter: str | None, source: ir.Subject) -> ir.Effects:
    return (ir.RemoveCounters(counter, number, source),)


def _stays_tapped(what: ir.Subject) -> ir.Effects:
    return (ir.Mark("exerted", what, most=1),)  # the untap step passes over it once


def _one_more_counter() -> ir.Effects:
    return (ir.MatchCounters(_CHOSEN, one=True),)


def _flagged(what: ir.Subject, name: str) -> ir.Effects:
    return lasting(apply(what, gains(ir.Keyword(name))), "end of turn")


def _half_x(rounding: Literal["/up", "/down"] | None) -> ir.Amount:
    return ir.Arithmetic(rounding, ir.X, 2) if rounding else Half(ir.X)


def _connive(n: ir.Amount) -> ir.Effects:
    """It gets a counter for each nonland card that is discarded."""
    nonlands = ir.Count(kind(without=frozenset({"land"}), among=ir.IT))
    return (
        ir.Draw(n),
        ir.Discard(ir.Choose(cards_in("hand", ir.YOU), n)),
        ir.AddCounters("+1/+1", nonlands, ACTOR),
        ir.Action("connive", n, by=ACTOR),
    )


def _exchange(one: ir.Subject, other: ir.Subject) -> ir.Effects:
    """In "... that shares a card type with it", the second is measured against the first."""
    require(not isinstance(one, ir.Filter) and not isinstance(other, ir.Filter))
    return (ir.ExchangeControl(group((one, other if other == IT else swap(other, IT, one)))),)


def _up_to(most: int, counter: str, on: ir.Subject) -> ir.Effects:
    require(most <= 5)
    return either(*((ir.AddCounters(counter, n, on),) for n in range(most, -1, -1)))


def _move_counters(
    size: tuple[ir.Amount | None, bool], counter: str | None, off: ir.Subject, on: ir.Subject
) -> ir.Effects | None:
    return None if isinstance(on, ir.Filter) else (ir.MoveCounters(counter, size[0], off, on, size[1]),)


_CONTROL = "You control that player during their next turn."


def for_a_round(static: ir.Static) -> ir.Effects:
    """An opponent's next turn comes before yours, unless you take an extra one. Then this ends too soon."""
    return (ir.Lasting(static, "your next turn"),)


def _skip_untapping(who: ir.Subject) -> ir.Effects:
    return for_a_round(ir.Forbid(ir.On("untap", who=who, detail=("untap step",))))


phrases("counter count", {"<number>": lambda n: n, "one or more": ONE_OR_MORE})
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
    "put* <counters> on <objects>": put_counters,
    "put* [a number of] <counter> counters on <objects> equal to <amount>": lambda counter, on, n: (
        ir.AddCounters(counter, n, on),
    ),
    "put* [your choice of] <counters> or <counters> on (<definite>|<targets>)": lambda one, other, on: either(
        put_counters(one, on), put_counters(other, on)
    ),
    "put* <counters> on <object> and <counters> on <object>": lambda some, one, more, other: (
        together(*put_counters(some, one), *put_counters(more, other))
    ),
    "remove* <number> [<counter>] counter* from <object>": _remove,
    "remove* <counter count> [<counter>] counter* from among <plural>": lambda n, counter, among: (
        ir.RemoveCounters(counter, n, among, in_all=True),
    ),
    "remove one or more <counter> counters from <self>": lambda counter, _: _remove(ONE_OR_MORE, counter, ir.SELF),
    "remove any number of counters from <targets>": lambda source: (ir.RemoveCounters(None, None, source, up_to=True),),
    "remove* all [<counter>] counters from <object>": lambda counter, source: _remove(None, counter, source),
    "double* the number of <counter> counters on <object>": lambda counter, on: for_each_object(
        on, ir.AddCounters(counter, ir.Counters(counter, ir.EACH), ir.EACH)
    ),
    "get* <energy>": lambda n: (ir.AddCounters("energy", n, ACTOR),),
    "get* <number> {e}": lambda n: (ir.AddCounters("energy", n, ACTOR),),
    "get* an amount of {e} equal to <amount>": lambda n: (ir.AddCounters("energy", n, ACTOR),),
    "get* <counters>": lambda counters: put_counters(counters, ACTOR),
    "proliferate [again]": (ir.Proliferate(),),
    "gain* half x life [<rounding>]": lambda op: (ir.GainLife(_half_x(op), ACTOR),),
    "draw* half x cards [<rounding>]": lambda op: (ir.Draw(_half_x(op), ACTOR),),
    "gain* <life>": lambda n: (ir.GainLife(n, ACTOR),),
    "lose* <life>": lambda n: (ir.LoseLife(n, ACTOR),),
    "double <whose> life total": lambda whose: (ir.GainLife(ir.Stat("life", whose), whose),),
    "tap* <objects>": lambda what: (ir.Tap(what),),
    "untap* <objects>": lambda what: (ir.Untap(what),),
    "tap or untap <objects>": lambda what: either((ir.Tap(what),), (ir.Untap(what),)),
    "attach <object> to <object>": lambda what, to: (ir.Attach(what, to),),
    "unattach <object>": lambda what: (ir.Unattach(what),),
    "have two target players exchange life totals": lambda: (ir.ExchangeLife(target(ir.PLAYERS, 2)),),
    "exchange* life totals with <player>": lambda other: (ir.ExchangeLife(ir.Group((ACTOR, other))),),
    "gain* control of <objects> [<duration>]": lambda what, until: (ir.GainControl(what, until or "forever", ACTOR),),
    "(transform|convert) <object>": lambda what: (ir.Transform(what),),
    "regenerate <object>": lambda what: (ir.Mark("regeneration this turn", what),),
    "goad <objects>":
        lambda what: (ir.Lasting(ir.Modify(what, (ir.Gains((ir.Keyword("must attack"),)),)), "your next turn"),),
    "(scry|scries) <number>": lambda n: (ir.Action("scry", n),),
    "surveil <number>": lambda n: (ir.Action("surveil", n),),
    "counter* <objects>": lambda what: (ir.CounterSpell(what),),
    "(copy|copies) <objects> [<times>]": lambda what, n: (ir.Copy(what, n or 1, who=ACTOR),),
    "(copy|copies) <objects> <exceptions>": lambda what, changes: (ir.Copy(what, who=ACTOR, changes=changes),),
    "(copy|copies) <objects> and may choose (new targets|a new target) for (the|that) copy": lambda what: (
        ir.Copy(what, new_targets=True, who=ACTOR),
    ),
    "cast <object> [?without paying (its|their) mana cost*]": lambda what, free: (ir.Cast(_card(what), free),),
    "cast <object> by <paying> rather than paying its mana cost": lambda what, cost: (
        ir.Cast(_card(what), price=swap(cost, IT, ir.CANDIDATE)),
    ),
    "cast a copy of <object> [?without paying its mana cost]": lambda what, free: (ir.Cast(what, free, True),),
    "take* <number> extra turn* after this one": lambda n: (ir.ExtraTurn(n, ACTOR),),
    "win* the game": (ir.Win(ACTOR),),
    "lose* the game": (ir.Lose(ACTOR),),
    "choose* <nameable>": lambda name: (name,),
    "choose <targets>": lambda what: (ir.Select(what),),
    "double the power of <object> <duration>": lambda what, until: for_each_object(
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
    "distribute <number> <counter> counters among <division> [?other] target <targetable>":
        lambda n, counter, among, other, of: (
            ir.AddCounters(counter, n, divided(restrict(of, kind(besides=OTHER)) if other else of, among)),
        ),
    "exert <self>": lambda _: (
        ir.Mark("exerted this turn"), *_stays_tapped(ir.SELF), ir.Action("exert", by=ir.SELF)
    ),
    "(copy|copies) <objects> [,] and you may choose new targets for the copy": lambda what: (
        ir.Copy(what, new_targets=True, who=ACTOR),
    ),
    "double the power and toughness of <object> <duration>": lambda what, until: for_each_object(
        what, ir.Lasting(ir.Modify(ir.EACH, (_DOUBLED,)), until)
    ),
    "remove any number of <counter> counters from <definite>": lambda counter, source: _remove(ir.X, counter, source),
    "remove* up to <number> [<counter>] counter* from <object>": lambda n, counter, source: (
        ir.RemoveCounters(counter, n, source, up_to=True),
    ),
    "remove that counter from that permanent or card or put another of those counters on it":
        lambda: either(_one_more_counter(), _remove(1, None, _CHOSEN)),
    "put* up to <digits> <counter> counters on <definite>": _up_to,
    "put* (a|an|your choice of a) <counter> , <counter> , or <counter> counter on <definite>": lambda *given: either(
        *((ir.AddCounters(counter, 1, given[-1]),) for counter in given[:-1])
    ),
    "put* your choice of <counters> , <counters> , or <counters> on <definite>": lambda *given: either(
        *(put_counters(counters, given[-1]) for counters in given[:-1])
    ),
    "put* (those counters|the same number of each kind of counter) on <object>":
        lambda on: (ir.MatchCounters(on, Pronoun("counted")),),
    "put* <possessor> counters on <object>": lambda like, on: (ir.MatchCounters(on, like),),
    "put* <possessor> <counter> counters on <object>": lambda like, counter, on: (
        ir.AddCounters(counter, ir.Counters(counter, like), on),
    ),
    "double* the number of each kind of counter on <objects>": lambda on: (ir.MatchCounters(on),),
    "double* the number of each kind of counter you have": (ir.MatchCounters(ir.YOU),),
    "choose new targets for <targets>": lambda spell: (ir.Select(spell),),  # the old ones may always be kept
    "cast <quantity> <noun> [?without paying (its|their) mana cost*]": lambda size, spells, free: (
        ir.Cast(choose(unzoned(spells), *size), free),
    ) if spells.among else None,
    "cast <quantity> <noun> from your hand without paying their mana costs": lambda size, spells: (
        ir.Cast(choose(replace(unzoned(spells), zone="hand", owner=ir.YOU), *size), True),
    ),
    # CR 903.11: in Commander, no card comes from outside the game.
    "cast any number of <plural> from among cards you own outside the game without paying their mana costs":
        lambda _: (),
    "turn <objects> face up": lambda what: (ir.TurnFace(what),),
    "turn <objects> face down": lambda what: (ir.TurnFace(what, up=False),),
    "lock or unlock a door of <object>": lambda room: either((ir.Door(room),), (ir.Door(room, unlock=False),)),
    "unlock a locked door of <object>": lambda room: (ir.Door(room),),
    "skip* (your|their) next [<digits>] turn*": lambda n: (ir.SkipTurn(n or 1, ACTOR),),
    "venture* into the dungeon": (ir.Venture(),),
    "venture* into <name>": lambda name: (ir.Venture(name.lower()),),
    "repeat this process": (ir.Again(),),
    "repeat this process (<times>|<number> more times)": lambda n: (Redo(n),),
    "repeat this process any number of times": (Redo(None),),
    # It is always legal to name a word that the text does not have.
    "change the text of <targets> by replacing all instances of one (color word|basic land type|creature type) with"
    " another [or one basic land type with another] [<duration>]": lambda what, _: (ir.Select(what),),
    "exchange control of <targets>": lambda two: (ir.ExchangeControl(two),) if two.count == 2 else None,
    "exchange control of <object> and <object>": _exchange,
    "remove* <object> from combat": lambda what: (ir.RemoveFromCombat(what),),
    "change the target of <targets> [to <self>]": lambda what, to: (ir.Retarget(what, to),),
    "change a target of <targets> to <self>": lambda what, to: (ir.Retarget(what, to),),
    "remove (them|them all|all of them|those counters) [from it]": (RemoveThose(),),
    "lose* all [<counter>] counters": lambda counter: _remove(None, counter, ACTOR),
    "put a <counter> counter on (<definite>|<targets>) or remove one from it": lambda counter, on: either(
        (ir.AddCounters(counter, 1, on),), _remove(1, counter, on)
    ),
    "double <possessor> power and toughness <duration>": lambda what, until: for_each_object(
        what, ir.Lasting(ir.Modify(ir.EACH, (_DOUBLED,)), until)
    ),
    "unattach all <plural> from <object>": lambda what, host: (
        ir.Unattach(restrict(what, kind(among=ir.AttachedTo(host)))),
    ),
    "cast <plural> without paying their mana costs": lambda spells: (
        (ir.Cast(choose(unzoned(spells), None, True), True),) if spells.among and "spell" in spells.words else None
    ),
    "copy <pronoun> , (and|then) you may cast the copy [?without paying its mana cost]": lambda card, free: (
        ir.May((ir.Cast(card, free, copy=True),)),
    ),
    "mark yourself as <words>": lambda name: (ir.Mark(name, ir.YOU),),
    "mark <object> once as <words>": lambda what, name: (ir.Mark(name, what, most=1),),
    "unmark <object> as <words>": lambda what, name: (ir.Mark(name, what, most=0),),
    "cast (a|an) <noun> from your hand without paying its mana cost": lambda spell: (
        ir.Cast(choose(replace(unzoned(spell), zone="hand", owner=ir.YOU)), True),
    ),
    "move* <quantity> [<counter>] counter* from <object> onto <object>": _move_counters,
    "move* all [<counter>] counters from <object> onto <object>": lambda *given: _move_counters((None, False), *given),
    # All of them onto one is a legal way to share them out.
    "move* any number of <counter> counters from <self> onto <plural>": lambda counter, off, on: _move_counters(
        (None, True), counter, off, choose(on)
    ),
})  # fmt: skip


def _card(what: ir.Subject) -> ir.Subject:
    """What is cast is a card, though the text may call it a spell."""
    require(not any(isinstance(part, ir.Filter) and part.zone == "stack" for part in parts(what)))
    require(not isinstance(what, ir.Choose) or "spell" not in getattr(what.of, "words", ()))
    return what


phrases("term", {"the difference": Result("difference")})
phrases("qualifier", {
    "dealt damage this way": kind(
        tests=(at_least(ir.Marks("was dealt damage this turn", ir.CANDIDATE, Pronoun("dealer"))),)
    ),
})  # fmt: skip
phrases("listed types", {
    "<type line> [,] or <type line>": lambda one, other: one + other,
    "<type line> , <listed types>": lambda one, rest: one + rest,
})  # fmt: skip
phrases("nameable", {
    "<listed types>": lambda types: ir.Name("creature type", types) if {*types} <= vocabulary.CREATURE_TYPES else None,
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
    "artifact , creature , or land": ir.Name("card type", ("land", "artifact", "creature")),
    "a card type other than creature or land": ir.Name(
        "card type", tuple(sorted(vocabulary.CARD_TYPES - {"creature", "land"}))
    ),
    "any card name": ir.Name("card name"),
    "<color> or <color>": lambda *letters: ir.Name("color", tuple(vocabulary.COLOR_OF[one] for one in letters)),
    "creature or land": ir.Name("card type", ("creature", "land")),
    "a permanent type": ir.Name("card type", tuple(sorted(vocabulary.PERMANENT_TYPES))),
    "a card name": ir.Name("card name"),
    "a card name that is not in your library": ir.Name("word", ("a card name that is not in your library",)),
    "a nonland card name": ir.Name("card name", ("land",)),
    "a noncreature , nonland card name": ir.Name("card name", ("creature", "land")),
})  # fmt: skip

phrases("blow", {
    "<number> damage to <recipient>": deals,
    "that much damage to each other opponent": (
        ir.ForEach(
            ir.OPPONENTS, (ir.If(ir.Not(ir.Is(ir.EACH, ir.THAT_PLAYER)), (ir.Damage(ThatMuch(), ir.EACH, ACTOR),)),)
        ),
    ),
    "damage equal to <amount> to <recipient>": deals,
    "damage to <recipient> equal to <amount>": lambda to, amount: deals(amount, to),
    "<number> damage to <recipient> for each <counted>": lambda n, to, each: deals(times(n, each), to),
    "<number> damage to one more target than the number of <counted>":
        lambda n, more: deals(n, replace(target(ANY_TARGET), count=ir.Arithmetic("+", 1, more))),
    "<number> damage divided evenly , rounded down , among any number of targets": _evenly,
    "<number> damage divided as you choose among <division> targets":
        lambda n, among: deals(n, divided(ANY_TARGET, among)),
    "<number> damage divided as you choose among <division> target <targetable>":
        lambda n, among, of: deals(n, divided(of, among)),
})  # fmt: skip

# What an object does, with ACTOR for the object.
phrases("feat", {
    "deal* <blow>": lambda blow: blow,
    "deal* <blow> and <blow>": lambda one, other: together(*one, *other),
    "also deal* <blow>": lambda blow: blow,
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
    "connive* <number>": _connive,
    "explore* [again]": EXPLORE,
    "become* prepared": (ir.Mark("prepared", ACTOR, most=1),),
    "become* unprepared": (ir.Mark("prepared", ACTOR, most=0),),
    "become* saddled until end of turn": (ir.Mark("saddled this turn", ACTOR, most=1),),
    "phase* out": (ir.PhaseOut(ACTOR),),
})  # fmt: skip

phrases("feats", {"<feat>": lambda feat: feat, "<feat> (and|, then) <feats>": lambda feat, rest: feat + rest})
phrases("act", {
    "have <object> <feats>": dealt_by,
    "have <object> become <identity>": lambda what, identity: lasting(apply(what, identity), "forever"),
})  # fmt: skip

phrases("clause", {
    # CR 611.2c: it changes no characteristic, so it also holds what enters later.
    "<plural> don't untap during your next untap step": lambda what: (
        ir.Lasting(ir.Forbid(ir.On("untap", what, ir.YOU, detail=("untap step",))), "your next untap step"),
    ),
    "<object> <feats>": lambda source, feats: None if _only_modifies(feats) else dealt_by(source, feats),
    "<objects> each deal damage equal to their power to <object>": lambda sources, to: (
        None if holds(to, ir.Choose) or OTHER in parts(to) else
        (ir.ForEach(sources, (ir.Damage(ir.Stat("power", ir.EACH), to, ir.EACH),)),)
    ),
    "<pronoun> fight each other": lambda both: (ir.Fight(both, ir.Group(())),),
    "there is an additional combat phase after this phase followed by an additional main phase":
        (ir.ExtraCombat(True),),
    "two target players exchange life totals": lambda: (ir.ExchangeLife(target(ir.PLAYERS, 2)),),
    "if this ability has been activated <digits> or more times this turn , <instructions>": lambda n, effects: (
        ir.Mark(_USES, most=n), ir.If(at_least(ir.Marks(_USES), n), effects)
    ),
    "<whose> life total becomes [equal to] <amount>": lambda whose, n: (ir.SetLife(n, whose),),
    "after this [combat] phase , there is an additional combat phase": (ir.ExtraCombat(),),
    "there is an additional combat phase after this phase": (ir.ExtraCombat(),),
    "after this [?main] phase , there is an additional combat phase followed by an additional main phase":
        lambda main: (ir.ExtraCombat(True, main),),
    "<object> becomes the creature type of your choice <duration>": lambda what, until: (
        ir.Name("creature type"),
        ir.Lasting(ir.Modify(what, (ir.Becomes(frozenset({"chosen"}), vocabulary.CREATURE_TYPES),)), until),
    ),
    "the next time <targets> adapts this turn , it adapts as though it had no +1/+1 counters on it":
        lambda what: (ir.Mark("free to adapt this turn", what, most=1),),
    "<object> attack* this (combat|turn) if able": lambda what: _flagged(what, "must attack"),
    "<objects> can't be blocked this turn except by <blockers>": lambda what, _: _flagged(what, "evasion"),
    "<object> must be blocked [each combat] this turn if able": lambda what: _flagged(what, "must be blocked"),
    "<duration> , <object> become* a copy of <object> [<exceptions>]": lambda until, what, of, changes: (
        ir.BecomeCopy(what, of, changes or (), until),
    ),
    "<possessor> base power becomes equal to <amount> <duration>": lambda what, n, until: lasting(
        (ir.Modify(what, (ir.BaseSize(n, None),)),), until
    ),
    "<duration> , <possessor> base power becomes equal to <amount>": lambda until, what, n: lasting(
        (ir.Modify(what, (ir.BaseSize(n, None),)),), until
    ),
    "if <player> has fewer than <digits> <counter> counters , they get a number of <counter> counters equal to the"
    " difference": lambda who, n, counter, same: (
        ir.AddCounters(counter, ir.Arithmetic("-", n, ir.Counters(counter, who)), who),
    ) if counter == same and isinstance(who, ir.Target) else None,
    # Opponents do not attack.
    "target <noun> attacks during its controller's next combat phase if able":
        lambda what: (ir.Select(target(what)),) if what.controller == ir.OPPONENTS else None,
    "you control target (player|opponent) during (that player's|their) next turn":
        lambda: for_a_round(ir.Rule("control their turn", target(ir.OPPONENTS), text=_CONTROL)),
    "each opponent skips their next untap step": lambda: _skip_untapping(ir.OPPONENTS),
    "target (player|opponent) skips their next untap step": lambda: _skip_untapping(target(ir.OPPONENTS)),
    "each opponent can't cast <plural> during that player's next turn": lambda _: (),
    "that player skips their next untap step": lambda: _skip_untapping(PLAYER),
})  # fmt: skip
