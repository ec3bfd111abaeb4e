"""Laying out the table that a line starts from."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from loopfinder.game import counters, layers, zones
from loopfinder.game.interests import Interests
from loopfinder.game.settle import settle
from loopfinder.game.state import Chooser, Game
from loopfinder.game.things import BLANK, YOU, Context, Illegal, Thing, plus
from loopfinder.oracle import ir
from loopfinder.oracle import vocabulary as words
from loopfinder.search.props import LARGEST, Prop

LIBRARY = 85
SPARRING_LIBRARY = 1000
ZONE, COUNTERS = "zone of ", "counters on "
BACK_FACE = "battlefield, back face up"


@dataclass(frozen=True)
class Table:
    """Your life total, each opponent's in turn order, and what they have in play."""

    life: int = 40
    opponent_life: tuple[int, ...] = (40, 40, 40)
    against: tuple[ir.Card, ...] = ()  # on the battlefield, under the first opponent's control


@dataclass(frozen=True, eq=False)
class Piece:
    """One of the cards under study."""

    card: ir.Card
    label: str
    commander: bool = False


@ir.per_node
def rank(card: ir.Card) -> tuple[list[str], list[str]]:
    return [type(node).__name__ for node in card.nodes], sorted(card.faces[0].words)


def pieces_of(cards: Sequence[ir.Card], commanders: Sequence[str] = ()) -> tuple[Piece, ...]:
    """In an order that their text decides, so that neither names nor the order given change an answer."""
    ordered = sorted(cards, key=lambda card: (rank(card), card.name))
    pieces = []
    for number, card in enumerate(ordered):
        twins = sum(other.name == card.name for other in ordered[:number])
        label = card.faces[0].name + (f" #{twins + 1}" if twins else "")
        pieces.append(Piece(card, label, card.name in commanders and not twins))
    return tuple(pieces)


@dataclass
class Meter:
    """Work done, in moves on a small table. Budgets are counted in it, so that no answer depends on the clock."""

    work: float = 0

    def count(self, game: Game) -> None:
        self.work += 0.4 + len(game.things) / 30 + len(game.log) / 15


@dataclass(frozen=True, eq=False)
class Start:
    """What is there. Where each piece lies is a choice, recorded as the first step of a line."""

    pieces: tuple[Piece, ...]
    interests: Interests
    table: Table = Table()
    props: tuple[Prop, ...] = ()
    extra_life: int = 0
    library_face: ir.Face = BLANK
    on_credit: bool = True
    meter: Meter = field(default_factory=Meter)  # shared with every start that is cut from this one

    def without(self, piece: Piece) -> Start:
        return replace(self, pieces=tuple(other for other in self.pieces if other is not piece))

    @cached_property
    def nodes(self) -> list[ir.Node]:
        return [node for piece in self.pieces for node in piece.card.nodes]

    @cached_property
    def backdrop(self) -> Game:
        """The players and the props."""
        table = self.table
        game = Game.new(self.interests, (table.life + self.extra_life, *table.opponent_life), SPARRING_LIBRARY)
        game.sparring, game.on_credit, game.starting_life = True, self.on_credit, table.life
        library = next(pile for pile in game.zone("library") if pile.owner == YOU)
        game.put(library.but(face=self.library_face))
        for prop in self.props:
            _add_prop(game, prop)
        return game

    @cached_property
    def zones(self) -> dict[Piece, list[str]]:
        return {piece: _zones(piece, self) for piece in self.pieces}

    @cached_property
    def stranded_in(self) -> dict[str, set[str]]:
        """For each piece, the zones in which it is of no more use."""
        return {
            piece.label: {zone for zone in ("graveyard", "exile") if not _useful_in(zone, piece, self)}
            for piece in self.pieces
        }

    @cached_property
    def harvests_tokens(self) -> bool:
        """Treasures may as well be cracked at once, unless some text has another use for them."""
        uses = [node for node in self.nodes if isinstance(node, ir.Target | ir.Choose | ir.Count | ir.Untap)]
        filters = [node for use in uses for node in use.nodes if isinstance(node, ir.Filter)]
        return not any(
            wanted.zone == "battlefield"
            and not wanted.either
            and wanted.words - words.STATES <= {"artifact", "treasure"}
            and wanted.controller is not ir.OPPONENTS
            and not wanted.without & {"token", "artifact"}
            for wanted in filters
        )


def lay_out(start: Start, chooser: Chooser) -> Game:
    table, game = start.table, start.backdrop.copy()
    game.chooser = chooser
    start.meter.count(game)
    where = {piece: game.ask_one(ZONE + piece.label, start.zones[piece], piece.card) for piece in start.pieces}
    cards = {piece: game.add(_card(piece, zone)) for piece, zone in where.items()}
    entering = [card for card in cards.values() if card.zone == "stack"]
    # What attaches or copies comes last, so that it has something to choose.
    entering.sort(key=lambda card: ("aura" in card.face.words, _is_clone(card.face), card.face.toughness == 0))
    placed = [new for card in entering for new in zones.move(game, Context(card), [card], "battlefield")]
    if len(placed) < len(entering):
        raise Illegal("a piece cannot be on the battlefield")
    for piece, card in cards.items():
        if card.zone == "exile":
            holders = [thing for thing in placed if thing.label == _imprinters(piece, start)[0].label]
            game.put(card.but(exiled_by=game.ask_one("holder", holders).id))
    for thing in placed:
        _ready(game, game.now(thing), start)
    if any(isinstance(node, ir.RemoveCounters) and node.kind == "energy" for node in start.nodes):
        _stock(game, game.things[YOU], ["energy"])
    for hate in table.against:  # it arrives last, so your pieces are already in place
        card = game.add(Thing(0, hate.faces[0].name, "hand", hate.faces[0], owner=1, controller=1, card=hate))
        zones.move(game, Context(card, 1), [card], "battlefield")
    game.triggers, game.tallies, game.log, game.doubts = (), (0,) * len(game.tallies), [], ()
    settle(game)
    if game.stack or any(thing.id not in game.things for thing in placed):
        raise Illegal("a piece cannot stay on the battlefield")
    return game


def _card(piece: Piece, where: str) -> Thing:
    """One that is to be on the battlefield waits on the stack, so that it enters with the face it has."""
    face = piece.card.faces[where == BACK_FACE]
    card = Thing(0, piece.label, "stack", face, card=piece.card, named=True, commander=piece.commander)
    return card if where.startswith("battlefield") else card.but(zone=where)


def _add_prop(game: Game, prop: Prop) -> None:
    label = zones.token_label(prop.face) if prop.token else prop.label or prop.face.name
    kind = "token" if prop.token else "card"
    thing = Thing(0, label, prop.zone, prop.face, owner=prop.seat, controller=prop.seat).but(
        kind=kind, tapped=prop.tapped
    )
    if prop.face is BLANK:
        game.add(thing.but(count=prop.count))
    else:
        for _ in range(prop.count):
            game.add(thing)


def _is_self(subject: ir.Subject | None) -> bool:
    return subject is ir.SELF or (isinstance(subject, ir.Group) and ir.SELF in subject.members)


def _is_clone(face: ir.Face) -> bool:
    return any(isinstance(ability, ir.EntersAsCopy) for ability in face.abilities)


def _fetched_from(zone: str, piece: Piece, start: Start) -> bool:
    """Whether some text could use the piece while it is there."""
    face = piece.card.faces[0]
    if any(getattr(a, "zone", "") == zone or zone in getattr(a, "origins", ()) for a in face.abilities):
        return True
    sought = [node for node in start.nodes if isinstance(node, ir.Filter) and node.zone == zone]
    sought += [
        node.what
        for node in start.nodes
        if isinstance(node, ir.MayPlay) and zone in node.origins and isinstance(node.what, ir.Filter)
    ]
    return any(wanted.words & words.CARD_TYPES <= face.words for wanted in sought)


def _useful_in(zone: str, piece: Piece, start: Start) -> bool:
    face = piece.card.faces[0]
    spends_itself = any(
        isinstance(n, ir.Sacrifice | ir.Discard | ir.Move) and n.what is ir.SELF
        for a in face.abilities
        if isinstance(a, ir.Activated)
        for n in a.cost
    )
    held = zone == "exile" and any(
        node is ir.LINKED
        or (isinstance(node, ir.Move) and node.until_leaves)
        or (isinstance(node, ir.Lasting) and isinstance(node.static, ir.MayPlay))
        for node in start.nodes
    )
    return not face.words & words.PERMANENT_TYPES or spends_itself or held or _fetched_from(zone, piece, start)


def _imprinters(piece: Piece, start: Start) -> list[Piece]:
    """The pieces that could have exiled this one earlier, to use its text ever after."""
    found = []
    for other in start.pieces:
        nodes = other.card.faces[0].nodes
        uses = [n for n in nodes if isinstance(n, ir.Borrows) and ir.LINKED in n.nodes]
        exiles = [
            n.what.of
            for n in nodes
            if isinstance(n, ir.Move) and n.to == "exile" and isinstance(n.what, ir.Target | ir.Choose)
        ]
        fits = [
            one
            for one in exiles
            if isinstance(one, ir.Filter)
            and not (one.tests or one.either or one.without)
            and one.words - {"card"} <= piece.card.faces[0].words
        ]
        if (
            other is not piece
            and uses
            and fits
            and any(
                isinstance(a, ir.Activated) and any(isinstance(e, ir.Move) for e in a.effects)
                for a in other.card.faces[0].abilities
            )
        ):
            found.append(other)
    return found


def _zones(piece: Piece, start: Start) -> list[str]:
    """The zones worth starting in, likeliest first."""
    face = piece.card.faces[0]
    unplayed = "command" if piece.commander else "hand"
    buried = ["graveyard"] if _fetched_from("graveyard", piece, start) else []
    if not face.words & words.PERMANENT_TYPES:
        return [unplayed, *buried]
    if any(isinstance(a, ir.Enchant) and getattr(a.what, "zone", "") == "graveyard" for a in face.abilities):
        return [unplayed]
    events = [on for a in face.abilities if isinstance(a, ir.Triggered) for on in a.on if _is_self(on.what)]
    seen = any(
        (isinstance(node, ir.On) and node.what is not ir.SELF and (node.to == "battlefield" or node.kind == "cast"))
        or (isinstance(node, ir.Filter) and node.zone == "hand")
        for node in start.nodes
    )
    if _is_clone(face) or "saga" in face.words or any(on.to == "battlefield" or on.kind == "cast" for on in events):
        zones = [unplayed, "battlefield", *buried]
    else:
        zones = [
            "battlefield",
            *([unplayed] if seen or piece.card.layout in ("modal_dfc", "adventure") else []),
            *buried,
        ]
    turns = piece.card.layout == "transform" and any(
        isinstance(n, ir.Transform) or getattr(n, "transformed", False) for n in face.nodes
    )
    if turns or (piece.card.layout == "modal_dfc" and piece.card.faces[1].words & words.PERMANENT_TYPES - {"land"}):
        zones.insert(1, BACK_FACE)
    if (
        any(
            isinstance(n, ir.Borrows) and any(getattr(m, "zone", "") == "graveyard" for m in n.nodes)
            for n in start.nodes
        )
        and buried
    ):
        zones.sort(key=lambda zone: (zone == "graveyard") == any(isinstance(n, ir.Borrows) for n in face.nodes))
    return ["exile", *zones] if _imprinters(piece, start) else zones


def _ready(game: Game, thing: Thing, start: Start) -> None:
    thing = game.put(thing.but(sick=False, tapped=False, marks=tuple(m for m in thing.marks if m[0] == thing.chosen)))
    if "equipment" in thing.face.words:
        hosts = [
            host for host in game.zone("battlefield") if host.controller == YOU and layers.has(game, host, "creature")
        ]
        equips = any(
            isinstance(a, ir.Activated) and a.keyword in ("equip", "reconfigure") for a in thing.face.abilities
        )
        for host in game.ask("host", [h for h in hosts if equips and zones.can_attach(game, thing, h)], 0, 1):
            thing = game.put(thing.but(host=host.id))
    _stock(game, thing, _useful_counters(thing.face))


@ir.per_node
def _useful_counters(face: ir.Face) -> list[str]:
    """The kinds that its own text spends, counts or waits for."""
    granted = {id(n) for node in face.nodes[1:] if isinstance(node, ir.Gains | ir.Face) for n in node.nodes}
    nodes = [node for node in face.nodes if id(node) not in granted]
    unwanted = {id(node.left) for node in nodes if isinstance(node, ir.Compare) and node.op in ("==", "<", "<=")}
    kinds = [
        n.kind
        for n in nodes
        if isinstance(n, ir.RemoveCounters | ir.Counters) and n.on is ir.SELF and id(n) not in unwanted
    ]
    if any(isinstance(node, ir.Stat) and node.name in ("power", "toughness") and node.of is ir.SELF for node in nodes):
        kinds.append("+1/+1")
    return ["loyalty"] if "planeswalker" in face.words else [kind for kind in kinds if kind and kind[0] != "-"]


def _stock(game: Game, thing: Thing, kinds: Sequence[str]) -> None:
    """Counters that it could have gathered earlier."""
    for kind in kinds[:1]:
        have = thing.counter(kind)
        room = LARGEST - (max(have, layers.size(game, thing)[0]) if kind == "+1/+1" else have)
        extra = game.ask_one(COUNTERS + thing.label, range(max(0, room) + 1), ir.AddCounters(kind, have))
        if extra and not counters.place(game.copy(), thing, kind, 1, YOU):
            raise Illegal("it cannot have counters")
        game.put(thing.but(counters=plus(thing.counters, kind, extra)))
