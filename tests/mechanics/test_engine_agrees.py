"""What a row says that an effect gives covers the events that the engine logs when it plays that effect.

Nothing here names a resource. For each event that the engine logs and that text could see, the row of that event
must have a cause among the gifts of the effect's transitions.
"""

import pytest
from game.tabletop import Table, card, relic

from loopfinder.mechanics.abilities import transitions_of
from loopfinder.mechanics.bodies import Bodies
from loopfinder.mechanics.events import causes
from loopfinder.mechanics.registry import EVENT_ROWS
from loopfinder.mechanics.stand_ins import stand_ins
from loopfinder.mechanics.wiring import Room, Scope, Wiring
from loopfinder.oracle import ir

EFFECTS = [
    "You gain 2 life.",
    "Each opponent loses 1 life.",
    "Draw a card.",
    "Each opponent draws a card.",
    "Mill two cards.",
    "Each opponent mills a card.",
    "Discard a card.",
    "Scry 1.",
    "Surveil 1.",
    "Proliferate.",
    "Investigate.",
    "You get {E}.",
    "Each opponent gets a poison counter.",
    "Create a 1/1 green Elf creature token.",
    "Create a token that's a copy of target creature you control.",
    "Put a +1/+1 counter on target creature you control.",
    "Remove a +1/+1 counter from target creature you control.",
    "Double the number of each kind of counter on target creature you control.",
    "This artifact deals 1 damage to each opponent.",
    "This artifact deals 1 damage to target creature you control.",
    "Tap target creature you control.",
    "Tap target creature you control, then untap it.",
    "Sacrifice a creature.",
    "Destroy target creature you control.",
    "Exile target creature you control.",
    "Return target creature you control to its owner's hand.",
    "Exile target creature you control, then return it to the battlefield under its owner's control.",
    "Return target creature card from your graveyard to the battlefield.",
    "Return target creature card from your graveyard to your hand.",
    "Exile target creature card from your graveyard.",
    "Manifest the top card of your library.",
]
# The graph leaves some events out unless a card could see them.
OX = (
    "This creature enters with a +1/+1 counter on it.\n"
    "Whenever this creature becomes the target of a spell, scry 1.\n"
    "Whenever one or more +1/+1 counters are put on this creature, this creature gains trample until end of turn."
)


def pattern_of(event):
    """Give the text's way of saying "whenever this happens"."""
    who = ir.YOU if event.who == 0 else ir.OPPONENTS
    if event.kind == "move":
        about_a_card = event.origin != "graveyard" or event.to == "battlefield"
        return ir.On("move", ir.Filter(zone=None), origin=event.origin, to=event.to if about_a_card else None)
    detail = (event.detail,) if event.kind in ("action", "counters") else ()
    player = event.what is not None and event.what.kind == "player"
    return ir.On(event.kind, who if player and event.kind == "damage" else what_of(event), who, detail=detail)


def what_of(event):
    if event.kind != "counters" or event.what.kind != "player":
        return None
    return ir.YOU if event.what.id == 0 else ir.OPPONENTS


def plain(resource):
    """Two lists of bodies have the same names, but not the same objects."""
    return tuple(map(repr, resource)) if isinstance(resource, tuple) else resource


@pytest.mark.parametrize("text", EFFECTS)
def test_the_gifts_cover_the_log(text):
    source, ox, dead, held = relic("{0}: " + text), card(OX, size="3/3"), card(), card()
    table = Table(source, ox, graveyard=[dead], hand=[held])
    table.use(source)
    # An unknown card's move is told by the event that comes with it, such as a draw.
    unknown = {"library", "hand"}
    events = [e for e in table.log if e.kind != "move" or e.origin not in unknown or e.to == "battlefield"]
    watched = [event for event in events if event.kind in EVENT_ROWS and EVENT_ROWS[event.kind].causes]
    assert [event for event in watched if event.kind != "activate"]

    cards = [source, ox, dead, held]
    given = {plain(gift) for one in transitions_of(cards) if one.texts & 1 for gift in one.gives}
    wiring = Wiring(Bodies(cards, (), stand_ins(cards)), Room())
    scope = Scope(wiring.bodies.all[-1], 0, 0, "a watcher")
    for event in watched:
        seen = {plain(resource) for resource, _ in causes(wiring, scope, pattern_of(event))}
        assert seen & given, f"nothing is given for {event.kind} {event.detail} {event.origin} {event.to}"
