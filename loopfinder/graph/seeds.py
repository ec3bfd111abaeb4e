"""Orders the transitions that chaining starts from. Each is left out of the later ones' chains."""

from __future__ import annotations

from collections.abc import Callable
from itertools import takewhile

from loopfinder.graph.mana_balance import ManaBalance
from loopfinder.graph.net import Net
from loopfinder.graph.pruning.body_only_cards import is_about_itself
from loopfinder.mechanics.bodies import Cards
from loopfinder.mechanics.transition import Transition, kind_of


def seeds_of(net: Net, barred: dict[Transition, Cards], mana_balance: ManaBalance) -> list[Transition]:
    """Those go first that a later one might not lead to."""
    seeds = [transition for transition in net.cyclic if transition.whole and not barred[transition]]
    seeds = [
        seed for seed in seeds if seed not in mana_balance.filters or len(seed.makes) > len(seed.pays) or seed.gives
    ]
    return sorted(seeds, key=lambda seed: (not is_about_itself(seed, net), not seed.makes, not seed.texts))


def left_in_a_crowd(seeds: list[Transition], finished: Callable[[Transition], bool]) -> list[Transition]:
    """Those from the first unfinished one on, in a quicker order.

    From each source of mana, and each card that taps, chaining would go through every way to renew it. So those ways
    are gone through once, and such cards are added to them where mana is short.
    """
    done = len([*takewhile(finished, seeds)])
    return sorted(seeds[done:], key=lambda seed: (bool(seed.makes and not seed.pays), _taps(seed)))


def _taps(seed: Transition) -> bool:
    """Say whether its card taps and stays. One that leaves comes back as a mere body, which only its seed may use."""
    kinds = {kind_of(need) for need in seed.needs}
    return seed.chosen and "untapped" in kinds and "on" not in kinds
