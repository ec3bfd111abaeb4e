"""One reader for each kind of file. The content decides which, never the file's name."""

from loopfinder.decks import limits
from loopfinder.decks.files import refuse_url
from loopfinder.decks.formats.text import read_text
from loopfinder.decks.listing import Listing
from loopfinder.errors import InputError
from loopfinder.sources import Pool


def read_listing(text: str, pool: Pool) -> Listing:
    limits.enforce(len(text), limits.BYTES, "bytes")
    text = text.lstrip("\ufeff")
    if not text.strip():
        raise InputError("the file is empty")
    lines = text.splitlines()
    limits.enforce(len(lines), limits.LINES, "lines")
    limits.enforce(max(map(len, lines)), limits.LINE_LENGTH, "characters in a line")
    if len(words := text.split(maxsplit=1)) == 1:
        refuse_url(words[0])
    return read_text(lines, pool)
