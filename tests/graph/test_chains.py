"""The graph chooses the sets to try: it must propose real loops, and should pass over hopeless sets."""

import pytest
from starter import compiled

from loopfinder.graph.chains import Budget, Chains
from loopfinder.graph.net import Net
from loopfinder.graph.transitions import transitions_of
from loopfinder.solver.cycles import balances

FILLER = "Serra Angel + Cultivate + Sol Ring + Glorious Anthem + Doomed Traveler + Mortify"


def proposed(names, steps=50_000):
    cards, budget = compiled(f"{names} + {FILLER}"), Budget(steps)
    chains = Chains(Net(transitions_of(cards)), balances).of_size(4, budget)
    return [{card.name for bit, card in enumerate(cards) if chain.cards >> bit & 1} for chain in chains], budget


@pytest.mark.parametrize(
    "names",
    [
        "Splinter Twin + Pestermite",
        "Marauding Blight-Priest + Exquisite Blood",
        "Young Wolf + Solemnity + Thermopod",
        "Power Artifact + Grim Monolith",
        "Aggravated Assault + Bear Umbra",
        "Reassembling Skeleton + Pitiless Plunderer + Teysa Karlov + Goblin Bombardment",
    ],
)
def test_a_loop_is_proposed_without_bystanders(names):
    assert set(names.split(" + ")) in proposed(names)[0]


@pytest.mark.parametrize(
    "names",
    [
        "Young Wolf + Thermopod",  # nothing takes the counter off
        "Gravecrawler + Ashnod's Altar",  # the wrong color
        "Reassembling Skeleton + Pitiless Plunderer + Viscera Seer",  # one mana short
        "Marauding Blight-Priest + Sanguine Bond",
    ],
)
def test_a_set_that_cannot_balance_is_not(names):
    assert proposed(names)[0] == []


def test_a_search_that_runs_out_of_steps_says_so():
    assert proposed("Young Wolf + Solemnity + Thermopod")[1].complete
    assert not proposed("Young Wolf + Solemnity + Thermopod", steps=2)[1].complete
