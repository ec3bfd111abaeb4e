"""Puts the pieces where a line starts them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from loopfinder.game import attaching, layers, marks, starting_counters, zones
from loopfinder.game.characteristics import printed
from loopfinder.game.marks import Mark
from loopfinder.game.objects import YOU, Context, Event, GameObject, Illegal, context_of
from loopfinder.game.performing import perform
from loopfinder.game.settle import settle
from loopfinder.game.state import Game
from loopfinder.game.table import FIRST_OPPONENT, Piece
from loopfinder.game.triggers import tally
from loopfinder.oracle import ir
from loopfinder.oracle import vocabulary as words

BACK_FACE = "battlefield, back face up"
_BEARER = ir.Filter(frozenset({"creature"}), controller=ir.YOU)


def put_out(game: Game, places: Mapping[Piece, str], against: Sequence[ir.Card]) -> None:
    """Add the pieces to a backdrop, with the attachments, counters and choices that its chooser gives them."""
    cards = [game.add(_card(piece, zone)) for piece, zone in places.items()]
    entering = game.zone("stack")
    # What attaches or copies comes last, so that it has something to choose.
    entering.sort(key=lambda card: ("aura" in card.face.words, card.face.is_clone, card.face.toughness == 0))
    plainly = not any(_meddles_with_arrivals(card.card) for card in (*cards, *entering) if card.card)
    props = game.zone("battlefield")
    placed = [new for card in entering for new in _put_down(game, card, plainly)]
    if len(placed) < len(entering) or any(thing.id not in game.objects for thing in placed):
        raise Illegal("a piece cannot be on the battlefield")
    if any(thing.counters for thing in placed) and any(prop.id not in game.objects for prop in props):
        raise Illegal("a piece that devours props has to be cast in the line")
    for card in cards:
        if card.zone == "exile":
            holders = [thing for thing in placed if keeps_in_exile(thing.face, card.face)]
            game.put(card.but(exiled_by=game.ask_one("holder", holders).id))
    for thing in placed:
        _ready(game, game.now(thing))
    for piece in [piece for piece, zone in places.items() if piece.commander and zone != "command"]:
        game.touch(game.objects[YOU].marked(Mark("tax", piece.label)))  # CR 903.8: it has been cast once
    starting_counters.for_you(game, [piece.card for piece in places])
    for hate in against:  # it arrives last, so your pieces are already in place
        _give_to_an_opponent(game, hate)
    game.triggers, game.tallies, game.log = (), (0,) * len(game.tallies), []
    tally(game, [Event("draw")])  # CR 504.1: the turn's card has been drawn
    settle(game)
    waiting = [game.objects[id].ability for id in game.stack]
    if not all(map(_may_wait, waiting)) or any(thing.id not in game.objects for thing in placed):
        raise Illegal("a piece cannot stay on the battlefield")


def is_held(card: ir.Card) -> bool:
    """Say whether an opponent keeps it in hand until it is needed."""
    face = card.faces[0]
    return not face.words & words.PERMANENT_TYPES or "flash" in printed(face).traits.words


def _give_to_an_opponent(game: Game, card: ir.Card) -> None:
    """A permanent with a use in hand as well, such as channel, is in both places."""
    face, seat = card.faces[0], FIRST_OPPONENT
    thing = GameObject(0, face.name, "hand", face, owner=seat, controller=seat, card=card)
    if not is_held(card):
        for permanent in zones.move(game, context_of(thing := game.add(thing)), [thing], "battlefield"):
            game.put(permanent.but(sick=False, tapped=False))
    uses = [one for one in face.abilities if isinstance(one, ir.Activated) and one.zone == "hand"]
    aims = any(isinstance(node, ir.Target) for use in uses for node in use.nodes)
    if is_held(card) or aims or any("instant" in other.words for other in card.faces):
        game.add(thing)


def _may_wait(ability: ir.Ability | None) -> bool:
    """A state trigger comes back for as long as its state lasts (CR 603.8), unless it takes its own source away."""
    if not isinstance(ability, ir.Triggered) or [on.kind for on in ability.on] != ["state"]:
        return False
    return not any(getattr(node, "what", None) is ir.SELF for node in ability.nodes)


def _put_down(game: Game, card: GameObject, plainly: bool) -> list[GameObject]:
    """What its arrival triggers is no part of a line, so most cards need only be there."""
    if not plainly or _enters_in_its_own_way(card.face):
        return zones.move(game, Context(card), [card], "battlefield")
    game.remove(card)
    return [game.add(card.but(zone="battlefield"))]


@ir.per_node
def _enters_in_its_own_way(face: ir.Face) -> bool:
    own = any(isinstance(ability, ir.Enters | ir.EntersAsCopy) for ability in face.abilities)
    return own or bool(face.loyalty) or "aura" in face.words or not face.words & words.PERMANENT_TYPES


@ir.per_node
def _meddles_with_arrivals(card: ir.Card) -> bool:
    """Say whether it could change how another card enters, or whether it does."""
    printed = [ability for face in card.faces for ability in face.abilities]
    ways = [node for node in card.nodes if isinstance(node, ir.Enters)]
    bars = [node.on for node in card.nodes if isinstance(node, ir.Forbid | ir.Divert)]
    return any(way.what is not ir.SELF or way not in printed for way in ways) or any(
        on.kind == "move" and on.to in (None, "battlefield") and on.origin in (None, "stack") for on in bars
    )


def _card(piece: Piece, where: str) -> GameObject:
    """One that is to be on the battlefield waits on the stack, so that it enters with the face it has."""
    face = piece.card.faces[where == BACK_FACE]
    card = GameObject(0, piece.label, "stack", face, card=piece.card, named=True, commander=piece.commander)
    return card if where in ("battlefield", BACK_FACE) else card.but(zone=where)


def _ready(game: Game, thing: GameObject) -> None:
    kept = tuple((mark, count) for mark, count in thing.marks if mark == marks.named(thing.chosen))
    thing = game.put(thing.but(sick=False, tapped=False, marks=kept))
    if not thing.named:  # a card that supplies a prop is given nothing
        return
    arming = _own_bearer(thing.face)
    has_its_own = bool(arming) and game.ask_one("option", (False, True), arming[0], thing.label)
    if has_its_own:
        perform(game, context_of(thing), arming)
        thing = game.now(thing)
        if thing.host:
            game.put(game.objects[thing.host].but(sick=False))
    elif "equipment" in thing.face.words:
        hosts = [
            host for host in game.zone("battlefield") if host.controller == YOU and layers.has(game, host, "creature")
        ]
        equips = any(
            isinstance(a, ir.Activated) and a.keyword in ("equip", "reconfigure") for a in thing.face.abilities
        )
        hosts = [host for host in hosts if equips and attaching.can_attach(game, thing, host)]
        if equips:
            game.demand(_BEARER, 1, "host")
        for host in game.ask("host", hosts, 0, 1):
            thing = game.put(thing.but(host=host.id))
    starting_counters.for_piece(game, thing)


@ir.per_node
def _own_bearer(face: ir.Face) -> ir.Effects:
    """Give the effects with which an Equipment brings a token to be attached to, as with living weapon."""
    for ability in face.abilities:
        match ability:
            case ir.Triggered((ir.On("move", ir.SELF, to="battlefield"),), (ir.Create(), ir.Attach(ir.SELF)), None):
                return ability.effects
    return ()


def came_with_a_piece(game: Game, token: GameObject) -> bool:
    """Such a token is part of its card, and no prop."""
    worn = (thing for thing in game.objects.values() if thing.named and thing.host == token.id)
    return any(token.face in effect.nodes for thing in worn for effect in _own_bearer(thing.face))


def keeps_in_exile(keeper: ir.Face, card: ir.Face) -> bool:
    """Say whether one card could have exiled another earlier, to have its abilities ever after."""
    if not _borrows_from_exile(keeper):
        return False
    for effect in (effect for ability in keeper.abilities for effect in _repeatable(ability)):
        match effect:
            case ir.Move(ir.Target(ir.Filter(without=without, either=(), tests=()) as wanted), "exile"):
                if wanted.words - {"card"} <= card.words and not without & card.words:
                    return True
    return False


def _repeatable(ability: ir.Ability) -> ir.Effects:
    """Give its effects, if one permanent could have them again and again."""
    if isinstance(ability, ir.Triggered):
        return ability.effects if any(on.kind in ("attack", "step") for on in ability.on) else ()
    return ability.effects if isinstance(ability, ir.Activated) else ()


@ir.per_node
def _borrows_from_exile(face: ir.Face) -> bool:
    return any(isinstance(node, ir.Borrows) and ir.LINKED in node.nodes for node in face.nodes)
