"""Says in words what an opponent's cards do to a loop."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from loopfinder.analysis.against import Break, as_good, break_in, identity
from loopfinder.analysis.combos import merit
from loopfinder.analysis.loop import Loop
from loopfinder.english import kind_of, series
from loopfinder.game.actions import is_mana_ability
from loopfinder.oracle import ir, unread
from loopfinder.search.follow import Played
from loopfinder.shortcut.steps import ToldStep, pass_steps, setup_steps, steps_of

_NO_OTHER = "No other line with all of these cards was found."
_FATES = {
    "win": "wins",
    "knockout": "beats only some opponents",
    "draw": "can no longer end, and draws the game",
    "advantage": "is no longer proven to win",
    "none": "gains nothing",
}


def hindrance(loop: Loop, survivors: Sequence[Loop], cards: Sequence[ir.Card]) -> str | None:
    """Say what the opposing cards do to a loop, or give None if it still does all that it did."""
    if any(as_good(other, loop) for other in survivors):
        return None
    fault = break_in(loop, cards)
    left = [other for other in survivors if other.labels == loop.labels]
    blame = series([card.name for card in fault.cards])
    verb = ("weaken" if left else "break") + ("s" if len(fault.cards) == 1 else "")
    ending = f"The loop still runs, but {_fate(loop, min(left, key=merit))}." if left else _NO_OTHER
    return f"{blame} {verb} it{_where(loop, fault)} {ending}"


def _fate(loop: Loop, rest: Loop) -> str:
    if rest.claim.outcome != loop.claim.outcome:
        return _FATES[rest.claim.outcome]
    return f"gives no {series([kind_of(name) for name in loop.replay.gains if name not in rest.replay.gains], 'or')}"


def _where(loop: Loop, fault: Break) -> str:
    if not fault.laid_out:
        return " before it starts: one of its cards cannot stay on the battlefield."
    if not fault.expected:
        return "."
    place, step = next(_places(loop, fault.expected))
    if not fault.instead:
        return f" {place}, which no longer happens: “{step.text}”"
    was, now = (" ".join(step.text for step in steps_of([played])) for played in (fault.expected, fault.instead))
    change = f"Instead: “{now}”" if now != was else "It must be aimed elsewhere."
    return f" {place}: “{step.text}” {change}"


def _places(loop: Loop, played: Played) -> Iterator[tuple[str, ToldStep]]:
    numbered = [(f"at step {number}", step) for number, step in enumerate(pass_steps(loop.replay), 1)]
    for place, step in (*numbered, *(("in the set-up", step) for step in setup_steps(loop.replay))):
        if any(move is played for move in step.moves):
            yield place, step
    for place, step in numbered:
        if any(identity(move) == identity(played) for move in step.moves):
            yield f"{place} of a later pass", step
    yield "in a later pass", ToldStep(" ".join(step.text for step in steps_of([played])) or "pass priority")


def caveats(cards: Sequence[ir.Card]) -> Iterator[str]:
    for card in cards:
        for text in unread(card)[:1]:
            yield f"The answer against {card.name} is unconfirmed: this text of it was not understood: “{text}”"
        if any(isinstance(a, ir.Activated) and not is_mana_ability(a) for a in card.faces[0].abilities):
            yield f"The opponent is not made to activate {card.name}. They could, whenever they get priority."
