"""Lets every node of the IR be compared and walked, and remember what was worked out about it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cached_property
from hashlib import blake2b
from typing import Any, Self, TypeVar, cast

from loopfinder.value import Value


class Node(Value):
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
        found = [self]
        for child in self.children():
            found += child.nodes
        return tuple(found)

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
