"""Reads the starter pool, whose form is described at the top of `cards/starter.txt`."""

import re
from collections.abc import Iterator

from loopfinder.errors import InputError
from loopfinder.sources.card import OracleCard, OracleFace
from loopfinder.sources.colors import colors_of_cost, identity_of, in_order
from loopfinder.sources.packaged import packaged

_EXTRA = re.compile(r"(colors|identity) ([WUBRGC]+)|(layout) (\w+)|(game changer|banned|not legal)()")


def starter_cards() -> Iterator[OracleCard]:
    """Give the starter pool's cards in the file's order, which is by role."""
    return parse_starter(packaged("starter.txt").read_text("utf-8"))


def parse_starter(text: str) -> Iterator[OracleCard]:
    cards: list[list[list[str]]] = []  # Each card's faces, and each face's heading and rules lines.
    for line in text.splitlines():
        if not line.strip() or line.startswith("#"):
            continue
        if cards and line[0].isspace():
            cards[-1][-1].append(line.strip())
        elif cards and line.startswith("// "):
            cards[-1].append([line.removeprefix("// ")])
        else:
            cards.append([[line]])
    return map(_card, cards)


def _card(parts: list[list[str]]) -> OracleCard:
    read = [_face(heading, "\n".join(rules)) for heading, *rules in parts]
    faces = tuple(face for face, _ in read)
    extras = {key: value for _, stated in read for key, value in stated.items()}
    return OracleCard(
        name=" // ".join(face.name for face in faces),
        faces=faces,
        layout=extras.get("layout", "normal"),
        color_identity=in_order(extras["identity"]) if "identity" in extras else identity_of(faces),
        legality="banned" if "banned" in extras else "not_legal" if "not legal" in extras else "legal",
        game_changer="game changer" in extras,
    )


def _face(heading: str, text: str) -> tuple[OracleFace, dict[str, str]]:
    fields = [field.strip() for field in heading.split("|")]
    if not 3 <= len(fields) <= 5:
        raise InputError(f"starter pool: expected 'Name | cost | type line | size | extras', not {heading!r}")
    name, cost, type_line, size, stated = fields + [""] * (5 - len(fields))
    extras = dict(_extra(extra.strip(), name) for extra in stated.split(",") if extra)
    power, slash, toughness = size.partition("/")
    face = OracleFace(
        name=name,
        mana_cost=cost,
        type_line=type_line,
        text=text,
        power=power if slash else None,
        toughness=toughness if slash else None,
        loyalty=size if size and not slash else None,
        colors=in_order(extras["colors"]) if "colors" in extras else colors_of_cost(cost, text),
    )
    return face, extras


def _extra(extra: str, name: str) -> tuple[str, str]:
    if not (match := _EXTRA.fullmatch(extra)):
        raise InputError(f"starter pool: {name} has an unknown extra, {extra!r}")
    key, value = (group for group in match.groups() if group is not None)
    return key, value
