"""Printing the verdict on each file that `check` has marked."""

from collections.abc import Sequence

from dicegames.cli.output import Output
from dicegames.marking.classroom.grades import Grade
from dicegames.marking.reports.files import show_files
from dicegames.marking.reports.verdicts import mark_record


def show_verdicts(grades: Sequence[Grade], output: Output, after_overview: bool = False) -> None:
    """Print each file's verdict with its reason, or as JSON, or bare."""
    if output.format == "text":
        show_files(output.stream, grades, after_overview)
        return
    for grade in grades:
        for mark in grade.marks:
            output.show_event(mark_record(grade.student, mark))
            output.show_outcome(mark.judgement.verdict)
