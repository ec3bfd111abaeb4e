"""Copies objects and states, which is the engine's inner loop."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import fields
from typing import Any, TypeVar, cast

T = TypeVar("T")


def copier(kind: type[T]) -> Callable[[T], T]:
    """Give a shallow copy for a dataclass, written out as its methods are. A loop is far slower.

    A field that cannot be given to the constructor is a memo, and starts again as None.
    """
    lines = [f"new.{one.name} = {f'old.{one.name}' if one.init else None}" for one in fields(cast(Any, kind))]
    scope: dict[str, Any] = {"blank": object.__new__, "kind": kind}
    exec(f"def copy(old): new = blank(kind); {'; '.join(lines)}; return new", scope)
    return cast(Callable[[T], T], scope["copy"])
