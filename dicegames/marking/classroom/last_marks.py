"""What the last run left in the results folder, to set beside this run."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import NamedTuple

from dicegames.engine.errors import DiceGamesError
from dicegames.marking.classroom.grades import Grade
from dicegames.marking.classroom.sheets import number_in, read_sheet, typed_text
from dicegames.marking.classroom.students import Student


class LastMarks(NamedTuple):
    label: str = ""
    total: float | None = None
    problems: frozenset[str] = frozenset()  # These had earned some marks.


class LastRun(NamedTuple):
    marks: Mapping[str, LastMarks] = {}
    programs: Collection[str] = ()  # Its cache has this digest of each program that it marked.
    is_format_2: bool = False

    def marks_of(self, student: Student) -> LastMarks:
        return self.marks.get(student.id or student.label, LastMarks())

    def saw_work_of(self, grade: Grade) -> bool:
        """Return whether it marked any of a student's programs. If not, this may be new work."""
        digests = [
            assessment.digest for assessment in grade.assessments if assessment.hand_in.is_program
        ]
        return not digests or any(each in self.programs for each in digests)


def read_last_marks(path: str) -> dict[str, LastMarks]:
    """Return each student's marks, by their id or else their label. A lost sheet has none."""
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
