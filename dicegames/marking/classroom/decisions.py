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
    header_row, *rows = sheet.filled_rows
    width = max(len(row.cells) for row in sheet.filled_rows)
    names = [*sheet.header, *[""] * width][:width]
    columns = [name if name.lower() not in COLUMNS else name.lower() for name in names]
    columns = [name or f"column {at}" for at, name in enumerate(columns, 1)]
    lacking = [name for name in ("problem", "verdict", "marks", "key") if name not in columns]
    if lacking or len(set(columns)) < len(columns):
        cause = f"has no column {listed(lacking)}" if lacking else "names one column twice"
        raise sheet.error(header_row, f"its header {cause}, so this is no list of decisions")
    by_key: dict[str, Decision] = {}
    for row in rows:
        cells = dict.fromkeys(columns, "") | dict(zip(columns, row.cells, strict=False))
        key, decision = cells["key"].strip(), decision_in(sheet, row, cells, course)
        if not KEY.fullmatch(key):
            raise sheet.error(row, f"its key {quoted(key)} is not one that check wrote")
        if by_key.setdefault(key, decision) != decision:
            raise sheet.error(row, "an earlier row has the same key: keep just one of them")
    used = [
        name
        for name in columns
        if name in sheet.header or any(d.cells[name] for d in by_key.values())
    ]
    return Decisions(by_key, list(dict.fromkeys([*COLUMNS, *used])), sheet.separator)


def decision_in(sheet: Sheet, row: Row, cells: Mapping[str, str], course: Course) -> Decision:
    """Return a row's decision, if its marks are blank or a number that the problem can earn."""
    text = cells["marks"].strip()
    if text and not re.fullmatch(r"[0-9]{1,6}([.,][0-9]*)?|[.,][0-9]+", text):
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
    by_first_half = {key.partition("-")[0]: decision for key, decision in edited.items()}
    tallies = []
    for grade in grades:
        items = []
        for result in grade.results:
            if result.problem is None or result.problem.name in course.marks:
                key = key_of(grade, result)
                # Once the changed file has a row of its own, the teacher has been shown it again.
                earlier = (
                    None if key in decisions.by_key else by_first_half.get(key.partition("-")[0])
                )
                items.append(item_of(result, key, course, edited.get(key), earlier))
        tallies.append(Tally(grade, items, out_of("", course)))
    return tallies


def item_of(
    result: Result, key: str, course: Course, decision: Decision | None, earlier: Decision | None
) -> Item:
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
    """Return the key of a result's row. Its first letter keeps a sheet from seeing a number."""
    student = grade.student
    who = (student.id or student.label) if student else ""
    what = result.problem.name if result.problem else str(result.marks[0].hand_in.name)
    whose = digest_of([text.encode(errors="replace") for text in (who, what)])
    return f"k{whose}-{result.digest}"
