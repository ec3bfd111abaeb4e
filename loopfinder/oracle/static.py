"""Compiles a static ability, with the replacement effects that run over several sentences (CR 604, 614)."""

import re
from dataclasses import replace

from loopfinder.oracle import ir
from loopfinder.oracle.drafts import IT, holds, none, parts
from loopfinder.oracle.instructions import read_effects
from loopfinder.oracle.parser import read
from loopfinder.oracle.scope import Scope
from loopfinder.oracle.text import sentences_of

_TOLL = r"((?:[^.]*\. Then )?you may [^.]*)\. If you don't, (?:it|this land|~) enters (?:the battlefield )?tapped\."


def read_static(text: str) -> ir.Abilities | None:
    statics: tuple[ir.Static, ...] = ()
    for sentence in sentences_of(text):
        if statics and (rider := read("static rider", sentence)):
            statics = rider(statics)
        elif more := read("static sentence", sentence):
            statics += more
        else:
            return None
    if (
        not statics
        or holds(statics, ir.Target, ir.Again)
        or any(holds(getattr(one, "what", ()), ir.Choose) for one in statics)
    ):
        return None
    entering = all(isinstance(one, ir.Enters) and one.what in (ir.SELF, IT) for one in statics)
    scope = Scope(knows_x=entering and getattr(statics[0], "what", None) == ir.SELF)
    resolved = tuple(scope.static(static) for static in statics)
    if any(holds(one.condition, ir.Did) for one in resolved):  # nothing is done before a static ability
        return None
    if any(isinstance(one, ir.MayPlay) and one.what == ir.IT for one in resolved):  # nothing has been taken
        return None
    if ir.PAID in parts(resolved):  # a cost is totalled before any of it is paid (CR 601.2f)
        return None
    return tuple(ability for static in resolved for ability in _simplified(static))


def _simplified(static: ir.Static) -> ir.Abilities:
    """ "This creature can't block" is the keyword itself."""
    match static:
        case ir.Modify(ir.SELF, (ir.Gains(abilities),), condition=None, zone="battlefield"):
            return abilities
    return (static,)


def read_as_enters(text: str) -> ir.Abilities | None:
    match = re.match(r"As (?:~|this \w+) enters(?: the battlefield)?, (?!you may have it become)(.*)", text, re.S)
    if match is None:
        return None
    scope = Scope(knows_x=True)
    scope.subject(ir.SELF)
    if toll := re.fullmatch(_TOLL, match[1]):
        # The payment has to be settled before it enters, and tapping it afterwards would be an event.
        paid = read_effects(f"{toll[1]}. If you do, mark ~ as [untapped entry].", scope)
        return ir.Enters(effects=paid), ir.Enters(tapped=True, condition=none(ir.Marks("untapped entry")))
    body = re.sub(r"(?:This \w+|It|~) enters with ([^.]*? counters?) on it", r"Put \1 on ~", match[1])
    return (ir.Enters(effects=read_effects(body, scope)),)


def read_toll(text: str) -> ir.Abilities | None:
    match = re.fullmatch(
        r"If (~|this \w+) would enter, (?:you may )?([^.]*) instead\. If you do, put \1 onto the battlefield\. "
        r"If you don't, put it into its owner's graveyard\.",
        text,
    )
    cost = read("cost", match[2]) if match else None
    return (ir.Enters(cost=Scope().cost(cost)),) if cost else None


def read_instead(text: str) -> ir.Abilities | None:
    """Read a replaced draw whose effects run over several sentences, or are not all understood."""
    match = re.fullmatch(r"If (you|an opponent|a player) would draw a card, (you may )?(.*)", text)
    if match is None or "instead" not in sentences_of(match[3])[0]:
        return None
    on, scope = ir.On("draw", who=read("anyone", match[1])), Scope()
    scope.hear((on,))
    effects = read_effects(re.sub(r"^instead | instead", "", match[3], count=1), scope)
    return None if holds(effects, ir.Target) else (ir.Instead(on, effects, bool(match[2])),)


def read_with_sequel(text: str) -> ir.Abilities | None:
    """Read a replacement effect, and then sentences that say what else it does."""
    first, *rest = sentences_of(text) or [""]
    statics = read_static(first) if rest and first.startswith("If ") else None
    if not statics or len(statics) > 1 or not isinstance(statics[0], ir.Shield | ir.Divert) or statics[0].then:
        return None
    scope = Scope()
    scope.hear((statics[0].on,))
    then = read_effects(re.sub(r"^When damage is prevented this way,", "When you do,", " ".join(rest)), scope)
    later = tuple(part for part in parts(then) if isinstance(part, ir.Later))
    if sum(isinstance(part, ir.Target) for part in parts(then)) > sum(isinstance(p, ir.Target) for p in parts(later)):
        return None
    return (replace(statics[0], then=then),)
