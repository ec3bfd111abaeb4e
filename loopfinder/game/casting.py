"""Casting spells and playing lands (CR 305, 601)."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from loopfinder.game import actions, costs, layers, mana, meaning, replacements, stack, zones
from loopfinder.game.state import Game
from loopfinder.game.things import BLANK, YOU, Context, Event, Illegal, Thing, context_of
from loopfinder.game.triggers import announce, use_mark
from loopfinder.oracle import ir
from loopfinder.oracle import vocabulary as words

Way = tuple[tuple[Context, ir.MayPlay], ...]  # the permissions and alternative cost that a play uses


LANDS_PLAYED = "used land plays this turn"


_PLAYABLE_BACKS = ("modal_dfc", "adventure", "split")


def playable_faces(card: Thing) -> Sequence[ir.Face]:
    if not card.card or card.card.layout not in _PLAYABLE_BACKS:
        return (card.face,)
    # Aftermath halves and Rooms have rules of their own, which are not played.
    faces = [face for face in card.card.faces if "room" not in face.words]
    return [face for face in faces if not any(a.text.lower().startswith("aftermath") for a in face.abilities)]


def ways_to_play(game: Game, card: Thing, face: ir.Face) -> Iterator[Way]:
    if card.face is BLANK or card.kind != "card" or card.zone in ("battlefield", "stack"):
        return
    if card.zone == "library" and meaning.library_top(game, card.owner, 1) != [card]:
        return
    seen = card if face is card.face else card.but(face=face, last=layers.unmodified(card.but(face=face)))
    found = layers.traits(game, seen).words
    as_spell = seen.but(last=layers.traits(game, seen)._replace(words=found | {"spell"}))
    land = "land" in found
    mine = [(context_of(card), a) for a in layers.own(game, seen, ir.MayPlay) if a.what is ir.SELF]
    granted = [(c, a) for c, a in layers.index(game).get(ir.MayPlay, ()) if a.what is not ir.SELF and c.you == YOU]
    offers = [
        (context, offer)
        for context, offer in mine + granted
        if (offer.lands if land else offer.spells)
        and (not offer.origins or card.zone in offer.origins)
        and (card.owner == YOU or not isinstance(offer.what, ir.Filter))
        and meaning.fits(game, context, offer.what, as_spell, any_zone=True)
        and meaning.holds(game, context, offer.condition)
        and not (offer.limit and game.now(context.source).mark(use_mark(offer)) >= offer.limit)
    ]
    permits: list[Way] = [()] if card.zone in ("hand", "command") and card.owner == YOU else []
    permits += [(offer,) for offer in offers if offer[1].origins]
    manners = [offer for offer in offers if not offer[1].origins]
    quick = "instant" in found or "flash" in found or any(o.flash and o.cost is None for _, o in manners)
    if land and not _land_play_left(game):
        return
    slowed = land or actions.split_second(game) or _slowed(game)
    for permit in permits:
        ways = [permit]
        if not land and all(offer.cost is None for _, offer in permit):  # CR 118.9a: one alternative cost
            ways = [(*permit, manner) for manner in manners if manner[1].cost is not None] + ways
        for way in ways:
            priced = land or face.cost is not None or any(offer.cost is not None for _, offer in way)
            fast = not slowed and (quick or any(offer.flash for _, offer in way))
            if priced and (fast or actions.sorcery_time(game)):
                yield way


def _slowed(game: Game) -> bool:
    return bool(layers.rules(game, "sorcery timing", game.things[YOU]))


def _land_play_left(game: Game) -> bool:
    you = game.things[YOU]
    extra = sum(
        meaning.amount(game, context, rule.amount) for context, rule in layers.rules(game, "extra land plays", you)
    )
    return you.mark(LANDS_PLAYED) <= extra


def play_land(game: Game, card: Thing, face: ir.Face, way: Way) -> None:
    event = Event("play land", card, YOU, origin=card.zone)
    if face is not card.face or replacements.forbidder(game, event):
        raise Illegal("that land cannot be played")
    game.log.append(Event("use", card))
    _use_up(game, way)
    game.touch(game.things[YOU].marked(LANDS_PLAYED))
    lands = zones.move(game, context_of(card), [card], "battlefield", zones.Arrival(controller=YOU))
    announce(game, [event._replace(what=land) for land in lands])


def _use_up(game: Game, way: Way) -> None:
    for context, offer in way:
        if offer.limit:
            if any(ongoing.ability is offer for ongoing in game.ongoing):
                spent = next(ongoing for ongoing in game.ongoing if ongoing.ability is offer)
                game.ongoing, game.layers = tuple(other for other in game.ongoing if other is not spent), None
            elif context.source.id in game.things:
                game.touch(game.now(context.source).marked(use_mark(offer)))


def cast(game: Game, card: Thing, face: ir.Face, way: Way) -> Thing:
    """CR 601.2, for a card that may be cast this way."""
    origin, before, old = card.zone, layers.index(game), layers.remembered(game, card)
    _use_up(game, way)
    game.remove(card)
    game.gone[card.id] = old
    label = face.name if card.label == BLANK.name else card.label
    spell = Thing(0, label, "stack", face, card.kind, card.owner, YOU, card.card, card.named, card.commander)
    if card.count > 1:
        game.put(card.but(count=card.count - 1))
    marks = ["cast", f"cast from {origin}", *(offer.name for _, offer in way if offer.name)]
    marks += [zones.EXILE_AFTER for _, offer in way if offer.then_exile]
    spell = stack.push(game, spell.but(marks=tuple((mark, 1) for mark in sorted(set(marks)))))
    game.log.append(Event("use", spell, origin=origin))
    context = context_of(spell)
    context.candidate = spell
    prices = [offer.cost for _, offer in way if offer.cost is not None]
    if not prices and face.cost is None:
        raise Illegal("it has no mana cost")
    cost = [*(prices[0] if prices else [ir.PayMana(face.cost or ())]), *(e for _, offer in way for e in offer.extra)]
    for extra in layers.own(game, spell, ir.Extra):
        times = game.ask_one("X", costs.X_VALUES, extra) if extra.repeatable else 1
        if times and (extra.repeatable or not extra.optional or game.agrees("option", extra)):
            cost += extra.cost * times
            spell = game.touch(spell.marked(extra.name, times)) if extra.name else spell
    if costs.has_x(cost):
        context.x = game.ask_one("X", costs.X_VALUES, face)
    context.source = spell = game.touch(spell.but(x=context.x))
    spell = stack.aim(game, spell, context, _instructions(face))
    event, aimed = Event("cast", spell, YOU, origin=origin), stack.targeting(game, spell)
    if replacements.forbidder(game, event) or _forbids_itself(game, spell, event):
        raise Illegal("it cannot be cast")
    context.candidate = spell
    symbols = costs.mana_of(game, context, cost)
    if origin == "command":  # CR 903.8
        symbols.append(str(2 * game.things[YOU].mark(f"tax:{card.label}")))
        game.touch(game.things[YOU].marked(f"tax:{card.label}"))
    pips = mana.pay(
        game, costs.helped(game, spell, costs.at_least(game, costs.discounted(game, symbols, event))), spell=spell
    )
    costs.pay_rest(game, context, cost)
    colors = {pip.colors for pip in pips if pip.colors in words.COLOR_OF}
    spell = game.touch(game.now(spell).marked("mana spent", len(pips)).marked("colors spent", len(colors)))
    moved = Event("move", old, YOU, 1, None, origin, "stack", "", spell)
    announce(game, [moved, event._replace(what=spell), *aimed], before)
    return spell


def _forbids_itself(game: Game, spell: Thing, event: Event) -> bool:
    """ "Cast this spell only if ..." works wherever the card is."""
    context = context_of(spell)
    return any(
        ban.on.what is ir.SELF
        and meaning.happened(game, context, ban.on, event)
        and meaning.holds(game, context, ban.condition)
        for ban in layers.own(game, spell, ir.Forbid)
    )


def _instructions(face: ir.Face) -> ir.Effects:
    if "aura" in face.words:  # CR 303.4a
        hosts = [ability.what for ability in face.abilities if isinstance(ability, ir.Enchant)]
        if not hosts:
            raise Illegal("what it enchants was not understood")
        return (ir.Select(ir.Target(hosts[0], stack.AURA_SLOT)),)
    return tuple(effect for ability in face.abilities if isinstance(ability, ir.Spell) for effect in ability.effects)
