"""These rows are for damage."""

from __future__ import annotations

from collections.abc import Iterator

from loopfinder.mechanics.bodies import Option
from loopfinder.mechanics.events import Cause, seen
from loopfinder.mechanics.registry import Hint, Size, responds_to, sized, unwired, watches, wires
from loopfinder.mechanics.resources import OPPONENTS, most, to_players, whom
from loopfinder.mechanics.sizes import EVERYONE
from loopfinder.mechanics.wiring import Scope, Site, Wiring
from loopfinder.oracle import ir

_INFECT = Size("infect", ir.THAT_MUCH, ("damage",))

unwired(ir.Toxic, because="The graph does not follow combat damage beyond there being a combat.")
unwired(
    "damage as though infect", "damage as though wither", "no prevention", "damage by toughness", "damage stays",
    because="Damage is taken to harm whatever it is dealt to, in whichever form.",
)  # fmt: skip


@wires(ir.Damage, Hint.HARMS | Hint.ELIMINATES)
def damage(at: Site, effect: ir.Damage) -> None:
    main = at.main
    source = next((option.body for option in at.options(effect.source)), at.scope.source)
    main.give(("deals", source))
    for who in whom(effect.to):
        main.give(("deals", source, who), count=OPPONENTS if effect.to is ir.OPPONENTS else 1)
    if "opponent" in whom(effect.to):
        at.harms()
    to_players(main, effect.to, "damage", "lose life")
    for part, body, _ in at.wiring.each(main, at.scope, effect.to):
        part.give(("damage", body))
        part.give(("hurt", body), count=most(effect.amount))


@sized(ir.Damage)
def damage_dealt(effect: ir.Damage) -> Iterator[Size]:
    if _reaches_opponents(effect.to):
        yield Size("damage", effect.amount, to_all=effect.to in EVERYONE)


def _reaches_opponents(subject: ir.Subject) -> bool:
    players = (*EVERYONE, ir.THAT_PLAYER, ir.DEFENDER, ir.CHOSEN_PLAYER, ir.HOST)
    if isinstance(subject, ir.Target | ir.Choose):
        return _reaches_opponents(subject.of)
    if isinstance(subject, ir.Group):
        return any(map(_reaches_opponents, subject.members))
    return subject in players or isinstance(subject, ir.ControllerOf | ir.OwnerOf)


@wires(ir.Fight)
def fight(at: Site, effect: ir.Fight) -> None:
    damage(at, ir.Damage(ir.X, ir.Group((effect.one, effect.other))))


@watches("damage")
def damage_events(wiring: Wiring, scope: Scope, on: ir.On) -> Iterator[Cause]:
    if "combat" in on.detail:
        yield "combat", Option(scope.source)
    elif on.source:
        recipients = whom(on.what or on.who) if on.what or on.who else []
        for one in seen(wiring, scope, on.source):
            yield from ((("deals", one.body, who), one) for who in recipients)
            if not recipients:
                yield ("deals", one.body), one
    else:
        yield from ((("damage", who), None) for who in whom(on.what or on.who))
        yield from ((("damage", one.body), one) for one in seen(wiring, scope, on.what))


@responds_to("damage")
def damage_seen(on: ir.On) -> tuple[str, ...]:
    return () if ir.YOU in (on.what, on.who) or on.source is ir.SELF else ("damage",)


@sized(ir.Toxic)
def toxic_poison(toxic: ir.Toxic) -> Iterator[Size]:
    yield Size("poison", toxic.count)


@sized(ir.Keyword)
def infect(ability: ir.Keyword) -> Iterator[Size]:
    if ability.name == "infect":
        yield _INFECT


@sized("damage as though infect")
def as_though_infect(rule: ir.Rule) -> Iterator[Size]:
    yield _INFECT
