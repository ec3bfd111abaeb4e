"""Reads files of one JSON value a line."""

import json
import sys
from pathlib import Path
from typing import Any, NamedTuple

from loopfinder import InputError


class JsonLine(NamedTuple):
    where: str
    text: str

    def __str__(self) -> str:
        return self.where

    @property
    def value(self) -> Any:
        try:
            return json.loads(self.text)
        except (ValueError, RecursionError) as error:
            raise InputError("not valid JSON") from error

    def strings(self, key: str) -> list[str]:
        """Give the strings that are listed under a key. A fault in the line is reported when its turn comes."""
        try:
            return [item for item in self.value[key] if isinstance(item, str)]
        except (InputError, KeyError, TypeError):
            return []


def json_lines(path: str) -> list[JsonLine]:
    try:
        data = sys.stdin.buffer.read() if path == "-" else Path(path).read_bytes()
        text = data.decode(json.detect_encoding(data))
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise InputError(f"{path}: it must be UTF-8 text") from error
    return [JsonLine(f"line {number}", line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
