"""Writing the students' totals into one column of the teacher's gradebook.

The *export* is the gradebook as a CSV file from D2L, Canvas, Moodle or Blackboard. Moodle's
*worksheet* is a special export for one assignment. A *scorecard* holds one student's marks, and the
*roster* finds each student's row.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from dicegames.engine.text import listed, quoted
from dicegames.marking.classroom.course_file import MAX_MARKS
from dicegames.marking.classroom.layouts import MOODLE
from dicegames.marking.classroom.roster import Export, Match, Roster, roster_of
from dicegames.marking.classroom.scorecards import Scorecard
from dicegames.marking.classroom.sheets import (
    HEADERS_FIRST,
    SAVE_AS_UTF_8,
    UNREADABLE,
    Row,
    number_in,
    number_text,
    read_sheet,
    with_columns,
)
from dicegames.marking.classroom.students import Student

UNMARKED = ("", "-", "needs grading")  # Moodle and Blackboard write these for "no marks yet".
CANVAS_ROWS = ("points possible", "student, test")  # Canvas's own rows start with these words.
NUMBERING = re.compile(r"(?i).*\d.*|[ivx]+")  # This fits a number in a header, like "10" or "II".
MAX_HEADERS_SHOWN = 8
# Marks are headed "Quiz (902)" in Canvas, "Quiz Points Grade <...>" in D2L, "Quiz [...] |902" in
# Blackboard, and "Quiz: Week 1 (Real)" in Moodle's ordinary export.
MARKS_HEADER = re.compile(
    r".*(\(\d+\)|<.*>|\|\d+|: .* \(\w+\)| (Points|Text) Grade| Scheme Symbol)"
)


@dataclass
class Filled:
    """A gradebook with the marks in it, and an account of what was done."""

    header: str
    name_headers: str  # These are the headers of the columns of students' names.
    out_of: float | None  # This is the column's full marks, or None if the export doesn't say.
    common_word: str  # If most of the column's cells hold one word, such as "EX", this is it.
    data: bytes = b""
    found_by: Counter[str] = field(default_factory=Counter)  # The keys are "id" and "name".
    replaced: list[str] = field(default_factory=list)  # These students had different marks before.
    # The students whose cells weren't filled in are listed by the reason, such as "undecided".
    left: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))


class Gradebook:
    """An export, with the column to fill."""

    def __init__(self, path: str, column_start: str, students: Sequence[Student]) -> None:
        """Read an export. Raise an error with the place and the cause, if it can't be filled in."""
        self.sheet = sheet = read_sheet(path)
        self.header = sheet.header
        self.header_row, *rows = sheet.filled_rows
        self.require_readable_text()
        self.column = self.column_starting(column_start.strip())
        self.require_cells_to_fill(rows)
        self.other_rows = [row for row in rows if self.is_no_student(row)]
        self.rows = [row for row in rows if not self.is_no_student(row)]
        headed = [at for at, header in enumerate(self.header) if MARKS_HEADER.fullmatch(header)]
        self.marks_columns = [self.column, *headed]
        columns = [at for at in range(len(self.header)) if at not in self.marks_columns]
        self.export = Export(self.header, self.rows, columns)
        # Moodle's worksheet starts with "Participant 12", and has no other assignment's marks.
        self.is_worksheet = self.export.has_participants(0) and not headed
        self.roster = self.checked_roster(students)

    def checked_roster(self, students: Sequence[Student]) -> Roster:
        """Return the roster of these students, or refuse an export in which they can't be found."""
        people = [each for each in students if not each.lies_among_students]
        try:
            roster = roster_of(self.export, people)
            self.require_student_columns(roster, students)
        except ValueError as error:
            raise self.sheet.error(self.header_row, str(error)) from None
        return roster

    def require_readable_text(self) -> None:
        """Refuse an export in an old encoding, which would spoil a name such as "Zoë"."""
        for row in self.sheet.rows:
            if UNREADABLE in row.text:
                raise self.sheet.error(row, SAVE_AS_UTF_8)

    def require_cells_to_fill(self, rows: Sequence[Row]) -> None:
        """Refuse a row such as `Ann Roe,4101` that ends before the column to fill."""
        for row in rows:
            if len(row.cells) <= self.column:
                header = quoted(self.header[self.column])
                raise self.sheet.error(row, f"it ends before the column {header}")

    def column_starting(self, start: str) -> int:
        """Return the one column whose header is `start`, or else begins with `start`."""
        columns = range(len(self.header))
        found = [at for at in columns if self.header[at].casefold() == start.casefold()]
        found = found or [at for at in columns if starts_with(self.header[at], start)]
        if len(found) == 1:
            return found[0]
        how_many = "several columns for marks start" if found else "no column for marks starts"
        headers = self.headers_to_suggest(start, found)
        cause = f"{how_many} with {quoted(start)}. It has {headers}. {HEADERS_FIRST}"
        raise self.sheet.error(self.header_row, cause)

    def headers_to_suggest(self, start: str, found: Sequence[int]) -> str:
        """List the `found` headers, or else those that contain `start`, or else the first few."""
        containing = [header for header in self.header if start.casefold() in header.casefold()]
        headers = [self.header[at] for at in found] or containing or self.header
        shown = [quoted(header) for header in headers[:MAX_HEADERS_SHOWN]]
        return listed([*shown, "more"] if len(headers) > MAX_HEADERS_SHOWN else shown)

    def is_no_student(self, row: Row) -> bool:
        """Return whether a row is one of Canvas's own, such as "    Points Possible".

        Canvas indents "Points Possible", and the indent identifies the row in any language.
        """
        has_no_name = row.cells[0][:3].isspace() or not row.cell(0)
        return (has_no_name and not row.cell(1)) or row.cell(0).casefold() in CANVAS_ROWS

    def require_student_columns(self, roster: Roster, students: Sequence[Student]) -> None:
        """Raise `ValueError` if no column has names or ids, or if the column to fill has ids."""
        has_ids = any(at is not None for at in roster.id_columns.values())
        if not roster.name_columns and not has_ids:
            raise ValueError("none of its other columns holds names, or the ids of this download")
        ids = {student.gradebook_id for student in students} - {""}
        if ids and not has_ids and ids <= {row.cell(self.column) for row in self.rows}:
            raise ValueError(
                f"the column {quoted(self.header[self.column])} holds ids, and not marks"
            )

    def shared_names(self) -> list[str]:
        """Return the names of hand-made folders, such as "Sam Lee", that fit more than one row."""
        folders = [each for each in self.roster.students if each.system is None]
        return [each.name for each in folders if len(self.roster.rows_named(each)) > 1]

    def filled(self, scorecards: Sequence[Scorecard]) -> Filled:
        """Return the export with the totals filled in, except where `reason_to_leave` objects."""
        students = {
            scorecard.grade.student: scorecard
            for scorecard in scorecards
            if scorecard.grade.student
        }
        owners = [
            student
            for student, scorecard in students.items()
            if not (scorecard.grade.is_ownerless or student.lies_among_students)
        ]
        roster, style = self.roster, self.sheet.style
        matches = roster.matches(owners)
        names = roster.name_headers if roster.name_columns else ""
        filled = Filled(self.header[self.column], names, self.column_out_of(), self.common_word())
        texts = {}
        for student, scorecard in students.items():
            match = matches.get(student, Match("unmatched"))
            reason = self.reason_to_leave(scorecard, match, filled.out_of)
            if reason:
                filled.left[reason].append(label_with_conflict(student, match, roster))
                continue
            filled.found_by[match.way] += 1
            texts[match.rows[0].line] = style.cell_of(scorecard.so_far)
            before = number_in(match.rows[0].cell(self.column))
            if before is not None and number_text(before) != number_text(scorecard.so_far):
                filled.replaced.append(f"{student.label} (was {number_text(before)})")
        filled.left["absent"] = self.absent_students(matches.values())
        filled.data = with_columns(self.sheet, self.columns_to_keep(), self.column, texts)
        return filled

    def absent_students(self, matches: Iterable[Match]) -> list[str]:
        """Return the people in the export whom no work matched, each as "Ann Roe (4101)"."""
        claimed = {row.line for match in matches for row in match.rows}
        return [self.roster.label_of(row) for row in self.rows if row.line not in claimed]

    def columns_to_keep(self) -> list[int]:
        """Return the columns that a system needs to find a student, and the one that is filled.

        Uploading the other columns would undo any changes made to them since the export.
        """
        if self.is_worksheet:
            return self.worksheet_columns_to_keep()
        columns = range(len(self.header))
        # The columns that say who a student is come first. They end where the marks begin, or in
        # Canvas after the column "Section".
        ends = self.marks_columns + [at + 1 for at in columns if self.header[at] == "Section"]
        leading = [at for at in range(min(ends)) if not self.holds_marks(at)]
        # D2L needs the "#" that ends each of its rows.
        line_ends = [at for at in columns if set(self.export.cells_in(at)) == {"#"}]
        needed = {*self.roster.name_columns, *self.roster.id_columns.values(), self.column}
        return [at for at in columns if at in (*leading, *line_ends, *needed)]

    def worksheet_columns_to_keep(self) -> list[int]:
        """Return the columns up to Moodle's "Last modified (grade)", and later ones with marks."""
        columns = range(len(self.header))
        last = max([self.column, *(at for at in columns if self.header[at].endswith(")"))])
        return [at for at in columns if at <= last or self.holds_marks(at)]

    def holds_marks(self, column: int) -> bool:
        """Return whether a column has only small numbers, and isn't headed as ids or sections."""
        numbers = [number_in(cell) for cell in self.export.cells_in(column)]
        are_small = bool(numbers) and all(each is not None and each < MAX_MARKS for each in numbers)
        return are_small and not re.search(r"(?i)id\b|username|section", self.header[column])

    def reason_to_leave(
        self, scorecard: Scorecard, match: Match, out_of: float | None
    ) -> str | None:
        """Return why a student's cell must be left as it is, or None if it can be filled in."""
        if not match.line:
            return match.way
        if scorecard.undecided:
            return "undecided"
        is_for_moodle = self.is_worksheet or MOODLE in self.roster.id_columns
        # Moodle would skip a grade that is negative or over the maximum.
        if is_for_moodle and not 0 <= scorecard.so_far <= (out_of or scorecard.so_far):
            return "out of range"
        return "has text" if has_text(match.rows[0].cell(self.column)) else None

    def common_word(self) -> str:
        """Return a word such as "EX" if most of the column's cells hold it, and otherwise ""."""
        cells = Counter(row.cell(self.column) for row in self.rows)
        common = [cell for cell, count in cells.items() if count > len(self.rows) / 2]
        return common[0] if common and has_text(common[0]) else ""

    def column_out_of(self) -> float | None:
        """Return what the column is out of, if the export says.

        D2L and Blackboard say it in the header, Canvas in a row, and Moodle in the next column.
        """
        found = re.search(r"(?:MaxPoints|Total Pts): ?(\d+(?:[.,]\d+)?)", self.header[self.column])
        cells = [found[1]] if found else []
        cells += [
            row.cell(self.column) for row in self.other_rows if row.cell(0) and not row.cell(1)
        ]
        following = {row.cell(self.column + 1) for row in self.rows}
        if len(following) == 1 and self.is_worksheet:
            cells += following
        return next((number for cell in cells if (number := number_in(cell)) is not None), None)


def starts_with(header: str, start: str) -> bool:
    """Return whether a header begins with `start`, without cutting a number in two.

    >>> starts_with("Lab 1 (77)", "lab 1"), starts_with("Lab 10", "Lab 1")
    (True, False)
    """
    if not header.casefold().startswith(start.casefold()):
        return False
    words = re.finditer(r"[^\W_]+(\.\d+)*", header)
    cut_words = [word[0] for word in words if word.start() < len(start) < word.end()]
    return not any(NUMBERING.fullmatch(word) for word in cut_words)


def has_text(cell: str) -> bool:
    """Return whether a cell holds words in place of marks, such as "EX" for excused."""
    return cell.casefold() not in UNMARKED and number_in(cell) is None


def label_with_conflict(student: Student, match: Match, roster: Roster) -> str:
    """Return a student's name, or "Ann Roe (7) is not Bo Ng (7)" if their id and name disagree."""
    if match.way != "disagrees":
        return student.label
    others = listed([roster.label_of(row) for row in match.rows], "or")
    return f"{student.name} ({student.number or student.id}) is not {others}"
