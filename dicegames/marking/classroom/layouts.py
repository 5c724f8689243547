"""How learning systems name the files in a download, and what those names tell."""

import re
from typing import NamedTuple

MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
NO_DASH = r"(?:(?! - ).)*"  # any text up to the next " - "
DATES = (
    r"(?P<month>[a-z]+)\W+(?P<day>\d\d?)\W+(?P<year>\d{4})",  # Mar 29, 2018
    r"(?P<day>\d\d?)\W+(?P<month>[a-z]+)\W+(?P<year>\d{4})",  # 29 March 2018
    r"(?P<year>\d{4})-(?P<month>\d\d)-(?P<day>\d\d)",
)
# Such as "115 PM", "1:15 p.m.", "1315" or "21-26-03".
TIME = (
    r"\D+(?P<hour>\d\d?)[\W_]?(?P<minute>\d\d)(?:[\W_](?P<second>\d\d))?"
    r"\W*(?:(?P<half>[ap])\.?m\.?)?"
)

Order = tuple[int, ...]  # a later upload has a greater one


class System(NamedTuple):
    """A learning system."""

    name: str
    # Its groups are the student's `id`, and perhaps their `name` and student `number`, the upload's
    # time (`when`) or `serial` number, and the `file` as the student named it.
    pattern: str
    id_column: str  # the header, in its gradebook, of the id or the student number


SYSTEMS = (
    # 13394-80551 - Ann Roe - Mar 29, 2018 115 PM - p4.py
    System(
        "D2L",
        r"(?P<id>\d+)-\d+ - (?:(?P<number>[A-Za-z]?\d+)[ _-]+)?(?P<name>.+?)"
        rf" - (?P<when>{NO_DASH}\d{{4}}{NO_DASH})(?: - (?P<file>.+))?",
        "OrgDefinedId",
    ),
    # Ann Roe_5001_assignsubmission_file_p4.py
    System(
        "Moodle",
        r"(?P<name>.+?)_(?P<id>\d+)_assignsubmission_(?:file|onlinetext)_?(?P<file>.+)?",
        "Identifier",
    ),
    # Pig_aroe1_attempt_2024-09-24-21-26-03_p4.py. Its `id` starts with the assignment's title.
    System(
        "Blackboard",
        r"(?P<id>.+?_.+?)_attempt_(?P<when>\d{4}(?:-\d\d){5})(?:_(?P<file>.+)|\.txt)",
        "Username",
    ),
    # roeann_LATE_4101_77002_p4-1.py
    System(
        "Canvas",
        r"(?P<name>\D+?)_(?i:late_)?(?P<id>\d+)_(?:(?P<serial>\d{4,})_|(?=(?:text|link)\.html$))"
        r"(?P<file>.+)",
        "ID",
    ),
)
D2L, MOODLE, BLACKBOARD, CANVAS = SYSTEMS


class Upload(NamedTuple):
    """What a system's name for a file or a folder tells."""

    system: System
    id: str
    name: str  # of the student. It is empty if the system doesn't give it
    number: str
    order: Order | None
    file: str  # empty for a folder, or for Blackboard's receipt


def read_name(entry: str) -> Upload | None:
    """Return what the name of a file or a folder tells, if one of the systems made it."""
    for system in SYSTEMS:
        found = re.fullmatch(system.pattern, entry)
        if found:
            parts = found.groupdict(default="")
            serial, when = parts.get("serial"), parts.get("when", "")
            order = (int(serial),) if serial else time_of(when)
            name, number = parts.get("name", ""), parts.get("number", "")
            return Upload(system, parts["id"], name, number, order, parts["file"])
    return None


def time_of(text: str) -> Order | None:
    """Return the year, month, day, hour, minute and second in a text, if it can be read."""
    for date in DATES:
        found = re.fullmatch(date + TIME, text.lower())
        month = month_of(found["month"]) if found else None
        if found and month:
            hour = int(found["hour"])
            if found["half"]:
                hour = hour % 12 + (12 if found["half"] == "p" else 0)
            minute, second = int(found["minute"]), int(found["second"] or 0)
            return int(found["year"]), month, int(found["day"]), hour, minute, second
    return None


def month_of(text: str) -> int | None:
    if text.isdecimal():
        return int(text)
    return MONTHS.index(text[:3]) + 1 if text[:3] in MONTHS else None
