"""Declares the answers that judge a deck: its bracket, its odds, and what a change of cards would do."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from loopfinder.api.results import BaseAnswer, Combo, Unread, WhyNot
from loopfinder.brackets.reasons import Reason


@dataclass(frozen=True, kw_only=True)
class Tutored:
    card: str
    tutors: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class TwoCardCombo(Combo):
    """A combo that counts toward a bracket. `cards` holds all that it takes, payoffs and commanders too."""

    commanders: tuple[str, ...]
    earliest_turn: int
    early: bool
    found_by: tuple[Tutored, ...]
    chance: float = 0  # that the deck is ready to start it before the turn that a bracket names


@dataclass(frozen=True, kw_only=True)
class Chance:
    """How often a deck is ready by some turn to start a combo, in any of its versions."""

    roles: tuple[tuple[str, ...], ...]  # it takes one card of each
    payoffs: tuple[tuple[str, ...], ...]  # and to win, the cards of one of these
    proven: bool
    turn: int
    ready: float


@dataclass(frozen=True, kw_only=True)
class Bracket(BaseAnswer):
    title: str
    bracket: int
    name: str
    dated: str
    early_mana: int
    reasons: tuple[Reason, ...]
    game_changers: tuple[str, ...]
    land_denial: tuple[str, ...]
    extra_turns: tuple[str, ...]
    tutors: tuple[str, ...]
    two_card_combos: tuple[TwoCardCombo, ...]
    not_counted: tuple[WhyNot, ...]
    two_card_chances: tuple[Chance, ...] = ()
    larger_wins: tuple[Chance, ...] = ()  # that no limit covers, the likeliest first
    unsettled: tuple[tuple[str, ...], ...] = ()  # pairs that were neither proven nor refuted
    problems: tuple[str, ...] = ()  # why the deck is not legal
    at_most: int | None = None  # the bracket that was asked for
    cuts: tuple[str, ...] = ()
    after_cuts: int | None = None  # the bracket that the deck was found to have without them
    banned: tuple[str, ...] = ()
    undecided: tuple[str, ...] = ()  # why the deck could be in a higher bracket, a sentence for each cause
    gate: Literal["passed", "failed", "undecided"] | None = None  # None without `at_most`
    complete: bool = True
    unread: tuple[Unread, ...] = ()
    unknown: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    catalog: str | None = None


@dataclass(frozen=True, kw_only=True)
class TurnOdds:
    turn: int
    seen: float  # all the cards of some win, with no mulligan, tutor or extra draw
    ready: float  # to start one


@dataclass(frozen=True, kw_only=True)
class Linchpin:
    card: str
    ready: float  # by the last turn, without it
    fall: float


@dataclass(frozen=True, kw_only=True)
class Odds(BaseAnswer):
    title: str
    turns: tuple[TurnOdds, ...]
    wins: tuple[Chance, ...]
    linchpins: tuple[Linchpin, ...]  # every card of a win, the most missed first
    games: int
    margin: float  # of error, in any share of those games
    lands: int
    ramp: tuple[str, ...]  # the cards that the games used as such
    draw: tuple[str, ...]
    tutors: tuple[str, ...]
    left_out: tuple[str, ...]
    complete: bool = True
    unread: tuple[Unread, ...] = ()
    unknown: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Comparison(BaseAnswer):
    title: str
    added: tuple[str, ...]  # once for each copy
    cut: tuple[str, ...]
    gained: tuple[Combo, ...]
    lost: tuple[Combo, ...]
    bracket_before: int
    bracket_after: int
    reasons: tuple[Reason, ...]  # why the higher of those is higher
    odds_before: tuple[TurnOdds, ...]
    odds_after: tuple[TurnOdds, ...]
    margin: float
    problems: tuple[str, ...] = ()  # with the deck's legality, that are new
    broken: tuple[Combo, ...] = ()  # that were there before, each with only the added cards under `broken_by`
    complete: bool = True
    unknown: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    catalog: str | None = None


@dataclass(frozen=True, kw_only=True)
class Suggestion:
    card: str
    combos: tuple[Combo, ...]
    more: int  # further combos that it would complete
    bracket: int  # the deck's, with it
    reasons: tuple[Reason, ...]  # why that is higher
    breaks: tuple[tuple[str, ...], ...] = ()  # the deck's combos that it stops while it is out


@dataclass(frozen=True, kw_only=True)
class Suggestions(BaseAnswer):
    title: str
    bracket: int
    suggestions: tuple[Suggestion, ...]
    complete: bool = True
    unknown: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    catalog: str | None = None
