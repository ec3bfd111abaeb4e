"""Suggests the props that no failure would ask for: things to count, to untap, or to set a trigger off."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import takewhile
from typing import Any, TypeVar

from loopfinder.game.objects import BLANK
from loopfinder.game.table import LARGEST, TAP_FOR_ANY, TAP_FOR_COLORLESS, basic_land, plain
from loopfinder.game.watched_history import WatchedHistory
from loopfinder.mechanics.events import CROWD, counts_attackers
from loopfinder.oracle import ir
from loopfinder.oracle import vocabulary as words
from loopfinder.search.prop_kinds import PropKinds
from loopfinder.search.props import Prop, Use, fitting
from loopfinder.search.tuning import TUNING

N = TypeVar("N", bound=ir.Node)
Suggest = Callable[[PropKinds, N], Iterable[Prop]]

_CREATURE = frozenset({"creature"})
_SUGGESTIONS: dict[type, Suggest[Any]] = {}


def suggested(kinds: PropKinds) -> Iterator[Prop]:
    if kinds.watched.takes_time:  # mana is not on credit then, and there may have to be an attack
        yield from kinds.lands(LARGEST, Use.HOST)
        yield Prop(plain(_CREATURE, LARGEST))
    for node in kinds.nodes:
        if suggest := _SUGGESTIONS.get(type(node)):
            yield from suggest(kinds, node)


def _suggests(kind: type[ir.Node]) -> Callable[[Suggest[N]], Suggest[N]]:
    def register(suggest: Suggest[N]) -> Suggest[N]:
        _SUGGESTIONS[kind] = suggest
        return suggest

    return register


def _enough(kinds: PropKinds, amount: ir.Node) -> int:
    """Give as many as a comparison asks of an amount. Where none does, the more the better."""
    for node in kinds.nodes:
        if isinstance(node, ir.Compare) and node.left is amount and isinstance(node.right, int):
            return {">": node.right + 1, ">=": node.right, "==": node.right}.get(node.op, 0)
    return LARGEST


@_suggests(ir.Count)
@_suggests(ir.ForEach)
def _counted(kinds: PropKinds, node: ir.Count | ir.ForEach) -> Iterator[Prop]:
    if isinstance(node.of, ir.Filter):
        yield from kinds.things(node.of, _enough(kinds, node), Use.BOOST)


@_suggests(ir.Devotion)
def _devoted(kinds: PropKinds, node: ir.Devotion) -> Iterator[Prop]:
    if _enough(kinds, node):
        color = node.colors[0]
        yield Prop(plain(frozenset({"enchantment", words.COLOR_OF[color]}), 1, (color,)), LARGEST, use=Use.BOOST)


@_suggests(ir.Stat)
def _measured(kinds: PropKinds, node: ir.Stat) -> Iterator[Prop]:
    if node.name in ("power", "toughness") and (isinstance(node.of, ir.Filter) or node.of is ir.HOST):
        yield Prop(plain(_CREATURE, LARGEST), use=Use.BOOST)


@_suggests(ir.Distinct)
def _colors_among(kinds: PropKinds, node: ir.Distinct) -> Iterator[Prop]:
    if node.what == "colors":
        yield _of_every_color()


@_suggests(ir.AddManaLike)
def _mana_like(kinds: PropKinds, node: ir.AddManaLike) -> Iterator[Prop]:
    if node.how in ("each color", "any color"):
        yield _of_every_color()
    elif node.how == "could produce":
        yield from kinds.lands(2, Use.BOOST)


def _of_every_color() -> Prop:
    return Prop(plain(frozenset({"enchantment", "legendary"}) | words.COLORS), use=Use.BOOST)


@_suggests(ir.Untap)
def _untapped(kinds: PropKinds, node: ir.Untap) -> Iterator[Prop]:
    subject = node.what
    if subject is ir.IT:  # an ability that was given to some permanents, which may untap one another
        earlier = takewhile(lambda other: other is not node, kinds.nodes)
        given = [other.what for other in earlier if isinstance(other, ir.Modify) and isinstance(other.what, ir.Filter)]
        subject = ir.Choose(given[-1], 2) if given else subject
    return _mana_sources(kinds, subject, stay_ready=True)


@_suggests(ir.Move)
def _flickered(kinds: PropKinds, node: ir.Move) -> Iterator[Prop]:
    if node.to == "exile":
        yield from _mana_sources(kinds, node.what, stay_ready=False)


def _mana_sources(kinds: PropKinds, subject: ir.Subject, stay_ready: bool) -> Iterator[Prop]:
    """Give lands if it takes those. A creature is of use only if it does not come back summoning sick."""
    count = LARGEST
    if isinstance(subject, ir.Target | ir.Choose):
        count, subject = subject.count if isinstance(subject.count, int) else LARGEST, subject.of
    if not isinstance(subject, ir.Filter) or subject.zone != "battlefield" or "attacking" in subject.words:
        return
    use = Use.BOOST if count > 1 else Use.FODDER
    for wanted in subject.either[::-1] or (subject,):
        found = fitting(wanted, "artifact" if "land" in wanted.without else "land")
        if found and "land" in found:
            yield from kinds.lands(count, use, found)
            return
    found = fitting(subject, "artifact")
    if found and (stay_ready or "creature" not in found):
        ability = TAP_FOR_COLORLESS if kinds.repeated_colors() == ["C"] else TAP_FOR_ANY
        yield Prop(plain(found, mana=(ability,)), count, use=use)
        if any(isinstance(node, ir.Tap) and isinstance(node.what, ir.Choose) for node in kinds.nodes):
            yield Prop(plain(found), min(count, TUNING.few))  # mana sources are tapped at once, so they cannot pay


@_suggests(ir.Triggered)
def _attackers(kinds: PropKinds, node: ir.Triggered) -> Iterator[Prop]:
    if kinds.watched.takes_time and counts_attackers(node):
        yield Prop(plain(_CREATURE), CROWD, use=Use.BOOST)


@_suggests(ir.On)
def _causes(kinds: PropKinds, on: ir.On) -> Iterator[Prop]:
    if on.kind == "cast" and on.what is not ir.SELF:
        yield from kinds.spell(on.what if isinstance(on.what, ir.Filter) else ir.Filter())
    elif on.kind == "move" and on.what and (on.origin, on.to) == ("battlefield", "graveyard"):
        yield from _first_death(kinds, on.what)


def _first_death(kinds: PropKinds, what: ir.Subject) -> Iterator[Prop]:
    """Stand in for the first artifact creature token, if it takes both types to be sacrificed and seen."""
    both = frozenset({"artifact", "creature"})
    seen = next((node.words for node in what.nodes if isinstance(node, ir.Filter)), None)
    if seen and any(isinstance(node, ir.Face) and node.cost is None and both <= node.words for node in kinds.nodes):
        for node in kinds.nodes:
            match node:
                case ir.Sacrifice(ir.Choose(ir.Filter(words=taken))) if taken < both == taken | seen:
                    yield Prop(plain(both))


@_suggests(ir.MayPlay)
def _playable(kinds: PropKinds, node: ir.MayPlay) -> Iterator[Prop]:
    if not isinstance(node.what, ir.Filter):
        return
    if node.lands:
        yield from kinds.lands(1, Use.FODDER)
    elif node.cost == () and node.origins in ((), ("hand",)) and _returns_others(kinds):
        found = fitting(node.what)
        if found:  # two can return one another, and they cost something, or the text that makes them free would be idle
            yield Prop(plain(found, cost=("1",)), 2, "hand")


def _returns_others(kinds: PropKinds) -> bool:
    returned = (node.what for node in kinds.nodes if isinstance(node, ir.Move) and node.to == "hand")
    triggers = (node for node in kinds.nodes if isinstance(node, ir.On) and node.what is not ir.SELF)
    return any(what is not ir.SELF for what in returned) and any(on.to == "battlefield" for on in triggers)


def suggested_library(cards: Sequence[ir.Card]) -> ir.Face:
    """Give what the library would have to hold, for text that searches it for lands or digs for a creature."""
    for node in (node for card in cards for node in card.nodes):
        if isinstance(node, ir.Filter) and node.zone == "library" and "land" in (found := fitting(node) or ()):
            kinds = sorted((frozenset(found) | WatchedHistory.of(cards).words) & words.BASIC_LAND_TYPES)
            return basic_land(words.MANA_OF[kinds[0]] if kinds else "G")
        if isinstance(node, ir.Dig) and node.who is ir.YOU and "creature" in (found := fitting(node.until) or ()):
            return plain(frozenset(found))
    return BLANK
