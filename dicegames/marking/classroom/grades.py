"""From the marks on a student's files to a grade: which file counts for each problem."""

from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

from dicegames.marking.classroom.assessments import (
    SKIP,
    Assessment,
    Memory,
    Settings,
    Task,
    assess_all,
    course_says,
    hint_of,
    not_assessed,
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


class ProblemResult(NamedTuple):
    """The verdict on one problem of a student's, or on a file that answers no known problem."""

    problem: Problem | None
    judgement: Judgement
    assessments: Sequence[
        Assessment
    ]  # It rests on these. There are several if it isn't known which counts.


class Grade(NamedTuple):
    """What became of everything that one student handed in."""

    student: Student | None  # Files that were named on the command line have none.
    assessments: Sequence[
        Assessment
    ]  # Every file that was marked has one here, whether it counts or not.
    results: Sequence[ProblemResult]
    set_aside: Sequence[tuple[HandIn, str]] = ()  # Each other file is here, with the reason.
    spare_assessments: Sequence[
        Assessment
    ] = ()  # These are for the modules and documents among those.
    is_ownerless: bool = False  # It is one of some loose files that look like several students'.

    @property
    def all_pass(self) -> bool:
        """Whether everything that counts has passed. A lone file always counts."""
        counting = self.results if self.student else self.assessments
        return all(each.judgement.verdict == "pass" for each in counting)

    @property
    def is_empty(self) -> bool:
        """Whether it is for a folder with nothing in it."""
        return self.student is not None and not self.student.hand_ins and not self.is_ownerless

    def result_for(self, name: str) -> ProblemResult | None:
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
    assessments = iter(assess_all(every_task, settings, cache))
    grades = []
    for student, (latest, replaced), own in zip(students, files, tasks, strict=True):
        own_assessments = [next(assessments) for _ in own]
        grade = grade_of(student, own_assessments, latest, settings.course)
        earlier_uploads = [(each, REPLACED) for each in replaced]
        grade = grade._replace(set_aside=[*grade.set_aside, *earlier_uploads])
        grades += split_if_shared(grade, own_assessments) if student.is_loose else [grade]
    give_labels([grade.student for grade in grades if grade.student])
    lone_assessments = list(assessments)
    if lone_assessments:
        _, results = results_of(lone_assessments, settings.course)
        grades.append(Grade(None, lone_assessments, results))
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
    student: Student, assessments: Sequence[Assessment], hand_ins: Sequence[HandIn], course: Course
) -> Grade:
    """Return a student's grade, from the marks on their programs and all of their latest files."""
    imported = imported_names(hand_ins)
    modules = [assessment for assessment in assessments if is_module(assessment, imported)]
    programs = with_numbering_settled(
        [assessment for assessment in assessments if assessment not in modules], course
    )
    kept_marks, results = results_of(programs, course)
    set_aside = [(assessment.hand_in, MODULE) for assessment in modules]
    were_marked = {assessment.hand_in for assessment in assessments}
    for_a_person, not_needed = [], []
    for hand_in in (each for each in hand_ins if each not in were_marked):
        if course_says(hand_in, course) == SKIP:
            set_aside.append((hand_in, SKIPPED))
        elif hand_in.name.name == "__init__.py":
            set_aside.append((hand_in, MODULE))
        elif hand_in.trouble or may_hold_work(hand_in, results, course):
            for_a_person.append(assessment_of_other(hand_in))
        else:
            set_aside.append((hand_in, NOT_NEEDED))
            not_needed.append(assessment_of_other(hand_in))
    has_skipped_files = any(why == SKIPPED for _, why in set_aside)
    if not kept_marks and not for_a_person and not has_skipped_files:
        nothing = HandIn(PurePosixPath(), student.label, None)
        for_a_person.append(not_assessed(nothing, "not-a-program", NO_PROGRAM))
    results += [
        ProblemResult(None, assessment.judgement, [assessment]) for assessment in for_a_person
    ]
    return Grade(student, kept_marks + for_a_person, results, set_aside, modules + not_needed)


def is_module(assessment: Assessment, imported: set[str]) -> bool:
    """Return whether a file is imported by another, and answers no problem by itself."""
    finding = assessment.judgement.finding
    does_nothing = assessment.problem is None or (finding is not None and finding.kind == "silent")
    name = assessment.hand_in.name
    is_imported = name.stem in imported or (
        name.parent.name in imported and assessment.hint is None
    )
    return does_nothing and is_imported


def assessment_of_other(hand_in: HandIn) -> Assessment:
    """Return the `unsure` for a file that is no program, or that couldn't be unpacked."""
    if hand_in.trouble:
        return not_assessed(hand_in, "not-opened", f"It couldn't be opened: {hand_in.trouble}")
    return not_assessed(hand_in, "not-a-program", "It is not a Python program, so it wasn't run")


def may_hold_work(other: HandIn, results: Sequence[ProblemResult], course: Course) -> bool:
    """Return whether a file that is no program may hold work that would earn more marks."""
    is_lacking = not results or bool(missing_problems(results, course))
    return is_lacking or bool(problems_to_correct(other, results, course))


def missing_problems(results: Sequence[ProblemResult], course: Course) -> list[str]:
    """Return the names of the problems that earn marks, and have no result."""
    answered = {result.problem.name for result in results if result.problem}
    return [name for name, marks in course.marks.items() if marks and name not in answered]


def problems_to_correct(
    other: HandIn, results: Sequence[ProblemResult], course: Course
) -> list[str]:
    """Return the names of the problems that didn't pass, and that another file may put right.

    It may if it came later, is named for the problem, or couldn't be opened.
    """
    names = []
    for problem, judgement, assessments in results:
        if problem is None or problem.name not in course.marks or judgement.verdict == "pass":
            continue
        came_later = other.came_apart or any(
            is_later(other, assessment.hand_in) for assessment in assessments
        )
        if came_later or hint_of(other) is problem or other.trouble:
            names.append(problem.name)
    return names


def results_of(
    assessments: Sequence[Assessment], course: Course
) -> tuple[list[Assessment], list[ProblemResult]]:
    """Return the marks, with a note on each that doesn't count, and the result for each problem."""
    results, notes = [], {}
    answered = {assessment.problem for assessment in assessments}
    for problem in PROBLEMS.values():
        alike = [assessment for assessment in assessments if assessment.problem is problem]
        counting = those_that_count(alike)
        if counting:
            results.append(result_of(problem, counting))
        for assessment in (each for each in alike if each not in counting):
            notes[assessment.hand_in] = NOT_COUNTED.format(counting[0].hand_in.file_name)
            if (
                assessment.hint
                and assessment.hint not in answered
                and assessment.judgement.verdict != "pass"
            ):
                results.append(result_of_misfit(assessment))
    if missing_problems(results, course) or not results:
        results += [
            ProblemResult(None, assessment.judgement, [assessment])
            for assessment in assessments
            if assessment.problem is None
        ]
    else:
        notes |= {
            assessment.hand_in: EXTRA for assessment in assessments if assessment.problem is None
        }
    noted = [
        each.with_note(notes[each.hand_in]) if each.hand_in in notes else each
        for each in assessments
    ]
    return noted, results


def those_that_count(alike: Sequence[Assessment]) -> list[Assessment]:
    """Return those of the files for one problem that may be the one that counts.

    Beside a right `p4.py`, an `extra.py` can't raise the marks, and nor can any file from before a
    right one. Otherwise only a later upload of the same name takes a file's place.
    """
    named = [assessment for assessment in alike if assessment.hint is assessment.problem]
    if any(assessment.judgement.verdict == "pass" for assessment in named):
        alike = named

    def gives_way(assessment: Assessment, other: Assessment) -> bool:
        is_later_pass = other.judgement.verdict == "pass" and is_later(
            other.hand_in, assessment.hand_in
        )
        return is_later_pass or replaces(other.hand_in, assessment.hand_in)

    return [
        assessment
        for assessment in alike
        if not any(gives_way(assessment, other) for other in alike)
    ]


def result_of(problem: Problem, counting: Sequence[Assessment]) -> ProblemResult:
    """Return a problem's result. If the files that may count disagree, a person must decide."""
    if len({assessment.judgement.verdict for assessment in counting}) == 1:
        return ProblemResult(problem, counting[0].judgement, counting)
    files = ", ".join(
        f"{assessment.hand_in.file_name} ({assessment.judgement.verdict})"
        for assessment in counting
    )
    message = f"It can't be told which of these should count: {files}"
    return ProblemResult(problem, decide(inconclusive("which-upload", message)), counting)


def result_of_misfit(assessment: Assessment) -> ProblemResult:
    """Return the `unsure` for a file that is named for a missing problem, and answers another."""
    assert assessment.hint and assessment.problem
    named, answered = assessment.hint, assessment.problem
    message = f"It is named for problem {named.name}, but it seems that it {answered.does}"
    if assessment.judgement.finding:
        message += f". As that: {assessment.judgement.finding.message}"
    return ProblemResult(None, decide(inconclusive("unknown-problem", message)), [assessment])


def split_if_shared(grade: Grade, first_assessments: Sequence[Assessment]) -> list[Grade]:
    """Return a grade for each loose file, if they look like the work of several students.

    They do if at least half of them answer the same problem as a file of another name. Each file
    then gets back its first mark, from before the files were compared as one student's.
    """
    programs = [assessment for assessment in grade.assessments if assessment.problem]
    names = {(assessment.problem, assessment.hand_in.name) for assessment in programs}
    counts: Mapping[Problem | None, int] = Counter(problem for problem, _ in names)
    shared = [assessment for assessment in programs if counts[assessment.problem] > 1]
    is_extra = any(assessment.hint is None for assessment in shared) and any(
        assessment.hint for assessment in shared
    )
    if not shared or len(shared) < len(programs) / 2 or (is_extra and len(shared) == 2):
        return [grade]
    place = grade.student.place if grade.student else ""
    grades: list[Grade] = []
    first_mark_of = {assessment.hand_in: assessment for assessment in first_assessments}
    for compared in grade.assessments:
        assessment = first_mark_of.get(compared.hand_in, compared)
        student = Student(assessment.hand_in.file_name, place=place)
        result = ProblemResult(assessment.problem, assessment.judgement, [assessment])
        set_aside = [] if grades else grade.set_aside  # These need to be listed only once.
        grades.append(Grade(student, [assessment], [result], set_aside, is_ownerless=True))
    return grades
