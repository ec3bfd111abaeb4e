"""Says in words what a lock was shown to do, and what gets out of it."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from loopfinder.analysis.loop import Loop
from loopfinder.check.lock import moments_of
from loopfinder.check.probes import Probes, can_use
from loopfinder.check.refusal import Refusal
from loopfinder.check.verdicts import Restraint
from loopfinder.english import counted, sentence, series
from loopfinder.game.objects import GameObject
from loopfinder.game.table import plain
from loopfinder.oracle import ir

_CANNOT: dict[Restraint, str] = {
    "spells": "resolve a spell cast from their hand",
    "mana": "tap their permanents for mana",
    "untap": "untap their permanents",
    "turn": "make the decisions of their own turn",
}
_LEGEND = plain(frozenset({"legendary", "creature"}), cost=("1",))
_UNCOUNTERABLE = plain(frozenset({"instant", "can't be countered"}), cost=("1",))
_WITH_AN_ABILITY = plain(frozenset({"creature"}), mana=(ir.Activated((), (ir.GainLife(1),)),))


def locks_told(lock: Loop) -> tuple[str, ...]:
    everyone = len(lock.replay.line.start.table.opponent_life)
    return tuple(
        sentence(f"{'opponents' if len(seats) == everyone else counted(len(seats), 'opponent')} cannot {_CANNOT[what]}")
        for what, seats in lock.claim.locks
    )


def declaration(lock: Loop) -> str:
    return (
        "This is a lock, so there is no shortcut to propose: the turns are played. "
        f"For as long as I keep it up, {' '.join(text[0].lower() + text[1:] for text in locks_told(lock))}"
    )


def ways_out(lock: Loop) -> tuple[str, ...]:
    """Give what a locked opponent was seen to be able to do in their own main phase, and what nothing here stops."""
    held, seat = dict(lock.claim.locks), lock.claim.locks[0][1][0]
    found = [] if "turn" in held else [*_still_possible(lock, seat), "attack with what they already have"]
    ways = [f"They can still {series(found)}."] if found else ["They can still act during other players' turns."]
    if len(held[next(iter(held))]) < len(lock.checked.start.opponents):
        ways.append("The other opponents play as usual.")
    return tuple(ways)


def _still_possible(lock: Loop, seat: int) -> Iterator[str]:
    game = next(one for one in moments_of(lock.checked) if one.active == seat and one.in_main_phase and not one.stack)
    held, probes = dict(lock.claim.locks), Probes(list(lock.checked.player.cards.values()))
    with suppress(Refusal):
        if "spells" not in held:
            yield "cast spells that take no mana" if "mana" in held else "cast spells with mana that is still untapped"
        elif probes.gets_through(game, GameObject(0, "commander", "command", _LEGEND, commander=True), seat):
            yield "cast a commander"
        if "spells" in held and probes.gets_through(game, GameObject(0, "spell", "hand", _UNCOUNTERABLE), seat):
            yield "resolve a spell that can't be countered"
    if can_use(game, GameObject(0, "land", "hand", plain(frozenset({"land"}))), seat):
        yield "play lands"
    if can_use(game, GameObject(0, "creature", "battlefield", _WITH_AN_ABILITY), seat):
        yield "activate abilities"
