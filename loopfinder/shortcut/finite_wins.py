"""Describes a line that ends the game without a loop."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from loopfinder.analysis.finite_wins import FiniteWin
from loopfinder.english import counted, series
from loopfinder.game.objects import YOU
from loopfinder.game.table import Piece
from loopfinder.shortcut.names import described, piece_name
from loopfinder.shortcut.why_not import Miss

_WHEN = {"now": "this turn", "combat": "this turn, after an attack"}


def assumptions(win: FiniteWin) -> Iterator[str]:
    """Say what it needs besides its props."""
    for wanted in win.absent:
        yield f"Your library holds no {described(wanted)} card."
    if win.needs_singletons:
        yield "No two cards in your library have the same name."
    if any(step.event for step in win.playthrough.steps):
        yield "You can draw one card, by any means."


def needless(win: FiniteWin, pieces: Sequence[Piece]) -> Miss | None:
    """Say why some cards are no combo, where fewer of them end the game."""
    spare = [piece for piece in pieces if piece.label not in win.labels]
    names = series([piece_name(piece.label) for piece in win.pieces])
    does = "can win" if win.ends_the_game else "can knock out an opponent"
    return Miss(spare, f"No loop was found, and {names} {does} without the rest.") if spare else None


def declaration(win: FiniteWin) -> str:
    game, wins_by = win.playthrough.game, win.proof.claim.wins_by or "now"
    who = "I win" if win.ends_the_game else f"I knock out {counted(win.playthrough.beaten, 'opponent')}"
    turns = [event for event in win.playthrough.log if event.kind in ("begin", "win game", "lose game")]
    while turns[-1].kind == "begin":
        turns.pop()
    begun = [event for event in turns if event.kind == "begin"]
    when = _WHEN.get(wins_by)
    if not when:
        whose = "my" if begun[-1].who == YOU or game.won else "their"
        when = f"by {whose} next {'upkeep' if wins_by == 'upkeep' else 'draw step'}"
    return f"Nothing repeats, so there is no shortcut to propose. If nobody responds, {who} {when}."
