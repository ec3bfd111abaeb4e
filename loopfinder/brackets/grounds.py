"""Says which limits a deck goes past, and so which is the lowest bracket that it fits."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from loopfinder.brackets.limits import Limit, limits
from loopfinder.brackets.marks import denies_lands, takes_turns
from loopfinder.brackets.reasons import Basis, Reason, Topic
from loopfinder.english import numbered
from loopfinder.sources import OracleCard


class Ground(NamedTuple):
    """A reason, with how many of its cards a bracket allows together."""

    reason: Reason
    allowed: Callable[[Limit], int]


def lowest_bracket(grounds: Iterable[Ground]) -> int:
    return max((ground.reason.bracket for ground in grounds), default=1)


def card_grounds(cards: Sequence[OracleCard]) -> Iterator[Ground]:
    if changers := _names(card for card in cards if card.game_changer):
        yield _ground(
            "game_changers",
            "fact",
            changers,
            f"{numbered(len(changers), 'Game Changer')}.",
            lambda limit: len(changers) if limit.game_changers is None else limit.game_changers,
        )
    if deniers := _names(filter(denies_lands, cards)):
        text = "Mass land denial."
        most = len(deniers)
        yield _ground("land_denial", "judgment", deniers, text, lambda one: most if one.land_denial == "any" else 0)
    if takers := _names(filter(takes_turns, cards)):
        chain = limits().chain
        chained = len(takers) >= chain
        allowed = {"none": 0, "not chained": chain - 1, "any": len(takers)}
        count = numbered(len(takers), "extra-turn card")
        text = f"{count}: {chain} or more are taken to be chained." if chained else f"{count}."
        yield _ground("extra_turns", "judgment" if chained else "fact", takers, text, lambda o: allowed[o.extra_turns])


def combo_ground(cards: Sequence[str], text: str, early: bool, is_a_fact: bool) -> Ground:
    allowing = ("any",) if early else ("any", "not early")
    basis: Basis = "fact" if is_a_fact else "judgment"
    return _ground("combos", basis, cards, text, lambda limit: len(set(cards)) - (limit.combos not in allowing), True)


def chain_ground(cards: Sequence[str], proven: bool) -> Ground:
    text = "Extra turns are chained: these cards take them in a loop."
    basis: Basis = "fact" if proven else "judgment"
    return _ground(
        "extra_turns", basis, cards, text, lambda limit: len(set(cards)) - (limit.extra_turns != "any"), True
    )


def denial_ground(cards: Sequence[str]) -> Ground:
    text = "Mass land denial: the catalog says that these cards do it together."
    return _ground(
        "land_denial", "judgment", cards, text, lambda limit: len(set(cards)) - (limit.land_denial != "any"), True
    )


def _ground(
    topic: Topic, basis: Basis, cards: Sequence[str], text: str, allowed: Callable[[Limit], int], together: bool = False
) -> Ground:
    cards = tuple(dict.fromkeys(cards))
    bracket = next(number for number, limit in enumerate(limits().brackets, 1) if allowed(limit) >= len(cards))
    return Ground(Reason(topic=topic, bracket=bracket, basis=basis, cards=cards, together=together, text=text), allowed)


def _names(cards: Iterable[OracleCard]) -> list[str]:
    return sorted(card.name for card in cards)
