"""For each way that a loop can work, one that does and a near miss that must not be proven."""

import pytest
from game.tabletop import card, relic
from starter import compiled, loops_of, results, reworded, whole_loops

from loopfinder.analysis.card_set import find
from loopfinder.game.table import Table
from loopfinder.search.start import pieces_of

# mechanism: (a loop, what it piles up, a near miss)
MECHANISMS = {
    "colored mana": (
        "Great Whale + Deadeye Navigator", {"mana"}, "Pemmin's Aura + Llanowar Elves"
    ),
    "casting from the graveyard": (
        "Gravecrawler + Rooftop Storm + Carrion Feeder", {"counters", "power"}, "Gravecrawler + Carrion Feeder"
    ),
    "undying": ("Young Wolf + Solemnity + Thermopod", {"mana"}, "Young Wolf + Thermopod"),
    "persist": (
        "Putrid Goblin + Vizier of Remedies + Skirk Prospector", {"mana"}, "Putrid Goblin + Skirk Prospector"
    ),
    "afterlife": (
        "Ministrant of Obligation + Nim Deathmantle + Ashnod's Altar", {"mana"},
        "Diregraf Ghoul + Nim Deathmantle + Ashnod's Altar",
    ),
    "trigger doublers": (
        "Reassembling Skeleton + Pitiless Plunderer + Teysa Karlov + Goblin Bombardment", {"opponent_life"},
        "Reassembling Skeleton + Pitiless Plunderer + Goblin Bombardment",
    ),
    "gain and drain": (
        "Marauding Blight-Priest + Exquisite Blood", {"opponent_life", "life"},
        "Marauding Blight-Priest + Sanguine Bond",
    ),
    "copying and untapping": (
        "Splinter Twin + Pestermite", {"creature_tokens"}, "Splinter Twin + Soul Warden"
    ),
    "summoning sickness": (
        "Presence of Gond + Midnight Guard", {"creature_tokens"}, "Presence of Gond + Cryptolith Rite"
    ),
    "cost reducers": ("Power Artifact + Grim Monolith", {"mana"}, "Heartstone + Grim Monolith"),
    "restricted mana": ("Misthollow Griffin + Food Chain", {"mana"}, "Reassembling Skeleton + Food Chain"),
    "the library as a bound": (
        "Niv-Mizzet, the Firemind + Ophidian Eye", {"opponent_life", "cards_drawn"}, "Shivan Hellkite + Ophidian Eye"
    ),
    "acting with a trigger on the stack": (
        "Fiend Hunter + Sun Titan + Thermopod", {"mana"}, "Fiend Hunter + Thermopod"
    ),
    "delayed triggers": (
        "Saffi Eriksdotter + Sun Titan + Thermopod", {"mana"}, "Saffi Eriksdotter + Eternal Witness + Viscera Seer"
    ),
    "extra combats": (
        "Aggravated Assault + Bear Umbra", {"combats", "opponent_life"}, "Aggravated Assault + Sol Ring"
    ),
}  # fmt: skip


@pytest.mark.parametrize("mechanism", MECHANISMS)
def test_a_loop_is_proven(mechanism):
    names, piles_up, _ = MECHANISMS[mechanism]
    assert results(loops_of(names)) >= piles_up


@pytest.mark.parametrize("mechanism", MECHANISMS)
def test_its_near_miss_is_not(mechanism):
    assert whole_loops(compiled(MECHANISMS[mechanism][2]), moves=250) == []


def test_commander_tax_ends_a_loop_that_any_fixed_number_of_passes_would_survive():
    name = "Rograkh, Son of Rohgahh"
    assert whole_loops(compiled(f"{name} + Ashnod's Altar"), [name]) == []


def test_a_limit_each_turn_breaks_a_loop():
    limited = reworded(
        "Midnight Guard", "untap this creature.", "untap this creature. This ability triggers only once each turn."
    )
    assert whole_loops([limited, *compiled("Presence of Gond")]) == []


def test_a_condition_that_will_stop_holding_breaks_a_loop():
    def capped(limit):
        return reworded("Midnight Guard", "enters, untap", f"enters, if you control {limit} creatures, untap")

    assert whole_loops([capped("nine or fewer"), *compiled("Presence of Gond")]) == []
    assert whole_loops([capped("two or more"), *compiled("Presence of Gond")])


def test_unread_static_text_leaves_a_loop_unconfirmed():
    odd = reworded("Midnight Guard", "untap this creature.", "untap this creature.\nTokens are slightly ajar.")
    assert whole_loops([odd, *compiled("Presence of Gond")]) == []


def test_props_are_the_fewest_that_work():
    (loop, *_) = (loop for loop in loops_of("Staff of Domination + Priest of Titania") if "mana" in loop.replay.gains)
    assert [(prop.count, "elf" in prop.face.words) for prop in loop.replay.line.start.props] == [(4, True)]


def test_a_bystander_is_left_out():
    assert loops_of("Power Artifact + Grim Monolith + Serra Angel") == []


def test_a_cost_that_depends_on_the_spell_is_paid_in_full():
    citadel = reworded(
        "Mystic Forge",
        "from the top of your library.",
        "from the top of your library. If you cast a spell this way, pay life equal to its mana value rather than "
        "pay its mana cost.",
    )
    (loop, *_) = whole_loops([citadel, *compiled("Sensei's Divining Top")])
    assert loop.replay.passes[-1].ledger.net["life"] == -1
    assert loop.claim.bound == "life"


@pytest.mark.parametrize(("cost", "loops"), [("{B}", True), ("{1}{B}", False)])
def test_a_loop_that_only_moves_a_card_is_not_cut_down_to_a_free_equip(cost, loops):
    smith = card("Whenever another creature you control dies, if it was equipped, return it to its owner's hand.")
    pet, claw = card("Sacrifice this creature: Add {B}.", cost=cost), card("Equip {0}", "Artifact — Equipment")
    assert bool(whole_loops([smith, pet, claw])) is loops


def test_a_loop_of_toughness_is_not_cut_down_to_the_ability_that_targets():
    monk = card("Whenever this creature becomes the target of a spell or ability, it gets +0/+2 until end of turn.")
    nomad = card("{0}: Target creature gains vigilance until end of turn.")
    found = find(pieces_of([monk, nomad, relic("{5}, {T}: You gain 1 life.")]), Table(), 60).loops
    assert {monk.name, nomad.name} in [loop.labels for loop in found]
