"""Totals a cost and pays it (CR 118, 601.2f-h)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from loopfinder.game import layers, marks, meaning, replacements, tapping, zones
from loopfinder.game.objects import YOU, Context, Event, GameObject, Illegal, context_of
from loopfinder.game.performing import perform
from loopfinder.game.state import Game
from loopfinder.oracle import ir
from loopfinder.oracle import vocabulary as words


class Price(NamedTuple):
    """The mana of a cost, as it is being totalled."""

    generic: int
    symbols: tuple[str, ...] = ()  # the others

    def plus(self, symbols: Sequence[str], times: int = 1, x: int = 0) -> Price:
        generic = sum(x if symbol == "X" else int(symbol) for symbol in symbols if symbol == "X" or symbol.isdigit())
        others = tuple(symbol for symbol in symbols if symbol != "X" and not symbol.isdigit())
        return Price(self.generic + generic * times, self.symbols + (others and others * times))

    @property
    def written(self) -> tuple[str, ...]:
        return ("1",) * self.generic + self.symbols


def chosen_x(game: Game, about: ir.Node, seat: int) -> int:
    return game.ask_one("X", range(game.largest_x + 1), about, seat=seat)


def has_x(cost: Sequence[ir.Effect]) -> bool:
    return any(map(_has_x, cost))


@ir.per_node
def _has_x(part: ir.Effect) -> bool:
    return any(node is ir.X or (isinstance(node, ir.PayMana) and "X" in node.symbols) for node in part.nodes)


def mana_of(game: Game, context: Context, cost: Sequence[ir.Effect]) -> Price:
    price = Price(0)
    for part in cost:
        if isinstance(part, ir.PayMana):
            price = price.plus(part.symbols, meaning.amount(game, context, part.times), context.x)
        elif isinstance(part, ir.PayManaCost):
            price = price.plus(mana_cost(game, context, part.of), x=context.x)
    return price


def mana_cost(game: Game, context: Context, of: ir.Subject) -> tuple[str, ...]:
    for thing in meaning.recalled(game, context, of):
        if thing.face.cost is not None:
            return thing.face.cost
    raise Illegal("it has no mana cost")  # CR 118.6


def pay_rest(game: Game, context: Context, cost: Sequence[ir.Effect], as_cost: bool = True) -> None:
    moved, context.moved = context.moved, {}
    # An opponent is taken to have whatever a cost calls for that the table does not show.
    context.strict, context.paying = context.you == YOU, as_cost
    perform(game, context, [part for part in cost if not isinstance(part, ir.PayMana | ir.PayManaCost)])
    context.strict = context.paying = False
    # Only "the sacrificed creature" may be followed: a source that paid with itself is gone.
    context.moved = moved | {old: new for old, new in context.moved.items() if old != context.source.id}


def discounted(
    game: Game, price: Price, event: Event, own: Sequence[tuple[Context, ir.Discount]], keyword: str = ""
) -> Price:
    """Apply increases, and then reductions (CR 601.2f, 118.7)."""
    found = list(replacements.applying(game, ir.Discount, event))
    if event.kind == "cast":
        found = [entry for entry in found if entry[1].on.what is not ir.SELF]
    found += [(context, a) for context, a in own if meaning.holds(game, context, a.condition)]
    found = [entry for entry in found if entry[1].keyword in ("", keyword)]
    return _reduced(game, price, found) if found else price


def _reduced(game: Game, price: Price, found: Sequence[tuple[Context, ir.Discount]]) -> Price:
    generic, rest = price.generic, list(price.symbols)
    changes = [
        (meaning.signed(game, c, a.amount) * (1 + game.crowd.get(c.source.id, 0)), a) for c, a in found if not a.price
    ]
    for context, discount in found:
        if discount.price and game.agrees("option", discount):
            pay_rest(game, context := context.copy(), discount.price)
            changes.append((meaning.signed(game, context, discount.amount), discount))
    for times, discount in sorted(changes, key=lambda change: (change[0] > 0, -change[1].floor)):
        for symbol in discount.symbols:
            if symbol.isdigit():
                generic = max(generic - times * int(symbol), min(generic, max(0, discount.floor - len(rest))))
            elif times < 0:
                rest += [symbol] * -times
            else:
                for _ in range(taken := min(times, rest.count(symbol))):
                    rest.remove(symbol)
                generic = generic if discount.only_colored else max(0, generic - (times - taken))
    return Price(generic, tuple(rest))


def of_option(game: Game, context: Context, extra: ir.Extra) -> ir.Effects:
    """Give an optional cost, after what reduces that cost alone."""
    discounts = [entry for entry in layers.at_work(game, ir.Discount) if extra.name and entry[1].keyword == extra.name]
    if not discounts:
        return extra.cost
    price = _reduced(game, mana_of(game, context, extra.cost), discounts)
    return ir.PayMana(price.written), *(part for part in extra.cost if not isinstance(part, ir.PayMana))


def at_least(game: Game, price: Price) -> Price:
    """CR 601.2f: this comes after every increase and reduction. Mana that life could pay is not counted."""
    floors = [meaning.amount(game, c, rule.amount) for c, rule in layers.rules(game, "least mana", game.objects[YOU])]
    if not floors:
        return price
    colored = sum("P" not in symbol for symbol in price.symbols)
    return price._replace(generic=max(price.generic, max(floors) - colored))


def with_colors_decided(game: Game, price: Price) -> tuple[Price, str]:
    """Settle each color that some text asks about. Give the cost, and the colors to keep out of it."""
    avoided = ""
    for color in [c for c, spent in marks.SPENT.items() if spent in game.watched.marks and c not in price.symbols]:
        if price.generic and game.ask_one("spend", (True, False), of=color):
            price = Price(price.generic - 1, (color, *price.symbols))
        else:
            avoided += color
    return price, avoided


def helped(game: Game, spell: GameObject, price: Price) -> Price:
    """Give what is left to pay after convoke, improvise and delve."""
    found = layers.traits(game, spell).words
    generic, rest = price.generic, list(price.symbols)
    for keyword, kind in (("convoke", "creature"), ("improvise", "artifact")):
        if keyword in found:
            ready = ir.Filter(frozenset({kind, "untapped"}), controller=ir.YOU)
            most = generic + len(rest) if keyword == "convoke" else generic
            helpers = game.ask("helper", meaning.present(game, context_of(spell), ready), 0, most, ir.Tap(ready))
            for helper in helpers:
                colors = [s for s in rest for c in s if words.COLOR_OF.get(c) in layers.traits(game, helper).words]
                if colors and keyword == "convoke":
                    rest.remove(colors[0])
                else:
                    generic -= 1
            tapping.turn(game, helpers, tapped=True)
    if "delve" in found:
        cards = [card for card in game.zone("graveyard") if card.owner == spell.controller for _ in range(card.count)]
        generic -= len(zones.move(game, context_of(spell), game.ask("helper", cards, 0, max(0, generic)), "exile"))
    return Price(max(0, generic), tuple(rest))
