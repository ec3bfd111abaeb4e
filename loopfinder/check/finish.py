"""Checks a finish: the plays that are made once after a loop, with what it has piled up."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from loopfinder.check.loop import CheckedLoop
from loopfinder.check.player import Played, Stretch
from loopfinder.check.playout import Payments
from loopfinder.check.refusal import Fault, Refusal
from loopfinder.game.credit import starting_mana
from loopfinder.game.objects import BLANK, YOU, Event, GameObject, Pip
from loopfinder.game.table import LARGEST


def plays_of(ending: Stretch) -> list[Played]:
    """Give the spells and activations that come after the loop has stopped."""
    stacks = [ending.before.stack, *(played.after.stack for played in ending.played)]
    stopped = stacks.index(()) if () in stacks else len(stacks)
    return [one for one in ending.played[stopped:] if one.move.kind in ("play", "activate") and one.move.seat == YOU]


def check_plays(loop: CheckedLoop, ending: Stretch) -> None:
    """A finish plays only the pieces and the tokens that they have made, and uses up no prop. Raises Refusal."""
    for move, after in plays_of(ending):
        spent = [event.what for event in after.log if event.kind == "move" and event.what]
        if any(thing and is_a_prop(loop, thing) for thing in (move.thing, *spent)):
            raise Refusal(Fault.BAD_ENDING, "a finish neither plays a prop nor uses one up")


def is_a_prop(loop: CheckedLoop, thing: GameObject) -> bool:
    if thing.kind == "token":
        return thing.id in loop.setup.before.objects
    return thing.kind == "card" and not thing.named and thing.face is not BLANK and thing.owner == YOU


def checked_mana(loop: CheckedLoop, passes: Sequence[Payments], ending: Stretch, own: Sequence[Pip]) -> tuple[Pip, ...]:
    """Give the starting mana of a loop with its ending, where the loop has its `own`. Raises Refusal."""
    steps = [at for at, event in enumerate(ending.log) if event.kind == "begin"]
    if starting_mana(ending.log[min(steps, default=len(ending.log)) if loop.start.on_credit else 0 :]):
        raise Refusal(Fault.UNPAID, "in the ending")
    needed = mana_to_start(loop, passes, ending.log) if loop.start.on_credit else own
    if len(needed) > len(own) + LARGEST:
        raise Refusal(Fault.UNPAID, "in the ending")
    return tuple(needed if len(needed) > len(own) else own)


def mana_to_start(loop: CheckedLoop, passes: Sequence[Payments], ending: Sequence[Event]) -> list[Pip]:
    """Audit the set-up, the passes and the ending as one stretch."""
    useful = sum(len(event.paid) for event in ending)  # any further pass pays for itself, and is not needed
    each = _one_by_one(passes, useful)
    first, later = [*next(each, ()), *next(each, ())], [event for events in each for event in events]
    later.sort(key=lambda event: not event.made)  # the first two have shown what a pass must borrow
    return starting_mana([*loop.setup.log, *first, *later, *ending])


def _one_by_one(passes: Iterable[Payments], most_alike: int) -> Iterator[Sequence[Event]]:
    for events, times in passes:
        yield from [events] * min(times, most_alike)
