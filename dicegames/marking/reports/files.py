"""The text that `check` prints about files: each one's verdict, and warnings about loose ones.

A *loose* file lies in a class's folder, and not in the folder of any one student.
"""

from collections.abc import Sequence

from dicegames.engine.text import printable
from dicegames.marking.classroom.grades import Grade
from dicegames.marking.reports.verdicts import verdict_lines
from dicegames.render.screen.streams import Stream

SHARED = (
    "The loose files in {} look like the work of several students, so each has a row of its own. "
    "To add up a student's marks, put their files in a folder of their own."
)
UNCLAIMED = (
    "The loose files in {} count for none of its students. If they are someone's work, put them in "
    "a folder with that student's name."
)


def warnings_of(grades: Sequence[Grade]) -> list[str]:
    """Return a warning for each folder with loose files whose owner isn't known."""
    warnings = []
    for grade in grades:
        if grade.student and grade.is_ownerless:
            warnings.append(SHARED.format(grade.student.place))
        elif grade.student and grade.student.lies_among_students:
            warnings.append(UNCLAIMED.format(grade.student.place))
    return [printable(warning) for warning in dict.fromkeys(warnings)]


def show_files(stream: Stream, grades: Sequence[Grade], after_overview: bool) -> None:
    """Print each file's verdict. Blank lines set off a verdict that comes with a reason.

    With `after_overview`, the class's table has just been printed, so a blank line comes first.
    """
    needs_gap, is_first = after_overview, not after_overview
    for grade in grades:
        for assessment in grade.assessments:
            has_reason = assessment.judgement.finding is not None
            if needs_gap or (has_reason and not is_first):
                stream.line("")
            for text, style in verdict_lines(assessment):
                stream.say(text, style)
            needs_gap, is_first = has_reason, False
    set_aside = [each for grade in grades for each in grade.set_aside]
    if set_aside and not is_first:
        stream.line("")
    for hand_in, why in set_aside:
        stream.say(printable(f"not marked: {hand_in.shown}. {why}"), "aside")
