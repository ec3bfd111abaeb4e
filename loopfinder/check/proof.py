"""Works out the claim that a certificate proves. Only this module makes a Proof."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from loopfinder.check import ending as endings
from loopfinder.check.certificate import Certificate, Ending, Moves
from loopfinder.check.control import Choices
from loopfinder.check.counts import Guards
from loopfinder.check.encoding import from_json
from loopfinder.check.finish import checked_mana
from loopfinder.check.lock import Locks, locks_of
from loopfinder.check.loop import CheckedLoop
from loopfinder.check.player import Player, Stretch
from loopfinder.check.probes import Probes
from loopfinder.check.refusal import Fault, Refusal
from loopfinder.check.start import Cards
from loopfinder.check.verdicts import Bound, Class, Outcome, WinsBy
from loopfinder.game.credit import starting_mana
from loopfinder.game.ledger import RESULTS
from loopfinder.game.moves import Move
from loopfinder.game.objects import YOU, Pip
from loopfinder.game.state import Game
from loopfinder.oracle import ir
from loopfinder.value import Value

WORST_TO_BEST = ("none", "draw", "advantage", "knockout", "win")
SOONEST_FIRST = ("now", "upkeep", "next_draw", "combat", None)  # an attack comes last, since it can be blocked
Doubt = tuple[str, str]  # a card, and text of it that was not played


class Claim(Value):
    loop_class: Class
    outcome: Outcome
    iterations: int | None = None  # the fewest passes that reach a win or knockout
    wins_by: WinsBy | None = None
    bound: Bound | None = None
    most_passes: int | None = None  # where there is an end to them
    results: tuple[str, ...] = ()
    starting_mana: tuple[Pip, ...] = ()
    facts: tuple[str, ...] = ()  # that are assumed of opponents, or of unknown cards
    locks: Locks = ()

    def to_json(self) -> dict[str, Any]:
        listed = {"results": [*self.results], "starting_mana": [pip.colors for pip in self.starting_mana]}
        fields = {"class" if name == "loop_class" else name: value for name, value in vars(self).items()}
        locks = {restraint: [*seats] for restraint, seats in fields.pop("locks")}
        return fields | listed | {"facts": [*self.facts]} | ({"locks": locks} if locks else {})


class Proof(Value, eq=False):
    """A certificate that was checked. With doubts, it proves its claim only as far as its cards were understood."""

    certificate: Certificate
    claim: Claim
    doubts: tuple[Doubt, ...]
    loop: CheckedLoop | None  # None for a win without one
    played_once: Stretch | None  # the ending, or the whole of a line without a loop


def verify(data: object, card_named: Callable[[str], ir.Card]) -> Proof:
    """Check a certificate as JSON gives it. Raises Refusal."""
    certificate = from_json(data)
    stretches = (certificate.setup, certificate.pass_, *certificate.first_passes, certificate.stop or ())
    if any(move.seat for moves in (*stretches, (certificate.ending or Ending(0)).moves) for move in moves):
        raise Refusal(Fault.ASSUMES_TOO_MUCH, "a line may not count on a move of an opponent's")
    proof = prove(certificate, {name: card_named(name) for name in certificate.cards})
    shown = proof.claim.to_json()
    for key in ("class", "outcome", "iterations", *certificate.claim):
        if key not in shown or key not in certificate.claim or certificate.claim[key] != shown[key]:
            raise Refusal(Fault.WRONG_CLAIM, f"its {key:.40} is {shown.get(key)}")
    for card, text in proof.doubts:
        raise Refusal(Fault.IN_DOUBT, f"{card}: “{text}”")
    return proof


def bear_out(proof: Proof, passes: int) -> int:
    """Play passes one by one, as many as the claim allows and as are not too large, and give their number."""
    claim, loop = proof.claim, proof.loop
    if not loop:
        return 0
    allowed = min(passes, claim.iterations or passes, claim.most_passes or passes)
    if claim.locks and loop.playout:  # each round takes a card from each library
        allowed = min(allowed, loop.playout.last.passes)
    played = loop.play_out(allowed, "none")
    counted = loop.play_out(played.last.passes).last
    ended = played.end in ("stuck", "fatal") or (counted.fewest and played.last.out != counted.out)
    if ended or (counted.exact and played.last.results != counted.results):
        raise Refusal(Fault.WRONG_CLAIM, f"pass {played.last.passes:,} does not bear it out")
    return played.last.passes


def prove(certificate: Certificate, cards: Cards) -> Proof:
    """Work out what a certificate proves, whatever it claims. Raises Refusal."""
    player = Player(certificate, cards)
    if certificate.pass_:
        return conclude(CheckedLoop.of(player), certificate.stop, certificate.ending)
    line, opponents = endings.without_a_loop(player), len(certificate.start.opponent_life)
    outcome: Outcome = "win" if endings.beaten_in(line, opponents) == opponents else "knockout"
    mana = tuple(starting_mana(line.log))
    claim = Claim("finite", outcome, None, endings.wins_by(line.log), starting_mana=mana, facts=line.after.facts)
    return Proof(replace(certificate, claim=claim.to_json()), claim, _doubts([line]), None, line)


def conclude(loop: CheckedLoop, stop: Moves | None, ending: Ending | None) -> Proof:
    """Give the verdict on a loop. Raises Refusal."""
    if loop.start.goes_round:
        return _lock(loop)
    playout, usual = loop.playout, loop.step.window[0].stretch
    stopped = None if stop is None else _stopped(loop, stop)
    results = _results(loop, stopped)
    you_act = any(_is_your_doing(*played) for played in usual.played)
    choices = None if you_act or stopped else Choices.of(loop.player, loop.step)
    can_stop = not choices or choices.has_a_way_out
    opening = [*loop.setup.log, *(event for one in loop.passes[:2] for event in one.stretch.log)]
    claim = Claim(
        "mandatory" if not can_stop else "net-positive" if results else "optional",
        "advantage" if results else "none",
        results=results,
        starting_mana=tuple(starting_mana(opening)) if loop.start.on_credit else (),
        facts=loop.last.facts,
    )
    stretches, once = [loop.setup, *(one.stretch for one in loop.passes)], None
    at_once: WinsBy = "combat" if any(e.kind == "damage" and e.detail == "combat" for e in usual.log) else "now"
    if playout and playout.end != "open" and not playout.last.passes:
        raise Refusal(Fault.NO_WHOLE_PASS)
    if playout and playout.end not in ("open", "won"):
        most = None if playout.end == "uncounted" else playout.last.passes
        claim = replace(claim, bound=playout.bound, most_passes=most)
    if playout and playout.end == "won":
        claim = replace(claim, outcome="win", wins_by=at_once, iterations=playout.last.passes)
    elif ending:
        game = endings.full_size(loop, ending.after, endings.is_within_the_turn(ending), ending.groups)
        stretches.append(once := endings.played_out(loop, ending, game))
        claim = _beating(claim, loop, ending, once, at_once)
    elif choices and not can_stop and (not playout or playout.end == "open"):
        choices = Choices.of(loop.player, playout.step) if playout and playout.step else choices
        if choices.is_a_trap() and choices.is_endless():
            claim = replace(claim, outcome="draw")
    certificate = replace(loop.player.certificate, stop=stop, ending=ending, claim=claim.to_json())
    return Proof(certificate, claim, _doubts(stretches), loop, once)


def _is_your_doing(move: Move, after: Game) -> bool:
    """One cleanup step follows another whether you like it or not."""
    return after.step != "cleanup" if move.kind == "advance" else move.kind != "resolve" and bool(move.thing)


def _lock(loop: CheckedLoop) -> Proof:
    probes = Probes(list(loop.player.cards.values()))
    claim = Claim("lock", "advantage", facts=loop.last.facts, locks=locks_of(loop, probes))
    certificate = replace(loop.player.certificate, stop=None, ending=None, claim=claim.to_json())
    doubts = (*_doubts([loop.setup, *(one.stretch for one in loop.passes)]), *probes.doubts)
    return Proof(certificate, claim, tuple(dict.fromkeys(doubts)), loop, None)


def _beating(claim: Claim, loop: CheckedLoop, ending: Ending, once: Stretch, at_once: WinsBy) -> Claim:
    opponents = len(loop.player.certificate.start.opponent_life)
    how = endings.wins_by(once.log)
    claim = replace(claim, iterations=ending.after, wins_by=at_once if how == "now" else how, facts=once.after.facts)
    if any(event.paid for event in once.log):
        payments = endings.playout_for(loop, ending.after, endings.is_within_the_turn(ending)).last.payments
        claim = replace(claim, starting_mana=checked_mana(loop, payments, once, claim.starting_mana))
    if endings.beaten_in(once, opponents) < opponents:
        return replace(claim, outcome="knockout")
    return replace(claim, outcome="win", bound=None)


def _stopped(loop: CheckedLoop, stop: Moves) -> Stretch:
    stretch = loop.player.play_once(loop.last, stop)
    if stretch.after.stack and not stretch.after.over:
        raise Refusal(Fault.BAD_ENDING, "its way to stop leaves something on the stack")
    return stretch


def _results(loop: CheckedLoop, stopped: Stretch | None) -> tuple[str, ...]:
    """Give each result of which z3 finds no pass that fails to add to it."""
    found = []
    for name in RESULTS:
        guards = Guards()
        if loop.step.yields(guards.n + len(loop.step.window) - 1).get(name, 0) > 0 and guards.first_failure() is None:
            found.append(name)
    # Turns that only pile up count once you have lived through some, with all that was waiting for them.
    taken = sum(e.kind == "begin" and e.detail == "untap" for e in loop.step.window[0].stretch.log)
    if "turns" in found and not taken:
        lived = stopped and sum(e.kind == "begin" and e.detail == "untap" for e in stopped.log) >= len(loop.passes)
        if not (stopped and lived and stopped.after.objects[YOU].life >= stopped.before.objects[YOU].life):
            found.remove("turns")
    return tuple(found)


def _doubts(stretches: Iterable[Stretch]) -> tuple[Doubt, ...]:
    """Give the text that was not understood, and that could change what was played."""
    states = [game for one in stretches for game in (one.before, *(played.after for played in one.played))]
    things = {thing.face.key: thing for game in states for thing in game.objects.values() if thing.face.abilities}
    unread = [
        (thing.card.name if thing.card else thing.face.name, node.text)
        for thing in things.values()
        for node in thing.face.nodes
        if isinstance(node, ir.Unread) and not node.activated
    ]
    return tuple(dict.fromkeys((*(doubt for game in states for doubt in game.doubts), *unread)))
