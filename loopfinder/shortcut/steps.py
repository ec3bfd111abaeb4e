"""The steps that a player reads, written from the events of the replay."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby

from loopfinder.game.things import YOU, Event, Thing
from loopfinder.search.follow import Played
from loopfinder.shortcut.wording import cost_of, counted, mana_of, name_of, names_of, sentence, series, times

_MOVES = {
    "battlefield": "put {} onto the battlefield",
    "graveyard": "put {} into the graveyard",
    "hand": "return {} to hand",
    "library": "put {} into the library",
    "exile": "exile {}",
    "command": "move {} to the command zone",
}
_VERBS = {
    "sacrifice": "sacrifice {}",
    "discard": "discard {}",
    "create": "create {}",
    "tap": "tap {}",
    "untap": "untap {}",
    "attack": "attack with {}",
    "counter": "counter {}",
    "control": "gain control of {}",
    "pair": "pair it with {}",
    "cast": "cast {}",
}
_FIXED = {
    "extra turn": "you get an extra turn",
    "extra combat": "there is an additional combat",
    "edict": "opponents sacrifice a creature if they have one",
    "fizzle": "it does nothing, since its target is gone",
    "win game": "you win the game",
}
_ORIGINS = {
    "graveyard": " from your graveyard",
    "exile": " from exile",
    "library": " from the top of your library",
    "command": " from the command zone",
}
_STEPS = {
    "beginning of combat": "go to combat",
    "combat damage": "go to combat damage",
    "end of combat": "go to the end of combat",
    "postcombat main": "go to the next main phase",
    "end": "go to the end step",
    "untap": "begin the extra turn",
    "first main": "go to your main phase",
}


def steps_of(played: Sequence[Played]) -> list[str]:
    """One sentence a move. A spell or ability that resolves at once is told together with its resolution."""
    told: list[list[str]] = []
    waiting: Thing | None = None  # what the last sentence put on the stack
    for one in played:
        own, *harvests = _split(one.after.log, one.move.kind == "activate" and not one.move.thing)
        if one.move.kind == "resolve" and one.move.thing and waiting and waiting.id == one.move.thing.id:
            told[-1][1:] = [*told[-1][1:], *_clauses(own, one.move.thing)]
        elif own:
            told.append([_opening(one, own), *_clauses(own, one.move.thing)])
        stack = one.after.stack
        fresh = one.move.kind in ("activate", "play") and stack and not harvests
        top = one.after.things[stack[-1]] if fresh else None
        waiting = top if top and "triggered" not in top.face.words else None
        if harvests:
            events = [event for part in harvests for event in part]
            sources = names_of(event.what for event in events if event.kind == "use" and event.what)
            verb = "sacrifice" if all(any(e.kind == "sacrifice" for e in part) for part in harvests) else "tap"
            told.append([f"{verb} {sources} for {mana_of(mana for event in events for mana in event.made)}"])
    sentences = [f"{head}: {series(rest)}" if rest else head for head, *rest in told]
    runs = [(text, len(list(run))) for text, run in groupby(sentences)]
    return [sentence(text + (f" ({times(count)})" if count > 1 else "")) for text, count in runs]


def _split(log: list[Event], only_mana: bool) -> list[list[Event]]:
    """The move's own events, and then those of each plain mana source that was used with it."""
    parts: list[list[Event]] = [[]]
    depth = 0
    for at, event in enumerate(log):
        if event.kind == "use" and event.detail and (at or only_mana):
            parts.append([])
            depth = 1
        parts[-1 if depth else 0].append(event)
        if event.kind == "activate" and depth:
            depth = 0
    return parts


def _opening(one: Played, log: list[Event]) -> str:
    move, thing = one.move, one.move.thing
    if move.kind == "event":
        return log[0].detail.removesuffix(".")
    if move.kind == "advance" or not thing:
        steps = [_STEPS[event.detail] for event in log if event.kind == "begin" and event.detail in _STEPS]
        return "begin the extra turn" if "begin the extra turn" in steps else steps[-1] if steps else "pass priority"
    if move.kind == "resolve":
        return f"{name_of(thing)} resolves"
    paid = cost_of(pip for event in log if event.kind == "pay" for pip in event.paid)
    if move.face:
        verb = "play" if "land" in move.face.words else "cast"
        name = name_of(thing) if move.face is thing.face else move.face.name
        head = f"{verb} {name}{_ORIGINS.get(thing.zone, '')}" + (f" for {paid or '{0}'}" if verb == "cast" else "")
    else:
        symbol = move.ability.symbol if move.ability else ""
        head = (
            {"T": "tap ", "Q": "untap ", "": "activate "}[symbol]
            + name_of(thing)
            + (f", paying {paid}" if paid else "")
        )
    if targets := [event.what for event in log if event.kind == "target" and event.what and _is_own(event, one)]:
        head += f", targeting {names_of(targets)}"
    return f"with {name_of(one.under)} on the stack, {head}" if one.under else head


def _is_own(event: Event, one: Played) -> bool:
    return bool(event.source and "triggered" not in event.source.face.words)


def _clauses(log: list[Event], subject: Thing | None) -> list[str]:
    explained = {e.what.id for e in log if e.kind in ("sacrifice", "discard", "mill", "create") and e.what}
    drawn = {e.what.id for e in log if e.kind == "draw" and e.what}
    opening = any(event.kind == "use" for event in log)
    shown = [
        event
        for event in log
        if not (event.kind == "move" and event.what and (event.what.id in explained or _routine(event, subject, drawn)))
        and not (opening and (event.kind in ("pay", "cast") or event.detail == "symbol") and _about(event, subject))
        and event.detail not in ("attack", "damage", "untap step")
    ]
    kinds: dict[tuple[object, ...], list[Event]] = {}
    for event in shown:
        kinds.setdefault((event.kind, event.to, event.detail, event.who == YOU), []).append(event)
    return [clause for events in kinds.values() for clause in _told(events)]


def _about(event: Event, subject: Thing | None) -> bool:
    return bool(subject and event.what and event.what.label == subject.label)


def _routine(event: Event, subject: Thing | None, drawn: set[int]) -> bool:
    if event.to == "stack" or (event.became and event.became.id in drawn):
        return True
    if event.origin == "stack":
        return event.to in ("graveyard", "battlefield")
    return bool(
        subject
        and event.what
        and event.what.id == subject.id
        and "land" in subject.face.words
        and event.to == "battlefield"
    )


def _told(events: list[Event]) -> Iterator[str]:
    first, total = events[0], sum(event.amount for event in events)
    things = [event.what for event in events if event.what]
    what = names_of(things)
    seats = len({event.who for event in events})
    player = "you" if first.who == YOU else "an opponent" if seats == 1 else "each opponent"
    s, each = "s" * (first.who != YOU), total // seats
    match first.kind:
        case "move" if first.origin == "battlefield" and first.to == "graveyard":
            dead = all(thing.last and "creature" in thing.last.words for thing in things)
            yield f"{what} die{'s' * (len(things) == 1)}" if dead else _MOVES["graveyard"].format(what)
        case "move":
            yield _MOVES[first.to or "exile"].format(what)
        case "copy":
            yield (
                f"copy {names_of(things[:1]).removesuffix(' copy').removeprefix('a ').removeprefix('an ')}"
                + f" {times(len(things))}" * (len(things) > 1)
            )
        case "pay":
            yield f"pay {cost_of(pip for event in events for pip in event.paid)}"
        case "add mana":
            yield f"add {mana_of(mana for event in events for mana in event.made)}"
        case "gain life":
            yield f"{player} gain{s} {each} life"
        case "lose life":
            yield f"pay {each} life" if first.detail == "paid" else f"{player} lose{s} {each} life"
        case "draw" | "mill":
            yield f"{player} {first.kind}{s} {counted(each, 'card')}"
        case "damage":
            hit = list({thing.id: thing for thing in things}.values())
            whom = "each opponent" if seats > 1 and hit[0].kind == "player" else names_of(hit)
            yield f"deal {total // len(hit)} damage to {whom}"
        case "counters" | "remove counters":
            hit = list({thing.id: thing for thing in things}.values())
            some = counted(total // len(hit), f"{first.detail} counter")
            yield (
                f"put {some} on {names_of(hit)}" if first.kind == "counters" else f"remove {some} from {names_of(hit)}"
            )
        case "attach" if first.source:
            yield f"attach {name_of(first.source)} to {what}"
        case "gets" | "gains" | "becomes":
            yield f"{what} {first.kind if len(things) == 1 else first.kind[:-1]} {first.detail}"
        case "action" | "choose":
            yield f"{'choose ' * (first.kind == 'choose')}{first.detail}"
        case kind if kind in _VERBS:
            yield _VERBS[kind].format(what)
        case kind if kind in _FIXED:
            yield _FIXED[kind]
