"""Gives a proof's moves as data, each with the table after it, for whatever steps through a line."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from loopfinder.api.results import Frame, Objects, Seat
from loopfinder.check.encoding import to_json
from loopfinder.check.player import Played, Stretch
from loopfinder.check.proof import Proof
from loopfinder.game import layers
from loopfinder.game.objects import BLANK, YOU, Event, GameObject, Mana
from loopfinder.game.state import Game
from loopfinder.search import follow
from loopfinder.shortcut.steps import steps_of


def evidence(proof: Proof) -> dict[str, Any]:
    """Give the fields that a line has only where certificates were asked for."""
    return {"certificate": to_json(proof.certificate), "playback": _frames(proof)}


def _frames(proof: Proof) -> tuple[Frame, ...]:
    """Give the start, and then the set-up and one pass, or the whole of a win without a loop."""
    parts: dict[str, Stretch | None] = {"setup": proof.played_once}
    if proof.loop:
        parts = {"setup": proof.loop.setup, "pass": proof.loop.passes[0].stretch}
    assert parts["setup"]
    moves = [(part, played) for part, stretch in parts.items() if stretch for played in stretch.played]
    first, *left = _mana_left(
        [pip.colors for pip in proof.claim.starting_mana], [played.after.log for _, played in moves]
    )
    start = Frame(part="start", move="start", mana=first, **_table(parts["setup"].before))
    return start, *(_frame(part, played, mana) for (part, played), mana in zip(moves, left, strict=True))


def _mana_left(starting: Sequence[str], logs: Sequence[list[Event]]) -> Iterator[tuple[str, ...]]:
    """Give the mana at first and after each move. A cost takes what the later ones can best do without."""
    pool = [Mana(colors, kept=True) for colors in starting]
    wanted = Counter(pip.colors for log in logs for event in log for pip in event.paid)
    yield tuple(starting)
    for log in logs:
        if any(event.kind == "begin" for event in log):  # CR 106.4
            pool = [mana for mana in pool if mana.kept]
        pool += [mana for event in log for mana in event.made]
        for pip in sorted((pip for event in log for pip in event.paid), key=lambda pip: len(pip.colors)):
            wanted[pip.colors] -= 1
            held = Counter(mana.colors for mana in pool)
            if fitting := [*filter(pip.takes, pool)] or pool:
                pool.remove(min(fitting, key=lambda one: (len(one.colors), wanted[one.colors] - held[one.colors])))
        yield tuple(sorted(mana.colors for mana in pool))


def _frame(part: str, played: Played, left: tuple[str, ...]) -> Frame:
    move, log = played.move, played.after.log
    thing, ability = move.thing, move.ability or (move.thing and move.thing.ability)
    source = thing.context.source if thing and thing.kind == "ability" and thing.context else thing
    users = [source] if source else [event.what for event in log if event.kind == "use" and event.what]
    return Frame(
        part=part,
        move="tap for mana" if move.kind == "activate" and not thing else move.kind,
        told=" ".join(step.text for step in steps_of([follow.Played(*played, free=False)])),
        mana=left,
        cards=tuple(map(_name, users)),
        ability=ability.text if ability else None,
        targets=_objects_of(log, "target"),
        mana_paid=tuple(pip.colors for event in log for pip in event.paid),
        mana_made=tuple(mana.colors for event in log for mana in event.made),
        tapped=_objects_of(log, "tap"),
        sacrificed=_objects_of(log, "sacrifice"),
        discarded=_objects_of(log, "discard"),
        **_table(played.after),
    )


def _objects_of(log: list[Event], kind: str) -> tuple[str, ...]:
    return tuple(_name(event.what) for event in log if event.kind == kind and event.what)


def _name(thing: GameObject) -> str:
    if thing.kind == "player":
        return "you" if thing.id == YOU else f"opponent {thing.id}"
    if thing.kind == "ability" and thing.context:
        return f"ability of {_name(thing.context.source)}"
    return thing.face.name + (" token" if thing.kind == "token" else "")


def _table(game: Game) -> dict[str, Any]:
    seats = (game.objects[seat] for seat in sorted(game.seats))
    return {
        "players": tuple(Seat(seat=one.id, life=one.life, library=game.size_of("library", one.id)) for one in seats),
        "objects": tuple(_objects(game)),
        "stack": tuple(_name(game.objects[id]) for id in reversed(game.stack)),
    }


def _objects(game: Game) -> Iterator[Objects]:
    alike = Counter[Objects]()
    for thing in game.objects.values():
        if thing.zone not in ("table", "stack") and not (thing.zone == "library" and thing.label == BLANK.name):
            sized = thing.zone == "battlefield" and layers.has(game, thing, "creature")
            one = Objects(
                name=_name(thing),
                zone=thing.zone,
                seat=thing.controller,
                tapped=thing.tapped,
                size="{}/{}".format(*layers.size(game, thing)) if sized else None,
                counters=tuple(f"{count} {kind}" for kind, count in thing.counters),
                attached_to=_name(game.objects[thing.host]) if thing.host in game.objects else None,
            )
            alike[one] += thing.count
    yield from (replace(one, count=count) for one, count in alike.items())
