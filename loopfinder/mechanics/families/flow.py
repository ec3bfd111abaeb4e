"""These rows are for the nodes that only arrange other effects, and for what an effect leaves behind."""

from __future__ import annotations

from loopfinder.mechanics.families.casting import may_play
from loopfinder.mechanics.families.changes import modify, shrinking
from loopfinder.mechanics.families.counters import shrinks_itself
from loopfinder.mechanics.families.triggers import triggered
from loopfinder.mechanics.hints import is_harmless, is_trivial
from loopfinder.mechanics.hosts import wire_ability
from loopfinder.mechanics.registry import Hint, hinted, leaves_behind, told, unwired, wires
from loopfinder.mechanics.resources import most
from loopfinder.mechanics.wiring import Site
from loopfinder.oracle import ir

_USEFUL_KEYWORDS = ("haste", "lifelink", "deathtouch", "indestructible", "vigilance", "infect", "undying", "persist")

unwired(
    ir.May, ir.If, ir.ForEach, ir.Together, ir.Repeat, ir.Process, ir.Again, ir.Modal,
    because="mechanics/effects.py takes it apart, and wires the effects in it.",
)  # fmt: skip
unwired(ir.Select, because='It only says what "it" is in the effects that follow.', hints=Hint.TRIVIAL)
unwired(ir.SetAside, because='It only says what "the rest" is in the effects that follow.', hints=Hint.TRIVIAL)
unwired(ir.Flip, ir.Roll, ir.Clash, ir.Separate, because="It raises a doubt, so no line with it is proven.")
unwired(ir.Vote, "extra votes", because="It only sets the amounts of the effects that follow.")
unwired(ir.Retarget, because="A spell is taken to have whichever target suits.")
unwired(ir.Name, because="A chosen word is taken to be whichever fits.")
unwired(ir.Opaque, ir.Unread, ir.Unplayed, because="No line that needs unread text is proven.", hints=Hint.TRIVIAL)
unwired("information", "before the game", because="It changes nothing in a game.")
told("use", "resolve", "event", "limit", "later", "lasting", "unasked", "state", words="")
told("regardless", words="count on nothing more from what opponents choose")
told("vote", words="vote for {detail}")
told("choose", words="choose {detail}")
told("fizzle", words="it does nothing, since its target is gone")


@hinted(ir.May)
def may_hints(effect: ir.May) -> Hint:
    return Hint.HARMLESS if all(map(is_harmless, effect.effects)) else Hint.NONE


@hinted(ir.Modal)
def modal_hints(effect: ir.Modal) -> Hint:
    return Hint.TRIVIAL if all(is_trivial(part) for mode in effect.modes for part in mode.effects) else Hint.NONE


@wires(ir.Lasting)
def lasting(at: Site, effect: ir.Lasting) -> None:
    if at.scope.event and _only_grows(effect):
        at.gains()
        at.main.give(("survives", at.scope.source))
    match effect.static:
        case ir.Modify(what, changes) if loss := max(map(shrinking, changes), default=0):
            for part, body, _ in at.wiring.each(at.main, at.scope, what):
                part.give(("hurt", body), count=loss)
        case ir.Modify(what, changes) if at.wiring.bodies.mention(shrinks_itself):
            if gain := sum(most(one.toughness) for one in changes if isinstance(one, ir.Pump)):
                for part, body, _ in at.wiring.each(at.main, at.scope, what):
                    part.give(("without", body, "-1/-1"), count=gain)  # it can bear as many more
        case ir.Rule("extra loyalty activations"):
            at.main.give(*(("use", body) for body in at.wiring.bodies.all if "planeswalker" in body.words))


def _only_grows(effect: ir.Lasting) -> bool:
    match effect.static:
        case ir.Modify(ir.SELF | ir.Filter(), (ir.Pump(int(power), int(toughness)),)):
            return min(power, toughness) >= 0
    return False


@leaves_behind(ir.Lasting)
def lasting_ability(at: Site, effect: ir.Lasting) -> None:
    """It was set up once and then is simply there, but for what it gives to particular objects."""
    match effect.static:
        case ir.Modify():
            modify(at.wiring, at.scope, effect.static, at.main)
        case ir.MayPlay():
            may_play(at.wiring, at.scope, effect.static, at.main)
        case _:
            wire_ability(at.wiring, at.scope, effect.static)


@hinted(ir.Lasting)
def lasting_hints(effect: ir.Lasting) -> Hint:
    static = effect.static
    if not isinstance(static, ir.Modify) or any(isinstance(change, ir.Becomes) for change in static.changes):
        return Hint.NONE
    gained = (node for node in static.nodes[1:] if isinstance(node, ir.Ability))
    idle = all(isinstance(ability, ir.Keyword) and ability.name not in _USEFUL_KEYWORDS for ability in gained)
    return Hint.TRIVIAL if idle else Hint.NONE


@leaves_behind(ir.Emblem)
def emblem(at: Site, effect: ir.Emblem) -> None:
    for ability in effect.abilities:
        wire_ability(at.wiring, at.scope, ability)


@leaves_behind(ir.Later)
def delayed_trigger(at: Site, effect: ir.Later) -> None:
    if effect.trigger.on:  # a reflexive trigger is wired as part of its ability
        triggered(at.wiring, at.scope, effect.trigger, at.main if effect.once else None)
