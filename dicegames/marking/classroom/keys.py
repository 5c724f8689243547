"""The key of a row in `decisions.csv`. It records what the teacher saw when they decided.

A key is mostly digests, so no spreadsheet can spoil it, and no sorting can part it from its row.
"""

import re
import unicodedata
from collections.abc import Mapping
from typing import NamedTuple

from dicegames.marking.classroom.assessments import digest_of
from dicegames.marking.classroom.sheets import UNREADABLE, number_in

CHECKED_COLUMNS = ("student", "problem", "verdict", "reason", "file", "out_of", "marks")
CHECK_LENGTH = 4  # This many characters at the end of a key stand for each checked column.
NOT_KNOWN = "0"  # This stands in place of a digest.
KEY = re.compile(
    rf"k(\w+)-(\w+)-(\w+)-([a-z]+)-(\w+)-(\w+)-\w{{{CHECK_LENGTH * len(CHECKED_COLUMNS)}}}"
)


class Key(NamedTuple):
    """What a row is about, and how that stood when the row was written."""

    student: str  # This comes from their id, or else their name.
    namesake: str  # This tells them apart, and matters only while another has the same id or name.
    subject: str  # This comes from a problem, a file's name, or neither for the total.
    verdict: str
    work: str  # This comes from the files, and from what they were out of.
    other_marks: str = NOT_KNOWN  # For a file of no known problem, this comes from the problems'.


def digest(*parts: object) -> str:
    """Return a short text that changes if any of these values does."""
    return digest_of([ascii(parts).encode()])


def key_text(key: Key, cells: Mapping[str, str]) -> str:
    """Return a key as it is written, ending with a check on each of the row's cells.

    Its first letter keeps a spreadsheet from seeing a number.
    """
    checks = "".join(check_of(cells.get(column, "")) for column in CHECKED_COLUMNS)
    return "k" + "-".join([*key, checks])


def read_key(text: str) -> Key | None:
    found = KEY.fullmatch(text)
    return Key(*found.groups()) if found else None


def changed_columns(cells: Mapping[str, str]) -> list[str]:
    """Return the columns in which something has been typed since a row was written."""
    checks = re.findall("." * CHECK_LENGTH, cells["key"].strip().rpartition("-")[2])
    changed = []
    for column, check in zip(CHECKED_COLUMNS, checks, strict=True):
        text = cells.get(column, "").strip()
        # Saving a sheet in an older encoding spoils some letters, or puts "?" for them.
        is_spoilt = UNREADABLE in text or ("?" in text and column in ("student", "file"))
        if text and not is_spoilt and check_of(text) != check:
            changed.append(column)
    return changed


def check_of(cell: str) -> str:
    """Return a digest of a cell's number or words, whichever way a spreadsheet has saved them."""
    number = number_in(cell)
    words = re.findall(r"\w+", unicodedata.normalize("NFC", cell))
    return digest(words if number is None else number)[:CHECK_LENGTH]
