"""A chain that has been played out decides which others are still worth it."""

from dataclasses import replace
from math import inf

from game.tabletop import relic
from starter import compiled

from loopfinder.graph.budget import Budget, Shape
from loopfinder.graph.chains import Chains
from loopfinder.graph.lessons import Lessons
from loopfinder.graph.net import Net
from loopfinder.graph.transitions import transitions_of
from loopfinder.solver import cycles

OUTLETS = ["Viscera Seer", "Carrion Feeder", "Altar of Dementia"]


def chains_of(names, size, lessons=None, shape=None):
    cards = compiled(names)
    chains = Chains(Net(transitions_of(cards)), cycles).of_size(size, Budget(50_000, shape or Shape()), lessons)
    return {frozenset(c.name for bit, c in enumerate(cards) if one.cards >> bit & 1): one for one in chains}


def test_a_chain_that_does_not_come_round_is_not_proposed_again_but_its_neighbor_is():
    names, lessons = "Splinter Twin + Pestermite + Power Artifact + Grim Monolith", Lessons()
    broken, other = frozenset({"Splinter Twin", "Pestermite"}), frozenset({"Power Artifact", "Grim Monolith"})
    lessons.note(chains_of(names, 2)[broken], inf)
    again = chains_of(names, 3, lessons)
    assert other in again
    assert broken not in again


def test_a_chain_that_is_short_comes_back_only_with_enough_more_mana():
    names = "Gravecrawler + Phyrexian Altar + Pitiless Plunderer"
    pair = frozenset({"Gravecrawler", "Phyrexian Altar"})
    for lacking, proposed in ((1, True), (5, False)):
        lessons = Lessons()
        lessons.note(chains_of(names, 2)[pair], lacking)
        again = chains_of(names, 3, lessons)
        assert pair not in again
        assert (pair | {"Pitiless Plunderer"} in again) == proposed


def with_each_outlet():
    found = chains_of(" + ".join(["Young Wolf", "Solemnity", *OUTLETS]), 3)
    return [found[frozenset({"Young Wolf", "Solemnity", outlet})] for outlet in OUTLETS]


def test_it_takes_two_failures_to_rule_out_a_third_card_in_the_same_place():
    lessons, (first, second, third) = Lessons(), with_each_outlet()
    lessons.note(first, inf)
    assert not lessons.by_analogy(third)
    lessons.note(second, inf)
    assert lessons.by_analogy(third)


def test_failures_to_kill_by_damage_do_not_rule_out_a_sacrifice():
    pingers = [replace(relic(f"{{0}}: This artifact deals {n} damage to target creature."), name=n) for n in "123"]
    cards = [*compiled("Young Wolf + Solemnity + Viscera Seer"), *pingers]
    chains = {one.cards: one for one in Chains(Net(transitions_of(cards)), cycles).of_size(3, Budget(50_000))}
    outlet, first, second, third = (chains[0b11 | 1 << bit] for bit in range(2, 6))
    lessons = Lessons()
    lessons.note(first, inf)
    lessons.note(second, inf)
    assert not lessons.by_analogy(outlet)
    assert lessons.by_analogy(third)


def test_one_near_miss_rules_out_a_card_that_does_just_the_same():
    cards = compiled("Reassembling Skeleton + Pitiless Plunderer + Anointed Procession + Viscera Seer")
    cards.append(replace(cards[-1], name="Twin", faces=(replace(cards[-1].faces[0], name="Twin"),)))
    first, second = Chains(Net(transitions_of(cards)), cycles).of_size(4, Budget(50_000))
    for lacking in (0, 2):
        (lessons := Lessons()).note(first, lacking)
        assert lessons.by_analogy(second) == bool(lacking)


def test_one_success_keeps_the_place_open():
    lessons, (first, second, third) = Lessons(), with_each_outlet()
    lessons.note(first, 0)
    lessons.note(second, inf)
    assert not lessons.by_analogy(third)


def test_a_chain_must_keep_within_its_shape():
    names = "Karmic Guide + Reveillark + Viscera Seer"
    assert chains_of(names, 3)
    assert not chains_of(names, 3, shape=Shape(links=4))
    assert not chains_of(names, 3, shape=Shape(plays=1))


def test_a_failure_beside_one_source_of_mana_leaves_the_chain_open_to_another():
    names, lessons = "Gravecrawler + Viscera Seer + Pitiless Plunderer", Lessons()
    failed = chains_of(names, 3)[frozenset({"Gravecrawler", "Viscera Seer", "Pitiless Plunderer"})]
    assert failed.core != failed.texts
    lessons.note(failed, inf)
    assert lessons.rules_out(failed)
    assert not lessons.rules_out(failed._replace(extra={}))
