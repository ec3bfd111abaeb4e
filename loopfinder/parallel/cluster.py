"""Maps a function over the workers of a Dask scheduler. They get all that it reads, so they need no shared disk."""

from __future__ import annotations

import io
import logging
import pickle
from collections.abc import Callable, Generator, Iterable
from functools import lru_cache
from itertools import islice
from typing import Any, TypeVar
from urllib.parse import urlsplit

from loopfinder.errors import InputError
from loopfinder.sources.home import THIS_MACHINE, is_offline

Item = TypeVar("Item")
Result = TypeVar("Result")

_AHEAD = 2000  # tasks that may be out at once
_SECONDS_TO_CONNECT = 10


def map_on_cluster(
    function: Callable[[Item], Result], items: Iterable[Item], address: str, in_order: bool
) -> Generator[tuple[Item, Result | None], None, None]:
    """Dask gives the work of a lost worker to another. An item that kills one after another gets None."""
    with _client(address) as client:
        from distributed import KilledWorker, as_completed

        # As a task's argument it stays with the scheduler, so it outlives every worker.
        sent = client.submit(bytes, _with_its_files(function))
        tasks = ((client.submit(_call, sent, _with_its_files(item), pure=False), item) for item in items)
        waiting, finishing = dict[Any, Item](), as_completed(loop=client.loop)
        while True:
            waiting.update(more := dict(islice(tasks, _AHEAD - len(waiting))))
            if not waiting:
                return
            finishing.update(() if in_order else more)
            item = waiting.pop(task := next(iter(waiting) if in_order else finishing))
            try:
                yield item, task.result()
            except KilledWorker:
                yield item, None


def _client(address: str) -> Any:
    try:
        import dask
        from distributed import Client
    except ImportError:
        raise InputError('--scheduler needs Dask: pip install "loopfinder[cluster]"') from None
    if is_offline() and urlsplit(address if "://" in address else f"tcp://{address}").hostname not in THIS_MACHINE:
        raise InputError("LOOPFINDER_OFFLINE is set, so the scheduler has to be on this machine")
    dask.config.set({"distributed.admin.large-graph-warning-threshold": "1 GB"})
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    try:
        return Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError):
        raise InputError(f"no Dask scheduler answers at {address!r:.80}") from None


class _Packer(pickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        """What stands for a file on this machine says how to send its contents instead."""
        return value.with_contents() if hasattr(type(value), "with_contents") else NotImplemented


def _with_its_files(value: object) -> bytes:
    _Packer(file := io.BytesIO()).dump(value)
    return file.getvalue()


def _call(function: bytes, item: bytes) -> Any:
    return _unpacked(function)(pickle.loads(item))


_unpacked = lru_cache(maxsize=1)(pickle.loads)
