"""What it costs a line to answer a question in another way than the likeliest."""

from game.tabletop import Table, card, relic

from loopfinder.game import moves
from loopfinder.search.choices import Trial
from loopfinder.search.likelihood import EXPECTED


def tried(table, source, numbers, habits=()):
    trial = Trial(numbers, None, habits)
    (move,) = moves.moves_of(table.game, table[source])
    moves.play(table.game, move, trial)
    return trial


def test_a_choice_that_the_line_has_made_before_costs_nothing():
    wand = relic("{0}: Return target creature to its owner's hand.")
    table = Table(wand, card("{T}: You gain 1 life."), card("{T}: Scry 1."), card("{T}: Add {G}."))
    costs = {numbers: grade for grade, numbers in tried(table, wand, ()).others()}
    assert EXPECTED not in costs.values()

    habits = tried(table, wand, (2,)).departures
    again = {numbers: grade for grade, numbers in tried(table, wand, (), habits).others()}
    assert again == costs | {(2,): EXPECTED}
