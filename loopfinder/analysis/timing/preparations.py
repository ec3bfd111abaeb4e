"""Lists what has to be done to get from cards in hand to the table that a line starts with."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile
from typing import Literal

from loopfinder.game.mana import pips_of
from loopfinder.game.objects import YOU, GameObject, Pip
from loopfinder.oracle import ir
from loopfinder.search.line import Step
from loopfinder.search.replay import Replay
from loopfinder.value import Value

Prices = Mapping[str, Sequence[tuple[Pip, ...]]]  # for the label of a prop, what each of them costs in a deck
Kind = Literal[
    "cast",
    "play",  # a land
    "attach",
    "transform",
    "stock",  # with counters
    "supply",  # a prop
    "place",  # a piece that is never cast to get where it is
    "lead in",  # a cast that the line's own set-up begins with
]


class Preparation(Value, eq=False):
    kind: Kind
    thing: GameObject  # as it is at the start of the line
    cost: tuple[Pip, ...] = ()
    after: tuple[Preparation, ...] = ()
    waits: bool = False  # for a later turn than those
    ability: ir.Activated | None = None
    x: int = 0
    steps: tuple[Step, ...] = ()  # of a lead-in

    @property
    def is_assumed(self) -> bool:
        """Say whether it is taken to be done by some other means, at no cost."""
        return self.kind in ("place", "transform", "stock") and not self.ability

    @property
    def brings_it_out(self) -> bool:
        return self.kind in ("cast", "play", "supply", "place", "lead in")


def pieces_in(replay: Replay) -> list[GameObject]:
    """Give the pieces in an order in which they can be cast: what attaches or copies comes last."""
    things = [thing for thing in replay.laid_out.objects.values() if thing.named]
    return sorted(things, key=lambda thing: (thing.host is not None, is_a_copy(thing), thing.label))


def is_a_copy(thing: GameObject) -> bool:
    return thing.card is not None and all(thing.face.name != face.name for face in thing.card.faces)


def face_played(thing: GameObject) -> ir.Face:
    assert thing.card
    return thing.face if thing.card.layout == "modal_dfc" and thing.face in thing.card.faces else thing.card.faces[0]


def preparations_for(replay: Replay, prices: Prices) -> list[Preparation]:
    """Each comes after those that it depends on."""
    arrivals = {one.thing.id: one for one in _props(replay, prices)}
    found = list(arrivals.values())
    stocked = {answer.of: answer.picks[0] for answer in replay.line.layout if answer.topic == "counters"}
    for thing in pieces_in(replay):
        if thing.zone in ("graveyard", "exile", "library"):
            found.append(Preparation("place", thing))
        elif thing.zone == "battlefield":
            arrivals[thing.id] = arrival = _arrival(thing, arrivals, stocked.get(thing.label, 0))
            found += [arrival, *_turning_over(arrival), *_stocking(arrival, stocked.get(thing.label, 0))]
    for thing in pieces_in(replay):
        if thing.host in arrivals and (equips := _equip_abilities(thing.face)):
            both = (arrivals[thing.id], arrivals[thing.host])
            found.append(Preparation("attach", thing, _price(equips[-1]), both, ability=equips[-1]))
    return found


def lead_ins(replay: Replay, others: Sequence[Preparation]) -> list[Preparation]:
    """Give the permanents that the set-up casts before all else, since an earlier turn might do for those."""
    found: list[Preparation] = []
    steps, held = replay.line.setup, {one.label: one for one in pieces_in(replay) if one.zone != "battlefield"}
    while steps and steps[0].kind == "play" and (thing := held.pop(steps[0].action[0], None)):
        own = (steps[0], *takewhile(lambda step: step.top, steps[1:]))
        steps = steps[len(own) :]
        if not thing.face.words.isdisjoint(("instant", "sorcery", "land")) or (*steps, *replay.line.loop)[0].top:
            break
        cast = next(one for one in replay.setup if one.move.thing and one.move.thing.id == thing.id)
        cost = tuple(pip for event in cast.after.log for pip in event.paid)
        found.append(Preparation("lead in", thing, cost, (*others, *found), steps=own))
    return found


def _props(replay: Replay, prices: Prices) -> Iterator[Preparation]:
    costs = {label: iter(some) for label, some in prices.items()}
    for thing in replay.laid_out.zone("battlefield"):
        if not thing.named and thing.owner == YOU:
            kind: Kind = "play" if "land" in thing.face.words and thing.kind == "card" else "supply"
            yield Preparation(kind, thing, next(costs.get(thing.label, iter(())), ()))


def _arrival(thing: GameObject, earlier: Mapping[int, Preparation], counters: int) -> Preparation:
    face = face_played(thing)
    if "land" in face.words:
        return Preparation("play", thing)
    if face.cost is None:
        return Preparation("place", thing)
    models = [one for one in earlier.values() if is_a_copy(thing) and one.thing.face.name == thing.face.name]
    hosts = [one for id, one in earlier.items() if id == thing.host and not _equip_abilities(thing.face)]
    x = counters if _enters_with_x(face) else 0
    return Preparation("cast", thing, pips_of(face.cost, x), (*models[:1], *hosts), x=x)


def _enters_with_x(face: ir.Face) -> bool:
    entries = (one for one in face.abilities if isinstance(one, ir.Enters))
    return "X" in (face.cost or ()) and any(add.count is ir.X for entry in entries for add in entry.counters)


def _turning_over(arrival: Preparation) -> Iterator[Preparation]:
    thing, front = arrival.thing, face_played(arrival.thing)
    if thing.face.name != front.name and not is_a_copy(thing):
        ways = [one for one in _for_mana_alone(front) if any(map(_turns_it_over, one.effects))]
        yield _using("transform", arrival, ways[0]) if ways else Preparation("transform", thing, after=(arrival,))


def _turns_it_over(effect: ir.Effect) -> bool:
    return effect == ir.Transform() or (isinstance(effect, ir.Move) and effect.transformed)


def _stocking(arrival: Preparation, counters: int) -> Iterator[Preparation]:
    """Give the activations that put so many more counters on it, with whichever of its abilities gives the most."""
    thing, last = arrival.thing, arrival
    if not counters or arrival.x:
        return
    gifts = {one: _counters_from(one, thing) for one in _for_mana_alone(face_played(thing))}
    if not any(gifts.values()) or is_a_copy(thing):
        yield Preparation("stock", thing, after=(arrival,))
        return
    best = max(gifts, key=gifts.__getitem__)
    for _ in range(0, counters, gifts[best]):
        yield (last := _using("stock", last, best))


def _counters_from(ability: ir.Activated, thing: GameObject) -> int:
    if ability.loyalty is not None:
        return max(0, ability.loyalty) if isinstance(ability.loyalty, int) else 0
    adds = (one for one in ability.effects if isinstance(one, ir.AddCounters) and one.on is ir.SELF)
    return sum(one.count for one in adds if thing.counter(one.kind) and isinstance(one.count, int))


def _using(kind: Kind, before: Preparation, ability: ir.Activated) -> Preparation:
    """An ability that taps waits out summoning sickness (CR 302.6), and then for the next untap step."""
    once_a_turn = bool(ability.symbol or ability.limit) or ability.loyalty is not None
    is_sick = bool(ability.symbol) and "creature" in face_played(before.thing).words
    waits = is_sick if before.brings_it_out else once_a_turn
    return Preparation(kind, before.thing, _price(ability), (before,), waits, ability)


def _for_mana_alone(face: ir.Face) -> list[ir.Activated]:
    """Give the abilities that take nothing but a fixed amount of mana, and perhaps a tap."""
    abilities = (one for one in face.abilities if isinstance(one, ir.Activated) and one.zone == "battlefield")
    plain = (one for one in abilities if all(isinstance(part, ir.PayMana) for part in one.cost))
    return [one for one in plain if not one.condition and not any(node is ir.X for node in one.nodes)]


def _equip_abilities(face: ir.Face) -> list[ir.Activated]:
    return [one for one in face.abilities if isinstance(one, ir.Activated) and one.keyword in ("equip", "reconfigure")]


def _price(ability: ir.Activated) -> tuple[Pip, ...]:
    return tuple(pip for part in ability.cost if isinstance(part, ir.PayMana) for pip in pips_of(part.symbols))
