"""What happened during a move, in words."""

from __future__ import annotations

from collections.abc import Sequence

from loopfinder.english import counted, series, times
from loopfinder.game.objects import YOU, Event, GameObject
from loopfinder.shortcut.names import kind_name, name_of, names_of, quoted
from loopfinder.shortcut.wording import cost_of, mana_of

ORIGINS = {
    "hand": " from your hand",
    "graveyard": " from your graveyard",
    "exile": " from exile",
    "library": " from your library",
    "command": " from the command zone",
}
_VERBS = {
    "sacrifice": "sacrifice {}",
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
    "extra combat": "you get an extra combat",
    "edict": "opponents sacrifice a creature if they have one",
    "fizzle": "it does nothing, since its target is gone",
    "win game": "you win the game",
}
_CAUSES = ("sacrifice", "discard", "mill", "create")  # each comes with a move, which it explains
_SIDE_EFFECTS = ("attack", "damage", "untap step")  # as the detail of a tap, a loss of life or an untap


def clauses_of(log: Sequence[Event]) -> list[str]:
    """Like events are told together, in the order in which they first happened."""
    explained = {event.what.id for event in log if event.kind in _CAUSES and event.what}
    drawn = {event.what.id for event in log if event.kind == "draw" and event.what}
    exiled = {event.became.id for event in log if event.kind == "move" and event.to == "exile" and event.became}
    arrivals = [e.became for e in log if e.kind == "move" and e.to == "battlefield" and e.origin not in ("stack", None)]
    # The counters that one permanent returns with are told with its return.
    stocked = {new.id for new in arrivals if new and new.counters and len(arrivals) == 1}
    groups: dict[tuple[object, ...], list[Event]] = {}
    for event in log:
        if event.kind == "move" and event.what and (event.what.id in explained or _routine(event, drawn)):
            continue
        if event.kind == "counters" and event.what and event.what.id in stocked:
            continue
        if event.detail not in _SIDE_EFFECTS:
            # Players who are hit for different amounts are told apart.
            size = event.amount * (event.kind in ("damage", "lose life") and event.who != YOU)
            key = (event.kind, event.origin, event.to, event.detail, event.who == YOU, size)
            groups.setdefault(key, []).append(event)
    told = [clause for events in groups.values() if (clause := _told(events, log, exiled))]
    lasting = [event for event in log if event.kind in ("later", "lasting")]
    return told or [
        f"{quoted(e.detail, e.what)} takes effect" if e.what and e.detail else "its effect begins" for e in lasting[:1]
    ]


def _routine(move: Event, drawn: set[int]) -> bool:
    if move.to == "stack" or (move.became and move.became.id in drawn):
        return True
    return move.origin == "stack" and move.to in ("graveyard", "battlefield")


def _told(events: list[Event], log: Sequence[Event], exiled: set[int]) -> str:
    first = events[0]
    things = [event.what for event in events if event.what]
    each_once = list({thing.id: thing for thing in things}.values())
    share = sum(event.amount for event in events) // max(1, len(each_once))
    match first.kind:
        case "move":
            return _moved(first, things, all(thing.id in exiled for thing in things))
        case "create":
            attacking = ", attacking" * bool(things[0].attacking)
            return f"create {names_of(things, new=True)}{attacking or ', tapped' * things[0].tapped}"
        case "copy":
            copies = {thing.id for thing in things}
            aimed = {
                e.what.id: e.what for e in log if e.kind == "target" and e.what and e.source and e.source.id in copies
            }
            original = name_of(things[0]).removeprefix("the copy of ")
            aim = f", with {'each' if len(things) > 1 else 'the'} copy targeting {names_of(aimed.values())}"
            return f"copy {original}{f' {times(len(things))}' * (len(things) > 1)}{aim * bool(aimed)}"
        case "pay":
            return f"pay {cost_of(pip for event in events for pip in event.paid)}"
        case "add mana":
            made = [mana for event in events for mana in event.made]
            return f"add {mana_of(made)}{' (for limited uses)' * any(mana.only for mana in made)}"
        case "gain life" | "lose life" | "draw" | "mill" | "discard":
            return _to_players(events, things)
        case "lose game":
            one = "that opponent" if len({event.who for event in log} - {YOU}) == 1 else "one opponent"
            return f"{one} loses the game" if len(events) == 1 else f"{len(events)} opponents lose the game"
        case "damage":
            hit = {e.what.id for e in log if e.kind == "damage" and e.what and e.what.kind == "player"} - {YOU}
            players = len(hit) > 1 and hit == {thing.id for thing in each_once}
            whom = "each opponent" if players else f"{'each of ' * (len(each_once) > 1)}{names_of(each_once)}"
            return f"deal {share:,} damage to {whom}"
        case "counters" | "remove counters":
            return _counters(counted(share, f"{first.detail} counter"), each_once, first.kind == "counters")
        case "sacrifice" if first.to not in ("graveyard", None):
            return f"sacrifice {names_of(things)}, which goes to {first.to} instead"
        case "attach" if first.source:
            return f"attach {name_of(first.source)} to {names_of(things)}"
        case "gets" | "gains" | "becomes" if first.detail:
            detail = quoted(first.detail, things[0])[1:-1]
            new = {event.what.id for event in log if event.kind == "create" and event.what}
            who = ("they" if each_once[1:] else "it") if new == {t.id for t in things} else names_of(each_once)
            return f"{who} {first.kind if len(each_once) == 1 else first.kind[:-1]} {detail}"
        case "action" if first.detail == "crime":
            return "commit a crime"
        case "action" | "choose":
            return f"{'choose ' * (first.kind == 'choose')}{first.detail}"
        case kind if kind in _VERBS:
            return _VERBS[kind].format(names_of(each_once))
    return _FIXED.get(first.kind, "")


def _to_players(events: list[Event], things: list[GameObject]) -> str:
    first, seats = events[0], len({event.who for event in events})
    each = sum(event.amount for event in events) // seats
    verb, _, life = first.kind.partition(" ")
    what = f"{each:,} life" if life else counted(each, "card")
    if first.who != YOU:
        return f"{'an' if seats == 1 else 'each'} opponent {verb}s {what}"
    if life:
        return f"pay {what}" if first.detail == "paid" else f"you {verb} {what}"
    return f"{verb} {names_of(things) if any(thing.named for thing in things) else what}"


def _counters(some: str, things: list[GameObject], added: bool) -> str:
    where = f"{'each of ' * (len(things) > 1)}{names_of(things)}"
    if things[0].id == YOU:
        return f"you get {some}" if added else f"pay {some}"
    if not added:
        return f"remove {some} from {where}"
    return f"give {where} {some}" if things[0].kind == "player" else f"put {some} on {where}"


def _moved(first: Event, things: list[GameObject], blinked: bool) -> str:
    what, one, new = names_of(things), len(things) == 1, first.became
    whose = "your" if all(thing.owner == YOU for thing in things) else "an opponent's"
    origin = ORIGINS.get(first.origin or "", "").replace("your", whose)
    if len({thing.owner for thing in things}) > 1 and first.origin == "library":
        origin = " from opponents' libraries"
    returns = first.origin in ("battlefield", "graveyard", "exile", "stack")
    match first.to:
        case "battlefield":
            state = _arrival(new) if one and new else ""
            if blinked:
                return f"return {'it' if one else 'them'} to the battlefield{state}"
            return (
                f"{'return' if returns else 'put'} {what}{origin} {'to' if returns else 'onto'} the battlefield{state}"
            )
        case "graveyard" if all(t.zone == "battlefield" and t.last and "creature" in t.last.words for t in things):
            return f"{what} die{'s' * one}"
        case "hand" if returns:
            return f"return {what}{origin} to {whose} hand"
        case "library" if first.detail:
            return f"put {what}{origin} into {whose} library, {first.detail}"
        case "library" if new and new.depth > 0:
            return f"put {what}{origin} on top of {whose} library"
        case "hand" | "library" | "graveyard":
            return f"put {what}{origin} into {whose} {first.to}"
        case "command":
            return f"move {what} to the command zone"
    return f"exile {what}{origin}"


def _arrival(new: GameObject) -> str:
    names = [face.name for face in new.card.faces] if new.card else [new.face.name]
    guise = f" as {'a copy of ' * (new.face.name not in names)}{kind_name(new.face)}" * (new.face.name != names[0])
    counters = series([counted(count, f"{kind} counter") for kind, count in new.counters])
    return (
        " tapped" * new.tapped
        + " and" * bool(new.tapped and new.attacking)
        + " attacking" * bool(new.attacking)
        + guise
        + f" with {counters}" * bool(counters)
    )
