"""Holds the needs and gives that many rows share, such as entering and leaving, and reads amounts."""

from __future__ import annotations

from collections.abc import Sequence

from loopfinder.game.table import LIBRARY, Table
from loopfinder.mechanics.bodies import MANY, Body
from loopfinder.mechanics.transition import Transition
from loopfinder.oracle import ir
from loopfinder.oracle.vocabulary import PERMANENT_TYPES

OPPONENTS = len(Table().opponent_life)
OPPOSITE = {"+1/+1": "-1/-1", "-1/-1": "+1/+1"}
FINALITY = "finality"  # CR 122.1h: what dies with this counter is exiled
UNWANTED = (*OPPOSITE, FINALITY)  # the counters that a loop may have to be rid of


def most(amount: ir.Amount | None) -> int:
    match amount:
        case int():
            return min(amount, LIBRARY)  # no loop turns on more of anything than there are cards
        case ir.Count(ir.Filter(zone="graveyard", tests=(ir.Shares("name", ir.CANDIDATE, ir.SELF),))):
            return 0  # a deck has one of each card
    return MANY


def least(amount: ir.Amount | None) -> int:
    return amount if isinstance(amount, int) else 1


def is_negative(amount: ir.Amount) -> bool:
    if isinstance(amount, ir.Arithmetic):
        return amount.op == "*" and -1 in (amount.left, amount.right)
    return isinstance(amount, int) and amount < 0


def pips(symbols: Sequence[str]) -> str:
    """Spell a cost with one letter a mana: its color, or "*" where there is a choice."""
    return "".join(map(_pip, symbols))


def _pip(symbol: str) -> str:
    if symbol.isdigit():
        return "*" * int(symbol)
    if symbol == "X" or "P" in symbol:
        return ""
    return symbol if len(symbol) == 1 else "*"


def whom(subject: ir.Subject | None) -> list[str]:
    """Give the players that a subject could be."""
    match subject:
        case ir.Target() | ir.Choose():
            return whom(subject.of)
        case ir.Group():
            return list(dict.fromkeys(who for member in subject.members for who in whom(member)))
        case ir.YOU:
            return ["you"]
        case ir.OPPONENTS | ir.DEFENDER:
            return ["opponent"]
        case None | ir.PLAYERS | ir.THAT_PLAYER | ir.EACH | ir.CHOSEN_PLAYER | ir.ControllerOf() | ir.OwnerOf():
            return ["you", "opponent"]
    return []


def to_players(transition: Transition, subject: ir.Subject | None, *kinds: str, count: int = 1) -> None:
    """Give an event for the players that a subject could be."""
    for who in whom(subject):
        each = who == "opponent" and subject in (ir.OPPONENTS, ir.PLAYERS, ir.EACH)
        transition.give(*((kind, who) for kind in kinds), count=count * (OPPONENTS if each else 1))


def enter(transition: Transition, body: Body, count: int = 1, counters: Sequence[ir.AddCounters] = ()) -> None:
    ways = [a for a in body.face.abilities if isinstance(a, ir.Enters) and a.what is ir.SELF]
    transition.give(("on", body), ("enters", body), ("card enters", body), ("use", body), count=count)
    transition.give(("survives", body), count=count * max(1, body.face.toughness or 0))
    if "haste" in body.words:
        transition.give(("hasty", body), count=count)
    if "aura" in body.words:
        transition.give(("attach", body), "modified", count=count)
    if not any(way.tapped and not way.condition for way in ways):
        ready = "creature" not in body.words or "haste" in body.words
        transition.give(("untapped" if ready else "fresh", body), ("tappable", body), count=count)
    given = [*counters, *(add for way in ways for add in way.counters)]
    for add in given:
        # Where it varies, there is one for a loop to spend and one to keep the permanent alive.
        number = count * add.count if isinstance(add.count, int) else count + count
        put_counters(transition, body, add.kind, number, cancelling=add in counters)  # its own are credited to its text
    if "planeswalker" in body.words and body.face.loyalty:
        put_counters(transition, body, "loyalty", count * body.face.loyalty)
    if any(add.kind == FINALITY for add in given):
        transition.need(("without", body, FINALITY), count)
    transition.give(*(("mark", body, mark.name) for way in ways for mark in way.effects if isinstance(mark, ir.Mark)))
    if body.face.is_clone:
        transition.give(("may copy", body), count=count)
    if all("/" in add.kind for add in counters):
        transition.give(("bare", body), count=count)  # of keyword counters
    if not counters:
        transition.give(*(("without", body, kind) for kind in OPPOSITE), count=count)


def hasten(transition: Transition, body: Body, count: int = 1) -> None:
    """What has just entered gains haste."""
    transition.gives["hasty", body] = count
    if ("fresh", body) in transition.gives:
        transition.give(("untapped", body), count=transition.gives.pop(("fresh", body)))


def gives_it_haste(effect: ir.Effect) -> bool:
    match effect:
        case ir.Lasting(ir.Modify(ir.IT | ir.CREATED) as change):
            return ir.Keyword("haste") in change.nodes
    return False


def enter_as_token(transition: Transition, body: Body, count: int = 1) -> None:
    enter(transition, body, count)
    if body.is_card:
        del transition.gives["card enters", body]
        never_to_return(transition, body)


def never_to_return(transition: Transition, body: Body) -> None:
    """Like a token, what has just entered will arrive nowhere when it leaves."""
    transition.gives["copy on", body] = transition.gives.pop(("on", body))


def arrive_tapped(transition: Transition, body: Body) -> None:
    for kind in ("untapped", "fresh", "tappable"):
        transition.gives.pop((kind, body), None)


def untap(transition: Transition, body: Body, count: int = 1) -> None:
    """Unlike one that comes back untapped, it has kept whatever it was given."""
    transition.give(("untapped", body), ("tappable", body), ("untap", body), ("kept", body), count=count)


def lifts_the_legend_rule(face: ir.Face) -> bool:
    return any(isinstance(ability, ir.Rule) and ability.name == "no legend rule" for ability in face.abilities)


def put_counters(transition: Transition, body: Body, kind: str, count: int, cancelling: bool = True) -> None:
    transition.give(("counter", body, kind), ("counters", body, kind), ("counter", body, None), count=count)
    transition.give("modified", count=count)
    if kind == "+1/+1":
        transition.give(("survives", body), count=count)
    if kind in OPPOSITE and cancelling:
        transition.give(("without", body, OPPOSITE[kind]), count=count)


@ir.per_node
def after_casting(face: ir.Face) -> str:
    """Give the zone that a card goes to, unless its resolution takes it somewhere."""
    effects = [effect for a in face.abilities if isinstance(a, ir.Spell) for effect in a.effects]
    leaves = any(isinstance(effect, ir.Move) and effect.what is ir.SELF for effect in effects)
    return "stack" if face.words & PERMANENT_TYPES or leaves else "graveyard"


def exiling(face: ir.Face) -> list[ir.Ability]:
    return [a for a in face.abilities if any(isinstance(node, ir.Move) and node.to == "exile" for node in a.nodes)]


@ir.per_node
def imprints_on_entering(face: ir.Face) -> bool:
    """It exiles a card from your hand as it enters, and has no other way to exile one."""
    match exiling(face):
        case [ir.Triggered(on=(ir.On("move", ir.SELF, to="battlefield"),)) as ability]:
            return any(isinstance(node, ir.Filter) and node.zone == "hand" for node in ability.nodes)
    return False


def give_cast(transition: Transition, spell: Body, origin: str | None) -> None:
    transition.give(("cast", spell))
    if origin != "hand":
        transition.give(("cast from", spell, {"linked": "exile", "top": "library"}.get(origin or "", origin)))


def leave(transition: Transition, body: Body) -> None:
    transition.give(("leaves", body))
    transition.leave |= body.cards


def move(transition: Transition, body: Body, origin: str | None, to: str) -> None:
    if origin == "battlefield":
        transition.need(("on", body))
        leave(transition, body)
        if to == "graveyard":
            transition.give(("dies", body), ("card dies", body))
    elif origin and origin != "stack":
        transition.need((origin, body))
        transition.give(("leaves", origin))
    if to == "battlefield":
        enter(transition, body)
    elif body.is_card and to != "stack":
        transition.give((to, body), ("reaches", to, body))
        if "commander" in body.words:
            transition.give(("command", body))
