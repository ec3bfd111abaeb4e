"""Folds card names, so that they match however people type them."""

import re
import unicodedata

_NOT_SPELLING = re.compile(r"\W+")
_BLANK = re.compile(r"_+")


def fold(name: str) -> str:
    """Give the name without case, accents, spaces or punctuation, so that `Dusk/Dawn` is `Dusk // Dawn`."""
    letters = unicodedata.normalize("NFKD", name.casefold()).replace("æ", "ae")
    # U+02BC is an apostrophe that Unicode counts as a letter.
    return _BLANK.sub("_", _NOT_SPELLING.sub("", letters.replace("\u02bc", "")))
