"""Proves the wins and knockouts of some cards that need no loop."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import combinations

from loopfinder.analysis.store import Store
from loopfinder.analysis.suppliers import Supply
from loopfinder.analysis.tuning import TUNING
from loopfinder.check.ending import MOST_MANA
from loopfinder.check.proof import Doubt, Proof
from loopfinder.check.refusal import Refusal
from loopfinder.game import layers, meaning
from loopfinder.game.objects import YOU, Context, GameObject
from loopfinder.game.table import LARGEST, LIBRARY, Piece, Table
from loopfinder.oracle import ir
from loopfinder.search.certify.submit import certify_playthrough
from loopfinder.search.finite.bounds import Stakes, could_end, lethal_sets
from loopfinder.search.finite.explore import FiniteSearch
from loopfinder.search.finite.playthrough import Playthrough, follow
from loopfinder.search.finite.trimming import trimmed
from loopfinder.search.line import Answer, Line, Stage, Step
from loopfinder.search.replay import Pass, Replay
from loopfinder.search.start import Start, pieces_of
from loopfinder.value import Value

_Written = tuple[Start, tuple[Answer, ...], tuple[Step, ...]]  # a line, with its layout


class FiniteWin(Value, eq=False):
    """After this replayed line some opponents have lost, and you have not."""

    playthrough: Playthrough
    proof: Proof
    caveats: tuple[Doubt, ...] = ()  # that come of an opponent's cards

    @classmethod
    def of(cls, run: Playthrough) -> FiniteWin | None:
        """Give None if the checker refuses it."""
        try:
            return cls(run, certify_playthrough(run))
        except Refusal:
            return None

    def supplied(self, supply: Supply) -> FiniteWin | None:
        """Give it with a deck's real cards in the place of its props."""
        proof = supply.finite_win(self.playthrough, self.replay, self.proof)
        return replace(self, proof=proof) if proof else None

    @property
    def doubts(self) -> tuple[Doubt, ...]:
        return self.proof.doubts + self.caveats

    @property
    def pieces(self) -> tuple[Piece, ...]:
        return self.playthrough.start.pieces

    @property
    def labels(self) -> frozenset[str]:
        return frozenset(piece.label for piece in self.pieces)

    @property
    def ends_the_game(self) -> bool:
        return self.playthrough.game.over

    @cached_property
    def replay(self) -> Replay:
        """Give the line as a single pass."""
        run = self.playthrough
        line = Line(run.start, run.layout, (), (Stage(run.steps),))
        return Replay(line, run.laid_out, (), (), (Pass(run.laid_out, (run.played,), run.played, {}),))

    @cached_property
    def absent(self) -> list[ir.Filter]:
        """Give the kinds of card that your library must not hold, since the line digs through it and finds none."""
        return [node.until for node in self._resolved() if isinstance(node, ir.Dig) and node.who is ir.YOU]

    @property
    def needs_singletons(self) -> bool:
        counts = (node for node in self._resolved() if isinstance(node, ir.Distinct) and node.what == "names")
        return any(getattr(count.among, "zone", None) == "library" for count in counts)

    def _resolved(self) -> list[ir.Node]:
        items = [played.move.thing for played in self.playthrough.played if played.move.kind == "resolve"]
        return [node for item in items if item for effect in item.effects for node in effect.nodes]


@dataclass
class FiniteWinSearch:
    """Searches sets of cards, each at most once, within one budget."""

    table: Table
    for_each: int = TUNING.finite_work
    store: Store = field(default_factory=Store)
    work: float = 0
    complete: bool = True
    known: dict[frozenset[str], FiniteWin | None] = field(default_factory=dict)

    @property
    def stakes(self) -> Stakes:
        return Stakes(self.table.life, self.table.opponent_life, LIBRARY)

    def smallest(self) -> FiniteWin | None:
        """Give the proven line that does the most with the fewest cards, with or without bystanders."""
        found = [one for one in self.known.values() if one and not one.proof.doubts]
        return min(found, key=lambda one: (not one.ends_the_game, len(one.pieces)), default=None)

    def among(self, pieces: Sequence[Piece]) -> list[FiniteWin]:
        """Give the wins and knockouts of any few of these cards, or of all."""
        if not could_end([piece.card for piece in pieces], self.stakes):
            return []
        sizes = dict.fromkeys((*range(2, min(len(pieces), TUNING.small_set) + 1), len(pieces)))
        return self.needing(some for size in sizes if size > 1 for some in combinations(pieces, size))

    def in_deck(self, supply: Supply, commanders: Sequence[str], most_cards: int) -> list[FiniteWin]:
        """Give those that are proven, and whose props the deck can supply."""
        cards, copies = supply.cards, supply.copies
        # Three cards cannot each have all the props and all the mana.
        shared = self.stakes._replace(props=TUNING.finite_props, x=MOST_MANA // TUNING.small_set)
        numbers = (*lethal_sets(cards, self.stakes, 2), *lethal_sets(cards, shared, TUNING.small_set))
        sets = [[cards[n] for n in some] for some in dict.fromkeys(numbers)]
        sets = [some for some in sets if sum(layers.cost_value(card.faces[0].cost or ()) for card in some) <= MOST_MANA]
        sets = [some for some in sets if sum(card.name not in commanders for card in some) <= most_cards]
        sets.sort(key=lambda some: (len(some), not any(isinstance(n, ir.Win) for card in some for n in card.nodes)))
        found = self.needing(pieces_of(some, commanders) for some in sets)
        found = [one for one in found if not one.proof.doubts and _library_allows(one, cards, copies)]
        return [*filter(None, (one.supplied(supply) for one in found))]

    def best(self, pieces: Sequence[Piece]) -> FiniteWin | None:
        """Give the most that these cards do, whether or not it takes all of them."""
        key = frozenset(piece.label for piece in pieces)
        if key not in self.known:
            worth_it = could_end([piece.card for piece in pieces], self.stakes)
            self.known[key] = self._recalled(pieces) if worth_it else None
        return self.known[key]

    def needing(self, sets: Iterable[Sequence[Piece]]) -> list[FiniteWin]:
        """Keep the lines that need every card: without any one, this line and any other that is found do less."""
        found: list[FiniteWin] = []
        for pieces in sets:
            labels = {piece.label for piece in pieces}
            if any(one.ends_the_game and one.labels <= labels for one in found):
                continue
            if self.work >= self.for_each * TUNING.finite_sets:
                self.complete = False
                break
            if (win := self.best(pieces)) and not any(self._does_as_much(win, piece) for piece in pieces):
                found.append(FiniteWin.of(trimmed(win.playthrough)) or win)
        return found

    def _does_as_much(self, win: FiniteWin, without: Piece) -> bool:
        run, rest = win.playthrough, win.playthrough.start.without(without)
        other = self.best(rest.pieces)
        tries = (other and other.playthrough, follow(rest, run.layout, run.steps))
        return any(one and one.beaten and one.game.over >= win.ends_the_game for one in tries)

    def _recalled(self, pieces: Sequence[Piece]) -> FiniteWin | None:
        fresh: list[FiniteWin] = []

        def work_out() -> tuple[_Written | None, float, bool]:
            search = FiniteSearch(pieces, self.table, self.for_each)
            if best := self._best_of(search):
                fresh.append(best)
                return (best.playthrough.start, best.playthrough.layout, best.playthrough.steps), search.work, True
            return None, search.work, search.exhausted

        question = ("finite", pieces, self.table, self.for_each)
        written, work, settled = self.store.recall(question, pieces, work_out)
        self.work += work
        self.complete &= settled
        if fresh:
            return fresh[0]
        run = follow(*written) if written else None
        return FiniteWin.of(run) if run else None

    def _best_of(self, search: FiniteSearch) -> FiniteWin | None:
        best = None
        for run in search.runs():
            if best and not best.proof.doubts and run.beaten <= best.playthrough.beaten:
                continue
            # The replay takes only the written steps, on a table laid out afresh.
            replayed = follow(run.start, run.layout, run.steps)
            win = FiniteWin.of(replayed) if replayed and replayed.beaten >= run.beaten else None
            if win and (not best or _merit(win) > _merit(best)):
                best = win
                if best.ends_the_game:
                    break
                search.budget = min(search.budget, search.work + TUNING.brief_moves)
        return best


def _merit(win: FiniteWin) -> tuple[bool, int]:
    return not win.proof.doubts, win.playthrough.beaten


def _library_allows(win: FiniteWin, deck: Sequence[ir.Card], copies: Mapping[str, int]) -> bool:
    """The cards that would be in the way are few enough to be props, elsewhere than in the library."""
    return sum(_in_the_way(win, deck, copies)) <= LARGEST


def _in_the_way(win: FiniteWin, deck: Sequence[ir.Card], copies: Mapping[str, int]) -> Iterator[int]:
    game, pieces = win.playthrough.laid_out, {piece.card.name for piece in win.pieces}
    for card in deck:
        thing = GameObject(-1, card.name, "library", card.faces[0], card=card)
        thing = thing.but(last=layers.unmodified(thing))
        if any(meaning.fits(game, Context(game.objects[YOU]), wanted, thing, any_zone=True) for wanted in win.absent):
            yield copies[card.name] - (card.name in pieces)
        elif win.needs_singletons:
            yield copies[card.name] - 1
