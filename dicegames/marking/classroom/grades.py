"""From the marks on a student's files to a grade: which file counts for each problem."""

from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

from dicegames.marking.classroom.marks import (
    SKIP,
    Mark,
    Memory,
    Settings,
    Task,
    course_says,
    hint_of,
    mark_all,
    unmarked,
)
from dicegames.marking.classroom.numbering import with_numbering_settled
from dicegames.marking.classroom.students import (
    HandIn,
    Student,
    files_beside,
    give_labels,
    imported_names,
    is_later,
    latest_and_replaced,
    replaces,
)
from dicegames.marking.evidence import inconclusive
from dicegames.marking.problems import PROBLEMS, Course, Problem
from dicegames.marking.verdicts import Judgement, decide

REPLACED = "A later upload replaces it."
MODULE = "It is a module that another file imports."
SKIPPED = "The course's file says to skip it."
NOT_NEEDED = "It is no program, and every problem has one."
NO_PROGRAM = "No program was found in this hand-in"
EXTRA = "It is not marked, as every problem has another program."
NOT_COUNTED = "It is not marked, as {} answers that problem."


class Work(NamedTuple):
    """All that is to be marked."""

    students: Sequence[Student]
    lone: Sequence[Task]  # These files were named on the command line, and are no student's.


class Result(NamedTuple):
    """The verdict on one problem of a student's, or on a file that answers no known problem."""

    problem: Problem | None
    judgement: Judgement
    marks: Sequence[Mark]  # It rests on these. There are several if it isn't known which counts.


class Grade(NamedTuple):
    """What became of everything that one student handed in."""

    student: Student | None  # Files that were named on the command line have none.
    marks: Sequence[Mark]  # Every file that was marked has one here, whether it counts or not.
    results: Sequence[Result]
    set_aside: Sequence[tuple[HandIn, str]] = ()  # Each other file is here, with the reason.
    spare_marks: Sequence[Mark] = ()  # These are for the modules and documents among those.
    is_ownerless: bool = False  # It is one of some loose files that look like several students'.

    @property
    def all_pass(self) -> bool:
        """Whether everything that counts has passed. A lone file always counts."""
        counting = self.results if self.student else self.marks
        return all(each.judgement.verdict == "pass" for each in counting)

    @property
    def is_empty(self) -> bool:
        """Whether it is for a folder with nothing in it."""
        return self.student is not None and not self.student.hand_ins and not self.is_ownerless

    def result_for(self, name: str) -> Result | None:
        return next((each for each in self.results if each.problem is PROBLEMS[name]), None)

    def verdict_for(self, name: str) -> str:
        """Return the verdict on a problem, which may be that it is missing."""
        result = self.result_for(name)
        return result.judgement.verdict if result else "missing"


def grade_all(work: Work, settings: Settings, cache: Memory | None = None) -> list[Grade]:
    """Mark every student's files, and then the lone ones. Return the grades in that order."""
    students, lone = work
    files = [latest_and_replaced(student) for student in students]
    tasks = [
        tasks_of(student, latest, settings.course)
        for student, (latest, _) in zip(students, files, strict=True)
    ]
    every_task = [task for own in [*tasks, lone] for task in own]
    marks = iter(mark_all(every_task, settings, cache))
    grades = []
    for student, (latest, replaced), own in zip(students, files, tasks, strict=True):
        own_marks = [next(marks) for _ in own]
        grade = grade_of(student, own_marks, latest, settings.course)
        earlier_uploads = [(each, REPLACED) for each in replaced]
        grade = grade._replace(set_aside=[*grade.set_aside, *earlier_uploads])
        grades += split_if_shared(grade, own_marks) if student.is_loose else [grade]
    give_labels([grade.student for grade in grades if grade.student])
    lone_marks = list(marks)
    if lone_marks:
        _, results = results_of(lone_marks, settings.course)
        grades.append(Grade(None, lone_marks, results))
    return grades


def tasks_of(student: Student, hand_ins: Sequence[HandIn], course: Course) -> list[Task]:
    """Return a task for each of a student's programs."""
    return [
        Task(each, student.other_files | files_beside(each, hand_ins))
        for each in hand_ins
        if each.is_program and each.path and each.name.stem != "__init__"
        if course_says(each, course) != SKIP
    ]


def grade_of(
    student: Student, marks: Sequence[Mark], hand_ins: Sequence[HandIn], course: Course
) -> Grade:
    """Return a student's grade, from the marks on their programs and all of their latest files."""
    imported = imported_names(hand_ins)
    modules = [mark for mark in marks if is_module(mark, imported)]
    programs = with_numbering_settled([mark for mark in marks if mark not in modules], course)
    kept_marks, results = results_of(programs, course)
    set_aside = [(mark.hand_in, MODULE) for mark in modules]
    were_marked = {mark.hand_in for mark in marks}
    for_a_person, not_needed = [], []
    for hand_in in (each for each in hand_ins if each not in were_marked):
        if course_says(hand_in, course) == SKIP:
            set_aside.append((hand_in, SKIPPED))
        elif hand_in.name.name == "__init__.py":
            set_aside.append((hand_in, MODULE))
        elif hand_in.trouble or may_hold_work(hand_in, results, course):
            for_a_person.append(mark_of_other(hand_in))
        else:
            set_aside.append((hand_in, NOT_NEEDED))
            not_needed.append(mark_of_other(hand_in))
    has_skipped_files = any(why == SKIPPED for _, why in set_aside)
    if not kept_marks and not for_a_person and not has_skipped_files:
        nothing = HandIn(PurePosixPath(), student.label, None)
        for_a_person.append(unmarked(nothing, "not-a-program", NO_PROGRAM))
    results += [Result(None, mark.judgement, [mark]) for mark in for_a_person]
    return Grade(student, kept_marks + for_a_person, results, set_aside, modules + not_needed)


def is_module(mark: Mark, imported: set[str]) -> bool:
    """Return whether a file is imported by another, and answers no problem by itself."""
    finding = mark.judgement.finding
    does_nothing = mark.problem is None or (finding is not None and finding.kind == "silent")
    name = mark.hand_in.name
    is_imported = name.stem in imported or (name.parent.name in imported and mark.hint is None)
    return does_nothing and is_imported


def mark_of_other(hand_in: HandIn) -> Mark:
    """Return the `unsure` for a file that is no program, or that couldn't be unpacked."""
    if hand_in.trouble:
        return unmarked(hand_in, "not-opened", f"It couldn't be opened: {hand_in.trouble}")
    return unmarked(hand_in, "not-a-program", "It is not a Python program, so it wasn't run")


def may_hold_work(other: HandIn, results: Sequence[Result], course: Course) -> bool:
    """Return whether a file that is no program may hold work that would earn more marks."""
    is_lacking = not results or bool(missing_problems(results, course))
    return is_lacking or bool(problems_to_correct(other, results, course))


def missing_problems(results: Sequence[Result], course: Course) -> list[str]:
    """Return the names of the problems that earn marks, and have no result."""
    answered = {result.problem.name for result in results if result.problem}
    return [name for name, marks in course.marks.items() if marks and name not in answered]


def problems_to_correct(other: HandIn, results: Sequence[Result], course: Course) -> list[str]:
    """Return the names of the problems that didn't pass, and that another file may put right.

    It may if it came later, is named for the problem, or couldn't be opened.
    """
    names = []
    for problem, judgement, marks in results:
        if problem is None or problem.name not in course.marks or judgement.verdict == "pass":
            continue
        came_later = other.came_apart or any(is_later(other, mark.hand_in) for mark in marks)
        if came_later or hint_of(other) is problem or other.trouble:
            names.append(problem.name)
    return names


def results_of(marks: Sequence[Mark], course: Course) -> tuple[list[Mark], list[Result]]:
    """Return the marks, with a note on each that doesn't count, and the result for each problem."""
    results, notes = [], {}
    answered = {mark.problem for mark in marks}
    for problem in PROBLEMS.values():
        alike = [mark for mark in marks if mark.problem is problem]
        counting = those_that_count(alike)
        if counting:
            results.append(result_of(problem, counting))
        for mark in (each for each in alike if each not in counting):
            notes[mark.hand_in] = NOT_COUNTED.format(counting[0].hand_in.file_name)
            if mark.hint and mark.hint not in answered and mark.judgement.verdict != "pass":
                results.append(result_of_misfit(mark))
    if missing_problems(results, course) or not results:
        results += [Result(None, mark.judgement, [mark]) for mark in marks if mark.problem is None]
    else:
        notes |= {mark.hand_in: EXTRA for mark in marks if mark.problem is None}
    noted = [
        each.with_note(notes[each.hand_in]) if each.hand_in in notes else each for each in marks
    ]
    return noted, results


def those_that_count(alike: Sequence[Mark]) -> list[Mark]:
    """Return those of the files for one problem that may be the one that counts.

    Beside a right `p4.py`, an `extra.py` can't raise the marks, and nor can any file from before a
    right one. Otherwise only a later upload of the same name takes a file's place.
    """
    named = [mark for mark in alike if mark.hint is mark.problem]
    if any(mark.judgement.verdict == "pass" for mark in named):
        alike = named

    def gives_way(mark: Mark, other: Mark) -> bool:
        is_later_pass = other.judgement.verdict == "pass" and is_later(other.hand_in, mark.hand_in)
        return is_later_pass or replaces(other.hand_in, mark.hand_in)

    return [mark for mark in alike if not any(gives_way(mark, other) for other in alike)]


def result_of(problem: Problem, counting: Sequence[Mark]) -> Result:
    """Return a problem's result. If the files that may count disagree, a person must decide."""
    if len({mark.judgement.verdict for mark in counting}) == 1:
        return Result(problem, counting[0].judgement, counting)
    files = ", ".join(f"{mark.hand_in.file_name} ({mark.judgement.verdict})" for mark in counting)
    message = f"It can't be told which of these should count: {files}"
    return Result(problem, decide(inconclusive("which-upload", message)), counting)


def result_of_misfit(mark: Mark) -> Result:
    """Return the `unsure` for a file that is named for a missing problem, and answers another."""
    assert mark.hint and mark.problem
    message = f"It is named for problem {mark.hint.name}, but it seems that it {mark.problem.does}"
    if mark.judgement.finding:
        message += f". As that: {mark.judgement.finding.message}"
    return Result(None, decide(inconclusive("unknown-problem", message)), [mark])


def split_if_shared(grade: Grade, first_marks: Sequence[Mark]) -> list[Grade]:
    """Return a grade for each loose file, if they look like the work of several students.

    They do if at least half of them answer the same problem as a file of another name. Each file
    then gets back its first mark, from before the files were compared as one student's.
    """
    programs = [mark for mark in grade.marks if mark.problem]
    names = {(mark.problem, mark.hand_in.name) for mark in programs}
    counts: Mapping[Problem | None, int] = Counter(problem for problem, _ in names)
    shared = [mark for mark in programs if counts[mark.problem] > 1]
    is_extra = any(mark.hint is None for mark in shared) and any(mark.hint for mark in shared)
    if not shared or len(shared) < len(programs) / 2 or (is_extra and len(shared) == 2):
        return [grade]
    place = grade.student.place if grade.student else ""
    grades: list[Grade] = []
    first_mark_of = {mark.hand_in: mark for mark in first_marks}
    for compared in grade.marks:
        mark = first_mark_of.get(compared.hand_in, compared)
        student = Student(mark.hand_in.file_name, place=place)
        result = Result(mark.problem, mark.judgement, [mark])
        set_aside = [] if grades else grade.set_aside  # These need to be listed only once.
        grades.append(Grade(student, [mark], [result], set_aside, is_ownerless=True))
    return grades
