"""Listing the files in a folder or a zip alike, without the clutter that tools leave there."""

import os
import re
import shutil
import unicodedata
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from dicegames.engine.errors import DiceGamesError

CLUTTER = re.compile(
    r"(?i)\..*|__MACOSX|__pycache__|site-packages|node_modules|thumbs\.db|desktop\.ini|.*\.pyc|~\$.*"
)
RESULTS_RECORD = ".dicegames-check.json"  # `--out` leaves it in its folder
# A folder that holds one of these is not a student's work: Python's own files, or our results.
SIGNS_OF_IGNORED_FOLDERS = ("pyvenv.cfg", RESULTS_RECORD)
MAX_FOLDER_DEPTH = 30  # folders within folders
UTF_8_FLAG = 0x800  # in a zip, on a name that says it is UTF-8
LEADS_OUTSIDE = re.compile(r"^/|^\w:|(^|/)\.\.(/|$)")


class Member(NamedTuple):
    """A file in a folder or a zip."""

    parts: tuple[str, ...]  # its path, from the folder that is being looked at
    shown: str  # its whole path, for a message
    size: int = 0
    source: Path | tuple[zipfile.ZipFile, zipfile.ZipInfo] | None = None
    trouble: str = ""  # why it can't be read, if it has no source

    def inside(self) -> "Member":
        """Return the same file, as seen from one folder further in."""
        return self._replace(parts=self.parts[1:])


def members_of_folder(folder: Path, shown: str) -> list[Member]:
    """Return the files under a folder. A link to a folder is followed only at the top."""
    members = []
    waiting: list[tuple[str, ...]] = [()]  # folders to list, as paths from the top, which is ()
    while waiting:
        parts = waiting.pop()
        try:
            entries = list(os.scandir(folder.joinpath(*parts)))
        except OSError as error:
            if not parts:
                raise
            members.append(new_member((*parts, ""), shown, str(error.strerror)))
            continue
        if parts and any(entry.name in SIGNS_OF_IGNORED_FOLDERS for entry in entries):
            continue
        for entry in entries:
            inner = (*parts, entry.name)
            if CLUTTER.fullmatch(entry.name):
                continue
            if os.path.isfile(entry):
                member = new_member(inner, shown)
                members.append(member._replace(size=entry.stat().st_size, source=Path(entry)))
            elif entry.is_dir(follow_symlinks=not parts) and len(inner) < MAX_FOLDER_DEPTH:
                waiting.append(inner)
            else:
                members.append(new_member(inner, shown, "it is a link, or lies too deep to follow"))
        is_empty = all(CLUTTER.fullmatch(entry.name) for entry in entries)
        if is_empty and len(parts) == 1:  # it may be a student's, who must not be lost
            members.append(new_member((*parts, ""), shown))
    return sorted(members, key=lambda member: member.parts)


def new_member(parts: Sequence[str], shown: str, trouble: str = "") -> Member:
    """Return a member with no source yet. A last part of "" stands for a folder itself.

    Accents are joined to their letters, since macOS keeps them apart.
    """
    composed = tuple(unicodedata.normalize("NFC", part) for part in parts)
    return Member(composed, "/".join([shown, *parts]).rstrip("/"), trouble=trouble)


@contextmanager
def members_of_zip(path: Path, shown: str) -> Iterator[list[Member]]:
    """Open a zip, and give its files, which can be read for as long as it stays open."""
    try:
        archive = zipfile.ZipFile(path)
    except Exception as error:  # a damaged zip can raise nearly anything
        raise DiceGamesError(f"can't unpack {shown}: {error}") from error
    with archive:
        names = {info: name_in_zip(info) for info in archive.infolist()}
        for name in names.values():
            if LEADS_OUTSIDE.search(name):
                raise DiceGamesError(f"{shown} is refused: {name} leads outside it")
        ignored = ignored_folders(names.values())
        members = []
        for info, name in names.items():
            parts = [part for part in name.split("/") if part != "."]
            is_clutter = any(CLUTTER.fullmatch(part) for part in parts)
            if not parts or is_clutter or name.startswith(ignored):
                continue
            member = new_member(parts, shown)
            if parts[-1] != "":  # it is a file, as a folder's name ends in a slash
                member = member._replace(size=info.file_size, source=(archive, info))
            members.append(member)
        yield sorted(members, key=lambda member: member.parts)


def ignored_folders(names: Iterable[str]) -> tuple[str, ...]:
    """Return the folders of a zip that are no student's work, each with its closing slash."""
    folders = []
    for name in names:
        folder, _, file = name.rpartition("/")
        if file in SIGNS_OF_IGNORED_FOLDERS:
            folders.append(folder + "/")
    return tuple(folders)


def name_in_zip(info: zipfile.ZipInfo) -> str:
    """Return a member's name. macOS and `zip` write UTF-8 without saying so."""
    name = info.filename
    if not info.flag_bits & UTF_8_FLAG:
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return name.replace("\\", "/")


def path_of(member: Member, scratch: Path) -> Path:
    """Return a path at which a member can be read. One in a zip is unpacked, under a new name."""
    assert member.source
    if isinstance(member.source, Path):
        return member.source
    archive, info = member.source
    path = scratch / os.urandom(12).hex()
    try:
        with archive.open(info) as packed, path.open("wb") as file:
            shutil.copyfileobj(packed, file)
    except Exception as error:  # a damaged zip can raise nearly anything
        cause = "it has a password" if "encrypted" in str(error) else error
        raise DiceGamesError(f"can't unpack {member.shown}: {cause}") from error
    return path
