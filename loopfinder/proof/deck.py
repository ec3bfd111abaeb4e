"""Finding a deck's loops: the graph proposes sets of cards, and each is searched like any other."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from loopfinder.graph.bodies import Cards
from loopfinder.graph.chains import Budget, Chain, Net
from loopfinder.graph.partners import Partner, partners
from loopfinder.graph.transitions import transitions_of
from loopfinder.oracle import ir
from loopfinder.proof.find import Findings, Loop, begin, search_on
from loopfinder.proof.payoffs import with_passenger
from loopfinder.proof.supply import suppliers
from loopfinder.search.start import Piece, Table, pieces_of
from loopfinder.solver.cycles import balances

CHAIN_STEPS = {2: 60_000, 3: 200_000, 4: 220_000, 5: 120_000}  # by the number of cards
FIRST_LOOK = (40, 160)  # moves from each start, for every set
SECOND_LOOK = ((450, 12), (1100, 5), (2500, 1))  # moves, and for how many of the likeliest sets that are still open
# Each stage may go on until the deck has used this many moves in all.
MOVES_FOR_SETS, MOVES_FOR_PAYOFFS, MOVES = 16_000, 27_000, 34_000
FAILURES_PER_CARD = 3  # of one card, that put a set as far back as one more card would
MOST_STARTERS = 3
MOST_BOOSTERS = 2
MOST_SINKS = 2  # payoffs that take a search of their own, for each loop


@dataclass
class _Candidate:
    chain: Chain
    findings: Findings
    loops: list[Loop] = field(default_factory=list)
    suspicion: float = 0


@dataclass
class DeckSearch:
    cards: Sequence[ir.Card]  # each once
    copies: dict[str, int]
    commanders: Sequence[str]
    table: Table
    most_cards: int = 5  # in one loop, besides commanders
    effort: int = 1  # multiplies every budget
    loops: list[Loop] = field(default_factory=list)
    complete: bool = True
    moves: float = 0
    tried: set[Cards] = field(default_factory=set)
    settled: list[Cards] = field(default_factory=list)  # proven, so that larger sets only add payoffs

    def run(self) -> None:
        net = Net(transitions_of(self.cards, self._bits(self.commanders)))
        candidates = self._first_look(net)
        self._add_payoffs(net, candidates)
        for budget, most in SECOND_LOOK:
            undecided = [
                one for one in candidates if not one.findings.complete and not self._is_settled(one.chain.cards)
            ]
            for candidate in sorted(undecided, key=lambda candidate: candidate.suspicion)[:most]:
                if self._out_of(MOVES):
                    return
                self._search(candidate, (budget,))
                self._add_payoffs(net, [candidate], MOVES)

    def _first_look(self, net: Net) -> list[_Candidate]:
        """The smallest sets first, but a set waits if it is built on a card that keeps failing."""
        candidates: list[_Candidate] = []
        waiting: list[Chain] = []
        blame = [0.0] * len(self.cards)

        def suspicion(chain: Chain) -> float:
            return chain.cards.bit_count() + max([0, *(blame[bit] for bit in _each(chain.cards))]) / FAILURES_PER_CARD

        for size, steps in CHAIN_STEPS.items():
            if size > self.most_cards + len(self.commanders):
                break
            budget = Budget(steps * self.effort)
            waiting += [
                chain
                for chain in net.chains(size, budget, self.settled, balances)
                if (chain.cards.bit_count() == size or size == 2)
                and (chain.cards & ~self._bits(self.commanders)).bit_count() <= self.most_cards
            ]
            self.complete &= budget.complete
            while waiting := [chain for chain in waiting if not self._is_settled(chain.cards)]:
                chain = min(waiting, key=suspicion)
                if suspicion(chain) > size + 1 and size < max(CHAIN_STEPS):
                    break
                if self._out_of(MOVES_FOR_SETS):
                    return candidates
                waiting.remove(chain)
                if candidate := self._try(chain, FIRST_LOOK):
                    candidates.append(candidate)
                    _apportion(blame, candidate, waiting)
                    candidate.suspicion = suspicion(chain)
                    if not candidate.loops and chain.cards.bit_count() == 2:
                        starters = net.starters(chain)[:MOST_STARTERS]
                        waiting += [chain._replace(cards=chain.cards | starter) for starter in starters]
                    if _only_short_of_mana(candidate) and chain.cards.bit_count() < max(CHAIN_STEPS):
                        waiting += [
                            chain._replace(cards=chain.cards | more) for more in net.boosters(chain)[:MOST_BOOSTERS]
                        ]
        return candidates

    def _is_settled(self, cards: Cards) -> bool:
        return any(cards & loop == loop for loop in self.settled)

    def _out_of(self, moves: int) -> bool:
        self.complete &= self.moves < moves * self.effort
        return self.moves >= moves * self.effort

    def _bits(self, names: Iterable[str]) -> Cards:
        wanted = set(names)
        return sum(1 << bit for bit, card in enumerate(self.cards) if card.name in wanted)

    def _cards_of(self, loop: Loop) -> Cards:
        return self._bits(piece.card.name for piece in loop.pieces)

    def _pieces(self, cards: Cards) -> tuple[Piece, ...]:
        return pieces_of([card for bit, card in enumerate(self.cards) if cards >> bit & 1], self.commanders)

    def _try(self, chain: Chain, rounds: Sequence[int]) -> _Candidate | None:
        if not chain.cards or chain.cards in self.tried:
            return None
        self.tried.add(chain.cards)
        candidate = _Candidate(chain, begin(self._pieces(chain.cards), self.table))
        self._search(candidate, rounds)
        return candidate

    def _search(self, candidate: _Candidate, rounds: Sequence[int]) -> None:
        findings = candidate.findings
        work, known = findings.work, len(findings.loops)
        for budget in rounds:
            if not findings.complete:
                search_on(findings, budget, only_wins=budget == FIRST_LOOK[0])
        self.moves += findings.work - work
        candidate.loops = [loop for loop in findings.loops[known:] if self._supplied(loop)]
        self.loops += candidate.loops
        self.settled += [self._cards_of(loop) for loop in candidate.loops if len(loop.pieces) > 1]
        if findings.complete:
            findings.maps[1:] = []  # they are large, and done with

    def _supplied(self, loop: Loop) -> bool:
        return suppliers(loop.proof, self.cards, self.copies) is not None

    def _add_payoffs(self, net: Net, candidates: Sequence[_Candidate], moves: int = MOVES_FOR_PAYOFFS) -> None:
        """Every loop gets one card that could win with it, then the smallest get the rest, then those that only add."""
        bases = [(c.chain, max(c.loops, key=_reach)) for c in candidates if c.loops]
        bases = [(chain._replace(cards=self._cards_of(base)), base) for chain, base in bases if not base.proof.doubts]
        work = [
            (not partner.harms, partner.chosen, order > 0, number, chain, base, partner)
            for number, (chain, base) in enumerate(bases)
            for order, partner in enumerate(sorted(partners(net, chain, "mana" in base.proof.gains), key=_deadliest))
        ]
        winners: dict[int, Loop] = {}
        sinks = dict.fromkeys(range(len(bases)), 0)
        for *_, number, chain, base, partner in sorted(work, key=lambda entry: entry[:4]):
            if self._out_of(moves):
                return
            alone = len(base.pieces) == 1
            if not partner.chosen:
                if (richer := self._with_passenger(base, partner.cards)) and partner.harms:
                    winners.setdefault(number, richer)
            elif (partner.harms or alone) and sinks[number] < MOST_SINKS * (1 + alone):
                sinks[number] += 1
                known = len(self.loops)
                self._try(chain._replace(cards=chain.cards | partner.cards), FIRST_LOOK)
                # A card that an idle loop merely uses as a body is no payoff.
                self.loops[known:] = [loop for loop in self.loops[known:] if loop.proof.gains]
        for number, winner in winners.items():  # such as a doubler, which needs a payoff to double
            chain = bases[number][0]
            direct = {partner.cards for partner in partners(net, chain, False)}
            for partner in partners(net, chain._replace(cards=self._cards_of(winner)), False):
                if partner.harms and not partner.chosen and partner.cards not in direct and not self._out_of(moves):
                    self._with_passenger(winner, partner.cards)

    def _with_passenger(self, base: Loop, card: Cards) -> Loop | None:
        meter = base.proof.line.start.meter
        work = meter.work
        richer = with_passenger(base, self._pieces(card)[0])
        self.moves += (meter.work - work) * (2 if richer else 1)  # its verdict is still to come
        self.loops += [richer] if richer else []
        return richer


def _each(cards: Cards) -> list[int]:
    return [bit for bit in range(cards.bit_length()) if cards >> bit & 1]


def _apportion(blame: list[float], candidate: _Candidate, waiting: Sequence[Chain]) -> None:
    """A failure is mostly laid on the card that has failed most, or else on the one that promises the most sets."""
    bits = _each(candidate.chain.cards)
    culprit = max(bits, key=lambda bit: (blame[bit], sum(chain.cards >> bit & 1 for chain in waiting)))
    for bit in bits:
        blame[bit] = min(blame[bit], 0) - 1 if candidate.loops else blame[bit] + (1 if bit == culprit else 0.1)


def _only_short_of_mana(candidate: _Candidate) -> bool:
    return not candidate.loops and any(circuit.ledger.made for circuit in candidate.findings.short)


def _deadliest(partner: Partner) -> tuple[bool, bool]:
    return not partner.harms, partner.chosen


def _reach(loop: Loop) -> tuple[bool, int, int]:
    return not loop.proof.doubts, len(loop.pieces), len(loop.proof.gains)
