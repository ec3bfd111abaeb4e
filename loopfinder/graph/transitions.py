"""From a deck's abilities to its transitions."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from loopfinder.game.actions import is_mana_ability
from loopfinder.graph.bodies import Bodies, Body, Cards
from loopfinder.graph.net import MANY, Resource, Transition
from loopfinder.graph.wiring import Scope, Wiring, enter, flat, most, move, pips, whom
from loopfinder.oracle import ir
from loopfinder.oracle import vocabulary as words

_CREATURE = ir.Filter(frozenset({"creature"}))
_ANYTHING = ir.Filter(zone=None)
_COMBAT_STEPS = {"beginning of combat", "end of combat", "postcombat main"}
_ABOUT_A_BODY = {"sacrifice", "create", "cast", "copy", "tap", "untap", "mana", "activate", "target"}


def transitions_of(cards: Sequence[ir.Card], commanders: Cards = 0) -> list[Transition]:
    return _Builder(Bodies(cards, commanders)).build()


class _Builder(Wiring):
    def __init__(self, bodies: Bodies) -> None:
        super().__init__(bodies)
        self.triggers: list[tuple[Transition, Body]] = []
        self.activations: list[tuple[Transition, Body, ir.Activated]] = []
        self.afterwards: list[tuple[Scope, ir.Ability]] = []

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
        self.wire(cast, mine, [*price, *(part for extra in extras if not extra.optional for part in extra.cost)], True)
        for extra in extras:
            if extra.name == "buyback":
                back = self.add(mine, sees=("cast", body))
                back.give(("hand", body))
                self.wire(back, mine, extra.cost, cost=True)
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
            case ir.Static():
                self._replacement(scope, ability)

    def _effects(self, main: Transition, scope: Scope, effects: ir.Effects) -> None:
        self.wire(main, scope, effects)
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
            elif isinstance(effect, ir.Later) and effect.trigger.on:
                self._triggered(scope, effect.trigger, main if effect.once else None)
            elif isinstance(effect, ir.Copy) and (effect.what is ir.THAT or "ability" in str(effect.what)):
                main.give(("again", scope.that or "any"))
                self.afterwards.append((scope, ir.Spell((effect,))))

    @property
    def _minds_targets(self) -> bool:
        if not hasattr(self, "_targets_matter"):
            nodes = (node for body in self.bodies.all for node in body.face.nodes)
            self._targets_matter = any(
                isinstance(node, ir.On) and node.kind == "target" and node.who is not ir.OPPONENTS for node in nodes
            )
        return self._targets_matter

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
        self.wire(main, scope, ability.cost, cost=True)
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
        causes = [(on, *cause) for on in ability.on for cause in self._causes(scope, on)]
        if any("lore" in on.detail for on in ability.on):  # a Saga's later chapters wait for later turns
            first = ability.provided and any(getattr(node, "right", 0) == 1 for node in ability.provided.nodes)
            causes = [(ability.on[0], ("enters", scope.source) if first else "turn", None, 0)]
        dead = ability.zone == "graveyard" or any(on.to == "graveyard" for on in ability.on)
        mains: dict[Body | None, Transition] = {}
        for _, event, body, cards in causes:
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

    def _causes(self, scope: Scope, on: ir.On) -> Iterator[tuple[Resource, Body | None, Cards]]:
        """The events that a pattern could see, each with its body."""
        kind: str = on.kind
        if kind == "attack" or "combat" in on.detail or (kind == "step" and _COMBAT_STEPS & set(on.detail)):
            yield "combat", scope.source, 0
        elif kind == "step":
            yield "turn", None, 0
        elif kind in ("gain life", "discard"):
            yield from [(kind, None, 0)] if "you" in whom(on.who) else []
        elif kind in ("lose life", "draw", "mill"):
            yield from (((kind, who), None, 0) for who in whom(on.who))
        elif kind == "action":
            yield from ((("action", name), None, 0) for name in on.detail)
        elif kind == "attach":
            yield from ((("attach", body), None, cards) for body, cards in self._seen(scope, on.source))
        elif kind == "damage" and on.source:
            recipients = whom(on.what or on.who) if on.what or on.who else []
            for body, cards in self._seen(scope, on.source):
                yield from ((("deals", body, who), body, cards) for who in recipients)
                yield from [] if recipients else [(("deals", body), body, cards)]
        elif kind == "damage":
            yield from ((("damage", who), None, 0) for who in (whom(on.what) if on.what else whom(on.who)))
            yield from ((("damage", body), body, cards) for body, cards in self._seen(scope, on.what))
        elif kind == "counters":
            for body, cards in self._seen(scope, on.what):
                yield from ((("counters", body, name), body, cards) for name in on.detail or ("+1/+1", "-1/-1"))
        elif kind == "move":
            yield from self._moves(scope, on)
        elif kind in _ABOUT_A_BODY and "you" in whom(on.who):
            if kind == "target" and isinstance(on.source, ir.Filter) and on.source.words - {"ability"}:
                kind = "spell targets"
            yield from (((kind, body), body, cards) for body, cards in self._seen(scope, on.what))

    def _moves(self, scope: Scope, on: ir.On) -> Iterator[tuple[Resource, Body | None, Cards]]:
        if on.origin == "graveyard" and on.to is None:
            yield ("leaves", "graveyard"), None, 0
            return
        if on.to == "graveyard" and on.origin != "battlefield" and isinstance(on.what, ir.Filter):
            yield from ((("mill", who), None, 0) for who in whom(on.what.owner or on.who))
            yield from [("discard", None, 0)] if "you" in whom(on.what.owner or on.who) else []
        for body, cards in self._seen(scope, on.what) if "you" in whom(on.who) else ():
            if on.to == "battlefield":
                yield ("enters", body), body, cards
            elif on.origin == "battlefield":
                yield ("dies" if on.to == "graveyard" else "leaves", body), body, cards
            else:
                yield ("reaches", on.to, body), body, cards

    def _seen(self, scope: Scope, subject: ir.Subject | None) -> list[tuple[Body, Cards]]:
        if isinstance(subject, ir.Filter):
            # "Another" can be a token copy of the source itself.
            copies_itself = any(
                isinstance(n, ir.Create) and not isinstance(n.token, ir.Face) for n in scope.source.face.nodes
            )
            subject = replace(subject, zone=None, besides=None if copies_itself else subject.besides)
        return self.options(scope, subject or _ANYTHING)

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
                self.wire(cast, replace(scope, cards=cast.cards), offer.extra, cost=True)
                if given_by and not isinstance(what, ir.Filter):
                    cast.need(permit)
                elif offer.limit:
                    cast.need(("use", scope.source))
            if not offer.origins and not given_by:  # it pays for the spell from wherever else that is cast
                self.add(scope, cards, ("cast", body)).makes = pips(body.face.cost or ()) * (
                    not offer.cost or offer.cost == (ir.PayMana(("0",)),)
                )

    def _replacement(self, scope: Scope, static: ir.Static) -> None:
        match static:
            case ir.Scale(on=ir.On(kind="create")) | ir.MoreTokens():
                for body, cards in self._seen(scope, static.on.what):
                    more = self.add(scope, cards, ("create", body))
                    more.yields = "gain"
                    for token in (
                        [self.bodies.tokens[f.key] for f in static.tokens]
                        if isinstance(static, ir.MoreTokens)
                        else [body]
                    ):
                        enter(more, token)
                        if token.cards:
                            more.gives["copy on", token] = more.gives.pop(("on", token))
            case ir.Scale(on=ir.On(kind="mana")):
                for body, cards in self._seen(scope, static.on.what):
                    adds = [node for node in body.face.nodes if isinstance(node, ir.AddMana)]
                    made = max((len(add.mana) * most(add.times) for add in adds), default=1)
                    self.add(scope, cards, ("mana", body)).makes = "*" * made * (static.times - 1)
            case ir.Scale(on=ir.On(kind="counters")) | ir.Forbid(on=ir.On(kind="counters")):
                fewer = isinstance(static, ir.Forbid) or (isinstance(static.plus, int) and static.plus < 0)
                for body, cards in self._seen(scope, static.on.what) if "you" in whom(static.on.who) else ():
                    for kind in static.on.detail or ("+1/+1", "-1/-1"):
                        change = self.add(scope, cards, None if fewer else ("counters", body, kind))
                        change.give(
                            *(
                                [("without", body, kind)]
                                if fewer
                                else [("counter", body, kind), ("counter", body, None)]
                            )
                        )
            case ir.Scale(on=ir.On(kind="copy")):
                for body, cards in self._seen(scope, static.on.what):
                    self.add(scope, cards, ("copy", body)).give(("resolves", body))
            case ir.Enters(what=ir.Filter() as what):
                for body, cards in self.options(scope, what):
                    more = self.add(scope, cards, ("enters", body))
                    self.wire(more, replace(scope, source=body), static.counters)
                    more.give(*([("untapped", body)] if static.tapped is False else []))
            case ir.Rule(name="activate as though hasty"):
                for body, cards in self.options(scope, static.what):
                    self.add(scope, cards, ("fresh", body)).give(("untapped", body))
            case ir.Rule(name="mana as any color"):
                filtering = self.add(scope)
                filtering.pays = filtering.makes = "*"
            case ir.EntersAsCopy():
                self._clone(scope, static)
            case ir.Divert(to="library" | "hand"):
                for body, cards in self._seen(scope, static.on.what):
                    self.add(scope, cards, ("reaches", "graveyard", body)).give((static.to, body))
            case ir.Instead(on=ir.On(kind="draw")):
                self._triggered(scope, ir.Triggered((static.on,), static.effects, zone=static.zone))

    def _clone(self, scope: Scope, clone: ir.EntersAsCopy) -> None:
        me = scope.source
        for body, cards in self.options(scope, clone.of):
            if body.cards and body is not me:
                copy = self.add(scope, cards, ("enters", me))
                enter(copy, body)
                del copy.gives["on", body]
                if "legendary" in body.words:
                    move(copy, me, None, "graveyard")
                    copy.give(("dies", body), ("dies", me))

    def _on_abilities(self, scope: Scope, ability: ir.Ability) -> None:
        match ability:
            case ir.Retrigger(never=False):
                owners = {body for body, _ in self.options(scope, ability.of)}
                events = {event for on in ability.cause for event, _, _ in self._causes(scope, on)}
                for trigger, body in self.triggers:
                    if body in owners and (trigger.sees in events or not ability.cause):
                        self.transitions.append(replace(trigger, cards=trigger.cards | scope.cards))
            case ir.Discount(on=ir.On(kind="cast")) if "you" in whom(ability.on.who):
                for body, cards in self._seen(scope, ability.on.what):
                    self.add(scope, cards, ("cast", body)).makes = _saving(ability, pips(body.face.cost or ()) or "")
            case ir.Discount() if "you" in whom(ability.on.who):
                owners = {body for body, _ in self._seen(scope, ability.on.what)}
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
        return "".join(symbol for symbol in discount.symbols if symbol in cost)
    amount = discount.amount if isinstance(discount.amount, int) else MANY
    return "*" * max(0, min(amount * len(pips(discount.symbols)), cost.count("*"), len(cost) - discount.floor))
