"""Whether a folder holds one student's work, or is a *section* that holds several students.

This is asked only of folders that no learning system, such as Canvas, has named. A folder's
*members* are all the files under it.
"""

import re
from collections import Counter
from collections.abc import Sequence

from dicegames.marking.classroom.layouts import CANVAS, upload_named
from dicegames.marking.classroom.members import Member, entries_of
from dicegames.marking.classroom.students import own_name
from dicegames.marking.problems import PROBLEMS
from dicegames.marking.read.source import NUMBERED, number_in_name

# This fits the name of a folder that holds students, such as "Section B" or "L01".
SECTION = re.compile(
    r"(?i)(sec|section|lab|tut|tutorial|group|class|[lt])[ _-]?(\d+|\b[a-z])|sec(tion)?_?[a-z]"
)
LATE_WORK = re.compile(r"(?i)late\b.*|resub.*|e-?mail.*")  # These folders hold students too.
# This fits the name of a folder inside a student's own, such as "problem 4" or "final".
ONE_STUDENTS_FOLDER = re.compile(
    rf"(?i)^(?:{NUMBERED})"
    r"|\b(?:old|new|final|draft|backup|copy|src|(?:v|version|attempt|try) ?\d)\b"
)
EDITORS_FILE_NAME = "main.py"  # Some editors save each program as this, in a folder of its own.


def is_section(name: str, members: Sequence[Member], is_among_students: bool) -> bool:
    """Return whether a folder holds several students, and not one student's work."""
    has_section_name = bool(SECTION.fullmatch(name) or LATE_WORK.fullmatch(name))
    if holds_uploads(members, has_section_name):
        return True
    entries = entries_of(members)
    if not entries or has_own_program(members):  # An example is "ann/p4.py".
        return False
    if any(ONE_STUDENTS_FOLDER.search(entry) for entry in entries):  # as in "ann/final/p4.py"
        return False
    return has_section_name or subfolders_repeat_programs(members, is_among_students)


def holds_uploads(members: Sequence[Member], has_section_name: bool) -> bool:
    """Return whether a system surely named a folder's files, as in "roeann_4101_77001_p4.py"."""
    uploads = [
        each for member in members for part in member.parts[:2] if (each := upload_named(part))
    ]
    if any(each.system is not CANVAS or each.name == "anon" for each in uploads):
        return True
    # A student's own "cpsc_231_2026_p2.py" looks like a name from Canvas, so more proof is needed.
    return len({each.name for each in uploads}) > 1 or (bool(uploads) and has_section_name)


def subfolders_repeat_programs(members: Sequence[Member], is_among_students: bool) -> bool:
    """Return whether subfolders hold the same programs, as "ann/p4.py" and "bob/p4.py" do."""
    programs = {(each.parts[0], problem_or_name(each)) for each in members if problem_or_name(each)}
    counts = Counter(program for _, program in programs)
    repeated = {program for program, count in counts.items() if count > 1}
    if repeated & PROBLEMS.keys() or max(counts.values(), default=0) > len(PROBLEMS):
        return True
    # A name with no number proves less: one student may have "roll/game.py" and "turn/game.py".
    return bool(repeated - {EDITORS_FILE_NAME}) and not is_among_students


def has_own_program(members: Sequence[Member]) -> bool:
    """Return whether a folder has a program directly inside it, and not just in a subfolder."""
    return any(len(member.parts) == 1 and problem_or_name(member) for member in members)


def problem_or_name(member: Member) -> str | None:
    """Return "4" for "p4.py", "game.py" for "game.py", and None for a file that is no program."""
    name = own_name(member.parts[-1:]) if member.parts[-1] else None
    if name is None or name.suffix != ".py" or name.stem == "__init__":
        return None
    return number_in_name(name.name) or name.name
