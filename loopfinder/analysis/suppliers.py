"""Puts a deck's real cards in the place of a line's props, and proves the line with them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import islice

from loopfinder.analysis import minimizing
from loopfinder.analysis.loop import Loop
from loopfinder.analysis.store import Store
from loopfinder.analysis.supplier_candidates import candidates, cast_in_a_pass, worth
from loopfinder.analysis.tuning import TUNING
from loopfinder.check.certificate import Certificate
from loopfinder.check.proof import WORST_TO_BEST, Doubt, Proof, conclude
from loopfinder.check.refusal import Refusal
from loopfinder.decks.construction import DECK_SIZE
from loopfinder.game.layers import cost_value
from loopfinder.game.meaning.unknown import NoSuchCard
from loopfinder.game.objects import BLANK, YOU
from loopfinder.mechanics.props import Prop
from loopfinder.oracle import ir
from loopfinder.search.certify.drafts import watching_own_cards
from loopfinder.search.certify.submit import certify, certify_finish, certify_playthrough, checked_again
from loopfinder.search.finite.playthrough import Playthrough, follow
from loopfinder.search.line import Line
from loopfinder.search.replay import Replay, attempt
from loopfinder.search.start import Start
from loopfinder.search.substitutes import reworded

Cast = dict[Prop, list[Prop]]  # the real cards, or real tokens, that take the place of each prop


@dataclass
class Supply:
    """It puts one deck's cards in the place of props."""

    cards: Sequence[ir.Card]  # each once
    copies: Mapping[str, int]
    store: Store = field(default_factory=Store)
    casts: dict[object, Cast] = field(default_factory=dict)
    listing: float = 0
    _fitting: dict[Prop, list[Prop]] = field(default_factory=dict)

    @property
    def decks_worth(self) -> int:
        """Give how many decks the list is as long as. It gets as many times the budget."""
        return max(1, len(self.cards) // DECK_SIZE)

    def loop(self, loop: Loop) -> Loop | None:
        """Give the loop as the deck can play it, or None if the deck cannot."""
        if _played(loop.proof) in self.casts:
            return loop
        core = loop.core and self.loop(loop.core)
        for plain in _single_or_double(loop):
            if proof := self._proof(_Loop(plain.replay, self.store), plain.proof):
                return Loop(plain.replay, proof, core, loop.caveats + self._caveats(proof), alone=not core)
        return None

    def with_payoff(self, base: Loop, replay: Replay) -> Loop | None:
        """Prove a supplied loop's line with more pieces, or a finish. The same real cards do, if they are spare."""
        core = base.base or (base if 1 < len(base.pieces) < len(replay.line.start.pieces) else None)
        cast = self.casts[_played(base.proof)]
        needed = Counter(piece.card.name for piece in replay.line.start.pieces)
        needed += Counter(real.card.name for some in cast.values() for real in some if real.card and not real.token)
        is_longer = len(replay.line.start.pieces) > len(base.pieces)
        trial = _Loop(replay, self.store) if is_longer else _Finish(replay, self.store, base.proof)
        if needed <= Counter(self.copies) and (proof := trial.proof(cast)) and not proof.doubts:
            self.casts[_played(proof)] = cast
            return Loop(replay, proof, core, self._caveats(proof), alone=not core)
        plain = Loop.of(replay, core) if cast and not replay.line.finishes else None
        return plain and self.loop(plain)

    def loop_or_poorer(self, loop: Loop) -> Loop | None:
        """It may have to do with fewer props."""
        if self._might_do(loop.replay) and (supplied := self.loop(loop)):
            return supplied
        poorer = filter(None, map(Loop.of, filter(self._might_do, minimizing.poorer(loop.replay))))
        return next(filter(None, map(self.loop, poorer)), None)

    def finite_win(self, run: Playthrough, replay: Replay, plain: Proof) -> Proof | None:
        proof = self._proof(_Once(replay, self.store, run), plain)
        return proof if proof and not self._caveats(proof) else None

    def suppliers(self, replay: Replay, proof: Proof, run: Playthrough | None = None, more: bool = True) -> list[str]:
        """Give the cards of the certificate, and with `more`, those that were seen to do as well."""
        trial, cast = _Once(replay, self.store, run) if run else _Loop(replay, self.store), self.casts[_played(proof)]
        found: list[Prop] = []
        for prop, used in cast.items():
            taken = {id(real.card) for some in (*cast.values(), found) for real in some}
            others = [real for real in self._candidates(replay, prop) if more and id(real.card) not in taken]
            casts = ((real, cast | {prop: [*used[:-1], real]}) for real in others[: TUNING.suppliers_tried])
            alike = islice(
                (real for real, other in casts if self._does_as_well(trial, other, proof)), TUNING.suppliers_listed
            )
            # Beside cards that make mana to spare, one that makes none would pass unnoticed.
            is_tight = all(worth(real) == 1 for some in cast.values() for real in some)
            found += [real for real in (*dict.fromkeys(used), *alike) if is_tight or trial.works(_alone(prop, real))]
        own = {piece.card.name for piece in replay.line.start.pieces}
        return sorted({real.card.name for real in found if real.card and not (real.token and real.card.name in own)})

    def offers(self, replay: Replay) -> dict[Prop, list[Prop]]:
        """Give the spare cards and the tokens of the right kind for each prop, a card once a copy, the cheapest first.

        They have not been played in its place.
        """
        spare, offers = self._spare(replay), {}
        for prop in _to_supply(replay.line.start):
            if prop not in self._fitting:
                self._fitting[prop] = sorted(candidates(prop, self.cards, self.copies, replay), key=_dearness)
            reals = ((real, real.card.name) for real in self._fitting[prop] if real.card)
            offers[prop] = [real for real, name in reals for _ in range(spare[name])]
        return offers

    def lacked_by(self, replay: Replay) -> set[str]:
        """Give the labels of the props that no card or token of the deck could be."""
        return {prop.called for prop in _to_supply(replay.line.start) if not self._candidates(replay, prop)}

    def spells_for(self, replay: Replay) -> list[ir.Card]:
        """Give the cards that could be the props that a pass casts."""
        reals = (real for prop in cast_in_a_pass(replay) for real in self._candidates(replay, prop))
        return [*dict.fromkeys(real.card for real in reals if real.card)][: TUNING.suppliers_listed]

    def _does_as_well(self, trial: _Loop, cast: Cast, like: Proof) -> bool:
        if self.listing >= TUNING.listing_work:
            return False

        def work_out() -> tuple[bool, float]:
            meter = trial.replay.line.start.meter
            before, proof = meter.work + meter.checking, trial.proof(cast)
            as_well = proof is not None and len(proof.doubts) <= len(like.doubts) and _is_as_good(proof, like)
            return as_well, meter.work + meter.checking - before

        as_well, work = self.store.recall(("supplier", trial.replay.line, cast, like.certificate), (), work_out)
        self.listing += work
        return as_well

    def _might_do(self, replay: Replay) -> bool:
        return self._cast(replay, lambda prop, real: True) is not None

    def _proof(self, trial: _Loop, plain: Proof) -> Proof | None:
        """Prefer real cards that leave the verdict as it is with plain ones, so that it is not owed to their text."""
        if not _to_supply(trial.replay.line.start):
            self.casts[_played(plain)] = {}
            return plain
        seen: dict[tuple[int, bool], dict[int, bool]] = {}
        passed_over: set[int] = set()

        def works(prop: Prop, real: Prop) -> bool:
            # Cards and tokens are counted apart, since a token may do where every card gets in the way.
            tried = seen.setdefault((id(prop), real.token), {})
            if id(real.face) not in tried and len(tried) < prop.count + TUNING.suppliers_tried:
                tried[id(real.face)] = trial.works(_alone(prop, real))
            return tried.get(id(real.face), False) and id(real.face) not in passed_over

        proofs = []
        for number in range(1 + TUNING.tries):
            if (cast := self._cast(trial.replay, works if number else lambda prop, real: True)) is None:
                break
            if (proof := trial.proof(cast)) and len(proof.doubts) <= len(plain.doubts):
                self.casts[_played(proof)] = cast
                proofs.append(proof)
                if _is_as_good(proof, plain) and _is_as_good(plain, proof):
                    return proof
            if proof or number:
                passed_over |= {id(some[0].face) for some in cast.values()}
        return max(proofs, key=lambda proof: _is_as_good(proof, plain), default=None)

    def _cast(self, replay: Replay, works: Callable[[Prop, Prop], bool]) -> Cast | None:
        """A card stands in for only one prop, and a deck has only so many copies."""
        spare = self._spare(replay)
        offers = {prop: self._candidates(replay, prop) for prop in _to_supply(replay.line.start)}
        cast: Cast = {}
        for prop in sorted(offers, key=lambda prop: len(offers[prop])):
            some = cast[prop] = []
            for real in offers[prop]:
                assert real.card
                room = min(prop.count - len(some), 1 if prop.differ_in else prop.count)
                if (count := room if real.token else min(room, spare[real.card.name])) and works(prop, real):
                    spare[real.card.name] -= count * (not real.token)
                    some += [real] * count
            if sum(map(worth, some)) < prop.count:
                return None
        return cast

    def _spare(self, replay: Replay) -> Counter[str]:
        return Counter(self.copies) - Counter(piece.card.name for piece in replay.line.start.pieces)

    def _candidates(self, replay: Replay, prop: Prop) -> list[Prop]:
        spare = self._spare(replay)
        found = candidates(prop, self.cards, spare, replay)
        return [
            replace(real, count=spare[real.card.name]) if real.card and _is_library(prop) else real for real in found
        ]

    def _caveats(self, proof: Proof) -> tuple[Doubt, ...]:
        """A line cannot count on never turning up a kind of card that this deck holds."""
        own = {piece.card for piece in proof.certificate.start.pieces}
        library = [card.faces[0].words for card in self.cards if card.name not in own]
        facts = [fact for fact in proof.claim.facts if isinstance(fact, NoSuchCard)]
        broken = [fact for fact in facts if any(fact.kinds <= words for words in library)]
        return tuple((fact.card, "What it does depends on the order of a shuffled library.") for fact in broken)


def _played(proof: Proof) -> object:
    """Proofs of one loop with different endings have the same cards in the place of its props."""
    return proof.loop or proof


def _dearness(real: Prop) -> tuple[bool, int]:
    """A token comes after every card, since it may take more than casting what makes it."""
    assert real.card
    return real.token, cost_value(real.card.faces[0].cost or ())


def _alone(prop: Prop, real: Prop) -> Cast:
    """Put one real card among plain props, so that the line must rely on it."""
    return {prop: [real, *[prop] * (prop.count - 1)]}


def _single_or_double(loop: Loop) -> Iterator[Loop]:
    """Two like props may change places in a pass. Two different cards are back in theirs only after another."""
    yield loop
    line, log = loop.replay.line, loop.replay.passes[-1].log
    moved = {event.what.id for event in log if event.kind == "move" and event.what and event.what.kind == "card"}
    moved = {id for id in moved if (thing := loop.replay.passes[-1].before.objects.get(id)) and not thing.named}
    take_turns = len(moved) > 1 or (moved and any(prop.count > 1 and not prop.makes_mana for prop in line.start.props))
    if take_turns and (double := attempt(replace(line, stages=line.stages * 2))):
        yield from filter(None, [Loop.of(double)])


def _to_supply(start: Start) -> list[Prop]:
    props = [prop for prop in start.props if prop.seat == YOU and prop.face is not BLANK]
    return props if start.library_face is BLANK else [*props, Prop(start.library_face, 1, "library")]


def _is_library(prop: Prop) -> bool:
    return prop.zone == "library"


def _is_as_good(proof: Proof, other: Proof) -> bool:
    claim, like = proof.claim, other.claim
    if claim.outcome != like.outcome:
        return WORST_TO_BEST.index(claim.outcome) > WORST_TO_BEST.index(like.outcome) and like.outcome != "draw"
    lasts = not claim.bound or (claim.bound == like.bound and (claim.most_passes or 0) >= (like.most_passes or 0))
    lasts = lasts and set(claim.locks) >= set(like.locks)
    return lasts and set(claim.results) >= set(like.results) and (claim.iterations or 0) <= (like.iterations or 0)


def _with_cast(line: Line, cast: Cast) -> Line:
    props = [real for prop in line.start.props for real in _counted(cast.get(prop, [prop] * prop.count))]
    library = next((some[0] for prop, some in cast.items() if _is_library(prop)), None)
    if library:  # copies that are props elsewhere are not in it
        library = replace(library, count=library.count - sum(one.count for one in props if one.card is library.card))
    renamed = {prop.face.name: some[0].face.name for prop, some in cast.items() if not prop.token}
    words = {form.format(old): form.format(new) for old, new in renamed.items() for form in ("{} token", "copy of {}")}
    start = watching_own_cards(replace(line.start, props=tuple(props), library=library))
    return replace(reworded(line, words), start=start)


def _counted(props: list[Prop]) -> list[Prop]:
    return [replace(prop, count=count) for prop, count in Counter(props).items()]


@dataclass
class _Loop:
    """Tries a loop with real cards."""

    replay: Replay
    store: Store

    def works(self, cast: Cast) -> bool:
        other = attempt(_with_cast(self.replay.line, cast))
        understood = other is not None and len(other.doubts) <= len(self.replay.doubts)
        return other is not None and understood and self.replay.gains.keys() <= other.gains.keys()

    def proof(self, cast: Cast) -> Proof | None:
        line, fresh = _with_cast(self.replay.line, cast), list[Proof]()
        meter, checking = line.start.meter, line.start.meter.checking

        def work_out() -> tuple[Certificate | None, float]:
            with suppress(Refusal):
                fresh.append(self._certify(line))
            return fresh[0].certificate if fresh else None, meter.checking - checking

        certificate, work = self.store.recall(("certificate", self.replay.line, cast), (), work_out)
        meter.checking = checking + work
        if fresh:
            return fresh[0]
        return self._check_again(certificate, line) if certificate else None

    def _certify(self, line: Line) -> Proof:
        return certify(self.replay, line)

    def _check_again(self, certificate: Certificate, line: Line) -> Proof | None:
        return checked_again(certificate, line)


@dataclass
class _Finish(_Loop):
    """Tries to finish a proven loop with no further card, so its passes need no second check."""

    base: Proof

    def _certify(self, line: Line) -> Proof:
        return certify_finish(self.base, line.start.meter)

    def _check_again(self, certificate: Certificate, line: Line) -> Proof | None:
        assert self.base.loop
        with suppress(Refusal):
            return conclude(self.base.loop, certificate.stop, certificate.ending)
        return None


@dataclass
class _Once(_Loop):
    """Tries a win without a loop."""

    run: Playthrough

    def works(self, cast: Cast) -> bool:
        return self.proof(cast) is not None

    def proof(self, cast: Cast) -> Proof | None:
        line = _with_cast(self.replay.line, cast)
        if (run := follow(line.start, line.layout, line.loop)) and run.beaten:
            with suppress(Refusal):
                return certify_playthrough(run)
        return None
