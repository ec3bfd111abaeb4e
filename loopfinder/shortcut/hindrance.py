"""Says in words what an opponent's cards do to a loop."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from loopfinder.analysis.combos import merit
from loopfinder.analysis.finite_wins import FiniteWin
from loopfinder.analysis.loop import Loop
from loopfinder.analysis.opposition.against import Break, as_good, break_in, first_difference, identity
from loopfinder.analysis.opposition.own_cards import beside
from loopfinder.analysis.opposition.survival import Opponent
from loopfinder.english import kind_of, series
from loopfinder.oracle import ir, unread
from loopfinder.search.follow import Played
from loopfinder.search.replay import Replay
from loopfinder.shortcut.interference import stop_told
from loopfinder.shortcut.steps import ToldStep, pass_steps, setup_steps, steps_of

_NO_OTHER = "No other line with all of these cards was found."
_FATES = {
    "win": "wins",
    "knockout": "beats only some opponents",
    "draw": "can no longer end, and draws the game",
    "advantage": "is no longer proven to win",
    "none": "gains nothing",
}


def hindrance(loop: Loop, survivors: Sequence[Loop], opponent: Opponent) -> str | None:
    """Say what the opposing cards do to a loop, or give None if it still does all that it did."""
    if any(as_good(other, loop) for other in survivors):
        return None
    left = [other for other in survivors if other.labels == loop.labels]
    rest = f"The loop still runs, but {_fate(loop, min(left, key=merit))}." if left else ""
    if stopped := opponent.stopped.get(loop.labels):
        return f"{stop_told(*stopped, 'weakens' if left else 'stops')} {rest}".rstrip()
    fault = break_in(loop, opponent.cards)
    blame = series([card.name for card in fault.cards])
    verb = ("weaken" if left else "break") + ("s" if len(fault.cards) == 1 else "")
    return f"{blame} {verb} it{_where(loop.replay, fault)} {rest or _NO_OTHER}"


def in_the_way(line: Loop | FiniteWin, card: ir.Card) -> str:
    """Say what one of your own permanents does to a line."""
    fault = first_difference(line.replay, beside(line.replay.line, card), [card]) if isinstance(line, Loop) else None
    others = series([piece.card.name for piece in line.pieces])
    return f"While {card.name} is out, it stops {others}{_where(line.replay, fault) if fault else '.'}"


def _fate(loop: Loop, rest: Loop) -> str:
    if loop.claim.locks:
        return "keeps opponents from less"
    if rest.claim.outcome != loop.claim.outcome:
        return _FATES[rest.claim.outcome]
    return f"gives no {series([kind_of(name) for name in loop.replay.gains if name not in rest.replay.gains], 'or')}"


def _where(replay: Replay, fault: Break) -> str:
    if not fault.laid_out:
        return " before it starts: one of its cards cannot stay on the battlefield."
    if not fault.expected:
        return "."
    place, step = next(_places(replay, fault.expected))
    if not fault.instead:
        return f" {place}, which no longer happens: “{step.text}”"
    was, now = (" ".join(step.text for step in steps_of([played])) for played in (fault.expected, fault.instead))
    change = f"Instead: “{now}”" if now != was else "It must be aimed elsewhere."
    return f" {place}: “{step.text}” {change}"


def _places(replay: Replay, played: Played) -> Iterator[tuple[str, ToldStep]]:
    numbered = [(f"at step {number}", step) for number, step in enumerate(pass_steps(replay), 1)]
    for place, step in (*numbered, *(("in the set-up", step) for step in setup_steps(replay))):
        if any(move is played for move in step.moves):
            yield place, step
    for place, step in numbered:
        if any(identity(one.move) == identity(played.move) for one in step.moves):
            yield f"{place} of a later pass", step
    yield "in a later pass", ToldStep(" ".join(step.text for step in steps_of([played])) or "pass priority")


def caveats(cards: Sequence[ir.Card]) -> Iterator[str]:
    for card in cards:
        for text in unread(card)[:1]:
            yield f"The answer against {card.name} is unconfirmed: this text of it was not understood: “{text}”"
