"""Chooses which of a deck's cards are worth trying in the place of a line's props."""

from __future__ import annotations

from collections import Counter
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import replace

from loopfinder.check.names import tokens_of
from loopfinder.game.actions import is_mana_ability
from loopfinder.game.characteristics import printed
from loopfinder.game.layers import cost_value
from loopfinder.game.objects import BLANK, YOU
from loopfinder.game.table import plain
from loopfinder.mechanics.props import Prop, Use
from loopfinder.mechanics.stand_ins import words_of
from loopfinder.oracle import ir, unread
from loopfinder.oracle import vocabulary as words
from loopfinder.search.replay import Replay
from loopfinder.search.wanted_props import told_apart


def candidates(prop: Prop, deck: Sequence[ir.Card], spare: Mapping[str, int], replay: Replay) -> list[Prop]:
    """Give cards before tokens, and first those whose text is least likely to get in the way."""
    cards = [card for card in deck if spare[card.name] and _can_be(prop, card.faces[0], replay)]
    found = [_in_place(prop, card, card.faces[0], token=False) for card in cards]
    colors = {pip.colors for pip in replay.passes[-1].ledger.paid}

    def order(real: Prop) -> tuple[int, ...]:
        assert real.card
        mana = (-_sure_mana(real.taps_by), -len(_letters(real.taps_by) & colors)) if real.taps_by else (0, 0)
        copies = spare[real.card.name] if prop.zone == "library" else 0
        is_unlike = not prop.face.words <= words_of(real.face)  # a line may count on a type that no text names
        is_awkward = bool(unread(real.card)) or (prop.zone == "hand" and not _can_be_cast_at_will(real.face))
        return -copies, is_awkward, is_unlike, not mana[0], mana[1], mana[0], len(real.card.nodes)

    found.sort(key=order)
    if _may_be_a_token(prop, replay):
        own = {piece.card.name for piece in replay.line.start.pieces}
        made = [(card, face) for card in deck for face in tokens_of(card) if _can_be(prop, face, replay, token=True)]
        made.sort(key=lambda entry: (entry[0].name in own, entry[1] != prop.face, len(entry[1].nodes)))
        found += [_in_place(prop, card, face, token=True) for card, face in made]
    return found


def cast_in_a_pass(replay: Replay) -> list[Prop]:
    return [prop for prop in replay.line.start.props if does(replay, prop, "cast")]


def worth(real: Prop) -> int:
    """Give how many plain props a card may stand for: one, or one for each mana that it makes."""
    return max(1, _sure_mana(real.taps_by)) if real.taps_by else 1


def _sure_mana(ability: ir.Activated) -> int:
    adds = [effect for effect in ability.effects if isinstance(effect, ir.AddMana) and not effect.only]
    return 0 if ability.condition else sum(len(add.mana) * add.times for add in adds if isinstance(add.times, int))


def _in_place(prop: Prop, card: ir.Card, face: ir.Face, token: bool) -> Prop:
    sources = sorted(_mana_abilities(face), key=lambda one: (-len(_letters(one) & _colors(prop.face)), len(one.nodes)))
    taps_by = sources[0] if sources and prop.makes_mana else None
    return replace(prop, face=face, count=1, label=prop.called, card=card, token=token, taps_by=taps_by)


def within_supply(
    props: Sequence[Prop], deck: Sequence[ir.Card], copies: Mapping[str, int], lacked: Container[str] = ()
) -> Iterator[Prop]:
    """Give no more of a prop than the deck has, so that a search does not settle for a line that needs more."""
    for prop in props:
        most = _mana_sources(prop, deck, copies) if prop.is_rock_or_dork else prop.count
        if most and not (prop.called in lacked and (prop.makes_mana or prop.token)):
            yield _at_its_price(replace(prop, count=min(prop.count, most)), deck, copies)
        elif prop.is_rock_or_dork and prop.use is Use.HOST:  # an Aura still needs something to be on
            yield prop.without_mana()


def _at_its_price(prop: Prop, deck: Sequence[ir.Card], copies: Mapping[str, int]) -> Prop:
    """A plain card in your hand costs what the deck's cheapest of its kind do. A plan can cast only those."""
    if prop.zone != "hand" or prop.face.cost != ("0",):
        return prop
    faces = (card.faces[0] for card in deck for _ in range(min(prop.count, copies[card.name])))
    costs = [face.cost or () for face in faces if _can_be_cast_at_will(face) and prop.face.words <= words_of(face)]
    cost = min(costs, key=lambda cost: (cost_value(cost), sum(not symbol.isdigit() for symbol in cost)), default=("0",))
    as_cheap = sum(cost_value(other) == cost_value(cost) for other in costs)
    count = min(prop.count, as_cheap) if as_cheap and prop.use is Use.HOST else prop.count
    return replace(prop, face=replace(prop.face, cost=cost) if cost_value(cost) else prop.face, count=count)


@ir.per_node
def _can_be_cast_at_will(face: ir.Face) -> bool:
    """Say whether it has a fixed cost of mana alone, and needs nothing on a bare table to aim at."""
    effects = [effect for one in face.abilities if isinstance(one, ir.Spell) for effect in one.effects]
    targets = (node for effect in effects for node in effect.nodes if isinstance(node, ir.Target))
    aims = any(isinstance(one.of, ir.Filter) and one.of.zone != "battlefield" for one in targets)
    costs_more = any(
        isinstance(one, ir.Extra | ir.Enters) and one.cost and not _is_optional(one) for one in face.abilities
    )
    return bool(face.cost) and "X" not in (face.cost or ()) and not aims and not costs_more


def _is_optional(cost: ir.Extra | ir.Enters) -> bool:
    return isinstance(cost, ir.Extra) and cost.optional


def like_the_decks(props: Sequence[Prop], deck: Sequence[ir.Card], copies: Mapping[str, int]) -> list[Prop]:
    """Give plain cards the colors, cost and size of the cheapest that the deck has. Those in hand choose first."""
    spare, found = Counter(copies), {}
    for prop in sorted(props, key=lambda prop: prop.zone != "hand"):
        if prop.token or prop.face is BLANK or prop.seat != YOU or prop.makes_mana:
            found[prop] = prop
        elif cards := _cheapest_for(prop, deck, spare):
            spare.subtract(card.name for card in cards)
            dearest = cards[-1].faces[0]
            kept = prop.face.words - (words.COLORS - words_of(dearest))
            size = max(1, min(prop.face.power or 1, dearest.power or 1))
            cost = max(prop.face.cost or (), dearest.cost or (), key=cost_value)
            found[prop] = replace(prop, face=plain(kept, size, cost), count=len(cards), label="")
    return list(told_apart([found[prop] for prop in props if prop in found]))


def _cheapest_for(prop: Prop, deck: Sequence[ir.Card], spare: Mapping[str, int]) -> list[ir.Card]:
    kinds, colors = prop.face.words - words.COLORS, prop.face.words & words.COLORS
    cards = [card for card in deck for _ in range(spare[card.name]) if _can_be_cast_at_will(card.faces[0])]
    cards = [card for card in cards if kinds <= (found := words_of(card.faces[0])) and (found & colors or not colors)]
    return sorted(cards, key=lambda card: cost_value(card.faces[0].cost or ()))[: prop.count]


def _mana_sources(prop: Prop, deck: Sequence[ir.Card], copies: Mapping[str, int]) -> int:
    kinds = prop.face.words & words.CARD_TYPES
    kinds = kinds if kinds == {"creature"} else words.PERMANENT_TYPES - {"land"}
    return sum(
        copies[card.name] if face is card.faces[0] else prop.count  # a token can be made again
        for card in deck
        for face in (card.faces[0], *tokens_of(card))
        if face.words & kinds and _colors(face)
    )


def _may_be_a_token(prop: Prop, replay: Replay) -> bool:
    moved = any(event.kind == "move" and event.what and event.what.face is prop.face for event in replay.passes[-1].log)
    return prop.zone == "battlefield" and not does(replay, prop, "cast") and (prop.token or not moved)


def does(replay: Replay, prop: Prop, kind: str) -> bool:
    return any(event.kind == kind and event.what and event.what.face is prop.face for event in replay.passes[-1].log)


def _pays_colors(replay: Replay) -> bool:
    return any(len(pip.colors) == 1 for pip in replay.passes[-1].ledger.paid)


def _exceeds(prop: Prop, face: ir.Face) -> bool:
    limits = (cost_value(face.cost or ()), prop.dearest), (max(face.power or 0, face.toughness or 0), prop.largest)
    return any(most is not None and number > most for number, most in limits)


def _is_too_cheap(prop: Prop, face: ir.Face) -> bool:
    return prop.zone == "battlefield" and cost_value(face.cost or ()) < cost_value(prop.face.cost or ())


def _costs_the_same(prop: Prop, face: ir.Face, replay: Replay) -> bool:
    """Its colors matter only where a pass pays mana."""
    if face.cost is None or (price := cost_value(face.cost)) != cost_value(prop.face.cost or ()):
        return False
    return not price or face.cost == prop.face.cost or not replay.passes[-1].ledger.paid


def _can_be(prop: Prop, face: ir.Face, replay: Replay, token: bool = False) -> bool:
    asked = replay.line.start.watched.words
    found = words_of(face)
    needed = prop.face.words & (asked | words.CARD_TYPES)
    if colors := prop.face.words & words.COLORS:  # it is there for its color, whatever its type
        needed = prop.face.words & asked
        paid = {words.COLOR_OF.get(letter) for letter in replay.line.start.watched.colors}
        exact = colors & paid if prop.face.cost != ("0",) or _pays_colors(replay) else frozenset()
        if not found & (exact or words.COLORS) or not found & words.PERMANENT_TYPES:
            return False
    if prop.makes_mana and "land" not in prop.face.words and not needed & asked:  # any nonland mana source will do
        if "land" in found:
            return False
        needed = frozenset()
    if not needed <= found or (prop.token and "token" in asked and not token):
        return False
    if (face.power or 0) < (prop.face.power or 0) > 1 or _exceeds(prop, face) or _is_too_cheap(prop, face):
        return False
    if does(replay, prop, "cast") and not _costs_the_same(prop, face, replay):
        return False
    if not prop.makes_mana or prop.zone != "battlefield":
        return True
    return bool(_colors(face) & _colors(prop.face) if _pays_colors(replay) else _colors(face))


@ir.per_node
def _mana_abilities(face: ir.Face) -> list[ir.Activated]:
    """Give those that it can tap for mana with, again and again."""
    abilities = [one for one in printed(face).traits.abilities if isinstance(one, ir.Activated)]
    return [one for one in abilities if one.symbol == "T" and not one.cost and is_mana_ability(one)]


def _letters(ability: ir.Activated) -> set[str]:
    adds = [node for node in ability.nodes if isinstance(node, ir.AddMana | ir.AddManaLike)]
    return set("".join("".join(add.mana) if isinstance(add, ir.AddMana) else "WUBRG" for add in adds))


@ir.per_node
def _colors(face: ir.Face) -> set[str]:
    return {letter for ability in _mana_abilities(face) for letter in _letters(ability)}
