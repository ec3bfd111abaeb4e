"""What each effect needs and gives, for particular bodies."""

from __future__ import annotations

from loopfinder.mechanics.amounts import measure_sacrifice
from loopfinder.mechanics.bodies import MANY, Body
from loopfinder.mechanics.resources import (
    OPPONENTS,
    UNWANTED,
    after_casting,
    arrive_tapped,
    enter,
    enter_as_token,
    imprints_on_entering,
    least,
    lifts_the_legend_rule,
    most,
    move,
    pips,
    put_counters,
    to_players,
    untap,
    whom,
)
from loopfinder.mechanics.transition import Tie, Transition
from loopfinder.mechanics.wiring import Scope, Wiring
from loopfinder.mechanics.zones import origin_of
from loopfinder.oracle import ir
from loopfinder.oracle.vocabulary import CARD_TYPES, DOORS

LARGE_PAYMENT = 10  # of life: more than can simply be spent


def on_bodies(wiring: Wiring, main: Transition, scope: Scope, effect: ir.Effect, cost: bool) -> None:
    match effect:
        case ir.Sacrifice() | ir.Destroy():
            for part, body, _ in wiring.each(main, scope, effect.what, cost):
                move(part, body, "battlefield", "graveyard")
                part.give(
                    *([("sacrifice", body), ("card sacrifice", body)] if isinstance(effect, ir.Sacrifice) else [])
                )
                if cost and part is not main:
                    measure_sacrifice(part, scope, body)
            if isinstance(effect.what, ir.Choose) and effect.what.chooser is not ir.YOU:
                main.yields = main.yields or "gain"
        case ir.Discard(what=ir.SELF):
            move(main, scope.source, "hand", "graveyard")
        case ir.Discard(ir.Choose(ir.Filter(words=kinds))) if cost and kinds & CARD_TYPES:
            for part, body, _ in wiring.each(main, scope, effect.what, cost):
                move(part, body, "hand", "graveyard")
                part.give("discard")
        case ir.Discard():
            if cost and isinstance(effect.what, ir.Choose):
                main.need("card", least(effect.what.count))
                main.give("discard", "fuel", count=least(effect.what.count))
            else:
                main.give(port := wiring.port(), count=most(getattr(effect.what, "count", None)))
                discarding = wiring.add(scope)
                discarding.needs = {port: 1, "card": 1}
                discarding.give("discard", "fuel")
        case ir.Tap():
            for part, body, _ in wiring.each(main, scope, effect.what, cost):
                part.need(("tappable", body))
                part.give(("tap", body))
        case ir.Untap():
            for part, body, count in wiring.each(main, scope, effect.what, cost):
                untap(part, body, count)
                if body.prop and "land" not in body.words:
                    part.gives["untapped", body] = min(count, wiring.bodies.sources_among(effect.what, body))
                elif part is not main and "creature" in body.words and "haste" not in body.words:
                    part.stay |= body.cards  # a new object could not be tapped anyway (CR 302.6)
                if part is not main and _a_prop_would_do(
                    body, [one.body for one in wiring.options(scope, effect.what)]
                ):
                    del part.gives["tappable", body]
        case ir.Create(token=ir.Face() as face):
            token = wiring.bodies.tokens.get(face.key)
            if token and effect.who is not ir.OPPONENTS:
                enter(main, token, most(effect.count))
                main.give(("create", token), count=most(effect.count))
                if effect.tapped:
                    arrive_tapped(main, token)
                main.yields = main.yields or "gain"
        case ir.Create(token=ir.Subject() as model):
            _copy(wiring, main, scope, effect, model)
        case ir.AddCounters(on=ir.YOU):
            main.give(effect.kind, count=most(effect.count))
        case ir.RemoveCounters(on=ir.YOU):
            main.need(effect.kind, least(effect.count))
            wiring.x_is_paid_in |= {main: effect.kind} if cost and effect.count is ir.X else {}
        case ir.AddCounters():
            if effect.kind == "-1/-1" and cost and "creature" in scope.source.words:
                main.need(("without", scope.source, "-1/-1"))
            for part, body, _ in wiring.each(main, scope, effect.on, cost):
                put_counters(part, body, effect.kind, most(effect.count))
                part.give(*([("hurt", body)] if effect.kind[0] == "-" else []))
            main.yields = "harm" if effect.kind == "poison" else main.yields or "gain"
        case ir.RemoveCounters():
            for part, body, _ in wiring.each(main, scope, effect.on, cost):
                part.need(("counter", body, effect.kind), least(effect.count))
                part.give(*(("without", body, kind) for kind in UNWANTED if effect.kind in (kind, None)))
        case ir.MoveCounters(kind=str(kind)):
            on_bodies(wiring, main, scope, ir.RemoveCounters(kind, 1, effect.off), cost)
            on_bodies(wiring, main, scope, ir.AddCounters(kind, effect.count or ir.X, effect.on), cost)
        case ir.MatchCounters():
            on_bodies(wiring, main, scope, ir.AddCounters("+1/+1", ir.X, effect.on), cost)
        case ir.Proliferate():
            main.give("proliferate", "energy")
        case ir.Damage():
            _damage(wiring, main, scope, effect)
        case ir.Fight():
            _damage(wiring, main, scope, ir.Damage(ir.X, ir.Group((effect.one, effect.other))))
        case ir.Lasting(static=ir.Modify() as modify):
            if any(map(_shrinking, modify.changes)):
                for part, body, _ in wiring.each(main, scope, modify.what):
                    part.give(("hurt", body), count=max(_shrinking(change) for change in modify.changes))
        case ir.Lasting(static=ir.Rule(name="extra loyalty activations")):
            main.give(*(("use", body) for body in wiring.bodies.all if "planeswalker" in body.words))
        case ir.Door(unlock=False):
            main.give(*(("use", body) for body in wiring.bodies.all if "room" in body.words))
        case ir.Attach():
            main.give(*(("attach", one.body) for one in wiring.options(scope, effect.what)))
        case ir.Mark():
            for part, body, _ in (
                wiring.each(main, scope, effect.on) if effect.name in wiring.bodies.spent_marks else ()
            ):
                (part.need if cost and effect.most == 0 else part.give)(("mark", body, effect.name))
        case ir.Copy() | ir.Cast():
            if isinstance(effect, ir.Copy) and copies_an_ability(scope, effect):
                main.give(("again", scope.texts, scope.that))
            if scope.event != "activate":
                _spell_again(wiring, main, scope, effect)
        case ir.TurnFace(up=True):
            for part, body, _ in wiring.each(main, scope, effect.what):
                part.give(("face up", body))


def _a_prop_would_do(body: Body, options: list[Body]) -> bool:
    """In place of a token that is only tapped to pay for things and untapped again."""
    if body.is_card or any(not isinstance(ability, ir.Keyword) for ability in body.face.abilities):
        return False
    return any(other.prop and body.words & CARD_TYPES == other.face.words for other in options)


def copies_an_ability(scope: Scope, copy: ir.Copy) -> bool:
    filters = (node for node in copy.what.nodes if isinstance(node, ir.Filter))
    return scope.event == "activate" or any("ability" in wanted.words for wanted in filters)


def _copy(wiring: Wiring, main: Transition, scope: Scope, effect: ir.Create, model: ir.Subject) -> None:
    hasty = ir.Keyword("haste") in (*effect.nodes, *scope.source.face.nodes)
    retyped = any(isinstance(change, ir.Becomes) and "legendary" in change.lose for change in effect.changes)
    in_play = model is ir.HOST or (
        isinstance(model, ir.Target) and model.count == 1 and getattr(model.of, "zone", "") == "battlefield"
    )
    for part, body, _ in wiring.each(main, scope, model):
        if body.is_permanent and not (in_play and _is_just_what_it_copies(body.face)):
            count = most(effect.count)
            enter_as_token(part, body, count)
            part.give(("create", body), ("twin", body), *([("untapped", body)] if hasty else []), count=count)
            if any(isinstance(change, ir.Becomes) and "creature" in change.lose for change in effect.changes):
                wiring.beside(part).give(("without", body, "-1/-1"))  # counters do it no harm
            if "legendary" in body.face.words and not retyped:
                part.give(("dies", body), ("leaves", body), ("legendary", body))
    main.yields = main.yields or "gain"


@ir.per_node
def _is_just_what_it_copies(face: ir.Face) -> bool:
    """It is a clone, and to copy it is no more use than to copy its model (CR 707.3)."""
    changes = (change for node in face.nodes if isinstance(node, ir.EntersAsCopy) for change in node.changes)
    retyped = any(isinstance(one, ir.Becomes) and (one.lose or one.gain & CARD_TYPES) for one in changes)
    return face.is_clone and not retyped and not lifts_the_legend_rule(face)


def _damage(wiring: Wiring, main: Transition, scope: Scope, effect: ir.Damage) -> None:
    source = next((option.body for option in wiring.options(scope, effect.source)), scope.source)
    main.give(("deals", source))
    for who in whom(effect.to):
        main.give(("deals", source, who), count=OPPONENTS if effect.to is ir.OPPONENTS else 1)
        main.yields = "harm" if who == "opponent" else main.yields
    to_players(main, effect.to, "damage", "lose life")
    for part, body, _ in wiring.each(main, scope, effect.to):
        part.give(("damage", body))
        part.give(("hurt", body), count=most(effect.amount))


def _spell_again(wiring: Wiring, main: Transition, scope: Scope, effect: ir.Copy | ir.Cast) -> None:
    times = most(effect.times) if isinstance(effect, ir.Copy) else 1
    imprint = [n for n in scope.source.face.nodes if isinstance(n, ir.Move) and n.to == "exile"]
    what = imprint[0].what if imprint and ir.LINKED in effect.what.nodes else effect.what
    for part, body, _ in wiring.each(main, scope, what):
        if isinstance(effect, ir.Cast):
            part.give(("cast", body))
            part.casts = body
            if ir.LINKED in effect.what.nodes and imprints_on_entering(scope.source.face):
                part.tie, part.stay = Tie(scope.source.cards, body), scope.source.cards
            part.pays += "" if effect.free else pips(body.face.cost or ())
            if not effect.copy:
                origin = origin_of(wiring, scope, what, "battlefield")
                move(part, body, origin, "exile" if effect.then_exile else after_casting(body.face))
        else:
            part.give(("copy", body), count=times)
            part.copies = body if isinstance(what, ir.Target) else None
        if body.is_permanent and (isinstance(effect, ir.Copy) or effect.copy):
            enter_as_token(part, body, times)  # CR 707.10f
        else:
            part.give(("resolves", body), count=times)


def _shrinking(change: ir.Change) -> int:
    if not isinstance(change, ir.Pump):
        return 0
    negative = any(
        isinstance(node, ir.Arithmetic) and (node.op == "-" or -1 in (node.left, node.right)) for node in change.nodes
    )
    return max(0, -change.toughness) if isinstance(change.toughness, int) else MANY * negative


def on_players(main: Transition, scope: Scope, effect: ir.Effect, cost: bool) -> None:
    match effect:
        case ir.PayMana():
            main.pays += pips(effect.symbols)
            main.chosen = True
        case ir.AddMana():
            main.makes += "".join(colors if len(colors) == 1 else "*" for colors in effect.mana) * most(effect.times)
        case ir.AddManaLike():
            main.makes += "*" * (5 if effect.how == "each color" else most(effect.times))
        case ir.GainLife():
            main.give("gain life")
            main.give("life", count=most(effect.amount) if isinstance(effect.amount, int) else 5 * MANY)
            main.yields = main.yields or "gain"
        case ir.LoseLife():
            if cost and least(effect.amount) >= LARGE_PAYMENT:
                main.need("life", least(effect.amount))
            to_players(main, effect.who, "lose life")
            main.yields = "harm" if "opponent" in whom(effect.who) else main.yields
        case ir.Draw():
            to_players(main, effect.who, "draw", count=most(effect.count))
            main.give(*(["card"] if "you" in whom(effect.who) else []), count=most(effect.count))
            main.yields = main.yields or "gain"
        case ir.Mill():
            to_players(main, effect.who, "mill", count=most(effect.count))
            main.give(*(["fuel"] if "you" in whom(effect.who) else []), count=most(effect.count))
            main.yields = "harm" if "opponent" in whom(effect.who) else main.yields or "gain"
        case ir.Action():
            main.give(("action", effect.name), *(["fuel"] if effect.name == "surveil" else []))
        case ir.Venture():  # a little of what the rooms give
            main.give(("action", "venture"), ("action", "complete dungeon"), "gain life", ("lose life", "opponent"))
            main.makes += "*"
            main.yields = main.yields or "gain"
        case ir.Door(unlock=True):
            doors = [effect.door] if effect.door else DOORS
            main.give(*(("action", f"unlock {door}") for door in doors), ("action", "fully unlock"))
        case ir.ExtraCombat():
            main.give("combat")
        case ir.ExtraTurn() if not any(isinstance(node, ir.Lose) for node in scope.source.face.nodes):
            main.give("turn", "combat", "card", ("draw", "you"))
            main.makes += "*" * MANY
        case ir.Win() | ir.Lose():
            main.yields = "harm"
