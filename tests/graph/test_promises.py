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
            "{R} | Instant | Add {R}{R}.",
            "{3} | Enchantment | Whenever you cast an instant spell, you get {E}.\n"
            "Pay {E}: Return target instant card from your graveyard to your hand.",
        ],
        "you get {E}.\nPay {E}: Return",
        "return",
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


def face(name, line):
    cost, kind, text = (part.strip(" ") for part in line.split("|"))
    size = "1" if "Creature" in kind else None
    return OracleFace(name, cost, kind, text, size, size)


def card(number, line):
    name, faces = f"Card {number}", line.split(" // ")
    layout = "prepare" if faces[1:] else "normal"
    compiled = compile_card(OracleCard(name, tuple(face(name, one) for one in faces), layout=layout))
    assert not [node for node in compiled.nodes if isinstance(node, ir.Unread | ir.Opaque)]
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


@pytest.mark.parametrize(("text", "loops"), [("Scry 1.", True), ("Counter target spell.", False)])
def test_a_counterspell_cannot_bring_its_own_target_back(text, loops):
    lines = [
        "{U} | Instant | Add {U}{U}.",
        "{U} | Instant | Add {U}{U}. " + text,
        "{2} | Enchantment | Whenever you cast a spell, return target card from your graveyard to your hand.",
    ]
    casts = ({t.casts.cards for t in chain.firing if t.casts} for chain in proposed(lines))
    assert ({0b01, 0b10} in casts) == loops
