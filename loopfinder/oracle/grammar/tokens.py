"""Reads instructions that create tokens."""

from collections.abc import Iterator
from dataclasses import replace

from loopfinder.oracle import ir, vocabulary
from loopfinder.oracle.drafts import ACTOR, require
from loopfinder.oracle.grammar.costs import either
from loopfinder.oracle.grammar.nouns import SUBTYPES
from loopfinder.oracle.moments import together
from loopfinder.oracle.parser import Parser, Reading, phrases, scanner


@scanner("name")
def _name(parser: Parser, start: int) -> Iterator[Reading]:
    """Read a proper name: capitalized words, with small ones between them."""
    for end, word in enumerate(parser.printed[start:], start + 1):
        if word[0].isupper():
            yield end, " ".join(parser.printed[start:end]).replace(" 's", "'s").replace(" ,", ",")
        elif end == start + 1 or word not in ("of", "the", "to", "'s", ","):
            return


def _token(
    legendary: bool,
    size: tuple[ir.Amount, ir.Amount] | None,
    words: tuple[str, ...],
    name: str | None,
    abilities: tuple[ir.Ability, ...] | None,
    late_name: str | None,
) -> ir.Create:
    require(vocabulary.CARD_TYPES.intersection(words))
    size = size or ((0, 0) if "creature" in words else None)  # an ability then defines it
    name = name or late_name or " ".join(word.title() for word in words if word in SUBTYPES) or "Token"
    types = frozenset(words) - {"colorless"} | ({"legendary"} if legendary else set())
    face = ir.Face(name, types, abilities=abilities or ())
    if size is None:
        return ir.Create(face)
    power, toughness = size
    if isinstance(power, int) and isinstance(toughness, int):
        return ir.Create(replace(face, power=power, toughness=toughness))
    return ir.Create(replace(face, power=0, toughness=0), changes=(ir.BaseSize(power, toughness),))


def _made(
    count: ir.Amount, before: dict[str, bool] | None, token: ir.Create, after: dict[str, bool] | None
) -> ir.Create:
    return replace(token, count=count, who=ACTOR, **(before or {}), **(after or {}))  # type: ignore[arg-type]


def _named(name: str, token: ir.Create) -> ir.Create | None:
    return (
        replace(token, token=replace(token.token, name=name), who=ACTOR) if isinstance(token.token, ir.Face) else None
    )


def _one_of(*options: ir.Create) -> ir.Effects:
    return either(*((one,) for one in options))


def _copies(of: ir.Subject, changes: tuple[ir.Change, ...] | None) -> ir.Create:
    return ir.Create(of, changes=changes or ())


phrases("defended", {"(that player|that opponent) [or a planeswalker they control]": ""})
phrases("posture", {
    "tapped": {"tapped": True},
    "tapped and attacking [<defended>]": lambda _: {"tapped": True, "attacking": True},
    "attacking [<defended>]": lambda _: {"attacking": True},
})  # fmt: skip

phrases("token", {
    "[?legendary] [<size>] <type line> token* [named <name>] [with <abilities>] [named <name>]": _token,
    "<predefined> token*": ir.Create,
    "<size> <type line> token* (that's|that are) all colors": lambda size, words: _token(
        False, size, (*words, *vocabulary.COLORS), None, None, None
    ),
    "<size> <type line> token* (that's|that are) <color> , <color> , and <color>": lambda size, words, *colors: _token(
        False, size, (*words, *(vocabulary.COLOR_OF[letter] for letter in colors)), None, None, None
    ),
    "token* (that's a copy|that are copies|that are each a copy) of <object> [<exceptions>]": _copies,
    "<type line> token* named <name> that is every basic land type": lambda words, name: _token(
        False, None, (*words, *vocabulary.BASIC_LAND_TYPES), name, None, None
    ),
})  # fmt: skip

phrases("tokens", {
    "<number> [<posture>] <token> [(that's|that are) <posture>]": _made,
    "a number of [<posture>] <token> equal to <amount>": lambda posture, token, n: _made(n, posture, token, None),
    "<name> , a <token>": _named,
    "<number> <token> attached to <object>": lambda n, token, host: replace(_made(n, None, token, None), host=host),
    "<number> tapped <token> attacking <defended>": lambda n, token, _: _made(
        n, {"tapped": True, "attacking": True}, token, None
    ),
    "<number> <token> and that's <posture>": lambda n, token, posture: _made(n, posture, token, None),
})  # fmt: skip

phrases("act", {
    "create* <tokens>": together,
    "put* <tokens> onto the battlefield": together,
    "create* <tokens> and <tokens>": together,
    "create* <tokens> , <tokens> , and <tokens>": together,
    "create* [your choice of] <tokens> or <tokens>": _one_of,
    "create* [your choice of] <tokens> , <tokens> , or <tokens>": _one_of,
})  # fmt: skip
