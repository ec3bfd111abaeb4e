"""Compiles a triggered ability (CR 603)."""

import re
from collections.abc import Iterator
from dataclasses import replace

from loopfinder.oracle import ir
from loopfinder.oracle.drafts import holds, parts, swap
from loopfinder.oracle.instructions import read_effects
from loopfinder.oracle.parser import Unreadable, read
from loopfinder.oracle.scope import Scope
from loopfinder.oracle.text import sentences_of
from loopfinder.oracle.working_zones import required_by, without_zone_test, zone_of

_ONCE_A_TURN = re.compile(r" This ability triggers only (once|twice) each turn\.$", re.M)
_DO_ONCE = " Do this only once each turn."
_COPY_OF_A_TARGET = re.compile(r"a copy of that (?!spell)")


def read_triggered(text: str) -> ir.Abilities | None:
    limit = _ONCE_A_TURN.search(text)
    text = _ONCE_A_TURN.sub("", text)
    found = next(((event, body) for head, body in _splits(text) if (event := read("trigger", head))), None)
    if found:
        return _with_effects(*found, text, limit)
    several = next(((events, body) for head, body in _splits(text) if (events := read("triggers", head))), None)
    if several is None or limit or text.endswith(_DO_ONCE):
        return None
    each = [_with_effects(event, several[1], text, None) or () for event in several[0]]
    return sum(each, ()) if all(each) else None


def read_two_triggers(text: str) -> ir.Abilities | None:
    """Read "When A and whenever B, ...", where the two events are too unlike to share one ability."""
    match = re.fullmatch(r"([^,]+?) and (when|at the)([^,]+)(, .*)", text, re.S)
    if match is None or "once each turn" in text:
        return None
    one, other = read_triggered(match[1] + match[4]), read_triggered(match[2].capitalize() + match[3] + match[4])
    return one + other if one and other else None


def _splits(text: str) -> Iterator[tuple[str, str]]:
    """Give the text cut at each comma of its first sentence, last comma first."""
    first = sentences_of(text.split("\n")[0])[:1] or [""]
    for comma in reversed(list(re.finditer(", ", first[0].split('"')[0]))):
        yield text[: comma.start()], text[comma.end() :]


def _with_effects(ability: ir.Triggered, body: str, text: str, limit: re.Match[str] | None) -> ir.Abilities | None:
    if re.match(r"([a-z]\w+, )*(or|and|and/or) ", body):
        return None  # the comma was inside the event
    # CR 107.3m: the X of a permanent's own enters or cast trigger is that of its spell.
    own = all(on.what == ir.SELF and (on.kind == "cast" or on.to == "battlefield") for on in ability.on)
    scope = Scope(own or all(on.kind == "cast" and "x in cost" in getattr(on.what, "words", ()) for on in ability.on))
    ability = scope.event(ability)
    if body.startswith("if "):
        condition, body = _intervening(body, scope)
        ability = replace(ability, condition=condition)
    if done_once := body.endswith(_DO_ONCE):
        body, ability = body.removesuffix(_DO_ONCE), replace(ability, limit=1)
    if limit:
        ability = replace(ability, limit=1 if limit[1] == "once" else 2)
    effects = (ir.Opaque(body),) if body.startswith("if ") else read_effects(body, scope)
    if _COPY_OF_A_TARGET.search(body) and holds(ability.on, ir.TargetsOf):  # it is not the spell that is copied
        effects = _copying_the_target(effects)
    if done_once and not limit:
        effects = _done_once(effects, body)
    if ability.effects and ability.limit != 1:  # once for each counter
        effects = (
            (ir.Opaque(body),) if holds(effects, ir.Target) or ability.limit else (ir.Repeat(ir.THAT_MUCH, effects),)
        )
    if ability.provided and holds(ability.provided, ir.During) and _adds_attackers(ability, effects):
        return None
    ability = replace(ability, effects=effects)
    return (_placed(ability, text),)


def _intervening(body: str, scope: Scope) -> tuple[ir.Condition | None, str]:
    for head, rest in _splits(body):
        if condition := read("condition", head[3:]):
            try:
                return scope.condition(condition), rest
            except Unreadable:
                break
    return None, body


def _adds_attackers(ability: ir.Triggered, effects: ir.Effects) -> bool:
    """ "Attacks and isn't blocked" is played as attackers are declared, which is too soon for one that joins them."""
    unblocked = [on.kind for on in ability.on] == ["move", "attack"]
    return unblocked and any(isinstance(part, ir.Move | ir.Create) and part.attacking for part in parts(effects))


def _copying_the_target(effects: ir.Effects) -> ir.Effects:
    for part in parts(effects):
        if isinstance(part, ir.Create) and part.token is ir.THAT:
            return swap(effects, part, replace(part, token=ir.Filter(among=ir.TargetsOf(ir.THAT))))
    return effects


def _done_once(effects: ir.Effects, body: str) -> ir.Effects:
    """CR 603.2h. Where there is nothing to decline, doing it once is the same as triggering once."""
    match effects:
        case (ir.May(who=ir.YOU) as option, *rest) if all(getattr(one, "condition", None) == ir.Did() for one in rest):
            return replace(option, once=True), *rest
    return (ir.May(effects, once=True),) if body.startswith("you may ") else effects


def _placed(ability: ir.Triggered, text: str) -> ir.Triggered:
    own_moves = [on for on in ability.on if on.what == ir.SELF and on.kind in ("move", "discard", "mill")]
    if any(on.kind != "move" or (on.to == "graveyard" and on.origin != "battlefield") for on in own_moves):
        return replace(ability, zone="graveyard")  # CR 603.6c: it triggers from where it arrives
    zone = zone_of((ability.condition, required_by(ability.provided), ability.effects), text)
    if own_moves or any(on.what == ir.HOST for on in ability.on) or zone is None or zone == "battlefield":
        return ability
    return replace(ability, zone=zone, effects=without_zone_test(ability.effects))
