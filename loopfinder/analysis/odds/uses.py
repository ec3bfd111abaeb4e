"""Reads what a card does toward a win that it is no part of: it makes mana, finds lands, draws or tutors."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import reduce
from operator import or_
from typing import NamedTuple

from loopfinder.analysis.odds.payment import Mana, mana_of
from loopfinder.game.characteristics import printed
from loopfinder.game.mana import pips_of
from loopfinder.mechanics.searches import could_find, searches_in
from loopfinder.mechanics.stand_ins import faces_of
from loopfinder.oracle import ir
from loopfinder.oracle.vocabulary import PERMANENT_TYPES
from loopfinder.value import Value

_ANY_COLOR = "WUBRG"
# Besides mana, these are all that a use may cost.
_OF_ITSELF = (ir.Sacrifice(ir.SELF), ir.Discard(ir.SELF), ir.Move(ir.SELF, "exile"))


class Land(NamedTuple):
    mana: Mana
    tapped: bool  # as it enters


class CardUse(Value, eq=False):
    """It is what a card gives for one payment."""

    cost: Mana = ()
    stays: bool = False  # on the battlefield
    sources: Mana = ()  # in each turn
    slow: bool = False  # those are of no use until the next turn
    lands: int = 0  # how many of the sources are lands
    lands_to_hand: tuple[Land, ...] = ()
    burst: Mana = ()  # once
    draws: int = 0
    looks: int = 0  # at so many cards, of which it draws the best
    discards: int = 0
    draws_each_turn: int = 0
    finds: frozenset[str] = frozenset()  # any one of these cards
    finds_to: str = "hand"
    pays_for_it: bool = False  # X is the mana value of what it finds

    @property
    def ramps(self) -> bool:
        return bool(self.sources or self.lands_to_hand)

    @property
    def digs(self) -> bool:
        return bool(self.draws or self.draws_each_turn)


def cost_of(face: ir.Face) -> Mana:
    return mana_of(pip.colors for pip in pips_of(face.cost or ()))


def land_of(card: ir.Card, deck: Sequence[ir.Card]) -> Land | None:
    """Give it as a land, if it can be played as one. One that is tapped only at times is taken to be untapped."""
    face = next((face for face in faces_of(card)[: 1 + (card.layout == "modal_dfc")] if "land" in face.words), None)
    if not face:
        return None
    if mana := _tapped_for(face):
        bounces = any(isinstance(one, ir.Move | ir.Sacrifice) for one in _on_arrival(face))  # so it adds only one
        return Land((reduce(or_, mana),) if bounces else mana, _enters_tapped(face))
    fetches = (_gift(CardUse(), effects, card, deck) for cost, effects, _ in _activations(face) if not cost)
    return next((Land(one.sources[:1], one.slow) for one in fetches if one.sources), Land((), False))


def use_of(card: ir.Card, deck: Sequence[ir.Card]) -> CardUse | None:
    """Give the first use that its text has. One that takes another card's sacrifice, or a condition, is none."""
    face = card.faces[0]
    extras = [part for one in face.abilities if isinstance(one, ir.Extra) and not one.optional for part in one.cost]
    extras += [part for one in face.abilities if isinstance(one, ir.Enters) for part in one.cost]
    if face.cost is None or not all(isinstance(part, ir.Discard | ir.LoseLife) for part in extras):
        return None
    discards = sum(isinstance(part, ir.Discard) for part in extras) + (ir.LINKED in face.nodes)
    cast = CardUse(cost_of(face), stays=bool(face.words & PERMANENT_TYPES), discards=discards)
    uses = [_gift(_as_it_stands(cast, face), _on_arrival(face), card, deck)]
    for cost, effects, ability in _activations(face):
        if not (ability.symbol and ("creature" in face.words or _enters_tapped(face))):
            paid = CardUse(cost) if ability.zone == "hand" else replace(cast, cost=cast.cost + cost, stays=False)
            uses.append(_gift(paid, effects, card, deck))
    return next((one for one in uses if one.ramps or one.digs or one.finds or len(one.burst) > len(one.cost)), None)


def _as_it_stands(cast: CardUse, face: ir.Face) -> CardUse:
    """Add what a permanent gives turn after turn."""
    mana = _tapped_for(face)
    slow = "creature" in face.words or _enters_tapped(face)
    if any(isinstance(one, ir.Forbid) and one.on.kind == "untap" and one.on.what is ir.SELF for one in face.abilities):
        return cast if slow else replace(cast, burst=mana)
    draws = 0
    for trigger in (one for one in face.abilities if isinstance(one, ir.Triggered) and _is_sure(one)):
        on = trigger.on[0]
        if on.kind == "mana" and on.what is ir.HOST:
            mana, slow = _made_by(trigger.effects), True
        elif on.kind == "step" and on.who is not ir.OPPONENTS and {"upkeep", "draw"} & set(on.detail):
            draws += sum(map(_drawn_by, _in_turn(trigger.effects)))
    return replace(cast, sources=mana, slow=slow, draws_each_turn=draws)


def _gift(use: CardUse, effects: Sequence[ir.Effect], card: ir.Card, deck: Sequence[ir.Card]) -> CardUse:
    """Add what some effects give once."""
    effects = list(_in_turn(effects))
    use = replace(use, burst=use.burst + _made_by(effects), draws=sum(map(_drawn_by, effects)))
    for effect in effects:
        match effect:
            case ir.Discard(ir.Choose(count=int(count))) | ir.Move(
                ir.Choose(ir.Filter(zone="hand"), count=int(count)), "library"
            ):
                use = replace(use, discards=use.discards + count)
            case ir.Select(ir.Top(int(count), ir.YOU)):
                use = replace(use, looks=count)
            case ir.Move(ir.Choose(ir.Filter(among=ir.IT, words=words, either=()), count=int(count)), "hand"):
                use = replace(use, draws=count) if use.looks and words <= {"card"} else use
    for search in searches_in(effects):
        found = [other for other in deck if could_find(search.of, card, other.faces[0])]
        if found and all("land" in other.faces[0].words for other in found):
            use = _with_lands(use, search.cards, search.to, found)
        elif found and search.to.to != "exile":
            pays = ir.X in search.of.nodes
            use = replace(use, finds=frozenset(other.name for other in found), finds_to=search.to.to, pays_for_it=pays)
    return use


def _with_lands(use: CardUse, count: int, move: ir.Move, found: Sequence[ir.Card]) -> CardUse:
    """A land that is fetched makes any of the colors that one could have been fetched for."""
    mana = (reduce(or_, (color for land in found for color in _tapped_for(land.faces[0])), 0),)
    if not mana[0] or move.to not in ("battlefield", "hand"):
        return use
    if move.to == "hand":
        return replace(use, lands_to_hand=(*use.lands_to_hand, *[Land(mana, False)] * count))
    return replace(use, sources=use.sources + mana * count, lands=use.lands + count, slow=move.tapped)


def _on_arrival(face: ir.Face) -> list[ir.Effect]:
    """Give what happens when it is played: a spell's effects, or those of its own arrival."""
    triggers = (one for one in face.abilities if isinstance(one, ir.Triggered) and _is_sure(one))
    arrivals = (one for one in triggers if any(on.what is ir.SELF and on.to == "battlefield" for on in one.on))
    spells = (one.effects for one in face.abilities if isinstance(one, ir.Spell) and _is_read(one))
    return [effect for effects in (*spells, *(one.effects for one in arrivals)) for effect in effects]


def _activations(face: ir.Face) -> Iterator[tuple[Mana, ir.Effects, ir.Activated]]:
    """Give those that use the card up and take nothing else but mana and life, each with its mana."""
    for one in face.abilities:
        if isinstance(one, ir.Activated) and one.zone in ("battlefield", "hand") and _is_sure(one):
            rest = [part for part in one.cost if not isinstance(part, ir.PayMana | ir.LoseLife)]
            if rest and all(part in _OF_ITSELF for part in rest):
                yield _price(one), one.effects, one


def _tapped_for(face: ir.Face) -> Mana:
    """Give the most mana that it gains by tapping, in all the colors that it could be."""
    gains = []
    for one in printed(face).traits.abilities:
        if isinstance(one, ir.Activated) and one.symbol == "T" and _is_sure(one):
            made, paid = _made_by(one.effects), len(_price(one))
            if all(isinstance(part, ir.PayMana | ir.LoseLife) for part in one.cost) and len(made) > paid:
                gains.append((reduce(or_, made),) * (len(made) - paid) if paid else made)
    most = max(map(len, gains), default=0)
    return tuple(reduce(or_, each) for each in zip(*(one for one in gains if len(one) == most), strict=True))


def _made_by(effects: Sequence[ir.Effect]) -> Mana:
    """An amount that depends on the game is taken to be one."""
    made: Mana = ()
    for effect in effects:
        match effect:
            case ir.AddMana(only=None | ir.Spend(bonus=ir.Triggered())):
                colors = (_ANY_COLOR if one == "chosen" else one for one in effect.mana)
                made += mana_of(colors) * (effect.times if isinstance(effect.times, int) else 1)
            case ir.AddManaLike():
                made += mana_of([_ANY_COLOR])
            case ir.If():
                made += _made_by(effect.otherwise)
            case ir.Modal():
                modes = [_made_by(mode.effects) for mode in effect.modes]
                made += tuple(reduce(or_, each) for each in zip(*modes, strict=False))
    return made


def _drawn_by(effect: ir.Effect) -> int:
    match effect:
        case ir.Draw(int(count), ir.YOU | ir.PLAYERS | ir.Target(ir.PLAYERS)):
            return count
    return 0


def _in_turn(effects: Sequence[ir.Effect]) -> Iterator[ir.Effect]:
    """Give them with those of an option that costs nothing."""
    for effect in effects:
        if isinstance(effect, ir.May) and isinstance(effect.first, ir.Select | ir.Draw | ir.Move):
            yield from effect.effects
        else:
            yield effect


def _price(ability: ir.Activated) -> Mana:
    symbols = [symbol for part in ability.cost if isinstance(part, ir.PayMana) for symbol in part.symbols]
    return mana_of(pip.colors for pip in pips_of(symbols))


def _enters_tapped(face: ir.Face) -> bool:
    entries = (one for one in face.abilities if isinstance(one, ir.Enters) and one.what is ir.SELF)
    return any(one.tapped and not one.condition for one in entries)


def _is_sure(ability: ir.Activated | ir.Triggered) -> bool:
    return not ability.condition and _is_read(ability)


def _is_read(ability: ir.Ability) -> bool:
    return not any(isinstance(node, ir.Opaque) for node in ability.nodes)
