"""Maps a function over many inputs: in this process, in several, or on a cluster."""

from collections.abc import Callable, Generator, Iterable
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")


def map_each(
    function: Callable[[Item], Result],
    items: Iterable[Item],
    jobs: int = 1,
    scheduler: str | None = None,
    in_order: bool = True,
) -> Generator[tuple[Item, Result | None], None, None]:
    """Give each item with its result, or with None if the process that worked on it died."""
    if scheduler:
        from loopfinder.parallel.cluster import map_on_cluster

        return map_on_cluster(function, items, scheduler, in_order)
    if jobs > 1:
        from loopfinder.parallel.processes import map_in_processes

        return map_in_processes(function, items, jobs, in_order)
    return ((item, function(item)) for item in items)
