"""Finds and loads deck files."""

import os
import re
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from loopfinder.decks import limits
from loopfinder.errors import InputError

_SUFFIXES = {"", ".txt", ".text", ".md", ".csv", ".tsv", ".json", ".xml", ".dek", ".dec", ".dck", ".cod", ".mwdeck"}
_URL = re.compile(r"https?://|www\.|(moxfield|archidekt|tappedout|deckstats|mtggoldfish|manabox)\.\w+/", re.IGNORECASE)


@dataclass(frozen=True)
class DeckFile:
    """A deck that is not read yet. It can be read twice, and in another process."""

    path: str
    piped: bytes | None = None

    def __str__(self) -> str:
        return "standard input" if self.path == "-" else self.path

    @property
    def stem(self) -> str:
        return str(self) if self.piped is not None else Path(self.path).stem

    def load(self) -> bytes:
        if self.piped is not None:
            return self.piped
        if not os.path.exists(self.path):
            refuse_url(self.path)
        if os.path.isdir(self.path):
            raise InputError("a folder with no deck files in it")
        return _head(self.path)

    def with_contents(self) -> tuple[Any, ...]:
        """Say how to pickle it for another machine."""
        try:
            return _SentFile, (self.path, self.piped, self.load())
        except InputError as error:
            return _SentFile, (self.path, self.piped, error)


@dataclass(frozen=True)
class _SentFile(DeckFile):
    contents: bytes | InputError = b""

    def load(self) -> bytes:
        if isinstance(self.contents, InputError):
            raise self.contents
        return self.contents


def deck_file(path: str | Path) -> DeckFile:
    """`-` is standard input. It is read now, like any pipe, since it can be read only once."""
    name = os.fspath(path)
    if name == "-":
        return DeckFile(name, sys.stdin.buffer.read(limits.BYTES + 1) if sys.stdin else b"")
    if os.path.exists(name) and Path(name).is_fifo():
        return DeckFile(name, _head(name))
    return DeckFile(name)


def deck_files(paths: Iterable[str | Path]) -> list[DeckFile]:
    """Give each path as a deck file, and each folder as the deck files under it."""
    return [deck_file(found) for path in paths for found in _under(path) or [path]]


def refuse_url(text: str) -> None:
    if _URL.match(text):
        raise InputError("decks are not fetched from links: use the site's Export, and give the saved text or file")


def _under(folder: str | Path) -> list[str | Path]:
    if folder == "-" or not os.path.isdir(folder):
        return []
    return sorted(
        path
        for path in Path(folder).rglob("*")
        if path.suffix.lower() in _SUFFIXES
        and path.is_file()
        and path.stem.lower() not in ("readme", "license")
        and not any(part.startswith(".") for part in path.relative_to(folder).parts)
    )


def _head(path: str) -> bytes:
    """Give just enough of the file to tell whether it is too large."""
    try:
        with open(path, "rb") as file:
            return file.read(limits.BYTES + 1)
    except OSError as error:
        raise InputError(error.strerror) from None
