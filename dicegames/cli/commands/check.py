"""`check`: marking students' programs."""

from contextlib import nullcontext

import typer

from dicegames.cli.check.class_options import ClassOptions
from dicegames.cli.output import Output
from dicegames.cli.parsing import parsers
from dicegames.cli.parsing.options import MORE, argument, option
from dicegames.marking.problems import PROBLEMS, Course
from dicegames.marking.run.plan import MAX_RUNS
from dicegames.marking.run.program import host_in_advance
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
        MAX_RUNS,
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
    is_one_program = len(paths) == 1 and paths[0].endswith(".py")
    with host_in_advance() if is_one_program else nullcontext(), scratch_folder() as scratch:
        # `host_in_advance` starts the process that will run the program, while these modules load.
        from dicegames.cli.check.checking import check_paths
        from dicegames.marking.classroom.assessments import Settings

        settings = Settings(PROBLEMS.get(problem or ""), Course(), runs, scratch, jobs)
        grades = check_paths(paths, settings, options, output)
    if not all(grade.all_pass for grade in grades):
        raise typer.Exit(1)
