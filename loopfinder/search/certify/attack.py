"""Plans an attack with the creature tokens that a loop leaves behind."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple

from loopfinder.check.induction import GROWING, Pass
from loopfinder.check.loop import CheckedLoop
from loopfinder.check.reserves import changes_between, refilled
from loopfinder.game import layers, turn
from loopfinder.game.life import LETHAL_POISON
from loopfinder.game.objects import YOU, Event
from loopfinder.game.state import Game, Question
from loopfinder.search.certify.growth import Curve
from loopfinder.search.certify.notes import Notes
from loopfinder.search.certify.stopping import Habit, stopped, waited
from loopfinder.search.horizon import passes_to_cover
from loopfinder.search.replay import Replay


class Hit(NamedTuple):
    damage: int
    infects: bool
    label: str


class Attack(NamedTuple):
    passes: int
    shares: Mapping[int, int]  # of attackers, for each opponent
    labels: frozenset[str]  # of the tokens that can deal damage


def could_attack(replay: Replay) -> bool:
    """Say whether a pass leaves more tokens that would deal combat damage this turn."""
    last = replay.passes[-1]
    if "creature_tokens" not in replay.gains or any(played.move.kind == "advance" for played in last.played):
        return False
    later = _hits(last.after, len(last.played))
    return bool(later) and len(later) > len(_hits(last.before, len(last.played)))


def attacks_after(loop: CheckedLoop) -> Iterator[Attack]:
    """Give the fewest passes whose tokens alone are lethal: to everyone, and then to all but who has cards out."""
    passes, length = list(loop.passes), len(loop.passes[-1].stretch.played)
    last = passes[-1].stretch
    healed = any(
        seat != YOU and name == "life" and by > 0
        for (seat, name), by in changes_between(last.before, last.after).items()
    )
    if healed or any(played.move.kind == "advance" for played in last.played) or not _hits(last.after, length):
        return
    while len(passes) < (2 if loop.step.exact else GROWING):
        passes.append(
            Pass.played(loop.player, refilled(passes[-1].stretch.after, loop.start, loop.start.seats), len(passes))
        )
    hits = [_hits(game, length) for game in (loop.start, *(one.stretch.after for one in passes[:GROWING]))]
    more = [len(later) - len(earlier) for earlier, later in pairwise(hits)]
    new = [hit for some in hits[1:] for id, hit in some.items() if id > loop.start.next_id]
    if min(more) <= 0 or more != sorted(more) or len({hit.infects for hit in new}) != 1:
        return
    damage, infects, _ = min(new)
    curve = Curve.fit([-count for count in more]) or Curve.fit([-more[0]] * 2)
    needs = {seat: LETHAL_POISON if infects else loop.start.objects[seat].life for seat in loop.start.opponents}
    shares = {seat: passes_to_cover([need], damage) for seat, need in needs.items()}
    for some in (shares, shares | {1: 0}) if loop.player.certificate.start.against and len(shares) > 1 else (shares,):
        if count := curve and curve.runs_out(sum(some.values()), 0):
            yield Attack(count, some, frozenset(hit.label for hit in new))


@dataclass
class Attacker:
    """Sends each opponent in turn their share of the tokens, the largest first."""

    attack: Attack | None  # None: every token, at the first opponent
    asked: int = 0

    def __call__(self, game: Game, question: Question) -> Sequence[Any]:
        if question.topic != "attacker":
            return Habit()(game, question)
        tokens = [thing for thing in question.options if thing.kind == "token"]
        if not self.attack:
            return tokens
        self.asked += 1
        tokens = [token for token in tokens if token.label in self.attack.labels]
        tokens.sort(key=lambda token: (token.id not in game.crowd, -layers.size(game, token)[0]))
        return tokens[: self.attack.shares[game.opponents[(self.asked - 1) % len(game.opponents)]]]


def attacked(notes: Notes, length: int, attack: Attack | None) -> Notes | None:
    """Stop the loop, attack, and go on until the attackers have dealt their damage."""
    ready = stopped(notes, length)
    if not ready or ("combat" not in ready.game.phases and ready.game.step in ("first main", "postcombat main", "end")):
        return None
    return waited(ready, length, _has_struck, Attacker(attack))


def _has_struck(notes: Notes) -> bool:
    game = notes.game
    if game.step == "combat damage":
        return not turn.strikes_again(game)
    return game.step in ("end of combat", "postcombat main", "end") and "combat" not in game.phases


def _hits(game: Game, length: int) -> dict[int, Hit]:
    """Give what each token would deal if the loop stopped here."""
    notes = attacked(Notes(game), length, None)
    hits: dict[int, Hit] = {}
    if notes and len(notes.game.doubts) == len(game.doubts):  # or combat met something that the loop did not
        for event in filter(_is_a_hit, notes.log):
            assert event.source
            earlier = hits[event.source.id].damage if event.source.id in hits else 0
            infects = layers.has(notes.game, notes.game.now(event.source), "infect")
            hits[event.source.id] = Hit(earlier + event.amount, infects, event.source.label)
    return hits


def _is_a_hit(event: Event) -> bool:
    by_token = event.source is not None and event.source.kind == "token"
    return event.kind == "damage" and event.detail == "combat" and by_token and event.who != YOU
