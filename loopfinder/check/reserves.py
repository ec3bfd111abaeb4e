"""Measures reserves, the counts whose end loses a player the game. A loop may use them up, and nothing else."""

from __future__ import annotations

from collections.abc import Collection, Mapping

from loopfinder.check.states import Name, Part, is_library
from loopfinder.game.life import LETHAL_POISON
from loopfinder.game.marks import Mark
from loopfinder.game.objects import BLANK, YOU, plus
from loopfinder.game.state import Game

LETHAL_COMMANDER_DAMAGE = 21
Reserve = tuple[int, str | Mark]  # a seat, with "life", "library", "poison" or the mark of a commander's damage


def reserves_of(game: Game) -> dict[Reserve, int]:
    """Give how far each player who is still in is from each way to lose."""
    found: dict[Reserve, int] = {}
    libraries = game.zone("library")
    for seat in game.seats:
        player = game.objects[seat]
        found[seat, "life"] = player.life
        found[seat, "library"] = sum(pile.count for pile in libraries if pile.owner == seat)
        found[seat, "poison"] = LETHAL_POISON - player.counter("poison")
        for mark, damage in player.marks:
            if mark.kind == "commander damage":
                found[seat, mark] = LETHAL_COMMANDER_DAMAGE - damage
    return found


def changes_between(before: Game, after: Game) -> dict[Reserve, int]:
    earlier = reserves_of(before)
    return {key: left - earlier.get(key, LETHAL_COMMANDER_DAMAGE) for key, left in reserves_of(after).items()}


def is_being_spent(game: Game, part: Part, name: Name, change: int, seats: Collection[int]) -> bool:
    """Say whether this count is a reserve of one of these players, and this change brings them nearer to losing."""
    if is_library(game, part):
        return name == ("own", "count") and change < 0 and game.objects[part[1]].owner in seats
    if part[0] != "thing" or part[1] not in seats:
        return False
    harms = name == ("counter", "poison") or (isinstance(name[1], Mark) and name[1].kind == "commander damage")
    return (name == ("own", "life") and change < 0) or (harms and change > 0 and part[1] != YOU)


def refilled(game: Game, like: Game, seats: Collection[int], trace: int = 1) -> Game:
    """Give a copy in which these players have at least the life and the libraries that they had.

    Of other harm to opponents a `trace` is left, so that the next pass adds to a count and does not begin one.
    """
    game = game.copy()
    game.layers = None
    for seat in seats:
        player, was = game.objects[seat], like.objects[seat]
        player = player.but(life=max(player.life, was.life))
        if seat != YOU:
            poison = min(0, max(trace, was.counter("poison")) - player.counter("poison"))
            player = player.but(counters=plus(player.counters, "poison", poison))
            for mark, damage in [entry for entry in player.marks if entry[0].kind == "commander damage"]:
                player = player.marked(mark, min(0, max(trace, was.mark(mark)) - damage))
        game.objects[seat] = player
    for pile in like.zone("library"):
        now = game.objects.get(pile.id)
        if pile.label == BLANK.name and not pile.depth and pile.owner in seats and (not now or now.count < pile.count):
            game.objects[pile.id] = pile
    return game


def with_reserves(game: Game, reserves: Mapping[Reserve, int]) -> Game:
    """Give a copy in which the reserves stand at these values. A library changes by its largest pile."""
    game, now = game.copy(), reserves_of(game)
    game.layers = None
    for (seat, name), left in reserves.items():
        player, change = game.objects[seat], left - now.get((seat, name), LETHAL_COMMANDER_DAMAGE)
        if name == "life":
            game.put(player.but(life=left))
        elif name == "poison":
            game.put(player.but(counters=plus(player.counters, "poison", -change)))
        elif isinstance(name, Mark):
            game.put(player.marked(name, -change))
        elif change:
            pile = max((pile for pile in game.zone("library") if pile.owner == seat), key=lambda pile: pile.count)
            game.put(pile.but(count=pile.count + change))
    return game
