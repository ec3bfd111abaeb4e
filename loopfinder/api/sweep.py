"""Finds every two-card combo of the pool, card by card, and keeps them."""

from __future__ import annotations

import gc
import time
import zlib
from collections.abc import Collection, Iterator, Sequence
from contextlib import closing
from functools import partial

from loopfinder.analysis.pool.entries import RENEWAL
from loopfinder.analysis.pool.index import Entry, PoolIndex, Progress
from loopfinder.analysis.pool.partners import PartnerSearch
from loopfinder.analysis.tuning import TUNING
from loopfinder.api.catalogued import check_new, chosen_catalog, listed
from loopfinder.api.partners import checked, described, index_of, to_store
from loopfinder.api.pool_results import Sweep
from loopfinder.api.results import Combo, WhyNot
from loopfinder.api.table import MOST_EFFORT, cards_named, check_whole
from loopfinder.errors import InputError
from loopfinder.parallel import map_each
from loopfinder.sources import Catalog, Pool, open_pool
from loopfinder.sources.sweep_file import Searched, Stored, SweepFile, open_sweep, sweep_path

SHARDS = 256


def sweep(
    *,
    cards: Sequence[str] | None = None,
    shards: Collection[int] | None = None,
    effort: int = 1,
    jobs: int = 1,
    scheduler: str | None = None,
    progress: Progress | None = None,
    pool: Pool | None = None,
) -> Sweep:
    """Search the pairs that are yet to be searched: all, or only those of some `cards` or `shards`."""
    check_whole("the effort", effort, MOST_EFFORT)
    if not set(shards or ()) <= set(range(SHARDS)):
        raise InputError(f"shards are numbered from 0 to {SHARDS - 1}")
    pool = pool or open_pool()
    chosen = None if cards is None else {card.name for card in cards_named(cards, pool)}
    index = index_of(pool, jobs)
    with open_sweep(create=True) as file:
        ranked, waiting = _enrolled(file, index, chosen or ())
        wanted = [name for name in waiting if (chosen is None or name in chosen)]
        todo = sorted((name for name in wanted if shards is None or shard_of(name) in shards), key=shard_of)
        search = partial(_search, index, ranked, TUNING.deck_work * TUNING.few * effort)
        with closing(map_each(search, todo, jobs, scheduler, in_order=False)) as results:
            for done, (name, searched) in enumerate(results, 1):
                file.record(name, searched or Searched(complete=False, crashes=[("", "its process died")]))
                if progress:
                    progress(done, len(todo))
        return _standing(file, index, ranked)


def swept_combos(
    *,
    cards: Sequence[str] | None = None,
    new: bool = False,
    jobs: int = 1,
    catalog: Catalog | bool = True,
    pool: Pool | None = None,
) -> Iterator[Combo]:
    """Give what the sweep has stored, with no search. Each is checked again, and one that is refused is left out."""
    pool, chosen = pool or open_pool(), chosen_catalog(catalog)
    check_new(new, chosen)
    if not sweep_path().exists():
        raise InputError("there has been no sweep: `loopfinder discover --all` makes one")
    with open_sweep() as file:
        stored = list(file.combos(None if cards is None else [card.name for card in cards_named(cards, pool)]))
    with closing(map_each(partial(checked, pool=pool), stored, jobs)) as results:
        for combo in filter(None, (combo for _, combo in results)):
            combo = listed(combo, pool, (), chosen) if chosen else combo
            if not (new and combo.in_catalog):
                yield combo


def shard_of(name: str) -> int:
    return zlib.crc32(name.encode(errors="surrogatepass")) % SHARDS


def _enrolled(file: SweepFile, index: PoolIndex, chosen: Collection[str]) -> tuple[list[str], list[str]]:
    """Give the cards from the lowest rank up, and those yet to be searched. The `chosen` get all their pairs."""
    entries = {name: entry for name, entry in index.entries.items() if entry.is_legal or name in chosen}
    known = {name: one for name, one in file.standings().items() if name in entries}
    fresh = {
        name for name, entry in entries.items() if name not in known or known[name].fingerprint != entry.fingerprint
    }
    others = [one.rank for name, one in known.items() if not one.is_done and name not in chosen]
    above = float("inf") if fresh.difference(chosen) else max(others, default=0)
    fresh |= {name for name in chosen if name in known and known[name].rank < above}
    order = sorted(fresh, key=lambda name: (name in chosen, _reach(entries[name]), name))
    file.put_on_top({name: entries[name].fingerprint for name in order})
    standings = {name: one for name, one in file.standings().items() if name in entries}
    return [*standings], [name for name, one in standings.items() if not one.is_done]


def _reach(entry: Entry) -> tuple[object, ...]:
    """A pair falls to the card that is likely to have more partners, since one's line may serve for the next."""
    return RENEWAL in entry.takes, bool(entry.idles or entry.alone), entry.goes_on, entry.reach[0][0].bit_count()


def _search(index: PoolIndex, ranked: list[str], budget: float, name: str) -> Searched:
    started = time.thread_time()
    search = PartnerSearch(index, index.entries[name], budget=budget)
    below = map(index.entries.__getitem__, ranked[: ranked.index(name)])
    combos: list[Stored] = []
    with search.guarding([name]):
        combos.extend(map(to_store, described(search, search.pairs(below))))
    crashes = [("".join(set(names) - {name}), cause) for names, cause in search.crashes.items()]
    if search.work:
        gc.collect(1)  # its maps are full of cycles
    seconds = time.thread_time() - started
    return Searched(combos, not search.out_of_budget, len(search.unsettled), seconds, crashes)


def _standing(file: SweepFile, index: PoolIndex, ranked: Sequence[str]) -> Sweep:
    standings, outcomes = file.standings(), [stored.outcome for stored in file.combos()]
    stopped, unsettled, seconds = file.totals()
    crashes = [*file.crashes(), *((name, "", cause) for name, cause in index.failed.items())]
    return Sweep(
        file=str(sweep_path()),
        cards=len(ranked),
        searched=sum(standings[name].is_done for name in ranked),
        combos=len(outcomes),
        wins=outcomes.count("win"),
        stopped_early=stopped,
        unsettled=unsettled,
        crashes=tuple(WhyNot(cards=tuple(filter(None, names)), text=cause) for *names, cause in crashes),
        seconds=round(seconds),
    )
