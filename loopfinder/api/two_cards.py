"""Says which of a deck's combos count as two-card combos, and how soon each could come."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from itertools import accumulate, count

from loopfinder.api.lines import is_idle, lines_of
from loopfinder.api.results import Combo, Tutored, TwoCardCombo, WhyNot
from loopfinder.brackets.limits import limits
from loopfinder.brackets.tutors import can_find, is_tutor
from loopfinder.decks import Deck
from loopfinder.english import series
from loopfinder.sources.card import mana_value

TWO = 2


def two_card_combos(deck: Deck, combos: Iterable[Combo]) -> tuple[list[TwoCardCombo], list[WhyNot]]:
    """Give those that count, the soonest first, and those that a player might have expected to."""
    counted: list[TwoCardCombo] = []
    passed_over: dict[tuple[str, ...], WhyNot] = {}
    leaders = {card.name for card in deck.commanders}
    copies = {card.name: copies for card, copies in deck.cards}
    for line in sorted(lines_of(combos), key=lambda line: (len(line.cards), line.status != "proven")):
        size = sum(card not in leaders for card in line.cards) + len(line.templates)
        if size > TWO:
            continue
        if why := _why_not(line, size, leaders, copies):
            if len(line.cards) + len(line.templates) > 1:
                passed_over.setdefault(line.cards, WhyNot(cards=line.cards, text=why))
            continue
        combo = _timed(line, deck)
        if not any(set(known.cards) <= set(combo.cards) and known.early >= combo.early for known in counted):
            counted.append(combo)
    counted.sort(key=lambda one: (not one.early, one.status != "proven", one.mana_to_cast + one.mana_to_start))
    return counted, [why for why in passed_over.values() if not any(set(c.cards) <= set(why.cards) for c in counted)]


def _why_not(line: Combo, size: int, leaders: set[str], copies: dict[str, int]) -> str | None:
    if line.missing:
        return f"No card of the deck was found to fit {series([f'“{name}”' for name in line.missing])}."
    if line.unverified:
        return f"It needs {series([f'“{name}”' for name in line.unverified])}, which could not be checked."
    if is_idle(line) and line.status == "catalogued":
        return "It was not proven, and the catalog lists no result for it that matters by itself."
    if is_idle(line):
        return f"It wins nothing, and stops when your {line.bound} runs out." if line.bound else "The loop is idle."
    if line.status == "unconfirmed":
        return f"It is unconfirmed: some text of {line.doubts[0].card} was not understood, and could break it."
    scarce = not line.templates and 0 < sum(copies[name] for name in line.supplied_by) <= limits().scarce
    if size == TWO and scarce and leaders.isdisjoint(line.supplied_by):
        return f"It takes a third card: only {series(line.supplied_by, 'or')} can supply what it needs."
    return None


def _timed(line: Combo, deck: Deck) -> TwoCardCombo:
    cards = {card.name: card for card, _ in deck.cards}
    leaders = tuple(card.name for card in deck.commanders if card.name in line.cards)
    values = {name: mana_value(cards[name].faces[0].mana_cost) for name in (*line.cards, *line.supplied_by)}
    cast, start = line.mana_to_cast, line.mana_to_start
    if line.templates:
        cast += len(line.templates) * min(values[name] for name in line.supplied_by)
    early = cast + start <= limits().early_mana and not line.unchecked
    dearest = max(start, 1, *(values[name] for name in line.cards))
    tutors = sorted((card for card in cards.values() if is_tutor(card)), key=lambda card: card.name)
    found_by = (
        Tutored(card=name, tutors=tuple(t.name for t in tutors if t.name != name and can_find(t, cards[name])))
        for name in dict.fromkeys(line.cards)
        if name not in leaders
    )
    return TwoCardCombo(
        **vars(replace(line, mana_to_cast=cast)),
        commanders=leaders,
        earliest_turn=_earliest_turn(cast + start, dearest, early),
        early=early,
        found_by=tuple(found_by),
    )


def _earliest_turn(mana: int, dearest: int, early: bool) -> int:
    """Estimate it with a land each turn and the pieces in hand, on the side of the limit that the mana puts it."""
    turn = max(dearest, next(turn for turn, spent in enumerate(accumulate(count(1)), 1) if spent >= mana))
    limit = limits().early_before_turn
    return min(turn, limit - 1) if early else max(turn, limit)
