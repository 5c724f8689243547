"""The verdict on one file, in words and as data."""

from collections.abc import Iterator

from dicegames.engine.text import printable
from dicegames.marking.classroom.assessments import Assessment
from dicegames.marking.classroom.students import Student
from dicegames.marking.problems import DICE_CLASS, Problem
from dicegames.marking.verdicts import Finding, Judgement

STYLES = {"pass": "good", "fail": "bad", "unsure": "risk"}

StyledLine = tuple[str, str]  # a line's text, and its style on a terminal


def title_of(problem: Problem | None) -> str:
    if problem is None:
        return "no known problem"
    return "the Dice class" if problem is DICE_CLASS else f"problem {problem.name}"


def sentence(text: str) -> str:
    return text if text.endswith((".", "?", "!")) else f"{text}."


def verdict_lines(assessment: Assessment) -> Iterator[StyledLine]:
    """Yield a file's verdict, with its reason and its notes."""
    verdict = assessment.judgement.verdict
    yield (
        printable(f"{verdict}: {assessment.hand_in.shown}, {title_of(assessment.problem)}"),
        STYLES[verdict],
    )
    yield from explanation(assessment.judgement)


def explanation(judgement: Judgement, with_advice: bool = True) -> Iterator[StyledLine]:
    """Yield what was found, the output that shows it, what to do next, and any notes."""
    finding = judgement.finding
    if finding:
        yield printable(f"  {sentence(finding.message)}"), "bold"
        for number, text in finding.excerpt:
            is_blamed = number == finding.line
            line = f"  {'>' if is_blamed else ' '} {number:>4} | {text.expandtabs()}"
            yield printable(line.rstrip()), "bad" if is_blamed else ""
        if with_advice:
            yield printable(f"  {finding.advice}"), ""
    for note in judgement.notes:
        yield printable(f"  Note: {note}"), "aside"


def assessment_record(student: Student | None, assessment: Assessment) -> dict[str, object]:
    """Return the verdict on a file as the record that `--json` prints."""
    finding = assessment.judgement.finding
    return {
        "student": student.label if student else None,
        "student_id": student.id if student else None,
        "file": assessment.hand_in.shown,
        "problem": assessment.problem.name if assessment.problem else None,
        "verdict": assessment.judgement.verdict,
        "findings": [finding_record(finding)] if finding else [],
        "notes": assessment.judgement.notes,
    }


def finding_record(finding: Finding) -> dict[str, object]:
    return {
        "kind": finding.kind,
        "message": finding.message,
        "line": finding.line,
        "excerpt": [text for _, text in finding.excerpt],
        "advice": finding.advice,
    }
