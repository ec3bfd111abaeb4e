"""Says from which zone an ability works (CR 113.6)."""

from loopfinder.oracle import ir
from loopfinder.oracle.drafts import parts, swap


def zone_of(nodes: object, text: str) -> ir.Zone | None:
    """CR 113.6m: an ability that needs its own card in a zone works from there."""
    for part in parts(nodes):
        if isinstance(part, ir.Is) and part.subject == ir.SELF and isinstance(part.what, ir.Filter) and part.what.zone:
            return part.what.zone
        if isinstance(part, ir.Move) and isinstance(part.what, ir.Group) and ir.SELF in part.what.members:
            # "This card and target card from your graveyard", but not "this artifact and your graveyard".
            if part.to != "battlefield" and "this card" not in text:
                return None
            return next((one.zone for one in parts(part.what) if isinstance(one, ir.Filter)), None)
        if isinstance(part, ir.Discard) and part.what == ir.SELF:
            return "hand"
        if isinstance(part, ir.Sacrifice | ir.Move) and part.what == ir.SELF:
            return None
    return None


def required_by(condition: ir.Condition | None) -> tuple[ir.Condition, ...]:
    """Give the tests of what an object is that must hold if the condition does."""
    if isinstance(condition, ir.All):
        return tuple(one for part in condition.conditions for one in required_by(part))
    return (condition,) if isinstance(condition, ir.Is) else ()


def without_zone_test(effects: ir.Effects) -> ir.Effects:
    """Drop the test that the card is still where its ability works: SELF is nothing once it has moved."""
    for part in parts(effects):
        match part:
            case ir.If(ir.Is(ir.SELF, ir.Filter(zone=zone)), (ir.Move(ir.SELF) as move,), ()) if zone != "battlefield":
                return without_zone_test(swap(effects, part, move))
    return effects
