"""Keywords that change how, when or with what text a card is cast."""

from game.tabletop import FOE, Table, card, card_of, face, instant, proven, relic

ANOTHER_TURN = "{0}: Take an extra turn after this one."


def next_turn(table, clock):
    return table.use(clock).until("postcombat main", None).until("first main")


def test_an_overloaded_spell_has_no_targets():
    spell = instant("Destroy target creature you don't control.\nOverload {4}", cost="{1}")
    table = Table(theirs=[card("Shroud"), card()], hand=[spell])
    table.use(spell, saying="Overload")
    assert not table.game.zone("battlefield") and table.paid == 4


def test_without_overload_it_has_one_target():
    spell = instant("Destroy target creature you don't control.\nOverload {4}", cost="{1}")
    table = Table(theirs=[card(), card()], hand=[spell]).use(spell)
    assert len(table.game.zone("battlefield")) == 1 and table.paid == 1


def test_cleave_takes_out_the_words_in_brackets():
    spell = instant("Cleave {3}\nDestroy target [tapped] creature.")
    table = Table(card(), hand=[spell])
    assert not table.can(spell) and not table.use(spell, saying="Cleave").count("creature")


def test_awaken_adds_to_the_spell():
    spell, land = instant("You gain 1 life.\nAwaken 2—{3}"), card("", "Land")
    table = Table(land, hand=[spell]).use(spell, saying="Awaken")
    assert table.size(land) == (2, 2) and table.has(land, "land") and table.life[0] == 41


def test_entwine_takes_every_mode():
    spell = instant("Choose one —\n• You gain 1 life.\n• You gain 2 life.\nEntwine {2}")
    assert Table(hand=[spell]).use(spell, True).life[0] == 43
    assert Table(hand=[spell]).use(spell, False).life[0] == 41


def test_escalate_is_paid_for_each_further_mode():
    spell = instant("Escalate {2}\nChoose one or more —\n• You gain 1 life.\n• You gain 2 life.\n• You gain 4 life.")
    table = Table(hand=[spell])
    assert not table.can(spell, 3)
    assert table.use(spell, 1).life[0] == 43 and table.paid == 2


def test_a_tiered_spell_has_one_mode_at_its_price():
    spell = instant("Tiered\n• Low — {1} — You gain 1 life.\n• High — {3} — You gain 5 life.")
    table = Table(hand=[spell]).use(spell, 1)
    assert table.life[0] == 45 and table.paid == 3


def test_a_gift_decides_what_is_targeted():
    text = "Gift a card\nExile target creature. If the gift was promised, instead exile target artifact."
    spell = instant(text)
    table = Table(relic(""), hand=[spell])
    assert not table.can(spell, False)
    assert not table.use(spell, True).count("artifact") and table.game.size_of("hand", 1) == 1


def test_a_permanent_gives_its_gift_as_it_enters():
    giver = card("Gift a card")
    assert Table(hand=[giver]).use(giver, True).game.size_of("hand", 1) == 1
    assert Table(hand=[giver]).use(giver, False).game.size_of("hand", 1) == 0


def test_a_spliced_card_stays_in_hand_and_has_its_own_target():
    spell = card("Target player gains 1 life.", "Instant — Arcane")
    rider = card("Target player loses 3 life.\nSplice onto Arcane {2}", "Instant — Arcane")
    table = Table(hand=[spell, rider]).use(spell, True, "you", FOE)
    assert table.life == [41, 37] and table[rider].zone == "hand" and table.paid == 2


def test_nothing_is_spliced_onto_another_kind_of_spell():
    spell, rider = instant("You gain 1 life."), instant("You gain 3 life.\nSplice onto Arcane {2}")
    assert Table(hand=[spell, rider]).use(spell).life[0] == 41


def test_a_foretold_card_waits_for_a_later_turn():
    spell, clock = instant("You gain 1 life.\nForetell {1}", cost="{5}"), relic(ANOTHER_TURN)
    table = Table(clock, hand=[spell]).use(spell, saying="Foretell it")
    assert table.has(spell, "face-down") and not table.can(spell)
    assert next_turn(table, clock).use(spell).life[0] == 41 and table.paid == 3


def test_a_card_that_was_exiled_otherwise_is_not_foretold():
    spell = instant("You gain 1 life.\nForetell {1}")
    assert not Table(exile=[spell]).can(spell)


def test_a_plotted_card_is_cast_free_as_a_sorcery():
    spell, clock = instant("You gain 1 life.\nPlot {3}", cost="{5}"), relic(ANOTHER_TURN)
    helper = relic("Plotting cards from your hand costs {2} less.")
    table = Table(clock, helper, hand=[spell]).use(spell, saying="Plot it")
    assert not table.can(spell) and table.paid == 1
    assert not next_turn(table, clock).use(clock, hold=True).can(spell)
    assert table.resolve().use(spell).life[0] == 41 and table.paid == 1


def test_a_suspended_creature_arrives_with_haste():
    beast, clock = card("Suspend 2—{1}", cost="{6}"), relic(ANOTHER_TURN)
    table = Table(clock, hand=[beast]).use(beast, saying="Suspend it")
    assert next_turn(table, clock)[beast].counter("time") == 1
    assert next_turn(table, clock)[beast].zone == "battlefield" and table.has(beast, "haste") and table.paid == 1


def test_a_card_that_cannot_be_cast_cannot_be_suspended():
    beast = card("Suspend 2—{1}")
    assert not Table(relic("Players can't cast creature spells."), hand=[beast]).can(beast, saying="Suspend it")


def test_only_the_first_card_drawn_is_a_miracle():
    spell, well = card("You gain 5 life.\nMiracle {1}", "Sorcery", "{6}"), relic("{0}: Draw a card.")
    assert Table(well, library=[spell]).use(well).life[0] == 45
    assert Table(well, library=[card(), spell]).use(well).use(well).life[0] == 40


def test_harmonize_taps_a_creature_for_its_power():
    spell, helper = instant("You gain 1 life.\nHarmonize {4}{G}", cost="{3}"), card(size="3/3")
    table = Table(helper, graveyard=[spell]).use(spell)
    assert table.paid == 2 and table[helper].tapped and table[spell].zone == "exile"
    assert Table(helper, hand=[spell]).use(spell).paid == 3


def test_disturb_casts_the_back_face_from_the_graveyard():
    back = face("Flying\nIf this creature would be put into a graveyard from anywhere, exile it instead.", cost="")
    ghost, altar = card_of(face("Disturb {2}"), back, layout="transform"), relic("Sacrifice a creature: Scry 1.")
    assert not Table(hand=[ghost]).can(ghost, saying="Disturb")
    table = Table(altar, graveyard=[ghost]).use(ghost)
    assert table.has(ghost, "flying") and table.paid == 2
    assert table.use(altar)[ghost].zone == "exile"


def test_sneak_trades_places_with_an_attacker():
    ninja, runner = card("Sneak {1}", cost="{5}", size="4/4"), card()
    table = Table(runner, hand=[ninja])
    assert not table.can(ninja, saying="Sneak")
    table.until("declare attackers").use(ninja, saying="Sneak").until("postcombat main")
    assert table.life[1] == 36 and table[runner].zone == "hand" and table[ninja].tapped


def test_prowl_needs_a_hit_by_one_of_its_types():
    rogue = card("Prowl {1}", "Creature — Rogue", "{5}")
    for types, allowed in (("Creature — Rogue", True), ("Creature — Ox", False)):
        assert Table(card("", types), hand=[rogue]).until("postcombat main").can(rogue, saying="Prowl") == allowed


def test_forecast_is_not_for_a_main_phase():
    spell = instant("Scry 1.\nForecast — {1}, Reveal this card from your hand: You gain 1 life.")
    assert not Table(hand=[spell]).can(spell, saying="Forecast")


def test_transmute_finds_the_same_mana_value():
    spell, two, three = instant("Scry 1.\nTransmute {1}", cost="{2}"), card(cost="{2}"), card(cost="{3}")
    table = Table(hand=[spell], library=[three, two]).use(spell, saying="Transmute")
    assert (table[two].zone, table[three].zone) == ("hand", "library")


def test_an_overloaded_spell_can_be_part_of_a_loop():
    def cards(fate):
        spell = instant(f"Untap target artifact you control. {fate}\nOverload {{2}}", cost="{9}")
        return spell, relic("{T}: Add {C}{C}{C}.")

    assert any("mana" in gains for gains in proven(*cards("Return this card to its owner's hand.")))
    assert not proven(*cards("Exile this card."))


def test_craft_returns_only_its_own_card():
    relief = card_of(face("Craft with creature {1}", "Artifact"), face("Flying", cost=""), layout="transform")
    dead = card()
    assert not Table(relief).can(relief)
    table = Table(relief, graveyard=[dead]).use(relief)
    assert table.has(relief, "flying") and (table[relief].zone, table[dead].zone) == ("battlefield", "exile")


def test_three_mana_of_one_color():
    spell = instant("If at least three red mana was spent to cast this spell, you gain 1 life.", cost="{2}{R}")
    assert Table(hand=[spell], mana="RRR").use(spell, True).life[0] == 41
    assert Table(hand=[spell], mana="RRGG").use(spell, False).life[0] == 40
    assert not Table(hand=[spell], mana="RRG").can(spell, True)
    assert not Table(hand=[spell], mana="RRR").can(spell, False)


def test_reading_ahead_skips_the_earlier_chapters():
    text = "Read ahead\nI — You gain 1 life.\nII — You gain 2 life.\nIII — You gain 4 life."
    saga = card(text, "Enchantment — Saga")
    table = Table(hand=[saga]).use(saga, 1)
    assert table.life[0] == 42 and table[saga].counter("lore") == 2


def test_tribute_is_an_opponents_choice():
    brute = card("Tribute 2\nWhen this creature enters, if tribute wasn't paid, you gain 3 life.")
    assert Table(hand=[brute]).use(brute).game.doubts
