"""The solver decides a set of cards as a whole, and agrees with chaining it a link at a time."""

from math import inf

import pytest
from starter import compiled

from loopfinder.graph import balance, candidates, chains
from loopfinder.graph.budget import Budget, Shape
from loopfinder.graph.net import Chain, Net
from loopfinder.graph.pruning.nogoods import Nogoods
from loopfinder.graph.pruning.whole_set_lp import WholeSetLP
from loopfinder.mechanics.abilities import transitions_of


def decided(names, nogoods=None):
    cards = compiled(names)
    whole_set = WholeSetLP(Net(transitions_of(cards)))
    return whole_set.chain_of((1 << len(cards)) - 1, Budget(50_000), nogoods or Nogoods())


@pytest.mark.parametrize("names", ["Gravecrawler + Phyrexian Altar", "Young Wolf + Solemnity + Thermopod"])
def test_a_set_that_loops_gets_a_chain_that_balances(names):
    chain = decided(names)
    assert chain.texts == chain.cards
    assert balance.balances(chain)


@pytest.mark.parametrize("names", ["Gravecrawler + Ashnod's Altar", "Young Wolf + Thermopod"])
def test_a_set_that_cannot_is_settled_with_no_firing(names):
    assert decided(names).firing == {}


def test_it_does_not_offer_a_chain_that_has_failed():
    cards, nogoods = compiled("Power Artifact + Grim Monolith"), Nogoods()
    whole_set = WholeSetLP(Net(transitions_of(cards)))
    nogoods.note(whole_set.chain_of(0b11, Budget(50_000), nogoods), inf)
    assert whole_set.chain_of(0b11, Budget(50_000), nogoods).firing == {}


def test_chaining_finds_the_same_sets_when_it_asks_the_solver_at_once(tune):
    net = Net(
        transitions_of(compiled("Gravecrawler + Phyrexian Altar + Ashnod's Altar + Power Artifact + Grim Monolith"))
    )

    def pairs():
        return {chain.cards for chain in chains.Chains(net).of_size(2, Budget(50_000))}

    patiently = pairs()
    tune(set_steps=1)
    assert pairs() == patiently != set()


def test_a_chain_that_cannot_be_played_is_a_last_resort(monkeypatch, tune):
    net = Net(transitions_of(compiled("Gravecrawler + Phyrexian Altar")))
    for module in (chains, candidates):
        monkeypatch.setattr(module, "is_playable", lambda firing: False)
    tune(set_steps=1)
    assert not chains.Chains(net).of_size(2, Budget(50_000))
    tune(solver_steps=2)
    assert chains.Chains(net).of_size(2, Budget(50_000))


def test_a_set_that_the_solver_cannot_decide_is_searched_all_the_same(monkeypatch):
    monkeypatch.setattr(balance, "shortest", lambda wanted: None)
    chain = decided("Gravecrawler + Phyrexian Altar")
    assert chain.makeshift
    assert chain.texts == chain.cards


def test_the_solver_is_asked_only_once_about_a_hopeless_set(monkeypatch, tune):
    asked = []
    tune(set_steps=1)
    monkeypatch.setattr(WholeSetLP, "chain_of", lambda self, cards, *_: asked.append(cards) or Chain(cards, {}, {}))
    graph = chains.Chains(Net(transitions_of(compiled("Gravecrawler + Phyrexian Altar"))))
    for plays in (4, 4, 8):  # with more plays, it may not be hopeless
        graph.of_size(2, Budget(50_000, Shape(plays=plays)))
    assert asked == [0b11, 0b11]
