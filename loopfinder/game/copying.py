"""Copying objects and states, which is the engine's inner loop."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar, cast

T = TypeVar("T")


def copier(kind: type[T]) -> Callable[[T], T]:
    """A shallow copy for a class with slots, written out as `dataclass` writes its methods. A loop is far slower."""
    lines = [f"new.{name} = old.{name}" for name in vars(kind)["__slots__"]]
    scope: dict[str, Any] = {"blank": object.__new__, "kind": kind}
    exec(f"def copy(old): new = blank(kind); {'; '.join(lines)}; return new", scope)
    return cast(Callable[[T], T], scope["copy"])
