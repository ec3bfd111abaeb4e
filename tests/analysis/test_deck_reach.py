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


@pytest.mark.parametrize(("cost", "loops"), [("{0}", True), ("{1}", False)])
def test_a_second_search_has_props_as_dear_as_the_decks_cards(cost, loops):
    tyrant = card("Whenever you cast a spell, return target permanent to its owner's hand.", cost="{8}")
    mox = relic("{T}: Add one mana of any color among legendary creatures you control.", cost="{0}")
    others = [card("", "Legendary Creature — Ox", "{G}{U}"), relic("", cost=cost * 2 if cost != "{0}" else cost)]
    found = among(tyrant, mox, *others).loops
    assert any(loop.labels == {tyrant.name, mox.name} and "mana" in loop.replay.gains for loop in found) is loops


def test_a_spell_that_needs_another_to_aim_at_does_not_set_a_props_price():
    deck = [instant("Counter target spell."), instant("Draw a card.", cost="{U}")]
    (given,) = within_supply([Prop(plain(frozenset({"instant"})), 1, "hand")], deck, {one.name: 1 for one in deck})
    assert given.face.cost == ("U",)


@pytest.mark.parametrize(("depth", "loops"), [("two cards", True), ("card", False)])
def test_a_card_that_puts_itself_on_top_is_played_from_exile(depth, loops):
    top = relic("{T}: Draw a card, then put this artifact on top of its owner's library.")
    horn = relic(f"Discard two cards: Exile the top {depth} of your library. You may play those cards this turn.")
    cheaper = relic("Discard a card: Exile the top two cards of your library. You may play those cards this turn.")
    assert has_a_loop_of_all(top, cheaper if loops else horn) is loops


@pytest.mark.parametrize(("mana", "loops"), [("{B}{B}{B}{B}", True), ("{B}{B}{B}", False)])
def test_a_ritual_that_comes_back_pays_for_a_loop(mana, loops):
    monk = card("When this creature enters, return target instant card from your graveyard to your hand.", size="2/2")
    saw = instant("Create two tokens that are copies of target creature you control.", cost="{2}{B}")
    ritual = instant(f"As an additional cost to cast this spell, sacrifice a creature.\nAdd {mana}.", cost="{B}")
    assert has_a_loop_of_all(monk, saw, ritual) is loops


@pytest.mark.parametrize(("price", "loops"), [("{1}{B}", True), ("{2}{B}", False)])
def test_a_creature_that_returns_itself_can_die_twice_for_each_payment(price, loops):
    moth = card(
        "Whenever a creature you control without flying dies, "
        "return it to the battlefield under its owner's control with a flying counter on it.",
        "Enchantment",
    )
    bones = card(f"{price}: Return this card from your graveyard to the battlefield tapped.")
    assert has_a_loop_of_all(moth, bones, relic(ALTAR)) is loops


@pytest.mark.parametrize(("whose", "loops"), [("creatures", True), ("lands", False)])
def test_a_type_that_lasts_while_its_source_is_tapped_counts(whose, loops):
    rock = relic("{T}: Add {C}{C}{C}.\n{3}: Untap this artifact.")
    staff = relic("{T}: Target artifact becomes a 4/4 artifact creature for as long as this artifact remains tapped.")
    stone = relic(f"Activated abilities of {whose} cost {{1}} less to activate.")
    assert has_a_loop_of_all(rock, staff, stone) is loops


@pytest.mark.parametrize(("less", "loops"), [("{2}", True), ("{1}", False)])
def test_a_plan_begins_with_the_event_that_makes_its_condition_hold(tune, less, loops):
    tune(looks=(30,))
    seer = card(f"As long as this creature is tapped, creature spells you cast cost {less} less to cast.", cost="{9}")
    imp = card("When this creature enters, return it to its owner's hand and you gain 1 life.", cost="{2}")
    assert has_a_loop_of_all(seer, imp) is loops


@pytest.mark.parametrize(("fate", "loops"), [("sacrifice", True), ("exile", False)])
def test_an_evoke_that_another_card_grants_sacrifices(fate, loops):
    text = "Elemental permanent spells you cast from your hand gain evoke {0} as you cast them.\n"
    text += "Whenever you sacrifice a nontoken Elemental, create a token that's a copy of it."
    back = "return target card from your graveyard to your hand" if fate == "sacrifice" else "scry 1"
    warden = card(f"When this creature enters, {back}.", "Creature — Elemental", "{6}")
    assert has_a_loop_of_all(card(text, "Enchantment"), warden) is loops


@pytest.mark.parametrize(("counter", "loops"), [("-1/-1", True), ("+1/+1", False)])
def test_two_props_take_turns_to_pay_and_to_be_aimed_at(counter, loops):
    doctor = relic(f"Sacrifice a creature: Put a {counter} counter on up to one target creature and you gain 1 life.")
    lord = card("Creatures you control get +1/+1 and have undying.", "Enchantment")
    assert (frozenset({doctor.name, lord.name}) in sets(among(doctor, lord, card(), card()))) is loops


@pytest.mark.parametrize(("where", "loops"), [("the battlefield", True), ("your hand", False)])
def test_a_card_that_brings_a_piece_back_can_set_a_loop_of_triggers_off(where, loops):
    cat = card(
        "When this creature enters, exile another target creature you control, then return it to the battlefield."
    )
    wizard = card(
        "Whenever another nontoken creature you control enters, if it wasn't cast, create a token that's a copy of it.",
        "Enchantment",
    )
    priest = card(f"Return target creature card from your graveyard to {where}.", "Sorcery")
    assert has_a_loop_of_all(cat, wizard, priest) is loops


def test_loops_of_colorless_mana_do_not_rule_out_a_payoff_that_needs_a_color(tune):
    tune(tries=1)
    rocks = [relic(f"{{T}}: Add {mana}.") for mana in ("{C}{C}", "{B}{B}")]
    key = relic("{1}: Untap target artifact.")
    leech = card(
        "Whenever an artifact you control becomes tapped, you may pay {B}. If you do, each opponent loses 1 life."
    )
    found = among(*rocks, key, leech).loops
    assert any(loop.labels == {rocks[1].name, key.name, leech.name} and loop.claim.outcome == "win" for loop in found)


@pytest.mark.parametrize(("cards", "loops"), [("two cards", True), ("a card", False)])
def test_a_spare_trigger_that_taps_or_untaps_can_untap_a_source(cards, loops):
    sage = card(f"{{T}}: Draw {cards}.")
    kraken = card("Whenever you draw a card, you may pay {1}. When you do, you may tap or untap target creature.")
    assert has_a_loop_of_all(sage, kraken, card("{T}: Add {G}{G}.")) is loops


@pytest.mark.parametrize(("size", "loops"), [("0/0", True), ("1/1", False)])
def test_a_creature_dies_with_the_last_counter_that_it_spends(size, loops):
    text = "This creature enters with two +1/+1 counters on it.\nRemove a +1/+1 counter from this creature: Add {C}."
    renewal = card("Whenever a creature you control dies, return it to its owner's hand.", "Enchantment")
    assert has_a_loop_of_all(card(text, cost="{2}", size=size), renewal) is loops
