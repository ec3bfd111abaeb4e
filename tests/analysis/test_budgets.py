from loopfinder.analysis.budgets import GLANCE, PLANNED_ROUNDS, Odds

CORE = 0b111


def after(*outcomes):
    """Sets of the same three cards and one more."""
    return Odds({CORE | 16 << at: looped for at, looped in enumerate(outcomes)})


def test_failures_shorten_the_search_of_a_like_set_and_loops_restore_it():
    rounds = [len(after(*[False] * failures).rounds_for(CORE | 8, 1)) for failures in (0, 1, 3, 8)]
    assert rounds == [4, 3, 2, 1]
    assert len(after(False, False, False, True, True, True).rounds_for(CORE | 8, 1)) == 4


def test_a_small_set_keeps_its_odds_among_large_failures_elsewhere():
    assert after(*[False] * 40).rounds_for(0b111 << 50, 1) == Odds().rounds_for(0b111 << 50, 1) == PLANNED_ROUNDS


def test_effort_makes_up_for_poor_odds():
    assert after(*[False] * 12).rounds_for(CORE | 8, 1) == GLANCE
    assert len(after(*[False] * 12).rounds_for(CORE | 8, 20)) == 4


def test_loops_with_other_cards_do_not_keep_a_barren_place_hopeful():
    elsewhere = {0b1011 | 256 << at: True for at in range(12)}

    def rounds(*outcomes):
        return len(Odds(after(*outcomes).looped | elsewhere).rounds_for(CORE | 8, 1))

    assert (rounds(False, False), rounds(False, False, False), rounds(False, False, False, True)) == (4, 2, 4)
