"""The one exception that loopfinder raises on purpose."""


class InputError(Exception):
    """Something the user gave cannot be used. The message is one line that names the cause."""
