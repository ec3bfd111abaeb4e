"""Refuses requests that come by way of another site or are too large, and says what a page may load."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from loopfinder.decks.limits import BYTES

_HOST = re.compile(r"(?:(?P<number>[\d.]+)|\[(?P<six>[\da-f:.]+)\]|(?P<name>[\w.-]+))(?::\d+)?", re.ASCII)
_TOO_LARGE = f"over the limit of {BYTES:,} bytes"


def content_policy(picture_sites: Iterable[str] = ()) -> str:
    own = "; ".join(f"{kind} 'self'" for kind in ("script-src", "style-src", "connect-src", "form-action"))
    pictures = " ".join(["img-src 'self'", *picture_sites])
    return f"default-src 'none'; {own}; {pictures}; base-uri 'none'; frame-ancestors 'none'"


_HEADERS = {
    "Content-Security-Policy": content_policy(),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


class Guards:
    def __init__(self, app: ASGIApp, names: Collection[str], by_number: bool) -> None:
        """Another site can point a name of its own at this machine, but not a number, so `by_number` is safe."""
        self.app, self.names, self.by_number = app, {name.lower() for name in names}, by_number

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        size = 0

        async def counted() -> Message:
            nonlocal size
            size += len((message := await receive()).get("body", b""))
            if size > BYTES:
                raise HTTPException(413, _TOO_LARGE)
            return message

        async def marked(message: Message) -> None:
            if message["type"] == "http.response.start":
                for name, value in _HEADERS.items():
                    MutableHeaders(scope=message).setdefault(name, value)
            await send(message)

        await (self._refusal(Headers(scope=scope)) or self.app)(scope, counted, marked)

    def _refusal(self, headers: Headers) -> JSONResponse | None:
        host = headers.get("host", "").lower()
        found = _HOST.fullmatch(host)
        if not found or not (found[found.lastgroup or 0] in self.names or (self.by_number and not found["name"])):
            return JSONResponse({"error": "this server does not go by that name"}, 400)
        if headers.get("origin", f"http://{host}").lower() != f"http://{host}":
            return JSONResponse({"error": "requests from other sites are refused"}, 403)
        if int(headers.get("content-length", 0)) > BYTES:
            return JSONResponse({"error": _TOO_LARGE}, 413)
        return None
