"""Where mana must be made before it is spent, the search prefers lines that neither waste nor borrow it."""

from types import SimpleNamespace

import pytest
from game.tabletop import Table, card, relic

from loopfinder.game import moves
from loopfinder.search.likelihood import EXPECTED, REMOTE, UNUSUAL
from loopfinder.search.move_costs import of_mana_use

NO_PLAN = SimpleNamespace(plan=None)


def first(game, question):
    return question.options[: max(1, question.least)]


def test_mana_that_empties_from_the_pool_is_wasted():
    before = Table(mana="RR").game
    after = moves.play(before, moves.Move("advance"), first)
    assert not after.pool
    assert of_mana_use(NO_PLAN, before, after) == REMOTE


def test_mana_that_is_spent_is_not():
    idol = relic("{R}: You gain 1 life.")
    table = Table(idol, mana="RR")
    before = table.game
    after = table.use(idol, hold=True).game
    assert len(after.pool) == 1
    assert of_mana_use(NO_PLAN, before, after) == EXPECTED


@pytest.mark.parametrize(
    ("is_a_prop", "in_the_plan", "mana", "grade"),
    [
        (True, False, "", UNUSUAL),
        (True, True, "", EXPECTED),
        (False, False, "", EXPECTED),
        (True, False, None, EXPECTED),
    ],
)
def test_mana_is_borrowed_from_a_plain_land_that_the_plan_does_not_untap(is_a_prop, in_the_plan, mana, grade):
    land = card("{T}: Add {G}.", "Land")
    table = Table(land, mana=mana)
    table.game.put(table[land].but(named=not is_a_prop))
    before = table.game
    after = table.use(land).game
    assert table.made == 1
    assert of_mana_use(SimpleNamespace(plan=SimpleNamespace(taps_lands=in_the_plan)), before, after) == grade
