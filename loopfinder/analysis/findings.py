"""Holds what the search of one set has found so far, and says whether a line would add to that."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from math import inf

from loopfinder.analysis.loop import Loop
from loopfinder.check.refusal import Refusal
from loopfinder.search.circuits import Circuit
from loopfinder.search.explore import PositionMap
from loopfinder.search.line import Line
from loopfinder.search.proposals import Proposal
from loopfinder.search.replay import Refused, Replay
from loopfinder.search.starting_tables import PropFilter, StartingTables
from loopfinder.value import Value


class Setting(Value):
    """This holds what the deck around a set of cards means for its search."""

    supply: PropFilter = list
    newcomers: frozenset[str] = frozenset()  # pieces that a loop must use, since the others' loops are known
    models: Sequence[Line] = ()  # the lines of loops that differ from the set by one card


@dataclass
class Findings:
    tables: StartingTables
    setting: Setting = field(default_factory=Setting)
    loops: list[Loop] = field(default_factory=list)
    short: list[Circuit] = field(default_factory=list)  # cycles that do not pay for themselves
    refusals: list[tuple[frozenset[str], Refused | Refusal]] = field(default_factory=list)
    tried: set[Hashable] = field(default_factory=set)
    refused: Counter[Hashable] = field(default_factory=Counter)  # the lines of each kind, by the checker
    passed_over: bool = False  # some line was not tried, since the checker had refused its like
    unaided: dict[frozenset[str], list[Loop]] = field(default_factory=dict)  # with no other piece to set them off
    finishes_tried: set[Loop] = field(default_factory=set)
    most_work: float = inf  # after which no more lines are tried
    spent: set[PositionMap] = field(default_factory=set)  # those that are exhausted, and have nothing more to propose

    @property
    def maps(self) -> list[PositionMap]:
        return self.tables.maps

    @property
    def size(self) -> int:
        return len(self.tables.start.pieces)

    @property
    def work(self) -> float:
        return self.tables.start.meter.work

    @property
    def is_overspent(self) -> bool:
        """Say whether trying its lines has taken far longer than finding them may, as it does where they grow fast."""
        return self.work + self.tables.start.meter.checking > self.most_work

    @property
    def searched(self) -> bool:
        return self.tables.moves_made > 0

    @property
    def exhausted(self) -> bool:
        """Say whether a larger budget would find no more."""
        return self.spent.issuperset(self.maps)

    @property
    def complete(self) -> bool:
        """Say whether it ended with an answer, or with nothing left to try and nothing left out."""
        left_out = self.passed_over or any(position_map.cut_off for position_map in self.maps)
        return is_answered(self) or (self.exhausted and not left_out)

    @property
    def near_misses(self) -> list[tuple[frozenset[str], int]]:
        """Give the ways round that lack only mana: the pieces that each uses, and how much."""
        return [(circuit.used, max(1, -circuit.ledger.net.get("mana", 0))) for circuit in self.short]


def is_answered(findings: Findings, only_wins: bool = False) -> bool:
    whole = [loop for loop in findings.loops if len(loop.pieces) == findings.size and not loop.doubts]
    return any(loop.claim.wins_by == "now" for loop in whole) if only_wins else bool(whole)


def is_forced(proposal_or_replay: Proposal | Replay) -> bool:
    return all(step.kind == "resolve" for step in proposal_or_replay.line.loop)


def _stuck(replay: Replay) -> bool:
    """It runs by itself, and a way to stop it would be worth finding."""
    return replay.passes[-1].forced and "mana" in replay.gains


def is_known(proposal: Proposal, findings: Findings) -> bool:
    """A loop of all the pieces already gives what this one promises."""
    whole = [loop.replay for loop in findings.loops if len(loop.pieces) == findings.size]
    whole = [replay for replay in whole if not (proposal.gains and _stuck(replay))]
    whole = [
        replay
        for replay in whole
        if (proposal.doubtful or not replay.doubts) and is_forced(replay) >= is_forced(proposal)
    ]
    return bool(whole) and proposal.gains <= {name for replay in whole for name in replay.gains}


def adds_something(replay: Replay, findings: Findings) -> bool:
    labels = {piece.label for piece in replay.line.start.pieces}
    for loop in findings.loops:
        if len(loop.doubts) > len(replay.doubts):
            continue
        if (
            loop.labels == labels
            and loop.replay.passes[-1].forced == replay.passes[-1].forced
            and replay.gains.keys() <= loop.replay.gains.keys()
        ):
            return False
    return True
