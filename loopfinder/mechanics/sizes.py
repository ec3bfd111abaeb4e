"""Lists what one card could bring about toward ending a game: damage, draws, tokens and the like."""

from __future__ import annotations

from collections.abc import Iterator

from loopfinder.game.table import LARGEST
from loopfinder.mechanics.registry import Size, event_row, row_of
from loopfinder.oracle import ir

EVERYONE = (ir.OPPONENTS, ir.PLAYERS, ir.EACH)
WHOLE_LIBRARY = ir.Count(ir.Filter(zone="library"))


@ir.per_node
def sizes_of(card: ir.Card) -> list[Size]:
    sizes = [size for face in card.faces for ability in face.abilities for size in _walk(ability, (), ())]
    power = card.faces[0].power or 0
    return [Size("power", power), *sizes] if power >= LARGEST else sizes  # a prop could be any smaller creature


def seen_by(on: ir.On) -> tuple[str, ...]:
    """Give the sizes that an event pattern responds to."""
    if on.what is ir.SELF or "combat" in on.detail:
        return ()
    sizes = event_row(on.kind).sizes
    return sizes(on) if sizes else (on.kind,)


def _walk(node: ir.Node, cause: tuple[str, ...], conditions: tuple[ir.Condition, ...]) -> Iterator[Size]:
    children = list(node.children())
    match node:
        case ir.Triggered(on=(first, *_)) | ir.Instead(on=first):
            cause = ("combat damage",) if first.kind == "damage" and "combat" in first.detail else seen_by(first)
        case ir.Activated():
            children = list(node.effects)
        case ir.If(condition, then, otherwise):
            yield from (size for part in otherwise for size in _walk(part, cause, conditions))
            children, conditions = list(then), (*conditions, condition)
    if isinstance(node, ir.Triggered | ir.Instead | ir.Activated) and node.condition:
        conditions = (*conditions, node.condition)
    if isinstance(node, ir.Effect | ir.Ability | ir.Change) and (given := row_of(node).sizes):
        for size in given(node):
            ends = size.gives in ("win game", "lose game")
            yield size._replace(cause=size.cause or cause, conditions=conditions if ends else ())
    if isinstance(node, ir.Effect | ir.Ability | ir.Change | ir.Mode) and not isinstance(node, ir.Create):
        sizes = (size for child in children for size in _walk(child, cause, conditions))
        match node:
            case ir.Modify(ir.Filter() as many, (ir.Gains(),)) | ir.ForEach(ir.Filter() as many):
                sizes = (size._replace(times=ir.Count(many)) if "tokens" in size.gives else size for size in sizes)
            case ir.Activated():
                sizes = (one._replace(conditions=(*one.conditions, *_piles_for(node))) for one in sizes)
        yield from sizes


def _piles_for(ability: ir.Activated) -> Iterator[ir.Condition]:
    """A cost that sacrifices more than props could stand for needs another card to make them."""
    for part in (part for cost in ability.cost if isinstance(cost, ir.Sacrifice) for part in cost.nodes):
        match part:
            case ir.Choose(ir.Filter() as fodder, int() as count) if count > LARGEST:
                yield ir.Compare(ir.Count(fodder), ">=", count)
