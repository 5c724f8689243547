"""A right program for problem 4 that is named as problem 5, or one for 7 that is named as 8.

Either its input was left out, or its course numbers the problems one higher. The student's other
files may show which.
"""

from collections.abc import Sequence

from dicegames.marking.classroom.assessments import Assessment
from dicegames.marking.examine.inputs import WITHOUT_INPUT, lacking_input
from dicegames.marking.problems import Course
from dicegames.marking.verdicts import Judgement, decide

NUMBERED_HIGHER = "The student's other files are numbered one higher too."


def with_numbering_settled(assessments: Sequence[Assessment], course: Course) -> list[Assessment]:
    """Return one student's marks, with each such doubt settled where their other files allow."""
    if course.files:
        return list(assessments)
    others = [assessment for assessment in assessments if not is_in_doubt(assessment)]
    return [
        settled(assessment, others) if is_in_doubt(assessment) else assessment
        for assessment in assessments
    ]


def is_in_doubt(assessment: Assessment) -> bool:
    """Return whether a file is `unsure` just because its name promises input that it lacks."""
    finding = assessment.judgement.finding
    if assessment.judgement.verdict != "unsure" or finding is None or finding.kind != "no-input":
        return False
    return assessment.hint is not None and WITHOUT_INPUT.get(assessment.hint) is assessment.problem


def settled(assessment: Assessment, others: Sequence[Assessment]) -> Assessment:
    """Settle the doubt about a file, such as a right program for problem 4 that is named `p5.py`.

    If the student has a `p4.py` too, and numbers as we do, it is a problem 5 without its input. If
    they number higher, and have no other problem 4, it passes. Otherwise the doubt stays.
    """
    named_problem = assessment.hint
    assert named_problem
    shifts = {shift_of(other) for other in others} - {None}
    is_answered_elsewhere = any(other.problem is assessment.problem for other in others)
    if is_answered_elsewhere and shifts == {0}:
        return assessment._replace(
            problem=named_problem, judgement=decide(lacking_input(named_problem))
        )
    if not is_answered_elsewhere and 1 in shifts:
        return assessment._replace(judgement=Judgement("pass", notes=[NUMBERED_HIGHER]))
    return assessment


def shift_of(assessment: Assessment) -> int | None:
    """Return by how much the number in a file's name is above its problem's, if both are known."""
    named, problem = assessment.hint, assessment.problem
    if named and problem and named.name.isdecimal() and problem.name.isdecimal():
        return int(named.name) - int(problem.name)
    return None
