"""Declares the exceptions that loopfinder raises on purpose."""


class InputError(Exception):
    """Something the user gave cannot be used. The message is one line that names the cause."""


class DeckError(InputError):
    """A deck's file cannot be used. The message begins with the name of the file."""
