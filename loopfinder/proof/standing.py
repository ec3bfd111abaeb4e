"""How the players stand after some passes, and the real table that passes are counted from."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal

from loopfinder.game import life
from loopfinder.game.effects.players import draw_one
from loopfinder.game.settle import settle
from loopfinder.game.state import Game, first_options
from loopfinder.game.table import LIBRARY
from loopfinder.game.things import BLANK, YOU, Context, Illegal, Thing, plus
from loopfinder.proof.growth import Amount
from loopfinder.proof.replay import Pass, Replay
from loopfinder.search.start import SPARRING_LIBRARY
from loopfinder.solver.balance import pays

LETHAL_COMMANDER_DAMAGE = 21
Reserve = tuple[int, str]  # a seat, with "life", "library", "poison" or a commander's damage
# open: it could go on. stuck: no further pass can be played. fatal: you lose in the next. uncounted: not known.
End = Literal["open", "won", "stuck", "fatal", "uncounted"]
_OF_PLAYERS = ("life", "library", "opponent_life", "poison", "opponent_mill", "opponent_draws")


@dataclass(frozen=True)
class Standing:
    game: Game  # a board like the real one; passes that were only counted have left no tokens on it
    reserves: dict[Reserve, Amount]  # how far each player who is still in is from each way to lose
    passes: int = 0
    totals: dict[str, Amount] = field(default_factory=dict)  # of the other results, over these passes
    out: dict[int, int] = field(default_factory=dict)  # the pass in which each opponent left
    decked: frozenset[int] = frozenset()  # those who will lose when they next draw

    @property
    def beaten(self) -> int:
        return len(self.out) + len(self.decked)


@dataclass(frozen=True)
class Course:
    """A loop played as far as it goes."""

    end: End
    last: Standing
    peak: Standing  # the first at which as many opponents are beaten as ever will be
    bound: Literal["library", "life"] | None = None
    exact: bool = True  # False: these passes are enough, but fewer might do


def settling(replay: Replay) -> tuple[Pass, ...]:
    """The first passes that are not yet like the rest. They belong to the set-up."""
    unlike = [at for at, one in enumerate(replay.warm_up, 1) if not repeats(one, replay)]
    return replay.warm_up[: max(unlike, default=0)]


def counted_passes(replay: Replay) -> tuple[Pass, ...]:
    return (*replay.warm_up, *replay.passes)[len(settling(replay)) :]


def repeats(one: Pass, replay: Replay) -> bool:
    """It is the proven pass: the same plays, back to where it began, and paid for."""
    return one.returns and same_plays(one, replay)


def same_plays(one: Pass, replay: Replay) -> bool:
    return one.actions == replay.passes[-1].actions and pays(one.ledger.made, one.ledger.paid)


def at_the_table(replay: Replay) -> Game:
    """The state after the set-up, with real libraries, and opponents at the table's life totals who can lose."""
    game = counted_passes(replay)[0].before.copy()
    game.sparring = False
    for seat, total in enumerate(replay.line.start.table.opponent_life, 1):
        game.touch(game.things[seat].but(life=total, counters=(), marks=()))
    for seat in game.seats:
        if pile := _library(game, seat):
            game.touch(pile.but(count=max(1, pile.count - SPARRING_LIBRARY + LIBRARY) if seat == YOU else LIBRARY))
    start = replay.line.start
    if any(prop.seat != YOU for prop in start.props) or (start.table.against and not can_lose(game, 1)):
        # A line aims at whoever comes first. That must not be someone whom it needs, or cannot beat.
        game.seats = (YOU, *game.opponents[1:], 1)
        game.things = {seat: game.things[seat] for seat in game.seats} | game.things
    return game


def reserves_of(game: Game) -> dict[Reserve, int]:
    found = {}
    libraries = game.zone("library")
    for seat in game.seats:
        player = game.things[seat]
        found[seat, "life"] = player.life
        found[seat, "library"] = sum([pile.count for pile in libraries if pile.owner == seat])
        found[seat, "poison"] = life.LETHAL_POISON - player.counter("poison")
        for mark, damage in player.marks:
            if mark.startswith(life.COMMANDER_DAMAGE):
                found[seat, mark] = LETHAL_COMMANDER_DAMAGE - damage
    return found


@lru_cache(maxsize=8)
def changes_in(one: Pass) -> dict[Reserve, int]:
    before = reserves_of(one.before)
    return {key: left - before.get(key, LETHAL_COMMANDER_DAMAGE) for key, left in reserves_of(one.after).items()}


@lru_cache(maxsize=8)
def dips_in(one: Pass) -> dict[Reserve, int]:
    """How far below its end each reserve goes during a pass."""
    states = [reserves_of(played.after) for played in one.played]
    return {key: left - min(state.get(key, left) for state in states) for key, left in states[-1].items()}


def yields_of(one: Pass) -> dict[str, int]:
    """What it piles up, apart from what `Standing.reserves` shows."""
    return {name: amount for name, amount in one.ledger.net.items() if name not in _OF_PLAYERS}


def changed(game: Game, changes: dict[Reserve, int]) -> Game:
    game = game.copy()
    for (seat, name), change in changes.items():
        player = game.things[seat]
        if name == "life":
            game.touch(player.but(life=player.life + change))
        elif name == "poison":
            game.touch(player.but(counters=plus(player.counters, name, -change)))
        elif name != "library":
            game.touch(player.marked(name, -change))
        elif pile := _library(game, seat):
            game.touch(pile.but(count=pile.count + change))
            if pile.count + change <= 0:
                game.remove(pile)
    return game


def _library(game: Game, seat: int) -> Thing | None:
    piles = (card for card in game.zone("library") if card.owner == seat and card.label == BLANK.name)
    return max((pile for pile in piles if not pile.depth), key=lambda pile: pile.count, default=None)


def can_lose(game: Game, seat: int, reserve: str = "life") -> bool:
    """Whether running out of this reserve puts an opponent out, by the time that they have drawn a card."""
    game = changed(game, {(seat, reserve): -reserves_of(game).get((seat, reserve), LETHAL_COMMANDER_DAMAGE)})
    game.sparring, game.chooser = False, first_options
    with suppress(Illegal):
        if reserve == "library":
            draw_one(game, Context(game.things[seat], seat), seat)
        settle(game)
    return seat not in game.seats and YOU in game.seats
