"""Says what some cards do together, or why no loop was found."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from loopfinder.analysis.card_set import find
from loopfinder.analysis.combos import merit
from loopfinder.analysis.finite_wins import FiniteWin, FiniteWinSearch
from loopfinder.analysis.locks import LockSearch
from loopfinder.analysis.loop import Loop
from loopfinder.analysis.opposition.against import survivors
from loopfinder.analysis.opposition.own_cards import broken_by
from loopfinder.analysis.opposition.survival import Opponent
from loopfinder.analysis.tuning import TUNING
from loopfinder.api.cards import unread_in
from loopfinder.api.catalogued import with_catalog
from loopfinder.api.loops import combos_of, hindrances, names_in
from loopfinder.api.opposition import Lines, wins_facing
from loopfinder.api.results import Analysis, WhyNot
from loopfinder.api.table import MOST_CARDS, cards_named, check_whole, opposing_cards, table_of
from loopfinder.errors import InputError
from loopfinder.game.table import Piece
from loopfinder.oracle import compile_card
from loopfinder.search.start import pieces_of
from loopfinder.shortcut.finite_wins import needless
from loopfinder.shortcut.hindrance import caveats, hindrance, in_the_way
from loopfinder.shortcut.why_not import Miss, why_not
from loopfinder.sources import Catalog, Pool, open_pool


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
    wins, stopped = wins_facing(found, opponent)
    if any(len(win.pieces) == len(pieces) and not win.doubts for win in found):
        reasons = stopped
    elif not whole:
        fewer = None if before else finite.smallest()
        miss = _own_fault([*before, *found], pieces) or (fewer and needless(fewer, pieces)) or why_not(pieces, findings)
        reasons = [WhyNot(cards=names_in(miss.pieces), text=miss.text), *stopped]
        reasons += hindrances(before, loops, opponent) if opposing else ()
    else:
        text = hindrance(min(whole, key=merit), loops, opponent) if opposing else None
        reasons = [WhyNot(cards=names_in(pieces), text=text)] if text else []
    lines, combos = Lines(loops, wins), combos_of(loops, times=times, wins=wins, certificates=certificates)
    combos = lines.with_breakers(combos, given)
    analysis = Analysis(
        title=" + ".join(card.name for card in named),
        against=tuple(card.name for card in opposing),
        combos=lines.with_survival(combos, opponent) if opposing else lines.with_weak_points(combos),
        why_not=tuple(reasons),
        complete=findings.complete and finite.complete and locks.complete,
        unread=unread_in([*given, *opposing]),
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
