"""Fetches a file over HTTP, politely and within bounds."""

import logging
import socket
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from email.utils import parsedate_to_datetime
from importlib.metadata import version
from pathlib import Path
from typing import Any

import httpx
from socksio import SOCKSError

from loopfinder.errors import InputError
from loopfinder.sources.home import is_offline

Progress = Callable[[int, int | None], None]  # Bytes so far, and in all.

ATTEMPTS = 3
LONGEST_WAIT = 60
LARGEST_FILE = 2_000_000_000
TIMEOUT = httpx.Timeout(30, connect=4)

_RATE_LIMIT_WAIT = 30  # How long Scryfall's 429 lasts.

_log = logging.getLogger(__name__)


class _TransientError(Exception):
    def __init__(self, cause: str, wait: float | None = None) -> None:
        super().__init__(cause)
        self.wait = wait


class _Handshake:
    """Cuts off a SOCKS proxy that does not answer. httpx puts no time limit on that one step."""

    def __call__(self, event: str, details: dict[str, Any]) -> None:
        if event.endswith("setup_socks5_connection.started"):
            self._timer = threading.Timer(TIMEOUT.read or 0, self._cut, [details["stream"].get_extra_info("socket")])
            self._timer.daemon = True
            self._timer.start()
        elif "setup_socks5_connection" in event:
            self._timer.cancel()

    def _cut(self, connection: socket.socket) -> None:
        with suppress(OSError):
            connection.shutdown(socket.SHUT_RDWR)


def download(url: str, target: Path, progress: Progress | None = None) -> None:
    """Save the reply as it was sent, so that a gzipped file stays gzipped whatever its headers say."""
    if is_offline():
        raise InputError("LOOPFINDER_OFFLINE is set, so nothing is downloaded")
    for attempt in range(1, ATTEMPTS + 1):
        try:
            _fetch(url, target, progress)
            return
        except _TransientError as error:
            wait = attempt if error.wait is None else error.wait
            if wait > LONGEST_WAIT:
                raise InputError(f"{url}: {error}, and asks to try again in {wait:.0f} s") from None
            if attempt == ATTEMPTS:
                raise InputError(f"{url}: {error} ({ATTEMPTS} attempts)") from None
            _log.warning("%s: %s. Trying again in %.0f s.", url, error, wait)
            time.sleep(wait)


def _fetch(url: str, target: Path, progress: Progress | None) -> None:
    headers = {
        "User-Agent": f"loopfinder/{version('loopfinder')}",
        "Accept": "application/json, */*;q=0.8",
        "Accept-Encoding": "identity",
    }
    try:
        with (
            _client() as client,
            client.stream("GET", url, headers=headers, extensions={"trace": _Handshake()}) as reply,
        ):
            cause = f"the server answered {reply.status_code}"
            if reply.status_code in (408, 429) or reply.is_server_error:
                raise _TransientError(cause, _wait_asked(reply))
            if reply.status_code != 200:
                raise InputError(f"{url}: {cause}")
            _save(reply, target, progress)
    except (httpx.ConnectError, httpx.ConnectTimeout) as error:  # No network: waiting would not help.
        raise InputError(f"{url}: cannot connect ({error})") from None
    except httpx.TimeoutException:
        raise _TransientError("the server stopped answering") from None
    except (httpx.NetworkError, httpx.RemoteProtocolError):
        raise _TransientError("the connection was cut") from None
    except (httpx.ProxyError, SOCKSError) as error:
        raise InputError(f"{url}: the proxy failed ({error})") from None
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise InputError(f"{url}: {error}") from None


def _client() -> httpx.Client:
    """A proxy that cannot be used is never bypassed. Its address is not shown, since it may hold a password."""
    try:
        return httpx.Client(timeout=TIMEOUT, follow_redirects=True)
    except (ValueError, httpx.InvalidURL):
        raise InputError(
            "the proxy in ALL_PROXY, HTTPS_PROXY or HTTP_PROXY is not an http, https, socks5 or socks5h address"
        ) from None
    except OSError as error:
        raise InputError(f"the certificates in SSL_CERT_FILE or SSL_CERT_DIR cannot be read: {error}") from None


def _save(reply: httpx.Response, target: Path, progress: Progress | None) -> None:
    length = reply.headers.get("Content-Length", "")
    with target.open("wb") as file:
        for chunk in reply.iter_raw():
            file.write(chunk)
            if file.tell() > LARGEST_FILE:
                raise InputError(f"{reply.url}: over the limit of {LARGEST_FILE:,} bytes")
            if progress:
                progress(file.tell(), int(length) if length.isdecimal() else None)


def _wait_asked(reply: httpx.Response) -> float | None:
    """`Retry-After` is a number of seconds or a date."""
    asked: str = reply.headers.get("Retry-After", "")
    try:
        return int(asked) if asked.isdecimal() else max(0, parsedate_to_datetime(asked).timestamp() - time.time())
    except ValueError:
        return _RATE_LIMIT_WAIT if reply.status_code == 429 else None
