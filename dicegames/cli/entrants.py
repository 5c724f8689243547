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

MIN_FILES_FOR_WORKERS = 8  # with fewer, starting workers costs more than it saves

T = TypeVar("T")


class Rejection(NamedTuple):
    """Why a strategy is left out of a tournament."""

    cause: str


def expand_pattern(name: str) -> list[str]:
    """Return the strategies that a pattern such as `*.py:bold` matches, or else just the name.

    No shell expands such a pattern, because no file's name ends in `:bold`.
    """
    file_strategy = split_file_strategy(name)
    if not file_strategy:
        return [name]
    pattern, function = file_strategy
    if os.path.exists(pattern):
        return [name]
    files = glob.glob(os.path.expanduser(pattern), recursive=True)
    strategies = [f"{file.replace(os.sep, '/')}:{function}" for file in files]
    return sorted(strategies) or [name]


def admit_entrants(
    names: list[str], load: Callable[[str], T]
) -> tuple[dict[str, T], dict[str, str]]:
    """Call `load` on each strategy's name, in parallel if there are many files.

    Return two dicts by name: the results of those that loaded, and why each of the others failed.
    """
    files = [name for name in names if split_file_strategy(name)]
    jobs = None if len(files) >= MIN_FILES_FOR_WORKERS else 1
    results = parallel_map(partial(load_or_reject, load), names, jobs)
    admitted: dict[str, T] = {}
    rejected: dict[str, str] = {}
    for done, (name, result) in enumerate(zip(names, results, strict=True), 1):
        report_progress("Asking the entrants", done / len(names))
        if isinstance(result, Rejection):
            rejected[printable(name)] = result.cause
        else:
            admitted[printable(name)] = result
    return admitted, rejected


def load_or_reject(load: Callable[[str], T], name: str) -> T | Rejection:
    """Return `load(name)`, or a `Rejection` if the strategy is faulty, so that the rest go on."""
    try:
        with without_progress():
            return load(name)
    except StrategyError as error:
        return Rejection(str(error))


def report_rejected(rejected: dict[str, str], screen: Screen) -> None:
    """Print an error for each strategy that is left out."""
    for cause in rejected.values():
        screen.error(f"{cause}. It is left out.")
