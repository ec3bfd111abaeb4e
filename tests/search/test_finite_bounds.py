"""The sets that are worth playing out for a win without a loop."""

import pytest

from loopfinder.oracle import compile_card
from loopfinder.search.finite.bounds import Stakes, lethal_sets
from loopfinder.sources import OracleCard, OracleFace

DOUBLER = "If a source you control would deal damage to an opponent, it deals double that damage instead."


def artifact(name, text):
    return compile_card(OracleCard(name, (OracleFace(name, "{2}", "Artifact", text),)))


@pytest.mark.parametrize(
    ("cost", "proposed"),
    [("a Blood token", True), ("thirteen Blood tokens", False), ("this artifact and thirteen Blood tokens", False)],
)
def test_a_cost_that_takes_a_pile_needs_a_card_to_make_it(cost, proposed):
    cards = [
        artifact("Drain", f"Sacrifice {cost}: This artifact deals 20 damage to each opponent."),
        artifact("Doubler", DOUBLER),
    ]
    assert bool(lethal_sets(cards, Stakes(40, (40, 40, 40), 92), 2)) == proposed
