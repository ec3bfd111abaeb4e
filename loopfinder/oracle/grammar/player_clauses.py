"""Reads instructions that hang on each player's own case: "each opponent who ...", "unless they pay {X}"."""

from loopfinder.oracle import ir
from loopfinder.oracle.drafts import PLAYER, Unless, Where, holds, parts, swap
from loopfinder.oracle.grammar.clauses import acted
from loopfinder.oracle.grammar.players import of_player
from loopfinder.oracle.parser import later_phrases


def _each_who(among: ir.Subject, test: ir.Condition, effects: ir.Effects) -> ir.Effects | None:
    """They act one by one, so the test may not compare one of them with another."""
    if holds(test, ir.PerPlayer) or (among is ir.PLAYERS and ir.YOU in test.nodes) or holds(effects, ir.Target):
        return None
    return (ir.ForEach(among, (ir.If(of_player(test, ir.EACH), acted(ir.EACH, swap(effects, PLAYER, ir.EACH))),)),)


def _unless_x(effects: ir.Effects, x: ir.Amount) -> ir.Effects | None:
    paying = swap(effects, ir.PayMana(("X",)), ir.PayMana(("1",), ir.X))
    open_x = any(isinstance(part, ir.PayMana) and "X" in part.symbols for part in parts(paying))
    return (Where(paying, x),) if holds(effects, Unless) and not open_x else None


later_phrases("clause", lambda: {"each <any player> who <player test> <does list>": _each_who})
later_phrases("instructions", lambda: {
    "<stage> , where x is <amount>": _unless_x,
})  # fmt: skip
