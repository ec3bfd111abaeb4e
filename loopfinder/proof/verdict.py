"""What a proven loop amounts to at a real table: who controls it, what runs out, and how it ends."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from loopfinder.game import layers, moves, turn
from loopfinder.game.state import Game
from loopfinder.game.things import BLANK, YOU, Illegal, Thing, plus
from loopfinder.proof.replay import Pass, Proof, play_pass
from loopfinder.search.answers import answers
from loopfinder.search.follow import Follower, Script
from loopfinder.search.start import LIBRARY, SPARRING_LIBRARY
from loopfinder.solver.horizon import first_to_run_out, passes_to_cover

Class = Literal["optional", "mandatory", "net-positive"]
Outcome = Literal["win", "knockout", "draw", "advantage", "none"]
WinsBy = Literal["now", "combat", "next_draw"]
Bound = Literal["library", "life"]

MOST_PLAYED = 130  # passes; those that only repeat the last are counted instead
LETHAL_POISON = 10
_HARMS = ("opponent_life", "poison", "opponent_mill", "opponent_draws")


@dataclass(frozen=True)
class Verdict:
    mandatory: bool
    outcome: Outcome
    wins_by: WinsBy | None = None
    bound: Bound | None = None
    iterations: int | None = None  # the fewest passes that reach a win or knockout
    most_passes: int | None = None  # before the bound ends it
    knocked_out: int = 0
    swarms: bool = False  # the win is an attack with all that the loop has made


def verdict_of(proof: Proof) -> Verdict:
    last = proof.passes[-1]
    mandatory = last.forced
    idle: Outcome = "advantage" if proof.gains else "none"
    net = last.ledger.net
    spends = [name for name in ("life", "library") if net.get(name, 0) < 0]
    ending = _play_out(proof) if spends or any(name in proof.gains for name in _HARMS) else _Ending()
    seats = len(proof.line.start.table.opponent_life)
    wins_by: WinsBy = "next_draw" if ending.decked else "now" if not _fights(last) else "combat"
    if ending.knocked_out == seats:
        return Verdict(mandatory, "win", wins_by, None, ending.last_knockout, knocked_out=seats)
    if not mandatory and (swarm := _passes_to_swarm(proof)) and (ending.passes is None or swarm <= ending.passes):
        return Verdict(mandatory, "win", "combat", None, swarm, knocked_out=seats, swarms=True)
    if ending.knocked_out and not (mandatory and ending.bound):
        return Verdict(
            mandatory, "knockout", wins_by, ending.bound, ending.last_knockout, ending.passes, ending.knocked_out
        )
    if mandatory and not ending.bound and not ending.stopped:
        if not _can_be_broken(last):
            return Verdict(True, "draw")
        mandatory = False
    return Verdict(mandatory, idle, bound=ending.bound, most_passes=ending.passes)


def _fights(one: Pass) -> bool:
    return any(event.kind == "damage" and event.detail == "combat" for event in one.log)


def _commander_hits(one: Pass) -> bool:
    return any(event.detail == "combat" and event.source and event.source.commander for event in one.log)


def _can_be_broken(one: Pass) -> bool:
    """Whether an ability of the loop's own cards, used at some point in a pass, lets the stack run out."""
    for played in one.played:
        game = played.after
        for thing in list(game.things.values()):
            for move in moves.moves_of(game, thing) if thing.named or thing.kind == "token" else ():
                for number in range(4):
                    with suppress(Illegal, IndexError):
                        after = moves.play(game, move, lambda g, q, n=number: answers(g, q)[n])  # type: ignore[misc]
                        for _ in range(4 * (len(one.played) + len(after.stack))):
                            if not after.stack:
                                return True
                            after = moves.play(after, moves.resolution(after), Script(()))
    return False


def _passes_to_swarm(proof: Proof) -> int | None:
    """Passes until the creatures that a loop leaves ready can attack for every opponent's life."""
    last = proof.passes[-1]
    if "creature_tokens" not in proof.gains or "combat" not in last.after.phases:
        return None
    before, after = (
        [layers.size(game, t)[0] for t in game.zone("battlefield") if t.kind == "token" and turn.can_attack(game, t)]
        for game in (last.before, last.after)
    )
    before, after = [power for power in before if power > 0], [power for power in after if power > 0]
    if len(after) <= len(before):
        return None
    attackers = passes_to_cover(proof.line.start.table.opponent_life, min(after[len(before) :]))
    return passes_to_cover([attackers], len(after) - len(before))


@dataclass
class _Ending:
    knocked_out: int = 0
    last_knockout: int | None = None
    decked: bool = False
    bound: Bound | None = None
    passes: int | None = None  # that can be completed; None if there is no end to them
    stopped: bool = False


def at_the_table(proof: Proof) -> Game:
    """The state before the first steady pass, with real libraries and opponents who can lose."""
    game = proof.passes[0].before.copy()
    game.sparring = False
    for seat, life in enumerate(proof.line.start.table.opponent_life, 1):
        game.touch(game.things[seat].but(life=life, counters=(), marks=()))
    for seat in game.seats:
        pile = _library(game, seat)
        assert pile
        game.touch(pile.but(count=max(1, pile.count - SPARRING_LIBRARY + LIBRARY) if seat == YOU else LIBRARY))
    return game


def _play_out(proof: Proof) -> _Ending:
    follower, game = Follower(proof.line), at_the_table(proof)
    seats = len(game.opponents)
    ending, done = _Ending(), 0
    changes: list[list[int]] = []
    spends_library = proof.passes[-1].ledger.net.get("library", 0) < 0
    for _ in range(MOST_PLAYED):
        try:
            one = play_pass(follower, game)
        except Illegal:
            break
        before, game = _reserves(game), one.after
        decked = sum(not game.size_of("library", seat) for seat in game.opponents)
        out = seats if game.won else seats - len(game.opponents) + decked
        if out > ending.knocked_out:
            ending.knocked_out, ending.last_knockout, ending.decked = out, done + 1, bool(decked)
        if out == seats:
            return ending
        after = _reserves(game)
        if len(after) == len(before) and (not one.returns or one.actions != proof.passes[-1].actions):
            break
        done += 1
        if spends_library and not game.size_of("library", YOU):
            break
        changes.append(
            [now - then for now, then in zip(after, before, strict=True)] if len(after) == len(before) else []
        )
        if len(changes) > 1 and changes[-1] and changes[-1] == changes[-2]:
            passes = first_to_run_out(list(zip(after, changes[-1], strict=True)))
            if passes is None:
                return ending
            # The last few are played, since the lowest point of a pass may lie below its end.
            skipped = 0 if _commander_hits(one) else max(0, passes - 3 - _dip(one))
            game, done = _skip(game, changes[-1], skipped), done + skipped
    ending.passes, ending.stopped = done, True
    net = proof.passes[-1].ledger.net
    left = {"library": game.size_of("library", YOU), "life": game.things[YOU].life}
    spent: list[Bound] = [name for name in ("library", "life") if net.get(name, 0) < 0]  # type: ignore[misc]
    ending.bound = min(spent, key=lambda name: left[name] / -net[name], default=None)
    return ending


def _dip(one: Pass) -> int:
    """How many passes early a pass's lowest life total reaches zero, compared with its last."""
    lives = [played.after.things[YOU].life for played in one.played]
    loss = one.before.things[YOU].life - lives[-1]
    return (lives[-1] - min(lives)) // loss if loss > 0 else 0


def _library(game: Game, seat: int) -> Thing | None:
    piles = (card for card in game.zone("library") if card.owner == seat and card.label == BLANK.name)
    return next((pile for pile in piles if not pile.depth), None)


def _reserves(game: Game) -> list[int]:
    """For each player, all that keeps them in the game: life, room for poison, and library."""
    return [
        reserve
        for seat in game.seats
        for player, pile in [(game.things[seat], _library(game, seat))]
        for reserve in (player.life, LETHAL_POISON - player.counter("poison"), pile.count if pile else 0)
    ]


def _skip(game: Game, changes: list[int], passes: int) -> Game:
    """Count passes instead of playing them. The proof has shown that they go as the last one did."""
    game = game.copy()
    for number, seat in enumerate(game.seats):
        life, room, library = (change * passes for change in changes[3 * number : 3 * number + 3])
        player = game.things[seat]
        game.touch(player.but(life=player.life + life, counters=plus(player.counters, "poison", -room)))
        if pile := _library(game, seat):
            game.touch(pile.but(count=pile.count + library))
    return game
