"""Finding a deck's loops: the graph proposes sets of cards, and each is searched like any other."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from loopfinder.game.interests import Interests
from loopfinder.graph.bodies import Cards
from loopfinder.graph.chains import Budget, Chain, Net, mana_of
from loopfinder.graph.transitions import transitions_of
from loopfinder.oracle import ir
from loopfinder.proof import trim
from loopfinder.proof.find import Loop, find
from loopfinder.proof.replay import attempt
from loopfinder.proof.supply import suppliers
from loopfinder.search.line import Answer
from loopfinder.search.start import ZONE, Piece, Table, pieces_of
from loopfinder.solver.balance import could_balance

LARGEST = 5
CHAIN_STEPS = {2: 40_000, 3: 120_000, 4: 120_000, 5: 40_000}
ROUNDS = (50, 200, 600)
PARTNER_ROUNDS = (50, 250)
MOVES = 36_000  # for the whole deck
MOST_PARTNERS = 3  # that take a search of their own, for each loop


@dataclass
class DeckSearch:
    cards: Sequence[ir.Card]  # each once
    copies: dict[str, int]
    commanders: Sequence[str]
    table: Table
    loops: list[Loop] = field(default_factory=list)
    complete: bool = True
    moves_left: int = MOVES
    tried: set[Cards] = field(default_factory=set)

    def run(self) -> None:
        net = Net(transitions_of(self.cards, self._bits(self.commanders)))
        settled: list[Cards] = []
        proven: list[tuple[Chain, list[Loop]]] = []
        for size, steps in CHAIN_STEPS.items():
            budget = Budget(steps)
            for chain in net.chains(size, budget, settled):
                if self.moves_left <= MOVES // 4:
                    self.complete = False
                    break
                if chain.cards and could_balance(*mana_of(chain.firing, chain.extra)):
                    loops = self._search(chain.cards, ROUNDS)
                    proven += [(chain, loops)] if loops else []
                    settled += [self._bits(_names(loop)) for loop in loops if len(loop.pieces) > 1]
            self.complete &= budget.complete
        for chain, loops in proven:
            self._payoffs(net, chain, loops)

    def _bits(self, names: Sequence[str]) -> Cards:
        return sum(1 << bit for bit, card in enumerate(self.cards) if card.name in names)

    def _pieces(self, cards: Cards) -> tuple[Piece, ...]:
        return pieces_of([card for bit, card in enumerate(self.cards) if cards >> bit & 1], self.commanders)

    def _search(self, cards: Cards, rounds: Sequence[int]) -> list[Loop]:
        if cards in self.tried:
            return []
        self.tried.add(cards)
        findings = find(self._pieces(cards), self.table, rounds, thorough=False)
        self.moves_left -= findings.effort
        loops = [loop for loop in findings.loops if suppliers(loop.proof, self.cards, self.copies) is not None]
        self.loops += loops
        return loops

    def _payoffs(self, net: Net, chain: Chain, loops: list[Loop]) -> None:
        """Try each card that the loop's surplus would set off."""
        base = max(loops, key=lambda loop: (not loop.proof.doubts, len(loop.pieces), len(loop.proof.gains)))
        cards = self._bits(_names(base))
        searches = 0
        for more, chosen in _partners(net, chain, cards, base):
            if self.moves_left <= 0:
                self.complete = False
                return
            (piece,) = self._pieces(more)
            richer = None if chosen else self._with_passenger(base, piece)
            if richer:
                self.loops.append(richer)
            elif chosen and searches < MOST_PARTNERS * (1 + (len(base.pieces) == 1)):
                searches += 1
                self._search(cards | more, PARTNER_ROUNDS)

    def _with_passenger(self, base: Loop, piece: Piece) -> Loop | None:
        """The same line, with one more card on the battlefield."""
        line = base.proof.line
        pieces = (*line.start.pieces, piece)
        interests = Interests.of((*(one.card for one in pieces), *self.table.against))
        layout = (*line.layout, Answer(ZONE + piece.label, ("battlefield",)))
        proof = attempt(replace(line, start=replace(line.start, pieces=pieces, interests=interests), layout=layout))
        self.moves_left -= 5 * len(line.loop)
        if not proof or trim.yields_as_much(base.proof, proof) or len(proof.doubts) > len(base.proof.doubts):
            return None
        plain = trim.blanked(proof, piece) if proof.gains.keys() <= base.proof.gains.keys() else None
        return (
            None if plain and trim.yields_as_much(plain, proof) else Loop(proof, base if len(base.pieces) > 1 else None)
        )


def _names(loop: Loop) -> list[str]:
    return [piece.card.name for piece in loop.pieces]


def _partners(net: Net, chain: Chain, cards: Cards, base: Loop) -> Iterator[tuple[Cards, bool]]:
    """Single cards that could add to a loop, the deadliest first, and whether using them takes a choice."""
    _, further = net.follow_on(chain, cards)
    spare_mana = "mana" in base.proof.gains
    sinks = [t for t in net.alive if spare_mana and t.pays and not t.inputs and t.cards.bit_count() == 1]
    found = []
    for more in sorted({*further, *(sink.cards for sink in sinks)}):
        if more.bit_count() == 1 and not more & cards:
            firing = chain.firing | {sink: 1 for sink in sinks if sink.cards == more}
            fired, _ = net.follow_on(chain._replace(firing=firing), cards | more)
            theirs = [t for t in (*fired, *firing) if t.cards & more]
            harms = any(t.yields == "harm" for t in theirs)
            chosen = any(t.chosen for t in theirs)
            if not chosen or any(not t.chosen and t.sees and t.yields for t in theirs) or harms:
                found.append((not harms, more, False))
            if chosen and (len(base.pieces) == 1 or (harms and base.verdict.wins_by != "now")):
                found.append((not harms, more, True))
    return ((more, chosen) for _, more, chosen in sorted(found))
