"""Finds a deck's own permanents that stop one of its lines while they are out."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from loopfinder.analysis.finite_wins import FiniteWin
from loopfinder.analysis.loop import Loop
from loopfinder.game import meaning
from loopfinder.game.objects import Event, GameObject, context_of
from loopfinder.game.state import Game
from loopfinder.mechanics.props import Prop
from loopfinder.mechanics.restraints import hindering
from loopfinder.oracle import ir
from loopfinder.search.certify.drafts import watching_own_cards
from loopfinder.search.finite.playthrough import follow
from loopfinder.search.line import Line
from loopfinder.search.replay import Replay, attempt, sketch


def broken_by(line: Loop | FiniteWin, cards: Sequence[ir.Card]) -> Iterator[ir.Card]:
    """Replay the line beside each card that has a static ability which bears on it."""
    own = {piece.card.name for piece in line.pieces}
    for card in cards:
        if hindering(card) and card.name not in own and _bears_on(card, line.replay) and _breaks(card, line):
            # A written line can go astray for a mere extra trigger or target, where a player would not.
            yield from () if _breaks(_harmless(card), line) else (card,)


def _harmless(card: ir.Card) -> ir.Card:
    face = card.faces[0]
    kept = tuple(ability for ability in face.abilities if ability not in hindering(card))
    return replace(card, faces=(replace(face, abilities=kept), *card.faces[1:]))


def beside(line: Line, card: ir.Card) -> Line:
    prop = Prop(card.faces[0], card=card)
    start = watching_own_cards(replace(line.start, props=(*line.start.props, prop)))
    return replace(line, start=start, passengers=line.passengers | {prop.called})


def _breaks(card: ir.Card, line: Loop | FiniteWin) -> bool:
    replay, other = line.replay, beside(line.replay.line, card)
    if isinstance(line, FiniteWin):
        run = follow(other.start, other.layout, other.loop)
        return not run or run.beaten < line.playthrough.beaten
    return not any(
        again and replay.gains.keys() <= again.gains.keys() for play in (sketch, attempt) for again in [play(other)]
    )


def _bears_on(card: ir.Card, replay: Replay) -> bool:
    game, source = replay.laid_out.copy(), GameObject(-1, card.name, "battlefield", card.faces[0], card=card)
    log = [*(event for played in replay.setup for event in played.after.log), *replay.passes[0].log]
    return any(_touches(game, source, ability, log) for ability in hindering(card))


def _touches(game: Game, source: GameObject, ability: ir.Static, log: Sequence[Event]) -> bool:
    context = context_of(source)
    if isinstance(ability, ir.Modify | ir.Enters):
        things = {event.what.label: event.what for event in log if event.what and event.what.zone == "battlefield"}
        return any(meaning.fits(game, context, ability.what, thing, any_zone=True) for thing in things.values())
    causes = ability.cause if isinstance(ability, ir.Retrigger) else [vars(ability)["on"]]
    return not causes or any(meaning.happened(game, context, on, event) for on in causes for event in log)
