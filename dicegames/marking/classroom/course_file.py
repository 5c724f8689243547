"""Reading the TOML file that `--course` names, with a course's own goal, marks and file names."""

import math
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from dicegames.engine.dice import SIDES
from dicegames.engine.errors import DiceGamesError, check_whole
from dicegames.engine.text import did_you_mean, encoding_of, listed, quoted
from dicegames.marking.classroom.assessments import SKIP
from dicegames.marking.problems import PROBLEMS, Course

MAX_GOAL = 500
MAX_MARKS = 1000


class CourseFile(NamedTuple):
    """A course's TOML file, as it was when it was read."""

    path: str
    text: str

    @classmethod
    def read(cls, path: str) -> "CourseFile":
        try:
            data = Path(path).read_bytes()
        except OSError as error:
            raise DiceGamesError(f"can't read {path}: {error.strerror}") from error
        return cls(path, data.decode(encoding_of(data), "replace"))

    def course(self) -> Course:
        """Return the course, or raise an error that names the file and says what is wrong."""
        try:
            return course_from(tomllib.loads(self.text))
        except (ValueError, RecursionError) as error:
            raise DiceGamesError(f"{self.path}: {error}") from error

    def has_changed(self) -> bool:
        """Return whether the file has been edited since it was read."""
        try:
            return self.read(self.path).text != self.text
        except DiceGamesError:
            return False


def course_from(table: Mapping[str, Any]) -> Course:
    """Return the course that a file's settings describe. Raise `ValueError` for a wrong setting."""
    for key in table:
        if key not in Course._fields:
            keys = listed(list(Course._fields), "or")
            raise ValueError(f"{quoted(key)} is not {keys}{did_you_mean(key, Course._fields)}")
    usual = Course()
    # `hold_at` must be over 6, as the marker assumes that the computer never holds after one roll.
    hold_at = check_whole("hold_at", table.get("hold_at", usual.hold_at), SIDES + 1, MAX_GOAL - 1)
    goal = check_whole("goal", table.get("goal", usual.goal), hold_at + 1, MAX_GOAL)
    return Course(
        goal,
        hold_at,
        toss=toss_from(table["toss"]) if "toss" in table else usual.toss,
        marks=marks_from(part_of(table, "marks")) if "marks" in table else usual.marks,
        files=files_from(part_of(table, "files")),
    )


def part_of(table: Mapping[str, Any], name: str) -> Mapping[str, object]:
    """Return the table under a heading such as `[marks]`, which is empty if there is none."""
    part = table.get(name, {})
    if not isinstance(part, dict):
        raise ValueError(f"{name} is {quoted(part)}, but it should be a table, headed [{name}]")
    return part


def toss_from(problems: object) -> frozenset[str]:
    """Return the problems in the `toss` list: two-player games in which chance picks who starts."""
    for_two = [name for name, problem in PROBLEMS.items() if problem.seats > 1]
    if not isinstance(problems, list) or any(str(each) not in for_two for each in problems):
        raise ValueError(f"toss is {quoted(problems)}, but it should be [7], [8], [7, 8] or []")
    return frozenset(str(each) for each in problems)


def marks_from(table: Mapping[str, object]) -> dict[str, float]:
    """Return the `[marks]` table, in the order of the problems."""
    marks = {}
    for name, value in table.items():
        if name not in PROBLEMS:
            is_misplaced = name in Course._fields
            hint = ". Put it above the first [table]" if is_misplaced else ""
            raise ValueError(f"in [marks], {quoted(name)} is not 1 to 8, or dice{hint}")
        number = (
            value if isinstance(value, int | float) and not isinstance(value, bool) else math.nan
        )
        if not 0 <= number <= MAX_MARKS:
            raise ValueError(
                f"in [marks], {name} is {quoted(value)}, not a number from 0 to {MAX_MARKS}"
            )
        marks[name] = number
    return {name: marks[name] for name in PROBLEMS if name in marks}


def files_from(table: Mapping[str, object]) -> dict[str, str]:
    """Return the `[files]` table, with each pattern's problem as text."""
    for pattern, value in table.items():
        if str(value) not in (*PROBLEMS, SKIP):
            # TOML reads `p5.py = 4`, with no quotes, as a table `p5` that holds `py`.
            hint = ". Put a pattern in quotes" if isinstance(value, dict) else ""
            given = f"{quoted(pattern)} is {quoted(value)}"
            raise ValueError(f'in [files], {given}, not 1 to 8, "dice" or "{SKIP}"{hint}')
    return {pattern: str(value) for pattern, value in table.items()}
