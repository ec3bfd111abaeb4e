"""Reads the rarer wordings of instructions, and the rarer ways to join them."""

from dataclasses import replace
from typing import Any

from loopfinder.oracle import ir, vocabulary
from loopfinder.oracle.drafts import (
    ACTOR,
    IT,
    PLAYER,
    THEIR,
    Where,
    at_least,
    group,
    holds,
    kind,
    narrow,
    parts,
    permanents,
    require,
    restrict,
    step,
    swap,
    trigger,
)
from loopfinder.oracle.grammar.clauses import acted, if_last
from loopfinder.oracle.grammar.costs import either
from loopfinder.oracle.grammar.effects import EXPLORE, deals, dealt_by, put_counters
from loopfinder.oracle.grammar.players import of_player
from loopfinder.oracle.grammar.riders import Rider, amend
from loopfinder.oracle.grammar.subjects import ANY_TARGET, divided
from loopfinder.oracle.grammar.traits import Traits, apply, becomes, gains, lasting
from loopfinder.oracle.grammar.zones import Way, move
from loopfinder.oracle.moments import together
from loopfinder.oracle.parser import Unreadable, phrases

_SHUFFLED: Way = {"to": "library", "position": "shuffled"}
_COLORS = tuple(vocabulary.COLOR_OF.values())


def _detain(what: ir.Subject) -> ir.Effects:
    """CR 701.35a."""
    require(isinstance(what, ir.Target | ir.Filter))
    held = what if isinstance(what, ir.Target) else ir.IT
    bans = ir.Forbid(ir.On("attack", held)), ir.Forbid(ir.On("activate", held))
    return ir.Select(what), *lasting(bans, "your next turn")


def _stay_tapped(what: ir.Subject, whose: ir.Subject | None = None) -> ir.Effects:
    """Every player has one untap step by the end of your next one. It also holds what enters later (CR 611.2c)."""
    require(isinstance(what, ir.Filter) and (whose or what.controller) not in (None, ir.YOU))
    return (ir.Lasting(ir.Forbid(ir.On("untap", what, whose, detail=("untap step",))), "your next untap step"),)


def _turn_over(what: ir.Filter, same: ir.Filter) -> ir.Effects | None:
    """No trigger goes on the stack in between."""
    if replace(what, words=what.words - {"tapped"}) != replace(same, words=same.words - {"untapped"}):
        return None
    return ir.Select(same), ir.SetAside(), ir.Untap(what), ir.Tap(ir.PASSED)


def _one_for_each_opponent(effects: ir.Effects) -> ir.Effects:
    """One target is chosen for each opponent who has such a permanent."""
    match effects:
        case (ir.Destroy() | ir.GainControl() | ir.Lasting(ir.Modify()),):
            targets = [part for part in parts(effects) if isinstance(part, ir.Target)]
            require(len(targets) == 1 and targets[0].count == 1 and not targets[0].up_to)
            theirs = targets[0].of
            require(isinstance(theirs, ir.Filter) and theirs.controller == PLAYER and not theirs.tests)
            number = ir.PerPlayer(ir.OPPONENTS, at_least(ir.Count(swap(theirs, PLAYER, ir.SUCH_PLAYER))))
            each = replace(targets[0], count=number, total=ir.Total("controller", "different"))
            return swap(effects, targets[0], swap(each, PLAYER, ir.OPPONENTS))
    raise Unreadable


def _fixed_early(effects: ir.Effects, x: ir.Amount) -> ir.Effects:
    """How many targets there are, and an amount that is divided, are settled as they are chosen (CR 601.2c, d)."""
    early = sum(isinstance(part, ir.Target) and part.count is ir.X for part in parts(effects))
    for part in parts(effects):
        match part:
            case ir.Damage(ir.X, ir.Target(divided=int(shares))) | ir.AddCounters(_, ir.X, ir.Target(divided=shares)):
                early += bool(shares)
    require(early == sum(part is ir.X for part in parts(effects)) and not holds(x, ir.Target))
    return (Where(effects, x),)


def _the_leader(amount: ir.Amount, effects: ir.Effects) -> ir.Effects | None:
    """With a tie there is no such player."""
    most = ir.PerPlayer(ir.PLAYERS, amount, "greatest")
    alone = ir.Compare(ir.PerPlayer(ir.PLAYERS, at_least(amount, most)), "==", 1)
    leads = ir.All((at_least(of_player(amount, ir.EACH), most), alone))
    handed = len(effects) == 1 and isinstance(effects[0], ir.GainControl)
    return (ir.ForEach(ir.PLAYERS, (ir.If(leads, acted(ir.EACH, effects)),)),) if handed else None


def _each_with(who: ir.Subject, bound: tuple[Any, ir.Amount], amount: ir.Amount, effects: ir.Effects) -> ir.Effects:
    test = ir.Compare(of_player(amount, ir.EACH), *bound)
    return (ir.ForEach(who, (ir.If(test, acted(ir.EACH, effects)),)),)


def _from(what: ir.Subject, way: Way, place: ir.Filter) -> ir.Effects | None:
    nowhere = isinstance(what, ir.Choose | ir.Target) and getattr(what.of, "zone", "") is None
    return move(restrict(what, place), way) if nowhere else None


def _one_of(what: ir.Subject, options: tuple[Traits, ...], until: ir.Duration | None) -> ir.Effects:
    require(not holds(what, ir.Choose))
    return either(*(lasting(apply(what, traits), until or "forever") for traits in options))


def _while(statics: tuple[ir.Static, ...], lasts: ir.Condition) -> ir.Effects | None:
    """These change no object, so nothing about them is fixed as they begin (CR 611.2c)."""
    if not all(isinstance(one, ir.Forbid | ir.Scale | ir.Rule) for one in statics) or holds(statics, ir.Quantity):
        return None
    return tuple(ir.Lasting(ir.While(ir.YOU, one, lasts), "forever") for one in statics)


def _on_your_next_turn(when: ir.On, effects: ir.Effects) -> ir.Effects:
    inner = ir.Later(trigger(when, effects=effects))
    return (ir.Later(trigger(step("upkeep", ir.YOU), effects=(inner,))),)


def _this_turn(when: ir.On, effects: ir.Effects) -> ir.Effects:
    return (ir.Later(trigger(when, effects=effects), until="end of turn"),)


def _new_target(what: ir.Subject) -> Rider:
    def limit(change: ir.Retarget) -> ir.Retarget:
        require(change.to is None and "targets" in (getattr(part, "name", "") for part in parts(change.what)))
        return replace(change, to=what)

    return amend(ir.Retarget, limit)


def _fewer_tokens(n: ir.Amount) -> Rider:
    def rider(effects: ir.Effects) -> ir.Effects:
        match effects:
            case (ir.If(_, (ir.Create() as create,), ()) as branch,):
                return (replace(branch, otherwise=(replace(create, count=n),)),)
        raise Unreadable

    return rider


def _still_a_creature(identity: Traits) -> Traits:
    """A creature that becomes "a 3/3 creature" keeps its other types (CR 208.2b)."""
    return tuple(one for one in identity if getattr(one, "gain", None) != {"creature"})


def _shared_out(amount: ir.Amount, among: Any, of: ir.Subject = ANY_TARGET) -> ir.Effects:
    return deals(amount, divided(of, among))


phrases("payment", {
    "twice {x}": (ir.PayMana(("X",), 2),),
    "mana equal to <amount>": lambda n: (ir.PayMana(("1",), n),),
    "<symbols> , <symbols> , or <symbols>": lambda *prices: either(*((ir.PayMana(symbols),) for symbols in prices)),
})  # fmt: skip
phrases("palette", {"of any color they choose": ir.AddMana(("WUBRG",), one_color=True, who=ACTOR)})
phrases("arrival", {
    "attacking": {"attacking": True},
    "under their control": {"controller": THEIR},
    "under (that player|<targeted player>) 's control": lambda who=PLAYER: {"controller": who},
})  # fmt: skip
phrases("destination", {"to battlefield [<arrivals>]": lambda way: {"to": "battlefield", **(way or {})}})
phrases("nameable", {
    "one of your opponents": ir.Name("opponent"),
    "a land type": ir.Name("basic land type", tuple(sorted(vocabulary.LAND_TYPES))),
    "a nonbasic land type":
        ir.Name("basic land type", tuple(sorted(vocabulary.LAND_TYPES - vocabulary.BASIC_LAND_TYPES))),
    "a card type other than creature": ir.Name("card type", tuple(sorted(vocabulary.CARD_TYPES - {"creature"}))),
    "<listed types>": lambda types: (
        ir.Name("card type", types) if {*types} <= vocabulary.CARD_TYPES
        else ir.Name("basic land type", types) if {*types} <= vocabulary.BASIC_LAND_TYPES else None
    ),
})  # fmt: skip
phrases("counter item", {
    "half x <counter> counters <rounding>": lambda counter, op: ir.AddCounters(counter, ir.Arithmetic(op, ir.X, 2)),
})  # fmt: skip
phrases("tokens", {
    "half x <token> <rounding>": lambda token, op: replace(token, count=ir.Arithmetic(op, ir.X, 2), who=ACTOR),
    "<number> <token> and that are <posture>": lambda n, token, posture: replace(token, count=n, who=ACTOR, **posture),
})  # fmt: skip
phrases("blow", {
    "half x damage <rounding> , to <recipient>": lambda op, to: deals(ir.Arithmetic(op, ir.X, 2), to),
    "damage equal to <amount> divided as you choose among <division> (targets|target <targetable>)": _shared_out,
})  # fmt: skip
phrases("identities", {
    "<identity> [,] or <identity>": lambda *options: options,
    "<identity> , <identities>": lambda one, rest: (one, *rest),
})  # fmt: skip
phrases("feat", {
    "deal* <blow> , <blow> , and <blow>": lambda *blows: together(*(one for blow in blows for one in blow)),
    "deal* <blow> , and <blow>": lambda one, other: together(*one, *other),
    "explores <times>": lambda n: (ir.Repeat(n, EXPLORE),),
    "becomes your choice of <identities> <duration>":
        lambda options, until: _one_of(ACTOR, tuple(map(_still_a_creature, options)), until),
    "becomes (a|an) <type line> or (a|an) <type line> <duration>":
        lambda one, other, until: _one_of(ACTOR, (becomes(one), becomes(other)), until),
    "loses <keyword name> or <keyword name> <duration>":
        lambda one, other, until: _one_of(ACTOR, ((ir.Loses(one),), (ir.Loses(other),)), until),
    "loses your choice of <keyword list> <duration>":
        lambda names, until: _one_of(ACTOR, tuple((ir.Loses(name),) for name in names), until),
    "<traits> and becomes the color of your choice <duration>":
        lambda traits, until: _one_of(ACTOR, tuple(traits + becomes((color,)) for color in _COLORS), until),
    "becomes the creature type of your choice <in addition> <duration>": lambda _, until: (
        ir.Name("creature type"), *lasting(apply(ACTOR, (ir.Becomes(frozenset({"chosen"})),)), until)
    ),
})  # fmt: skip

phrases("act", {
    "detain <objects>": _detain,
    "(scry|scries) <cards>": lambda n: (ir.Action("scry", n),),
    "have your life total become <amount>": lambda n: (ir.SetLife(n),),
    "gain life and draw cards equal to <amount>": lambda n: (ir.GainLife(n, ACTOR), ir.Draw(n, ACTOR)),
    "put* <counter> counters equal to <amount> on <objects>": lambda counter, n, on: (ir.AddCounters(counter, n, on),),
    "put* <possessor> <counter> counters onto <targets>":
        lambda like, counter, on: (ir.AddCounters(counter, ir.Counters(counter, like), on),),
    "put* <counters> on <targets> , <counters> on <targets> , and <counters> on <targets>":
        lambda *given: together(*(one for at in (0, 2, 4) for one in put_counters(given[at], given[at + 1]))),
    "put* your choice of a <counter> , <counter> , <counter> , or <counter> counter on <targets>":
        lambda *given: either(*((ir.AddCounters(counter, 1, given[-1]),) for counter in given[:-1])),
    "remove a <counter> counter or a <counter> counter from <chosen>":
        lambda one, other, off: either((ir.RemoveCounters(one, 1, off),), (ir.RemoveCounters(other, 1, off),)),
    "remove a <counter> counter from each of <chosen>": lambda counter, off: (ir.RemoveCounters(counter, 1, off),),
    "discard <chosen> and <chosen>":
        lambda *cards: tuple(ir.Discard(restrict(one, kind(zone="hand", owner=ACTOR))) for one in cards),
    "(return*|put*) <objects> from the battlefield <destination>": move,
    "(return*|put*) <object> <destination> from <place>": _from,
    "return all <plural> <destination> except for <plural>": lambda what, way, spared: move(
        narrow(what, kind(tests=(ir.Not(ir.Is(ir.CANDIDATE, spared)),))), way
    ),
    "put <objects> on top of their owners's libraries , then those players shuffle [their libraries]":
        lambda what: move(what, _SHUFFLED),
    "exile <chosen> face up": lambda what: move(what, {"to": "exile"}),
    "exile <number> card* from the top of <whose> library face down":
        lambda n, whose: move(ir.Top(n, whose), {"to": "exile"}),
    "exile cards from the top of your library equal to <amount>": lambda n: move(ir.Top(n), {"to": "exile"}),
    "reveal cards from the top of it until you reveal (a|an) <noun>":
        lambda wanted: (ir.Dig(replace(wanted, zone="library")),) if "card" in wanted.words else None,
    "simultaneously untaps each <noun> and taps each <noun>": _turn_over,
    "simultaneously untap all <plural> and tap all <plural>": _turn_over,
    "have <chosen> phase out": lambda what: (ir.PhaseOut(what),),
})  # fmt: skip

phrases("lead", {
    "(with|who has) the most <holding>": lambda amount: amount,
    "who controls the most <plural>": lambda what: ir.Count(narrow(what, kind(controller=ir.SUCH_PLAYER))),
})  # fmt: skip
phrases("clause", {
    "<duration> , [you] gain control of <objects> [<and also>]":
        lambda until, what, more: (ir.GainControl(what, until), *lasting(more or (), until)),
    "<object> each <feats>": lambda what, feats: None if holds(what, ir.Choose) else dealt_by(what, feats),
    "<object> and <object> phase out": lambda *both: (ir.PhaseOut(group(both)),),
    "<plural> don't untap during (their|that player's|the player's) next untap step": _stay_tapped,
    "<plural> don't untap during <targeted player> 's next untap step": _stay_tapped,
    "during that player's next untap step , <plural> don't untap": _stay_tapped,
    "<pronoun> don't untap during that player's next untap step": lambda them: (ir.Mark("exerted", them, most=1),),
    "the owners of those cards shuffle <pronoun> into their libraries":
        lambda them: move(them, _SHUFFLED),
    "the player <lead> <does>": _the_leader,
    "each <seats> with <how many> <holding> <does list>": _each_with,
    "they can't gain life <duration>": lambda until: (ir.Lasting(ir.Forbid(ir.On("gain life", who=PLAYER)), until),),
    "its activated abilities can't be activated": (ir.Lasting(ir.Forbid(ir.On("activate", IT)), "forever"),),
    "there is an additional combat phase after this phase , followed by an additional main phase":
        (ir.ExtraCombat(True),),
    "<statics> <while>": _while,
    "<objects> gain your choice of <choices> <duration>":
        lambda what, choices, until: _one_of(what, tuple(gains(*one) for one in choices), until),
})  # fmt: skip
phrases("while", {
    "until <self> leaves the battlefield": lambda _: ir.Is(ir.SELF, permanents()),
})  # fmt: skip

phrases("stage", {
    "for each opponent , <instructions>": _one_for_each_opponent,
    "either <instructions> , or else <instructions>": either,
    "<clauses> , where x is <amount> as you (cast this spell|activate this ability)": _fixed_early,
    "<clause> if <fact> [,] and <clause> if <fact>":
        lambda one, when, other, also: if_last(when, one) + if_last(also, other),
    "at the beginning of the end step (of|on) your next turn , <instructions>":
        lambda effects: _on_your_next_turn(step("end"), effects),
    "at the beginning of the next combat phase this turn , <instructions>":
        lambda effects: _this_turn(step("beginning of combat"), effects),
})  # fmt: skip

phrases("rider", {
    "the new target must be a creature": lambda: _new_target(permanents("creature")),
    "the new target must be a player": lambda: _new_target(ir.PLAYERS),
    "otherwise , create <number> of those tokens": _fewer_tokens,
    # Within a phase mana is never lost.
    "until end of combat , you don't lose this mana as steps end": lambda: amend(ir.AddMana, lambda add: add),
    # Only its controller ever does.
    "only you may activate this ability": lambda: amend(ir.Gains, lambda gained: gained),
})  # fmt: skip
