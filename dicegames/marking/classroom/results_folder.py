"""The folder that `--out` writes. It records what was written, so that nothing is lost."""

import json
import os
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path

from dicegames.engine.errors import DiceGamesError
from dicegames.marking.classroom.decisions import Decisions, read_decisions
from dicegames.marking.classroom.marks import digest_of
from dicegames.marking.classroom.members import RESULTS_RECORD
from dicegames.marking.problems import Course

MARKS, DECISIONS, GRADEBOOK = "marks.csv", "decisions.csv", "gradebook.csv"
FEEDBACK = "feedback"
FORMAT = 1  # of the record, and of the list of decisions beside it
MAX_NAME_LENGTH = 60  # characters
DEVICES = r"(?i)(con|prn|aux|nul|com\d|lpt\d)\b"  # names that Windows keeps for itself


class ResultsFolder:
    def __init__(self, path: str, course: Course) -> None:
        self.path = Path(path)
        self.course = course
        self.written = self.read_record()  # the digests that each file may have, if we wrote it

    def read_record(self) -> dict[str, list[str]]:
        try:
            record = json.loads((self.path / RESULTS_RECORD).read_bytes())
            files = {str(name): list(digests) for name, digests in record["files"].items()}
            is_newer = record["format"] > FORMAT
        except (OSError, ValueError, LookupError, TypeError, AttributeError):
            return {}  # then no file here is known to be ours, and none will be overwritten
        if is_newer:
            raise DiceGamesError(f"{self.path} was written by a newer release: upgrade dicegames")
        return {name: digests for name, digests in files.items() if is_our_name(name)}

    def decisions(self) -> Decisions:
        """Return the decisions as they stand in the folder now."""
        path = self.path / DECISIONS
        return read_decisions(str(path), self.course) if os.path.lexists(path) else Decisions()

    def check(self, names: Iterable[str]) -> None:
        """Make the folder, and raise an error if any of these files is there and isn't ours."""
        try:
            (self.path / FEEDBACK).mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise DiceGamesError(
                f"can't make the folder {error.filename}: {error.strerror}"
            ) from error
        for name in names:
            if os.path.lexists(self.path / name) and name not in self.written and name != DECISIONS:
                raise DiceGamesError(
                    f"{self.path / name} is in the way, and check didn't write it: "
                    "move it, or choose another folder for --out"
                )

    def write(self, files: Mapping[str, bytes]) -> list[Path]:
        """Write these files, and remove those of ours that are no longer wanted.

        One of ours that has been edited is kept under another name. Return those new names.
        The list of decisions is meant to be edited, and its edits are in the new one.
        """
        self.check(files)
        digests = {name: [digest_of([data])] for name, data in files.items()}
        try:
            kept = [self.put_aside(name) for name in self.written if self.is_edited(name)]
            # The record comes first, with old and new, so it is true wherever a crash falls.
            both = {name: self.written.get(name, []) + new for name, new in digests.items()}
            self.write_record(self.written | both)
            for name, data in files.items():
                replace_file(self.path / name, data)
            for name in self.written.keys() - files.keys():
                (self.path / name).unlink(missing_ok=True)
            self.write_record(digests)
        except OSError as error:
            where = error.filename2 or error.filename or self.path
            hint = ". Is it open in another program?" if isinstance(error, PermissionError) else ""
            raise DiceGamesError(f"can't write {where}: {error.strerror}{hint}") from error
        return kept

    def is_edited(self, name: str) -> bool:
        path = self.path / name
        is_changed = path.is_file() and digest_of([path.read_bytes()]) not in self.written[name]
        return is_changed and name != DECISIONS

    def put_aside(self, name: str) -> Path:
        path = self.path / name
        others = (path.with_stem(f"{path.stem} (edited {number})") for number in count(1))
        return path.rename(next(other for other in others if not os.path.lexists(other)))

    def write_record(self, files: Mapping[str, list[str]]) -> None:
        record = json.dumps({"format": FORMAT, "files": files}, indent=1)
        replace_file(self.path / RESULTS_RECORD, record.encode())


def is_our_name(name: str) -> bool:
    """Return whether a name from the record is one that we could have written."""
    is_feedback = re.fullmatch(rf"{FEEDBACK}/[^/\\]+\.txt", name)
    return name in (MARKS, DECISIONS, GRADEBOOK) or bool(is_feedback)


def replace_file(path: Path, data: bytes) -> None:
    """Write a file whole or not at all, by way of a new file beside it."""
    new = path.with_name(f".{os.urandom(8).hex()}.new")
    try:
        with new.open("xb") as file:
            file.write(data)
            if path.name == DECISIONS:  # the only one that can't be made again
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
        stem = f"_{stem}" if re.match(DEVICES, stem) else stem
        options = (stem if number == 1 else f"{stem} {number}" for number in count(1))
        stem = next(option for option in options if option.casefold() not in taken)
        taken.add(stem.casefold())
        names.append(f"{FEEDBACK}/{stem}.txt")
    return names
