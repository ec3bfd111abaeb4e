"""Declares the routes of the pages. A visit gets a page's frame at once, and a POST gets its answer in parts."""

import json
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import FileResponse, HTMLResponse, RedirectResponse
from starlette.concurrency import run_in_threadpool
from starlette.types import Receive, Scope, Send

from loopfinder import DeckFile, InputError, read_deck
from loopfinder.parallel.workers import Died, Job
from loopfinder.report.html import TEMPLATES
from loopfinder.report.plain import printable
from loopfinder.sources import lists
from loopfinder.sources.home import is_offline
from loopfinder.sources.packaged import packaged
from loopfinder.web import jobs, questions, stages
from loopfinder.web.failures import Failure, failure_of
from loopfinder.web.guards import content_policy
from loopfinder.web.rendering import may_load, rendered
from loopfinder.web.site import Site, ThisSite

_EXAMPLES = {"teysa": "Teysa's aristocrats", "draw": "A forced draw", "no-combo": "No combo at all"}
_PASTED = "Pasted list"

router = APIRouter()


@router.get("/")
def home(site: ThisSite) -> Response:
    kept = lists.names() if site.is_private else {}  # Others' lists are not for everyone to see.
    return _frame("home.html", site, examples=_EXAMPLES, kept=kept)


@router.get("/about")
def about(site: ThisSite) -> Response:
    return _frame("about.html", site, data=questions.Question().data(site.setup))


@router.get("/docs")
def docs() -> Response:
    return RedirectResponse("/about#api")


@router.get("/style.css")
def style() -> Response:
    return FileResponse(TEMPLATES / "style.css")


@router.post("/lists")
async def keep_list(request: Request, site: ThisSite, name: questions.Name = "") -> dict[str, str]:
    contents = await request.body()
    name = printable(name) or await run_in_threadpool(_name_for, contents, site)
    return {"deck": await run_in_threadpool(lists.keep, name, contents)}


@router.delete("/lists/{key}")
def forget_list(key: str) -> None:
    lists.forget(key)


def _name_for(contents: bytes, site: Site) -> str:
    with suppress(InputError):
        deck = read_deck(DeckFile(_PASTED, contents), site.setup.pool())
        leaders = " and ".join(card.name for card in deck.commanders)
        return printable(leaders if leaders and deck.title == _PASTED else deck.title)
    return _PASTED


def _file(key: str) -> DeckFile:
    if key in _EXAMPLES:
        return DeckFile(_EXAMPLES[key], packaged(f"{key}.txt", "examples").read_bytes())
    name, contents = lists.kept(key)
    return DeckFile(name, contents)


def _page(name: str, kind: type[questions.Question], work: Callable[..., None]) -> None:
    """Add the two routes of a page that has an answer."""
    asked: Any = Annotated[kind, Query()]

    @router.get(f"/{name}")
    def frame(question: asked, site: ThisSite) -> Response:
        files = [*map(_file, getattr(question, "deck", ()))]
        return _frame(f"{name}_page.html", site, question=question, files=files)

    @router.post(f"/{name}")
    async def parts(question: asked, request: Request, site: ThisSite) -> Response:
        files = await run_in_threadpool(list, map(_file, getattr(question, "deck", ())))
        given = files if hasattr(question, "deck") else await request.body()
        return _Parts(site, partial(jobs.attempt, work, question, site.setup, given))


for _name, (_kind, _work) in stages.PAGES.items():
    _page(_name, _kind, _work)


def _frame(template: str, site: Site, **values: Any) -> Response:
    pool = site.setup.pool()
    may_update = site.is_private and not is_offline()
    page = rendered(template, pool=pool, downloads=site.downloads, may_update=may_update, **values)
    return HTMLResponse(
        page, headers={"Content-Security-Policy": content_policy(filter(may_load, pool.picture_sites()))}
    )


class _Parts(Response):
    """It sends each report of a job as it comes, as a line of JSON."""

    def __init__(self, site: Site, job: Job) -> None:
        self.site, self.job, self.background = site, job, None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        started = False

        async def hear(part: dict[str, Any] | Failure) -> None:
            nonlocal started
            if not started:
                headers = [(b"content-type", b"application/x-ndjson")]
                await send({"type": "http.response.start", "status": 200, "headers": headers})
                started = True
            line = json.dumps({"error": printable(part.message)} if isinstance(part, Failure) else part) + "\n"
            await send({"type": "http.response.body", "body": line.encode(), "more_body": True})

        try:
            await self.site.run(self.job, hear, receive)
        except Died as error:
            await hear(failure_of(error))
        await hear({"done": True})
        await send({"type": "http.response.body"})
