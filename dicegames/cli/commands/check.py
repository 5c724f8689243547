"""`check`: marking students' programs."""

import os
from collections.abc import Sequence
from pathlib import Path

import typer

from dicegames.cli import parsers
from dicegames.cli.class_options import ClassOptions
from dicegames.cli.options import MORE, argument, option
from dicegames.cli.output import Output
from dicegames.cli.verdicts import show_verdicts
from dicegames.engine.errors import DiceGamesError
from dicegames.marking.classroom.download import Download, is_zip
from dicegames.marking.classroom.grades import Work, grade_all
from dicegames.marking.classroom.marks import Settings, task_of_file
from dicegames.marking.examine.batches import BATCH_SIZES
from dicegames.marking.problems import PROBLEMS, Course
from dicegames.marking.run.scratch import scratch_folder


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
        parsers.one_of(*PROBLEMS),
        offer=PROBLEMS,
    ),
    options: ClassOptions,
    runs: int = option(
        "--runs N",
        "The most runs to judge a program by. Most programs need about 20.",
        parsers.whole(1, 10_000),
        max(BATCH_SIZES),
        group=MORE,
    ),
    jobs: int | None = option(
        "--jobs N",
        "Programs to run at once. Default: all cores.",
        parsers.whole(1, 256),
        group=MORE,
    ),
    output: Output,
) -> None:
    """Mark programs that answer the assignments: pass, fail or unsure.

    Each is run on dice that are dealt to it, and refereed whatever its wording. The exit status is
    0 when everything passes, and 1 otherwise.

    A program runs in a process of its own, on a copy of its files, with limits on time, memory and
    output. That is no sandbox: it can do whatever you can, so read code that you don't trust.

    Examples:
        dicegames check p7.py
        dicegames check class --out results
        dicegames pig-cvc | dicegames check -
    """
    with scratch_folder() as scratch:
        work = gathered(paths, scratch)
        settings = Settings(PROBLEMS.get(problem or ""), Course(), runs, scratch, jobs)
        if work.students or options.out or options.course or output.format == "csv":
            from dicegames.cli.class_results import check_class  # One file doesn't need all this.

            grades = check_class(work, settings, options, output)
        else:
            grades = grade_all(work, settings)
            show_verdicts(grades, output)
    if not all(grade.all_pass for grade in grades):
        raise typer.Exit(1)


def gathered(paths: Sequence[str], scratch: Path) -> Work:
    """Return the students of the folders and zips, and a task for each file named by itself."""
    download, lone = Download(scratch), []
    for path in dict.fromkeys(path for typed in paths for path in parsers.matching(typed)):
        try:
            if path != "-":
                os.stat(path)
            if os.path.isdir(path) or is_zip(path):
                download.add(path)
                continue
            task = task_of_file(path, scratch)
            if not download.add_program(task):
                lone.append(task)
        except OSError as error:
            raise DiceGamesError(
                f"can't read {error.filename or path}: {error.strerror}"
            ) from error
    students = download.students()
    has_work = any(
        not student.is_loose or any(each.is_program for each in student.hand_ins)
        for student in students
    )
    if not lone and not has_work:
        raise DiceGamesError(f"there is no .py program in {' or '.join(paths)}")
    return Work(students, lone)
