"""Finding the students of a download in the rows of a gradebook's export.

Its columns of names and ids are known by what they hold, so its headers may be in any language.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import combinations
from typing import Literal, NamedTuple

from dicegames.marking.classroom.layouts import MOODLE, System
from dicegames.marking.classroom.names import may_be_same_person, spellings_of, words_of
from dicegames.marking.classroom.sheets import Row
from dicegames.marking.classroom.students import Student

NAME = re.compile(r"[^\d@#]*[^\W\d_][^\d@#]*(\d\w*)?")  # It may end like "Sam Lee 3rd".
SEVERAL_WORDS = re.compile(r".*\w\W+\w.*")
WHOLE_NAME_HEADERS = ("name", "student", "full name", "student name")
PARTICIPANT = re.compile(r"(\D{3,}?) ?(\d+)")  # Moodle writes an id as "Participant 12".
MIN_NAMES_AGAINST_IDS = (
    3  # If so many are found by name and none by id, the ids are of another kind.
)

Way = Literal["id", "name", "unmatched", "disagrees", "matched twice"]


class Match(NamedTuple):
    """How a student was found, or else why they weren't, and the rows that they might be in."""

    way: Way
    rows: Sequence[Row] = ()


class Roster:
    """The students' rows of an export, beside the students of a download."""

    def __init__(
        self, header: Sequence[str], rows: Sequence[Row], students: Sequence[Student], filled: int
    ) -> None:
        """`filled` is the index of the column that the marks go in."""
        self.header = header
        self.rows = rows
        self.students = students
        self.columns = [at for at in range(len(header)) if at != filled]
        self.name_columns = self.find_name_columns()
        self.rows_by_spelling = self.index_by_spelling(self.name_columns)
        systems = {student.system for student in students}
        self.id_columns = {system: self.find_id_column(system) for system in systems}

    def cells_in(self, column: int) -> list[str]:
        """Return the cells of a column that aren't blank."""
        return [row.cell(column) for row in self.rows if row.cell(column)]

    def find_name_columns(self) -> Sequence[int]:
        """Return the column of whole names, or the two of first and last names, or else none.

        Those that name the most students are taken, and of equals the leftmost.
        """
        wordy = [at for at in self.columns if is_mostly(self.cells_in(at), NAME)]
        wordy = [at for at in wordy if not self.has_participants(at)]
        whole = [at for at in wordy if self.has_whole_names(at)]
        for at in whole:  # Moodle's worksheet has the names next, and perhaps teams' names too.
            if at > 0 and self.has_participants(at - 1):
                return (at,)
        choices = sorted([*((at,) for at in whole), *combinations(wordy, 2)])
        choices = choices or [(at,) for at in wordy]
        return max(choices, key=self.count_named, default=())

    def has_whole_names(self, column: int) -> bool:
        """Return whether a column of names needs no other. One word may be only part of a name."""
        is_headed_so = self.header[column].casefold() in WHOLE_NAME_HEADERS
        return is_headed_so or is_mostly(self.cells_in(column), SEVERAL_WORDS)

    def count_named(self, columns: Sequence[int]) -> int:
        spellings = self.index_by_spelling(columns).keys()
        return sum(not spellings.isdisjoint(spellings_of(each.name)) for each in self.students)

    def index_by_spelling(self, columns: Sequence[int]) -> dict[str, list[Row]]:
        index = defaultdict(list)
        for row in self.rows:
            for spelling in spellings_of(" ".join(row.cell(at) for at in columns)):
                index[spelling].append(row)
        return dict(index)

    def has_participants(self, column: int) -> bool:
        """Return whether every cell of a column is the same word and then a number."""
        found = [PARTICIPANT.fullmatch(cell) for cell in self.cells_in(column)]
        return all(found) and len({each[1] for each in found if each}) == 1

    def find_id_column(self, system: System | None) -> int | None:
        """Return the column that holds the kind of id which a system's students have, if any.

        It is the one that confirms the most of them. If none does, it must look like such ids.
        """
        students = [each for each in self.students if each.system is system and each.gradebook_id]
        columns = [at for at in self.columns if at not in self.name_columns]
        if not students or not columns:
            return None
        confirmed = {at: self.count_confirmed(at, students) for at in columns}
        best = max(columns, key=confirmed.__getitem__)
        named = sum(bool(self.rows_named(student)) for student in students)
        if confirmed[best] > 0 and confirmed[best] >= named / 2:
            return best
        if system is None:
            return None
        headed = [at for at in columns if self.header[at].casefold() == system.id_header.casefold()]
        alike = [at for at in columns if self.looks_like_ids(at, students[0])]
        return next(iter(headed + alike if named < MIN_NAMES_AGAINST_IDS else headed), None)

    def count_confirmed(self, column: int, students: Sequence[Student]) -> int:
        """Return how many students have their id in a column, in a row whose name can be theirs."""
        row_of_id = {id_in(row, column, students[0]): row for row in self.rows}
        found = [(each, row_of_id.get(each.gradebook_id)) for each in students]
        return sum(row is not None and self.names_agree(each, row) for each, row in found)

    def looks_like_ids(self, column: int, student: Student) -> bool:
        """Return whether a column's cells all differ, and are written like a student's id."""
        if student.system is MOODLE:
            return self.has_participants(column)
        ids, own = [id_in(row, column, student) for row in self.rows], student.gradebook_id
        are_alike = all(
            each.isalnum() and each.isdigit() == own.isdigit() and abs(len(each) - len(own)) <= 1
            for each in ids
        )
        return are_alike and len(set(ids)) == len(ids)

    def name_in(self, row: Row) -> str:
        return " ".join(row.cell(at) for at in self.name_columns).strip()

    def names_agree(self, student: Student, row: Row) -> bool:
        """Return whether nothing in a row's name speaks against its being this student's."""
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
        column = self.id_columns[student.system] if student.gradebook_id else None
        named = self.rows_named(student)
        if len(named) > 1 and student.joined_folders:  # Such a folder may be the namesake's.
            return Match("matched twice", named)
        if column is not None:
            rows = [row for row in self.rows if id_in(row, column, student) == student.gradebook_id]
            if len(rows) > 1:
                return Match("matched twice", rows)
            if rows:
                return Match("id" if self.names_agree(student, rows[0]) else "disagrees", rows)
            if student.system and any(row.cell(column) for row in named):
                return Match("disagrees", named)
        if len(named) > 1:
            return Match("matched twice", named)
        return Match("name" if named else "unmatched", named)

    def matches(self) -> dict[Student, Match]:
        """Return each student's match. A row that two students would share goes to neither."""
        matches = {student: self.match_of(student) for student in self.students}
        found = {student: each for student, each in matches.items() if each.way in ("id", "name")}
        claims = Counter(match.rows[0].line for match in found.values())
        for student, match in found.items():
            if claims[match.rows[0].line] > 1:
                matches[student] = Match("matched twice", match.rows)
        return matches

    def label_of(self, row: Row) -> str:
        """Return a row's name and its id, as far as they are known."""
        ids = [row.cell(at) for at in self.id_columns.values() if at is not None and row.cell(at)]
        name = self.name_in(row)
        return f"{name} ({ids[0]})" if name and ids else name or "".join(ids[:1])


def is_mostly(cells: Sequence[str], pattern: re.Pattern[str]) -> bool:
    return sum(bool(pattern.fullmatch(cell)) for cell in cells) > len(cells) / 2


def id_in(row: Row, column: int, student: Student) -> str:
    """Return a cell as the kind of id that a student has, without Moodle's word or D2L's "#"."""
    cell = row.cell(column).removesuffix(".0")  # A spreadsheet may have taken it for a number.
    found = PARTICIPANT.fullmatch(cell)
    return found[2] if found and student.system is MOODLE else cell.removeprefix("#").casefold()
