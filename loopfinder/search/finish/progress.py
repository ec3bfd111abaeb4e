"""Measures how near a finish has come to its aim, from 0 to 1."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction

from loopfinder.check.reserves import reserves_of
from loopfinder.game import meaning
from loopfinder.game.objects import YOU, GameObject, context_of
from loopfinder.game.state import Game
from loopfinder.mechanics.finishers import Aim
from loopfinder.oracle import ir


def progress(aim: Aim, game: Game, start: Game) -> Fraction:
    """`start` is the table before the first pass."""
    if game.over:
        return Fraction(1)
    if aim == "harm":
        return _harm_done(game, start)
    pieces = (thing for thing in game.objects.values() if thing.named)
    return max((share for piece in pieces for share in _conditions_met(game, start, piece)), default=Fraction())


def _harm_done(game: Game, start: Game) -> Fraction:
    left, done = reserves_of(game), dict.fromkeys(start.opponents, Fraction())
    for (seat, name), whole in reserves_of(start).items():
        if seat != YOU:
            done[seat] = max(done[seat], 1 - Fraction(max(0, left.get((seat, name), 0)), whole))
    return sum(done.values(), Fraction()) / len(done)


def _conditions_met(game: Game, start: Game, piece: GameObject) -> Iterator[Fraction]:
    for test in _tests_for_a_win(piece.face):
        if any(isinstance(node, ir.Filter) and node.zone == "library" for node in test.nodes):
            yield 1 - Fraction(game.size_of("library", YOU), max(1, start.size_of("library", YOU)))
        elif test.left == ir.Stat("life", ir.YOU) and test.op in ("==", "<=") and isinstance(test.right, int):
            yield 1 - Fraction(abs(game.objects[YOU].life - test.right), start.objects[YOU].life)
        elif test.op == ">=" and isinstance(test.right, int) and test.right:
            yield Fraction(min(test.right, meaning.amount(game, context_of(piece), test.left)), test.right)


@ir.per_node
def _tests_for_a_win(face: ir.Face) -> list[ir.Compare]:
    winning = [ability for ability in face.abilities if any(isinstance(node, ir.Win) for node in ability.nodes)]
    conditions: list[ir.Condition | None] = [getattr(ability, "condition", None) for ability in winning]
    conditions += [
        node.condition
        for ability in winning
        for node in ability.nodes
        if isinstance(node, ir.If) and any(isinstance(effect, ir.Win) for effect in node.then)
    ]
    return [condition for condition in conditions if isinstance(condition, ir.Compare)]
