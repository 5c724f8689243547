"""The rows that a teacher adds to `decisions.csv`: whose each one is, and whether it can count.

A row that names a problem sets that problem's marks. Any other row, such as -2.5 for being late,
is added to the total. A student's *label* is their name, made unique if need be: "Sam Lee (7)".
"""

from collections import defaultdict
from collections.abc import Sequence

from dicegames.engine.text import did_you_mean, listed, quoted
from dicegames.marking.classroom.decisions import Decision, Decisions, fault_in_range
from dicegames.marking.classroom.names import may_be_same_person, spellings_of
from dicegames.marking.classroom.sheets import number_in, typed_text
from dicegames.marking.classroom.students import Student
from dicegames.marking.problems import Course

# This finds the students by a key such as ("id", "4101"), ("name", "annroe") or ("label", "ann").
Directory = dict[tuple[str, str], list[Student]]


def added_rows(
    decisions: Decisions, students: Sequence[Student], course: Course
) -> dict[Student, list[Decision]]:
    """Return each student's new rows, or raise an error with the line and the cause."""
    rows_of: dict[Student, list[Decision]] = defaultdict(list)
    directory = directory_of(students)
    written_cells = {
        cell for row in decisions.rows if not row.is_just_added for cell in row.cells.items()
    }
    for row in (each for each in decisions.rows if each.is_just_added):
        try:
            student = student_in(row, students, directory)
            check_problem(row, rows_of[student], course)
            check_nothing_else_is_typed(row, written_cells, course)
        except ValueError as error:
            raise decisions.error(row, str(error)) from None
        rows_of[student].append(row)
    return rows_of


def problem_in(row: Decision) -> str:
    """Return the name of the problem that a row is for, or "" if it is added to the total."""
    return row.cells["problem"].strip().lower()


def student_in(row: Decision, students: Sequence[Student], directory: Directory) -> Student:
    """Return the one student whom a row names, or raise `ValueError`."""
    name, id = typed_text(row.cells["student"]), typed_text(row.cells["id"])
    if not name and not id:
        raise ValueError("it names nobody: fill in its student or its id")
    found = directory["id", id.casefold()] if id else students_called(name, directory)
    if not found:
        raise ValueError(unknown_student_message(name, id, students))
    if id and name:
        found = owners_called(name, id, found)
    if len(found) > 1:
        labels = listed([quoted(each.label) for each in found], "or")
        raise ValueError(f"it fits {len(found)} students: write {labels} under student")
    return found[0]


def owners_called(name: str, id: str, owners: Sequence[Student]) -> list[Student]:
    """Return each of an id's `owners` who may be called `name`. Raise `ValueError` if none may."""
    fitting = [each for each in owners if may_be_called(each, name)]
    if not fitting:
        labels = listed([each.label for each in owners])
        raise ValueError(f"it names {quoted(name)}, but its id {id} belongs to {labels}")
    return fitting


def unknown_student_message(name: str, id: str, students: Sequence[Student]) -> str:
    """Return the error for a row that fits nobody, such as "Ann Row" typed for "Ann Roe"."""
    hint = "" if id else did_you_mean(name, [each.label for each in students])
    hint = hint or ". For someone who handed in nothing, add a folder with their name"
    what = f"has the id {quoted(id)}" if id else f"is called {quoted(name)}"
    return f"nobody in this download {what}{hint}"


def directory_of(students: Sequence[Student]) -> Directory:
    directory: Directory = defaultdict(list)
    for student in students:
        keys = {("id", id.casefold()) for id in (student.id, student.number) if id}
        keys |= {("name", spelling) for spelling in spellings_of(student.name)}
        for key in [*keys, ("label", student.label.casefold())]:
            directory[key].append(student)
    return directory


def students_called(name: str, directory: Directory) -> list[Student]:
    """Return the students with `name` as their label, or else as their name, or else their id."""
    named = [
        each for spelling in sorted(spellings_of(name)) for each in directory["name", spelling]
    ]
    lower = name.casefold()
    return directory["label", lower] or list(dict.fromkeys(named)) or directory["id", lower]


def may_be_called(student: Student, name: str) -> bool:
    """Return whether a name that was typed beside a student's id can be theirs."""
    return not student.has_name or may_be_same_person(student.name, name)


def check_problem(row: Decision, earlier_rows: Sequence[Decision], course: Course) -> None:
    """Raise `ValueError` for a blank row, an unknown or repeated problem, or impossible marks."""
    problem = problem_in(row)
    if row.is_blank:
        raise ValueError("it has no marks and no comment: give one of them, or delete the row")
    if not problem:
        return
    if problem not in course.marks:
        choices = listed([*course.marks, "blank, to add to the total"], "or")
        raise ValueError(f"its problem is {quoted(row.cells['problem'])}, but it must be {choices}")
    if cause := fault_in_range(row, course.marks[problem]):
        raise ValueError(cause)
    for other in earlier_rows:
        if problem_in(other) == problem:
            raise ValueError(f"line {other.line} is for the same student and problem: keep one")


def check_nothing_else_is_typed(
    row: Decision, written_cells: set[tuple[str, str]], course: Course
) -> None:
    """Raise `ValueError` for text in a column that `check` writes over, such as `reason`.

    Text copied from a row that `check` wrote is allowed, and so is a correct `out_of`.
    """
    for column in ("verdict", "reason", "file", "out_of"):
        text = row.cells[column]
        is_correct = column == "out_of" and number_in(text) == course.marks.get(problem_in(row))
        if text.strip() and (column, text) not in written_cells and not is_correct:
            raise ValueError(f"check fills in {column} itself: move {quoted(text)} to comment")
