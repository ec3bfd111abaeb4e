"""Everything in the IR has a row in the registry, or a stated reason for having none."""

from typing import get_args, get_type_hints

import pytest

from loopfinder.game.objects import Recorded
from loopfinder.mechanics import hints, registry
from loopfinder.mechanics.abilities import transitions_of
from loopfinder.oracle import ir
from loopfinder.shortcut.clauses import TELLERS

NODES = [
    kind
    for kind in vars(ir).values()
    if isinstance(kind, type)
    and issubclass(kind, ir.Effect | ir.Ability | ir.Change)
    and kind not in (ir.Effect, ir.Ability, ir.Static, ir.Change, ir.Rule)
]
RULES = get_args(get_type_hints(ir.Rule)["name"])
EVENTS = get_args(ir.EventKind)


@pytest.mark.parametrize("key", [*NODES, *RULES], ids=lambda key: getattr(key, "__name__", key))
def test_a_node_or_rule_is_wired_or_says_why_not(key):
    assert key in registry.ROWS, "give it a row in loopfinder/mechanics/families"
    row = registry.ROWS[key]
    assert bool(row.wire or row.leaves) != bool(row.why_not)


@pytest.mark.parametrize("kind", EVENTS)
def test_an_event_is_watched_or_says_why_not(kind):
    row = registry.event_row(kind)
    assert bool(row.causes) != bool(row.why_not)


@pytest.mark.parametrize("kind", [*EVENTS, *get_args(Recorded)])
def test_an_event_has_its_words_in_one_place(kind):
    row = registry.EVENT_ROWS.get(kind, registry.EventRow())
    assert (row.words is not None) != (kind in TELLERS)


def test_no_row_is_for_something_that_does_not_exist():
    assert {key for key, row in registry.ROWS.items() if not row.props} <= {*NODES, *RULES}
    assert set(registry.EVENT_ROWS) <= {*EVENTS, *get_args(Recorded)}


def test_an_effect_without_a_row_is_not_passed_over():
    class Conjure(ir.Effect):
        pass

    face = ir.Face("Hat", frozenset({"artifact"}), ("1",), abilities=(ir.Activated((), (Conjure(),)),))
    with pytest.raises(registry.Unregistered, match="Conjure"):
        transitions_of([ir.Card("Hat", (face,))])


def test_a_row_cannot_be_wired_twice():
    with pytest.raises(ValueError, match="twice"):
        registry.wires(ir.Draw)(lambda at, effect: None)


def test_hints_may_depend_on_an_effects_fields():
    ox = ir.Face("Ox", frozenset({"creature"}))
    assert hints.is_harmless(ir.May((ir.Create(ox), ir.GainLife(1))))
    assert not hints.is_harmless(ir.May((ir.Create(ir.SELF), ir.GainLife(1))))
    assert hints.costs_nothing(ir.May((ir.Draw(),)))
    assert not hints.costs_nothing(ir.May((ir.PayMana(("1",)),)))


def test_what_is_no_effect_has_no_hints():
    assert not hints.harms(None) and not hints.harms(ir.Keyword("flying"))
    assert hints.harms(ir.Damage(1, ir.OPPONENTS))
