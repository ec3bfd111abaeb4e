"""Reads one line of a text list as a card."""

import re
from typing import NamedTuple

from loopfinder.decks.listing import Board, Entry, board_of_categories, clip, parse_count
from loopfinder.sources import OracleCard, Pool

_BULLET = re.compile(r"(?:[-*+>] (?:\[[ xX]\] )?|[•·◦▪‣–—] ?)+")
# [[Name]], [[Name|SET]] and [Name](url).
_LINK = re.compile(r"\[\[!?([^\[\]|]+)(?:\|[^\[\]]*)?\]\]|\[([^\[\]]+)\]\((?:https?:)?/[^ )]{0,400}\)")
# Markdown, BBCode, HTML, and the quotes around a count.
_EMPHASIS = re.compile(r"\*\*|`|\"(?=\d+\")|(?<=\d)\"|\[/?(?:card|c|b|i|u)\]|</?(?:b|i|li|p|br)/?>", re.IGNORECASE)
_RANK = re.compile(r"\d{1,3}[.)] ")  # A numbered list's number is no count.
_LABEL = re.compile(r"(SB|CMDR|Commanders?|Companion|Sideboard|Maybeboard) ?: ?", re.IGNORECASE)
# "4 Name", "4x Name", "x4 Name" and "4;Name"; then "4Name", "Name x4" and "Name 4".
_COUNT_FIRST = re.compile(r"[x×]?(\d+)(?: ?[x×](?= )|×)?(?: ?[-–:,;] | |(?<=×)|[,;](?=\D))", re.IGNORECASE)
_COUNT_JOINED = re.compile(r"(\d+)x?", re.IGNORECASE)
_COUNT_LAST = re.compile(r"(?:^| )\(?(?:[x×] ?(\d+)|(\d+)[x×])\)?(?= |$)", re.IGNORECASE)
_BARE_COUNT_LAST = re.compile(r"(.+?)[ ,;:]+\(?(\d{1,2})\)?")
_SET_FIRST = re.compile(r"\[[\w:#*★† -]{0,20}\] ?")  # XMage's [SET:12] and Deckstats' [SET#12].
# Where a name may end and set codes, foil marks, tags, prices or comments begin.
_DECORATION = re.compile(r" ?[(\[{<|^#*]| (?://|[-–—]+ |[$€]|[x×] ?\d+\b|\d+[x×]\b|F$)", re.IGNORECASE)
# [Ramp,Draw], (Commander), *CMDR* and #!Tag.
_CATEGORIES = re.compile(r"\[([^\[\]]*)\]|\(([^()]*)\)|\*(\w+)\*|# ?!?([^#]+)")
_LONGEST = 400  # Room for the longest name and its tags.


class Read(NamedTuple):
    entry: Entry
    is_certain: bool  # It states a count or a board, as only a card's line does.
    tail: str  # What follows the name.


def strip_markup(line: str) -> str:
    text = _LINK.sub(lambda link: link[1] or link[2], line)
    text = _EMPHASIS.sub("", text).strip()
    return text[bullet.end() :] if (bullet := _BULLET.match(text)) else text


def read_line(text: str, number: int | None, pool: Pool) -> Read:
    """Read the text as one card."""
    board, text, beyond = None, text[:_LONGEST], text[_LONGEST:]
    if label := _LABEL.match(text):
        board, text = board_of_categories([label[1]]), text[label.end() :]
    elif rank := _RANK.match(text):
        text = text[rank.end() :]
    readings = [(count, *_split(rest, pool)) for count, rest in _counts(text)]
    count, name, card, tail = next((reading for reading in readings if reading[2]), readings[0])
    if count is None and (last := _COUNT_LAST.search(tail)):
        count = last[1] or last[2]
    tally = re.fullmatch(r" ?\((\d{1,2})\)", tail)  # As likely a heading's as a card's.
    copies = parse_count(count or (tally[1] if tally else 1), f"line {number}" if number else clip(name, 40))
    entry = Entry(name, card, copies, board or _marked_board(tail) or Board.MAIN, number)
    return Read(entry, count is not None or entry.board is not Board.MAIN, tail + beyond)


def _counts(text: str) -> list[tuple[str | None, str]]:
    """Give the ways to take a count off the line, the usual one first. Real names start and end with numbers too."""
    ways: list[tuple[str | None, str]] = [(None, text)]
    if first := _COUNT_FIRST.match(text):
        is_year = re.fullmatch(r"(19|20)\d\d ", first[0])
        ways.insert(1 if is_year else 0, (first[1], text[first.end() :].strip()))
    elif joined := _COUNT_JOINED.match(text):
        ways += [(joined[1], text[joined.end() :]), (joined[1], text[joined.end(1) :])]
    elif last := _BARE_COUNT_LAST.fullmatch(text):
        ways.append((last[2], last[1]))
    return ways


def _split(text: str, pool: Pool) -> tuple[str, OracleCard | None, str]:
    """Give the name, its card, and what follows it. The longest name wins, since names hold brackets and slashes."""
    if (code := _SET_FIRST.match(text)) and code.end() < len(text):
        text = text[code.end() :]
    marks = [mark for mark in _DECORATION.finditer(text) if mark.start()][:6]
    for end in (len(text), *(mark.start() for mark in reversed(marks))):
        if card := pool.get(text[:end]):
            return text[:end], card, text[end:]
    end = next((mark.start() for mark in marks if mark[0] != " //"), len(text))
    return text[:end], None, text[end:]


def _marked_board(tail: str) -> Board | None:
    categories = [part for groups in _CATEGORIES.findall(tail) for part in "".join(groups).split(",")]
    board = board_of_categories(category.partition("{")[0] for category in categories)
    if board is None and "{nodeck}" in tail.lower().partition(",")[0]:  # Archidekt goes by the first category.
        return Board.TOKENS if "[token" in tail.lower() else Board.EXTRAS
    return board
