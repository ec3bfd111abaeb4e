"""Whether a cycle of the resource-transition graph balances."""

from __future__ import annotations

from loopfinder.graph.net import Chain, Resource
from loopfinder.solver.smt import Undecided, number, satisfiable, total


def balances(chain: Chain) -> bool:
    """Whether there are rates at which to fire its transitions, with no resource and no color of mana falling."""
    rates = {transition: f"x{n}" for n, transition in enumerate(chain.firing | chain.extra)}
    flows: dict[Resource, list[str]] = {}
    given: dict[Resource, list[str]] = {}
    for transition, rate in rates.items():
        for resource, count in transition.gives.items():
            given.setdefault(resource, []).append(f"(* {count} {rate})")
        for resource, count in (
            transition.needs | {transition.serves: 1} if transition.serves else transition.needs
        ).items():
            flows.setdefault(resource, []).append(f"(* {number(-count)} {rate})")
    facts = [f"(>= {rates[transition]} 1)" for transition in chain.firing]
    facts += [f"(>= {total(spent + given.get(resource, []))} 0)" for resource, spent in flows.items()]
    facts += [f"(<= {rate} {total(given.get(t.sees, []))})" for t, rate in rates.items() if t.sees]

    def mana(made_as: str, paid_as: str) -> str:
        nets = [(sum(map(t.makes.count, made_as)) - sum(map(t.pays.count, paid_as)), x) for t, x in rates.items()]
        return f"(>= {total(f'(* {number(net)} {rate})' for net, rate in nets if net)} 0)"

    facts += [mana("WUBRGC*", "WUBRGC*"), mana("WUBRG*", "WUBRG"), *(mana(color + "*", color) for color in "WUBRG")]
    try:
        return satisfiable(list(rates.values()), facts)
    except Undecided:
        return True
