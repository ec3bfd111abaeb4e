"""Finds the data files of `cards/` and `examples/`."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]


def packaged(name: str, folder: str = "cards") -> Path:
    """A wheel carries the folder inside the package; a checkout has it alongside."""
    inside = _PACKAGE / folder
    return (inside if inside.is_dir() else _PACKAGE.parent / folder) / name
