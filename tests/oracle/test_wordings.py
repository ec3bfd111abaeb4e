"""Wordings of events, conditions, amounts, nouns and static abilities, each with a telling part of its reading."""

import pytest
from game.tabletop import card

from loopfinder.oracle import show, unread

READINGS = {
    "{1}: Scry 1 if you control an Urza's Mine.": "<mine urza's controller=YOU>",
    "{1}: Scry 1 if each player has 10 or less life.": "PerPlayer(PLAYERS, Not(",
    "{1}: Scry 1 if you have more cards in hand than each opponent.": "fold=greatest",
    "{1}: Scry 1 if an artifact was put into your graveyard from the battlefield this turn.": "origin=battlefield",
    "{1}: Scry 1 if another Elf entered the battlefield under your control this turn.": "among=SELF",
    "{1}: Scry 1. Activate only before attackers are declared.": "During(step=upkeep)",
    "{1}: Scry X, where X is the number of kinds of counters on this creature.": "Distinct(kinds of counters, SELF)",
    "{1}: Tap target blue or black noncreature permanent.": "non-creature <blue>|<black>",
    "{1}: Tap target creature with total power and toughness 5 or less.": "+ Stat(toughness, of=CANDIDATE)) <= 5",
    "{1}: Counter target spell that targets you.": "Is(YOU, TargetsOf(CANDIDATE))",
    "{1}: Prevent all combat damage target creature would deal this turn.": "source=Target(<creature>)",
    "Whenever two or more creatures attack, scry 1.": "(Count(<attacking creature>) >= 2), batch",
    "Whenever this creature deals 4 or more damage, scry 1.": "provided=(THAT_MUCH >= 4)",
    "Whenever you cast a spell that's both red and white, scry 1.": "<red white zone=None>",
    "Whenever you gain life or draw your second card each turn, scry 1.": "Triggered([On(draw, who=YOU)]",
    "Whenever a land enters under an opponent's control, scry 1.": "who=OPPONENTS, to=battlefield",
    "Whenever you or a land you control becomes the target of a spell or ability an opponent controls, counter that"
    " spell or ability.": "who=OPPONENTS)], [CounterSpell(THAT_SOURCE)]",
    "Whenever you cast a spell that targets only a single creature, create a token that's a copy of that creature.":
        "Create(<among=TargetsOf(THAT)>)",
    "When this creature enters, tap target creature. If evidence was collected, put a stun counter on it.":
        "AddCounters(stun, on=Target(<creature>))",
    "{1}: Target opponent sacrifices a creature with the least power among creatures they control.":
        "Choose(<creature controller=Target(OPPONENTS)",
    "{1}: Exile up to two target cards from a single graveyard.": "total=Total(owner, same)",
    "{1}: Tap target creature named Ord, the Late Sleeper.": "Called(Ord, the Late Sleeper)",
    "{1}: Draw a card unless target player pays {X}, where X is this creature's power.": "times=Stat(power)",
    "{1}: Tap target untapped white or blue creature.": "<creature untapped <white>|<blue>>",
    "The second spell you cast each turn costs {1} less to cast.": "who=YOU)) == 1)",
    "The first spell you cast each turn has cascade.": "limit=1",
    "Each spell costs {3} more to cast except during its controller's turn.": "Not(During(turn=THAT_PLAYER))",
    "This creature enters tapped unless it's your first, second, or third turn of the game.": "TURN_NUMBER <= 3",
    "This creature enters with your choice of a flying counter or a reach counter on it.": "AddCounters(reach)",
    "This creature has flying as long as it's tapped. Otherwise, it has reach.": "condition=Not(Is(SELF, <tapped",
    "This creature has flying if you control an Elf and haste if you control a Goblin.":
        "<goblin controller=YOU>",
    "All creatures able to block this creature do so.": "Keyword(must be blocked)",
    "Players can't activate planeswalkers' loyalty abilities.": "detail=[loyalty]",
    "During your turn, spells you cast with mana value X or less have cascade, where X is your life total.": None,
    "This creature can't be blocked by creatures that are asleep.": "Keyword(evasion)",
    "This creature can't block unless you are winning.": "Keyword(can't block some)",
    "Green creatures can't attack you unless their controller pays {1} for each.": "opponents only",
    "If a spell or ability an opponent controls causes you to discard this card, draw a card instead.":
        "opponents only",
    "{1}: Put this creature's +1/+1 counters onto target creature.": "count=Counters(+1/+1)",
    "Whenever you cast a spell while this card is exiled, you gain 1 life.": "zone=exile)",
    "You may play cards you don't own with hay counters on them from exile.": None,
    "As an additional cost to cast this spell, you may pay {G} any number of times.": None,
    "{1}, Exile a card from your hand: Counter target spell if it has the same name as that card.": None,
}  # fmt: skip


@pytest.mark.parametrize("text", READINGS)
def test_a_wording(text):
    compiled = card(text, whole=False)
    assert unread(compiled) if READINGS[text] is None else not unread(compiled) and READINGS[text] in show(compiled)
