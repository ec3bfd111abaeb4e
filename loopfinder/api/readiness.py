"""Gives the fields of an answer that say what a line takes to get going."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from loopfinder.analysis.odds.parts import Cost, Part
from loopfinder.analysis.suppliers import Supply
from loopfinder.analysis.timing.preparations import pieces_in
from loopfinder.analysis.timing.schedule import Schedule, opening_moves, schedule_of
from loopfinder.check.proof import Proof
from loopfinder.game.mana import pips_of
from loopfinder.game.objects import Pip
from loopfinder.mechanics.props import Prop
from loopfinder.search.replay import Replay
from loopfinder.shortcut.from_hand import from_hand, price
from loopfinder.shortcut.names import familiar

TWO = 2  # cards, besides commanders: the combos that a bracket counts


def readiness(replay: Replay, proof: Proof, supply: Supply | None) -> dict[str, Any]:
    """A deck has many lines, so there only those that a bracket could count are timed."""
    pieces = replay.line.start.pieces
    offers = supply.offers(replay) if supply else {}
    prices = {prop.called: [_price(real) for real in reals[: prop.count]] for prop, reals in offers.items()}
    counts = sum(not piece.commander for piece in pieces) <= TWO and proof.claim.outcome != "none"
    schedule = schedule_of(replay, proof, prices, timed=counts or not supply)
    names = {face.name for piece in pieces for face in piece.card.faces}
    return {
        "from_hand": tuple(familiar(text, names) for text in from_hand(replay, schedule)),
        **price(replay, schedule)._asdict(),
        "earliest_turn": schedule.timetable and schedule.timetable.start,
        "turn_replayed": schedule.replayed,
        "parts": tuple(_parts(replay, schedule, offers)),
        "starting_mana": _cost(schedule.to_start),
    }


def _price(real: Prop) -> tuple[Pip, ...]:
    """A token costs what the card that makes it does."""
    assert real.card
    return pips_of(real.card.faces[0].cost or ())


def _parts(replay: Replay, schedule: Schedule, offers: Mapping[Prop, Sequence[Prop]]) -> Iterator[Part]:
    waiting = {thing.label for thing in schedule.waiting}
    tapped = {e.what.label for played in opening_moves(replay) for e in played.after.log if e.made and e.what}
    for thing in pieces_in(replay):
        assert thing.card
        own = [one for one in schedule.preparations if one.thing is thing and one.kind != "lead in"]
        yield Part(
            cards=(thing.card.name,),
            zone="hand" if thing.zone == "command" else thing.zone,
            mana=_cost(pip for one in own if one.brings_it_out for pip in one.cost),
            then=_cost(pip for one in own if not one.brings_it_out for pip in one.cost),
            waits=thing.label in waiting,
            tapped_for_mana=thing.label in tapped,
        )
    for prop, reals in offers.items():
        if reals and prop.zone in ("battlefield", "hand"):
            cards = [real for real in reals if not real.token]
            enough = len(cards) >= prop.count  # or else one card that makes tokens is taken to make them all
            yield Part(
                cards=tuple(dict.fromkeys(real.card.name for real in (cards if enough else reals) if real.card)),
                count=prop.count if enough else 1,
                zone=prop.zone,
                is_piece=False,
                waits=prop.called in waiting,
                tapped_for_mana=prop.called in tapped,
            )


def _cost(pips: Iterable[Pip]) -> Cost:
    return tuple(pip.colors for pip in pips)
