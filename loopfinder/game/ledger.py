"""Adds up what a stretch of play makes and spends."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Protocol

from loopfinder.game import actions, layers
from loopfinder.game.objects import YOU, Event, Mana, Pip
from loopfinder.game.state import Game
from loopfinder.oracle import ir

# What repeating can pile up, in the order in which a player cares.
RESULTS = (
    "opponent_life", "poison", "opponent_mill", "turns", "combats", "mana", "creature_tokens", "life", "cards_drawn",
    "counters", "power", "energy", "other_tokens", "lands", "opponent_creatures", "opponent_draws", "self_mill",
)  # fmt: skip
_NOTHING = dict.fromkeys((*RESULTS, "library"), 0)
_HAPPENINGS = {"extra turn": "turns", "extra combat": "combats", "edict": "opponent_creatures", "win game": "win"}


@dataclass(slots=True)
class Ledger:
    made: Counter[Mana] = field(default_factory=Counter)
    paid: Counter[Pip] = field(default_factory=Counter)
    net: dict[str, int] = field(default_factory=dict)  # by result, and "library"

    def add(self, other: Ledger) -> None:
        if other.made:
            self.made.update(other.made)
        if other.paid:
            self.paid.update(other.paid)
        for name, amount in other.net.items():
            self.net[name] = self.net.get(name, 0) + amount

    @property
    def gains(self) -> dict[str, int]:
        return {name: self.net[name] for name in RESULTS if self.net.get(name, 0) > 0}


class _Played(Protocol):
    @property
    def after(self) -> Game: ...


class Record:
    """Some moves as they went, and what they came to."""

    before: Game
    played: Sequence[_Played]

    @property
    def after(self) -> Game:
        return self.played[-1].after if self.played else self.before

    @cached_property
    def log(self) -> list[Event]:
        return [event for played in self.played for event in played.after.log]

    @property
    def outlasts_credit(self) -> bool:
        """Say whether it takes mana on credit from one step to another (CR 106.4). Cleanup steps may do without any."""
        steps = {event.detail for event in self.log if event.kind == "begin"} if self.before.on_credit else None
        return bool(steps and (steps != {"cleanup"} or self.ledger.made or self.ledger.paid))

    @cached_property
    def ledger(self) -> Ledger:
        return ledger_of(stock(self.before), stock(self.after), self.log, self.before.on_credit)


def stock(game: Game) -> dict[str, int]:
    """Say how much there is of everything that can pile up."""
    totals = _NOTHING.copy()
    totals["mana"] = len(game.pool)
    for thing in game.objects.values():
        if thing.kind == "player":
            if thing.id == YOU:
                totals["life"], totals["energy"] = thing.life, thing.counter("energy")
            else:
                totals["opponent_life"] -= thing.life
                totals["poison"] += thing.counter("poison")
        elif thing.zone == "library" and thing.owner == YOU:
            totals["library"] += thing.count
        elif thing.zone == "battlefield" and thing.controller == YOU:
            found = layers.traits(game, thing)
            creature = "creature" in found.words
            totals["lands"] += "land" in found.words
            if thing.counters or thing.pump[0]:
                totals["counters"] += sum(count for kind, count in thing.counters if kind[0] != "-")
                totals["power"] += (thing.pump[0] + thing.counter("+1/+1")) * creature
            if creature and thing.named and _grows_with_the_turn(thing.face):
                totals["power"] += layers.size(game, thing)[0] - thing.pump[0] - thing.counter("+1/+1")
            if thing.kind == "token":
                totals["creature_tokens" if creature else "other_tokens"] += 1
                totals["mana"] += not creature and not thing.tapped and any(map(_is_treasure, found.abilities))
    return totals


@ir.per_node
def _grows_with_the_turn(face: ir.Face) -> bool:
    """Its size counts events. One that counts objects only shows what has piled up already."""
    sizes = (one for one in face.abilities if isinstance(one, ir.Modify) and one.what is ir.SELF)
    return any(isinstance(node, ir.Tally) for one in sizes for change in one.changes for node in change.nodes)


def _is_treasure(ability: ir.Ability) -> bool:
    if not isinstance(ability, ir.Activated) or not actions.is_mana_ability(ability):
        return False
    return len(ability.cost) == 1 and isinstance(ability.cost[0], ir.Sacrifice) and ability.cost[0].what is ir.SELF


def ledger_of(before: dict[str, int], after: dict[str, int], log: Iterable[Event], on_credit: bool) -> Ledger:
    ledger = Ledger(net={name: after[name] - count for name, count in before.items() if after[name] != count})
    net = ledger.net
    for event in log:
        name, amount = _HAPPENINGS.get(event.kind), event.amount
        if event.kind == "draw":
            name = "cards_drawn" if event.who == YOU else "opponent_draws"
        elif event.kind == "mill":
            name = "self_mill" if event.who == YOU else "opponent_mill"
        elif on_credit and (event.made or event.paid):
            ledger.made.update(event.made)
            ledger.paid.update(event.paid)
            name, amount = "mana", len(event.made) - len(event.paid)
        if name:
            net[name] = net.get(name, 0) + amount
    return ledger
