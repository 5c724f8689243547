"""Working out a student's *grade*: what becomes of each file that they handed in.

A *hand-in* is a file that a student handed in, and an *assessment* is the verdict on one file. A
file's *hint* is the problem that its name suggests, such as 4 for `p4.py`. *Loose* files lie in the
class's folder itself, with nothing to say whose they are.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

from dicegames.marking.classroom.assessments import (
    SKIP,
    Assessment,
    AssessmentCache,
    Settings,
    Task,
    assess_all,
    course_says,
    hint_of,
    not_assessed,
)
from dicegames.marking.classroom.numbering import with_numbering_settled
from dicegames.marking.classroom.problem_results import (
    ProblemResult,
    is_work_missing,
    result_without_problem,
    results_of,
)
from dicegames.marking.classroom.students import (
    HandIn,
    Student,
    files_beside,
    give_labels,
    imported_names,
    is_later,
    latest_and_replaced,
)
from dicegames.marking.problems import PROBLEMS, Course, Problem

REPLACED = "A later upload replaces it."
MODULE = "It is a module that another file imports."
SKIPPED = "The course's file says to skip it."
NOT_NEEDED = "It is no program, and every problem has one."
NO_PROGRAM = "No program was found in this hand-in"


class Work(NamedTuple):
    """All that is to be marked."""

    students: Sequence[Student]
    lone: Sequence[Task]  # These files were named on the command line, and are no student's.


class Grade(NamedTuple):
    """What became of everything that one student handed in."""

    student: Student | None  # Files that were named on the command line have none.
    assessments: Sequence[Assessment]  # Files that don't count for a problem are here too.
    results: Sequence[ProblemResult]
    set_aside: Sequence[tuple[HandIn, str]] = ()  # These files don't count. Each has a reason.
    # The modules and documents that are set aside keep their assessments here.
    set_aside_assessments: Sequence[Assessment] = ()
    # True if the grade is for one loose file among several students' work.
    is_ownerless: bool = False

    @property
    def all_pass(self) -> bool:
        """Whether all that counts has passed. With no student, every file counts."""
        counting = self.results if self.student else self.assessments
        return all(each.judgement.verdict == "pass" for each in counting)

    @property
    def is_empty(self) -> bool:
        """Whether the student's folder has nothing in it."""
        return self.student is not None and not self.student.hand_ins and not self.is_ownerless

    def result_for(self, name: str) -> ProblemResult | None:
        return next((each for each in self.results if each.problem is PROBLEMS[name]), None)

    def verdict_for(self, name: str) -> str:
        """Return the verdict on a problem, which may be that it is missing."""
        result = self.result_for(name)
        return result.judgement.verdict if result else "missing"


def grade_all(work: Work, settings: Settings, cache: AssessmentCache | None = None) -> list[Grade]:
    """Return the students' grades, and then one grade for the files in `work.lone`, if any."""
    students, lone = work
    files = [latest_and_replaced(student) for student in students]
    tasks = [
        tasks_of(student, latest, settings.course)
        for student, (latest, _) in zip(students, files, strict=True)
    ]
    *assessments, lone_assessments = assess_groups([*tasks, lone], settings, cache)
    grades = []
    for student, (latest, replaced), own in zip(students, files, assessments, strict=True):
        grade = grade_of(student, own, latest, settings.course)
        earlier_uploads = [(each, REPLACED) for each in replaced]
        grade = grade._replace(set_aside=[*grade.set_aside, *earlier_uploads])
        grades += split_if_shared(grade, own) if student.is_loose else [grade]
    # Labels such as "Sam Lee (7)" must be unique, so they are given once every student is known.
    give_labels([grade.student for grade in grades if grade.student])
    if lone_assessments:
        _, results = results_of(lone_assessments, settings.course)
        grades.append(Grade(None, lone_assessments, results))
    return grades


def assess_groups(
    groups: Sequence[Sequence[Task]], settings: Settings, cache: AssessmentCache | None
) -> list[list[Assessment]]:
    """Return each group's assessments. All are marked in one go, so that every core stays busy."""
    every_task = [task for group in groups for task in group]
    assessments = iter(assess_all(every_task, settings, cache))
    return [[next(assessments) for _ in group] for group in groups]


def tasks_of(student: Student, hand_ins: Sequence[HandIn], course: Course) -> list[Task]:
    """Return a task for each readable program, except `__init__.py` and any to be skipped."""
    return [
        Task(each, student.other_files | files_beside(each, hand_ins))
        for each in hand_ins
        if each.is_program and each.path and each.name.stem != "__init__"
        if course_says(each, course) != SKIP
    ]


def grade_of(
    student: Student, assessments: Sequence[Assessment], hand_ins: Sequence[HandIn], course: Course
) -> Grade:
    """Return a student's grade, from their programs' assessments and all their latest files."""
    modules, programs = modules_and_programs(assessments, hand_ins)
    programs, results = results_of(with_numbering_settled(programs, course), course)
    were_run = {each.hand_in for each in assessments}
    others = [each for each in hand_ins if each not in were_run]
    set_aside, for_a_person, not_needed = sort_other_files(others, results, course)
    has_skipped_files = any(why == SKIPPED for _, why in set_aside)
    if not programs and not for_a_person and not has_skipped_files:
        for_a_person = [assessment_of_nothing(student)]
    results += [result_without_problem(each) for each in for_a_person]
    set_aside = [(each.hand_in, MODULE) for each in modules] + set_aside
    return Grade(student, programs + for_a_person, results, set_aside, modules + not_needed)


def modules_and_programs(
    assessments: Sequence[Assessment], hand_ins: Sequence[HandIn]
) -> tuple[list[Assessment], list[Assessment]]:
    """Split the files that were run into helpers, such as an imported `dice.py`, and the rest."""
    imported = imported_names(hand_ins)
    modules = [each for each in assessments if is_module(each, imported)]
    return modules, [each for each in assessments if each not in modules]


def assessment_of_nothing(student: Student) -> Assessment:
    """Return an `unsure` assessment that tells the teacher that a student has no program."""
    return not_assessed(HandIn(PurePosixPath(), student.label, None), "not-a-program", NO_PROGRAM)


def sort_other_files(
    others: Sequence[HandIn], results: Sequence[ProblemResult], course: Course
) -> tuple[list[tuple[HandIn, str]], list[Assessment], list[Assessment]]:
    """Sort the files that weren't run into those set aside and those that a person must look at.

    The third list has the assessments of the files that are set aside as `NOT_NEEDED`.
    """
    set_aside, for_a_person, not_needed = [], [], []
    for hand_in in others:
        if course_says(hand_in, course) == SKIP:
            set_aside.append((hand_in, SKIPPED))
        elif hand_in.name.name == "__init__.py":
            set_aside.append((hand_in, MODULE))
        elif hand_in.trouble or may_hold_work(hand_in, results, course):
            # An example is a damaged zip, or "p4.docx" when problem 4 is missing.
            for_a_person.append(assessment_of_other(hand_in))
        else:  # An example is "README.md" when every problem has a program.
            set_aside.append((hand_in, NOT_NEEDED))
            not_needed.append(assessment_of_other(hand_in))
    return set_aside, for_a_person, not_needed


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
    """Return an `unsure` assessment for a file that is no program, or couldn't be unpacked."""
    if hand_in.trouble:
        return not_assessed(hand_in, "not-opened", f"It couldn't be opened: {hand_in.trouble}")
    return not_assessed(hand_in, "not-a-program", "It is not a Python program, so it wasn't run")


def may_hold_work(other: HandIn, results: Sequence[ProblemResult], course: Course) -> bool:
    """Return whether a file that is no program may hold work that would earn more marks."""
    return is_work_missing(results, course) or bool(problems_to_correct(other, results, course))


def problems_to_correct(
    other: HandIn, results: Sequence[ProblemResult], course: Course
) -> list[str]:
    """Return the names of the problems that didn't pass, and that the `other` file may put right.

    It may do so if it was emailed, came later, is named for the problem, or couldn't be opened.
    """
    names = []
    for problem, judgement, assessments in results:
        if problem is None or problem.name not in course.marks or judgement.verdict == "pass":
            continue
        came_later = other.was_emailed or any(is_later(other, each.hand_in) for each in assessments)
        if came_later or hint_of(other) is problem or other.trouble:
            names.append(problem.name)
    return names


def look_like_several_students(assessments: Sequence[Assessment]) -> bool:
    """Return whether at least half of the programs share their problem with a file of another name.

    `ann_p4.py` and `bob_p4.py` are two students' work. But if the only pair is like `p4.py` and
    `extra.py`, where just one name has a problem's number, the files are one student's.
    """
    programs = [each for each in assessments if each.problem]
    names = {(each.problem, each.hand_in.name) for each in programs}
    counts: Mapping[Problem | None, int] = Counter(problem for problem, _ in names)
    shared = [each for each in programs if counts[each.problem] > 1]
    is_program_and_extra = len(shared) == 2 and (shared[0].hint is None) != (shared[1].hint is None)
    return bool(shared) and len(shared) >= len(programs) / 2 and not is_program_and_extra


def split_if_shared(grade: Grade, first_assessments: Sequence[Assessment]) -> list[Grade]:
    """Return a grade for each loose file, if the files look like the work of several students.

    Each file gets back its first assessment, from before the files were compared as one student's.
    """
    if not look_like_several_students(grade.assessments):
        return [grade]
    place = grade.student.place if grade.student else ""
    grades: list[Grade] = []
    first_assessment_of = {assessment.hand_in: assessment for assessment in first_assessments}
    for compared in grade.assessments:
        assessment = first_assessment_of.get(compared.hand_in, compared)
        student = Student(assessment.hand_in.file_name, place=place)
        result = ProblemResult(assessment.problem, assessment.judgement, [assessment])
        set_aside = [] if grades else grade.set_aside  # These need to be listed only once.
        grades.append(Grade(student, [assessment], [result], set_aside, is_ownerless=True))
    return grades
