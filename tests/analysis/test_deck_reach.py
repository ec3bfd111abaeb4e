"""Loops that a deck's graph and plans have to go out of their way for, each beside a near miss."""

import pytest
from analysis.test_deck import among, sets
from game.tabletop import Table, card, instant, relic
from starter import compiled

from loopfinder.analysis.supplier_candidates import within_supply
from loopfinder.game.table import plain
from loopfinder.mechanics.props import Prop

ALTAR = "Sacrifice a creature: Add one mana of any color."


def has_a_loop_of_all(*cards):
    return frozenset(one.name for one in cards) in sets(among(*cards))


@pytest.mark.parametrize(("types", "loops"), [("Land Creature — Forest Ox", True), ("Creature — Ox", False)])
def test_a_land_creature_counts_for_its_types(types, loops):
    grove = card("Whenever a land you control enters, add {G}.", "Enchantment")
    blink = relic("{G}: Exile target creature you control, then return it to the battlefield.")
    assert has_a_loop_of_all(grove, blink, card("", types)) is loops


@pytest.mark.parametrize(("bounce", "loops"), [("{3}", True), ("{4}", False)])
def test_one_cast_is_enough_for_a_doubled_trigger(bounce, loops):
    spark = card("When this creature enters, if you cast it, add {R}{R}{R}.", cost="{2}{R}")
    echo = relic(
        "If a creature entering causes a triggered ability of a permanent you control to trigger, "
        "that ability triggers an additional time."
    )
    assert has_a_loop_of_all(spark, echo, relic(f"{bounce}: Return target creature to its owner's hand.")) is loops


def test_a_card_that_works_from_the_graveyard_starts_there(tune):
    tune(looks=(60,))
    text = "Whenever a nontoken creature you control dies, if this card is in your graveyard, add {B}."
    ghoul = card("{B}{B}: Return this card from your graveyard to the battlefield.")
    assert has_a_loop_of_all(card(text, "Enchantment"), ghoul, relic(ALTAR))


def test_no_chain_casts_a_card_twice_from_a_graveyard_that_cannot_fill():
    offer = "Until end of turn, you may cast spells from your graveyard."
    exile = "\nIf a card would be put into your graveyard from anywhere this turn, exile that card instead."
    ritual = instant("Add {B}{B}.", cost="{B}")
    assert has_a_loop_of_all(instant(offer), ritual)
    assert not among(instant(offer + exile), ritual).tried


@pytest.mark.parametrize(("gift", "loops"), [("put a +1/+1 counter on it", True), ("you gain 1 life", False)])
def test_a_new_object_has_to_be_given_the_ability_again(gift, loops):
    text = 'Creatures you control with +1/+1 counters on them have "Sacrifice this creature: Create a 1/1 white Ox '
    text += 'creature token. Scry 1."'
    herald = card(f"Whenever a creature you control enters, {gift}.", "Enchantment")
    assert has_a_loop_of_all(relic(text), herald) is loops


@pytest.mark.parametrize(("fate", "loops"), [("return it to its owner's hand", True), ("exile it", False)])
def test_a_copied_spell_can_take_back_the_spell_that_copied_it(fate, loops):
    echo = instant("Copy target instant or sorcery spell. You may choose new targets for the copy.")
    text = f"Copy target instant or sorcery spell, then {fate}. You may choose new targets for the copy."
    rebound = instant(text)
    assert (frozenset({echo.name, rebound.name}) in sets(among(echo, rebound, instant("Scry 1.")))) is loops


@pytest.mark.parametrize(("price", "loops"), [("{1}{G}", True), ("{2}{G}", False)])
def test_copies_of_an_animated_land_are_doubled(price, loops):
    text = f"Enchant creature\nWhenever a land you control enters, you may pay {price}. If you do, create a token "
    vine = card(text + "that's a copy of enchanted creature.", "Enchantment — Aura")
    waker = instant("Until end of turn, target land you control becomes a 1/1 Ox creature. It's still a land.")
    text = "If an effect would create one or more tokens under your control, it creates twice that many of those "
    doubler = card(text + "tokens instead.", "Enchantment")
    search = among(vine, waker, doubler, *compiled("Forest"), Forest=10)
    assert (frozenset({vine.name, waker.name, doubler.name}) in sets(search)) is loops


@pytest.mark.parametrize(("equip", "loops"), [("{0}", True), ("{1}", False)])
def test_an_equipment_that_kills_has_to_be_attached_each_time(equip, loops):
    clamp = card(f"Equipped creature gets +0/-1.\nEquip {equip}", "Artifact — Equipment")
    nest = card("Whenever a creature you control dies, create a 1/1 white Ox creature token.", "Enchantment")
    search = among(clamp, nest, card())
    assert (frozenset({clamp.name, nest.name}) in sets(search)) is loops
    assert bool(search.tried) is loops


@pytest.mark.parametrize(("saving", "loops"), [("{2}", True), ("{1}", False)])
def test_what_is_left_of_a_discount_comes_off_buyback(saving, loops):
    spark = instant("Buyback {2}\nYou gain 1 life.", cost="{R}")
    text = f"Instant spells you cast cost {saving} less to cast."
    assert has_a_loop_of_all(spark, relic(text), relic("Whenever you cast an instant spell, add {R}.")) is loops


@pytest.mark.parametrize(("price", "cost"), [("{0}", ("0",)), ("{2}", ("2",)), ("{5}", ("1", "U", "U"))])
def test_a_plain_card_in_hand_costs_what_the_decks_cheapest_does(price, cost):
    deck = [relic("", cost=price), relic("", cost="{1}{U}{U}"), card(cost="{0}")]
    wished = Prop(plain(frozenset({"artifact"})), 1, "hand")
    (given,) = within_supply([wished], deck, {one.name: 1 for one in deck})
    assert given.face.cost == cost


def test_an_option_that_only_reveals_a_card_is_played():
    text = "Whenever you gain life, look at the top card of your library. If it's not a land card, you may reveal it. "
    seer = card(text + "If you do, each opponent loses 1 life.")
    table = Table(seer, healer := relic("{0}: You gain 1 life.")).use(healer)
    assert table.life == [41, 39]
    assert frozenset({seer.name, healer.name}) in sets(among(seer, healer))
