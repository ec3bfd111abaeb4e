"""Grades each play, and what comes of it, by how likely it is to lead to a loop."""

from __future__ import annotations

from loopfinder.game import actions, stack
from loopfinder.game.moves import Move
from loopfinder.game.state import Game
from loopfinder.mechanics.descriptions import retypes
from loopfinder.mechanics.hints import is_trivial
from loopfinder.oracle import ir
from loopfinder.search.likelihood import EXPECTED, REMOTE, UNUSUAL, USUAL, Likelihood
from loopfinder.search.start import Start


def action_cost(start: Start, game: Game, move: Move, again: bool) -> float | None:
    """Give what a play adds to the cost of a line, or None if it is not worth a move of its own."""
    if _is_of_a_prop(move) and _makes_mana(move) and not game.on_credit:
        return None  # paying taps it
    return _of_play(start, move, again).cost + _of_timing(start, game, move).cost


def _of_play(start: Start, move: Move, again: bool) -> Likelihood:
    """Loops mostly use each ability of their own cards once."""
    if start.plan and start.plan.calls_for(move):
        return USUAL if again else EXPECTED
    if move.ability and _idle(move.ability, start):
        return REMOTE
    grade = UNUSUAL if (again and not _makes_mana(move)) or (move.ability and _is_of_a_prop(move)) else USUAL
    sets_up = _only_prepares(move) and not again and not _is_of_a_prop(move)
    return grade.lowered if start.plan and not sets_up else grade


def _only_prepares(move: Move) -> bool:
    """A plan says nothing of how the pieces arrive, or of how they come to be unlocked, saddled or animated."""
    ability = move.ability
    return not ability or ability.special or any(map(_prepares, ability.effects))


def _prepares(effect: ir.Effect) -> bool:
    return isinstance(effect, ir.Mark) or (isinstance(effect, ir.Lasting) and retypes(effect.static))


def _of_timing(start: Start, game: Game, move: Move) -> Likelihood:
    """Loops mostly play with the stack empty, and least often in response to the play that was just made."""
    if not game.stack or _aims_at_the_stack(move):
        return EXPECTED
    if any(event.kind == "resolve" for event in game.log):
        return UNUSUAL
    to_an_ability = len(game.stack) == 1 and isinstance(game.objects[game.stack[-1]].ability, ir.Activated)
    return REMOTE if start.plan or to_an_ability else UNUSUAL


def of_advancing(start: Start, game: Game) -> Likelihood:
    """Mana is on credit only where no card makes another combat or turn, so that moving on can only start a loop."""
    if start.on_credit:
        return UNUSUAL if game.step == "first main" else USUAL
    return EXPECTED if start.plan else USUAL


def of_a_starting_event(start: Start) -> Likelihood:
    """A plan that is all triggers needs something to set it off."""
    return EXPECTED if start.plan and start.plan.is_all_triggers else UNUSUAL


def of_mana_use(start: Start, before: Game, after: Game) -> Likelihood:
    """Where mana has to be made before it is spent, a loop neither wastes it nor taps lands that stay tapped."""
    if after.on_credit:
        return EXPECTED
    if len(after.pool) < len(before.pool) and not any(event.paid for event in (*before.log, *after.log)):
        return REMOTE
    sources = (event.what for event in after.log if event.made and event.what and not event.what.named)
    borrowed = start.plan and not start.plan.taps_lands and any("land" in one.face.words for one in sources)
    return UNUSUAL if borrowed else EXPECTED


def _is_of_a_prop(move: Move) -> bool:
    return move.thing is not None and move.thing.kind == "card" and not move.thing.named


def _makes_mana(move: Move) -> bool:
    return move.ability is not None and actions.is_mana_ability(move.ability)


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
    return all(map(is_trivial, ability.effects)) and not any(
        isinstance(node, ir.On) and node.kind in ("target", "activate") for node in start.nodes
    )


def pieces_lost(start: Start, game: Game) -> int:
    """Count the pieces that lie where nothing can bring them back from."""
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
