# ruff: noqa: E501
"""Wins without a loop, each beside a near miss."""

import random
from dataclasses import replace

import pytest
from game import tabletop
from starter import compiled

import loopfinder
from loopfinder.analysis.finite_wins import FiniteWinSearch
from loopfinder.analysis.suppliers import Supply
from loopfinder.analysis.tuning import TUNING
from loopfinder.game.table import Table
from loopfinder.oracle import compile_card, unread
from loopfinder.search.finite.playthrough import follow
from loopfinder.search.start import pieces_of
from loopfinder.sources import OracleCard, OracleFace, starter_pool

INVENTED = {
    "Halver": ("{3}", "Artifact", "{T}: Halver deals damage to each player equal to half that player's life total, rounded down."),
    "Megaphone": ("{4}", "Enchantment", "If a source would deal damage to an opponent, it deals double that damage instead."),
    "Bellows": ("{4}", "Enchantment", "If a source would deal damage to a player, it deals double that damage instead."),
    "Echo": ("{4}", "Enchantment", "At the beginning of each end step, each opponent loses life equal to the life that player lost this turn."),
    "Hoard": ("{4}", "Enchantment", "At the beginning of your upkeep, if you control ten or more Treasures, you win the game."),
    "Windfall": ("{5}", "Sorcery", "For each land you control, create a Treasure token."),
    "Pittance": ("{5}", "Sorcery", "Create nine Treasure tokens."),
    "Vigil": ("{4}", "Enchantment", "At the beginning of your upkeep, if you have 50 or more life, you win the game."),
    "Long Vigil": ("{4}", "Enchantment", "At the beginning of your upkeep, if you have 60 or more life, you win the game."),
    "Daybreak": ("{7}", "Sorcery", "If you've cast another spell named Daybreak this game, you win the game. Otherwise, put Daybreak into its owner's library seventh from the top."),
    "Seven": ("{3}", "Sorcery", "Draw seven cards."),
    "Five": ("{3}", "Sorcery", "Draw five cards."),
    "Costly Seven": ("{7}", "Sorcery", "Draw seven cards."),
    "Delver": ("{1}", "Sorcery", "Reveal cards from the top of your library until you reveal a basic land card. Put that card into your hand and the rest into your graveyard."),
    "Greed": ("{1}", "Sorcery", "Reveal the top card of your library and put that card into your hand. You lose life equal to its mana value. Repeat this process 84 more times."),
    "Leech": ("{2}", "Sorcery", "Each opponent loses X life. You gain life equal to the life lost this way."),
    "Doom": ("{4}", "Enchantment", "When this enchantment enters, if you didn't cast it from your hand, you lose the game."),
    "Gift": ("{4}", "Sorcery", "Exile target nonland permanent. Each player other than its controller creates a token that's a copy of it."),
    "Vise": ("{1}", "Artifact", "At the beginning of each opponent's upkeep, Vise deals damage to that player equal to the number of cards in their hand."),
    "Flood": ("{7}", "Sorcery", "Target player draws forty cards."),
}  # fmt: skip


def card(name):
    if name not in INVENTED:
        return compiled(name)[0]
    cost, types, text = INVENTED[name]
    made = compile_card(OracleCard(name, (OracleFace(name, "{X}" * (" X " in text) + cost, types, text),)))
    assert not unread(made)
    return made


def cards(names):
    return [card(name) for name in names.split(" + ")]


def finite_win(names, table=None):
    pieces = pieces_of(cards(names))
    found = FiniteWinSearch(table or Table()).among(pieces)
    return next((one for one in found if len(one.pieces) == len(pieces) and not one.replay.doubts), None)


ENDINGS = {
    "Thassa's Oracle + Demonic Consultation": (3, "now"),
    "Thassa's Oracle + Tainted Pact": (3, "now"),
    "Laboratory Maniac + Demonic Consultation": (3, "next_draw"),
    "Bruvac the Grandiloquent + Maddening Cacophony": (3, "next_draw"),
    "Beacon of Immortality + Sanguine Bond": (1, "now"),
    "Halver + Megaphone": (3, "now"),
    "Halver + Echo": (3, "now"),
    "Hoard + Windfall": (3, "upkeep"),
    "Daybreak + Seven": (3, "now"),
    "Long Vigil + Beacon of Immortality": (3, "upkeep"),
    "Doom + Gift": (3, "now"),
    "Vise + Flood": (1, "upkeep"),
}


@pytest.mark.parametrize("names", ENDINGS)
def test_an_ending(names):
    found = finite_win(names)
    assert (found.playthrough.beaten, found.proof.claim.wins_by) == ENDINGS[names]


@pytest.mark.parametrize(
    "names",
    [
        "Thassa's Oracle + Brainstorm",
        "Halver + Bellows",  # you would lose at the same moment
        "Hoard + Pittance",  # a Treasure is no prop
        "Vigil + Beacon of Immortality",  # ten more life is a prop, so it wins by itself
        "Daybreak + Five",
        "Daybreak + Costly Seven",  # 21 mana
        "Thassa's Oracle + Greed",  # a real library would kill you
        "Thassa's Oracle + Demonic Consultation + Laboratory Maniac",
        "Sanguine Bond + Exquisite Blood + Leech",  # a loop
    ],
)
def test_a_near_miss(names):
    assert finite_win(names) is None


def test_life_totals_are_the_real_ones():
    assert finite_win("Halver + Megaphone", Table(40, (40, 41, 40))).playthrough.beaten == 2
    assert finite_win("Beacon of Immortality + Sanguine Bond", Table(20)) is None


def test_props_and_x_are_the_least_that_will_do():
    assert [prop.count for prop in finite_win("Hoard + Windfall").playthrough.start.props] == [10]
    assert finite_win("Beacon of Immortality + Sanguine Bond", Table(37)).playthrough.start.extra_life == 3
    assert finite_win("Leech + Sanguine Bond").playthrough.allowance.mana == 5 + 2 + 10


@pytest.mark.parametrize("names", ENDINGS)
def test_the_line_needs_each_card_and_survives_lower_life_totals(names):
    run = finite_win(names).playthrough
    for piece in run.start.pieces:
        rest = follow(run.start.without(piece), run.layout, run.steps)
        assert rest is None or rest.beaten < run.beaten
    lives = tuple(2 * random.Random(names + str(seat)).randint(1, 20) for seat in range(3))
    assert follow(replace(run.start, table=Table(40, lives)), run.layout, run.steps).beaten >= run.beaten


@pytest.mark.parametrize(
    ("names", "forests", "found"),
    [
        ("Thassa's Oracle + Delver", 3, True),
        ("Thassa's Oracle + Delver", 30, False),
        ("Thassa's Oracle + Tainted Pact", 3, True),
        ("Thassa's Oracle + Tainted Pact", 30, False),
        ("Thassa's Oracle + Demonic Consultation", 30, True),
    ],
)
def test_a_deck_must_have_the_library_that_a_line_assumes(names, forests, found):
    deck = cards(names + " + Forest + Brainstorm + Sanguine Bond")
    copies = {one.name: 1 for one in deck} | {"Forest": forests}
    wins = FiniteWinSearch(Table()).in_deck(Supply(deck, copies), (), most_cards=2)
    assert [one.labels for one in wins] == [set(names.split(" + "))] * found


def test_the_answer_of_explain():
    answer = loopfinder.explain(["Thassa's Oracle", "Tainted Pact"], pool=starter_pool())
    (combo,) = answer.combos
    assert (combo.loop_class, combo.outcome, combo.shortcut.iterations, answer.why_not) == ("finite", "win", None, ())
    assert combo.requires == ("You have {1}{U}{U}{B} to start.", "No two cards in your library have the same name.")
    assert combo.steps[1].startswith("With Thassa's Oracle's trigger on the stack, cast Tainted Pact")


def test_an_opposing_card_stops_it():
    answer = loopfinder.explain(["Thassa's Oracle", "Tainted Pact"], against=["Platinum Angel"], pool=starter_pool())
    assert answer.combos == ()
    assert "Platinum Angel" in answer.why_not[0].text


def test_the_answer_of_analyze(tmp_path):
    path = tmp_path / "deck.txt"
    path.write_text("1 Thassa's Oracle\n1 Demonic Consultation\n1 Brainstorm\n30 Island\n", "utf-8")
    (combo,) = loopfinder.analyze(path, pool=starter_pool()).combos
    assert (combo.cards, combo.loop_class) == (("Demonic Consultation", "Thassa's Oracle"), "finite")
    assert loopfinder.analyze(path, most_cards=1, pool=starter_pool()).combos == ()
    with pytest.raises(loopfinder.InputError, match="effort"):
        loopfinder.analyze(path, effort=0, pool=starter_pool())


def test_a_card_that_wins_by_itself_is_known_to():
    search = FiniteWinSearch(Table())
    assert search.among(pieces_of(cards("Vigil + Beacon of Immortality"))) == []
    assert search.smallest().labels == {"Vigil"}


def test_the_steps_say_which_name_to_choose():
    (combo,) = loopfinder.explain(["Thassa's Oracle", "Demonic Consultation"], pool=starter_pool()).combos
    assert "choose a card name that is not in your library and exile 85 cards" in combo.steps[1]


def test_a_card_that_is_not_needed_is_named():
    answer = loopfinder.explain(["Thassa's Oracle", "Demonic Consultation", "Sol Ring"], pool=starter_pool())
    assert [combo.cards for combo in answer.combos] == [("Demonic Consultation", "Thassa's Oracle")]
    assert answer.why_not[0].cards == ("Sol Ring",)


def test_a_deck_has_the_budget_to_rule_out_a_win_with_many_lines(full_pool):
    cards = [
        compile_card(full_pool.find(name)) for name in ("Simic Ascendancy", "Hangarback Walker", "Tireless Tracker")
    ]
    in_a_deck = TUNING.finite_work * TUNING.finite_sets
    enough, short = FiniteWinSearch(Table(), in_a_deck), FiniteWinSearch(Table(), in_a_deck // 2)
    assert enough.best(pieces_of(cards)) is None and enough.complete
    assert short.best(pieces_of(cards)) is None and not short.complete


def beaten_by(*cards):
    return [win.playthrough.beaten for win in FiniteWinSearch(Table()).among(pieces_of(cards))]


@pytest.mark.parametrize(("keyword", "beaten"), [("Living weapon\n", [1]), ("", [])])
def test_the_token_that_comes_with_an_equipment_may_attack(keyword, beaten):
    text = "Equipped creature gets +1/+1.\nWhenever equipped creature deals combat damage to a player, that player loses half their life, rounded up.\nEquip {3}"
    claw = tabletop.card(keyword + text, "Artifact — Equipment", "{5}")
    assert beaten_by(claw, card("Echo")) == beaten
