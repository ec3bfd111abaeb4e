"""Creating tokens (CR 111)."""

from __future__ import annotations

from dataclasses import replace

from loopfinder.game import layers, meaning, replacements, zones
from loopfinder.game.effects.table import defender, hosts, players, plays, take
from loopfinder.game.faces import copiable, copied, filled_in
from loopfinder.game.state import Game
from loopfinder.game.things import Context, Event, Thing
from loopfinder.oracle import ir
from loopfinder.oracle import vocabulary as words


@plays(ir.Create)
def create(game: Game, context: Context, effect: ir.Create) -> bool:
    attached_to = hosts(game, context, effect.host, effect)
    if isinstance(effect.token, ir.Face):
        models = [effect.token]
    elif isinstance(effect.token, ir.Choose):
        models = [copiable(thing) for thing in take(game, context, effect.token, effect)[0]]
    else:
        models = [copiable(thing) for thing in meaning.recalled(game, context, effect.token)]
    changes = filled_in(game, context, effect.changes, context.source)
    faces = [copied(face, changes) for face in models if face.words & words.PERMANENT_TYPES]
    count = min(meaning.amount(game, context, effect.count), zones.MOST_OBJECTS)
    creator = context.source.id if _knows_its_tokens(context.source.face) else None
    made: list[Thing] = []
    for seat in players(game, context, effect.who, effect):
        attacking = defender(game, context) if effect.attacking else 0
        how = zones.Arrival("top", seat, effect.tapped, attacking, creator=creator, hosts=attached_to)
        made += zones.create(game, _multiplied(game, faces * count, seat), how)
    context.it, context.this_way = tuple(token.id for token in made), len(made)
    return bool(made)


@ir.per_node
def _knows_its_tokens(face: ir.Face) -> bool:
    return any(node is ir.CREATED or node is ir.GRANTER for node in face.nodes)


def _multiplied(game: Game, faces: list[ir.Face], seat: int) -> list[ir.Face]:
    """CR 614.5: each replacement applies once. Those that add come before those that double."""
    index = layers.index(game)
    if not faces or (ir.MoreTokens not in index and ir.Scale not in index):
        return faces

    def event(face: ir.Face, count: int) -> Event:
        token = Thing(-1, face.name, "battlefield", face, "token", seat, seat)
        return Event("create", token.but(last=layers.unmodified(token)), seat, count)

    waiting = sorted(layers.at_work(game, ir.MoreTokens), key=lambda entry: entry[1].instead)
    for _ in range(2):  # one may add the kind of token that another waits for
        for context, more in list(waiting):
            seen = [face for face in faces if meaning.happened(game, context, more.on, event(face, 1))]
            if seen:
                waiting = [entry for entry in waiting if entry[0] is not context or entry[1] is not more]
                if more.optional and not game.agrees("replacement", more):
                    continue
                context = replace(context, events=(event(seen[0], len(seen)),))
                count = len(seen) if more.instead else meaning.amount(game, context, more.count)
                faces = [f for f in faces if not more.instead or f not in seen] + list(more.tokens) * count
    kinds = {face.key: face for face in faces}
    counts = {key: sum(face.key == key for face in faces) for key in kinds}
    return [face for key, face in kinds.items() for _ in range(replacements.scaled(game, event(face, counts[key])))]
