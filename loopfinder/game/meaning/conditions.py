"""Says whether a condition holds."""

from __future__ import annotations

import operator

from loopfinder.game.meaning import amounts, subjects, unknown
from loopfinder.game.objects import BLANK, Context, GameObject
from loopfinder.game.state import Game, Test
from loopfinder.oracle import ir

COMPARISONS = {"<": operator.lt, "<=": operator.le, "==": operator.eq, ">=": operator.ge, ">": operator.gt}
_PHASES = {
    "combat": ("beginning of combat", "declare attackers", "combat damage", "end of combat"),
    "main": ("first main", "postcombat main"),
}


def holds(game: Game, context: Context, condition: ir.Condition | None) -> bool:
    return condition is None or _is_true(game, context, condition)


def _is_true(game: Game, context: Context, condition: ir.Condition) -> bool:
    match condition:
        case ir.Compare():
            difference = amounts.signed(game, context, condition.left) - amounts.signed(game, context, condition.right)
            result: bool = COMPARISONS[condition.op](difference, 0)
            if game.tests is not None:
                site = (condition.key, result, context.source.label, context.candidate and context.candidate.label)
                game.tests.append(Test(site, abs(difference)))
            return result
        case ir.Is():
            wanted = condition.what
            there = isinstance(wanted, ir.Filter) and wanted.zone and condition.subject is not ir.CANDIDATE
            things = (subjects.present if there else subjects.recalled)(game, context, condition.subject)
            if not things or not all(subjects.fits(game, context, wanted, thing) for thing in things):
                return False
            unknown.mind_nonland(game, context, wanted, things)
            return True
        case ir.Shares():
            ones, others = (
                subjects.recalled(game, context, condition.one),
                subjects.recalled(game, context, condition.other),
            )
            what = condition.what
            return any(
                amounts.qualities(game, what, one) & amounts.qualities(game, what, other)
                for one in ones
                for other in others
            )
        case ir.Called():
            return context.candidate is not None and context.candidate.face.name == condition.name
        case ir.Priced():
            return context.candidate is not None and context.candidate.face.cost == condition.cost
        case ir.During():
            steps = _PHASES.get(condition.step or "", (condition.step or game.step,))
            return game.step in steps and subjects.seated(game, context, condition.turn, game.active)
        case ir.Did():
            return context.did
        case ir.Not():
            return not holds(game, context, condition.condition)
        case ir.All():
            return all(holds(game, context, part) for part in condition.conditions)
        case ir.AnyOf():
            return any(holds(game, context, part) for part in condition.conditions)
    raise NotImplementedError(condition)


def adds_up(game: Game, context: Context, total: ir.Total | None, things: list[GameObject]) -> bool:
    if total is None:
        return True
    if total.op == "same":
        each = [amounts.qualities(game, total.of, thing) for thing in things]
        return len(each) < 2 or bool(frozenset.intersection(*each))
    if total.op == "different":
        named = [thing for thing in things if thing.face is not BLANK or total.of != "name"]
        return len({amounts.qualities(game, total.of, thing) for thing in named}) == len(named)
    difference = sum(amounts.stat(game, total.of, thing) for thing in things) - amounts.signed(
        game, context, total.amount
    )
    result: bool = COMPARISONS[total.op](difference, 0)
    if game.tests is not None:
        game.tests.append(Test((total.key, result, context.source.label), abs(difference)))
    return result
