"""The graph chooses the sets to try: it must propose real loops, and should pass over hopeless sets."""

import random
import tracemalloc
from copy import copy

import pytest
from game.tabletop import card, instant, relic
from starter import compiled

from loopfinder.graph.balance import leanest
from loopfinder.graph.budget import Budget, Shape
from loopfinder.graph.chains import Chains, _Search
from loopfinder.graph.links import Links
from loopfinder.graph.net import Net
from loopfinder.graph.pruning import EVERY_PASS, Pruning
from loopfinder.graph.subnets import recast
from loopfinder.mechanics.abilities import transitions_of

FILLER = "Serra Angel + Cultivate + Sol Ring + Glorious Anthem + Doomed Traveler + Mortify"


def proposed(names, steps=50_000):
    cards, budget = compiled(f"{names} + {FILLER}"), Budget(steps)
    chains = Chains(Net(transitions_of(cards))).of_size(4, budget)
    return [{card.name for bit, card in enumerate(cards) if chain.cards >> bit & 1} for chain in chains], budget


@pytest.mark.parametrize(
    "names",
    [
        "Splinter Twin + Pestermite",
        "Marauding Blight-Priest + Exquisite Blood",
        "Young Wolf + Solemnity + Thermopod",
        "Power Artifact + Grim Monolith",
        "Aggravated Assault + Bear Umbra",
        "Heliod, Sun-Crowned + Walking Ballista",
        "Mikaeus, the Unhallowed + Putrid Goblin + Carrion Feeder",  # the outlet is needed only for its cost
        "Myr Retriever + Junk Diver + Krark-Clan Ironworks + Foundry Inspector",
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
        "Luminous Broodmoth + Viscera Seer",  # what comes back has flying
        "Enduring Tenacity + Viscera Seer",  # what comes back is no creature
        "Eternal Witness + Zombify + Ashnod's Altar",  # more is paid than made
    ],
)
def test_a_set_that_cannot_balance_is_not(names):
    assert proposed(names)[0] == []


def test_a_search_that_runs_out_of_steps_says_so():
    assert proposed("Young Wolf + Solemnity + Thermopod")[1].complete
    assert not proposed("Young Wolf + Solemnity + Thermopod", steps=2)[1].complete


def test_a_prop_takes_the_place_of_a_card_whose_text_is_not_used():
    cards = compiled("Freed from the Real + Llanowar Elves + Birds of Paradise")
    assert [chain.cards for chain in Chains(Net(transitions_of(cards))).of_size(3, Budget(5000))] == [1]


def test_real_cards_can_take_the_place_of_props():
    cards = compiled("Freed from the Real + Birds of Paradise + Serra Angel")
    assert [chain.cards for chain in recast(Net(transitions_of(cards)), 1, 2, Budget(5000))] == [0b011]


def test_a_need_that_only_brings_itself_back_is_given_up_at_once():
    sets, budget = proposed("Eternal Witness + Archaeomancer + Zombify + Victimize + Village Rites", steps=20_000)
    assert (sets, budget.complete) == ([], True)


@pytest.mark.parametrize("seed", range(6))
def test_the_order_of_the_cards_does_not_hide_a_loop(seed):
    loops = ["Heliod, Sun-Crowned + Walking Ballista", "Karmic Guide + Reveillark + Viscera Seer"]
    names = [name for loop in loops for name in loop.split(" + ")]
    random.Random(seed).shuffle(names)
    sets, _ = proposed(" + ".join(names))
    assert all(set(loop.split(" + ")) in sets for loop in loops)


def test_a_crowded_search_finds_a_source_of_mana_from_the_other_end():
    cards = compiled("Reassembling Skeleton + Pitiless Plunderer + Teysa Karlov + Goblin Bombardment + " + FILLER)
    chains = Chains(Net(transitions_of(cards)))
    for finished in (chains.seeds[:0], chains.seeds[1:]):  # those after an unfinished seed do not count
        budget = Budget(50_000, finished={(4, seed) for seed in finished}, crowded=True)
        assert 0b1111 in {chain.cards for chain in chains.of_size(4, budget)}


def test_a_plain_token_is_not_untapped_for_what_a_prop_would_do():
    def tokens_untapped(cards):
        gifts = (gift for transition in transitions_of(cards) if not transition.whole for gift in transition.gives)
        return {gift[1].face.name for gift in gifts if gift[0] == "tappable" and "token" in gift[1].words}

    untapper = relic("{1}: Untap target permanent.")
    assert tokens_untapped([untapper, card("{1}: Create a 1/1 green Elf creature token.")]) == set()
    assert tokens_untapped([untapper, card("{1}: Create a Treasure token.")]) == {"Treasure"}


def test_a_crowded_search_starts_early_from_a_card_that_taps_and_leaves():
    cards = [
        *compiled("Sensei's Divining Top + Foundry Inspector"),
        relic("{T}: Draw a card."),
        card("Whenever you cast a noncreature spell, untap target artifact."),
    ]
    chains = Chains(Net(transitions_of(cards)))
    assert 0b1111 in {chain.cards for chain in chains.of_size(4, Budget(50_000, crowded=True))}


@pytest.mark.parametrize("links", range(3, 7))
def test_giving_up_a_chain_that_is_too_long_to_close_loses_no_set(links, monkeypatch):
    names = "Karmic Guide + Reveillark + Viscera Seer + Gravecrawler + Phyrexian Altar + Young Wolf + Solemnity"
    net = Net(transitions_of(compiled(names)))

    def search():
        budget = Budget(500_000, Shape(links=links))
        return {chain.cards for chain in Chains(net).of_size(4, budget)}, budget.spent

    found, steps = search()
    monkeypatch.setattr(_Search, "_fewest_links", lambda self, needs: 1)
    every, more_steps = search()
    assert found == every
    assert steps < more_steps


def test_the_memory_for_linking_grows_no_faster_than_the_net():
    net = Net(transitions_of(compiled("Karmic Guide + Reveillark + Viscera Seer")))

    def bytes_per_link(links):
        large = Net([copy(transition) for transition in net.alive * (links // len(net.alive))])
        barred = dict.fromkeys(large.alive, 0)
        tracemalloc.start()
        Links(large, barred)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return peak / len(large.alive)

    assert bytes_per_link(8000) < 1.2 * bytes_per_link(1000)


def test_skipping_a_point_that_was_reached_before_saves_steps_where_there_are_many_chains(tune):
    names = "Karmic Guide + Reveillark + Viscera Seer + Eternal Witness + Zombify + Phyrexian Altar + Doomed Traveler"
    net = Net(transitions_of(compiled(names + " + Pitiless Plunderer")))

    def search(pruning):
        budget = Budget(500_000, Shape().halved(2))
        return {chain.cards for chain in Chains(net, pruning).of_size(4, budget)}, budget.spent

    tune(solver_steps=10**6)
    assert search(EVERY_PASS)[0] == search(EVERY_PASS & ~Pruning.TRANSPOSITIONS)[0]
    tune(solver_steps=0)
    (found, steps), (every, more_steps) = search(EVERY_PASS), search(EVERY_PASS & ~Pruning.TRANSPOSITIONS)
    assert 0b111 in found <= every
    assert steps < more_steps


def test_a_plan_keeps_only_the_extras_that_its_chain_needs():
    skeleton = card("{B}: Return this card from your graveyard to the battlefield.")
    outlet = relic("Sacrifice a creature: Create a Treasure token.\n{3}, Sacrifice a Treasure: Add {B}.")
    [chain] = Chains(Net(transitions_of([skeleton, outlet]))).of_size(2, Budget(5000))
    assert any(one.pays for one in chain.extra)
    lean = leanest(chain)
    assert [one.label for one in lean.extra] == ["Treasure"]
    assert lean.firing == chain.firing


def test_a_spare_target_funds_a_chain_by_bringing_a_prop_back():
    altar = relic("Sacrifice a creature: Add {B}.")

    def chains(targets):
        spell = instant(f"Return {targets} from your graveyard to the battlefield.", cost="{B}{B}")
        mage = card("When this creature enters, return target instant card from your graveyard to your hand.")
        net = Net(transitions_of([altar, spell, mage], any_props=True))
        return [chain for chain in Chains(net).of_size(3, Budget(20_000)) if chain.texts == 0b111]

    assert chains("up to two target creature cards")
    assert not chains("target creature card")
