"""Suggests cards that would complete a combo, and says what each would do to the deck."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from os import PathLike

from loopfinder.api.brackets import grounds_of, small_combos
from loopfinder.api.catalogued import chosen_catalog
from loopfinder.api.completions import SHOWN, Completions, with_cards
from loopfinder.api.deck import analyze
from loopfinder.api.deck_results import Suggestion, Suggestions
from loopfinder.api.table import cards_named, check_whole, deck_given
from loopfinder.brackets.grounds import lowest_bracket
from loopfinder.decks import Deck
from loopfinder.mechanics.restraints import hindering
from loopfinder.oracle import compile_card
from loopfinder.sources import Catalog, OracleCard, Pool, open_pool

MOST_SUGGESTIONS = 100


def suggest(
    deck: Deck | str | PathLike[str],
    *,
    limit: int = 10,
    exclude: Sequence[str] = (),
    effort: int = 1,
    catalog: Catalog | bool = True,
    pool: Pool | None = None,
) -> Suggestions:
    """Give up to `limit` legal cards in a deck's colors that would each complete a combo, the best first."""
    check_whole("the number of suggestions", limit, MOST_SUGGESTIONS)
    pool = pool or open_pool()
    deck = deck_given(deck, pool).with_companions
    excluded = {card.name for card in cards_named(exclude, pool)}
    listed = chosen_catalog(catalog)
    analysis = small_combos(deck, effort, listed)
    now = lowest_bracket(grounds_of(deck, analysis.combos))
    completions = Completions(deck, pool, listed or None, excluded, effort)
    suggestions, own = [], {one.name for one, _ in deck.cards}
    for card, combos, searched in completions.best(limit):
        grounds = grounds_of(
            with_cards(deck, [card]), (*analysis.combos, *combos, *(searched.combos if searched else ()))
        )
        combos = [replace(one, broken_by=tuple(filter(own.__contains__, one.broken_by))) for one in combos]
        suggestions.append(
            Suggestion(
                card=card.name,
                combos=tuple(combos[:SHOWN]),
                more=len(combos[SHOWN:]),
                bracket=lowest_bracket(grounds),
                reasons=tuple(ground.reason for ground in grounds if ground.reason.bracket > now),
                breaks=_stopped_by(card, deck, effort),
            )
        )
    return Suggestions(
        title=deck.title,
        bracket=now,
        suggestions=tuple(suggestions),
        complete=completions.complete and analysis.complete,
        unknown=analysis.unknown,
        notes=analysis.notes,
        catalog=analysis.catalog,
    )


def _stopped_by(card: OracleCard, deck: Deck, effort: int) -> tuple[tuple[str, ...], ...]:
    if not hindering(compile_card(card)):
        return ()
    combos = analyze(with_cards(deck, [card]), effort=effort, catalog=False).combos
    return tuple(combo.cards for combo in combos if card.name in combo.broken_by)
