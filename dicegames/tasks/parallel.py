"""Spread the work of a `map` over several processes."""

from collections.abc import Callable, Generator, Sequence
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")


def parallel_map(
    function: Callable[[Item], Result], items: Sequence[Item], jobs: int | None = None
) -> Generator[Result, None, None]:
    """Yield `function(item)` for each item, in order. Closing the generator stops the work.

    `jobs` is the most processes to use, by default one for each core. With one job, or one item,
    the work is done in this process.
    """
    if jobs == 1 or len(items) <= 1:
        yield from map(function, items)
    else:
        from dicegames.tasks.workers import map_in_workers  # slow to import

        yield from map_in_workers(function, items, jobs)
