"""The scratch copy of a student's files, which is put back as it was after every run."""

import errno
import os
import shutil
import stat
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import gettempdir, mkdtemp

from dicegames.engine.errors import DiceGamesError

MAX_NEW_FILES = 200  # One run may make this many files and folders.
DISK_FULL_ERRORS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def disk_full() -> DiceGamesError:
    """Return the error that ends all marking, since any file may have been cut short."""
    advice = "free some space there, or set TMPDIR to a folder on another disk"
    return DiceGamesError(f"the disk of the temporary folder {gettempdir()} is full: {advice}")


class Workspace:
    """A folder that holds a copy of a student's files."""

    def __init__(self, files: Mapping[str, Path], root: Path) -> None:
        """`files` are the originals, by the names that the program knows them by."""
        self.files = files
        self.root = root
        self.folder = root / "work"  # This is inside `root`, so changes to `..` are undone too.
        self.home = root / "home"
        self.copy_files()

    def copy_files(self) -> None:
        self.home.mkdir(parents=True, exist_ok=True)
        for name, original in self.files.items():
            try:
                (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(original, self.folder / name)
            except OSError as error:
                if error.errno in DISK_FULL_ERRORS:
                    raise disk_full() from error
                # Remove any half-made copy. A program that needs the file is then marked `unsure`.
                with suppress(OSError):
                    (self.folder / name).unlink()
        self.listing = listing_of(self.root, most=None)

    def restore(self) -> bool:
        """Undo whatever a run did to the files. Return whether the run made too many files."""
        most = len(self.listing) + MAX_NEW_FILES
        listing = listing_of(self.root, most)
        if listing != self.listing:
            empty_folder(self.root)
            self.copy_files()
        return len(listing) > most


def listing_of(root: Path, most: int | None) -> dict[str, tuple[int, int]]:
    """Return each path under a folder, with its size and time of change. Stop once past `most`."""
    listing: dict[str, tuple[int, int]] = {}
    folders = [str(root)]
    while folders and (most is None or len(listing) <= most):
        with suppress(OSError), os.scandir(folders.pop()) as entries:
            for entry in entries:
                details = entry.stat(follow_symlinks=False)
                is_folder = stat.S_ISDIR(details.st_mode)
                if is_folder:
                    listing[entry.path] = (0, 0)  # A folder's own size and time don't matter.
                    folders.append(entry.path)
                else:
                    listing[entry.path] = (details.st_size, details.st_mtime_ns)
    return listing


def empty_folder(top: Path) -> None:
    """Remove all that can be removed from a folder.

    `shutil.rmtree` fails on folders that are a thousand deep. So here each folder's contents are
    moved up to the top, and removed from there.
    """
    waiting = entries_in(top)
    while waiting:
        path = waiting.pop()
        with suppress(OSError):
            if path.is_symlink() or not path.is_dir():
                path.unlink()
                continue
            path.chmod(stat.S_IRWXU)
            for inner in entries_in(path):
                waiting.append(inner.rename(top / os.urandom(8).hex()))
            path.rmdir()


def entries_in(folder: Path) -> list[Path]:
    """Return what a folder holds, or nothing if it has gone."""
    try:
        return list(folder.iterdir())
    except OSError:
        return []


@contextmanager
def scratch_folder(parent: Path | None = None) -> Iterator[Path]:
    """Make a temporary folder, and afterwards remove it, whatever has been put in it."""
    folder = Path(mkdtemp(prefix="dicegames-", dir=parent)).resolve()
    try:
        yield folder
    finally:
        empty_folder(folder)
        with suppress(OSError):
            folder.rmdir()
