"""Finds the combos of one card with any other of the pool."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from loopfinder.analysis.pool.partners import PartnerSearch
from loopfinder.analysis.pool.triples import TripleSearch
from loopfinder.analysis.tuning import TUNING
from loopfinder.api.catalogued import catalogued, check_new, chosen_catalog, covers, listed, listed_with
from loopfinder.api.families import families
from loopfinder.api.partners import Swept, described, index_of, partners_in, simplicity
from loopfinder.api.pool_results import Discovery, Role
from loopfinder.api.results import Combo, Unread
from loopfinder.api.table import MOST_EFFORT, cards_named, check_whole, table_of
from loopfinder.decks.construction import color_identity
from loopfinder.english import numbered, series
from loopfinder.errors import InputError
from loopfinder.oracle import compile_card, unread
from loopfinder.shortcut.roles import role_of
from loopfinder.sources import Catalog, OracleCard, Pool, open_pool
from loopfinder.sources.catalog import CREDIT

_COLORS = frozenset("WUBRG")


def discover(
    card: str,
    *,
    colors: str | None = None,
    commanders: Sequence[str] = (),
    most_cards: int = 2,
    any_card: bool = False,
    new: bool = False,
    opponents: int | None = None,
    life: int = 40,
    opponent_life: Sequence[int] | None = None,
    effort: int = 1,
    certificates: bool = False,
    on_combo: Callable[[Combo], object] | None = None,
    catalog: Catalog | bool = True,
    pool: Pool | None = None,
) -> Discovery:
    """Find and prove a card's combos with the cards that are legal in Commander, or with `any_card`.

    `colors`, or else `commanders`, limit those. `new` leaves out what the catalog has. `on_combo` hears of each.
    """
    table = table_of(opponents, life, opponent_life)
    check_whole("the effort", effort, MOST_EFFORT)
    if most_cards not in (2, 3):
        raise InputError(f"discover finds combos of at most 2 or 3 cards, not {most_cards!r:.40}")
    pool, chosen = pool or open_pool(), chosen_catalog(catalog)
    (subject,), leaders = cards_named([card], pool), cards_named(commanders, pool)
    allowed = _colors_allowed(colors, leaders)
    check_new(new, chosen)
    index = index_of(pool)
    if subject.name in index.failed:
        raise InputError(f"{subject.name} could not be indexed: {index.failed[subject.name]}")
    among = [one for one in partners_in(index, allowed, any_card) if one.name != subject.name]
    names = [leader.name for leader in leaders]
    search = PartnerSearch(index, index.entries[subject.name], table, names, TUNING.deck_work * effort)
    scope, combos = [f"Searched beside each of {numbered(len(among), 'card')}{_told(allowed, any_card)}."], []

    def found() -> Iterator[Combo]:
        yield from Swept([subject.name], pool).pairs(search, among)
        if most_cards > 2:
            three = TripleSearch(search, among)
            yield from described(search, three.triples())
            scope.append(
                f"For three cards, {numbered(three.tried, 'pair')} of the {len(three.roles)} likeliest roles were "
                f"tried, in a budget of {TUNING.deck_work * effort:,} moves. Other combos of three are not ruled out."
            )

    for combo in found():
        combo = listed(combo, pool, names, chosen) if chosen else combo
        if not (new and combo.in_catalog):
            combos.append(combo)
            if on_combo:
                on_combo(replace(combo, certificate=None))
    combos.sort(key=simplicity)
    if chosen and not new:
        entries = listed_with(subject, {one.name for one in among}, pool, names, chosen)
        combos += [catalogued(entry) for entry in entries if not any(covers(line, entry) for line in combos)]
    return Discovery(
        title=subject.name,
        combos=tuple(combos if certificates else (replace(combo, certificate=None) for combo in combos)),
        complete=not (search.out_of_budget or search.unsettled or search.crashes or most_cards > 2),
        unsettled=tuple(sorted(search.unsettled)),
        out_of_budget=search.out_of_budget,
        unread=tuple(Unread(card=subject.name, text=text) for text in unread(compile_card(subject))),
        notes=tuple(_notes(subject, allowed, search)),
        catalog=CREDIT if chosen else None,
        among=len(among),
        scope=" ".join(scope),
        roles=tuple(dict.fromkeys(_roles(combos, pool))),
    )


def _colors_allowed(colors: str | None, leaders: Sequence[OracleCard]) -> frozenset[str]:
    if colors is None:
        return frozenset(color_identity(leaders)) if leaders else _COLORS
    if not isinstance(colors, str) or not colors or not set(colors.upper()) <= _COLORS | {"C"}:
        raise InputError(f"colors are letters of WUBRG, or C for none, not {colors!r:.40}")
    return _COLORS.intersection(colors.upper())


def _told(colors: frozenset[str], any_card: bool) -> str:
    within = f"within {''.join(one for one in 'WUBRG' if one in colors)}" if colors else "colorless"
    limits = [*([] if any_card else ["legal in Commander"]), *([] if colors == _COLORS else [within])]
    return f" that are {series(limits)}" if limits else ""


def _notes(subject: OracleCard, colors: frozenset[str], search: PartnerSearch) -> Iterator[str]:
    if not colors.issuperset(subject.color_identity):
        yield f"{subject.name} itself is outside those colors."
    if search.card.alone:
        yield f"{subject.name} loops by itself with enough props, so a partner has to do more than one of those."
    for names, cause in search.crashes.items():
        yield f"The search of {' + '.join(names)} failed: {cause}"
    if failed := search.index.failed:
        yield f"{numbered(len(failed), 'card')} could not be indexed, such as {min(failed)}: {failed[min(failed)]}"


def _roles(combos: Sequence[Combo], pool: Pool) -> Iterator[Role]:
    for family in families(combos, by_needs=True):
        for cards in (sorted(role) for role in family.roles if len(role) > 1):
            yield Role(name=role_of([compile_card(pool.find(name)) for name in cards]), cards=tuple(cards))
