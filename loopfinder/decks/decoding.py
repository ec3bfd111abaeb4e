"""Decodes a file's bytes to its text."""

import math
from contextlib import suppress

from loopfinder.decks import limits
from loopfinder.errors import InputError

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]  # In order of preference.
_NOT_TEXT = {
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"RIFF", b"II*\0", b"MM\0*"): "a picture",
    (b"%PDF",): "a PDF",
    (b"PK\x03\x04", b"\xd0\xcf\x11\xe0"): "a spreadsheet, document or zip archive",
    (b"\x1f\x8b",): "a gzip archive",
    (b"{\\rtf",): "a rich-text document",
}


def decode(data: bytes) -> str:
    limits.enforce(len(data), limits.BYTES, "bytes")
    for signatures, kind in _NOT_TEXT.items():
        if data.startswith(signatures):
            raise InputError(f"this is {kind}, not a deck list: save the list as plain text or CSV")
    if b"\0" not in data:  # Text in UTF-16 or UTF-32 has some, and may be valid UTF-8 too.
        with suppress(UnicodeDecodeError):
            return data.decode("utf-8-sig")
    from charset_normalizer import from_bytes

    # A deck list is not prose, so the library's score for how natural a text looks is not used.
    if not (readings := from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False)):
        raise InputError("this is binary data, or text in an unknown encoding: save the list as UTF-8")
    return str(min(readings, key=lambda reading: _ENCODINGS.index(reading.encoding)))
