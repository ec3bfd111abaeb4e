"""Says what a pass yields, and where some number of them leave the players."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping

from loopfinder.check.loop import CheckedLoop
from loopfinder.check.playout import Totals
from loopfinder.check.reserves import changes_between
from loopfinder.english import numbered, sentence, series
from loopfinder.game.ledger import RESULTS
from loopfinder.game.life import LETHAL_POISON
from loopfinder.game.objects import YOU
from loopfinder.game.table import LIBRARY
from loopfinder.search.certify.growth import Amount
from loopfinder.search.replay import Pass, Replay
from loopfinder.shortcut.forecast import Outlook, outlook
from loopfinder.shortcut.wording import amount_of, figure

_HARMS = {
    "life": "loses {} life",
    "poison": "gets {} poison counter(s)",
    "library": "loses {} card(s) from their library",
}
_OF_PLAYERS = ("life", "library", "opponent_life", "poison", "opponent_mill", "opponent_draws")  # told with their state


def grows(replay: Replay) -> bool:
    return replay.passes[0].ledger.net != replay.passes[-1].ledger.net


def each_pass(replay: Replay) -> str:
    first = replay.counted[0]
    life = changes_between(first.before, first.after)[YOU, "life"]
    gains = _amounts({name: net for name, net in first.ledger.net.items() if name not in _OF_PLAYERS} | {"life": life})
    parts = [f"you are up {series(gains)}"] if gains else []
    if life < 0:
        parts.append(f"you lose {-life:,} life")
    parts += _harms(first)
    if (waiting := len(first.after.stack) - len(first.before.stack)) > 0:
        parts.append(f"the stack grows by {waiting:,}, left to resolve after the loop")
    if grows(replay):
        return sentence(f"in the first pass {series(parts) or 'nothing is gained'}; later passes do more")
    return sentence(series(parts) or "nothing is gained or lost")


def _harms(one: Pass) -> Iterator[str]:
    changes, seats = changes_between(one.before, one.after), one.before.opponents
    for name, form in _HARMS.items():
        if losses := sorted(-changes[seat, name] for seat in seats if changes[seat, name] < 0):
            whom = "each opponent" if len(losses) == len(seats) > 1 else "an opponent"
            harm = form.format(f"{losses[0]:,}").replace("(s)", "s" if losses[0] != 1 else "")
            yield f"{whom} {harm}" + (f" (one of them {losses[-1]:,})" if losses[-1] > losses[0] else "")


def _amounts(totals: Mapping[str, Amount]) -> list[str]:
    shown = [name for name in RESULTS if name in totals and not (isinstance(n := totals[name], int) and n <= 0)]
    if "counters" in shown and totals["counters"] == totals.get("power"):
        shown.remove("power")  # they are +1/+1 counters
    return [amount_of(name, totals[name]) for name in shown]


def end_state(loop: CheckedLoop, totals: Totals, results: Collection[str], estimates: bool) -> str:
    """Say how every player ends up, as the one who proposes the shortcut would."""
    end = outlook(loop, totals, estimates)
    gains = _amounts({name: total for name, total in end.totals.items() if name in results and name not in _OF_PLAYERS})
    mine = f"I am then at {_state(end, YOU, 'my')}" + (f", and up {series(gains)}" if gains else "")
    theirs = _opponents(end, totals, len(loop.start.opponents))
    caveat = " Later passes do more, so that is the least that I will have." if end.at_least else ""
    return f"{sentence(mine)}{caveat} {sentence(series(list(theirs)))}"


def _opponents(end: Outlook, totals: Totals, count: int) -> Iterator[str]:
    alike: dict[str, list[str]] = {}
    for seat in range(1, count + 1):
        out = totals.out.get(seat)
        state = f"out {'in' if totals.fewest else 'by'} pass {out:,}" if out else f"at {_state(end, seat, 'their')}"
        alike.setdefault(state, []).append(str(seat))
    for state, seats in alike.items():
        if len(seats) == count:
            yield f"{'every' if count > 1 else 'my'} opponent is {state}"
        else:
            yield f"opponents {series(seats)} are {state}" if seats[1:] else f"opponent {seats[0]} is {state}"


def _state(end: Outlook, seat: int, whose: str) -> str:
    library, room = end.reserves[seat, "library"], end.reserves[seat, "poison"]
    cards = f"{figure(library) if library else 'no'} {'card' if library == 1 else 'cards'}"
    notes = [f"{cards} in {whose} library"] if library != LIBRARY else []
    if isinstance(room, int) and room < LETHAL_POISON:
        notes.append(numbered(LETHAL_POISON - room, "poison counter"))
    return f"{figure(end.reserves[seat, 'life'])} life" + (f" with {series(notes)}" if notes else "")
