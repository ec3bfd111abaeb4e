"""What combos a deck has, and what some cards do together."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from os import PathLike

from loopfinder.analysis.card_set import find
from loopfinder.analysis.combos import merit
from loopfinder.analysis.deck import DeckSearch
from loopfinder.analysis.finite_wins import FiniteWin, FiniteWinSearch
from loopfinder.analysis.locks import LockSearch
from loopfinder.analysis.loop import Loop
from loopfinder.analysis.opposition.against import survivors
from loopfinder.analysis.opposition.own_cards import broken_by
from loopfinder.analysis.opposition.survival import Opponent
from loopfinder.analysis.store import Store
from loopfinder.analysis.suppliers import Supply
from loopfinder.analysis.tuning import TUNING
from loopfinder.api.catalogued import listed_pairs, with_catalog
from loopfinder.api.describe import combos_of, hindrances, names_in
from loopfinder.api.families import families
from loopfinder.api.opposition import Lines
from loopfinder.api.results import Analysis, Unread, WhyNot
from loopfinder.api.table import cards_named, check_whole, deck_given, opposing_cards, table_of
from loopfinder.decks import Deck
from loopfinder.english import series
from loopfinder.errors import InputError
from loopfinder.game.table import Piece
from loopfinder.oracle import compile_card, compile_cards, ir, unread
from loopfinder.search.start import pieces_of
from loopfinder.shortcut.finite_wins import needless
from loopfinder.shortcut.hindrance import caveats, hindrance, in_the_way
from loopfinder.shortcut.interference import stop_told
from loopfinder.shortcut.why_not import Miss, why_not
from loopfinder.sources import Catalog, Pool, open_pool
from loopfinder.sources.cache import Cache

MOST_CARDS = 8
MOST_EFFORT = 1000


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
        endings, stopped = _facing(finite.in_deck(supply, commanders, most_cards), opponent)
        search = DeckSearch(supply, commanders, table, effort, work=finite.work, most_cards=most_cards)
        search.run(listed_pairs(deck.cards, catalog))
        loops = found = [*search.loops, *locks.in_deck(supply, commanders, most_cards)]
        if opposing:
            loops = survivors(found, opposing, TUNING.brief_moves)
            loops = opponent.loops_left([*filter(None, map(supply.loop, loops))])
            endings = [*filter(None, (ending.supplied(supply) for ending in endings))]
        combos = combos_of(loops, supply, endings=endings, certificates=certificates)
    lines = Lines(loops, endings)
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
        unread=_unread([*cards, *opposing]),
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


def explain(
    cards: Sequence[str],
    *,
    commanders: Sequence[str] = (),
    opponents: int | None = None,
    life: int = 40,
    opponent_life: Sequence[int] | None = None,
    against: Sequence[str] = (),
    times: int | None = None,
    certificates: bool = False,
    catalog: Catalog | bool = True,
    pool: Pool | None = None,
) -> Analysis:
    """Say what these cards do together, or why no loop was found. A commander need not be among `cards` too."""
    table = table_of(opponents, life, opponent_life)
    if times is not None:
        check_whole("the number of passes", times)
    pool = pool or open_pool()
    named, leaders = cards_named(cards, pool), cards_named(commanders, pool)
    named += [leader for leader in dict.fromkeys(leaders) if leader not in named]
    if not 1 <= len(named) <= MOST_CARDS:
        raise InputError(f"explain takes 1 to {MOST_CARDS} cards; analyze takes a whole deck")
    opposing = opposing_cards(against, pool)
    pieces = pieces_of([compile_card(card) for card in named], [leader.name for leader in leaders])
    given = [piece.card for piece in pieces]
    findings, opponent, locks = find(pieces, table), Opponent(opposing, given), LockSearch(table)
    loops = before = [*findings.loops, *locks.among(pieces)]
    if opposing:
        loops = opponent.loops_left(survivors(before, opposing, TUNING.free_moves))
    whole = [loop for loop in before if len(loop.pieces) == len(pieces) and not loop.doubts]
    finite = FiniteWinSearch(table)
    found = [] if whole else finite.among(pieces)
    endings, stopped = _facing(found, opponent)
    if any(len(ending.pieces) == len(pieces) and not ending.doubts for ending in found):
        reasons = stopped
    elif not whole:
        fewer = None if before else finite.smallest()
        miss = _own_fault([*before, *found], pieces) or (fewer and needless(fewer, pieces)) or why_not(pieces, findings)
        reasons = [WhyNot(cards=names_in(miss.pieces), text=miss.text), *stopped]
        reasons += hindrances(before, loops, opponent) if opposing else ()
    else:
        text = hindrance(min(whole, key=merit), loops, opponent) if opposing else None
        reasons = [WhyNot(cards=names_in(pieces), text=text)] if text else []
    lines, combos = Lines(loops, endings), combos_of(loops, times=times, endings=endings, certificates=certificates)
    combos = lines.with_breakers(combos, given)
    analysis = Analysis(
        title=" + ".join(card.name for card in named),
        against=tuple(card.name for card in opposing),
        combos=lines.with_survival(combos, opponent) if opposing else lines.with_weak_points(combos),
        why_not=tuple(reasons),
        complete=findings.complete and finite.complete and locks.complete,
        unread=_unread([*given, *opposing]),
        notes=tuple(caveats(opposing)),
    )
    return with_catalog(analysis, list(Counter(named).items()), [leader.name for leader in leaders], catalog)


def _own_fault(lines: Sequence[Loop | FiniteWin], pieces: Sequence[Piece]) -> Miss | None:
    """Name a card that stops what the others do."""
    for line in sorted(lines, key=lambda line: -len(line.pieces)):
        for piece in pieces:
            if len(line.pieces) > 1 and any(broken_by(line, [piece.card])):
                return Miss([piece], in_the_way(line, piece.card))
    return None


def _facing(endings: list[FiniteWin], opponent: Opponent) -> tuple[list[FiniteWin], list[WhyNot]]:
    """What is left of some endings against an opponent's cards, and which were stopped or weakened."""
    if not opponent.cards:
        return endings, []
    left, stopped, names = [], [], series([card.name for card in opponent.cards])
    for ending in endings:
        search = FiniteWinSearch(replace(ending.run.start.table, against=tuple(opponent.cards)))
        left += (again := list(opponent.wins_left(search.needing([ending.pieces]))))
        if not again or again[0].run.beaten < ending.run.beaten:
            stop, aim = opponent.stopped.get(ending.labels), "wins" if ending.wins else "does as much"
            text = stop_told(*stop) if stop else f"Against {names}, no line was found that {aim}."
            stopped.append(WhyNot(cards=names_in(ending.pieces), text=text))
    return left, stopped


def _unread(cards: Iterable[ir.Card]) -> tuple[Unread, ...]:
    return tuple(dict.fromkeys(Unread(card=card.name, text=text) for card in cards for text in unread(card)))
