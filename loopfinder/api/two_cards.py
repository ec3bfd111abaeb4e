"""Says which of a deck's combos count as two-card combos, and how soon each could come."""

from __future__ import annotations

from collections.abc import Iterable

from loopfinder.api.deck_results import Tutored, TwoCardCombo
from loopfinder.api.lines import is_idle, lines_of
from loopfinder.api.readiness import TWO
from loopfinder.api.results import Combo, WhyNot
from loopfinder.brackets.limits import limits
from loopfinder.brackets.tutors import can_find, is_tutor
from loopfinder.decks import Deck
from loopfinder.english import series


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
    counted.sort(key=lambda one: (not one.early, one.status != "proven", one.earliest_turn, one.mana_in_all))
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
    assert line.earliest_turn
    soon = _is_early_by_turn(line) or line.mana_in_all <= limits().early_mana
    tutors = sorted((card for card in cards.values() if is_tutor(card)), key=lambda card: card.name)
    found_by = (
        Tutored(card=name, tutors=tuple(t.name for t in tutors if t.name != name and can_find(t, cards[name])))
        for name in dict.fromkeys(line.cards)
        if name not in leaders
    )
    return TwoCardCombo(**vars(line), commanders=leaders, early=soon and not line.unchecked, found_by=tuple(found_by))


def _is_early_by_turn(line: Combo) -> bool:
    """A turn that takes something for granted, such as energy or counters, is not one that lands alone reach."""
    is_reached = line.turn_replayed or line.status == "catalogued"
    return is_reached and line.earliest_turn is not None and line.earliest_turn < limits().early_before_turn


def is_a_fact(combo: TwoCardCombo) -> bool:
    """It is no plain fact where it needs more of the deck than lands, or where only its mana makes it early."""
    return combo.status == "proven" and not combo.mana_for_props and (_is_early_by_turn(combo) or not combo.early)


def told(combo: TwoCardCombo) -> str:
    """Say whether it is early or late, and why."""
    turn = f"turn {combo.earliest_turn}{'' if combo.turn_replayed else ' at best'}"
    mana = f"{combo.mana_in_all} mana in all"
    if combo.unchecked and combo.unstated:
        text = "Taken to be late: the catalog does not say what mana or conditions it takes."
    elif combo.unchecked:
        text = "Taken to be late: the catalog gives it conditions that take some arranging."
    elif _is_early_by_turn(combo):
        text = f"Early: lands alone can start it on {turn}."
    elif combo.earliest_turn < limits().early_before_turn:
        text = f"Early: it takes only {mana}." if combo.early else f"Late: it takes {mana}, and more than lands."
    elif combo.early:
        text = f"Early: it takes only {mana}, though lands alone need until {turn}."
    else:
        text = f"Late: it takes {mana}, and lands alone need until {turn}."
    if len(combo.cards) + len(combo.templates) > TWO:
        text += " A commander does not count toward the two."
    return text
