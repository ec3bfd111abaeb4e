"""Chains that balance on paper, but that the order of the stack does not allow."""

from __future__ import annotations

from loopfinder.graph.net import NO_CLAIMS, Firing, Resource, Transition, claims_of, is_port, kind_of


def is_playable(firing: Firing) -> bool:
    """No card is in two places, and nothing waits for an empty stack where the stack is never empty."""
    if not NO_CLAIMS.joined(claims_of(firing)) or any(transition.clashes_with(firing) for transition in firing):
        return False
    if not any(transition.slow for transition in firing):
        return True
    # A spell that is copied and never cast has to stay on the stack.
    held = {transition.copies for transition in firing} - {None, *(transition.casts for transition in firing)}
    return not held and not _set_off_by(firing, None)


def too_soon(firing: Firing) -> Transition | None:
    """A trigger that alone brings back the very card whose casting set it off. That card is still on the stack."""
    for trigger in firing:
        match trigger.sees:
            case ("cast", spell) if trigger.gives:
                takers = [t for t in firing if t.pick and ("graveyard", spell) in t.needs and not t.pick[1].prop]
                if takers and _set_off_by(firing, trigger.sees).issuperset(takers):
                    return trigger
    return None


def _set_off_by(firing: Firing, event: Resource | None) -> set[Transition]:
    """Those that follow at once from this event, or from one another, and from nothing else."""
    causes = {transition: cause for transition in firing if (cause := _cause(transition))}
    givers = {cause: {t for t in firing if cause in t.gives} for cause in causes.values()}
    found = set(causes)
    while len(kept := {t for t in found if causes[t] == event or givers[causes[t]] <= found}) < len(found):
        found = kept
    return found


def _cause(transition: Transition) -> Resource | None:
    """What it follows at once, unless it waits for a player or for a later step."""
    if transition.play or transition.serves or transition.sees in ("turn", "combat"):
        return None
    on_the_stack = (r for r in transition.needs if is_port(r) or kind_of(r) in ("resolves", "may copy"))
    return transition.sees or next(on_the_stack, None)
