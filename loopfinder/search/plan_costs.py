"""What a plan adds to the cost of each step. With one, far less is worth trying than without.

The amounts were fitted so that lines which did loop, in searches of real decks, come as early as they can.
"""

from __future__ import annotations

from loopfinder.game.moves import Move
from loopfinder.game.state import Game, Question
from loopfinder.search.plan import Plan

MILESTONE = -0.45  # so that a line which follows the plan is played through before any other is begun
STRAY = 0.6  # for want of what the plan would choose
NEEDLESS_EVENT = 1.75  # where it has plays of its own
NEXT_PHASE, NEEDLESS_PHASE = -0.3, 0.7  # where mana has to be made before it is spent, and where it is on credit

PLAY = -0.2
UNPLANNED_CAST, UNPLANNED_ONCE, UNPLANNED_AGAIN = 0.0, 0.9, 1.9  # once, it may be part of the set-up
RESPONSE, HASTY_RESPONSE, RESPONSE_TO_A_SPELL = 0.15, 0.6, 0.6
AT_THE_STACK = -0.4

ANSWER, LATE_ANSWER, UNPLANNED_ANSWER = 0.35, 0.1, 2.1
OTHER_SUBSET = 0.75  # most do just what the first did
_BY_TOPIC = {"command zone": -0.65, "mode": -0.5, "X": -0.2, "zone": 0.45, "counters": 0.45}


def of_play(plan: Plan, move: Move, again: bool) -> float:
    assert move.thing
    is_prop = move.thing.kind == "card" and not move.thing.named
    if plan.calls_for(move):
        return PLAY
    return UNPLANNED_AGAIN if again else UNPLANNED_CAST if move.face and not is_prop else UNPLANNED_ONCE


def of_response(game: Game) -> float:
    """One that does not aim at the stack. It is hasty if nothing has resolved since the last play."""
    hasty = all(event.kind != "resolve" for event in game.log)
    return RESPONSE + HASTY_RESPONSE * hasty + RESPONSE_TO_A_SPELL * (game.objects[game.stack[-1]].kind != "ability")


def of_answer(plan: Plan, question: Question, number: int) -> float:
    """Any but the likeliest."""
    if question.topic == "zone" and not plan.plays:  # casting a piece may be what sets its triggers off
        return 0
    cost = ANSWER + LATE_ANSWER * (number > 1)
    cost += OTHER_SUBSET * (question.most > 1 and question.topic in ("target", "choice", "attacker"))
    return cost + _BY_TOPIC.get(question.topic, 0)
