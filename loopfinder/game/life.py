"""Changes life totals, and takes players out of the game (CR 104, 119, 800.4)."""

from __future__ import annotations

from loopfinder.game import layers, replacements
from loopfinder.game.objects import YOU, Event
from loopfinder.game.state import Game
from loopfinder.game.triggers import announce

LETHAL_POISON = 10


def gain(game: Game, seat: int, amount: int) -> int:
    event = Event("gain life", game.objects[seat], seat, amount)
    if amount <= 0 or replacements.forbidder(game, event) or replacements.replaced(game, event):
        return 0
    amount = replacements.scaled(game, event, seat)
    player = game.objects[seat]
    game.touch(player.but(life=player.life + amount))
    announce(game, [event._replace(amount=amount)] if amount else [])
    return amount


def lose(game: Game, seat: int, amount: int, detail: str = "") -> list[Event]:
    event = Event("lose life", game.objects[seat], seat, amount, detail=detail)
    if amount <= 0 or replacements.forbidder(game, event):
        return []
    amount = replacements.scaled(game, event, seat)
    player = game.objects[seat]
    game.touch(player.but(life=player.life - amount))
    return [event._replace(amount=amount)] if amount else []


def eliminate(game: Game, seat: int) -> bool:
    """Make the player lose, unless something stops it, and say whether anything happened."""
    event = Event("lose game", game.objects[seat], seat)
    if (game.sparring and seat != YOU) or replacements.forbidder(game, event):
        return False
    if replacements.replaced(game, event):
        return True
    game.seats = tuple(other for other in game.seats if other != seat)
    if seat != YOU:
        for thing in [thing for thing in game.objects.values() if thing.owner == seat]:  # CR 800.4a
            game.gone[thing.id] = layers.remembered(game, thing)
            game.remove(thing)
    announce(game, [event])
    return True
