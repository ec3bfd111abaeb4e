"""Keeps what users wrote from being obeyed by a terminal."""

import re

# Control codes other than a line break, the marks that reverse the direction of text, and what is no character.
_UNSAFE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    """Give the text with nothing in it that a terminal would obey. Line breaks stay."""
    return _UNSAFE.sub("\ufffd", text.replace("\t", " "))
