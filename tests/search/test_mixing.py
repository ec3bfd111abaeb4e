import random
from collections import Counter
from itertools import permutations, product
from operator import mul

from loopfinder.game.credit import pays, shortfall
from loopfinder.game.objects import Mana, Pip
from loopfinder.search.mixing import Flow, firings

GENERIC, BLACK = Pip("WUBRGC"), Pip("B")


def test_colorless_mana_pays_no_color():
    assert pays({Mana("C"): 2}, {GENERIC: 2})
    assert not pays({Mana("C"): 2}, {BLACK: 1})


def test_restricted_mana_pays_only_what_allows_it():
    assert not pays({Mana("B", only=1): 1}, {BLACK: 1})
    assert pays({Mana("B", only=1): 1}, {Pip("B", frozenset({1})): 1})


def test_an_engine_is_fired_as_often_as_its_sink_needs():
    engine, sink = Flow.of({Mana("C"): 6}, {GENERIC: 5}), Flow.of({}, {GENERIC: 4})
    assert firings((engine, sink), 1) == (4, 1)
    assert firings((Flow.of({Mana("C"): 3}, {GENERIC: 3}), sink), 1) is None


def test_counts_balance_as_well_as_mana():
    breed, burn = Flow.of({}, {GENERIC: 3}, [4]), Flow.of({Mana("R"): 1}, {}, [-1])
    assert firings((breed, burn), 0) == (1, 3)
    assert firings((Flow.of({}, {GENERIC: 3}, [2]), burn), 0) is None


def test_mana_made_later_cannot_pay_for_what_came_before():
    assert shortfall([BLACK, Mana("B")]) == [BLACK]
    assert shortfall([Mana("B"), Mana("C"), GENERIC, BLACK]) == []


def test_z3_and_the_matching_agree_with_trying_every_payment():
    chance = random.Random(3)
    for _ in range(80):
        made = [Mana(chance.choice(["B", "G", "C", "BG", "WUBRG"])) for _ in range(4)]
        paid = [Pip(chance.choice(["B", "G", "C", "WUBRGC"])) for _ in range(chance.randint(1, 4))]
        possible = any(all(map(Pip.takes, paid, order)) for order in permutations(made))
        assert pays(Counter(made), Counter(paid)) == possible
        assert (not shortfall([*made, *paid])) == possible


def test_a_balance_is_found_wherever_a_small_one_exists():
    chance = random.Random(5)
    for _ in range(60):
        nets = [[chance.randint(-2, 2) for _ in range(3)] for _ in range(3)]
        flows = tuple(Flow.of({Mana("C"): 2 + mana}, {GENERIC: 2}, counts) for mana, *counts in nets)

        def balances(times, nets=nets):
            return times[0] > 0 and all(sum(map(mul, times, column)) >= 0 for column in zip(*nets, strict=True))

        found = firings(flows, 0)
        assert balances(found) if found else not any(map(balances, product(range(5), repeat=3)))
