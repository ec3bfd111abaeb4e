"""The rules that every line relies on."""

import pytest
from game.tabletop import FOE, ME, Table, card, instant, proven, relic

from loopfinder.game import layers
from loopfinder.game.objects import Illegal
from loopfinder.oracle import ir

PYRE = relic("Sacrifice a creature: You gain 1 life.")
BLINK = relic("{0}: Exile target creature, then return it to the battlefield.")
OX = card()


def test_a_new_creature_can_be_tapped_but_cannot_pay_the_symbol():
    elf, drum = card("{T}: Add {G}."), relic("Tap an untapped creature you control: Add {R}.")
    table = Table(drum, hand=[elf]).use(elf)
    assert not table.can(elf) and table.can(drum)
    assert Table(relic("Creatures you control have haste."), hand=[elf]).use(elf).can(elf)


def test_only_instants_answer():
    trick = instant("Scry 1.")
    table = Table(PYRE, card(), hand=[OX, trick]).use(PYRE, hold=True)
    assert table.can(trick) and not table.can(OX)


def test_colorless_mana_pays_no_color():
    elf = card(cost="{G}")
    assert Table(hand=[elf], mana="G").can(elf) and not Table(hand=[elf], mana="C").can(elf)


def test_a_new_object_forgets():
    grower = card("{0}: Put a +1/+1 counter on this creature. Activate only once each turn.")
    table = Table(grower, BLINK).use(grower)
    assert not table.can(grower)
    assert table.use(BLINK).size(grower) == (1, 1) and table.can(grower)


def test_the_legend_rule():
    king = card("{0}: Create a token that's a copy of this creature.", "Legendary Creature — Ox")
    assert Table(king).use(king).count("ox") == 1


def test_commander_tax():
    table = Table(PYRE, command=[OX])
    assert table.use(OX).use(PYRE).use(OX).use(PYRE).use(OX).paid == 0 + 2 + 4


def test_ten_poison_counters_and_leaving_the_game():
    fang, theirs = relic("{0}: Target opponent gets five poison counters."), card()
    table = Table(fang, theirs=[theirs], opponents=2).use(fang)
    assert table.game.seats == (0, 1, 2)
    assert table.use(fang).game.seats == (0, 2) and len(table.game.zone("battlefield")) == 1


def test_drawing_from_an_empty_library_loses():
    tome = relic("{0}: Draw a card.")
    assert not Table(tome, deck=1).use(tome).can(tome)


@pytest.mark.parametrize(("power", "over"), [(20, False), (21, True)])
def test_commander_damage(power, over):
    general = card("Haste", size=f"{power}/1")
    assert Table(command=[general]).use(general).until("postcombat main").game.over == over


def test_what_enters_does_not_replace_its_own_counters():
    saint = card("Persist\nCreatures you control can't have -1/-1 counters put on them.", size="2/2")
    ghost = card("Persist", size="2/2")
    table = Table(PYRE, saint, ghost)
    assert table.use(PYRE, ghost).size(ghost) == (2, 2)
    assert table.use(PYRE, saint).size(saint) == (1, 1)


def test_static_abilities_can_be_lost_and_given():
    lord = card("Other creatures you control have haste.")
    assert not Table(lord, OX, theirs=[relic("Creatures with power 2 or less lose all abilities.")]).has(OX, "haste")
    big = card(size="3/3")
    assert not Table(lord, big, relic("Creatures with power 2 or less lose all abilities.")).has(big, "haste")
    assert Table(OX, relic('Artifacts you control have "Creatures you control have haste."')).has(OX, "haste")


def test_only_its_controller_sacrifices_it():
    gift = card("{0}: Target opponent gains control of this creature. Sacrifice this creature.")
    assert Table(gift).use(gift)[gift].zone == "battlefield"


def test_regeneration_can_be_denied():
    troll = card("{0}: Regenerate this creature.")
    for rider, zone in (("", "battlefield"), (" It can't be regenerated.", "graveyard")):
        doom = instant("Destroy target creature." + rider)
        assert Table(troll, hand=[doom]).use(troll).use(doom)[troll].zone == zone


def test_x_that_cannot_be_zero():
    well = relic("{X}: You gain X life. X can't be 0.")
    assert Table(well).can(well, 1) and not Table(well).can(well, 0)


def test_a_spell_that_limits_its_own_timing():
    charge = instant("Cast this spell only during combat.\nScry 1.")
    assert not Table(hand=[charge]).can(charge)


def test_a_legendary_sorcery_needs_a_legend():
    epic = card("Scry 1.", "Legendary Sorcery")
    assert not Table(OX, hand=[epic]).can(epic) and Table(card("", "Legendary Creature"), hand=[epic]).can(epic)


def test_a_saga_is_sacrificed_after_its_last_chapter():
    saga = card("I — You gain 1 life.\nII — You gain 2 life.", "Enchantment — Saga")
    more, priest = relic("{0}: Proliferate."), card("Whenever you sacrifice a permanent, you gain 4 life.")
    table = Table(more, priest, hand=[saga]).use(saga).use(more)
    assert (table[saga].zone, table.life[0]) == ("graveyard", 47)


def test_exerting_costs_one_untap_step():
    runner, clock = card("{T}, Exert this creature: Scry 1."), relic("{0}: Take an extra turn after this one.")
    table = Table(runner, clock).use(runner).use(clock).use(clock).until("first main")
    assert table[runner].tapped and not table.until("first main", None)[runner].tapped


def test_skipped_turns_cancel_extra_ones():
    clock = relic("{0}: Take an extra turn after this one. Skip your next turn.")
    with pytest.raises(Illegal):
        Table(clock).use(clock).until("first main")


def test_a_state_trigger_fires_once():
    bubble = card("{0}: Put a +1/+1 counter on this creature.\nWhen this creature's power is 3 or more, sacrifice it.")
    table = Table(bubble).use(bubble)
    assert table[bubble].zone == "battlefield" and table.use(bubble)[bubble].zone == "graveyard"


def test_no_name_repeats_in_the_library():
    census = relic("{0}: You gain life equal to the number of differently named cards in your library.")
    assert Table(census, deck=7).use(census).life[0] == 47


def test_redirected_damage_is_doubled_once_and_dealt_at_once():
    monk = card("{0}: The next 1 damage that would be dealt to you this turn is dealt to this creature instead.\n"
                "Whenever this creature is dealt damage, each opponent loses 1 life.", size="0/9")  # fmt: skip
    forge = relic("If a source would deal damage, it deals double that damage instead.")
    spark = instant("This spell deals 2 damage to any target.")
    table = Table(monk, forge, hand=[spark]).use(monk).use(monk).use(monk).use(spark, ME)
    assert (table.life, table[monk].damage, table.game.ongoing) == ([39, 39], 3, ())


def test_prevention_with_a_sequel():
    ward = relic("If damage would be dealt to a creature you control, prevent that damage. "
                 "Put a +1/+1 counter on that creature for each 1 damage prevented this way.")  # fmt: skip
    sling = relic("{0}: This artifact deals 2 damage to any target.")
    table = Table(ward, sling, OX).use(sling, OX).use(sling, FOE)
    assert (table.size(OX), table.life) == ((3, 3), [40, 38])


def test_the_search_proves_a_loop_and_not_its_near_miss():
    assert proven(relic("{T}: Add {C}{C}.\n{1}: Untap this artifact.")) == [{"mana"}]
    assert not proven(relic("{T}: Add {C}{C}.\n{3}: Untap this artifact."))


@pytest.mark.parametrize(("effect", "life"), [("scry 1", 34), ("sacrifice it", 37)])
def test_triggers_resolve_between_the_two_strikes(effect, life):
    duelist = card(f"Double strike\nWhenever this creature deals combat damage to a player, {effect}.", size="3/3")
    assert Table(duelist).until("postcombat main").life == [40, life]


def test_what_is_remembered_of_the_layers_matches_working_them_out_afresh():
    lord = card("Other creatures you control have haste.\n{0}: Return this creature to its owner's hand.")
    wand = relic("{0}: Target creature gains flying until end of turn.\n{0}: Target creature loses all abilities.")
    table = Table(lord, wand, OX)
    for source, target, saying, hasty in [
        (wand, OX, "flying", True),
        (lord, None, "Return", False),
        (lord, None, "", True),
        (wand, lord, "loses", False),
    ]:
        table.use(source, *[target] * bool(target), saying=saying)
        afresh = table.game.copy()
        afresh.layers = None
        assert all(layers.traits(table.game, one) == layers.traits(afresh, one) for one in afresh.objects.values())
        assert (table.has(OX, "haste"), table.has(OX, "flying")) == (hasty, True)


@pytest.mark.parametrize(
    ("effect", "target", "flying"),
    [("Tap target creature", 1, 2), ("Destroy target creature", 0, 0), ("Destroy target creature", 1, 0)],
)
def test_a_pair_has_what_soulbond_gives_until_one_of_them_leaves(effect, target, flying):
    text = "Soulbond\nAs long as this creature is paired with another creature, both creatures have flying."
    pair, wand = (card(text), OX), relic(f"{{0}}: {effect}.")
    table = Table(OX, wand, hand=[pair[0]]).use(pair[0])
    assert table.count("flying") == 2
    assert not table.game.layers.volatile
    assert table.use(wand, pair[target]).count("flying") == flying


@pytest.mark.parametrize(
    ("condition", "cause"),
    [
        ("you have 41 or more life", "{0}: You gain 1 life."),
        ("you gained life this turn", "{0}: You gain 1 life."),
        ("you control a tapped artifact", "{T}: Scry 1."),
        ("you control a Goblin", "{0}: Create a 1/1 red Goblin creature token."),
    ],
)
def test_a_condition_is_tested_again_when_something_else_changes(condition, cause):
    watcher = card(f'As long as {condition}, this creature has haste and "Whenever you surveil, draw a card."')
    table = Table(watcher, wand := relic(cause))
    assert not table.has(watcher, "haste")
    assert ir.Triggered not in layers.index(table.game)
    table.use(wand)
    assert table.has(watcher, "haste")
    assert ir.Triggered in layers.index(table.game)


def test_a_modifier_that_tests_size_copes_with_a_crowd():
    small = relic("Creatures you control with power 2 or less have haste.\nOther Goblins you control get +2/+0.")
    crowd = [card() for _ in range(120)]
    table = Table(*crowd, goblin := card(types="Creature — Goblin"), small)
    assert table.has(crowd[0], "haste")
    assert table.has(crowd[-1], "haste")
    assert not table.has(goblin, "haste")


def test_a_rule_about_blocking_leaves_the_layers_steady():
    small = "Creatures you control with power 2 or less "
    shade, spur = relic(small + "can't be blocked."), relic(small + "have haste.")
    assert not Table(OX, shade).game.layers.volatile
    assert Table(OX, spur).game.layers.volatile and Table(OX, shade, spur).has(OX, "haste")
