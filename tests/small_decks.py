"""Decks and catalogs of a few cards, for tests that need a whole answer quickly."""

import json
from dataclasses import replace

from loopfinder import open_catalog, parse_deck
from loopfinder.sources import OracleCard, OracleFace, starter_pool

PLAIN = "Isamaru, Hound of Konda"


def listing(*names, commander=PLAIN):
    return "\n".join(["Commander", f"1 {commander}", "", "Deck", *(f"1 {name}" for name in names), "30 Wastes", ""])


def deck_of(*cards, commander=PLAIN):
    """Of starter cards by name, and of invented ones."""
    deck = parse_deck(listing(*(card for card in cards if isinstance(card, str)), commander=commander), starter_pool())
    assert not deck.unknown
    invented = tuple((card, 1) for card in cards if not isinstance(card, str))
    return replace(deck, title="deck", cards=deck.cards + invented)


def invented(name, text="", game_changer=False):
    return OracleCard(name, (OracleFace(name, "{5}", "Sorcery", text),), game_changer=game_changer)


def variant(variant_id, *names, produces=("Lock",), templates=(), **fields):
    return {
        "id": variant_id,
        "uses": [{"card": {"name": name}, "zoneLocations": ["B"]} for name in names],
        "requires": [{"template": {"name": name}} for name in templates],
        "produces": [{"feature": {"name": name}} for name in produces],
        "description": "Do it.",
    } | fields


def catalog_file(folder, *variants):
    (folder / "variants.json").write_text(json.dumps({"variants": variants}))
    return folder / "variants.json"


def catalog_of(folder, *variants):
    return open_catalog(catalog_file(folder, *variants))
