"""Plays the effects whose result you cannot decide. Each raises a doubt, and play goes on with one possible result."""

from __future__ import annotations

from loopfinder.game import meaning
from loopfinder.game.doubts import Unsure
from loopfinder.game.effects.choosing import take
from loopfinder.game.objects import YOU, Context, Event
from loopfinder.game.performing import plays
from loopfinder.game.state import Game
from loopfinder.oracle import ir


def _undecided(game: Game, context: Context, why: Unsure, result: int) -> bool:
    game.doubt(context.source, why)
    context.x = result
    return True


@plays(ir.Flip)
def flip(game: Game, context: Context, effect: ir.Flip) -> bool:
    return _undecided(game, context, Unsure.COIN, 1)


@plays(ir.Roll)
def roll(game: Game, context: Context, effect: ir.Roll) -> bool:
    return _undecided(game, context, Unsure.DIE, 1)


@plays(ir.Clash)
def clash(game: Game, context: Context, effect: ir.Clash) -> bool:
    return _undecided(game, context, Unsure.OPPONENT_LIBRARY, 0)


@plays(ir.Vote)
def vote(game: Game, context: Context, effect: ir.Vote) -> bool:
    if game.agreeing is None:
        return _undecided(game, context, Unsure.OPPONENT_CHOOSES, 0)
    yours = [game.ask_one("vote", effect.options, effect, str(nth)) for nth in range(meaning.votes_of(game, YOU))]
    game.log += [Event("vote", detail=word) for word in yours]
    context.x = yours.count(effect.options[0]) + len(game.agreeing)
    if any(meaning.votes_of(game, seat) > 1 for seat in game.opponents):
        game.doubt(context.source, Unsure.OPPONENT_CHOOSES)
    return True


@plays(ir.Separate)
def separate(game: Game, context: Context, effect: ir.Separate) -> bool:
    """An opponent either makes the piles or picks one."""
    ids = tuple(thing.id for thing in take(game, context, effect.what, effect)[0])
    if ids:
        game.doubt(context.source, Unsure.OPPONENT_CHOOSES)
    context.it, context.passed = ids[: len(ids) // 2], ids[len(ids) // 2 :]
    return True
