"""Settling whether a `p5.py` that rightly answers problem 4 is wrong, or just numbered differently.

Problem 5 is problem 4 with input, and 8 is 7 with input. So either the student left the input out,
or their course's numbers are one higher than ours, as when their `p6.py` answers problem 5.
An *assessment* is the verdict on one file, and its *hint* is the problem that its name suggests.
"""

from collections.abc import Sequence

from dicegames.marking.classroom.assessments import Assessment
from dicegames.marking.examine.inputs import WITHOUT_INPUT, missing_input_fault
from dicegames.marking.problems import Course
from dicegames.marking.verdicts import Judgement, decide

NUMBERED_HIGHER = "The student's other files are numbered one higher too."


def with_numbering_settled(assessments: Sequence[Assessment], course: Course) -> list[Assessment]:
    """Return one student's assessments, settling doubtful numbering by their other files."""
    if course.files:  # The teacher has said which file names go with which problems.
        return list(assessments)
    others = [assessment for assessment in assessments if not is_in_doubt(assessment)]
    return [
        settled(assessment, others) if is_in_doubt(assessment) else assessment
        for assessment in assessments
    ]


def is_in_doubt(assessment: Assessment) -> bool:
    """Return whether a file is `unsure` only because it lacks the input its name calls for."""
    finding = assessment.judgement.finding
    if assessment.judgement.verdict != "unsure" or finding is None or finding.kind != "no-input":
        return False
    return assessment.hint is not None and WITHOUT_INPUT.get(assessment.hint) is assessment.problem


def settled(assessment: Assessment, others: Sequence[Assessment]) -> Assessment:
    """Return a new assessment for a file such as a `p5.py` that rightly answers problem 4.

    If another file answers 4, and the student's numbers match ours, the file is a problem 5 that
    lacks its input. If no other file answers 4, and another is numbered one higher too, the file
    passes as problem 4. Otherwise it stays `unsure`.
    """
    named_problem = assessment.hint
    assert named_problem
    shifts = {shift_of(other) for other in others} - {None}
    is_answered_elsewhere = any(other.problem is assessment.problem for other in others)
    if is_answered_elsewhere and shifts == {0}:
        return assessment._replace(
            problem=named_problem, judgement=decide(missing_input_fault(named_problem))
        )
    if not is_answered_elsewhere and 1 in shifts:
        return assessment._replace(judgement=Judgement("pass", notes=[NUMBERED_HIGHER]))
    return assessment


def shift_of(assessment: Assessment) -> int | None:
    """Return the number in a file's name minus its problem's: 1 for a `p6.py` that answers 5."""
    named, problem = assessment.hint, assessment.problem
    if named and problem and named.name.isdecimal() and problem.name.isdecimal():
        return int(named.name) - int(problem.name)
    return None
