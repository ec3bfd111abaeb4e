"""Each refusal, by a certificate that is sound but for that one thing. Where it helps, the sound one comes first."""

from dataclasses import replace

import pytest
from check.written import ADVANCE, OPPONENT, Written, activate, cast, choice, event, it, resolve, use
from game.tabletop import card, instant, relic

from loopfinder.check import player
from loopfinder.check.proof import bear_out
from loopfinder.check.refusal import Fault, Refusal

CRANK = relic("{0}: You gain 1 life.")
DART = relic("{0}: Target player loses 1 life.")
ECHO = relic("Whenever you gain life, each opponent loses 1 life.")
AIM = choice("target", DART, OPPONENT)
CREATURE = {"label": "body", "words": ["creature"]}


def refused(fault, written):
    with pytest.raises(Refusal) as caught:
        written.proof()
    assert caught.value.fault is fault, caught.value


def cranking(**more):
    return Written([CRANK], use(CRANK), **more)


def test_the_sound_certificates_are_accepted():
    assert cranking().claiming("net-positive", "advantage").claim.results == ("life",)
    assert Written([DART], use(DART, 0, AIM)).verdict == ("net-positive", "win", 120)


# The form


@pytest.mark.parametrize(
    "change",
    [
        {"nonsense": 1},
        {"pass": [{"nonsense": 1}]},
        {"pass": [{}]},
        {"pass": [{"do": "cheat"}]},
        {"pass": [{"do": "advance", "times": -1}]},
        {"pass": [{"do": "advance", "times": True}]},
        {"pass": None},
        {"claim": []},
    ],
)
def test_what_is_no_certificate(change):
    refused(Fault.MALFORMED, cranking(**change))


def test_a_later_format():
    refused(Fault.VERSION, cranking(version=2))


@pytest.mark.parametrize("start", [{"opponent_life": []}, {"opponent_life": [0]}, {"aim": [1, 1, 2]}])
def test_a_table_that_cannot_be_seated(start):
    refused(Fault.MALFORMED, cranking(start=start))


def test_a_prop_cannot_pass_for_a_piece():
    refused(Fault.MALFORMED, cranking(start={"props": [CREATURE | {"label": CRANK.name}]}))


def test_every_real_card_is_listed():
    refused(Fault.UNKNOWN_CARD, cranking(start={"against": [ECHO.name]}))
    refused(Fault.UNKNOWN_CARD, cranking(start={"props": [{"label": "x", "card": CRANK.name, "token": True}]}))


@pytest.mark.parametrize(
    "claim", [("net-positive", "win"), ("optional", "advantage"), ("net-positive", "advantage", 3), ("finite", "win")]
)
def test_a_claim_that_the_moves_do_not_show(claim):
    with pytest.raises(Refusal) as caught:
        cranking().claiming(*claim)
    assert caught.value.fault is Fault.WRONG_CLAIM


def test_text_that_was_not_understood():
    riddle = relic("{0}: You gain 1 life.\nAll the world is a riddle.", whole=False)
    with pytest.raises(Refusal) as caught:
        Written([riddle], use(riddle)).claiming("net-positive", "advantage")
    assert caught.value.fault is Fault.IN_DOUBT


# The start


@pytest.mark.parametrize(
    "prop",
    [
        CREATURE | {"count": 11},
        CREATURE | {"size": 11},
        CREATURE | {"cost": ["11"]},
        CREATURE | {"words": ["creature", "haste"]},
        CREATURE | {"words": ["planeswalker"]},
        CREATURE | {"zone": "command"},
    ],
)
def test_a_prop_beyond_the_limits(prop):
    assert cranking(start={"props": [CREATURE | {"count": 10, "size": 10}]}).proof()
    refused(Fault.ASSUMES_TOO_MUCH, cranking(start={"props": [prop]}))


def test_props_do_not_enlarge_a_library():
    pile = CREATURE | {"zone": "library", "count": 50}
    refused(Fault.ASSUMES_TOO_MUCH, cranking(start={"props": [pile, pile]}))


def test_only_a_commander_starts_in_the_command_zone():
    written = Written([CRANK, ECHO], use(CRANK), places={ECHO: "command"})
    written.json["start"]["pieces"][1]["commander"] = False
    refused(Fault.ASSUMES_TOO_MUCH, written)


def test_counters_are_written_and_at_most_ten():
    battery = relic("Remove a charge counter from this artifact: Put a charge counter on this artifact.")

    def charged(*counts):
        return Written(
            [battery], use(battery), start={"choices": [choice("counters", None, n, of=battery.name) for n in counts]}
        )

    assert charged(1).verdict == ("optional", "none", None)
    refused(Fault.ILLEGAL_MOVE, charged())  # it gets none that are not written
    refused(Fault.ILLEGAL_MOVE, charged(11))


def test_too_many_kinds_of_thing():
    refused(Fault.TOO_LARGE, cranking(start={"props": [CREATURE] * 30}))


# The moves


def test_an_event_is_no_part_of_a_pass():
    refused(Fault.EVENT, Written([ECHO], [event("gain life"), resolve(ECHO)]))


def test_only_one_event_is_assumed():
    assert cranking(setup=[event("gain life")]).proof()
    refused(Fault.EVENT, cranking(setup=[event("gain life")] * 2))


def test_an_event_is_one_that_a_line_may_assume():
    refused(Fault.ILLEGAL_MOVE, cranking(setup=[event("win the game")]))


@pytest.mark.parametrize("move", [activate(CRANK, 1), activate(DART), resolve(ECHO)])
def test_a_step_that_cannot_be_played_is_not_skipped(move):
    refused(Fault.ILLEGAL_MOVE, Written([CRANK], [*use(CRANK), move]))


def test_moves_are_made_in_the_order_in_which_they_are_written():
    whole = [*use(CRANK), resolve(ECHO)]
    assert Written([CRANK, ECHO], whole * 2).proof()
    refused(Fault.ILLEGAL_MOVE, Written([CRANK, ECHO], [activate(CRANK), resolve(ECHO), *whole]))


def test_a_claim_that_passes_played_one_by_one_do_not_bear_out():
    leech = relic("Pay 10 life: Scry 1.")
    proof = Written([leech], use(leech)).proof()
    assert bear_out(proof, 40) == proof.claim.most_passes == 3
    with pytest.raises(Refusal) as caught:
        bear_out(replace(proof, claim=replace(proof.claim, most_passes=None)), 40)
    assert caught.value.fault is Fault.WRONG_CLAIM


def test_a_choice_is_not_filled_in():
    refused(Fault.MISSING_CHOICE, Written([DART], use(DART)))


def test_a_choice_must_be_there_to_make():
    refused(Fault.ILLEGAL_MOVE, Written([DART], use(DART, 0, choice("target", DART, it(DART)))))


def test_a_choice_of_something_that_is_not_there_is_not_left_out():
    wand = relic("{0}: Untap up to one target creature.")
    start = {"props": [CREATURE]}
    assert Written([wand], use(wand, 0, choice("target", wand, {"label": "body"})), start=start).proof()
    refused(Fault.ILLEGAL_MOVE, Written([wand], use(wand, 0, choice("target", wand, {"label": "ghost"})), start=start))


def test_the_order_of_triggers_is_written():
    other = relic("Whenever you gain life, put a charge counter on this artifact.")
    refused(Fault.MISSING_CHOICE, Written([CRANK, ECHO, other], use(CRANK)))


def test_a_pass_in_which_you_lose():
    doom = relic("{0}: You lose the game.")
    refused(Fault.YOU_LOSE, Written([doom], use(doom)))


def test_a_pass_of_too_many_moves():
    spring = relic("{0}: Add {C}.")
    assert Written([spring], [activate(spring, times=20)]).proof()
    refused(Fault.TOO_LARGE, Written([spring], [activate(spring, times=player.MOST_MOVES + 1)]))


def test_a_certificate_of_too_much_work(monkeypatch):
    monkeypatch.setattr(player, "MOST_WORK", 20)
    refused(Fault.TOO_LARGE, cranking())


def test_a_move_that_makes_too_much():
    horn = relic("{0}: Create 500 1/1 red Goblin creature tokens.")
    refused(Fault.TOO_LARGE, Written([horn], use(horn)))


# The loop


def test_first_passes_make_the_same_plays():
    refused(Fault.OTHER_PLAYS, Written([CRANK, DART], use(CRANK), first_passes=[use(DART, 0, AIM)]))


def test_a_pass_pays_for_itself_in_the_right_colors():
    def filtering(text):
        stone = relic(text)
        return Written([stone], [activate(stone)])

    assert filtering("{G}: Add {G}{C}.").verdict == ("net-positive", "advantage", None)
    refused(Fault.UNPAID, filtering("{G}: Add {C}{C}."))


def test_mana_on_credit_does_not_cross_a_phase():
    drum = relic(
        "{0}: After this main phase, there is an additional combat phase followed by an additional main phase."
    )
    assert Written([drum], [*use(drum), ADVANCE], start={"on_credit": False}).proof().claim.results == ("combats",)
    refused(Fault.UNPAID, Written([drum], [*use(drum), ADVANCE]))


def test_a_pass_that_uses_up_props():
    pit = relic("Sacrifice a creature: You gain 1 life.")
    props = [CREATURE | {"count": 10}] * 3
    moves = use(pit, 0, choice("choice", pit, {"label": "body"}))
    refused(Fault.DOES_NOT_RETURN, Written([pit], moves, start={"props": props}))


def test_a_pass_that_wins_by_itself_is_no_loop():
    crown = relic("{0}: You win the game.")
    refused(Fault.DOES_NOT_RETURN, Written([crown], use(crown)))


def test_a_loop_of_which_no_pass_can_be_played_at_this_table():
    dart = relic("{0}: Each opponent loses 1 life. Add {C} for each opponent you have.\n{3}: You gain 1 life.")
    moves = [*use(dart, 1), activate(dart), *use(dart, 1), activate(dart)]
    assert Written([dart], moves).verdict[1] == "win"
    refused(Fault.NO_WHOLE_PASS, Written([dart], moves, start={"opponent_life": [1, 40, 40]}))


def test_a_way_to_stop_must_clear_the_stack():
    well = relic("Whenever you gain life, you may gain 1 life.")
    going_on, declining = ([resolve(well, 0, choice("option", well, answer))] for answer in (True, False))
    assert Written([well], going_on, [event("gain life")], stop=declining).verdict[0] == "net-positive"
    refused(Fault.BAD_ENDING, Written([well], going_on, [event("gain life")], stop=going_on))


# Wins without a loop

BOLT = instant("Each opponent loses 40 life.", cost="{B}")


def once(spell, **more):
    return Written([spell], [], cast(spell, "hand"), places={spell: "hand"}, **more)


def test_a_win_without_a_loop():
    claim = once(BOLT).claiming("finite", "win").claim
    assert (claim.wins_by, [pip.colors for pip in claim.starting_mana]) == ("now", ["B"])


def test_nobody_loses():
    refused(Fault.NOBODY_LOSES, once(instant("Each opponent loses 39 life.")))


@pytest.mark.parametrize("start", [{"extra_life": 11}, {"props": [CREATURE | {"count": 2, "size": 6}]}])
def test_a_win_without_a_loop_assumes_less(start):
    refused(Fault.ASSUMES_TOO_MUCH, once(BOLT, start=start))


def test_twenty_mana_in_all():
    refused(Fault.ASSUMES_TOO_MUCH, once(instant("Each opponent loses 40 life.", cost="{20}{B}")))


def test_props_do_not_attack():
    horn = relic("Whenever a creature you control attacks, each opponent loses 40 life.")
    attack = ADVANCE | {"choices": [choice("attacker", None, {"label": "body"})]}
    refused(Fault.ASSUMES_TOO_MUCH, Written([horn], [], [attack, resolve(horn)], start={"props": [CREATURE]}))


def test_unknown_cards_are_not_taken_to_cost_nothing():
    pact = instant(
        "Reveal the top card of your library and put that card into your hand. You lose life equal to its mana value. "
        "Each opponent loses 40 life."
    )
    refused(Fault.ASSUMES_TOO_MUCH, once(pact))


def test_a_repeated_play_is_a_loop():
    sling = relic("{0}: Each opponent loses 10 life.")
    refused(Fault.REPEATS, Written([sling], [], use(sling) * 4))


def test_a_trigger_that_sets_itself_off_is_a_loop():
    drain = relic("Whenever you gain life, each opponent loses 10 life and you gain 1 life.")
    refused(Fault.REPEATS, Written([drain], [], [event("gain life"), *[resolve(drain)] * 4]))


def test_a_win_comes_by_your_next_draw_step():
    clock = card("At the beginning of your upkeep, each opponent loses 20 life.", "Enchantment")
    turn = [ADVANCE, ADVANCE, resolve(clock)]
    assert Written([clock], [], turn, start={"opponent_life": [20]}).proof().claim.wins_by == "upkeep"
    refused(Fault.BAD_ENDING, Written([clock], [], [*turn, ADVANCE, *turn], start={"opponent_life": [40]}))


def test_the_event_of_a_win_without_a_loop_has_a_size_of_one():
    mirror = relic("Whenever you gain life, each opponent loses 40 life.")
    assert Written([mirror], [], [event("gain life"), resolve(mirror)]).verdict[:2] == ("finite", "win")
    refused(Fault.ASSUMES_TOO_MUCH, Written([mirror], [], [event("gain life") | {"size": 2}, resolve(mirror)]))


def test_basic_lands_do_not_differ_in_name():
    forests = {"label": "Forest", "words": ["basic", "land", "forest"], "count": 7, "differ_in": "name"}
    refused(Fault.ASSUMES_TOO_MUCH, cranking(start={"props": [forests]}))
