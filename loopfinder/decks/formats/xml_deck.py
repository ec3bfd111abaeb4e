"""Reads MTGO's `.dek` and Cockatrice's `.cod`."""

import io
import re
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import iterparse

from loopfinder.decks import limits
from loopfinder.decks.listing import Board, Entry, Listing, board_named, clip, parse_count
from loopfinder.errors import InputError
from loopfinder.sources import Pool


def read_xml(text: str, pool: Pool) -> Listing:
    if re.match(r"<(!doctype html|html)", text, re.IGNORECASE):
        raise InputError("this is a web page, not a deck list: use the site's Export, and give the saved text or file")
    root = _parse(text)
    if root.tag == "Deck":
        read = {card: _entry(card, "Name", "Quantity", _mtgo_board(card), pool) for card in root.iter("Cards")}
    elif root.tag == "cockatrice_deck":
        read = {
            card: _entry(card, "name", "number", board_named(zone.get("name", "main")) or Board.EXTRAS, pool)
            for zone in root.iter("zone")
            for card in zone.iter("card")
        }
    else:
        raise InputError(f"this XML is neither an MTGO nor a Cockatrice deck: it starts with <{clip(root.tag, 40)}>")
    listing = Listing([*read.values()], root.findtext("deckname", ""), cover=pool.get(root.findtext("bannerCard", "")))
    for element in root.iterfind(".//*"):
        if element not in read and element.tag != "zone" and (name := element.get("name") or element.get("Name")):
            listing.pass_over(name, None, pool.get(clip(name)))
    return listing


def _parse(text: str) -> Element:
    element: Element
    depth = elements = 0
    try:
        for event, element in iterparse(io.StringIO(text), ("start", "end")):
            depth += 1 if event == "start" else -1
            elements += event == "start"
            limits.enforce(depth, limits.NESTING, "levels of nesting")
            limits.enforce(elements, limits.LINES, "elements")
            element.tag = element.tag.rpartition("}")[2]  # Without its namespace.
    except DefusedXmlException:
        raise InputError("the XML declares an entity, which no deck needs") from None
    except (ParseError, UnicodeError) as error:
        raise InputError(f"the XML is cut off or damaged: {error}") from None
    return element


def _mtgo_board(card: Element) -> Board:
    return Board.SIDEBOARD if card.get("Sideboard", "").strip().lower() in ("true", "1") else Board.MAIN


def _entry(card: Element, name_key: str, count_key: str, board: Board, pool: Pool) -> Entry:
    if not (name := clip(card.get(name_key, ""))):
        raise InputError(f"a <{card.tag}> element has no {name_key}")
    return Entry(name, pool.get(name), parse_count(card.get(count_key, 1), name), board)
