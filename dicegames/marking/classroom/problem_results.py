"""Choosing which of a student's files counts for each problem.

A *hand-in* is a file that a student handed in, and an *assessment* is the verdict on one file. A
file's *hint* is the problem that its name suggests, such as 4 for `p4.py`.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from dicegames.marking.classroom.assessments import Assessment
from dicegames.marking.classroom.students import HandIn, is_later, replaces
from dicegames.marking.evidence import inconclusive
from dicegames.marking.problems import PROBLEMS, Course, Problem
from dicegames.marking.verdicts import Judgement, decide

EXTRA = "It is not marked, as every problem has another program."
NOT_COUNTED = "It is not marked, as {} answers that problem."


class ProblemResult(NamedTuple):
    """The verdict on one problem of a student's, or on a file that answers no known problem."""

    problem: Problem | None
    judgement: Judgement
    assessments: Sequence[Assessment]  # There are several if it isn't known which file counts.


def results_of(
    assessments: Sequence[Assessment], course: Course
) -> tuple[list[Assessment], list[ProblemResult]]:
    """Return the assessments, with a note on each that doesn't count, and the problems' results."""
    results: list[ProblemResult] = []
    notes: dict[HandIn, str] = {}
    for problem in PROBLEMS.values():
        problems_results, problems_notes = results_for(problem, assessments)
        results += problems_results
        notes |= problems_notes
    # A file of no known problem, such as "scratch.py", matters only if a problem is missing.
    unknown = [each for each in assessments if each.problem is None]
    if is_work_missing(results, course):
        results += [result_without_problem(each) for each in unknown]
    else:
        notes |= {each.hand_in: EXTRA for each in unknown}
    return with_notes(assessments, notes), results


def results_for(
    problem: Problem, assessments: Sequence[Assessment]
) -> tuple[list[ProblemResult], dict[HandIn, str]]:
    """Return the results of the files that answer a problem, and notes on those that don't count.

    The problem's own result is first. Then comes one for each file that may be for another problem.
    """
    answers = [each for each in assessments if each.problem is problem]
    if not answers:
        return [], {}
    counting = files_that_count(answers)
    results = [result_of(problem, counting)]
    notes = {}
    for answer in answers:
        if answer not in counting:
            notes[answer.hand_in] = NOT_COUNTED.format(counting[0].hand_in.file_name)
            if may_be_for_missing_problem(answer, assessments):
                results.append(result_of_misnamed(answer))
    return results, notes


def may_be_for_missing_problem(assessment: Assessment, assessments: Sequence[Assessment]) -> bool:
    """Return whether a file didn't pass, and is named for a problem that no file answers.

    An example is a faulty `p5.py` that was taken for a second answer to problem 4.
    """
    is_answered = any(each.problem is assessment.hint for each in assessments)
    return bool(assessment.hint) and not is_answered and assessment.judgement.verdict != "pass"


def with_notes(assessments: Sequence[Assessment], notes: Mapping[HandIn, str]) -> list[Assessment]:
    return [
        each.with_note(notes[each.hand_in]) if each.hand_in in notes else each
        for each in assessments
    ]


def files_that_count(answers: Sequence[Assessment]) -> list[Assessment]:
    """Return which of the files that answer one problem may be the file that counts.

    If `p4.py` passes, an `extra.py` can't raise the marks, so it is dropped. A file is also
    dropped if a later upload passes, or if a later upload has the same name.
    """
    named = [each for each in answers if each.hint is each.problem]
    if any(each.judgement.verdict == "pass" for each in named):
        answers = named

    def gives_way(old: Assessment, new: Assessment) -> bool:
        is_later_pass = new.judgement.verdict == "pass" and is_later(new.hand_in, old.hand_in)
        return is_later_pass or replaces(new.hand_in, old.hand_in)

    return [each for each in answers if not any(gives_way(each, other) for other in answers)]


def result_of(problem: Problem, counting: Sequence[Assessment]) -> ProblemResult:
    """Return a problem's result. If the files that may count disagree, a person must decide."""
    if len({assessment.judgement.verdict for assessment in counting}) == 1:
        return ProblemResult(problem, counting[0].judgement, counting)
    files = ", ".join(f"{each.hand_in.file_name} ({each.judgement.verdict})" for each in counting)
    message = f"It can't be told which of these should count: {files}"
    return ProblemResult(problem, decide(inconclusive("which-upload", message)), counting)


def result_of_misnamed(assessment: Assessment) -> ProblemResult:
    """Return an `unsure` result for a file that is named for one problem but answers another."""
    assert assessment.hint and assessment.problem
    named, answered = assessment.hint, assessment.problem
    message = f"It is named for problem {named.name}, but it seems that it {answered.does}"
    if assessment.judgement.finding:
        message += (
            f". As an answer to problem {answered.name}: {assessment.judgement.finding.message}"
        )
    return ProblemResult(None, decide(inconclusive("unknown-problem", message)), [assessment])


def result_without_problem(assessment: Assessment) -> ProblemResult:
    """Return the result for a file that answers no known problem, such as `work.docx`."""
    return ProblemResult(None, assessment.judgement, [assessment])


def is_work_missing(results: Sequence[ProblemResult], course: Course) -> bool:
    return not results or bool(missing_problems(results, course))


def missing_problems(results: Sequence[ProblemResult], course: Course) -> list[str]:
    """Return the names of the problems that earn marks, and have no result."""
    answered = {result.problem.name for result in results if result.problem}
    return [name for name, marks in course.marks.items() if marks and name not in answered]
