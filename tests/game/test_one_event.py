"""What happens at one moment is one event, for replacements and for triggers."""

import pytest
from game.tabletop import FOE, Table, card, instant, proven, relic

TWO_KINDS = "Create a 1/1 green Elf creature token and a 2/2 red Orc creature token."
ONE_THEN_ANOTHER = "Create a 1/1 green Elf creature token, then create a 2/2 red Orc creature token."
BATCH = "Whenever one or more tokens you control enter, you gain 1 life."
EXTRA = "If one or more tokens would be created under your control, those tokens plus a Food token are created instead."


def after(text, *mine, **more):
    spell = instant(text)
    return Table(*mine, hand=[spell], **more).use(spell)


def test_a_replacement_applies_once_to_tokens_of_two_kinds():
    assert after(TWO_KINDS, relic(EXTRA)).count("food") == 1
    assert after(ONE_THEN_ANOTHER, relic(EXTRA)).count("food") == 2


def test_one_or_more_triggers_once_for_tokens_of_two_kinds():
    assert after(TWO_KINDS, relic(BATCH)).life[0] == 41
    assert after(ONE_THEN_ANOTHER, relic(BATCH)).life[0] == 42


def test_a_doubler_doubles_each_kind():
    twice = relic("If one or more tokens would be created under your control, twice that many of those tokens are created instead.")  # fmt: skip # noqa: E501
    table = after(TWO_KINDS, twice)
    assert (table.count("elf"), table.count("orc")) == (2, 2)


def test_them_is_all_the_tokens():
    assert after(TWO_KINDS + " They gain haste until end of turn.").count("haste") == 2


def test_the_tokens_for_each_opponent_are_one_event():
    text = "For each opponent, create a 1/1 red Orc creature token unless that player pays {2}."
    table = after(text, relic(EXTRA), relic(BATCH), opponents=3)
    assert (table.count("orc"), table.count("food"), table.life[0]) == (3, 1, 41)


def test_what_is_said_of_each_token_waits_until_all_are_made():
    ghost = card("Encore {0}")
    table = Table(relic(BATCH), graveyard=[ghost], opponents=3).use(ghost)
    assert (table.count("haste"), table.life[0]) == (3, 41)


def test_damage_to_two_things_gains_life_once():
    gunner = card("Lifelink\n{0}: This creature deals 2 damage to any target and 1 damage to you.")
    watcher = relic("Whenever you gain life, create a Food token.")
    assert Table(gunner, watcher).use(gunner, FOE).count("food") == 1


def test_counters_of_two_kinds_trigger_once_for_each_permanent():
    watcher = card("Whenever one or more counters are put on this creature, you gain 1 life.")
    assert after("Put a +1/+1 counter and a flying counter on target creature.", watcher).life[0] == 41


def test_players_sacrifice_at_the_same_moment():
    watcher = relic("Whenever one or more creatures die, you gain 1 life.")
    assert after("Each player sacrifices a creature.", watcher, card(), theirs=[card()]).life[0] == 41


def test_a_loop_that_needs_two_events_does_not_work_with_one():
    paid = relic("Whenever one or more tokens you control enter, add {R}.")
    assert proven(relic("{R}{R}: " + ONE_THEN_ANOTHER), paid)
    assert not proven(relic("{R}{R}: " + TWO_KINDS), paid)


@pytest.mark.parametrize(
    ("event", "cause"),
    [
        ("cards are put into graveyards from a library", "Each player mills two cards."),
        ("cards are put into graveyards from a hand", "Each player draws a card, then discards a card."),
        ("tokens enter", "You and target opponent each create a Food token."),
        ("creatures leave the battlefield", "Each player returns a creature they control to its owner's hand."),
    ],
)
def test_what_each_player_does_is_one_event(event, cause):
    watcher = relic(f"Whenever one or more {event}, you gain 1 life.")
    assert after(cause, watcher, card(), theirs=[card()], opponents=3).life[0] == 41
