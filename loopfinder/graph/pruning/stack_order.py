"""Drops the chains that balance on paper, but that the order of the stack does not allow."""

from __future__ import annotations

from collections.abc import Collection
from functools import lru_cache

from loopfinder.graph.net import Firing, claims_of
from loopfinder.mechanics.bodies import Body
from loopfinder.mechanics.transition import NO_CLAIMS, Resource, Transition, is_port, kind_of


def is_playable(firing: Firing) -> bool:
    """No card is in two places, and nothing waits for an empty stack where the stack is never empty."""
    if not NO_CLAIMS.joined(claims_of(firing)) or any(transition.clashes_with(firing) for transition in firing):
        return False
    if any(_counters_what_it_needs_back(firing, cast) for cast in firing if "spell" in cast.needs):
        return False
    if not any(transition.slow for transition in firing):
        return True
    # A spell that is copied and never cast has to stay on the stack.
    held = {transition.copies for transition in firing} - {None, *(transition.casts for transition in firing)}
    return not held and not _set_off_by(firing, ())


def too_soon(firing: Firing) -> Transition | None:
    """Give a trigger that alone brings back the very card whose casting set it off. That card is still on the stack."""
    for trigger in firing:
        match trigger.sees:
            case ("cast", spell) if trigger.gives:
                if _comes_back_only_on(firing, spell, [trigger.sees]):
                    return trigger
    return None


def _counters_what_it_needs_back(firing: Firing, counterspell: Transition) -> bool:
    """Its target is still on the stack while the triggers of either spell resolve."""
    match [transition.casts for transition in firing if "spell" in transition.gives]:
        case [Body() as target]:
            return _comes_back_only_on(firing, target, [("cast", target), ("cast", counterspell.casts)])
    return False


def _comes_back_only_on(firing: Firing, card: object, events: Collection[Resource]) -> bool:
    places = {("graveyard", card), ("on", card)}
    takers = [t for t in firing if t.pick and not places.isdisjoint(t.needs) and not t.pick[1].prop]
    return bool(takers) and _set_off_by(firing, events).issuperset(takers)


def _set_off_by(firing: Firing, events: Collection[Resource]) -> set[Transition]:
    """Give those that follow at once from these events, or from one another, and from nothing else."""
    causes = {transition: cause for transition in firing if (cause := _cause(transition))}
    givers = {cause: {t for t in firing if cause in t.gives} for cause in causes.values()}
    found = set(causes)
    while len(kept := {t for t in found if causes[t] in events or givers[causes[t]] <= found}) < len(found):
        found = kept
    return found


@lru_cache(maxsize=2048)
def _cause(transition: Transition) -> Resource | None:
    """Give what it follows at once, unless it waits for a player or for a later step."""
    if transition.play or transition.serves or transition.sees in ("turn", "combat"):
        return None
    on_the_stack = (r for r in transition.needs if is_port(r) or kind_of(r) in ("resolves", "may copy"))
    return transition.sees or next(on_the_stack, None)
