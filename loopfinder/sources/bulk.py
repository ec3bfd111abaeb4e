"""Streams the records of a bulk file, gzipped or not, whichever service it came from."""

import codecs
import gzip
import io
import json
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum, auto
from pathlib import Path
from typing import Any

from loopfinder.errors import InputError

_HEAD = 1 << 16
_LONGEST_LINE = 1 << 22


class Shape(Enum):
    SCRYFALL_LINES = auto()
    SCRYFALL_ARRAY = auto()
    MTGJSON = auto()
    SPELLBOOK = auto()


_PLACES = {Shape.SCRYFALL_ARRAY: "item", Shape.MTGJSON: "data", Shape.SPELLBOOK: "variants.item"}


def survey(path: Path) -> tuple[Shape, str | None]:
    """Say what the file is, and the date that it gives itself, both from its first bytes."""
    import ijson

    with unpacked(path) as stream:
        head = stream.read(_HEAD).lstrip()
    if not head:
        raise InputError("the file is empty")
    if head.startswith(b"["):
        return Shape.SCRYFALL_ARRAY, None
    date = None
    try:
        for prefix, event, value in ijson.parse(io.BytesIO(head), buf_size=64):
            if prefix in ("timestamp", "meta.date") and event == "string":
                date = value
            elif prefix in ("variants", "aliases") and event == "start_array":
                return Shape.SPELLBOOK, date
            elif (prefix, event) == ("data", "start_map"):
                return Shape.MTGJSON, date
            elif prefix == "name":
                return Shape.SCRYFALL_LINES, None
    except (ijson.JSONError, ValueError):
        pass
    raise InputError("not a file of Scryfall cards, MTGJSON's AtomicCards or Commander Spellbook variants")


def records(path: Path, shape: Shape) -> Iterator[Any]:
    """Give each card object, variant, or (for MTGJSON) list of one card's faces."""
    with unpacked(path) as stream:
        if shape is Shape.SCRYFALL_LINES:
            yield from _lines(stream)
        else:
            yield from _items(stream, _PLACES[shape])


def aliases(path: Path) -> Iterator[Any]:
    """Give each of a Commander Spellbook file's aliases, which lead from an old id to a variant."""
    with unpacked(path) as stream:
        yield from _items(stream, "aliases.item")


def is_gzipped(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(2) == b"\x1f\x8b"


def _lines(stream: io.BufferedIOBase) -> Iterator[Any]:
    for number, line in enumerate(iter(lambda: stream.readline(_LONGEST_LINE), b""), 1):
        try:
            if line.strip():
                yield json.loads(line)
        except (ValueError, RecursionError):
            raise InputError(f"line {number} is cut off or is not JSON") from None


def _items(stream: io.BufferedIOBase, place: str) -> Iterator[Any]:
    import ijson

    try:
        if not place.endswith("item"):  # An object, not an array.
            yield from (faces for _, faces in ijson.kvitems(stream, place, use_float=True))
        else:
            yield from ijson.items(stream, place, use_float=True)
    except (ijson.JSONError, ValueError):
        raise InputError("the JSON is cut off or damaged") from None


@contextmanager
def unpacked(path: Path) -> Iterator[io.BufferedIOBase]:
    try:
        with gzip.open(path) if is_gzipped(path) else path.open("rb") as stream:
            if stream.read(3) != codecs.BOM_UTF8:
                stream.seek(0)
            yield stream
    except (EOFError, zlib.error, gzip.BadGzipFile):
        raise InputError("the gzip data is cut off or damaged") from None
    except OSError as error:
        raise InputError(error.strerror or str(error)) from None
