"""Reads cards that the pool lacks: typed in the form of the starter pool, or as Scryfall gives them."""

import json
from pathlib import Path

from loopfinder.decks.decoding import decode
from loopfinder.decks.files import deck_file
from loopfinder.errors import InputError
from loopfinder.sources import OracleCard, scryfall
from loopfinder.sources.starter import parse_starter


def read_cards(path: str | Path) -> list[OracleCard]:
    try:
        return parse_cards(decode(deck_file(path).load()))
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def parse_cards(text: str) -> list[OracleCard]:
    cards = _scryfall_cards(text) if text.lstrip().startswith(("{", "[")) else [*parse_starter(text)]
    if not cards:
        raise InputError("it holds no cards")
    return cards


def _scryfall_cards(text: str) -> list[OracleCard]:
    """It may be a card, a list of them, a page of a search, or one card a line."""
    records, decoder, at = list[scryfall.Json](), json.JSONDecoder(), 0
    try:
        while (at := len(text) - len(text[at:].lstrip())) < len(text):
            value, at = decoder.raw_decode(text, at)
            records += value if isinstance(value, list) else value.get("data", [value])
        return [*filter(None, map(scryfall.card_of, records))]
    except json.JSONDecodeError as error:
        raise InputError(f"line {error.lineno}: not valid JSON") from None
    except (AttributeError, LookupError, TypeError, ValueError, RecursionError):
        raise InputError("this JSON is not Scryfall's card objects") from None
