"""Plays the effects that create tokens (CR 111)."""

from __future__ import annotations

from dataclasses import replace

from loopfinder.game import layers, meaning, replacements, zones
from loopfinder.game.arrival import Arrival
from loopfinder.game.effects.choosing import defender, hosts, players, take
from loopfinder.game.faces import copiable, copied, filled_in
from loopfinder.game.objects import YOU, Context, Event, GameObject, playable
from loopfinder.game.performing import plays
from loopfinder.game.state import Game
from loopfinder.oracle import ir
from loopfinder.oracle import vocabulary as words


@plays(ir.Create)
def create(game: Game, context: Context, effect: ir.Create) -> bool:
    return make(game, context, orders_for(game, context, effect))


def orders_for(game: Game, context: Context, effect: ir.Create) -> list[zones.Order]:
    """Give the tokens that an effect asks for, before any replacement."""
    attached_to = hosts(game, context, effect.host, effect)
    if isinstance(effect.token, ir.Face):
        models = [effect.token]
    elif isinstance(effect.token, ir.Choose):
        models = [copiable(thing) for thing in take(game, context, effect.token, effect)[0]]
    else:
        models = [copiable(thing) for thing in meaning.recalled(game, context, effect.token)]
    changes = filled_in(game, context, effect.changes, context.source)
    faces = [copied(face, changes) for face in models if face.words & words.PERMANENT_TYPES]
    count = playable(meaning.amount(game, context, effect.count), zones.MOST_OBJECTS)
    creator = context.source.id if _knows_its_tokens(context.source.face) else None
    orders: list[zones.Order] = []
    for seat in players(game, context, effect.who, effect):
        attacking = defender(game, context) if effect.attacking else 0
        how = Arrival("top", seat, effect.tapped, attacking, creator=creator, hosts=attached_to)
        orders += [zones.Order(face, how) for face in faces] * count
    return orders


def make(game: Game, context: Context, orders: list[zones.Order]) -> bool:
    """Create tokens in one event."""
    replaced: list[zones.Order] = []
    for seat in dict.fromkeys(order.how.controller for order in orders):
        replaced += _multiplied(game, [order for order in orders if order.how.controller == seat], seat or YOU)
    made = zones.create(game, replaced)
    context.it, context.this_way = tuple(token.id for token in made), len(made)
    return bool(made)


@ir.per_node
def _knows_its_tokens(face: ir.Face) -> bool:
    return any(node is ir.CREATED or node is ir.GRANTER for node in face.nodes)


def _multiplied(game: Game, orders: list[zones.Order], seat: int) -> list[zones.Order]:
    """CR 614.5: each replacement applies once. Those that add come before those that double."""
    index = layers.index(game)
    if ir.MoreTokens not in index and ir.Scale not in index:
        return orders

    def event(face: ir.Face, count: int) -> Event:
        token = GameObject(-1, face.name, "battlefield", face, "token", seat, seat)
        return Event("create", token.but(last=layers.unmodified(token)), seat, count)

    waiting = sorted(layers.at_work(game, ir.MoreTokens), key=lambda entry: entry[1].instead)
    if waiting and len(waiting) + len(index.get(ir.Scale, ())) > 1:
        game.choose_unasked()  # CR 616.1
    for _ in range(2):  # one may add the kind of token that another waits for
        for context, more in list(waiting):
            seen = [order for order in orders if meaning.happened(game, context, more.on, event(order.face, 1))]
            if seen:
                waiting = [entry for entry in waiting if entry[0] is not context or entry[1] is not more]
                if more.optional and not game.agrees("replacement", more):
                    continue
                if more.instead:
                    others = [zones.Order(face, order.how) for order in seen for face in more.tokens]
                    orders = [order for order in orders if order not in seen] + others
                else:
                    context = replace(context, events=(event(seen[0].face, len(seen)),))
                    count = meaning.amount(game, context, more.count)
                    orders = orders + [zones.Order(face, seen[0].how) for face in more.tokens] * count
    alike: dict[tuple[int, Arrival], list[zones.Order]] = {}
    for order in orders:
        alike.setdefault((order.face.key, order.how), []).append(order)
    return [
        some[0] for some in alike.values() for _ in range(replacements.scaled(game, event(some[0].face, len(some))))
    ]
