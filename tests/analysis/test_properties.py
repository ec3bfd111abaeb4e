"""What must hold of every proof, checked on a seeded choice of loops."""

import random
import re
from dataclasses import replace

import pytest
from starter import compiled, loops_of, printed, results, reworded, whole_loops

from loopfinder.analysis import minimizing
from loopfinder.oracle import compile_card
from loopfinder.search.follow import Follower
from loopfinder.search.replay import play_pass

LOOPS = [
    "Power Artifact + Grim Monolith",
    "Young Wolf + Solemnity + Thermopod",
    "Gravecrawler + Phyrexian Altar + Cruel Celebrant",
    "Reassembling Skeleton + Pitiless Plunderer + Ashnod's Altar",
    "Splinter Twin + Pestermite",
    "Marauding Blight-Priest + Exquisite Blood",
    "Great Whale + Deadeye Navigator",
    "Herd Baloth + Ivy Lane Denizen",
    "Misthollow Griffin + Food Chain",
    "Staff of Domination + Priest of Titania",
]
PASSES = 25


@pytest.mark.parametrize("names", LOOPS)
def test_a_proven_line_goes_on_giving_its_yield(names):
    assert loops_of(names)
    for loop in loops_of(names):
        follower, game = Follower(loop.replay.line), loop.replay.passes[-1].after
        for _ in range(PASSES):
            one = play_pass(follower, game)
            game = one.after
            assert one.returns
            assert one.ledger.made.total() >= one.ledger.paid.total()
            assert all(one.ledger.net[name] >= gain for name, gain in loop.replay.gains.items())


@pytest.mark.parametrize("names", LOOPS)
def test_without_any_one_card_it_breaks_or_yields_less(names):
    for loop in loops_of(names):
        for piece in loop.pieces:
            rest = minimizing.without(replace(loop.replay, needed=frozenset()), piece)
            assert rest is None or not minimizing.yields_as_much(rest, loop.replay)


@pytest.mark.parametrize(
    ("name", "cost", "others"),
    [
        ("Grim Monolith", "{4}:", "Power Artifact"),
        ("Reassembling Skeleton", "{1}{B}:", "Pitiless Plunderer + Ashnod's Altar"),
    ],
)
def test_a_higher_cost_never_yields_more(name, cost, others):
    generic = int(cost[1])
    yields = []
    for extra in sorted([0, *random.Random(name).sample(range(1, 5), 2)]):
        dearer = reworded(name, cost, cost.replace(str(generic), str(generic + extra)))
        loops = whole_loops([dearer, *compiled(others)], moves=250)
        yields.append(max((loop.replay.gains.get("mana", 0) for loop in loops), default=-1))
    assert yields[0] > 0
    assert yields == sorted(yields, reverse=True)


@pytest.mark.parametrize("names", random.Random(7).sample(LOOPS, 6))
def test_names_and_order_change_nothing(names):
    chance = random.Random(names)
    cards = []
    for name in names.split(" + "):
        card, alias = printed(name), "".join(chance.choices("bdgkmtvz", k=8)).title()
        text = re.sub(re.escape(name), alias, card.faces[0].text)
        cards.append(compile_card(replace(card, name=alias, faces=(replace(card.faces[0], name=alias, text=text),))))
    chance.shuffle(cards)
    loops = whole_loops(cards)
    assert results(loops) == results(loops_of(names))
    assert [loop.claim.outcome for loop in loops] == [loop.claim.outcome for loop in loops_of(names)]
