"""Gives a deck's Commander Bracket, and the cuts that lower it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from os import PathLike

from loopfinder.api.catalogued import chosen_catalog
from loopfinder.api.deck import analyze
from loopfinder.api.deck_results import Bracket
from loopfinder.api.families import families
from loopfinder.api.lines import lines_of, merged
from loopfinder.api.odds import Chances
from loopfinder.api.readiness import TWO
from loopfinder.api.results import Analysis, Combo
from loopfinder.api.table import check_whole, deck_given
from loopfinder.api.two_cards import is_a_fact, told, two_card_combos
from loopfinder.brackets.cuts import Quota, fewest_cuts
from loopfinder.brackets.grounds import Ground, card_grounds, chain_ground, combo_ground, denial_ground, lowest_bracket
from loopfinder.brackets.limits import limits
from loopfinder.brackets.marks import denies_lands, gives_land_denial, takes_turns
from loopfinder.brackets.tutors import is_tutor
from loopfinder.decks import Deck, commander_problems
from loopfinder.decks.companions import banned_cards
from loopfinder.english import numbered, series
from loopfinder.errors import InputError
from loopfinder.sources import Catalog, Pool
from loopfinder.sources.card import mana_value

HIGHEST = 5  # whose limits are those of bracket 4
MOST_NAMED = 5

NO_CATALOG = (
    "There is no catalog of combos. `loopfinder data update` downloads it, `loopfinder data import` takes a file, "
    "and --no-catalog decides from card text alone."
)
STOPPED_EARLY = "The search for two-card combos stopped early. A higher --effort searches longer."


def bracket(
    deck: Deck | str | PathLike[str],
    *,
    at_most: int | None = None,
    effort: int = 1,
    catalog: Catalog | bool = True,
    pool: Pool | None = None,
) -> Bracket:
    """The lowest bracket whose written limits a deck keeps.

    With `at_most`, also whether the deck passes that gate, and the fewest cuts with which it would.
    """
    if at_most is not None:
        check_whole("a bracket", at_most, HIGHEST)
    given = deck_given(deck, pool)
    deck = given.with_companions
    listed = chosen_catalog(catalog)
    analysis = small_combos(deck, effort, listed, with_wins=True)
    answer = bracket_of(given, analysis)
    if catalog is True and listed is False:
        answer = replace(answer, undecided=(*answer.undecided, NO_CATALOG))
    if at_most is None:
        return answer
    if answer.bracket > at_most or answer.banned:
        failed = replace(answer, at_most=at_most, gate="failed")
        return _with_cuts(failed, deck, grounds_of(deck, analysis.combos), at_most, effort, listed)
    if deck.mostly_unknown:
        raise InputError("most of this deck's cards are not in the card pool, so it cannot be held to a bracket")
    if at_most >= len(limits().brackets):  # No combo is too much, but a card that was not read could be banned.
        answer = replace(answer, undecided=tuple(_unread_cards(deck)))
    return replace(answer, at_most=at_most, gate="undecided" if answer.undecided else "passed")


def bracket_of(deck: Deck, analysis: Analysis, pairs: Analysis | None = None) -> Bracket:
    """Give the bracket of a deck that has been analyzed, with no further search.

    An analysis of its `pairs` alone makes up for one that ran out of its budget.
    """
    analysis = _with_pairs(analysis, pairs) if pairs and analysis.out_of_budget else analysis
    chances, problems = Chances(deck), commander_problems(deck)
    deck, leaders = deck.with_companions, {card.name for card in deck.commanders}
    grounds = grounds_of(deck, analysis.combos)
    stopped = [STOPPED_EARLY] if analysis.out_of_budget else []
    number = lowest_bracket(grounds)
    counted, not_counted = two_card_combos(deck, analysis.combos)
    cards = sorted((card for card, _ in deck.cards), key=lambda card: card.name)
    answer = Bracket(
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
        unsettled=tuple(cards for cards in analysis.unsettled if len(set(cards) - leaders) <= TWO),
        problems=tuple(problems),
        banned=tuple(banned_cards(deck)),
        undecided=(*_unread_cards(deck), *stopped),
        complete=analysis.complete,
        unread=analysis.unread,
        unknown=analysis.unknown,
        notes=(*analysis.notes, *_illegal(problems)),
        catalog=analysis.catalog,
    )
    return _with_odds(answer, analysis, chances)


def _with_odds(answer: Bracket, analysis: Analysis, chances: Chances) -> Bracket:
    turn, pairs = limits().early_before_turn - 1, answer.two_card_combos
    larger = [combo for combo in analysis.combos if _is_sure(combo) and answer.bracket < len(limits().brackets)]

    def is_untold(line: Combo) -> bool:
        return not any(set(pair.cards) <= set(line.cards) and pair.outcome == "win" for pair in pairs)

    return replace(
        answer,
        two_card_combos=tuple(replace(pair, chance=chances.of_being_ready([pair], turn)) for pair in pairs),
        two_card_chances=tuple(chances.of_family(one, one.combos, turn) for one in families(pairs)),
        larger_wins=chances.of_wins(larger, is_untold),
    )


def _is_sure(line: Combo) -> bool:
    return line.status != "unconfirmed" and not line.missing and not line.unverified


def all_combos(deck: Deck, effort: int, catalog: Catalog | bool) -> Analysis:
    """Give the combos of any size. It is `out_of_budget` only if the search for pairs is, as a gate needs."""
    analysis = analyze(deck, effort=effort, catalog=catalog)
    if not analysis.out_of_budget:
        return analysis
    return _with_pairs(analysis, analyze(deck, most_cards=TWO, effort=effort, catalog=catalog))


def _with_pairs(analysis: Analysis, pairs: Analysis) -> Analysis:
    return replace(analysis, combos=merged(analysis.combos, pairs.combos), out_of_budget=pairs.out_of_budget)


def small_combos(deck: Deck, effort: int, catalog: Catalog | bool, with_wins: bool = False) -> Analysis:
    """Above two cards, only a loop of extra turns moves a bracket. In the highest, nothing needs telling."""
    pairs = analyze(deck, most_cards=TWO, effort=effort, catalog=catalog)
    further = with_wins or any(takes_turns(card) for card, _ in deck.cards)
    is_open = lowest_bracket(grounds_of(deck, pairs.combos)) < len(limits().brackets)
    return all_combos(deck, effort, catalog) if further and is_open else pairs


def _unread_cards(deck: Deck) -> Iterator[str]:
    if deck.unknown:
        yield f"Not in the card pool: {_named(deck.unknown)} Correct the list, or run `loopfinder data update`."
    if deck.passed_over:
        yield (
            f"Passed over, though it could be a card: {_named(deck.passed_over)} "
            "Give a card a line and a count of its own, end a heading with a colon, and start a remark with #."
        )


def _named(items: Sequence[object]) -> str:
    more = f"; and {len(items) - MOST_NAMED} more" if items[MOST_NAMED:] else ""
    text = "; ".join(map(str, items[:MOST_NAMED])) + more
    return text if text.endswith("?") else f"{text}."


def grounds_of(deck: Deck, combos: Sequence[Combo]) -> list[Ground]:
    counted, _ = two_card_combos(deck, combos)
    return [
        *card_grounds([card for card, _ in deck.cards]),
        *(combo_ground(one.cards, told(one), one.early, is_a_fact(one)) for one in counted),
        *_of_any_size(combos),
    ]


def _of_any_size(combos: Iterable[Combo]) -> Iterator[Ground]:
    """Chained turns and mass land denial count however many cards they take."""
    chains: list[set[str]] = []
    denials: list[set[str]] = []
    for line in sorted(lines_of(combos), key=lambda line: len(line.cards)):
        arranged = len(line.unchecked) > int(line.unstated)  # That nothing is stated is itself one of `unchecked`.
        if not _is_sure(line) or arranged:
            continue
        if "turns" in line.results and not any(cards <= set(line.cards) for cards in chains):
            chains.append(set(line.cards))
            yield chain_ground(line.cards, line.status == "proven")
        if gives_land_denial(line.produces) and not any(cards <= set(line.cards) for cards in denials):
            denials.append(set(line.cards))
            yield denial_ground(line.cards)


def _illegal(problems: Sequence[str]) -> list[str]:
    more = f" `loopfinder check` lists {numbered(len(problems), 'problem')}." if len(problems) > 1 else ""
    return [f"Not legal in Commander: {problem}{more}" for problem in problems[:1]]


def _with_cuts(
    answer: Bracket, deck: Deck, grounds: list[Ground], goal: int, effort: int, catalog: Catalog | bool
) -> Bracket:
    """Cut, and look again: without one combo, the search may come upon another that it hid."""
    leaders = {card.name for card in deck.commanders}
    # Between equal cuts the dearer card goes, and a land last, so that the deck still casts its spells.
    order = sorted((card for card, _ in deck.cards), key=lambda c: (-mana_value(c.faces[0].mana_cost), c.name))
    limit = limits().brackets[min(goal, len(limits().brackets)) - 1]
    quotas: list[Quota] = [(answer.banned, 0)] if answer.banned else []
    cuts: list[str] | None = []
    while (number := lowest_bracket(grounds)) > goal or not cuts:
        quotas += [(ground.reason.cards, ground.allowed(limit)) for ground in grounds]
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
