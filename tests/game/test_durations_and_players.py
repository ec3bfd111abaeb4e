"""Effects that last for as long as something is so, tests of each player, and limits on a turn's steps."""

import pytest
from game.tabletop import FOE, Table, card, instant, proven, relic

ANOTHER_TURN = "{0}: Take an extra turn after this one."
UNTAPPER = "{0}: Untap target artifact."


def next_turn(table, clock, *choices):
    return table.use(clock).until("postcombat main", None).until("first main", *choices)


def test_control_ends_when_its_source_leaves():
    thief = card("When this creature enters, gain control of target artifact for as long as you control this creature.")
    loot, altar = relic(""), card("Sacrifice a creature: Scry 1.", "Enchantment")
    table = Table(altar, theirs=[loot], hand=[thief]).use(thief)
    assert table[loot].controller == 0
    assert table.use(altar)[loot].controller == 1


def test_a_duration_that_is_over_does_not_begin_again():
    rod = relic("{T}: Target creature gets +2/+2 and has flying for as long as this artifact remains tapped.")
    ox, key, tapper = card(), relic(UNTAPPER), relic("{0}: Tap target artifact.")
    table = Table(rod, ox, key, tapper).use(rod)
    assert table.size(ox) == (3, 3) and table.has(ox, "flying")
    table.use(key, rod).use(tapper, rod)
    assert table.size(ox) == (1, 1) and not table.has(ox, "flying") and not table.game.ongoing


def test_untapping_in_response_casts_doubt():
    rod, key = relic("{T}: Target creature gets +2/+2 for as long as this artifact remains tapped."), relic(UNTAPPER)
    assert Table(rod, card(), key).use(rod, hold=True).use(key, rod).game.doubts


def test_giving_away_what_a_duration_controls_casts_doubt():
    rod = relic("{T}: Gain control of target creature for as long as you control this artifact.")
    donor, ox = relic("{0}: Target opponent gains control of target creature."), card()
    assert Table(rod, donor, theirs=[ox]).use(rod).use(donor).game.doubts


def test_a_permanent_may_stay_tapped():
    rod, clock = (
        relic("You may choose not to untap this artifact during your untap step.\n{T}: Scry 1."),
        relic(ANOTHER_TURN),
    )
    assert next_turn(Table(rod, clock).use(rod), clock, None)[rod].tapped
    assert not next_turn(Table(rod, clock).use(rod), clock)[rod].tapped


def test_only_so_many_untap():
    orb, clock = relic("Players can't untap more than one land during their untap steps."), relic(ANOTHER_TURN)
    one, other = card("{T}: Scry 1.", "Land"), card("{T}: Scry 1.", "Land")
    table = next_turn(Table(orb, clock, one, other).use(one).use(other), clock, other)
    assert table[one].tapped and not table[other].tapped


@pytest.mark.parametrize(("size", "kept"), [("is two", 2), ("is reduced by four", 3), ("is increased by one", 8)])
def test_a_maximum_hand_size(size, kept):
    clock, well = relic(ANOTHER_TURN), relic("{0}: Draw ten cards.")
    table = next_turn(Table(clock, well, relic(f"Your maximum hand size {size}.")).use(well), clock)
    assert table.game.size_of("hand", 0) == kept + 1


def test_spells_of_the_last_turn_are_remembered():
    watcher = relic("At the beginning of each upkeep, if no spells were cast last turn, you gain 1 life.")
    clock, spell = relic(ANOTHER_TURN), instant("Scry 1.")
    table = next_turn(Table(watcher, clock, hand=[spell]).use(spell), clock)
    assert table.life[0] == 40 and next_turn(table, clock).life[0] == 41


def test_each_opponent_is_tested_alone():
    drain = relic("{0}: Target opponent loses 1 life.")
    scales = relic("{0}: You gain 10 life for each opponent who has less life than you.")
    assert Table(drain, scales, opponents=3).use(drain, FOE).use(drain, FOE).use(scales).life[0] == 50


def test_opponents_are_not_added_together():
    mill = relic("{0}: Each opponent mills three cards.")
    ox = card("This creature has flying as long as an opponent has four or more cards in their graveyard.")
    table = Table(mill, ox, opponents=3).use(mill)
    assert not table.has(ox, "flying") and table.use(mill).has(ox, "flying")


def test_a_loop_may_hang_on_a_test_of_players():
    def spell(test):
        return instant(f"You gain 1 life. Then if {test}, return this card to its owner's hand.")

    assert proven(spell("no opponent has more life than you"))
    assert not proven(spell("an opponent has more life than you"))


def test_expend_is_reached_once():
    watcher = relic("Whenever you expend 4, you gain 1 life.")
    spells = [instant("Scry 1.", cost="{3}") for _ in range(3)]
    table = Table(watcher, hand=spells)
    assert [table.use(spell).life[0] for spell in spells] == [40, 41, 41]


def test_base_power_leaves_out_what_is_added():
    ox, pump = card(size="2/2"), relic("{0}: Put a +1/+1 counter on target creature.")
    judge = relic("{0}: Destroy target creature with power greater than its base power.")
    table = Table(ox, pump, judge)
    assert not table.can(judge) and table.use(pump).can(judge)


def test_a_mana_cost_is_not_a_mana_value():
    tutor = relic("{0}: Return target card with mana cost {0} or {1} from your graveyard to your hand.")
    assert [Table(tutor, graveyard=[relic("", cost=cost)]).can(tutor) for cost in ("{1}", "{U}", "{X}")] == [1, 0, 0]


def test_a_search_that_is_watched_casts_doubt():
    path = relic(
        "{0}: Target opponent searches their library for a basic land card, puts it into their hand, then shuffles."
    )
    for text in (
        "Whenever an opponent searches their library, you gain 1 life.",
        "You control your opponents while they're searching their libraries.",
    ):
        assert any(doubt == text for _, doubt in Table(path, relic(text)).use(path).game.doubts)


def test_equip_is_cheaper_only_for_its_own_target():
    knight, ox = card("Equip abilities you activate that target this creature cost {2} less to activate."), card()
    sword = card("Equip {3}", "Artifact — Equipment")
    assert [Table(knight, ox, sword).use(sword, host).paid for host in (knight, ox)] == [1, 3]


def test_equip_at_instant_speed():
    sword, slow = card("Equip {3}", "Artifact — Equipment"), relic("{0}: Scry 1.")
    smith = card("You may activate equip abilities any time you could cast an instant.")
    assert [Table(one, sword, slow).use(slow, hold=True).can(sword) for one in (smith, card())] == [True, False]


def test_a_creature_that_cannot_attack_alone():
    coward = card("This creature can't attack alone.")
    assert Table(coward, card()).until("postcombat main").life[1] == 38
    with pytest.raises(Exception, match="alone"):
        Table(coward).until("postcombat main")


def test_an_attack_on_the_enchanted_player():
    curse = card("Enchant player\nWhenever enchanted player is attacked, you gain 1 life.", "Enchantment — Aura")
    for victim, life in ((FOE, 41), ("you", 40)):
        assert Table(card(), card(), hand=[curse]).use(curse, victim).until("postcombat main").life[0] == life


def test_one_or_two_targets_is_never_none():
    spell = instant("Tap one or two target creatures.")
    assert not Table(hand=[spell]).can(spell)
    assert Table(card(), card(), card(), hand=[spell]).use(spell).count("tapped") == 2


def test_what_cannot_be_targeted_by_some_sources():
    ox = card("This creature can't be the target of red spells or abilities from red sources.")
    pingers = [relic("{0}: Tap target creature.", cost=cost) for cost in ("{R}", "{G}")]
    assert [Table(ox, one).can(one) for one in pingers] == [False, True]


def test_a_loss_that_is_replaced():
    angel = relic("If you would lose the game, instead exile this artifact and your life total becomes 1.")
    pain = relic("{0}: You lose 50 life.")
    assert Table(angel, pain).use(pain).life[0] == 1


def test_targets_that_have_to_share_something():
    spell = instant("Tap two target creatures that share a creature type.")
    assert Table(card(), card(), hand=[spell]).can(spell)
    assert not Table(card(), card("", "Creature — Elf"), hand=[spell]).can(spell)


def test_only_the_players_who_fit_act():
    drain, toll = (
        relic("{0}: Target opponent loses 1 life."),
        relic("{0}: Each opponent who lost life this turn loses 5 life."),
    )
    assert Table(drain, toll, opponents=2).use(drain, FOE).use(toll).life == [40, 34, 40]


def test_a_shield_against_a_source_of_one_color():
    circle = relic(
        "{0}: The next time a red source of your choice would deal damage to you this turn, prevent that damage."
    )
    pain = relic("{0}: This artifact deals 2 damage to you.", cost="{R}")
    assert Table(circle, pain).use(circle).use(pain).use(pain).life[0] == 38


def test_dredge_replaces_the_draw_that_a_milled_land_gives():
    frog = card("Whenever one or more land cards are put into your graveyard from anywhere, draw a card.")
    marsh, outlet = card("Dredge 2", "Land"), relic("Discard a card: Scry 1.")
    table = Table(frog, outlet, hand=[marsh]).use(outlet)
    assert table[marsh].zone == "hand" and table.game.size_of("graveyard", 0) == 2
