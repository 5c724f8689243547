"""Standard output or standard error, as plain text: the same bytes on every platform."""

import errno
import io
import os
import select
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Protocol, TextIO

from dicegames.engine.errors import DiceGamesError, Stopped
from dicegames.render.words import ASCII, TYPESET, Marks

PIPE_WIDTH = 80
USUAL_HEIGHT = 24
READER_GONE = errno.EINVAL if sys.platform == "win32" else errno.EPIPE


class PipeClosed(Stopped):
    """Nobody is reading any more."""


def is_terminal(file: TextIO | None) -> bool:
    if not (file and file.isatty()):
        return False
    if sys.platform == "win32":  # where NUL claims to be one too
        import ctypes
        import msvcrt

        handle = ctypes.c_void_p(msvcrt.get_osfhandle(file.fileno()))
        return bool(ctypes.windll.kernel32.GetConsoleMode(handle, ctypes.byref(ctypes.c_ulong())))
    return True


def at_keyboard() -> bool:
    return is_terminal(sys.stdin)


class Redrawn(Protocol):
    """Lines at the foot of the screen that are still changing."""

    def erase(self) -> None: ...

    def settle(self) -> None: ...


class Outlet:
    def __init__(self, file: TextIO | None, make_room: Callable[[], None], vital: bool) -> None:
        """Only a `vital` one ends the run when it fails: results matter more than commentary."""
        self.make_room, self.vital, self.ascii = make_room, vital, False
        self.watched = is_terminal(file)
        # A screen reader's terminal is watched, but gets the plain lines of a pipe.
        self.terminal = self.watched and os.environ.get("TERM") not in ("dumb", "unknown")
        self.skips_line = False  # the first, which is written in one piece
        self.redrawn: Redrawn | None = None
        if file and not self.watched:
            # Our own layer, which no locale, platform or PYTHONUNBUFFERED can alter.
            file = open(file.fileno(), "w", encoding="utf-8", newline="\n", closefd=False)  # noqa: SIM115
        if isinstance(file, io.TextIOWrapper):
            file.reconfigure(errors="backslashreplace")
        self.file = file

    @property
    def is_file(self) -> bool:
        return bool(self.file and os.path.isfile(self.file.fileno()))

    @property
    def encoding(self) -> str:
        return self.file.encoding if self.file else "utf-8"

    def as_shown(self, text: str) -> str:
        """What the encoding lacks is spelled out, and so takes more room."""
        return text.encode(self.encoding, "backslashreplace").decode(self.encoding)

    def can_show(self, characters: str) -> bool:
        return self.as_shown(characters) == characters and not self.ascii

    @property
    def marks(self) -> Marks:
        return TYPESET if self.can_show("".join(TYPESET)) else ASCII

    @property
    def width(self) -> int:
        if not (self.terminal and self.file):
            return PIPE_WIDTH
        with suppress(ValueError):
            if 0 < (columns := int(os.environ.get("COLUMNS", ""))) < 10_000:
                return columns
        with suppress(OSError):
            return os.get_terminal_size(self.file.fileno()).columns or PIPE_WIDTH
        return PIPE_WIDTH

    @property
    def height(self) -> int:
        with suppress(OSError):
            if self.file:
                return os.get_terminal_size(self.file.fileno()).lines or USUAL_HEIGHT
        return USUAL_HEIGHT

    def write(self, text: str) -> None:
        if self.skips_line and text:
            text, self.skips_line = text.partition("\n")[2], False
        if self.terminal and text:
            self.make_room()
        self.send(text)

    def line(self, text: str) -> None:
        self.write(text + "\n")

    def send(self, data: str | bytes, flush: bool = False) -> None:
        """Write past the progress bar. Bytes are UTF-8, and only for a pipe."""
        try:
            if not self.file:
                raise OSError(0, "it is closed")
            if isinstance(data, str):
                self.file.write(data)
            else:
                self.file.flush()
                self.file.buffer.write(data)
            if flush:
                self.file.flush()
        except OSError as error:
            self._give_up(error)

    def flush(self) -> None:
        if self.file:
            self.send("", flush=True)

    def _give_up(self, error: OSError) -> None:
        if self.file:  # what is still buffered would fail again, noisily, at exit
            nowhere = os.open(os.devnull, os.O_WRONLY)
            os.dup2(nowhere, self.file.fileno())
            os.close(nowhere)
        if not self.vital:
            return
        if error.errno in (errno.EPIPE, READER_GONE):
            raise PipeClosed from None
        raise DiceGamesError(f"can't write to standard output: {error.strerror}") from error

    def check_reader(self) -> None:
        """Notice a closed pipe during a long run that has nothing to write yet."""
        if self.file and not self.watched and sys.platform == "linux":
            poll = select.poll()
            poll.register(self.file, select.POLLERR)
            if poll.poll(0):
                raise PipeClosed
