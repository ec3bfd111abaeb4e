"""Reads the written limits from `cards/brackets.toml`."""

from __future__ import annotations

import tomllib
from functools import cache
from typing import Literal

from loopfinder.sources.packaged import packaged
from loopfinder.value import Value


class Limit(Value):
    """What one bracket allows."""

    name: str
    game_changers: int | None = None
    land_denial: Literal["none", "any"] = "any"
    extra_turns: Literal["none", "not chained", "any"] = "any"
    combos: Literal["none", "not early", "any"] = "any"
    early_before_turn: int = 0


class Limits(Value):
    dated: str
    brackets: tuple[Limit, ...]  # from bracket 1 up
    early_mana: int
    chain: int
    scarce: int
    mass: int

    @property
    def early_before_turn(self) -> int:
        return max(limit.early_before_turn for limit in self.brackets)


@cache
def limits() -> Limits:
    data = tomllib.loads(packaged("brackets.toml").read_text("utf-8"))
    return Limits(data["dated"].isoformat(), tuple(Limit(**row) for row in data["brackets"]), **data["judgments"])
