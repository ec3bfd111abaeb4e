"""Checks the numbers and cards that describe the table."""

from __future__ import annotations

from collections.abc import Sequence
from os import PathLike, fspath

from loopfinder.decks import Deck, read_deck
from loopfinder.errors import InputError
from loopfinder.game.table import Table
from loopfinder.oracle import compile_card, ir
from loopfinder.sources import OracleCard, Pool, open_pool

MOST_OPPONENTS = 20
MOST_AGAINST = 8
MOST_CARDS = 8  # in a combo
MOST_EFFORT = 1000
LARGEST = 10**15  # life total, or number of passes


def deck_given(deck: Deck | str | PathLike[str], pool: Pool | None) -> Deck:
    return deck if isinstance(deck, Deck) else read_deck(fspath(deck), pool or open_pool())


def check_table(
    *,
    opponents: int | None = None,
    life: int = 40,
    opponent_life: Sequence[int] | None = None,
    against: Sequence[str] = (),
    times: int | None = None,
    pool: Pool | None = None,
) -> None:
    """Raise the InputError that `analyze` or `explain` would for these arguments, with no search."""
    table_of(opponents, life, opponent_life)
    if against:
        opposing_cards(against, pool or open_pool())
    if times is not None:
        check_whole("the number of passes", times)


def table_of(opponents: int | None, life: int, opponent_life: Sequence[int] | None) -> Table:
    if opponents is not None:
        check_whole("the number of opponents", opponents, MOST_OPPONENTS)
    if opponent_life is not None and (isinstance(opponent_life, str) or not isinstance(opponent_life, Sequence)):
        raise InputError("the opponents' life totals must be a list of whole numbers")
    lives = (life,) * (opponents or 3) if opponent_life is None else tuple(opponent_life)
    if len(lives) != (opponents or len(lives)):
        raise InputError(f"there must be one life total for each opponent: {opponents}, not {len(lives)}")
    check_whole("the number of opponents", len(lives), MOST_OPPONENTS)
    for total in (life, *lives):
        check_whole("a life total", total)
    return Table(life, lives)


def check_whole(what: str, number: object, most: int = LARGEST) -> None:
    if not isinstance(number, int) or isinstance(number, bool) or not 1 <= number <= most:
        raise InputError(f"{what} must be a whole number from 1 to {most:,}, not {number!r:.40}")


def cards_named(names: Sequence[str], pool: Pool) -> list[OracleCard]:
    if isinstance(names, str) or not all(isinstance(name, str) for name in names):
        raise InputError("card names must be given as a list of strings")
    return [pool.find(name) for name in names]


def opposing_cards(names: Sequence[str], pool: Pool) -> list[ir.Card]:
    cards = [compile_card(card) for card in cards_named(names, pool)]
    if len(cards) > MOST_AGAINST:
        raise InputError(f"an opponent can be given at most {MOST_AGAINST} cards")
    return cards
