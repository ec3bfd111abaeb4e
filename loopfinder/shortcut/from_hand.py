"""Says how to get from cards in hand to the start of a line, and what that costs."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from loopfinder.analysis.timing.preparations import Preparation, pieces_in
from loopfinder.analysis.timing.schedule import Schedule
from loopfinder.english import sentence, times
from loopfinder.game import layers
from loopfinder.search.replay import Replay
from loopfinder.shortcut.names import name_of, names_of, piece_name
from loopfinder.shortcut.wording import cost_of

_DESTINATIONS = {
    "battlefield": "onto the battlefield",
    "graveyard": "into your graveyard",
    "exile": "into exile",
    "library": "into your library",
}


class Price(NamedTuple):
    mana_to_cast: int
    mana_to_start: int
    mana_for_props: int = 0

    @classmethod
    def of(cls, in_play: int, held: int, starting: int, props: int = 0) -> Price:
        """Work the price out. The starting mana pays first for the pieces that the line itself casts."""
        return cls(in_play + min(held, starting), max(0, starting - held), props)


def price(replay: Replay, schedule: Schedule) -> Price:
    in_play = sum(len(one.cost) for one in schedule.preparations if one.thing.named and one.kind != "lead in")
    held = sum(layers.mana_value(thing) for thing in pieces_in(replay) if thing.zone in ("hand", "command"))
    props = sum(len(one.cost) for one in schedule.preparations if not one.thing.named)
    # A lock has no mana to start, but its lands pay for a round.
    a_round = replay.passes[0].played if replay.line.start.goes_round else ()
    upkeep = sum(len(event.paid) for played in a_round for event in played.after.log)
    return Price.of(in_play, held, len(schedule.to_start) + upkeep, props)


def from_hand(replay: Replay, schedule: Schedule) -> Iterator[str]:
    """Give the order, the total mana, what must wait a turn, and the turn on which it can start."""
    cost, timetable = price(replay, schedule), schedule.timetable
    if plays := list(_plays(replay, schedule)):
        yield sentence(", then ".join(plays))
    if cost.mana_for_props:
        yield f"What else it needs takes {cost.mana_for_props} mana with this deck's cheapest cards."
    if sum(cost) > len(schedule.to_start):
        included = f", counting the {cost_of(schedule.to_start)} to start" if schedule.to_start else ""
        yield f"That is {sum(cost)} mana in all{included}."
    if waiting := [thing for thing in schedule.waiting if thing.named]:
        yield sentence(f"{names_of(waiting)} must survive until your next turn")
    if timetable:
        turn = f"turn {timetable.start}{'' if schedule.replayed else ' at best'}"
        free = any(one.kind == "supply" for one in schedule.preparations) and not cost.mana_for_props
        given = "what else it needs in place" if free else "no other mana"
        yield f"With one land a turn and {given}, it can start on {turn}."


def _plays(replay: Replay, schedule: Schedule) -> Iterator[str]:
    turns = schedule.timetable.turns if schedule.timetable else (0,) * len(schedule.preparations)
    own = [(turn, one) for turn, one in zip(turns, schedule.preparations, strict=True) if one.thing.named]
    own.sort(key=lambda entry: 0 if entry[1].kind == "play" else entry[0])
    for text, run in groupby(own, key=lambda entry: _told(replay, entry[1])):
        alike = list(run)
        turn, last = alike[-1]
        how_often = f" {times(len(alike))}" if alike[1:] else ""
        paid = f" for {cost_of(last.cost) or '{0}'}" if last.cost or last.kind in ("cast", "attach") else ""
        when = f" by turn {turn}" if turn and _is_dated(last) else ""
        yield text + paid + how_often + when


def _is_dated(one: Preparation) -> bool:
    return one.kind != "play" and not one.is_assumed


def _told(replay: Replay, one: Preparation) -> str:
    thing, name = one.thing, piece_name(one.thing.label) if one.thing.named else name_of(one.thing)
    match one.kind:
        case "attach":
            assert thing.host is not None
            return f"attach {name} to {names_of([replay.laid_out.objects[thing.host]], definite=True)}"
        case "transform":
            return f"transform {name}"
        case "stock":
            return f"put counters on {name}" + (" with its own ability" if one.ability else "")
        case "place":
            return f"get {name} {_DESTINATIONS[thing.zone]}"
    return f"{'play' if one.kind == 'play' else 'cast'} {name}"
