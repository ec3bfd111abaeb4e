"""Puts the routes, the guards and the workers together, and listens."""

from __future__ import annotations

import socket
import threading
from collections.abc import Callable
from importlib.metadata import version

import uvicorn
from fastapi import FastAPI
from fastapi.staticfiles import StaticFiles

from loopfinder import InputError
from loopfinder.parallel.workers import Workers
from loopfinder.sources.home import THIS_MACHINE
from loopfinder.web import api, failures, pages
from loopfinder.web.downloads import Downloads
from loopfinder.web.guards import Guards
from loopfinder.web.questions import Question, Setup
from loopfinder.web.rendering import FOLDER
from loopfinder.web.site import Site

QUEUE = 24  # searches that may wait for a worker

_WARM = ("loopfinder.web.warming",)
_EVERYWHERE = ("0.0.0.0", "::")


def serve(host: str, port: int, jobs: int, setup: Setup, announce: Callable[[str], None]) -> None:
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        cause = (error.strerror or "").partition(" (")[0]
        raise InputError(f"cannot listen on {host:.80}, port {port}: {cause}. --port takes another") from None
    Question().data(setup)  # so that a bad file is an error now, and a new one is indexed only once
    site = Site(setup, Workers(jobs, QUEUE, _WARM), Downloads(setup.catalog), is_private=host in THIS_MACHINE)
    try:
        site.downloads.start(only_if_missing=True)
        shown = socket.gethostname() if host in _EVERYWHERE else f"[{host}]" if ":" in host else host
        address = f"http://{shown}:{listener.getsockname()[1]}/"
        threading.Thread(target=announce, args=(address,), daemon=True).start()  # a browser may not return
        config = uvicorn.Config(app_of(site, host), log_level="critical", timeout_graceful_shutdown=1, lifespan="off")
        uvicorn.Server(config).run([listener])
    finally:
        site.workers.stop()


def app_of(site: Site, host: str) -> FastAPI:
    # FastAPI's own pages of documentation load their scripts from another site.
    app = FastAPI(title="loopfinder", version=version("loopfinder"), docs_url=None, redoc_url=None)
    app.state.site = site
    app.include_router(api.router)
    app.include_router(pages.router, include_in_schema=False)
    app.mount("/static", StaticFiles(directory=FOLDER / "static"))
    failures.handle_in(app)
    own = () if site.is_private else (host, socket.gethostname(), f"{socket.gethostname()}.local")
    app.add_middleware(Guards, names=(*THIS_MACHINE, *own), by_number=not site.is_private)
    return app
