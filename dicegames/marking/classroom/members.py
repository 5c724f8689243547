"""Listing the files, or *members*, of a folder or a zip in the same way.

The clutter that tools leave, such as `__pycache__` or most of a virtual environment, is left out.
"""

import os
import re
import shutil
import unicodedata
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from dicegames.engine.errors import DiceGamesError
from dicegames.marking.read.source import NUMBERED

CLUTTER = re.compile(
    r"(?i)\.(?!venv$).*|__MACOSX|__pycache__|site-packages|node_modules|thumbs\.db|desktop\.ini"
    r"|.*\.pyc|~\$.*"
)
RESULTS_RECORD, RESULTS_LOCK = ".dicegames-check.json", ".dicegames-lock"  # `--out` writes these.
ENVIRONMENT_FILE = "pyvenv.cfg"  # A folder that holds this is a virtual environment.
# Python puts these in a virtual environment. A file of another name there may be the student's.
PYTHONS_OWN = re.compile(r"(?i)pyvenv\.cfg|cachedir\.tag|lib|lib64|include|share|etc|man")
COMMAND_FOLDERS = ("bin", "Scripts")  # These folders are Python's too, but may hold student work.
MAX_FOLDER_DEPTH = 30
UTF_8_FLAG = 0x800  # A zip sets this on a name that it knows to be UTF-8.
LEADS_OUTSIDE = re.compile(r"^/|^\w:|(^|/)\.\.(/|$)")

Parts = tuple[str, ...]  # This is a path, from the top of a folder or a zip.


class Member(NamedTuple):
    """A file in a folder or a zip. If the last of its `parts` is "", it is a subfolder instead."""

    parts: Parts  # This is the path from the folder being looked at: ("ann", "p4.py").
    shown: str  # This is its whole path, for a message.
    size: int = 0
    source: Path | tuple[zipfile.ZipFile, zipfile.ZipInfo] | None = None
    trouble: str = ""  # If the file can't be read, this says why.

    def inside(self) -> "Member":
        """Return the same file, as seen from one folder further in."""
        return self._replace(parts=self.parts[1:])


class ClutterFilter:
    """Tells students' work from clutter, Python's own files and the results of an earlier check."""

    def __init__(self) -> None:
        self.results: set[Parts] = set()
        self.environments: set[Parts] = set()

    def note(self, path: Parts) -> None:
        """Note whether a file shows that its folder holds our results or a virtual environment."""
        folder, name = path[:-1], path[-1]
        if name in (RESULTS_RECORD, RESULTS_LOCK) and folder:
            self.results.add(folder)
        if name == ENVIRONMENT_FILE or folder[-1:] == (".venv",):
            self.environments.add(folder)

    def keeps(self, path: Parts) -> bool:
        """Return whether a file or a folder may be work. A last part of "" stands for a folder."""
        for depth, name in enumerate(path):
            folder, rest = path[:depth], path[depth + 1 :]
            if CLUTTER.fullmatch(name) or folder in self.results:
                return False
            if folder in self.environments and not is_work_in_environment(name, rest):
                return False
        return True


def is_work_in_environment(name: str, rest: Parts) -> bool:
    """Return whether `name/rest` in a virtual environment may be a student's work.

    "Scripts/p4.py" may be, but "Scripts/activate" and "lib" are Python's own.
    """
    if name in COMMAND_FOLDERS and rest:
        return len(rest) == 1 and bool(re.search(rf"(?i)(?:{NUMBERED}).*\.py$", rest[0]))
    return name != "" and not PYTHONS_OWN.fullmatch(name)


def members_of_folder(folder: Path, shown: str) -> list[Member]:
    """Return all the files under `folder`, and the folders directly in it.

    A link to another folder is followed only if the link is directly in `folder`.
    """
    members, clutter_filter = [], ClutterFilter()
    waiting: list[Parts] = [()]  # These folders are still to be listed. The top is ().
    while waiting:
        parts = waiting.pop()
        try:
            entries = listing_of(folder, parts, clutter_filter)
        except OSError as error:
            if not parts:
                raise
            members.append(new_member((*parts, ""), shown, str(error.strerror)))
            continue
        # A folder at the top may be a student's, who must not be lost even if it holds no work.
        if len(parts) == 1 and clutter_filter.keeps((*parts, "")):
            members.append(new_member((*parts, ""), shown))
        for entry in entries:
            inner = (*parts, entry.name)
            if os.path.isfile(entry):
                member = new_member(inner, shown)
                members.append(member._replace(size=entry.stat().st_size, source=Path(entry)))
            elif entry.is_dir(follow_symlinks=not parts) and len(inner) < MAX_FOLDER_DEPTH:
                waiting.append(inner)
            else:
                members.append(new_member(inner, shown, "it is a link, or lies too deep to follow"))
    return sorted(members, key=lambda member: member.parts)


def listing_of(top: Path, parts: Parts, clutter_filter: ClutterFilter) -> list[os.DirEntry[str]]:
    """List one folder below `top`, without its clutter.

    The filter sees every name first, since one file can show that the whole folder is clutter.
    """
    entries = list(os.scandir(top.joinpath(*parts)))
    for name in ("", *(entry.name for entry in entries)):
        clutter_filter.note((*parts, name))
    return [entry for entry in entries if clutter_filter.keeps((*parts, entry.name))]


def new_member(parts: Sequence[str], shown: str, trouble: str = "") -> Member:
    """Return a member with no source yet. A last part of "" stands for a folder itself.

    macOS stores "ë" as a letter and an accent. They are joined here, so that names compare equal.
    """
    composed = tuple(unicodedata.normalize("NFC", part) for part in parts)
    return Member(composed, "/".join([shown, *parts]).rstrip("/"), trouble=trouble)


@contextmanager
def members_of_zip(path: Path, shown: str) -> Iterator[list[Member]]:
    """Open a zip, and give its files and folders. The files can be read while the zip is open."""
    try:
        archive = zipfile.ZipFile(path)
    except Exception as error:  # A damaged zip can raise nearly anything.
        raise DiceGamesError(f"can't unpack {shown}: {error}") from error
    with archive:
        names = {info: name_in_zip(info) for info in archive.infolist()}
        for name in names.values():
            if LEADS_OUTSIDE.search(name):
                raise DiceGamesError(f"{shown} is refused: {name} leads outside it")
        yield members_of_archive(archive, names, shown)


def members_of_archive(
    archive: zipfile.ZipFile, names: Mapping[zipfile.ZipInfo, str], shown: str
) -> list[Member]:
    """Return a zip's files and folders, without clutter. `names` has each one's path in the zip."""
    paths = {
        info: tuple(part for part in name.split("/") if part != ".") for info, name in names.items()
    }
    paths = {info: path for info, path in paths.items() if path}
    clutter_filter = ClutterFilter()
    for path in paths.values():  # One file can show that its whole folder is clutter.
        clutter_filter.note(path)
    folders = folders_in_zip(paths.values())
    members = [new_member(path, shown) for path in folders if clutter_filter.keeps(path)]
    for info, path in paths.items():
        is_folder = path[-1] == ""  # In a zip, a folder's name ends with "/".
        if not is_folder and clutter_filter.keeps(path):
            member = new_member(path, shown)
            members.append(member._replace(size=info.file_size, source=(archive, info)))
    return sorted(members, key=lambda member: member.parts)


def folders_in_zip(paths: Collection[Parts]) -> set[Parts]:
    """Return the folders that a zip lists, and those at its top, which it may leave unlisted.

    For example, a zip that lists "ann/", or only "ann/p4.py", has the folder ("ann", "").
    """
    listed = {path for path in paths if path[-1] == ""}
    return listed | {(path[0], "") for path in paths if len(path) > 1}


def name_in_zip(info: zipfile.ZipInfo) -> str:
    """Return a member's name, decoded again if it is UTF-8 that the zip didn't flag as such."""
    name = info.filename
    if not info.flag_bits & UTF_8_FLAG:
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return name.replace("\\", "/")


def path_of(member: Member, scratch: Path) -> Path:
    """Return a path at which a member can be read. A zipped file is unpacked into `scratch`."""
    assert member.source
    if isinstance(member.source, Path):
        return member.source
    archive, info = member.source
    path = scratch / os.urandom(12).hex()
    try:
        with archive.open(info) as packed, path.open("wb") as file:
            shutil.copyfileobj(packed, file)
    except Exception as error:  # A damaged zip can raise nearly anything.
        cause = "it has a password" if "encrypted" in str(error) else error
        raise DiceGamesError(f"can't unpack {member.shown}: {cause}") from error
    return path


def checksum_of(member: Member) -> int:
    """Return a number that changes when a member does, without unpacking it."""
    if isinstance(member.source, tuple):
        return member.source[1].CRC
    checksum = 0
    if member.source:
        with suppress(OSError), member.source.open("rb") as file:
            while chunk := file.read(2**20):
                checksum = zlib.crc32(chunk, checksum)
    return checksum


def entries_of(members: Sequence[Member]) -> dict[str, list[Member]]:
    """Group members by the first part of their paths, so that "ann/p4.py" is under "ann"."""
    entries = defaultdict(list)
    for member in members:
        if member.parts[0]:
            entries[member.parts[0]].append(member)
    return entries
