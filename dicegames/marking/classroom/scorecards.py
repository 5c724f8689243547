"""A student's marks, once the teacher's rows in `decisions.csv` have been applied.

A *subject* is a problem, or a file that may hold more work, such as a .docx. An *adjustment* is a
row that is added to the total, such as -2.5 for being late.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from dicegames.marking.classroom.decisions import Decision
from dicegames.marking.classroom.grades import Grade
from dicegames.marking.classroom.keys import Key
from dicegames.marking.classroom.subjects import Subject

ROUNDING = 1e-6  # Marks that differ by less than this are equal.


class Item(NamedTuple):
    """A subject, with the marks that it earns."""

    subject: Subject
    key: Key
    marks: float | None  # None means no marks yet, as for an undecided `unsure` verdict.
    decision: Decision | None = None  # This is the item's row in `decisions.csv`, if it counts.
    earlier: Decision | None = None  # This row stopped counting, as when the work was changed.

    @property
    def needs_row(self) -> bool:
        """Whether `decisions.csv` lists the item. An untouched `pass` or `missing` is left out."""
        is_plain = self.subject.verdict in ("pass", "missing") and self.marks is not None
        return not is_plain or self.decision is not None


class Scorecard(NamedTuple):
    """All of one student's marks."""

    grade: Grade
    problems: Mapping[str, Item]  # There is one for each problem that the course sets.
    files: Sequence[Item]
    adjustments: Sequence[Decision]  # These rows are added to the total. Each has a key.
    rows: Sequence[Decision]  # These are the student's rows with keys, even if they don't count.

    @property
    def items(self) -> list[Item]:
        return [*self.problems.values(), *self.files]

    @property
    def out_of(self) -> float:
        return sum(item.subject.out_of for item in self.problems.values())

    @property
    def earned(self) -> float:
        """The marks that are decided, before any adjustment."""
        return sum(item.marks or 0 for item in self.items)

    @property
    def so_far(self) -> float:
        """The marks that are decided. Once nothing is undecided, this is the total."""
        return self.earned + sum(row.marks or 0 for row in self.adjustments)

    def is_waiting(self, item: Item) -> bool:
        """Return whether an item needs marks before the total is known.

        A file needs none if the problems it could hold are all missing, but marked by the teacher.
        """
        if item.marks is not None or item.subject.out_of == 0:
            return False
        could_hold = item.subject.could_hold
        return not could_hold or not all(self.is_set_by_teacher(name) for name in could_hold)

    def is_set_by_teacher(self, problem: str) -> bool:
        """Return whether the teacher has given marks for a problem that was missing."""
        item = self.problems[problem]
        has_marks = item.decision is not None and item.marks is not None
        return item.subject.verdict == "missing" and has_marks

    @property
    def blanks(self) -> int:
        """How many `marks` cells the teacher must still fill in."""
        waiting = [item for item in self.items if self.is_waiting(item)]
        return len(waiting) + len([row for row in self.adjustments if row.is_blank])

    @property
    def is_over_full_marks(self) -> bool:
        """Whether the marks given to files take the student over full marks."""
        by_problems = sum(item.marks or 0 for item in self.problems.values())
        return self.earned > max(self.out_of, by_problems) + ROUNDING

    @property
    def undecided(self) -> int:
        """How many things a person must still decide."""
        return self.blanks + 1 if self.is_over_full_marks else self.blanks

    def marks_for(self, problem: str) -> float | None:
        """Return a problem's marks. A missing one is undecided while a file may hold it."""
        item = self.problems[problem]
        may_be_elsewhere = any(
            self.is_waiting(file) and problem in file.subject.could_hold for file in self.files
        )
        return None if may_be_elsewhere and not item.needs_row else item.marks
