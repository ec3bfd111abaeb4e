"""The steps, the declaration, and the reasons why not."""

import re

import pytest
from game.tabletop import card, instant
from starter import whole_loops

import loopfinder
from loopfinder import parse_cards
from loopfinder.analysis.card_set import find
from loopfinder.game.table import Table
from loopfinder.search.certify.notes import Notes
from loopfinder.search.certify.stopping import stopped
from loopfinder.search.start import pieces_of
from loopfinder.shortcut.declaration import declare
from loopfinder.shortcut.steps import pass_steps
from loopfinder.shortcut.why_not import why_not
from loopfinder.sources import starter_pool

ALTAR = "Gravecrawler + Phyrexian Altar"
DRAIN = f"{ALTAR} + Blood Artist"


def test_a_whole_declaration(line):
    found = line(DRAIN, opponent_life=[17, 40, 9])
    assert found.requires == ("You control another Zombie creature.",)
    assert found.steps == (
        "Activate Phyrexian Altar (sacrifice Gravecrawler): add 1 mana of any color.",
        "Blood Artist's trigger resolves: an opponent loses 1 life and you gain 1 life.",
        "Cast Gravecrawler from your graveyard for {B}.",
    )
    assert found.shortcut.text == (
        "I propose to play this pass 66 times, until every opponent is at 0 life. I am then at 106 life. "
        "Opponent 1 is out in pass 17, opponent 2 is out in pass 57 and opponent 3 is out in pass 66. "
        "In turn order, each opponent may accept this, or shorten it by naming where they will choose differently "
        "(CR 732.2, 2026-08-07 edition). One who has creature removal, artifact removal or graveyard exile would stop "
        "at step 2 of the first pass."
    )
    assert found.shortcut.priority == (
        "Opponents get priority before Blood Artist's trigger resolves (step 2) and before Gravecrawler resolves "
        "(step 3). Mana abilities and paying costs give them none."
    )


def test_getting_there_from_hand(line):
    assert line("Freed from the Real + Birds of Paradise").from_hand == (
        "Cast Birds of Paradise for {G} by turn 2, then cast Freed from the Real for {2}{U} by turn 3.",
        "That is 4 mana in all.",
        "Birds of Paradise must survive until your next turn.",
        "With one land a turn and no other mana, it can start on turn 3.",
    )


@pytest.mark.parametrize(
    ("cards", "options", "said"),
    [
        (DRAIN, {"times": 50}, "I am then at 90 life. Opponent 1 is out in pass 40, opponent 2 is at 30 life"),
        (DRAIN, {"times": 10**12}, "The loop ends after 120 passes, before it reaches 1,000,000,000,000."),
        ("Crank", {"times": 10**12}, "I am then at 1,000,000,000,040 life."),
        (f"{ALTAR} + Aetherflux Reservoir", {"times": 10**12}, "at 500,000,000,000,500,000,000,040 life"),
        ("Krenko, Mob Boss + Intruder Alarm", {"times": 10**12}, "(2^1,000,000,000,000 − 1) creature tokens"),
        ("Blood Dart", {}, "at most 39 times, since my life runs out then"),
        ("Blood Dart", {"times": 100}, "The loop ends after 39 passes"),
        ("Quick Nest", {"opponent_life": [17, 40]}, "attack opponent 1 with 9 and opponent 2 with 20 of the tokens"),
        ("Polyraptor + Marauding Raptor", {}, "the game is a draw (CR 104.4b"),
        ("Polyraptor + Marauding Raptor + Shy Warden", {}, "by removing Marauding Raptor at the right moment"),
        ("Gambler's Cup", {}, "has no shortcut, because it depends on chance"),
    ],
)
def test_the_declaration_says(line, cards, options, said):
    assert said in line(cards, **options).shortcut.text


def test_two_stages_make_the_mana_and_then_spend_it(line):
    text = line("Basalt Monolith + Rings of Brighthearth + Walking Ballista").shortcut.text
    made, spent = (re.findall(rf"to {verb} (\d+) mana", text.replace(",", "")) for verb in ("make", "spend"))
    assert sum(map(int, made)) >= sum(map(int, spent)) >= 4 * 119


@pytest.mark.parametrize(
    "cards",
    [
        "Oblivion Ring + Oblivion Ring + Oblivion Ring",
        "Dramatic Reversal + Isochron Scepter",
        "Squirrel Nest + Earthcraft",
    ],
)
def test_no_internal_label_shows(line, cards):
    found = line(cards)
    words = (*found.start, *found.requires, *found.from_hand, *found.setup, *found.steps, found.shortcut.text)
    assert not re.search(r"#\d|plain |mana (artifact|creature)|~|_", " ".join((*words, found.shortcut.priority)))


@pytest.mark.parametrize(
    ("cards", "said"),
    [
        ("Gravecrawler + Ashnod's Altar", "is {B} short each pass: it costs {B} and makes {C}{C}."),
        ("Tidy Battery", "Tidy Battery's ability works only once each turn"),
        ("Prossh, Skyraider of Kher + Food Chain", "from the command zone"),
        ("Kitchen Finks + Viscera Seer", "Kitchen Finks comes back with a -1/-1 counter, and nothing removes it"),
        ("Second Wind + Goblin Pit", "cannot bring a token back"),
        ("Riddle Stone + Sol Ring", "was not understood: “All the world is a riddle.”"),
        ("Grizzly Bears + Savannah Lions", "There may still be one."),
    ],
)
def test_why_not(ask, cards, said):
    (reason,) = ask(cards).why_not
    assert said in reason.text


@pytest.mark.parametrize(
    ("cards", "hate", "said", "best"),
    [
        (DRAIN, "Rest in Peace", "Rest in Peace breaks it at step 1", None),
        (DRAIN, "Null Rod", "Null Rod breaks it at step 1, which no longer happens", None),
        (DRAIN, "Warden of Life", "Warden of Life breaks it at step 1", None),
        (DRAIN, "Tax Office", "Instead: “Cast Gravecrawler from your graveyard for {1}{B}.”", None),
        (DRAIN, "Rule of Law", "Rule of Law breaks it at step 3 of a later pass", None),
        (DRAIN, "Dry Well", "still runs, but gives no life gain", "win"),
        (DRAIN, "Veil of Calm", "Veil of Calm weakens it at step 2", "knockout"),
        (DRAIN, "Veil of Mist", "Veil of Mist weakens it at step 2", "knockout"),
        (DRAIN, "Veil of Light", "Veil of Light weakens it at step 2", "knockout"),
        (DRAIN, "Platinum Angel", "beats only some opponents", "knockout"),
        ("Sanguine Bond + Exquisite Blood", "Platinum Angel", "draws the game", "draw"),
        ("Restoration Angel + Felidar Guardian", "Torpor Orb", "Torpor Orb breaks it", None),
    ],
)
def test_an_opposing_card_is_named_with_the_step(ask, cards, hate, said, best):
    answer = ask(cards, against=["Grizzly Bears", hate])
    (reason,) = answer.why_not
    assert said in reason.text
    assert "Grizzly Bears" not in reason.text
    assert next((one.outcome for combo in answer.combos for one in (*combo.payoffs, combo)), None) == best


@pytest.mark.parametrize("payoff", ["Zulaport Cutthroat", "Grave Pact"])
def test_hexproof_stops_only_what_targets(ask, payoff):
    answer = ask(f"{ALTAR} + {payoff}", against=["Veil of Calm"])
    assert answer.why_not == ()
    assert answer.combos[0].payoffs[0].cards == (payoff,)


def test_an_opposing_card_that_was_not_understood_leaves_the_answer_unconfirmed(ask):
    answer = ask(DRAIN, against=["Riddle Stone"])
    assert {combo.status for combo in answer.combos} == {"unconfirmed"}
    assert "against Riddle Stone is unconfirmed" in answer.notes[0]


def test_counters_that_are_away_when_the_game_ends_are_not_counted(line):
    found = line(f"{DRAIN} + Hungry Grave")
    assert "counter" in found.each_pass
    assert "120 times" in found.shortcut.text and "counter" not in found.shortcut.text


def test_a_free_equip_with_bodies_under_it_is_no_combo():
    boots = card("Equipped creature has shroud.\nEquip {0}", "Artifact — Equipment")
    assert whole_loops([boots])
    assert not whole_loops([boots, card(), card("Whenever you cast a spell, you gain 1 life.")])


def test_an_untap_that_costs_more_than_it_makes_says_what_is_short():
    mantle = 'Equipped creature has "{3}, {Q}: This creature gets +2/+2 until end of turn."\nEquip {0}'
    pieces = pieces_of([card(mantle, "Artifact — Equipment"), card("{T}: Add {G}.")])
    assert "is {2} short each pass" in why_not(pieces, find(pieces, Table(), 250)).text


@pytest.mark.parametrize(
    ("text", "keyword"),
    [
        ("Whenever you gain life, this creature deals 1 damage to each opponent.", "lifelink"),
        ("Whenever this creature is dealt damage, it deals that much damage to any target.", "indestructible"),
    ],
)
def test_a_keyword_that_is_lacking_is_named(text, keyword):
    pieces = pieces_of([card(text)])
    assert f"has {keyword}, which takes a further card" in why_not(pieces, find(pieces, Table(), 250)).text


def test_a_keyword_that_would_not_help_is_not_named():
    pieces = pieces_of(
        [card("Whenever you gain life, you may pay {1}. If you do, it deals 1 damage to each opponent.")]
    )
    assert "lifelink" not in why_not(pieces, find(pieces, Table(), 250)).text


def test_restricted_mana_says_what_it_is_for():
    (loop,) = whole_loops([card("{0}: Add {G}. Spend this mana only to cast creature spells.")])
    assert pass_steps(loop.replay)[0].text.endswith("add {G} (only for creature spells).")


def test_a_leaves_trigger_is_no_dies_trigger():
    text = "When this creature enters, add {B}.\nWhen this creature leaves the battlefield, you gain 1 life."
    ghoul = card(text + "\nYou may cast this card from your graveyard.", cost="{B}")
    loop, *_ = whole_loops([ghoul, card("Sacrifice another creature: Scry 1.")])
    told = " ".join(step.text for step in pass_steps(loop.replay))
    assert "leaves trigger" in told and "dies trigger" not in told


def test_a_declaration_stops_where_what_is_left_on_the_stack_can_be_survived():
    echoes = [
        instant(f"Copy target instant spell. You may choose new targets for the copy.{more}")
        for more in ("", " Scry 1.")
    ]
    scholar = card("Whenever you cast or copy an instant or sorcery spell, draw a card.")
    loop = next(loop for loop in whole_loops([*echoes, scholar]) if loop.claim.bound == "library")
    declared = declare(loop).passes
    ends = [loop.checked.play_out(passes).last.game for passes in (declared, declared + 1)]
    assert [stopped(Notes(game), 9) is not None for game in ends] == [True, False]


def test_a_creature_whose_trigger_a_pass_sets_off_is_no_mere_body():
    aura = card("Enchant creature\n{U}: Untap enchanted creature.", "Enchantment — Aura")
    mantle = card('Equipped creature has "{T}: Add {U}."\nEquip {1}', "Artifact — Equipment")
    assert whole_loops([aura, mantle, card("Whenever this creature becomes tapped, proliferate.")])
    assert not whole_loops([aura, mantle, card("Whenever you cast a spell, proliferate.")], moves=60)


def test_a_free_equip_that_piles_up_toughness_is_a_loop_of_all_its_cards():
    boots = card("Equipped creature has shroud.\nEquip {0}", "Artifact — Equipment")
    targeted = "Whenever this creature becomes the target of a spell or ability, "
    assert whole_loops([boots, card(targeted + "this creature gets +0/+3 until end of turn."), card("Vigilance")])
    assert not whole_loops([boots, card(targeted + "scry 1."), card("Vigilance")], moves=60)


def told(typed, *starters):
    """The first line of some invented cards and some of the starter pool."""
    cards = parse_cards(typed)
    names = [*(one.name for one in cards), *starters]
    combos = loopfinder.explain(names, pool=starter_pool().with_cards(cards)).combos
    return next(one for one in combos if len(one.cards) == len(names))


def test_mana_that_a_tap_triggers_is_told_with_the_tap():
    typed = """
Spring Well | {2} | Enchantment
  Whenever you tap a land for mana, add {G}.
Ox Plough | {2} | Artifact
  {3}: Untap two target lands.
"""
    steps = told(typed).steps
    assert not any("add {G}" in step for step in steps)
    assert any(re.fullmatch(r"Tap 2 \w+ for (\{\w\}){4}\.", step) for step in steps)


def test_a_color_that_the_set_up_takes_from_props_is_required():
    typed = """
Rouse | {G} | Instant
  Untap all creatures you control.
Echo Rod | {2} | Artifact
  {R}: Copy target instant spell you control.
"""
    found = told(typed)
    assert "{G}" in " ".join(found.requires) and "{R}" in " ".join(found.requires)


def test_a_piece_cannot_start_both_devoured_and_alive():
    typed = """
Glutton | {4} | Creature — Dragon | 4/4
  Devour 2
  Whenever this creature attacks, it deals damage to any target equal to the number of +1/+1 counters on this creature.
Coach | {2} | Creature — Human | 3/3
  {7}: Double the number of +1/+1 counters on each creature you control. Activate only once each turn.
"""
    cards = parse_cards(typed)
    for combo in loopfinder.explain(["Glutton", "Coach"], pool=starter_pool().with_cards(cards)).combos:
        assert " ".join(combo.start).count("Coach") == 1
        assert "Glutton has" in " ".join(combo.requires) or "Cast Glutton" in " ".join(combo.steps)


def test_a_loop_that_an_order_of_triggers_ends_is_not_mandatory():
    typed = """
Echo Tale | {2} | Enchantment — Saga
  I, II, III — Create a token that's a copy of target enchantment you control. Put up to three lore counters on it.
  IV — Add {G}. Exile this Saga.
"""
    assert told(typed).loop_class == "net-positive"
