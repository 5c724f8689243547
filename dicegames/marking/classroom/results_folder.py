"""The folder that `check --out` writes.

Its *record* is a JSON file with a *digest* (a short hash) of each file that `check` wrote. Those
files are *ours*. If the teacher has edited one, it is kept under a new name. A file that isn't ours
is never overwritten. The exception to both rules is `decisions.csv`, which is read and rewritten.
"""

import json
import os
import re
import shutil
from collections.abc import Iterable, Mapping
from contextlib import suppress
from io import FileIO
from itertools import count
from pathlib import Path

from dicegames.engine.errors import DiceGamesError
from dicegames.marking.classroom.assessments import digest_of
from dicegames.marking.classroom.course_file import CourseFile
from dicegames.marking.classroom.decisions import Decisions, read_decisions
from dicegames.marking.classroom.members import RESULTS_LOCK, RESULTS_RECORD
from dicegames.saves.writing import lock

MARKS, DECISIONS, GRADEBOOK = "marks.csv", "decisions.csv", "gradebook.csv"
FEEDBACK, FEEDBACK_ZIP = "feedback", "feedback.zip"
CACHE = ".dicegames-cache"
LAST_DECISIONS = ".dicegames-decisions"  # This is a copy of `decisions.csv` as we last wrote it.
EARLIER_DECISIONS = "earlier decisions.csv"
FORMAT = 3  # This is the version of the layout of the record and of `decisions.csv`.
WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods", ".numbers")
MAX_NAME_LENGTH = 60
RESERVED_NAMES = r"(?i)(con|prn|aux|nul|com\d|lpt\d)\b"  # Windows forbids these file names.


class ResultsFolder:
    """A folder of results. It is locked against other runs until it is closed."""

    def __init__(self, path: str) -> None:
        self.path = Path(path)
        # Each of our files has a digest here, which shows whether the teacher has edited it.
        # After a run that crashed while writing, a file has two: the old one and the new.
        self.written: dict[str, list[str]] = {}
        self.format = FORMAT
        self.course_file: CourseFile | None = None
        self.shared_names: list[str] = []  # Each of these names fitted several gradebook rows.
        try:
            (self.path / FEEDBACK).mkdir(parents=True, exist_ok=True)
            self.lock_file = FileIO(self.path / RESULTS_LOCK, "a")
        except OSError as error:
            raise DiceGamesError(f"can't make {error.filename}: {error.strerror}") from error

    def open(self) -> None:
        """Take the lock, and read the record."""
        if not lock(self.lock_file):
            raise DiceGamesError(f"another check is writing in {self.path}: let it finish first")
        # If the record can't be read, then no file is known to be ours.
        with suppress(OSError, ValueError, LookupError, TypeError, AttributeError):
            record = json.loads((self.path / RESULTS_RECORD).read_bytes())
            self.format = int(record["format"])
            self.course_file = CourseFile(**record["course"]) if "course" in record else None
            self.shared_names = list(record.get("shared_names", []))
            files = record["files"].items()
            self.written = {name: list(digests) for name, digests in files if is_our_name(name)}
        if self.format > FORMAT:
            raise DiceGamesError(f"{self.path} was written by a newer release: upgrade dicegames")

    def close(self) -> None:
        self.lock_file.close()

    def decisions(self) -> Decisions:
        """Return the decisions as they stand in the folder now."""
        path = self.path / DECISIONS
        if not os.path.lexists(path):
            return Decisions()
        decisions = read_decisions(str(path))
        for copy in self.unread_copies():
            if copy.suffix.lower() in WORKBOOKS and copy.stat().st_mtime > path.stat().st_mtime:
                raise DiceGamesError(
                    f"{copy} is newer than {DECISIONS}, which is the only one that is read. "
                    f'Save it as "CSV UTF-8" over {path}, or move it away'
                )
        return decisions

    def last_decisions(self) -> Decisions:
        """Return the decisions as the last run wrote them, or none if that copy is lost."""
        try:
            return read_decisions(str(self.path / LAST_DECISIONS))
        except DiceGamesError:
            return Decisions()

    def unread_copies(self) -> list[Path]:
        """Return the files that look like copies of the decisions, such as `decisions.xlsx`."""
        copies = self.path.glob("[Dd]ecisions*")
        return sorted(path for path in copies if path.name.lower() != DECISIONS and path.exists())

    def read_cache(self) -> bytes:
        try:
            return (self.path / CACHE).read_bytes()
        except OSError:
            return b""

    def write_cache(self, data: bytes) -> None:
        with suppress(OSError):  # Without a cache, the next run only takes longer.
            replace_file(self.path / CACHE, data)

    def check(self, names: Iterable[str]) -> None:
        """Raise an error if any of these files, except `decisions.csv`, exists and isn't ours."""
        for name in names:
            if os.path.lexists(self.path / name) and name not in self.written and name != DECISIONS:
                raise DiceGamesError(
                    f"{self.path / name} is in the way, and check didn't write it: "
                    "move it, or choose another folder for --out"
                )

    def write(self, files: Mapping[str, bytes], copies_last_decisions: bool) -> list[Path]:
        """Write these files and remove our other files. Return the copies kept of edited files."""
        self.check(files)
        digests = {name: [digest_of([data])] for name, data in files.items()}
        try:
            kept = self.keep_edited_files()
            if copies_last_decisions:  # The teacher's sheet has lost rows that the last run wrote.
                kept.append(self.copy_decisions(LAST_DECISIONS))
            # Recording both the old and the new digests first keeps the record true after a crash.
            both = {name: self.written.get(name, []) + new for name, new in digests.items()}
            self.write_record(self.written | both)
            for name, data in files.items():
                replace_file(self.path / name, data)
            shutil.copy(self.path / DECISIONS, self.path / LAST_DECISIONS)
            for name in self.written.keys() - files.keys():
                (self.path / name).unlink(missing_ok=True)
            self.write_record(digests)
        except OSError as error:
            where = error.filename2 or error.filename or self.path
            hint = ". Is it open in another program?" if isinstance(error, PermissionError) else ""
            raise DiceGamesError(f"can't write {where}: {error.strerror}{hint}") from error
        except UnicodeError as error:
            advice = "set PYTHONUTF8=1, so that files can have any student's name"
            raise DiceGamesError(f"can't write {self.path / FEEDBACK}: {advice}") from error
        return kept

    def keep_edited_files(self) -> list[Path]:
        """Move each of our files that was edited to a name like `marks (edited 1).csv`.

        Return the new paths. `decisions.csv` stays, since its edits are carried into the new one.
        """
        edited = [name for name in self.written if self.is_edited(name)]
        kept = [self.put_aside(name) for name in edited if name != DECISIONS]
        # A sheet in format 1 (release 1.0.0) can't show which cells were edited, so keep a copy.
        if self.format == 1 and DECISIONS in edited:
            kept.append(self.copy_decisions(DECISIONS))
        return kept

    def copy_decisions(self, name: str) -> Path:
        return Path(shutil.copy(self.path / name, unused_name(self.path / EARLIER_DECISIONS)))

    def is_edited(self, name: str) -> bool:
        path = self.path / name
        return path.is_file() and digest_of([path.read_bytes()]) not in self.written[name]

    def put_aside(self, name: str) -> Path:
        return (self.path / name).rename(unused_name(self.path / name))

    def write_record(self, files: Mapping[str, list[str]]) -> None:
        record: dict[str, object] = {
            "format": FORMAT,
            "files": files,
            "shared_names": self.shared_names,
        }
        if self.course_file:
            record["course"] = self.course_file._asdict()
        replace_file(self.path / RESULTS_RECORD, json.dumps(record, indent=1).encode())


def unused_name(path: Path) -> Path:
    """Return a name for the teacher's edited copy of a file, which no other file has."""
    others = (path.with_stem(f"{path.stem} (edited {number})") for number in count(1))
    return next(other for other in others if not os.path.lexists(other))


def is_our_name(name: str) -> bool:
    """Return whether a name from the record is one that we could have written."""
    is_feedback = re.fullmatch(rf"{FEEDBACK}/[^/\\]+\.txt", name)
    return name in (MARKS, DECISIONS, GRADEBOOK, FEEDBACK_ZIP) or bool(is_feedback)


def replace_file(path: Path, data: bytes) -> None:
    """Write a file whole or not at all, by way of a temporary file. Its permissions are kept."""
    new = path.with_name(f".{os.urandom(8).hex()}.new")
    try:
        with new.open("xb") as file:
            if path.exists():
                shutil.copymode(path, new)
            file.write(data)
            if path.name == DECISIONS:  # This is the only file that can't be made again.
                file.flush()
                os.fsync(file.fileno())
        new.replace(path)
    finally:
        with suppress(OSError):
            new.unlink()


def feedback_names(labels: Iterable[str]) -> list[str]:
    """Return a different file name for each student. No name can lead out of the folder."""
    names, taken = [], set[str]()
    for label in labels:
        stem = re.sub(r"[^\w ()'-]", "_", label)[:MAX_NAME_LENGTH].strip(" -") or "files"
        stem = f"_{stem}" if re.match(RESERVED_NAMES, stem) else stem
        options = (stem if number == 1 else f"{stem} {number}" for number in count(1))
        stem = next(option for option in options if option.casefold() not in taken)
        taken.add(stem.casefold())
        names.append(f"{FEEDBACK}/{stem}.txt")
    return names
