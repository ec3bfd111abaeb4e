"""Prints the IR as compact text, and lists the parts of it that were not understood."""

from dataclasses import MISSING, fields

from loopfinder.oracle import ir, vocabulary
from loopfinder.oracle.text import GRANTER, SELF

_FAMILIES = {
    "card-types": vocabulary.CARD_TYPES, "colors": vocabulary.COLORS, "creature-types": vocabulary.CREATURE_TYPES,
    "land-types": vocabulary.LAND_TYPES, "artifact-types": vocabulary.ARTIFACT_TYPES,
    "enchantment-types": vocabulary.ENCHANTMENT_TYPES, "planeswalker-types": vocabulary.PLANESWALKER_TYPES,
}  # fmt: skip


def unread(node: ir.Node) -> list[str]:
    """Give the text of every `Unread` and `Opaque` in a card, face or ability."""
    if isinstance(node, ir.Card):
        return [text for face in node.faces for text in unread(face)]
    name = node.name if isinstance(node, ir.Face) else SELF
    texts = (part.text for part in node.nodes if isinstance(part, ir.Unread | ir.Opaque))
    return [text.replace(SELF, name).replace(GRANTER, name) for text in texts]


def show(node: object) -> str:
    """Print a node on one line, without its defaults. A card or face has a line for each ability."""
    if isinstance(node, ir.Card):
        return "\n".join(show(face) for face in node.faces)
    if isinstance(node, ir.Face):
        return "\n  ".join([_heading(node), *map(_inline, node.abilities)])
    return _inline(node)


def _heading(face: ir.Face) -> str:
    cost = "".join(f"{{{symbol}}}" for symbol in face.cost or ())
    size = "" if face.power is None else f"{face.power}/{face.toughness}"
    loyalty = "" if face.loyalty is None else f"loyalty {face.loyalty}"
    return " ".join(filter(None, (face.name, cost, _inline(face.words), size, loyalty)))


def _inline(node: object) -> str:
    match node:
        case ir.Ref(name) | ir.Variable(name):
            return name.upper().replace(" ", "_")
        case ir.Face():
            return f"Token({' '.join([_heading(node), *map(_inline, node.abilities)])})"
        case ir.Filter():
            return _filter(node)
        case ir.Compare(left, op, right) | ir.Arithmetic(op, left, right):
            return f"({_inline(left)} {op} {_inline(right)})"
        case ir.Unread(activated):
            return f"Unread({node.text!r}{', activated' if activated else ''})"
        case ir.Opaque(text):
            return f"Opaque({text!r})"
        case ir.Node():
            return f"{type(node).__name__}({', '.join(_arguments(node))})"
        case tuple():
            return f"[{', '.join(map(_inline, node))}]"
        case frozenset():
            return "{" + " ".join(_abbreviated(node)) + "}"
    return str(node) if node != "" else "''"


def _arguments(node: ir.Node, skip: tuple[str, ...] = ()) -> list[str]:
    shown = []
    for field in sorted(fields(node), key=lambda field: field.kw_only is True):
        value = getattr(node, field.name)
        if not field.compare or field.name in skip or (value == field.default and type(value) is type(field.default)):
            continue
        if field.default is MISSING:
            shown.append(_inline(value))
        else:
            shown.append(field.name if value is True else f"{field.name}={_inline(value)}")
    return shown


def _filter(node: ir.Filter) -> str:
    words = [*sorted(node.words), *(f"non-{word}" for word in sorted(node.without))]
    if node.either:
        words.append("|".join(map(_filter, node.either)))
    return f"<{' '.join([*words, *_arguments(node, ('words', 'without', 'either'))])}>"


def _abbreviated(words: frozenset[str]) -> list[str]:
    """Most of a family of words is shown as the family, less what is missing."""
    shown = []
    for name, family in _FAMILIES.items():
        if len(family - words) * 3 < len(family):
            shown.append("".join([f"*{name}", *(f"-{word}" for word in sorted(family - words))]))
            words -= family
    return [*sorted(words), *shown]
