"""Finds the folders of kept data and indexes, and writes in them without harming a reader."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

THIS_MACHINE = ("localhost", "127.0.0.1", "::1")


def home() -> Path:
    """Give the folder of what can be fetched or built again."""
    if chosen := os.environ.get("LOOPFINDER_HOME"):
        return Path(chosen).expanduser().absolute()
    import platformdirs

    return platformdirs.user_cache_path("loopfinder", appauthor=False)


def data_home() -> Path:
    """Give the folder of what cannot, which users and systems do not clear."""
    if os.environ.get("LOOPFINDER_HOME"):
        return home()
    import platformdirs

    return platformdirs.user_data_path("loopfinder", appauthor=False)


def is_offline() -> bool:
    return os.environ.get("LOOPFINDER_OFFLINE", "") not in ("", "0")


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Be the only writer of this file. The system frees the lock of a process that is killed."""
    from filelock import FileLock

    path.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(path.with_name(f"{path.name}.lock")):
        yield


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Give a draft that becomes `path` if the block ends well. Hold a lock: the draft's name is fixed."""
    draft = path.with_name(f"{path.name}.part")
    draft.unlink(missing_ok=True)  # Left by a run that was killed.
    try:
        yield draft
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
