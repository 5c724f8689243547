"""The teacher's decisions: reading them from `decisions.csv`, and adding up marks with them.

Each row has a key, such as `k3f9a…-77c2…`. Its first half stands for the student and the problem,
and its second for the contents of their file. So a decision holds until that file changes.
"""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from dicegames.engine.text import listed, quoted
from dicegames.marking.classroom.grades import Grade, Result
from dicegames.marking.classroom.marks import digest_of
from dicegames.marking.classroom.sheets import SAVE_AS_UTF_8, UNREADABLE, Row, Sheet, read_sheet
from dicegames.marking.problems import Course

OUR_COLUMNS = ("student", "id", "problem", "verdict", "reason", "file", "marks", "out_of")
COLUMNS = (*OUR_COLUMNS, "comment", "key")
KEY = re.compile(r"k[0-9a-f]{10}-[0-9a-f]{10}")
ROUNDING = 1e-9
NUMBER = r"[0-9]{1,6}([.,][0-9]*)?|[.,][0-9]+"
ADD_WORK = "To mark other work, put its file in the download"
OLD = "old"  # the verdict of a row whose file has changed, or is not in this download


class Decision(NamedTuple):
    """One row of `decisions.csv`."""

    marks: float | None
    cells: Mapping[str, str]  # by column, with any that the teacher has added

    @property
    def own_cells(self) -> dict[str, str]:
        """The cells that only the teacher writes in."""
        ours = (*OUR_COLUMNS, "key")
        return {column: text for column, text in self.cells.items() if column not in ours}

    @property
    def is_edited(self) -> bool:
        first_marks = 0 if self.cells.get("verdict") == "fail" else None
        return self.marks != first_marks or any(self.own_cells.values())


class Decisions(NamedTuple):
    by_key: Mapping[str, Decision] = {}
    columns: Sequence[str] = COLUMNS
    separator: str = ","


class Item(NamedTuple):
    """A result of a student's, with the marks that it earns."""

    result: Result
    key: str
    marks: float | None  # None while it is undecided
    out_of: float
    decision: Decision | None  # the teacher's
    earlier: Decision | None  # the teacher's, on a file that has since changed

    @property
    def needs_row(self) -> bool:
        return self.result.judgement.verdict != "pass" or self.decision is not None


class Tally(NamedTuple):
    """A student's marks."""

    grade: Grade
    items: Sequence[Item]
    out_of: float

    @property
    def blanks(self) -> int:
        """How many rows are waiting for marks, of those that can earn any."""
        return sum(item.marks is None and item.out_of > 0 for item in self.items)

    @property
    def has_too_many(self) -> bool:
        """Whether the marks given to files of no known problem take the total over the most."""
        by_problems = sum(item.marks or 0 for item in self.items if item.result.problem)
        return self.so_far > max(self.out_of, by_problems) + ROUNDING

    @property
    def undecided(self) -> int:
        """How many things a person must still decide."""
        return self.blanks + 1 if self.has_too_many else self.blanks

    @property
    def so_far(self) -> float:
        return sum(item.marks or 0 for item in self.items)

    def marks_for(self, name: str) -> float | None:
        """Return a problem's marks. A missing one is undecided while any other file is."""
        for item in self.items:
            if item.result.problem and item.result.problem.name == name:
                return item.marks
        may_be_elsewhere = any(not i.result.problem and i.marks is None for i in self.items)
        return None if may_be_elsewhere else 0


def read_decisions(path: str, course: Course) -> Decisions:
    """Return the decisions in a sheet, or raise an error with the place and the cause."""
    sheet = read_sheet(path)
    rows = sheet.filled_rows[1:]  # below the header
    columns = columns_of(sheet)
    by_key: dict[str, Decision] = {}
    blank = dict.fromkeys(columns, "")
    all_cells = [blank | dict(zip(columns, row.cells, strict=False)) for row in rows]
    owners = {owner_in(cells) for cells in all_cells}
    for row, cells in zip(rows, all_cells, strict=True):
        key = cells["key"].strip()
        decision = decision_in(sheet, row, cells, course)
        if not KEY.fullmatch(key):
            raise sheet.error(row, f"its key {quoted(key)} is not one that check wrote. {ADD_WORK}")
        # A key that is nobody's is let be, as the teacher may have corrected a student's name.
        if first_half(key) in owners and first_half(key) != owner_in(cells):
            raise sheet.error(row, "it has another row's key. Were only some columns sorted?")
        if key in by_key and by_key[key] != decision:
            raise sheet.error(row, "an earlier row has the same key: keep just one of them")
        by_key[key] = decision
    filled = {name for cells in all_cells for name, text in cells.items() if text}
    used = [name for name in columns if name in sheet.header or name in filled]
    added_by_teacher = [name for name in used if name not in COLUMNS]
    return Decisions(by_key, [*COLUMNS, *added_by_teacher], sheet.separator)


def columns_of(sheet: Sheet) -> list[str]:
    """Return a name for every column, even one with no header, if it is a sheet of decisions."""
    width = max(len(row.cells) for row in sheet.filled_rows)
    headers = sheet.header + [""] * (width - len(sheet.header))
    columns = [column_name(header, number) for number, header in enumerate(headers, 1)]
    lacking = [name for name in ("problem", "verdict", "marks", "key") if name not in columns]
    if lacking or len(set(columns)) < len(columns):
        cause = f"has no column {listed(lacking)}" if lacking else "names one column twice"
        header_row = sheet.filled_rows[0]
        raise sheet.error(header_row, f"its header {cause}, so this is no list of decisions")
    return columns


def column_name(header: str, number: int) -> str:
    """Return our name for a column, if it is one of ours, and otherwise the teacher's."""
    ours = header.lower().replace("comments", "comment")
    return ours if ours in COLUMNS else header or f"column {number}"


def owner_in(cells: Mapping[str, str]) -> str:
    """Return the first half of the key that a row's student and problem would have."""
    return owner_of(cells.get("id") or cells.get("student", ""), cells["problem"])


def owner_of(student: str, problem: str) -> str:
    """Return the first half of a key. Its first letter keeps a sheet from seeing a number."""
    return "k" + digest_of([text.encode(errors="replace") for text in (student, problem)])


def first_half(key: str) -> str:
    return key.partition("-")[0]


def decision_in(sheet: Sheet, row: Row, cells: Mapping[str, str], course: Course) -> Decision:
    """Return a row's decision, if its marks are blank or a number that the problem can earn."""
    text = cells["marks"].strip()
    if not re.fullmatch(NUMBER, cells.get("out_of", "").strip() or "0"):
        raise sheet.error(row, f"{quoted(cells['out_of'])} is under out_of: move it to comment")
    if text and not re.fullmatch(NUMBER, text):
        raise sheet.error(row, f"its marks are {quoted(text)}: give a number, or leave them blank")
    decision = Decision(float(text.replace(",", ".")) if text else None, cells)
    most = out_of(cells["problem"].strip(), course)
    if cells["verdict"] != OLD and 0 < most < (decision.marks or 0):
        raise sheet.error(row, f"its marks are {text}, but the most that it can earn is {most:g}")
    if UNREADABLE in "".join(decision.own_cells.values()):
        raise sheet.error(row, SAVE_AS_UTF_8)
    return decision


def out_of(problem: str, course: Course) -> float:
    """Return the marks for a problem. A file of no known problem might earn them all."""
    return course.marks.get(problem, 0) if problem else sum(course.marks.values())


def tally_all(grades: Sequence[Grade], course: Course, decisions: Decisions) -> list[Tally]:
    """Return each student's marks. Problems that the course doesn't set are left out."""
    edited = {key: each for key, each in decisions.by_key.items() if each.is_edited}
    by_first_half = {first_half(key): decision for key, decision in edited.items()}
    tallies = []
    for grade in grades:
        items = []
        for result in grade.results:
            if result.problem is None or result.problem.name in course.marks:
                key = key_of(grade, result)
                # Once the changed file has a row of its own, the teacher has been shown it again.
                earlier = None if key in decisions.by_key else by_first_half.get(first_half(key))
                items.append(item_of(result, key, course, edited.get(key), earlier))
        tallies.append(Tally(grade, items, out_of("", course)))
    return tallies


def item_of(
    result: Result, key: str, course: Course, decision: Decision | None, earlier: Decision | None
) -> Item:
    """Return a result with its marks. A fail is left undecided if an earlier file was decided."""
    most = out_of(result.problem.name if result.problem else "", course)
    verdict = result.judgement.verdict
    marks: float | None = None
    if decision:
        marks = decision.marks
    elif verdict == "pass":
        marks = most
    elif verdict == "fail" and earlier is None:
        marks = 0
    return Item(result, key, marks, most, decision, earlier)


def key_of(grade: Grade, result: Result) -> str:
    """Return the key of a result's row."""
    student = grade.student
    who = (student.id or student.label) if student else ""
    what = result.problem.name if result.problem else str(result.marks[0].hand_in.name)
    return f"{owner_of(who, what)}-{result.digest}"


def newly_old(decisions: Decisions, tallies: Sequence[Tally]) -> list[Decision]:
    """Return the teacher's decisions that counted in the last run, and don't in this one."""
    in_use = {item.key for tally in tallies for item in tally.items}
    return [
        decision
        for key, decision in decisions.by_key.items()
        if key not in in_use and decision.is_edited and decision.cells["verdict"] != OLD
    ]
