"""The objects that a deck can have in play, and which of them a description could ever mean."""

from __future__ import annotations

import operator
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from loopfinder.game.layers import cost_value
from loopfinder.oracle import ir
from loopfinder.oracle import vocabulary as words

Cards = int  # a set of the deck's cards, one bit each

_TAP_FOR_ANY = ir.Activated((), (ir.AddMana(("WUBRG",)),), symbol="T", text="{T}: Add one mana of any color.")
_PROPS = (
    ir.Face("a basic land", frozenset({"basic", "land"}) | words.BASIC_LAND_TYPES, abilities=(_TAP_FOR_ANY,)),
    ir.Face("a mana rock", frozenset({"artifact"}), abilities=(_TAP_FOR_ANY,)),
    ir.Face("a mana creature", frozenset({"creature"}), None, 1, 1, abilities=(_TAP_FOR_ANY,)),
)
_FIXED = words.CARD_TYPES | words.SUPERTYPES | words.COLORS | {"token", "permanent", "historic", "colorless"}
_FIXED |= words.CREATURE_TYPES | words.ARTIFACT_TYPES | words.ENCHANTMENT_TYPES | words.LAND_TYPES | words.SPELL_TYPES
_FIXED |= {"ability", "multicolored", "commander", "flying", "defender", "face-down", "blocking"}
_TWO_FACED = ("modal_dfc", "adventure", "split", "transform")
_COMPARE = {"<": operator.lt, "<=": operator.le, "==": operator.eq, ">=": operator.ge, ">": operator.gt}


@dataclass(frozen=True, eq=False)
class Body:
    """A card, a kind of token or a prop. A token copy counts as the card that it copies."""

    face: ir.Face
    words: frozenset[str]
    cards: Cards = 0
    prop: bool = False

    @property
    def is_permanent(self) -> bool:
        return "permanent" in self.words

    def __repr__(self) -> str:
        return self.face.name


def _derived(found: frozenset[str]) -> frozenset[str]:
    colors = len(found & words.COLORS)
    states = {
        "permanent": bool(found & words.PERMANENT_TYPES),
        "historic": bool(found & {"artifact", "legendary", "saga"}),
        "colorless": colors == 0,
        "multicolored": colors > 1,
    }
    return found | {word for word, true in states.items() if true}


def _body(face: ir.Face, cards: Cards = 0, more: frozenset[str] = frozenset(), prop: bool = False) -> Body:
    found = face.words | more | {ability.name for ability in face.abilities if isinstance(ability, ir.Keyword)}
    return Body(face, _derived(found | words.CREATURE_TYPES if "changeling" in found else found), cards, prop)


class Bodies:
    def __init__(self, cards: Sequence[ir.Card], commanders: Cards) -> None:
        self.all = [
            _body(face, 1 << bit, frozenset({"commander"} if commanders >> bit & 1 else ()))
            for bit, card in enumerate(cards)
            if "basic" not in card.faces[0].words
            for face in (card.faces if card.layout in _TWO_FACED else card.faces[:1])
        ]
        faces = [node for body in self.all for node in body.face.nodes[1:] if isinstance(node, ir.Face)]
        self.tokens = {face.key: _body(face, more=frozenset({"token"})) for face in faces}
        self.all += [*self.tokens.values(), *(_body(face, prop=True) for face in _PROPS)]
        self._retypings = [
            (body, node.what, change.gain)
            for body in self.all
            for node in body.face.nodes
            if isinstance(node, ir.Modify) and body.cards
            for change in node.changes
            if isinstance(change, ir.Becomes) and change.gain
        ]
        self.copiers = [body.cards for body in self.all if any(map(_copies, body.face.nodes)) and body.cards]
        self._found: dict[int, list[tuple[Body, Cards]]] = {}

    def fitting(self, wanted: ir.Filter) -> list[tuple[Body, Cards]]:
        """Each body that could fit, with any card that it takes to make it fit."""
        if wanted.key not in self._found:
            self._found[wanted.key] = list(self._fitting(wanted))
        return self._found[wanted.key]

    def _fitting(self, wanted: ir.Filter) -> Iterator[tuple[Body, Cards]]:
        if ir.OPPONENTS in (wanted.controller, wanted.owner) or wanted.controller is ir.DEFENDER:
            return
        asked = {word for node in wanted.nodes if isinstance(node, ir.Filter) for word in node.words}
        helpful = [entry for entry in self._retypings if entry[2] & asked or "chosen" in entry[2]]
        for body in self.all:
            if wanted.zone == "battlefield" and not body.is_permanent:
                continue
            if wanted.zone not in ("battlefield", None) and not body.cards:
                continue
            if _could_be(wanted, body, body.words):
                yield body, body.cards
                continue
            for changer, whom, gain in helpful:
                gained = words.CREATURE_TYPES if "chosen" in gain else gain
                if _reaches(changer, whom, body) and _could_be(wanted, body, _derived(body.words | gained)):
                    yield body, body.cards | changer.cards


def _copies(node: ir.Node) -> bool:
    return isinstance(node, ir.EntersAsCopy) or (isinstance(node, ir.Create) and isinstance(node.token, ir.Target))


def _reaches(changer: Body, whom: ir.Subject, body: Body) -> bool:
    if isinstance(whom, ir.Group):
        return any(_reaches(changer, member, body) for member in whom.members)
    if isinstance(whom, ir.Target | ir.Choose):
        whom = whom.of
    if isinstance(whom, ir.Filter):
        return body.is_permanent and _could_be(whom, body, body.words)
    return body is changer if whom is ir.SELF else whom is ir.HOST and "creature" in body.words


def _could_be(wanted: ir.Filter, body: Body, found: frozenset[str]) -> bool:
    if not wanted.words & _FIXED <= found or wanted.without & found or ("card" in wanted.words and "token" in found):
        return False
    if wanted.either and not any(_could_be(one, body, found) for one in wanted.either):
        return False
    for test in wanted.tests:
        match test:
            case ir.Compare(ir.Stat(name="mana value" | "power" as name, of=ir.CANDIDATE), op, int(limit)):
                value = cost_value(body.face.cost or ()) if name == "mana value" else body.face.power or 0
                if not _COMPARE[op](value, limit) and (name == "mana value" or op[0] == "<"):
                    return False
    return True


def compares(wanted: ir.Filter, body: Body, that: Body | None) -> bool:
    """Whether a body passes a test such as "with lesser mana value", against the object of the trigger's event."""
    for test in wanted.tests if that else ():
        match test:
            case ir.Compare(ir.Stat("mana value", ir.CANDIDATE), op, ir.Stat("mana value", ir.THAT)) if that:
                return bool(_COMPARE[op](cost_value(body.face.cost or ()), cost_value(that.face.cost or ())))
    return True
