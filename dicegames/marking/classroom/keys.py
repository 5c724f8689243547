"""The key of a row in `decisions.csv`. It records what the teacher saw when they decided.

A key is mostly *digests* (short hashes), so a spreadsheet saves it unchanged. It ends with a
checksum for each of `CHECKED_COLUMNS`, which shows if a cell was edited or sorted into another row.
Teachers keep these keys, so changing how a digest is computed makes their decisions stop counting.
"""

import re
import unicodedata
from collections.abc import Mapping
from typing import NamedTuple

from dicegames.marking.classroom.assessments import digest_of
from dicegames.marking.classroom.sheets import UNREADABLE, number_in

CHECKED_COLUMNS = ("student", "problem", "verdict", "reason", "file", "out_of", "marks")
CHECKSUM_LENGTH = 4  # This many characters at the end of a key stand for each checked column.
NOT_KNOWN = "0"  # This stands in place of a digest that isn't known.
KEY = re.compile(
    rf"k(\w+)-(\w+)-(\w+)-([a-z]+)-(\w+)-(\w+)-\w{{{CHECKSUM_LENGTH * len(CHECKED_COLUMNS)}}}"
)


class Key(NamedTuple):
    """What a row was about when it was written. Every field but `verdict` is a digest."""

    student: str  # This comes from the student's id, or else their name.
    namesake: str  # This tells apart students who have the same id or name.
    subject: str  # This comes from a problem's name, a file's name, or the word "total".
    verdict: str
    work: str  # This comes from the files' contents, and the marks that they were out of.
    other_marks: str = NOT_KNOWN  # In a file's row, this comes from the marks for the problems.


def digest(*parts: object) -> str:
    """Return a short text that changes if any of these values does."""
    return digest_of([ascii(parts).encode()])


TOTAL = digest("total")  # This is the subject in the key of a row that is added to the total.


def subject_digest(name: str, is_file: bool) -> str:
    """Return the part of a key that says which problem or file a row is about."""
    return digest(name, is_file)


def key_text(key: Key, cells: Mapping[str, str]) -> str:
    """Return a key as it is written, ending with a checksum for each of `CHECKED_COLUMNS`.

    The "k" at the start keeps a spreadsheet from taking the key for a number.
    """
    checksums = "".join(checksum_of(cells.get(column, "")) for column in CHECKED_COLUMNS)
    return "k" + "-".join([*key, checksums])


def read_key(text: str) -> Key | None:
    found = KEY.fullmatch(text)
    return Key(*found.groups()) if found else None


def changed_columns(cells: Mapping[str, str]) -> list[str]:
    """Return the columns edited since a row was written. A cell that was emptied doesn't count."""
    checksums = re.findall("." * CHECKSUM_LENGTH, cells["key"].strip().rpartition("-")[2])
    changed = []
    for column, checksum in zip(CHECKED_COLUMNS, checksums, strict=True):
        text = cells.get(column, "").strip()
        # Saving a sheet in an older encoding spoils some letters, or puts "?" for them.
        is_spoilt = UNREADABLE in text or ("?" in text and column in ("student", "file"))
        if text and not is_spoilt and checksum_of(text) != checksum:
            changed.append(column)
    return changed


def checksum_of(cell: str) -> str:
    """Return a short digest of a cell, which stays the same if a spreadsheet reformats the cell.

    >>> checksum_of("2.5") == checksum_of("2,50")
    True
    """
    number = number_in(cell)
    words = re.findall(r"\w+", unicodedata.normalize("NFC", cell))
    return digest(words if number is None else number)[:CHECKSUM_LENGTH]
