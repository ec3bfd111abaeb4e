"""An answer, in the format that was asked for."""

import json
from typing import TYPE_CHECKING, NamedTuple

from loopfinder.cli.terminal import printable

if TYPE_CHECKING:
    from loopfinder.api.results import Answer


class Output(NamedTuple):
    format: str
    detail: bool = False

    def of(self, command: str, answer: "Answer") -> str:
        if self.format == "json":
            return json.dumps(answer.to_json())
        from loopfinder.report import text

        return printable(text.REPORTS[command](answer, self.detail))
