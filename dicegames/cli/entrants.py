"""What both tournaments do with their entrants."""

import glob
import os
from collections.abc import Callable
from functools import partial
from typing import NamedTuple, TypeVar

from dicegames.engine.errors import StrategyError
from dicegames.engine.text import printable
from dicegames.render.screen.streams import Screen
from dicegames.tasks.parallel import parallel_map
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
    files = [name for name in field if split_file_strategy(name)]
    jobs = None if len(files) >= MIN_FILES_FOR_WORKERS else 1
    found = parallel_map(partial(entry_of, enter), field, jobs)
    entries, rejected = dict[str, T](), dict[str, str]()
    for done, (name, entry) in enumerate(zip(map(printable, field), found, strict=True), 1):
        report_progress("Asking the entrants", done / len(field))
        if isinstance(entry, Rejection):
            rejected[name] = entry.cause
        else:
            entries[name] = entry
    return entries, rejected


def entry_of(enter: Callable[[str], T], name: str) -> T | Rejection:
    try:
        with without_progress():
            return enter(name)
    except StrategyError as error:
        return Rejection(str(error))


def report_rejected(rejected: dict[str, str], screen: Screen) -> None:
    for cause in rejected.values():
        screen.error(f"{cause}. It is left out.")
