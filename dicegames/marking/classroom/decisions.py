"""Reading the teacher's decisions from `decisions.csv`.

`check` writes a row for each problem or file that needs a look, and the teacher types marks and a
comment there, or adds rows. Each row that `check` writes ends in a *key*, which records the work
that the row is about (see `keys.py`). *Format 1* is the results folder of release 1.0.0, whose keys
are shorter. An edit to a cell such as `verdict` is refused, with its line and the cause.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from dicegames.engine.errors import DiceGamesError
from dicegames.engine.text import listed, quoted
from dicegames.marking.classroom.format_1 import KEY_OF_FORMAT_1, has_another_rows_key
from dicegames.marking.classroom.keys import Key, changed_columns, read_key
from dicegames.marking.classroom.sheets import (
    HEADERS_FIRST,
    SAVE_AS_UTF_8,
    UNREADABLE,
    Row,
    Sheet,
    Style,
    error_at,
    number_in,
    read_sheet,
    typed_text,
)

FACT_COLUMNS = ("student", "id", "problem", "verdict", "reason", "file", "out_of")
COLUMNS = (*FACT_COLUMNS[:-1], "marks", "out_of", "comment", "key")
OLD = "old"  # A row gets this in place of its verdict when it no longer counts.
ADDED = "added"  # A row that is added to the total has this in place of a verdict.
HOW_TO_ADD = "A row that you add must have an empty key"


class Decision(NamedTuple):
    """One row of `decisions.csv`."""

    line: int
    marks: float | None
    cells: Mapping[str, str]  # These are by column name, including the teacher's own columns.
    key: Key | None = None  # This is None if the row has just been added, or is of format 1.
    has_new_marks: bool = True  # True if its marks were typed since the last run, or `key` is None.

    @property
    def is_just_added(self) -> bool:
        return not self.cells["key"].strip()

    @property
    def is_old(self) -> bool:
        return self.cells["verdict"] == OLD

    @property
    def teachers_cells(self) -> dict[str, str]:
        """The comment, and the cells of the teacher's own columns."""
        ours = (*FACT_COLUMNS, "marks", "key")
        return {column: text for column, text in self.cells.items() if column not in ours}

    @property
    def gives_marks(self) -> bool:
        """Whether the row has marks other than the 0 that a `fail` starts with."""
        verdict = self.key.verdict if self.key else self.cells["verdict"]
        return self.marks is not None and (self.marks != 0 or verdict not in ("fail", OLD))

    @property
    def is_decided(self) -> bool:
        """Whether the teacher has judged the work, and not just filled in a column of their own."""
        return self.gives_marks or bool(self.cells["comment"].strip())

    @property
    def is_edited(self) -> bool:
        return self.gives_marks or any(self.teachers_cells.values())

    @property
    def topic(self) -> tuple[str, ...]:
        """The student that the row is about, and the problem, file or total."""
        return (self.key.student, self.key.subject) if self.key else (self.cells["key"],)

    def keeps_all_of(self, earlier: "Decision") -> bool:
        """Return whether this row still has an earlier row's comment, extra cells and marks.

        The marks may differ if the key is the same, since the teacher must have retyped them.
        """
        is_same_row_marked = self.cells["key"] == earlier.cells["key"] and self.marks is not None
        has_its_texts = all(
            typed_text(text) in self.cells.get(column, "")
            for column, text in earlier.teachers_cells.items()
        )
        return has_its_texts and (is_same_row_marked or self.marks == earlier.marks)

    @property
    def is_blank(self) -> bool:
        return self.marks is None and not any(self.teachers_cells.values())


class Decisions(NamedTuple):
    """A whole sheet of decisions. It is written back in the style that the teacher saved it in."""

    rows: Sequence[Decision] = ()
    columns: Sequence[str] = COLUMNS
    style: Style = Style()
    path: str = ""

    def error(self, decision: Decision, cause: str) -> DiceGamesError:
        return error_at(self.path, decision.line, cause)


def read_decisions(path: str) -> Decisions:
    """Return the decisions in a sheet, or raise an error with the place and the cause."""
    sheet = read_sheet(path)
    columns = columns_of(sheet)
    rows = [decision_in(row, columns) for row in sheet.filled_rows[1:]]
    # If commas separate the cells, a typed "2,5" is read as 2.5, and written back with a point.
    style = Style() if sheet.separator == "," else sheet.style
    decisions = Decisions(rows, columns_to_write(sheet, columns, rows), style, path)
    first_with_key = {row.cells["key"]: row for row in reversed(rows)}
    for row in rows:
        cause = (
            fault_in_cells(row)
            or fault_in_key(row, rows, first_with_key[row.cells["key"]])
            or fault_in_marks(row)
        )
        if cause:
            raise decisions.error(row, cause)
    return decisions


def columns_to_write(sheet: Sheet, columns: Sequence[str], rows: Sequence[Decision]) -> list[str]:
    """Return the teacher's columns in their order, and then any of `COLUMNS` that they deleted.

    An empty column with no header, as a stray comma at the end of a row makes, is dropped.
    """
    filled = {name for row in rows for name, text in row.cells.items() if text}
    used = [name for name in columns if name in sheet.header or name in filled or name in COLUMNS]
    return list(dict.fromkeys([*used, *COLUMNS]))


def columns_of(sheet: Sheet) -> list[str]:
    """Return a name for each column. Raise an error if a needed one is lacking, or one repeats."""
    width = max(len(row.cells) for row in sheet.filled_rows)
    headers = sheet.header + [""] * (width - len(sheet.header))
    columns = [column_name(header, number) for number, header in enumerate(headers, 1)]
    lacking = [name for name in ("problem", "verdict", "marks", "key") if name not in columns]
    if lacking or len(set(columns)) < len(columns):
        cause = f"has no column {listed(lacking)}" if lacking else "names one column twice"
        header_row = sheet.filled_rows[0]
        raise sheet.error(
            header_row, f"its header {cause}, so this is no list of decisions. {HEADERS_FIRST}"
        )
    return columns


def column_name(header: str, number: int) -> str:
    """Return "comment" for "Comments", "column 11" for no header, or the teacher's own header."""
    ours = header.lower().replace("comments", "comment")
    return ours if ours in COLUMNS else header or f"column {number}"


def decision_in(row: Row, columns: Sequence[str]) -> Decision:
    cells = dict.fromkeys([*COLUMNS, *columns], "") | dict(zip(columns, row.cells, strict=False))
    key = read_key(cells["key"].strip())
    has_new_marks = key is None or "marks" in changed_columns(cells)
    return Decision(row.line, number_in(cells["marks"]), cells, key, has_new_marks)


def fault_in_cells(row: Decision) -> str:
    """Return what is wrong with the text in a row, or "" if nothing is."""
    if UNREADABLE in "".join(row.teachers_cells.values()):
        return SAVE_AS_UTF_8
    if row.cells["marks"].strip() and row.marks is None:
        return f"its marks are {quoted(row.cells['marks'])}: give a number, or leave them blank"
    if row.cells["out_of"].strip() and number_in(row.cells["out_of"]) is None:
        return f"{quoted(row.cells['out_of'])} is under out_of: move it to comment"
    return ""


def fault_in_key(row: Decision, rows: Sequence[Decision], first: Decision) -> str:
    """Return why a row's key doesn't belong with its other cells, or "" if it does.

    `first` is the first of all the rows that has this key.
    """
    text = row.cells["key"].strip()
    if row.is_just_added:
        return ""
    if row.key is None and not KEY_OF_FORMAT_1.fullmatch(text):
        return f"its key {quoted(text)} is not one that check wrote. {HOW_TO_ADD}"
    changed = changed_columns(row.cells) if row.key else []
    if "student" in changed or has_another_rows_key(row.cells, (each.cells for each in rows)):
        return (
            "it has another row's key. Were only some columns sorted, or was its student changed? "
            + HOW_TO_ADD
        )
    return fault_in_edits(row, changed) or fault_in_copy(row, first)


def fault_in_edits(row: Decision, changed: Sequence[str]) -> str:
    """Return why an edit can't count, such as "pass" typed over "fail", or "" if all can."""
    for column in (each for each in changed if each != "marks"):
        return (
            f"its {column} was changed to {quoted(row.cells[column])}, but only marks and comment "
            "count. Say what you mean there, or in a row that you add, and empty this cell"
        )
    if changed and row.is_old:
        return "its marks were changed, but an old row no longer counts. Undo that, and add a row"
    return ""


def fault_in_copy(row: Decision, first: Decision) -> str:
    """Return the fault in a row that was copied with its key and then edited, or else ""."""
    needs_own_key = not row.is_old and (row.key is None or row.key.verdict != ADDED)
    if needs_own_key and first.cells != row.cells:
        return f"line {first.line} has the same key: keep just one of them. {HOW_TO_ADD}"
    return ""


def fault_in_marks(row: Decision) -> str:
    """Return why a row's marks are out of range, or "" if they aren't.

    A row that was just added is checked later. An `old` row or a row for the total has no range.
    """
    if row.is_just_added or row.is_old or (row.key and row.key.verdict == ADDED):
        return ""
    return fault_in_range(row, number_in(row.cells["out_of"]) or 0)


def fault_in_range(row: Decision, out_of: float) -> str:
    """Return a complaint if marks are negative or over `out_of` (0 means no limit), or else ""."""
    marks, advice = row.marks or 0, "To change the total, add a row with no problem"
    if marks < 0:
        return f"its marks are {marks:g}, but the least that it can earn is 0. {advice}"
    if 0 < out_of < marks:
        return f"its marks are {marks:g}, but the most that it can earn is {out_of:g}. {advice}"
    return ""
