"""Says what changes when a deck's cards do."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from os import PathLike

from loopfinder.api.brackets import all_combos, grounds_of
from loopfinder.api.catalogued import chosen_catalog
from loopfinder.api.deck_results import Comparison
from loopfinder.api.lines import lines_of, merged
from loopfinder.api.odds import odds_of
from loopfinder.api.results import Analysis, Combo
from loopfinder.api.table import cards_named, deck_given
from loopfinder.brackets.grounds import lowest_bracket
from loopfinder.decks import Deck, commander_problems
from loopfinder.errors import InputError
from loopfinder.sources import Catalog, OracleCard, Pool, open_pool


def compare(
    deck: Deck | str | PathLike[str],
    other: Deck | str | PathLike[str] | None = None,
    *,
    add: Sequence[str] = (),
    cut: Sequence[str] = (),
    effort: int = 1,
    catalog: Catalog | bool = True,
    pool: Pool | None = None,
) -> Comparison:
    """Give the combos gained and lost, and the bracket and odds before and after.

    After is the `other` list, or else the same one, with one copy of each card to `add` and to `cut`.
    """
    if other is None and not add and not cut:
        raise InputError("there is nothing to compare with: give a second list, or a card to add or to cut")
    old = deck_given(deck, pool)
    new = old if other is None else deck_given(other, pool)
    if add or cut:
        pool = pool or open_pool()
        new = _changed(new, cards_named(add, pool), cards_named(cut, pool))
    listed = chosen_catalog(catalog)
    first, second = all_combos(old, effort, listed), all_combos(new, effort, listed)
    before, after = _with_those_of(second, new, first, old), _with_those_of(first, old, second, new)
    grounds = grounds_of(old.with_companions, before.combos), grounds_of(new.with_companions, after.combos)
    was, now = map(lowest_bracket, grounds)
    odds = odds_of(old, before), odds_of(new, after)
    added, known = _copies(new) - _copies(old), {combo.cards for combo in before.combos}
    broken = (replace(one, broken_by=tuple(filter(added.get, one.broken_by))) for one in after.combos)
    return Comparison(
        title=old.title if other is None else f"{old.title} to {new.title}",
        added=tuple(sorted(added.elements())),
        cut=tuple(sorted((_copies(old) - _copies(new)).elements())),
        gained=tuple(_only_in(after.combos, before.combos)),
        lost=tuple(_only_in(before.combos, after.combos)),
        bracket_before=was,
        bracket_after=now,
        reasons=tuple(one.reason for one in grounds[now > was] if one.reason.bracket > min(was, now)),
        odds_before=odds[0].turns,
        odds_after=odds[1].turns,
        margin=odds[1].margin,
        problems=tuple(problem for problem in commander_problems(new) if problem not in commander_problems(old)),
        broken=tuple(combo for combo in broken if combo.broken_by and combo.cards in known),
        complete=before.complete and after.complete,
        unknown=tuple(dict.fromkeys(before.unknown + after.unknown)),
        notes=tuple(dict.fromkeys(before.notes + after.notes)),
        catalog=after.catalog,
    )


def _changed(deck: Deck, add: Sequence[OracleCard], cut: Sequence[OracleCard]) -> Deck:
    cards = Counter(dict(deck.cards))
    for card in cut:
        if card in deck.commanders:
            raise InputError(f"{card.name} is a commander. To try another, compare two lists")
        if not cards[card]:
            raise InputError(f"{deck.title} has no {'more of ' if card in cards else ''}{card.name} to cut")
        cards[card] -= 1
    return replace(deck, cards=tuple((cards + Counter(add)).items()))


def _copies(deck: Deck) -> Counter[str]:
    return Counter({card.name: count for card, count in deck.with_companions.cards})


def _with_those_of(other: Analysis, other_deck: Deck, analysis: Analysis, deck: Deck) -> Analysis:
    """A search has a budget, so it may miss what the other found. A proof holds wherever its cards all are."""
    if set(deck.commanders) != set(other_deck.commanders):
        return analysis
    copies, gone = _copies(deck), _copies(other_deck) - _copies(deck)

    def is_there(cards: Iterable[str]) -> bool:
        return Counter(cards) <= copies

    carried = [
        replace(
            combo,
            payoffs=tuple(one for one in combo.payoffs if is_there(combo.cards + one.cards)),
            broken_by=tuple(filter(copies.get, combo.broken_by)),
        )
        for combo in other.combos
        if combo.status == "proven" and is_there(combo.cards) and gone.keys().isdisjoint(combo.supplied_by)
    ]
    return replace(analysis, combos=merged(analysis.combos, carried))


def _only_in(combos: Sequence[Combo], others: Sequence[Combo]) -> Iterator[Combo]:
    """Give the combos that the others lack, and where they lack only a payoff, the line with that payoff."""
    known = {line.cards for line in lines_of(others) if _can_be_played(line)}
    proven = {combo.cards for combo in combos if combo.status == "proven"}
    for combo in filter(_can_be_played, combos):
        if combo.status == "catalogued" and combo.cards in proven:
            continue
        if combo.cards not in known:
            yield combo
        else:
            yield from (line for line in lines_of([combo]) if line.cards not in known)


def _can_be_played(combo: Combo) -> bool:
    return not combo.missing and not combo.unverified
