"""The world rule, state triggers, toxic and repeated milling."""

from game.tabletop import FOE, Table, card, relic

WORLD = "World Enchantment"


def test_a_new_world_permanent_buries_the_old():
    old, new = card("", WORLD), card("", WORLD)
    table = Table(old, hand=[new]).use(new)
    assert (table[old].zone, table[new].zone) == ("graveyard", "battlefield")


def test_world_permanents_that_come_together_all_go():
    back = relic("{0}: Return all enchantment cards from your graveyard to the battlefield.")
    assert Table(back, graveyard=[card("", WORLD), card("", WORLD)]).use(back).count("world") == 0
    assert Table(back, graveyard=[card("", WORLD), card("", "Enchantment")]).use(back).count("enchantment") == 2


def test_a_state_trigger_waits_for_itself_and_then_triggers_again():
    table = Table(relic("When you have 20 or more life, create a Food token."))
    assert len(table.game.stack) == 1
    table.resolve(most=5)
    assert (table.count("food"), len(table.game.stack)) == (5, 1)


def test_a_state_trigger_stops_when_its_state_does():
    assert Table(relic("When you have 38 or more life, you lose 1 life.")).resolve().life[0] == 37


def poison_after_combat(*mine):
    return Table(*mine).until("combat damage").game.objects[1].counter("poison")


def test_toxic_is_no_trigger():
    echo = relic("If a triggered ability of a creature you control triggers, it triggers an additional time.")
    assert poison_after_combat(card("Toxic 2"), echo) == 2
    assert poison_after_combat(card("Poisonous 2"), echo) == 4


def test_toxic_values_add_up():
    assert poison_after_combat(card("Toxic 2"), relic("Creatures you control have toxic 1.")) == 3


def test_toxic_needs_combat_damage():
    pinger = card("Toxic 2\n{0}: This creature deals 1 damage to any target.")
    assert Table(pinger).use(pinger, FOE).game.objects[1].counter("poison") == 0


def test_milling_repeats_only_while_the_cards_share_a_color():
    mill = relic(
        "{0}: Target player mills two cards. If two cards that share a color were milled this way, repeat this process."
    )
    dye = relic(
        "As this artifact enters, choose a color.\nAll cards that aren't on the battlefield, spells, and permanents "
        "are the chosen color in addition to their other colors."
    )
    assert Table(mill, dye).use(mill, FOE).game.size_of("library", 1) == 0
    assert Table(mill).use(mill, FOE).game.size_of("library", 1) == 18
