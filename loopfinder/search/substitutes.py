"""Rewrites a line with another card in one card's place. It is only a guess, which a replay accepts or refuses."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from loopfinder.game.stack import ability_label, spell_copy_label
from loopfinder.game.table import Piece
from loopfinder.oracle import ir
from loopfinder.search.line import Answer, Line, Step
from loopfinder.search.start import Start


def with_substitute(line: Line, start: Start) -> Line | None:
    """Give it for a start with a plan, whose pieces are the line's but for one. It keeps the line's props."""
    gone = [piece for piece in line.start.pieces if all(piece.label != other.label for other in start.pieces)]
    new = [piece for piece in start.pieces if all(piece.label != other.label for other in line.start.pieces)]
    if not (len(gone) == len(new) == 1 and start.watched.takes_time == line.start.watched.takes_time):
        return None
    line = reworded(line, _words_for(gone[0], new[0], line, start), gone[0].label)
    other = replace(line.start, pieces=start.pieces, watched=start.watched, plan=start.plan, meter=start.meter)
    return replace(line, start=other, passengers=frozenset())


def reworded(line: Line, words: Mapping[str, str], label: str = "") -> Line:
    """Give the same steps with other labels. Of the names of moves, only those of the piece with this label change."""

    def said(word: Any) -> Any:
        if isinstance(word, tuple):  # how a thing looks
            return tuple(map(said, word))
        return words.get(word, word) if isinstance(word, str) else word

    def answer(one: Answer) -> Answer:
        return one._replace(of=said(one.of), picks=said(one.picks))

    def step(one: Step) -> Step:
        own = one.subject[:1] == (label,)
        name = said(one.name) if own else one.name
        return one._replace(
            top=said(one.top), subject=said(one.subject), name=name, answers=(*map(answer, one.answers),)
        )

    stages = tuple(stage._replace(steps=tuple(map(step, stage.steps))) for stage in line.stages)
    return replace(line, layout=tuple(map(answer, line.layout)), setup=tuple(map(step, line.setup)), stages=stages)


def _words_for(old: Piece, new: Piece, line: Line, start: Start) -> dict[str, str]:
    """Map the labels of one card and its abilities to those of the other. Abilities are paired in their order."""
    words = {old.label: new.label, spell_copy_label(old.label): spell_copy_label(new.label)}
    used, planned = {step.name for step in line.loop}, start.plan.plays if start.plan else ()
    activated = zip(
        [text for text in _texts(old, ir.Activated) if text in used],
        [text for text in _texts(new, ir.Activated) if text in planned],
        strict=False,
    )
    for one, other in (*activated, *zip(_texts(old, ir.Triggered), _texts(new, ir.Triggered), strict=False)):
        words |= {one: other, ability_label(old.label, one): ability_label(new.label, other)}
    return words


def _texts(piece: Piece, kind: type[ir.Ability]) -> list[str]:
    return [ability.text for ability in piece.card.faces[0].abilities if isinstance(ability, kind)]
