"""A chain that has been played out decides which others are still worth it."""

from math import inf

from starter import compiled

from loopfinder.graph.budget import Budget, Shape
from loopfinder.graph.chains import Chains
from loopfinder.graph.net import Net
from loopfinder.graph.pruning.nogoods import Nogoods
from loopfinder.mechanics.abilities import transitions_of


def chains_of(names, size, nogoods=None, shape=None):
    cards = compiled(names)
    chains = Chains(Net(transitions_of(cards))).of_size(size, Budget(50_000, shape or Shape()), nogoods)
    return {frozenset(c.name for bit, c in enumerate(cards) if one.cards >> bit & 1): one for one in chains}


def test_a_chain_that_does_not_come_round_is_not_proposed_again_but_its_neighbor_is():
    names, nogoods = "Splinter Twin + Pestermite + Power Artifact + Grim Monolith", Nogoods()
    broken, other = frozenset({"Splinter Twin", "Pestermite"}), frozenset({"Power Artifact", "Grim Monolith"})
    nogoods.note(chains_of(names, 2)[broken], inf)
    again = chains_of(names, 3, nogoods)
    assert other in again
    assert broken not in again


def test_a_chain_that_is_short_comes_back_only_with_enough_more_mana():
    names = "Gravecrawler + Phyrexian Altar + Pitiless Plunderer"
    pair = frozenset({"Gravecrawler", "Phyrexian Altar"})
    for lacking, proposed in ((1, True), (5, False)):
        nogoods = Nogoods()
        nogoods.note(chains_of(names, 2)[pair], lacking)
        again = chains_of(names, 3, nogoods)
        assert pair not in again
        assert (pair | {"Pitiless Plunderer"} in again) == proposed


def test_a_chain_must_keep_within_its_shape():
    names = "Karmic Guide + Reveillark + Viscera Seer"
    assert chains_of(names, 3)
    assert not chains_of(names, 3, shape=Shape(links=4))
    assert not chains_of(names, 3, shape=Shape(plays=1))


def test_a_failure_beside_one_source_of_mana_leaves_the_chain_open_to_another():
    names, nogoods = "Gravecrawler + Viscera Seer + Pitiless Plunderer", Nogoods()
    failed = chains_of(names, 3)[frozenset({"Gravecrawler", "Viscera Seer", "Pitiless Plunderer"})]
    assert failed.core != failed.texts
    nogoods.note(failed, inf)
    assert nogoods.rules_out(failed)
    assert not nogoods.rules_out(failed._replace(extra={}))
