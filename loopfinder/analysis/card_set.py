"""Finds and proves the loops of one small set of cards."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from loopfinder.analysis import minimizing
from loopfinder.analysis.bystanders import without_bystanders
from loopfinder.analysis.findings import Findings, Setting, adds_something, is_answered, is_forced, is_known
from loopfinder.analysis.finishes import finished, is_better, retimed, steadied
from loopfinder.analysis.loop import Loop
from loopfinder.analysis.tuning import TUNING
from loopfinder.check.refusal import Refusal
from loopfinder.game.table import Piece, Table
from loopfinder.graph.budget import Budget
from loopfinder.graph.chains import Chains
from loopfinder.graph.net import Net
from loopfinder.graph.pruning import EVERY_PASS, KEEPING_CARDS_OUT
from loopfinder.mechanics.abilities import transitions_of
from loopfinder.search.certify.submit import certify
from loopfinder.search.explore import PositionMap
from loopfinder.search.line import Line
from loopfinder.search.plan import Plan
from loopfinder.search.proposals import Proposal, Proposals
from loopfinder.search.replay import Refused, Replay, attempt, replay_of
from loopfinder.search.start import Start
from loopfinder.search.starting_tables import PropFilter, StartingTables
from loopfinder.search.substitutes import with_substitute

_WITHOUT_COMBAT = ("now", "next_draw")


def find(
    pieces: Sequence[Piece],
    table: Table,
    moves: int = TUNING.free_moves,
    thorough: bool = True,
    supply: PropFilter = list,
) -> Findings:
    """Search in rounds, until a loop uses every piece. If `thorough`, look a little further for other ends."""
    findings = Findings(StartingTables(tuple(pieces), table, available=supply))
    rounds = list(_rounds(moves, stride=2))
    plans: list[Plan] | None = None
    for number, budget in enumerate(rounds):
        _search_on(findings, budget, only_wins=thorough or number == 0)
        if thorough and (findings.exhausted or budget == moves) and not is_answered(findings):
            _search_wide(findings, min(budget, moves // TUNING.round_growth))
        if thorough and not findings.complete and budget <= TUNING.brief_moves and budget < moves:
            # A plan finds most loops far sooner, so it goes a round ahead. Only the widest is followed that far twice.
            plans = plans_for(pieces) if plans is None else plans[:1]
            plans = _follow_plans(plans, rounds[number + 1], findings)
        if thorough and (number or budget == moves):  # a loop that wins by itself has had its chance
            _finish(findings)
        is_idle = not number and not any(loop.replay.gains for loop in findings.loops)
        if not is_idle and is_answered(findings, only_wins=thorough and not _looked_on(findings, number)):
            break
    if thorough:
        findings.loops = without_bystanders(findings.loops)
    return findings


def _search_wide(findings: Findings, budget: int) -> None:
    if not findings.tables.is_wide:
        findings.tables.widen()
        while not findings.tables.explore(findings.maps[-1], budget):
            pass
        _examine(findings.maps[-1], findings, only_wins=False)


def _finish(findings: Findings) -> None:
    """Try the finishes of each new loop, the largest first."""
    while not is_answered(findings, only_wins=True):
        untried = [loop for loop in findings.loops if loop not in findings.finishes_tried]
        if not untried:
            return
        findings.finishes_tried.add(loop := max(untried, key=lambda loop: len(loop.pieces)))
        spare = [piece for piece in findings.tables.start.pieces if piece.label not in loop.labels]
        for better in finished(loop, spare):
            if all(is_better(better, known) for known in findings.loops if known.labels <= better.labels):
                findings.loops.append(better)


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
            done = is_answered(findings, only_wins=budget < TUNING.brief_moves)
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


def plans_for(pieces: Sequence[Piece]) -> list[Plan]:
    """Give those of the chains that a deck's graph would have for these cards, the widest first."""
    leaders = [piece.card.name for piece in pieces if piece.commander]
    net = Net(transitions_of([piece.card for piece in pieces], leaders, any_props=True))
    chains = Chains(net, EVERY_PASS & ~KEEPING_CARDS_OUT).of_size(len(pieces), Budget(TUNING.chain_steps))
    return [Plan.of(chain) for chain in sorted(chains, key=lambda chain: -chain.cards.bit_count())[: TUNING.few]]


def _follow_plans(plans: Sequence[Plan], moves: int, findings: Findings) -> list[Plan]:
    """Add what they lead to, until there is an answer. Give those that ran out of moves and had found nothing."""
    start, unfinished = findings.tables.start, []
    for plan in plans:
        if is_answered(findings):
            break
        along = Findings(StartingTables(start.pieces, start.table, plan))
        _follow(plan, moves, along, thorough=True)
        for loop in along.loops:
            if adds_something(loop.replay, findings):
                findings.loops.append(loop)
        if not along.exhausted and not any(_is_a_combo(loop, along) for loop in along.loops):
            unfinished.append(plan)
    return unfinished


def _search_on(findings: Findings, budget: int, only_wins: bool = False, falloff: int = 1) -> None:
    """Play one round, to `budget` moves from the first table and `falloff` times fewer from each next one."""
    done: list[PositionMap] = []
    while position_map := next((position_map for position_map in findings.maps if position_map not in done), None):
        if findings.tables.explore(position_map, budget):
            done.append(position_map)
            _examine(position_map, findings, only_wins)
            if is_answered(findings, only_wins):
                return
            if not position_map.exhausted:
                budget //= falloff


def _examine(position_map: PositionMap, findings: Findings, only_wins: bool) -> None:
    """Try the lines that a map has to propose. Mixing its cycles takes a solver, so that waits for a second round."""
    if position_map in findings.spent:
        return
    offered = Proposals(position_map)
    findings.short += offered.short
    tried_all = _prove(offered.single(), findings)
    if not is_answered(findings, only_wins) and (
        position_map.moves_made > TUNING.first_round or position_map.exhausted
    ):
        tried_all &= _prove(offered.mixed(), findings)
    if tried_all and position_map.exhausted:
        findings.spent.add(position_map)


def _prove(offered: Iterable[Proposal], findings: Findings) -> bool:
    """Try the most promising. Say whether that was all of them."""
    replays = 0
    for proposal in sorted((one for one in offered if findings.setting.newcomers <= one.used), key=_promise):
        key = (proposal.line.start, proposal.signature)
        kind = (proposal.line.start, proposal.used, proposal.gains, is_forced(proposal), proposal.doubtful)
        if key in findings.tried or kind in findings.tried or is_known(proposal, findings):
            continue
        if findings.refused[kind] >= TUNING.tries:
            findings.passed_over = True
            continue
        if replays >= TUNING.many or findings.is_overspent:
            return False
        findings.tried.add(key)
        replays += 1
        if any(
            _admit(line, proposal.used, findings)
            for line in (proposal.line, *minimizing.with_slower_growth(proposal.line))
        ):
            findings.tried.add(kind)
            replays += 1  # for trimming it
            if findings.setting.newcomers and _has_won(findings):
                return False
        elif isinstance(findings.refusals[-1][1], Refusal):  # the checker is slow, and like lines fail alike
            findings.refused[kind] += 1
    return True


def _has_won(findings: Findings) -> bool:
    return any(len(loop.pieces) == findings.size and loop.claim.wins_by in _WITHOUT_COMBAT for loop in findings.loops)


def _admit(line: Line, used: frozenset[str], findings: Findings) -> bool:
    """Say whether it loops. It is kept if it shows something new."""
    try:
        replay = minimizing.trim(replay_of(line))
        for way in filter(None, (replay, minimizing.thrifty(replay))):
            if adds_something(way, findings) and not minimizing.is_noise(way) and not _only_starts(way, findings):
                findings.loops.append(steadied(retimed(Loop(way, certify(way)))))
    except (Refused, Refusal) as refusal:
        findings.refusals.append((used, refusal.with_traceback(None)))
        return False
    return True


def _promise(proposal: Proposal) -> tuple[object, ...]:
    harmful = bool(proposal.gains & {"opponent_life", "poison", "opponent_mill"})
    length = len(proposal.line.loop), len(proposal.line.setup)
    return proposal.doubtful, -len(proposal.used), proposal.drains_you, not harmful, not proposal.gains, length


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
    for piece in start.pieces:
        if not minimizing.takes_part(piece, replay) and (rest := attempt(replay.line, removing=piece.label)):
            if not minimizing.yields_as_much(rest, replay):
                continue
            others = start.without(piece).pieces
            known = [loop for loop in findings.loops if piece.label not in loop.labels]
            if not any(replay.gains.keys() <= loop.replay.gains.keys() for loop in known):
                known = _loops_unaided(start.without(piece), findings.unaided)
                findings.loops += [loop for loop in known if adds_something(loop.replay, findings)]
            if any(
                replay.gains.keys() <= loop.replay.gains.keys() and len(loop.pieces) == len(others) for loop in known
            ):
                return True
    return False
