"""What the graph promises of a mechanic: a set that balances is proposed, and its near miss is not."""

import pytest

from loopfinder.graph.budget import Budget
from loopfinder.graph.chains import Chains
from loopfinder.graph.net import Net
from loopfinder.mechanics.abilities import transitions_of
from loopfinder.oracle import compile_card, ir
from loopfinder.sources import OracleCard, OracleFace

OUTLET = "{2} | Artifact | Sacrifice a creature: Add {B}{B}."
COMES_BACK = "{B} | Creature | {B}: Return this card from your graveyard to the battlefield."
RICH_LAND = " | Land | {T}: Add {C}{C}{C}."
ROCK = "{3} | Artifact | {T}: Add {C}{C}{C}.\n"

# Each has some cards, and a change of words after which they no longer balance.
CASES = {
    "unearth exiles": (
        [OUTLET, COMES_BACK],
        "{B}: Return this card from your graveyard to the battlefield.",
        "Unearth {B}",
    ),
    "a finality counter exiles": ([OUTLET, COMES_BACK], "battlefield.", "battlefield with a finality counter on it."),
    "X is paid for": (
        [RICH_LAND, "{1} | Artifact | {X}{1}: Untap X target lands."],
        "{X}{1}",
        "{X}{X}{X}{1}",
    ),
    "two targets are two in all": (
        [RICH_LAND, "{1} | Artifact | {4}: Untap up to two target lands."],
        "{4}",
        "{5}",
    ),
    "a sacrifice yields its own mana value": (
        [
            "{2} | Enchantment | Sacrifice a Golem: "
            "Add an amount of {B} equal to the sacrificed permanent's mana value.",
            "{3} | Artifact | This artifact is a Golem in addition to its other types.\n"
            "{B}{B}{B}: Return this card from your graveyard to the battlefield.",
        ],
        "{3} | Artifact",
        "{2} | Artifact",
    ),
    "a discount pays no color": (
        [
            ROCK + "{4}: Untap this artifact.",
            "{1} | Enchantment | Activated abilities of artifacts you control cost {2} less to activate.",
        ],
        "{4}:",
        "{2}{U}:",
    ),
    "a spell that exiles itself is gone": (
        [
            "{R} | Sorcery | Add {R}{R}{R}.",
            "{2} | Enchantment | {R}: Return target sorcery card from your graveyard to your hand.",
        ],
        "Add {R}{R}{R}.",
        "Add {R}{R}{R}. Exile Card 0.",
    ),
    "a token that enters tapped": (
        ["{2} | Enchantment | {1}: Create a Treasure token."],
        "a Treasure",
        "a tapped Treasure",
    ),
    "haste for a turn misses what enters later": (
        [
            OUTLET.replace("Add {B}{B}", "Scry 1"),
            COMES_BACK + "\n{T}: Add {B}{B}.",
            "{1} | Enchantment | Creatures you control have haste.",
        ],
        "Creatures you control have haste.",
        "When this enchantment enters, creatures you control gain haste until end of turn.",
    ),
    "what dies must have had the counter": (
        [
            OUTLET,
            "{3} | Enchantment | Whenever a creature you control dies, return it to the battlefield.",
            "{1} | Creature | ",
        ],
        "a creature you control dies",
        "a creature you control with a coin counter on it dies",
    ),
    "each event of a trigger asks for its own counter": (
        [
            OUTLET,
            "{3} | Enchantment | Whenever a creature you control attacks or a creature you control dies, "
            "return it to the battlefield.",
            "{1} | Creature | ",
        ],
        "a creature you control dies",
        "a creature you control with a coin counter on it dies",
    ),
    "the bottom of the library is a place": (
        [
            OUTLET,
            "{1} | Creature | When this creature dies, put it on the bottom of its owner's library.",
            "{2} | Enchantment | {2}: Put the bottom card of your library into your graveyard. "
            "If it's a creature card, put it onto the battlefield.",
        ],
        "put it on the bottom of",
        "shuffle it into",
    ),
    "a discard of one type takes a card of that type": (
        [
            "{2} | Enchantment | Discard a creature card: Add {B}.",
            "{5} | Creature | {B}: Return this card from your graveyard to your hand.",
        ],
        "a creature card",
        "an artifact card",
    ),
    "a prepared spell needs preparing again": (
        [
            "{2} | Creature | This creature enters prepared.\n{1}: This creature becomes prepared."
            " // {R} | Sorcery | Add {R}{R}{R}."
        ],
        "{1}: This creature becomes prepared.",
        "{1}: Scry 1.",
    ),
    "a rider that needs a kind of target": (
        [
            "{2} | Artifact | {T}: Put a charge counter on target enchantment you control. "
            "If it's an Aura, untap this artifact.",
            "{1} | Enchantment — Aura | Enchant land",
        ],
        "Enchantment — Aura | Enchant land",
        "Enchantment | ",
    ),
    "each further target is paid for": (
        [
            "{R} | Sorcery | Choose any number of target creatures you control. "
            "For each of them, create a token that's a copy of that creature.",
            "{2} | Creature | When this creature enters, return target sorcery card from your graveyard to your hand.",
            "{2} | Creature | When this creature enters, add {R}{R}.",
        ],
        "Sorcery | ",
        "Sorcery | This spell costs {2}{R} more to cast for each target beyond the first.\n",
    ),
    "what is drawn and discarded is gone": (
        [
            "{2} | Artifact | {T}: Draw two cards, then discard a card.",
            "{2} | Enchantment | Discard a card: Untap target artifact.",
        ],
        "two cards",
        "a card",
    ),
    "one untap pays for one tap": (
        [
            "{2} | Artifact | This artifact is a Golem in addition to its other types.\n{T}: Add {C}{C}.",
            "{2} | Enchantment | {2}: Untap target artifact.",
        ],
        "{2}: Untap",
        "{2}, Tap an untapped Golem you control: Untap",
    ),
    "the first resolution of a turn comes once": (
        [
            OUTLET.replace("Add {B}{B}", "Scry 1"),
            COMES_BACK,
            "{2} | Enchantment | Whenever a creature dies, you gain 1 life. Add {B}.",
        ],
        "Add {B}.",
        "If this is the first time this ability has resolved this turn, add {B}.",
    ),
    "X has to reach the target's mana value": (
        [
            OUTLET,
            "{B} | Creature | When this creature enters, you get {E}.",
            "{2} | Enchantment | Pay X {E}: Return target creature card with mana value X from your graveyard "
            "to the battlefield.",
        ],
        "{B} | Creature",
        "{1}{B} | Creature",
    ),
    "a trigger's sacrifice yields its own power": (
        [
            "{2} | Enchantment | Whenever a creature enters, you may sacrifice a Golem. If you do, "
            "create a number of Treasure tokens equal to that creature's power.",
            COMES_BACK.replace("Creature", "Creature — Golem").replace("{B} |", " |"),
        ],
        "{B}: Return",
        "{1}{B}: Return",
    ),
    "an Aura has one host": (
        [
            "{1} | Enchantment | {U}: Untap target creature.",
            "{2} | Creature | {T}: You get {E}.",
            "{2} | Creature | {T}, Pay {E}: Add {U}{U}.",
        ],
        "Enchantment | {U}: Untap target",
        "Enchantment — Aura | Enchant creature\n{U}: Untap enchanted",
    ),
    "a spell that is only copied stays on the stack": (
        [
            "{1} | Instant | Return target artifact to its owner's hand.",
            "{0} | Artifact | Flash",
            "{3} | Enchantment | Whenever you cast an artifact spell, copy target instant spell.",
        ],
        "Artifact | Flash",
        "Artifact | ",
    ),
    "what an artifact exiled as it entered is lost when it leaves": (
        [
            "{2} | Artifact | When this artifact enters, you may exile an instant card from your hand.\n"
            "{T}: You may copy the exiled card. If you do, you may cast the copy without paying its mana cost.",
            "{1} | Instant | Untap target artifact.",
        ],
        "Untap target artifact.",
        "Exile target artifact you control, then return it to the battlefield under its owner's control.",
    ),
    "a spell leaves the stack only if it was cast": (
        [
            "{0} | Instant | Add {U}.",
            "{2} | Enchantment | {U}: Copy target instant spell, then return it to its owner's hand.",
        ],
        "{0} | Instant",
        "{1} | Instant",
    ),
    "a token copy is no card to sacrifice": (
        [
            OUTLET.replace("Add {B}{B}", "Scry 1"),
            "{3} | Enchantment | {2}: Create a token that's a copy of target creature you control.",
            "{2} | Creature | Whenever you sacrifice a creature, add {B}{B}.",
        ],
        "you sacrifice a creature",
        "you sacrifice a nontoken creature",
    ),
    "a copy of a permanent spell is a token": (
        [
            OUTLET.replace("Add {B}{B}", "Scry 1"),
            "{B}{B} | Creature | {0}: Return this card from your graveyard to your hand.",
            "{3} | Enchantment | Whenever you cast a creature spell, copy it.\nWhenever a creature dies, add {B}.",
        ],
        "Whenever a creature dies, add {B}.",
        "Whenever a nontoken creature dies, add {B}.",
    ),
    "a permanent does not see itself cast": (
        [
            "{B} | Creature | {0}: Return this creature to its owner's hand.\nWhen you cast this spell, add {B}{B}.",
        ],
        "When you cast this spell",
        "Whenever you cast a creature spell",
    ),
    "a spell is not yet in the graveyard when it is cast": (
        [
            "{R}{R} | Instant | Add {R}{R}{R}.",
            "{3} | Enchantment | Whenever you cast an instant spell, you get {E}.\n"
            "Pay {E}: Return target instant card from your graveyard to your hand.",
        ],
        "you get {E}.\nPay {E}: Return",
        "return",
    ),
    "a card that its own casting returns takes turns with another": (
        [
            "{1} | Artifact | {T}: Add {C}{C}{C}.",
            "{3} | Enchantment | Whenever you cast a spell, return target artifact to its owner's hand.",
        ],
        "{1} | Artifact",
        "{3} | Artifact",
    ),
    "a trigger copies only what it sees": (
        [
            "{3} | Enchantment | Whenever a nontoken creature you control enters, create a token that's a copy of that "
            "creature.",
            "{2} | Legendary Creature | When this creature enters, return target creature card from your graveyard to "
            "the battlefield.",
        ],
        "you control enters",
        "an opponent controls enters",
    ),
    "one card is only one of those that a cost takes": (
        [
            "{2} | Artifact | Sacrifice a Golem: Add {B}{B}{B}.",
            "{3} | Creature | This creature is a Golem in addition to its other types.\n"
            "{B}: Return this card from your graveyard to the battlefield.",
        ],
        "a Golem: Add",
        "two Golems: Add",
    ),
    "a new object has lost its Aura": (
        [
            '{1} | Enchantment — Aura | Enchant creature\nEnchanted creature has "{T}: Add {U}{U}."',
            "{2} | Creature | Haste\n{U}: Untap this creature.",
        ],
        "Untap this creature.",
        "Exile this creature, then return it to the battlefield under its owner's control.",
    ),
    "a card that lends from exile does nothing else": (
        [
            "{2} | Artifact | This artifact has all activated abilities of all Golems you control.\n"
            "{5}: Exile target creature card from a graveyard.",
            "{2} | Creature | This creature is a Golem in addition to its other types.\n{T}: Add {C}{C}.\n"
            "Whenever you tap a noncreature artifact for mana, untap it.",
        ],
        "all Golems you control",
        "all creature cards exiled with it",
    ),
    "counters that were paid for do not come back with the card": (
        [
            "{0} | Artifact | Multikicker {2}\nThis artifact enters with a charge counter on it for each time it was "
            "kicked.\n{T}: Add {C} for each charge counter on this artifact.",
            "{2} | Enchantment | {2}: Untap target artifact.",
        ],
        "Untap target artifact.",
        "Exile target artifact you control, then return it to the battlefield under its owner's control.",
    ),
    "a fixed pump is not a growing one": (
        [
            "{2} | Enchantment | Sacrifice a Golem: Add an amount of {B} equal to the sacrificed creature's power.",
            "{3} | Creature | This creature is a Golem in addition to its other types.\nThis creature gets +2/+2.\n"
            "{B}{B}{B}: Return this card from your graveyard to the battlefield.",
        ],
        "+2/+2",
        "+1/+1",
    ),
    "the greatest power is one that the deck has": (
        [
            "{2} | Creature | {T}: Add an amount of {G} equal to the greatest power among creatures you control.",
            "{2} | Enchantment | {G}: Untap target creature.",
        ],
        "{G}: Untap",
        "{3}{G}: Untap",
    ),
    "turning face up is an event": (
        [
            "{1} | Creature | {U}{U}: Turn target creature face down, then turn it face up.",
            "{2} | Enchantment | Whenever a permanent you control is turned face up, add {U}{U}.",
        ],
        "add {U}{U}",
        "add {U}",
    ),
    "what was animated comes back as it was printed": (
        [
            OUTLET.replace("{2} | Artifact", "{2} | Enchantment"),
            "{B} | Artifact | {B}: Return this card from your graveyard to the battlefield.",
            "{2} | Enchantment | {1}: Target artifact becomes a 1/1 artifact creature until end of turn.",
        ],
        "{1}: Target",
        "{2}: Target",
    ),
    "a clone of a legend does not stay beside it": (
        [
            "{2} | Legendary Creature | When this creature enters, untap up to three lands.",
            "{1} | Creature | You may have this creature enter as a copy of any creature on the battlefield.",
            "{2} | Enchantment | Whenever a creature you control dies, return it to its owner's hand.",
        ],
        "Legendary Creature",
        "Creature",
    ),
    "leave to cast a card is for that card": (
        [
            "{R} | Instant | Add {R}{R}{R}.",
            "{2} | Enchantment | {R}: You may cast target instant card from your graveyard this turn.",
        ],
        "{R}: You",
        "{R}{R}{R}: You",
    ),
    "a trigger is doubled only where it was set off": (
        [
            OUTLET.replace("Add {B}{B}", "Scry 1"),
            "{B} | Creature | {B}{B}: Return this card from your graveyard to the battlefield.\n"
            "When this creature dies, add {B}.",
            "{4} | Enchantment | If a creature dying causes a triggered ability of a permanent you control to trigger, "
            "that ability triggers an additional time.",
        ],
        "{B}{B}: Return",
        "{B}{B}{B}: Return",
    ),
    "a mode may be limited to once a turn": (
        [
            OUTLET.replace("Add {B}{B}", "Scry 1"),
            COMES_BACK,
            "{3} | Enchantment | Whenever a creature you control enters, choose one —\n• Add {B}.\n• Draw a card.",
        ],
        "choose one —",
        "choose one that hasn't been chosen this turn —",
    ),
    "discounts take off no more than the generic mana": (
        [
            "{2} | Artifact | Sacrifice a Golem: Scry 1.\nGolem spells you cast cost {1} less to cast.",
            "{2} | Creature | This card is a Golem in addition to its other types.\n"
            "{0}: Return this card from your graveyard to your hand.",
            "{2} | Enchantment | Creature spells you cast cost {1} less to cast.",
        ],
        "{2} | Creature",
        "{1}{B} | Creature",
    ),
    "a copy that is not legendary is not copied again": (
        [
            "{2} | Legendary Creature | Sacrifice this creature: Scry 1.",
            "{4} | Enchantment | Whenever a creature you control dies, "
            "create a token that's a copy of that creature, except it's not legendary.",
        ],
        "Whenever a creature",
        "Whenever a legendary creature",
    ),
    "each attacker counts": (
        [
            "{2} | Artifact | Whenever a creature you control attacks, you get {E}.",
            "{2} | Enchantment | Pay five {E}: After this phase, there is an additional combat phase.",
        ],
        "a creature you control attacks",
        "one or more creatures you control attack",
    ),
}

PLAIN_OUTLET = OUTLET.replace("Add {B}{B}", "Scry 1")
CLONE = "{3} | Creature | You may have this creature enter as a copy of any creature on the battlefield."
DOUBLER = (
    "{4} | Enchantment | If one or more tokens would be created under your control, "
    "twice that many of those tokens are created instead."
)

# In each of these, one chain takes every card, and after the change of words none does.
WHOLE = {
    "a card that returns itself is the one to discard": (
        [
            "{2} | Artifact | Discard a card: Add {B}.",
            "{4} | Creature | {B}: Return this card from your graveyard to your hand.",
        ],
        "{B}: Return",
        "{1}{B}: Return",
    ),
    "a doubled draw pays for two discards": (
        [
            "{2} | Artifact | Discard two cards: Untap target creature.",
            "{2} | Creature | {T}: Draw a card.",
            "{2} | Enchantment | If you would draw a card, draw two cards instead.",
        ],
        "Discard two",
        "Discard three",
    ),
    "a cast in an opponent's turn takes flash": (
        [
            "{2} | Enchantment | Whenever you cast a spell during an opponent's turn, "
            "return target creature you control to its owner's hand.",
            "{2} | Enchantment | You may cast creature spells as though they had flash.",
            "{1} | Creature | When this creature enters, add {C}.",
            "{1} | Creature | When this creature enters, add {G}.",
        ],
        "creature spells as",
        "sorcery spells as",
    ),
    "a free equip does not hide the mana that its Equipment makes": (
        [
            '{2} | Artifact — Equipment | Equipped creature has "Sacrifice this creature: Add {C}{C}{C}."\nEquip {0}',
            "{2} | Enchantment | {3}: Create a 1/1 white Ox creature token.",
        ],
        "{3}: Create",
        "{4}: Create",
    ),
    "two copies of a card can both be tapped for its cost": (
        [
            "{2} | Creature — Ox | Tap two untapped Oxen you control: Copy target triggered ability you control. "
            "Activate only once each turn.",
            "{2} | Enchantment | Whenever a nontoken Ox you control enters, create two tokens that are copies of it.",
        ],
        "two tokens that are copies",
        "a token that's a copy",
    ),
    "damage from any source of yours": (
        [
            "{4} | Creature | Whenever a source you control deals noncombat damage to an opponent, draw a card.",
            "{4} | Creature | Whenever you draw a card, this creature deals 1 damage to any target.\n{T}: Draw a card.",
        ],
        "noncombat",
        "combat",
    ),
    "more energy": (
        [
            "{2} | Creature | Pay {E}{E}: Exile this creature, then return it to the battlefield under your control.",
            "{2} | Artifact | Whenever a creature you control enters, you get {E}.",
            "{2} | Artifact | If you would get one or more {E}, you get that many plus one {E} instead.",
        ],
        "Pay {E}{E}:",
        "Pay {E}{E}{E}:",
    ),
    "an attacker that is new each combat needs haste": (
        [
            "{2} | Enchantment — Aura | Enchant creature\nWhen enchanted creature deals combat damage to a player, "
            "sacrifice it. After this phase, there is an additional combat phase.",
            "{2} | Creature | Whenever this creature attacks, create a 1/1 red Goblin creature token.",
            "{1} | Enchantment | Creatures you control have haste.",
        ],
        "have haste",
        "have trample",
    ),
    "attacking taps": (
        [
            "{2} | Creature | Trample\nWhenever this creature becomes tapped, you get {E}.",
            "{2} | Enchantment | Pay {E}: After this phase, there is an additional combat phase.",
        ],
        "Trample",
        "Vigilance",
    ),
    "a search takes a card from any of its zones": (
        [
            PLAIN_OUTLET,
            "{2} | Enchantment — Aura | Enchant creature\n"
            "When enchanted creature dies, return that card to the battlefield under your control.",
            "{6} | Creature | When this creature enters, you may search your graveyard, hand, and/or library for an "
            "Aura card and put it onto the battlefield attached to this creature.",
        ],
        "your graveyard, hand, and/or library",
        "your library",
    ),
    "an Aura that enters becomes attached": (
        [
            "{1} | Enchantment — Aura | Enchant creature\n{1}: Return this Aura to its owner's hand.",
            "{2} | Enchantment | Whenever an Aura you control becomes attached to a creature you control, add {C}{C}.",
        ],
        "{1}: Return",
        "{2}: Return",
    ),
    "a land that may enter untapped": (
        [
            " | Land | This land enters tapped unless you control an Island.\n{T}: Add {C}{C}{C}.",
            "{2} | Enchantment | {3}: Exile target land you control, then return it to the battlefield.",
        ],
        " unless you control an Island",
        "",
    ),
    "a creature of X counters may die as it enters": (
        [
            "{X} | Creature — Ooze | This creature enters with X +1/+1 counters on it.",
            "{2} | Enchantment | Whenever an Ooze you control dies, return it to its owner's hand.",
        ],
        "X +1/+1 counters",
        "two +1/+1 counters",
    ),
    "a creature that is shrunk dies as it enters": (
        [
            "{0} | Creature | When this creature dies, return it to its owner's hand.",
            "{4} | Enchantment | All creatures get -1/-1.",
        ],
        "-1/-1",
        "-1/-0",
    ),
    "a card can be saved from its own exile": (
        [
            PLAIN_OUTLET,
            COMES_BACK + "\nWhen this creature dies, exile it and create a Treasure token.",
        ],
        "{B}: Return",
        "{B}{B}: Return",
    ),
    "what was sacrificed is in the graveyard": (
        [
            PLAIN_OUTLET,
            "{3} | Enchantment | Whenever you sacrifice a creature, return it to its owner's hand.",
            "{B} | Creature | When this creature enters, add {B}.",
        ],
        "{B} | Creature",
        "{1}{B} | Creature",
    ),
    "a milled card can leave the graveyard": (
        [
            "{2} | Artifact | {1}: Put target card from your graveyard on the bottom of your library.",
            "{2} | Enchantment | Whenever one or more cards leave your graveyard, mill a card. Add {C}.",
        ],
        "mill a card.",
        "scry 1.",
    ),
    "a keyword counter can be kept off": (
        [
            "{5} | Creature | Sacrifice this creature: Add {G}.",
            "{4} | Enchantment | Whenever a creature you control without flying dies, "
            "return it to the battlefield with a flying counter on it.",
            "{3} | Enchantment | Counters can't be put on creatures.",
        ],
        "put on creatures",
        "put on lands",
    ),
    "what replaces an event follows from it": (
        [
            "{4} | Enchantment | If you would gain life, draw that many cards instead.",
            "{4} | Enchantment | Whenever you draw a card, you gain 1 life.",
        ],
        "you gain 1 life",
        "you lose 1 life",
    ),
    "a Curse may be on you": (
        [
            "{2} | Enchantment — Aura | Enchant player\n"
            "Whenever a creature enchanted player controls enters, you gain 1 life.",
            "{4} | Enchantment | Whenever you gain life, create a 1/1 white Cat creature token.",
        ],
        "1/1 white Cat creature",
        "Clue",
    ),
    "a trigger may ask what was cast": (
        [
            "{3} | Enchantment | Whenever a creature you control enters, if you control a land, "
            "create a 2/2 black Zombie creature token."
        ],
        "if you control a land",
        "if you cast it",
    ),
    "a trigger may ask what had counters": (
        [
            PLAIN_OUTLET,
            "{3} | Enchantment | Whenever a creature you control dies, if you control a land, "
            "create a 1/1 green Elf creature token.",
        ],
        "if you control a land",
        "if it had one or more +1/+1 counters on it",
    ),
    "what dies modified has to be modified again": (
        [
            PLAIN_OUTLET,
            "{3} | Enchantment | Whenever a modified creature you control dies, create a 1/1 green Elf creature token.",
            "{1} | Artifact — Equipment | Equip {0}",
        ],
        "Equip {0}",
        "Equip {1}",
    ),
    "to equip takes the Equipment off": (
        [
            "{3} | Artifact — Equipment | Whenever this Equipment becomes unattached from a permanent, "
            "sacrifice that permanent.\nEquip {1}",
            "{3} | Enchantment | Whenever a creature you control dies, create a 1/1 green Elf creature token. Add {C}.",
        ],
        "Equip {1}",
        "Equip {2}",
    ),
    "a trigger sees where a spell was cast from": (
        [
            "{2} | Creature | {0}: Return this creature to its owner's hand.",
            "{2} | Enchantment | Whenever you cast a spell from your hand, add {C}{C}.",
        ],
        "from your hand",
        "from anywhere other than your hand",
    ),
    "energy is counters that you get": (
        [
            "{3} | Enchantment | Whenever you get one or more {E}, you gain 1 life.",
            "{3} | Enchantment | Whenever you gain life, you get {E}.",
        ],
        "you get {E}.",
        "scry 1.",
    ),
    "infect puts counters on a player": (
        [
            "{5} | Creature | Infect\nWhenever you put one or more counters on a permanent or player, "
            "this creature deals 1 damage to target opponent."
        ],
        "Infect",
        "Menace",
    ),
    "a chosen color is no creature type": (
        [
            "{1} | Creature | {0}: Return this creature to its owner's hand.",
            "{2} | Enchantment | Whenever you cast a blue spell, add {C}.",
            "{2} | Artifact | As this artifact enters, choose a color.\nAll cards that aren't on the battlefield, "
            "spells, and permanents are the chosen color in addition to their other colors.",
        ],
        "a blue spell",
        "an Elf spell",
    ),
    "an Aura changes the type of what it can enchant": (
        [
            ROCK.strip(),
            "{2} | Enchantment | {2}: Untap target creature.",
            "{2} | Enchantment — Aura | Enchant artifact\n"
            "Enchanted permanent is a creature with base power and toughness 5/5 in addition to its other types.",
        ],
        "Enchant artifact",
        "Enchant land",
    ),
    "a type that is replaced is lost": (
        [
            "{4} | Creature — Rogue | When this creature enters, you may exile target non-Rogue creature you control, "
            "then return that card to the battlefield under your control.",
            "{5} | Enchantment | As this enchantment enters, choose a creature type.\n"
            "Creatures you control are the chosen type.",
        ],
        "the chosen type.",
        "the chosen type in addition to their other types.",
    ),
    "an exact size takes a card that gives it": (
        [
            "{2} | Enchantment | Whenever a 2/2 creature you control enters, create a 1/1 green Elf creature token.",
            "{5} | Enchantment | Creatures you control have base power and toughness 2/2.",
        ],
        "have base power and toughness 2/2",
        "have trample",
    ),
    "only a copy has the type that copying adds": (
        [
            "{3} | Enchantment | {B}{B}: Create a token that's a copy of target creature you control, "
            "except it's an artifact in addition to its other types.",
            "{2} | Enchantment | Sacrifice an artifact: Add {B}.",
            "{2} | Creature | When this creature dies, add {B}.",
        ],
        ", except it's an artifact in addition to its other types",
        "",
    ),
    "a doubler doubles token copies": (
        [
            "{2} | Artifact | {3}: Create a token that's a copy of this artifact.",
            "{2} | Enchantment | Sacrifice an artifact: Add {C}{C}.",
            DOUBLER,
        ],
        "{3}: Create",
        "{5}: Create",
    ),
    "three times is two more": (
        [
            "{2} | Enchantment | {3}: Create a Treasure token.",
            DOUBLER.replace("twice", "three times"),
        ],
        "three times",
        "twice",
    ),
    "a copy of a legend is gone before it can be sacrificed": (
        [
            OUTLET,
            "{3} | Enchantment | {B}{B}{B}: Create a token that's a copy of target creature you control.",
            "{2} | Creature | When this creature enters, add {B}.",
        ],
        "{2} | Creature",
        "{2} | Legendary Creature",
    ),
    "a legendary token replaces the last": (
        [
            "{3} | Enchantment | {1}: Create Rex, a legendary 2/2 green Wolf creature token.",
            "{2} | Enchantment | Whenever a creature dies, add {C}.",
        ],
        "Rex, a legendary",
        "a",
    ),
    "a permanent sees its own copy enter": (
        [
            "{2} | Creature | Whenever another creature enters, add {R}{R}.",
            "{3} | Enchantment | {R}{R}: Create a token that's a copy of target creature you control.",
        ],
        "another creature",
        "another nontoken creature",
    ),
    "a second of a card is another to the first": (
        ["{2} | Creature | {T}: Untap another target creature.", CLONE],
        "{2} | Creature",
        "{2} | Legendary Creature",
    ),
    "a clone leaves as its model": (
        [
            PLAIN_OUTLET,
            "{5} | Creature — Elk | When this creature dies, return target Ooze card from your graveyard "
            "to the battlefield.",
            CLONE.replace("Creature", "Creature — Ooze"),
        ],
        "Creature — Ooze",
        "Creature",
    ),
    "a clone goes where its model would": (
        [
            "{5} | Creature — Elk | When this creature enters, return target Ooze card from your graveyard "
            "to the battlefield.\nWhen this creature enters, sacrifice it.",
            CLONE.replace("Creature", "Creature — Ooze"),
        ],
        "sacrifice it",
        "scry 1",
    ),
    "a trigger can wait on the stack to be copied": (
        [
            "{2} | Artifact | {T}: Copy target triggered ability you control.",
            "{4} | Enchantment | When this enchantment enters, untap target artifact.",
        ],
        "untap target artifact",
        "untap target land",
    ),
    "a copy of a spell pays nothing for X": (
        [
            "{3} | Creature | When this creature enters, copy target sorcery spell.",
            "{X}{X}{R} | Sorcery | Create X tokens that are copies of target creature you control.",
        ],
        "target sorcery",
        "target instant",
    ),
    "flash lets a permanent be cast above a spell": (
        [
            "{U} | Creature | Return this creature to its owner's hand: Copy target instant spell.",
            "{5} | Instant | Add {U}.",
            "{4} | Enchantment | You may cast spells as though they had flash.",
        ],
        "cast spells",
        "cast artifact spells",
    ),
    "a land is played once a turn": (
        [
            " | Land | {T}, Return this land to its owner's hand: Add {C}{C}.",
            "{1} | Enchantment | You may play any number of lands on each of your turns.",
        ],
        "any number of lands",
        "an additional land",
    ),
    "a skipped turn uses an extra one up": (
        [
            "{7} | Creature | When this creature enters, you gain 1 life.\n"
            "When this creature leaves the battlefield, you take an extra turn after this one.",
            "{3} | Enchantment | At the beginning of your end step, exile target creature you control, "
            "then return that card to the battlefield under its owner's control.",
        ],
        "you gain 1 life",
        "you skip your next turn",
    ),
    "a discount may be for buyback alone": (
        [
            "{R} | Sorcery | Buyback {2}\nAdd {R}.",
            "{3} | Artifact | Buyback costs cost {2} less.",
        ],
        "Buyback {2}",
        "Buyback {3}",
    ),
    "an ability may discount itself": (
        [ROCK + "{4}: Untap this artifact. This ability costs {1} less to activate if you control an Island."],
        "{4}",
        "{5}",
    ),
    "convoke pays with creatures": (
        ["{G} | Instant | Convoke\nBuyback {1}\nCreate two 1/1 green Saproling creature tokens."],
        "two 1/1 green Saproling creature tokens",
        "a 1/1 green Saproling creature token",
    ),
    "a spell may be given buyback": (
        [
            "{2} | Enchantment | {2}: The next time you cast an instant or sorcery spell from your hand this turn, "
            "put that card into your hand instead of into your graveyard as it resolves.",
            "{R} | Sorcery | Add {R}{R}{R}.",
        ],
        "{2}: The",
        "{3}: The",
    ),
    "a card on top can be played from exile": (
        [
            "{0} | Artifact | {T}: Put this artifact on top of its owner's library.",
            "{3} | Enchantment | {0}: Exile the top card of your library. You may play that card this turn.",
        ],
        " You may play that card this turn.",
        "",
    ),
    "the top of the library can pay a cost": (
        [
            "{1} | Artifact | {1}, Exile the top card of your library: You gain 1 life.",
            "{2} | Enchantment | Whenever you gain life, add {C}.",
        ],
        "{1}, Exile",
        "{2}, Exile",
    ),
    "redirected damage is dealt": (
        [
            "{5} | Creature | Indestructible\nWhenever this creature is dealt damage, it deals 1 damage to you.",
            "{5} | Artifact — Equipment | All damage that would be dealt to you is dealt to equipped creature "
            "instead.\nEquip {3}",
        ],
        "Indestructible",
        "Defender",
    ),
    "lifelink gains as much as is dealt": (
        ["{4} | Creature | Lifelink\nPay 20 life: This creature deals 20 damage to any target."],
        "deals 20",
        "deals 19",
    ),
    "toughness pays for -1/-1 counters": (
        [
            "{2} | Creature | Put a -1/-1 counter on this creature: Untap this creature.\n"
            "{T}: This creature gets +1/+1 until end of turn."
        ],
        "+1/+1",
        "+1/+0",
    ),
    "proliferating renews the counters that a card spends": (
        [
            "{2} | Artifact | Remove a charge counter from this artifact: Add {C}{C}.",
            "{2} | Enchantment | {2}: Proliferate.",
        ],
        "{2}: Prol",
        "{3}: Prol",
    ),
    "what cannot be paid is not paid": (
        [
            "{G} | Creature | When this creature enters, pay {E}{E}. If you can't, return this creature to its "
            "owner's hand and add {G}."
        ],
        "{G} | Creature",
        "{1}{G} | Creature",
    ),
    "a manifested card is a creature": (
        [
            PLAIN_OUTLET,
            "{3} | Creature | Whenever another creature you control dies, manifest the top card of your library.",
        ],
        "manifest the top card of your library",
        "mill a card",
    ),
    "a new planeswalker has only its printed loyalty": (
        [
            "{4} | Planeswalker | −3: Exile target planeswalker you control, then return it to the battlefield.",
        ],
        "−3",
        "−4",
    ),
}


def face(name, line):
    cost, kind, text = (part.strip(" ") for part in line.split("|"))
    size = ("0" if cost == "{X}" else "1") if "Creature" in kind else None
    return OracleFace(name, cost, kind, text, size, size, "3" if "Planeswalker" in kind else None)


def card(number, line):
    name, faces = f"Card {number}", line.split(" // ")
    layout = "prepare" if faces[1:] else "normal"
    compiled = compile_card(OracleCard(name, tuple(face(name, one) for one in faces), layout=layout))
    assert not [node.text for node in compiled.nodes if isinstance(node, ir.Unread | ir.Opaque)]
    return compiled


def proposed(lines):
    cards = [card(number, line) for number, line in enumerate(lines)]
    return Chains(Net(transitions_of(cards))).of_size(len(cards), Budget(20_000))


def test_a_door_is_unlocked_once_unless_its_room_comes_back():
    door = "{1} | Enchantment — Room | When you unlock this door, add {B}{B}{B}."
    room = compile_card(
        OracleCard("Card 0", (face("Hall", door), face("Attic", "{7} | Enchantment — Room | ")), layout="split")
    )
    bounce = card(1, "{2} | Artifact | {1}: Return target enchantment to its owner's hand.")
    for cards, loops in (([room], False), ([room, bounce], True)):
        assert bool(Chains(Net(transitions_of(cards))).of_size(2, Budget(20_000))) == loops


@pytest.mark.parametrize("case", CASES)
def test_the_set_is_proposed(case):
    assert proposed(CASES[case][0])


@pytest.mark.parametrize("case", CASES)
def test_its_near_miss_is_not(case):
    lines, old, new = CASES[case]
    assert any(old in line for line in lines)
    assert not proposed([line.replace(old, new) for line in lines])


def takes_every_card(lines):
    return any(chain.cards.bit_count() == len(lines) for chain in proposed(lines))


@pytest.mark.parametrize("case", WHOLE)
def test_a_chain_takes_every_card(case):
    assert takes_every_card(WHOLE[case][0])


@pytest.mark.parametrize("case", WHOLE)
def test_no_chain_takes_every_card_of_its_near_miss(case):
    lines, old, new = WHOLE[case]
    assert any(old in line for line in lines)
    assert not takes_every_card([line.replace(old, new) for line in lines])


@pytest.mark.parametrize(("text", "loops"), [("Scry 1.", True), ("Counter target spell.", False)])
def test_a_counterspell_cannot_bring_its_own_target_back(text, loops):
    lines = [
        "{U} | Instant | Add {U}{U}.",
        "{U} | Instant | Add {U}{U}. " + text,
        "{2} | Enchantment | Whenever you cast a spell, return target card from your graveyard to your hand.",
    ]
    casts = ({t.casts.cards for t in chain.firing if t.casts} for chain in proposed(lines))
    assert ({0b01, 0b10} in casts) == loops
