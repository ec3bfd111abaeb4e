"""Counts that were worked out, against the same passes played one by one."""

import random
from itertools import accumulate

import pytest

from loopfinder.analysis.card_set import find
from loopfinder.analysis.combos import merit
from loopfinder.check.reserves import reserves_of
from loopfinder.game.objects import Illegal
from loopfinder.game.table import Table
from loopfinder.oracle import compile_card
from loopfinder.search.certify.growth import Curve, Power
from loopfinder.search.follow import Follower
from loopfinder.search.replay import play_pass
from loopfinder.search.start import pieces_of
from loopfinder.shortcut.forecast import outlook

LOOPS = [
    "Gravecrawler + Phyrexian Altar + Blood Artist",
    "Gravecrawler + Phyrexian Altar + Zulaport Cutthroat + Teysa Karlov",
    "Murderous Redcap + Viscera Seer + Melira, Sylvok Outcast",
    "Sanguine Bond + Exquisite Blood",
    "Marauding Blight-Priest + Exquisite Blood",
    "Niv-Mizzet, Parun + Curiosity",
    "Leech Dart",
    "Venom Vial",
    "Rising Pyre",
    "Rising Dart",
    "Doubling Pyre",
    "Rich Dart",
]


def states_of(loop, passes):
    """After each pass, as the search follows the line, for as many as can be played."""
    follower, states = Follower(loop.replay.line), [loop.checked.play_out(0).last.game]
    try:
        while len(states) <= passes and not states[-1].over:
            states.append(play_pass(follower, states[-1]).after)
    except Illegal:
        pass
    return states


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("cards", LOOPS)
def test_the_count_reaches_the_outcome_and_one_fewer_does_not(pool, cards, seed):
    chance = random.Random(f"{cards} {seed}")
    most = 900 if "Rising" in cards or "Doubling" in cards else 45
    lives = tuple(chance.randint(1, most) for _ in range(chance.randint(1, 4)))
    pieces = pieces_of([compile_card(pool.find(name)) for name in cards.split(" + ")])
    loops = find(pieces, Table(chance.randint(50, 70), lives), thorough=False).loops
    loop = min((loop for loop in loops if len(loop.pieces) == len(pieces)), key=merit)
    count = loop.claim.iterations

    states = states_of(loop, count + 20)
    left = [len(game.opponents) for game in states]
    assert left[count] == left[-1] < left[count - 1]
    assert (left[count] == 0) == (loop.claim.outcome == "win")

    asked = chance.randint(1, count)
    assert outlook(loop.checked, loop.checked.play_out(asked).last, True).reserves == reserves_of(states[asked])


def test_a_growing_loop_whose_end_is_far_off_is_counted_without_being_played(pool):
    (loop,) = find(pieces_of([compile_card(pool.find("Rich Dart"))]), Table()).loops
    before = loop.checked.player.moves
    playout = loop.checked.play_out()
    assert loop.checked.player.moves - before < 30
    assert (playout.end, playout.last.passes) == ("won", 40)
    assert outlook(loop.checked, playout.last, True).totals == loop.checked.play_out(40, "none").last.results


@pytest.mark.parametrize(
    "each", [lambda n: 3, lambda n: 2 * n + 1, lambda n: n * n, lambda n: 3**n, lambda n: 5 * 2**n - 4]
)
def test_a_curve_fitted_to_five_passes_gives_the_rest(each):
    curve = Curve.fit([each(n) for n in range(5)])
    assert [curve.at(n) for n in range(40)] == [0, *accumulate(each(n) for n in range(39))]


def test_a_total_too_long_to_write_is_a_power():
    assert Curve.fit([1, 2, 4, 8]).plus(0, 0, 10**12) == Power(1, 2, 10**12, -1)


def test_an_irregular_yield_has_no_curve():
    assert Curve.fit([1, 2, 1, 2, 1]) is None


def test_a_count_that_dips_and_recovers_runs_out_in_the_dip():
    curve = Curve.fit([-10, -9, -8])  # 55 down after ten passes, and rising from the twelfth
    assert (curve.runs_out(55, 0), curve.runs_out(56, 0)) == (10, None)
