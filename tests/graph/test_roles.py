"""Cards that are alike are chained once, and a long list is wired only where two cards could meet."""

import random
from dataclasses import replace
from itertools import combinations

import pytest
from game.tabletop import relic
from starter import compiled

from loopfinder.graph.budget import Budget
from loopfinder.graph.chains import Chains
from loopfinder.graph.net import Net
from loopfinder.graph.pairs import partners_among
from loopfinder.graph.pruning import EVERY_PASS, Pruning
from loopfinder.graph.sizing import net_of_pairs
from loopfinder.mechanics.abilities import transitions_of
from loopfinder.mechanics.stand_ins import is_no_more_than_a_prop, stand_ins
from loopfinder.oracle import compile_card
from loopfinder.sources.starter import starter_cards

OUTLET = "Sacrifice a creature: Scry 1."


def chains_of(core, *texts, pruning=EVERY_PASS):
    cards = [*compiled(core), *(replace(relic(text), name=str(n)) for n, text in enumerate(texts))]
    return Chains(Net(transitions_of(cards)), pruning)


def sets(chains, size):
    found = {chain.texts for chain in chains.of_size(size, Budget(100_000))}
    return found, found | {cast for cards in found for cast in chains.roles.casts(cards)}


def test_like_outlets_are_one_role_that_stands_for_the_same_sets():
    cards = ("Young Wolf + Solemnity", *[OUTLET] * 5)
    chained, all_sets = sets(chains_of(*cards), 3)
    assert len(chained) == 1
    assert all_sets == sets(chains_of(*cards, pruning=EVERY_PASS & ~Pruning.ROLES), 3)[0]
    assert len(all_sets) == 5


def test_an_outlet_that_costs_mana_is_another_role():
    assert not chains_of("Gravecrawler + Pitiless Plunderer", OUTLET, "{1}, " + OUTLET).roles.folded


def test_two_of_a_role_can_work_together():
    refund = "Whenever a creature you control dies, add {B}."
    chains = chains_of("Reassembling Skeleton + Viscera Seer", *[refund] * 4)
    assert chains.roles.folded.bit_count() == 2
    assert len(sets(chains, 4)[1]) >= 5


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("{T}: Add {G}.", True),
        ("{T}: Add {C}.\n{2}, {T}: Add one mana of any color.", True),
        ("This artifact enters tapped.\n{T}: Add {G}.", True),
        ("{T}: Add {C}{C}.", False),
        ("{1}, {T}: Add {W}{U}.", False),
        ("{1}: Add one mana of any color.", False),
        ("This artifact enters with two charge counters on it.", False),
    ],
)
def test_a_prop_stands_for_a_card_that_does_no_more(text, plain):
    assert is_no_more_than_a_prop(relic(text)) == plain


def test_the_number_of_mana_rocks_counts_only_where_several_are_untapped():
    def rocks(text):
        [artifacts] = stand_ins([relic(text), *[relic("{T}: Add {G}.")] * 3])
        return artifacts.sources

    assert (rocks("{2}: Untap all artifacts you control."), rocks("{2}: Untap target artifact.")) == (3, 1)


def test_cards_that_give_one_another_nothing_are_not_wired_together():
    cards = compiled("Splinter Twin + Pestermite + Sanguine Bond + Exquisite Blood + Serra Angel + Mortify")
    partners = partners_among(cards, (), stand_ins(cards))
    assert [(a, b) for a, b in combinations(range(6), 2) if partners[1 << a] >> b & 1] == [(0, 1), (2, 3)]


@pytest.mark.parametrize("seed", range(3))
def test_a_net_of_pairs_has_every_pair_that_the_whole_net_has(seed):
    cards = [compile_card(card) for card in random.Random(seed).sample(list(starter_cards()), 80)]

    def pairs(net):
        return {cards for cards in sets(Chains(net), 2)[1] if cards.bit_count() == 2}

    whole, narrow = (
        Net(transitions_of(cards)),
        net_of_pairs(cards, (), stand_ins(cards), partners_among(cards, (), stand_ins(cards))),
    )
    assert pairs(narrow) >= pairs(whole) != set()
    assert len(narrow.alive) < len(whole.alive) / 2
