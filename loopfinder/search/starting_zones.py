"""Says where a card is worth starting, and where it is of no more use."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property

from loopfinder.game.layout import BACK_FACE
from loopfinder.mechanics.transition import BEARER
from loopfinder.oracle import ir
from loopfinder.oracle import vocabulary as words
from loopfinder.search.plan import Plan
from loopfinder.value import Value


class StartingZones(Value):
    card: ir.Card
    commander: bool
    text: Sequence[ir.Node]  # of all the cards under study

    @property
    def face(self) -> ir.Face:
        return self.card.faces[0]

    @cached_property
    def likely(self) -> list[str]:
        """Give the zones to start in, likeliest first."""
        unplayed = ["command" if self.commander else "hand"]
        buried = ["graveyard"] if self._fetched_from("graveyard") else []
        if not self.face.words & words.PERMANENT_TYPES:
            return unplayed + buried
        if any(isinstance(a, ir.Enchant) and _looks_in("graveyard", a) for a in self.face.abilities):
            return unplayed
        if _works_only_from_the_graveyard(self.face):
            return ["graveyard", "battlefield"]
        if "land" in self.face.words and any(isinstance(a, ir.Instead) for a in self.face.abilities):  # it dredges
            return ["battlefield", *unplayed, *buried]
        back = [BACK_FACE] if self._has_another_side() else []
        if self._acts_on_arrival():
            return [*unplayed, *back, "battlefield", *buried]
        zones = ["battlefield", *back, *(unplayed if self._arrival_is_noticed() else [])]
        borrowed = any(isinstance(node, ir.Borrows) and _looks_in("graveyard", node) for node in self.text)
        lends = borrowed and not any(isinstance(node, ir.Borrows) for node in self.face.nodes)
        return buried + zones if lends else zones + buried

    @cached_property
    def stranded(self) -> set[str]:
        """Give the zones from which it takes no further part."""
        costs = [cost for a in self.face.abilities if isinstance(a, ir.Activated) for cost in a.cost]
        if not self.face.words & words.PERMANENT_TYPES or any(getattr(cost, "what", None) is ir.SELF for cost in costs):
            return set()  # being used up may be its part
        zones = {"graveyard"} if any(map(_reaches_into_exile, self.text)) else {"graveyard", "exile"}
        return {zone for zone in zones if not self._fetched_from(zone)}

    def _fetched_from(self, zone: str) -> bool:
        abilities = (ability for face in self.card.faces for ability in face.abilities)
        if any(getattr(a, "zone", "") == zone or zone in getattr(a, "origins", ()) for a in abilities):
            return True
        sought = [node for node in self.text if isinstance(node, ir.Filter) and node.zone == zone]
        playable = [node.what for node in self.text if isinstance(node, ir.MayPlay) and zone in node.origins]
        sought += [wanted for wanted in playable if isinstance(wanted, ir.Filter)]
        return any(wanted.words & words.CARD_TYPES <= self.face.words for wanted in sought)

    def _acts_on_arrival(self) -> bool:
        return any(map(_sees_its_arrival, self.face.abilities)) or self.face.is_clone

    def _arrival_is_noticed(self) -> bool:
        if self.card.layout in ("modal_dfc", "adventure") or _is_cast_onto_another(self.face):
            return True
        return any(
            (isinstance(node, ir.On) and node.what is not ir.SELF and _is_arrival(node))
            or (isinstance(node, ir.Filter) and node.zone == "hand")
            for node in self.text
        )

    def _has_another_side(self) -> bool:
        if len(self.card.faces) < 2:  # whatever its layout says
            return False
        if self.card.layout == "modal_dfc":
            return bool(self.card.faces[1].words & words.PERMANENT_TYPES - {"land"})
        turns = any(isinstance(node, ir.Transform) or getattr(node, "transformed", False) for node in self.face.nodes)
        return turns and self.card.layout == "transform"


def planned_zones(plan: Plan, card: ir.Card, likely: Sequence[str]) -> list[str]:
    """Give those of the likely zones that a pass takes a card through. The battlefield needs the least set-up."""
    face = card.faces[0]
    if not plan.plays:  # something has to set a loop of triggers off
        return []
    if likely[0] == "exile":
        lends = face.name not in plan.faces and any(ability.text in plan.plays for ability in face.abilities)
        return ["exile"] if lends else planned_zones(plan, card, likely[1:]) or [likely[1]]
    if BACK_FACE in likely and card.faces[1].name in plan.faces and face.name not in plan.faces:
        return [BACK_FACE]
    if _works_only_from_the_graveyard(face) or ("graveyard" in likely and _has_its_aftermath_cast(plan, card)):
        return ["graveyard"]
    if likely[0] == "graveyard" and any(ability.text in plan.plays for ability in face.abilities):  # it lends that
        return ["graveyard", "battlefield"]
    if (
        "hand" in likely and BEARER in plan.picks and _is_cast_onto_another(face)
    ):  # only as it is cast can it get a host
        return ["hand"]
    if "hand" in likely and face.name in plan.plays and plan.zones.get(face.name) == {"hand"}:
        return ["hand"]
    visited = plan.zones.get(face.name, set()) | {"battlefield"}
    zones = sorted((zone for zone in likely if zone in visited), key=lambda zone: zone != "battlefield")
    # What it does as it arrives may be part of the set-up.
    if likely[0] in ("hand", "command"):
        waits = "battlefield" not in zones or any(node is ir.LINKED for node in face.nodes)
        waits |= face.name in plan.faces - plan.zones.keys() and _only_acts_on_arrival(face)
        zones.insert(0 if waits else 1, likely[0])
    return list(dict.fromkeys(zones))


def _has_its_aftermath_cast(plan: Plan, card: ir.Card) -> bool:
    return any(face.name in plan.plays and ir.Keyword("aftermath") in face.abilities for face in card.faces)


def stays(plan: Plan, card: ir.Card) -> bool:
    """Say whether a plan leaves a card on the battlefield throughout."""
    face = card.faces[0]
    elsewhere = any(getattr(ability, "zone", "battlefield") != "battlefield" for ability in face.abilities)
    return face.name in plan.faces - plan.zones.keys() and bool(face.words & words.PERMANENT_TYPES) and not elsewhere


@ir.per_node
def _works_only_from_the_graveyard(face: ir.Face) -> bool:
    """It stays there, too."""
    abilities = [one for one in face.abilities if not isinstance(one, ir.Keyword)]
    returns = any(isinstance(node, ir.Move) and node.what is ir.SELF and node.to != "exile" for node in face.nodes)
    lasting = (not isinstance(one, ir.Activated) and getattr(one, "zone", "") == "graveyard" for one in abilities)
    return bool(abilities) and not returns and all(lasting)


def _only_acts_on_arrival(face: ir.Face) -> bool:
    return all(_sees_its_arrival(one) for one in face.abilities if not isinstance(one, ir.Keyword | ir.Enters))


def _sees_its_arrival(ability: ir.Ability) -> bool:
    if not isinstance(ability, ir.Triggered):
        return False
    seen = (on.what.members if isinstance(on.what, ir.Group) else (on.what,) for on in ability.on if _is_arrival(on))
    return bool(ability.chapter) or any(ir.SELF in subjects for subjects in seen)


def _is_cast_onto_another(face: ir.Face) -> bool:
    """It has bestow or mutate."""
    guises = (one for one in face.abilities if isinstance(one, ir.Guise))
    return any(isinstance(node, ir.Enchant | ir.Merge) for guise in guises for node in guise.nodes)


def _is_arrival(on: ir.On) -> bool:
    return on.to == "battlefield" or on.kind == "cast"


def _looks_in(zone: str, node: ir.Node) -> bool:
    return any(isinstance(part, ir.Filter) and part.zone == zone for part in node.nodes)


def _reaches_into_exile(node: ir.Node) -> bool:
    permits = isinstance(node, ir.Lasting) and isinstance(node.static, ir.MayPlay)
    return node is ir.LINKED or permits or (isinstance(node, ir.Move) and node.until_leaves)
