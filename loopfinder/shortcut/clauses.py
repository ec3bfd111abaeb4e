"""Puts the events of a move into words."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from loopfinder.english import counted, series, times
from loopfinder.game.objects import YOU, Event, EventKind, GameObject
from loopfinder.game.table import LIBRARY
from loopfinder.mechanics.registry import EVENT_ROWS, Unregistered
from loopfinder.shortcut.names import from_zone, kind_name, name_of, names_of, original_of, quoted, uses_of_mana
from loopfinder.shortcut.wording import cost_of, mana_of

_CAUSES = ("sacrifice", "discard", "mill", "create")  # each comes with a move, which it explains
_SIDE_EFFECTS = ("attack", "damage", "untap step")  # as the detail of a tap, a loss of life or an untap


class _Alike(NamedTuple):
    """These events are told in one clause."""

    events: list[Event]
    log: Sequence[Event]  # of the whole move

    @property
    def first(self) -> Event:
        return self.events[0]

    @property
    def things(self) -> list[GameObject]:
        return [event.what for event in self.events if event.what]

    @property
    def each_once(self) -> list[GameObject]:
        return list({thing.id: thing for thing in self.things}.values())

    @property
    def share(self) -> int:
        """Give the amount for each object."""
        return sum(event.amount for event in self.events) // max(1, len(self.each_once))


_Teller = Callable[[_Alike], str]
TELLERS: dict[EventKind, _Teller] = {}  # for the events that the words in their row would not do justice


def _tells(*kinds: EventKind) -> Callable[[_Teller], _Teller]:
    def register(teller: _Teller) -> _Teller:
        TELLERS.update(dict.fromkeys(kinds, teller))
        return teller

    return register


def clauses_of(log: Sequence[Event]) -> list[str]:
    """Like events are told together, in the order in which they first happened."""
    explained = {event.what.id for event in log if event.kind in _CAUSES and event.what}
    drawn = {event.what.id for event in log if event.kind == "draw" and event.what}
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
            size = event.amount if event.kind in ("damage", "lose life") and event.who != YOU else 0
            key = (event.kind, event.origin, event.to, event.detail, event.who == YOU, size)
            groups.setdefault(key, []).append(event)
    told = [clause for events in groups.values() if (clause := _told(_Alike(events, log)))]
    lasting = [event for event in log if event.kind in ("later", "lasting")]
    if not told and lasting and lasting[0].became:
        return [f"you get {lasting[0].became.face.name}"]
    return told or [
        f"{quoted(e.detail, e.what)} takes effect" if e.what and e.detail else "its effect begins" for e in lasting[:1]
    ]


def _routine(move: Event, drawn: set[int]) -> bool:
    if move.to == "stack" or (move.became and move.became.id in drawn):
        return True
    if move.what and move.what.kind == "copy" and move.origin == "stack":  # CR 707.10a: it goes nowhere
        return True
    return move.origin == "stack" and move.to in ("graveyard", "battlefield")


def _told(alike: _Alike) -> str:
    kind = alike.first.kind
    if kind in TELLERS:
        return TELLERS[kind](alike)
    words = EVENT_ROWS[kind].words if kind in EVENT_ROWS else None
    if words is None:
        raise Unregistered(f"the event {kind!r} needs words in loopfinder/mechanics/families")
    what = names_of(alike.each_once) if "{what}" in words else ""
    return words.format(what=what, amount=f"{alike.share:,}", detail=alike.first.detail)


def _each_of(things: list[GameObject]) -> str:
    return f"each of {names_of(things)}" if len(things) > 1 else names_of(things)


@_tells("create")
def _created(alike: _Alike) -> str:
    token = alike.things[0]
    state = ", attacking" if token.attacking else ", tapped" if token.tapped else ""
    return f"create {names_of(alike.things, new=True)}{state}"


@_tells("copy")
def _copied(alike: _Alike) -> str:
    things = alike.things
    copies = {thing.id for thing in things}
    aimed = [e.what for e in alike.log if e.kind == "target" and e.what and e.source and e.source.id in copies]
    shares = Counter(thing.id for thing in aimed)
    clause = f"copy {original_of(things[0])}"
    if len(things) > 1:
        clause += f" {times(len(things))}"
    if len(aimed) == len(things) and len(shares) > 1 and all(thing.kind == "player" for thing in aimed):
        split = [f"{count:,} at {f'opponent {seat}' if seat else 'yourself'}" for seat, count in sorted(shares.items())]
        return f"{clause}, and aim {series(split)}"
    if aimed:
        targets = names_of({thing.id: thing for thing in aimed}.values())
        clause += f", with {'each' if len(things) > 1 else 'the'} copy targeting {targets}"
    return clause


@_tells("pay")
def _paid(alike: _Alike) -> str:
    return f"pay {cost_of(pip for event in alike.events for pip in event.paid)}"


@_tells("add mana")
def _mana_added(alike: _Alike) -> str:
    made = [mana for event in alike.events for mana in event.made]
    return f"add {mana_of(made)}{uses_of_mana(alike.events)}"


@_tells("lose game")
def _game_lost(alike: _Alike) -> str:
    one = "that opponent" if len({event.who for event in alike.log} - {YOU}) == 1 else "one opponent"
    return f"{one} loses the game" if len(alike.events) == 1 else f"{len(alike.events)} opponents lose the game"


@_tells("damage")
def _damaged(alike: _Alike) -> str:
    hit = {e.what.id for e in alike.log if e.kind == "damage" and e.what and e.what.kind == "player"} - {YOU}
    players = len(hit) > 1 and hit == {thing.id for thing in alike.things}
    return f"deal {alike.share:,} damage to {'each opponent' if players else _each_of(alike.each_once)}"


@_tells("sacrifice")
def _sacrificed(alike: _Alike) -> str:
    if alike.first.to in ("graveyard", None):
        return f"sacrifice {names_of(alike.each_once)}"
    return f"sacrifice {names_of(alike.things)}, which goes to {alike.first.to} instead"


@_tells("attach")
def _attached(alike: _Alike) -> str:
    source = alike.first.source
    return f"attach {name_of(source)} to {names_of(alike.things)}" if source else ""


@_tells("gets", "gains", "becomes")
def _changed(alike: _Alike) -> str:
    first, things = alike.first, alike.each_once
    if not first.detail:
        return ""
    detail = quoted(first.detail, alike.things[0])[1:-1]
    new = {event.what.id for event in alike.log if event.kind == "create" and event.what}
    who = ("they" if things[1:] else "it") if new == {thing.id for thing in things} else names_of(things)
    return f"{who} {first.kind if len(things) == 1 else first.kind[:-1]} {detail}"


@_tells("action")
def _acted(alike: _Alike) -> str:
    return "commit a crime" if alike.first.detail == "crime" else alike.first.detail


@_tells("gain life", "lose life", "draw", "mill", "discard")
def _to_players(alike: _Alike) -> str:
    first, things, seats = alike.first, alike.things, len({event.who for event in alike.events})
    each = sum(event.amount for event in alike.events) // seats
    verb, _, life = first.kind.partition(" ")
    what = f"{each:,} life" if life else counted(each, "card")
    if first.who != YOU:
        return f"{'an' if seats == 1 else 'each'} opponent {verb}s {what}"
    if life:
        return f"pay {what}" if first.detail == "paid" else f"you {verb} {what}"
    return f"{verb} {names_of(things) if any(thing.named for thing in things) else what}"


@_tells("counters", "remove counters")
def _counters(alike: _Alike) -> str:
    things, added = alike.each_once, alike.first.kind == "counters"
    some, where = counted(alike.share, f"{alike.first.detail} counter"), _each_of(things)
    if things[0].id == YOU:
        return f"you get {some}" if added else f"pay {some}"
    if not added:
        return f"remove {some} from {where}"
    return f"give {where} {some}" if things[0].kind == "player" else f"put {some} on {where}"


@_tells("move")
def _moved(alike: _Alike) -> str:
    first, things = alike.first, alike.things
    exiled = {e.became.id for e in alike.log if e.kind == "move" and e.to == "exile" and e.became}
    blinked = all(thing.id in exiled for thing in things)
    what, one, new = names_of(things), len(things) == 1, first.became
    whose = "your" if all(thing.owner == YOU for thing in things) else "an opponent's"
    origin = from_zone(first.origin, whose)
    if len({thing.owner for thing in things}) > 1 and first.origin == "library":
        origin = " from opponents' libraries"
    if first.origin == "library" and len(things) > LIBRARY:  # a loop is replayed with a far larger one
        what = "as many cards as it takes"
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
            return f"{what} {'dies' if one else 'die'}"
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
    states = [state for state, so in (("tapped", new.tapped), ("attacking", new.attacking)) if so]
    words = f" {' and '.join(states)}" if states else ""
    if "face-down" in new.face.words:
        words += " face down"
    elif new.face.name != names[0]:
        words += f" as {'' if new.face.name in names else 'a copy of '}{kind_name(new.face)}"
    if new.counters:
        words += f" with {series([counted(count, f'{kind} counter') for kind, count in new.counters])}"
    return words
