"""Resolves the names by which a certificate points at abilities and at objects."""

from __future__ import annotations

from collections.abc import Sequence

from loopfinder.check.certificate import NEXT_OPPONENT, Ability, Pick, Status
from loopfinder.game.characteristics import printed
from loopfinder.game.objects import YOU, GameObject
from loopfinder.game.state import Game
from loopfinder.game.table import TAP_FOR_ANY, basic_land
from loopfinder.oracle import ir
from loopfinder.oracle.dungeons import rooms

UNLISTED = Ability(None)  # one that the rules make on the spot, such as that which turns a manifested card up
_STATUS: tuple[Status, ...] = ("worn", "tapped", "new", "has counters", "damaged", "attacking", "has a library")
_MANA = (TAP_FOR_ANY, *(printed(basic_land(letter)).traits.abilities[0] for letter in "WUBRGC"))


class Names:
    """The abilities of some cards. Equal abilities answer to one another's names."""

    def __init__(self, cards: Sequence[ir.Card]) -> None:
        given: list[ir.Ability] = [*_MANA]
        if any(map(_ventures, cards)):
            given += [room.ability for room in rooms().values()]
        self.abilities: dict[Ability, ir.Ability] = {Ability(None, 0, at): one for at, one in enumerate(given, 1)}
        for card in cards:
            for side, face in enumerate(card.faces):
                self.abilities |= {Ability(card.name, side, at): one for at, one in enumerate(_abilities_of(face))}
        self._names = {ability.key: name for name, ability in self.abilities.items()}
        self._usual = {name: self.of(ability) for name, ability in self.abilities.items()}
        self._owners: dict[int, Ability | None] = {}

    def of(self, ability: ir.Ability) -> Ability:
        return self._names.get(ability.key, UNLISTED)

    def usual(self, name: Ability | None) -> Ability | None:
        """Give the one name that `of` has for this ability."""
        return name and self._usual.get(name, name)

    def owner(self, node: ir.Node | None) -> Ability | None:
        """Give the ability that a part of some text belongs to."""
        if node and node.key not in self._owners:
            owners = (self.of(ability) for ability in reversed(self.abilities.values()) if node in ability.nodes)
            self._owners[node.key] = next(owners, None)
        return self._owners[node.key] if node else None

    def kind_of(self, thing: GameObject) -> Pick:
        """Give what the thing has in common with all of its label and zone."""
        if thing.ability and thing.context:
            return Pick(thing.context.source.label, "stack", thing.controller != YOU, self.of(thing.ability))
        return Pick(thing.label, thing.zone, thing.controller != YOU)

    def of_kind(self, game: Game, things: Sequence[GameObject], pick: Pick) -> list[GameObject]:
        """Give those that have the pick's label and zone, in the order in which `nth` counts."""
        if pick.label == NEXT_OPPONENT:
            return [game.objects[seat] for seat in game.opponents if game.objects[seat] in things]
        alike = [thing for thing in things if thing.zone == pick.zone and self._is_of_kind(thing, pick)]
        return sorted(alike, key=lambda thing: thing.id, reverse=pick.zone == "stack")

    def _is_of_kind(self, thing: GameObject, pick: Pick) -> bool:
        """Compare what `kind_of` would give, for a thing in the pick's zone."""
        if (thing.controller != YOU) != pick.theirs:
            return False
        if thing.ability and thing.context:
            return thing.context.source.label == pick.label and self.of(thing.ability) == self.usual(pick.ability)
        return thing.label == pick.label and pick.ability is None

    def meant_by(self, game: Game, things: Sequence[GameObject], pick: Pick) -> list[GameObject]:
        """Give all of the pick's kind, with those first that it means first."""
        alike = self.of_kind(game, things, pick)
        if len(alike) > 1:
            hosts = hosts_in(game)
            found = {thing: status_of(game, thing, hosts) for thing in set(alike)}
            alike.sort(key=lambda thing: [(word in found[thing]) != (word in pick.status) for word in _STATUS])
        return alike[pick.nth :] + alike[: pick.nth][::-1]


def hosts_in(game: Game) -> set[int | None]:
    return {thing.host for thing in game.objects.values()}


def status_of(game: Game, thing: GameObject, hosts: set[int | None]) -> tuple[Status, ...]:
    if thing.kind == "player":
        return ("has a library",) if game.size_of("library", thing.id) else ()
    truths = (thing.id in hosts, thing.tapped, thing.sick, thing.counters, thing.damage, thing.attacking)
    return tuple(word for word, true in zip(_STATUS, truths, strict=False) if true)


@ir.per_node
def _ventures(card: ir.Card) -> bool:
    return any(isinstance(node, ir.Venture) for node in card.nodes)


@ir.per_node
def _abilities_of(face: ir.Face) -> list[ir.Ability]:
    inner = [node for ability in face.abilities for node in ability.nodes[1:] if isinstance(node, ir.Ability)]
    return [*face.abilities, *inner]


def tokens_of(card: ir.Card) -> list[ir.Face]:
    return [node for face in card.faces for node in face.nodes[1:] if isinstance(node, ir.Face)]
