"""A card that comes back face down is no copy of anything."""

from game.tabletop import Table, card, relic

from loopfinder.shortcut.clauses import clauses_of


def test_it_is_said_to_return_face_down():
    text = (
        "Whenever another creature you control dies, return it to the battlefield face down under its owner's control."
    )
    table = Table(card(text), ox := card(), altar := relic("Sacrifice a creature: Scry 1.")).use(altar, ox)
    assert f"return {ox.name} from your graveyard to the battlefield face down" in clauses_of(table.log)
