"""What both tournaments do with their entrants."""

import glob
import os
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from dicegames.engine.errors import DiceGamesError, StrategyError
from dicegames.engine.text import printable
from dicegames.render.screen.streams import Screen
from dicegames.tasks.parallel import parallel_map
from dicegames.tasks.progress import report_progress, without_progress
from dicegames.usercode.names import split_file_strategy

if TYPE_CHECKING:
    from dicegames.marking.classroom.contest import ContestEntry

MIN_FILES_FOR_WORKERS = 8  # with fewer, starting workers costs more than it saves

T = TypeVar("T")


class Rejection(NamedTuple):
    """Why a strategy is left out of a tournament."""

    cause: str


class Entrants:
    """The strategies that were typed, with one for each file of a pattern or student of a class."""

    def __init__(self, clean_up: ExitStack) -> None:
        self.clean_up = clean_up
        # Each key is FILE:FUNCTION, where FILE is our temporary copy of that student's file.
        self.students: dict[str, ContestEntry] = {}
        self.without_entry: dict[str, str] = {}  # why a student has no entry, by their label

    def expand(self, name: str) -> list[str]:
        """Return the strategies of a name, which may be `*.py:bold` or `class.zip:bold`.

        No shell expands such a pattern, because no file's name ends in `:bold`.
        """
        file_strategy = split_file_strategy(name)
        if not file_strategy:
            return [name]
        pattern, function = file_strategy
        path = os.path.expanduser(pattern)
        if os.path.isdir(path) or (os.path.isfile(path) and path.lower().endswith(".zip")):
            return self.expand_class(path, function)
        if os.path.exists(pattern):
            return [name]
        files = glob.glob(path, recursive=True)
        return sorted(f"{file.replace(os.sep, '/')}:{function}" for file in files) or [name]

    def expand_class(self, path: str, function: str) -> list[str]:
        """Return a strategy for each student of a folder or a zip who has one."""
        from dicegames.marking.classroom.contest import entries_in  # few tournaments need these
        from dicegames.marking.run.scratch import scratch_folder

        entries = entries_in(path, function, self.clean_up.enter_context(scratch_folder()))
        if not entries:
            raise DiceGamesError(f"there is no file in {path} that defines {function}")
        names = []
        for entry in entries:
            if entry.path:  # Without a path, `entry.shown` says why the student has no entry.
                names.append(f"{entry.path}:{function}")
                self.students[names[-1]] = entry
            else:
                self.without_entry[printable(entry.label)] = printable(
                    f"{entry.label}: {entry.shown}"
                )
        return names

    def admit(
        self, names: list[str], load: Callable[[str], T]
    ) -> tuple[dict[str, T], dict[str, str]]:
        """Call `load` on each strategy's name, in parallel if there are many files.

        Return two dicts by entrant: the results of those that loaded, and why the others failed.
        """
        files = [name for name in names if split_file_strategy(name)]
        jobs = None if len(files) >= MIN_FILES_FOR_WORKERS else 1
        results = parallel_map(partial(load_or_reject, load), names, jobs)
        admitted: dict[str, T] = {}
        rejected = dict(self.without_entry)
        for done, (name, result) in enumerate(zip(names, results, strict=True), 1):
            report_progress("Asking the entrants", done / len(names))
            entrant = self.entrant_of(name, names, [*admitted, *rejected])
            if isinstance(result, Rejection):
                rejected[entrant] = self.in_students_terms(name, result.cause)
            else:
                admitted[entrant] = result
        return admitted, rejected

    def entrant_of(self, name: str, names: list[str], taken: list[str]) -> str:
        """Return what a strategy is called in the results: a student's is named after them."""
        if name not in self.students:
            return printable(name)
        entrant = printable(self.students[name].label)
        while entrant in names or entrant in taken:  # a student may be called "optimal"
            entrant += " (student)"
        return entrant

    def in_students_terms(self, name: str, cause: str) -> str:
        """Return an error with the student's own file in it, in place of our copy."""
        if name not in self.students:
            return cause
        entry = self.students[name]
        return printable(f"{entry.label}: ") + cause.replace(
            str(entry.path), printable(entry.shown)
        )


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
