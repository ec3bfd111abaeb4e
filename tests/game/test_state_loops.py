"""A state trigger can be a loop by itself."""

from game.tabletop import proven, relic


def test_a_state_trigger_loops_while_its_state_lasts():
    assert proven(relic("When you have 20 or more life, you gain 1 life."))
    assert not proven(relic("When you have 20 or more life, you lose 1 life."))
