"""What must hold of every certificate, on seeded sets of cards with commanders, discounts and doublers."""

import copy
import json
import random
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import pytest
from game.tabletop import card, relic
from starter import compiled

import loopfinder
from loopfinder.analysis.card_set import find
from loopfinder.check.encoding import from_json, to_json
from loopfinder.check.player import Player
from loopfinder.check.proof import prove, verify
from loopfinder.check.refusal import Refusal
from loopfinder.check.reserves import reserves_of
from loopfinder.game import layers, moves
from loopfinder.game.credit import pays
from loopfinder.game.table import Table
from loopfinder.search.certify.drafts import cards_on
from loopfinder.search.start import pieces_of
from loopfinder.sources import starter_pool

PASSES = 60
GOBLIN = "create a 1/1 red Goblin creature token"
LEADERS = [
    "This spell costs {12} less to cast.",
    "This spell costs {1} less to cast for each Goblin you control.",
    "This spell costs {2} less to cast for each creature that died this turn.",
    "You may cast this card from your graveyard.",
    "When this creature dies, return it to its owner's hand.",
    "When this creature dies, return it to the battlefield under its owner's control.",
]
OUTLETS = [
    "Add {C}{C}.",
    "You gain 1 life.",
    f"You gain 1 life and {GOBLIN}.",
    "Target opponent loses 2 life.",
    "Each opponent loses 1 life. Draw a card.",
    "Target player mills two cards.",
    "Target opponent loses 1 life and you lose 1 life.",
    "Draw two cards.",
]
EXTRAS = [
    "Creature spells you cast cost {2} less to cast.",
    "If one or more tokens would be created under your control, twice that many of those tokens are created instead.",
    "If you would gain life, you gain twice that much life instead.",
    "If an opponent would mill one or more cards, they mill twice that many cards instead.",
    "Whenever you gain life, each opponent loses that much life.",
    "Whenever a creature dies, you lose 1 life.",
    f"Whenever you cast a spell, {GOBLIN}.",
    "Whenever you cast a spell, each opponent loses life equal to the number of Goblins you control.",
]


def loops_for(seed):
    chance = random.Random(seed)
    leader = card(chance.choice(LEADERS), "Legendary Creature — Elf", cost=chance.choice(["{0}", "{0}", "{2}"]))
    cards = [leader, relic(f"Sacrifice an Elf: {chance.choice(OUTLETS)}"), *map(relic, chance.sample(EXTRAS, 2))]
    table = Table(chance.randint(20, 90), tuple(chance.randint(1, 45) for _ in range(chance.randint(1, 3))))
    commanders = [leader.name] if "less to cast" in leader.faces[0].abilities[0].text else []
    return find(pieces_of(cards, commanders), table, 60, thorough=False).loops


@pytest.fixture(scope="module")
def loops():
    found = [loop for seed in range(30) for loop in loops_for(seed)]
    assert {loop.claim.outcome for loop in found} >= {"win", "advantage"}
    assert any(loop.claim.bound for loop in found)
    return found


def played(loop):
    """The state after each pass that can be played and paid for, with no reasoning at all."""
    player = Player(loop.proof.certificate, cards_on(loop.replay.line.start))
    states = [loop.checked.play_out(0).last.game]
    while len(states) <= PASSES and not states[-1].over and len(states[-1].objects) < 90:
        try:
            one = player.play_pass(states[-1], len(states) - 1)
        except Refusal:
            return states, True
        if not one.after.over and not pays(one.ledger.made, one.ledger.paid):
            return states, True
        states.append(one.after)
    return states, False


def test_a_claim_agrees_with_sixty_passes_played(loops):
    for loop in loops:
        claim, (states, stopped) = loop.claim, played(loop)
        passes = len(states) - 1
        if stopped:
            assert claim.most_passes is not None
            assert claim.most_passes <= passes
        won_at_once = claim.outcome == "win" and claim.wins_by == "now"
        assert states[-1].over == (won_at_once and claim.iterations <= passes)
        if states[-1].over:
            assert passes == claim.iterations
        counted = loop.checked.play_out(passes).last
        if counted.exact and counted.passes == passes:
            assert reserves_of(counted.game) == reserves_of(states[-1])


def test_a_certificate_proves_the_same_from_its_json(loops):
    for loop in loops:
        data = json.loads(json.dumps(to_json(loop.proof.certificate)))
        assert from_json(data) == loop.proof.certificate
        assert verify(data, cards_on(loop.replay.line.start).__getitem__).claim == loop.claim


def test_the_engines_caches_change_no_result(loops, monkeypatch):
    def forgetting(work):
        def afresh(game, *arguments):
            game.layers = None
            return work(game, *arguments)

        return afresh

    monkeypatch.setattr(moves, "play", forgetting(moves.play))
    monkeypatch.setattr(layers.Layers, "outlasts", lambda self, thing: False)
    monkeypatch.setattr(layers.Layers, "outlasts_status", lambda self, id: False)
    for loop in loops:
        cards = {name: copy.deepcopy(one) for name, one in cards_on(loop.replay.line.start).items()}  # with no memos
        assert prove(loop.proof.certificate, cards).claim == loop.claim


def places(value):
    for key in range(len(value)) if isinstance(value, list) else value if isinstance(value, dict) else ():
        yield value, key
        yield from places(value[key])


@pytest.mark.parametrize("names", ["Splinter Twin + Pestermite", "Gravecrawler + Phyrexian Altar + Blood Artist"])
def test_a_damaged_certificate_is_refused_or_still_true_and_never_crashes(names):
    loop = max(find(pieces_of(compiled(names)), Table(20, (3, 2)), 60).loops, key=lambda loop: len(loop.pieces))
    chance = random.Random(names)
    refused = 0
    for _ in range(150):
        data = copy.deepcopy(to_json(loop.proof.certificate))
        holder, key = chance.choice(list(places(data)))
        other, its_key = chance.choice(list(places(data)))
        holder[key] = copy.deepcopy(chance.choice([None, 0, 7, 10**9, True, "", "x", [], {}, other[its_key]]))
        refused += not loopfinder.verify(data, pool=starter_pool()).valid
    assert refused > 75


def test_threads_get_the_answers_that_one_thread_does():
    def answer(life):
        cards = ["Gravecrawler", "Phyrexian Altar", "Blood Artist"]
        return loopfinder.explain(cards, life=life, pool=starter_pool(), catalog=False)

    lives = range(101, 113)
    with ThreadPoolExecutor(4) as threads:
        answers = list(threads.map(answer, lives))
    assert [one.combos[0].payoffs[0].shortcut.iterations for one in answers] == [3 * life for life in lives]
    assert answers[:2] == [answer(life) for life in lives[:2]]


def test_a_playout_that_is_asked_for_again_counts_as_the_same_work(loops):
    loop = loops[0].proof.loop
    marks, playouts = [(loop.player.moves, loop.player.work)], []
    for _ in range(2):
        playouts.append(loop.play_out(7, "whole"))
        marks.append((loop.player.moves, loop.player.work))
    first, second = ((after[0] - before[0], after[1] - before[1]) for before, after in pairwise(marks))
    assert playouts[0] is playouts[1]
    assert first == second > (0, 0)
