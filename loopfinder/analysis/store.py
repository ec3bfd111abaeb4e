"""Keeps the result of each search for the next run, under all that decides it.

What comes out is only a line of play. It goes through the checker again, like any other.
"""

from __future__ import annotations

import io
import pickle
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import fields, is_dataclass
from functools import cached_property, partial
from hashlib import sha256
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar

from loopfinder.game.objects import BLANK
from loopfinder.game.table import TAP_FOR_ANY, TAP_FOR_COLORLESS, Piece
from loopfinder.oracle import ir
from loopfinder.search.start import Meter, Start
from loopfinder.sources.cache import Cache
from loopfinder.value import Value

M = TypeVar("M")
P = ParamSpec("P")
T = TypeVar("T")
_SCALARS = {str, int, bool, type(None)}
_PLAIN_TYPES = {("builtins", "frozenset"), ("builtins", "set"), ("collections", "Counter")}


class Store:
    def __init__(self, cache: Cache | None = None) -> None:
        """Without a cache, it keeps nothing."""
        self.cache = cache

    def recall(
        self,
        question: object,
        pieces: Sequence[Piece],
        work_out: Callable[[], T],
        holds: Callable[[T], bool] = lambda _: True,
    ) -> T:
        """Give the stored answer to a question about some cards if it still `holds`, or else work one out."""
        if not self.cache:
            return work_out()
        # A stored line points at the pieces and their nodes, so it cannot carry another text than is asked about.
        known = [BLANK, TAP_FOR_ANY, TAP_FOR_COLORLESS, *pieces, *(node for one in pieces for node in one.card.nodes)]
        key = _written(question)
        if (stored := self.cache.get(key)) is not None:
            with suppress(pickle.UnpicklingError):
                answer: T = _Reader(stored, known).load()
                if holds(answer):
                    return answer
        _Writer(file := io.BytesIO(), known).dump(answer := work_out())
        self.cache.put(key, file.getvalue())
        return answer


class Dialogue(Generic[M]):
    """It puts questions to an object that is slow to make. That is made only once the stored answers run out."""

    def __init__(self, store: Store, make: Callable[[T], M], inputs: T) -> None:
        self.store, self._make = store, partial(make, inputs)
        self._so_far = _written(inputs)  # a digest of all that was said
        self._unheard: list[Callable[[M], Any]] = []

    @cached_property
    def listener(self) -> M:
        return self._make()

    def tell(self, method: Callable[Concatenate[M, P], object], *args: P.args, **named: P.kwargs) -> None:
        said = _written((self._so_far, method.__name__, args, named))
        self._so_far = sha256(said.encode(errors="surrogatepass")).hexdigest()
        self._unheard.append(lambda listener: method(listener, *args, **named))

    def ask(self, method: Callable[Concatenate[M, P], T], *args: P.args, **named: P.kwargs) -> T:
        self.tell(method, *args, **named)
        answer: T = self.store.recall(self._so_far, (), self._catch_up)
        return answer

    def _catch_up(self) -> Any:
        unheard, self._unheard = self._unheard, []
        return [call(self.listener) for call in unheard][-1]


def _written(value: Any) -> str:
    """Write equal values alike in every run, whatever the order of their sets."""
    if type(value) in _SCALARS:
        return repr(value)
    match value:
        case tuple() | list():
            return f"({','.join(map(_written, value))})"
        case ir.Node():
            return str(value.key)
        case Value():
            return _written([getattr(value, name) for name in value.field_names])
        case Meter():
            return ""
        case set() | frozenset():
            return str(sorted(map(_written, value)))
        case Mapping():
            return _written(set(map(_written, value.items())))
        case _ if is_dataclass(value):
            return _written([getattr(value, field.name) for field in fields(value)])
    return repr(value)


class _Known(int):
    """It stands in a stored file for the known object of that number."""


class _Writer(pickle.Pickler):
    def __init__(self, file: io.BytesIO, known: Sequence[object]) -> None:
        super().__init__(file)
        self.numbers = {id(value): number for number, value in enumerate(known)}

    def reducer_override(self, value: Any) -> Any:
        if id(value) in self.numbers:
            return _Known, (self.numbers[id(value)],)
        if isinstance(value, Start):  # without the table that it has laid out
            return type(value), tuple(getattr(value, field.name) for field in fields(value))
        return NotImplemented


class _Reader(pickle.Unpickler):
    def __init__(self, stored: bytes, known: Sequence[object]) -> None:
        super().__init__(io.BytesIO(stored))
        self.known = known

    def find_class(self, module: str, name: str) -> Any:
        """A stored file may make the finder's own records, and call nothing else."""
        if (module, name) == (__name__, _Known.__name__):
            return self.known.__getitem__
        if (module, name) in _PLAIN_TYPES:
            return super().find_class(module, name)
        found = super().find_class(module, name) if module.startswith("loopfinder.") else None
        if not (isinstance(found, type) and found.__module__ == module):
            raise pickle.UnpicklingError(f"{module}.{name} is not a record")
        return found
