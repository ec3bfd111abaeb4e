"""A chain that has been played out decides which others are still worth it."""

from dataclasses import replace
from math import inf

from game.tabletop import relic
from starter import compiled

from loopfinder.graph.budget import Budget, Shape
from loopfinder.graph.chains import Chains
from loopfinder.graph.net import Net
from loopfinder.graph.pruning.nogoods import Nogoods
from loopfinder.mechanics.abilities import transitions_of

OUTLETS = ["Viscera Seer", "Carrion Feeder", "Altar of Dementia"]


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


def with_each_outlet():
    found = chains_of(" + ".join(["Young Wolf", "Solemnity", *OUTLETS]), 3)
    return [found[frozenset({"Young Wolf", "Solemnity", outlet})] for outlet in OUTLETS]


def test_it_takes_two_failures_to_rule_out_a_third_card_in_the_same_place():
    nogoods, (first, second, third) = Nogoods(), with_each_outlet()
    nogoods.note(first, inf)
    assert not nogoods.by_analogy(third)
    nogoods.note(second, inf)
    assert nogoods.by_analogy(third)


def test_failures_to_kill_by_damage_do_not_rule_out_a_sacrifice():
    pingers = [replace(relic(f"{{0}}: This artifact deals {n} damage to target creature."), name=n) for n in "123"]
    cards = [*compiled("Young Wolf + Solemnity + Viscera Seer"), *pingers]
    chains = {one.cards: one for one in Chains(Net(transitions_of(cards))).of_size(3, Budget(50_000))}
    outlet, first, second, third = (chains[0b11 | 1 << bit] for bit in range(2, 6))
    nogoods = Nogoods()
    nogoods.note(first, inf)
    nogoods.note(second, inf)
    assert not nogoods.by_analogy(outlet)
    assert nogoods.by_analogy(third)


def test_one_near_miss_rules_out_a_card_that_does_just_the_same():
    cards = compiled("Reassembling Skeleton + Pitiless Plunderer + Anointed Procession + Viscera Seer")
    cards.append(replace(cards[-1], name="Twin", faces=(replace(cards[-1].faces[0], name="Twin"),)))
    first, second = Chains(Net(transitions_of(cards))).of_size(4, Budget(50_000))
    for lacking in (0, 2):
        (nogoods := Nogoods()).note(first, lacking)
        assert nogoods.by_analogy(second) == bool(lacking)


def test_one_success_keeps_the_place_open():
    nogoods, (first, second, third) = Nogoods(), with_each_outlet()
    nogoods.note(first, 0)
    nogoods.note(second, inf)
    assert not nogoods.by_analogy(third)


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
