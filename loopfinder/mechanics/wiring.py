"""Holds a deck's transitions while they are made, and gives each row the bodies that it can act on."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import replace
from math import inf
from typing import NamedTuple

from loopfinder.game.layers import cost_value
from loopfinder.mechanics.bodies import MANY, Bodies, Body, Cards, CopyOnly, Option
from loopfinder.mechanics.descriptions import CREATURE, compares
from loopfinder.mechanics.resources import exiling, imprints_on_entering, is_negative, least, most, pips
from loopfinder.mechanics.transition import BEARER, Resource, Tie, Transition
from loopfinder.oracle import ir
from loopfinder.oracle.vocabulary import CARD_TYPES

_EXILED = ir.Filter(zone="exile")

Part = tuple[Transition, Body, int]  # an effect on one body, and how many of that body it takes in


class Scope(NamedTuple):
    """It says which bodies an ability's words refer to."""

    source: Body
    texts: Cards
    cards: Cards  # with the mere bodies
    label: str
    that: Body | None = None
    host: Body | None = None
    bearer: Body | None = None  # the host, or the body that was granted the ability
    tie: Tie | None = None
    exiled: Cards = 0  # the card that the ability is borrowed from
    event: str = ""  # the kind that triggers it
    zone: str = "battlefield"  # where the source, or the event's object, is by then
    # One ability is wired for each body that could bear it or set it off. Those with the same kin share their parts.
    kin: Hashable = None
    cost: ir.Effects = ()  # of the spell or activated ability

    @property
    def xs(self) -> int:
        """Give the mana that one more of X costs."""
        return sum(part.symbols.count("X") for part in self.cost if isinstance(part, ir.PayMana))

    def given(self, option: Option) -> Scope:
        return self._replace(texts=self.texts | option.helpers, cards=self.cards | option.helpers | option.body.cards)


class Site(NamedTuple):
    """An effect is wired at a site, which says whose it is and what stands around it."""

    wiring: Wiring
    main: Transition  # the ability or mode that it is part of
    scope: Scope
    cost: bool = False
    earlier: Sequence[ir.Effect] = ()
    later: Sequence[ir.Effect] = ()

    def each(self, subject: ir.Subject, twins: bool = False) -> list[Part]:
        """Give a transition for each body that the subject could be. With `twins`, "another" may be its own copy."""
        return self.wiring.each(self.main, self.scope, subject, self.cost, twins)

    def options(self, subject: ir.Subject) -> list[Option]:
        return self.wiring.options(self.scope, subject)

    def gains(self) -> None:
        """Note that repeating it piles something up."""
        self.main.yields = self.main.yields or "gain"

    def harms(self) -> None:
        """Note that repeating it works toward a win."""
        self.main.yields = "harm"


class Grant(NamedTuple):
    """A change is wired for a grant, which says what makes it and to which objects."""

    wiring: Wiring
    scope: Scope
    whom: ir.Subject
    given_by: Transition | None  # the effect, unless it is a static ability

    def each(self, change: ir.Change, copies: bool = False) -> Iterator[Scope]:
        """Give the scope of each body that the change could apply to, or else of each whose token `copies` it could."""
        wiring, scope = self.wiring, self.scope
        for body, helpers in wiring.copies(scope, self.whom) if copies else wiring.options(scope, self.whom):
            texts, cards = scope.texts | helpers, scope.cards | helpers | body.cards
            yield Scope(body, texts, cards, scope.label, bearer=body, tie=scope.tie, kin=change.key)


class Room(NamedTuple):
    """It limits what a net may hold."""

    cards: float = inf  # in one transition
    bodies: Cards = -1  # those that another card's ability may act on
    transitions: float = inf
    admits: Callable[[Scope, Option], bool] | None = None  # whether an ability may act on a body that fits its words


class OutOfRoom(Exception):
    """There are more transitions than there is room for."""


class Wiring:
    """An ability is a transition, and each effect with a choice of bodies adds one for each body."""

    def __init__(self, bodies: Bodies, room: Room) -> None:
        self.bodies, self.room = bodies, room
        self.transitions: list[Transition] = []
        self.x_is_paid_in: dict[Transition, Resource] = {}
        self.animated: list[tuple[Transition, Body, Cards]] = []  # each acts on a body that these cards have retyped
        self.of_copies_only: dict[Transition, Body] = {}  # each acts on a type that only token copies of a body have
        # Riders act on other abilities, such as by doubling a trigger, so they are wired once those are listed here.
        self.riders: list[Callable[[], None]] = []
        self.triggers: list[tuple[Transition, Body, Transition]] = []  # the event, whose it is, and the effect
        self.activations: list[tuple[Transition, Body, ir.Activated]] = []
        self.casts: list[tuple[Transition, Body]] = []
        self.extra_costs: list[tuple[Transition, Body, str]] = []  # that are optional, each with its name
        self._ports = 0
        self._parts: dict[tuple[Transition, int], list[Part]] = {}
        self._shared: dict[Hashable, tuple[tuple[Body, Body | None, Body | None], Resource]] = {}

    def add(self, scope: Scope, option: Option | None = None, sees: Resource | None = None) -> Transition:
        transition = Transition(scope.cards, scope.texts, scope.label, sees=sees, tie=scope.tie, exiled=scope.exiled)
        if option:
            transition.cards |= option.body.cards | option.helpers
            transition.texts |= option.helpers
            if animator := option.helpers & self.bodies.animators:
                self.animated.append((transition, option.body, animator))
            if isinstance(option, CopyOnly):
                self.of_copies_only[transition] = option.body
        transition.instant = "instant" in scope.source.words
        transition.pick = (BEARER, scope.bearer) if scope.bearer else None
        return self.keep(transition)

    def keep(self, transition: Transition) -> Transition:
        if len(self.transitions) >= self.room.transitions:
            raise OutOfRoom
        self.transitions.append(transition)
        return transition

    def beside(self, other: Transition, sees: Resource | None = None) -> Transition:
        """Add a further part, for the same cards."""
        return self.keep(Transition(other.cards, other.texts, other.label, sees=sees, whole=False, exiled=other.exiled))

    def after(self, main: Transition, scope: Scope) -> Transition:
        """Add a transition that can follow each firing of another."""
        main.gives["paid", main] = 1
        after = self.beside(main, ("paid", main))
        after.cards, after.texts, after.label = main.cards | scope.cards, main.texts | scope.texts, scope.label
        after.whole = True
        return after

    def options(self, scope: Scope, subject: ir.Subject) -> list[Option]:
        """Give the bodies that a subject could be."""
        me = scope.source
        match subject:
            case ir.Target(of=ir.Filter(zone="graveyard" | "stack" as zone)) if scope.zone != "graveyard":
                # Targets are chosen first, so it takes a copy of the source to aim at the source.
                spell = zone == "stack"
                if spell or "legendary" in me.words:
                    twins = self.bodies.copiers_of(me, spell)
                else:
                    twins = self.bodies.copiers_by_trigger(me) if scope.event == "move" else []
                return _besides(me, self.options(scope, subject.of), twins)
            case ir.Target() | ir.Choose() | ir.Newest():
                return self.options(scope, subject.of)
            case ir.Group():
                return [option for member in subject.members for option in self.options(scope, member)]
            case ir.Filter(among=None):
                return self._fitting(scope, subject)
            case ir.Filter(among=ir.Filter() as some, words=asked) if not asked - {"card"}:
                return self.options(scope, some)
            case ir.Filter(among=ir.Top(bottom=True) | ir.TargetsOf()):
                return self._fitting(scope, _among_any(subject))
            case ir.Filter(among=ir.LINKED) | ir.LINKED:
                wanted = _in_exile(subject) if isinstance(subject, ir.Filter) else _EXILED
                found = self._with_room(scope, self.bodies.fitting(wanted))
                sources = [{body for body, _ in self.bodies.fitting(one)} for one in _exiled_by(me.face)]
                sources = [] if scope.bearer is me else sources
                if imprints_on_entering(me.face):
                    found = _besides(me, found)
                return [one for one in found if not sources or any(one.body in some for some in sources)]
            case ir.SELF:
                return [Option(me)]
            case ir.THAT | ir.THAT_SOURCE if scope.that:
                return [Option(scope.that)]
            case ir.HOST if scope.host:
                return [Option(scope.host)]
            case ir.PAIRED | ir.HAUNTED | ir.TargetsOf():
                return self._with_room(scope, self.bodies.fitting(CREATURE))
        return []

    def _fitting(self, scope: Scope, wanted: ir.Filter) -> list[Option]:
        me, that, barred = scope.source, scope.that, wanted.besides.nodes if wanted.besides else ()
        found = self._with_room(scope, self.bodies.fitting(wanted))
        if that and wanted.tests:
            found = [one for one in found if compares(wanted, one.body, that)]
        if ir.THAT in barred and that and that.cards:
            found = _besides(that, found)
        if ir.SELF in barred and not me.prop and scope.bearer is not me:
            # To a copy of the source, the source is another.
            found = _besides(me, found, self.bodies.copiers_of(me) if not that and scope.event == "move" else ())
        return found

    def copies(self, scope: Scope, subject: ir.Subject | None) -> list[Option]:
        """Give the cards whose token copies a description of tokens could mean."""
        return self._with_room(scope, self.bodies.token_copies(subject))

    def spells(self, scope: Scope, options: list[Option], subject: ir.Subject | None) -> list[Option]:
        """A permanent's text is not at work while that card is itself being cast, unless a copy of it is."""
        me = scope.source
        if not (isinstance(subject, ir.Filter) and me.cards and me.is_permanent and scope.zone == "battlefield"):
            return options
        return _besides(me, options, self.bodies.copiers_of(me))

    def _with_room(self, scope: Scope, options: list[Option]) -> list[Option]:
        cards, most_cards, shut_out = scope.cards, self.room.cards, ~(scope.cards | self.room.bodies)
        found = [
            one
            for one in options
            if (cards | one.body.cards | one.helpers).bit_count() <= most_cards and not one.body.cards & shut_out
        ]
        if admits := self.room.admits:
            return [one for one in found if admits(scope, one)]
        return found

    def each(
        self, main: Transition, scope: Scope, subject: ir.Subject, cost: bool = False, twins: bool = False
    ) -> list[Part]:
        """Add a transition for each body that the subject could be, unless its kin has them already."""
        if isinstance(subject, ir.Group) and any(isinstance(member, ir.Ref) for member in subject.members):
            return [part for member in subject.members for part in self.each(main, scope, member, cost)]
        if isinstance(subject, ir.Ref) and len(options := self.options(scope, subject)) == 1:
            return [(main, options[0].body, 1)]
        if isinstance(subject, ir.Target) and (main, subject.slot) in self._parts:
            return self._parts[main, subject.slot]
        port, who, parts = self.port(), (scope.source, scope.host, scope.that), list[Part]()
        first = who
        if scope.kin and not _depends_on_the_event(subject):
            first, shared = self._shared.setdefault(
                (scope.kin, scope.texts, scope.exiled, subject.key, cost), (who, port)
            )
            port, scope = port if first == who else shared, scope._replace(cards=scope.texts, tie=None)
        count = subject.count if isinstance(subject, ir.Target | ir.Choose) else None
        if cost:
            main.need(port, least(count))
            main.give(("pays for", port), count=most(count))
            if most(count) > 1:
                main.give(("pays for", port, "once"))
            if count is ir.X:
                self.x_is_paid_in[main] = port
        else:
            main.give(port)
        shared_out = not cost and isinstance(count, int) and count > 1  # "up to two lands" are two in all
        if shared_out:
            main.give(("one of", port), count=most(count))
        elif count is None and isinstance(subject, ir.Target) and (price := _for_each_target(scope.source.face)):
            shared_out = True
            self._sell_targets(main, ("one of", port), price)
        options = self.options(scope, subject) if first == who else []
        seconds = self.twins(scope, subject) if twins and first == who and not cost else []
        for option in seconds + [one for one in options if one not in seconds]:
            part, body = self.add(scope, option), option.body
            part.whole, part.pick = False, (subject.key, body)
            twin = body is scope.source and body.cards and scope.bearer is not body and _is_another(subject)
            if twin and option not in seconds:
                part.need(("twin", body), 2)  # counted in tokens and cards: it takes two that are there at once
            if measure := _measured_against_x(subject):
                x = cost_value(body.face.cost or ()) if measure == "mana value" else body.face.power or 0
                self._pay_x(main, part, scope, x)
            if cost:
                part.give(port)
                part.chosen = True
                part.serves = ("pays for", port)
                # One card is only one of those that a payment takes, unless there may be copies of it.
                if body.cards and most(count) > 1 and not (body is scope.source and self.bodies.could_be_copied(body)):
                    part.sees = ("pays for", port, "once")
            elif count == 1:
                part.need(port)
            else:
                part.sees = None if shared_out and not body.cards else port
                if shared_out:
                    part.need(("one of", port))
            parts.append((part, body, 1 if cost or shared_out else min(most(count), body.count)))
        if isinstance(subject, ir.Target):
            self._parts[main, subject.slot] = parts
        return parts

    def twins(self, scope: Scope, subject: ir.Subject | None) -> list[Option]:
        """Give the ways in which the source could be "another" to a copy of itself that is simply there."""
        me, wanted = scope.source, subject.of if isinstance(subject, ir.Target) else subject
        if scope.bearer or not (me.cards and isinstance(wanted, ir.Filter) and wanted.besides is ir.SELF):
            return []
        if not (twins := self.bodies.twins_of(me)) or Option(me) not in self.bodies.fitting(wanted):
            return []
        return self._with_room(scope, [Option(me, twin) for twin in twins])

    def _sell_targets(self, main: Transition, target: Resource, price: str) -> None:
        """The first target comes with the spell, and each other has a price."""
        main.give(target)
        main.give(more := self.port(), count=MANY)
        further = self.beside(main)
        further.needs, further.gives, further.pays = {more: 1}, {target: 1}, price

    def _pay_x(self, main: Transition, part: Transition, scope: Scope, x: int) -> None:
        """The ability itself pays for one of whatever is not mana."""
        part.pays = "*" * scope.xs * x
        if x > 1 and main in self.x_is_paid_in:
            part.need(self.x_is_paid_in[main], x - 1)

    def port(self) -> Resource:
        self._ports += 1
        return "port", self._ports


def _besides(body: Body, options: list[Option], copiers: Sequence[Cards] = ()) -> list[Option]:
    """Give the options without this body, unless one of these cards makes a second of it."""
    others = [option for option in options if option.body is not body]
    return others + [Option(body, copier) for copier in copiers if len(others) < len(options)]


def helpers_by_body(options: list[Option]) -> dict[Body, list[Cards]]:
    found: dict[Body, list[Cards]] = {}
    for body, helpers in options:
        found.setdefault(body, []).append(helpers)
    return found


@ir.per_node
def _among_any(wanted: ir.Filter) -> ir.Filter:
    return replace(wanted, among=None)


@ir.per_node
def _in_exile(wanted: ir.Filter) -> ir.Filter:
    return replace(wanted, among=None, zone="exile")


@ir.per_node
def _exiled_by(face: ir.Face) -> list[ir.Filter]:
    """Say what its abilities could exile, as far as their words go."""
    filters = (node for a in exiling(face) for node in a.nodes if isinstance(node, ir.Filter) and not node.among)
    return [ir.Filter(one.words & CARD_TYPES, one.without & CARD_TYPES, zone=None) for one in filters]


@ir.per_node
def _is_another(subject: ir.Subject) -> bool:
    filters = (node for node in subject.nodes if isinstance(node, ir.Filter) and node.zone == "battlefield")
    return any(wanted.besides is ir.SELF for wanted in filters)


@ir.per_node
def _measured_against_x(subject: ir.Subject) -> str:
    """Say which of a candidate's numbers X has to reach, if any."""
    tests = (node for node in subject.nodes if isinstance(node, ir.Compare) and node.right is ir.X)
    limited = {test.left for test in tests if test.op in ("==", "<=", "<")}
    return next((name for name in ("mana value", "power") if ir.Stat(name, ir.CANDIDATE) in limited), "")


@ir.per_node
def _for_each_target(face: ir.Face) -> str:
    """Give what each target beyond the first adds to a spell's cost."""
    taxes = (a for a in face.abilities if isinstance(a, ir.Discount) and a.on.what is ir.SELF and is_negative(a.amount))
    return next((pips(tax.symbols) for tax in taxes if ir.TARGETS in tax.nodes), "")


@ir.per_node
def _depends_on_the_event(subject: ir.Subject) -> bool:
    return any(node is ir.THAT for node in subject.nodes)
