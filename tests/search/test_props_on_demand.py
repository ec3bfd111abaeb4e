"""A table gains a prop when the engine calls for one, and not before."""

import pytest
from game.tabletop import card, relic
from starter import whole_loops

from loopfinder.analysis.card_set import find
from loopfinder.game import moves
from loopfinder.game.objects import Illegal
from loopfinder.game.state import first_options
from loopfinder.game.table import Table
from loopfinder.game.watched_history import WatchedHistory
from loopfinder.search.start import Start, lay_out, pieces_of
from loopfinder.search.starting_tables import StartingTables

REVIVE = "{0}: Return target artifact card from your graveyard to the battlefield."


def demands_of(one):
    """What its first move calls for on a bare table, where that move is illegal."""
    demands = []
    game = lay_out(Start(pieces_of([one]), WatchedHistory.of([one])), first_options, demands)
    move = next(move for thing in game.objects.values() for move in moves.moves_of(game, thing))
    with pytest.raises(Illegal):
        moves.play(game, move, first_options)
    return [(demand.purpose, demand.number, demand.of.zone, set(demand.of.words)) for demand in demands]


def props_on(findings):
    return {(prop.zone, *sorted(prop.face.words)) for chart in findings.maps for prop in chart.start.props}


def test_an_illegal_move_reports_the_cost_that_it_could_not_pay():
    assert demands_of(relic("Sacrifice two Goblins: You gain 1 life.")) == [("cost", 2, "battlefield", {"goblin"})]


def test_an_illegal_move_reports_the_target_that_it_lacked():
    ((purpose, number, zone, found),) = demands_of(relic(REVIVE))
    assert (purpose, number, zone) == ("target", 1, "graveyard") and "artifact" in found


def test_a_loop_gets_the_prop_that_its_cost_called_for():
    loops = whole_loops([card(f"Sacrifice an artifact: You gain 1 life.\n{REVIVE}", "Enchantment")])
    (prop,) = next(loop for loop in loops if loop.replay.gains).replay.line.start.props
    assert (prop.face.words, prop.count) == ({"artifact"}, 1)


def test_a_prop_that_each_pass_uses_up_makes_no_loop():
    findings = find(pieces_of([card("Sacrifice an artifact: You gain 1 life.", "Enchantment")]), Table())
    assert props_on(findings) == {("battlefield", "artifact")}
    assert not findings.loops and findings.complete


def test_a_demand_that_only_another_prop_uncovers_is_met_too():
    kiln = card("Tap an untapped Goblin you control, Tap an untapped Elf you control: You gain 1 life.", "Enchantment")
    assert any({"goblin", "elf"} <= set(prop) for prop in props_on(find(pieces_of([kiln]), Table())))


@pytest.mark.parametrize(("limit", "wanted"), [("", True), (" Activate only if you have 90 or more life.", False)])
def test_an_ability_that_is_never_used_calls_for_nothing(limit, wanted):
    assert bool(props_on(find(pieces_of([relic(REVIVE + limit)]), Table()))) == wanted


@pytest.mark.parametrize(("host", "loops"), [("creature", True), ("planeswalker", False)])
def test_an_aura_gets_a_host_if_a_plain_one_fits(host, loops):
    aura = card(f"Enchant {host}\n{{0}}: You gain 1 life.", "Enchantment — Aura")
    assert bool(whole_loops([aura])) == loops


def test_a_prop_of_several_types_gives_way_to_one_of_each():
    pieces = pieces_of(
        [relic("Sacrifice a creature: Scry 1."), relic("Tap an untapped enchantment you control: Scry 1.")]
    )

    def on_the_table(available):
        tables = StartingTables(pieces, Table(), available=available)
        while not all(tables.explore(chart, 30) for chart in tables.maps):
            pass
        return {prop.face.words for chart in tables.maps for prop in chart.start.props}

    assert on_the_table(list) == {frozenset({"creature", "enchantment"})}
    of_one_type = on_the_table(lambda props: [prop for prop in props if len(prop.face.words) == 1])
    assert of_one_type == {frozenset({"creature"}), frozenset({"enchantment"})}
