"""The marks that the last run wrote in `marks.csv`, to set beside this run's."""

from contextlib import suppress
from typing import NamedTuple

from dicegames.engine.errors import DiceGamesError
from dicegames.marking.classroom.sheets import number_in, read_sheet, typed_text


class LastMarks(NamedTuple):
    total: float | None = None
    problems: frozenset[str] = frozenset()  # These had earned some marks.


def read_last_marks(path: str) -> dict[str, LastMarks]:
    """Return each student's marks, by their id or else their label. A lost sheet has none."""
    marks = {}
    with suppress(DiceGamesError):
        sheet = read_sheet(path)
        for row in sheet.filled_rows[1:]:
            cells = dict(zip(sheet.header, row.cells, strict=False))
            student = typed_text(cells.get("id") or cells.get("student", ""))
            earned = [name.removeprefix("problem_") for name in cells if number_in(cells[name])]
            marks[student] = LastMarks(number_in(cells.get("total", "")), frozenset(earned))
    return marks
