"""Applying the rows of `decisions.csv` to the verdicts, to get each student's marks.

A *grade* has the verdicts on one student's files, and a *scorecard* has their marks. A *subject* is
a problem or a file that the teacher can give marks for, and an *item* is a subject with its marks.
A row's *key* has *digests* (short hashes) of the work that the teacher saw. The row *holds* while
that work and its verdict stay the same. Otherwise it *lapses*, and is kept with the verdict `old`.
Formats 1 and 2 are the results folders of earlier releases, whose keys record less.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence

from dicegames.marking.classroom.added_rows import added_rows, problem_in
from dicegames.marking.classroom.decisions import ADDED, Decision, Decisions, fault_in_range
from dicegames.marking.classroom.grades import Grade
from dicegames.marking.classroom.keys import NOT_KNOWN, TOTAL, Key, digest, subject_digest
from dicegames.marking.classroom.last_marks import LastRun
from dicegames.marking.classroom.older_formats import upgraded_from_format_1, upgraded_from_format_2
from dicegames.marking.classroom.scorecards import Item, Scorecard
from dicegames.marking.classroom.students import Student
from dicegames.marking.classroom.subjects import (
    Subject,
    digest_of_work,
    file_subjects,
    problem_subjects,
)
from dicegames.marking.problems import Course

NOBODY = Student("")  # Files that are named on the command line count as this student's.


def scorecards_of(
    grades: Sequence[Grade],
    course: Course,
    decisions: Decisions,
    last_run: LastRun,
) -> list[Scorecard]:
    """Return each student's marks. Problems that the course doesn't set are left out."""
    students = [grade.student or NOBODY for grade in grades]
    added = added_rows(decisions, students, course)
    by_student = rows_by_student(decisions)
    students_called = Counter(name for student in students for name in student.known_as)
    # A student with no files is given this digest, so that their rows lapse at a new assignment.
    class_work = digest_of_work(grades)
    scorecards = []
    for grade, student, namesake in zip(grades, students, namesake_digests(students), strict=True):
        rows: list[Decision] = []
        for name in student.known_as:  # Rows may be under an id, or an emailed folder's name.
            found = by_student[digest(name)]
            rows += found if students_called[name] == 1 else rows_of_namesake(found, namesake)
        all_work = class_work if grade.is_empty else digest_of_work([grade])
        own_rows = StudentsRows(grade, course, namesake, all_work, rows, added[student])
        own_rows.carry_over(last_run, format_1_rows=by_student[None])
        scorecards.append(own_rows.scorecard())
        check_limits(scorecards[-1], decisions)
    return scorecards


def check_limits(scorecard: Scorecard, decisions: Decisions) -> None:
    """Refuse marks over the maximum where `out_of` is empty. Other rows were checked earlier."""
    for item in scorecard.items:
        row = item.decision
        if row and not row.cells["out_of"].strip():
            cause = fault_in_range(row, item.subject.out_of)
            if cause:
                raise decisions.error(row, cause)


def namesake_digests(students: Sequence[Student]) -> list[str]:
    """Return a digest for each student, which differs even between students of the same name.

    It comes from their id, their name and the folder that holds their work, such as "L01". If two
    students share all of those, they are told apart by which of them comes first.
    """
    seen = Counter[tuple[str, ...]]()
    digests = []
    for student in students:
        details = student.known_as[0], student.name, student.place
        seen[details] += 1
        digests.append(digest(details, seen[details]))
    return digests


def rows_of_namesake(rows: Sequence[Decision], namesake: str) -> list[Decision]:
    """Of the rows for a name that several students have, return those of one of the students."""
    return [row for row in rows if row.key and row.key.namesake == namesake]


def rows_by_student(decisions: Decisions) -> defaultdict[str | None, list[Decision]]:
    """Group the rows that have keys by student digest. Rows of format 1 go under None."""
    by_student = defaultdict(list)
    # A row that counted in the last run comes before any older one for the same subject.
    for row in sorted(decisions.rows, key=lambda row: row.is_old):
        if not row.is_just_added:
            by_student[row.key.student if row.key else None].append(row)
    return by_student


class StudentsRows:
    """One student's part of `decisions.csv`: `rows` with keys, and rows that were just `added`."""

    def __init__(
        self,
        grade: Grade,
        course: Course,
        namesake: str,
        all_work: str,
        rows: list[Decision],
        added: Sequence[Decision],
    ) -> None:
        self.grade = grade
        self.student = grade.student or NOBODY
        self.owner = digest(self.student.known_as[0]), namesake
        self.all_work = all_work
        self.problems = problem_subjects(grade, course, all_work)
        self.files = file_subjects(grade, course, all_work)
        self.rows = rows
        self.added = added

    def key_of(self, subject: Subject) -> Key:
        about = subject_digest(subject.name, is_file=subject.problem is None)
        return Key(*self.owner, about, subject.verdict, subject.work)

    def rows_about(self, subject: str) -> list[Decision]:
        return [row for row in self.rows if row.key and row.key.subject == subject]

    def scorecard(self) -> Scorecard:
        problems = {each.name: self.problem_item(each) for each in self.problems}
        marks = {name: item.marks for name, item in problems.items() if item.marks != 0}
        other_marks = NOT_KNOWN
        if None not in marks.values():
            other_marks = digest([(name, f"{each:g}") for name, each in marks.items()])
        files = [self.file_item(each, other_marks) for each in self.files]
        files = [item for item in files if item.subject.is_asked or item.decision or item.earlier]
        return Scorecard(self.grade, problems, files, self.adjustments(), self.rows)

    def adjustments(self) -> list[Decision]:
        """Return the rows that are added to the total, such as -2.5 for being late.

        They hold while all of the student's work is the same.
        """
        key = Key(*self.owner, TOTAL, ADDED, self.all_work)
        rows = self.rows_about(TOTAL)
        holding = [row for row in rows if fits_work(row, key)]
        just_added = [row for row in self.added if not problem_in(row)]
        counting = [*holding, *rows_that_ask_again(rows, holding), *just_added]
        return [row._replace(key=key) for row in counting]

    def problem_item(self, subject: Subject) -> Item:
        """Return a problem's item. Marks in a row that has just been added override any others."""
        key = self.key_of(subject)
        rows = self.rows_about(key.subject)
        item = item_of(subject, key, [row for row in rows if fits_work(row, key)], rows)
        for row in self.added:
            if problem_in(row) == subject.name:
                return Item(subject, key, item.marks if row.marks is None else row.marks, row)
        return item

    def file_item(self, subject: Subject, other_marks: str) -> Item:
        """Return the item for one of a student's files.

        If the teacher gives 3 to `work.docx` and later 3 to the problem in it, that work would
        count twice. So a file's marks hold only while the problems' marks stay the same.
        `other_marks` is a digest of the problems' marks, or `NOT_KNOWN` while any is undecided.
        """
        key = self.key_of(subject)._replace(other_marks=other_marks)
        rows = self.rows_about_file(key)
        holding = [row for row in rows if fits_work(row, key) and fits_problem_marks(row, key)]
        item = item_of(subject, key, holding, rows)
        row = item.decision
        # While a problem is undecided, a row whose marks weren't retyped keeps its `other_marks`,
        # so that a later run can still tell whether the problems' marks have changed.
        if other_marks == NOT_KNOWN and row and row.key and not row.has_new_marks:
            return item._replace(key=key._replace(other_marks=row.key.other_marks))
        return item

    def rows_about_file(self, key: Key) -> list[Decision]:
        """Return the rows about a file, but not those about another file that has the same name."""
        others = {each.work for each in self.files} - {key.work}
        rows = self.rows_about(key.subject)
        return [row for row in rows if row.key and row.key.work not in others]

    def carry_over(self, last_run: LastRun, format_1_rows: Sequence[Decision]) -> None:
        """Update keys of formats 1 and 2. Rows just added lapse if all the programs are new."""
        last_marks = last_run.marks_of(self.student)
        subjects = [*self.problems, *self.files]
        self.rows += upgraded_from_format_1(
            format_1_rows, self.student, subjects, self.key_of, last_marks.problems
        )
        if last_run.saw_work_of(self.grade):
            if last_run.is_format_2:
                self.rows = upgraded_from_format_2(self.rows, subjects, self.all_work)
        elif last_marks.label and last_run.programs:  # The last run marked this student too.
            self.let_added_rows_lapse()

    def let_added_rows_lapse(self) -> None:
        """Ask again about the rows just added, which the teacher typed before seeing this work."""
        for row in self.added:
            problem = problem_in(row)
            subject = subject_digest(problem, is_file=False) if problem else TOTAL
            key = Key(*self.owner, subject, verdict=ADDED, work=NOT_KNOWN)  # This key never holds.
            self.rows.append(row._replace(key=key))
        self.added = ()


def rows_that_ask_again(rows: Sequence[Decision], holding: Sequence[Decision]) -> list[Decision]:
    """Return a blank row for each lapsed addition to the total, unless it was 0 or just a comment.

    If an `old` row holds again, the work is back to what the teacher once saw, so nothing is asked.
    """
    if any(row.is_old for row in holding):
        return []
    lapsed = [row for row in rows if row not in holding and not row.is_old]
    return [blank_row_for(row) for row in lapsed if row.marks or row.is_blank]


def blank_row_for(row: Decision) -> Decision:
    """Return a blank row that asks again about an addition to the total, as the work changed."""
    reason = row.cells["reason"]
    if row.marks:
        reason = (
            f"The work has changed since you added {row.marks:g} to the total. Give it again, or 0."
        )
    return Decision(0, None, dict.fromkeys(row.cells, "") | {"reason": reason})


def fits_work(row: Decision, key: Key) -> bool:
    """Return whether a row was written for the work and the verdict that a key stands for."""
    return row.key is not None and (row.key.verdict, row.key.work) == (key.verdict, key.work)


def fits_problem_marks(row: Decision, key: Key) -> bool:
    """Return False if the problems' marks have changed since a file's row was given its marks."""
    assert row.key
    is_unknown = NOT_KNOWN in (row.key.other_marks, key.other_marks)
    return (
        not row.marks or row.has_new_marks or is_unknown or row.key.other_marks == key.other_marks
    )


def item_of(
    subject: Subject, key: Key, holding: Sequence[Decision], rows: Sequence[Decision]
) -> Item:
    """Return a subject's item. `rows` are all its rows, and `holding` are those that still hold.

    If the teacher's decision has lapsed, the marks are left blank, which asks the teacher again.
    The exception is when the lapsed row had only a comment, and the new work passes.
    """
    lapsed = [row for row in rows if row.is_decided and row not in holding]
    if subject.verdict == "pass":
        lapsed = [row for row in lapsed if row.gives_marks]
    earlier = lapsed[0] if lapsed else None
    if holding:
        return Item(subject, key, holding[0].marks, holding[0], earlier)
    return Item(subject, key, None if earlier else subject.default_marks, None, earlier)
