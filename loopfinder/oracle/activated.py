"""Compiles an activated ability (CR 602)."""

import re
from dataclasses import replace

from loopfinder.oracle import ir
from loopfinder.oracle.drafts import at_least, both, parts
from loopfinder.oracle.grammar.amounts import signed
from loopfinder.oracle.grammar.costs import once
from loopfinder.oracle.instructions import read_effects
from loopfinder.oracle.parser import read
from loopfinder.oracle.scope import Scope
from loopfinder.oracle.text import sentences_of, split_outside_quotes
from loopfinder.oracle.working_zones import required_by, without_zone_test, zone_of

_NOT_ZERO = " X can't be 0."


def read_activated(text: str) -> ir.Abilities | None:
    halves = split_outside_quotes(text, ": ")
    if halves is None:
        return None
    if costs := re.fullmatch(r"(.*\{T\}) or (.*\{T\})", halves[0]):
        one, other = (read_activated(f"{cost}: {halves[1]}") for cost in costs.groups())
        return one + other if one and other and not any(getattr(a, "limit", None) for a in one) else None
    label, _, cost = halves[0].rpartition(" — ")
    if loyalty := re.fullmatch(r"\[?([+−-]?(?:[0-9]{1,3}|X))\]?", cost):
        ability = ir.Activated((), (), loyalty=signed(loyalty[1].replace("−", "-")), timing="sorcery")
    else:
        ability = read("activation", cost)
    if ability is None or label not in ("", "Exhaust", "Power-up", "Boast"):
        return None
    scope = Scope(knows_x=cost.endswith("X") and ability.loyalty is not None)
    ability = replace(ability, cost=scope.cost(ability.cost))
    head, newline, modes = halves[1].partition("\n")
    if modes and all(mode.endswith(_NOT_ZERO) for mode in modes.splitlines()):
        ability, modes = read("activation rider", _NOT_ZERO)(ability), modes.replace(_NOT_ZERO, "")
    sentences = sentences_of(head)
    while sentences and (rider := read("activation rider", sentences[-1])):
        ability = rider(ability)
        sentences.pop()
    body = " ".join(sentences) + newline + modes
    if ir.LINKED in parts(ability.condition) and "the exiled card" not in body:
        return None  # "that card" is some other card
    if re.search(r"Activate|This ability (costs|can't)|may activate this|Spend only", re.sub(r'"[^"]*"', "", body)):
        return None
    ability = with_terms(ability, Scope(scope.knows_x))
    effects = read_effects(body, scope)
    zone = zone_of((required_by(ability.condition), ability.cost, effects), text) or "battlefield"
    if zone != "battlefield":
        ability, effects = replace(ability, cost=without_zone_test(ability.cost), zone=zone), without_zone_test(effects)
    ability = replace(ability, effects=effects)
    if label == "Boast":  # CR 702.142a
        attacked = at_least(ir.Marks("attacked this turn"))
        return (replace(ability, limit=1, condition=both(ability.condition, attacked), keyword="boast"),)
    return (once(ability) if label else ability,)


def with_terms(ability: ir.Activated, scope: Scope) -> ir.Activated:
    """Resolve what its riders added."""
    discount = ability.discount and scope.term(ability.discount)
    return replace(ability, condition=scope.condition(ability.condition), discount=discount)
