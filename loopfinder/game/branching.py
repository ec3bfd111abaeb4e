"""Makes a move once for each way to answer its questions."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from loopfinder.game.objects import Illegal
from loopfinder.game.state import Chooser, Game, Question

Tries = Callable[[Game, Question], Sequence[Sequence[Any]]]  # the answers to try, at least one


class Branch(NamedTuple):
    after: Game
    departures: int  # from the first answer to each question


class ByNumber:
    """Gives the listed answers by number, and then the first. It notes how many each question had."""

    def __init__(self, tries: Tries, numbers: tuple[int, ...]) -> None:
        self.tries, self.numbers, self.counts = tries, numbers, list[int]()

    def __call__(self, game: Game, question: Question) -> Sequence[Any]:
        if not (tries := self.tries(game, question)):
            raise Illegal("there is nothing to choose")
        depth = len(self.counts)
        self.counts.append(len(tries))
        return tries[self.numbers[depth] if depth < len(self.numbers) else 0]

    def others(self) -> Iterator[tuple[int, ...]]:
        """Give the numbers that answer one of the further questions differently."""
        for depth in range(len(self.numbers), len(self.counts)):
            for number in range(1, self.counts[depth]):
                yield (*self.numbers, *(0,) * (depth - len(self.numbers)), number)


def branches(act: Callable[[Chooser], Game], tries: Tries) -> Iterator[Branch]:
    """Give the legal ones, those that depart least from the first answers first."""
    waiting: list[tuple[int, ...]] = [()]
    for numbers in waiting:
        chooser, after = ByNumber(tries, numbers), None
        with suppress(Illegal):
            after = act(chooser)
        if after:
            yield Branch(after, sum(map(bool, numbers)))
        waiting += chooser.others()
