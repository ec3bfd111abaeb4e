"""Plays the steps of a turn, and combat against opponents who do not block (CR 500-514)."""

from __future__ import annotations

from loopfinder.game import counters, damage, layers, mana, marks, meaning, replacements, tapping, zones
from loopfinder.game.arrival import Arrival
from loopfinder.game.doubts import Unsure
from loopfinder.game.effects import permanents, players
from loopfinder.game.marks import Mark
from loopfinder.game.objects import YOU, Context, Event, GameObject, Illegal
from loopfinder.game.settle import final_chapter, settle
from loopfinder.game.state import TURN, Game
from loopfinder.game.triggers import announce
from loopfinder.oracle import ir

UNBLOCKED = "Opponents cannot block."
HAND_SIZE = 7
_TO_HAND_SIZE = ir.Discard(ir.Choose(ir.Filter(zone="hand", owner=ir.YOU)))
_NEXT: dict[str, ir.Step] = {
    "untap": "upkeep",
    "upkeep": "draw",
    "draw": "first main",
    "beginning of combat": "declare attackers",
    "declare attackers": "combat damage",
    "combat damage": "end of combat",
    "end": "cleanup",
    "cleanup": "untap",
}
_FIRST_STEP: dict[str, ir.Step] = {"combat": "beginning of combat", "postcombat main": "postcombat main", "end": "end"}


def advance(game: Game, seat: int = YOU, passes: bool = False) -> None:
    """Pass priority until something triggers, or until a point where you or that player would want to act.

    One that `passes` the turn goes on to the next first main phase of yours or of the first opponent's.
    """
    if game.stack:
        raise Illegal("the stack is not empty")
    again = game.step == "cleanup"  # CR 514.3a: players have had priority in it, so there is another
    while True:
        _leave_step(game)
        game.step, again = "cleanup" if again else game.step, False
        if game.step == "combat damage" and not _attackers(game):  # CR 508.8
            continue
        if game.step == "untap":
            _next_turn(game, game.goes_round or passes)
        game.log.append(Event("begin", None, game.active, detail=game.step))
        idle = passes and game.step == "declare attackers" and not _bound_to_attack(game)
        if game.step in _TURN_BASED and not idle and (game.active in game.seats or game.step == "cleanup"):  # CR 800.4j
            _TURN_BASED[game.step](game)
        announce(game, [Event("step", None, game.active, detail=game.step)])
        if game.step != "untap":
            settle(game)
            fighting = game.step != "end of combat" and _attackers(game)
            if game.over or game.stack or fighting or _is_a_stop(game, seat, passes):
                return
            if game.pauses is not None and game.step != "cleanup":
                game.pauses.append(game.copy())


def _is_a_stop(game: Game, seat: int, passes: bool) -> bool:
    if passes:
        return game.step == "first main" and game.active in game.seats[:2]
    return game.in_main_phase and game.active in (YOU, seat)


def _bound_to_attack(game: Game) -> bool:
    return any(layers.has(game, thing, "must attack") for thing in game.zone("battlefield"))


def strikes_again(game: Game) -> bool:
    """Say whether a second combat damage step is to come."""
    return game.objects[YOU].mark(marks.STRUCK) == 1


def _leave_step(game: Game) -> None:
    mana.empty_pool(game, end_of_turn=game.step == "cleanup")
    _lapse(game, "end of step")
    if strikes_again(game):
        game.touch(game.objects[YOU].marked(marks.STRUCK))
        return
    for thing in [thing for thing in game.objects.values() if thing.mark(marks.STRUCK)]:
        game.touch(thing.unmarked(marks.STRUCK))
    if game.step == "end of combat":
        for attacker in _attackers(game):
            game.touch(attacker.but(attacking=0))
        _expire(game, "end of combat")
    if game.step in _NEXT:
        game.step = _NEXT[game.step]
    else:
        game.step, game.phases = _FIRST_STEP[game.phases[0]], game.phases[1:]
    game.layers = None


def _attackers(game: Game) -> list[GameObject]:
    return [thing for thing in game.objects.values() if thing.attacking]


def can_attack(game: Game, thing: GameObject) -> bool:
    found = layers.traits(game, thing).words
    return (
        "creature" in found
        and thing.controller == YOU
        and not thing.tapped
        and (not thing.sick or "haste" in found or bool(layers.rules(game, "attack as though hasty", thing)))
        and ("defender" not in found or bool(layers.rules(game, "attack despite defender", thing)))
        and not replacements.forbidder(game, Event("attack", thing, YOU))
    )


def _declare_attackers(game: Game) -> None:
    able = [thing for thing in game.zone("battlefield") if game.active == YOU and can_attack(game, thing)]
    bound = [thing for thing in able if layers.has(game, thing, "must attack")]
    free = [thing for thing in able if thing not in bound]
    defenders = dict.fromkeys(bound, game.opponents[0])
    for seat in game.opponents if game.splits_attack else game.opponents[:1]:
        offered = able if game.splits_attack else free
        defenders |= dict.fromkeys(chosen := game.ask("attacker", offered, 0, len(offered)), seat)
        able = [thing for thing in able if thing not in chosen]
    attackers = list(defenders)
    limits = layers.rules(game, "most attackers", game.objects[YOU])
    number = sum(1 + game.crowd.get(thing.id, 0) for thing in attackers)
    if any(number > meaning.amount(game, context, rule.amount) for context, rule in limits):
        raise Illegal("so many creatures cannot attack")
    if number > 1 and any(layers.has(game, thing, "attacks alone") for thing in attackers):
        raise Illegal("it can only attack alone")
    if number == 1 and layers.has(game, attackers[0], "can't attack alone"):
        raise Illegal("it cannot attack alone")
    if attackers:
        game.assume(UNBLOCKED)
        tapping.turn(game, [t for t in attackers if not layers.has(game, t, "vigilance")], True, "attack")
        attackers = [game.touch(game.now(thing).but(attacking=defenders[thing])) for thing in attackers]
        announce(game, [Event("attack", thing, YOU) for thing in attackers])


def _combat_damage(game: Game) -> None:
    """Deal combat damage (CR 510.4). Nothing blocks, so first strike has its own step only with double strike."""
    strikers = _attackers(game)
    twice = [thing for thing in strikers if layers.has(game, thing, "double strike")]
    if game.objects[YOU].mark(marks.STRUCK):
        strikers = [thing for thing in strikers if thing in twice or not thing.mark(marks.STRUCK)]
    elif twice:
        strikers = [thing for thing in strikers if thing in twice or layers.has(game, thing, "first strike")]
        strikers = [game.touch(thing.marked(marks.STRUCK)) for thing in strikers]
        game.touch(game.objects[YOU].marked(marks.STRUCK))
    hits = [
        (
            thing,
            game.objects[thing.attacking],
            layers.size(game, thing)[by_toughness] * (1 + game.crowd.get(thing.id, 0)),
        )
        for thing in strikers
        if thing.attacking in game.objects and not layers.has(game, thing, "assigns no combat damage")
        for by_toughness in [bool(layers.rules(game, "damage by toughness", thing))]
    ]
    damage.deal(game, hits, combat=True)


def _cleanup(game: Game) -> None:
    player = game.objects.get(game.active)
    most = _hand_size(game, player) if player else None
    if player and most is not None and game.size_of("hand", player.id) > most:
        hand = [card for card in game.zone("hand") if card.owner == player.id for _ in range(card.count)]
        hand.sort(key=lambda card: (card.named, bool(card.face.words)))
        zones.move(
            game, Context(player), _discarded(game, hand, len(hand) - most), "graveyard", Arrival(cause="discard")
        )
    wounded = {
        thing.id for thing in game.objects.values() if thing.damage and layers.rules(game, "damage stays", thing)
    }
    if marks.SPELLS_LAST_TURN in game.watched.marks:
        you = game.objects[YOU].unmarked(marks.SPELLS_LAST_TURN)
        game.touch(you.marked(marks.SPELLS_LAST_TURN, you.mark(marks.SPELLS_THIS_TURN)))
    for thing in list(game.objects.values()):
        game.put(
            thing.but(
                damage=thing.damage if thing.id in wounded else 0,
                pump=(0, 0),
                marks=tuple((mark, count) for mark, count in thing.marks if not mark.this_turn),
                face=thing.face_before or thing.face,
                controller=thing.controller if thing.controller_before is None else thing.controller_before,
                face_before=None,
                controller_before=None,
            )
        )
    _expire(game, "end of turn")


def _discarded(game: Game, hand: list[GameObject], count: int) -> list[GameObject]:
    """Unknown cards go first, unless it is a land of yours that some text could make more of."""
    if (
        game.active == YOU
        and "dies" in game.watched.events
        and any(card.named and "land" in card.face.words for card in hand)
    ):
        return game.ask("choice", hand, count, count, _TO_HAND_SIZE)
    if hand[0].face is not hand[-1].face:
        game.choose_unasked()
    return hand[:count]


def _hand_size(game: Game, player: GameObject) -> int | None:
    """Give a player's maximum hand size, with the effects on it in timestamp order (CR 613.11)."""
    names = ("no maximum hand size", "maximum hand size", "larger hand")
    rules = [entry for name in names for entry in layers.rules(game, name, player)]
    most: int | None = HAND_SIZE
    for context, rule in sorted(rules, key=lambda entry: entry[0].source.id):
        number = meaning.signed(game, context, rule.amount)
        if rule.name == "larger hand":
            most = None if most is None else most + number
        else:
            most = number if rule.name == "maximum hand size" else None
    return None if most is None else max(0, most)


def _next_turn(game: Game, goes_round: bool) -> None:
    if game.extra_turns > 0 and not replacements.forbidder(game, Event("extra turn")):
        game.extra_turns -= 1
        game.active = YOU
    elif goes_round and not game.extra_turns:
        game.active = min((seat for seat in game.seats if seat > game.active), default=YOU)
    else:
        raise Illegal("the turn passes to an opponent")
    game.phases, game.tallies, game.layers = TURN, (0,) * len(game.tallies), None


def _untap(game: Game) -> None:
    if game.active == YOU:
        _expire(game, "your next turn")
    # What forbids untapping without saying of what skips the whole step.
    is_skipped = replacements.forbidder(game, Event("untap", None, game.active, detail="untap step"))
    if game.active == YOU and not is_skipped:
        _phase(game)
    mine = [game.touch(thing.but(sick=False)) for thing in game.zone("battlefield") if thing.controller == game.active]
    if is_skipped:
        return
    exerted = [thing for thing in mine if thing.mark(marks.EXERTED)]  # CR 701.43a
    tapping.turn(game, _untapping(game, [thing for thing in mine if thing not in exerted]), False, "untap step")
    for thing in exerted:
        game.touch(game.now(thing).unmarked(marks.EXERTED))


def _untapping(game: Game, things: list[GameObject]) -> list[GameObject]:
    """Give those that the active player untaps, where an effect leaves them a choice (CR 502.3)."""
    for context, rule in layers.at_work(game, ir.Rule):
        if rule.name not in ("may stay tapped", "most untaps"):
            continue
        bound = [thing for thing in things if thing.tapped and meaning.fits(game, context, rule.what, thing)]
        bound = [
            t for t in bound if not replacements.forbidder(game, Event("untap", t, game.active, detail="untap step"))
        ]
        most = min(len(bound), meaning.amount(game, context, rule.amount))
        least = 0 if rule.name == "may stay tapped" else most
        if game.active == YOU:
            chosen = game.ask("choice", bound, least, most, ir.Untap(rule.what))
        else:
            chosen = bound[:most]
            if least < len(bound):
                game.doubt(context.source, Unsure.OPPONENT_CHOOSES)
        things = [thing for thing in things if thing in chosen or thing not in bound]
    return things


def _phase(game: Game) -> None:
    """Phase permanents in and out as the untap step begins (CR 502.1)."""
    away = [
        thing for thing in game.zone("phased out") if game.objects.get(thing.host or thing.id, thing).controller == YOU
    ]
    leaving = [t for t in game.zone("battlefield") if t.controller == YOU and layers.has(game, t, "phasing")]
    permanents.phase_out(game, leaving)
    for thing in away:
        game.put(thing.but(zone="battlefield"))


def _begin_main_phase(game: Game) -> None:
    """Put the turn's lore counter on each Saga (CR 714.3c)."""
    if game.objects[game.active].counter("rad"):  # CR 728.1
        game.doubt(game.objects[game.active], Unsure.RADIATION)
    sagas = [t for t in game.zone("battlefield") if t.controller == game.active and final_chapter(game, t)]
    announce(game, [event for saga in sagas for event in counters.place(game, saga, "lore", 1, YOU, as_cost=True)])


def _lapse(game: Game, until: ir.Duration) -> None:
    """Do as `_expire` does, for a duration that few effects have."""
    if any(ongoing.until == until for ongoing in game.ongoing):
        _expire(game, until)


def _begin_end_step(game: Game) -> None:
    if game.active == YOU:
        _lapse(game, "your next end step")


def _expire(game: Game, until: ir.Duration) -> None:
    game.ongoing = tuple(ongoing for ongoing in game.ongoing if ongoing.until != until)
    for thing in list(game.objects.values()):
        if thing.kind == "emblem" and thing.mark(Mark("until", until)):
            game.remove(thing)
        elif thing.changes:
            game.put(thing.but(changes=tuple(entry for entry in thing.changes if entry[1] != until)))
    game.layers = None


_TURN_BASED = {
    "untap": _untap,
    "draw": lambda game: players.draw_one(game, Context(game.objects[game.active], game.active), game.active),
    "first main": _begin_main_phase,
    "declare attackers": _declare_attackers,
    "combat damage": _combat_damage,
    "end": _begin_end_step,
    "cleanup": _cleanup,
}
