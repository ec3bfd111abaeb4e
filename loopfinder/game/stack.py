"""Puts spells and abilities on the stack, chooses their targets, and resolves them (CR 115, 405, 608)."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from loopfinder.game import dividing, faces, layers, marks, meaning, replacements, zones
from loopfinder.game.arrival import PLAINLY, Arrival
from loopfinder.game.doubts import Unsure
from loopfinder.game.modes import with_modes
from loopfinder.game.objects import BLANK, YOU, Context, Event, GameObject, Illegal
from loopfinder.game.opponents_choices import has_such_a_choice, perform_at_worst
from loopfinder.game.performing import perform
from loopfinder.game.state import Game, Trigger
from loopfinder.game.triggers import announce
from loopfinder.oracle import ir
from loopfinder.oracle import vocabulary as words

AURA_SLOT = -1
_ABILITY_FACES = {kind: ir.Face("ability", frozenset({kind})) for kind in ("activated", "triggered")}


def push(game: Game, thing: GameObject) -> GameObject:
    thing = game.add(thing if thing.zone == "stack" else thing.but(zone="stack"))
    game.stack += (thing.id,)
    return thing


def ability_label(source: str, text: str) -> str:
    """Give the label that an ability has on the stack, from its source's label and its own text."""
    return f"{source}: {text}"


def push_ability(game: Game, context: Context, ability: ir.Activated | ir.Triggered) -> GameObject:
    face = _ABILITY_FACES["activated" if isinstance(ability, ir.Activated) else "triggered"]
    label = ability_label(context.source.label, ability.text)
    item = GameObject(0, label, "stack", face, "ability", context.you, context.you, ability=ability, context=context)
    return aim(game, push(game, item), context, with_modes(game, context, ability.effects)[0])


def aim(game: Game, item: GameObject, context: Context, chosen: ir.Effects) -> GameObject:
    """Choose targets (CR 601.2c)."""
    aims: list[ir.Target] = []
    for effect in chosen:
        for target, user in targets_in(effect):
            if target.slot in context.targets:
                continue
            options = legal_targets(game, item, context, target)
            context.targets[target.slot] = _pick(game, context, target, user, options)
            if target.divided and game.asks(context.you):
                chosen, shares = dividing.divide(game, context, chosen, target, user, options)
                aims += shares
            else:
                aims.append(target)
    return game.touch(item.but(effects=chosen, aims=tuple(aims), context=context))


@ir.per_node
def targets_in(effect: ir.Effect) -> list[tuple[ir.Target, ir.Effect]]:
    """Give each target of an effect, with the innermost effect that uses it."""
    return list(_targets(effect, effect))


def _targets(node: ir.Node, user: ir.Effect) -> Iterator[tuple[ir.Target, ir.Effect]]:
    if isinstance(node, ir.Face | ir.Gains | ir.Emblem):  # those abilities have targets of their own
        return
    user = node if isinstance(node, ir.Effect) else user
    children = list(node.trigger.on if isinstance(node, ir.Later) else node.children())
    for child in children[::-1] if isinstance(node, ir.Modal) else children:  # of "tap or untap", the untap
        yield from _targets(child, user)
    if isinstance(node, ir.Target):
        yield node, user


def legal_targets(game: Game, item: GameObject, context: Context, target: ir.Target) -> list[GameObject]:
    taken = [id for slot in target.apart for id in context.targets.get(slot, ())]
    things = [thing for thing in meaning.present(game, context, target.of) if thing.id not in taken]
    return [thing for thing in things if _can_target(game, item, context, thing)]


def _pick(
    game: Game, context: Context, target: ir.Target, user: ir.Effect, options: list[GameObject]
) -> tuple[int, ...]:
    most = len(options) if target.count is None else meaning.amount(game, context, target.count)
    least = 0 if target.up_to or target.count is None else most
    game.demand(target.of, target.count, "host" if target.slot == AURA_SLOT else "target")
    if len(options) < least:
        raise NoTarget("it has no legal target")
    if not game.asks(context.you):
        game.doubt(context.source, Unsure.OPPONENT_CHOOSES)
        return tuple(thing.id for thing in options[:least])
    picked = game.ask("target", options, least, most, user, seat=context.you)
    if not meaning.adds_up(game, context, target.total, picked):
        raise Illegal("those cannot be targeted together")
    return tuple(thing.id for thing in picked)


class NoTarget(Illegal):
    """A trigger without a legal target is simply removed (CR 603.3d)."""


def _can_target(game: Game, item: GameObject, context: Context, thing: GameObject) -> bool:
    if thing.id == item.id:
        return False
    if replacements.forbidder(game, Event("target", thing, context.you, source=item)):
        return False
    if thing.zone not in ("battlefield", "table"):
        return True
    found, source = layers.traits(game, thing).words, game.now(context.source)
    return not (
        "shroud" in found
        or ("hexproof" in found and thing.controller != context.you)
        or replacements.protected(game, thing, source)
    )


def targeting(game: Game, item: GameObject, copied: bool = False) -> list[Event]:
    """Give the events of becoming its targets. Ward is paid at once, which is never easier than paying later."""
    assert item.context
    ids = dict.fromkeys(id for target in item.aims for id in item.context.targets[target.slot])
    targets = [game.objects[id] for id in ids if id in game.objects]
    for target in targets:
        if target.zone == "battlefield" and target.controller != YOU and item.controller == YOU:
            for ward in layers.own(game, target, ir.Ward):
                perform(game, Context(target, YOU, strict=True), ward.cost)
    events = [Event("target", target, item.controller, source=item) for target in targets]
    wronged = any(t.controller != item.controller and t.zone not in ("hand", "library", "exile") for t in targets)
    if wronged and not copied and "action" in game.watched.events:  # CR 700.13
        events.append(Event("action", None, item.controller, detail="crime"))
    return events


def copy_label(original: GameObject) -> str:
    return original.label if original.kind in ("copy", "ability") else spell_copy_label(original.face.name)


def spell_copy_label(name: str) -> str:
    return f"copy of {name}"


def copy(game: Game, original: GameObject, new_targets: bool, changes: Sequence[ir.Change] = ()) -> GameObject:
    """CR 707.10: a copy keeps modes, X and optional costs, but was not cast."""
    assert original.context
    context = original.context.copy()
    context.moved, context.you = {} if original.kind != "ability" else context.moved, YOU
    kept = tuple((mark, count) for mark, count in original.marks if mark.is_copied)
    fresh = original.but(
        label=copy_label(original), named=False, commander=False, last=None, last_size=None, changes=()
    )
    fresh = fresh.but(face=faces.copied(fresh.face, changes))
    kind = "ability" if original.kind == "ability" else "copy"
    item = push(game, fresh.but(kind=kind, marks=kept, context=context, owner=YOU, controller=YOU, card=None))
    if kind == "copy":
        context.source = item
    for target in [aim for aim in item.aims if new_targets and not aim.total]:
        old = context.targets[target.slot]
        options = legal_targets(game, item, context, target)
        options += [game.gone[id] for id in old if id in game.gone and id not in game.objects]
        if len(options) >= len(old):
            user = next((user for e in item.effects for aimed, user in targets_in(e) if aimed is target), None)
            context.targets[target.slot] = tuple(t.id for t in game.ask("target", options, len(old), len(old), user))
        elif any(id in old for slot in target.apart for id in context.targets.get(slot, ())):
            raise Illegal("those cannot be targeted together")
    announce(game, [Event("copy", item, YOU), *targeting(game, item, copied=True)])
    return item


class TriggerKind(str):
    """Like triggers of like sources. It reads as the label that they have on the stack."""

    label: str
    ability: ir.Triggered

    @classmethod
    def of(cls, trigger: Trigger) -> TriggerKind:
        kind = cls(ability_label(trigger.context.source.label, trigger.ability.text))
        kind.label, kind.ability = trigger.context.source.label, trigger.ability
        return kind


def put_triggers(game: Game) -> None:
    """CR 603.3b: yours go on first, in the order you choose, and then the opponents'."""
    waiting, game.triggers = game.triggers, ()
    groups: dict[TriggerKind, list[Trigger]] = {}
    for trigger in waiting:
        if trigger.context.you == YOU:
            groups.setdefault(TriggerKind.of(trigger), []).append(trigger)
    ordered: list[Trigger] = []
    while groups:
        ordered += groups.pop(game.ask_one("first trigger", list(groups)))
    for trigger in ordered[::-1] + [trigger for trigger in waiting if trigger.context.you in game.opponents]:
        height = len(game.stack)
        try:
            announce(game, targeting(game, push_ability(game, trigger.context.copy(), trigger.ability)))
        except NoTarget:
            if any(isinstance(effect, ir.Modal) and effect.least for effect in trigger.ability.effects):
                raise  # another mode may have a target, and would have to be chosen
            game.remove(game.objects[game.stack[height]])


def resolve(game: Game) -> None:
    item = game.objects[game.stack[-1]]
    assert item.context
    context = item.context.copy()
    context.by_choice = isinstance(item.ability, ir.Activated)
    game.log.append(Event("resolve", item, item.controller))
    aimed = [id for target in item.aims for id in context.targets[target.slot]]
    for target in item.aims:  # CR 608.2b
        things = [game.objects[id] for id in context.targets[target.slot] if id in game.objects]
        legal = [t for t in things if meaning.fits(game, context, target.of, t) and _can_target(game, item, context, t)]
        context.targets[target.slot] = tuple(thing.id for thing in legal)
    fizzled = bool(aimed) and not any(context.targets[target.slot] for target in item.aims)
    if fizzled:
        game.log.append(Event("fizzle", item))
    if item.kind == "ability":
        game.gone[item.id] = item
        game.remove(item)
        condition = item.ability.condition if isinstance(item.ability, ir.Triggered) else None
        if not fizzled and meaning.holds(game, context, condition):  # CR 603.4
            _count_resolution(game, context, item)
            game.resolving = item.ability, context
            carry_out = perform_at_worst if item.ability and has_such_a_choice(item.ability) else perform
            carry_out(game, context, item.effects)
            game.resolving = None, None
    elif fizzled and (item.mark(marks.BESTOW) or item.mark(marks.MUTATE)):  # CR 702.103e, 702.140b
        zones.move(game, context, [game.put(faces.unbestowed(item))], "battlefield")
    elif fizzled:
        zones.move(game, context, [item], "graveyard")
    elif item.mark(marks.MUTATE):
        perform(game, context, item.effects)
    elif item.face.words & words.PERMANENT_TYPES:
        host = next(iter(context.targets.get(AURA_SLOT, ())), None)
        zones.move(game, context, [game.touch(item.but(host=host))], "battlefield")
    else:
        perform(game, context, item.effects)
        if item.id in game.objects:
            zones.move(game, context, [game.objects[item.id]], *_after_resolving(item))
    if item.id in game.objects:  # it could not enter
        zones.move(game, context, [game.objects[item.id]], "graveyard")


def _after_resolving(spell: GameObject) -> tuple[ir.Zone, Arrival]:
    if "omen" in spell.face.words:  # CR 720.3d
        return "library", Arrival("shuffled")
    if "adventure" in spell.face.words:
        return "exile", Arrival(mark=None if spell.mark(marks.EXILE_AFTER) else marks.ADVENTURED)
    return "hand" if spell.mark(marks.BUYBACK) else "graveyard", PLAINLY


def _count_resolution(game: Game, context: Context, item: GameObject) -> None:
    if game.watched.counts_resolutions and item.ability and ir.RESOLVED in item.ability.nodes:
        mark = marks.resolved(item.ability)
        source = game.now(context.source).marked(mark)
        context.resolved = source.mark(mark)
        if source.id in game.objects and source.face is not BLANK:
            game.touch(source)
        elif source.id not in game.objects:
            game.gone[source.id] = source
