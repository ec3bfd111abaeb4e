"""Lets every node of the IR be compared and walked, and remember what was worked out about it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, fields
from functools import cached_property
from hashlib import blake2b
from operator import attrgetter
from typing import Any, ClassVar, Self, TypeVar, cast, dataclass_transform


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class _Record:
    """Each subclass is a dataclass that the type checker holds frozen.

    They share their methods: `dataclass` would write six for each, which takes a third of the start-up time.
    """

    __slots__ = ()
    field_names: ClassVar[tuple[str, ...]]
    _compared: ClassVar[Callable[[Any], object]]

    def __init_subclass__(cls) -> None:
        cls.__doc__ = cls.__doc__ or cls.__name__  # or `dataclass` would work one out
        own = fields(dataclass(repr=False, eq=False)(cls))  # type: ignore[arg-type]
        cls.field_names = tuple(one.name for one in own)
        cls._compared = attrgetter("__class__", *(one.name for one in own if one.compare))
        for name in vars(cls).keys() & cls.field_names:
            delattr(cls, name)  # a default that is left on the class keeps Python from speeding up reads of the field

    def __eq__(self, other: object) -> bool:
        kind = type(self)
        return self is other or (type(other) is kind and kind._compared(self) == kind._compared(other))

    def __hash__(self) -> int:
        return hash(type(self)._compared(self))

    def __repr__(self) -> str:
        parts = [f"{name}={_written(getattr(self, name))}" for name in self.field_names]
        return f"{type(self).__name__}({', '.join(parts)})"


def _written(value: object) -> str:
    """Equal sets may list their members in different orders, and a node's key must not tell them apart."""
    return f"frozenset({sorted(value)})" if isinstance(value, frozenset) else repr(value)


class Node(_Record):
    """Anything in the IR."""

    # What is worked out about a node is kept beside its fields, since hashing a tree is slow.
    __slots__ = ("__dict__", "_memo")

    def __getstate__(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.field_names}

    def __setstate__(self, state: dict[str, Any]) -> None:
        for name, value in state.items():  # Pickle would fill `__dict__`, which slows every later read.
            setattr(self, name, value)

    @cached_property
    def key(self) -> int:
        """Give a cheap stand-in for the whole node, which is the same in every run."""
        return int.from_bytes(blake2b(repr(self).encode(errors="surrogatepass"), digest_size=8).digest())

    @cached_property
    def nodes(self) -> tuple[Node, ...]:
        """Give all that `walk` does, as a tuple."""
        return tuple(self.walk())

    def walk(self) -> Iterator[Node]:
        """Give this node and all below it, in reading order."""
        yield self
        for child in self.children():
            yield from child.walk()

    def children(self) -> Iterator[Node]:
        for name in self.field_names:
            value = getattr(self, name)
            for item in value if isinstance(value, tuple) else (value,):
                if isinstance(item, Node):
                    yield item


_N = TypeVar("_N", bound=Node)
_T = TypeVar("_T")


def per_node(work_out: Callable[[_N], _T]) -> Callable[[_N], _T]:
    """Cache a function of one node, on the node."""

    def cached(node: Any) -> Any:
        try:
            return node._memo[work_out]
        except AttributeError:
            node._memo = {}
        except KeyError:
            pass
        return node._memo.setdefault(work_out, work_out(node))

    return cached


class Named(Node):
    """A node of which there is one for each name, so that `is` tells them apart."""

    name: str

    def __new__(cls, name: str) -> Self:
        return cast(Self, _NAMED.setdefault(name, super().__new__(cls)))

    def __getnewargs__(self) -> tuple[str]:
        return (self.name,)


_NAMED: dict[str, Named] = {}
