"""What a pass yields, and where some number of them leave the players."""

from __future__ import annotations

from collections.abc import Iterator

from loopfinder.game.ledger import RESULTS
from loopfinder.game.life import LETHAL_POISON
from loopfinder.game.table import LIBRARY
from loopfinder.game.things import YOU
from loopfinder.proof.course import grows
from loopfinder.proof.growth import Amount
from loopfinder.proof.replay import Pass, Replay
from loopfinder.proof.standing import Standing, changes_in, counted_passes, yields_of
from loopfinder.shortcut.wording import amount_of, figure, numbered, sentence, series

_HARMS = {
    "life": "loses {} life",
    "poison": "gets {} poison counter(s)",
    "library": "loses {} card(s) from their library",
}


def each_pass(replay: Replay) -> str:
    first = counted_passes(replay)[0]
    life = changes_in(first)[YOU, "life"]
    gains = _amounts({**yields_of(first), "life": life})
    parts = [f"you are up {series(gains)}"] * bool(gains) + [f"you lose {-life:,} life"] * (life < 0)
    parts += _harms(first)
    if (waiting := len(first.after.stack) - len(first.before.stack)) > 0:
        parts.append(f"the stack grows by {waiting:,}, left to resolve after the loop")
    if grows(replay):
        return sentence(f"in the first pass {series(parts) or 'nothing is gained'}; later passes do more")
    return sentence(series(parts) or "nothing is gained or lost")


def _harms(one: Pass) -> Iterator[str]:
    changes, seats = changes_in(one), one.before.opponents
    for name, form in _HARMS.items():
        if losses := sorted(-changes[seat, name] for seat in seats if changes[seat, name] < 0):
            whom = "each opponent" if len(losses) == len(seats) > 1 else "an opponent"
            harm = form.format(f"{losses[0]:,}").replace("(s)", "s" * (losses[0] != 1))
            yield f"{whom} {harm}" + f" (one of them {losses[-1]:,})" * (losses[-1] > losses[0])


def _amounts(totals: dict[str, Amount]) -> list[str]:
    shown = [name for name in RESULTS if name in totals and not (isinstance(n := totals[name], int) and n <= 0)]
    if "counters" in shown and totals["counters"] == totals.get("power"):
        shown.remove("power")  # they are +1/+1 counters
    return [amount_of(name, totals[name]) for name in shown]


def end_state(replay: Replay, standing: Standing) -> str:
    """For every player, as the one who proposes it would say it."""
    gains = _amounts({name: total for name, total in standing.totals.items() if name in replay.gains})
    mine = f"I am then at {_state(standing, YOU, 'my')}" + f", and up {series(gains)}" * bool(gains)
    theirs = _opponents(standing, len(replay.line.start.table.opponent_life))
    return f"{sentence(mine)} {sentence(series(list(theirs)))}"


def _opponents(standing: Standing, count: int) -> Iterator[str]:
    alike: dict[str, list[str]] = {}
    for seat in range(1, count + 1):
        out = standing.out.get(seat)
        state = f"out in pass {out:,}" if out else f"at {_state(standing, seat, 'their')}"
        alike.setdefault(state, []).append(str(seat))
    for state, seats in alike.items():
        if len(seats) == count:
            yield f"{'every' if count > 1 else 'my'} opponent is {state}"
        else:
            yield f"opponents {series(seats)} are {state}" if seats[1:] else f"opponent {seats[0]} is {state}"


def _state(standing: Standing, seat: int, whose: str) -> str:
    library, room = standing.reserves[seat, "library"], standing.reserves[seat, "poison"]
    notes = [f"{numbered(library, 'card') if library else 'no cards'} in {whose} library"] * (library != LIBRARY)
    if isinstance(room, int) and room < LETHAL_POISON:
        notes.append(numbered(LETHAL_POISON - room, "poison counter"))
    return f"{figure(standing.reserves[seat, 'life'])} life" + f" with {series(notes)}" * bool(notes)
