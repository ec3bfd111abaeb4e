"""An ability that moves a card to or from a library is no mana ability (CR 605.1a)."""

import pytest
from game.tabletop import Table, relic

BONUS = "Whenever you tap a permanent for mana, add {C}."


@pytest.mark.parametrize(
    ("text", "made"),
    [
        ("{T}, Pay 1 life: Add {C}.", 2),
        ("{T}, Mill a card: Add {C}.", 1),
        ("{T}: Add {C}. Draw a card.", 1),
        ("{T}, Exile the top card of your library: Add {C}.", 1),
        ("{T}: Add {C}. Scry 1.", 2),
    ],
)
def test_only_a_mana_ability_taps_for_mana(text, made):
    rock = relic(text)
    table = Table(rock, relic(BONUS))
    assert len(table.use(rock, hold=True).game.stack) == 2 - made
    assert table.resolve().made == made
