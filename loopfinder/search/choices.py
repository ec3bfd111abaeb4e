"""Making one move's choices during a search, and pricing the choices not made."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from loopfinder.game.objects import BLANK, YOU, GameObject, Illegal
from loopfinder.game.state import Game, Question
from loopfinder.oracle import ir
from loopfinder.search import plan_costs
from loopfinder.search.answers import FEW_COUNTERS, answers
from loopfinder.search.line import Answer, written
from loopfinder.search.plan import Plan
from loopfinder.search.starting_zones import planned_zones

# What straying from the likeliest answer adds to the cost of a line.
OTHER_ANSWER = 0.25
PROP_ANSWER = 0.5
DECLINE = 0.5
NEEDLESS_ANSWER = 0.8

_SELDOM_DECLINED = ("different modes", "undivided")  # and declining opens many more choices
_SAME_TARGET = (ir.Haunt, ir.LoseLife, ir.Mill, ir.AddCounters)  # twin triggers of these seldom want to split


class Trial:
    """Gives the listed answers by number and then each question's likeliest, noting what others would cost."""

    def __init__(self, numbers: tuple[int, ...], harmless: tuple[str, ...], plan: Plan | None = None) -> None:
        self.plan = plan
        self.strays = False  # the plan could not be followed
        self.numbers = numbers
        self.harmless = harmless  # the texts of triggers that may as well resolve first
        self.last: tuple[ir.Node | None, Sequence[Any]] = (None, ())
        self.costs: list[list[float]] = []  # for each question, of the answers after the likeliest
        self.answers: list[Answer] = []
        self.options_seen = 0  # objects, each once for each question

    def __call__(self, game: Game, question: Question) -> Sequence[Any]:
        tries = answers(game, question)
        self.options_seen += len(set(question.options)) if isinstance(question.options[0], GameObject) else 0
        if not tries:
            raise Illegal("there is nothing to choose")
        obvious = self._obvious(question, tries)
        planned = self._planned(game, question)
        first = obvious or planned
        tries = first + [tried for tried in tries if tried not in first]
        depth = len(self.costs)
        picked = tries[self.numbers[depth] if depth < len(self.numbers) else 0]
        # One piece away from its likeliest zone is usual, and two are not.
        needless = bool(obvious) or (question.topic == "zone" and any(self.numbers[:depth]))
        others = enumerate(tries[1:], 1) if depth >= len(self.numbers) else ()
        self.costs.append([self._cost(question, *other, planned) + NEEDLESS_ANSWER * needless for other in others])
        self.last = (question.about, picked) if question.topic == "target" else self.last
        self.answers.append(written(game, question, picked))
        return picked

    def _cost(self, question: Question, number: int, tried: Sequence[Any], planned: list[Sequence[Any]]) -> float:
        cost = OTHER_ANSWER if tried in planned else _answer_cost(number, tried, question)
        if planned and tried not in planned:
            cost += plan_costs.UNPLANNED_ANSWER
        return cost + (plan_costs.of_answer(self.plan, question, number) if self.plan else 0)

    def _planned(self, game: Game, question: Question) -> list[Sequence[Any]]:
        plan, about = self.plan, question.about
        if not plan:
            return []
        if isinstance(about, ir.Card):
            return [[zone] for zone in planned_zones(plan, about, question.options)]
        if isinstance(about, ir.May) and isinstance(about.effects[0], ir.PayMana) and question.options == (True, False):
            return [[about.key in plan.picks]]
        if isinstance(about, ir.AddCounters) and about.kind == "energy" and plan.energy > FEW_COUNTERS:
            return [[min(plan.energy, question.options[-1])]]
        if isinstance(about, ir.Mill) and plan.mills_you:
            return [[option] for option in question.options if option is game.objects[YOU]]
        if (choices := plan.choices(question)) is None:
            return []
        if len(choices) < max(1, question.least):
            self.strays = True
            return []
        options = [*choices, *(option for option in question.options if option.kind == "player" and option.id != YOU)]
        least, most = max(1, question.least), min(question.most, len(options))
        return answers(game, question._replace(options=options, least=least, most=most))

    def _obvious(self, question: Question, tries: list[Sequence[Any]]) -> list[Sequence[Any]]:
        if question.topic == "first trigger":
            return [tried for tried in tries if tried[0].endswith(self.harmless)][:1]
        about, picked = self.last
        again = question.topic == "target" and question.about is about and isinstance(about, _SAME_TARGET)
        return [tried for tried in tries if again and list(tried) == list(picked)]

    def others(self) -> Iterator[tuple[float, tuple[int, ...]]]:
        for depth in range(len(self.numbers), len(self.costs)):
            prefix = self.numbers + (0,) * (depth - len(self.numbers))
            for number, cost in enumerate(self.costs[depth], 1):
                yield cost, (*prefix, number)


def _answer_cost(number: int, picked: Sequence[Any], question: Question) -> float:
    if question.topic == "zone":
        return 0.3 * number
    if question.topic in _SELDOM_DECLINED:
        return NEEDLESS_ANSWER + DECLINE
    if question.topic == "attacker" or (isinstance(question.about, ir.May) and _costs_nothing(question.about)):
        return DECLINE + OTHER_ANSWER * number / 3
    thing = picked[0] if picked and isinstance(picked[0], GameObject) else None
    prop = thing is not None and thing.kind == "card" and not thing.named and thing.face is not BLANK
    return OTHER_ANSWER * (1 + number / 3) + PROP_ANSWER * prop


def _costs_nothing(option: ir.May) -> bool:
    return not isinstance(option.effects[0], ir.PayMana | ir.Sacrifice | ir.Discard | ir.Move | ir.Tap | ir.LoseLife)


def is_harmless(effect: ir.Effect) -> bool:
    """It only adds something, and nothing is lost by having that sooner."""
    if isinstance(effect, ir.May):
        return all(map(is_harmless, effect.effects))
    plain_tokens = isinstance(effect, ir.Create) and isinstance(effect.token, ir.Face)
    return plain_tokens or isinstance(effect, ir.GainLife | ir.LoseLife | ir.AddMana | ir.Action)
