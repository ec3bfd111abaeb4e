"""Cards on the other side of the table."""

import pytest
from game.tabletop import FOE, ME, Table, card, instant, relic

from loopfinder.game.objects import Illegal

OX = card()
PYRE = relic("Sacrifice a creature: You gain 1 life.")
SPARK = instant("Buyback {0}\nThis spell deals 1 damage to any target.")
RAISE = relic("{0}: Return target creature card from your graveyard to the battlefield.")


@pytest.mark.parametrize(
    "text",
    [
        "If a card or token would be put into a graveyard from anywhere, exile it instead.",
        "If a card would be put into an opponent's graveyard, instead exile it with a void counter on it.",
    ],
)
def test_exile_instead_pays_the_cost_but_is_no_death(text):
    mourner = card("When this creature dies, you gain 5 life.")
    table = Table(PYRE, mourner, theirs=[relic(text)]).use(PYRE)
    assert (table[mourner].zone, table.life) == ("exile", [41, 40])
    assert table[mourner].counter("void") == ("void" in text)


@pytest.mark.parametrize(
    "text",
    [
        "Creature cards in graveyards and libraries can't enter the battlefield.",
        "Cards in graveyards can't be the targets of spells or abilities.",
        "If a nontoken creature would enter and it wasn't cast, exile it instead.",
        "Activated abilities of artifacts your opponents control can't be activated.",
    ],
)
def test_reanimation_is_stopped(text):
    assert Table(RAISE, graveyard=[OX]).use(RAISE).count("ox") == 1
    table = Table(RAISE, graveyard=[OX], theirs=[relic(text)])
    assert not table.can(RAISE) or not table.use(RAISE).count("ox")


@pytest.mark.parametrize(
    "text",
    [
        "Players can't cast spells from graveyards or libraries.",
        "Your opponents can't cast spells from anywhere other than their hands.",
    ],
)
def test_casting_from_the_graveyard_is_stopped(text):
    crawler = card("You may cast this card from your graveyard.")
    table = Table(graveyard=[crawler], hand=[OX], theirs=[relic(text)])
    assert table.can(OX) and not table.can(crawler)


def test_stopped_triggers():
    greeter = card("When this creature enters, you gain 2 life.\nWhen this creature dies, you gain 4 life.")
    watch = instant("When target creature dies this turn, you gain 8 life.")
    hush = relic("Creatures entering or dying don't cause abilities to trigger.")
    for theirs, life in (([], 55), ([hush], 41)):
        assert Table(PYRE, hand=[greeter, watch], theirs=theirs).use(greeter).use(watch).use(PYRE).life[0] == life


@pytest.mark.parametrize(
    ("text", "spells", "abilities"),
    [
        ("Noncreature spells cost {1} more to cast.", 2, 0),
        ("Spells your opponents cast cost {2} more to cast.", 4, 0),
        ("Spells you cast cost {2} more to cast.", 0, 0),
        ("Activated abilities cost {2} more to activate unless they're mana abilities.", 0, 2),
        ("Each spell that would cost less than three mana to cast costs three mana to cast.", 6, 0),
        ("Each spell a player casts costs {1} more to cast for each other spell that player has cast this turn.", 1, 0),
    ],
)
def test_taxes(text, spells, abilities):
    table = Table(PYRE, OX, hand=[SPARK], theirs=[relic(text)]).use(SPARK, FOE).use(SPARK, FOE)
    assert table.paid == spells
    assert table.use(PYRE).paid == spells + abilities


@pytest.mark.parametrize(
    "text",
    [
        "Each player can't cast more than one spell each turn.",
        "Each player who has cast a nonartifact spell this turn can't cast additional nonartifact spells.",
    ],
)
def test_one_spell_a_turn(text):
    assert not Table(hand=[SPARK], theirs=[relic(text)]).use(SPARK).can(SPARK)


@pytest.mark.parametrize(
    "text", ["Your opponents can't gain life.", "If a player would gain life, that player gains no life instead."]
)
def test_no_life_gain(text):
    assert Table(PYRE, OX, theirs=[relic(text)]).use(PYRE).life == [40, 40]


def test_no_sacrifice_as_a_cost():
    ban = relic("Players can't pay life or sacrifice creatures to cast spells or activate abilities.")
    bleed, cull = relic("Pay 1 life: Scry 1."), instant("Sacrifice a creature.")
    table = Table(PYRE, bleed, OX, hand=[cull], theirs=[ban])
    assert not table.can(PYRE) and not table.can(bleed)
    assert table.use(cull)[OX].zone == "graveyard"


@pytest.mark.parametrize("word", ["hexproof", "shroud"])
def test_a_player_who_cannot_be_targeted(word):
    drain = relic("{0}: Target opponent loses 1 life.")
    assert not Table(drain, theirs=[relic(f"You have {word}.")]).can(drain)
    assert Table(hand=[SPARK], theirs=[relic(f"You have {word}.")]).use(SPARK, ME).life == [39, 40]


def test_a_player_who_cannot_lose():
    drain, win = relic("{0}: Each opponent loses 50 life."), relic("{0}: You win the game.")
    angel = relic("You can't lose the game and your opponents can't win the game.")
    assert not Table(drain, win, theirs=[angel]).use(drain).use(win).game.over


def test_ward_taxes_only_the_other_side():
    warded = card("Ward {2}", size="5/5")
    assert Table(hand=[SPARK], theirs=[warded]).use(SPARK, warded).paid == 2
    assert Table(warded, hand=[SPARK]).use(SPARK, warded).paid == 0


def test_sorcery_timing():
    slow = relic("Each opponent can cast spells only any time they could cast a sorcery.")
    table = Table(PYRE, OX, hand=[SPARK], theirs=[slow]).use(PYRE, hold=True)
    assert not table.can(SPARK) and table.resolve().can(SPARK)


def test_a_limit_on_attackers():
    with pytest.raises(Illegal):
        Table(OX, card(), theirs=[relic("No more than one creature can attack each combat.")]).until("postcombat main")


def test_a_restriction_that_is_not_played_casts_doubt_only_from_the_other_side():
    ban = relic("Your opponents can't search libraries.")
    assert Table(PYRE, OX, theirs=[ban]).use(PYRE).game.doubts
    assert not Table(PYRE, OX, ban).use(PYRE).game.doubts
