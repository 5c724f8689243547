"""What `check --out` tells the teacher: what was written or left alone, and what to do next."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from dicegames.engine.text import listed, printable, quoted
from dicegames.marking.classroom.course_file import CourseFile
from dicegames.marking.classroom.decisions import Decision
from dicegames.marking.classroom.feedback_zip import name_in_zip
from dicegames.marking.classroom.gradebook import Filled
from dicegames.marking.classroom.last_marks import LastRun
from dicegames.marking.classroom.layouts import MOODLE
from dicegames.marking.classroom.results_folder import (
    DECISIONS,
    FEEDBACK,
    FEEDBACK_ZIP,
    GRADEBOOK,
    MARKS,
)
from dicegames.marking.classroom.scorecards import Scorecard
from dicegames.marking.classroom.sheets import number_text
from dicegames.marking.problems import Course
from dicegames.marking.reports.overview import label_of
from dicegames.render.blocks import Block
from dicegames.render.words import counted

REASONS_TO_LEAVE = {
    "undecided": "Still undecided",
    "unmatched": "Not found in the gradebook",
    "disagrees": "Their ids and names disagree",
    "matched twice": "Matched more than once",
    "has text": "Their cells have words in them",
    "out of range": "Out of Moodle's range, so to be entered by hand",
    "absent": "Nothing handed in",
}
COURSE_NOT_KNOWN = (
    "This folder is from a release that didn't remember the course. If you marked it with "
    "--course, give that once more."
)
FOR_MOODLE = (
    'In Moodle, turn on "Feedback files". Import the worksheet before the zip, and tick "Allow '
    'updating records that have been modified more recently".'
)
D2L_LETTERS = "Scheme Symbol"  # In a D2L gradebook, this ends the header of letter grades.


def spaced_out(paragraphs: Sequence[Sequence[str]]) -> list[Block]:
    """Return the lines of some paragraphs, made safe to print, with a blank line between them."""
    lines = [line for paragraph in paragraphs if paragraph for line in ("", *paragraph)]
    return [printable(line) for line in lines[1:]]


def course_remembered(course_file: CourseFile) -> str:
    text = f"Using the course that this folder was last marked with, from {course_file.path}."
    if course_file.has_changed():
        text += " That file has changed since. To use it as it is now, give --course again."
    return text


def what_was_written(folder: Path, kept: Sequence[Path], unread: Sequence[Path]) -> list[str]:
    """Return lines naming the files written, edited files kept, and unread copies of decisions."""
    lines = [f"Wrote {MARKS}, {DECISIONS} and {FEEDBACK}/ in {folder}."]
    lines += [f"A file that you had edited is kept as {path}." for path in kept]
    return lines + [f"{path} was not read: only what is in {DECISIONS} counts." for path in unread]


def what_was_undone(left_over: Sequence[Decision], vanished: Sequence[Decision]) -> list[str]:
    """Return lines about the teacher's decisions that have stopped counting since the last run.

    `left_over` rows no longer apply, and one that `is_old` had stopped counting in an earlier run.
    `vanished` rows have been lost from the sheet, wholly or in part.
    """
    lines = []
    names = [
        row.cells["student"] or row.cells["id"]
        for row in left_over
        if row.is_decided and not row.is_old
    ]
    if names:
        lines.append(
            f"Your decisions for {listed(list(dict.fromkeys(names)))} no longer count where the "
            "work, its verdict or the marks have changed, or where a row that you added replaces "
            f"them. They are kept at the end of {DECISIONS}."
        )
    for row in vanished:
        typed = [row.cells["marks"], *row.teachers_cells.values()]
        file_or_total = row.cells["file"] or "the total"
        about = f"problem {row.cells['problem']}" if row.cells["problem"] else file_or_total
        lines.append(
            f"This has vanished from {DECISIONS}, for {row.cells['student']} and {about}: "
            f"{listed([quoted(text) for text in typed if text])}."
        )
    return lines


def what_has_changed(scorecards: Sequence[Scorecard], last_run: LastRun) -> list[str]:
    """Return a line that lists each student whose total differs from the last run's.

    The teacher may not have meant to change those totals.
    """
    now = {}
    for scorecard in scorecards:
        if student := scorecard.grade.student:
            now[student.id or student.label] = (
                "undecided" if scorecard.undecided else number_text(scorecard.so_far)
            )
    changes = []
    for key, last in last_run.marks.items():
        before = "undecided" if last.total is None else number_text(last.total)
        if key and before != now.get(key):
            changes.append(f"{last.label} (from {before} to {now.get(key, 'not in the download')})")
    return [f"These totals have changed since the last run: {listed(changes)}."] if changes else []


def what_goes_back(folder: Path, scorecards: Sequence[Scorecard]) -> list[str]:
    """Return lines that say how many students' feedback is in the zip, and whose is left out."""
    students = [scorecard.grade.student for scorecard in scorecards if scorecard.grade.student]
    # `name_in_zip` is "" if feedback can't be uploaded, as for a student who only emailed work.
    others = [student.label for student in students if not name_in_zip(student)]
    inside = counted(len(students) - len(others), "student")
    lines = [f"{folder / FEEDBACK_ZIP} has the feedback of {inside}, to upload in one go."]
    if others:
        lines.append(f"It can't carry that of {listed(others)}, so send theirs from {FEEDBACK}/.")
    if any(student.system is MOODLE for student in students):
        lines.append(FOR_MOODLE)
    return lines


def what_was_filled(folder: Path, filled: Filled, course: Course) -> list[str]:
    """Return lines that say which gradebook column was filled in, and who got no marks there."""
    by_id, by_name = filled.found_by["id"], filled.found_by["name"]
    lines = [
        f"{folder / GRADEBOOK} has the marks of {counted(by_id + by_name, 'student')} under "
        f"{quoted(filled.header, most=200)}: {by_id} found by id, and {by_name} by name.",
        *about_the_column(filled, sum(course.marks.values())),
    ]
    if filled.name_headers:
        lines.append(f"The names were read under {filled.name_headers}.")
    if filled.replaced:
        lines.append(f"It replaces the marks of {listed(filled.replaced)}.")
    for reason, words in REASONS_TO_LEAVE.items():
        if filled.left[reason]:
            lines.append(f"{words}, and left as they were: {listed(filled.left[reason])}.")
    return lines


def about_the_column(filled: Filled, out_of: float) -> Iterator[str]:
    """Yield what the gradebook's column is out of, and anything that is wrong with it."""
    if filled.out_of is None:
        yield f"These marks are out of {out_of:g}. The export gives no maximum for that column."
    elif number_text(filled.out_of) == number_text(out_of):
        yield f"That column is out of {out_of:g}, as these marks are."
    else:
        yield (
            f"Warning: that column is out of {filled.out_of:g}, but these marks are out of "
            f"{out_of:g}. --course can weigh them differently."
        )
    if D2L_LETTERS in filled.header:
        yield f"Warning: D2L can't import a {D2L_LETTERS} column. Export the points grade instead."
    if filled.common_word:
        yield (
            f"Most of its cells say {quoted(filled.common_word)}. If that means unmarked, empty "
            "them in the export, and run this command again."
        )


def what_is_next(folder: Path, scorecards: Sequence[Scorecard]) -> list[str]:
    """Return the lines that end the account: unusual totals, blanks, and failures at 0 marks."""
    lines = [warning_about_total(scorecard) for scorecard in scorecards]
    lines += [line_about_blanks(folder, scorecards), line_about_failures(scorecards)]
    return [line for line in lines if line]


def warning_about_total(scorecard: Scorecard) -> str:
    """Return a warning if marks given by the teacher put a total out of range, and otherwise ""."""
    name, most = label_of(scorecard), number_text(scorecard.out_of)
    if scorecard.is_over_full_marks:
        has = number_text(scorecard.earned)
        return f"{name} has {has} marks, but the most is {most}: lower one of them."
    is_in_range = 0 <= scorecard.so_far <= scorecard.out_of
    if scorecard.adjustments and not scorecard.undecided and not is_in_range:
        return f"With the rows that you added, {name} has {scorecard.so_far:g} of {most}."
    return ""


def line_about_blanks(folder: Path, scorecards: Sequence[Scorecard]) -> str:
    """Return how many blanks the teacher must fill in, or that nothing is left to decide."""
    blanks = sum(scorecard.blanks for scorecard in scorecards)
    if blanks:
        return (
            f"Next: fill in the {counted(blanks, 'blank')} in the marks column of "
            f"{folder / DECISIONS}, save it as CSV UTF-8, and run this command again."
        )
    if any(scorecard.undecided for scorecard in scorecards):
        return ""  # A total is too high, and has a warning of its own.
    return f"Nothing is left to decide in {DECISIONS}."


def line_about_failures(scorecards: Sequence[Scorecard]) -> str:
    """Return a reminder that failed programs may be given part marks, or "" if none is at 0."""
    items = [item for scorecard in scorecards for item in scorecard.problems.values()]
    failures = [item for item in items if item.subject.verdict == "fail" and item.marks == 0]
    if not failures:
        return ""
    stand = "stands" if len(failures) == 1 else "stand"
    return f"{counted(len(failures), 'failure')} there {stand} at 0, unless you give part marks."
