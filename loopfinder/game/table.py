"""Declares what a line starts with: the players, the cards under study, and the plain props that it may assume."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Literal

from loopfinder.english import series
from loopfinder.game import zones
from loopfinder.game.characteristics import COUNTED_KEYWORDS
from loopfinder.game.objects import BLANK, YOU, GameObject
from loopfinder.game.state import Game
from loopfinder.game.watched_history import WatchedHistory
from loopfinder.oracle import ir
from loopfinder.oracle import vocabulary as words
from loopfinder.value import Value

LIBRARY = 85
FIRST_OPPONENT = 1
LARGEST = 10  # of anything that a line assumes
TAP_FOR_ANY = ir.Activated((), (ir.AddMana(("WUBRG",)),), symbol="T", text="{T}: Add one mana of any color.")
TAP_FOR_COLORLESS = ir.Activated((), (ir.AddMana(("C",)),), symbol="T", text="{T}: Add {C}.")
SUBTYPES = (
    ("creature", words.CREATURE_TYPES),
    ("artifact", words.ARTIFACT_TYPES),
    ("enchantment", words.ENCHANTMENT_TYPES),
    ("land", words.LAND_TYPES),
    ("instant", words.SPELL_TYPES),
)
_SUBTYPES = frozenset().union(*(kinds for _, kinds in SUBTYPES))
PRINTABLE = words.CARD_TYPES | words.SUPERTYPES | words.COLORS | _SUBTYPES | COUNTED_KEYWORDS
Difference = Literal["", "name", "power"]
_BASIC = {letter: kind for kind, letter in words.MANA_OF.items()}


class Table(Value):
    """Your life total, each opponent's in turn order, and what they have in play."""

    life: int = 40
    opponent_life: tuple[int, ...] = (40, 40, 40)
    against: tuple[ir.Card, ...] = ()  # the first opponent's: on the battlefield, or held if that is how it is used


class Piece(Value, eq=False):
    """One of the cards under study."""

    card: ir.Card
    label: str
    commander: bool = False


class Prop(Value):
    """Some like objects that a line assumes."""

    face: ir.Face
    count: int = 1
    zone: ir.Zone = "battlefield"
    seat: int = YOU
    token: bool = False
    tapped: bool = False
    label: str = ""  # what a line calls it, which stays when it is cut down or supplied
    card: ir.Card | None = None  # the real card that supplies it, or that makes it if it is a token
    differ_in: Difference = ""  # where they are alike in all else

    @property
    def called(self) -> str:
        return self.label or (zones.token_label(self.face) if self.token else self.face.name)

    def face_of(self, nth: int) -> ir.Face:
        """Give that of the first, the second, and so on. Real cards differ as they are printed."""
        if self.card or self.token or nth == 1:
            return self.face
        if self.differ_in == "power":
            return plain(self.face.words, nth, self.face.cost)
        has_own_name = self.differ_in == "name" or "legendary" in self.face.words  # CR 704.5j
        return replace(self.face, name=f"{self.face.name} no. {nth}") if has_own_name else self.face


@lru_cache(maxsize=2048)
def plain(
    found: frozenset[str], size: int = 1, cost: tuple[str, ...] | None = ("0",), mana: tuple[ir.Ability, ...] = ()
) -> ir.Face:
    ranks = (words.SUPERTYPES, words.COLORS, _SUBTYPES, words.CARD_TYPES - {"creature"})
    ordered = sorted(found - COUNTED_KEYWORDS, key=lambda word: ([word not in rank for rank in ranks], word))
    parts = [word if word in words.COLORS | words.SUPERTYPES | words.CARD_TYPES else word.title() for word in ordered]
    body = size if "creature" in found else None
    parts = [f"{size}/{size}", *parts] if size > 1 else parts
    parts += [f"with {series(sorted(found & COUNTED_KEYWORDS))}"] if found & COUNTED_KEYWORDS else []
    name = " ".join(["mana" if mana else "plain", *parts])
    return ir.Face(name, found, None if "land" in found else cost, body, body, 1, mana, " ".join(parts))


@lru_cache(maxsize=8)
def basic_land(letter: str) -> ir.Face:
    if letter == "C":
        return ir.Face("Wastes", frozenset({"basic", "land"}), abilities=(TAP_FOR_COLORLESS,))
    return ir.Face(_BASIC[letter].title(), frozenset({"basic", "land", _BASIC[letter]}))


def backdrop(table: Table, watched: WatchedHistory, props: Sequence[Prop], extra_life: int, library: int) -> Game:
    """Seat the players and put out the props. A real card that is to be on the battlefield waits on the stack."""
    game = Game.new(watched, (table.life + extra_life, *table.opponent_life), library)
    game.starting_life = table.life
    for prop in props:
        thing = GameObject(
            0, prop.called, prop.zone, prop.face, owner=prop.seat, controller=prop.seat, tapped=prop.tapped
        )
        if prop.token:
            thing = thing.but(kind="token")
        elif prop.card:
            thing = thing.but(card=prop.card, zone="stack" if prop.zone == "battlefield" else prop.zone)
        if prop.face is BLANK:
            game.add(thing.but(count=prop.count))
        else:
            for nth in range(1, prop.count + 1):
                game.add(thing.but(face=prop.face_of(nth)))
    return game
