"""Checks what is played once: the ending of a loop, or a whole line without one."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import field, replace
from functools import lru_cache

from loopfinder.check.certificate import Ending
from loopfinder.check.finish import check_plays
from loopfinder.check.induction import leaves_alone
from loopfinder.check.loop import CheckedLoop
from loopfinder.check.player import Player, Stretch
from loopfinder.check.playout import Playout, one_by_one
from loopfinder.check.refusal import Fault, Refusal
from loopfinder.check.states import counts, shape
from loopfinder.check.verdicts import WinsBy
from loopfinder.game import layers, moves
from loopfinder.game.layout import came_with_a_piece
from loopfinder.game.objects import BLANK, YOU, Event, GameObject
from loopfinder.game.state import Game
from loopfinder.game.table import LARGEST
from loopfinder.oracle import ir
from loopfinder.value import Value

_AFTER_AN_ATTACK = ("end of combat", "end", "cleanup", "upkeep")
LARGEST_X = 5000  # in a finish
MOST_MANA = 20  # of a line without a loop, with the cost of the pieces that start on the battlefield


@lru_cache(maxsize=1)  # whoever writes an ending asks for the same state just before
def full_size(loop: CheckedLoop, passes: int, within_the_turn: bool, groups: tuple[int, ...]) -> Game:
    """Give the state after so many passes, with every object on the table.

    A crowd is put out one by one. Its delayed triggers are not, so that will do only until the end step.
    """
    playout = playout_for(loop, passes, within_the_turn)
    if playout.last.passes != passes or playout.last.game.over:
        raise Refusal(Fault.TOO_LARGE if playout.end == "uncounted" else Fault.BAD_ENDING, "it is never reached")
    game = _in_groups(playout.last.game, groups) if groups else one_by_one(playout.last.game)
    game.goes_round, game.splits_attack, game.largest_x = not within_the_turn, True, LARGEST_X
    return game


def playout_for(loop: CheckedLoop, passes: int, within_the_turn: bool) -> Playout:
    return loop.play_out(passes, "any" if within_the_turn and _piles_up_only_tokens(loop) else "whole")


def is_within_the_turn(ending: Ending) -> bool:
    """Say whether it ends with an attack, or never leaves its phase."""
    attacks = any(choice.topic == "attacker" and choice.picks for move in ending.moves for choice in move.choices)
    return attacks or all(move.do != "advance" for move in ending.moves)


def _in_groups(game: Game, groups: Sequence[int]) -> Game:
    """Give a copy in which a crowd of one kind, with all that are like it, is as many objects as there are groups."""
    if len(game.crowd) != 1 or 0 in groups or len(groups) > len(game.opponents):
        raise Refusal(Fault.TOO_LARGE)
    ((model, more),) = game.crowd.items()
    looks = {id: (shape(game, ("thing", id)), counts(game, ("thing", id))) for id in game.objects}
    alike = [thing for id, thing in game.objects.items() if looks[id] == looks[model]]
    if sum(groups) > len(alike) + more:
        raise Refusal(Fault.BAD_ENDING, "its groups are larger than its crowd")
    game = game.copy()
    for thing in alike:
        game.remove(thing)
    game.crowd = {game.add(alike[0]).id: size - 1 for size in (*groups, len(alike) + more - sum(groups)) if size}
    return game


def _piles_up_only_tokens(loop: CheckedLoop) -> bool:
    first = loop.step.window[0]
    after, spare = first.stretch.after, first.match.spare if first.match else []
    things = [after.objects[id] for kind, id in spare if kind == "thing"]
    delayed = [after.ongoing[id].ability for kind, id in spare if kind == "ongoing"]
    events = [on for one in delayed if isinstance(one, ir.Triggered) for on in one.on]
    loose = all(thing.zone != "stack" and thing.host is None and thing.paired is None for thing in things)
    return loop.step.exact and loose and all(on.kind == "step" and on.detail[0] in _AFTER_AN_ATTACK for on in events)


def played_out(loop: CheckedLoop, ending: Ending, game: Game) -> Stretch:
    """Play an ending from the state at full size. It may stop the loop, finish, attack with its tokens, and wait."""
    stretch = loop.player.play_once(game, ending.moves)
    attackers = [event.what for event in stretch.log if event.kind == "attack" and event.what]
    begun = [event.detail for event in stretch.log if event.kind == "begin"]
    if any(thing.kind != "token" and not layers.has(game, game.now(thing), "must attack") for thing in attackers):
        raise Refusal(Fault.BAD_ENDING, "only tokens attack")
    if attackers and any(event.kind == "create" and event.who != YOU for event in loop.passes[-1].stretch.log):
        raise Refusal(Fault.BAD_ENDING, "the loop gives its opponents blockers")
    if game.crowd and not _is_only_damage(stretch):
        raise Refusal(Fault.TOO_LARGE, "a group can only attack and deal its damage")
    check_plays(loop, stretch)
    if not game.goes_round and set(begun) & set(_AFTER_AN_ATTACK) and not stretch.after.over:
        raise Refusal(Fault.BAD_ENDING, "it goes on after its attack")
    return stretch


def _is_only_damage(stretch: Stretch) -> bool:
    """Once the loop has stopped nothing resolves, and nothing would treat many small blows unlike one large one."""
    kinds = [move.kind for move, _ in stretch.played]
    stop = Stretch(stretch.before, stretch.played[: kinds.index("advance") if "advance" in kinds else len(kinds)])
    meddles = any(layers.index(stop.after).get(kind) for kind in (ir.Shield, ir.Scale))
    return set(kinds[len(stop.played) :]) == {"advance"} and leaves_alone(stop, stretch.before.crowd) and not meddles


def beaten_in(stretch: Stretch, opponents: int) -> int:
    """Count the opponents who have lost, once nothing is left on the stack that could still make you lose."""
    game, log = stretch.after, stretch.log
    yours = [event.detail for event in log if event.kind == "begin" and event.who == YOU]
    if "untap" in yours and yours[yours.index("untap") :].count("beginning of combat"):
        raise Refusal(Fault.BAD_ENDING, "it takes longer than until your next draw step")
    if not game.over and (game.stack or len(game.opponents) == opponents):
        raise Refusal(Fault.NOBODY_LOSES)
    return opponents if game.over else opponents - len(game.opponents)


def wins_by(log: list[Event]) -> WinsBy:
    end = max((at for at, event in enumerate(log) if event.kind in ("win game", "lose game")), default=0)
    steps = [event.detail for event in log[:end] if event.kind == "begin"]
    if "untap" in steps:
        return "upkeep" if steps[-1] == "upkeep" else "next_draw"
    return "combat" if any(event.kind == "attack" for event in log[:end]) else "now"


class Allowance(Value):
    """What a line without a loop has used so far of what it may. Each method raises Refusal."""

    props: frozenset[int]
    mana: int
    combat_damage: int = 0
    causes: dict[int, tuple[str, ...]] = field(default_factory=dict)  # of what is on the stack, back to a move

    @classmethod
    def at_the_start(cls, game: Game, counters: int) -> Allowance:
        """`counters` is how many the pieces were assumed to have."""
        things = [thing for thing in game.objects.values() if thing.kind != "player" and thing.zone != "library"]
        props = [thing for thing in things if not thing.named and not (thing.card and thing.owner != YOU)]
        props = [thing for thing in props if not came_with_a_piece(game, thing)]
        sizes = (
            sum(prop.count for prop in props),
            sum(prop.face.power or 0 for prop in props if not prop.card) + counters,
            sum(layers.mana_value(prop) for prop in props if not prop.card),
            game.objects[YOU].life - game.starting_life,
        )
        if max(sizes) > LARGEST:
            raise Refusal(Fault.ASSUMES_TOO_MUCH, "its props or its life")
        cast = sum(layers.mana_value(thing) for thing in game.zone("battlefield") if thing.named)
        return cls(frozenset(prop.id for prop in props), cast)

    def after(self, move: moves.Move, game: Game) -> Allowance:
        mana = self.mana + sum(len(event.paid) for event in game.log)
        hits = self.combat_damage + sum(e.amount for e in game.log if e.kind == "damage" and e.detail == "combat")
        if mana > MOST_MANA or hits >= LARGEST:  # a huge attacker is an advantage, not a combo
            raise Refusal(Fault.ASSUMES_TOO_MUCH, "its mana or its attack")
        if any(event.kind == "attack" and event.what and event.what.id in self.props for event in game.log):
            raise Refusal(Fault.ASSUMES_TOO_MUCH, "props do not attack")
        if move.kind == "resolve" and move.thing and _pays_for_unknown_cards(move.thing, game):
            raise Refusal(Fault.ASSUMES_TOO_MUCH, "it depends on what the library holds")
        chain = (*self.causes.get(move.thing.id, ()), move.thing.label) if move.kind == "resolve" and move.thing else ()
        if any(game.objects[id].label in chain for id in game.stack if id not in self.causes):
            raise Refusal(Fault.REPEATS, "a trigger sets itself off again")
        causes = {id: self.causes.get(id, chain) for id in game.stack}
        return replace(self, mana=mana, combat_damage=hits, causes=causes)


def _pays_for_unknown_cards(item: GameObject, game: Game) -> bool:
    """Unknown cards count as costing nothing, which no library that is turned over will bear out."""
    harms = [node for effect in item.effects for node in effect.nodes if isinstance(node, ir.LoseLife | ir.Damage)]
    by_value = any(isinstance(node, ir.Stat) and node.name == "mana value" for harm in harms for node in harm.nodes)
    return by_value and any(e.origin == "library" and e.what and e.what.face is BLANK for e in game.log)


def without_a_loop(player: Player) -> Stretch:
    """Play a line that is all set-up, at the real table."""

    def seat(game: Game) -> None:
        game.sparring, game.goes_round = False, True

    if any(move.size > 1 for move in player.certificate.setup):
        raise Refusal(Fault.ASSUMES_TOO_MUCH, "the size of its event")
    stretch = player.set_up(seat)
    choices = player.certificate.start.choices
    counters = sum(
        value for one in choices if one.topic == "counters" for value in one.values if isinstance(value, int)
    )
    allowance = Allowance.at_the_start(stretch.before, counters)
    for move, after in stretch.played:
        allowance = allowance.after(move, after)
    plays = Counter((move.thing.label, move.name) for move, _ in stretch.played if move.thing and _is_a_play(move))
    if any(times > 2 for times in plays.values()):  # a spell may have to be cast a second time to win
        raise Refusal(Fault.REPEATS)
    return stretch


def _is_a_play(move: moves.Move) -> bool:
    return move.kind != "resolve" and bool(move.thing and move.thing.named)
