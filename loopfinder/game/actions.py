"""Casting spells, playing lands and activating abilities (CR 305, 601, 602, 606)."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from loopfinder.game import counters, effects, layers, mana, meaning, replacements, stack, zones
from loopfinder.game.effects import objects
from loopfinder.game.state import Game
from loopfinder.game.things import BLANK, YOU, Context, Event, Illegal, Thing, context_of, plus
from loopfinder.game.triggers import announce, use_mark
from loopfinder.oracle import ir
from loopfinder.oracle import vocabulary as words

Way = tuple[tuple[Context, ir.MayPlay], ...]  # the permissions and alternative cost that a play uses

LANDS_PLAYED = "used land plays this turn"
LOYALTY_USED = "used loyalty this turn"
X_VALUES = range(21)
_PLAYABLE_BACKS = ("modal_dfc", "adventure", "split")


def sorcery_time(game: Game) -> bool:
    return not game.stack and game.step.endswith("main")


@ir.per_node
def is_mana_ability(ability: ir.Activated | ir.Triggered) -> bool:
    """CR 605.1."""
    adds = any(isinstance(node, ir.AddMana | ir.AddManaLike) for node in _own_effects(ability.effects))
    if not adds or any(stack.targets_in(effect) for effect in ability.effects):
        return False
    if isinstance(ability, ir.Activated):
        return ability.loyalty is None
    return bool(ability.on) and all(on.kind == "mana" for on in ability.on)


def _own_effects(nodes: Sequence[ir.Node]) -> Iterator[ir.Node]:
    for node in nodes:
        yield node
        if isinstance(node, ir.Effect | ir.Mode) and not isinstance(node, ir.Later | ir.Lasting | ir.Create):
            yield from _own_effects(list(node.children()))


# Abilities


def can_activate(game: Game, thing: Thing, ability: ir.Activated) -> bool:
    if ability.zone != thing.zone or thing.controller != YOU:
        return False
    if ability.symbol and (thing.tapped != (ability.symbol == "Q") or _summoning_sick(game, thing)):
        return False
    if ability.timing == "sorcery" and not sorcery_time(game):
        return False
    if ability.limit and thing.mark(use_mark(ability)) >= ability.limit:
        return False
    if ability.loyalty is not None:  # CR 606.3
        extra = layers.rules(game, "extra loyalty activations", thing)
        if thing.mark(LOYALTY_USED) > sum(meaning.amount(game, context, rule.amount) for context, rule in extra):
            return False
        if not sorcery_time(game) and not layers.rules(game, "loyalty at instant speed", thing):
            return False
    if not is_mana_ability(ability) and _split_second(game):
        return False
    if ability.condition and not meaning.holds(game, context_of(thing), ability.condition):
        return False
    return not replacements.forbidder(game, _activation(thing, ability))


def _summoning_sick(game: Game, thing: Thing) -> bool:
    found = layers.traits(game, thing).words
    if not thing.sick or "creature" not in found or "haste" in found:
        return False
    return not layers.rules(game, "activate as though hasty", thing)


def _split_second(game: Game) -> bool:
    return any(
        game.things[id].kind != "ability" and layers.has(game, game.things[id], "split second") for id in game.stack
    )


def _activation(thing: Thing, ability: ir.Activated) -> Event:
    detail = "mana" if is_mana_ability(ability) else "other" if ability.loyalty is None else "loyalty"
    return Event("activate", thing, YOU, detail=detail)


def activate(game: Game, thing: Thing, ability: ir.Activated) -> None:
    if not can_activate(game, thing, ability):
        raise Illegal("it cannot be activated now")
    context = context_of(thing)
    event = _activation(thing, ability)
    game.log.append(Event("use", thing, detail=ability.text))
    if _has_x(ability.cost) or not isinstance(ability.loyalty, int | None):
        context.x = game.ask_one("X", X_VALUES, ability)
    item = None if event.detail == "mana" else stack.push_ability(game, context, ability)
    aimed = stack.targeting(game, item) if item else []
    if ability.limit:
        game.touch(game.now(thing).marked(use_mark(ability)))
    if ability.symbol and not objects.turn(game, [thing], ability.symbol == "T", "symbol"):
        raise Illegal("the cost cannot be paid")
    if ability.loyalty is not None:
        _pay_loyalty(game, game.now(thing), meaning.signed(game, context, ability.loyalty))
    symbols = _discounted(game, _symbols(game, context, ability.cost), event, ability.keyword)
    mana.pay(game, symbols, ability_of=thing)
    _pay_rest(game, context, ability.cost)
    if item:
        announce(game, [event._replace(became=item), *aimed])
        return
    context.tapped_for_mana, context.by_choice = ability.symbol == "T", True
    effects.perform(game, context, ability.effects)
    announce(game, [event])
    at_once = [trigger for trigger in game.triggers if is_mana_ability(trigger.ability)]  # CR 605.4a
    if at_once:
        game.triggers = tuple(trigger for trigger in game.triggers if not is_mana_ability(trigger.ability))
        for trigger in at_once:
            effects.perform(game, trigger.context.copy(), trigger.ability.effects)


def _pay_loyalty(game: Game, thing: Thing, change: int) -> None:
    if thing.counter("loyalty") < -change:
        raise Illegal("it has too little loyalty")
    thing = game.touch(thing.marked(LOYALTY_USED))
    if change > 0:  # a cost is not an effect, so doublers leave it alone
        thing = game.touch(thing.but(counters=plus(thing.counters, "loyalty", change)))
        announce(game, [Event("counters", thing, YOU, change, detail="loyalty")])
    announce(game, counters.take(game, thing, "loyalty", -change))


# Costs


def _has_x(cost: Sequence[ir.Effect]) -> bool:
    return any(node is ir.X or (isinstance(node, ir.PayMana) and "X" in node.symbols) for e in cost for node in e.nodes)


def _symbols(game: Game, context: Context, cost: Sequence[ir.Effect]) -> list[str]:
    return [
        str(context.x) if symbol == "X" else symbol
        for part in cost
        if isinstance(part, ir.PayMana)
        for symbol in part.symbols * meaning.amount(game, context, part.times)
    ]


def _pay_rest(game: Game, context: Context, cost: Sequence[ir.Effect]) -> None:
    moved, context.moved = context.moved, {}
    context.strict = context.paying = True
    effects.perform(game, context, [part for part in cost if not isinstance(part, ir.PayMana)])
    context.strict = context.paying = False
    # Only "the sacrificed creature" may be followed: a source that paid with itself is gone.
    context.moved = moved | {old: new for old, new in context.moved.items() if old != context.source.id}


def _discounted(game: Game, symbols: list[str], event: Event, keyword: str = "") -> list[str]:
    """CR 601.2f: increases, then reductions, which take only the mana that they name."""
    found = list(replacements.applying(game, ir.Discount, event))
    if event.kind == "cast" and event.what:
        context = context_of(event.what)
        mine = [a for a in layers.own(game, event.what, ir.Discount) if a.on.what is ir.SELF and a.on.kind == "cast"]
        found = [entry for entry in found if entry[1].on.what is not ir.SELF]
        found += [(context, a) for a in mine if meaning.holds(game, context, a.condition)]
    if not found:
        return symbols
    generic = sum(int(symbol) for symbol in symbols if symbol.isdigit())
    rest = [symbol for symbol in symbols if not symbol.isdigit()]
    changes = [(meaning.signed(game, c, a.amount), a) for c, a in found if a.keyword in ("", keyword)]
    for times, discount in sorted(changes, key=lambda change: (change[0] > 0, -change[1].floor)):
        for symbol in discount.symbols:
            if symbol.isdigit():
                generic = max(generic - times * int(symbol), min(generic, max(0, discount.floor - len(rest))))
            elif times < 0:
                rest += [symbol] * -times
            else:
                for _ in range(min(times, rest.count(symbol))):
                    rest.remove(symbol)
    return [str(generic), *rest]


def _at_least(game: Game, symbols: list[str]) -> list[str]:
    """CR 601.2f: this comes after every increase and reduction. Mana that life could pay is not counted."""
    floors = [meaning.amount(game, c, rule.amount) for c, rule in layers.rules(game, "least mana", game.things[YOU])]
    if not floors:
        return symbols
    total = sum(int(symbol) if symbol.isdigit() else "P" not in symbol for symbol in symbols)
    return [*symbols, str(max(0, max(floors) - total))]


def _helped(game: Game, spell: Thing, symbols: list[str]) -> list[str]:
    """Convoke, improvise and delve."""
    found = layers.traits(game, spell).words
    generic = sum(int(symbol) for symbol in symbols if symbol.isdigit())
    rest = [symbol for symbol in symbols if not symbol.isdigit()]
    for keyword, kind in (("convoke", "creature"), ("improvise", "artifact")):
        if keyword in found:
            ready = ir.Filter(frozenset({kind, "untapped"}), controller=ir.YOU)
            most = generic + len(rest) * (keyword == "convoke")
            helpers = game.ask("helper", meaning.present(game, context_of(spell), ready), 0, most, ir.Tap(ready))
            for helper in helpers:
                colors = [s for s in rest for c in s if words.COLOR_OF.get(c) in layers.traits(game, helper).words]
                if colors and keyword == "convoke":
                    rest.remove(colors[0])
                else:
                    generic -= 1
            objects.turn(game, helpers, tapped=True)
    if "delve" in found:
        cards = [card for card in game.zone("graveyard") if card.owner == YOU for _ in range(card.count)]
        generic -= len(zones.move(game, context_of(spell), game.ask("helper", cards, 0, max(0, generic)), "exile"))
    return [str(max(0, generic)), *rest]


# Cards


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
    slowed = land or _split_second(game) or _slowed(game)
    for permit in permits:
        ways = [permit]
        if not land and all(offer.cost is None for _, offer in permit):  # CR 118.9a: one alternative cost
            ways = [(*permit, manner) for manner in manners if manner[1].cost is not None] + ways
        for way in ways:
            priced = land or face.cost is not None or any(offer.cost is not None for _, offer in way)
            fast = not slowed and (quick or any(offer.flash for _, offer in way))
            if priced and (fast or sorcery_time(game)):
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
        times = game.ask_one("X", X_VALUES, extra) if extra.repeatable else 1
        if times and (extra.repeatable or not extra.optional or game.agrees("option", extra)):
            cost += extra.cost * times
            spell = game.touch(spell.marked(extra.name, times)) if extra.name else spell
    if _has_x(cost):
        context.x = game.ask_one("X", X_VALUES, face)
    context.source = spell = game.touch(spell.but(x=context.x))
    spell = stack.aim(game, spell, context, _instructions(face))
    event, aimed = Event("cast", spell, YOU, origin=origin), stack.targeting(game, spell)
    if replacements.forbidder(game, event) or _forbids_itself(game, spell, event):
        raise Illegal("it cannot be cast")
    context.candidate = spell
    symbols = _symbols(game, context, cost)
    if origin == "command":  # CR 903.8
        symbols.append(str(2 * game.things[YOU].mark(f"tax:{card.label}")))
        game.touch(game.things[YOU].marked(f"tax:{card.label}"))
    pips = mana.pay(game, _helped(game, spell, _at_least(game, _discounted(game, symbols, event))), spell=spell)
    _pay_rest(game, context, cost)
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
