"""Lays out the table that a certificate starts from, and holds it to what a line may assume."""

from __future__ import annotations

import re
from collections.abc import Mapping

from loopfinder.check import certificate
from loopfinder.check.names import tokens_of
from loopfinder.check.refusal import Fault, Refusal
from loopfinder.game import layers, layout
from loopfinder.game.objects import BLANK, YOU, GameObject
from loopfinder.game.state import Chooser, Game
from loopfinder.game.table import (
    LARGEST,
    LIBRARY,
    PRINTABLE,
    TAP_FOR_ANY,
    TAP_FOR_COLORLESS,
    Piece,
    Prop,
    Table,
    backdrop,
    basic_land,
    plain,
)
from loopfinder.game.watched_history import WatchedHistory
from loopfinder.oracle import ir

MOST_OPPONENTS = 20
MOST_KINDS = 30  # of pieces, props and opposing cards
_MANA = {"": (), "any": (TAP_FOR_ANY,), "colorless": (TAP_FOR_COLORLESS,)}
_SYMBOL = re.compile(r"\d\d?|[WUBRGC]")
_NEVER_PLAIN = frozenset({"aura", "equipment", "planeswalker", "saga", "battle"})  # their types bring rules

Cards = Mapping[str, ir.Card]


def laid_out(start: certificate.Start, cards: Cards, chooser: Chooser) -> Game:
    """Give the table before the set-up. Raises Illegal if the rules do not let it stand."""
    _check_the_table(start, cards)
    against = [cards[name] for name in start.against]
    props = [_prop(prop, cards) for prop in start.props]
    known = [prop for prop in props if prop.zone == "library" and prop.seat == YOU]
    table, watched = Table(start.life, start.opponent_life), WatchedHistory.of(cards.values())
    game = backdrop(table, watched, [prop for prop in props if prop not in known], start.extra_life, LIBRARY)
    for prop in known:
        _shuffle_in(game, prop)
    game.chooser, game.on_credit, game.sparring = chooser, start.on_credit, True
    game.goes_round = start.goes_round
    places = {
        Piece(cards[piece.card], piece.label, piece.commander): layout.BACK_FACE if piece.back_face else piece.zone
        for piece in start.pieces
    }
    layout.put_out(game, places, against)
    return game


def _check_the_table(start: certificate.Start, cards: Cards) -> None:
    named = {*(piece.card for piece in start.pieces), *(prop.card for prop in start.props if prop.card), *start.against}
    for name in sorted(named ^ cards.keys()):
        raise Refusal(Fault.UNKNOWN_CARD, f"{name:.80} must be both on the table and under `cards`")
    seats = list(range(1, len(start.opponent_life) + 1))
    labels = [piece.label for piece in start.pieces]
    if not 1 <= len(seats) <= MOST_OPPONENTS or sorted(start.aim or seats) != seats or 0 in start.opponent_life:
        raise Refusal(Fault.MALFORMED, f"it must seat 1 to {MOST_OPPONENTS} opponents, and aim at each once")
    if len(set(labels)) < len(labels) or set(labels) & {BLANK.name, *(prop.label for prop in start.props)}:
        raise Refusal(Fault.MALFORMED, "each piece must have a label of its own")
    if len(start.pieces) + len(start.props) + len(start.against) > MOST_KINDS:
        raise Refusal(Fault.TOO_LARGE)
    for piece in start.pieces:
        two_sided = cards[piece.card].layout in ("transform", "modal_dfc")
        if (piece.zone == "command" and not piece.commander) or (piece.back_face and not two_sided):
            raise Refusal(Fault.ASSUMES_TOO_MUCH, f"{piece.card} cannot start there")


def _prop(prop: certificate.Prop, cards: Cards) -> Prop:
    if not 1 <= prop.count <= (LIBRARY if prop.zone == "library" else LARGEST) or prop.zone == "command":
        raise Refusal(Fault.ASSUMES_TOO_MUCH, f"{prop.count} of {prop.label:.80} in that zone")
    card = cards[prop.card] if prop.card else None
    if card and prop.token and prop.index >= len(tokens_of(card)):
        raise Refusal(Fault.UNKNOWN_CARD, f"{card.name} makes no such token")
    face = (tokens_of(card)[prop.index] if prop.token else card.faces[0]) if card else _plain(prop)
    if prop.differ_in and not card and ("basic" in face.words or face.abilities or prop.token):
        raise Refusal(Fault.ASSUMES_TOO_MUCH, f"no two of {prop.label:.80} differ")
    label = BLANK.name if face is BLANK else prop.label
    return Prop(face, prop.count, prop.zone, int(prop.theirs), prop.token, prop.tapped, label, card, prop.differ_in)


def _plain(prop: certificate.Prop) -> ir.Face:
    found, cost = frozenset(prop.words), prop.cost
    printable = found <= PRINTABLE - _NEVER_PLAIN and all(map(_SYMBOL.fullmatch, cost or ()))
    if not printable or max(prop.size, layers.cost_value(cost or ())) > LARGEST:
        raise Refusal(Fault.ASSUMES_TOO_MUCH, f"{prop.label:.80} is no plain object")
    basics = (face for face in map(basic_land, "WUBRGC") if face.words == found)
    return next(basics, None) or plain(found, prop.size, cost, _MANA[prop.mana]) if found else BLANK


def _shuffle_in(game: Game, prop: Prop) -> None:
    """Put known cards in the place of unknown ones. They are never on top while an unknown one is left."""
    unknown = next((pile for pile in game.zone("library") if pile.owner == YOU and pile.face is BLANK), None)
    if not unknown or unknown.count < prop.count:
        raise Refusal(Fault.ASSUMES_TOO_MUCH, "props do not make a library larger")
    if unknown.count == prop.count:
        game.remove(unknown)
    else:
        game.put(unknown.but(count=unknown.count - prop.count))
    game.add(GameObject(0, BLANK.name, "library", prop.face, card=prop.card, count=prop.count))
