"""The *open files*: those that a person must look at, as they may hold work that earns marks.

An example is `p4.docx` from a student with no program for problem 4. An *assessment* is the verdict
on one file, or *hand-in*, and a *grade* says which of a student's files counts for each problem.
"""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from dicegames.engine.text import quoted
from dicegames.marking.classroom.assessments import Assessment, not_assessed
from dicegames.marking.classroom.grades import Grade, problems_to_correct
from dicegames.marking.classroom.problem_results import (
    ProblemResult,
    missing_problems,
    result_without_problem,
)
from dicegames.marking.classroom.students import (
    HandIn,
    Student,
    files_beside,
    is_later,
    latest_and_replaced,
    needed_files,
    readable_text,
)
from dicegames.marking.evidence import inconclusive
from dicegames.marking.problems import Course
from dicegames.marking.verdicts import Judgement, decide

NOT_USED = "It wasn't used in the marking, and it may put right a program that didn't pass"


class OpenFile(NamedTuple):
    """A file that may hold work which hasn't been marked."""

    result: ProblemResult  # Its `problem` is None, and its message says what to look for.
    could_hold: Sequence[str]  # The file may hold the problems with these names.
    is_asked: bool = True  # If False, the teacher sees the file only if they once decided on it.


def open_files(grade: Grade, course: Course) -> Iterator[OpenFile]:
    """Yield each of a student's files that may hold more than it has earned marks for."""
    missing = missing_problems(grade.results, course)
    not_passed = [name for name in course.marks if grade.verdict_for(name) != "pass"]
    unknown = [result for result in grade.results if result.problem is None]
    for result in unknown:
        correctable = problems_to_correct(result.assessments[0].hand_in, grade.results, course)
        yield OpenFile(result, [*missing, *correctable])
    yielded = {result.assessments[0].hand_in for result in unknown}
    for assessment in [*grade.assessments, *grade.set_aside_assessments]:
        if assessment.hand_in not in yielded:
            yield from open_file_for(assessment, grade, not_passed, course)
    if grade.student and not_passed:
        yield from open_folders(grade.student, not_passed)


def open_folders(student: Student, not_passed: Sequence[str]) -> Iterator[OpenFile]:
    """Yield each folder of work that may be a student's, as "emailed/Al Po" may be Albert Po's."""
    for folder in student.doubtful_folders:
        if folder.hand_ins:
            yield OpenFile(result_of_folder(folder), not_passed)


def open_file_for(
    assessment: Assessment, grade: Grade, not_passed: Sequence[str], course: Course
) -> Iterator[OpenFile]:
    """Yield a file that may hold more work, such as a corrected helper or a program with a menu."""
    missing = missing_problems(grade.results, course)
    doubt = doubt_about(assessment, grade, missing, course)
    correctable = problems_run_with_other_copy(assessment.hand_in, grade, not_passed)
    if assessment.problem is None and assessment not in grade.set_aside_assessments:
        correctable += problems_to_correct(assessment.hand_in, grade.results, course)
    if (doubt and missing) or correctable:
        result = ProblemResult(None, unsure(doubt or NOT_USED), [assessment])
        yield OpenFile(result, sorted({*(missing if doubt else ()), *correctable}))
    elif assessment.problem is None:  # It isn't asked about, but the teacher may have marked it.
        result = result_without_problem(assessment)
        yield OpenFile(result, not_passed, is_asked=False)


def problems_run_with_other_copy(
    helper: HandIn, grade: Grade, not_passed: Sequence[str]
) -> list[str]:
    """Return the problems that didn't pass, and that were run with another copy of a helper.

    If `a1/p1.py` failed with `a1/helper.py`, it may pass with the student's other `helper.py`.
    """
    if not (grade.student and helper.path):
        return []
    files, _ = latest_and_replaced(grade.student)
    text = readable_text(helper.path)
    other_copies = {
        each.path
        for each in files
        if each.path and each.name.name == helper.name.name and not is_later(each, helper)
        if readable_text(each.path) != text
    }
    if not other_copies:
        return []
    return [name for name in not_passed if other_copies & helpers_of(grade.result_for(name), files)]


def helpers_of(result: ProblemResult | None, files: Sequence[HandIn]) -> set[Path]:
    """Return the files that the programs behind a result mention, such as a module they import."""
    helpers = set()
    for assessment in result.assessments if result else ():
        program = assessment.hand_in
        assert program.path
        used = needed_files(program.name.name, program.path, files_beside(program, files))
        helpers |= set(used.values()) - {program.path}
    return helpers


def doubt_about(
    assessment: Assessment, grade: Grade, missing: Sequence[str], course: Course
) -> str:
    """Return why a marked file may hold one of the missing problems, or "" if it can't."""
    if assessment.other_work:
        return f"It may hold other problems too, since it {assessment.other_work}"
    if assessment.problem is None or assessment.judgement.verdict == "pass":
        return ""
    is_counted = assessment.problem.name in course.marks and any(
        assessment in each.assessments for each in grade.results
    )
    is_named_for_missing = assessment.hint is not None and assessment.hint.name in missing
    is_unclear = (
        assessment.judgement.verdict == "unsure" and assessment.hint is not assessment.problem
    )
    if not is_counted and (is_named_for_missing or is_unclear):
        return (
            f"It seems that it {assessment.problem.does}, but it may be meant for a missing problem"
        )
    return ""


def result_of_folder(folder: Student) -> ProblemResult:
    """Return an `unsure` result for a folder that may be this student's, or someone else's."""
    message = f"It may be their work too, since it lies in a folder called {quoted(folder.name)}"
    assessments = [not_assessed(each, "which-student", message) for each in folder.hand_ins]
    return ProblemResult(None, assessments[0].judgement, assessments)


def unsure(message: str) -> Judgement:
    return decide(inconclusive("several-problems", message))
