"""Which plays are likely to lead to a loop."""

from __future__ import annotations

from loopfinder.game import actions, stack
from loopfinder.game.moves import Move
from loopfinder.game.state import Game
from loopfinder.oracle import ir
from loopfinder.search import plan_costs
from loopfinder.search.choices import PROP_ANSWER
from loopfinder.search.start import Start

# What a play adds to the cost of a line. Loops mostly use each ability once, with the stack empty.
NEW_ACTION = 0.3
REPEATED_ACTION = 0.6
IDLE_ACTION = 2.0
MANA_ACTION = 0.6  # times the cost of any other
RESPONSE = 0.9
NEEDLESS_PHASE = 1.0
BORROWED_MANA = 1.2  # from lands that a plan does not untap
WASTED_MANA = 2.0
_USEFUL_KEYWORDS = ("haste", "lifelink", "deathtouch", "indestructible", "vigilance", "infect", "undying", "persist")


def action_cost(start: Start, game: Game, move: Move, again: bool) -> float | None:
    """None if it is not worth a move of its own."""
    assert move.thing
    ability = move.ability
    cost = REPEATED_ACTION if again else NEW_ACTION
    makes_mana = bool(ability and actions.is_mana_ability(ability))
    is_prop = move.thing.kind == "card" and not move.thing.named
    if is_prop and makes_mana and not game.on_credit:
        return None  # paying taps it
    if not (start.plan and start.plan.calls_for(move)):
        cost += PROP_ANSWER * (is_prop and not move.face) + IDLE_ACTION * bool(ability and _idle(ability, start))
    cost *= MANA_ACTION if makes_mana else 1
    cost += plan_costs.of_play(start.plan, move, again) if start.plan else 0
    if not game.stack:
        return cost
    if _aims_at_the_stack(move):
        return cost + plan_costs.AT_THE_STACK * bool(start.plan)
    own = isinstance(game.objects[game.stack[-1]].ability, ir.Activated) and len(game.stack) == 1
    return cost + RESPONSE * (2 if own else 1) + (plan_costs.of_response(game) if start.plan else 0)


def advance_cost(start: Start) -> float:
    if start.on_credit:
        return NEEDLESS_PHASE + plan_costs.NEEDLESS_PHASE * bool(start.plan)
    return NEW_ACTION + plan_costs.NEXT_PHASE * bool(start.plan)


def event_cost(start: Start) -> float:
    return REPEATED_ACTION + plan_costs.NEEDLESS_EVENT * bool(start.plan and start.plan.plays)


def mana_cost(start: Start, before: Game, after: Game) -> float:
    """What a move adds by its use of mana, where that has to be made before it is spent."""
    if after.on_credit:
        return 0
    sources = (event.what for event in after.log if event.made and event.what and not event.what.named)
    borrowed = start.plan and not start.plan.taps_lands and any("land" in one.face.words for one in sources)
    unspent = len(after.pool) < len(before.pool) and not any(event.paid for event in (*before.log, *after.log))
    return BORROWED_MANA * bool(borrowed) + WASTED_MANA * unspent


def _aims_at_the_stack(move: Move) -> bool:
    spells = (
        [ability for ability in move.face.abilities if isinstance(ability, ir.Spell | ir.Triggered)]
        if move.face
        else []
    )
    effects = move.ability.effects if move.ability else [effect for spell in spells for effect in spell.effects]
    targets = [target for effect in effects for target, _ in stack.targets_in(effect)]
    return any(isinstance(target.of, ir.Filter) and target.of.zone == "stack" for target in targets)


def _idle(ability: ir.Activated, start: Start) -> bool:
    """It costs only mana or a tap, and does nothing that a loop is likely to need."""
    if ability.symbol == "Q" or not all(isinstance(cost, ir.PayMana) for cost in ability.cost):
        return False
    if ability.keyword == "equip" or ability.loyalty is not None:
        return False
    return all(map(_trivial, ability.effects)) and not any(
        isinstance(node, ir.On) and node.kind in ("target", "activate") for node in start.nodes
    )


@ir.per_node
def _trivial(effect: ir.Effect) -> bool:
    if isinstance(effect, ir.Lasting) and isinstance(effect.static, ir.Modify):
        gained = [node for node in effect.static.nodes if isinstance(node, ir.Ability) and node is not effect.static]
        retyped = any(isinstance(change, ir.Becomes) for change in effect.static.changes)
        return not retyped and all(isinstance(a, ir.Keyword) and a.name not in _USEFUL_KEYWORDS for a in gained)
    if isinstance(effect, ir.Modal):
        return all(_trivial(part) for mode in effect.modes for part in mode.effects)
    return isinstance(effect, ir.Select | ir.Action | ir.Opaque) or (
        isinstance(effect, ir.Move) and effect.what is ir.IT
    )


def pieces_lost(start: Start, game: Game) -> int:
    """How many pieces lie where nothing can bring them back from."""
    stranded = start.stranded
    count = len([t for t in game.objects.values() if t.named and (t.label, t.zone) in stranded]) if stranded else 0
    if count:
        waiting = [game.objects[id].ability or game.objects[id].face for id in game.stack]
        if any(map(_moves_cards, (*waiting, *(ongoing.ability for ongoing in game.ongoing)))):
            return 0
    return count


@ir.per_node
def _moves_cards(ability: ir.Node) -> bool:
    return any(isinstance(node, ir.Move | ir.Create) for node in ability.nodes)
