"""Runs a server's jobs in processes that stay warm. Unlike a pool's, a job reports as it goes and can be stopped."""

from __future__ import annotations

import asyncio
import gc
import multiprocessing
import signal
import threading
from collections.abc import Awaitable, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any

from loopfinder.parallel.processes import end_with_parent

Job = Callable[[Callable[[Any], None]], object]  # is given the way to report

_JOBS_IN_A_LIFE = 40  # after which a worker is replaced, so that its caches do not grow for ever
# To fork a server that has threads is not safe.
_METHOD = "forkserver" if "forkserver" in multiprocessing.get_all_start_methods() else "spawn"


class Busy(Exception):
    """The queue is full."""


class Died(Exception):
    """A worker ended in the middle of its job."""


class Workers:
    def __init__(self, count: int, queue: int, modules: Sequence[str]) -> None:
        """The `modules` are imported once, for all workers that there will ever be."""
        multiprocessing.get_context(_METHOD).set_forkserver_preload([*modules])
        self.most, self.jobs = count + queue, 0
        self._all = {_Worker() for _ in range(count)}
        self._idle = asyncio.LifoQueue[_Worker]()  # the last one used is the warmest
        self._threads = ThreadPoolExecutor(2 * count)
        for worker in self._all:
            self._idle.put_nowait(worker)

    async def run(self, job: Job, hear: Callable[[Any], Awaitable[None]]) -> None:
        """Pass on each report of the job. To cancel this kills its worker, and another takes that one's place."""
        if self.jobs >= self.most:
            raise Busy
        self.jobs += 1
        try:
            await self._run_on(await self._idle.get(), job, hear)
        finally:
            self.jobs -= 1

    async def _run_on(self, worker: _Worker, job: Job, hear: Callable[[Any], Awaitable[None]]) -> None:
        in_a_thread, finished = asyncio.get_running_loop().run_in_executor, False
        try:
            worker = worker if worker.process.is_alive() else self._replaced(worker)
            await in_a_thread(self._threads, worker.pipe.send, job)
            while (report := await in_a_thread(self._threads, worker.pipe.recv)) is not None:
                await hear(report)
            finished, worker.done = True, worker.done + 1
        except (EOFError, OSError):
            raise Died from None
        finally:
            self._idle.put_nowait(worker if finished and worker.done < _JOBS_IN_A_LIFE else self._replaced(worker))

    def _replaced(self, worker: _Worker) -> _Worker:
        worker.process.kill()
        self._all.remove(worker)
        self._all.add(fresh := _Worker())
        return fresh

    def stop(self) -> None:
        for worker in self._all:
            worker.process.kill()


class _Worker:
    def __init__(self) -> None:
        self.pipe, far_end = multiprocessing.Pipe()
        context: Any = multiprocessing.get_context(_METHOD)
        self.process = context.Process(target=_serve, args=(far_end,))  # no daemon, since it may have workers too
        self.process.start()
        self.done = 0
        far_end.close()


def _serve(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the server's to handle.
    threading.Thread(target=end_with_parent, daemon=True).start()
    gc.freeze()
    gc.set_threshold(1_000_000, 2, 5)  # A search keeps most of what it makes.
    with suppress(EOFError, OSError):
        while True:
            pipe.recv()(pipe.send)
            pipe.send(None)
            gc.collect()
