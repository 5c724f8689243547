"""Applying the teacher's decisions. Each holds for as long as what they saw stays the same."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from dicegames.marking.classroom import format_1
from dicegames.marking.classroom.added_rows import added_rows, problem_in
from dicegames.marking.classroom.decisions import ADDED, Decision, Decisions
from dicegames.marking.classroom.grades import Grade
from dicegames.marking.classroom.keys import NOT_KNOWN, Key, digest
from dicegames.marking.classroom.last_marks import LastRun
from dicegames.marking.classroom.scorecards import Item, Scorecard
from dicegames.marking.classroom.sheets import number_in
from dicegames.marking.classroom.students import Student
from dicegames.marking.classroom.subjects import (
    Subject,
    digest_of_work,
    file_subjects,
    problem_subjects,
)
from dicegames.marking.problems import Course

TOTAL = digest("total")  # This is the subject of a row that is added to the total.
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
    by_student = defaultdict(list)
    # A row that counted in the last run comes before any older one for the same subject.
    for row in sorted(decisions.rows, key=lambda row: row.is_old):
        if not row.is_just_added:
            by_student[row.key.student if row.key else None].append(row)
    people = Counter(name for student in students for name in student.known_as)
    seen = Counter[tuple[str, ...]]()
    scorecards = []
    class_work = digest_of_work(grades)  # It tells assignments apart, if a student has no work.
    for grade, student in zip(grades, students, strict=True):
        details = student.known_as[0], student.name, student.place
        seen[details] += 1
        namesake = digest(details, seen[details])
        rows = [
            row
            for name in student.known_as
            for row in by_student[digest(name)]
            if row.key and (people[name] == 1 or row.key.namesake == namesake)
        ]
        all_work = class_work if grade.is_empty else digest_of_work([grade])
        sheet = StudentsRows(grade, course, namesake, all_work, rows, added[student])
        last_marks = last_run.marks_of(student)
        sheet.add_rows_of_format_1(by_student[None], last_marks.problems)
        if last_run.saw_work_of(grade):
            if last_run.is_format_2:
                sheet.renew_keys_of_format_2()
        elif last_marks.label and last_run.programs:
            sheet.let_added_rows_lapse()
        scorecards.append(sheet.scorecard())
    return scorecards


class StudentsRows:
    """One student's rows in the sheet. Those that have just been added are kept apart."""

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
        about = digest(subject.name, subject.problem is None)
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
        """Return the rows that are added to the total. They hold while all the work is the same.

        Once it has changed, a blank row asks the teacher again, unless an old row holds for it.
        """
        key = Key(*self.owner, TOTAL, ADDED, self.all_work)
        rows = self.rows_about(TOTAL)
        holding = [row for row in rows if saw_the_same(row, key)]
        lapsed = [row for row in rows if row not in holding and not row.is_old]
        if not any(row.is_old for row in holding):
            holding += [asked_again(row) for row in lapsed if row.marks or row.is_blank]
        holding += [row for row in self.added if not problem_in(row)]
        return [row._replace(key=key) for row in holding]

    def problem_item(self, subject: Subject) -> Item:
        """Return a problem's item. A row that has just been added has the last word on it."""
        key = self.key_of(subject)
        rows = self.rows_about(key.subject)
        item = item_of(subject, key, [row for row in rows if saw_the_same(row, key)], rows)
        for row in self.added:
            if problem_in(row) == subject.name:
                return Item(subject, key, item.marks if row.marks is None else row.marks, row)
        return item

    def file_item(self, subject: Subject, other_marks: str) -> Item:
        """Return the item for one of a student's files.

        Its marks might count twice if the teacher later changes those of a problem. So they hold
        only beside the same `other_marks`, which is a digest of the problems' once all are known.
        """
        key = self.key_of(subject)._replace(other_marks=other_marks)
        # Another of the student's files may have the same name, and rows of its own.
        others = {each.work for each in self.files} - {key.work}
        rows = [
            row for row in self.rows_about(key.subject) if row.key and row.key.work not in others
        ]
        holding = [row for row in rows if saw_the_same(row, key) and saw_other_marks(row, key)]
        item = item_of(subject, key, holding, rows)
        row = item.decision
        if other_marks == NOT_KNOWN and row and row.key and not row.has_new_marks:
            return item._replace(key=key._replace(other_marks=row.key.other_marks))
        return item

    def let_added_rows_lapse(self) -> None:
        """Have the teacher asked about new rows, which they typed before seeing this work."""
        for row in self.added:
            subject = digest(problem_in(row), False) if problem_in(row) else TOTAL
            self.rows.append(row._replace(key=Key(*self.owner, subject, ADDED, NOT_KNOWN)))
        self.added = ()

    def renew_keys_of_format_2(self) -> None:
        """Give today's keys to the rows of format 2 that now rest on all of the student's work."""
        subjects = [*self.problems, *self.files]
        renewed = {each._replace(all_work="").work: each.work for each in subjects}
        for index, row in enumerate(self.rows):
            assert row.key
            work = self.all_work if row.key.subject == TOTAL else renewed.get(row.key.work)
            self.rows[index] = row._replace(key=row.key._replace(work=work or row.key.work))

    def add_rows_of_format_1(self, rows: Sequence[Decision], earned: frozenset[str]) -> None:
        """Take this student's rows of format 1, with the keys that they would have today.

        `earned` has the problems that had marks in the last run, which those keys don't record.
        """
        passed = {each.name for each in self.problems if each.own_marks}
        most = sum(each.out_of for each in self.problems)
        for subject in [*self.problems, *self.files] if rows else ():
            for row in rows_of_format_1(rows, self.student, subject):
                key = self.key_of(subject)
                is_beside_same = subject.problem is not None or passed <= earned
                if not (is_beside_same and holds_in_format_1(row, subject, most)):
                    verdict = "fail" if row.is_old else row.cells["verdict"]
                    key = key._replace(verdict=verdict, work=NOT_KNOWN)
                self.rows.append(row._replace(key=key))


def rows_of_format_1(
    rows: Sequence[Decision], student: Student, subject: Subject
) -> list[Decision]:
    """Return the rows that are about a subject.

    They are known by their key, or else by their file, since the release that wrote them may have
    taken it for another student's.
    """
    names = [student.label, *student.known_as]
    owners = tuple(format_1.owner_of(name, subject.name) for name in names)
    place = subject.name if subject.problem else "", subject.shown
    return [
        row
        for row in rows
        if row.cells["key"].strip().startswith(owners)
        or (subject.files and (row.cells["problem"], row.cells["file"]) == place)
    ]


def holds_in_format_1(row: Decision, subject: Subject, most: float) -> bool:
    """Return whether a row of format 1 was written for just this work, verdict and `out_of`."""
    out_of = subject.out_of if subject.problem else most
    is_same_work = row.cells["key"].strip().endswith(format_1.work_of(subject.files))
    # An old row had lost its verdict. A `pass` with 0 was a failure's row that had been left over.
    has_same_verdict = row.is_old or row.cells["verdict"] == subject.verdict
    if subject.verdict == "pass":
        has_same_verdict = row.cells["verdict"] == "pass" and row.marks != 0
    return is_same_work and has_same_verdict and number_in(row.cells["out_of"]) == out_of


def asked_again(row: Decision) -> Decision:
    """Return a blank row in place of one that was added to the total, before the work changed."""
    reason = row.cells["reason"]
    if row.marks:
        reason = (
            f"The work has changed since you added {row.marks:g} to the total. Give it again, or 0."
        )
    return Decision(0, None, dict.fromkeys(row.cells, "") | {"reason": reason})


def saw_the_same(row: Decision, key: Key) -> bool:
    """Return whether a row was written for the work and the verdict that a key stands for."""
    return row.key is not None and (row.key.verdict, row.key.work) == (key.verdict, key.work)


def saw_other_marks(row: Decision, key: Key) -> bool:
    """Return whether a file's marks were given beside the problems' marks as they are now."""
    assert row.key
    is_unknown = NOT_KNOWN in (row.key.other_marks, key.other_marks)
    return (
        not row.marks or row.has_new_marks or is_unknown or row.key.other_marks == key.other_marks
    )


def item_of(
    subject: Subject, key: Key, holding: Sequence[Decision], rows: Sequence[Decision]
) -> Item:
    """Return a subject's item, from all of its rows and those of them that still hold.

    If the teacher had decided and that no longer holds, they are asked again. Only a comment on
    work that now passes is let go.
    """
    lapsed = [row for row in rows if row.is_decided and row not in holding]
    if subject.verdict == "pass":
        lapsed = [row for row in lapsed if row.gives_marks]
    earlier = lapsed[0] if lapsed else None
    if holding:
        return Item(subject, key, holding[0].marks, holding[0], earlier)
    return Item(subject, key, None if earlier else subject.own_marks, None, earlier)


def rows_left_over(decisions: Decisions, scorecards: Sequence[Scorecard]) -> list[Decision]:
    """Return the rows that the teacher has written in, and that count for nobody in this run."""
    used = [item.decision for scorecard in scorecards for item in scorecard.items if item.decision]
    used += [row for scorecard in scorecards for row in scorecard.adjustments]
    lines = {row.line for row in used}
    # A row that lapsed before it was ever counted has only just been given its key.
    keyed = {
        row.line: row for scorecard in scorecards for row in scorecard.rows if row.is_just_added
    }
    rows = [keyed.get(row.line, row) for row in decisions.rows]
    left = [row for row in rows if row.line not in lines and row.is_edited]
    return sorted(left, key=lambda row: row.is_old)


def vanished_rows(
    last_written: Decisions, decisions: Decisions, scorecards: Sequence[Scorecard]
) -> list[Decision]:
    """Return the teacher's rows of the last run that the sheet has lost, wholly or in part."""
    rows = [*decisions.rows, *(row for scorecard in scorecards for row in scorecard.adjustments)]
    items = [item for scorecard in scorecards for item in scorecard.items]
    rows += [item.decision._replace(key=item.key) for item in items if item.decision]
    by_subject = defaultdict(list)
    for row in rows:
        by_subject[row.topic].append(row)
    edited = [row for row in last_written.rows if row.is_edited]
    return [row for row in edited if not any(each.keeps(row) for each in by_subject[row.topic])]
