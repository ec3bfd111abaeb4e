"""What a line assumes of its props and of unknown cards is stated, and a deck must supply it."""

import pytest
from game.tabletop import card, instant, relic
from starter import whole_loops

from loopfinder.analysis.suppliers import Supply
from loopfinder.shortcut.requires import requirements

ALTAR = "Sacrifice a creature: You gain 1 life.\n"


def suppliers(loop, deck, copies):
    supply = Supply(deck, copies)
    supplied = supply.loop_or_poorer(loop)
    return supplied and supply.suppliers(supplied.replay, supplied.proof)


@pytest.mark.parametrize(
    ("limit", "stated", "fits", "too_much"),
    [
        ("with mana value 2 or less", "with mana value 2 or less", {"cost": "{1}{G}"}, {"cost": "{2}{G}"}),
        ("with power 3 or less", "no larger than 3/3", {"size": "3/3"}, {"size": "4/4"}),
    ],
)
def test_a_card_in_a_props_place_keeps_within_the_texts_limits(limit, stated, fits, too_much):
    shrine = relic(f"{ALTAR}{{0}}: Return target creature card {limit} from your graveyard to the battlefield.")
    loop = next(loop for loop in whole_loops([shrine]) if loop.replay.gains)
    assert stated in " ".join(requirements(loop.replay, loop.proof).requires)
    good, bad = card(**fits), card(**too_much)
    assert suppliers(loop, [shrine, good, bad], {good.name: 1, bad.name: 1}) == [good.name]
    assert suppliers(loop, [shrine, bad], {bad.name: 1}) is None


def test_a_prop_has_no_limit_where_any_card_would_do():
    shrine = relic(ALTAR + "{0}: Return target creature card from your graveyard to the battlefield.")
    loop = next(loop for loop in whole_loops([shrine]) if loop.replay.gains)
    giant = card(cost="{12}", size="12/12")
    assert suppliers(loop, [shrine, giant], {giant.name: 1}) == [giant.name]


def explorers(rider=""):
    scout = card(f"Whenever you gain life, this creature explores.{rider}")
    return whole_loops([scout, card("Whenever a creature you control explores, you gain 3 life.")])


def test_exploring_for_counters_assumes_nonland_cards():
    loop = explorers()[0]
    assert "Your library turns up no land card." in requirements(loop.replay, loop.proof).requires


def test_after_exploring_it_is_the_explorer():
    assert not explorers(" Then destroy all other creatures if its power is exactly 20.")


def test_copies_that_may_be_aimed_elsewhere_are_no_draw():
    staff = relic(
        "If you would copy a spell one or more times, instead copy it that many times plus an additional time. "
        "You may choose new targets for the additional copy.\n"
        "{7}, {T}: Copy target instant or sorcery spell you control. You may choose new targets for the copy."
    )
    echo = instant("Copy target instant or sorcery spell. You may choose new targets for the copy.", cost="{U}{U}")
    loops = whole_loops([staff, echo])
    assert loops
    assert not any(loop.claim.loop_class == "mandatory" for loop in loops)


def test_a_host_has_no_mana_of_its_own_where_an_attachment_gives_it_some():
    aura = card("Enchant creature\n{U}: Untap enchanted creature.", "Enchantment — Aura")
    mantle = 'Equipped creature has "{T}: Add {U}."\nEquip {1}'
    assert whole_loops([aura, card(mantle, "Artifact — Equipment")])
    assert not whole_loops([aura, card(mantle.replace("Add {U}", "Add {R}"), "Artifact — Equipment")])


def test_equipment_that_gives_shroud_goes_between_two_hosts():
    boots = "Equipped creature has shroud.\nEquip {0}"
    (loop,) = whole_loops([card(boots, "Artifact — Equipment")])
    assert "You control 2 creatures." in requirements(loop.replay, loop.proof).requires
    assert not whole_loops([card(boots.replace("{0}", "{1}"), "Artifact — Equipment")])


@pytest.mark.parametrize(
    ("cost", "asked", "fit"),
    [("{1}", "mana", [0, 1]), ("{C}", "mana (including {C})", [0]), ("{U}", "mana (including {U})", [1])],
)
def test_a_mana_source_makes_what_a_pass_spends(cost, asked, fit):
    key = card(f"{cost}: Untap another target artifact. You gain 1 life.", "Enchantment")
    loop = next(loop for loop in whole_loops([key]) if loop.replay.gains)
    assert f"You control an artifact that taps for {asked}." in requirements(loop.replay, loop.proof).requires
    rocks = [relic("{T}: Add {C}."), relic("{T}: Add one mana of any color.")]
    assert suppliers(loop, [key, *rocks], {rock.name: 1 for rock in rocks}) == [rocks[at].name for at in fit]


def test_one_card_stands_in_for_only_one_prop():
    key = card("{2}: Untap all other artifacts you control. You gain 1 life.", "Enchantment")
    loop = next(loop for loop in whole_loops([key]) if loop.replay.gains)
    rock = relic("{T}: Add {C}.")
    assert suppliers(loop, [key, rock], {rock.name: 1}) is None
    assert suppliers(loop, [key, rock], {rock.name: 2}) == [rock.name]


@pytest.mark.parametrize(
    "text",
    [
        "{T}: Add {C}. Spend this mana only to cast creature spells.",
        "{T}: Add {C}. Activate only once each turn.",
        "{T}: Add {C}.\nYou can't gain life.",
        "{T}: Add {C}.\nShroud",
        "{T}: Add {C}. This artifact deals 2 damage to you.",
    ],
)
def test_a_supplier_is_played_with_all_of_its_text(text):
    key = card("{1}: Untap another target artifact. You gain 1 life.", "Enchantment")
    loop = next(loop for loop in whole_loops([key]) if loop.replay.gains)
    good, bad = relic("{T}: Add {C}.\nWhenever you cast a spell, you gain 1 life."), relic(text)
    assert suppliers(loop, [key, bad, good], {good.name: 1, bad.name: 1}) == [good.name]


def test_a_second_copy_of_a_piece_can_supply_it():
    zombie = card("You may cast this card from your graveyard as long as you control a Zombie.", "Creature — Zombie")
    altar = relic("Sacrifice a creature: You gain 1 life.")
    loop = whole_loops([zombie, altar])[0]
    assert suppliers(loop, [zombie, altar], {zombie.name: 2, altar.name: 1}) == [zombie.name]
    assert suppliers(loop, [zombie, altar], {zombie.name: 1, altar.name: 1}) is None


def test_a_deck_with_lands_is_not_proven_to_explore_past_them():
    loop = explorers()[0]
    deck = [piece.card for piece in loop.pieces]
    assert not Supply(deck, {}).loop(loop).doubts
    assert Supply([*deck, card("", "Basic Land — Forest", cost="")], {}).loop(loop).doubts


def test_what_a_suppliers_own_text_adds_is_put_down_to_it():
    key = card("{1}: Untap another target artifact. You gain 1 life.", "Enchantment")
    loop = next(loop for loop in whole_loops([key]) if loop.replay.gains)
    plain, barbed = relic("{T}: Add {C}."), relic("{T}: Add {C}. Each opponent loses 1 life.")

    def told(*rocks):
        supplied = Supply([key, *rocks], {rock.name: 1 for rock in rocks}).loop(loop)
        return supplied.claim.outcome, barbed.name in " ".join(requirements(supplied.replay, supplied.proof).requires)

    assert told(barbed, plain) == ("advantage", False)
    assert told(barbed) == ("win", True)


def test_what_becomes_a_creature_before_it_taps_must_be_ready():
    idol = relic("{T}: You gain 1 life.")
    wand = card("{0}: Untap target artifact. It becomes a 1/1 artifact creature until end of turn.", "Enchantment")
    loop = next(loop for loop in whole_loops([idol, wand]) if loop.replay.gains)
    assert f"{idol.name} is free of summoning sickness." in requirements(loop.replay, loop.proof).requires


def test_a_source_that_makes_no_mana_is_not_listed_beside_one_that_makes_plenty():
    key = card("{2}: Untap all other artifacts you control. You gain 1 life.", "Enchantment")
    loop = next(loop for loop in whole_loops([key]) if loop.replay.gains)
    big, idle = relic("{T}: Add {C}{C}{C}."), relic("{T}: Add {C}. Activate only if you control a Dragon.")
    assert suppliers(loop, [key, big, idle], {big.name: 1, idle.name: 1}) == [big.name]


def test_tokens_may_take_turns():
    seed = card("Whenever this creature is dealt damage, create a token that's a copy of this creature.", size="0/2")
    sling = relic("Sacrifice a creature: This artifact deals 1 damage to any target.")
    assert whole_loops([seed, sling])


def test_a_mill_that_grows_with_each_pass_is_certified():
    grows = "Put a charge counter on this artifact. Target player mills X cards, "
    grows += "where X is the number of charge counters on this artifact."
    assert {loop.claim.outcome for loop in whole_loops([relic("{0}: " + grows)])} == {"win"}
    assert not whole_loops([relic("{1}: " + grows)])
