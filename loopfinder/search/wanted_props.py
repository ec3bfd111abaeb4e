"""Gathers the props that a set of cards turns out to want, as the engine calls for them."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import replace

from loopfinder.game.objects import YOU
from loopfinder.game.state import Demand
from loopfinder.game.table import LARGEST, plain
from loopfinder.game.watched_history import WatchedHistory
from loopfinder.mechanics.prop_kinds import PropKinds
from loopfinder.mechanics.props import Prop, Use
from loopfinder.oracle import ir
from loopfinder.oracle.vocabulary import COLORS


class WantedProps:
    """It begins with those that the text and the plan suggest, and grows by what is called for in play."""

    def __init__(self, cards: Sequence[ir.Card], watched: WatchedHistory, planned: Iterable[Prop] = ()) -> None:
        self.demands: list[Demand] = []  # the engine adds to it, in every game that is laid out with it
        self._kinds = PropKinds(cards, watched)
        self._met: set[Hashable] = set()
        self._best: dict[object, Prop] = {}
        self._add(self._kinds.suggested())
        self._add(planned)

    def grew(self) -> bool:
        """Take in the demands since this was last asked, and say whether they want any more."""
        grew = False
        for demand in self.demands:
            if (key := (demand.of.key, demand.number, demand.purpose)) not in self._met:
                self._met.add(key)
                grew |= self._add(self._kinds.meeting(demand))
        self.demands.clear()
        return grew

    def plenty(self) -> list[Prop]:
        """Give as much fodder as a line may have, with creatures that pass whatever test the text has for one."""
        props = [
            replace(prop, count=LARGEST) if prop.use is Use.FODDER and prop.zone != "hand" else prop
            for prop in self._best.values()
        ]
        if "creature" not in self._kinds.watched.words and not any("creature" in prop.face.words for prop in props):
            return _arranged(props, self._kinds.nodes)
        best = self._kinds.creature_for_any_test()
        return [*told_apart([best, *_arranged(props, self._kinds.nodes)])]

    def _add(self, props: Iterable[Prop]) -> bool:
        before = dict(self._best)
        for prop in props:
            old = self._best.get(prop.kind, prop)
            count = min(LARGEST, max(old.count, prop.count))
            self._best[prop.kind] = replace(old, count=count, use=min(old.use, prop.use))
        return self._best != before

    def props(self, merged: bool = True) -> list[Prop]:
        """Give each kind once, and at its largest."""
        return _arranged(self._best.values(), self._kinds.nodes if merged else None)


def _arranged(props: Iterable[Prop], text: Sequence[ir.Node] | None) -> list[Prop]:
    """Put lands first, and merge the others as far as the `text` allows, if it is given."""
    props = sorted(props, key=lambda prop: prop.use)
    lands = [prop for prop in props if "land" in prop.face.words]
    others = [prop for prop in props if prop not in lands]
    return [*told_apart(lands + (others if text is None else _merged(others, text)))]


def told_apart(props: list[Prop]) -> Iterator[Prop]:
    """A line takes things of one label to be alike, but faces of one name may differ in their cost or their mana."""
    namesakes: dict[str, list[ir.Face]] = {}
    for prop in props:
        if prop.face not in (faces := namesakes.setdefault(prop.face.name, [])):
            faces.append(prop.face)
        number = faces.index(prop.face)
        yield replace(prop, label=f"{prop.face.name} #{number + 1}") if number and not prop.token else prop


def _merged(props: list[Prop], text: Sequence[ir.Node]) -> list[Prop]:
    """One prop of all their types can do the work of several, and leaves the search fewer to choose among."""
    barred = {word for node in text if isinstance(node, ir.Filter) for word in node.without}
    flickers = any(isinstance(node, ir.Move) and node.to == "battlefield" for node in text)
    loose = [
        prop
        for prop in props
        if (prop.zone, prop.seat, prop.token, prop.face.cost) == ("battlefield", YOU, False, ("0",))
        and not prop.face.words & barred
        and not (prop.differ_in or (prop.use is Use.BOOST and prop.face.words & COLORS))
        and not (
            flickers and prop.is_rock_or_dork and "creature" not in prop.face.words
        )  # as a creature, it would come back summoning sick
    ]
    found = frozenset().union(*(prop.face.words for prop in loose))
    if len(loose) < 2:
        return props
    merged: dict[object, Prop] = {}
    for prop in props:
        if prop in loose:
            prop = replace(prop, face=plain(found, prop.face.power or 1, mana=prop.face.abilities))
        old = merged.setdefault(prop.kind, prop)
        merged[prop.kind] = replace(old, count=max(old.count, prop.count))
    return list(merged.values())
