"""Abilities that act on other abilities: doubling a trigger, cutting a cost, copying what is on the stack."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field, replace

from loopfinder.game.actions import is_mana_ability
from loopfinder.mechanics.bodies import MANY, Body, Cards, Option
from loopfinder.mechanics.events import causes, seen
from loopfinder.mechanics.resources import is_negative, pips, whom
from loopfinder.mechanics.transition import Transition, is_port, kind_of
from loopfinder.mechanics.wiring import Scope, Wiring
from loopfinder.oracle import ir


@dataclass
class Riders:
    """They are wired last, once the other abilities are known."""

    wiring: Wiring
    statics: list[tuple[Scope, ir.Static]] = field(default_factory=list)
    triggers: list[tuple[Transition, Body, Transition]] = field(default_factory=list)  # the event, whose, the effect
    activations: list[tuple[Transition, Body, ir.Activated]] = field(default_factory=list)
    casts: list[tuple[Transition, Body]] = field(default_factory=list)
    copiers: list[Scope] = field(default_factory=list)  # of abilities

    def wire(self) -> None:
        for scope, static in self.statics:
            match static:
                case ir.Retrigger(never=False):
                    events = {event for on in static.cause for event, _ in causes(self.wiring, scope, on)}
                    self._trigger_again(scope, static.of, events or None, False)
                case ir.EntersAsCopy():  # a second of the same card
                    self._trigger_again(scope, static.of, None, True)
                case ir.Discount() if "you" in whom(static.on.who):
                    self._discount(scope, static)
        for scope in self.copiers:
            self._copy_abilities(scope)

    def _trigger_again(self, scope: Scope, whose: ir.Subject, events: set[object] | None, cloned: bool) -> None:
        owners = _helpers_for(self.wiring.options(scope, whose))
        for trigger, body, main in self.triggers:
            if body not in owners or (events is not None and trigger.sees not in events):
                continue
            if not cloned or (_makes_mana(main) and "legendary" not in body.words and trigger.texts & body.cards):
                for helpers in owners[body]:
                    more = scope.texts | helpers
                    again = replace(trigger, cards=trigger.cards | scope.cards | more, texts=trigger.texts | more)
                    # It comes as well as the first, and never in its place.
                    trigger.gives["paid", trigger] = 1
                    again.sees, again.gives = ("paid", trigger), {r: 1 for r in trigger.gives if is_port(r)}
                    again.pick = (whose.key, body) if cloned else again.pick
                    self.wiring.keep(again)

    def _discount(self, scope: Scope, discount: ir.Discount) -> None:
        found = seen(self.wiring, scope, discount.on.what)
        owners = _helpers_for(
            self.wiring.spells(scope, found, discount.on.what) if discount.on.kind == "cast" else found
        )
        activations = [(main, body) for main, body, a in self.activations if discount.keyword in ("", a.keyword)]
        for main, body in self.casts if discount.on.kind == "cast" else activations:
            for helpers in owners.get(body, ()) if (saving := _saving(discount, main.pays)) else ():
                after = self._after(main, replace(scope, cards=scope.cards | helpers, texts=scope.texts | helpers))
                after.makes = saving
                if generic := saving.count("C"):  # several discounts share what there is to take off
                    main.gives["generic", main], after.needs["generic", main] = main.pays.count("*"), generic
                if discount.floor:  # a second such discount would find little left
                    main.gives["above the floor", main] = after.needs["above the floor", main] = 1

    def _copy_abilities(self, scope: Scope) -> None:
        mains = [main for main, body, a in self.activations if scope.that in (None, body) and not is_mana_ability(a)]
        mains += [] if scope.that else [trigger for trigger, _, _ in self.triggers]
        for main in (main for main in mains if (main.cards | scope.cards).bit_count() <= self.wiring.room.cards):
            again = self._after(main, scope)
            again.need(("again", scope.texts, scope.that))
            again.gives = {r: n for r, n in main.gives.items() if kind_of(r) not in _OF_THE_COST}

    def _after(self, main: Transition, scope: Scope) -> Transition:
        """A transition that can follow each firing of another."""
        main.gives["paid", main] = 1
        after = self.wiring.beside(main, ("paid", main))
        after.cards, after.texts, after.label = main.cards | scope.cards, main.texts | scope.texts, scope.label
        after.whole = True
        return after


_OF_THE_PRICE = ("paid", "generic", "above the floor")
_OF_THE_COST = (*_OF_THE_PRICE, "activate", "pays for", "tap", "dies", "leaves", "sacrifice", "again")


def _helpers_for(options: list[Option]) -> dict[Body, list[Cards]]:
    found: dict[Body, list[Cards]] = {}
    for body, helpers in options:
        found.setdefault(body, []).append(helpers)
    return found


def _makes_mana(main: Transition) -> bool:
    tokens = (r[1] for r in main.gives if isinstance(r, tuple) and r[0] == "create")
    return bool(main.makes) or any("treasure" in token.words for token in tokens)


def _saving(discount: ir.Discount, cost: str) -> str:
    if is_negative(discount.amount):
        return ""
    if not all(symbol.isdigit() for symbol in discount.symbols):
        return "".join((Counter(pips(discount.symbols)) & Counter(cost)).elements())
    amount = discount.amount if isinstance(discount.amount, int) else MANY
    return "C" * max(0, min(amount * len(pips(discount.symbols)), cost.count("*"), len(cost) - discount.floor))
