"""What both tournaments do with their entrants."""

import glob
import os
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple, TypeVar

from dicegames.engine.errors import StrategyError
from dicegames.engine.text import printable
from dicegames.render.screen.streams import Screen
from dicegames.tasks.progress import report_progress, without_progress
from dicegames.usercode.names import split_file_strategy

MIN_FILES_FOR_WORKERS = 8

T = TypeVar("T")


class Rejection(NamedTuple):
    cause: str


def expand_pattern(name: str) -> list[str]:
    """The strategies of a pattern. No shell expands `*.py:bold`, as no file ends so."""
    path, function = split_file_strategy(name) or ("", "")
    files = [] if os.path.exists(path) else glob.glob(os.path.expanduser(path), recursive=True)
    return sorted(f"{file.replace(os.sep, '/')}:{function}" for file in files) or [name]


def admit_entrants(
    field: list[str], enter: Callable[[str], T]
) -> tuple[dict[str, T], dict[str, str]]:
    """By name: what `enter` makes of each entrant, and why the others are left out."""
    work = partial(entry_of, field, enter)
    found: Iterator[T | Rejection] = map(work, range(len(field)))
    if sum(map(bool, map(split_file_strategy, field))) >= MIN_FILES_FOR_WORKERS:
        from dicegames.tasks.workers import in_order

        found = in_order(work, len(field), None)
    entries, rejected = dict[str, T](), dict[str, str]()
    for done, (name, entry) in enumerate(zip(map(printable, field), found, strict=True), 1):
        report_progress("Asking the entrants", done / len(field))
        if isinstance(entry, Rejection):
            rejected[name] = entry.cause
        else:
            entries[name] = entry
    return entries, rejected


def entry_of(field: list[str], enter: Callable[[str], T], at: int) -> T | Rejection:
    try:
        with without_progress():
            return enter(field[at])
    except StrategyError as error:
        return Rejection(str(error))


def report_rejected(rejected: dict[str, str], screen: Screen) -> None:
    for cause in rejected.values():
        screen.error(f"{cause}. It is left out.")
