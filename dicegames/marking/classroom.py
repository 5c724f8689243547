"""Marking many files at once, and adding up each student's marks."""

import re
import shutil
from collections.abc import Collection, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from tempfile import mkdtemp
from typing import NamedTuple

from dicegames.marking.marker import Marker
from dicegames.marking.problems import problem_named
from dicegames.marking.reading.transcripts import run_of
from dicegames.marking.running.program import Program
from dicegames.marking.submissions import Submission
from dicegames.marking.transcript import mark_transcript
from dicegames.marking.verdicts import MARKS, Judgement, Mark, Marked, Run, doubt
from dicegames.tasks.parallel import parallel_map
from dicegames.tasks.progress import report_progress

MAX_FILE_BYTES = 2**22


class Settings(NamedTuple):
    problem: str | None
    runs: int
    prescribed: Collection[str]  # the assignment's own lines
    scratch: Path


def mark_all(submissions: Sequence[Submission], settings: Settings, jobs: int | None) -> list[Mark]:
    """In the order given, without the helper modules among them."""
    # Workers take turns, so like goes with like to give each a fair share of the long ones.
    order = sorted(
        range(len(submissions)), key=lambda at: problem_named(submissions[at].name) or ""
    )
    work = partial(mark_one, [submissions[at] for at in order], settings)
    found = parallel_map(work, range(len(order)), jobs)
    marks = {}
    for at, mark in zip(order, found, strict=True):
        marks[at] = mark
        report_progress("Marking", len(marks) / len(order))
    return [mark for _, mark in sorted(marks.items()) if mark]


def mark_one(submissions: Sequence[Submission], settings: Settings, at: int) -> Mark | None:
    submission = submissions[at]
    try:
        problem, judgement, runs = marked(submission, settings)
    except OSError as error:
        problem, runs = settings.problem, []
        judgement = Judgement([doubt("cannot-run", f"It couldn't be read: {error.strerror}")])
    is_blank = not problem or [finding.kind for finding in judgement.findings] == ["silent"]
    if is_blank and submission.student and is_imported(submission):
        return None
    notes = [*wording_note(runs, settings.prescribed), *judgement.notes] if problem else []
    return Mark(submission.student, submission.file, problem, judgement._replace(notes=notes))


def marked(submission: Submission, settings: Settings) -> Marked:
    with submission.path.open("rb") as file:
        data = file.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        too_big = doubt("unread", f"It is over {MAX_FILE_BYTES >> 20} MiB, and was not read")
        return Marked(settings.problem, Judgement([too_big]))
    if not submission.name.lower().endswith(".py"):
        return mark_transcript(run_of(data), submission.name, settings.problem)
    scratch = Path(mkdtemp(dir=settings.scratch))
    try:
        with closing(Program(submission.name, submission.beside, scratch)) as program:
            return Marker(program, settings.runs).mark(settings.problem)
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def is_imported(submission: Submission) -> bool:
    imported = rf"(?m)^\s*(?:from|import)\s.*\b{re.escape(submission.name[:-3])}\b"
    others = (
        path
        for name, path in submission.beside.items()
        if name.endswith(".py") and path != submission.path
    )
    return "__init__.py" in submission.beside or any(
        re.search(imported, path.read_text("latin-1")) for path in others
    )


class Grade(NamedTuple):
    student: str | None
    verdicts: dict[str, str]  # by problem: the best of its files', or `missing`
    marks: int
    to_review: list[Mark]


def grade_of(student: str | None, marks: Sequence[Mark]) -> Grade:
    own = [mark for mark in marks if mark.student == student]
    verdicts = dict.fromkeys(MARKS, "missing")
    for verdict in ("fail", "unsure", "pass"):
        verdicts |= {
            m.problem: verdict for m in own if m.problem and m.judgement.verdict == verdict
        }
    total = sum(MARKS[problem] for problem, verdict in verdicts.items() if verdict == "pass")
    return Grade(student, verdicts, total, [m for m in own if m.judgement.verdict != "pass"])


def wording_note(runs: Sequence[Run], prescribed: Collection[str]) -> list[str]:
    """The assignment words no question but the one for a score."""
    known = set(map(blanked, prescribed))
    for run in runs[:3]:
        for at, line in enumerate(run.lines[:200]):
            if (
                line.strip()
                and blanked(line) not in known
                and (at not in run.answers or run.answers[at].meaning == "number")
            ):
                return [f'Its wording differs from the assignment\'s, as in "{line.strip()[:60]}".']
    return []


def blanked(line: str) -> str:
    return re.sub(r"\d+(\.\d+)?", "#", line.rstrip())
