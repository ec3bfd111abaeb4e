"""The transitions of a deck as they are being made."""

from __future__ import annotations

from dataclasses import dataclass

from loopfinder.graph.bodies import Bodies, Body, Cards, compares
from loopfinder.graph.net import Resource, Transition
from loopfinder.graph.resources import least, most
from loopfinder.oracle import ir

_CREATURE = ir.Filter(frozenset({"creature"}))


@dataclass(frozen=True)
class Scope:
    """The bodies that an ability's words refer to."""

    source: Body
    cards: Cards
    label: str
    that: Body | None = None
    host: Body | None = None
    zone: str = "battlefield"  # where the source, or the event's object, is by then


class Wiring:
    """An ability is a transition, and each effect with a choice of bodies adds one for each body."""

    def __init__(self, bodies: Bodies) -> None:
        self.bodies = bodies
        self.transitions: list[Transition] = []
        self._ports = 0
        self._parts: dict[tuple[Transition, int], list[tuple[Transition, Body, int]]] = {}

    def add(self, scope: Scope, cards: Cards = 0, sees: Resource | None = None) -> Transition:
        transition = Transition(scope.cards | cards, scope.label, sees=sees)
        transition.prop = scope.source.prop and not transition.cards and "land" not in scope.source.words
        transition.instant = "instant" in scope.source.words
        self.transitions.append(transition)
        return transition

    def options(self, scope: Scope, subject: ir.Subject) -> list[tuple[Body, Cards]]:
        match subject:
            case ir.Target(of=ir.Filter(zone="graveyard" | "stack")) if scope.zone != "graveyard":
                # Targets are chosen first, while the source is still elsewhere.
                found = self.options(scope, subject.of)
                others = [option for option in found if option[0] is not scope.source]
                if "legendary" in scope.source.words and len(others) < len(found):  # unless a twin puts it there
                    others += [(scope.source, copier) for copier in self.bodies.copiers]
                return others
            case ir.Target() | ir.Choose():
                return self.options(scope, subject.of)
            case ir.Group():
                return [option for member in subject.members for option in self.options(scope, member)]
            case ir.Filter(among=None):
                other = scope.source if subject.besides is ir.SELF else None
                found = self.bodies.fitting(subject)
                return [
                    (body, cards) for body, cards in found if body is not other and compares(subject, body, scope.that)
                ]
            case ir.Filter(among=ir.LINKED) | ir.LINKED:
                return [(body, body.cards) for body in self.bodies.all if body.cards or body.prop]
            case ir.SELF:
                return [(scope.source, 0)]
            case ir.THAT | ir.THAT_SOURCE if scope.that:
                return [(scope.that, 0)]
            case ir.HOST if scope.host:
                return [(scope.host, 0)]
            case ir.PAIRED | ir.HAUNTED | ir.TargetsOf():
                return self.bodies.fitting(_CREATURE)
        return []

    def each(
        self, main: Transition, scope: Scope, subject: ir.Subject, cost: bool = False
    ) -> list[tuple[Transition, Body, int]]:
        """A transition for each body that the subject could be, and how many of that body it takes in."""
        options = self.options(scope, subject)
        if isinstance(subject, ir.Ref) and len(options) == 1:
            return [(main, options[0][0], 1)]
        if isinstance(subject, ir.Target) and (main, subject.slot) in self._parts:
            return self._parts[main, subject.slot]
        port, parts = self.port(), []
        count = subject.count if isinstance(subject, ir.Target | ir.Choose) else None
        if cost:
            main.need(port, least(count))
            main.give(("pays for", port), count=most(count))
        else:
            main.give(port)
        for body, cards in options:
            part = self.add(scope, cards)
            if cost:
                part.give(port)
                part.chosen = True
                part.serves = ("pays for", port)
            elif count == 1:
                part.need(port)
            else:
                part.sees = port
            parts.append((part, body, most(count) if body.prop and not cost else 1))
        if isinstance(subject, ir.Target):
            self._parts[main, subject.slot] = parts
        return parts

    def port(self) -> Resource:
        """A resource that only joins the parts of one ability."""
        self._ports += 1
        return "port", self._ports
