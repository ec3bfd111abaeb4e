"""Keeps the order of a library, as far as it is known.

The unknown cards lie in one pile. A card that was shuffled in is somewhere among them: it is never counted on to be
on top while one of the pile is left.
"""

from __future__ import annotations

from loopfinder.game.doubts import Unsure
from loopfinder.game.objects import BLANK, GameObject
from loopfinder.game.state import Game
from loopfinder.oracle import ir


def is_disturbed_by(effect: ir.Node) -> bool:
    """Say whether an instruction itself could move a card to or from a library (CR 605.1a)."""
    match effect:
        case ir.Draw() | ir.Mill() | ir.MillUntil() | ir.Move(to="library") | ir.Dig() | ir.Action("surveil"):
            return True
        case ir.Move(what) | ir.Cast(what) | ir.Select(ir.Choose(ir.Filter(zone="library") as what)):
            return any(isinstance(node, ir.Top) or getattr(node, "zone", None) == "library" for node in what.nodes)
    return False


def from_the_top(game: Game, seat: int) -> list[GameObject]:
    return sorted(_cards(game, seat), key=lambda card: (-card.depth, card.label != BLANK.name))


def top(game: Game, seat: int, count: int) -> list[GameObject]:
    return _first(game, from_the_top(game, seat), count)


def bottom(game: Game, seat: int, count: int) -> list[GameObject]:
    return _first(game, sorted(_cards(game, seat), key=lambda card: (card.depth, card.label != BLANK.name)), count)


def placed(game: Game, card: GameObject, position: str) -> GameObject:
    """Give the card as it goes into its library."""
    depths = [0, *(other.depth for other in _cards(game, card.owner))]
    if position == "top":
        return card.but(depth=max(depths) + 1) if max(depths) or card.face is not BLANK else card
    if position == "shuffled":
        shuffle(game, card.owner)
    elif position == "bottom" and card.face is not BLANK and game.watched.sees_bottom:
        return card.but(depth=min(depths) - 1)
    else:
        _cover_bottom(game, card.owner)
    return card


def sink(game: Game, card: GameObject, count: int) -> None:
    """Put so many of the cards below the top one above it."""
    if card.zone != "library":
        return
    above = [other for other in top(game, card.owner, count + 1) if other.id != card.id]
    for depth, other in enumerate(reversed(above), card.depth + 1):
        other = game.objects[other.id]
        if other.count > 1:
            game.touch(other.but(count=other.count - 1))
            game.add(other.but(count=1, depth=depth))
        else:
            game.touch(other.but(depth=depth))


def worth_moving(game: Game, cards: list[GameObject], position: str) -> list[GameObject]:
    """Give the cards that are bound for a library, but for those that are lost in it already."""
    if position == "top":
        return cards
    lost = {card.id: card for card in cards if card.zone == "library" and not card.depth}
    if position == "bottom" and game.watched.sees_bottom:
        lost = {id: card for id, card in lost.items() if card.label == BLANK.name}
    for owner in {card.owner for card in lost.values()}:
        (shuffle if position == "shuffled" else _cover_bottom)(game, owner)
    return [game.now(card) for card in cards if card.id not in lost]


def shuffle(game: Game, seat: int) -> None:
    _lose_track(game, [card for card in _cards(game, seat) if card.depth])


def _cover_bottom(game: Game, seat: int) -> None:
    _lose_track(game, [card for card in _cards(game, seat) if card.depth < 0])


def _lose_track(game: Game, cards: list[GameObject]) -> None:
    for card in cards:
        game.touch(card.but(depth=0))


def _cards(game: Game, seat: int) -> list[GameObject]:
    return [thing for thing in game.objects.values() if thing.zone == "library" and thing.owner == seat]


def _first(game: Game, cards: list[GameObject], count: int) -> list[GameObject]:
    first = [card for card in cards for _ in range(min(card.count, count))][:count]
    unknown = [card for card in cards if not card.depth and card.label != BLANK.name]
    if len({card.face.key for card in unknown}) > 1 and 0 < sum(card in first for card in unknown) < len(unknown):
        game.doubt(unknown[0], Unsure.SHUFFLED)
    return first
