"""Plays effects that turn on chance, on another player's choice, on what is left over, or on a lasting source."""

import pytest
from game.tabletop import FOE, ME, Table, card, instant, proven, relic

from loopfinder.game.doubts import Unsure
from loopfinder.game.effects.options import NO_MANA, NOTHING_TO_GIVE


def doubts(table):
    return [text for _, text in table.game.doubts]


def used(text, *choices, **table):
    source = relic(f"{{0}}: {text}")
    return Table(source, *table.pop("mine", ()), **table).use(source, *choices)


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("Flip a coin. If you win the flip, you gain 1 life.", Unsure.COIN),
        ("Roll a d6. You gain life equal to the result.", Unsure.DIE),
        ("Clash with an opponent. If you win, you gain 1 life.", Unsure.OPPONENT_LIBRARY),
        (
            "Starting with you, each player votes for tea or ale. You gain 1 life for each tea vote.",
            Unsure.OPPONENT_CHOOSES,
        ),
        ("Seek an Ox card.", Unsure.AT_RANDOM),
        ("Choose one at random —\n• You gain 1 life.\n• Draw a card.", Unsure.AT_RANDOM),
        ("An opponent chooses one —\n• You gain 1 life.\n• Draw a card.", Unsure.OPPONENT_CHOOSES),
        ("Any player may pay 2 life. If a player does, draw a card.", Unsure.OPPONENT_CHOOSES),
        (
            "Reveal the top two cards of your library. An opponent separates those cards into two piles. "
            "Put one pile into your hand and the other into your graveyard.",
            Unsure.OPPONENT_CHOOSES,
        ),
        (
            "Target opponent draws a card. That player reveals their hand. You choose an Ox card from it. "
            "That player discards that card.",
            Unsure.OPPONENT_HAND,
        ),
    ],
)
def test_what_you_cannot_decide_raises_a_doubt(text, why):
    assert doubts(used(text)) == [why]


def test_a_flip_that_is_declined_is_neither_won_nor_lost():
    table = used("You may flip a coin. If you lose the flip, you lose 5 life.", False)
    assert table.life == [40, 40] and not doubts(table)


def test_a_loop_with_a_coin_in_it_is_not_proven():
    drain = card("Whenever an opponent loses life, you gain 1 life.", "Enchantment")
    assert proven(drain, card("Whenever you gain life, each opponent loses 1 life.", "Enchantment"))
    assert not proven(drain, card("Whenever you gain life, each opponent loses 1 life. Flip a coin.", "Enchantment"))


TORMENT = (
    "Repeat the following process three times. "
    "Each opponent loses 2 life unless that player sacrifices a creature of their choice or discards a card."
)


def test_an_opponent_with_nothing_to_give_takes_each_penalty():
    table = used(TORMENT, opponents=2)
    assert table.life == [40, 34, 34] and table.game.facts == (NOTHING_TO_GIVE,) and not doubts(table)


def test_an_opponent_with_something_to_give_has_a_choice():
    assert doubts(used(TORMENT, theirs=[card()])) == [Unsure.OPPONENT_CHOOSES]


def test_an_opponent_can_always_pay_nothing():
    text = "You gain 1 life unless target opponent pays {X}, where X is the number of Oxen you control."
    assert doubts(used(text)) == [Unsure.OPPONENT_CHOOSES]
    table = used(text, mine=[card()])
    assert table.life == [41, 40] and table.game.facts == (NO_MANA,) and not doubts(table)


def test_only_the_players_who_could_not_are_punished():
    table = used(
        "Each player sacrifices a creature of their choice. Each player who can't loses 3 life.", mine=[card()]
    )
    assert table.life == [40, 37] and table.game.facts == (NOTHING_TO_GIVE,)


def test_a_loop_can_run_on_players_who_cannot():
    drain = card("Whenever an opponent loses life, you gain 1 life.", "Enchantment")
    text = "Whenever you gain life, each opponent discards a card. Each opponent who {} loses 1 life."
    assert proven(drain, card(text.format("can't"), "Enchantment"))
    assert not proven(drain, card(text.format("discarded a card this way"), "Enchantment"))


def test_players_are_described_one_by_one():
    assert used("Each player who controls an Ox gains 2 life.", theirs=[card()]).life == [40, 42]


def test_the_owner_picks_top_or_bottom():
    text, ox = "Target creature's owner puts it on their choice of the top or bottom of their library.", card()
    table = used(text, mine=[ox])
    assert table[ox].zone == "library" and not doubts(table)
    assert doubts(used(text, theirs=[ox])) == [Unsure.OPPONENT_CHOOSES]


def test_the_rest_is_what_was_not_picked():
    ox, land, other = card(), card("", "Land"), relic("")
    text = (
        "Reveal the top five cards of your library. You may put a creature card and/or a land card from among them "
        "into your hand. Put the rest into your graveyard."
    )
    table = used(text, library=[ox, other, land])
    assert [table[one].zone for one in (ox, land, other)] == ["hand", "hand", "graveyard"]
    assert table.game.size_of("graveyard", 0) == 3


def test_a_card_that_cannot_be_cast_stays_among_the_rest():
    land = card("", "Land")
    text = (
        "Look at the top two cards of your library. You may cast up to two spells from among them without paying their "
        "mana costs. Put the rest into your graveyard."
    )
    ox = card()
    table = used(text, land, ox, library=[land, ox])
    assert (table[land].zone, table[ox].zone) == ("graveyard", "battlefield")


def test_a_dig_for_several_cards():
    one, between, two, below = card(), relic(""), card(), card()
    text = (
        "Reveal cards from the top of your library until you reveal two creature cards. "
        "Put those creature cards into your hand and the rest into your graveyard."
    )
    table = used(text, library=[one, between, two, below])
    assert [table[it].zone for it in (one, between, two, below)] == ["hand", "graveyard", "hand", "library"]


HELM = (
    "Target opponent mills a card, then repeats this process until a creature card or two cards have been put into "
    "their graveyard this way, whichever comes first."
)


def test_milling_stops_only_when_cards_reach_the_graveyard():
    table = used(HELM)
    assert table.game.size_of("library", 1) == 18 and doubts(table) == [Unsure.OPPONENT_LIBRARY]
    void = relic("If a card would be put into an opponent's graveyard from anywhere, exile it instead.")
    table = used(HELM, mine=[void])
    assert table.game.size_of("library", 1) == 0 and not doubts(table)


def test_control_is_exchanged_only_between_two_players():
    mine, theirs, second = card(), card(), card()
    table = used("Exchange control of two target creatures.", mine, theirs, mine=[mine], theirs=[theirs])
    assert (table[mine].controller, table[theirs].controller) == (1, 0)
    table = used("Exchange control of two target creatures. If you do, you gain 1 life.", mine=[mine, second])
    assert table.life == [40, 40]


def test_an_opponent_gains_control():
    gift = relic("{0}: An opponent gains control of this artifact.")
    assert Table(gift, opponents=3).use(gift)[gift].controller == 1


def test_a_target_is_changed():
    bolt, mirror = (
        instant("Target player loses 3 life."),
        relic("{0}: Change the target of target spell with a single target."),
    )
    assert Table(mirror, hand=[bolt]).use(bolt, ME, hold=True).use(mirror).life == [40, 37]
    bolt = instant("Target opponent loses 3 life.")
    assert Table(mirror, hand=[bolt]).use(bolt, FOE, hold=True).use(mirror).life == [40, 37]


def test_a_creature_out_of_combat_deals_no_damage():
    ox = card("Whenever this creature attacks, remove it from combat.")
    assert Table(ox).until("postcombat main").life == [40, 40]


def test_a_perpetual_change_is_doubted_once_it_leaves():
    ox = card("{0}: This creature perpetually gets +1/+1.\n{1}: Return this creature to its owner's hand.")
    table = Table(ox).use(ox, saying="{0}")
    assert table.size(ox) == (2, 2) and not doubts(table)
    assert doubts(table.use(ox, saying="{1}")) == [Unsure.PERPETUAL]


def test_only_the_branch_that_was_paid_for_has_targets():
    spell = instant("Kicker {1}\nDestroy target land. If this spell was kicked, destroy target creature instead.")
    ox = card()
    assert Table(ox, hand=[spell]).use(spell, True)[ox].zone == "graveyard"
    assert not Table(ox, hand=[spell]).can(spell, False)


def test_a_condition_changes_the_number_of_modes():
    text = "Choose one. If you control an Ox, choose both instead.\n• You gain 1 life.\n• You gain 2 life."
    assert used(text).life[0] == 41 and used(text, mine=[card()]).life[0] == 43


def test_mana_with_a_bonus_is_kept_from_the_spells_that_would_get_it():
    land = card("{T}: Add {G}. When that mana is spent to cast a creature spell, scry 1.", "Land")
    ox, rock = card(cost="{1}"), relic("", cost="{1}")
    table = Table(land, hand=[ox, rock], mana="").use(land)
    assert table.can(rock) and not table.can(ox)


def test_a_spell_is_given_counters_to_enter_with():
    forge, ox = relic("Whenever you cast a creature spell, that creature enters with a +1/+1 counter on it."), card()
    assert Table(forge, hand=[ox]).use(ox).size(ox) == (2, 2)


def test_a_creature_that_a_spell_damaged_is_exiled():
    fire = instant(
        "This spell deals 1 damage to any target. "
        "If a creature dealt damage this way would die this turn, exile it instead."
    )
    ox = card()
    assert Table(ox, hand=[fire]).use(fire, ox)[ox].zone == "exile"


def test_you_choose_how_much_to_pay():
    table = used("You may pay any amount of life. If you do, draw that many cards.", True, 3)
    assert table.life[0] == 37 and table.game.size_of("hand", 0) == 3


def test_it_is_still_known_inside_a_for_each():
    text = "Create a 2/2 green Ox creature token. Each player who controls an artifact gains life equal to its power."
    assert used(text).life == [42, 40]


def test_a_source_that_has_left_still_chooses():
    bomb, ox = relic("Sacrifice this artifact: Destroy all creatures of the color of your choice."), card(cost="{G}")
    assert Table(bomb, ox).use(bomb, "green")[ox].zone == "graveyard"


def test_a_target_of_a_kicked_spell_is_not_needed_otherwise():
    spell = instant("Kicker {1}\nYou gain 1 life. If this spell was kicked, destroy target land.")
    assert Table(hand=[spell]).use(spell, False).life[0] == 41
    assert not Table(hand=[spell]).can(spell, True)


def test_a_targeted_player_may_pay_for_themselves():
    assert used("Target opponent loses 3 life unless they discard a card.").life == [40, 37]


def test_conniving_for_several_cards():
    rogue = card("{0}: This creature connives 2.")
    table = Table(rogue, library=[card(), card("", "Land")]).use(rogue)
    assert table.size(rogue) == (2, 2) and table.game.size_of("graveyard", 0) == 2


def test_the_card_that_was_picked_is_known_after_the_rest():
    ox = card()
    text = (
        "Look at the top two cards of your library. Put a creature card from among them onto the battlefield and the "
        "rest into your graveyard. Tap that creature."
    )
    assert used(text, library=[ox])[ox].tapped


def test_a_spell_is_cast_from_among_exiled_cards():
    ox = card()
    cage = relic(
        "{0}: Exile target card from your graveyard.\n"
        "{1}: You may cast a spell from among cards exiled with this artifact without paying its mana cost."
    )
    assert Table(cage, graveyard=[ox]).use(cage, saying="{0}").use(cage, saying="{1}")[ox].zone == "battlefield"
