"""Reads the starter pool and cards typed like it, whose form is described at the top of `cards/starter.txt`."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from loopfinder.errors import InputError
from loopfinder.sources.card import OracleCard, OracleFace
from loopfinder.sources.colors import colors_of_cost, identity_of, in_order
from loopfinder.sources.packaged import packaged

_EXTRA = re.compile(r"(colors|identity) ([WUBRGC]+)|(layout) (\w+)|(game changer|banned|not legal)()")
_ROW = re.compile(r"\s*\d+([-—–]\d+|\+)?\s*\|")  # of a die's table, or a Spacecraft's
_COST = re.compile(r"(\{(\d{1,7}|[WUBRGCSXYZ]|[2WUBRGC]/[WUBRGP](/P)?)\})*")
_TYPE = re.compile(
    r"legendary|basic|snow|world|artifact|battle|creature|enchantment|instant|kindred|tribal|land|planeswalker|sorcery"
)
_SIZE = re.compile(r"([-+*X\d]{1,7}(/[-+*X\d]{1,7})?)?")
_DASH = re.compile(r"\s+[-–]+\s+|\s*—\s*")


class _Part(NamedTuple):
    line: int
    heading: str
    rules: list[str]


def starter_cards() -> Iterator[OracleCard]:
    """Give the starter pool's cards in the file's order, which is by role."""
    return parse_starter(packaged("starter.txt").read_text("utf-8"))


def parse_starter(text: str) -> Iterator[OracleCard]:
    """Rules text need not be indented, unless a blank line comes before it."""
    cards: list[list[_Part]] = []
    for number, (before, line) in enumerate(pairwise(["", *text.splitlines()]), 1):
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        is_heading = not _ROW.match(line) if "|" in line else not (before.strip() or line[0].isspace())
        if cards and not is_heading:
            cards[-1][-1].rules.append(line.strip())
        elif cards and line.lstrip().startswith("//"):
            cards[-1].append(_Part(number, line.lstrip().removeprefix("//"), []))
        else:
            cards.append([_Part(number, line, [])])
    return map(_card, cards)


def _card(parts: list[_Part]) -> OracleCard:
    read = []
    for number, heading, rules in parts:
        try:
            read.append(_face(heading, "\n".join(rules)))
        except InputError as error:
            raise InputError(f"line {number}: {error}") from None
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
        raise InputError(f"expected 'Name | cost | type line | size | extras', not {heading.strip()!r:.80}")
    name, cost, type_line, size, stated = fields + [""] * (5 - len(fields))
    cost, type_line = cost.replace(" ", "").upper(), _DASH.sub(" — ", type_line)
    _check(name, cost, type_line, size)
    extras = dict(_extra(extra.strip()) for extra in stated.split(",") if extra)
    power, slash, toughness = size.replace(" ", "").partition("/")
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


def _check(name: str, cost: str, type_line: str, size: str) -> None:
    types = type_line.partition("—")[0].lower().split()
    if not name:
        raise InputError("the card has no name")
    if not _COST.fullmatch(cost):
        raise InputError(f"a cost is written like {{2}}{{U}}{{W/B}}, not {cost!r:.40}")
    if not types or not all(map(_TYPE.fullmatch, types)):
        raise InputError(f"a type line is written like 'Legendary Creature — Elf', not {type_line!r:.60}")
    if not _SIZE.fullmatch(size.replace(" ", "")) or ("creature" in types and "/" not in size):
        raise InputError(f"a size is written like 2/1, or 4 for loyalty, not {size!r:.40}")


def _extra(extra: str) -> tuple[str, str]:
    if not (match := _EXTRA.fullmatch(extra)):
        raise InputError(f"there is no extra {extra!r:.40}")
    key, value = (group for group in match.groups() if group is not None)
    return key, value
