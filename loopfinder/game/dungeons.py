"""Ventures through dungeons (CR 309, 701.49). Your venture marker is a mark on you."""

from __future__ import annotations

from functools import cache

from loopfinder.game.marks import Mark
from loopfinder.game.objects import YOU, Event, GameObject
from loopfinder.game.state import Game
from loopfinder.game.triggers import announce, fire
from loopfinder.oracle import ir
from loopfinder.oracle.dungeons import Room, rooms


def venture(game: Game, into: str) -> None:
    here = _room_of(game.objects[YOU])
    if here and not here.exits:
        _complete(game, here)
    if here and here.exits:
        game.touch(game.objects[YOU].unmarked(Mark("room", here.name)))
        ways = list(here.exits)
    else:
        ways = [room.name for room in rooms().values() if room.entrance == (into or "any")]
    room = rooms()[game.ask_one("room", ways)]
    game.touch(game.objects[YOU].marked(Mark("room", room.name)))
    event = Event("action", None, YOU, detail="venture")
    fire(game, _card(room.dungeon), room.ability, event)
    announce(game, [event])


def leave_if_done(game: Game, player: GameObject) -> bool:
    """Leave a dungeon whose last room is done with (CR 704.5t), and say whether one was completed."""
    here = _room_of(player)
    if here is None or here.exits:
        return False
    waiting = [trigger.context for trigger in game.triggers] + [game.objects[id].context for id in game.stack]
    if any(context and context.source is _card(here.dungeon) for context in waiting):
        return False
    _complete(game, here)
    return True


def _complete(game: Game, last: Room) -> None:
    you = game.objects[YOU].unmarked(Mark("room", last.name))
    for mark in (Mark("completed", "a dungeon"), Mark("completed", last.dungeon.lower())):
        you = you.unmarked(mark).marked(mark)
    game.touch(you)
    announce(game, [Event("action", None, YOU, detail="complete dungeon")])


def _room_of(player: GameObject) -> Room | None:
    return next((rooms()[mark.about] for mark, _ in player.marks if mark.kind == "room"), None)


@cache
def _card(dungeon: str) -> GameObject:
    """Give the source of its rooms' abilities. Nothing can act on it, so it need not be in the game."""
    id = -2 - [room.dungeon for room in rooms().values()].index(dungeon)
    return GameObject(id, dungeon, "command", ir.Face(dungeon, frozenset({"dungeon"})))
