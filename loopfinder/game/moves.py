"""Lists what a player can do with priority, and does it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from loopfinder.game import actions, casting, faces, layers, meaning, stack, turn
from loopfinder.game.doubts import Unsure
from loopfinder.game.objects import BLANK, YOU, Context, Event, GameObject, Illegal, YouLose
from loopfinder.game.performing import perform
from loopfinder.game.settle import settle
from loopfinder.game.state import Chooser, Game, Rival
from loopfinder.oracle import ir

_ELSEWHERE = GameObject(-1, "something else", "exile", BLANK)


class Move(NamedTuple):
    kind: Literal["resolve", "activate", "play", "advance", "event"]  # an event is assumed, to set a loop off
    thing: GameObject | None = None
    ability: ir.Activated | None = None
    face: ir.Face | None = None
    way: casting.Way = ()
    seat: int = YOU  # who makes it, or whose main phase an advance stops at besides yours
    passes: bool = False  # an advance goes on into the next player's turn

    @property
    def name(self) -> str:
        """Give what tells it from the other moves of the same object."""
        if self.face:
            return " / ".join([self.face.name, *(offer.text for _, offer in self.way)])
        return self.ability.text if self.ability else ""


def resolution(game: Game) -> Move:
    return Move("resolve", game.objects[game.stack[-1]])


def moves_of(game: Game, thing: GameObject, seat: int = YOU) -> Iterator[Move]:
    if thing.kind in ("ability", "player") or thing.face is BLANK:
        return
    for ability in (*layers.traits(game, thing).abilities, *faces.ways_up(thing)):
        if isinstance(ability, ir.Activated) and actions.can_activate(game, thing, ability, seat):
            yield Move("activate", thing, ability, seat=seat)
    if thing.zone != "battlefield":
        for face in casting.playable_faces(thing):
            for way in casting.ways_to_play(game, thing, face, seat):
                yield Move("play", thing, None, face, way, seat)


def play(game: Game, move: Move, chooser: Chooser) -> Game:
    """Give the state after a move from `resolution` or `moves_of`, once somebody has priority again. Raises Illegal."""
    if game.over:
        raise Illegal("the game is over")
    game = game.copy()
    game.chooser = chooser
    if move.seat != YOU and move.thing:
        game.rival = game.rival or Rival(move.seat, len(game.stack))
    if move.kind == "resolve":
        stack.resolve(game)
    elif move.kind == "advance":
        turn.advance(game, move.seat, move.passes)
    elif move.kind == "event" and move.ability:
        game.log.append(Event("event", detail=move.ability.text))
        perform(game, Context(_ELSEWHERE, strict=True), move.ability.effects)
    elif move.thing and move.ability:
        actions.activate(game, move.thing, move.ability, move.seat)
    elif move.thing and move.face:
        act = casting.play_land if "land" in move.face.words else casting.cast
        act(game, move.thing, move.face, move.way, move.seat)
    return _settled(game)


def tap_for_mana(game: Game, sources: Sequence[tuple[GameObject, ir.Activated]], chooser: Chooser) -> Game:
    """Activate one mana ability after another, of each source that is still there and untapped."""
    game = game.copy()
    game.chooser = chooser
    for thing, ability in sources:
        if thing.id in game.objects and not game.objects[thing.id].tapped:
            actions.activate(game, game.objects[thing.id], ability)
            if game.triggers:
                settle(game)
    return _settled(game)


def _settled(game: Game) -> Game:
    settle(game)
    if YOU not in game.seats:
        raise YouLose("you lose the game")
    if game.rival and len(game.stack) <= game.rival.height:
        game.rival = None
    _doubt_what_is_not_played(game)
    return game


def _doubt_what_is_not_played(game: Game) -> None:
    abilities = layers.index(game)
    for context, unplayed in abilities.get(ir.Unplayed, ()):
        if meaning.holds(game, context, unplayed.condition):
            game.doubt(context.source, unplayed.text)
    for context, way in abilities.get(ir.Enters, ()):
        if context.you != YOU and any(isinstance(effect, ir.Name) for effect in way.effects):
            game.doubt(context.source, Unsure.OPPONENT_CHOOSES)
    # What binds only its controller's opponents matters once it binds you.
    for context, rule in abilities.get(ir.Rule, ()):
        if context.you != YOU and rule.name == "opponents only":
            met = not rule.detail or any(event.kind == rule.detail for event in game.log)
            if met and meaning.holds(game, context, rule.condition):
                game.doubt(context.source, rule.text)
