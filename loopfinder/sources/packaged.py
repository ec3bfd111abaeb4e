"""Finds the data files of `cards/`."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]


def packaged(name: str) -> Path:
    """A wheel carries `cards/` inside the package; a checkout has it alongside."""
    inside = _PACKAGE / "cards"
    return (inside if inside.is_dir() else _PACKAGE.parent / "cards") / name
