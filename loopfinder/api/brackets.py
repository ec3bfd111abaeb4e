"""A deck's Commander Bracket, and the cuts that lower it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from os import PathLike

from loopfinder.api.catalogued import chosen_catalog
from loopfinder.api.lines import lines_of
from loopfinder.api.questions import analyze
from loopfinder.api.results import Analysis, Bracket, Combo, TwoCardCombo
from loopfinder.api.table import check_whole, deck_given
from loopfinder.api.two_cards import TWO, two_card_combos
from loopfinder.brackets.limits import limits
from loopfinder.brackets.marks import denies_lands, takes_turns
from loopfinder.brackets.reasons import Ground, card_grounds, chain_ground, combo_ground, lowest_bracket
from loopfinder.brackets.tutors import is_tutor
from loopfinder.decks import Deck, commander_problems
from loopfinder.errors import InputError
from loopfinder.shortcut.wording import numbered, series
from loopfinder.solver.cuts import Quota, fewest_cuts
from loopfinder.sources import Catalog, Pool
from loopfinder.sources.card import mana_value

HIGHEST = 5  # whose limits are those of bracket 4
CHAIN_CARDS = 4  # the largest loop of extra turns to look for


def bracket(
    deck: Deck | str | PathLike[str],
    *,
    at_most: int | None = None,
    effort: int = 1,
    catalog: Catalog | bool = True,
    pool: Pool | None = None,
) -> Bracket:
    """The lowest bracket whose written limits a deck keeps. With `at_most`, also the fewest cuts that reach that."""
    if at_most is not None:
        check_whole("a bracket", at_most, HIGHEST)
    deck = deck_given(deck, pool)
    if at_most and deck.mostly_unknown:
        raise InputError("most of this deck's cards are not in the card pool, so it cannot be held to a bracket")
    listed = chosen_catalog(catalog)
    analysis = small_combos(deck, effort, listed)
    answer = replace(bracket_of(deck, analysis), at_most=at_most)
    if at_most and answer.bracket > at_most:
        return _with_cuts(answer, deck, grounds_of(deck, analysis.combos), at_most, effort, listed)
    return answer


def bracket_of(deck: Deck, analysis: Analysis) -> Bracket:
    grounds = grounds_of(deck, analysis.combos)
    number = lowest_bracket(grounds)
    counted, not_counted = two_card_combos(deck, analysis.combos)
    cards = sorted((card for card, _ in deck.cards), key=lambda card: card.name)
    return Bracket(
        title=deck.title,
        bracket=number,
        name=limits().brackets[number - 1].name,
        dated=limits().dated,
        early_mana=limits().early_mana,
        reasons=tuple(sorted((ground.reason for ground in grounds), key=lambda reason: -reason.bracket)),
        game_changers=tuple(card.name for card in cards if card.game_changer),
        land_denial=tuple(card.name for card in cards if denies_lands(card)),
        extra_turns=tuple(card.name for card in cards if takes_turns(card)),
        tutors=tuple(card.name for card in cards if is_tutor(card)),
        two_card_combos=tuple(counted),
        not_counted=tuple(not_counted),
        complete=analysis.complete,
        unread=analysis.unread,
        unknown=analysis.unknown,
        notes=(*analysis.notes, *_illegal(deck)),
        catalog=analysis.catalog,
    )


def small_combos(deck: Deck, effort: int, catalog: Catalog | bool) -> Analysis:
    """Only a loop of extra turns matters above two cards, so only a deck that could have one is searched further."""
    cards = [card for card, _ in deck.cards]
    further = any(map(takes_turns, cards)) and lowest_bracket(card_grounds(cards)) < len(limits().brackets)
    return analyze(deck, most_cards=CHAIN_CARDS if further else TWO, effort=effort, catalog=catalog)


def grounds_of(deck: Deck, combos: Sequence[Combo]) -> list[Ground]:
    counted, _ = two_card_combos(deck, combos)
    return [
        *card_grounds([card for card, _ in deck.cards]),
        *(combo_ground(one.cards, _told(one), one.early, one.status == "proven") for one in counted),
        *_chains(combos),
    ]


def _chains(combos: Iterable[Combo]) -> Iterator[Ground]:
    known: list[set[str]] = []
    for line in sorted(lines_of(combos), key=lambda line: len(line.cards)):
        sure = line.status != "unconfirmed" and not line.missing and not line.unchecked
        if "turns" in line.results and sure and not any(cards <= set(line.cards) for cards in known):
            known.append(set(line.cards))
            yield chain_ground(line.cards, line.status == "proven")


def _told(combo: TwoCardCombo) -> str:
    turn, most, mana = limits().early_before_turn, limits().early_mana, combo.mana_to_cast + combo.mana_to_start
    if combo.early or mana > most:
        when = "early" if combo.early else "late"
        text = f"A two-card combo, judged {when}: {mana} mana, where up to {most} is before turn {turn}."
    else:
        text = "A two-card combo, judged late: the catalog gives it conditions that take some arranging."
    if len(combo.cards) + len(combo.templates) > TWO:
        text += " A commander does not count toward the two."
    return text


def _illegal(deck: Deck) -> list[str]:
    problems = commander_problems(deck)
    more = f" `loopfinder check` lists {numbered(len(problems), 'problem')}." * (len(problems) > 1)
    return [f"Not legal in Commander: {problem}{more}" for problem in problems[:1]]


def _with_cuts(
    answer: Bracket, deck: Deck, grounds: list[Ground], goal: int, effort: int, catalog: Catalog | bool
) -> Bracket:
    """Cut, and look again: without one combo, the search may come upon another that it hid."""
    leaders = {card.name for card in deck.commanders}
    # Between equal cuts the dearer card goes, and a land last, so that the deck still casts its spells.
    order = sorted((card for card, _ in deck.cards), key=lambda c: (-mana_value(c.faces[0].mana_cost), c.name))
    quotas: list[Quota] = []
    cuts: list[str] | None = []
    while (number := lowest_bracket(grounds)) > goal:
        quotas += [(ground.reason.cards, ground.allowed(limits().brackets[goal - 1])) for ground in grounds]
        cuts = fewest_cuts(quotas, [card.name for card in order if card.name not in leaders])
        if cuts is None:
            stuck = {card for cards, most in quotas if len(kept := leaders & set(cards)) > most for card in kept}
            note = f"Only cutting {series(sorted(stuck))} would reach bracket {goal}, and a commander is never cut."
            return replace(answer, notes=(note, *answer.notes))
        smaller = replace(deck, cards=tuple(entry for entry in deck.cards if entry[0].name not in cuts))
        analysis = small_combos(smaller, effort, catalog)
        grounds = grounds_of(smaller, analysis.combos)
        answer = replace(answer, complete=answer.complete and analysis.complete)
    return replace(answer, cuts=tuple(sorted(cuts or ())), after_cuts=number)
