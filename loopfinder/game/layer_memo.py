"""Holds what `layers` has worked out about one state, and says which changes that outlasts."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from loopfinder.game.characteristics import (
    own_modifiers,
    works_from,
)
from loopfinder.game.copying import copier
from loopfinder.game.objects import Context, GameObject, Traits
from loopfinder.oracle import ir

Entries = list[tuple[Context, Any]]
Index = dict[type, Entries]


@dataclass(slots=True)
class Layers:
    """What has been worked out about one state."""

    modifiers: list[tuple[Context, ir.Modify]]  # those that change more than size
    sources: set[int]  # of those
    volatile: bool  # see `Nature`, for these three
    delicate: bool
    restless: tuple[int, ...]
    traits: dict[int, Traits] = field(default_factory=dict)
    index: Index | None = None
    working: dict[int, Entries] = field(default_factory=dict)  # the index, by object
    resizers: Sequence[tuple[Context, ir.Modify]] = ()  # those in the index that change a size
    stale: tuple[int, ...] = ()  # objects that have changed since the index was made
    indexing: bool = False  # the whole index is being made
    nested: int = 0  # objects whose traits are being worked out

    def copy(self) -> Layers:
        new = _copy_layers(self)
        new.traits, new.indexing, new.nested = self.traits.copy(), False, 0
        return new

    def outlasts_status(self, id: int) -> bool:
        """Say whether a slight change, such as tapping this object, leaves the others as they are."""
        self.traits.pop(id, None)
        if self.restless:
            for other in self.restless:
                self.traits.pop(other, None)
            self.stale = tuple({*self.stale, *self.restless})
        return not self.volatile

    def outlasts(self, thing: GameObject) -> bool:
        """Say whether this object can come, go or change without changing any other."""
        if not self.outlasts_status(thing.id) or thing.kind == "ability":
            return not self.volatile
        self.stale += (thing.id,)
        return not (self.delicate or thing.paired or thing.id in self.sources or _at_work_on_others(thing))


_copy_layers = copier(Layers)


def _at_work_on_others(thing: GameObject) -> bool:
    modifiers = own_modifiers(thing)
    return bool(modifiers) and works_from(thing) in [modify.zone for modify in modifiers]
