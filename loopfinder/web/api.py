"""Declares the routes of the JSON API, each of which answers as the command of its name does."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response

from loopfinder import InputError
from loopfinder.sources.home import is_offline
from loopfinder.web import jobs, questions
from loopfinder.web.failures import Failure
from loopfinder.web.site import Site, ThisSite

Route = Callable[..., Awaitable[Response]]

_MOST_NAMES = 20
_FAILURES = {
    400: "The input could not be read, or the `Host` is not this server's.",
    403: "The `Origin` is another site.",
    413: "The body is too large.",
    500: "The worker died.",
    503: "Too many searches are waiting.",
}
_ERROR = {"application/json": {"schema": {"type": "object", "properties": {"error": {"type": "string"}}}}}

router = APIRouter(
    prefix="/api",
    responses={"default": {"description": "Any other failure.", "content": _ERROR}}
    | {status: {"description": text, "content": _ERROR} for status, text in _FAILURES.items()},
)


def _taking(what: str, path: str, kind: str = "text/plain") -> Callable[[Route], Route]:
    body = {"description": what, "required": True, "content": {kind: {"schema": {"type": "string"}}}}
    return router.post(path, openapi_extra={"requestBody": body})


_deck_route = partial(_taking, "A deck file, in any format that the commands read.")


@_deck_route("/analyze")
async def analyze(question: Annotated[questions.Analyze, Query()], request: Request, site: ThisSite) -> Response:
    """Find and prove a deck's combos."""
    return await _answer(jobs.of_a_deck, question, await request.body(), request, site)


@_deck_route("/bracket")
async def bracket(question: Annotated[questions.Bracket, Query()], request: Request, site: ThisSite) -> Response:
    """Give the lowest Commander Bracket that a deck fits."""
    return await _answer(jobs.of_a_deck, question, await request.body(), request, site)


@_deck_route("/odds")
async def odds(question: Annotated[questions.Odds, Query()], request: Request, site: ThisSite) -> Response:
    """Give the chance of having a winning combo, turn by turn."""
    return await _answer(jobs.of_a_deck, question, await request.body(), request, site)


@_deck_route("/compare")
async def compare(question: Annotated[questions.Compare, Query()], request: Request, site: ThisSite) -> Response:
    """Say what changes when cards are added or cut."""
    return await _answer(jobs.of_a_deck, question, await request.body(), request, site)


@_deck_route("/suggest")
async def suggest(question: Annotated[questions.Suggest, Query()], request: Request, site: ThisSite) -> Response:
    """List cards that would complete a combo."""
    return await _answer(jobs.of_a_deck, question, await request.body(), request, site)


@_deck_route("/check")
async def check(question: Annotated[questions.Check, Query()], request: Request, site: ThisSite) -> Response:
    """Show how a list was read, and whether it is legal."""
    return await _answer(jobs.check, question, await request.body(), request, site)


@_deck_route("/graph")
async def graph(question: Annotated[questions.Graph, Query()], request: Request, site: ThisSite) -> Response:
    """Export a deck's graph of resources and transitions, as text."""
    return await _answer(jobs.graph, question, await request.body(), request, site, "text/plain")


@router.post("/explain")
async def explain(question: questions.Explain, request: Request, site: ThisSite) -> Response:
    """Say what some cards do together, or why no loop was found."""
    return await _answer(jobs.of_cards, question, None, request, site)


@router.post("/discover")
async def discover(question: questions.Discover, request: Request, site: ThisSite) -> Response:
    """Find the combos of a card with any other."""
    return await _answer(jobs.of_cards, question, None, request, site)


@router.post("/card")
async def card(question: questions.Card, request: Request, site: ThisSite) -> Response:
    """Show how a card was compiled, and which text was not understood."""
    return await _answer(jobs.of_cards, question, None, request, site)


@_taking("One certificate.", "/verify", "application/json")
async def verify(question: Annotated[questions.Verify, Query()], request: Request, site: ThisSite) -> Response:
    """Check a certificate against the text that its cards have now."""
    return await _answer(jobs.verify, question, await request.body(), request, site)


@router.get("/names")
def names(start: questions.Name, site: ThisSite) -> list[str]:
    """Complete a card's name, from its third letter."""
    return site.setup.pool().starting(start)[:_MOST_NAMES]


@router.get("/status")
async def status(site: ThisSite) -> dict[str, Any]:
    """Say how many searches are running or waiting, and how a download stands."""
    now = site.downloads
    return {"searches": site.workers.jobs, "fetching": now.fetching, "done": now.done, "total": now.total}


@router.post("/update")
def update(site: ThisSite) -> None:
    """Start to download Scryfall's cards and Commander Spellbook's catalog again."""
    if is_offline() or not site.is_private:
        raise InputError("this server is offline or open to others, so its data is updated from the command line")
    site.downloads.start(only_if_missing=False)


async def _answer(
    work: Callable[..., None],
    question: questions.Question,
    body: bytes | None,
    request: Request,
    site: Site,
    kind: str = "application/json",
) -> Response:
    answers: list[str | Failure] = [Failure(400, "the client has left")]

    async def hear(answer: str | Failure) -> None:
        answers.append(answer)

    await site.run(partial(jobs.attempt, work, question, site.setup, body), hear, request.receive)
    return last.as_json() if isinstance(last := answers[-1], Failure) else Response(last, media_type=kind)
