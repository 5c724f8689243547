"""What `check` does: gathering the files that were named, and having them marked."""

import os
from collections.abc import Sequence
from pathlib import Path

from dicegames.cli.check.class_options import ClassOptions
from dicegames.cli.check.verdicts import show_verdicts
from dicegames.cli.output import Output
from dicegames.cli.parsing import parsers
from dicegames.engine.errors import DiceGamesError
from dicegames.marking.classroom.assessments import Settings, Task, task_of_file
from dicegames.marking.classroom.download import Download, is_zip
from dicegames.marking.classroom.grades import Grade, Work, grade_all
from dicegames.marking.classroom.students import Student


def check_paths(
    paths: Sequence[str], settings: Settings, options: ClassOptions, output: Output
) -> list[Grade]:
    """Mark all that some paths hold, print the results, and return the grades."""
    work = gathered(paths, settings.scratch)
    if work.students or options.out or options.course or output.format == "csv":
        from dicegames.cli.check.class_results import check_class  # One file doesn't need all this.

        return check_class(work, settings, options, output)
    grades = grade_all(work, settings)
    show_verdicts(grades, output)
    return grades


def gathered(paths: Sequence[str], scratch: Path) -> Work:
    """Return the students of the folders and zips, and a task for each file named by itself."""
    download, lone = Download(scratch), []
    for path in dict.fromkeys(path for typed in paths for path in parsers.matching(typed)):
        try:
            lone += add_path(path, download, scratch)
        except OSError as error:
            name = error.filename or path
            raise DiceGamesError(f"can't read {name}: {error.strerror}") from error
    students = download.students()
    if not lone and not any(has_work(student) for student in students):
        raise DiceGamesError(f"there is no .py program in {' or '.join(paths)}")
    return Work(students, lone)


def add_path(path: str, download: Download, scratch: Path) -> list[Task]:
    """Add a folder, a zip or a student's file to the download. Return a task for any other file."""
    if path != "-":  # A dash stands for standard input.
        os.stat(path)  # This raises an error if there is no such file.
    if os.path.isdir(path) or is_zip(path):
        download.add(path)
        return []
    task = task_of_file(path, scratch)
    # A program is a student's if it is named like an upload to a course site such as Canvas.
    is_a_students = download.add_program(task)
    return [] if is_a_students else [task]


def has_work(student: Student) -> bool:
    """Return whether there is work to mark. Loose files, in nobody's folder, need a program."""
    return not student.is_loose or any(each.is_program for each in student.hand_ins)
