"""Prices may fail to show a loss, but one that they show is real."""

import random
from dataclasses import replace

from starter import compiled

from loopfinder.graph import balance
from loopfinder.graph.net import Chain, Net
from loopfinder.graph.pruning.dual_bound import least_loss
from loopfinder.mechanics.abilities import transitions_of
from loopfinder.mechanics.transition import Transition


def step(needs=(), gives=(), pays=0, makes=0, sees=None):
    return Transition(1, 1, "", dict(needs), sees, None, dict(gives), "*" * pays, "*" * makes)


def untapper(cost, *yields):
    """One untap, and a choice of lands to use it on."""
    lands = [step({"untap": 1}, makes=mana) for mana in yields]
    return Chain(1, {step(gives={"untap": 1}, pays=cost): 1}, dict.fromkeys(lands, 1))


def test_one_untap_is_worth_only_its_best_use():
    assert least_loss(untapper(4, 1, 2, 3)) == 1
    assert least_loss(untapper(3, 1, 2, 3)) == 0


def test_a_color_that_only_the_poorer_use_gives_is_a_loss():
    def paying(cost):
        untap, rock = replace(step(gives={"untap": 1}), pays=cost), replace(step({"untap": 1}), makes="CCC")
        return Chain(1, {untap: 1}, {rock: 1, step({"untap": 1}, makes=1): 1})

    assert least_loss(paying("**U")) > 0 == least_loss(paying("***"))


def test_all_who_see_an_event_gain_from_it():
    def watched_by(count):
        watchers = [step(sees="dies", makes=1) for _ in range(count)]
        return Chain(1, {step(gives={"dies": 1}, pays=3): 1}, dict.fromkeys(watchers, 1))

    assert [least_loss(watched_by(count)) for count in (1, 2, 3)] == [2, 1, 0]


def test_the_solver_agrees_with_every_loss():
    cards = "Deadeye Navigator + Pestermite + Grim Monolith + Sol Ring + Phyrexian Altar + Reassembling Skeleton"
    alive, dice, losses = Net(transitions_of(compiled(f"{cards} + Pitiless Plunderer"))).alive, random.Random(7), 0
    paying = [transition for transition in alive if transition.pays]
    for _ in range(60):
        chain = Chain(1, {dice.choice(paying): 1}, dict.fromkeys(dice.sample(alive, len(alive) * 4 // 5), 1))
        if least_loss(chain):
            losses += 1
            assert not balance.balances(chain)
    assert losses > 10
