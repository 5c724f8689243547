"""Finding each student's row in the teacher's gradebook.

The *download* is the class's work, and the *export* is the gradebook as a CSV file. Both come from
a learning *system*: D2L, Canvas, Moodle or Blackboard. The export's columns of names and ids are
recognised by their cells, so its headers may be in any language.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from itertools import combinations
from typing import Literal, NamedTuple

from dicegames.engine.text import listed, quoted
from dicegames.marking.classroom.layouts import MOODLE, System
from dicegames.marking.classroom.names import may_be_same_person, spellings_of, words_of
from dicegames.marking.classroom.sheets import Row
from dicegames.marking.classroom.students import Student

NAME = re.compile(r"[^\d@#]*[^\W\d_][^\d@#]*(\d\w*)?")  # Digits come last: "Sam Lee 3rd".
SEVERAL_WORDS = re.compile(r".*\w\W+\w.*")
WHOLE_NAME_HEADERS = ("name", "student", "full name", "student name")
PARTICIPANT = re.compile(r"(\D{3,}?) ?(\d+)")  # Moodle writes an id as "Participant 12".
# If this many students are found by name but not by id, the export's ids are of another kind.
MIN_NAMES_AGAINST_IDS = 3

Way = Literal["id", "name", "unmatched", "disagrees", "matched twice"]


class Match(NamedTuple):
    """How a student was found, or else why they weren't, and the rows that they might be in."""

    way: Way
    rows: Sequence[Row] = ()

    @property
    def line(self) -> int | None:
        """The line of the student's own row, if that was found."""
        return self.rows[0].line if self.way in ("id", "name") else None


class Export(NamedTuple):
    """The students' rows of a gradebook's export."""

    header: Sequence[str]
    rows: Sequence[Row]
    columns: Sequence[int]  # The columns that hold marks are left out.

    def cells_in(self, column: int) -> list[str]:
        """Return the cells of a column that aren't blank."""
        return [row.cell(column) for row in self.rows if row.cell(column)]

    def has_participants(self, column: int) -> bool:
        """Return whether a column holds Moodle's ids, which are one word and then a number."""
        found = [PARTICIPANT.fullmatch(cell) for cell in self.cells_in(column)]
        return all(found) and len({each[1] for each in found if each}) == 1

    def name_like_columns(self) -> list[int]:
        """Return the columns whose cells mostly look like "Ann" or "Roe, Ann", and aren't ids."""
        columns = [at for at in self.columns if is_mostly(self.cells_in(at), NAME)]
        return [at for at in columns if not self.has_participants(at)]

    def choices_of_names(self) -> list[tuple[int, ...]]:
        """Return the places where whole names may be: a column ("Ann Roe") or two ("Ann", "Roe").

        An export with ids and no names has just one choice, of no columns.
        """
        names = self.name_like_columns()
        whole = [at for at in names if self.has_whole_names(at)]
        # Moodle puts names right after ids. Any other column of names may be for teams, say.
        after_moodle_ids = [at for at in whole if at > 0 and self.has_participants(at - 1)]
        if after_moodle_ids:
            return [(after_moodle_ids[0],)]
        choices = sorted([*combinations(whole, 1), *combinations(names, 2)])
        if not choices:  # The names may be single words, or there may be none.
            return [tuple(names)]
        # If a column is headed "Full name", say, then a choice that leaves it out is wrong.
        headed = [each for each in choices if any(map(self.is_headed_as_name, each))]
        return headed or choices

    def has_whole_names(self, column: int) -> bool:
        """Return whether a column of names has "Ann Roe", and not just "Ann" or "Roe"."""
        return self.is_headed_as_name(column) or is_mostly(self.cells_in(column), SEVERAL_WORDS)

    def is_headed_as_name(self, column: int) -> bool:
        return self.header[column].casefold() in WHOLE_NAME_HEADERS


class Roster:
    """Finds students in an export, supposing that their names are in `name_columns`."""

    def __init__(
        self, export: Export, name_columns: Sequence[int], students: Sequence[Student]
    ) -> None:
        self.export = export
        self.name_columns = name_columns
        self.students = students
        self.indexes: dict[tuple[int, System | None], dict[str, list[Row]]] = {}
        self.rows_by_spelling = defaultdict(list)
        for row in export.rows:
            for spelling in spellings_of(self.name_in(row)):
                self.rows_by_spelling[spelling].append(row)

    @cached_property
    def id_columns(self) -> dict[System | None, int | None]:
        """The column of ids for each system's students, or None if the export has none."""
        systems = {student.system for student in self.students}
        return {system: self.find_id_column(system) for system in systems}

    @cached_property
    def lone_matches(self) -> dict[Student, Match]:
        """Each student's match, as if no other student could want the same row."""
        return {student: self.match_of(student) for student in self.students}

    @property
    def name_headers(self) -> str:
        return listed([quoted(self.export.header[at]) for at in self.name_columns])

    def find_id_column(self, system: System | None) -> int | None:
        """Return the column that holds the ids of a system's students, or None.

        The column with the most of these ids wins, if it finds at least half as many students as
        their names do. Otherwise the column is guessed.
        """
        students = [each for each in self.students if each.system is system and each.gradebook_id]
        columns = [at for at in self.export.columns if at not in self.name_columns]
        if not students or not columns:
            return None
        confirmed = {at: self.count_confirmed(at, students) for at in columns}
        best = max(columns, key=confirmed.__getitem__)
        named = sum(bool(self.rows_named(student)) for student in students)
        if confirmed[best] > 0 and confirmed[best] >= named / 2:
            return best
        return self.guess_id_column(columns, students[0], named)

    def guess_id_column(self, columns: Sequence[int], student: Student, named: int) -> int | None:
        """Return a column with the system's header for ids, such as D2L's "OrgDefinedId".

        Failing that, cells that look like this student's id will do, but only if few students
        were found by name. `named` says how many were.
        """
        if student.system is None:
            return None
        id_header = student.system.id_header.casefold()
        headed = [at for at in columns if self.export.header[at].casefold() == id_header]
        alike = [at for at in columns if self.looks_like_ids(at, student)]
        return next(iter(headed + alike if named < MIN_NAMES_AGAINST_IDS else headed), None)

    def count_confirmed(self, column: int, students: Sequence[Student]) -> int:
        """Return how many students have their id in a column, in a row whose name can be theirs."""
        found = [(each, self.rows_with_id(each, column)) for each in students]
        return sum(self.names_agree(each, rows[0]) for each, rows in found if rows)

    def rows_with_id(self, student: Student, column: int) -> list[Row]:
        """Return the rows that have a student's id in a column. Each column is indexed once."""
        if (column, student.system) not in self.indexes:
            index = self.indexes[column, student.system] = defaultdict(list)
            for row in self.export.rows:
                index[id_in(row, column, student.system)].append(row)
        return self.indexes[column, student.system].get(student.gradebook_id, [])

    def looks_like_ids(self, column: int, student: Student) -> bool:
        """Return whether a column's cells all differ, and are written like a student's id."""
        if student.system is MOODLE:
            return self.export.has_participants(column)
        ids = [id_in(row, column, student.system) for row in self.export.rows]
        own = student.gradebook_id
        are_alike = all(
            each.isalnum() and each.isdigit() == own.isdigit() and abs(len(each) - len(own)) <= 1
            for each in ids
        )
        return are_alike and len(set(ids)) == len(ids)

    def name_in(self, row: Row) -> str:
        return " ".join(row.cell(at) for at in self.name_columns).strip()

    def names_agree(self, student: Student, row: Row) -> bool:
        """Return whether a row's name could be this student's. A missing name fits anyone."""
        # With no system, the "name" is a hand-made folder's, which may really be an id.
        if not student.has_name or student.system is None or not words_of(self.name_in(row)):
            return True
        # When Moodle hides the names, it calls everyone "Participant", as in its column of ids.
        hidden = [found[1] for cell in row.cells if (found := PARTICIPANT.fullmatch(cell))]
        return student.name in hidden or may_be_same_person(student.name, self.name_in(row))

    def rows_named(self, student: Student) -> list[Row]:
        spellings = spellings_of(student.name)
        rows = {row.line: row for each in spellings for row in self.rows_by_spelling.get(each, [])}
        return [rows[line] for line in sorted(rows)]

    def match_of(self, student: Student) -> Match:
        """Find a student by id, or else by name. An id and a name that disagree are no match."""
        column = self.id_columns.get(student.system) if student.gradebook_id else None
        named = self.rows_named(student)
        if column is not None:
            rows = self.rows_with_id(student, column)
            if len(rows) > 1:
                return Match("matched twice", rows)
            if rows:
                return Match("id" if self.names_agree(student, rows[0]) else "disagrees", rows)
            if student.system and any(row.cell(column) for row in named):
                return Match("disagrees", named)
        if len(named) > 1:
            return Match("matched twice", named)
        return Match("name" if named else "unmatched", named)

    def matches(self, students: Sequence[Student]) -> dict[Student, Match]:
        """Return each student's match. A row that two students would share goes to neither.

        The exception is a student who uploaded work, and a folder such as `emailed/Ann Roe` that
        may be theirs too. The student keeps the row, since the teacher is asked about the folder.
        """
        matches = {student: self.match_of(student) for student in students}
        lines = {student: match.line for student, match in matches.items() if match.line}
        claimants = defaultdict(list)
        for student, line in lines.items():
            claimants[line].append(student)
        for student, line in lines.items():
            asked_about = student.doubtful_folders if student.system else []
            if any(each is not student and each not in asked_about for each in claimants[line]):
                matches[student] = Match("matched twice", matches[student].rows)
        return matches

    def lines_found(self) -> set[tuple[Student, int]]:
        """Return each student whose row is found, with the number of that row's line."""
        return {(student, match.line) for student, match in self.lone_matches.items() if match.line}

    def count_found_by_id(self) -> int:
        return sum(match.way == "id" for match in self.lone_matches.values())

    def label_of(self, row: Row) -> str:
        """Return a row's name and its id, as far as they are known."""
        ids = [row.cell(at) for at in self.id_columns.values() if at is not None and row.cell(at)]
        name = self.name_in(row)
        return f"{name} ({ids[0]})" if name and ids else name or "".join(ids[:1])


def roster_of(export: Export, students: Sequence[Student]) -> Roster:
    """Return the roster that finds the most students by id, or in a tie, the most in all.

    Raise `ValueError` if another column, such as "Lab Partner", does as well by id and would put
    some marks in other rows.
    """
    rosters = [Roster(export, columns, students) for columns in export.choices_of_names()]
    # A choice that has none of the students' names is dropped, unless all are like that.
    rosters = [each for each in rosters if any(map(each.rows_named, students))] or rosters[:1]
    found = {roster: roster.lines_found() for roster in rosters}
    by_id = {roster: roster.count_found_by_id() for roster in rosters}
    best = max(rosters, key=lambda roster: (by_id[roster], len(found[roster])))
    for other in rosters:
        if by_id[other] == by_id[best] and not found[other].issubset(found[best]):
            raise ValueError(
                f"the names under {best.name_headers} and those under {other.name_headers} would "
                "give different marks: delete the column that doesn't hold the students' own names"
            )
    return best


def is_mostly(cells: Sequence[str], pattern: re.Pattern[str]) -> bool:
    return sum(bool(pattern.fullmatch(cell)) for cell in cells) > len(cells) / 2


def id_in(row: Row, column: int, system: System | None) -> str:
    """Return the id in a cell: "12" for Moodle's "Participant 12", or for D2L's "#12"."""
    cell = row.cell(column).removesuffix(".0")  # A spreadsheet may have taken it for a number.
    found = PARTICIPANT.fullmatch(cell)
    return found[2] if found and system is MOODLE else cell.removeprefix("#").casefold()
