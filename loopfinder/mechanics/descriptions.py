"""Says whether a body could fit a description, and what a card's text could change to make it fit."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple, get_args

from loopfinder.game.layers import cost_value
from loopfinder.game.meaning import COMPARISONS
from loopfinder.oracle import ir
from loopfinder.oracle import vocabulary as words

if TYPE_CHECKING:
    from loopfinder.mechanics.bodies import Body

CREATURE = ir.Filter(frozenset({"creature"}))
FIXED_WORDS = words.CARD_TYPES | words.SUPERTYPES | words.COLORS | {"token", "permanent", "historic", "colorless"}
FIXED_WORDS |= (
    words.CREATURE_TYPES | words.ARTIFACT_TYPES | words.ENCHANTMENT_TYPES | words.LAND_TYPES | words.SPELL_TYPES
)
FIXED_WORDS |= {"ability", "multicolored", "commander", "flying", "defender", "face-down", "blocking"}
_RESIZED = "resized"  # among a body's words: a static ability changes its power and toughness


class Retyping(NamedTuple):
    """Some text could change the words of some objects."""

    whom: ir.Subject
    gain: frozenset[str]
    lose: frozenset[str] = frozenset()
    of_copies: bool = False  # it changes the token copies that it makes of them, and never the cards

    def helps(self, wanted: ir.Filter) -> bool:
        asked, barred = _words_of(wanted)
        return bool(self.gain & asked or self.lose & barred) and wanted.zone in (None, *_zones(self.whom))


@ir.per_node
def _words_of(wanted: ir.Filter) -> tuple[set[str], set[str]]:
    """Give the words that could help an object fit, and those that could keep it from fitting."""
    filters = [node for node in wanted.nodes if isinstance(node, ir.Filter)]
    asked = {word for one in filters for word in one.words}
    if any(map(_asks_an_exact_power, wanted.tests)):
        asked.add(_RESIZED)
    if "multicolored" in asked:
        asked |= words.COLORS
    # To lose a card type mostly ends what an object was wanted for.
    return asked, {word for one in filters for word in one.without} - words.CARD_TYPES - words.COLORS


@ir.per_node
def retypings_of(face: ir.Face) -> list[Retyping]:
    named = next((node.what for node in face.nodes if isinstance(node, ir.Name)), "creature type")
    chosen = {"color": words.COLORS, "basic land type": words.BASIC_LAND_TYPES}.get(named, words.CREATURE_TYPES)
    meant: dict[ir.Subject, ir.Subject] = {ir.HOST: CREATURE}
    found = []
    for node in face.nodes:
        match node:
            case ir.Enchant(ir.Filter(zone="battlefield") as hosts):
                meant[ir.HOST] = hosts
            case ir.Triggered((ir.On("move", ir.Filter() as entering, to="battlefield"),)):
                meant[ir.THAT] = entering
            case ir.While(what):
                meant[ir.EACH] = what
            case ir.Triggered():
                meant.pop(ir.THAT, None)
            case ir.Modify(whom, changes) | ir.Enters(whom, changes=changes):
                for one in _of_types(changes):
                    gain = one.gain | chosen if "chosen" in one.gain else one.gain
                    found.append(Retyping(meant.get(whom, whom), gain, one.lose))
            case ir.Create(ir.Target(ir.Filter() as model), changes=changes):
                found += _for_copies(replace(model, zone="battlefield"), changes)
            case ir.Create(ir.HOST, changes=changes):
                found += _for_copies(meant[ir.HOST], changes)
            case ir.EntersAsCopy(model) if gain := model.words & words.CARD_TYPES - face.words:
                found.append(Retyping(ir.SELF, gain))
    for ability in face.abilities:
        match ability:
            case ir.Modify(ir.Filter() as whom, changes) if any(isinstance(c, ir.BaseSize | ir.Pump) for c in changes):
                found.append(Retyping(whom, frozenset({_RESIZED})))
    return found


def _of_types(changes: Iterable[ir.Change]) -> list[ir.Becomes]:
    return [change for change in changes if isinstance(change, ir.Becomes)]


def _for_copies(models: ir.Subject, changes: Iterable[ir.Change]) -> list[Retyping]:
    return [
        Retyping(models, one.gain & words.CARD_TYPES, one.lose & words.SUPERTYPES, True) for one in _of_types(changes)
    ]


@ir.per_node
def in_any_zone(wanted: ir.Filter) -> ir.Filter:
    return replace(wanted, zone=None)


def retypes(ability: ir.Ability) -> bool:
    return isinstance(ability, ir.Modify) and any(isinstance(one, ir.Becomes) and one.gain for one in ability.changes)


@ir.per_node
def _zones(whom: ir.Subject) -> set[str | None]:
    """Give the zones in which a change to these objects applies. One that names none applies everywhere."""
    zones: set[str | None] = {node.zone for node in whom.nodes if isinstance(node, ir.Filter)} or {"battlefield"}
    return set(get_args(ir.Zone)) if None in zones else zones


def reaches(changer: Body, whom: ir.Subject, body: Body, found: frozenset[str]) -> bool:
    if isinstance(whom, ir.Group):
        return any(reaches(changer, member, body, found) for member in whom.members)
    if isinstance(whom, ir.Target | ir.Choose):
        whom = whom.of
    if isinstance(whom, ir.Filter):
        return body.is_permanent and could_be(whom, body, found)
    return body is changer and whom is ir.SELF


def _asks_an_exact_power(test: ir.Condition) -> bool:
    match test:
        case ir.Compare(ir.Stat("power", ir.CANDIDATE), "==", int()):
            return True
    return False


def could_be(wanted: ir.Filter, body: Body, found: frozenset[str]) -> bool:
    surely = body.face.words if body.prop else found
    if (
        not wanted.words & FIXED_WORDS <= found
        or wanted.without & surely
        or ("card" in wanted.words and "token" in found)
    ):
        return False
    if wanted.either and not any(could_be(one, body, found) for one in wanted.either):
        return False
    for test in wanted.tests:
        match test:
            case ir.Compare(_, _, power) if _asks_an_exact_power(test) and not body.prop:
                if body.face.power != power and _RESIZED not in found:
                    return False
            case ir.Compare(ir.Stat(name="mana value" | "power" as name, of=ir.CANDIDATE), op, int(limit)):
                value = cost_value(body.face.cost or ()) if name == "mana value" else body.face.power or 0
                can_grow = body.prop or name == "power"
                if not COMPARISONS[op](value, limit) and (op[0] == "<" or not can_grow):
                    return False
            case ir.Not(ir.Is(ir.CANDIDATE, ir.Filter(either=(), tests=()) as barred)) if barred.words:
                if barred == ir.Filter(barred.words, zone=barred.zone) and barred.words <= surely:
                    return False
    return True


def compares(wanted: ir.Filter, body: Body, that: Body) -> bool:
    """Say whether a body passes a test such as "with lesser mana value", against the object of the trigger's event."""
    if that.face.is_clone:  # it has the values of whatever it copied
        return True
    for test in wanted.tests:
        match test:
            case ir.Compare(ir.Stat("mana value", ir.CANDIDATE), op, ir.Stat("mana value", ir.THAT)):
                return bool(COMPARISONS[op](cost_value(body.face.cost or ()), cost_value(that.face.cost or ())))
            case ir.Shares("card type" | "permanent type", ir.CANDIDATE, ir.THAT):
                return bool(body.words & that.words & words.CARD_TYPES)
    return True
