"""The odds of a win, against closed forms."""

from collections import Counter
from itertools import combinations
from math import comb
from random import Random

import pytest
from game.tabletop import card, relic

from loopfinder.analysis.odds import shuffles
from loopfinder.analysis.odds.games import MARGIN, Games
from loopfinder.analysis.odds.goals import Goal
from loopfinder.analysis.odds.parts import Part
from loopfinder.analysis.odds.payment import left_after, mana_of
from loopfinder.analysis.odds.seen import chances_of_seeing
from loopfinder.analysis.odds.shuffles import GAMES, Shuffles
from loopfinder.analysis.odds.uses import land_of, use_of

SWAMP, ISLAND = (card("", f"Basic Land — {kind}", "", name=kind) for kind in ("Swamp", "Island"))
FILLER = card(cost="{9}", name="Filler")
TOLERANCE = 1.5 * MARGIN


def spell(text, cost="{1}", name="Spell"):
    return card(text, "Sorcery", cost, name=name)


def at_least(wanted, marked, drawn, size=99):
    return sum(comb(marked, n) * comb(size - marked, drawn - n) for n in range(wanted, drawn + 1)) / comb(size, drawn)


@pytest.fixture
def no_mulligans(monkeypatch):
    monkeypatch.setattr(shuffles, "KEPT", (7,))


def ready(cards, parts, turn, commanders=(), start=()):
    deck = Shuffles({FILLER: 99 + len(commanders) - sum(cards.values())} | cards, commanders)
    return len(Games(deck, turn).played([Goal.of(parts, start, deck)])) / GAMES


def piece(one, **more):
    return Part(cards=(one.name,), **more)


def test_two_cards_are_seen_as_the_hypergeometric_says():
    chances = chances_of_seeing([{"A": 1, "B": 1}], {"A": 1, "B": 1}, 99, [8, 17])
    assert chances == pytest.approx([8 * 7 / (99 * 98), 17 * 16 / (99 * 98)])


def test_a_win_of_commanders_is_always_seen_and_none_never():
    assert (chances_of_seeing([{}], {}, 99, [8]), chances_of_seeing([], {}, 99, [8])) == ([1], [0])
    assert chances_of_seeing([{"A": 1}], {"A": 1}, 3, [8]) == [1]


@pytest.mark.parametrize("seed", range(25))
def test_overlapping_wins_are_counted_as_every_hand_shows(seed):
    random = Random(seed)
    library = [*random.choices("ABCDEF", k=9), "-", "-", "-"]
    wins = [Counter(random.choices("ABCDEFG", k=random.randint(1, 3))) for _ in range(random.randint(1, 6))]
    hands = [Counter(hand) for hand in combinations(library, 4)]
    counted = sum(any(win <= hand for win in wins) for hand in hands) / len(hands)
    assert chances_of_seeing(wins, Counter(library), len(library), [4]) == pytest.approx([counted])


@pytest.mark.parametrize(("pool", "cost", "paid"), [(["UB", "U"], "UB", True), (["UB", "G"], "UB", False)])
def test_each_color_needs_its_own_source(pool, cost, paid):
    assert (left_after(mana_of(pool), mana_of(cost)) is not None) == paid


@pytest.mark.parametrize("turn", [1, 6])
def test_a_free_card_is_ready_once_it_is_drawn(no_mulligans, turn):
    gem = relic("")
    assert ready({gem: 4}, [piece(gem)], turn) == pytest.approx(at_least(1, 4, 7 + turn), abs=TOLERANCE)


def test_a_commander_is_ready_once_its_lands_are_drawn(no_mulligans):
    lord = card(cost="{2}{B}")
    deck = {lord: 1, SWAMP: 30}
    assert ready(deck, [piece(lord)], 2, [lord.name]) == 0
    # Three lands in ten cards can all be played by turn 3, unless they are the last ones drawn.
    late = 30 * 29 * 28 / (99 * 98 * 97) * (1 - at_least(1, 27, 7, 96))
    assert ready(deck, [piece(lord)], 3, [lord.name]) == pytest.approx(at_least(3, 30, 10), abs=TOLERANCE + 3 * late)


def test_the_wrong_color_never_casts_it():
    lord = card(cost="{B}")
    assert ready({lord: 1, ISLAND: 40}, [piece(lord)], 10, [lord.name]) == 0


def test_summoning_sickness_and_starting_mana_each_take_a_turn():
    lord = card(cost="{B}")
    deck, leaders = {lord: 1, SWAMP: 99}, [lord.name]
    assert ready(deck, [piece(lord)], 1, leaders) == 1
    assert [ready(deck, [piece(lord, waits=True)], turn, leaders) for turn in (1, 2)] == [0, 1]
    assert [ready(deck, [piece(lord)], turn, leaders, ("B", "B", "B")) for turn in (2, 3)] == [0, 1]


def test_a_free_tutor_is_another_copy(no_mulligans):
    gem = relic("")
    tutor = spell("Search your library for an artifact card, put it into your hand, then shuffle.", "{0}")
    wrong = spell("Search your library for an instant card, put it into your hand, then shuffle.", "{0}", "Wrong")
    assert ready({gem: 1, tutor: 5}, [piece(gem)], 3) == pytest.approx(at_least(1, 6, 10), abs=TOLERANCE)
    assert ready({gem: 1, wrong: 5}, [piece(gem)], 3) == pytest.approx(at_least(1, 1, 10), abs=TOLERANCE)


def test_a_free_cantrip_makes_the_deck_smaller(no_mulligans):
    gem = relic("")
    found = ready({gem: 2, spell("Draw a card.", "{0}"): 49}, [piece(gem)], 3)
    assert found == pytest.approx(at_least(1, 2, 10, size=50), abs=TOLERANCE)


def test_a_rock_is_a_turn_sooner_and_a_mana_creature_waits(no_mulligans):
    lord, text = card(cost="{2}"), "{T}: Add {C}."
    both = 1 - (1 - at_least(1, 50, 8)) - (1 - at_least(1, 49, 8))
    with_rocks = ready({lord: 1, SWAMP: 50, relic(text): 49}, [piece(lord)], 1, [lord.name])
    assert with_rocks == pytest.approx(both, abs=TOLERANCE)
    assert ready({lord: 1, SWAMP: 50, card(text): 49}, [piece(lord)], 1, [lord.name]) == 0


def test_mulligans_find_a_land():
    lord = card(cost="{B}")
    kept = at_least(2, 12, 7) - at_least(6, 12, 7)
    expected = 1 - (1 - kept) ** 3 * (1 - at_least(1, 12, 8))
    assert ready({lord: 1, SWAMP: 12}, [piece(lord)], 1, [lord.name]) == pytest.approx(expected, abs=TOLERANCE)


def test_a_prop_has_to_be_drawn_too(no_mulligans):
    lord, ox = card(), card()
    parts = [piece(lord), Part(cards=(ox.name,), count=2, is_piece=False)]
    assert ready({lord: 1, ox: 10}, parts, 4, [lord.name]) == pytest.approx(at_least(2, 10, 11), abs=TOLERANCE)


def test_lands_are_read_from_their_text():
    fetch = "{T}, Sacrifice this land: Search your library for a Swamp card, put it onto the battlefield tapped, "
    lands = [
        card(fetch + "then shuffle.", "Land", ""),
        card("{T}: Add {C}.\n{T}: Add {U} or {B}. This land deals 1 damage to you.", "Land", ""),
        card("This land enters tapped.\n{T}: Add {C}{C}.", "Land", ""),
    ]
    expected = [(mana_of("B"), True), (mana_of(["CUB"]), False), (mana_of("CC"), True)]
    assert [land_of(one, [SWAMP, ISLAND]) for one in lands] == expected


def test_a_use_that_takes_a_sacrifice_or_a_condition_is_left_out():
    rite = spell("As an additional cost to cast this spell, sacrifice a creature.\nDraw two cards.")
    opal = relic("{T}: Add {C}. Activate only if you control three or more artifacts.")
    assert (use_of(rite, []), use_of(opal, []), use_of(spell("Draw two cards."), []).draws) == (None, None, 2)


def test_a_card_that_changes_nothing_leaves_the_other_cards_in_their_order():
    def order(cards):
        return [one.name for one in Shuffles(cards, ()).deals[0].order if one.name != "Spell"]

    cards = {SWAMP: 60, **{card(): 1 for _ in range(60)}}
    assert order(cards)[:5] == order(cards | {spell(""): 1})[:5]


def test_a_piece_is_not_spent_for_the_mana_that_casts_it(no_mulligans):
    spirit = card("Exile this card from your hand: Add {B}.", "Creature — Spirit", "{B}", name="Spirit")
    assert ready({spirit: 1}, [Part(cards=("Spirit",), is_piece=False)], 10) == 0
