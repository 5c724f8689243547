"""Reading the keys in a `decisions.csv` of format 1, which release 1.0.0 wrote.

A row's *key* records what the row is about. In format 1 it is `k<owner>-<work>`. The *owner* is a
hash of the student and the problem or file name, and the *work* is a hash of the files' contents.
"""

import re
from collections.abc import Iterable, Mapping, Sequence

from dicegames.marking.classroom.assessments import Assessment, digest_of

KEY_OF_FORMAT_1 = re.compile(r"k[0-9a-f]{10}-[0-9a-f]{10}")


def owner_of(student: str, subject: str) -> str:
    """Return the first half of a key, from a student's id or label and a problem or a file."""
    return "k" + digest_of([text.encode(errors="replace") for text in (student, subject)])


def work_of(assessments: Sequence[Assessment]) -> str:
    """Return the second half of a key."""
    return digest_of(sorted(assessment.digest.encode() for assessment in assessments))


def has_another_rows_key(cells: Mapping[str, str], rows: Iterable[Mapping[str, str]]) -> bool:
    """Return whether a row has a key of format 1 that belongs to another of these rows."""
    owner = cells["key"].strip().partition("-")[0]
    if not KEY_OF_FORMAT_1.fullmatch(cells["key"].strip()) or owner == owner_in(cells):
        return False
    return any(owner == owner_in(row) for row in rows)


def owner_in(cells: Mapping[str, str]) -> str:
    """Return the first half of the key that a row should have, going by its other cells."""
    return owner_of(cells["id"] or cells["student"], cells["problem"])
