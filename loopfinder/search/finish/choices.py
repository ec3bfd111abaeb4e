"""Answers the questions that the plays of a finish ask."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from loopfinder.game.objects import YOU, GameObject
from loopfinder.game.state import Game, Question
from loopfinder.mechanics.finishers import Aim
from loopfinder.mechanics.hints import could_eliminate
from loopfinder.oracle import ir
from loopfinder.search.answers import answers


@dataclass
class Finishing:
    """It chooses for one play and all that comes of it. Opponents are hit in proportion to what they have left."""

    aim: Aim
    x: int
    color: str  # that the finish is likeliest to need
    hits: Counter[int] = field(default_factory=Counter)  # by seat

    def __call__(self, game: Game, question: Question) -> Sequence[Any]:
        options, about = question.options, question.about
        match question.topic:
            case "X":
                return [len(game.opponents) - 1 if isinstance(about, ir.Extra) else self.x]
            case "color" if self.color in options:
                return [self.color]
            case "first trigger":
                return options[:1]
            case "attacker":
                return ()
            case "pay life" | "command zone":
                return [False]
            case "undivided":
                return [self.hits.keys() >= set(game.opponents)]
            case "share" if self.hits:
                return [min(options[-1], game.objects[list(self.hits)[-1]].life)]
            case "mode" if isinstance(about, ir.Modal):
                harmful = [mode for mode in options if any(map(could_eliminate, about.modes[mode].nodes))]
                return list(dict.fromkeys((*harmful, *options)))[: max(1, question.least)]
            case "target" | "choice" if could_eliminate(about) and (players := self._players(game, question)):
                return players
        return next(iter(answers(game, question)), ())

    def _players(self, game: Game, question: Question) -> list[GameObject]:
        is_library = isinstance(question.about, ir.Mill | ir.Draw)
        yourself = is_library and self.aim == "condition"
        players = [one for one in question.options if getattr(one, "kind", "") == "player"]
        players = [player for player in players if (player.id == YOU) == yourself]
        left = {one.id: game.size_of("library", one.id) if is_library else one.life for one in players}
        players.sort(key=lambda one: (left[one.id] <= 0, self.hits[one.id] / max(1, left[one.id])))
        picked = players[: question.most]
        self.hits.update(player.id for player in picked)
        return picked if len(picked) >= question.least else []
