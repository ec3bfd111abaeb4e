"""Writes an answer in the format that was asked for."""

import json
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple

from loopfinder import Pool
from loopfinder.report.plain import printable

if TYPE_CHECKING:
    from loopfinder import BaseAnswer

FORMATS = ("text", "json", "markdown", "html")


class Output(NamedTuple):
    format: str
    pool: Pool
    detail: bool = False

    def of(self, kind: str, answer: "BaseAnswer", **page: Any) -> str:
        """A format's module has a function for each kind of answer, and is imported only when it is used."""
        if self.format == "json":
            return json.dumps(answer.to_json())
        write = import_module(f"loopfinder.report.{self.format}").WRITERS[kind]
        if self.format != "html":
            return printable(write(answer, self.detail))
        # In ASCII, so that it survives a shell that re-encodes what it redirects.
        return printable(write(answer, self.pool, **page)).encode("ascii", "xmlcharrefreplace").decode()
