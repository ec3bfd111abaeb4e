"""Chooses the reader for each kind of file. The content decides which, never the file's name."""

import re

from loopfinder.decks import limits
from loopfinder.decks.files import refuse_url
from loopfinder.decks.formats.table import read_table
from loopfinder.decks.formats.text import read_text
from loopfinder.decks.listing import Listing
from loopfinder.errors import InputError
from loopfinder.sources import Pool

# Forge's "[metadata]" and a forum's "[[Sol Ring]]" are not JSON.
_JSON = re.compile(r"""\{\s*(["'}]|$)|\[[\s\[]*([{"\]]|$)|\[\s*\[\s*\d+\s*,|\[{3}""")
_REMARKS = re.compile(r"(?:(?://|#)[^\r\n]*+\s*+|/\*.*?\*/\s*+)++", re.DOTALL)
_XML = re.compile(r"(<!--.*?-->\s*)?<(\?xml|!DOCTYPE|[A-Za-z_][\w:.-]*[\s/>])", re.DOTALL | re.IGNORECASE)
# Marks and joiners of no width, padding, an old end-of-file mark, and a terminal's color codes.
_INVISIBLE = re.compile("[\0\x1a\u00ad\u200b-\u200f\u2060\ufeff]|\x1b\\[[0-9;]{0,20}m")
_FENCED = re.compile(r"```\w{0,10}\s(.*)```", re.DOTALL)
_LINE_END = re.compile("\r{0,2}\n|[\r\v\f\x85\u2028\u2029]")


def read_listing(text: str, pool: Pool) -> Listing:
    limits.enforce(len(text), limits.BYTES, "bytes")
    text = _INVISIBLE.sub("", text)
    if not (content := _unfenced(text.strip())):
        raise InputError("the file is empty")
    remarks = _REMARKS.match(content)
    start = remarks.end() if remarks else 0
    if _JSON.match(content[start : start + 1000]):  # The remarks' line breaks stay, for the line number of a fault.
        from loopfinder.decks.formats.json_deck import read_json

        return read_json("\n" * content.count("\n", 0, start) + content[start:], pool)
    if _XML.match(content[:1000]):
        from loopfinder.decks.formats.xml_deck import read_xml

        return read_xml(content, pool)
    if len(content.split(maxsplit=1)) == 1:
        refuse_url(content)
    lines = _LINE_END.split(text, maxsplit=limits.LINES)
    limits.enforce(len(lines), limits.LINES, "lines")
    limits.enforce(max(map(len, lines)), limits.LINE_LENGTH, "characters in a line")
    return read_table(lines, pool) or read_text(lines, pool)


def _unfenced(content: str) -> str:
    """Chat and forums wrap a pasted file in a Markdown fence."""
    return fenced[1].strip() if (fenced := _FENCED.fullmatch(content)) else content
