"""`check`: marking students' programs."""

import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import typer

from dicegames.cli import parsers
from dicegames.cli.options import argument, option
from dicegames.cli.output import Output
from dicegames.engine.errors import DiceGamesError
from dicegames.marking.classroom import MAX_FILE_BYTES, Settings, grade_of, mark_all
from dicegames.marking.submissions import Gatherer, Submission
from dicegames.marking.verdicts import MARKS, Judgement, Mark, doubt
from dicegames.render import marking as render
from dicegames.render.data import json_line


def check(
    *,
    paths: list[str] = argument(
        "PATH...",
        "A .py program; a class's folder or .zip; or the transcript of one run, - being standard "
        "input.",
        parsers.path,
        ...,
    ),
    problem: str | None = option(
        "--problem N",
        "1 to 8, or dice. Default: as the file's name suggests, and its behaviour settles.",
        parsers.one_of(*MARKS),
        offer=MARKS,
    ),
    runs: int = option("--runs N", "Runs of each program.", parsers.whole(1, 10_000), 300),
    jobs: int | None = option(
        "--jobs N", "Programs to run at once. Default: all cores.", parsers.whole(1, 256)
    ),
    output: Output,
) -> None:
    """Mark programs that answer the assignments: pass, fail or unsure.

    Each is run many times on repeatable dice, and its output is refereed whatever its wording. The
    exit status is 0 when everything passes, and 1 otherwise.

    A program runs in a process of its own, on a copy of its files, with limits on time, memory and
    output. That is no sandbox: it can do whatever you can, so read code that you don't trust.

    Examples:
        dicegames check p7.py
        dicegames check class --format csv
        dicegames pig-cvc | dicegames check -
    """
    with TemporaryDirectory(prefix="dicegames-", ignore_cleanup_errors=True) as folder:
        gatherer = Gatherer(scratch := Path(folder).resolve())
        submissions = [
            found
            for typed in paths
            for path in parsers.matching(typed)
            for found in gathered(path, gatherer)
        ]
        marks = mark_all(
            submissions, Settings(problem, runs, render.prescribed_lines(), scratch), jobs
        )
    for student, file, cause in gatherer.unopened:
        marks.append(Mark(student, file, None, Judgement([doubt("cannot-run", cause)])))
    if not marks:
        raise DiceGamesError(f"there is no .py program in {' or '.join(paths)}")
    students = dict.fromkeys(
        [*sorted(gatherer.students, key=str.casefold), *(mark.student for mark in marks)]
    )
    grades = [grade_of(student, marks) for student in students]
    if output.format == "text":
        render.show_marks(output.stream, marks, grades if gatherer.students else [])
    elif output.format == "csv":
        output.stream.write(render.grades_csv(grades))
    for mark in marks:
        if output.format == "json":
            output.stream.write(json_line(render.mark_record(mark)))
        elif output.format == "quiet":
            output.stream.line(mark.judgement.verdict)
    if any(mark.judgement.verdict != "pass" for mark in marks):
        raise typer.Exit(1)


def gathered(path: str, gatherer: Gatherer) -> list[Submission]:
    try:
        if path == "-":
            copy = gatherer.scratch / "input"
            copy.write_bytes(sys.stdin.buffer.read(MAX_FILE_BYTES + 1) if sys.stdin else b"")
            return [Submission(None, path, copy, "", {})]
        os.stat(path)
        if os.path.isdir(path) or path.lower().endswith(".zip"):
            return gatherer.whole_class(path)
        return [gatherer.lone_file(path)]
    except OSError as error:
        raise DiceGamesError(f"can't read {error.filename or path}: {error.strerror}") from error
