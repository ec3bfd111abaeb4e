"""A loop of triggers is mandatory only where no choice of yours ends it."""

from game.tabletop import card

from loopfinder.analysis.card_set import find
from loopfinder.game.table import Table
from loopfinder.search.start import pieces_of


def test_the_way_out_may_take_different_answers_to_different_questions():
    text = "Flash\nWhen this creature enters, copy target instant or sorcery spell you control. You may choose new "
    wizard = card(text + "targets for the copy.", "Legendary Creature — Wizard")
    twin = card("Create a token that's a copy of target creature you control.\nJump-start", "Sorcery")
    tremors = card("Whenever a creature you control enters, each opponent loses 1 life.", "Enchantment")
    loops = find(pieces_of([wizard, twin, tremors]), Table()).loops
    assert {loop.claim.loop_class for loop in loops if loop.claim.outcome == "win"} == {"net-positive"}
