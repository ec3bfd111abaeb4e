"""Takes a line to the checker, with the best ending that can be found for it."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from loopfinder.analysis.tuning import TUNING
from loopfinder.check.certificate import Certificate, Ending, Moves
from loopfinder.check.ending import full_size
from loopfinder.check.loop import CheckedLoop
from loopfinder.check.player import Player
from loopfinder.check.playout import MOST_CLONES
from loopfinder.check.proof import SOONEST_FIRST, Proof, conclude, prove
from loopfinder.check.refusal import Fault, Refusal
from loopfinder.game.objects import Illegal
from loopfinder.search.certify.attack import attacked, attacks_after
from loopfinder.search.certify.drafts import cards_on, drafts_of, finite_draft
from loopfinder.search.certify.notes import Notes, folded
from loopfinder.search.certify.stopping import stopped, waited
from loopfinder.search.finish.sizing import finishes_of
from loopfinder.search.finite.playthrough import Playthrough
from loopfinder.search.line import Line
from loopfinder.search.replay import Replay
from loopfinder.search.start import Meter

# Writing the first passes out may mend these.
_OF_THE_DRAFT = (Fault.ILLEGAL_MOVE, Fault.MISSING_CHOICE, Fault.DOES_NOT_RETURN, Fault.UNPAID)


def certify(replay: Replay, line: Line | None = None) -> Proof:
    """Prove a line that has been replayed, or a `line` that differs from it only in its props. Raises Refusal."""
    line, players = line or replay.line, list[Player]()
    try:
        proof = _concluded(_loop_of(line, len(replay.settling), len(replay.counted), players))
        return _finished(proof, line.start.meter) if line.finishes and proof.claim.wins_by != "now" else proof
    finally:  # a refusal takes work too
        line.start.meter.count_checking(sum(one.moves for one in players), sum(one.work for one in players))


def certify_finish(proof: Proof, meter: Meter) -> Proof:
    """Prove a finish with the cards that a proven loop already has. Raises Refusal."""
    assert proof.loop
    player = proof.loop.player
    moves, work = player.moves, player.work
    try:
        return _finished(proof, meter)
    finally:
        meter.count_checking(player.moves - moves, player.work - work)


def checked_again(certificate: Certificate, line: Line) -> Proof | None:
    """Take a certificate that was written for a line to the checker once more. Its work has been counted before."""
    try:
        return prove(certificate, cards_on(line.start))
    except Refusal:
        return None


def _concluded(loop: CheckedLoop) -> Proof:
    if loop.start.goes_round:
        return conclude(loop, None, None)
    stop = _way_to_stop(loop)
    proof = conclude(loop, stop, None)
    endings = _endings(loop, proof) if proof.claim.outcome not in ("win", "draw") else iter(())
    with suppress(Refusal):
        for ending in endings:
            with suppress(Refusal):
                proof = min(proof, conclude(loop, stop, ending), key=_shortfall)
            if proof.claim.outcome == "win":
                break
    return proof


def _finished(proof: Proof, meter: Meter) -> Proof:
    """Give the best of a loop's endings, with its finishes among them. Raises Refusal if none beats anyone."""
    loop, proofs = proof.loop, [proof]
    assert loop
    for ending in finishes_of(loop, proof.claim, meter):
        with suppress(Refusal):
            proofs.append(conclude(loop, proof.certificate.stop, ending))
        if (proofs[-1].claim.outcome, proofs[-1].claim.wins_by) == ("win", "now"):
            break
    best = min(proofs, key=lambda one: (*_shortfall(one)[:2], SOONEST_FIRST.index(one.claim.wins_by)))
    if not best.claim.wins_by:
        raise Refusal(Fault.NOBODY_LOSES)
    return best


def certify_playthrough(run: Playthrough) -> Proof:
    """Prove a win without a loop. Raises Refusal."""
    if not (draft := finite_draft(run)):
        raise Refusal(Fault.ILLEGAL_MOVE)
    return prove(draft, cards_on(run.start))


def _loop_of(line: Line, settling: int, counted: int, players: list[Player]) -> CheckedLoop:
    """Try each draft, with a player that is added to the list."""
    refusals = []
    try:
        for draft in drafts_of(line, settling, counted):
            players.append(Player(draft, cards_on(line.start)))
            try:
                return CheckedLoop.of(players[-1])
            except Refusal as refusal:
                refusals.append(refusal)
                if refusal.fault not in _OF_THE_DRAFT:
                    break
    except Illegal as illegal:
        raise Refusal(Fault.ILLEGAL_MOVE, str(illegal)) from illegal
    raise refusals[0]


def _shortfall(proof: Proof) -> tuple[int, int, int]:
    """Give its doubts, the opponents who are still in at its end, and its passes. Fewer are better."""
    left = 0 if proof.claim.outcome == "win" else len(proof.certificate.start.opponent_life)
    if proof.played_once:
        left = 0 if proof.played_once.after.over else len(proof.played_once.after.opponents)
    return len(proof.doubts), left, proof.claim.iterations or 0


def _way_to_stop(loop: CheckedLoop) -> Moves | None:
    """A pass with a play of yours in it needs none, unless the turns that it piles up must be taken."""
    usual = loop.passes[-1].stretch
    kinds = {played.move.kind for played in usual.played if played.move.thing or played.move.kind == "advance"}
    owes_turns = loop.last.extra_turns > usual.before.extra_turns and "advance" not in kinds
    if kinds != {"resolve"} and not owes_turns:
        return None
    # What waits on the stack may multiply for a while, before a choice lets it run out.
    length = TUNING.few * (len(usual.played) + len(usual.before.stack))
    notes = stopped(Notes(loop.last, loop.player.names), length, by_acting=False)
    if notes and owes_turns:
        turns = len(loop.passes)
        notes = waited(notes, length, lambda notes: notes.untaps >= turns) or notes
    return folded(notes.moves) if notes else None


def _endings(loop: CheckedLoop, proof: Proof) -> Iterator[Ending]:
    """Give each way that the loop might beat someone."""
    playout, names, length = loop.playout, loop.player.names, len(loop.passes[-1].stretch.played)
    if playout and playout.peak.beaten:
        # A loop that cannot be left at its peak may still come to an end by itself.
        last = playout.last if playout.end == "stuck" else playout.peak
        for passes in dict.fromkeys((playout.peak.passes, last.passes)):
            if notes := stopped(Notes(full_size(loop, passes, False, ()), names), length):
                yield Ending(passes, folded((waited(notes, length, _have_all_drawn) or notes).moves))
                break
    if "creature_tokens" in proof.claim.results and proof.claim.loop_class != "mandatory":
        for attack in attacks_after(loop):
            if not playout or playout.end == "open" or attack.passes <= playout.last.passes:
                shares = {seat: attack.shares[seat] for seat in loop.start.opponents}
                groups = tuple(filter(None, shares.values())) if sum(shares.values()) > MOST_CLONES else ()
                sent = attack._replace(shares={seat: min(1, n) for seat, n in shares.items()}) if groups else attack
                if notes := attacked(Notes(full_size(loop, attack.passes, True, groups), names), length, sent):
                    yield Ending(attack.passes, folded(notes.moves), groups)


def _have_all_drawn(notes: Notes) -> bool:
    game = notes.game
    return notes.untaps > 0 or all(game.size_of("library", seat) for seat in game.opponents)
