"""The words for what a move did."""

import pytest
from game.tabletop import Table, card, relic

from loopfinder.shortcut.clauses import clauses_of


def test_a_card_is_said_to_return_face_down():
    text = (
        "Whenever another creature you control dies, return it to the battlefield face down under its owner's control."
    )
    table = Table(card(text), ox := card(), altar := relic("Sacrifice a creature: Scry 1.")).use(altar, ox)
    assert f"return {ox.name} from your graveyard to the battlefield face down" in clauses_of(table.log)


@pytest.mark.parametrize(("size", "told"), [(20, "20 cards"), (1000, "as many cards as it takes")])
def test_a_library_larger_than_any_real_one_is_not_counted(size, told):
    table = Table(witch := relic("{0}: Exile all cards from your library."), deck=size).use(witch)
    assert clauses_of(table.log) == [f"exile {told} from your library"]


@pytest.mark.parametrize(
    ("text", "told"), [("a 2/2 green Elf artifact creature", "a green Elf artifact creature"), ("blue", "blue")]
)
def test_what_a_permanent_becomes_is_told_as_a_card_would(text, told):
    table = Table(idol := relic(f"{{0}}: This artifact becomes {text} until end of turn.")).use(idol)
    assert clauses_of(table.log) == [f"{idol.name} becomes {told}"]
