"""Finds the earliest turn on which a line can start, and what has to wait a turn before it does."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from loopfinder.analysis.timing.preparations import Preparation, Prices, lead_ins, preparations_for
from loopfinder.analysis.timing.rehearsal import played_from, rehearses
from loopfinder.analysis.timing.timetable import Job, Timetable, timetables
from loopfinder.check.proof import Proof
from loopfinder.game import layers
from loopfinder.game.credit import starting_mana
from loopfinder.game.objects import YOU, GameObject, Pip
from loopfinder.oracle import ir
from loopfinder.search.follow import Played
from loopfinder.search.replay import Replay
from loopfinder.value import Value


class Schedule(Value):
    preparations: Sequence[Preparation]
    to_start: Sequence[Pip]
    waiting: Sequence[GameObject]  # that are of no use on the turn on which they arrive
    assumes_energy: bool
    timetable: Timetable | None = None
    works: bool = False  # or else the timetable is only known to fit the mana

    @property
    def replayed(self) -> bool:
        """Say whether all of it was played, with nothing assumed."""
        return self.works and not self.assumes_energy and not any(one.is_assumed for one in self.preparations)


def schedule_of(replay: Replay, proof: Proof, prices: Prices, timed: bool) -> Schedule:
    """Only one that is `timed` has a timetable."""
    once = proof.loop is None
    waiting = [thing for thing in replay.laid_out.zone("battlefield") if _has_to_wait(replay, thing, once)]
    energy = bool(replay.laid_out.objects[YOU].counter("energy"))
    plain = Schedule(preparations_for(replay, prices), mana_to_start(replay, proof), waiting, energy)
    if not timed:
        return plain
    options = [plain.preparations]
    if leading := [] if once else lead_ins(replay, plain.preparations):
        options.append([*plain.preparations, *leading])
    found = [_timed(replay, plain, preparations, once) for preparations in options]
    return min(found, key=lambda one: (not one.works, one.timetable.start if one.works and one.timetable else 0))


def _timed(replay: Replay, plain: Schedule, preparations: Sequence[Preparation], once: bool) -> Schedule:
    tables = list(_worth_trying(plain, preparations))
    works = next((table for table in tables if rehearses(replay, preparations, table, once)), None)
    table = works or tables[0]
    table = table._replace(start=table.start + _turns_waited(replay))
    return replace(plain, preparations=preparations, timetable=table, works=works is not None)


def _turns_waited(replay: Replay) -> int:
    """Count the turns of yours that a set-up waits for, by passing the turn."""
    events = (event for played in replay.setup if played.move.passes for event in played.after.log)
    return sum((event.kind, event.detail, event.who) == ("begin", "untap", YOU) for event in events)


def _worth_trying(plain: Schedule, preparations: Sequence[Preparation]) -> Iterator[Timetable]:
    """Go on until the last turn has nothing else to do, and mana for all that the line and its lands might pay."""
    jobs = [
        Job(len(one.cost), tuple(map(preparations.index, one.after)), one.waits, _settles(one, plain.waiting))
        for one in preparations
    ]
    lands = sum(one.kind == "play" for one in preparations)
    spared = sum(len(one.cost) for one in preparations if one.kind == "lead in")
    tables = timetables(jobs, max(0, len(plain.to_start) - spared), lands)
    free_from = next(timetables([job._replace(settles=True) for job in jobs], len(plain.to_start) + lands)).start
    return takewhile(lambda table: table.start <= free_from + bool(lands), tables)


def _settles(one: Preparation, waiting: Sequence[GameObject]) -> bool:
    taps_it = one.ability is not None and (bool(one.ability.symbol) or one.ability.loyalty is not None)
    return taps_it or (one.kind != "play" and one.brings_it_out and one.thing in waiting)


def opening_moves(replay: Replay) -> list[Played]:
    return [*replay.setup, *(played for one in (*replay.warm_up, *replay.passes[:2]) for played in one.played)]


def mana_to_start(replay: Replay, proof: Proof) -> list[Pip]:
    """A real card in a prop's place may cost more."""
    log = (event for played in opening_moves(replay) for event in played.after.log)
    return max(starting_mana(log) if replay.line.start.on_credit else [], list(proof.claim.starting_mana), key=len)


def must_be_ready(replay: Replay, thing: GameObject) -> bool:
    """Say whether it taps or attacks as a creature without haste, if only later in the line (CR 302.6)."""
    before = replay.laid_out
    for played in opening_moves(replay):
        events = (event for event in played.after.log if event.what and event.what.id == thing.id)
        if thing.id in before.objects and any(event.kind == "attack" or event.detail == "symbol" for event in events):
            found = layers.traits(before, before.objects[thing.id]).words
            if "creature" in found and "haste" not in found:
                return True
        before = played.after
    return False


def _has_to_wait(replay: Replay, thing: GameObject, once: bool) -> bool:
    """The line may use it at once only because it can, so it is tried with the permanent just arrived."""
    entries = (one for one in thing.face.abilities if isinstance(one, ir.Enters) and one.what is ir.SELF)
    tapped = any(one.tapped and not one.condition for one in entries)
    if not tapped and not must_be_ready(replay, thing):
        return False
    game = replay.laid_out.copy()
    for one in game.zone("battlefield"):
        if one.label == thing.label:
            game.put(one.but(sick=True, tapped=tapped or one.tapped))
    log = played_from(replay, game, once)
    spent = (event for played in opening_moves(replay) for event in played.after.log)
    return log is None or len(starting_mana(log)) > len(starting_mana(spent))
