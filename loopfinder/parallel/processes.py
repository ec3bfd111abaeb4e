"""Maps a function over processes. Unlike the standard pools, it outlives a worker that dies."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Generator, Iterable
from contextlib import suppress
from itertools import islice
from multiprocessing.connection import Connection, wait
from typing import Any, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

# How many results may wait for a slow one before them. This is what keeps memory flat.
_AHEAD = 200


def map_in_processes(
    function: Callable[[Item], Result], items: Iterable[Item], jobs: int, in_order: bool = True
) -> Generator[tuple[Item, Result | None], None, None]:
    """Give each item with its result, or with None if its worker died."""
    numbered = enumerate(items)
    idle: list[_Worker] = []
    busy: dict[_Worker, tuple[int, Item]] = {}
    finished: dict[int, tuple[Item, Result | None]] = {}
    due = 0
    try:
        while True:
            for number, item in islice(numbered, jobs - len(busy) if len(finished) < _AHEAD else 0):
                worker = idle.pop() if idle else _Worker(function)
                busy[worker] = number, item
                with suppress(OSError):  # A death shows when the result is read.
                    worker.pipe.send(item)
            if not busy:
                return
            ready = wait([worker.pipe for worker in busy])
            for worker in [worker for worker in busy if worker.pipe in ready]:
                number, item = busy[worker]
                try:
                    finished[number] = item, worker.pipe.recv()
                    idle.append(worker)
                except (EOFError, OSError):
                    finished[number] = item, None
                    worker.stop()
                del busy[worker]
            while due in finished if in_order else finished:
                yield finished.pop(due if in_order else min(finished))
                due += 1
    finally:
        for worker in (*idle, *busy):
            worker.stop()


class _Worker:
    def __init__(self, function: Callable[[Any], Any]) -> None:
        self.pipe, far_end = multiprocessing.Pipe()
        self._process = multiprocessing.Process(target=_serve, args=(function, far_end, self.pipe), daemon=True)
        self._process.start()
        far_end.close()

    def stop(self) -> None:
        self._process.kill()
        self._process.join()
        self.pipe.close()


def _serve(function: Callable[[Any], Any], pipe: Connection, parents_end: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle.
    parents_end.close()  # So that the parent's death closes the pipe.
    threading.Thread(target=end_with_parent, daemon=True).start()
    with suppress(EOFError, OSError):
        while True:
            pipe.send(function(pipe.recv()))


def end_with_parent() -> None:
    """End this worker in the middle of its work, however the parent died."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
