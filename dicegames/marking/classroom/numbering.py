"""A right program for problem 4 that is named as problem 5, or one for 7 that is named as 8.

Either its input was left out, or its course numbers the problems one higher. The student's other
files may show which.
"""

from collections.abc import Sequence

from dicegames.marking.classroom.marks import Mark
from dicegames.marking.marker import WITHOUT_INPUT, lacking_input
from dicegames.marking.problems import Course
from dicegames.marking.verdicts import Judgement, decide

NUMBERED_HIGHER = "The student's other files are numbered one higher too."


def with_numbering_settled(marks: Sequence[Mark], course: Course) -> list[Mark]:
    """Return one student's marks, with each such doubt settled where their other files allow."""
    if course.files:
        return list(marks)
    others = [mark for mark in marks if not is_in_doubt(mark)]
    return [settled(mark, others) if is_in_doubt(mark) else mark for mark in marks]


def is_in_doubt(mark: Mark) -> bool:
    finding = mark.judgement.finding
    is_unsure_of_input = (
        finding and finding.kind == "no-input" and mark.judgement.verdict == "unsure"
    )
    return bool(is_unsure_of_input and mark.hint and WITHOUT_INPUT.get(mark.hint) is mark.problem)


def settled(mark: Mark, others: Sequence[Mark]) -> Mark:
    assert mark.hint
    shifts = {shift_of(other) for other in others} - {None}
    has_its_problem = any(other.problem is other.hint is mark.problem for other in others)
    if has_its_problem and shifts == {0}:
        return mark._replace(problem=mark.hint, judgement=decide(lacking_input(mark.hint)))
    if 1 in shifts and not any(other.problem is mark.problem for other in others):
        return mark._replace(judgement=Judgement("pass", notes=[NUMBERED_HIGHER]))
    return mark


def shift_of(mark: Mark) -> int | None:
    """Return by how much the number in a file's name is above its problem's, if both are known."""
    named, problem = mark.hint, mark.problem
    if named and problem and named.name.isdecimal() and problem.name.isdecimal():
        return int(named.name) - int(problem.name)
    return None
