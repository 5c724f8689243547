"""A class's files: whose each is, and what lies beside it. Nothing here changes them."""

import os
import re
import time
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path, PurePosixPath
from tempfile import mkdtemp
from typing import NamedTuple

from dicegames.engine.errors import DiceGamesError

# As D2L names a download: 13394-80551 - NAME - Mar 29, 2018 1205 PM - p4.py
D2L = re.compile(r"\d+-\d+ - (.+?) - (\w+ \d+, \d{4} [\d:_]+ ?[AP]M)(?: - (.+))?")
CLUTTER = re.compile(r"\..*|__MACOSX|__pycache__|venv|env|site-packages|node_modules")
MAX_UNPACKED = 2**30
MAX_COMPANION_BYTES = 2**20
MAX_COMPANIONS = 300


class Submission(NamedTuple):
    student: str | None
    file: str  # as it is shown
    path: Path
    name: str  # as the student saved it
    beside: dict[str, Path]  # by name, itself included


class Found(NamedTuple):
    file: str
    path: Path
    name: PurePosixPath  # within the student's own folder


class Gatherer:
    def __init__(self, scratch: Path) -> None:
        self.scratch, self.room = scratch, MAX_UNPACKED
        self.students: list[str] = []  # even those who handed in no program
        self.unopened: list[tuple[str, str, str]] = []  # a student, their zip, and why

    def lone_file(self, typed: str) -> Submission:
        """It may lie among thousands, so only Python files and what it names go with it."""
        path = Path(typed)
        student, _, name = owner_of(path.name)
        beside: dict[str, Path] = {}
        if is_program(PurePosixPath(name)):
            with path.open("rb") as file:
                named = set(re.findall(r"\w+", file.read(MAX_COMPANION_BYTES).decode("latin-1")))
            for neighbour in path.parent.iterdir():
                owner, _, own_name = owner_of(neighbour.name)
                if neighbour.name in named and neighbour.is_dir():
                    inside = islice(walk(neighbour), MAX_COMPANIONS)
                    beside |= {file.relative_to(path.parent).as_posix(): file for file in inside}
                elif owner == student and (
                    own_name.endswith(".py") or Path(own_name).stem in named
                ):
                    beside[own_name] = neighbour
            beside = dict(sorted(beside.items(), key=lambda item: Path(item[0]).stem not in named))
        return Submission(
            student, typed.replace(os.sep, "/"), path, name, companions(beside) | {name: path}
        )

    def whole_class(self, typed: str) -> list[Submission]:
        root, shown = Path(typed), typed.replace(os.sep, "/").rstrip("/")
        owner = Path(os.path.abspath(typed)).name.removesuffix(".zip")  # of any loose files
        if not root.is_dir():
            root = self.unpacked(root, shown)
            inside = entries_of(root)  # a zip of a folder holds that folder, with the class in it
            if len(inside) == 1 and inside[0].is_dir() and not D2L.fullmatch(inside[0].name):
                root, owner, shown = inside[0], inside[0].name, f"{shown}/{inside[0].name}"
        by_student: dict[str, dict[PurePosixPath, Found]] = defaultdict(dict)
        for entry in entries_of(root):
            student, _, name = owner_of(entry.name)
            if entry.is_dir() or name.lower().endswith(".zip"):
                student = student or name.removesuffix(".zip")
            for found in self.files_in(entry, f"{shown}/{entry.name}", name, student or owner):
                by_student[student or owner][found.name] = found
            self.students += [student] if student else []
        programs = [program for each in by_student.items() for program in programs_of(*each)]
        self.students += [program.student for program in programs if program.student]
        return sorted(programs, key=lambda program: str(program.student).casefold())

    def files_in(self, entry: Path, shown: str, name: str, student: str) -> Iterator[Found]:
        if entry.is_dir():
            for path in walk(entry):
                inner = path.relative_to(entry).as_posix()
                yield from self.files_in(path, f"{shown}/{inner}", inner, student)
        elif name.lower().endswith(".zip") and shown.lower().count(".zip") < 4:
            try:
                yield from self.files_in(self.unpacked(entry, shown), shown, name, student)
            except DiceGamesError as error:
                self.unopened.append((student, shown, str(error)))
        elif entry.is_file():
            yield Found(shown, entry, PurePosixPath(name))

    def unpacked(self, archive: Path, shown: str) -> Path:
        folder = Path(mkdtemp(dir=self.scratch))
        try:
            with zipfile.ZipFile(archive) as zipped:
                members = zipped.infolist()
                for member in members:
                    member.filename = member.filename.replace("\\", "/")
                    if re.search(r"^/|^\w:|(^|/)\.\.(/|$)", member.filename):
                        raise DiceGamesError(
                            f"{shown} is refused: {member.filename} leads outside it"
                        )
                if (size := sum(member.file_size for member in members)) > self.room:
                    raise DiceGamesError(
                        f"{shown} is refused: it unpacks to over {MAX_UNPACKED >> 30} GiB"
                    )
                self.room -= size
                needed = (
                    m
                    for m in members
                    if m.file_size <= MAX_COMPANION_BYTES
                    or m.filename.lower().endswith((".py", ".zip"))
                )
                zipped.extractall(folder, needed)
        except (
            zipfile.BadZipFile,
            zlib.error,
            RuntimeError,
            EOFError,
            ValueError,
            OSError,
        ) as error:
            cause = "it has a password" if "encrypted" in str(error) else error
            raise DiceGamesError(f"can't unpack {shown}: {cause}") from error
        return folder


def owner_of(name: str) -> tuple[str | None, tuple[int, ...], str]:
    """The student, the time and the file's own name, from a name that D2L may have made."""
    if not (parts := D2L.fullmatch(name)):
        return None, (), name
    when: tuple[int, ...] = ()
    with suppress(ValueError):
        when = time.strptime(re.sub(r"[:_]| (?=[AP]M)", "", parts[2]), "%b %d, %Y %I%M%p")[:5]
    return parts[1], when, parts[3] or name


def entries_of(folder: Path) -> list[Path]:
    """In order of upload, so that a later copy of a file replaces an earlier one."""
    entries = (path for path in folder.iterdir() if not CLUTTER.fullmatch(path.name))
    return sorted(entries, key=lambda path: (owner_of(path.name)[1], path.name))


def walk(folder: Path) -> Iterator[Path]:
    for parent, folders, files in os.walk(folder):
        folders[:] = sorted(name for name in folders if not CLUTTER.fullmatch(name))
        yield from (Path(parent, name) for name in sorted(files) if not CLUTTER.fullmatch(name))


def is_program(name: PurePosixPath) -> bool:
    return name.suffix.lower() == ".py" and name.stem != "__init__"


def companions(files: dict[str, Path]) -> dict[str, Path]:
    small = (
        item
        for item in files.items()
        if item[1].is_file() and item[1].stat().st_size <= MAX_COMPANION_BYTES
    )
    return dict(islice(small, MAX_COMPANIONS))


def programs_of(student: str, files: dict[PurePosixPath, Found]) -> Iterator[Submission]:
    for name in sorted(filter(is_program, files)):
        file, path, _ = files[name]
        near = sorted(
            (n for n in files if n.is_relative_to(name.parent)), key=lambda n: n.suffix != ".py"
        )
        beside = companions({str(n.relative_to(name.parent)): files[n].path for n in near})
        yield Submission(student, file, path, name.name, beside | {name.name: path})
