"""Asks z3 whether a cycle of the graph balances, and which cycle some cards could have."""

from __future__ import annotations

from collections.abc import Iterable
from math import ceil
from typing import NamedTuple

from loopfinder.check.smt import Undecided, number, total
from loopfinder.graph.net import Chain, Firing
from loopfinder.graph.rates import least_rates, satisfiable
from loopfinder.mechanics.bodies import Cards, each_card
from loopfinder.mechanics.transition import Resource, Transition

Rates = dict[Transition, str]  # the name of each one's rate


class Wanted(NamedTuple):
    """It asks for a cycle of some of these transitions that uses each of the cards."""

    transitions: list[Transition]
    cards: Cards
    most_plays: int
    never_together: list[list[list[Transition]]]


def balances(chain: Chain) -> bool:
    """Say whether its transitions can be fired at rates at which no resource and no color of mana falls."""
    rates = _named(chain.firing | chain.extra)
    facts = [f"(>= {rates[transition]} 1)" for transition in chain.firing]
    try:
        return satisfiable(list(rates.values()), facts + _nothing_falls(rates))
    except Undecided:
        return True


def leanest(chain: Chain) -> Chain:
    """Give it with only those of its extras that it takes to balance, and to use each card's text."""
    rates = _named(chain.firing | chain.extra)
    facts = [f"(>= {rates[transition]} {times})" for transition, times in chain.firing.items()]
    facts += [f"(>= {total(x for t, x in rates.items() if t.texts & card)} 1)" for card in each_card(chain.texts)]
    found = _fewest_firings(rates, facts) if chain.extra else None
    return chain._replace(extra={t: n for t, n in found.items() if t in chain.extra}) if found else chain


def shortest(wanted: Wanted) -> Firing | None:
    """Give the fewest firings that balance, rounded up: none if there is no cycle, and None if z3 cannot tell."""
    rates = _named(wanted.transitions)

    def fired(some: Iterable[Transition]) -> str:
        return total(rates[transition] for transition in some)

    facts = [f"(>= {fired(t for t in rates if t.cards & card)} 1)" for card in each_card(wanted.cards)]
    facts.append(f"(<= {fired(t for t in rates if t.is_play)} {wanted.most_plays})")
    facts += [f"(or false {' '.join(f'(= {fired(role)} 0)' for role in roles)})" for roles in wanted.never_together]
    return _fewest_firings(rates, facts)


def _fewest_firings(rates: Rates, facts: list[str]) -> Firing | None:
    # The weights differ a little, so that there is one best answer.
    length = total(f"(* {10_000 + n} {rate})" for n, rate in enumerate(rates.values()))
    try:
        found = least_rates(list(rates.values()), facts + _nothing_falls(rates), length)
    except Undecided:
        return None
    return {transition: ceil(found[rate]) for transition, rate in rates.items() if found[rate]} if found else {}


def _named(transitions: Iterable[Transition]) -> Rates:
    return {transition: f"x{n}" for n, transition in enumerate(transitions)}


def _term(count: int, rate: str) -> str:
    return rate if count == 1 else f"(- {rate})" if count == -1 else f"(* {number(count)} {rate})"


def _nothing_falls(rates: Rates) -> list[str]:
    flows: dict[Resource, list[str]] = {}
    given: dict[Resource, list[str]] = {}
    for transition, rate in rates.items():
        for resource, count in transition.gives.items():
            given.setdefault(resource, []).append(_term(count, rate))
        for resource, count in (
            transition.needs | {transition.serves: 1} if transition.serves else transition.needs
        ).items():
            flows.setdefault(resource, []).append(_term(-count, rate))
    facts = [f"(>= {total(spent + given.get(resource, []))} 0)" for resource, spent in flows.items()]
    facts += [f"(<= {rate} {total(given.get(t.sees, []))})" for t, rate in rates.items() if t.sees]

    with_mana = [(transition, rate) for transition, rate in rates.items() if transition.makes or transition.pays]

    def mana(made_as: str, paid_as: str) -> str:
        nets = [(sum(map(t.makes.count, made_as)) - sum(map(t.pays.count, paid_as)), x) for t, x in with_mana]
        return f"(>= {total(_term(net, rate) for net, rate in nets if net)} 0)"

    return [*facts, mana("WUBRGC*", "WUBRGC*"), mana("WUBRG*", "WUBRG"), *(mana(one + "*", one) for one in "WUBRG")]
