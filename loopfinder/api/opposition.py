"""Adds to combos what the other side of the table could do to them, and what a deck's own cards do."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from loopfinder.analysis.combos import gather
from loopfinder.analysis.finite_wins import FiniteWin, FiniteWinSearch
from loopfinder.analysis.loop import Loop
from loopfinder.analysis.opposition.own_cards import broken_by
from loopfinder.analysis.opposition.stops import Stop
from loopfinder.analysis.opposition.survival import Opponent
from loopfinder.analysis.opposition.weak_points import PlainAnswer, card_hit, weak_points_of
from loopfinder.api.loops import names_in
from loopfinder.api.results import Combo, ComboLine, WeakPoint, WhyNot
from loopfinder.english import series
from loopfinder.oracle import ir
from loopfinder.shortcut.interference import place_of, stop_told, survival_told, when, where_to_shorten
from loopfinder.shortcut.names import familiar, kind_name

Proven = Loop | FiniteWin
L = TypeVar("L", bound=ComboLine)


class Lines:
    """It finds the line that a combo or a payoff was written from."""

    def __init__(self, loops: Iterable[Loop], wins: Iterable[FiniteWin]) -> None:
        best = (ways.best for one in gather(loops) for ways in (one.core, *one.payoffs.values()))
        lines: list[Proven] = [*wins, *best]
        self._lines = {_key(line): line for line in lines}

    def amended(self, combo: Combo, fields: Callable[[Proven, ComboLine], dict[str, Any]], payoffs: bool) -> Combo:
        def amend(told: L, cards: Sequence[str]) -> L:
            line = self._lines.get((tuple(sorted(cards)), told.loop_class, told.outcome))
            return replace(told, **fields(line, told)) if line else told

        if payoffs:
            combo = replace(combo, payoffs=tuple(amend(one, combo.cards + one.cards) for one in combo.payoffs))
        return amend(combo, combo.cards)

    def with_breakers(self, combos: Iterable[Combo], cards: Sequence[ir.Card]) -> tuple[Combo, ...]:
        def fields(line: Proven, told: ComboLine) -> dict[str, Any]:
            return {"broken_by": tuple(card.name for card in broken_by(line, cards))}

        return tuple(self.amended(combo, fields, payoffs=False) for combo in combos)

    def with_survival(self, combos: Iterable[Combo], opponent: Opponent) -> tuple[Combo, ...]:
        def fields(line: Proven, told: ComboLine) -> dict[str, Any]:
            attempts, stopped = opponent.survived.get(line.labels), opponent.stopped.get(line.labels)
            is_weakened = stopped and stopped[0].proof.claim.outcome != told.outcome
            if not attempts or not opponent.playable or is_weakened or line.doubts:
                return {}
            return {"survives": survival_told(line, attempts, opponent.playable)}

        return tuple(self.amended(combo, fields, payoffs=True) for combo in combos)

    def with_weak_points(self, combos: Iterable[Combo], only: Collection[Combo] | None = None) -> tuple[Combo, ...]:
        """With `only`, those combos get theirs, and of their payoffs only the first, which a report shows."""
        shown = [line for combo in only or () for line in (combo, *combo.payoffs[:1])]

        def fields(line: Proven, told: ComboLine) -> dict[str, Any]:
            is_shown = only is None or any(told.shortcut is one.shortcut for one in shown)
            return _weak_points(line, told) if is_shown and not line.doubts else {}

        return tuple(self.amended(combo, fields, payoffs=True) for combo in combos)


def wins_facing(wins: list[FiniteWin], opponent: Opponent) -> tuple[list[FiniteWin], list[WhyNot]]:
    """Give what is left of some wins against an opponent's cards, and say which were stopped or weakened."""
    if not opponent.cards:
        return wins, []
    left, stopped, names = [], [], series([card.name for card in opponent.cards])
    for win in wins:
        search = FiniteWinSearch(replace(win.playthrough.start.table, against=tuple(opponent.cards)))
        left += (again := list(opponent.wins_left(search.needing([win.pieces]))))
        if not again or again[0].playthrough.beaten < win.playthrough.beaten:
            stop, aim = opponent.stopped.get(win.labels), "wins" if win.ends_the_game else "does as much"
            text = stop_told(*stop) if stop else f"Against {names}, no line was found that {aim}."
            stopped.append(WhyNot(cards=names_in(win.pieces), text=text))
    return left, stopped


def _key(line: Proven) -> tuple[tuple[str, ...], str, str]:
    return names_in(line.pieces), line.proof.claim.loop_class, line.proof.claim.outcome


def _weak_points(line: Proven, told: ComboLine) -> dict[str, Any]:
    found, complete = weak_points_of(line)
    points = [_weak_point(line, answer, stop) for answer, stop in found]
    points.sort(key=lambda point: (("setup", "pass", "finish").index(point.part), point.step))
    shortcut = told.shortcut
    if shortcut.passes and (sure := [one for one in points if one.part == "pass" and one.step and not one.more_mana]):
        answers = [one.answer for one in sure if one.step == sure[0].step]
        shortcut = replace(shortcut, text=f"{shortcut.text} {where_to_shorten(sure[0].step, answers)}")
    return {"weak_points": tuple(points), "all_weak_points": complete, "shortcut": shortcut}


def _weak_point(line: Proven, answer: PlainAnswer, stop: Stop) -> WeakPoint:
    hit, place = card_hit(stop.play.targets[0]), place_of(line, stop.moment)
    name = hit.card.name if hit.named and hit.card else kind_name(hit.face) + (" token" if hit.kind == "token" else "")
    names = {face.name for piece in line.pieces for face in piece.card.faces}
    return WeakPoint(
        part=place.part,
        step=place.step,
        when=familiar(when(stop.moment), names),
        card=name,
        answer=answer.kind,
        must_exile=answer.must_exile,
        more_mana=stop.more_mana,
    )
