"""What goes well for some passes and then fails is no loop. Each such trap stands beside a loop that does last."""

import pytest
from check.written import ADVANCE, Written, activate, cast, choice, it, resolve, use
from game.tabletop import card, relic

from loopfinder.check import player
from loopfinder.check.induction import step_from
from loopfinder.check.refusal import Refusal
from loopfinder.game.actions import is_mana_ability

GOBLIN = "Create a 1/1 red Goblin creature token."
CHARGE = "Put a charge counter on this artifact."
NO_COUNTERS = {"topic": "counters", "values": [0]}


def lasts(written):
    try:
        return bool(written.proof())
    except Refusal:
        return False


def repeating(text, *others, **more):
    first = relic(text)
    pieces = [first, *others]
    choices = [NO_COUNTERS | {"of": piece.name} for piece in pieces]
    moves = [activate(first)] if is_mana_ability(first.faces[0].abilities[0]) else use(first)
    return Written(pieces, moves, start={"choices": choices}, **more)


def recasting(commander_text, altar_text="Sacrifice a creature: You gain 1 life.", *others):
    leader, altar = card(commander_text, "Legendary Creature — Elf"), relic(altar_text)
    going_home = {"topic": "command zone", "values": [True]}
    sacrifice = activate(altar, 0, choice("choice", altar, it(leader)), going_home)
    choices = [NO_COUNTERS | {"of": piece.name} for piece in (leader, altar, *others)]
    moves = [*cast(leader, "command"), sacrifice]
    return Written([leader, altar, *others], moves, places={leader: "command"}, start={"choices": choices})


def test_a_tax_behind_a_discount():
    assert not lasts(recasting("This spell costs {200} less to cast."))


@pytest.mark.parametrize(("counters", "expected"), [("two charge counters", True), ("a charge counter", False)])
def test_a_discount_must_grow_as_fast_as_the_tax(counters, expected):
    altar = f"Sacrifice a creature: Put {counters} on this artifact.\n"
    altar += "Creature spells you cast cost {1} less to cast for each charge counter on this artifact."
    assert lasts(recasting("This spell costs {20} less to cast.", altar)) is expected


@pytest.mark.parametrize(("tokens", "expected"), [("two", True), ("one", False)])
def test_a_discount_may_grow_with_a_crowd(tokens, expected):
    text = "This spell costs {20} less to cast.\nThis spell costs {1} less to cast for each Goblin you control."
    altar = f"Sacrifice a creature: Create {tokens} 1/1 red Goblin creature token{'s' * expected}."
    assert lasts(recasting(text, altar)) is expected


@pytest.mark.parametrize(("each", "expected"), [("{C}{C}", True), ("{C}", False)])
def test_mana_must_grow_as_fast_as_the_tax(each, expected):
    altar = f"Sacrifice a creature: {CHARGE} Add {'{C}' * 9}. Add {each} for each charge counter on this artifact."
    assert lasts(recasting("", altar)) is expected


def test_a_rising_cost_in_a_loop_of_turns():
    def turns(cost):
        clock = relic(f"{cost}, {{T}}: {CHARGE} Take an extra turn after this one.")
        lands = [{"label": "Forest", "words": ["basic", "forest", "land"], "count": 10}] * 9
        start = {"on_credit": False, "props": lands, "choices": [NO_COUNTERS | {"of": clock.name}]}
        return Written([clock], [*use(clock), ADVANCE, ADVANCE], start=start)

    assert lasts(turns("{1}"))
    assert not lasts(turns("Pay {1} for each charge counter on this artifact"))


@pytest.mark.parametrize("threshold", [5, 40, 1_000_000])
@pytest.mark.parametrize(("then", "expected"), [("sacrifice this artifact", False), ("you gain 1 life", True)])
def test_a_comparison_that_turns_late(threshold, then, expected):
    text = f"{{0}}: {CHARGE} Then if there are {threshold} or more charge counters on this artifact, {then}."
    assert lasts(repeating(text)) is expected


def test_a_comparison_that_is_first_made_late():
    text = f"{{0}}: {CHARGE} Then if there are 30 or more charge counters on this artifact, you gain 1 life."
    assert not lasts(
        repeating(text, relic("Whenever you gain life, if you have 500 or more life, destroy all artifacts."))
    )


def test_a_count_of_what_piles_up():
    assert lasts(repeating(f"{{0}}: {GOBLIN} Then if you control 9 or more Goblins, you gain 1 life."))
    assert not lasts(repeating(f"{{0}}: {GOBLIN} Then if you control 300 or more Goblins, sacrifice this artifact."))


@pytest.mark.parametrize(("size", "expected"), [("+0/+1", True), ("-0/-1", False)])
def test_a_crowd_changes_sizes(size, expected):
    giant = card(f'{{0}}: Create a colorless artifact token with "Creatures you control get {size}."', size="1/99")
    assert lasts(Written([giant], use(giant))) is expected


@pytest.mark.parametrize(("harm", "expected"), [("you gain 1 life", True), ("it deals 1 damage to each Giant", False)])
def test_a_crowd_of_triggers(harm, expected):
    token = f'a colorless artifact token with "Whenever another artifact enters, {harm}."'
    giant = card(f"{{0}}: Create {token}", "Creature — Giant", size="1/9000")
    assert lasts(Written([giant], use(giant))) is expected


def test_damage_that_grows_within_a_pass_and_is_gone_by_its_end():
    def blinking(harm):
        token = f'a colorless artifact token with "Whenever a Giant enters, {harm}."'
        blink = "Exile this creature, then return it to the battlefield under its owner's control."
        giant = card(f"{{0}}: Create {token}\n{{0}}: {blink}", "Creature — Giant", size="1/900")
        return Written([giant], [*use(giant), *use(giant, 1)])

    assert lasts(blinking("you gain 1 life"))
    assert not lasts(blinking("this token deals 1 damage to that creature"))


def test_taxes_that_pile_up_behind_a_discount():
    def casting(more):
        ghost = card(
            "This spell costs {90} less to cast.\nYou may cast this card from your graveyard.\n"
            f"Sacrifice this creature: Until end of turn, spells you cast cost {{1}} {more} to cast."
        )
        play = {"do": "play", "what": it(ghost, "graveyard"), "way": [{"card": ghost.name, "index": 1}]}
        return Written([ghost], [activate(ghost, 2), play, {"do": "resolve", "on": it(ghost, "stack")}])

    assert lasts(casting("less"))
    assert not lasts(casting("more"))


def test_a_yield_that_dwindles_is_no_result():
    text = f"{{0}}: {CHARGE} You gain X life, where X is 50 minus the number of charge counters on this artifact."
    assert repeating(text).proof().claim.results == ("counters",)


def test_your_own_poison_is_no_reserve():
    assert not lasts(repeating("{0}: You get a poison counter."))


@pytest.mark.parametrize(
    ("text", "life", "passes"),
    [
        ("{0}: Each opponent loses 3 life.", 10**15, 10**15 // 3 + 1),
        (
            f"{{0}}: {CHARGE} Each opponent loses life equal to the number of charge counters on this artifact.",
            5050,
            100,
        ),
        (f"{{0}}: {GOBLIN} Each opponent loses life equal to the number of Goblins you control.", 500_500, 1000),
    ],
)
def test_z3_gives_the_pass_that_wins(text, life, passes):
    written = repeating(text)
    written.json["start"]["opponent_life"] = [life]
    assert written.verdict == ("net-positive", "win", passes)


def test_a_loop_stops_winning_once_it_no_longer_pays():
    gate = relic("{3}: Each opponent loses 1 life. Add {C} for each opponent you have.")
    written = Written([gate], [activate(gate)], start={"opponent_life": [5, 40, 40]})
    assert (written.proof().claim.outcome, written.proof().claim.most_passes) == ("advantage", 5)


def test_a_loop_does_not_go_on_at_the_cost_of_props_once_a_player_has_left():
    text = "Sacrifice three Goblins: Each opponent loses 1 life. "
    text += "Create a 1/1 red Goblin creature token for each opponent you have."
    pit = relic(text)
    goblins = {"label": "Goblin token", "card": pit.name, "token": True, "count": 10}
    moves = [activate(pit, 0, choice("choice", pit, {"label": "Goblin token", "count": 3})), resolve(pit)]
    claim = Written([pit], moves, start={"opponent_life": [5, 9, 9], "props": [goblins]}).proof().claim
    assert (claim.outcome, claim.most_passes) == ("advantage", 5)


def test_text_that_is_first_met_at_the_real_table_stops_the_count():
    rider = relic("Whenever a player loses the game, all the world is a riddle.", whole=False)
    written = repeating("{0}: Each opponent loses 1 life.", rider)
    written.json["start"]["opponent_life"] = [3, 9]
    assert written.proof().doubts or written.verdict[1] != "win"


@pytest.mark.parametrize(("life", "outcome"), [(85, "win"), (86, "advantage"), (120, "advantage")])
def test_the_pass_that_takes_a_librarys_last_card_is_no_rule_for_the_next(life, outcome):
    written = repeating("{0}: Draw a card. Each opponent loses 1 life.")
    written.json["start"]["opponent_life"] = [life]
    assert written.verdict[1] == outcome


def test_a_loop_too_large_to_count_still_says_what_it_uses_up():
    text = "{0}: Create a 1/1 red Goblin creature token for each creature you control. You lose 1 life."
    watcher = card("Whenever you cast a spell, if you have 5 or less life, draw a card.")
    claim = repeating(text, watcher).proof().claim
    assert (claim.bound, claim.most_passes) == ("life", None)


def test_an_answer_does_not_depend_on_the_work_done_before(monkeypatch):
    monkeypatch.setattr(player, "MOST_WORK", 300)
    loop = repeating("{0}: You gain 1 life.").proof().loop
    assert [loop.play_out(10, "none").last.passes for _ in range(5)] == [10] * 5


@pytest.mark.parametrize(("zone", "mana"), [("command", 0), ("battlefield", 2)])
def test_a_commander_that_starts_outside_the_command_zone_has_been_cast_once(zone, mana):
    leader, crank = card("", "Legendary Creature — Elf"), relic("{0}: You gain 1 life.\nSacrifice a creature: Scry 1.")
    leaving = [activate(crank, 1, {"topic": "command zone", "values": [True]})] if zone == "battlefield" else []
    written = Written([leader, crank], use(crank), [*leaving, *cast(leader, "command")], places={leader: zone})
    written.json["start"]["pieces"][0]["commander"] = True
    assert len(written.proof().claim.starting_mana) == mana


EACH_CHARGE = "for each charge counter on this artifact"


def test_a_cost_that_rises_ever_faster():
    def paying(rise):
        text = f"Pay {{1}} {EACH_CHARGE}: Put a time counter on this artifact. {rise} "
        return repeating(text + f"Add {'{C}' * 9} for each time counter on this artifact.")

    assert lasts(paying(CHARGE))
    assert not lasts(paying("Put a charge counter on this artifact for each time counter on this artifact."))


def test_the_mana_to_start_a_pass_must_not_grow():
    assert lasts(repeating(f"Pay {{1}} {EACH_CHARGE}: {CHARGE} Add {{C}} {EACH_CHARGE}."))
    assert not lasts(repeating(f"Pay {{1}} {EACH_CHARGE}: Add {{C}} {EACH_CHARGE}. {CHARGE}"))


@pytest.mark.parametrize(
    "text",
    [
        f"{{0}}: {CHARGE} Add {{C}} {EACH_CHARGE}.",
        '{0}: This artifact gains "Whenever you gain life, scry 1" until end of turn. You gain 1 life.',
    ],
)
def test_a_pass_that_does_more_things_each_time_is_not_counted_exactly(text):
    assert not repeating(text).proof().loop.step.exact


@pytest.mark.parametrize("life", [4, 5, 6, 40])
def test_a_growing_loop_wins_in_the_very_pass(life):
    written = repeating(f"{{0}}: {CHARGE} Each opponent loses 1 life. Add {{C}} {EACH_CHARGE}. You gain 1 life.")
    written.json["start"]["opponent_life"] = [life]
    assert written.verdict[1:] == ("win", life)


def test_a_growing_loop_ends_with_your_library():
    written = repeating(f"{{0}}: {CHARGE} Add {{C}} {EACH_CHARGE}. Draw 17 cards.")
    assert (written.proof().claim.bound, written.proof().claim.most_passes) == ("library", 5)


@pytest.mark.parametrize(
    ("text", "apart"),
    [
        (f"{{0}}: {CHARGE} Create a 1/1 red Goblin creature token {EACH_CHARGE}.", False),
        (f"{{0}}: {CHARGE} You gain 1 life {EACH_CHARGE}. Add {{C}} {EACH_CHARGE}.", True),
    ],
)
def test_passes_that_give_less_and_less_show_no_rule(text, apart):
    loop = repeating(text).proof().loop
    assert step_from(loop.player, loop.step.window, (), apart)
    assert not step_from(loop.player, loop.step.window[::-1], (), apart)
