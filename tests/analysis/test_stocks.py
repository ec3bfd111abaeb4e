"""A pass may not live off something that only lasts for a while."""

from starter import compiled, reworded, whole_loops

TRIGGER = "Whenever another creature enters, untap this creature."


def guard(text):
    return [reworded("Midnight Guard", TRIGGER, text), *compiled("Presence of Gond")]


def test_your_own_poison_is_no_surplus():
    assert whole_loops(guard(TRIGGER[:-1] + " and you get a poison counter."), moves=250) == []
    assert whole_loops(guard(TRIGGER[:-1] + " and each opponent gets a poison counter."), moves=250)


def test_an_opponents_hand_runs_out():
    text = (
        "Whenever another creature enters, each opponent {}.\n"
        "Whenever an opponent discards a card, untap this creature.\n"
        "This creature gets +1/+1 for each card in your opponents' hands."
    )
    assert whole_loops(guard(text.format("discards a card")), moves=250) == []
    assert whole_loops(guard(text.format("draws a card, then discards a card")), moves=250)


def test_stacking_abilities_that_never_resolve_is_no_loop():
    loops = whole_loops([reworded("Midnight Guard", TRIGGER, "{0}: Sacrifice this creature.")], moves=250)
    assert loops == []
