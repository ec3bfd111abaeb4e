"""Says in words where an opponent stops a line, or why they cannot."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from loopfinder.analysis.finite_wins import FiniteWin
from loopfinder.analysis.loop import Loop
from loopfinder.analysis.opposition.against import identity
from loopfinder.analysis.opposition.stops import Attempts, Stop
from loopfinder.english import sentence, series
from loopfinder.game.actions import is_mana_ability
from loopfinder.game.objects import YOU, GameObject
from loopfinder.oracle import ir
from loopfinder.search.interruptions import Moment, Part, WayThrough
from loopfinder.shortcut.finish import finish_steps
from loopfinder.shortcut.names import kind_name, name_of, piece_name
from loopfinder.shortcut.steps import pass_steps, setup_steps

_HELD = {"countering a spell": "a counterspell", "countering an ability": "a way to counter an ability"}
_WAYS = {
    WayThrough.IN_RESPONSE: "the line goes on in response, before it resolves",
    WayThrough.ANSWERS: "you respond, and then carry on",
    WayThrough.CARRIES_ON: "the line carries on after it",
}


class Place(NamedTuple):
    part: Part
    step: int  # as the steps of that part are numbered; 0 where they are not told

    def __str__(self) -> str:
        if not self.step:
            return {"setup": "in the set-up", "pass": "in a later pass", "finish": "once the loop is over"}[self.part]
        return f"at step {self.step}" + {"setup": " of the set-up", "pass": "", "finish": " of the finish"}[self.part]


def place_of(line: Loop | FiniteWin, moment: Moment) -> Place:
    """Give the step that tells the move which was to come next."""
    parts: dict[Part, Sequence[Part]] = {"setup": ("setup", "pass"), "pass": ("pass", "setup"), "finish": ("finish",)}
    wanted = identity(moment.move)
    for part in parts[moment.part]:
        steps = finish_steps(line.proof) if part == "finish" else (setup_steps, pass_steps)[part == "pass"](line.replay)
        found = [n for n, step in enumerate(steps, 1) for played in step.moves if identity(played.move) == wanted]
        if found:
            return Place(part, found[min(moment.nth, len(found) - 1)])
    return Place(moment.part, 0)


def when(moment: Moment) -> str:
    if moment.move.thing:
        return f"with {name_of(moment.move.thing)} on the stack"
    return "in their own main phase" if moment.in_their_turn else "as you pass priority"


def where_to_shorten(step: int, answers: Sequence[str]) -> str:
    held = series([_HELD.get(answer, answer) for answer in dict.fromkeys(answers)], "or")
    return f"One who has {held} would stop at step {step} of the first pass."


def stop_told(line: Loop | FiniteWin, stop: Stop, verb: str = "stops") -> str:
    move = stop.play.move
    assert move.thing
    aim = f", targeting {series([_target(thing) for thing in stop.play.targets])}" if stop.play.targets else ""
    act = f"{when(stop.moment)}, the opponent {'casts' if move.face else 'activates'} it{aim}"
    return " ".join([f"{move.thing.face.name} {verb} it {place_of(line, stop.moment)}: {act}.", *_remarks(line, stop)])


def _target(thing: GameObject) -> str:
    if thing.kind == "player":
        return "you" if thing.id == YOU else "an opponent"
    return thing.face.name if thing.card and thing.owner != YOU else name_of(thing)


def _remarks(line: Loop | FiniteWin, stop: Stop) -> Iterator[str]:
    needs = [f"{stop.more_mana} more mana"] if stop.more_mana else []
    if isinstance(spare := stop.spare, str):
        needs.append(f"one more counter on {piece_name(spare)}")
    elif spare:
        needs.append(f"{spare.name} out" if isinstance(spare, ir.Card) else f"a spare {kind_name(spare.face)}")
    if needs:
        yield f"With {series(needs)} you would play through it."
    for piece in line.pieces:
        for rule in piece.card.nodes:
            if isinstance(rule, ir.Rule) and rule.name == "opponents only" and rule.detail in ("", "cast", "activate"):
                yield f"That takes no account of {piece.card.name}: “{rule.text}”"


def survival_told(line: Loop | FiniteWin, attempts: Attempts, cards: Sequence[ir.Card]) -> str:
    names, it = series([card.name for card in cards]), "it" if len(cards) == 1 else "one"
    if attempts.ways:
        how = series([text for way, text in _WAYS.items() if way in attempts.ways], "or")
        reason = f"wherever {it} is used, {how}"
    elif attempts.had_a_window:
        reason = f"whenever the opponent has priority, {it} has no target"
    elif all("sorcery" in card.faces[0].words for card in cards):
        reason = "a sorcery cannot be cast during your turn"
    else:
        reason = f"the opponent never has priority at a time when {it} can be used"
    return " ".join([sentence(f"it survives {names}: {reason}"), *_unanswerable(line, attempts)])


def _unanswerable(line: Loop | FiniteWin, attempts: Attempts) -> Iterator[str]:
    """Name the mana abilities that move a card, since a player would expect to respond to those."""
    for number, step in enumerate(pass_steps(line.replay), 1):
        for played in step.moves[:1]:
            moves_a_card = any(event.kind == "move" for event in played.after.log)
            if attempts.had_a_window and played.move.ability and is_mana_ability(played.move.ability) and moves_a_card:
                yield f"Step {number} is a mana ability, which passes no priority."
                return
