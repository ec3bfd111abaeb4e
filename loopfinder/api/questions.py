"""What loops a deck has, and what some cards do together."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from os import PathLike, fspath

from loopfinder.api.describe import combos_of
from loopfinder.api.results import Analysis, Unread, WhyNot
from loopfinder.decks import Deck, read_deck
from loopfinder.errors import InputError
from loopfinder.oracle import compile_card, ir, unread
from loopfinder.proof.deck import DeckSearch
from loopfinder.proof.find import find
from loopfinder.proof.supply import suppliers
from loopfinder.search.start import Table, pieces_of
from loopfinder.shortcut.why_not import why_not
from loopfinder.sources import Pool, open_pool

MOST_CARDS = 8
MOST_OPPONENTS = 20
MOST_LIFE = 10**15


def analyze(
    deck: Deck | str | PathLike[str],
    *,
    opponents: int | None = None,
    life: int = 40,
    opponent_life: Sequence[int] | None = None,
    pool: Pool | None = None,
) -> Analysis:
    """Find and prove the loops of a deck, or of the deck in a file."""
    table = table_of(opponents, life, opponent_life)
    if not isinstance(deck, Deck):
        deck = read_deck(fspath(deck), pool or open_pool())
    copies = {card.name: count for card, count in deck.cards}
    cards = [compile_card(card) for card, _ in sorted(deck.cards, key=lambda entry: entry[0].name)]
    search = DeckSearch(cards, copies, [card.name for card in deck.commanders], table)
    search.run()
    notes = [*deck.notes, *(f"Unknown name: {entry}" for entry in deck.unknown)]
    if deck.mostly_unknown:
        notes.insert(0, "Most of this deck's cards are not in the card pool, so this answer says little about it.")
    return Analysis(
        title=deck.title,
        combos=combos_of(search.loops, lambda loop: suppliers(loop.proof, cards, copies) or ()),
        complete=search.complete and not deck.mostly_unknown,
        unread=_unread(cards),
        unknown=tuple(entry.name for entry in deck.unknown),
        notes=tuple(notes),
    )


def explain(
    cards: Sequence[str],
    *,
    commanders: Sequence[str] = (),
    opponents: int | None = None,
    life: int = 40,
    opponent_life: Sequence[int] | None = None,
    pool: Pool | None = None,
) -> Analysis:
    """Say what these cards do together, or why no loop was found. A commander need not be among `cards` too."""
    table = table_of(opponents, life, opponent_life)
    pool = pool or open_pool()
    leaders = [pool.find(name) for name in commanders]
    named = [pool.find(name) for name in cards]
    named += [leader for leader in leaders if leader not in named]
    if isinstance(cards, str) or not 1 <= len(named) <= MOST_CARDS:
        raise InputError(f"explain takes a list of 1 to {MOST_CARDS} cards; analyze takes a whole deck")
    pieces = pieces_of([compile_card(card) for card in named], [leader.name for leader in leaders])
    findings = find(pieces, table)
    reasons = []
    if not any(len(loop.pieces) == len(pieces) and not loop.proof.doubts for loop in findings.loops):
        concerned, text = why_not(pieces, findings)
        reasons.append(WhyNot(cards=tuple(sorted(piece.card.name for piece in concerned)), text=text))
    return Analysis(
        title=" + ".join(card.name for card in named),
        combos=combos_of(findings.loops),
        why_not=tuple(reasons),
        complete=findings.complete,
        unread=_unread(dict.fromkeys(piece.card for piece in pieces)),
    )


def table_of(opponents: int | None, life: int, opponent_life: Sequence[int] | None) -> Table:
    if opponents is not None and not _whole(opponents, MOST_OPPONENTS):
        raise InputError(
            f"the number of opponents must be a whole number from 1 to {MOST_OPPONENTS}, not {opponents!r}"
        )
    lives = (life,) * (opponents or 3) if opponent_life is None else tuple(opponent_life)
    if not 1 <= len(lives) <= MOST_OPPONENTS or len(lives) != (opponents or len(lives)):
        raise InputError(f"there must be one life total for each opponent, not {len(lives)}")
    for total in (life, *lives):
        if not _whole(total, MOST_LIFE):
            raise InputError(f"a life total must be a whole number from 1 to {MOST_LIFE:,}, not {total!r}")
    return Table(life, lives)


def _whole(number: object, most: int) -> bool:
    return isinstance(number, int) and not isinstance(number, bool) and 1 <= number <= most


def _unread(cards: Iterable[ir.Card]) -> tuple[Unread, ...]:
    return tuple(Unread(card=card.name, text=text) for card in cards for text in dict.fromkeys(unread(card)))
