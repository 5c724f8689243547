"""The options of `check` that a teacher uses: the course, the folder of results, the gradebook."""

from dicegames.cli.parsing import parsers
from dicegames.cli.parsing.options import OptionGroup, option, refuse

CLASS = "For a class"  # This is their heading in the help.


class ClassOptions(OptionGroup):
    """The teacher's files, as they were named on the command line."""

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
            "A TOML file with your course's goal, hold, marks or numbering. The --out folder "
            "remembers it.",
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
        self.out, self.gradebook, self.column, self.course = out, gradebook, column, course
