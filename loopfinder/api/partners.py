"""Gives a card's proven combos with others of the pool: from the sweep where it has them, and else by a search."""

from __future__ import annotations

import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import get_args
from weakref import WeakKeyDictionary

from loopfinder.analysis.combos import gather
from loopfinder.analysis.finite_wins import FiniteWin
from loopfinder.analysis.pool.index import Entry, PoolIndex, Progress, open_index
from loopfinder.analysis.pool.partners import Found, PartnerSearch
from loopfinder.api.finite_wins import finite_combo
from loopfinder.api.loops import combo_of
from loopfinder.api.results import Combo
from loopfinder.api.verification import verify
from loopfinder.check.encoding import read_as, to_json
from loopfinder.check.refusal import Refusal
from loopfinder.check.verdicts import Outcome
from loopfinder.game.table import Table
from loopfinder.sources import Pool, open_pool
from loopfinder.sources.sweep_file import Standing, Stored, open_sweep, packed, unpacked

_INDEXES: WeakKeyDictionary[Pool, PoolIndex] = WeakKeyDictionary()


def index_pool(pool: Pool | None = None, *, jobs: int = 1, progress: Progress | None = None) -> None:
    """Index the cards that are new or changed. `discover` and `suggest` do that by themselves, but say nothing."""
    index_of(pool or open_pool(), jobs, progress)


def index_of(pool: Pool, jobs: int = 1, progress: Progress | None = None) -> PoolIndex:
    if pool not in _INDEXES:
        _INDEXES[pool] = open_index(pool, jobs, progress)
    return _INDEXES[pool]


def partners_in(index: PoolIndex, colors: frozenset[str], any_card: bool = False) -> list[Entry]:
    return [one for one in index.entries.values() if (any_card or one.is_legal) and one.identity <= colors]


class Swept:
    """It holds what the sweep knows of some cards."""

    def __init__(self, cards: Iterable[str], pool: Pool) -> None:
        self.pool = pool
        with open_sweep() as file:
            self.standings: Mapping[str, Standing] = file.standings()
            self.stored = list(file.combos([*cards]))

    def pairs(self, search: PartnerSearch, among: Sequence[Entry]) -> Iterator[Combo]:
        """The sweep has only the usual table, with no commanders."""
        name, applies = search.card.name, search.table == Table()
        usual = {one.name for one in among if applies and {name, one.name}.isdisjoint(search.commanders)}
        refused = set()
        for stored in self.stored:
            if name in stored[:2] and (other := stored.first if name == stored.second else stored.second) in usual:
                if combo := checked(stored, self.pool):
                    search.proven.add(combo.cards)
                    yield combo
                else:
                    refused.add(other)
        settled = {one.name for one in among if one.name in usual and self._has_searched(search.card, one)}
        settled = (settled | {other for names in search.proven for other in names}) - refused
        yield from described(search, search.pairs(one for one in among if one.name not in settled))

    def _has_searched(self, *pair: Entry) -> bool:
        standings = [self.standings.get(entry.name) for entry in pair]
        same = [one for one, entry in zip(standings, pair, strict=True) if one and one.fingerprint == entry.fingerprint]
        return len(same) == len(pair) and max(same).is_current


def described(search: PartnerSearch, found: Iterable[Found]) -> Iterator[Combo]:
    """Each has its certificate."""
    for one in found:
        combos = []
        with search.guarding(piece.card.name for piece in (one if isinstance(one, FiniteWin) else one[0]).pieces):
            if isinstance(one, FiniteWin):
                lines = [(finite_combo(one, None, False), one.proof)]
            else:
                lines = [(combo_of(gathered), gathered.core.best.proof) for gathered in gather(one)]
            combos = [replace(combo, certificate=to_json(proof.certificate)) for combo, proof in lines]
        yield from combos


def to_store(combo: Combo) -> Stored:
    first, second = combo.cards
    words = to_json(replace(combo, certificate=None))
    return Stored(first, second, combo.outcome, packed(words), packed(combo.certificate))


def checked(stored: Stored, pool: Pool) -> Combo | None:
    """Give a stored combo, if its certificate proves it with the text that its cards have now."""
    try:
        combo, certificate = read_as(Combo, unpacked(stored.combo)), unpacked(stored.certificate)
    except (Refusal, ValueError, TypeError, zlib.error):
        return None
    verdict = verify(certificate, pool=pool)
    claim, said = verdict.claim or {}, (combo.loop_class, combo.outcome, combo.shortcut.iterations)
    is_proven = said == (claim.get("class"), claim.get("outcome"), claim.get("iterations"))
    return replace(combo, certificate=certificate) if is_proven and {*combo.cards} == {*verdict.cards} else None


def simplicity(combo: Combo) -> tuple[object, ...]:
    """Rank a combo that has its certificate: wins first, and then by its cards, its props and its steps."""
    ending, steps = get_args(Outcome).index(combo.outcome), len(combo.setup) + len(combo.steps)
    return ending, len(combo.cards), props_assumed(combo), len(combo.needs), steps, combo.cards


def props_assumed(combo: Combo) -> int:
    """Count those of its certificate, but for the lands and the library that every deck has."""
    props = combo.certificate["start"].get("props", ()) if combo.certificate else ()
    return sum(
        one.get("count", 1) for one in props if one.get("zone") != "library" and "land" not in one.get("words", ())
    )
