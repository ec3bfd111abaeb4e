"""Casts spells and plays lands (CR 305, 601)."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from loopfinder.game import actions, costs, faces, layers, library, mana, marks, meaning, replacements, stack, zones
from loopfinder.game.arrival import Arrival
from loopfinder.game.marks import Mark
from loopfinder.game.modes import with_modes
from loopfinder.game.objects import BLANK, YOU, Context, Event, GameObject, Illegal, context_of
from loopfinder.game.state import Game
from loopfinder.game.triggers import announce
from loopfinder.oracle import ir
from loopfinder.oracle import vocabulary as words
from loopfinder.oracle.drafts import rebuild

Way = tuple[tuple[Context, ir.MayPlay], ...]  # the permissions and alternative cost that a play uses


_PLAYABLE_BACKS = ("modal_dfc", "adventure", "split")
_NEXT_SPLICE = 10_000  # from the slots of a spell's targets to those of what is spliced onto it
_ADAMANT = 3
_EXPENDING = ir.On("action", detail=("expend",))
_LEGEND = ir.Filter(
    frozenset({"legendary"}),
    either=(ir.Filter(frozenset({"creature"})), ir.Filter(frozenset({"planeswalker"}))),
    controller=ir.YOU,
)


def playable_faces(card: GameObject) -> Sequence[ir.Face]:
    if card.card and card.card.layout in _PLAYABLE_BACKS:
        return card.card.faces
    if card.card and card.card.layout == "transform" and _has_its_own_price(card.card.faces[-1]):  # CR 712.11a
        return (*faces.guises(card.face), card.card.faces[-1])
    return faces.guises(card.face)


@ir.per_node
def _has_its_own_price(face: ir.Face) -> bool:
    return any(isinstance(ability, ir.MayPlay) and ability.only for ability in face.abilities)


def ways_to_play(game: Game, card: GameObject, face: ir.Face, seat: int = YOU) -> Iterator[Way]:
    if card.face is BLANK or card.kind != "card" or card.zone in ("battlefield", "stack", "phased out"):
        return
    if card.zone not in ("hand", "command") and not _may_leave(game, card, face):
        return
    if card.zone == "library" and library.top(game, card.owner, 1) != [card]:
        return
    seen = card if face is card.face else card.but(face=face, last=layers.unmodified(card.but(face=face)))
    found = layers.traits(game, seen).words
    as_spell = seen.but(last=layers.traits(game, seen)._replace(words=found | {"spell"}))
    land = "land" in found
    mine = [(context_of(card), a) for a in layers.own(game, seen, ir.MayPlay) if a.what is ir.SELF]
    granted = [(c, a) for c, a in layers.index(game).get(ir.MayPlay, ()) if a.what is not ir.SELF and c.you == seat]
    offers = [
        (context, offer)
        for context, offer in mine + granted
        if (offer.lands if land else offer.spells)
        and (not offer.origins or card.zone in offer.origins)
        and (card.owner == seat or (offer.what is not ir.SELF and not isinstance(offer.what, ir.Filter)))
        and meaning.fits(game, context, offer.what, as_spell, any_zone=True)
        and meaning.holds(game, context, offer.condition)
        and not (offer.limit and game.now(context.source).mark(marks.used(offer)) >= offer.limit)
    ]
    adventured = card.mark(marks.ADVENTURED) and face is card.face  # CR 715.3d
    permits: list[Way] = [()] if (card.zone in ("hand", "command") or adventured) and card.owner == seat else []
    permits += [(offer,) for offer in offers if offer[1].origins]
    manners = [offer for offer in offers if not offer[1].origins]
    hurries = [manner for manner in manners if manner[1].flash and manner[1].cost is None]
    quick = "instant" in found or "flash" in found or any(not (o.name or o.extra or o.limit) for _, o in hurries)
    if (land and land_plays_left(game, game.objects[seat]) <= 0) or not _has_its_legend(game, found, seat):
        return
    prices = [offer for _, offer in mine if offer.only]
    slowed = land or actions.split_second(game) or is_slowed(game, seat)
    for permit in permits:
        ways = [permit]
        if not land and all(offer.cost is None for _, offer in permit):  # CR 118.9a: one alternative cost
            ways = [(*permit, manner) for manner in manners if manner[1].cost is not None] + ways
        if not quick and not actions.sorcery_time(game, seat):
            ways += [(*way, hurry) for way in ways for hurry in hurries]
        for way in ways:
            if prices and not any(offer is prices[0] for _, offer in way):
                continue
            priced = land or face.cost is not None or any(offer.cost is not None for _, offer in way)
            fast = not slowed and (quick or any(offer.flash for _, offer in way))
            if priced and (fast or actions.sorcery_time(game, seat)):
                yield way


def _may_leave(game: Game, card: GameObject, face: ir.Face) -> bool:
    """Test quickly whether anything could let it be played from where it is."""
    if card.mark(marks.ADVENTURED) or any(offer.origins for _, offer in layers.index(game).get(ir.MayPlay, ())):
        return True
    return any(isinstance(ability, ir.MayPlay) for ability in (*face.abilities, *layers.traits(game, card).abilities))


def _has_its_legend(game: Game, found: frozenset[str], seat: int) -> bool:
    """Say whether a legendary instant or sorcery may be cast (CR 205.4e)."""
    if "legendary" not in found or found.isdisjoint(("instant", "sorcery")):
        return True
    return bool(meaning.present(game, context_of(game.objects[seat]), _LEGEND))


def is_slowed(game: Game, seat: int) -> bool:
    return bool(layers.rules(game, "sorcery timing", game.objects[seat]))


def land_plays_left(game: Game, player: GameObject) -> int:
    """CR 305.2."""
    rules = layers.rules(game, "extra land plays", player)
    if any(rule.amount == ir.ANY_NUMBER for _, rule in rules):
        return ir.ANY_NUMBER
    extra = sum(meaning.amount(game, context, rule.amount) for context, rule in rules)
    return 1 + extra + player.mark(marks.LAND_PLAYS) - player.mark(marks.LANDS_PLAYED)


def play_land(game: Game, card: GameObject, face: ir.Face, way: Way, seat: int = YOU) -> None:
    event = Event("play land", card, seat, origin=card.zone)
    if replacements.forbidder(game, event):
        raise Illegal("that land cannot be played")
    game.log.append(Event("use", card))
    _use_up(game, way)
    game.touch(game.objects[seat].marked(marks.LANDS_PLAYED))
    how = Arrival(controller=seat, face=None if face is card.face else face)
    lands = zones.move(game, context_of(card), [card], "battlefield", how)
    announce(game, [event._replace(what=land) for land in lands])


def _use_up(game: Game, way: Way) -> None:
    for context, offer in way:
        if offer.limit and not replacements.use_up(game, context, offer) and context.source.id in game.objects:
            game.touch(game.now(context.source).marked(marks.used(offer)))


def cast(game: Game, card: GameObject, face: ir.Face, way: Way, seat: int = YOU) -> GameObject:
    """Cast a card that may be cast this way (CR 601.2)."""
    origin, before, old = card.zone, layers.index(game), layers.remembered(game, card)
    _use_up(game, way)
    game.remove(card)
    game.gone[card.id] = old
    label = face.name if card.label == BLANK.name else card.label
    spell = GameObject(0, label, "stack", face, card.kind, card.owner, seat, card.card, card.named, card.commander)
    if "face-down" in face.words or any(marks.named(offer.name) in (marks.BESTOW, marks.MUTATE) for _, offer in way):
        spell = spell.but(face_up=card.face)
    if card.count > 1:
        game.put(card.but(count=card.count - 1))
    borne = [marks.CAST, Mark("cast from", origin), *(marks.named(offer.name) for _, offer in way if offer.name)]
    borne += [marks.EXILE_AFTER for _, offer in way if offer.then_exile]
    if ir.Keyword("aftermath") in face.abilities:  # CR 702.127a, whatever else lets it be cast
        if origin != "graveyard":
            raise Illegal("it can be cast only from a graveyard")
        borne.append(marks.EXILE_AFTER)
    if marks.CAST_IN_MAIN_PHASE in game.watched.marks and game.in_main_phase and game.active == seat:
        borne.append(marks.CAST_IN_MAIN_PHASE)
    if any(offer.gives for _, offer in way):
        spell = spell.but(changes=tuple((change, "forever") for _, offer in way for change in offer.gives))
    spell = stack.push(game, spell.but(marks=tuple((mark, 1) for mark in sorted(set(borne)))))
    game.log.append(Event("use", spell, origin=origin))
    context = context_of(spell)
    context.candidate = spell
    prices = [offer.cost for _, offer in way if offer.cost is not None]
    if not prices and face.cost is None:
        raise Illegal("it has no mana cost")
    cost = [*(prices[0] if prices else [ir.PayMana(face.cost or ())]), *(e for _, offer in way for e in offer.extra)]
    for extra in layers.own(game, spell, ir.Extra):
        times = costs.chosen_x(game, extra, seat) if extra.repeatable else 1
        if times and (extra.repeatable or not extra.optional or game.agrees("option", extra, seat)):
            if extra.repeatable and sum(other.name == extra.name for other in layers.own(game, spell, ir.Extra)) > 1:
                raise Illegal("two such costs of one name are not told apart")
            cost += costs.of_option(game, context, extra) * times
            spell = game.touch(spell.marked(marks.named(extra.name), times)) if extra.name else spell
    instructions = tuple(_with_more_modes(spell, effect) for effect in _instructions(face))
    if ir.Splice in before and seat == YOU:
        spliced, surcharges = _spliced(game, spell)
        instructions, cost = instructions + spliced, [*cost, *surcharges]
    instructions, surcharges = with_modes(game, context, instructions)
    cost += surcharges
    if costs.has_x(cost) or ("X" in (face.cost or ()) and any(isinstance(part, ir.PayManaCost) for part in cost)):
        context.x = costs.chosen_x(game, face, seat)
    context.source = spell = game.touch(spell.but(x=context.x))
    spell = stack.aim(game, spell, context, instructions)
    event, aimed = Event("cast", spell, seat, origin=origin), stack.targeting(game, spell)
    if replacements.forbidder(game, event) or _forbids_itself(game, spell, event) or _outgrows(game, spell, way):
        raise Illegal("it cannot be cast")
    context.candidate = spell
    price = costs.mana_of(game, context, cost)
    if origin == "command":  # CR 903.8
        tax = Mark("tax", card.label)
        price = price.plus(["2"], game.objects[seat].mark(tax))
        game.touch(game.objects[seat].marked(tax))
    own = [(context, a) for a in layers.own(game, spell, ir.Discount) if a.on.what is ir.SELF and a.on.kind == "cast"]
    price = costs.at_least(game, costs.discounted(game, price, event, own))
    price = _with_adamant(game, face, costs.helped(game, spell, price))
    price, avoided = costs.with_colors_decided(game, price)
    pips = mana.pay(game, price.written, spell=spell, avoided=avoided)
    if pips and any(rule.name == "no mana for this spell" for rule in layers.own(game, spell, ir.Rule)):
        raise Illegal("no mana can be spent on it")
    costs.pay_rest(game, context, cost)
    colors = {pip.colors for pip in pips if pip.colors in words.COLOR_OF}
    spell = game.now(spell).marked(marks.MANA_SPENT, len(pips)).marked(marks.COLORS_SPENT, len(colors))
    for color in colors:
        if marks.SPENT[color] in game.watched.marks:
            times = sum(pip.colors == color for pip in pips) if color in _adamant_colors(face) else 1
            spell = spell.marked(marks.SPENT[color], times)
    if spell.mark(marks.SNEAK):
        for seat in {thing.attacking for thing in meaning.recalled(game, context, ir.PAID) if thing.attacking}:
            spell = spell.marked(marks.sneaks_at(seat))
    game.touch(spell)
    if marks.SPELLS_LAST_TURN in game.watched.marks and game.objects[seat].mark(marks.SPELLS_THIS_TURN) < 2:
        game.touch(game.objects[seat].marked(marks.SPELLS_THIS_TURN))
    if pips and _EXPENDING in game.watched.tallies:  # CR 700.14
        aimed.append(Event("action", None, seat, len(pips), detail="expend"))
    if _counts_namesakes(face):
        game.touch(game.objects[seat].marked(Mark("namesakes cast", face.name)))
    moved = Event("move", old, seat, 1, None, origin, "stack", "", spell)
    announce(game, [moved, event._replace(what=spell, source=old), *aimed], before)
    return spell


def _outgrows(game: Game, spell: GameObject, way: Way) -> bool:
    """Say whether its X takes it past the mana value that it was allowed (CR 601.2e)."""
    for context, offer in way if spell.x else ():
        tests = offer.what.tests if isinstance(offer.what, ir.Filter) else ()
        limits = tuple(test for test in tests if ir.Stat("mana value", ir.CANDIDATE) in test.nodes)
        if not meaning.fits(game, context, ir.Filter(zone=None, tests=limits), spell):
            return True
    return False


def _with_more_modes(spell: GameObject, modal: ir.Effect) -> ir.Effect:
    """Give the choice of modes that entwine or escalate has paid for (CR 702.42a, 702.120a)."""
    if not isinstance(modal, ir.Modal) or modal.late:
        return modal
    if spell.mark(marks.ENTWINE):
        return replace(modal, least=len(modal.modes), most=len(modal.modes))
    if not any(isinstance(one, ir.Extra) and one.name == "escalate" for one in spell.face.abilities):
        return modal
    number = 1 + spell.mark(marks.ESCALATE)
    if number > len(modal.modes):
        raise Illegal("it has too few modes")
    return replace(modal, least=number, most=number)


@ir.per_node
def _adamant_colors(face: ir.Face) -> str:
    """Give the colors of which it asks whether three mana were spent."""
    asked = [node.left for node in face.nodes if isinstance(node, ir.Compare) and node.right == _ADAMANT]
    return "".join(color for color in marks.SPENT if ir.Marks(f"spent {color}") in asked)


def _with_adamant(game: Game, face: ir.Face, price: costs.Price) -> costs.Price:
    """Give the cost with three mana of such a color in it, or else with that color kept out of its generic part."""
    for color in _adamant_colors(face):
        more = _ADAMANT - price.symbols.count(color)
        if not 0 < more <= price.generic:
            continue
        if game.ask_one("spend", (True, False), of=color):
            price = costs.Price(price.generic - more, (*color * more, *price.symbols))
        else:
            other = "/".join(letter for letter in "WUBRGC" if letter != color)
            price = costs.Price(0, price.symbols + (other,) * price.generic)
    return price


def _spliced(game: Game, spell: GameObject) -> tuple[ir.Effects, ir.Effects]:
    """Give the instructions that are spliced onto a spell, and what they cost (CR 702.47)."""
    instructions: ir.Effects = ()
    cost: ir.Effects = ()
    for number, (context, splice) in enumerate(layers.at_work(game, ir.Splice), 1):
        if context.you == YOU and meaning.fits(game, context, splice.onto, spell) and game.agrees("option", splice):
            instructions += _shifted(_instructions(context.source.face), number * _NEXT_SPLICE)
            cost += splice.cost
    return instructions, cost


def _shifted(node: Any, shift: int) -> Any:
    node = rebuild(node, lambda part: _shifted(part, shift))
    if isinstance(node, ir.Target):
        return replace(node, slot=node.slot + shift, apart=tuple(slot + shift for slot in node.apart))
    return node


@ir.per_node
def _counts_namesakes(face: ir.Face) -> bool:
    return any(node is ir.NAMESAKES_CAST for node in face.nodes)


def _forbids_itself(game: Game, spell: GameObject, event: Event) -> bool:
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
