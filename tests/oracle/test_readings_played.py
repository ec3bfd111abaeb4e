"""Readings that say one thing with several parts of the IR, played to see that the parts add up to it."""

from dataclasses import replace

import pytest
from game.tabletop import ME, Table, card, card_of, face, instant, relic

from loopfinder.oracle import ir, unread


def test_only_the_next_spell_is_cheaper():
    aid = relic("{0}: The next creature spell you cast this turn costs {2} less to cast.")
    before, first, second = (card(cost="{3}") for _ in range(3))
    table = Table(aid, hand=[before, first, second]).use(before).use(aid)
    assert table.use(first).paid == 3 + 1
    assert table.use(second).paid == 3 + 1 + 3


def test_only_the_next_spell_has_flash():
    aid = relic("{0}: The next creature spell you cast this turn can be cast as though it had flash.")
    first, second, wait = card(), card(), instant("You gain 1 life.")
    table = Table(aid, hand=[first, second, wait]).use(wait, hold=True)
    assert not table.can(first)
    table.use(aid, hold=True).resolve(most=1).use(first, hold=True)
    assert not table.can(second)


def test_only_the_next_spell_has_improvise():
    aid = relic("{0}: The next spell you cast this turn has improvise.")
    first, second = card(cost="{1}"), card(cost="{1}")
    table = Table(aid, relic(""), hand=[first, second], mana="")
    assert not table.can(first)
    assert not table.use(aid).use(first, aid).can(second)


def test_damage_that_cannot_be_prevented_leaves_other_damage_preventable():
    wall = card("Prevent all damage that would be dealt to this creature.", size="0/3")
    sure = instant("This spell deals 2 damage to target creature. The damage can't be prevented.")
    plain = instant("This spell deals 2 damage to target creature.")
    table = Table(wall, hand=[sure, plain]).use(sure).use(plain)
    assert table[wall].damage == 2


def test_a_card_that_becomes_plotted_waits_for_a_later_turn():
    plan = instant("You may exile a nonland card from your hand. If you do, it becomes plotted.")
    ox, clock = card(cost="{5}"), relic("{0}: Take an extra turn after this one.")
    table = Table(clock, hand=[plan, ox]).use(plan)
    assert table[ox].zone == "exile" and not table.can(ox)
    table.use(clock).until("postcombat main").until("first main")
    assert table.use(ox).paid == 0 and table[ox].zone == "battlefield"


def test_leave_to_cast_one_of_some_cards_is_used_up():
    dig = instant("Mill two cards. Until end of turn, you may cast a spell from among those cards.")
    first, second = card(), card()
    table = Table(hand=[dig], library=[first, second]).use(dig)
    assert table.can(second)
    assert not table.use(first).can(second)


def test_one_of_each_kind_is_kept():
    cull = instant(
        "Each player chooses an artifact and a creature from among the nonland permanents they control, then"
        " sacrifices the rest."
    )
    table = Table(card(), card(), relic(""), relic(""), card("", "Land"), theirs=[card(), card()], hand=[cull]).use(
        cull
    )
    assert [table.count(word) for word in ("creature", "artifact", "land")] == [1, 1, 1]
    assert sum(thing.count for thing in table.game.zone("battlefield") if thing.owner == 1) == 1


def test_cards_taken_this_way_are_counted_after_the_rest_has_gone():
    greed = instant(
        "Look at the top three cards of your library. You may put any number of them into your hand and the rest into"
        " your graveyard. You lose 2 life for each card you put into your hand this way."
    )
    cards = [card(), card(), card()]
    table = Table(hand=[greed], library=cards).use(greed, cards[0], cards[1])
    assert (table.count("ox", "hand"), table.count("ox", "graveyard"), table.life[0]) == (2, 1, 36)


def test_an_encoded_spell_is_cast_again_on_combat_damage():
    spell, ox = card("You gain 1 life.\nCipher", "Sorcery"), card()
    table = Table(ox, hand=[spell]).use(spell)
    assert table[spell].zone == "exile" and table.life[0] == 41
    assert table.until("postcombat main").life == [42, 39]


def test_a_spell_does_not_count_itself_as_another():
    text = "If you've cast another spell this turn, you gain 1 life."
    first, second = instant(text), instant(text)
    table = Table(hand=[first, second])
    assert table.use(first).life[0] == 40
    assert table.use(second).life[0] == 41


def test_a_permanent_does_not_count_itself_as_another_spell():
    text = "This creature enters with a +1/+1 counter on it for each other spell cast this turn."
    first, second = card(text), card(text)
    table = Table(hand=[first, second]).use(first).use(second)
    assert (table.size(first), table.size(second)) == ((1, 1), (2, 2))


def test_a_price_does_not_take_the_spell_off_the_count():
    text = "This spell costs {1} less to cast for each other spell cast this turn."
    first, second = card(text, cost="{3}"), card(text, cost="{3}")
    assert Table(hand=[first, second]).use(first).use(second).paid == 3 + 2


def test_a_free_way_to_cast_asks_for_another_spell():
    text = "If you've cast another spell this turn, you may cast this spell without paying its mana cost."
    first, second = card(), card(text, cost="{3}")
    table = Table(hand=[first, second], mana="")
    assert not table.can(second)
    assert table.use(first).can(second)


def test_an_aura_is_remembered_as_its_creature_dies():
    mourner = relic("Whenever a creature dies, if an Aura you controlled was attached to it, you gain 1 life.")
    aura, kill = card("Enchant creature", "Enchantment — Aura"), relic("{0}: Destroy target creature.")
    plain, enchanted = card(), card()
    table = Table(mourner, kill, plain, enchanted, hand=[aura]).use(aura, enchanted)
    assert table.use(kill, plain).life[0] == 40
    assert table.use(kill, enchanted).life[0] == 41


def test_an_upkeep_that_is_not_paid_is_noticed():
    debt = relic(
        "Cumulative upkeep—Sacrifice a land.\nWhen a player doesn't pay this artifact's cumulative upkeep, that player"
        " loses 3 life."
    )
    clock = relic("{0}: Take an extra turn after this one.")
    table = Table(debt, clock).use(clock).until("postcombat main").until("first main", False)
    assert table[debt].zone == "graveyard" and table.life == [37, 40]


def test_tokens_made_together_are_all_those_tokens():
    herd = instant(
        "Create a 1/1 white Cat creature token, a 1/1 white Bird creature token, and a 2/4 white Ox creature token. For"
        " each of those tokens, you gain 1 life."
    )
    assert Table(hand=[herd]).use(herd).life[0] == 43


def test_a_shield_against_a_chosen_source_passes_the_damage_on():
    sting = relic("{0}: This artifact deals 2 damage to you.")
    other = relic("{0}: This artifact deals 1 damage to you.")
    palm = instant(
        "The next time a source of your choice would deal damage to you this turn, prevent that damage. You gain life"
        " equal to the damage prevented this way."
    )
    table = Table(sting, other, hand=[palm]).use(palm, sting)
    assert [table.use(source).life[0] for source in (other, sting, sting)] == [39, 41, 39]


def test_only_cards_exiled_from_the_hand_are_replaced():
    purge = instant(
        "Search target player's graveyard, hand, and library for up to four Ox cards and exile them. That player"
        " shuffles, then draws a card for each card exiled from their hand this way."
    )
    table = Table(hand=[purge, card()], graveyard=[card()]).use(purge, ME)
    assert table.count("ox", "exile") == 2
    assert sum(thing.count for thing in table.game.zone("hand") if thing.owner == 0) == 1


@pytest.mark.parametrize(("x", "allowed"), [(1, True), (2, False)])
def test_x_counts_toward_the_mana_value_that_a_permission_allows(x, allowed):
    den = relic("You may cast permanent spells with mana value 2 or less from your graveyard.")
    hydra = card(cost="{X}{X}")
    assert Table(den, graveyard=[hydra]).can(hydra, x) == allowed


def test_aftermath_is_exiled_whatever_let_it_be_cast_from_the_graveyard():
    echo = card("Aftermath\nYou gain 1 life.", "Sorcery")
    table = Table(relic("You may cast sorcery spells from your graveyard."), graveyard=[echo])
    assert table.use(echo, saying="sorcery spells")[echo].zone == "exile"
    assert not Table(relic("You may cast spells from the top of your library."), library=[echo]).can(echo)


def test_a_permission_ends_as_your_end_step_begins():
    lens = relic("{0}: Exile the top card of your library. Until your next end step, you may play that card.")
    clock, spell = relic("At the beginning of your end step, you gain 1 life."), instant("You gain 1 life.")
    table = Table(lens, clock, library=[spell]).use(lens)
    assert table.can(spell)
    assert not table.until("end").can(spell)


def test_there_is_no_defending_player_in_a_main_phase():
    ruse = instant("Tap target creature defending player controls.")
    assert not Table(theirs=[card()], hand=[ruse]).can(ruse)


@pytest.mark.parametrize(
    "text",
    [
        "{0}: This artifact deals 2 damage to any target and you draw a card. Then, it deals 1 damage to you.",
        "As this artifact enters, it becomes your choice of a 3/3 creature or a 2/2 creature with reach.",
        "Discard two nonland cards with the same name: Draw four cards.",
        "{0}: The next time a source of your choice would deal damage this turn, prevent that damage.",
        "{0}: Each opponent exiles a card from their hand until this artifact leaves the battlefield.",
    ],
)
def test_what_would_be_misread_stays_unread(text):
    compiled = relic(text, whole=False)
    sources = [node.source for node in compiled.nodes if isinstance(node, ir.Damage)]
    assert unread(compiled) or (sources and set(sources) == {ir.SELF})


def test_one_spell_is_copied_once_however_much_such_mana_waits():
    lens = relic("{0}: Add {R}. When that mana is spent to cast a red instant spell, copy that spell.")
    spell = instant("You gain 1 life.", cost="{R}")
    assert Table(lens, hand=[spell]).use(lens).use(lens).use(lens).use(spell).life[0] == 42


def test_resolutions_are_counted_after_their_source_has_left():
    usher = card(
        "{0}: Sacrifice this creature.\n"
        "{1}: If this is the first time this ability has resolved this turn, you gain 1 life."
    )
    table = Table(usher).use(usher, saying="first", hold=True).use(usher, saying="first", hold=True)
    assert table.use(usher, saying="Sacrifice").life[0] == 41


def test_a_random_card_is_not_certain_among_unknown_ones():
    urn = relic("{0}: Mill two cards. Return a creature card at random from your graveyard to your hand.")
    assert Table(urn, graveyard=[card()]).use(urn).game.doubts


def test_an_opponents_unknown_card_is_not_taken_to_cost_nothing():
    probe = relic("{0}: Exile the top card of target opponent's library. You lose life equal to its mana value.")
    assert Table(probe).use(probe).game.doubts


def test_what_is_attached_is_not_the_host_that_is_then_chosen():
    giant = card(
        "{0}: Search your library for an Equipment card, put it onto the battlefield, attach"
        " it to a creature you control, then shuffle."
    )
    sword = card("Equipped creature gets +2/+2.\nEquip {9}", "Artifact — Equipment")
    assert Table(giant, library=[sword]).use(giant).size(giant) == (3, 3)


def test_a_card_in_the_graveyard_cannot_be_overlooked_by_a_search():
    seeker = relic(
        "{0}: Search your graveyard, hand, and library for a card named Pike, put it onto the"
        " battlefield, then shuffle."
    )
    pike = relic("", name="Pike")
    assert Table(seeker, graveyard=[pike]).use(seeker, None)[pike].zone == "battlefield"
    assert Table(seeker, hand=[pike]).use(seeker, None)[pike].zone == "hand"


def test_the_controller_of_what_was_exiled_is_not_its_owner():
    thief, victim = relic("{0}: Gain control of target creature."), card()
    exiler = relic(
        "{0}: Exile any number of target creatures. For each creature exiled this way, its controller gains 3 life."
    )
    assert Table(thief, exiler, theirs=[victim]).use(thief).use(exiler).life == [43, 40]


def test_a_third_main_phase_is_not_the_second():
    again = relic(
        "{0}: After this main phase, there is an additional combat phase followed by an additional main phase."
    )
    early, late = (card("At the beginning of your second main phase, you gain 1 life.") for _ in range(2))
    table = Table(again, early, hand=[late]).until("postcombat main")
    assert table.life[0] == 41
    assert table.use(late).use(again).until("postcombat main").life[0] == 41


def test_a_creature_that_comes_later_must_attack_too():
    order, late = relic("{0}: Until your next turn, each creature attacks each combat if able."), card()
    assert Table(order, hand=[late]).use(order).use(late).has(late, "must attack")


def test_a_reflexive_trigger_asks_its_if_before_it_triggers():
    text = "{0}: Create a Treasure token. When you do, if you control a Cat, ~ deals 1 damage to any target."
    source = relic(text.replace("~", "this artifact"))
    assert not Table(source).use(source, hold=True).resolve(most=1).game.stack
    assert Table(source, card(types="Creature — Cat")).use(source, hold=True).resolve(most=1).game.stack


def test_a_skipped_untap_step_has_no_phasing():
    ghost, turns = card("Phasing"), relic("{0}: Take an extra turn after this one.")
    assert Table(ghost, turns).use(turns).until("first main")[ghost].zone == "phased out"
    stasis = relic("Players skip their untap steps.")
    assert Table(ghost, turns, stasis).use(turns).until("first main")[ghost].zone == "battlefield"


def test_a_starting_loyalty_of_x_is_what_was_paid():
    walker = card_of(replace(face("+1: Scry 1.", "Planeswalker — Ox", "{X}"), loyalty="X"))
    assert Table(hand=[walker]).use(walker, 4)[walker].counter("loyalty") == 4


def test_an_attacker_that_joins_after_blockers_is_not_read():
    text = (
        "Whenever this creature attacks and isn't blocked, create a 1/1 red Ox creature token"
        " that's tapped and attacking."
    )
    assert unread(card(text, whole=False))
