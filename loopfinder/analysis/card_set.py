"""Finds and proves the loops of one small set of cards."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from math import inf

from loopfinder.analysis import minimizing
from loopfinder.analysis.tuning import TUNING
from loopfinder.check import loop as checker
from loopfinder.check.proof import Claim, Doubt, Proof
from loopfinder.check.refusal import Refusal
from loopfinder.game.table import Piece, Table
from loopfinder.graph.budget import Budget
from loopfinder.graph.chains import Chains
from loopfinder.graph.net import Net
from loopfinder.graph.pruning import EVERY_PASS, KEEPING_CARDS_OUT
from loopfinder.mechanics.abilities import transitions_of
from loopfinder.search.certify.submit import certify
from loopfinder.search.circuits import Circuit
from loopfinder.search.explore import Map
from loopfinder.search.line import Line
from loopfinder.search.plan import Plan
from loopfinder.search.proposals import Proposal, Proposals
from loopfinder.search.replay import Refused, Replay, attempt, replay_of
from loopfinder.search.start import Start
from loopfinder.search.starting_tables import PropFilter, StartingTables
from loopfinder.search.substitutes import with_substitute

_WITHOUT_COMBAT = ("now", "next_draw")


@dataclass(frozen=True, eq=False)
class Loop:
    """This is a proven line with no bystanders."""

    replay: Replay  # with plain props, as it is told
    proof: Proof  # in a deck, with real cards in their place
    base: Loop | None = None  # the loop that it only adds a payoff to, where that is known
    caveats: tuple[Doubt, ...] = ()  # that come of the deck around it
    alone: bool = False  # it is known to have no base

    @classmethod
    def of(cls, replay: Replay, base: Loop | None = None) -> Loop | None:
        """Give None if the checker refuses it."""
        try:
            return cls(replay, certify(replay), base)
        except Refusal:
            return None

    @property
    def claim(self) -> Claim:
        return self.proof.claim

    @property
    def checked(self) -> checker.Loop:
        """Give the loop as the checker played it."""
        assert self.proof.loop
        return self.proof.loop

    @property
    def doubts(self) -> tuple[Doubt, ...]:
        return self.proof.doubts + self.caveats

    @cached_property
    def core(self) -> Loop | None:
        """Give the loop without its payoffs, if it is proven and has any."""
        if self.doubts or self.base or self.alone:
            return None if self.doubts else self.base
        replay = minimizing.core_of(self.replay)
        return None if replay is self.replay else Loop.of(replay)

    @property
    def pieces(self) -> tuple[Piece, ...]:
        return self.replay.line.start.pieces

    @cached_property
    def labels(self) -> frozenset[str]:
        return frozenset(piece.label for piece in self.pieces)


@dataclass(frozen=True)
class Setting:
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
    unaided: dict[frozenset[str], list[Loop]] = field(default_factory=dict)  # with no other piece to set them off
    most_work: float = inf  # after which no more lines are tried
    spent: set[Map] = field(default_factory=set)  # those that are exhausted, and have nothing more to propose

    @property
    def maps(self) -> list[Map]:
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
        """Say whether it ended with an answer, or with nothing left to try and nothing cut off."""
        return _answered(self) or (self.exhausted and not any(chart.cut_off for chart in self.maps))

    @property
    def near_misses(self) -> list[tuple[frozenset[str], int]]:
        """Give the ways round that lack only mana: the pieces that each uses, and how much."""
        return [(circuit.used, max(1, -circuit.ledger.net.get("mana", 0))) for circuit in self.short]


def find(pieces: Sequence[Piece], table: Table, moves: int = TUNING.free_moves, thorough: bool = True) -> Findings:
    """Search in rounds, until a loop uses every piece. If `thorough`, look a little further for other ends."""
    findings = Findings(StartingTables(tuple(pieces), table))
    rounds = list(_rounds(moves, stride=2))
    plans: list[Plan] | None = None
    for number, budget in enumerate(rounds):
        _search_on(findings, budget, only_wins=thorough or number == 0)
        if thorough and not findings.complete and budget <= TUNING.brief_moves and budget < moves:
            # A plan finds most loops far sooner, so it goes a round ahead. Only the widest is followed that far twice.
            plans = _plans_for(pieces) if plans is None else plans[:1]
            plans = _follow_plans(plans, rounds[number + 1], findings)
        if _answered(findings, only_wins=thorough and not _looked_on(findings, number)):
            break
    return findings


def _looked_on(findings: Findings, number: int) -> bool:
    """Say whether other ends have been sought for long enough, after the round of this number.

    That takes a second round, which a plan has had already, or a third if no loop yields anything.
    """
    yielding = [loop for loop in findings.loops if len(loop.pieces) == findings.size and loop.replay.gains]
    if not yielding:
        return number > 1
    return number > 0 or any(loop.replay.line.start.plan for loop in yielding)


def follow_plan(
    pieces: Sequence[Piece], table: Table, plan: Plan, moves: int, setting: Setting | None = None
) -> Findings:
    """Search along a plan, with `moves` for the most promising table. Each other table is a round behind the last.

    There is no search if the line of one of the setting's models does what the plan promises with these pieces.
    """
    setting = setting or Setting()
    tables = StartingTables(tuple(pieces), table, plan, setting.supply)
    findings = Findings(tables, setting, most_work=moves * TUNING.many)
    for line in filter(None, (with_substitute(model, tables.start) for model in setting.models)):
        if _admit(line, frozenset(), findings) and _is_as_planned(findings, plan):
            return findings
    _follow(plan, moves, findings)
    return findings


def _follow(plan: Plan, moves: int, findings: Findings, thorough: bool = False) -> None:
    """Play rounds until a loop does what the plan promises. If `thorough`, look a little further for other ends."""
    for budget in _rounds(moves):
        known = any(_is_a_combo(loop, findings) for loop in findings.loops)  # before this round, which is the last
        _search_on(findings, budget, only_wins=thorough, falloff=TUNING.round_growth)
        if thorough:
            done = _answered(findings, only_wins=budget < TUNING.brief_moves)
        else:
            done = known or _is_as_planned(findings, plan)
        if done or findings.exhausted or findings.is_overspent:
            break
        findings.tables.put_the_most_promising_first()
    findings.tables.discard()


def _rounds(moves: int, stride: int = 1) -> Iterator[int]:
    """Give the moves that have been made by the end of each round. A stride joins that many rounds into one."""
    growth = TUNING.round_growth**stride
    budget = TUNING.first_round * growth // TUNING.round_growth
    while budget < moves:
        yield budget
        budget *= growth
    yield moves


def _is_a_combo(loop: Loop, findings: Findings) -> bool:
    """A loop of some of the pieces settles nothing if one card does it alone, or if a deck may lack its props."""
    return len(loop.pieces) == findings.size or (len(loop.pieces) > 1 and not loop.replay.line.start.props)


def _is_as_planned(findings: Findings, plan: Plan) -> bool:
    def does_enough(loop: Loop) -> bool:
        if not loop.replay.gains:
            return not plan.gains
        return not plan.harms or loop.claim.wins_by in _WITHOUT_COMBAT

    return any(does_enough(loop) for loop in findings.loops if len(loop.pieces) == findings.size)


def _plans_for(pieces: Sequence[Piece]) -> list[Plan]:
    """Give those of the chains that a deck's graph would have for these cards, the widest first."""
    leaders = [piece.card.name for piece in pieces if piece.commander]
    net = Net(transitions_of([piece.card for piece in pieces], leaders, any_props=True))
    chains = Chains(net, EVERY_PASS & ~KEEPING_CARDS_OUT).of_size(len(pieces), Budget(TUNING.chain_steps))
    return [Plan.of(chain) for chain in sorted(chains, key=lambda chain: -chain.cards.bit_count())[: TUNING.few]]


def _follow_plans(plans: Sequence[Plan], moves: int, findings: Findings) -> list[Plan]:
    """Add what they lead to, until there is an answer. Give those that ran out of moves and had found nothing."""
    start, unfinished = findings.tables.start, []
    for plan in plans:
        if _answered(findings):
            break
        along = Findings(StartingTables(start.pieces, start.table, plan))
        _follow(plan, moves, along, thorough=True)
        for loop in along.loops:
            if _adds_something(loop.replay, findings):
                findings.loops.append(loop)
        if not along.exhausted and not any(_is_a_combo(loop, along) for loop in along.loops):
            unfinished.append(plan)
    return unfinished


def _search_on(findings: Findings, budget: int, only_wins: bool = False, falloff: int = 1) -> None:
    """Play one round, to `budget` moves from the first table and `falloff` times fewer from each next one."""
    done: list[Map] = []
    while chart := next((chart for chart in findings.maps if chart not in done), None):
        if findings.tables.explore(chart, budget):
            done.append(chart)
            _examine(chart, findings, only_wins)
            if _answered(findings, only_wins):
                return
            if not chart.exhausted:
                budget //= falloff


def _examine(chart: Map, findings: Findings, only_wins: bool) -> None:
    """Try the lines that a map has to propose. Mixing its cycles takes a solver, so that waits for a second round."""
    if chart in findings.spent:
        return
    offered = Proposals(chart)
    findings.short += offered.short
    tried_all = _prove(offered.single(), findings)
    if not _answered(findings, only_wins) and (chart.moves_made > TUNING.first_round or chart.exhausted):
        tried_all &= _prove(offered.mixed(), findings)
    if tried_all and chart.exhausted:
        findings.spent.add(chart)


def _answered(findings: Findings, only_wins: bool = False) -> bool:
    whole = [loop for loop in findings.loops if len(loop.pieces) == findings.size and not loop.doubts]
    return any(loop.claim.wins_by == "now" for loop in whole) if only_wins else bool(whole)


def _prove(offered: Iterable[Proposal], findings: Findings) -> bool:
    """Try the most promising. Say whether that was all of them."""
    replays = 0
    for proposal in sorted((one for one in offered if findings.setting.newcomers <= one.used), key=_promise):
        key = (proposal.line.start, proposal.signature)
        kind = (proposal.line.start, proposal.used, proposal.gains, _forced(proposal), proposal.doubtful)
        if key in findings.tried or kind in findings.tried or _known(proposal, findings):
            continue
        if replays >= TUNING.many or findings.is_overspent:
            return False
        findings.tried.add(key)
        replays += 1
        if _admit(proposal.line, proposal.used, findings):
            findings.tried.add(kind)
            replays += 1  # for trimming it
            if findings.setting.newcomers and _has_won(findings):
                return False
    return True


def _has_won(findings: Findings) -> bool:
    return any(len(loop.pieces) == findings.size and loop.claim.wins_by in _WITHOUT_COMBAT for loop in findings.loops)


def _admit(line: Line, used: frozenset[str], findings: Findings) -> bool:
    """Say whether it loops. It is kept if it shows something new."""
    try:
        replay = minimizing.trim(replay_of(line))
        for way in filter(None, (replay, minimizing.thrifty(replay))):
            if _adds_something(way, findings) and not _is_noise(way) and not _only_starts(way, findings):
                findings.loops.append(Loop(way, certify(way)))
    except (Refused, Refusal) as refusal:
        findings.refusals.append((used, refusal.with_traceback(None)))
        return False
    return True


def _is_noise(replay: Replay) -> bool:
    """Nothing piles up, no card changes zones, and some piece is there only as a body, as under a free equip."""
    last = replay.passes[-1]
    before, after = (sum(thing.pump[1] for thing in game.objects.values()) for game in (last.before, last.after))
    if replay.gains or after > before or any(event.kind == "move" for event in last.log):  # toughness piles up too
        return False
    used = [played.move.ability or (played.move.thing and played.move.thing.ability) for played in last.played]
    idle = (
        piece for piece in replay.line.start.pieces if not any(one in used for one in piece.card.faces[0].abilities)
    )
    return any(minimizing.is_a_mere_body(replay, piece) for piece in idle)


def _promise(proposal: Proposal) -> tuple[object, ...]:
    harmful = bool(proposal.gains & {"opponent_life", "poison", "opponent_mill"})
    length = len(proposal.line.loop), len(proposal.line.setup)
    return proposal.doubtful, -len(proposal.used), proposal.drains_you, not harmful, not proposal.gains, length


def _forced(proposal_or_replay: Proposal | Replay) -> bool:
    return all(step.kind == "resolve" for step in proposal_or_replay.line.loop)


def _stuck(replay: Replay) -> bool:
    """It runs by itself, and a way to stop it would be worth finding."""
    return replay.passes[-1].forced and "mana" in replay.gains


def _known(proposal: Proposal, findings: Findings) -> bool:
    """A loop of all the pieces already gives what this one promises."""
    whole = [loop.replay for loop in findings.loops if len(loop.pieces) == findings.size]
    whole = [replay for replay in whole if not (proposal.gains and _stuck(replay))]
    whole = [
        replay for replay in whole if (proposal.doubtful or not replay.doubts) and _forced(replay) >= _forced(proposal)
    ]
    return bool(whole) and proposal.gains <= {name for replay in whole for name in replay.gains}


def _adds_something(replay: Replay, findings: Findings) -> bool:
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


def _loops_unaided(start: Start, unaided: dict[frozenset[str], list[Loop]]) -> list[Loop]:
    if (labels := frozenset(piece.label for piece in start.pieces)) not in unaided:
        findings = find(start.pieces, start.table, TUNING.brief_moves, thorough=False)
        start.meter.work += findings.work
        unaided[labels] = findings.loops
    return unaided[labels]


def _only_starts(replay: Replay, findings: Findings) -> bool:
    """A piece does nothing but set the loop off, and the others can start it themselves."""
    start = replay.line.start
    if len(start.pieces) < 2 or not replay.line.setup:
        return False
    busy = {thing.label for event in replay.passes[-1].log for thing in (event.what, event.source) if thing}
    busy |= {
        p.move.thing.context.source.label for p in replay.passes[-1].played if p.move.thing and p.move.thing.context
    }
    for piece in start.pieces:
        if piece.label not in busy and (rest := attempt(replay.line, removing=piece.label)):
            if not minimizing.yields_as_much(rest, replay):
                continue
            others = start.without(piece).pieces
            known = [loop for loop in findings.loops if piece.label not in loop.labels]
            if not any(replay.gains.keys() <= loop.replay.gains.keys() for loop in known):
                known = _loops_unaided(start.without(piece), findings.unaided)
                findings.loops += [loop for loop in known if _adds_something(loop.replay, findings)]
            if any(
                replay.gains.keys() <= loop.replay.gains.keys() and len(loop.pieces) == len(others) for loop in known
            ):
                return True
    return False
