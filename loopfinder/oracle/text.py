"""Splits a face's printed text into lines, and a line into tokens."""

import re
from collections.abc import Callable

SELF = "~"
GRANTER = "@"  # the card's own name inside quotation marks, where "this" is another object

_REMINDER = re.compile(r" ?\([^()]*\)")
_QUOTE = re.compile(r'"[^"]*"')
_TOKEN = re.compile(r"""
    "[^"]*" | \{[^}]*\} | Urza's(?=[ ](?:Mine|Power-Plant|Tower|land)) | Time[ ]Lords?
    | 's\b | [+\-]?[\dX*]+/[+\-]?[\dX*]+ | and/or | \d{1,3}(?:,\d{3})+
    | [+\-]?\w+(?:-\w+|'(?!s\b)\w+)* | \S
""", re.VERBOSE)  # fmt: skip


def lines_of(text: str) -> list[str]:
    """Give lines without reminder text. Bulleted modes and rows of a die's table stay with the line above."""
    lines: list[str] = []
    for raw in text.replace("’", "'").replace("“", '"').replace("”", '"').splitlines():
        line = _REMINDER.sub("", raw).strip()
        if lines and re.match(r"•|\+ \{|(\{P\})+ —|\d+(—\d+)? \|", line):
            lines[-1] += "\n" + line
        elif line:
            lines.append(line)
    return lines


def anonymizer(names: list[str], legendary: bool, is_game_word: Callable[[str], bool]) -> Callable[[str], str]:
    """Give a function that puts the self-reference in place of a card's names, so that no behaviour hangs on them."""
    full = {form for name in names for form in (name, name.removeprefix("A-")) if form}
    short = {form for name in full for form in _short_forms(name)} - full if legendary else set()
    forms = sorted(full | short, key=lambda form: (-len(form), form))

    def swap(text: str, form: str, mark: str) -> str:
        before, after = r"(?<![\w-])", r"(?![\w-])"
        if is_game_word(form.lower()) and (form in full or form.lower() in ("the", "a")):
            after = r"(?= deals|'s (?:power|owner))"  # a card called Exile or Shapeshifter
        elif form in short:
            before += r"(?<!\ba )(?<!\ban )(?<!arget )(?<!ach )(?<!ther )(?<!named )"
            after += r"(?! [A-Z]| planeswalker| creature| card| spell| token)"
        return re.sub(before + re.escape(form) + after, mark, text)

    def anonymize(line: str) -> str:
        for form in forms:
            if form in line and form != line:  # a line of its own is a keyword
                line = swap(line, form, SELF)
        return _QUOTE.sub(lambda quote: quote[0].replace(SELF, GRANTER), line)

    return anonymize


def _short_forms(name: str) -> list[str]:
    """Any leading words of the name may stand for it, as may the last of them: Captain Sisay is Sisay."""
    words = name.split(",")[0].split()
    leading = [" ".join(words[:n]) for n in range(1, len(words) + 1) if not words[n - 1][0].islower()]
    return [form for form in leading if form != "The"]


def tokens_of(text: str) -> list[str]:
    """Give words, symbols and punctuation. A quoted ability is one token, and its closing punctuation follows it."""
    text = text.replace("−", "-")
    tokens: list[str] = []
    for match in _TOKEN.finditer(text):
        token = match[0]
        tokens.append("'s" if token == "'" else token)
        if token.endswith(',"'):
            tokens.append(",")
        elif token.endswith(('."', ".'\"")) and not re.match(r" [a-z]", text[match.end() : match.end() + 2]):
            tokens.append(".")
    return tokens


def sentences_of(text: str) -> list[str]:
    """Split at full stops outside quotation marks, and after a quotation that ends its sentence."""
    hidden = _QUOTE.sub(lambda quote: "x" * (len(quote[0]) - 1) + ("." if quote[0].endswith('."') else "x"), text)
    ends = [match.end() for match in re.finditer(r"\.(?= +[^a-z ])", hidden)]
    parts = (text[start:end].strip() for start, end in zip([0, *ends], [*ends, len(text)], strict=True))
    return [part for part in parts if part]


def split_outside_quotes(text: str, separator: str) -> tuple[str, str] | None:
    at = _QUOTE.sub(lambda quote: "x" * len(quote[0]), text).find(separator)
    return None if at < 0 else (text[:at], text[at + len(separator) :])


def unquote(token: str) -> str:
    """Give the ability inside quotation marks, with its own inner quotation promoted."""
    return re.sub(r"(?<= )'(.*[.\w])'(?=$|[ .,])", r'"\1"', token[1:-1].rstrip(","))
