"""The options of `check` that a teacher uses: the course, the folder of results, the gradebook."""

from collections.abc import Sequence

from dicegames.cli import parsers
from dicegames.cli.options import OptionGroup, option, refuse
from dicegames.marking.classroom.course_file import read_course
from dicegames.marking.classroom.decisions import Decisions, Tally, newly_old, out_of, tally_all
from dicegames.marking.classroom.gradebook import Gradebook
from dicegames.marking.classroom.grades import Grade
from dicegames.marking.classroom.results_folder import (
    DECISIONS,
    GRADEBOOK,
    MARKS,
    ResultsFolder,
    feedback_names,
)
from dicegames.marking.classroom.students import Student
from dicegames.marking.problems import Course
from dicegames.render.blocks import Block
from dicegames.render.marking.report import what_is_next, what_was_filled, what_was_written
from dicegames.render.marking.sheets import decisions_sheet, feedback_text, marks_sheet

CLASS = "For a class"  # the help's heading


class ClassResults(OptionGroup):
    """The teacher's files. They are read at once, so a fault is told before any program runs."""

    def __init__(
        self,
        out: str | None = option(
            "--out DIR",
            "Write the marks, each student's feedback, and a list of decisions for you to fill in.",
            parsers.path,
            group=CLASS,
        ),
        gradebook: str | None = option(
            "--gradebook FILE",
            "Your gradebook's export, as CSV. A copy with the marks goes in the --out folder.",
            parsers.path,
            group=CLASS,
        ),
        column: str | None = option(
            "--column TEXT", "How the header of the gradebook's column starts.", group=CLASS
        ),
        course: str | None = option(
            "--course FILE",
            "A TOML file with your course's goal, hold, marks or numbering.",
            parsers.path,
            group=CLASS,
        ),
    ) -> None:
        if gradebook and not out:
            refuse("--gradebook", "it needs --out, for a folder to write the filled copy in")
        if gradebook and not column:
            refuse("--gradebook", "it needs --column, to say which column to fill in")
        if column is not None and not gradebook:
            refuse("--column", "it names a column of the gradebook: add --gradebook")
        self.course = read_course(course) if course else Course()
        self.gradebook = Gradebook(gradebook, column) if gradebook and column else None
        self.folder = ResultsFolder(out, self.course) if out else None
        if self.folder:
            self.folder.decisions()

    def check_folder(self, students: Sequence[Student]) -> None:
        """Raise an error if a file that is to be written is already there, and isn't ours."""
        if self.folder:
            sheets = [MARKS, GRADEBOOK] if self.gradebook else [MARKS]
            self.folder.check([*sheets, *feedback_names(student.label for student in students)])

    def tally_and_write(self, grades: Sequence[Grade]) -> tuple[list[Tally], list[Block]]:
        """Add up the marks, and write the folder if there is one. Return them, and word of that."""
        if self.folder is None:
            return tally_all(grades, self.course, Decisions()), []
        decisions = self.folder.decisions()  # again, as they may have been edited during the run
        tallies = tally_all(grades, self.course, decisions)
        files = {
            DECISIONS: decisions_sheet(tallies, decisions),
            MARKS: marks_sheet(tallies, self.course, decisions.separator),
        }
        names = feedback_names(grade.student.label if grade.student else "" for grade in grades)
        for name, tally in zip(names, tallies, strict=True):
            files[name] = feedback_text(tally, self.course).encode()
        filled = self.gradebook.filled(tallies) if self.gradebook else None
        if filled:
            files[GRADEBOOK] = filled.data
        kept = self.folder.write(files)
        path = self.folder.path
        said = what_was_written(path, kept, newly_old(decisions, tallies))
        if filled:
            said += what_was_filled(path, filled, out_of("", self.course))
        return tallies, [*said, *what_is_next(path, tallies)]
