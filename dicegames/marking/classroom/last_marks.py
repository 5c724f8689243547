"""The marks and programs of the last run of `check --out`, to compare with this run's."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import NamedTuple

from dicegames.engine.errors import DiceGamesError
from dicegames.marking.classroom.grades import Grade
from dicegames.marking.classroom.sheets import number_in, read_sheet, typed_text
from dicegames.marking.classroom.students import Student


class LastMarks(NamedTuple):
    """One student's row in the last `marks.csv`."""

    label: str = ""  # This is the student's name, and is "" if they had no row.
    total: float | None = None
    problems: frozenset[str] = frozenset()  # This includes each problem that earned marks.


class LastRun(NamedTuple):
    marks: Mapping[str, LastMarks] = {}
    programs: Collection[str] = ()  # This has a digest (a hash) of each program that was marked.
    # True if `decisions.csv` is in format 2, an older layout whose `key` column needs updating.
    is_format_2: bool = False

    def marks_of(self, student: Student) -> LastMarks:
        return self.marks.get(student.id or student.label, LastMarks())

    def saw_work_of(self, grade: Grade) -> bool:
        """Return False if a student has programs, and the last run marked none of them."""
        digests = [
            assessment.digest for assessment in grade.assessments if assessment.hand_in.is_program
        ]
        return not digests or any(each in self.programs for each in digests)


def read_last_marks(path: str) -> dict[str, LastMarks]:
    """Return each student's marks, by their id or else their name, or {} if the file is lost."""
    marks = {}
    with suppress(DiceGamesError):
        sheet = read_sheet(path)
        for row in sheet.filled_rows[1:]:
            cells = dict(zip(sheet.header, row.cells, strict=False))
            student = typed_text(cells.get("id") or cells.get("student", ""))
            earned = [name.removeprefix("problem_") for name in cells if number_in(cells[name])]
            marks[student] = LastMarks(
                typed_text(cells.get("student", "")),
                number_in(cells.get("total", "")),
                frozenset(earned),
            )
    return marks
