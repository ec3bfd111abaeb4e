"""Writes an answer in the format that was asked for."""

import json
from importlib import import_module
from typing import Any, NamedTuple

from loopfinder import Pool
from loopfinder.cli.answers import Printout
from loopfinder.report.plain import printable

FORMATS = ("text", "json", "markdown", "html")


class Output(NamedTuple):
    format: str
    pool: Pool
    detail: bool = False

    def of(self, kind: str, answer: Any, **page: Any) -> Printout:
        """A format's module has a function for each kind of answer, and is imported only when it is used."""
        if self.format == "json":
            return Printout(json.dumps(answer.to_json()))
        module = import_module(f"loopfinder.report.{self.format}")
        if self.format == "html":
            body, head = module.WRITERS[kind](answer, self.pool, **page), module.head_of(answer.title)
            return Printout(_in_ascii(body), head=_in_ascii(head))
        text = module.WRITERS[kind](answer, self.detail)
        return Printout(text if self.format == "text" else printable(text))  # Text is made so as it is colored.


def _in_ascii(markup: str) -> str:
    """So that it survives a shell that re-encodes what it redirects."""
    return printable(markup).encode("ascii", "xmlcharrefreplace").decode()
