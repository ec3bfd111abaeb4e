"""Says what an effect leaves behind for later words to speak of, and what it leaves as it was."""

from loopfinder.oracle import ir
from loopfinder.oracle.drafts import holds, parts
from loopfinder.oracle.likeness import noun_of


def numbered_by(effect: ir.Effect) -> ir.Filter | None:
    """Give the permanents that an effect counts and leaves as they are."""
    match effect:
        case ir.Draw(ir.Count(ir.Filter(zone="battlefield") as counted)):
            return counted
    return None


def turns_up_cards(effect: ir.Effect) -> bool:
    match effect:
        case ir.Select(ir.Choose(ir.Filter(zone="library", among=None), count)):
            return count != 1
        case ir.Select(ir.Top(count)) | ir.Move(ir.Top(count), "exile") | ir.Mill(count):
            return count != 1
    return False


def takes_cards(effect: ir.Effect) -> bool:
    match effect:
        case ir.Move(ir.Top() | ir.Filter() | ir.Choose(), "exile", until_leaves=False) | ir.Mill():
            return True
    return isinstance(effect, ir.Select) and getattr(noun_of(effect.what), "zone", "") == "exile"


def gathers(effect: ir.Effect, of: ir.Subject) -> bool:
    match effect:
        case ir.Sacrifice():  # among all players, "you sacrificed" would mean only some of them
            return of == ir.OPPONENTS
        case ir.If(_, (only,), ()) | ir.May((only,)):
            return isinstance(only, ir.May | ir.Create) and gathers(only, of)
    return isinstance(effect, ir.Select | ir.Mill | ir.Discard | ir.Create)


def leaves_alone(effect: ir.Effect, amount: ir.Amount | None) -> bool:
    """Say whether an amount is sure to be the same after an effect."""
    counts = [part for part in parts(amount) if isinstance(part, ir.Quantity) and not isinstance(part, ir.Arithmetic)]
    match effect:
        case ir.Draw() | ir.Discard():
            return not _minds_draws(amount) and (isinstance(effect, ir.Draw) or not holds(amount, ir.Stat))
        case ir.Create():
            return all(isinstance(one, ir.Counters) and one.on == ir.SELF for one in counts)
        case ir.AddCounters("+1/+1" | "stun"):
            filters = [part for part in parts(amount) if isinstance(part, ir.Filter)]
            plain = not any(one.tests or "modified" in one.words | one.without for one in filters)
            return plain and all(isinstance(one, ir.Count) for one in counts)
    return False


def _minds_draws(amount: ir.Amount | None) -> bool:
    """Say whether drawing changes it, or what it is about."""
    elsewhere = any(isinstance(part, ir.Filter) and part.zone != "battlefield" for part in parts(amount))
    return elsewhere or holds(amount, ir.Tally) or ir.IT in parts(amount)
