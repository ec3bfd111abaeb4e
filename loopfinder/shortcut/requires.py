"""Says what must be in place before a line can start."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import dropwhile
from typing import NamedTuple

from loopfinder.analysis.timing.preparations import is_a_copy, pieces_in
from loopfinder.analysis.timing.schedule import mana_to_start, must_be_ready, opening_moves
from loopfinder.check.proof import Proof
from loopfinder.english import counted, plural, sentence, series
from loopfinder.game import marks
from loopfinder.game.objects import BLANK, YOU, GameObject
from loopfinder.game.starting_counters import SPEED
from loopfinder.mechanics.props import Prop
from loopfinder.oracle import ir
from loopfinder.search.replay import Replay
from loopfinder.shortcut.names import kind_name, name_of, names_of, piece_name
from loopfinder.shortcut.wording import cost_of

_PLACES = {
    "battlefield": "on the battlefield",
    "hand": "in your hand",
    "graveyard": "in your graveyard",
    "exile": "in exile",
    "library": "in your library",
    "command": "in the command zone",
}


def places(replay: Replay) -> list[str]:
    """Say where the combo's own cards start."""
    by_place: dict[str, list[str]] = {}
    for thing in pieces_in(replay):
        notes = _notes(replay, thing)
        by_place.setdefault(thing.zone, []).append(
            piece_name(thing.label) + (f" ({', '.join(notes)})" if notes else "")
        )
    return [sentence(f"{series(by_place[zone])} {place}") for zone, place in _PLACES.items() if zone in by_place]


def _notes(replay: Replay, thing: GameObject) -> list[str]:
    others = replay.laid_out.objects
    links = {"on": thing.host, "exiled with": thing.exiled_by, "paired with": thing.paired}
    notes = [f"{how} {name_of(others[id])}" for how, id in links.items() if id is not None and id in others]
    if is_a_copy(thing):
        notes.append(f"copying {kind_name(thing.face)}")
    if thing.card and thing.face in thing.card.faces[1:]:
        notes.append(f"as {thing.face.name}")
    return notes + ([f"naming {thing.chosen}"] if thing.chosen and not thing.chosen.isdigit() else [])


class Requirements(NamedTuple):
    requires: tuple[str, ...]
    needs: tuple[str, ...]  # the same, without the mana to start


def requirements(replay: Replay, proof: Proof, assumed: Iterable[str] = ()) -> Requirements:
    """Give the props, and the real cards in their place wherever the claim depends on which they are."""
    real = [*dict.fromkeys(prop.card for prop in proof.certificate.start.props if prop.card)]
    real = [name for name in real if all(piece.card.name != name for piece in replay.line.start.pieces)]
    owed = [f"the figures are for {series(real)} in the place of the props"] if real and _differs(replay, proof) else []
    pips = mana_to_start(replay, proof)
    mana = [f"You have {cost_of(pips)} to start."] if pips else []
    table = [sentence(text) for text in _on_the_table(replay)]
    facts = dict.fromkeys((*_taken_to_happen(replay), *(proof.claim.facts if replay.line.finishes else ())))
    rest = [*(sentence(text) for text in (*facts, *owed)), *assumed]
    return Requirements((*table, *mana, *rest), (*table, *rest))


def _differs(replay: Replay, proof: Proof) -> bool:
    """Say whether the real cards change what a pass yields, what attacks, or who loses."""
    if not proof.loop:
        return (proof.claim.outcome == "win") != replay.passes[0].after.over
    plain, real = replay.counted[0].ledger.net, proof.loop.passes[0].stretch.ledger.net
    changed = any(plain.get(name, 0) != real.get(name, 0) for name in plain | real if name != "mana")
    ending = proof.played_once.log if proof.played_once else []
    attackers = {event.what.face.name for event in ending if event.kind == "attack" and event.what}
    copied = any(prop.card in attackers for prop in proof.certificate.start.props)
    return changed or copied or ("mana" in proof.claim.results) != ("mana" in replay.gains)


def _on_the_table(replay: Replay) -> Iterator[str]:
    start, game = replay.line.start, replay.laid_out
    props = _merged(replay)
    mine = [_prop(replay, prop) for prop in props if prop.zone == "battlefield" and prop.seat == YOU]
    if mine:
        yield f"you control {series(mine)}"
    for prop in props:
        if prop.zone != "battlefield":
            yield f"""{"your" if prop.seat == YOU else "an opponent's"} {prop.zone} holds {_prop(replay, prop)}"""
        elif prop.seat != YOU:
            yield f"an opponent controls {_prop(replay, prop)}"
    if start.library_face is not BLANK:
        yield f"your library holds as many {plural(kind_name(start.library_face))} as the passes take"
    for thing in _stocked(replay):
        held = series([counted(count, f"{kind} counter") for kind, count in thing.counters])
        yield f"you have {held}" if thing.id == YOU else f"{name_of(thing)} has {held}"
    if any(answer.topic == "counters" and answer.of == SPEED and answer.picks[0] for answer in replay.line.layout):
        yield f"your speed is {game.objects[YOU].mark(marks.named(SPEED))}"
    for answer in replay.line.layout:
        hosts = (thing.host for thing in pieces_in(replay) if thing.label == answer.of)
        if answer.topic == "option" and answer.of and answer.picks[0] and not any(hosts):
            yield f"the counters that {piece_name(answer.of)} entered with have been removed"
    if ready := [thing for thing in game.zone("battlefield") if must_be_ready(replay, thing)]:
        yield f"{_these(ready)} {'is' if len(ready) == 1 else 'are'} free of summoning sickness"
    if start.extra_life:
        yield f"you have at least {start.table.life + start.extra_life:,} life"


def _taken_to_happen(replay: Replay) -> Iterator[str]:
    for step in replay.line.setup:
        if step.event:
            yield f"once, to start it, {step.event.text[0].lower()}{step.event.text[1:]}"
    yield from replay.passes[-1].after.facts


def _merged(replay: Replay) -> list[Prop]:
    """Props that were cut down until they read alike are counted together."""
    alike: dict[object, list[Prop]] = {}
    for prop in replay.line.start.props:
        alike.setdefault((prop.zone, prop.seat, prop.differ_in, _prop(replay, replace(prop, count=1))), []).append(prop)
    return [replace(some[0], count=sum(prop.count for prop in some)) for some in alike.values()]


def _these(things: list[GameObject]) -> str:
    return names_of(things, definite=True)


def _stocked(replay: Replay) -> list[GameObject]:
    stocked = {answer.of for answer in replay.line.layout if answer.topic == "counters" and answer.picks[0]}
    return [thing for thing in replay.laid_out.objects.values() if thing.label in stocked and thing.counters]


def _prop(replay: Replay, prop: Prop) -> str:
    face, one = prop.face, prop.count == 1
    noun = ("tapped " if prop.tapped else "") + kind_name(face) + (" token" if prop.token else "")
    rivals = (thing.face.words for thing in pieces_in(replay) if thing.zone == prop.zone)
    if prop.seat == YOU and not prop.token and any(face.words <= words for words in rivals):
        noun = f"other {noun}"
    if prop.zone != "battlefield" and face is not BLANK and "land" not in face.words:
        noun += " card"
    text = counted(prop.count, noun)
    events = (event for played in opening_moves(replay) for event in played.after.log)
    generic = next(filter(str.isdigit, face.cost or ()), "")
    if any(event.kind == "cast" and event.what and event.what.face is face for event in events) and generic:
        text += f" that {'costs' if one else 'cost'} {{{generic}}}"
    elif generic not in ("", "0"):
        text += f" with mana value {generic}"
    elif prop.dearest is not None:
        text += f" with mana value {prop.dearest}" + (" or less" if prop.dearest else "")
    if prop.differ_in and not one:
        text += f" with different {prop.differ_in}s"
    if prop.largest is not None:
        text += f" no larger than {prop.largest}/{prop.largest}"
    if face.abilities and "land" not in face.words:
        text += f" that {'taps' if one else 'each tap'} for {_mana_asked(replay, face)}"
    if face.cost and not face.cost[0].isdigit():
        text += f" with {{{face.cost[0]}}} in {'its' if one else 'each'} mana cost"
    return text


def _mana_asked(replay: Replay, source: ir.Face) -> str:
    """Any mana will do, unless the line goes on to spend a kind that nothing else makes."""
    last = replay.passes[-1]
    others = (event for event in last.log if event.what and event.what.face is not source)
    elsewhere = "".join(mana.colors for event in others for mana in event.made)
    opening = [event for played in replay.setup for event in played.after.log]
    once_tapped = dropwhile(lambda event: not (event.made and event.what and event.what.face is source), opening)
    paid = [*last.ledger.paid, *(pip for event in once_tapped for pip in event.paid)]
    kinds = sorted({pip.colors for pip in paid if len(pip.colors) == 1 and pip.colors not in elsewhere})
    return f"mana (including {series([f'{{{kind}}}' for kind in kinds])})" if kinds else "mana"
