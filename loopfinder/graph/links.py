"""Numbers a net's resources, since chaining looks them up many thousands of times."""

from __future__ import annotations

from dataclasses import dataclass

from loopfinder.graph.net import Net
from loopfinder.graph.surplus import stock_of
from loopfinder.mechanics.bodies import Cards, union
from loopfinder.mechanics.transition import Transition


@dataclass(eq=False, slots=True)
class Link:
    """It is a transition, as a chain sees it."""

    transition: Transition
    cards: Cards
    holds: int  # its claims, packed
    shuns: int  # and those that would contradict them
    barred: Cards  # the mere bodies that a chain must have already
    needs: list[tuple[int, int]]  # each resource that it uses up, and how much
    inputs: list[tuple[int, bool]]  # each that it takes, and whether it only sees it
    changes: list[tuple[int, int]]  # to the stock of each resource
    gains: dict[int, int]  # those of them that are increases
    owes: int  # in mana
    is_play: bool
    follows: bool  # it happens by itself, at no cost
    deed: int = 0  # its bit, if a broken chain has its deed
    fired: int = 0  # how often, in the chain that is being made


class Links:
    def __init__(self, net: Net, barred: dict[Transition, Cards]) -> None:
        self.numbers = {resource: number for number, resource in enumerate(net.takers)}
        self._width = union(transition.cards for transition in net.alive).bit_length()
        self.of = {transition: self._link(transition, barred[transition]) for transition in net.alive}
        self.givers = [[self.of[giver] for giver in net.givers[resource]] for resource in net.takers]
        self.side_gifts = [_gains_of(givers) for givers in self.givers]  # the resources that may come with each
        self.dependants = [[self.of[t] for t in takers if r in t.lacks] for r, takers in net.takers.items()]

    def _packed(self, *sets: Cards) -> int:
        return sum(cards << at * self._width for at, cards in enumerate(sets))

    def _link(self, transition: Transition, barred: Cards) -> Link:
        numbers = self.numbers
        needs = [(numbers[resource], count) for resource, count in transition.needs.items()]
        changes = [(numbers[r], change) for r, change in stock_of({transition: 1}).items() if r in numbers]
        inputs = [(numbers[resource], resource is transition.sees) for resource in transition.inputs]
        exiled, active, stay, leave = transition.claims
        return Link(
            transition,
            transition.cards,
            self._packed(exiled, active, stay, leave),
            self._packed(active, exiled, leave, stay),
            barred,
            needs,
            inputs,
            changes,
            {resource: change for resource, change in changes if change > 0},
            owes=len(transition.pays) - len(transition.makes),
            is_play=transition.is_play,
            follows=bool(inputs) and not (transition.pays or transition.serves or transition.chosen),
        )


def _gains_of(links: list[Link]) -> int:
    """Give a bit for each resource that one of them gives."""
    return sum(1 << resource for resource in {resource for link in links for resource in link.gains})
