"""From a deck's abilities to its transitions."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from loopfinder.game.actions import is_mana_ability
from loopfinder.graph.bodies import Bodies, Body, Cards
from loopfinder.graph.effects import flat, wire
from loopfinder.graph.events import causes, seen
from loopfinder.graph.net import MANY, Resource, Transition
from loopfinder.graph.resources import enter, move, pips, whom
from loopfinder.graph.statics import wire_static
from loopfinder.graph.wiring import Scope, Wiring
from loopfinder.oracle import ir
from loopfinder.oracle import vocabulary as words

_CREATURE = ir.Filter(frozenset({"creature"}))


def transitions_of(cards: Sequence[ir.Card], commanders: Cards = 0) -> list[Transition]:
    return _Builder(Bodies(cards, commanders)).build()


class _Builder(Wiring):
    def __init__(self, bodies: Bodies) -> None:
        super().__init__(bodies)
        self.triggers: list[tuple[Transition, Body]] = []
        self.activations: list[tuple[Transition, Body, ir.Activated]] = []
        self.afterwards: list[tuple[Scope, ir.Ability]] = []
        events = (node for body in bodies.all for node in body.face.nodes if isinstance(node, ir.On))
        self._minds_targets = any(on.kind == "target" and on.who is not ir.OPPONENTS for on in events)

    def build(self) -> list[Transition]:
        for body in self.bodies.all:
            scope = Scope(body, body.cards, body.face.name)
            self._by_the_rules(scope)
            for ability in body.face.abilities:
                self._ability(scope, ability)
        for scope, ability in self.afterwards:  # these act on other abilities' transitions
            self._on_abilities(scope, ability)
        return [*self.transitions, *_for_token_copies(self.transitions)]

    def _by_the_rules(self, scope: Scope) -> None:
        body = scope.source
        if body.cards and body.face.cost is not None:
            self._cast(scope, body, "hand", None)
            # The tax grows, so only a commander whose text grows with it can be cast for ever.
            if "commander" in body.words and any(getattr(node, "name", "") == "mana spent" for node in body.face.nodes):
                self._cast(scope, body, "command", None).pays += "**"
        if body.is_permanent:
            enter(resolving := self.add(scope), body)
            resolving.need(("resolves", body))
            self.add(scope, sees="turn").give(("untapped", body), ("tappable", body), ("use", body))
        if "creature" in body.words and not body.prop:
            move(death := self.add(scope), body, "battlefield", "graveyard")
            death.need(("hurt", body), max(1, body.face.toughness or 0))
        if {"legendary", "creature"} <= body.words:  # CR 704.5j, beside a copy of itself
            for copier in self.bodies.copiers:
                move(self.add(scope, copier, ("enters", body)), body, "battlefield", "graveyard")
        if "lifelink" in body.words:
            self.add(scope, sees=("deals", body)).give("gain life", "life")
        if body.cards and body.words & words.BASIC_LAND_TYPES:
            colors = "".join(letter for kind, letter in words.MANA_OF.items() if kind in body.words)
            self._activated(scope, ir.Activated((), (ir.AddMana((colors,)),), symbol="T"))

    def _cast(self, scope: Scope, body: Body, origin: str, cost: ir.Effects | None, cards: Cards = 0) -> Transition:
        cast = self.add(scope, cards | body.cards)
        cast.chosen = True
        move(cast, body, origin, "stack" if body.is_permanent else "graveyard")
        cast.gives.pop(("stack", body), None)
        cast.give(("cast", body), ("was cast", body), ("resolves", body))
        extras = [ability for ability in body.face.abilities if isinstance(ability, ir.Extra)]
        price = (ir.PayMana(body.face.cost or ()),) if cost is None else cost
        mine = replace(scope, source=body, cards=cast.cards)
        wire(self, cast, mine, [*price, *(part for extra in extras if not extra.optional for part in extra.cost)], True)
        for extra in extras:
            if extra.name == "buyback":
                back = self.add(mine, sees=("cast", body))
                back.give(("hand", body))
                wire(self, back, mine, extra.cost, cost=True)
        return cast

    def _ability(self, scope: Scope, ability: ir.Ability) -> None:
        if ir.HOST in ability.nodes and not scope.host:
            limits = [a.what for a in scope.source.face.abilities if isinstance(a, ir.Enchant)]
            for host, cards in self.options(scope, limits[0] if limits else _CREATURE):
                if host is not scope.source:
                    self._ability(replace(scope, host=host, cards=scope.cards | cards), ability)
            return
        match ability:
            case ir.Spell():
                spell = self.add(scope)
                spell.need(("resolves", scope.source))
                self._effects(spell, scope, ability.effects)
            case ir.Activated():
                self._activated(scope, ability)
            case ir.Triggered():
                self._triggered(scope, ability)
            case ir.Modify():
                self._modify(scope, ability)
            case ir.MayPlay():
                self._may_play(scope, ability)
            case ir.Retrigger() | ir.Discount():
                self.afterwards.append((scope, ability))
            case ir.Instead(on=ir.On(kind="draw")):
                self._triggered(scope, ir.Triggered((ability.on,), ability.effects, zone=ability.zone))
            case ir.Shield(then=(_, *_)) | ir.Divert(then=(_, *_)):
                self._triggered(scope, ir.Triggered((ability.on,), ability.then))
            case ir.Static():
                wire_static(self, scope, ability)

    def _effects(self, main: Transition, scope: Scope, effects: ir.Effects) -> None:
        wire(self, main, scope, effects)
        for effect in flat(effects):
            for target in (node for node in effect.children() if isinstance(node, ir.Target)):
                if self._minds_targets:
                    for part, body, _ in self.each(main, scope, target):
                        part.give(("target", body), *([] if scope.source.is_permanent else [("spell targets", body)]))
            # What an effect leaves behind was set up once, and then is simply there.
            if isinstance(effect, ir.Lasting) and isinstance(effect.static, ir.Modify):
                self._modify(scope, effect.static, main)
            elif isinstance(effect, ir.Lasting) and not isinstance(effect.static, ir.MayPlay):
                self._ability(scope, effect.static)
            elif isinstance(effect, ir.Lasting) and isinstance(effect.static, ir.MayPlay):
                self._may_play(scope, effect.static, main)
            elif isinstance(effect, ir.Emblem):
                for ability in effect.abilities:
                    self._ability(scope, ability)
            elif isinstance(effect, ir.Later) and effect.trigger.on:
                self._triggered(scope, effect.trigger, main if effect.once else None)
            elif isinstance(effect, ir.Copy) and (effect.what is ir.THAT or _means_abilities(effect.what)):
                main.give(("again", scope.that or "any"))
                self.afterwards.append((scope, ir.Spell((effect,))))

    def _activated(self, scope: Scope, ability: ir.Activated) -> None:
        if any(isinstance(effect, ir.Opaque) for effect in ability.effects):
            return
        body = scope.source
        main = self.add(scope)
        main.chosen = True
        main.give(("activate", body))
        if ability.symbol == "T":
            main.need(("untapped", body))
            main.give(("tap", body), *([("mana", body)] if is_mana_ability(ability) else []))
        elif ability.symbol == "Q":
            main.give(("untapped", body), ("tappable", body), ("untap", body))
            main.need(("tap", body))
        if ability.limit or ability.loyalty is not None:
            main.need(("use", body))
        scope = replace(scope, zone=ability.zone)
        wire(self, main, scope, ability.cost, cost=True)
        self._effects(main, scope, ability.effects)
        self.activations.append((main, body, ability))

    def _triggered(self, scope: Scope, ability: ir.Triggered, made_by: Transition | None = None) -> None:
        if ability.effects and isinstance(ability.effects[0], ir.Opaque):
            return
        binds = any(
            node in (ir.THAT, ir.THAT_SOURCE)
            for effect in ability.effects
            for node in effect.nodes
            if isinstance(node, ir.Ref)
        )
        port, delayed = self.port(), self.port()
        if made_by:
            made_by.give(delayed)
        found = [(on, *cause) for on in ability.on for cause in causes(self, scope, on)]
        if ability.chapter:  # a Saga's later chapters wait for later turns
            found = [(ability.on[0], ("enters", scope.source) if ability.chapter == 1 else "turn", None, 0)]
        dead = ability.zone == "graveyard" or any(on.to == "graveyard" for on in ability.on)
        mains: dict[Body | None, Transition] = {}
        for _, event, body, cards in found:
            that = body if binds else None
            if that not in mains:
                inner = replace(
                    scope,
                    that=that,
                    cards=scope.cards | (that.cards if that else 0),
                    zone="graveyard" if dead else "battlefield",
                )
                mains[that] = main = self.add(inner)
                main.need((port, that))
                main.needs |= {delayed: 1} if made_by else {("use", scope.source): 1} if ability.limit else {}
                for node in ability.condition.nodes if ability.condition else ():
                    if (
                        isinstance(node, ir.Compare)
                        and isinstance(node.left, ir.Counters)
                        and node.right == 0
                        and node.op == "=="
                    ):
                        main.need(("without", scope.source if node.left.on is ir.SELF else body, node.left.kind))
                    elif (
                        isinstance(node, ir.Compare)
                        and isinstance(node.left, ir.Marks)
                        and node.left.on is ir.SELF
                        and node.op[0] == ">"
                        and node.left.name != "level"
                    ):
                        main.need(("was cast", scope.source))
                if _once_per_object(ability):
                    main.needs[("use", scope.source)] = 1
                self._effects(main, inner, ability.effects)
            trigger = self.add(scope, cards, sees=event)
            trigger.give((port, that))
            self.triggers.append((trigger, scope.source))

    def _modify(self, scope: Scope, modify: ir.Modify, given_by: Transition | None = None) -> None:
        for change in modify.changes:
            if not isinstance(change, ir.Gains | ir.Borrows | ir.Pump | ir.Becomes):
                continue
            for body, cards in self.options(scope, modify.what):
                theirs = Scope(body, scope.cards | cards, scope.label)
                if isinstance(change, ir.Borrows):
                    self._borrow(theirs, change)
                elif (
                    isinstance(change, ir.Pump)
                    and isinstance(change.toughness, int)
                    and change.toughness < 0
                    and modify.what is ir.HOST
                ):
                    self.add(theirs, sees=("enters", body)).give(("hurt", body))
                elif isinstance(change, ir.Becomes):
                    if change.gain & words.BASIC_LAND_TYPES:
                        self._activated(theirs, ir.Activated((), (ir.AddMana(("WUBRG",)),), symbol="T"))
                    if "creature" in change.lose:
                        self.add(theirs).give(("without", body, "-1/-1"))
                for ability in change.abilities if isinstance(change, ir.Gains) else ():
                    if ability == ir.Keyword("haste"):
                        self.add(theirs, sees=("fresh", body)).give(("untapped", body))
                    elif ability == ir.Keyword("lifelink"):
                        self.add(theirs, sees=("deals", body)).give("gain life", "life")
                    elif isinstance(ability, ir.Triggered) and any(
                        on.origin and on.what is ir.SELF for on in ability.on
                    ):
                        self._triggered(theirs, ability, given_by)  # a gift does not outlive the object that has it
                    elif not isinstance(ability, ir.Modify):
                        self._ability(theirs, ability)

    def _borrow(self, scope: Scope, borrows: ir.Borrows) -> None:
        for lender, cards in self.options(scope, borrows.of):
            for ability in lender.face.abilities if lender.cards and lender is not scope.source else ():
                if any(isinstance(node, ir.Borrows) for node in ability.nodes):
                    continue  # borrowing the power to borrow would never end
                if isinstance(ability, ir.Activated) and (ability.loyalty is not None or not borrows.only_loyalty):
                    self._activated(replace(scope, cards=scope.cards | cards), ability)

    def _may_play(self, scope: Scope, offer: ir.MayPlay, given_by: Transition | None = None) -> None:
        what = replace(offer.what, zone=None) if isinstance(offer.what, ir.Filter) else offer.what
        if offer.then_exile or not (offer.origins or offer.cost is not None):
            return
        permit = self.port()
        if given_by:
            given_by.give(permit)
        for body, cards in self.options(scope, what):
            if not body.cards or "land" in body.words or not offer.spells:
                continue
            for origin in offer.origins or ("hand",):
                cast = self._cast(scope, body, origin, offer.cost, cards)
                wire(self, cast, replace(scope, cards=cast.cards), offer.extra, cost=True)
                if given_by and not isinstance(what, ir.Filter):
                    cast.need(permit)
                elif offer.limit:
                    cast.need(("use", scope.source))
            if not offer.origins and not given_by:  # it pays for the spell from wherever else that is cast
                self.add(scope, cards, ("cast", body)).makes = pips(body.face.cost or ()) * (
                    not offer.cost or offer.cost == (ir.PayMana(("0",)),)
                )

    def _on_abilities(self, scope: Scope, ability: ir.Ability) -> None:
        match ability:
            case ir.Retrigger(never=False):
                owners = {body for body, _ in self.options(scope, ability.of)}
                events = {event for on in ability.cause for event, _, _ in causes(self, scope, on)}
                for trigger, body in self.triggers:
                    if body in owners and (trigger.sees in events or not ability.cause):
                        self.transitions.append(replace(trigger, cards=trigger.cards | scope.cards))
            case ir.Discount(on=ir.On(kind="cast")) if "you" in whom(ability.on.who):
                for body, cards in seen(self, scope, ability.on.what):
                    self.add(scope, cards, ("cast", body)).makes = _saving(ability, pips(body.face.cost or ()) or "")
            case ir.Discount() if "you" in whom(ability.on.who):
                owners = {body for body, _ in seen(self, scope, ability.on.what)}
                for main, body, activated in self.activations:
                    if body in owners and main.pays and ability.keyword in ("", activated.keyword):
                        main.give(("paid", main))
                        self.add(scope, main.cards, ("paid", main)).makes = _saving(ability, main.pays)
            case ir.Spell():  # something copies abilities
                key = ("again", scope.that or "any")
                mains = [
                    main for main, body, a in self.activations if scope.that in (None, body) and not is_mana_ability(a)
                ]
                mains += [] if scope.that else [trigger for trigger, _ in self.triggers]
                for main in mains:
                    main.give(("paid", main))
                    again = self.add(scope, main.cards, ("paid", main))
                    again.need(key)
                    again.gives = {
                        r: n
                        for r, n in main.gives.items()
                        if not (isinstance(r, tuple) and r[0] in ("paid", "activate"))
                    }


def _means_abilities(subject: ir.Subject) -> bool:
    return any(isinstance(node, ir.Filter) and "ability" in node.words for node in subject.nodes)


def _once_per_object(ability: ir.Triggered) -> bool:
    """It leaves a mark on its source, and works only while that mark is missing."""
    tested = {node.name for node in ability.nodes if isinstance(node, ir.Marks) and node.on is ir.SELF}
    return any(isinstance(node, ir.Mark) and node.name in tested for node in ability.nodes)


def _for_token_copies(transitions: list[Transition]) -> Iterator[Transition]:
    """A token copy can leave the battlefield as its card does, but arrives nowhere."""
    copied = {r[1] for t in transitions for r in t.gives if isinstance(r, tuple) and r[0] == "copy on"}
    for transition in transitions:
        for kind, body, *_ in (r for r in transition.needs if isinstance(r, tuple)):
            if kind == "on" and body in copied:
                needs = {("copy on", body) if r == ("on", body) else r: n for r, n in transition.needs.items()}
                gives = {r: n for r, n in transition.gives.items() if not _is_arrival(r, body)}
                yield replace(transition, needs=needs, gives=gives)


def _is_arrival(resource: Resource, body: Body) -> bool:
    if not isinstance(resource, tuple):
        return resource in ("card", "fuel")
    return resource[-1] is body and resource[0] in ("graveyard", "hand", "library", "exile", "command", "linked")


def _saving(discount: ir.Discount, cost: str) -> str:
    if not all(symbol.isdigit() for symbol in discount.symbols):
        return "".join(discount.symbols)  # an alternative cost may have colors that the printed one lacks
    amount = discount.amount if isinstance(discount.amount, int) else MANY
    return "*" * max(0, min(amount * len(pips(discount.symbols)), cost.count("*"), len(cost) - discount.floor))
