"""Makes one move's choices during a search, and grades the choices that it did not make."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from typing import Any

from loopfinder.analysis.tuning import TUNING
from loopfinder.game.objects import BLANK, YOU, GameObject, Illegal
from loopfinder.game.state import Game, Question
from loopfinder.mechanics.hints import costs_nothing, is_harmless, keeps_its_target
from loopfinder.oracle import ir
from loopfinder.search.answers import answers, is_seldom_meant
from loopfinder.search.likelihood import EXPECTED, REMOTE, UNUSUAL, USUAL, Likelihood
from loopfinder.search.line import Answer, written
from loopfinder.search.plan import Plan
from loopfinder.search.starting_zones import planned_zones

_SELDOM_DECLINED = ("different modes", "undivided", "attacker")  # and declining opens many more choices
_LEFT_OPEN = ("command zone", "mode", "X", "word", "door")  # by every plan


class Trial:
    """Gives the listed answers by number and then each question's likeliest, noting what others would cost."""

    def __init__(self, numbers: tuple[int, ...], plan: Plan | None = None, habits: Collection[Answer] = ()) -> None:
        """`habits` are the departures that the line has made before. A loop makes the same ones in every pass."""
        self.plan, self.habits = plan, habits
        self.strays = False  # the plan could not be followed
        self.numbers = numbers
        self.last: tuple[ir.Node | None, Sequence[Any]] = (None, ())
        self.grades: list[list[Likelihood]] = []  # for each question, of the answers after the likeliest
        self.answers: list[Answer] = []
        self.asked: Counter[int] = Counter()  # how often about each effect
        self.is_one_of_a_run = False  # the move resolves a trigger just like the last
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
        depth = len(self.grades)
        picked = tries[self.numbers[depth] if depth < len(self.numbers) else 0]
        # One piece away from its likeliest zone is usual, and two are not.
        needless = bool(obvious) or (question.topic == "zone" and any(self.numbers[:depth]))
        others = tries[1:] if depth >= len(self.numbers) else []
        grades = [self._grade(question, other, planned, needless) for other in others]
        grades[TUNING.few :] = [grade.lowered for grade in grades[TUNING.few :]]
        self.asked[id(question.about)] += 1
        if not game.on_credit and (self.is_one_of_a_run or (question.about and self.asked[id(question.about)] > 1)):
            grades = [REMOTE] * len(grades)  # each attacker has its trigger, and they seldom go different ways
        if any(habit.topic == question.topic for habit in self.habits):
            habitual = (written(game, question, other) in self.habits for other in others)
            grades = [EXPECTED if is_habit else grade for is_habit, grade in zip(habitual, grades, strict=True)]
        self.grades.append(grades)
        self.last = (question.about, picked) if question.topic == "target" else self.last
        self.answers.append(written(game, question, picked))
        return picked

    def _grade(
        self, question: Question, tried: Sequence[Any], planned: list[Sequence[Any]], needless: bool
    ) -> Likelihood:
        """Grade an answer other than the likeliest."""
        if planned and tried not in planned:
            names_another = tried and isinstance(tried[0], GameObject | str)
            return REMOTE if names_another else UNUSUAL  # a plan does not say how often to decline
        if self.plan and question.topic == "mode" and len(tried) == 1:  # it uses some mode, but does not say which
            seldom = isinstance(question.about, ir.Modal) and is_seldom_meant(question.about.modes[tried[0]])
            return USUAL if seldom else EXPECTED
        grade = USUAL if planned else _unplanned_grade(question, tried)
        if needless:
            grade = grade.lowered
        return grade if self._is_left_open(question, tried) else grade.lowered

    def _is_left_open(self, question: Question, tried: Sequence[Any]) -> bool:
        """Say whether no plan speaks against this answer."""
        if not self.plan or self.strays or not tried:
            return True
        # Without plays, a plan leaves the zones open too: casting a piece may be what sets its triggers off.
        return question.topic in _LEFT_OPEN or (question.topic == "zone" and not self.plan.plays)

    def _planned(self, game: Game, question: Question) -> list[Sequence[Any]]:
        plan, about = self.plan, question.about
        if not plan:
            return []
        if question.topic == "command zone" and plan.buries_a_commander:
            return [[False]]
        if isinstance(about, ir.Modal) and question.topic == "mode" and question.most == 1:
            return [[number] for number in question.options if plan.picks_for(about.modes[number])]
        if isinstance(about, ir.Card):
            return [[zone] for zone in planned_zones(plan, about, question.options)]
        if isinstance(about, ir.May) and isinstance(about.first, ir.PayMana) and question.options == (True, False):
            return [[about.key in plan.picks]]
        if isinstance(about, ir.AddCounters) and about.kind == "energy" and plan.energy > TUNING.starting_counters:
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
            return [tried for tried in tries if all(map(is_harmless, tried[0].ability.effects))][:1]
        about, picked = self.last
        again = question.topic == "target" and question.about is about and keeps_its_target(about)
        return [tried for tried in tries if again and list(tried) == list(picked)]

    @property
    def departures(self) -> list[Answer]:
        """Give the answers that were not the likeliest."""
        return [answer for answer, number in zip(self.answers, self.numbers, strict=False) if number]

    def others(self) -> Iterator[tuple[Likelihood, tuple[int, ...]]]:
        for depth in range(len(self.numbers), len(self.grades)):
            prefix = self.numbers + (0,) * (depth - len(self.numbers))
            for number, grade in enumerate(self.grades[depth], 1):
                yield grade, (*prefix, number)


def _unplanned_grade(question: Question, picked: Sequence[Any]) -> Likelihood:
    """It is unusual to decline what is free, and to choose a prop when something else comes first."""
    if question.topic in _SELDOM_DECLINED or (isinstance(question.about, ir.May) and costs_nothing(question.about)):
        return UNUSUAL
    thing = picked[0] if picked and isinstance(picked[0], GameObject) else None
    prop = thing is not None and thing.kind == "card" and not thing.named and thing.face is not BLANK
    return UNUSUAL if prop else USUAL
