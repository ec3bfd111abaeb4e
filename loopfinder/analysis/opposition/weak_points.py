"""Finds where a line can be stopped, by giving an opponent one plain answer of each kind."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal, NamedTuple

from loopfinder.analysis.finite_wins import FiniteWin
from loopfinder.analysis.loop import Loop
from loopfinder.analysis.opposition.against import facing
from loopfinder.analysis.opposition.last_moves import LastMoves
from loopfinder.analysis.opposition.stops import Attempts, Stop, stops_in
from loopfinder.check.finish import plays_of
from loopfinder.game.objects import GameObject
from loopfinder.oracle import ir
from loopfinder.search.finite.playthrough import follow
from loopfinder.search.interruptions import Interruption, Part
from loopfinder.search.replay import attempt

AnswerKind = Literal[
    "creature removal", "artifact removal", "enchantment removal", "graveyard exile", "countering a spell",
    "countering an ability",
]  # fmt: skip


class PlainAnswer(NamedTuple):
    kind: AnswerKind
    effect: ir.Effect
    must_exile: bool = False


def _any(*words: str, zone: ir.Zone = "battlefield") -> ir.Target:
    return ir.Target(ir.Filter(frozenset(words), zone=zone, controller=ir.OPPONENTS))


_REMOVAL: dict[AnswerKind, str] = {
    "creature removal": "creature",
    "artifact removal": "artifact",
    "enchantment removal": "enchantment",
}
_ANSWERS = (
    *(PlainAnswer(kind, ir.Destroy(_any(word))) for kind, word in _REMOVAL.items()),
    *(PlainAnswer(kind, ir.Move(_any(word), "exile"), must_exile=True) for kind, word in _REMOVAL.items()),
    PlainAnswer("graveyard exile", ir.Move(_any("card", zone="graveyard"), "exile")),
    PlainAnswer("countering a spell", ir.CounterSpell(_any("spell", zone="stack"))),
    PlainAnswer("countering an ability", ir.CounterSpell(_any("ability", zone="stack"))),
)
# One card has them all as modes, since a line may count the cards in an opponent's hand.
_MODES = ir.Modal(tuple(ir.Mode((answer.effect,)) for answer in _ANSWERS))
_CARD = ir.Card("an answer", (ir.Face("an answer", frozenset({"instant"}), ("1",), abilities=(ir.Spell((_MODES,)),)),))


class WeakPoints(NamedTuple):
    found: list[tuple[PlainAnswer, Stop]]
    complete: bool


def weak_points_of(line: Loop | FiniteWin) -> WeakPoints:
    """Give, for each kind of answer and each card that it can hit, the first stop that no mana gets through.

    Failing that, give the one that takes the most.
    """
    found: dict[object, Stop] = {}

    def is_wanted(part: Part, play: Interruption) -> bool:
        known = found.get(_key(play, part))
        if known and _answer(play).must_exile and not _answer(known.play).must_exile:
            return False
        return not known or bool(known.more_mana)

    attempts = Attempts(is_wanted)
    for stop in _stops(line, attempts):
        known = found.get(key := _key(stop.play, stop.moment.part))
        if not known or not stop.more_mana or stop.more_mana > known.more_mana:
            found[key] = stop
    # The set-up is worth telling only for what cannot be done as well in a pass.
    sure = {key for key, stop in found.items() if not stop.more_mana}
    stops = [stop for stop in found.values() if stop.moment.part == "pass" or _key(stop.play, "pass") not in sure]
    return WeakPoints([(_answer(stop.play), stop) for stop in stops], not attempts.is_cut_short)


def _stops(line: Loop | FiniteWin, attempts: Attempts) -> Iterator[Stop]:
    faced = facing(line.replay.line, [_CARD])
    if isinstance(line, FiniteWin):
        run = follow(faced.start, faced.layout, faced.loop)
        if win := run and FiniteWin.of(run):
            yield from LastMoves.of_win(win).stops([_CARD], attempts)
    elif replay := attempt(faced):
        yield from stops_in(replay, None, [_CARD], attempts, len(replay.settling) + 1)
        ending = line.proof.played_once
        if ending and (plays_of(ending) or ending.after.won) and (loop := Loop.of(replay)):
            # Another pass would make up for a token, or for one copy of a spell.
            copies, is_wanted = any(event.kind == "copy" for event in ending.log), attempts.is_wanted
            attempts.is_wanted = lambda part, play: is_wanted(part, play) and _is_scarce(play.targets[0], copies)
            last = LastMoves.of_loop(loop)
            yield from last.stops([_CARD], attempts) if last else ()


def _is_scarce(thing: GameObject, has_copies: bool) -> bool:
    if thing.kind == "ability":
        return isinstance(thing.ability, ir.Triggered) and card_hit(thing).named
    return thing.named and not (has_copies and thing.zone == "stack")


def card_hit(target: GameObject) -> GameObject:
    return target.context.source if target.kind == "ability" and target.context else target


def _answer(play: Interruption) -> PlainAnswer:
    answer: PlainAnswer = next(_ANSWERS[one.picks[0]] for one in play.play.answers if one.topic == "mode")
    return answer


def _key(play: Interruption, part: Part) -> object:
    return part, _answer(play).kind, card_hit(play.targets[0]).label
