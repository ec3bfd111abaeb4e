"""Turns a line that the search has played into a certificate that says every move and choice."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from loopfinder.check import certificate
from loopfinder.check.certificate import VERSION, Certificate, Source
from loopfinder.check.names import Names, tokens_of
from loopfinder.game import moves
from loopfinder.game.layout import BACK_FACE
from loopfinder.game.moves import Move
from loopfinder.game.objects import BLANK, YOU
from loopfinder.game.state import Game, first_options
from loopfinder.game.table import LIBRARY, TAP_FOR_ANY, Prop
from loopfinder.game.watched_history import WatchedHistory
from loopfinder.oracle import ir
from loopfinder.search.certify.notes import Listener, folded, standing_choices, written
from loopfinder.search.finite.playthrough import Playthrough, follow
from loopfinder.search.follow import Follower, Played, Script
from loopfinder.search.line import Answer, Line, Step, then, to_harvest
from loopfinder.search.replay import play_pass
from loopfinder.search.start import Start, lay_out

Written = list[certificate.Move]


def cards_on(start: Start) -> dict[str, ir.Card]:
    suppliers = [prop.card for prop in (*start.props, start.library) if prop and prop.card]
    return {card.name: card for card in (*(piece.card for piece in start.pieces), *suppliers, *start.table.against)}


def drafts_of(line: Line, settling: int, counted: int) -> Iterator[Certificate]:
    """Give certificates with no claim yet, the plainest first. The settling passes are part of the set-up.

    Raises Illegal if the line cannot be followed.
    """
    recorder = _Recorder(replace(line, start=watching_own_cards(line.start)))
    game, start = _laid_out(recorder.start, recorder.names, line.layout, line.passengers)
    for played in recorder.set_up(recorder.harvest(game)):
        game = played.after
    game = recorder.last or game
    for _ in range(settling):
        game = play_pass(recorder, game).after
    setup, _ = recorder.taken()
    passes = []
    for _ in range(counted):
        game = play_pass(recorder, game).after
        passes.append(recorder.taken())
    every, steps = passes[-1]
    # Where passes grow, only the line's own steps are written. What comes between them resolves by standing choices.
    usual = every if _outline(every) == _outline(passes[-2][0]) else steps
    standing = standing_choices([every, recorder.tapping, *(moves for moves, _ in passes), setup])
    cards, sources = tuple(cards_on(line.start)), tuple(recorder.sources)
    draft = Certificate(VERSION, cards, start, folded(setup), folded(usual), {}, (), standing, sources)
    yield draft
    if start.aim:  # the line may need to hit the very opponent who has the props
        yield (draft := replace(draft, start=replace(start, aim=())))
    yield replace(draft, first_passes=tuple(folded(moves) for moves, _ in passes[:-1]))


def finite_draft(run: Playthrough) -> Certificate | None:
    start = watching_own_cards(run.start)
    names, notes = Names(list(cards_on(start).values())), Written()

    def play(game: Game, move: Move, script: Script) -> Game:
        after = moves.play(game, move, listener := Listener(names, script))
        notes.append(written(names, game, move, listener.choices))
        return after

    if not follow(start, run.layout, run.steps, play):
        return None
    return Certificate(VERSION, tuple(cards_on(start)), _laid_out(start, names, run.layout)[1], folded(notes), (), {})


def watching_own_cards(start: Start) -> Start:
    """Have the engine watch for what these very cards can notice, as the checker's will."""
    return replace(start, watched=WatchedHistory.of(cards_on(start).values()))


def _outline(some: Written) -> list[object]:
    return [(move.do, move.on, move.ability) for move in some]


def _laid_out(
    start: Start, names: Names, layout: Sequence[Answer], passengers: frozenset[str] = frozenset()
) -> tuple[Game, certificate.Start]:
    game = lay_out(start, listener := Listener(names, Script(layout, passengers=passengers)))
    faces = {choice.of: choice.values[0] for choice in listener.choices if choice.topic == "zone"}
    zones: dict[str, Any] = {thing.label: thing.zone for thing in game.objects.values() if thing.named}
    pieces = tuple(
        certificate.PlacedCard(
            piece.card.name, piece.label, zones[piece.label], faces.get(piece.label) == BACK_FACE, piece.commander
        )
        for piece in start.pieces
    )
    library = start.library or Prop(start.library_face, LIBRARY, "library")
    props = tuple(
        _prop(prop, start) for prop in (*start.props, library) if prop.face is not BLANK or prop is not library
    )
    table, seats = start.table, range(1, len(start.table.opponent_life) + 1)
    # Whoever has cards out is attacked last, since the line may need those, or be unable to beat them.
    aim = (*seats[1:], 1) if len(seats) > 1 and (table.against or any(prop.theirs for prop in props)) else ()
    against = tuple(card.name for card in table.against)
    choices = tuple(choice for choice in listener.choices if choice.topic != "zone")
    return game, certificate.Start(
        pieces, table.life, table.opponent_life, against, props, start.extra_life, start.on_credit, start.goes_round,
        () if start.goes_round else aim, choices,
    )  # fmt: skip


def _prop(prop: Prop, start: Start) -> certificate.Prop:
    face = prop.face
    placed = certificate.Prop(prop.called, prop.count, prop.zone, prop.seat != YOU, prop.token, prop.tapped)  # type: ignore[arg-type]
    for maker in (prop.card, *(piece.card for piece in start.pieces)):
        if prop.token and maker and face in tokens_of(maker):
            return replace(placed, card=maker.name, index=tokens_of(maker).index(face))
    if prop.card:
        return replace(placed, card=prop.card.name)
    placed = replace(
        placed, words=tuple(sorted(face.words)), cost=face.cost, size=face.toughness or 1, differ_in=prop.differ_in
    )
    return (
        replace(placed, mana="any" if face.abilities == (TAP_FOR_ANY,) else "colorless") if face.abilities else placed
    )


class _Recorder(Follower):
    """Follows a line, and writes down what it does."""

    def __init__(self, line: Line) -> None:
        super().__init__(line)
        self.names = Names(list(cards_on(line.start).values()))
        self.every, self.steps, self.tapping = Written(), Written(), Written()
        self.sources: dict[Source, None] = {}
        self.last: Game | None = None

    def taken(self) -> tuple[Written, Written]:
        """Give all the moves since this was last asked, and those of them that are the line's own steps."""
        found = self.every, self.steps
        self.every, self.steps = [], []
        return found

    def make(self, game: Game, move: Move, script: Script) -> Game:
        self.start.meter.count_checking(1, len(game.objects))
        after = moves.play(game, move, listener := Listener(self.names, script))
        self.every.append(written(self.names, game, move, listener.choices))
        return self.harvest(after)

    def harvest(self, game: Game) -> Game:
        while sources := to_harvest(self.start, game):
            self.sources |= {Source(thing.label, self.names.of(ability)): None for thing, ability in sources}
            game = then(game, moves.tap_for_mana(game, sources, listener := Listener(self.names, first_options)))
            self.tapping.append(certificate.Move("activate", choices=listener.choices))
        self.last = game
        return game

    def take(self, game: Game, step: Step) -> Iterator[Played]:
        made = len(self.every)
        yield from super().take(game, step)
        self.steps += [replace(move, each=step.bulk, half=step.half) for move in self.every[made : made + 1]]
