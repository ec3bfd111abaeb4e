"""Each mechanic, with a line that works and a near miss."""

import pytest
from game.tabletop import FOE, Table, card, card_of, face, instant, proven, relic

from loopfinder.game import marks
from loopfinder.game.objects import Illegal
from loopfinder.oracle import unread
from loopfinder.oracle.dungeons import rooms

PYRE = relic("Sacrifice a creature: You gain 1 life.")
OX = card()


def test_every_room_is_read_and_leads_somewhere():
    assert not [room.name for room in rooms().values() if unread(room.ability) or set(room.exits) - set(rooms())]


def test_a_dungeon_is_completed_after_its_last_room():
    torch = relic("{0}: Venture into the dungeon.\nWhenever you complete a dungeon, you gain 10 life.")
    table = Table(torch).use(torch).use(torch, "Mine Tunnels").use(torch, "Dark Pool")
    assert (table.count("treasure"), table.life) == (1, [41, 39])
    assert table.use(torch).life[0] == 51
    assert table.use(torch).use(torch).count("treasure") == 2


def test_revealing_until_a_match():
    nest = relic("{0}: Reveal cards from the top of your library until you reveal a creature card. "
                 "Put that card onto the battlefield and the rest on the bottom of your library.")  # fmt: skip
    assert Table(nest, unknown=OX.faces[0]).use(nest).count("ox") == 1
    assert Table(nest, library=[PYRE, OX]).use(nest).count("ox") == 1
    table = Table(nest).use(nest)
    assert (table.count("ox"), table.game.size_of("library", 0)) == (0, 20)


@pytest.mark.parametrize(("cost", "oxen"), [("{1}", 1), ("{2}", 0)])
def test_cascade_finds_only_a_cheaper_card(cost, oxen):
    surge = instant("Cascade\nScry 1.", cost="{2}")
    assert Table(hand=[surge], library=[card(cost=cost)]).use(surge).count("ox") == oxen


def test_the_bottom_of_the_library():
    well = relic("{0}: Put target card from your graveyard on the bottom of your library.\n"
                 "{1}: Put the bottom card of your library into your hand.\n{2}: Shuffle.")  # fmt: skip
    assert Table(well, graveyard=[OX]).use(well).use(well, saying="{1}")[OX].zone == "hand"
    assert Table(well, graveyard=[OX]).use(well).use(well, saying="{2}").use(well, saying="{1}")[OX].zone == "library"


def test_morph():
    lurker = card("Morph {1}\nWhen this creature is turned face up, you gain 2 life.", cost="{9}", size="5/5")
    table = Table(hand=[lurker]).use(lurker, saying="face down")
    assert (table.size(lurker), table.paid) == ((2, 2), 3)
    assert (table.use(lurker).size(lurker), table.life[0], table.can(lurker)) == ((5, 5), 42, False)


def test_returning_face_down():
    grove = relic("Whenever a nontoken creature you control dies, return it to the battlefield face down. "
                  "It's a Forest land.")  # fmt: skip
    table = Table(grove, PYRE, OX).use(PYRE)
    assert table.has(OX, "forest") and not table.can(PYRE) and table.use(OX).made == 1


@pytest.mark.parametrize(
    ("limit", "allowed", "refused"),
    [
        ("This mana can't be spent to pay generic mana costs.", {"cost": "{G}"}, {"cost": "{1}"}),
        ("Spend this mana only to cast creature spells.", {"cost": "{1}"}, {"cost": "{1}", "types": "Artifact"}),
    ],
)
def test_restricted_mana(limit, allowed, refused):
    spring, one, other = relic(f"{{T}}: Add {{G}}. {limit}"), card(**allowed), card(**refused)
    table = Table(spring, hand=[one, other], mana="").use(spring)
    assert table.can(one) and not table.can(other)


def test_rooms():
    hall = face("When you unlock this door, you gain 1 life.", "Enchantment — Room", "{1}")
    vault = face("Creatures you control have haste.", "Enchantment — Room", "{2}")
    house = card_of(hall, vault, layout="split")
    key = relic("{0}: Lock or unlock a door of target Room you control.\nWhenever you fully unlock a Room, scry 1.")
    table = Table(OX, key, hand=[house]).use(house)
    assert table.life[0] == 41 and not table.has(OX, "haste")
    assert table.use(house).has(OX, "haste") and table.paid == 3
    assert table.use(key, 1, "first door").use(key, 0).life[0] == 42


def test_counters_are_not_moved_where_they_cannot_go():
    giver = card("This creature enters with two +1/+1 counters on it.\n"
                 "{0}: Move a +1/+1 counter from this creature onto target creature.")  # fmt: skip
    barren = card("This creature can't have counters put on it.")
    table = Table(giver, OX, barren).use(giver, OX).use(giver, barren)
    assert [table.size(one)[0] for one in (giver, OX, barren)] == [2, 2, 1]


def test_counters_of_each_kind():
    urn = relic("Whenever a creature you control dies, if it had counters on it, put those counters on this artifact.\n"
                "{0}: Double the number of each kind of counter on this artifact.")  # fmt: skip
    table = Table(urn, PYRE, card("This creature enters with two oil counters on it.")).use(PYRE).use(urn)
    assert table[urn].counters == (("oil", 4),)


def test_a_process_repeats_and_must_end():
    mill = relic("{0}: Mill a card. If there are two or fewer cards in your graveyard, repeat this process.")
    thrice = relic("{0}: You gain 1 life. Repeat this process two more times.")
    endless = relic("{0}: Scry 1. Repeat this process.")
    table = Table(mill, thrice, endless).use(mill).use(thrice)
    assert (table.game.size_of("graveyard", 0), table.life[0], table.can(endless)) == (3, 43, False)


def test_what_happened_to_an_object():
    ghoul = card("{0}: This creature deals 1 damage to target creature.\n"
                 "Whenever a creature dealt damage by this creature this turn dies, you gain 5 life.")  # fmt: skip
    assert Table(ghoul, OX).use(ghoul, OX).life[0] == 45
    assert Table(ghoul, OX, PYRE).use(PYRE, OX).life[0] == 41


def test_bestow():
    nymph = card("Bestow {2}\nEnchanted creature gets +1/+1.", "Enchantment Creature — Nymph")
    table = Table(OX, PYRE, hand=[nymph]).use(nymph, saying="Bestow")
    assert table.size(OX) == (2, 2) and not table.has(nymph, "creature") and table.paid == 2
    assert table.use(PYRE).has(nymph, "creature") and table[nymph].zone == "battlefield"


def test_phasing():
    ghost, clock = card("{0}: This creature phases out."), relic("{0}: Take an extra turn after this one.")
    table = Table(ghost, PYRE, clock).use(ghost)
    assert not table.can(PYRE) and table.use(clock).until("first main").can(PYRE)


def test_an_ability_that_costs_less():
    mill = relic("{3}: Scry 1. This ability costs {1} less to activate for each creature you control.")
    assert (Table(mill).use(mill).paid, Table(mill, OX, card()).use(mill).paid) == (3, 1)


def test_several_creatures_crew():
    cart = card("Crew 2", "Artifact — Vehicle")
    assert Table(cart, OX, card()).use(cart).has(cart, "creature") and not Table(cart, OX).can(cart)


def test_flashback_for_its_mana_cost():
    sage = relic("{0}: Target instant card in your graveyard gains flashback until end of turn. "
                 "The flashback cost is equal to its mana cost.")  # fmt: skip
    trick = instant("Scry 1.", cost="{2}")
    table = Table(sage, graveyard=[trick])
    assert not table.can(trick) and (table.use(sage).use(trick).paid, table[trick].zone) == (2, "exile")


def test_an_emblem_reaches_what_comes_later():
    decree = instant('You get an emblem with "Creatures you control have haste."')
    assert Table(hand=[decree, OX]).use(decree).use(OX).has(OX, "haste")


def test_an_emblem_says_a_line_of_two_abilities_once():
    line = "You can't lose the game and your opponents can't win the game."
    decree = instant(f'You get an emblem with "{line}"')
    (emblem,) = Table(hand=[decree]).use(decree).game.zone("command")
    assert emblem.face.name == f"an emblem with “{line}”"


def test_the_ring_bearer_is_legendary():
    lure, other = relic("{0}: The Ring tempts you."), card()
    table = Table(lure, OX, other).use(lure, OX).use(lure, other)
    assert (table.has(OX, "legendary"), table.has(other, "legendary")) == (False, True)


def test_control_lasts_as_long_as_the_aura():
    leash = card("Enchant creature\nYou control enchanted creature.\n{0}: Sacrifice this Aura.", "Enchantment — Aura")
    table = Table(hand=[leash], theirs=[OX]).use(leash)
    assert table[OX].controller == 0 and table.use(leash)[OX].controller == 1


def test_spree_modes_cost_more():
    heist = instant("Spree\n+ {1} — You gain 1 life.\n+ {2} — Target player loses 1 life.")
    assert Table(hand=[heist]).use(heist, 0, 1, FOE).paid == 3 and Table(hand=[heist]).use(heist, 1).paid == 2


def test_a_prepared_spell_is_cast_once():
    scribe = card_of(face("This creature enters prepared."), face("You gain 2 life.", "Sorcery"), layout="prepare")
    table = Table(scribe).use(scribe)
    assert table.life[0] == 42 and not table.can(scribe)


def test_only_the_buyback_cost_is_reduced():
    lens, echo = relic("Buyback costs cost {2} less."), instant("Buyback {1}\nScry 1.", cost="{3}")
    assert Table(lens, hand=[echo]).use(echo, True).paid == 3 == Table(lens, hand=[echo]).use(echo, False).paid


def test_the_chosen_card_is_not_the_one_sacrificed_since():
    swap = instant("Choose target creature card in your graveyard. Sacrifice a creature. "
                   "If you do, return the chosen card to the battlefield.")  # fmt: skip
    buried = card()
    table = Table(OX, hand=[swap], graveyard=[buried]).use(swap)
    assert (table[OX].zone, table[buried].zone) == ("graveyard", "battlefield")


def test_a_copy_may_keep_its_own_size_and_name():
    mimic = card("You may have this creature enter as a copy of a creature you control, "
                 "except its name is Understudy and its power and toughness are equal to this creature's power and "
                 "toughness.", size="3/3")  # fmt: skip
    table = Table(card("", "Legendary Creature — Ox"), hand=[mimic]).use(mimic)
    assert (table.count("legendary"), table.size(mimic)) == (2, (3, 3))


def test_a_color_that_was_spent():
    envoy = card("When this creature enters, sacrifice it unless {R} was spent to cast it.", cost="{1}")
    assert Table(hand=[envoy], mana="R").use(envoy, True)[envoy].zone == "battlefield"
    assert Table(hand=[envoy], mana="G").use(envoy, False)[envoy].zone == "graveyard"
    assert not Table(hand=[envoy], mana="G").can(envoy, True) and not Table(hand=[envoy], mana="R").can(envoy, False)


def test_the_greatest_number_discarded():
    gust = instant("Each player discards their hand. Each player draws cards equal to the greatest number of cards "
                   "a player discarded this way.")  # fmt: skip
    assert Table(hand=[gust, OX, PYRE]).use(gust).game.size_of("hand", 1) == 2


def test_an_unread_ability_casts_doubt_only_once_it_is_gained():
    study = card("{1}: Level 2\nCreatures you control sing.", "Enchantment — Class", whole=False)
    table = Table(study, PYRE, OX).use(PYRE)
    assert not table.game.doubts and table.use(study).game.doubts


def test_a_price_for_entering():
    gem = relic("If this artifact would enter, you may discard a land card instead. If you do, put this artifact onto "
                "the battlefield. If you don't, put it into its owner's graveyard.")  # fmt: skip
    assert Table(hand=[gem, card("", "Land")]).use(gem)[gem].zone == "battlefield" and not Table(hand=[gem]).can(gem)


def test_a_new_role_replaces_the_old():
    crown = relic("{0}: Create a Wicked Role token attached to target creature.")
    table = Table(crown, OX).use(crown)
    assert (table.size(OX), table.life) == ((2, 2), [40, 40])
    assert (table.use(crown).size(OX), table.life) == ((2, 2), [40, 39])


def test_an_adventurer_is_cast_from_exile_but_not_its_adventure():
    squire = card_of(face(), face("You gain 1 life.", "Instant — Adventure", name="Errand"), layout="adventure")
    table = Table(hand=[squire]).use(squire, saying="Errand")
    assert table[squire].zone == "exile" and table.can(squire) and not table.can(squire, saying="Errand")


def test_speed_rises_once_a_turn():
    kart = relic("Start your engines!\n{0}: Each opponent loses 1 life.\nMax speed — {1}: Scry 1.")
    table = Table(kart).use(kart).use(kart)
    assert table.game.objects[0].mark(marks.named("speed")) == 2 and not table.can(kart, saying="Scry")


def test_an_extra_turn_can_be_skipped():
    knot = relic("If a player would begin an extra turn, that player skips that turn instead.\n"
                 "If this artifact would be put into a graveyard from the battlefield, instead exile it and take an "
                 "extra turn after this one.")  # fmt: skip
    furnace, clock = relic("Sacrifice another artifact: Scry 1."), relic("{0}: Take an extra turn after this one.")
    assert Table(knot, furnace).use(furnace).until("first main")[knot].zone == "exile"
    with pytest.raises(Illegal):
        Table(knot, clock).use(clock).until("first main")


def test_ninjutsu_needs_an_attacker():
    shade = card("Ninjutsu {1}")
    table = Table(OX, hand=[shade])
    assert not table.can(shade, saying="Ninjutsu")
    assert table.until("combat damage").use(shade, saying="Ninjutsu").has(shade, "attacking")


def test_what_an_enchantment_created():
    nest = card("{0}: Create a 1/1 green Ox creature token.\n{1}: Exile all tokens created with this enchantment.",
                "Enchantment")  # fmt: skip
    farm = relic("{0}: Create a 1/1 green Ox creature token.")
    assert Table(nest, farm).use(nest).use(farm).use(nest, saying="{1}").count("ox") == 1


@pytest.mark.parametrize(
    ("permission", "paid"),
    [
        ("You may cast creature spells from your graveyard.", 0),
        ("Each creature card in your graveyard has retrace.", 0),
        (
            "Each nonland card in your graveyard has escape. The escape cost is equal to the card's mana cost "
            "plus exile three other cards from your graveyard.",
            2,
        ),
    ],
)
def test_a_spell_has_one_alternative_cost_at_most(permission, paid):
    ox, free = card(cost="{2}"), relic("You may cast creature spells without paying their mana costs.")
    spare = [instant("") for _ in range(3)]
    table = Table(relic(permission), free, graveyard=[ox, *spare], hand=[card("", "Land", "")]).use(ox)
    assert (table[ox].zone, table.paid) == ("battlefield", paid)


def test_losing_a_keyword_leaves_those_printed_after_it():
    bird = card("Flying, protection from red, ward {2}")
    table = Table(bird, relic("Creatures lose flying."))
    assert [table.has(bird, word) for word in ("flying", "protection", "ward")] == [False, True, True]


def test_losing_a_keyword_loses_the_abilities_that_it_stands_for():
    ox, kill = card("Undying"), instant("Destroy all creatures.")
    assert Table(ox, hand=[kill]).use(kill).count("ox") == 1
    assert Table(ox, relic("Creatures lose undying."), hand=[kill]).use(kill).count("ox") == 0


@pytest.mark.parametrize(("rider", "loops"), [(", except it has haste", True), ("", False)])
def test_a_blinked_aura_may_come_back_on_the_token_that_blinked_it(rider, loops):
    """CR 303.4f."""
    text = f'Enchant creature\nEnchanted creature has "{{T}}: Create a token that\'s a copy of this creature{rider}."'
    text_of_cat = "When this creature enters, you may exile another target enchantment you control, then return that "
    cat = card(text_of_cat + "card to the battlefield under its owner's control.")
    assert any("creature_tokens" in results for results in proven(card(text, "Enchantment — Aura"), cat)) is loops
