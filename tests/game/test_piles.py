"""Unknown cards lie in piles, and several may move at once. No text may be able to tell."""

import random

import pytest
from game.tabletop import Table, relic

WORDS = {2: "two", 3: "three", 4: "four", 5: "five", 6: "six", 7: "seven"}


@pytest.mark.parametrize("seed", range(12))
def test_drawing_or_milling_several_is_the_same_as_one_at_a_time(seed):
    chance = random.Random(seed)
    verb, count, deck = chance.choice(["Draw", "Mill"]), chance.randint(2, 7), chance.randint(1, 9)
    known = [relic("") for _ in range(chance.randint(0, 1))]
    ends = []
    for text in (f"{verb} {WORDS[count]} cards.", " ".join([f"{verb} a card."] * count)):
        tome = relic("{0}: " + text)
        table = Table(tome, deck=deck, library=known)
        lives = table.can(tome) and table.use(tome)
        ends.append([table.count("card", zone) for zone in ("library", "hand", "graveyard")] if lives else None)
    assert ends[0] == ends[1]
    assert (ends[0] is None) == (verb == "Draw" and count > deck + len(known))


@pytest.mark.parametrize(
    ("text", "life", "hand"),
    [
        ("Whenever you draw a card, you gain 1 life.", 43, 3),
        ("Whenever you draw your second card each turn, you gain 1 life.", 41, 3),
        ("If you would draw a card, you gain 1 life instead.", 43, 0),
        ("Each player can't draw more than one card each turn.", 40, 1),
    ],
)
def test_each_draw_is_seen(text, life, hand):
    tome = relic("{0}: Draw three cards.")
    table = Table(tome, relic(text)).use(tome)
    assert (table.life[0], table.count("card", "hand")) == (life, hand)


def test_each_card_of_a_pile_is_seen_to_arrive():
    grinder = relic("{0}: Mill three cards.")
    watcher = relic("Whenever a card is put into your graveyard from anywhere, you gain 1 life.")
    assert Table(grinder, watcher).use(grinder).life[0] == 43
