"""Appending a game's events to its save, which stays locked while the game runs."""

import errno
import os
import sys
from contextlib import suppress
from io import FileIO

from dicegames.engine.errors import DiceGamesError
from dicegames.engine.game import Event
from dicegames.saves.records import json_of_event
from dicegames.saves.text import MAX_FILE_BYTES, MAX_FILE_MIB, SaveText, read_text


class SaveFile:
    """A save that is being written. It has no buffer, so an event is kept before it is shown."""

    def __init__(self, path: str, file: FileIO) -> None:
        self.path = path
        self.file = file
        self.encoding, self.newline = "utf-8", "\n"
        self.size = 0  # in bytes, not counting a last line that was only half written
        self.owed_newline = ""  # a missing line end, owed before the next event

    @classmethod
    def create(cls, path: str) -> "SaveFile":
        """Create and lock a new save. If the file exists, raise `FileExistsError`."""
        save = cls(path, FileIO(path, "x"))
        lock(save.file)
        return save

    @classmethod
    def reopen(cls, path: str) -> tuple["SaveFile", SaveText]:
        """Lock a save, read it, and get ready to go on in its own encoding."""
        try:
            file = FileIO(path, "r+")
        except OSError as error:
            raise DiceGamesError(f"can't open {path} to go on: {error.strerror}") from error
        try:
            if not file.seekable():
                raise DiceGamesError(f"{path} is not a file that a game can be appended to")
            if not lock(file):
                raise DiceGamesError(
                    f"{path} is being played in another window; leave it there first"
                )
            past = read_text(path, file)
        except BaseException:
            file.close()
            raise
        save = cls(path, file)
        save.encoding, save.newline = past.encoding, past.newline
        save.size = len(past.text.encode(past.encoding))
        save.owed_newline = "" if past.text.endswith("\n") else past.newline
        if past.text.endswith("\r"):  # it may have been cut between the halves of "\r\n"
            save.owed_newline = past.newline.removeprefix("\r")
        return save, past

    def append(self, event: Event) -> None:
        """Write an event as the save's next line."""
        data = (self.owed_newline + json_of_event(event) + self.newline).encode(self.encoding)
        if self.size + len(data) > MAX_FILE_BYTES:  # A bigger save could not be read back.
            raise OSError(errno.EFBIG, f"a save holds at most {MAX_FILE_MIB} MiB")
        if self.file.tell() != self.size:
            self.file.seek(self.size)
            self.file.truncate()  # This removes a last line that was only half written.
        written = 0
        while written < len(data):
            written += self.file.write(data[written:])
        self.size += written
        self.owed_newline = ""

    def close(self) -> None:
        """Close the file. An empty one is removed, or it could be mistaken for a save."""
        self.file.close()
        if not self.size:
            os.remove(self.path)


def lock(file: FileIO) -> bool:
    """Lock a file until it is closed or we end. Return False if another process has it."""
    try:
        if sys.platform == "win32":
            import msvcrt

            file.seek(MAX_FILE_BYTES * 2)  # Windows' locks keep readers out, so lock past the end
            try:
                msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
            finally:
                file.seek(0)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        return error.errno not in (errno.EAGAIN, errno.EACCES)  # some file systems have no locks
    return True


def is_free(path: str) -> bool:
    """Return whether a save can be resumed: we may write to it, and no other window has it."""
    with suppress(OSError), FileIO(path, "r+") as file:
        return lock(file)
    return False
