"""How learning systems, such as Canvas, name students' files, and what those names tell."""

import re
from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
NO_DASH = r"(?:(?! - ).)*"  # This is any text up to the next " - ".
DATES = (
    r"(?P<month>[a-z]+)\W+(?P<day>\d\d?)\W+(?P<year>\d{4})",  # Mar 29, 2018
    r"(?P<day>\d\d?)\W+(?P<month>[a-z]+)\W+(?P<year>\d{4})",  # 29 March 2018
    r"(?P<year>\d{4})-(?P<month>\d\d)-(?P<day>\d\d)",
)
# This fits "115 PM", "1:15 p.m.", "1315" and "21-26-03".
TIME = (
    r"\D+(?P<hour>\d\d?)[\W_]?(?P<minute>\d\d)(?:[\W_](?P<second>\d\d))?"
    r"\W*(?:(?P<half>[ap])\.?m\.?)?"
)
# Canvas ends a name with a serial number and the file. Text typed into Canvas has no serial number.
CANVAS_ENDING = r"(?:(?P<serial>\d{4,})_|(?=(?:text|link)\.html$)))(?P<file>.+)"

Order = tuple[int, ...]  # This is an upload's time or serial number. Later ones are greater.


class System(NamedTuple):
    """A learning system."""

    name: str
    # Each pattern finds the student's `id`, and the `file` as the student named it. Some find the
    # student's `name` and `number`, the upload's time (`when`) or `serial` number, and `late`.
    # `start` is the part that the name of a feedback file must share.
    patterns: tuple[str, ...]
    # This is the header of the column of ids in the system's export, if its language is English.
    id_header: str
    # A feedback file's name starts like this, with the `start` part in place of "{}".
    # This is "" if feedback files can't be uploaded to the system.
    feedback_start: str


SYSTEMS = (
    # 13394-80551 - Ann Roe - Mar 29, 2018 115 PM - p4.py
    System(
        "D2L",
        (
            r"(?P<start>(?P<id>\d+)-\d+ - (?:(?P<number>[A-Za-z]{0,2}\d+)[ _-]+)?(?P<name>.+?)"
            rf" ?- (?P<when>{NO_DASH}\d{{4}}{NO_DASH}))(?: - (?P<file>.+))?",
        ),
        "OrgDefinedId",
        "{} - ",
    ),
    # Ann Roe_5001_assignsubmission_file_p4.py
    System(
        "Moodle",
        (
            r"(?P<start>(?P<name>.+?)_(?P<id>\d+))_assignsubmission_(?:file|onlinetext)_?(?P<file>.+)?",
        ),
        "Identifier",
        "{}_assignsubmission_file_",
    ),
    # Pig_aroe1_attempt_2024-09-24-21-26-03_p4.py. Its `id` starts with the assignment's title.
    System(
        "Blackboard",
        (r"(?P<id>.+?_.+?)_attempt_(?P<when>\d{4}(?:-\d\d){5})(?:_(?P<file>.+)|\.txt)",),
        "Username",
        "",
    ),
    # LATE_anon_Zx9Qw_77002_p4.py, where the names are hidden, or roeann_LATE_4101_77002_p4-1.py
    System(
        "Canvas",
        (
            r"(?P<start>(?P<late>LATE_)?(?P<name>anon)_(?P<id>[A-Za-z0-9]{5})_" + CANVAS_ENDING,
            r"(?P<start>(?P<name>|\D.*?)_(?P<late>(?i:late)_)?(?P<id>\d+)_" + CANVAS_ENDING,
        ),
        "ID",
        "{}",
    ),
)
D2L, MOODLE, BLACKBOARD, CANVAS = SYSTEMS


class Upload(NamedTuple):
    """What a system's name for a file or a folder tells."""

    system: System
    id: str
    name: str  # This is the student's name, and is empty if the system doesn't give it.
    number: str  # This is the student number, which only some schools' D2L gives.
    order: Order | None
    file: str  # This is empty for a folder, and for the receipt that Blackboard adds.
    time: str  # This is written as "2026-10-02 09:00", and is empty if it isn't known.
    is_late: bool
    feedback_prefix: str  # A feedback file's name must start with this. "" means none can be sent.


def upload_named(entry: str) -> Upload | None:
    """Return what the name of a file or a folder tells, or None if no system chose that name."""
    for system in SYSTEMS:
        for pattern in system.patterns:
            if found := re.fullmatch(pattern, entry):
                return upload_of(system, defaultdict(str, found.groupdict(default="")))
    return None


def upload_of(system: System, parts: Mapping[str, str]) -> Upload:
    """Return the upload for the parts of a name that one of a system's patterns found."""
    time = time_of(parts["when"])
    address = system.feedback_start.format(parts["start"])
    if system is D2L and not parts["file"]:  # D2L gave a folder, so feedback goes back in a folder.
        address = parts["start"] + "/"
    if system is CANVAS and not parts["serial"]:  # Canvas needs the serial number for feedback.
        address = ""
    return Upload(
        system,
        parts["id"],
        parts["name"],
        parts["number"],
        order=(int(parts["serial"]),) if parts["serial"] else time,
        file=parts["file"],
        time="{}-{:02}-{:02} {:02}:{:02}".format(*time) if time else "",
        is_late=parts["late"] != "",
        feedback_prefix=address,
    )


def time_of(text: str) -> Order | None:
    """Return the year, month, day, hour, minute and second in a text, if it can be read.

    >>> time_of("Mar 29, 2018 115 PM")
    (2018, 3, 29, 13, 15, 0)
    """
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
