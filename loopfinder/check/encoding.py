"""Turns certificates to JSON and back."""

from __future__ import annotations

from dataclasses import MISSING, fields, is_dataclass
from functools import cache
from types import UnionType
from typing import Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

from loopfinder.check.certificate import VERSION, Certificate
from loopfinder.check.refusal import Fault, Refusal

T = TypeVar("T")
_hints = cache(get_type_hints)


def to_json(value: Any) -> Any:
    if is_dataclass(value):
        given = (one.name for one in fields(value) if getattr(value, one.name) != one.default)
        return {name.rstrip("_"): to_json(getattr(value, name)) for name in given}
    return [to_json(item) for item in value] if isinstance(value, tuple) else value


def from_json(data: object) -> Certificate:
    if isinstance(data, dict) and data.get("version", VERSION) != VERSION:
        raise Refusal(Fault.VERSION, f"version {data['version']!r:.20}")
    return read_as(Certificate, data)


def read_as(kind: type[T], data: object) -> T:
    """Undo `to_json`. Raises Refusal."""
    record: T = _read(kind, data, kind.__name__.lower())
    return record


def _read(kind: Any, data: object, where: str) -> Any:
    origin, parts = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType):
        return data if type(data) in parts else _read(parts[0], data, where)
    if origin is tuple and isinstance(data, list):
        return tuple(_read(parts[0], item, f"{where}[{number}]") for number, item in enumerate(data))
    if is_dataclass(kind) and isinstance(data, dict):
        return _record(kind, data, where)
    if (origin is Literal and data in parts) or (type(data) is (origin or kind) and not (kind is int and data < 0)):  # type: ignore[operator]
        return data
    raise Refusal(Fault.MALFORMED, f"{where} cannot be {data!r:.40}")


def _record(kind: Any, data: dict[str, Any], where: str) -> Any:
    known = {one.name.rstrip("_"): one for one in fields(kind)}
    for key in data.keys() - known.keys():
        raise Refusal(Fault.MALFORMED, f"{where} has no field {key!r:.40}")
    for key in [key for key, one in known.items() if one.default is MISSING and key not in data]:
        raise Refusal(Fault.MALFORMED, f"{where} lacks {key!r}")
    return kind(**{known[k].name: _read(_hints(kind)[known[k].name], v, f"{where}.{k}") for k, v in data.items()})
