"""Filling in one column of the teacher's own export of their gradebook."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from dicegames.engine.text import listed, quoted
from dicegames.marking.classroom.decisions import NUMBER, Tally
from dicegames.marking.classroom.layouts import D2L
from dicegames.marking.classroom.sheets import (
    SAVE_AS_UTF_8,
    UNREADABLE,
    Row,
    number_text,
    read_sheet,
    with_cells_changed,
)
from dicegames.marking.classroom.students import Student

NAME_HEADER = re.compile(r"(?i)student( name)?|(first|last|full|given|family|sur)?[ _]?name")
ID_HEADER = re.compile(
    r"(?i)(.* )?id( number)?|identifier|orgdefinedid|user ?name|email( address)?"
)
ID_PREFIX = re.compile(r"^#|^Participant ")  # as D2L and Moodle write an id
ANY_COLUMN = ""  # in place of a header, for an id that may be in any of the columns of ids
POINTS_POSSIBLE = "points possible"
NO_STUDENT = (POINTS_POSSIBLE, "student, test")  # rows that Canvas adds
REASONS_TO_LEAVE = ("undecided", "unmatched", "matched twice", "has text")
MAX_HEADERS_SHOWN = 8  # headers in a message


class Filled(NamedTuple):
    """A gradebook with the marks in it."""

    data: bytes
    students: int  # whose marks were filled in
    left: dict[str, list[str]]  # the names of those who were left as they were, by the reason
    replaced: list[str]  # each student whose cell had other marks, with those
    out_of: float | None  # the most marks that the column takes, if the export says


class Gradebook:
    """An export, with the column to fill."""

    def __init__(self, path: str, column_start: str) -> None:
        """Read an export. Raise an error with the place and the cause, if it can't be filled in."""
        self.sheet = sheet = read_sheet(path)
        self.header = sheet.header
        header_row, *self.rows = sheet.filled_rows
        for row in sheet.rows:
            if UNREADABLE in row.text:
                raise sheet.error(row, SAVE_AS_UTF_8)
        self.name_columns = self.columns_like(NAME_HEADER)
        self.id_columns = self.columns_like(ID_HEADER)
        if not self.name_columns and not self.id_columns:
            raise sheet.error(header_row, "its header has no column of names or ids")
        self.column = self.column_starting(column_start, header_row)
        for row in self.rows:
            if len(row.cells) <= self.column:
                raise sheet.error(
                    row, f"it ends before the column {quoted(self.header[self.column])}"
                )

    def columns_like(self, pattern: re.Pattern[str]) -> list[int]:
        return [at for at, name in enumerate(self.header) if pattern.fullmatch(name)]

    def column_starting(self, start: str, header_row: Row) -> int:
        """Return the one column whose header is a text, or else starts with it."""
        others = [
            at for at in range(len(self.header)) if at not in self.name_columns + self.id_columns
        ]
        text = start.strip().casefold()
        found = [at for at in others if self.header[at].casefold() == text]
        found = found or [at for at in others if self.header[at].casefold().startswith(text)]
        if len(found) == 1:
            return found[0]
        headers = [quoted(self.header[at]) for at in (found or others)[:MAX_HEADERS_SHOWN]] or [
            "none"
        ]
        how_many = "several columns for marks start" if found else "no column for marks starts"
        cause = f"{how_many} with {quoted(start)}. It has {listed(headers)}"
        raise self.sheet.error(header_row, cause)

    def filled(self, tallies: Sequence[Tally]) -> Filled:
        """Return the export, with the total of each student who is decided and surely found."""
        students = {tally.grade.student: tally for tally in tallies if tally.grade.student}
        rows_of = self.rows_of(list(students))
        claims = Counter(row.line for rows in rows_of.values() for row in rows)
        texts = {}
        left: dict[str, list[str]] = {reason: [] for reason in REASONS_TO_LEAVE}
        replaced = []
        for student, tally in students.items():
            rows = rows_of[student]
            reason = self.reason_to_leave(tally, rows, claims)
            if reason:
                left[reason].append(student.label)
                continue
            texts[rows[0].line] = number_text(tally.so_far, self.sheet.separator)
            before = self.marks_in(rows[0])
            if before is not None and number_text(before) != number_text(tally.so_far):
                replaced.append(f"{student.label} (was {number_text(before)})")
        absent = [self.name_in(row) for row in self.rows if row.line not in claims]
        left["absent"] = [name for name in absent if name and name.casefold() not in NO_STUDENT]
        data = with_cells_changed(self.sheet, self.column, texts)
        return Filled(data, len(texts), left, replaced, self.most_marks())

    def reason_to_leave(self, tally: Tally, rows: list[Row], claims: Counter[int]) -> str | None:
        """Return why a student's cell must be left as it is, or None if it can be filled in.

        `rows` are those that the student matches. `claims` counts, by line, who matches each row.
        """
        if not rows or tally.grade.is_ownerless:  # that is named after a file, and not a student
            return "unmatched"
        if len(rows) > 1 or claims[rows[0].line] > 1:
            return "matched twice"
        if tally.undecided:
            return "undecided"
        is_blank = not rows[0].cells[self.column].strip(" -")
        if not is_blank and self.marks_in(rows[0]) is None:
            return "has text"  # such as "EX", for excused
        return None

    def marks_in(self, row: Row) -> float | None:
        """Return the number in a row's cell of the column, if it has one."""
        text = row.cells[self.column].strip()
        return float(text.replace(",", ".")) if re.fullmatch(NUMBER, text) else None

    def most_marks(self) -> float | None:
        """Return what the column is out of. Its header may say, or else a row of Canvas's."""
        found = re.search(r"(?:MaxPoints|Total Pts): ?(\d+(?:\.\d+)?)", self.header[self.column])
        if found:
            return float(found[1])
        rows = (row for row in self.rows if self.name_in(row).casefold() == POINTS_POSSIBLE)
        return next((self.marks_in(row) for row in rows), None)

    def rows_of(self, students: Sequence[Student]) -> dict[Student, list[Row]]:
        """Return the rows that each student matches: by id, or else by name among the rest."""
        by_id: dict[tuple[str, str], list[Row]] = {}  # each key is a column's header and an id
        for row in self.rows:
            keys = {(self.header[at].casefold(), id_in(row, at)) for at in self.id_columns}
            keys |= {(ANY_COLUMN, id_in(row, at)) for at in self.id_columns}
            for key in keys:
                by_id.setdefault(key, []).append(row)
        found = {student: by_id.get(id_key(student), []) for student in students}
        taken = {row.line for rows in found.values() for row in rows}
        by_name: dict[str, list[Row]] = {}
        for row in self.rows:
            if row.line not in taken:
                for spelling in spellings_of(self.name_in(row)):
                    by_name.setdefault(spelling, []).append(row)
        for student in students:
            spelling = " ".join(sorted(words_of(student.name)))
            found[student] = found[student] or by_name.get(spelling, [])
        return found

    def name_in(self, row: Row) -> str:
        columns = self.name_columns or self.id_columns[:1]
        return " ".join(row.cells[at].strip() for at in columns if at < len(row.cells)).strip()


def id_in(row: Row, column: int) -> str:
    cell = row.cells[column].strip() if column < len(row.cells) else ""
    return ID_PREFIX.sub("", cell).casefold()


def id_key(student: Student) -> tuple[str, str]:
    """Return the header of a student's id in a gradebook, and that id.

    A folder may be named by an id of any column. D2L's own id is in none.
    """
    if student.system is None:
        return ANY_COLUMN, student.name.casefold()
    own = student.number if student.system is D2L else student.id
    return student.system.id_column.casefold(), (own or "no id").casefold()


def words_of(name: str) -> list[str]:
    """Return the words of a name, in lower case and without accents or apostrophes."""
    plain = "".join(c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    return re.findall(r"[^\W_]+", re.sub("['’]", "", plain.casefold()))


def spellings_of(name: str) -> set[str]:
    """Return a name's words in sorted order, and also run together, as Canvas writes them."""
    words = words_of(name)
    turned = [words[at:] + words[:at] for at in range(len(words))]
    return {" ".join(sorted(words)), *("".join(each) for each in turned)} - {""}
