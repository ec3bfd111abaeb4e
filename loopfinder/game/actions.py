"""Activates abilities (CR 602, 605, 606)."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from loopfinder.game import (
    costs,
    counters,
    layers,
    library,
    mana,
    marks,
    meaning,
    replacements,
    stack,
    tapping,
)
from loopfinder.game.characteristics import works_from
from loopfinder.game.objects import YOU, Event, GameObject, Illegal, context_of
from loopfinder.game.performing import perform
from loopfinder.game.state import Game
from loopfinder.game.triggers import announce
from loopfinder.oracle import ir


def sorcery_time(game: Game, seat: int = YOU) -> bool:
    return not game.stack and game.in_main_phase and game.active == seat


@ir.per_node
def is_mana_ability(ability: ir.Activated | ir.Triggered) -> bool:
    """Say whether it is a mana ability (CR 605.1)."""
    adds = any(isinstance(node, ir.AddMana | ir.AddManaLike) for node in _own_effects(ability.effects))
    if not adds or any(stack.targets_in(effect) for effect in ability.effects):
        return False
    if isinstance(ability, ir.Activated):
        parts = _own_effects((*ability.cost, *ability.effects))
        return ability.loyalty is None and not any(map(library.is_disturbed_by, parts))
    return bool(ability.on) and all(on.kind == "mana" for on in ability.on)


def _own_effects(nodes: Sequence[ir.Node]) -> Iterator[ir.Node]:
    for node in nodes:
        yield node
        if isinstance(node, ir.Effect | ir.Mode) and not isinstance(node, ir.Later | ir.Lasting | ir.Create):
            yield from _own_effects(list(node.children()))


def can_activate(game: Game, thing: GameObject, ability: ir.Activated, seat: int = YOU) -> bool:
    if ability.zone != works_from(thing) or thing.controller != seat:
        return False
    if ability.symbol and (thing.tapped != (ability.symbol == "Q") or _summoning_sick(game, thing)):
        return False
    if ability.timing == "sorcery" and not sorcery_time(game, seat) and not _equips_sooner(game, thing, ability):
        return False
    if ability.limit and thing.mark(marks.used(ability)) >= ability.limit + _extra_uses(game, thing, ability):
        return False
    if ability.loyalty is not None:  # CR 606.3
        extra = layers.rules(game, "extra loyalty activations", thing)
        if thing.mark(marks.LOYALTY_USED) > sum(meaning.amount(game, context, rule.amount) for context, rule in extra):
            return False
        if not sorcery_time(game, seat) and not layers.rules(game, "loyalty at instant speed", thing):
            return False
    if _has_a_condition(ability, seat) and not meaning.holds(game, context_of(thing), ability.condition):
        return False
    if ability.special:
        return seat == YOU and (ability.keyword != "suspend" or _could_begin_to_cast(game, thing))
    if game.stack and not is_mana_ability(ability) and split_second(game):
        return False
    return ir.Forbid not in layers.index(game) or not replacements.forbidder(game, _activation(thing, ability))


def _has_a_condition(ability: ir.Activated, seat: int) -> bool:
    """One about X is tested later. An opponent is taken to meet any but one about the time."""
    if not ability.condition or _tests_x(ability):
        return False
    return seat == YOU or any(isinstance(node, ir.During) for node in ability.condition.nodes)


def _equips_sooner(game: Game, thing: GameObject, ability: ir.Activated) -> bool:
    return ability.keyword == "equip" and bool(layers.rules(game, "equip at instant speed", thing))


def _could_begin_to_cast(game: Game, card: GameObject) -> bool:
    """Say whether a card may be suspended now (CR 702.62c)."""
    quick = not layers.traits(game, card).words.isdisjoint(("instant", "flash")) and not split_second(game)
    quick = quick and not layers.rules(game, "sorcery timing", game.objects[YOU])
    return (quick or sorcery_time(game)) and not replacements.forbidder(game, Event("cast", card, YOU, origin="hand"))


@ir.per_node
def _tests_x(ability: ir.Activated) -> bool:
    return ability.condition is not None and any(node is ir.X for node in ability.condition.nodes)


def _extra_uses(game: Game, thing: GameObject, ability: ir.Activated) -> int:
    rules = layers.rules(game, "extra boasts", thing) if ability.keyword == "boast" else []
    return max((meaning.amount(game, context, rule.amount) for context, rule in rules), default=0)


def _summoning_sick(game: Game, thing: GameObject) -> bool:
    found = layers.traits(game, thing).words
    if not thing.sick or "creature" not in found or "haste" in found:
        return False
    return not layers.rules(game, "activate as though hasty", thing)


def split_second(game: Game) -> bool:
    return any(
        game.objects[id].kind != "ability" and layers.has(game, game.objects[id], "split second") for id in game.stack
    )


def _activation(thing: GameObject, ability: ir.Activated) -> Event:
    detail = "mana" if is_mana_ability(ability) else "other" if ability.loyalty is None else "loyalty"
    return Event("activate", thing, thing.controller, detail=detail)


def activate(game: Game, thing: GameObject, ability: ir.Activated, seat: int = YOU) -> None:
    if not can_activate(game, thing, ability, seat):
        raise Illegal("it cannot be activated now")
    context = context_of(thing)
    event = _activation(thing, ability)
    game.log.append(Event("use", thing, detail=ability.text))
    if meaning.names_granter(ability):
        worn = [t for t in game.zone("battlefield") if t.host == thing.id and any(n is ability for n in t.face.nodes)]
        if worn:
            context.targets[meaning.GRANTER_SLOT] = (worn[0].id,)
    if costs.has_x(ability.cost) or not isinstance(ability.loyalty, int | None):
        context.x = costs.chosen_x(game, ability, seat)
    if _tests_x(ability) and not meaning.holds(game, context, ability.condition):
        raise Illegal("X cannot be that")
    if ability.special:
        cost = costs.of_option(game, context, ir.Extra(ability.cost, ability.keyword))
        mana.pay(game, costs.mana_of(game, context, cost).written)
        costs.pay_rest(game, context, ability.cost, as_cost=False)
        context.by_choice = True
        perform(game, context, ability.effects)
        return
    item = None if event.detail == "mana" else stack.push_ability(game, context, ability)
    aimed = stack.targeting(game, item) if item else []
    if ability.limit:
        game.touch(game.now(thing).marked(marks.used(ability)))
    if ability.symbol and not tapping.turn(game, [thing], ability.symbol == "T", "symbol"):
        raise Illegal("the cost cannot be paid")
    if ability.loyalty is not None:
        _pay_loyalty(game, game.now(thing), meaning.signed(game, context, ability.loyalty))
    own = [(context, ability.discount)] if ability.discount else []
    price = costs.mana_of(game, context, ability.cost)
    price = costs.discounted(game, price, event._replace(became=item), own, ability.keyword)
    pips = mana.pay(game, price.written, ability_of=thing)
    costs.pay_rest(game, context, ability.cost)
    if item:
        item = game.touch(game.now(item).marked(marks.MANA_SPENT, len(pips))) if pips else item
        announce(game, [event._replace(became=item), *aimed])
        return
    context.tapped_for_mana, context.by_choice = ability.symbol == "T", True
    perform(game, context, ability.effects)
    announce(game, [event])
    at_once = [trigger for trigger in game.triggers if is_mana_ability(trigger.ability)]  # CR 605.4a
    if at_once:
        game.triggers = tuple(trigger for trigger in game.triggers if not is_mana_ability(trigger.ability))
        for trigger in at_once:
            perform(game, trigger.context.copy(), trigger.ability.effects)


def _pay_loyalty(game: Game, thing: GameObject, change: int) -> None:
    change += sum(meaning.amount(game, c, rule.amount) for c, rule in layers.rules(game, "extra loyalty cost", thing))
    if thing.counter("loyalty") < -change:
        raise Illegal("it has too little loyalty")
    thing = game.touch(thing.marked(marks.LOYALTY_USED))
    if change <= 0:
        announce(game, counters.take(game, thing, "loyalty", -change))
    elif replacements.forbidder(game, Event("counters", thing, thing.controller, change, detail="loyalty")):
        raise Illegal("the cost cannot be paid")
    else:
        announce(game, counters.place(game, thing, "loyalty", change, thing.controller, as_cost=True))
