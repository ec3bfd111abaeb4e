"""Answers each failure with its status and one plain sentence: as a page for a visit, and otherwise as JSON."""

from __future__ import annotations

from typing import NamedTuple

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, JSONResponse
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from loopfinder.errors import InputError, cause_of
from loopfinder.parallel.workers import Busy, Died
from loopfinder.report.plain import printable
from loopfinder.web.rendering import rendered


class Failure(NamedTuple):
    status: int
    message: str

    def as_json(self) -> Response:
        later = {"Retry-After": "5"} if self.status == 503 else None
        return JSONResponse({"error": printable(self.message)}, self.status, later)


def failure_of(error: Exception) -> Failure:
    match error:
        case Busy():
            return Failure(503, "too many searches are waiting: try again in a moment")
        case Died():
            return Failure(500, "the process working on it died")
        case HTTPException():
            return Failure(error.status_code, error.detail)
        case RequestValidationError():
            first = error.errors()[0]
            where = next((part for part in reversed(first["loc"]) if isinstance(part, str)), "")
            return Failure(400, f"{where:.40}: {first['msg']}")
    return Failure(400 if isinstance(error, InputError) else 500, cause_of(error))


def handle_in(app: FastAPI) -> None:
    for kind in (Busy, Died, HTTPException, RequestValidationError, InputError, ClientDisconnect, Exception):
        app.add_exception_handler(kind, _answer)


async def _answer(request: Request, error: Exception) -> Response:
    failure = failure_of(error)
    if request.method != "GET" or request.url.path.startswith("/api/"):
        return failure.as_json()
    return HTMLResponse(rendered("failure.html", message=failure.message), failure.status)
