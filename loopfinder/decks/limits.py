"""Sets bounds on a deck file, far above any real deck or cube, so that a wrong file fails quickly."""

from loopfinder.errors import InputError

BYTES = 16_000_000
LINES = 20_000  # Also the entries of a JSON file and the elements of an XML one.
JSON_VALUES = 1_000_000
LINE_LENGTH = 50_000
COLUMNS = 200
CELLS = 1_000_000
COPIES = 10_000
NESTING = 50
SUGGESTIONS = 100  # Unknown names that get one, since each searches the whole pool.


def enforce(amount: int, limit: int, what: str) -> None:
    if amount > limit:
        raise exceeded(limit, what)


def exceeded(limit: int, what: str) -> InputError:
    return InputError(f"over the limit of {limit:,} {what}")
