"""What both tournaments do with their entrants."""

import glob
import os
from collections.abc import Callable, Iterator
from typing import TypeVar

from dicegames.analysis.progress import advance
from dicegames.usercode.names import split_file_strategy

MIN_FILES_FOR_WORKERS = 8

T = TypeVar("T")


def matching(name: str) -> list[str]:
    """The strategies of a pattern. No shell expands `*.py:bold`, as no file ends so."""
    path, function = split_file_strategy(name) or ("", "")
    files = [] if os.path.exists(path) else glob.glob(os.path.expanduser(path), recursive=True)
    return sorted(f"{file.replace(os.sep, '/')}:{function}" for file in files) or [name]


def entries(field: list[str], work: Callable[[int], T]) -> Iterator[T]:
    found: Iterator[T] = map(work, range(len(field)))
    if sum(map(bool, map(split_file_strategy, field))) >= MIN_FILES_FOR_WORKERS:
        from dicegames.analysis.lab.workers import in_order

        found = in_order(work, len(field), None)
    for done, entry in enumerate(found, 1):
        advance("Asking the entrants", done / len(field))
        yield entry
