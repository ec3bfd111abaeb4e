"""Which of a deck's cards could stand in for a line's props."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from loopfinder.game.actions import is_mana_ability
from loopfinder.game.layers import cost_value
from loopfinder.game.things import BLANK, YOU
from loopfinder.oracle import ir
from loopfinder.oracle import vocabulary as words
from loopfinder.proof.replay import Replay
from loopfinder.search.props import Prop


def suppliers(replay: Replay, deck: Sequence[ir.Card], copies: Mapping[str, int]) -> list[str] | None:
    """The cards that could, or None if the deck has too few for some prop."""
    start = replay.line.start
    pieces = {piece.card.name for piece in start.pieces}
    props = [prop for prop in start.props if prop.seat == YOU and prop.face is not BLANK]
    props += [Prop(start.library_face, 1, "library")] if start.library_face is not BLANK else []
    found: list[str] = []
    claims: list[tuple[set[str], int]] = []  # some cards, and how many of them a prop takes
    for prop in props:
        cards = [card.name for card in deck if card.name not in pieces and _can_be(prop, card.faces[0], replay)]
        makers = [card.name for card in deck if _makes(prop, card, replay)]
        claims += [] if makers else [({*cards}, prop.count)]
        found += [name for name in cards + makers if name not in pieces]
    for some, _ in claims:  # a card stands in for only one
        if sum(copies[name] for name in some) < sum(count for others, count in claims if others <= some):
            return None
    return list(dict.fromkeys(found))


def within_supply(props: Sequence[Prop], deck: Sequence[ir.Card], copies: Mapping[str, int]) -> Iterator[Prop]:
    """No more mana sources than the deck could have, so that a search does not settle for a line that needs more."""
    for prop in props:
        if not prop.is_rock_or_dork:
            yield prop
            continue
        kinds = prop.face.words & words.CARD_TYPES
        kinds = kinds if kinds == {"creature"} else words.PERMANENT_TYPES - {"land"}
        sources = sum(
            copies[card.name] if face is card.faces[0] else prop.count  # a token can be made again
            for card in deck
            for face in (card.faces[0], *_tokens(card))
            if face.words & kinds and _colors(face)
        )
        yield from [replace(prop, count=min(prop.count, sources))] * bool(sources)


@ir.per_node
def _tokens(card: ir.Card) -> list[ir.Face]:
    return [node for face in card.faces for node in face.nodes[1:] if isinstance(node, ir.Face)]


def _makes(prop: Prop, card: ir.Card, replay: Replay) -> bool:
    if prop.zone != "battlefield" or not (tokens := _tokens(card)) or _does(replay, prop, "cast"):
        return False
    stays = prop.token or not any(
        e.what and e.what.face is prop.face for e in replay.passes[-1].log if e.kind == "move"
    )
    return stays and any(_can_be(prop, token, replay, token=True) for token in tokens)


def _does(replay: Replay, prop: Prop, kind: str) -> bool:
    return any(event.kind == kind and event.what and event.what.face is prop.face for event in replay.passes[-1].log)


def _pays_colors(replay: Replay) -> bool:
    return any(len(pip.colors) == 1 for pip in replay.passes[-1].ledger.paid)


def _exceeds(prop: Prop, face: ir.Face) -> bool:
    limits = (cost_value(face.cost or ()), prop.dearest), (max(face.power or 0, face.toughness or 0), prop.largest)
    return any(most is not None and number > most for number, most in limits)


def _costs_the_same(prop: Prop, face: ir.Face, replay: Replay) -> bool:
    """Its colors matter only where a pass pays mana."""
    if face.cost is None or (price := cost_value(face.cost)) != cost_value(prop.face.cost or ()):
        return False
    return not price or face.cost == prop.face.cost or not replay.passes[-1].ledger.paid


def _can_be(prop: Prop, face: ir.Face, replay: Replay, token: bool = False) -> bool:
    asked = replay.line.start.interests.words
    found = face.words | (words.CREATURE_TYPES if ir.Keyword("changeling") in face.abilities else frozenset())
    needed = prop.face.words & (asked | words.CARD_TYPES)
    if colors := prop.face.words & words.COLORS:  # it is there for its color, whatever its type
        needed = prop.face.words & asked
        paid = {words.COLOR_OF.get(letter) for letter in replay.line.start.interests.colors}
        exact = colors & paid if prop.face.cost != ("0",) or _pays_colors(replay) else frozenset()
        if not found & (exact or words.COLORS) or not found & words.PERMANENT_TYPES:
            return False
    if prop.makes_mana and "land" not in prop.face.words and not needed & asked:  # any nonland mana source will do
        if "land" in found:
            return False
        needed = frozenset()
    if not needed <= found or (prop.token and "token" in asked and not token):
        return False
    if (face.power or 0) < (prop.face.power or 0) > 1 or _exceeds(prop, face):
        return False
    if _does(replay, prop, "cast") and not _costs_the_same(prop, face, replay):
        return False
    if not prop.makes_mana or prop.zone != "battlefield":
        return True
    return bool(_colors(face) & _colors(prop.face) if _pays_colors(replay) else _colors(face))


@ir.per_node
def _colors(face: ir.Face) -> set[str]:
    """The mana that it can tap for, again and again."""
    abilities = [a for a in face.abilities if isinstance(a, ir.Activated) and a.symbol == "T" and not a.cost]
    adds = [
        node
        for a in abilities
        if is_mana_ability(a)
        for node in a.nodes
        if isinstance(node, ir.AddMana | ir.AddManaLike)
    ]
    letters = "".join("".join(add.mana) if isinstance(add, ir.AddMana) else "WUBRG" for add in adds)
    return set(letters) | {letter for kind, letter in words.MANA_OF.items() if kind in face.words}
