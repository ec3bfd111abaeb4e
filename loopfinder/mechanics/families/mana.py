"""These rows are for making and paying mana."""

from __future__ import annotations

from collections.abc import Iterator

from loopfinder.mechanics.bodies import MANY
from loopfinder.mechanics.events import of_bodies, seen
from loopfinder.mechanics.prop_kinds import PropKinds, of_every_color
from loopfinder.mechanics.props import Prop, Use
from loopfinder.mechanics.registry import Hint, scales, suggests_props, told, unwired, watches, wires, wires_rule
from loopfinder.mechanics.resources import most, pips
from loopfinder.mechanics.wiring import Scope, Site, Wiring
from loopfinder.oracle import ir

_LIFE_FOR_MANA = 2  # CR 107.4f

unwired(ir.PayManaCost, because="The casting of a spell puts the printed cost in its place.", hints=Hint.PAYMENT)
unwired("keep mana", because="Mana is balanced over a whole pass, whatever phases it has.")
unwired("least mana", "no mana for this spell", because="It only makes a cost harder to pay, which a search finds out.")
watches("mana")(of_bodies)
told("mana", words="")


@wires(ir.PayMana, Hint.PAYMENT)
def pay_mana(at: Site, effect: ir.PayMana) -> None:
    at.main.pays += pips(effect.symbols)
    at.main.chosen = True


@wires(ir.AddMana, Hint.HARMLESS)
def add_mana(at: Site, effect: ir.AddMana) -> None:
    at.main.makes += "".join(colors if len(colors) == 1 else "*" for colors in effect.mana) * _times(at, effect.times)


def _times(at: Site, amount: ir.Amount) -> int:
    """Mana by the greatest power is no more than the deck's largest creature gives, with a little help."""
    match amount:
        case ir.Stat("power" | "toughness" as name, ir.Filter() as among):
            sizes = (body.size if body.prop else getattr(body.face, name) or 0 for body, _ in at.options(among))
            return min(MANY, max(sizes, default=0) + 1)
    return most(amount)


@wires(ir.AddManaLike)
def add_mana_like(at: Site, effect: ir.AddManaLike) -> None:
    at.main.makes += "*" * (len("WUBRG") if effect.how == "each color" else most(effect.times))


@scales("mana")
def more_mana(wiring: Wiring, scope: Scope, scale: ir.Scale) -> None:
    for one in seen(wiring, scope, scale.on.what):
        adds = [node for node in one.body.face.nodes if isinstance(node, ir.AddMana)]
        made = max((len(add.mana) * most(add.times) for add in adds), default=1)
        wiring.add(scope, one, ("mana", one.body)).makes = "*" * made * (scale.times - 1)


@wires_rule("mana as any color")
def mana_as_any_color(wiring: Wiring, scope: Scope, rule: ir.Rule) -> None:
    filtering = wiring.add(scope)
    filtering.pays = filtering.makes = "*"


@wires_rule("life for mana")
def life_for_mana(wiring: Wiring, scope: Scope, rule: ir.Rule) -> None:
    paying = wiring.add(scope)
    paying.makes = rule.detail
    paying.need("life", _LIFE_FOR_MANA)
    paying.give(("lose life", "you"))


@suggests_props(ir.AddManaLike)
def props_to_imitate(kinds: PropKinds, node: ir.AddManaLike) -> Iterator[Prop]:
    if node.how in ("each color", "any color"):
        yield from of_every_color(node.of, apart=node.how == "each color")
    elif node.how == "could produce":
        yield from kinds.lands(2, Use.BOOST)
