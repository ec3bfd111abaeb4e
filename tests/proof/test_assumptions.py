"""What a line assumes of its props and of unknown cards is stated, and a deck must supply it."""

from dataclasses import replace

import pytest
from game.tabletop import card, instant, relic
from starter import whole_loops

from loopfinder.proof.supply import suppliers
from loopfinder.shortcut.requires import requires

ALTAR = "Sacrifice a creature: You gain 1 life.\n"


@pytest.mark.parametrize(
    ("limit", "stated", "fits", "too_much"),
    [
        ("with mana value 2 or less", "with mana value 2 or less", {"cost": "{1}{G}"}, {"cost": "{2}{G}"}),
        ("with power 3 or less", "no larger than 3/3", {"size": "3/3"}, {"size": "4/4"}),
    ],
)
def test_a_card_in_a_props_place_keeps_within_the_texts_limits(limit, stated, fits, too_much):
    shrine = relic(f"{ALTAR}{{0}}: Return target creature card {limit} from your graveyard to the battlefield.")
    replay = next(loop.replay for loop in whole_loops([shrine]) if loop.replay.gains)
    assert stated in " ".join(requires(replay))
    good, bad = card(**fits), card(**too_much)
    assert suppliers(replay, [shrine, good, bad], {good.name: 1, bad.name: 1}) == [good.name]
    assert suppliers(replay, [shrine, bad], {bad.name: 1}) is None


def test_a_prop_has_no_limit_where_any_card_would_do():
    shrine = relic(ALTAR + "{0}: Return target creature card from your graveyard to the battlefield.")
    replay = next(loop.replay for loop in whole_loops([shrine]) if loop.replay.gains)
    giant = card(cost="{12}", size="12/12")
    assert suppliers(replay, [shrine, giant], {giant.name: 1}) == [giant.name]


def explorers(rider=""):
    scout = card(f"Whenever you gain life, this creature explores.{rider}")
    return whole_loops([scout, card("Whenever a creature you control explores, you gain 3 life.")])


def test_exploring_for_counters_assumes_nonland_cards():
    assert "Your library turns up no land card." in requires(explorers()[0].replay)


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
    assert not any(loop.verdict.mandatory for loop in loops)


def test_a_host_has_no_mana_of_its_own_where_an_attachment_gives_it_some():
    aura = card("Enchant creature\n{U}: Untap enchanted creature.", "Enchantment — Aura")
    mantle = 'Equipped creature has "{T}: Add {U}."\nEquip {1}'
    assert whole_loops([aura, card(mantle, "Artifact — Equipment")])
    assert not whole_loops([aura, card(mantle.replace("Add {U}", "Add {R}"), "Artifact — Equipment")])


def test_equipment_that_gives_shroud_goes_between_two_hosts():
    boots = "Equipped creature has shroud.\nEquip {0}"
    (loop,) = whole_loops([card(boots, "Artifact — Equipment")])
    assert "You control 2 creatures." in requires(loop.replay)
    assert not whole_loops([card(boots.replace("{0}", "{1}"), "Artifact — Equipment")])


@pytest.mark.parametrize(
    ("cost", "asked", "fit"),
    [("{1}", "mana", [0, 1]), ("{C}", "mana, including {C}", [0]), ("{U}", "mana, including {U}", [1])],
)
def test_a_mana_source_makes_what_a_pass_spends(cost, asked, fit):
    key = card(f"{cost}: Untap another target artifact. You gain 1 life.", "Enchantment")
    replay = next(loop.replay for loop in whole_loops([key]) if loop.replay.gains)
    assert f"You control an artifact that taps for {asked}." in requires(replay)
    rocks = [relic("{T}: Add {C}."), relic("{T}: Add one mana of any color.")]
    assert suppliers(replay, [key, *rocks], {rock.name: 1 for rock in rocks}) == [rocks[at].name for at in fit]


def test_one_card_stands_in_for_only_one_prop():
    key = card("{1}: Untap another target artifact. You gain 1 life.", "Enchantment")
    replay = next(loop.replay for loop in whole_loops([key]) if loop.replay.gains)
    start = replay.line.start
    twice = replace(replay, line=replace(replay.line, start=replace(start, props=start.props * 2)))
    rock = relic("{T}: Add {C}.")
    assert suppliers(twice, [key, rock], {rock.name: 1}) is None
    assert suppliers(twice, [key, rock], {rock.name: 2}) == [rock.name]
