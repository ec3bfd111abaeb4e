"""What must be in place before a line can start."""

from __future__ import annotations

from collections.abc import Iterator

from loopfinder.game import layers
from loopfinder.game.things import BLANK, YOU, Thing
from loopfinder.proof.replay import Proof, payments
from loopfinder.search.props import Prop
from loopfinder.search.start import COUNTERS
from loopfinder.shortcut.wording import cost_of, counted, name_of, sentence, series
from loopfinder.solver.balance import shortfall

_PLACES = {
    "battlefield": "on the battlefield",
    "hand": "in your hand",
    "graveyard": "in your graveyard",
    "command": "in the command zone",
}


def places(proof: Proof) -> list[str]:
    """Where the combo's own cards start."""
    game = proof.laid_out
    by_place: dict[str, list[str]] = {}
    for thing in game.things.values():
        if thing.named:
            host = game.things.get(thing.host or -1)
            copying = thing.card and thing.face.name != thing.card.faces[0].name
            notes = [f"on {name_of(host)}"] if host else [f"copying {thing.face.name}"] if copying else []
            notes += [f"naming {thing.chosen}"] if thing.chosen and not thing.chosen.isdigit() else []
            by_place.setdefault(thing.zone, []).append(thing.label + (f" ({', '.join(notes)})" if notes else ""))
    return [f"{series(sorted(by_place[zone]))} {place}." for zone, place in _PLACES.items() if zone in by_place]


def requires(proof: Proof) -> list[str]:
    """The props."""
    return [sentence(text) for text in _requirements(proof)]


def _requirements(proof: Proof) -> Iterator[str]:
    start, game = proof.line.start, proof.laid_out
    yield from map(_prop, start.props)
    if start.library_face is not BLANK:
        yield f"your library holds a {start.library_face.name} for each pass"
    for answer in proof.line.layout:
        for thing in game.things.values():
            if answer.topic == COUNTERS + thing.label and answer.picks[0]:
                held = series([counted(count, f"{kind} counter") for kind, count in thing.counters])
                yield f"you have {held}" if thing.id == YOU else f"{thing.label} has {held}"
    if ready := [name_of(thing) for thing in game.zone("battlefield") if _must_be_ready(proof, thing)]:
        names = list(dict.fromkeys(ready))
        yield f"{series(names)} {'is' if len(names) == 1 else 'are'} free of summoning sickness"
    if start.extra_life:
        yield f"you have at least {start.table.life + start.extra_life} life"
    first = (*proof.setup, *(played for one in (*proof.warm_up, proof.passes[0]) for played in one.played))
    if start.on_credit and (pips := shortfall(payments(event for played in first for event in played.after.log))):
        yield f"you have {cost_of(pips)} to start"
    for step in proof.line.setup:
        if step.event:
            yield f"once, to start it: {step.event.text[0].lower()}{step.event.text[1:]}"
    yield from proof.passes[-1].after.facts


def _must_be_ready(proof: Proof, thing: Thing) -> bool:
    found = layers.traits(proof.laid_out, thing).words
    first = (*proof.setup, *(proof.warm_up or proof.passes)[0].played)
    events = (event for played in first for event in played.after.log if event.what and event.what.id == thing.id)
    return (
        "creature" in found and "haste" not in found and any(e.kind == "attack" or e.detail == "symbol" for e in events)
    )


def _prop(prop: Prop) -> str:
    noun = prop.face.name.removeprefix("plain ").removeprefix("mana ") + " token" * prop.token
    if prop.zone != "battlefield":
        whose = "your" if prop.seat == YOU else "an opponent's"
        noun += "" if prop.face is BLANK or "land" in prop.face.words else " card"
        free = " that costs {0}" if prop.zone == "hand" and prop.face.cost and prop.count == 1 else ""
        return f"{whose} {prop.zone} holds {counted(prop.count, noun)}{free}"
    some = counted(prop.count, ("tapped " if prop.tapped else "") + noun)
    if prop.face.name.startswith("mana "):
        some += " that taps for mana" if prop.count == 1 else " that tap for mana"
    if prop.face.cost and not prop.face.cost[0].isdigit():
        some += f" with {{{prop.face.cost[0]}}} in the mana cost"
    return (
        f"you {'also ' * (not prop.makes_mana)}control {some}" if prop.seat == YOU else f"your opponents control {some}"
    )
