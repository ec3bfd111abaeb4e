"""From a file's bytes to its text."""

import codecs
import re

from loopfinder.decks import limits
from loopfinder.errors import InputError

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_NOT_TEXT = {
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"RIFF", b"II*\0", b"MM\0*"): "a picture",
    (b"%PDF",): "a PDF",
    (b"PK\x03\x04", b"\xd0\xcf\x11\xe0"): "a spreadsheet, document or zip archive",
    (b"\x1f\x8b",): "a gzip archive",
    (b"{\\rtf",): "a rich-text document",
}
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")


def decode(data: bytes) -> str:
    limits.enforce(len(data), limits.BYTES, "bytes")
    for signatures, kind in _NOT_TEXT.items():
        if data.startswith(signatures):
            raise InputError(f"this is {kind}, not a deck list: save the list as plain text or CSV")
    text = _text(data).rstrip("\0\x1a")
    sample = text[:4096]
    if len(_CONTROL.findall(sample)) > len(sample) // 50:
        raise InputError("this is binary data, not a deck list")
    return text


def _text(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding, "replace")
    # UTF-16 without a mark: in Latin text, every other byte is zero.
    head = data[:512]
    for encoding, high_bytes in (("utf-16-le", head[1::2]), ("utf-16-be", head[::2])):
        if high_bytes.count(0) > 0.8 * len(high_bytes):
            return data.decode(encoding, "replace")
    # Line by line, since lists get pasted together from different sources.
    return b"\n".join(map(_as_utf8, data.split(b"\n", limits.LINES))).decode()


def _as_utf8(line: bytes) -> bytes:
    try:
        line.decode()
    except UnicodeDecodeError:
        return line.decode("cp1252", "replace").encode()
    return line
