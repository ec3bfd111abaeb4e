"""Describes what a line starts with: the table, the cards under study, and props."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache

from loopfinder.analysis.tuning import TUNING
from loopfinder.game import layout
from loopfinder.game.objects import BLANK, YOU
from loopfinder.game.state import Chooser, Demand, Game
from loopfinder.game.table import Piece, Table, backdrop
from loopfinder.game.watched_history import WatchedHistory
from loopfinder.mechanics.props import Prop
from loopfinder.oracle import ir
from loopfinder.oracle import vocabulary as words
from loopfinder.search.plan import Plan
from loopfinder.search.starting_zones import StartingZones, stays
from loopfinder.value import Value

SPARRING_LIBRARY = 1000


@ir.per_node
def rank(card: ir.Card) -> tuple[list[str], list[str]]:
    return [type(node).__name__ for node in card.nodes], sorted(card.faces[0].words)


def pieces_of(cards: Sequence[ir.Card], commanders: Sequence[str] = ()) -> tuple[Piece, ...]:
    """Order them as their text decides, so that neither names nor the order given change an answer."""
    ordered = sorted(cards, key=lambda card: (rank(card), card.name))
    pieces = []
    for number, card in enumerate(ordered):
        twins = sum(other.name == card.name for other in ordered[:number])
        label = card.faces[0].name + (f" #{twins + 1}" if twins else "")
        pieces.append(Piece(card, label, card.name in commanders and not twins))
    return tuple(pieces)


@dataclass(slots=True)
class Meter:
    """This counts work in moves on a table of the usual size, so that no budget depends on the clock."""

    work: float = 0
    checking: float = 0  # by the checker, which is counted apart so that a search is not cut short by its own success

    def count(self, objects: int, moves: int = 1) -> None:
        """Count a move that deals with this many objects, or with no `moves`, another look at each of them."""
        self.work += self.work_of(moves, objects)

    def count_checking(self, moves: int, objects: int) -> None:
        """`objects` is the sum, over those moves, of the objects on the table and the events."""
        self.checking += self.work_of(moves, objects)

    @staticmethod
    def work_of(moves: int, objects: int) -> float:
        """On a table of the usual size, half of a move's time goes with the number of objects."""
        return (moves + objects / TUNING.usual_objects) / 2


class Start(Value, eq=False):
    """This is what a line has. Where each piece lies is a choice, recorded as the first step of a line."""

    pieces: tuple[Piece, ...]
    watched: WatchedHistory
    table: Table = field(default_factory=Table)
    props: tuple[Prop, ...] = ()
    extra_life: int = 0
    library_face: ir.Face = BLANK
    library: Prop | None = None  # the real cards that supply `library_face`
    on_credit: bool = True
    goes_round: bool = False  # opponents take their turns: a pass is one round of a lock
    held: frozenset[str] = frozenset()  # the pieces that are kept for a finish, and so are not yet cast
    is_wide: bool = False  # any piece may start in hand
    plan: Plan | None = None
    meter: Meter = field(default_factory=Meter)  # shared with every start that is cut from this one

    def without(self, piece: Piece) -> Start:
        return replace(self, pieces=tuple(other for other in self.pieces if other is not piece))

    @cached_property
    def nodes(self) -> list[ir.Node]:
        return [node for piece in self.pieces for node in piece.card.nodes]

    @cached_property
    def minds_mana_value(self) -> bool:
        return any(isinstance(node, ir.Stat) and node.name == "mana value" for node in self.nodes)

    @cached_property
    def library_tests(self) -> set[int]:
        """Give the keys of the comparisons with a library's size. The checker plays those at the real table."""
        tests = (node for node in self.nodes if isinstance(node, ir.Compare))
        return {test.key for test in tests if any(getattr(node, "zone", None) == "library" for node in test.nodes)}

    @cached_property
    def starting_zones(self) -> dict[Piece, StartingZones]:
        return _starting_zones(self.pieces)

    @cached_property
    def stranded(self) -> set[tuple[str, str]]:
        """Give each piece, with each zone from which it takes no further part."""
        found = {(piece.label, zone) for piece, where in self.starting_zones.items() for zone in where.stranded}
        return found | {
            (piece.label, "graveyard") for piece in self.pieces if self.plan and stays(self.plan, piece.card)
        }

    @cached_property
    def backdrop(self) -> Game:
        """Give the players and the props."""
        game = backdrop(self.table, self.watched, self.props, self.extra_life, SPARRING_LIBRARY)
        game.sparring, game.on_credit, game.goes_round = True, self.on_credit, self.goes_round
        library = next(pile for pile in game.zone("library") if pile.owner == YOU)
        game.put(library.but(face=self.library.face if self.library else self.library_face))
        return game

    @cached_property
    def supplied_mana(self) -> dict[tuple[str, str], ir.Activated]:
        """Give the ability with which each real card makes the mana of the prop that it supplies."""
        return {(prop.called, prop.face.name): prop.taps_by for prop in self.props if prop.taps_by}

    @cached_property
    def harvests_tokens(self) -> bool:
        """Treasures may as well be cracked at once, unless some text has another use for them."""
        uses = [node for node in self.nodes if isinstance(node, ir.Target | ir.Choose | ir.Count | ir.Untap)]
        filters = [node for use in uses for node in use.nodes if isinstance(node, ir.Filter)]
        return not any(
            wanted.zone == "battlefield"
            and not wanted.either
            and wanted.words - words.STATES <= {"artifact", "treasure"}
            and wanted.controller is not ir.OPPONENTS
            and not wanted.without & {"token", "artifact"}
            for wanted in filters
        )


@lru_cache(maxsize=16)
def _starting_zones(pieces: tuple[Piece, ...]) -> dict[Piece, StartingZones]:
    """Trimming tries many starts with the same pieces."""
    nodes = [node for piece in pieces for node in piece.card.nodes]
    return {piece: StartingZones(piece.card, piece.commander, nodes) for piece in pieces}


def lay_out(start: Start, chooser: Chooser, demands: list[Demand] | None = None) -> Game:
    """The engine adds to `demands` what this game, and each that follows from it, calls for."""
    game = start.backdrop.copy()
    game.chooser, game.demands = chooser, demands
    start.meter.count(len(game.objects))
    places = {piece: game.ask_one("zone", _zones(piece, start), piece.card, piece.label) for piece in start.pieces}
    layout.put_out(game, places, start.table.against)
    return game


def _zones(piece: Piece, start: Start) -> list[str]:
    if piece.label in start.held:
        return ["command" if piece.commander else "hand"]
    others = (other.card.faces[0] for other in start.pieces if other is not piece)
    likely = start.starting_zones[piece].likely
    if start.is_wide and not piece.commander and "hand" not in likely:
        likely = [*likely, "hand"]
    held = any(layout.keeps_in_exile(other, piece.card.faces[0]) for other in others)
    lends = any(isinstance(ability, ir.Activated | ir.Triggered) for ability in piece.card.faces[0].abilities)
    return ["exile", *likely] if held and lends else likely
