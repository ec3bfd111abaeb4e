"""The order in which a search takes its lines further, and what it says of those that it left."""

from game.tabletop import relic

from loopfinder.analysis.card_set import find
from loopfinder.game.table import Table
from loopfinder.search.frontier import Frontier
from loopfinder.search.likelihood import REMOTE, Likelihood
from loopfinder.search.start import pieces_of


def test_each_grade_costs_more_than_the_one_before():
    costs = [grade.cost for grade in Likelihood]
    assert costs[0] == 0 and costs == sorted(set(costs))
    assert [grade.lowered for grade in Likelihood] == [*list(Likelihood)[1:], REMOTE]


def test_a_line_with_credit_goes_first_in_only_one_order():
    frontier = Frontier()
    for item, cost, credit in (("planned", 3, 5), ("planned too", 4, 5), ("cheap", 1, 0)):
        frontier.push(item, cost, credit)
    assert [frontier.pop(with_credit) for with_credit in (True, False, False)] == ["planned", "cheap", "planned too"]
    assert not frontier


def test_a_search_that_dropped_a_line_for_its_size_is_not_complete():
    def searched(count):
        horn = relic(f"Sacrifice this artifact: Create {count} 1/1 red Goblin creature tokens.")
        return find(pieces_of([horn]), Table())

    small, large = searched(2), searched(120)
    assert (small.exhausted, small.complete) == (True, True)
    assert (large.exhausted, large.complete) == (True, False)
