# ruff: noqa: E501
"""Ways of casting, costs and names that lead back to a card, each beside a near miss."""

import pytest
from game.tabletop import FOE, ME, Table, card, instant, proven, relic

ALTAR = "Sacrifice a creature: Add {C}{C}."
FINAL = " If you cast a spell this way, that creature enters with a finality counter on it."


def test_a_permission_can_decide_how_the_spell_enters():
    crypt = "You may cast creature spells from your graveyard."
    assert proven(relic(crypt), relic(ALTAR), card())
    assert not proven(relic(crypt + FINAL), relic(ALTAR), card())
    assert proven(relic(crypt + FINAL), relic(ALTAR), card("This creature can't have counters put on it."))


@pytest.mark.parametrize(
    "text",
    [
        "Creature cards in your hand have warp {1}.",
        "Creature spells you cast from your hand gain evoke {1} as you cast them.",
    ],
)
def test_a_granted_way_to_cast_keeps_its_drawback(text):
    ox = card(cost="{9}")
    table = Table(relic(text), hand=[ox]).use(ox, saying="/")
    assert table.paid == 1
    assert table.until("end")[ox].zone != "battlefield" if "warp" in text else table[ox].zone == "graveyard"


def test_life_takes_one_colored_mana_off_a_spell():
    text = (
        "As an additional cost to cast white permanent spells, you may pay 2 life. Those spells cost {W} less to cast "
        "if you paid life this way. This effect reduces only the amount of white mana you pay."
    )
    ox = card(cost="{W}{W}")
    assert (table := Table(relic(text), hand=[ox]).use(ox, True)).paid == 1 and table.life[0] == 38
    assert (table := Table(relic(text), hand=[ox]).use(ox, False)).paid == 2 and table.life[0] == 40


def test_each_sacrifice_is_counted_once_in_a_discount():
    giant = card(
        "As an additional cost to cast this spell, you may sacrifice any number of creatures. This spell costs {2} less "
        "to cast for each creature sacrificed this way and {2} less to cast for each other creature you've sacrificed "
        "this turn.",
        cost="{9}",
    )
    altar, first, second = relic("Sacrifice a creature: Scry 1."), card(), card()
    assert Table(altar, first, second, hand=[giant]).use(altar, first).use(giant, True, second).paid == 5


def test_one_card_of_each_permanent_type_a_turn():
    text = "During each of your turns, you may play a land and cast a permanent spell of each permanent type from your graveyard."
    ox, other, rock = card(), card(), relic("")
    table = Table(relic(text), graveyard=[ox, other, rock]).use(ox)
    assert table.can(rock) and not table.can(other)


def test_a_card_that_can_only_be_cast_from_the_graveyard():
    ghoul = card("You may cast this card from your graveyard, but not from anywhere else.")
    assert Table(graveyard=[ghoul]).can(ghoul) and not Table(hand=[ghoul]).can(ghoul)


def test_a_spell_cast_by_an_ability_can_be_exiled_after():
    text = "{0}: You may cast target instant card from your graveyard without paying its mana cost."
    salve, rider = instant("You gain 1 life."), " If that spell would be put into your graveyard, exile it instead."
    assert any(proven(relic(text), salve)) and not any(proven(relic(text + rider), salve))


def test_counters_come_from_among_several():
    sage = relic("Remove three +1/+1 counters from among creatures you control: You gain 1 life.")
    two = "This creature enters with two +1/+1 counters on it."
    assert not Table(sage, card(two)).can(sage)
    table = Table(sage, card(two), card(two)).use(sage)
    assert sum(thing.counter("+1/+1") for thing in table.game.objects.values()) == 1


def test_a_granted_ability_names_the_equipment_that_granted_it():
    text = 'Equipped creature has "{0}, Unattach Dart: Dart deals 1 damage to any target. Return Dart to its owner\'s hand."'
    dart, ox = card(text + "\nEquip {0}", "Artifact — Equipment", name="Dart"), card()
    table = Table(dart, ox).use(dart, ox).use(ox, FOE)
    assert (table.life, table[dart].zone, table[ox].zone) == ([40, 39], "hand", "battlefield")
    assert not table.can(ox)


def test_a_token_names_its_maker():
    text = '{0}: Put a slime counter on Bog, then create a green Ooze creature token with "This token\'s power and toughness are each equal to the number of slime counters on Bog."'
    bog = relic(text, name="Bog")
    table = Table(bog).use(bog).use(bog)
    assert (table.count("ooze"), table.size("Ooze"), table.game.doubts) == (2, (2, 2), ())


def test_what_it_becomes_applies_as_it_enters():
    text = "When this creature dies, return it to the battlefield. It's an enchantment."
    ghost, altar = card(text), relic(ALTAR)
    table = Table(ghost, altar, relic("Whenever a creature enters, you gain 1 life.")).use(altar)
    assert (table[ghost].zone, table.life[0]) == ("battlefield", 40)


def test_only_what_was_attached_comes_back():
    text = (
        "Whenever a creature you control dies, return any number of Aura cards that were attached to it from your "
        "graveyard to the battlefield attached to target creature."
    )
    worn, old = (card("Enchant creature", "Enchantment — Aura") for _ in range(2))
    ox, keeper, altar = card(), card(text), relic(ALTAR)
    table = Table(ox, keeper, altar, hand=[worn], graveyard=[old]).use(worn, ox).use(altar, ox)
    assert (table[worn].host, table[old].zone) == (table[keeper].id, "graveyard")


def test_a_mode_that_has_been_chosen_is_gone():
    modes = " —\n• You gain 1 life.\n• You gain 10 life."
    bell = relic("{0}: Choose one that hasn't been chosen this turn" + modes)
    assert Table(bell).use(bell).use(bell).use(bell).life[0] == 51
    assert not any(proven(bell)) and any(proven(relic("{0}: Choose one" + modes)))


def test_life_totals_are_exchanged_in_full_or_not_at_all():
    mirror = relic("Pay 30 life: Exchange life totals with target opponent.")
    assert Table(mirror).use(mirror).life == [40, 10]
    assert Table(mirror, relic("Players can't gain life.")).use(mirror).life == [10, 40]


def test_damage_can_leave_one_life_but_loss_of_life_does_not():
    grace = relic("Damage that would reduce your life total to less than 1 reduces it to 1 instead.")
    bolt, drain = relic("{0}: This artifact deals 50 damage to any target."), relic("{0}: You lose 50 life.")
    assert Table(grace, bolt).use(bolt, ME).life[0] == 1
    assert not Table(grace, drain).can(drain)


def test_damage_that_cannot_be_prevented():
    bolt = relic("{0}: This artifact deals 3 damage to any target.")
    fog = relic("Prevent all damage that would be dealt to you.")
    assert Table(bolt, fog).use(bolt, ME).life[0] == 40
    assert Table(bolt, fog, relic("Damage can't be prevented.")).use(bolt, ME).life[0] == 37


def test_drawing_from_the_bottom():
    top = relic("{0}: Draw a card.\n{1}: Put this artifact on the bottom of its owner's library, then draw a card.")
    rule = relic("You draw cards from the bottom of your library rather than the top.")
    assert Table(top, rule).use(top, saying="bottom")[top].zone == "hand"
    assert Table(top).use(top, saying="bottom")[top].zone == "library"


def test_an_extra_turn_can_end_in_a_loss():
    text = "Take an extra turn after this one. At the beginning of that turn's end step, you lose the game."
    wish = instant(text)
    table = Table(hand=[wish]).use(wish).until("upkeep").until("postcombat main")
    with pytest.raises(Exception, match="you lose the game"):
        table.until("end")


def test_scrying_and_proliferating_can_be_replaced():
    orb, draws = relic("{0}: Scry 2."), relic("If you would scry a number of cards, draw that many cards instead.")
    assert Table(orb, draws).use(orb).count("card", "hand") == 2
    vat = relic("This artifact enters with a charge counter on it.\n{0}: Proliferate.")
    twice = relic("If you would proliferate, proliferate twice instead.")
    assert Table(vat, twice).use(vat)[vat].counter("charge") == 3


def test_an_ability_that_cannot_be_copied():
    text = "{X}: Copy target activated or triggered ability you control X times."
    mimic = relic(text + " This ability can't be copied and X can't be 0.")
    salve = relic("{0}: You gain 1 life.")
    table = Table(mimic, salve).use(salve, hold=True).use(mimic, 1, hold=True)
    ability = table.game.objects[table.game.stack[-1]].label
    assert table.use(mimic, 3, ability).life[0] == 42


def test_a_keyword_with_an_optional_cost_can_be_granted_to_spells():
    salve, red = instant("You gain 1 life.", cost="{R}"), [card(cost="{R}"), card(cost="{R}")]
    patron = relic("Each red spell you cast has conspire.")
    assert Table(patron, *red, hand=[salve]).use(salve, True).life[0] == 42
    assert not Table(patron, red[0], card(cost="{G}"), hand=[salve]).can(salve, True)


def test_myriad_attacks_each_other_opponent_and_leaves():
    ox = card("Myriad", size="2/2")
    table = Table(ox, opponents=3).until("postcombat main")
    assert (table.life, table.count("creature")) == ([40, 38, 38, 38], 1)


def test_damage_to_each_other_opponent():
    ox = card(
        "Whenever this creature deals combat damage to an opponent, it deals that much damage to each other opponent."
    )
    assert Table(ox, opponents=3).until("postcombat main").life == [40, 39, 39, 39]


def test_it_is_what_the_condition_was_about():
    text = "{0}: Mill a card. If it's a creature card with power less than or equal to this creature's power, put it onto the battlefield."
    warden, ox = card(text), card()
    assert Table(warden, library=[ox]).use(warden)[ox].zone == "battlefield"
