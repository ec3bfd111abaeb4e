"""Works out what a round that repeats keeps opponents from doing."""

from __future__ import annotations

from itertools import product

from loopfinder.check.loop import CheckedLoop
from loopfinder.check.probes import Probes, given
from loopfinder.check.refusal import Fault, Refusal
from loopfinder.check.reserves import changes_between
from loopfinder.check.verdicts import Restraint
from loopfinder.game import layers
from loopfinder.game.objects import YOU, GameObject
from loopfinder.game.state import Game
from loopfinder.oracle import ir

Locks = tuple[tuple[Restraint, tuple[int, ...]], ...]  # each with the seats that it holds for


def locks_of(loop: CheckedLoop, probes: Probes) -> Locks:
    """Raises Refusal if there is none."""
    changes = changes_between(loop.step.window[0].stretch.before, loop.step.window[0].stretch.after)
    if any(seat == YOU and name != "library" and change < 0 for (seat, name), change in changes.items()):
        raise Refusal(Fault.RUNS_OUT, "your life")
    moments, untapped = moments_of(loop), _who_untaps(loop, probes)
    if any(map(_has_a_lever, moments)):
        raise Refusal(Fault.NO_LOCK, "an opponent may activate one of its abilities")
    unlike = list({probes.likeness(game): game for game in moments}.values())
    found: dict[Restraint, tuple[int, ...]] = {}
    for seat in loop.start.opponents:
        own_turn = [game for game in moments if game.active == seat]
        if not any(game.in_main_phase and not game.stack for game in own_turn):
            raise Refusal(Fault.NO_LOCK, "an opponent has no turn in its round")
        each = _each_kind(unlike, seat)
        held: dict[Restraint, bool] = {
            "spells": not any(probes.can_resolve_a_spell(game, seat) for game in each),
            "mana": not any(probes.can_make_mana(game, seat) for game in each),
            "untap": seat not in untapped,
            "turn": all(layers.rules(game, "control their turn", game.objects[seat]) for game in own_turn),
        }
        found |= {restraint: (*found.get(restraint, ()), seat) for restraint in held if held[restraint]}
    if not found or len(loop.player.certificate.start.pieces) < 2:
        raise Refusal(Fault.NO_LOCK)
    return tuple(found.items())


def _has_a_lever(game: Game) -> bool:
    abilities = (one for thing in game.zone("battlefield") for one in layers.own(game, thing, ir.Activated))
    return any(ability.by_anyone for ability in abilities)


def moments_of(loop: CheckedLoop) -> list[Game]:
    """Give each state of a round in which a player has priority."""
    steady = loop.step.window[0]
    game = steady.stretch.before.copy()
    game.pauses = pauses = list[Game]()
    played = loop.player.play_pass(game, steady.number).played
    return [*(one.after for one in played), *pauses]


def _each_kind(moments: list[Game], seat: int) -> list[Game]:
    """Give a player's own main phase first. The turns of two other opponents are alike to them."""
    others = sorted({game.active for game in moments} - {YOU, seat})
    kept = [game for game in moments if game.active not in others[1:-1]]
    return sorted(kept, key=lambda game: (game.active != seat, not game.in_main_phase, bool(game.stack)))


def _who_untaps(loop: CheckedLoop, probes: Probes) -> set[int]:
    """Play a round in which each opponent begins with every kind of permanent tapped."""
    steady = loop.step.window[0]
    game, tapped = steady.stretch.before, []
    for seat, face in product(game.opponents, probes.permanents):
        game, thing = given(game, GameObject(0, f"tapped {face.name}", "battlefield", face, tapped=True), seat)
        tapped.append(thing)
    try:
        after = loop.player.play_pass(game, steady.number).after
    except Refusal:
        return set(game.opponents)
    return {thing.owner for thing in tapped if thing.id not in after.objects or not after.objects[thing.id].tapped}
