"""Decides which cards are worth bringing into a chain as mere bodies. For any other, a prop does as well."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cache

from loopfinder.graph.net import Net, Takers
from loopfinder.mechanics.bodies import Body, Cards, union
from loopfinder.mechanics.transition import Resource, Transition, is_port, kind_of

_READY = ("untapped", "tappable", "fresh", "tap", "untap", "kept", "mana", "activate", "use", "hasty")
_COUNTERS = ("counter", "counters", "without", "bare", "survives")
_ASPECTS = dict.fromkeys(_READY, "ready") | dict.fromkeys(_COUNTERS, "counters") | {"damage": "hurt", "hurt": "hurt"}
_PRESENCE = "presence"
_MATERIAL = {
    "on",
    "copy on",
    "hand",
    "resolves",
    "enters",
    "untapped",
    "combat",
    "turn",
    "counter",
    "counters",
    "without",
}


def barred_in(net: Net) -> dict[Transition, Cards]:
    """Give each transition the mere bodies that a chain must have already, for their own text, to use it."""
    lively = lively_among(net.alive, net.takers)
    anyhow = union(lively.values())
    barred = {}
    for transition in net.alive:
        # It takes a text for a body to deal damage outside combat.
        mere = 0 if kind_of(transition.sees) == "deals" else transition.cards & ~transition.texts
        if mere & anyhow:
            aspects = {aspect for aspect, _ in _aspects((*transition.inputs, *transition.gives), mere)}
            mere &= ~(union(lively.get(aspect, 0) for aspect in aspects) if aspects else anyhow)
        barred[transition] = mere
    return barred


def is_about_itself(transition: Transition, net: Net) -> bool:
    """It is paid for with its own card, or set off by what happens to that."""
    causes = [giver.sees for port in filter(is_port, transition.needs) for giver in net.givers[port] if giver.sees]
    inputs = [resource for resource in transition.inputs if kind_of(resource) != "attach"]  # that only finds it a host
    own = [*inputs, *causes[: len(causes) == 1]]
    return any(_aspects(own, transition.texts))


def lively_among(transitions: list[Transition], takers: Takers) -> dict[str, Cards]:
    """Give the cards whose own text makes something of their coming and going, tapping, counters or damage."""

    @cache
    def productive(resource: Resource) -> bool:
        if kind_of(resource) in _MATERIAL:
            return True
        return is_port(resource) and any(t.makes or any(map(productive, t.gives)) for t in takers.get(resource, ()))

    lively: dict[str, Cards] = {}
    for transition in transitions:
        if transition.whole or transition.sees:
            own = list(_aspects(transition.inputs, transition.texts))
            own += _aspects(transition.gives, transition.texts) if transition.whole else ()
            if own and (transition.makes or any(map(productive, transition.gives))):
                for aspect, body in own:
                    # It enters untapped, and if its own text keeps counters off, without any.
                    on_entering = aspect == "ready" or (aspect == "counters" and not transition.inputs)
                    for one in (aspect, _PRESENCE) if on_entering else (aspect,):
                        lively[one] = lively.get(one, 0) | body.cards
    return lively


def _aspects(resources: Iterable[Resource], cards: Cards) -> Iterator[tuple[str, Body]]:
    for resource in resources:
        if isinstance(resource, tuple) and isinstance(kind := resource[0], str):
            body = resource[2] if kind in ("reaches", "linked") else resource[1]
            if isinstance(body, Body) and body.cards & cards and kind != "deals":
                yield _ASPECTS.get(kind, _PRESENCE), body
