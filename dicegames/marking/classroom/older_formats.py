"""Upgrading the rows of a `decisions.csv` that an earlier release wrote, in format 1 or 2.

A *subject* is a problem or a file that the teacher can give marks for. A row's *key* has *digests*
(short hashes) of the work that the teacher saw, and older keys record less. The row *holds* while
that work and its verdict stay the same. Otherwise it *lapses*, and is kept with the verdict `old`.
"""

from collections.abc import Callable, Sequence

from dicegames.marking.classroom import format_1
from dicegames.marking.classroom.decisions import Decision
from dicegames.marking.classroom.keys import NOT_KNOWN, TOTAL, Key
from dicegames.marking.classroom.sheets import number_in
from dicegames.marking.classroom.students import Student
from dicegames.marking.classroom.subjects import Subject


def upgraded_from_format_2(
    rows: Sequence[Decision], subjects: Sequence[Subject], all_work: str
) -> list[Decision]:
    """Return a student's rows, with the digest of `all_work` put into the keys that lack it.

    Those are the keys for the total, for a missing problem and for an empty folder.
    """
    renewed = {each._replace(all_work="").work: each.work for each in subjects}
    upgraded = []
    for row in rows:
        assert row.key
        work = all_work if row.key.subject == TOTAL else renewed.get(row.key.work)
        upgraded.append(row._replace(key=row.key._replace(work=work or row.key.work)))
    return upgraded


def upgraded_from_format_1(
    rows: Sequence[Decision],
    student: Student,
    subjects: Sequence[Subject],
    key_of: Callable[[Subject], Key],
    earned: frozenset[str],
) -> list[Decision]:
    """Return one student's rows from among the class's, with keys of the current format.

    `earned` has the problems that had marks in the last run, which format 1's keys don't
    record. A file's row lapses if another problem now passes, so that no work counts twice.
    """
    if not rows:
        return []
    problems = [each for each in subjects if each.problem]
    passed = {each.name for each in problems if each.default_marks}
    most = sum(each.out_of for each in problems)
    upgraded = []
    for subject in subjects:
        for row in rows_of_format_1(rows, student, subject):
            key = key_of(subject)
            cannot_count_twice = subject.problem is not None or passed <= earned
            if not (cannot_count_twice and holds_in_format_1(row, subject, most)):
                verdict = "fail" if row.is_old else row.cells["verdict"]
                key = key._replace(verdict=verdict, work=NOT_KNOWN)
            upgraded.append(row._replace(key=key))
    return upgraded


def rows_of_format_1(
    rows: Sequence[Decision], student: Student, subject: Subject
) -> list[Decision]:
    """Return the rows of format 1 that are about one subject of a student's.

    A row is recognised by its key, or else by its `file` cell, since the release that wrote the
    row may have given that file to another student.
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
    has_same_files = row.cells["key"].strip().endswith(format_1.work_of(subject.files))
    # An `old` row doesn't show its verdict. A `pass` row with 0 marks doesn't hold, because the 0
    # is left over from a time when the program failed.
    has_same_verdict = row.is_old or row.cells["verdict"] == subject.verdict
    if subject.verdict == "pass":
        has_same_verdict = row.cells["verdict"] == "pass" and row.marks != 0
    return has_same_files and has_same_verdict and number_in(row.cells["out_of"]) == out_of
