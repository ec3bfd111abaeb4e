"""What one card could bring about toward ending a game: damage, draws, tokens and the like."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from loopfinder.oracle import ir

HUGE = 10  # of a creature's power, or of a pile of tokens
_EVERYONE = (ir.OPPONENTS, ir.PLAYERS, ir.EACH)
_EVENTS = {"damage": ("damage",), "lose life": ("damage", "lose life"), "move": ("tokens",), "create": ("tokens",)}


class Size(NamedTuple):
    """One thing that a card brings about."""

    gives: str
    amount: ir.Amount = 1
    cause: tuple[str, ...] = ()  # the sizes that it responds to
    conditions: tuple[ir.Condition, ...] = ()
    to_all: bool = False
    times: ir.Amount = 1


@ir.per_node
def sizes_of(card: ir.Card) -> list[Size]:
    outcomes = [outcome for face in card.faces for ability in face.abilities for outcome in _walk(ability, (), ())]
    power = card.faces[0].power or 0
    return [Size("power", power)] * (power >= HUGE) + outcomes


def seen_by(on: ir.On) -> tuple[str, ...]:
    """The sizes that an event pattern responds to."""
    if (on.kind == "move" and on.to not in ("battlefield", "graveyard")) or on.what is ir.SELF:
        return ()
    if on.kind == "draw":
        return ("your draws",) if on.who is ir.YOU else ("their draws",)
    if on.kind == "move" and on.to == "graveyard":
        return ("mill",) * (on.origin != "battlefield")
    if on.kind in ("damage", "lose life") and (ir.YOU in (on.what, on.who) or on.source is ir.SELF):
        return ()
    return () if "combat" in on.detail else _EVENTS.get(on.kind, (on.kind,))


def _walk(node: ir.Node, cause: tuple[str, ...], conditions: tuple[ir.Condition, ...]) -> Iterator[Size]:
    children = list(node.children())
    match node:
        case ir.Triggered(on=(first, *_)) | ir.Instead(on=first):
            cause = seen_by(first)
        case ir.Activated():
            children = list(node.effects)
        case ir.If(condition, then, otherwise):
            yield from (outcome for part in otherwise for outcome in _walk(part, cause, conditions))
            children, conditions = list(then), (*conditions, condition)
    if isinstance(node, ir.Triggered | ir.Instead | ir.Activated) and node.condition:
        conditions = (*conditions, node.condition)
    for outcome in _given(node):
        ends = outcome.gives in ("win game", "lose game")
        yield outcome._replace(cause=outcome.cause or cause, conditions=conditions * ends)
    if isinstance(node, ir.Effect | ir.Ability | ir.Change | ir.Mode) and not isinstance(node, ir.Create):
        outcomes = (outcome for child in children for outcome in _walk(child, cause, conditions))
        match node:
            case ir.Modify(ir.Filter() as many, (ir.Gains(),)) | ir.ForEach(ir.Filter() as many):
                outcomes = (
                    outcome._replace(times=ir.Count(many)) if "tokens" in outcome.gives else outcome
                    for outcome in outcomes
                )
            case ir.Activated():
                outcomes = (one._replace(conditions=(*one.conditions, *_piles_for(node))) for one in outcomes)
        yield from outcomes


def _piles_for(ability: ir.Activated) -> Iterator[ir.Condition]:
    """A cost that sacrifices more than props could stand for needs another card to make them."""
    for part in (part for cost in ability.cost if isinstance(cost, ir.Sacrifice) for part in cost.nodes):
        match part:
            case ir.Choose(ir.Filter() as fodder, int() as count) if count > HUGE:
                yield ir.Compare(ir.Count(fodder), ">=", count)


def _given(node: ir.Node) -> Iterator[Size]:
    match node:
        case ir.Win():
            yield Size("win game")
        case ir.Lose(ir.YOU):  # for whoever is given the card
            yield Size("lose game", ir.Arithmetic("-", ir.THAT_MUCH, 1), ("gift",))
        case ir.Lose():
            yield Size("lose game")
        case ir.GainControl(who=who) | ir.Create(ir.Subject(), who=who) if who is not ir.YOU:
            yield Size("gift", 2)
        case ir.Damage(amount, to) if _reaches_opponents(to):
            yield Size("damage", amount, to_all=to in _EVERYONE)
        case ir.LoseLife(amount, who) if who is not ir.YOU:
            yield Size("lose life", amount, to_all=who in _EVERYONE)
        case ir.SetLife(amount, who):
            yield Size("gain life", ir.Arithmetic("-", amount, 1))
            if who is not ir.YOU:
                yield Size("lose life", ir.Arithmetic("-", ir.Stat("life", who), amount))
        case ir.GainLife(amount):
            yield Size("gain life", amount)
        case ir.Draw(count, who) | ir.Mill(count, who):
            drawn = isinstance(node, ir.Draw)
            if who is not ir.YOU:
                yield Size("their draws" if drawn else "mill", count)
            if who is not ir.OPPONENTS:
                yield from (Size(name, count) for name in ("your library", *["your draws"] * drawn))
        case ir.Move(ir.Filter(zone="library", among=None) as cards, "exile" | "graveyard" | "hand"):
            yield Size("your library" if cards.owner is ir.YOU else "mill", ir.Count(cards))
        case ir.Move(what, "exile" | "graveyard") if ir.PASSED in what.nodes:
            yield Size("your library", ir.Count(ir.Filter(zone="library")))
        case ir.Dig(who=ir.YOU, exiles=True):
            yield Size("your library", ir.Count(ir.Filter(zone="library")))
        case ir.Select(ir.Top(count)) | ir.Move(ir.Top(count)):
            yield Size("your library", count)
        case ir.Select(ir.Choose(ir.Filter(zone="library") as wanted)) if _finds_spells(wanted):
            yield Size("fetch")
        case ir.Move(ir.Target() as what, "hand") if any(getattr(part, "zone", "") == "stack" for part in what.nodes):
            yield Size("fetch")
        case ir.AddCounters(kind, count):
            yield Size("poison" if kind == "poison" else "counters", count)
        case ir.Toxic(count):
            yield Size("poison", count)
        case ir.Process(effects) if milling := next((one for one in effects if isinstance(one, ir.Mill)), None):
            yield from _given(ir.Mill(ir.Count(ir.Filter(zone="library")), milling.who))
        case ir.Create(token, count):
            kinds = [f"tokens: {word}" for word in sorted(token.words)] if isinstance(token, ir.Face) else ["copies"]
            yield from (Size(name, count) for name in ("tokens", *kinds))
        case ir.BecomeCopy(ir.Filter() as many):
            yield Size("copies", ir.Count(many))
        case ir.Pump(power) | ir.BaseSize(power) if power:
            yield Size("power", power)
        case ir.Keyword("infect") | ir.Rule("damage as though infect"):
            yield Size("infect", ir.THAT_MUCH, ("damage",))
        case ir.Scale(on, times, plus) if times:
            more = ir.Arithmetic("+", ir.Arithmetic("*", ir.THAT_MUCH, times - 1), plus)
            names = ("counters", "poison") if on.kind == "counters" else seen_by(on)[-1:]
            yield from (Size(name, more, (name,)) for name in names)


def _finds_spells(wanted: ir.Filter) -> bool:
    return wanted.words <= {"card", "instant", "sorcery"} and (
        not wanted.either or any(map(_finds_spells, wanted.either))
    )


def _reaches_opponents(subject: ir.Subject) -> bool:
    players = (*_EVERYONE, ir.THAT_PLAYER, ir.DEFENDER, ir.CHOSEN_PLAYER, ir.HOST)
    if isinstance(subject, ir.Target | ir.Choose):
        return _reaches_opponents(subject.of)
    if isinstance(subject, ir.Group):
        return any(map(_reaches_opponents, subject.members))
    return subject in players or isinstance(subject, ir.ControllerOf | ir.OwnerOf)
