"""Finds a deck's loops: the graph proposes sets of cards, and each is searched along the chain that proposed it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from math import inf

from loopfinder.analysis.leads import USUAL_MOST_CARDS, Attempt, Lead, Leads, Proposer
from loopfinder.analysis.loop import Loop
from loopfinder.analysis.payoffs import Base, payoffs_of
from loopfinder.analysis.prospects import Prospects
from loopfinder.analysis.tuning import TUNING
from loopfinder.analysis.workbench import Searched, Workbench
from loopfinder.game.table import Piece
from loopfinder.graph.pruning.nogoods import includes_any
from loopfinder.mechanics.bodies import Cards
from loopfinder.oracle import ir
from loopfinder.search.start import pieces_of


@dataclass
class DeckSearch(Workbench):
    """Each set ends up proven, refuted or unsettled. Only a refuted one rules others out."""

    loops: list[Loop] = field(default_factory=list)
    looping: list[Cards] = field(default_factory=list)  # the sets of two or more that have one
    bases: dict[Cards, Base] = field(default_factory=dict)
    prospects: Prospects = field(default_factory=Prospects)
    open_sets: dict[Cards, Lead] = field(default_factory=dict)  # proposed, and neither proven nor refuted
    open_hints: list[Sequence[Piece]] = field(default_factory=list)  # the same, of the sets that have no chain
    lacking: dict[Cards, float] = field(default_factory=dict)  # the mana, for each set that is known to lack some
    failures: dict[Cards, Lead] = field(default_factory=dict)  # of one or two cards

    @property
    def unsettled(self) -> list[Sequence[Piece]]:
        """Give the sets that could still loop, though no loop was found in them. The smallest come first."""
        return sorted([*map(self.pieces, self._open), *self.open_hints], key=len)

    @property
    def complete(self) -> bool:
        return not self.out_of_budget and not self.unsettled

    def run(self, hints: Iterable[Sequence[str]] = ()) -> None:
        """`hints` are sets of cards that are said to loop."""
        self.find_loops()
        for pair in self._pairs_without_a_chain() if self.most_cards > 1 else ():
            if not self.has_used(self.budget + TUNING.payoff_work * self.effort):
                self._look_freely(pieces_of(pair, self.commanders), TUNING.looks[0])
        self.loops += payoffs_of([*self.bases.values()], self)
        for cards in map(self.bits, hints):
            if not self._has_a_loop(cards):  # so it gets the search of `explain`
                self.open_sets.pop(cards, None)
                self._look_freely(self.pieces(cards), TUNING.free_moves)

    def _pairs_without_a_chain(self) -> Iterator[tuple[ir.Card, ir.Card]]:
        """The graph has each card once, and has a prop in place of a card that is only cast."""
        for card in self.cards:
            if self.supply.copies[card.name] > 1 and card.faces[0].abilities:
                yield card, card
        # What one card does alone is no combo, but it is one with a card that it casts again and again.
        for loop in (base.loop for base in self.bases.values() if len(base.loop.pieces) == 1):
            for spell in self.supply.spells_for(loop.replay):
                if not self._has_a_loop(self.cards_of(loop) | self.bits([spell.name])):
                    yield loop.pieces[0].card, spell

    def find_loops(self) -> None:
        """Take the smallest sets first, since their loops and their failures spare the larger ones."""
        whole_for, steps = self.graph.ask(Proposer.extent)
        self.work += steps / TUNING.steps_per_move
        largest = max(self.most_cards, min(USUAL_MOST_CARDS, self.most_cards + len(self.commanders)))
        self.out_of_budget |= whole_for < largest
        put_off: list[Iterator[Lead]] = []
        for size in range(min(2, largest), min(largest, whole_for) + 1):
            failed = []
            for lead in self._leads(size):
                if lead.cards in self.lacking:  # it has been searched, along another chain
                    self.graph.tell(Proposer.note_failure, lead, self.lacking[lead.cards])
                elif not self._is_new(lead):
                    continue
                elif self._size(lead) > 2 and self.prospects.is_poor(lead.cards):
                    self.open_sets.setdefault(lead.cards, lead)
                elif self._is_spent():
                    return
                elif not self._look(lead).loops:
                    failed.append(lead)
            for lead in failed:  # these have more cards, so they wait
                variants = self._variants(lead)
                if self._vary(islice(variants, TUNING.many)):  # there may be hundreds, and all of one combo
                    put_off.append(variants)
            if TUNING.small_set <= size < largest:  # or the many larger sets could leave these no budget
                self._look_again()
            if size == TUNING.small_set:
                self._widen_failures(Proposer.avoiding)
        self._look_again()
        self._widen_failures(Proposer.built_on)
        for rest in put_off:
            self._vary(rest)
        self.out_of_budget |= any(cards not in self.tried for cards in self._open)

    def _leads(self, size: int) -> Iterator[Lead]:
        """Half of the work that is left may go on chaining, so that its sets can still be searched."""
        for attempt in Attempt:
            steps = int((self.budget - self.work) * TUNING.steps_per_move / 2)
            if attempt is not Attempt.LAST:
                steps = min(steps, TUNING.first_steps)
            if attempt is Attempt.SHORT and size >= USUAL_MOST_CARDS:  # from there on, all chains are short
                continue
            leads = self.graph.ask(Proposer.of_size, size, attempt, steps)
            new = {lead.cards: lead for lead in leads.found if self._is_untried(lead)}
            waiting = len(new) + len(self._open)
            for lead in new.values():
                self._allot_a_look(lead, waiting)
            yield from self._paid_for(leads, is_final=attempt is Attempt.LAST)
            if leads.complete and attempt is Attempt.FIRST:
                return

    def _paid_for(self, leads: Leads, is_final: bool = True) -> list[Lead]:
        self.work += leads.steps / TUNING.steps_per_move
        self.out_of_budget |= is_final and not leads.complete
        return leads.found

    def _look(self, lead: Lead) -> Searched:
        searched = record, loops, _ = self.search(lead, TUNING.looks[self.prospects.looks[lead.cards]])
        self.loops += loops
        for cards in (self.cards_of(loop) for loop in loops if len(loop.pieces) > 1):
            self.looping.append(cards)
            self.graph.tell(Proposer.note_loop, cards)
        if loops and not (base := max(loops, key=_reach)).replay.doubts:
            cards = self.cards_of(base)
            self.bases.setdefault(cards, Base(lead._replace(cards=cards), base))

        looped = any(len(loop.pieces) == lead.cards.bit_count() for loop in loops)
        core = {piece.label for piece in self.pieces(lead.core)}
        lacking = min((mana for used, mana in record.near_misses if core <= used), default=inf)
        self.prospects.note(lead.cards, looped, stuck=not looped and lacking == inf)
        lacks_a_prop = lead.cards in self.unsupplied  # which is no fault of its chain
        if record.exhausted:
            self.prospects.retire(lead.cards)
        elif lead.cards in self.prospects.stuck and not lacks_a_prop and self.prospects.has_had_its_share(lead.cards):
            self.graph.tell(Proposer.note_dead_end, lead)
        if not loops and lead.cards.bit_count() < TUNING.small_set:
            self.failures.setdefault(lead.cards, lead)
        if record.settled:
            self.open_sets.pop(lead.cards, None)
        else:
            self.open_sets[lead.cards] = lead
        if not looped and not lacks_a_prop and (record.settled or lacking < inf):
            # A search that ran out may have missed a cheaper way round, so any more mana makes the chain worth a try.
            self.lacking[lead.cards] = lacking if record.settled else 1
            self.graph.tell(Proposer.note_failure, lead, self.lacking[lead.cards])
        return searched

    def _look_again(self) -> None:
        """Search the unsettled sets for longer, the likeliest first, while that finds loops."""
        give_up_at = self.work + self._patience
        while self.work < give_up_at and (cards := self.prospects.best(self._open)) and not self._is_spent():
            lead = self.open_sets[cards]
            if cards in self.prospects.stuck and self.graph.ask(Proposer.repeats_a_dead_end, lead):
                self.prospects.retire(cards)  # its further cards have shown no sign of mending that chain
                continue
            self._allot_a_look(lead, waiting=len(self._open))
            self._look(lead)
            if self._has_a_loop(cards):
                give_up_at = self.work + self._patience

    def _allot_a_look(self, lead: Lead, waiting: int) -> None:
        """Where all the sets that wait can have the longest look, none needs a shorter one first."""
        if waiting * TUNING.looks[-1] <= self._patience and not self.graph.ask(Proposer.repeats_a_dead_end, lead):
            self.prospects.skip_to_longest(lead.cards)

    def _widen_failures(self, wider: Callable[[Proposer, Lead], Leads]) -> None:
        """A false chain of one or two cards can hide a true one of more, so a few of those get a look."""
        tries = TUNING.few * self.effort
        for failure in [lead for lead in self.failures.values() if not self._has_a_loop(lead.cards)][:tries]:
            if not tries or self._is_spent():
                return
            for lead in self._paid_for(self.graph.ask(wider, failure), is_final=False):
                if tries and self._is_untried(lead) and not self._is_spent():
                    searched = self._look(lead)
                    is_close = searched.record.near_misses and not searched.record.settled  # it only lacks its mana
                    if is_close and not self.prospects.has_had_its_share(lead.cards):
                        searched = self._look(lead)
                    tries -= not searched.loops

    def _vary(self, variants: Iterable[Lead]) -> bool:
        """Try a chain that has failed with one thing changed. Each change that works earns more tries.

        Say whether there were tries to spare.
        """
        tries = TUNING.tries * self.effort
        for variant in variants:
            if self._is_spent():
                return False
            tries += TUNING.tries if self._look(variant).loops else -1
            if not tries:
                return False
        return True

    def _variants(self, lead: Lead) -> Iterator[Lead]:
        if lead.cards.bit_count() == 2:  # its chain may have been refuted only for want of something to set it off
            yield from filter(self._is_untried, self.graph.ask(Proposer.with_starters, lead))
        if (lead.cards in self.unsupplied or lead.turns_on_props) and not self._is_spent():
            yield from filter(self._is_new, self._paid_for(self.graph.ask(Proposer.recast, lead)))

    def _look_freely(self, pieces: Sequence[Piece], moves: int) -> None:
        record, loops, _ = self.search_freely(pieces, moves)
        self.loops += [loop for loop in loops if len(loop.pieces) == len(pieces)]
        if not record.settled:
            self.open_hints.append(pieces)

    @property
    def _open(self) -> list[Cards]:
        return [cards for cards in self.open_sets if not self._has_a_loop(cards)]

    @property
    def _patience(self) -> float:
        """A deck in which many loops have turned up is worth a longer wait."""
        return TUNING.patience * self.effort * (1 + len(self.looping) / TUNING.many)

    def _is_new(self, lead: Lead) -> bool:
        return self._is_untried(lead) and not self.graph.ask(Proposer.rules_out, lead)

    def _is_untried(self, lead: Lead) -> bool:
        return self._size(lead) <= self.most_cards and lead.cards not in self.tried and not self._has_a_loop(lead.cards)

    def _size(self, lead: Lead) -> int:
        return (lead.cards & ~self.bits(self.commanders)).bit_count()

    def _has_a_loop(self, cards: Cards) -> bool:
        return includes_any(cards, self.looping)

    def _is_spent(self) -> bool:
        return self.has_used(self.budget)


def _reach(loop: Loop) -> tuple[bool, int, int]:
    return not loop.doubts, len(loop.pieces), len(loop.replay.gains)
