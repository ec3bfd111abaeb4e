"""What a line may not count on in silence, and damage that is shared among several targets."""

import pytest
from game.tabletop import FOE, ME, Table, card, instant, relic

from loopfinder.game.doubts import Unsure
from loopfinder.game.meaning.unknown import NOTHING_MORE

NO_LAND = "Your library turns up no land card."


def used(text, *choices, mine=(), **table):
    source = relic(f"{{0}}: {text}")
    return Table(source, *mine, **table).use(source, *choices)


def doubts(table):
    return [text for _, text in table.game.doubts]


@pytest.mark.parametrize(
    "text",
    [
        "Mill two cards. You gain 1 life for each nonland card milled this way.",
        "Reveal the top card of your library. If it's a nonland card, you gain 1 life.",
        "Exile cards from the top of your library until you exile a nonland card.",
        "Draw a card, then discard a nonland card.",
    ],
)
def test_an_unknown_card_is_nonland_only_by_a_stated_fact(text):
    assert NO_LAND in used(text).game.facts


def test_an_opponents_unknown_card_is_not_known_to_be_nonland():
    watcher = card("Whenever one or more nonland cards are milled, you gain 1 life.")
    assert doubts(used("Target opponent mills a card.", mine=[watcher])) == [Unsure.OPPONENT_LIBRARY]


def test_a_card_that_was_not_picked_cannot_be_cast():
    gain = instant("You gain 5 life.")
    text = (
        "Look at the top two cards of your library. You may exile a nonland card from among them. Put the rest on the "
        "bottom of your library in a random order. You may cast the exiled card without paying its mana cost."
    )
    assert used(text, library=[gain]).life[0] == 45
    assert used(text, False, library=[gain]).life[0] == 40


def test_an_opponent_chooses_where_their_counters_go():
    assert doubts(used("Each opponent blights 1.", theirs=[card(), card()])) == [Unsure.OPPONENT_CHOOSES]
    assert not doubts(used("Each opponent blights 1.", theirs=[card()]))


def test_what_an_opponent_lacks_is_stated():
    assert NOTHING_MORE in used("Each opponent who doesn't control an Ox loses 1 life.").game.facts


def test_a_target_is_not_changed_to_one_that_breaks_a_total():
    one, theirs = card(), card()
    wand = relic("{0}: Change a target of target spell or ability to this artifact.")
    spell = instant("Tap up to two target permanents with different controllers.")
    table = Table(one, wand, theirs=[theirs], hand=[spell]).use(spell, theirs, one, hold=True).use(wand)
    assert table[theirs].tapped and table[wand].tapped and not table[one].tapped


def test_each_kick_adds_a_target():
    storm = instant(
        "Multikicker {1}\nChoose any target, then choose another target for each time this spell was kicked. "
        "Hail deals X damage to each of them.",
        cost="{X}",
        name="Hail",
    )
    table = Table(hand=[storm]).use(storm, 1, 3, ME, FOE)
    assert table.life == [37, 37] and table.paid == 4
    assert Table(hand=[storm]).use(storm, 0, 3, FOE).life == [40, 37]


def test_damage_is_divided_evenly():
    ball = instant(
        "This spell costs {1} more to cast for each target beyond the first.\n"
        "Ember deals X damage divided evenly, rounded down, among any number of targets.",
        cost="{X}",
        name="Ember",
    )
    table = Table(hand=[ball]).use(ball, 5, ME, FOE)
    assert table.life == [38, 38] and table.paid == 6


def test_casting_a_copy_is_not_playing_a_card():
    watcher, spell = card("Whenever you play a card, you gain 1 life."), instant("Scry 1.")
    assert Table(watcher, hand=[spell]).use(spell).life[0] == 41
    text = "Exile target card from your graveyard. Copy it, then you may cast the copy without paying its mana cost."
    table = used(text, mine=[watcher], graveyard=[spell])
    assert table.life[0] == 40 and any(event.kind == "cast" for event in table.log)


def test_an_opponents_empty_hand_is_a_stated_fact_where_it_pays():
    raid = "Target opponent discards two cards."
    assert NOTHING_MORE not in used(raid).game.facts
    assert NOTHING_MORE in used(f"{raid} You gain 1 life for each card discarded this way.").game.facts
