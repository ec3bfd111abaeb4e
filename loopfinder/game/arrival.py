"""Describes the manner in which an object comes to a zone."""

from __future__ import annotations

from typing import Literal

from loopfinder.game.marks import Mark
from loopfinder.game.objects import GameObject
from loopfinder.oracle import ir
from loopfinder.value import Value


class Arrival(Value):
    """The manner of a move."""

    position: str = "top"
    controller: int | None = None  # None: the owner
    tapped: bool = False
    attacking: int = 0  # the defending player
    transformed: bool = False
    counters: tuple[tuple[str, int], ...] = ()
    mark: Mark | None = None
    cause: Literal["sacrifice", "discard", "mill"] | None = None  # the kind of event that this move also is
    face: ir.Face | None = None  # on the battlefield, in place of its front
    creator: int | None = None
    hosts: tuple[GameObject, ...] | None = None  # the one that it enters attached to, if that is still there
    changes: tuple[ir.Change, ...] = ()
    detail: str = ""  # for the record


PLAINLY = Arrival()
