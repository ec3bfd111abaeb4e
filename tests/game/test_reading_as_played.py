"""Wordings that are easy to misread, each played to show what it means."""

import pytest
from game.tabletop import FOE, ME, Table, card, instant, proven, relic

from loopfinder.oracle import unread


def cast(text, *mine, choices=(), **more):
    spell = instant(text)
    return Table(*mine, hand=[spell], **more).use(spell, *choices)


DIVIDE = "Distribute three +1/+1 counters among any number of target creatures. They gain haste until end of turn."


def test_an_amount_is_divided_as_announced():
    one, other = card(), card()
    table = cast(DIVIDE, one, other, choices=(one, False, 2, other))
    assert (table.size(one), table.size(other), table.count("haste")) == ((3, 3), (2, 2), 2)


def test_all_of_it_may_go_to_one_target_or_to_none():
    one, other = card(), card()
    assert cast(DIVIDE, one, other, choices=(other, True)).size(other) == (4, 4)
    assert cast(DIVIDE, one, other, choices=(None,)).count("haste") == 0


def test_the_share_of_a_target_that_has_gone_is_lost():
    one, other, spell = card(), card("Sacrifice this creature: You gain 1 life."), instant(DIVIDE)
    table = Table(one, other, hand=[spell]).use(spell, one, False, 1, other, hold=True).use(other)
    assert table.size(one) == (2, 2)


def test_a_loop_may_need_a_division():
    def twin(cost):
        return card(f"Whenever this creature is dealt damage, add {cost}.\nIndestructible")

    gun = "{R}{G}: This artifact deals %d damage divided as you choose among one or two target creatures."
    assert proven(relic(gun % 2), twin("{R}"), twin("{G}"))
    assert not proven(relic(gun % 1), twin("{R}"), twin("{G}"))


def test_any_other_target_is_not_the_same_player():
    assert cast("This spell deals 2 damage to any target and 1 damage to any other target.", choices=(FOE, FOE)).life == [39, 38]  # fmt: skip # noqa: E501


def test_modes_go_to_different_players():
    text = "Choose one or both. Each mode must target a different player.\n• Target player loses 2 life.\n• Target player loses 5 life."  # noqa: E501
    assert cast(text, choices=(0, 1, FOE, FOE)).life == [35, 38]


def test_a_mode_that_is_repeated_has_new_targets():
    text = "Choose two. You may choose the same mode more than once.\n• Target player loses 2 life.\n• Draw a card."
    assert cast(text, choices=(False, 0, 0, FOE, ME)).life == [38, 38]


def test_an_option_that_is_declined_is_not_used_up():
    source = relic("{0}: You gain 1 life.")
    table = Table(source, relic("Whenever you gain life, you may create a Food token. Do this only once each turn."))
    assert table.use(source, False).count("food") == 0
    assert table.use(source, True).count("food") == 1
    assert table.use(source, True).count("food") == 1


def test_an_option_is_taken_once_though_it_triggered_twice():
    watcher = relic("Whenever a creature enters, you may gain 3 life. Do this only once each turn.")
    assert cast("Create two 1/1 red Orc creature tokens.", watcher).life[0] == 43


def test_doing_it_once_a_turn_is_no_loop():
    drain = relic("Whenever you gain life, each opponent loses 1 life.")
    text = "Whenever an opponent loses life, you may gain 1 life."
    assert proven(drain, relic(text))
    assert not proven(drain, relic(text + " Do this only once each turn."))


@pytest.mark.parametrize(
    ("event", "cause"),
    [
        ("you put one or more +1/+1 counters on one or more creatures", "Put a +1/+1 counter on each creature."),
        ("one or more opponents lose life", "Each opponent loses 1 life."),
        ("one or more opponents are dealt damage", "This spell deals 1 damage to each opponent."),
    ],
)
def test_one_or_more_triggers_once(event, cause):
    assert cast(cause, relic(f"Whenever {event}, you gain 1 life."), card(), card(), opponents=3).life[0] == 41


def test_another_sets_aside_only_what_it_is_compared_with():
    urn = card(
        "Whenever a creature enters, return another permanent that shares a card type with it to its owner's hand."
    )
    assert cast("Create a 1/1 red Orc creature token.", urn)[urn].zone == "hand"


def test_a_second_target_may_be_the_source():
    giver = card("{0}: Untap target creature. Put a +1/+1 counter on another target creature.")
    ox = card()
    assert Table(giver, ox).use(giver, ox).size(giver) == (2, 2)


def test_another_card_is_not_the_one_that_died():
    ox, urn = card(), relic("Whenever a creature dies, return another target creature card from your graveyard to your hand.")  # fmt: skip # noqa: E501
    assert cast("Destroy target creature.", ox, urn)[ox].zone == "graveyard"


def test_other_in_a_spell_sets_aside_what_came_before():
    elf, ox = card(types="Creature — Elf"), card()
    table = cast("Elves get +2/+2 until end of turn. Other creatures get +1/+1 until end of turn.", elf, ox)
    assert (table.size(elf), table.size(ox)) == ((3, 3), (2, 2))
    assert cast("Choose a creature. Destroy all other creatures.", elf, ox).count("creature") == 1


def test_protection_from_spells_does_not_stop_abilities():
    ward, gun = card("Protection from red spells"), relic("{0}: Destroy target creature.", cost="{R}")
    bolt = instant("Destroy target creature.", cost="{R}")
    table = Table(ward, gun, hand=[bolt])
    assert table.can(gun) and not table.can(bolt)


def test_a_condition_about_other_creatures_is_kept():
    bear = card("This creature gets +2/+2 as long as you control a creature with a counter on it.")
    assert Table(bear).size(bear) == (1, 1)
    assert cast("Put a flying counter on target creature.", bear).size(bear) == (3, 3)


def test_a_permanent_goes_to_a_graveyard_only_from_the_battlefield():
    watcher = relic("Whenever a permanent is put into a graveyard, you gain 1 life.")
    assert cast("Mill a card.", watcher, library=[card()]).life[0] == 40
    assert cast("Destroy target creature.", watcher, card()).life[0] == 41


def test_your_graveyard_is_not_an_opponents():
    watcher = relic("Whenever a creature enters from your graveyard, you gain 1 life.")
    text = "Destroy target creature, then return it to the battlefield under your control."
    assert cast(text, watcher, theirs=[card()]).life[0] == 40
    assert cast(text, watcher, card()).life[0] == 41


def test_that_creature_is_not_each_that_deals_the_damage():
    foe = card(size="1/2")
    text = "Choose target creature you don't control. Each creature you control deals 1 damage to that creature."
    table = cast(text, card(), card(), theirs=[foe])
    assert (table.count("creature"), table[foe].zone) == (2, "graveyard")


def test_it_is_what_the_actor_owns():
    ox = card()
    assert cast("Target creature's owner shuffles it into their library.", ox)[ox].zone == "library"


def test_it_is_the_creature_and_not_the_spell_that_targets_it():
    hero = card("Whenever you cast a spell that targets this creature, put a +1/+1 counter on it.")
    assert cast("Untap target creature.", hero).size(hero) == (2, 2)


def test_you_sacrifice_what_dealt_the_damage():
    ox = card()
    text = "Target creature you control deals 2 damage to any other target. Then sacrifice it."
    assert cast(text, ox, choices=(FOE,))[ox].zone == "graveyard"


def test_them_is_the_player_and_not_the_one_spell():
    assert (
        cast("Scry 1.", relic("Whenever a player casts a spell, this artifact deals 2 damage to them.")).life[0] == 38
    )


def test_those_creatures_is_every_target():
    text = "Untap target creature. Untap another target creature. Those creatures gain haste until end of turn."
    assert cast(text, card(), card()).count("haste") == 2


def test_a_delayed_triggers_object_is_not_that_land():
    land = card(types="Land")
    assert cast("Earthbend 1, then tap that land.", land)[land].tapped


def test_what_follows_a_delayed_instruction_waits_with_it():
    ox = card()
    text = "Exile target creature at the beginning of the next end step, then you gain 3 life."
    table = cast(text, ox)
    assert table.life[0] == 40
    assert table.until("end", None).life[0] == 43


def test_a_condition_after_a_delayed_instruction_is_tested_then():
    keeper = relic(
        "{0}: You gain 3 life at the beginning of the next end step if this artifact is still on the battlefield.\n"
        "Sacrifice this artifact: Scry 1."
    )
    assert Table(keeper).use(keeper).until("end").life[0] == 43
    assert Table(keeper).use(keeper).use(keeper, saying="Scry").until("end").life[0] == 40


def test_lands_that_enter_later_stay_tapped_for_one_untap_step():
    land, spell = (
        card("This land enters tapped.", "Land"),
        instant("Take two extra turns after this one. Lands you control don't untap during your next untap step."),
    )
    table = Table(hand=[spell, land]).use(spell).use(land)
    assert table.until("first main")[land].tapped
    assert not table.until("first main")[land].tapped


def test_putting_a_token_onto_the_battlefield_creates_it():
    assert cast("Put a 1/1 red Orc creature token onto the battlefield.").count("orc") == 1


def test_an_ability_works_from_the_zone_that_its_words_name():
    flask = relic("{T}: Shuffle this artifact and your graveyard into their owner's library.")
    assert Table(flask).can(flask) and not Table(graveyard=[flask]).can(flask)
    ghost = card("{0}: You gain 1 life. Activate only if this card is in your graveyard.")
    assert Table(graveyard=[ghost]).can(ghost) and not Table(ghost).can(ghost)


@pytest.mark.parametrize(
    "text",
    [
        "Whenever a player casts a spell, another target player loses 1 life.",
        "Whenever a creature dies, tap it.",
        "{0}: For each opponent, create a 1/1 red Orc creature token, then that player draws a card.",
    ],
)
def test_what_the_ir_cannot_say_is_unread(text):
    assert unread(relic(text, whole=False))


def test_each_creature_counts_those_that_are_like_itself():
    banner = relic("Each creature gets +1/+1 for each other creature that shares a creature type with it.")
    elf, ox = card(types="Creature — Elf"), card()
    table = Table(banner, elf, ox, card(), card())
    assert (table.size(elf), table.size(ox)) == ((1, 1), (3, 3))


def test_others_are_compared_with_the_target():
    red, blue = card(cost="{R}"), card(cost="{U}")
    text = "Destroy target creature and each other creature that shares a color with it."
    assert cast(text, red, card(cost="{R}"), blue, choices=(red,)).count("creature") == 1


def test_each_of_several_sources_deals_its_own_power():
    text = "Untap all creatures you control. Each of those creatures deals damage equal to its power to each opponent."
    assert cast(text, card(size="2/2"), card(size="3/3")).life[1] == 35


def test_a_saving_that_is_not_understood_is_unread_and_the_ability_still_works():
    saving = "This ability costs {1} less to activate if it targets a creature with power 3 or less."
    rod = relic("{2}: Tap target creature. " + saving, whole=False)
    assert unread(rod) == [saving]
    assert Table(rod, card()).use(rod).paid == 2


def test_it_is_what_the_condition_tested_but_that_need_not_be():
    keeper = relic(
        "Whenever a creature enters, put a charge counter on target land. "
        "If that creature is an Orc, put a +1/+1 counter on it and tap that land."
    )
    land = card(types="Land")
    table = cast("Create a 1/1 red Orc creature token.", keeper, land)
    assert table.size("Orc") == (2, 2) and table[land].tapped


def test_that_card_is_not_each_creature_that_gets_the_bonus():
    ox = card()
    text = "Exile target card from your graveyard. Creatures get +X/+0 until end of turn, where X is that card's mana value."  # noqa: E501
    assert cast(text, ox, graveyard=[card(cost="{4}")]).size(ox) == (5, 1)


def test_it_is_the_target_that_is_named_beside_it():
    ox, aura = card(), card("Enchant creature", "Enchantment — Aura")
    assert cast("Exile target creature and each Aura attached to it.", ox, aura)[aura].zone == "exile"


def test_other_tokens_are_not_the_one_just_made():
    maker = relic("{0}: Create a 1/1 red Orc creature token. Then exile all other Orc tokens you control.")
    assert Table(maker).use(maker).use(maker).count("orc") == 1


def test_if_you_do_is_about_the_way_it_was_cast():
    ghost = card("You may cast this card from your graveyard. If you do, it enters with a +1/+1 counter on it.")
    assert Table(graveyard=[ghost]).use(ghost).size(ghost) == (2, 2)
    assert Table(hand=[ghost]).use(ghost).size(ghost) == (1, 1)


def test_what_returns_with_no_abilities_does_not_trigger():
    text = "Return target creature card from your graveyard to the battlefield. It's an Orc and has no abilities."
    assert cast(text, graveyard=[card("When this creature enters, you gain 3 life.")]).life[0] == 40


def test_each_of_several_creatures_doubles_its_own_counters():
    one, other = card(), card()
    text = (
        "Distribute three +1/+1 counters among one or two target creatures, "
        "then double the number of +1/+1 counters on each of those creatures."
    )
    table = cast(text, one, other, choices=(one, False, 2, other))
    assert (table.size(one), table.size(other)) == ((5, 5), (3, 3))


def test_otherwise_answers_the_nearest_if():
    text = (
        "You may exile a creature card from your graveyard. "
        "If it's an Elf, you gain 3 life. Otherwise, you gain 1 life."
    )
    assert cast(text, graveyard=[card()]).life[0] == 41
    assert cast(text, graveyard=[card()], choices=(False,)).life[0] == 40


def test_cards_may_be_cast_from_among_those_exiled():
    ox = card()
    text = (
        "Exile the top two cards of your library. "
        "Until end of turn, you may cast creature spells from among those cards without paying their mana costs."
    )
    assert cast(text, library=[ox]).can(ox)


def test_a_draw_does_not_change_what_it_means():
    assert cast("Create a 1/1 red Orc creature token and draw a card. The token gains haste.").count("haste") == 1


def test_a_target_that_is_moved_under_another_name_is_lost():
    back = "When this creature dies, you may exile it. If you do, return %s to the battlefield."
    altar = relic("Sacrifice a creature: Add {C}.")
    assert proven(card(back % "it"), altar)
    assert not proven(card(back % "target creature card from your graveyard"), altar)


def test_a_copy_for_each_card_is_one_of_each():
    text = "Exile two target creature cards from your graveyard. For each card exiled this way, create a token that's a copy of that card."  # noqa: E501
    one, other = card(), card()
    assert cast(text, graveyard=[one, other]).count("token") == 2


def test_energy_is_paid_in_full_or_not_at_all():
    back = "When this creature enters, pay {E}{E}. If you can't, return this creature to its owner's hand%s."
    assert proven(card(back % "", cost="{0}"))
    assert not proven(card(back % " and you get {E}", cost="{0}"))


@pytest.mark.parametrize(
    "who", ["Shuffle your hand into your library", "Each player shuffles their hand into their library"]
)
def test_a_library_is_shuffled_even_if_nothing_goes_into_it(who):
    known = card()
    table = cast(f"Put target creature on top of its owner's library. {who}. Draw a card.", known, choices=(known,))
    assert not any(thing.named for thing in table.game.zone("hand"))
