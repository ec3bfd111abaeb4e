"""Cuts a line down to the cards and props that it needs."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Container, Iterable, Iterator
from dataclasses import replace
from functools import partial

from loopfinder.analysis.prop_bounds import with_bounds
from loopfinder.analysis.supplier_candidates import does
from loopfinder.analysis.tuning import TUNING
from loopfinder.game.characteristics import cost_value
from loopfinder.game.objects import BLANK
from loopfinder.game.stack import ability_label
from loopfinder.game.starting_events import starting_event
from loopfinder.game.table import Piece
from loopfinder.mechanics.props import Prop, fitting
from loopfinder.oracle import ir
from loopfinder.oracle.vocabulary import CARD_TYPES
from loopfinder.search.certify.attack import could_attack
from loopfinder.search.follow import Played
from loopfinder.search.line import Answer, Line, Stage, Step
from loopfinder.search.replay import Replay, attempt, confirmed, sketch

Check = Callable[[Line], Replay | None]


def trim(replay: Replay) -> Replay:
    """Give the same loop with the same results, on the smallest props, and without bystanders."""
    replay = _without_detours(_without_idle_steps(replay))
    smallest = _with_least_props(replay, sketch)
    if smallest is not replay:
        replay = _keeps(replay, smallest.line, lambda _: confirmed(smallest)) or _with_least_props(replay, attempt)
    replay = _with_shorter_setup(_without_bystanders(replay))
    return with_bounds(replay, lambda line: _keeps(replay, line, attempt if replay.warm_up[1:] else sketch))


def _keeps(replay: Replay, line: Line, check: Check) -> Replay | None:
    """Give the other line's replay, if it has the same results and still makes every play."""
    other = check(line)
    if not other or not replay.gains.keys() <= other.gains.keys() or len(other.doubts) > len(replay.doubts):
        return None
    last, was = other.passes[-1], replay.passes[-1]
    safe = last.ledger.net.get("life", 0) >= min(0, was.ledger.net.get("life", 0))
    # Without a way out, the same plays would be a draw: that is another end, not a smaller table.
    safe &= last.forced == was.forced or not replay.gains
    return other if safe and _named_plays(was.played) <= _named_plays(last.played) else None


def _named_plays(played: Iterable[Played]) -> set[tuple[str, str]]:
    return {(one.move.thing.label, one.move.name) for one in played if one.move.thing and one.move.thing.named}


def _least(replay: Replay, low: int, high: int, variant: Callable[[Line, int], Line], check: Check) -> Replay:
    """Find the smallest size that works. It is mostly small, so sizes double at first and are then bisected."""
    line, size = replay.line, low
    best = replay
    while low < high:
        if smaller := _keeps(replay, variant(line, size), check):
            best, high = smaller, size
        else:
            low = size + 1
        size = min(2 * size + 1, (low + high) // 2)
    return best


def _with_props(line: Line, props: Iterable[Prop]) -> Line:
    return replace(line, start=replace(line.start, props=tuple(prop for prop in props if prop.count)))


def _with_count(prop: Prop, line: Line, count: int) -> Line:
    return _with_props(line, [replace(one, count=count) if one is prop else one for one in line.start.props])


def _with_least_props(replay: Replay, check: Check) -> Replay:
    if len(replay.line.start.props) > 1:
        replay = _keeps(replay, _with_props(replay.line, []), check) or _without_idle_props(replay, check)
    for prop in replay.line.start.props[::-1]:
        replay = _least(replay, 0, prop.count, partial(_with_count, prop), check)
    for prop in replay.line.start.props:

        def smaller(line: Line, size: int, prop: Prop = prop) -> Line:
            return _with_props(line, [prop.cut_to(prop.face.words, size) if p is prop else p for p in line.start.props])

        if not prop.token:
            replay = _least(replay, 1, prop.face.power or 1, smaller, check)
    for prop in replay.line.start.props:

        def cheaper(line: Line, mana: int, prop: Prop = prop) -> Line:
            return _with_props(line, [prop.costing(mana) if one is prop else one for one in line.start.props])

        if prop.zone == "battlefield" and not does(replay, prop, "cast") and not _counts_devotion(replay):
            replay = _least(replay, 0, cost_value(prop.face.cost or ()), cheaper, check)
    for at, step in enumerate(replay.line.setup):

        def lesser(line: Line, size: int, at: int = at) -> Line:
            setup = list(line.setup)
            setup[at] = setup[at]._replace(event=(event := setup[at].event) and starting_event(event.keyword, size))
            return replace(line, setup=tuple(setup))

        if step.event:
            replay = _least(replay, 1, step.event.size, lesser, check)
    for prop in replay.line.start.props:
        if prop.is_rock_or_dork and not _taps_for_mana(replay, prop):
            idle = [one.without_mana() if one is prop else one for one in replay.line.start.props]
            replay = _keeps(replay, _with_props(replay.line, idle), check) or replay
    for at, prop in enumerate(replay.line.start.props):
        if prop.token or "land" in prop.face.words:
            continue
        for word in sorted(prop.face.words):
            props = list(replay.line.start.props)
            found = props[at].face.words - {word}
            if fitting(ir.Filter(found), "") == found and found & CARD_TYPES:
                props[at] = props[at].cut_to(found, props[at].face.power or 1)
                replay = _keeps(replay, _with_props(replay.line, props), check) or replay
    for at, answer in enumerate(replay.line.layout):

        def lighter(line: Line, count: int, at: int = at) -> Line:
            layout = list(line.layout)
            layout[at] = layout[at]._replace(picks=(count,))
            return replace(line, layout=tuple(layout))

        if answer.topic == "counters":
            replay = _least(replay, 0, answer.picks[0], lighter, check)
    start = replay.line.start
    if start.library_face is not BLANK:
        replay = _keeps(replay, replace(replay.line, start=replace(start, library_face=BLANK)), check) or replay
    return _least(
        replay, 0, start.extra_life, lambda line, life: replace(line, start=replace(line.start, extra_life=life)), check
    )


def _without_idle_props(replay: Replay, check: Check) -> Replay:
    """Those that take part in no event are tried without all at once, which is usually enough."""
    moves = (*replay.setup, *(played for one in (*replay.warm_up, *replay.passes) for played in one.played))
    busy = {id(thing.face) for one in moves for event in one.after.log for thing in (event.what, event.source) if thing}
    props = replay.line.start.props
    kept = [prop for prop in props if id(prop.face) in busy]
    return (0 < len(kept) < len(props) - 1 and _keeps(replay, _with_props(replay.line, kept), check)) or replay


def poorer(replay: Replay) -> Iterator[Replay]:
    """Give the same loop with fewer of some prop, or with no mana from it, though it then yields less."""
    props = replay.line.start.props
    for prop in props:
        idle = [one.without_mana() if one is prop else one for one in props]
        if prop.is_rock_or_dork and (other := attempt(_with_props(replay.line, idle))) and other.gains:
            yield trim(other)
        for count in reversed(range(min(prop.count, TUNING.few))):
            other = attempt(_with_count(prop, replay.line, count))
            if not other or (replay.gains and not other.gains):
                break
            yield trim(other)


def _counts_devotion(replay: Replay) -> bool:
    return any(isinstance(node, ir.Devotion) for node in replay.line.start.nodes)


def _taps_for_mana(replay: Replay, prop: Prop) -> bool:
    return any(event.made and event.what and event.what.face is prop.face for event in replay.passes[-1].log)


def without(replay: Replay, piece: Piece) -> Replay | None:
    """Give None if the loop fails without it, loses the toughness that was all it piled up, or becomes noise."""
    if piece.label in replay.needed:
        return None
    rest = attempt(replace(replay.line, start=replay.line.start.without(piece)))
    if not rest or (not replay.gains and _adds_toughness(replay) and not _adds_toughness(rest)):
        return None
    return None if len(rest.line.start.pieces) > 1 and is_noise(rest) and not is_noise(replay) else rest


def yields_as_much(one: Replay, other: Replay) -> bool:
    life = [min(0, replay.passes[-1].ledger.net.get("life", 0)) for replay in (one, other)]
    if life[0] < life[1] or any(one.gains.get(name, 0) < gain for name, gain in other.gains.items()):
        return False
    return not could_attack(other) or could_attack(one)  # haste adds no count, but wins


def takes_part(piece: Piece, replay: Replay) -> bool:
    """Say whether it does anything in a pass, or has anything done to it."""
    last = replay.passes[-1]
    things = [thing for event in last.log for thing in (event.what, event.source)]
    things += [one.move.thing.context.source for one in last.played if one.move.thing and one.move.thing.context]
    return any(thing and thing.label == piece.label for thing in things)


def is_a_mere_body(replay: Replay, piece: Piece) -> bool:
    """Say whether a card of no text in its place yields as much."""
    card = replace(piece.card, faces=(replace(piece.card.faces[0], abilities=()),))
    pieces = tuple(replace(piece, card=card) if other is piece else other for other in replay.line.start.pieces)
    line = replace(replay.line, start=replace(replay.line.start, pieces=pieces))
    glance = sketch(line)
    plain = confirmed(glance) if glance and (replay.warm_up or yields_as_much(glance, replay)) else None
    return plain is not None and yields_as_much(plain, replay)


def _without_bystanders(replay: Replay) -> Replay:
    """A card stays if the loop fails without it, or if its text raises the yield."""
    for piece in replay.line.start.pieces:
        if len(replay.line.start.pieces) == 1 or not (rest := without(replay, piece)):
            replay = replace(replay, needed=replay.needed | {piece.label})
        elif yields_as_much(rest, replay) or (
            rest.gains.keys() >= replay.gains.keys() and is_a_mere_body(replay, piece)
        ):
            replay = rest
    return replay


def _without_idle_steps(replay: Replay) -> Replay:
    """Leave out an activation, with its resolution, that the pass does just as well without."""
    if len(replay.line.stages) > 1:
        return replay
    for at in reversed(range(len(replay.line.loop) - 1)):
        steps = replay.line.loop
        if (
            len(steps) > at + 1
            and len(steps) > 2
            and steps[at].kind == "activate"
            and steps[at + 1].top == ability_label(*steps[at].action[:2])
        ):
            line = replace(replay.line, stages=(Stage(steps[:at] + steps[at + 2 :]),))
            shorter = confirmed(glance) if (glance := sketch(line)) and yields_as_much(glance, replay) else None
            replay = shorter if shorter and yields_as_much(shorter, replay) else replay
    return replay


def _without_detours(replay: Replay) -> Replay:
    """A search that waits for something often attacks on the way, or begins the loop too soon. Leave that out."""
    if not replay.laid_out.on_credit or all(step.kind not in ("advance", "event") for step in replay.line.setup):
        return replay
    for at in reversed(range(min(len(replay.line.setup), TUNING.many))):
        setup = replay.line.setup
        for others in _in_place_of(setup[at]):
            other = _keeps(replay, replace(replay.line, setup=(*setup[:at], *others, *setup[at + 1 :])), attempt)
            if other and yields_as_much(other, replay) and len(other.settling) <= len(replay.settling):
                replay = other
                break
    return replay


def _in_place_of(step: Step) -> Iterator[tuple[Step, ...]]:
    if step.kind not in ("resolve", "event"):
        yield ()
    if any(answer.topic == "attacker" and answer.picks for answer in step.answers):
        yield (step._replace(answers=(Answer("attacker", ()),)),)


def _with_shorter_setup(replay: Replay) -> Replay:
    """Leave out an assumed event if the line does without it, or if casting one of its cards does as well."""
    line = replace(replay.line, setup=tuple(step for step in replay.line.setup if step.kind != "event"))
    if len(line.setup) < len(replay.line.setup):
        for other in (line, *_begun_by_casting(line)):
            if (shorter := _keeps(replay, other, attempt)) and yields_as_much(shorter, replay):
                return shorter
    return replay


def _begun_by_casting(line: Line) -> Iterator[Line]:
    for at, answer in enumerate(line.layout):
        piece = next((piece for piece in line.start.pieces if piece.label == answer.of), None)
        if piece and answer.picks == ("battlefield",) and "hand" in line.start.starting_zones[piece].likely:
            layout = (*line.layout[:at], answer._replace(picks=("hand",)), *line.layout[at + 1 :])
            cast = Step("play", "", (piece.label, "hand", False), piece.card.faces[0].name)
            for lead_in in ((), line.loop):  # its arrival may set off a trigger that comes earlier in the pass
                yield replace(line, layout=layout, setup=(cast, *lead_in, *line.setup))


def thrifty(replay: Replay) -> Replay | None:
    """Give the same line with every optional payment declined, if that leaves it mana to spare."""
    resolutions = (one for one in replay.passes[-1].played if one.move.kind == "resolve" and one.move.thing)
    paying = {one.move.thing.label for one in resolutions if one.move.thing and any(e.paid for e in one.after.log)}
    if not paying or "mana" in replay.gains:
        return None

    other = attempt(_declining(replay.line, paying))
    return trim(other) if other and "mana" in other.gains else None


def with_slower_growth(line: Line) -> Iterator[Line]:
    """Give the lines that decline one kind of trigger, of which a pass over several combats takes more than one."""
    taken = Counter(step.top for step in line.loop if any(answer.picks == (True,) for answer in step.answers))
    labels = [label for label, times in taken.items() if times > 1 and not line.start.on_credit]
    return (_declining(line, {label}) for label in labels[: TUNING.tries])


def _declining(line: Line, labels: Container[str]) -> Line:
    """Give a line whose pass declines whatever these spells and abilities offer."""

    def declined(step: Step) -> Step:
        answers = tuple(one._replace(picks=(False,)) if one.picks == (True,) else one for one in step.answers)
        return step._replace(answers=answers) if step.kind == "resolve" and step.top in labels else step

    return replace(line, stages=tuple(stage._replace(steps=tuple(map(declined, stage.steps))) for stage in line.stages))


def core_of(replay: Replay) -> Replay:
    """Give the loop without its payoffs. It keeps two cards, since what one does alone is no combo."""
    while len(replay.line.start.pieces) > 2:
        rests = [rest for piece in replay.line.start.pieces if (rest := without(replay, piece))]
        rests = [
            rest for rest in rests if all(without(rest, piece) is None for piece in rest.line.start.pieces)
        ] or rests
        if not rests:
            break
        replay = max(rests, key=lambda rest: len(rest.passes[-1].played))
    return replay


def _adds_toughness(replay: Replay) -> bool:
    """It piles up, though it is no result."""
    last = replay.passes[-1]
    before, after = (sum(thing.pump[1] for thing in game.objects.values()) for game in (last.before, last.after))
    return after > before


def is_noise(replay: Replay) -> bool:
    """Nothing piles up, no card changes zones, and some piece is there only as a body, as under a free equip."""
    last = replay.passes[-1]
    if replay.gains or _adds_toughness(replay) or any(event.kind == "move" for event in last.log):
        return False
    used = [played.move.ability or (played.move.thing and played.move.thing.ability) for played in last.played]
    idle = (
        piece for piece in replay.line.start.pieces if not any(one in used for one in piece.card.faces[0].abilities)
    )
    return any(is_a_mere_body(replay, piece) for piece in idle)
