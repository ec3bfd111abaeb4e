"""From a deck's abilities to its transitions."""

from __future__ import annotations

from collections.abc import Container, Iterator, Sequence
from dataclasses import replace

from loopfinder.game.actions import is_mana_ability
from loopfinder.mechanics.bodies import (
    CREATURE,
    MANY,
    TAP_FOR_ANY,
    Bodies,
    Body,
    Option,
    each_card,
    is_plain_mana,
    retypes,
)
from loopfinder.mechanics.effects import copies_an_ability
from loopfinder.mechanics.events import CROWD, causes, counts_attackers
from loopfinder.mechanics.limits import counters_asked, limits_of
from loopfinder.mechanics.resources import FINALITY, after_casting, enter, move, pips, untap, whom
from loopfinder.mechanics.riders import Riders
from loopfinder.mechanics.statics import wire_static
from loopfinder.mechanics.structure import flat, wire
from loopfinder.mechanics.transition import Resource, Tie, Transition, kind_of
from loopfinder.mechanics.wiring import Room, Scope, Wiring
from loopfinder.oracle import ir
from loopfinder.oracle import vocabulary as words

UNBOUNDED = Room()


def transitions_of(
    cards: Sequence[ir.Card], commanders: Container[str] = (), any_props: bool = False, room: Room = UNBOUNDED
) -> list[Transition]:
    """The props are those that the cards could be, unless `any_props` allows whatever a combo may assume."""
    return _Builder(Bodies(cards, commanders, any_props), room).build()


class _Builder(Wiring):
    def __init__(self, bodies: Bodies, room: Room) -> None:
        super().__init__(bodies, room)
        self.riders = Riders(self)
        self._minds_targets = any(on.kind == "target" and on.who is not ir.OPPONENTS for _, on in bodies.having(ir.On))
        costs = (cost for _, ability in bodies.having(ir.Activated) for cost in ability.cost)
        tapped = (cost.what.of for cost in costs if isinstance(cost, ir.Tap) and isinstance(cost.what, ir.Choose))
        self._tapped_as_a_cost = {
            one.body for kind in tapped if isinstance(kind, ir.Filter) for one in bodies.fitting(kind)
        }

    def build(self) -> list[Transition]:
        for body in self.bodies.all:
            scope = Scope(body, body.cards, body.cards, body.face.name)
            self._by_the_rules(replace(scope, texts=0))
            for ability in body.face.abilities:
                self._ability(replace(scope, texts=0) if is_plain_mana(ability) else scope, ability)
        for transition, body, animator in self.animated:
            if ("leaves", body) in transition.gives:
                transition.needs |= {("animated", card): 1 for card in each_card(animator)}
            elif transition.sees == ("mana", body):
                transition.need(("kept", body))
        self.riders.wire()
        for transition in list(_for_token_copies(self.transitions)):
            self.keep(transition)
        return self.transitions

    def _by_the_rules(self, scope: Scope) -> None:
        body = scope.source
        if body.is_card and body.face.cost is not None:
            self._cast(scope, body, "hand", None)
            # The tax grows, so only a commander whose text grows with it can be cast for ever.
            if "commander" in body.words and any(getattr(node, "name", "") == "mana spent" for node in body.face.nodes):
                self._cast(scope, body, "command", None).pays += "**"
            drawn = self.add(scope)
            drawn.needs, drawn.gives = {("top", body): 1, "card": 1}, {("hand", body): 1}
        if body.is_card:
            spare = self.add(scope)
            spare.needs, spare.gives = {("hand", body): 1}, {"card": 1}
        if body.is_permanent:
            enter(resolving := self.add(scope), body)
            resolving.need(("resolves", body))
            self.add(scope, sees="turn").give(("untapped", body), ("tappable", body), ("kept", body), ("use", body))
        if "creature" in body.words:
            move(death := self.add(scope), body, "battlefield", "graveyard")
            death.need(("hurt", body), max(1, body.face.toughness or 0))
        if {"legendary", "creature"} <= body.face.words:  # CR 704.5j, beside a copy of itself
            self.add(scope, sees=("card enters", body)).give(("legendary", body))
            for copier in self.bodies.copiers_of(body):
                move(lost := self.add(scope, Option(body, copier), ("enters", body)), body, "battlefield", "graveyard")
                lost.chosen = True
        if "lifelink" in body.words:
            self.add(scope, Option(body, body.cards), ("deals", body)).give("gain life", "life")
        if body.cards and body.words & words.BASIC_LAND_TYPES:
            self._activated(scope, TAP_FOR_ANY)

    def _cast(self, scope: Scope, body: Body, origin: str, cost: ir.Effects | None) -> Transition:
        mine = replace(scope, source=body, cards=scope.cards | body.cards)
        cast = self.add(mine)
        cast.chosen, cast.play, cast.casts = True, body, body
        cast.slow = body.words.isdisjoint(("instant", "flash"))
        move(cast, body, origin, after_casting(body.face))
        cast.give(("cast", body), ("was cast", body), ("resolves", body))
        # A counterspell takes another spell along.
        counters = any(isinstance(node, ir.CounterSpell) for node in body.face.nodes) and not body.is_permanent
        (cast.need if counters else cast.give)("spell")
        wire(self, cast, mine, _cost_of(body.face, cost), True)
        ways = (way for way in body.face.abilities if isinstance(way, ir.Enters))
        wire(self, cast, mine, [effect for way in ways for effect in way.effects if isinstance(effect, ir.Door)])
        self.riders.casts.append((cast, body))
        return cast

    def _ability(self, scope: Scope, ability: ir.Ability) -> None:
        if _is_about_its_host(ability) and not scope.host:
            limits = [a.what for a in scope.source.face.abilities if isinstance(a, ir.Enchant)]
            for one in self.options(scope, limits[0] if limits else CREATURE):
                if one.body is not scope.source:
                    fixed = _stays_on(scope.source.face) or _waits_for_combat(ability)
                    tie = Tie(scope.source.cards, one.body) if fixed else None
                    its = replace(scope.given(one), host=one.body, bearer=one.body, tie=tie, kin=ability.key)
                    self._ability(its, ability)
            return
        match ability:
            case ir.Spell():
                spell = self.add(scope)
                spell.need(("resolves", scope.source))
                self._effects(spell, replace(scope, cost=_cost_of(scope.source.face)), ability.effects)
            case ir.Activated():
                self._activated(scope, ability)
            case ir.Triggered():
                self._triggered(scope, ability)
            case ir.Modify():
                self._modify(scope, ability)
            case ir.MayPlay():
                self._may_play(scope, ability)
            case ir.Extra(name="buyback"):
                back = self.add(scope, sees=("cast", scope.source))
                back.give(("hand", scope.source))
                wire(self, back, scope, ability.cost, cost=True)
            case ir.Guise(face_down=True):  # turned face up, it is itself again
                shown = self.add(scope, sees=("activate", scope.source))
                shown.needs, shown.gives = {("hidden", scope.source): 1}, {("on", scope.source): 1}
            case ir.Enchant() if _minds_its_own_end(scope.source.face):
                for one in self.options(scope, ability.what):
                    move(self.add(scope, one, ("leaves", one.body)), scope.source, "battlefield", "graveyard")
            case ir.Instead(on=ir.On(kind="draw")):
                self._triggered(scope, ir.Triggered((ability.on,), ability.effects, zone=ability.zone))
            case ir.Shield(then=(_, *_)) | ir.Divert(then=(_, *_)):
                self._triggered(scope, ir.Triggered((ability.on,), ability.then))
            case ir.Static():
                wire_static(self, scope, ability)
                self.riders.statics.append((scope, ability))

    def _effects(self, main: Transition, scope: Scope, effects: ir.Effects) -> None:
        wire(self, main, scope, effects)
        for effect in flat(effects):
            for target in (node for node in effect.children() if isinstance(node, ir.Target)):
                if "opponent" in whom(target):  # CR 700.13
                    main.gives["action", "crime"] = 1
                for part, body, _ in self.each(main, scope, target) if self._minds_targets else ():
                    part.give(("target", body), *([] if scope.source.is_permanent else [("spell targets", body)]))
            # What an effect leaves behind was set up once, and then is simply there.
            match effect:
                case ir.Lasting(static=ir.Modify() as modify):
                    self._modify(scope, modify, main)
                case ir.Lasting(static=ir.MayPlay() as offer):
                    self._may_play(scope, offer, main)
                case ir.Lasting():
                    self._ability(scope, effect.static)
                case ir.Emblem():
                    for ability in effect.abilities:
                        self._ability(scope, ability)
                case ir.Later() if effect.trigger.on:
                    self._triggered(scope, effect.trigger, main if effect.once else None)
                case ir.Copy() if copies_an_ability(scope, effect):
                    self.riders.copiers.append(scope)

    def _activated(self, scope: Scope, ability: ir.Activated, lent: bool = False, once: bool = False) -> None:
        """An ability that is `lent` by an effect does not outlive the object, so coming back untapped is no use.

        One that works only `once` takes a new turn, or a new object.
        """
        if any(isinstance(effect, ir.Opaque) for effect in ability.effects):
            return
        body = scope.source
        once |= any(isinstance(effect, ir.Door) and effect.what is ir.SELF for effect in ability.effects)
        main = self.add(scope, sees=("use", body) if once else None)
        main.chosen, main.play, main.slow = True, ability.text, ability.timing == "sorcery"
        main.give(("activate", body))
        if ability.symbol == "T":
            gathered = _counts_what_it_gathered(ability, body.face)
            main.needs |= {("untapped", body): 1} | ({("kept", body): 1} if lent or gathered else {})
            main.needs |= {("tappable", body): 1} if body in self._tapped_as_a_cost else {}
            main.stay |= body.cards * gathered
            main.give(("tap", body), *([("mana", body)] if is_mana_ability(ability) else []))
        elif ability.symbol == "Q":
            untap(main, body)
            main.need(("tap", body))
        main.needs |= limits_of(ability, body, None)
        scope = replace(scope, cost=ability.cost, zone=ability.zone, kin=scope.kin and (scope.kin, ability.key))
        wire(self, main, scope, ability.cost, cost=True)
        self._effects(main, scope, ability.effects)
        self.riders.activations.append((main, body, ability))

    def _triggered(self, scope: Scope, ability: ir.Triggered, made_by: Transition | None = None) -> None:
        if ability.effects and isinstance(ability.effects[0], ir.Opaque):
            return
        if ability.zone == "command" and _also_works_in_play(ability, scope.source.face):
            return
        port, delayed = self.port(), self.port()
        if made_by:
            made_by.give(delayed)
        found = [(on, *cause) for on in ability.on for cause in causes(self, scope, on)]
        if ability.chapter:  # a Saga's later chapters wait for later turns
            found = [(ability.on[0], ("enters", scope.source) if ability.chapter == 1 else "turn", None)]
        dead = ability.zone == "graveyard" or any(on.to == "graveyard" for on in ability.on)
        zone = "graveyard" if dead else "battlefield"
        inner = replace(scope, zone=zone, event=ability.on[0].kind, cost=(), kin=(scope.kin, ability.key))
        mains: dict[Body | None, Transition] = {}
        for on, event, one in found:
            that = one.body if one and _binds(ability) else None
            if that not in mains:
                its = replace(inner, that=that, cards=scope.cards | that.cards) if that else inner
                mains[that] = main = self.add(its)
                main.need((port, that))
                main.needs |= {delayed: 1} if made_by else limits_of(ability, scope.source, that)
                if any(each.what is ir.HOST and each.origin for each in ability.on):
                    _comes_off(main, scope.source)
                self._effects(main, its, ability.effects)
            trigger = self.add(scope, one, event)
            trigger.whole = False
            trigger.needs |= counters_asked(on, one.body) if one else {}
            trigger.give((port, that), count=CROWD if event == "combat" and counts_attackers(ability) else 1)
            self.riders.triggers.append((trigger, scope.source, mains[that]))

    def _modify(self, scope: Scope, modify: ir.Modify, given_by: Transition | None = None) -> None:
        if given_by and scope.source.cards & self.bodies.animators and retypes(modify):
            given_by.give(("animated", scope.source.cards), count=MANY if isinstance(modify.what, ir.Filter) else 1)
        for change in filter(_matters, modify.changes):
            for one in self.options(scope, modify.what):
                body, wider = one.body, scope.given(one)
                theirs = Scope(body, wider.texts, wider.cards, scope.label, bearer=body, tie=scope.tie, kin=change.key)
                lent = bool(given_by) or self._is_conferred(theirs, scope.source, modify.what, change)
                match change:
                    case ir.Borrows():
                        self._borrow(theirs, change, lent)
                    case ir.Pump() if modify.what is ir.HOST:
                        self.add(theirs, sees=("enters", body)).give(("hurt", body))
                    case ir.Becomes():
                        if change.gain & words.BASIC_LAND_TYPES:
                            self._activated(theirs, TAP_FOR_ANY)
                        if "legendary" in change.gain:
                            self.add(theirs, sees=("enters", body)).give(("legendary", body))
                        if "creature" in change.lose:
                            self.add(theirs).give(("without", body, "-1/-1"))
                    case ir.Gains():
                        for ability in change.abilities:
                            self._granted(theirs, ability, given_by, lent)
                            if modify.what is ir.HOST and ability == ir.Keyword("haste"):
                                _comes_off(self.transitions[-1], scope.source)

    def _is_conferred(self, scope: Scope, giver: Body, whom: ir.Subject, change: ir.Change) -> bool:
        """Whether a new object would lack what is given, until something is attached to it or put on it."""
        body = scope.source
        if not any(isinstance(node, ir.Borrows) or getattr(node, "symbol", "") == "T" for node in change.nodes):
            return False
        if whom is ir.HOST:
            anew = self.add(scope, sees=("enters", giver) if "aura" in giver.words else None)
            anew.needs = {} if anew.sees else {("attach", giver): 1}
        elif kinds := [node.kind for node in whom.nodes if isinstance(node, ir.Counters) and node.on is ir.CANDIDATE]:
            anew = self.add(scope, sees=("counters", body, kinds[0] or "+1/+1"))
        else:
            return False
        anew.give(("kept", body))
        return True

    def _granted(self, scope: Scope, ability: ir.Ability, given_by: Transition | None, lent: bool) -> None:
        body = scope.source
        match ability:
            case ir.Keyword("haste") if given_by:  # only for what is there at the time
                given_by.gives["hastens", given_by] = 1
                hasty = self.add(scope, sees=("hastens", given_by))
                hasty.needs, hasty.gives = {("fresh", body): 1}, {("untapped", body): 1}
            case ir.Keyword("haste"):
                self.add(scope, sees=("fresh", body)).give(("untapped", body))
            case ir.Keyword("lifelink"):
                self.add(scope, sees=("deals", body)).give("gain life", "life")
            case ir.Triggered() if any(on.origin and on.what is ir.SELF for on in ability.on):
                self._triggered(scope, ability, given_by)  # a gift does not outlive the object that has it
            case ir.Activated() if lent:
                self._activated(scope, ability, lent=True)
            case _ if not isinstance(ability, ir.Modify):
                self._ability(scope, ability)

    def _borrow(self, scope: Scope, borrows: ir.Borrows, lent: bool) -> None:
        for lender, helpers in self.options(scope, borrows.of):
            exiled = lender.cards if getattr(borrows.of, "zone", "exile") == "exile" else 0
            its = replace(scope.given(Option(lender, helpers | lender.cards)), exiled=exiled)
            for ability in lender.face.abilities if lender.cards and lender is not scope.source else ():
                if any(isinstance(node, ir.Borrows) for node in ability.nodes):
                    continue  # borrowing the power to borrow would never end
                if isinstance(ability, ir.Activated) and (ability.loyalty is not None or not borrows.only_loyalty):
                    self._activated(its, ability, lent, once=bool(borrows.limit))

    def _may_play(self, scope: Scope, offer: ir.MayPlay, given_by: Transition | None = None) -> None:
        what = replace(offer.what, zone=None) if isinstance(offer.what, ir.Filter) else offer.what
        if offer.then_exile or not offer.spells or not (offer.origins or offer.cost is not None):
            return
        if offer.condition and any("commander" in getattr(node, "words", ()) for node in offer.condition.nodes):
            for leader, _ in self.bodies.fitting(ir.Filter(frozenset({"commander"})))[:1]:
                self._may_play(scope.given(Option(leader, leader.cards)), replace(offer, condition=None), given_by)
            return
        permit = self.port()
        if given_by:
            for part, body, _ in self.each(given_by, scope, what) if isinstance(what, ir.Target) else ():
                part.give((permit, body))
            given_by.give(permit)
        for one in self.options(scope, what) if given_by else self.spells(scope, self.options(scope, what), what):
            body = one.body
            if not body.is_card or "land" in body.words:
                continue
            for origin in offer.origins or ("hand",):
                cast = self._cast(scope.given(one), body, origin, offer.cost)
                cast.slow &= not offer.flash
                wire(self, cast, replace(scope.given(one), kin=offer.key), offer.extra, cost=True)
                if any(getattr(node, "kind", "") == FINALITY for change in offer.gives for node in change.nodes):
                    cast.need(("without", body, FINALITY))
                if given_by and not isinstance(what, ir.Filter):
                    cast.need((permit, body) if isinstance(what, ir.Target) else permit)
                elif offer.limit:
                    cast.need(("use", scope.source))
            free = not offer.cost or offer.cost == (ir.PayMana(("0",)),)
            # It pays for the spell from wherever else that is cast.
            if free and isinstance(what, ir.Filter) and not offer.origins and not given_by:
                self.add(scope, one, ("cast", body)).makes = pips(body.face.cost or ())


def _cost_of(face: ir.Face, price: ir.Effects | None = None) -> ir.Effects:
    """With `price` in place of its mana cost."""
    extras = [part for a in face.abilities if isinstance(a, ir.Extra) and not a.optional for part in a.cost]
    printed = ir.PayMana(face.cost or ())
    parts = (printed,) if price is None else (printed if isinstance(part, ir.PayManaCost) else part for part in price)
    return (*parts, *extras)


@ir.per_node
def _is_about_its_host(node: ir.Node) -> bool:
    """An Aura token that it makes has a host of its own."""
    return node is ir.HOST or any(_is_about_its_host(part) for part in node.children() if not isinstance(part, ir.Face))


@ir.per_node
def _binds(ability: ir.Triggered) -> bool:
    """What it does depends on the object of its event."""
    parts = (*ability.effects, *filter(None, [ability.condition]))
    return any(node is ir.THAT or node is ir.THAT_SOURCE for part in parts for node in part.nodes)


def _counts_what_it_gathered(ability: ir.Activated, face: ir.Face) -> bool:
    """It makes mana by counters that were paid for as it was cast."""
    counted = {node.kind for node in ability.nodes if isinstance(node, ir.Counters) and node.on is ir.SELF}
    added = (add for way in face.abilities if isinstance(way, ir.Enters) for add in way.counters)
    return is_mana_ability(ability) and any(add.kind in counted and not isinstance(add.count, int) for add in added)


def _waits_for_combat(ability: ir.Ability) -> bool:
    return isinstance(ability, ir.Triggered) and all(on.kind == "attack" or "combat" in on.detail for on in ability.on)


def _also_works_in_play(ability: ir.Triggered, face: ir.Face) -> bool:
    return any(isinstance(a, ir.Triggered) and a.on == ability.on and a.zone == "battlefield" for a in face.abilities)


def _comes_off(transition: Transition, attachment: Body) -> None:
    """Its host is a new object each time (CR 704.5m, 704.5n)."""
    if "aura" in attachment.words:
        move(transition, attachment, "battlefield", "graveyard")
    else:
        transition.need(("attach", attachment))


@ir.per_node
def _stays_on(face: ir.Face) -> bool:
    """It is an Aura, and makes nothing of moving, or of its host's leaving."""
    moves = any(
        isinstance(node, ir.Attach | ir.Move) or (isinstance(node, ir.On) and node.origin) for node in face.nodes
    )
    return not moves and any(isinstance(node, ir.Enchant) for node in face.nodes)


def _minds_its_own_end(aura: ir.Face) -> bool:
    triggers = [ability for ability in aura.abilities if isinstance(ability, ir.Triggered)]
    return any(on.what is ir.SELF and on.origin == "battlefield" for trigger in triggers for on in trigger.on)


def _matters(change: ir.Change) -> bool:
    shrinks = isinstance(change, ir.Pump) and isinstance(change.toughness, int) and change.toughness < 0
    return shrinks or isinstance(change, ir.Gains | ir.Borrows | ir.Becomes)


def _for_token_copies(transitions: list[Transition]) -> Iterator[Transition]:
    """A token copy can leave the battlefield as its card does, but arrives nowhere."""
    copied = {r[1] for t in transitions for r in t.gives if isinstance(r, tuple) and r[0] == "copy on"}
    for transition in transitions if copied else ():
        for kind, body, *_ in (r for r in transition.needs if isinstance(r, tuple)):
            if kind == "on" and body in copied:
                needs = {("copy on", body) if r == ("on", body) else r: n for r, n in transition.needs.items()}
                gives = {r: n for r, n in transition.gives.items() if not _is_arrival(r, body)}
                sees = None if transition.serves else transition.sees  # there can be several
                yield replace(transition, needs=needs, sees=sees, gives=gives, leave=transition.leave & ~body.cards)


def _is_arrival(resource: Resource, body: Body) -> bool:
    if not isinstance(resource, tuple):
        return resource == "fuel"
    places = ("graveyard", "hand", "library", "top", "bottom", "exile", "command", "linked")
    return resource[-1] is body and kind_of(resource) in (*places, "card dies", "card sacrifice")
