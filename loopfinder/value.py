"""Gives the base of the records that never change."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Any, ClassVar, dataclass_transform


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class Value:
    """Each subclass is a dataclass that the type checker holds frozen. With `eq=False`, it equals only itself.

    They share their methods: `dataclass` would write six for each, which takes a third of the start-up time.
    """

    __slots__ = ()
    field_names: ClassVar[tuple[str, ...]]
    _compared: ClassVar[Callable[[Any], object]]

    def __init_subclass__(cls, eq: bool = True) -> None:
        cls.__doc__ = cls.__doc__ or cls.__name__  # or `dataclass` would work one out
        own = fields(dataclass(repr=False, eq=False)(cls))  # type: ignore[arg-type]
        cls.field_names = tuple(one.name for one in own)
        cls._compared = attrgetter("__class__", *(one.name for one in own if one.compare))
        for name in vars(cls).keys() & cls.field_names:
            delattr(cls, name)  # a default that is left on the class keeps Python from speeding up reads of the field
        if not eq:
            cls.__eq__, cls.__hash__ = object.__eq__, object.__hash__  # type: ignore[method-assign]

    def __eq__(self, other: object) -> bool:
        kind = type(self)
        return self is other or (type(other) is kind and kind._compared(self) == kind._compared(other))

    def __hash__(self) -> int:
        return hash(type(self)._compared(self))

    def __repr__(self) -> str:
        parts = [f"{name}={_written(getattr(self, name))}" for name in self.field_names]
        return f"{type(self).__name__}({', '.join(parts)})"


def _written(value: object) -> str:
    """Equal sets may list their members in different orders, and what is written must not tell them apart."""
    return f"frozenset({sorted(value)})" if isinstance(value, frozenset) else repr(value)
