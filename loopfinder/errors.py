"""Declares the exceptions that loopfinder raises on purpose."""

import os


class InputError(Exception):
    """Something the user gave cannot be used. The message is one line that names the cause."""


class DeckError(InputError):
    """A deck's file cannot be used. The message begins with the name of the file."""


def cause_of(error: Exception) -> str:
    """Say in one line what went wrong. With LOOPFINDER_DEBUG, an error that is not the input's is raised again."""
    if isinstance(error, InputError):
        return str(error)
    if os.environ.get("LOOPFINDER_DEBUG"):
        raise error
    return f"internal error, {type(error).__name__}: {error} (LOOPFINDER_DEBUG=1 shows where)"
