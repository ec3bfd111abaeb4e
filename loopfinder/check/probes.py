"""Lets an opponent try each kind of play, with plain cards and all the mana that those take."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import product
from typing import Any

from loopfinder.check.refusal import Fault, Refusal
from loopfinder.check.states import counts, shape
from loopfinder.game import moves
from loopfinder.game.branching import branches
from loopfinder.game.objects import YOU, GameObject
from loopfinder.game.state import Game, Question, first_options
from loopfinder.game.table import LARGEST, PRINTABLE, TAP_FOR_ANY, plain
from loopfinder.oracle import ir
from loopfinder.oracle import vocabulary as words

IN_A_ROW = 3  # spells of one kind: a first, a second, and one that stands for all later ones
MOST_TRIES = 400  # states that one kind of spell may lead to
_PERMANENTS = ("land", "basic land", "artifact", "creature", "artifact creature", "enchantment", "planeswalker")
_SPELLS = ("instant", "sorcery", *_PERMANENTS[2:], "flash creature", "flash artifact", "flash enchantment")


@dataclass
class Probes:
    """The plain cards differ in all that the text of some cards could tell apart."""

    cards: Sequence[ir.Card]
    doubts: dict[tuple[str, str], None] = field(default_factory=dict)  # that came up while a play was tried

    @cached_property
    def spells(self) -> list[ir.Face]:
        tests = [node for node in self._nodes if isinstance(node, ir.Compare) and any(map(_is_about_mana, node.nodes))]
        edges = (test.right + step for test in tests if isinstance(test.right, int) for step in (-1, 0, 1))
        values = sorted({*([0, LARGEST] if tests else []), *(max(0, edge) for edge in edges)} - {1})
        # The plainest spell goes first, since one that gets through ends the tries.
        return [plain(kind, cost=(str(value),)) for value in (1, *values) for kind in self._kinds(_SPELLS)]

    @cached_property
    def permanents(self) -> list[ir.Face]:
        return [plain(kind, mana=(TAP_FOR_ANY,)) for kind in self._kinds(_PERMANENTS)]

    @cached_property
    def _nodes(self) -> list[ir.Node]:
        return [node for card in self.cards for node in card.nodes]

    def _kinds(self, kinds: Iterable[str]) -> list[frozenset[str]]:
        filters = [node for node in self._nodes if isinstance(node, ir.Filter)]
        asked = {word for node in filters for word in node.words | node.without} - {"card", "spell"}
        further = [{word} for word in sorted(asked & PRINTABLE - words.CARD_TYPES)]
        if asked & {"chosen", "multicolored", "monocolored", "colorless"}:
            further += [*({color} for color in sorted(words.COLORS)), set(words.COLORS)]
        every = [frozenset(kind.split()) | more for more, kind in product([set(), *further], kinds)]
        if asked - PRINTABLE or any(node.tests for node in filters):
            return every
        return [
            *{kind & (asked | {"instant", "flash"}): kind for kind in every[::-1]}.values()
        ]  # one for all that read alike

    def can_make_mana(self, game: Game, seat: int) -> bool:
        return any(can_use(game, GameObject(0, face.name, "battlefield", face), seat) for face in self.permanents)

    def can_resolve_a_spell(self, game: Game, seat: int) -> bool:
        """Raises Refusal where that cannot be played out."""
        cards = [GameObject(0, face.name, "hand", face) for face in self.spells]
        tables = [self._with_cards_in_exile(game, seat)]
        if any(isinstance(node, ir.Count) for node in self._nodes):  # what holds them may depend on what they have
            tables.append(_with_lands(tables[0], seat))
        return any(self.gets_through(table, card, seat) for table in tables for card in cards)

    def likeness(self, game: Game) -> object:
        """Give all that could make a play go differently at one moment than at another."""
        step = game.step if any(isinstance(node, ir.During) for node in self._nodes) else None
        lasting = tuple(one.ability.key for one in game.ongoing)
        return game.active, game.in_main_phase and not game.stack, step, game.tallies, lasting, _your_side(game)

    def _with_cards_in_exile(self, game: Game, seat: int) -> Game:
        """A permanent that hands out what it has exiled may have exiled anything."""
        game = game.copy()
        for keeper in [thing for thing in game.zone("battlefield") if ir.LINKED in thing.face.nodes]:
            for face in (face for face in self.spells if face.cost == ("1",)):
                game.add(GameObject(0, face.name, "exile", face, owner=seat, controller=seat, exiled_by=keeper.id))
        return game

    def gets_through(self, game: Game, card: GameObject, seat: int) -> bool:
        """Say whether casting some of these lets any spell of theirs resolve, or wears down what stops them."""
        waiting, tried, seen = [(game, 0)], 0, set()
        while waiting:
            state, cast = waiting.pop()
            if (tried := tried + 1) > MOST_TRIES:
                raise Refusal(Fault.TOO_LARGE)
            self.doubts |= dict.fromkeys(state.doubts)
            if len(state.stack) > len(game.stack):
                top = moves.resolution(state)
                if top.thing and top.thing.kind != "ability" and top.thing.controller == seat:
                    return True
                if not (following := list(_outcomes(state, top))):
                    raise Refusal(Fault.TOO_LARGE)
                waiting += [(after, cast) for after in following]
            elif cast and _your_side(state) != _your_side(game):
                return True
            elif cast < IN_A_ROW and (key := (cast, self.likeness(state))) not in seen:
                seen.add(key)
                state, held = given(state, card, seat)
                state.add(held.but(zone="library", depth=state.next_id))  # for whatever digs for its like
                plays = moves.moves_of(state, held, seat)
                waiting += [(after, cast + 1) for move in plays for after in _outcomes(state, move)]
        return False


def can_use(game: Game, thing: GameObject, seat: int) -> bool:
    """Say whether they could play this card, or activate this permanent, if they had it."""
    game, thing = given(game, thing, seat)
    return any(any(_outcomes(game, move)) for move in moves.moves_of(game, thing, seat))


def _with_lands(game: Game, seat: int) -> Game:
    for _ in range(LARGEST):
        game, _land = given(game, GameObject(0, "land", "battlefield", plain(frozenset({"land"}))), seat)
    return game


def given(game: Game, thing: GameObject, seat: int) -> tuple[Game, GameObject]:
    game = game.copy()
    loyalty = (("loyalty", 1),) if thing.zone == "battlefield" and "planeswalker" in thing.face.words else ()
    return game, game.add(thing.but(owner=seat, controller=seat, counters=loyalty))


def _is_about_mana(node: ir.Node) -> bool:
    return isinstance(node, ir.Stat) and node.name in ("mana value", "mana spent")


def _outcomes(game: Game, move: moves.Move) -> Iterator[Game]:
    return (branch.after for branch in branches(partial(moves.play, game, move), _their_options))


def _their_options(game: Game, question: Question) -> list[Sequence[Any]]:
    """You take the first option. They try each one, none, and as many as they may."""
    first = first_options(game, question)
    if question.seat == YOU:
        return [first]
    others = [[option] for option in dict.fromkeys(question.options) if question.least <= 1 and [option] != [*first]]
    return [first, *others, *([] if question.least else [[]])]


def _your_side(game: Game) -> object:
    """Give what an opponent's tries must leave as it was. Tokens and cards that you gain by them do not count."""
    things = [thing for thing in game.zone("battlefield") if thing.controller == YOU and thing.kind == "card"]
    parts = ((shape(game, ("thing", one.id)), frozenset(counts(game, ("thing", one.id)).items())) for one in things)
    return game.objects[YOU].life, *parts
