"""Plays what a player may do or decline (CR 118.12, 608.2d)."""

from __future__ import annotations

from loopfinder.game import marks, meaning
from loopfinder.game.doubts import Unsure
from loopfinder.game.effects.choosing import players
from loopfinder.game.objects import Context
from loopfinder.game.performing import perform, plays
from loopfinder.game.state import Game
from loopfinder.oracle import ir

NO_MANA = "Opponents have no mana to pay with."
NOTHING_TO_GIVE = "Opponents have nothing that they could sacrifice or discard for it."
_PAYMENTS = (ir.PayMana, ir.PayManaCost, ir.Sacrifice, ir.Discard, ir.LoseLife, ir.Tap, ir.RemoveCounters)


@plays(ir.May)
def may(game: Game, context: Context, effect: ir.May) -> bool:
    seats = players(game, context, effect.who, effect)
    if ir.THIS_WAY not in effect.nodes:
        context.this_way = 0
    outer, done = context.each, False
    for seat in seats:
        if effect.who is ir.PLAYERS or effect.who is ir.OPPONENTS:
            context.each = game.objects[seat]
        if game.asks(seat):
            done = _offer(game, context, effect, seat)
        elif game.agreeing is not None:
            if done := seat in game.agreeing:
                perform(game, context, effect.effects)
        elif facts := _why_not(game, context, effect.effects):
            for fact in facts:
                game.assume(fact)
        else:
            game.doubt(context.source, Unsure.OPPONENT_CHOOSES)
    context.each = outer
    if not done:
        context.this_way = 0
    match effect.effects:
        case (ir.Select(ir.Choose()), *_) if not done:  # or IT would still be all that there was to pick from
            context.it = ()
    return done


def _why_not(game: Game, context: Context, effects: ir.Effects) -> list[str]:
    """Give the facts about an opponent that keep them from paying this, or none if they could."""
    match effects:
        case (ir.Modal(modes),):
            each = [_why_not(game, context, mode.effects) for mode in modes]
            return [fact for facts in each for fact in facts] if all(each) else []
        case (ir.Sacrifice(ir.Choose(of, int(count), False)) | ir.Discard(ir.Choose(of, int(count), False)), *_):
            return [NOTHING_TO_GIVE] if len(meaning.present(game, context, of)) < count else []
    prices = [part for part in effects if isinstance(part, ir.PayMana)]
    return [NO_MANA] if len(prices) == len(effects) and any(_costs_mana(game, context, one) for one in prices) else []


def _costs_mana(game: Game, context: Context, price: ir.PayMana) -> bool:
    some = any(context.x > 0 if symbol == "X" else symbol != "0" for symbol in price.symbols)
    return some and meaning.amount(game, context, price.times) > 0


def _offer(game: Game, context: Context, effect: ir.May, seat: int) -> bool:
    ability, source = game.resolving[0], game.now(context.source)
    done = marks.used(ability) if effect.once and ability else None
    if (done and source.mark(done)) or _is_impossible(game, context, effect.first):
        return False
    if not game.agrees("option", effect, seat):
        return False
    if done and source.id in game.objects:
        game.touch(source.marked(done))
    elif done:  # its other triggers may still be waiting
        game.gone[source.id] = source.marked(done)
    priced = any(isinstance(part, ir.PayMana) and "X" in part.symbols for part in effect.effects)
    if effect.chooses_x or (priced and not context.x):
        context.x = game.ask_one("X", range(21), seat=seat)
    outer = context.strict, context.by_choice, context.offered_to
    context.by_choice, context.offered_to = True, seat
    for number, part in enumerate(effect.effects):
        context.strict = number == 0 or isinstance(part, _PAYMENTS)
        perform(game, context, (part,))
    context.strict, context.by_choice, context.offered_to = outer
    return True


def _is_impossible(game: Game, context: Context, effect: ir.Effect | None) -> bool:
    if isinstance(effect, ir.Cast) and not effect.copy and isinstance(effect.what, ir.Ref):
        return not meaning.present(game, context, effect.what)
    return isinstance(effect, ir.Opaque)
