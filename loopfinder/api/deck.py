"""Says what combos a deck has."""

from __future__ import annotations

from collections.abc import Sequence
from os import PathLike

from loopfinder.analysis.deck import DeckSearch
from loopfinder.analysis.finite_wins import FiniteWinSearch
from loopfinder.analysis.locks import LockSearch
from loopfinder.analysis.opposition.against import survivors
from loopfinder.analysis.opposition.survival import Opponent
from loopfinder.analysis.store import Store
from loopfinder.analysis.suppliers import Supply
from loopfinder.analysis.tuning import TUNING
from loopfinder.api.cards import unread_in
from loopfinder.api.catalogued import listed_pairs, with_catalog
from loopfinder.api.families import families
from loopfinder.api.loops import combos_of, hindrances, names_in
from loopfinder.api.opposition import Lines, wins_facing
from loopfinder.api.results import Analysis
from loopfinder.api.table import MOST_CARDS, MOST_EFFORT, check_whole, deck_given, opposing_cards, table_of
from loopfinder.decks import Deck
from loopfinder.oracle import compile_cards
from loopfinder.shortcut.hindrance import caveats
from loopfinder.sources import Catalog, Pool, open_pool
from loopfinder.sources.cache import Cache


def analyze(
    deck: Deck | str | PathLike[str],
    *,
    opponents: int | None = None,
    life: int = 40,
    opponent_life: Sequence[int] | None = None,
    against: Sequence[str] = (),
    most_cards: int = 5,
    effort: int = 1,
    certificates: bool = False,
    weak_points: bool = False,
    catalog: Catalog | bool = True,
    pool: Pool | None = None,
) -> Analysis:
    """Find and prove the combos of a deck, or of the deck in a file.

    A combo has at most `most_cards` cards besides commanders. `effort` multiplies the search's budget.
    With `weak_points`, the first combos have them, each in its first version.
    """
    table = table_of(opponents, life, opponent_life)
    check_whole("the most cards in a combo", most_cards, MOST_CARDS)
    check_whole("the effort", effort, MOST_EFFORT)
    opposing = opposing_cards(against, pool or open_pool()) if against else []
    deck = deck_given(deck, pool).with_companions
    copies = {card.name: count for card, count in deck.cards}
    cards = compile_cards(sorted((card for card, _ in deck.cards), key=lambda card: card.name))
    commanders = [card.name for card in deck.commanders]
    with Cache("searches") as cache:
        supply = Supply(cards, copies, Store(cache))
        finite_work = TUNING.finite_work * TUNING.finite_sets * effort * supply.decks_worth
        finite = FiniteWinSearch(table, finite_work, supply.store)
        opponent, locks = Opponent(opposing), LockSearch(table)
        wins, stopped = wins_facing(finite.in_deck(supply, commanders, most_cards), opponent)
        search = DeckSearch(supply, commanders, table, effort, work=finite.work, most_cards=most_cards)
        search.run(listed_pairs(deck.cards, catalog))
        loops = found = [*search.loops, *locks.in_deck(supply, commanders, most_cards)]
        if opposing:
            loops = survivors(found, opposing, TUNING.brief_moves)
            loops = opponent.loops_left([*filter(None, map(supply.loop, loops))])
            wins = [*filter(None, (win.supplied(supply) for win in wins))]
        combos = combos_of(loops, supply, wins=wins, certificates=certificates)
    lines = Lines(loops, wins)
    combos = lines.with_survival(lines.with_breakers(combos, cards), opponent)
    if weak_points and not opposing:
        combos = lines.with_weak_points(combos, [family.combos[0] for family in families(combos)[: TUNING.few]])
    notes = [*deck.notes, *(f"Unknown name: {entry}" for entry in deck.unknown), *caveats(opposing)]
    if deck.mostly_unknown:
        notes.insert(0, "Most of this deck's cards are not in the card pool, so this answer says little about it.")
    analysis = Analysis(
        title=deck.title,
        against=tuple(card.name for card in opposing),
        combos=combos,
        why_not=(*hindrances(found, loops, opponent), *stopped) if opposing else (),
        complete=search.complete and finite.complete and locks.complete and not deck.mostly_unknown,
        unsettled=tuple(map(names_in, search.unsettled)),
        out_of_budget=search.out_of_budget or not finite.complete or not locks.complete,
        unread=unread_in([*cards, *opposing]),
        unknown=tuple(entry.name for entry in deck.unknown),
        notes=tuple(notes),
    )
    return with_catalog(analysis, deck.cards, commanders, catalog)


def look_up(deck: Deck | str | PathLike[str], *, catalog: Catalog | bool = True, pool: Pool | None = None) -> Analysis:
    """Give the combos that the catalog lists for a deck, at once and with no search."""
    deck = deck_given(deck, pool).with_companions
    unknown = tuple(entry.name for entry in deck.unknown)
    analysis = Analysis(title=deck.title, combos=(), complete=False, unknown=unknown, notes=deck.notes)
    return with_catalog(analysis, deck.cards, [card.name for card in deck.commanders], catalog)
