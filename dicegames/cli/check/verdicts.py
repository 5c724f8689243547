"""Printing the verdict on each file that `check` has marked."""

from collections.abc import Sequence

from dicegames.cli.output import Output
from dicegames.marking.classroom.grades import Grade
from dicegames.marking.reports.files import show_files
from dicegames.marking.reports.verdicts import assessment_record


def show_verdicts(grades: Sequence[Grade], output: Output, after_overview: bool = False) -> None:
    """Print each file's verdict: with its reason as text, as JSON, or alone for `--quiet`."""
    if output.format == "text":
        show_files(output.stream, grades, after_overview)
        return
    for grade in grades:
        for assessment in grade.assessments:
            output.show_event(assessment_record(grade.student, assessment))
            output.show_outcome(assessment.judgement.verdict)
