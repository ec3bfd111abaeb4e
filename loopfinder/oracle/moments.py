"""Says which instructions are carried out at one moment."""

from dataclasses import replace

from loopfinder.oracle import ir
from loopfinder.oracle.drafts import parts, require

_JOINED = (ir.Create, ir.Damage, ir.AddCounters, ir.Sacrifice, ir.Discard)
_SIMULTANEOUS = (*_JOINED, ir.Together)


def together(*effects: ir.Effect) -> ir.Effects:
    """Join instructions of one kind into one event."""
    flat = tuple(
        one for effect in effects for one in (effect.effects if isinstance(effect, ir.Together) else (effect,))
    )
    alike = len(flat) > 1 and any(all(isinstance(one, kind) for one in flat) for kind in _JOINED)
    return (ir.Together(flat),) if alike else effects


@ir.per_node
def is_one_event(effect: ir.Effect) -> bool:
    """Say whether what it does for several players or objects can all be done at one moment (CR 608.2f)."""
    match effect:
        case ir.ForEach(_, (ir.May(),), notes=True):
            return False
        case ir.ForEach(_, (*before, last)) | ir.If(_, (*before, last), ()):
            return is_one_event(last) and not any(_creates(one) for one in before)
        case ir.If(_, then, otherwise):
            both = (*then, *otherwise)
            return len(then) == len(otherwise) == 1 and all(isinstance(one, ir.Create) for one in both)
        case ir.Move() | ir.Destroy():
            return ir.EACH not in parts(for_all(effect)) and ir.PASSED not in parts(effect)
        case ir.May((only,)):
            return _creates(only) and is_one_event(only)
    return isinstance(effect, _SIMULTANEOUS)


@ir.per_node
def for_all(effect: ir.Move | ir.Destroy | ir.Discard) -> ir.Effect:
    """Give the same instruction about IT, which is to hold what it takes for all the members."""
    if isinstance(effect, ir.Move) and effect.controller == ir.EACH:
        owned = any(isinstance(part, ir.Filter) and part.owner == ir.EACH for part in parts(effect.what))
        effect = replace(effect, controller="owner") if owned else effect
    return replace(effect, what=ir.IT)


def made_at_once(each: ir.ForEach) -> ir.Effects:
    """Make the tokens of all its members first, and then do what it says of them. Raises Unreadable."""
    if not _creates(each) or is_one_event(each) or (each.notes and each.of == ir.OPPONENTS):  # their choice is a doubt
        return (each,)
    first = next(at for at, effect in enumerate(each.effects, 1) if _creates(effect))
    making, after = replace(each, effects=each.effects[:first]), each.effects[first:]
    require(is_one_event(making) and ir.EACH not in parts(after) and all(map(_is_only_about_it, after)))
    return making, *after


def _creates(effect: ir.Effect) -> bool:
    return not isinstance(effect, ir.Later | ir.Lasting) and any(isinstance(part, ir.Create) for part in parts(effect))


def _is_only_about_it(effect: ir.Effect) -> bool:
    match effect:
        case ir.Later(ir.Triggered((ir.On("step"),), effects)):
            return all(map(_is_only_about_it, effects))
        case ir.Lasting(ir.Modify(ir.IT)) | ir.Sacrifice(ir.IT) | ir.Move(ir.IT, "exile") | ir.AddCounters(on=ir.IT):
            return True
    return False
