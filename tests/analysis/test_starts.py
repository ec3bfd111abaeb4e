# ruff: noqa: E501
"""What a line may start from, and what it may wait for. Each loop stands beside a near miss."""

import random
from dataclasses import replace

import pytest
from game.tabletop import card
from starter import whole_loops

from loopfinder.check.encoding import to_json
from loopfinder.check.proof import verify
from loopfinder.check.refusal import Fault, Refusal
from loopfinder.shortcut.requires import requirements
from loopfinder.shortcut.steps import pass_steps, setup_steps

MOVES = 240
MANA = "{{0}} | Creature — Ox | {{T}}: Add {{G}} for each {}."
UNTAPS = "{0} | Artifact | {3}: Untap target creature."
LEGENDARY_COPIER = "{0} | Legendary Creature — Ox | {T}: Create a token that's a copy of target nonlegendary creature you control, except it has haste."

# The cards, words that the line must be told with, and a change after which they do not loop.
CASES = {
    "a counted keyword": (
        [MANA.format("creature you control with defender"), UNTAPS],
        "creatures with defender",
        ("with defender", "with haste"),
    ),
    "a least power": (
        [MANA.format("creature you control with power 4 or greater"), UNTAPS],
        "4/4 creatures",
        ("power 4", "power 11"),
    ),
    "different powers": (
        [MANA.format("different power among creatures you control"), UNTAPS],
        "with different powers",
        ("{3}: Untap", "{13}: Untap"),
    ),
    "basic land types": (
        [MANA.format("basic land type among lands you control"), UNTAPS],
        "an Island",
        ("{3}: Untap", "{6}: Untap"),
    ),
    "an event with a size": (
        [
            "{0} | Creature — Ox | {T}: Add X mana of any one color, where X is the amount of life you gained this turn.",
            UNTAPS,
        ],
        "you gain 4 life",
        ("{3}: Untap", "{11}: Untap"),
    ),
    "experience": (
        [MANA.format("experience counter you have"), UNTAPS],
        "experience counters",
        ("{3}: Untap", "{11}: Untap"),
    ),
    "speed": (
        ["{0} | Creature — Ox | Start your engines!\nMax speed — {T}: Add {G}{G}{G}{G}.", UNTAPS],
        "Your speed is 4",
        ("Start your engines!\n", ""),
    ),
    "counters that have been shed": (
        [
            "{0} | Creature — Ox | This creature enters with five slumber counters on it.\nAs long as this creature has a slumber counter on it, it's a land.\nAt the beginning of your upkeep, you may remove a slumber counter from this creature.\n{T}: Add {G}{G}{G}{G}.",
            UNTAPS,
        ],
        "have been removed",
        ("At the beginning of your upkeep, you may remove a slumber counter from this creature.\n", ""),
    ),
    "a later chapter": (
        [
            "{0} | Enchantment — Saga | I — You gain 1 life.\nII — Artifact spells you cast this turn cost {1} less to cast.\nIII — You gain 1 life.",
            "{1} | Artifact | {0}: Return this artifact to its owner's hand. You gain 1 life.",
        ],
        "Pass the turn",
        ("{1} | Artifact", "{2} | Artifact"),
    ),
    "an opponent's turn": (
        [
            "{0} | Enchantment | Whenever you gain life during an opponent's turn, each opponent loses 1 life.",
            "{0} | Enchantment | Whenever an opponent loses life, you gain 1 life. This ability triggers only once each turn.\nWhenever one or more opponents lose life, you may gain 1 life.",
        ],
        "an opponent's main phase",
        ("\nWhenever one or more opponents lose life, you may gain 1 life.", ""),
    ),
    "cleanup steps": (
        [
            "{0} | Enchantment | Whenever you discard a card, you gain 1 life.",
            "{0} | Enchantment | Whenever you gain life, you may draw a card.\nAt the beginning of your upkeep, you gain 1 life.",
        ],
        "cleanup step",
        ("At the beginning of your upkeep, you gain 1 life.", "You have no maximum hand size."),
    ),
    "any number of land plays": (
        [
            "{0} | Enchantment | You may play any number of lands on each of your turns.",
            "{0} | Artifact | Sacrifice a land: You gain 1 life.\nYou may play lands from your graveyard.",
        ],
        "from your graveyard",
        ("any number of lands", "two additional lands"),
    ),
    "land plays that are given": (
        [
            "{0} | Enchantment | You may play lands from your graveyard.",
            "{0} | Artifact | Sacrifice a land: You may play an additional land this turn.",
        ],
        "from your graveyard",
        ("You may play an additional land this turn", "You gain 1 life"),
    ),
    "counters that pay in combat": (
        [
            "{0} | Enchantment | Whenever a creature you control attacks, put a charge counter on this enchantment.\nRemove a charge counter from this enchantment: Add {R}.",
            "{0} | Creature — Ox | Whenever this creature attacks, you may pay {4}{R}. If you do, untap all attacking creatures and after this phase, there is an additional combat phase.",
        ],
        "extra combat",
        ("a creature you control attacks", "you cast a spell"),
    ),
    "mutate": (
        [LEGENDARY_COPIER, "{0} | Creature — Elk | Mutate {2}"],
        "merges over",
        ("Legendary Creature — Ox", "Legendary Creature — Human"),
    ),
    "mana that copies": (
        [
            "{0} | Artifact | {T}: Add {R}. When that mana is spent to cast a red instant or sorcery spell, copy that spell and you may choose new targets for the copy.",
            "{R} | Instant | Copy target instant spell. You may choose new targets for the copy.",
        ],
        "only for red",
        ("{R} | Instant", "{U} | Instant"),
    ),
    "a colored discount takes generic mana": (
        [
            "{0} | Enchantment | Spells you cast cost {W}{U} less to cast.",
            "{W} | Instant | Buyback {1}\nYou gain 1 life.",
        ],
        "for {0}",
        ("less to cast.", "less to cast. This effect reduces only the amount of colored mana you pay."),
    ),
    "the creature that was equipped": (
        [
            "{0} | Artifact — Equipment | Whenever equipped creature dies, return that card to the battlefield under your control if it's a Samurai card.\nEquip {1}",
            "{0} | Artifact | Sacrifice a creature: Add {C}.",
        ],
        "Samurai",
        ("Equip {1}", "Equip {2}"),
    ),
    "power from life that was paid": (
        [
            "{0} | Creature — Ox | This creature gets +X/+0, where X is the amount of life you've lost this turn.",
            "{0} | Artifact | Pay 1 life: Scry 1.",
        ],
        "pay 1 life",
        ("Pay 1 life", "{0}"),
    ),
    "an end step trigger that is copied": (
        [
            "{0} | Enchantment | At the beginning of your end step, untap all artifacts you control.",
            "{0} | Artifact | {T}: Copy target triggered ability you control.",
        ],
        "end step",
        ("all artifacts", "all lands"),
    ),
}


def cards_of(lines):
    return [card(text, types, cost) for cost, types, text in (line.split(" | ") for line in lines)]


def told(loop):
    steps = (*setup_steps(loop.replay), *pass_steps(loop.replay))
    return " ".join([*requirements(loop.replay, loop.proof).requires, *(step.text for step in steps)])


def proven(case):
    cards = cards_of(CASES[case][0])
    return whole_loops(cards, moves=MOVES), {one.name: one for one in cards}.__getitem__


@pytest.mark.parametrize("case", CASES)
def test_it_loops_and_says_what_that_takes(case):
    loops, named = proven(case)
    assert any(CASES[case][1] in told(loop) for loop in loops), [*map(told, loops)]
    assert verify(to_json(loops[0].proof.certificate), named).claim == loops[0].claim


@pytest.mark.parametrize("case", CASES)
def test_its_near_miss_does_not(case):
    lines, _, (old, new) = CASES[case]
    assert any(old in line for line in lines)
    assert not [*map(told, whole_loops(cards_of(line.replace(old, new) for line in lines), moves=MOVES))]


def refusal(certificate, named):
    with pytest.raises(Refusal) as refused:
        verify(to_json(certificate), named)
    return refused.value.fault


def test_a_pass_may_not_pass_the_turn():
    (loop, *_), named = proven("a later chapter")
    written = loop.proof.certificate
    waiting = tuple(move for move in written.setup if move.passes)
    assert refusal(replace(written, pass_=(*written.pass_, *waiting)), named) is Fault.ILLEGAL_MOVE


def test_no_event_is_larger_than_ten():
    (loop, *_), named = proven("an event with a size")
    written = loop.proof.certificate
    setup = tuple(replace(move, size=11) if move.event else move for move in written.setup)
    assert refusal(replace(written, setup=setup), named) is Fault.ILLEGAL_MOVE


def test_cleanup_steps_are_mandatory_only_if_nothing_can_be_declined():
    lines = CASES["cleanup steps"][0]
    forced = whole_loops(cards_of(line.replace("you may draw", "draw") for line in lines), moves=MOVES)
    assert {loop.claim.loop_class for loop in proven("cleanup steps")[0]} == {"net-positive"}
    assert {loop.claim.loop_class for loop in forced} == {"mandatory"}


@pytest.mark.parametrize("price", random.Random(21).sample(range(2, 10), 3))
def test_an_event_is_cut_to_the_least_that_pays(price):
    lines = [line.replace("{3}", f"{{{price}}}") for line in CASES["an event with a size"][0]]
    (loop, *_) = whole_loops(cards_of(lines), moves=MOVES)
    assert [step.event.size for step in loop.replay.line.setup if step.event] == [price + 1]


@pytest.mark.parametrize(("price", "life"), [(1, 41), (2, None)])
def test_a_loop_that_spends_life_gets_at_most_ten_more_for_its_finish(price, life):
    lines = [f"{{0}} | Artifact | Pay {price} life: Add {{C}}.", "{X}{B} | Sorcery | Each opponent loses X life."]
    wins = [loop for loop in whole_loops(cards_of(lines), moves=MOVES) if loop.claim.outcome == "win"]
    assert [40 + loop.replay.line.start.extra_life for loop in wins] == ([life] if life else [])


@pytest.mark.parametrize(("price", "wins"), [(3, True), (18, False)])
def test_a_finish_stops_at_exactly_one_life(price, wins):
    lines = [
        f"{{0}} | Artifact | Pay {price} life: Scry 1.",
        "{0} | Enchantment | At the beginning of your upkeep, if you have exactly 1 life, you win the game.",
    ]
    loops = whole_loops(cards_of(lines), moves=MOVES)
    assert any(loop.claim.wins_by == "upkeep" for loop in loops) == wins
