"""Keeps a map for each table that a search starts from, and lays a table out anew when it gains a prop."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import replace
from enum import Enum, auto

from loopfinder.game.table import Piece, Table
from loopfinder.game.watched_history import WatchedHistory
from loopfinder.mechanics.prop_kinds import suggested_library
from loopfinder.mechanics.props import Prop, Use
from loopfinder.oracle import ir
from loopfinder.search.explore import PositionMap
from loopfinder.search.plan import Plan
from loopfinder.search.start import Start
from loopfinder.search.wanted_props import WantedProps

PropFilter = Callable[[list[Prop]], Iterable[Prop]]  # cuts the props that are wanted down to those that can be had


class Rung(Enum):
    """Props widen a search, so it has tables with fewer of them as well."""

    BARE = auto()  # only with hosts
    BOOSTED = auto()  # also with what is counted or tapped for mana
    FULL = auto()  # also with fodder, and a library of one kind of card
    WIDE = auto()  # with plenty of fodder, and any piece in hand: only where the others have shown nothing
    ON_CREDIT = auto()  # with none, for the loops within one phase of cards that make combats or turns


class StartingTables:
    def __init__(
        self, pieces: tuple[Piece, ...], table: Table, plan: Plan | None = None, available: PropFilter = list
    ) -> None:
        cards = [piece.card for piece in pieces]
        watched = WatchedHistory.of((*cards, *table.against))
        life = _largest_payment(cards, table)
        self.start = Start(pieces, watched, table, extra_life=life, on_credit=not watched.takes_time, plan=plan)
        self._wanted = WantedProps(cards, WatchedHistory.of(cards), plan.props if plan else ())
        self._available = available
        self._library = suggested_library(cards)
        self._maps: dict[Rung, PositionMap] = {}
        self._rungs = _rungs(self.start)
        self.moves_made = 0
        self._lay_tables()

    @property
    def maps(self) -> list[PositionMap]:
        """Give them in the order in which they are searched. Rungs with the same props have one between them."""
        return list(dict.fromkeys(self._maps[rung] for rung in self._rungs))

    def explore(self, position_map: PositionMap, moves: int) -> bool:
        """Go on until a map has made this many moves in all. Give False if the tables changed before that."""
        while position_map.moves_made < moves and not position_map.exhausted:
            self.moves_made += position_map.make_next()
            if self._wanted.demands and self._wanted.grew() and self._lay_tables():
                return False
        return True

    @property
    def is_wide(self) -> bool:
        return Rung.WIDE in self._rungs

    def widen(self) -> None:
        self._rungs.append(Rung.WIDE)
        self._lay_tables()

    def put_the_most_promising_first(self) -> None:
        self._rungs.sort(key=lambda rung: -self._maps[rung].progress)

    def discard(self) -> None:
        for position_map in self.maps:
            position_map.discard()

    def _lay_tables(self) -> bool:
        """Say whether any rung has a new map."""
        props, old = self._props(), self._maps
        self._maps = {}
        for rung in self._rungs:
            start = self._start_of(rung, props)
            alike = (one for one in (*old.values(), *self._maps.values()) if _are_alike(one.start, start))
            self._maps[rung] = next(alike, None) or PositionMap(start, self._wanted.demands)
        for position_map in set(old.values()) - set(self._maps.values()):
            position_map.discard()
        return self._maps != old

    def _props(self) -> list[Prop]:
        """A deck may have no card of all the types that one prop merges, and yet a card of each."""
        merged = self._wanted.props()
        given = list(self._available(merged))
        if lacked := {prop.called for prop in merged} - {prop.called for prop in given}:
            apart = self._wanted.props(merged=False)
            if lacked - {prop.called for prop in apart}:
                return list(self._available(apart))
        return given

    def _start_of(self, rung: Rung, props: list[Prop]) -> Start:
        start, plan = self.start, self.start.plan
        if rung is Rung.ON_CREDIT:
            return replace(start, on_credit=True)
        if rung is Rung.WIDE:
            # Over several combats, props that are used up one by one only hide the loop.
            props = self._wanted.plenty() if start.on_credit else [prop for prop in props if not prop.makes_mana]
            return replace(start, props=tuple(props), library_face=self._library, is_wide=True)
        if plan and plan.takes_time and not plan.pays_mana:
            # Mana sources only give it more to choose among. Another table has lands, in case the set-up takes mana.
            props = [prop for prop in props if not prop.is_rock_or_dork]
            if rung is _rungs(start)[0]:
                props = [prop for prop in props if "land" not in prop.face.words]
        if rung is Rung.FULL:
            return replace(start, props=tuple(props), library_face=self._library)
        most = Use.HOST if rung is Rung.BARE else Use.BOOST
        return replace(start, props=tuple(prop for prop in props if prop.use <= most))


def _rungs(start: Start) -> list[Rung]:
    """Give the likeliest first. A plan knows whether it uses props, and whether it stays within one phase."""
    plan = start.plan
    if not plan:
        rungs = [Rung.BARE, Rung.BOOSTED, Rung.FULL]
    else:
        rungs = [Rung.FULL, Rung.BARE] if plan.uses_props or _counts(start, plan) else [Rung.BARE, Rung.FULL]
    if not start.on_credit and not (plan and plan.takes_time):
        rungs.append(Rung.ON_CREDIT)
    return rungs


def _counts(start: Start, plan: Plan) -> bool:
    """Say whether some play of the plan does more where there are more things to count."""
    plays = (node for node in start.nodes if isinstance(node, ir.Activated) and node.text in plan.plays)
    return any(isinstance(node, ir.Count) for ability in plays for node in ability.nodes)


def _are_alike(one: Start, other: Start) -> bool:
    def outline(start: Start) -> object:
        props = {(prop.kind, prop.called, prop.count, prop.tapped) for prop in start.props}
        return props, start.library_face.key, start.on_credit, start.is_wide

    return outline(one) == outline(other)


def _largest_payment(cards: list[ir.Card], table: Table) -> int:
    """A line may assume the life for a payment that it could not make twice."""
    amounts = [node.amount for card in cards for node in card.nodes if isinstance(node, ir.LoseLife)]
    return max((amount for amount in amounts if isinstance(amount, int) and 2 * amount >= table.life), default=0)
