"""Declares the answers about the whole pool."""

from __future__ import annotations

from dataclasses import dataclass

from loopfinder.api.results import Analysis, BaseAnswer, WhyNot


@dataclass(frozen=True, kw_only=True)
class Role:
    """Any one of these cards fills the same place."""

    name: str  # as players know it, or empty
    cards: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Discovery(Analysis):
    """Its title is the card."""

    among: int  # the cards that could be partners
    scope: str  # what was searched, and within which budget
    roles: tuple[Role, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Sweep(BaseAnswer):
    """How the sweep of the whole pool stands."""

    file: str
    cards: int
    searched: int
    combos: int
    wins: int
    stopped_early: int  # cards, at their budget
    unsettled: int  # pairs that were neither proven nor refuted
    crashes: tuple[WhyNot, ...]
    seconds: int  # of processor time, over all its runs
