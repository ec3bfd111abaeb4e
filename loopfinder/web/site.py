"""Holds what every route of a running server shares, and runs a request's job."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import Depends, Request
from starlette.types import Receive

from loopfinder.parallel.workers import Job, Workers
from loopfinder.web.downloads import Downloads
from loopfinder.web.questions import Setup


@dataclass(frozen=True)
class Site:
    setup: Setup
    workers: Workers
    downloads: Downloads
    is_private: bool  # only this machine can reach it

    async def run(self, job: Job, hear: Callable[[Any], Awaitable[None]], receive: Receive) -> None:
        """Run it for as long as the client waits."""
        work = asyncio.create_task(self.workers.run(job, hear))
        left = asyncio.create_task(_until_gone(receive))
        try:
            await asyncio.wait((work, left), return_when=asyncio.FIRST_COMPLETED)
            if work.done():
                work.result()
        finally:
            work.cancel()
            left.cancel()


async def _until_gone(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass


async def _site(request: Request) -> Any:
    return request.app.state.site


ThisSite = Annotated[Site, Depends(_site)]
