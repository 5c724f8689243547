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
from dicegames.render.words import ASCII, TYPESET, Punctuation

USUAL_WIDTH = 80  # for a pipe, and for a terminal that doesn't tell its size
USUAL_HEIGHT = 24
MAX_WIDTH = 9_999  # a larger $COLUMNS is taken for a mistake
# This is the error from writing to a pipe that nobody reads.
READER_GONE = errno.EINVAL if sys.platform == "win32" else errno.EPIPE


class PipeClosed(Stopped):
    """Nobody is reading any more."""


def is_terminal(file: TextIO | None) -> bool:
    """Return whether this file is a real terminal."""
    if not (file and file.isatty()):
        return False
    if sys.platform == "win32":  # where NUL claims to be one too
        import ctypes
        import msvcrt

        handle = ctypes.c_void_p(msvcrt.get_osfhandle(file.fileno()))
        mode = ctypes.c_ulong()
        # Asking for the mode succeeds only for a console.
        return bool(ctypes.windll.kernel32.GetConsoleMode(handle, ctypes.byref(mode)))
    return True


def at_keyboard() -> bool:
    """Return whether standard input comes from a terminal."""
    return is_terminal(sys.stdin)


class Redrawn(Protocol):
    """Lines at the foot of the screen that are still changing."""

    def draw(self) -> None:
        """Show the lines as they are now."""

    def erase(self) -> None:
        """Take the lines off the screen until they are next drawn."""

    def settle(self) -> None:
        """Leave the lines on the screen for good."""


class Outlet:
    """One output stream: what it can show, how wide it is, and what to do if a write fails."""

    def __init__(self, file: TextIO | None, make_room: Callable[[], None], vital: bool) -> None:
        """Wrap standard output or standard error. The file is None if that stream is closed.

        `make_room` erases the progress bar and any redrawn lines, before a write to a terminal.
        A failed write ends the run only if the stream is `vital`, as results are and notes aren't.
        """
        self.make_room = make_room
        self.vital = vital
        self.ascii = False  # True if the user asked for ASCII only.
        self.is_terminal = is_terminal(file)
        # A "dumb" terminal, as used with a screen reader, gets the same plain lines as a pipe.
        self.can_draw = self.is_terminal and os.environ.get("TERM") not in ("dumb", "unknown")
        self.drops_header = False  # drop the first line of the next write, such as a CSV header
        self.redrawn: Redrawn | None = None
        if file and not self.is_terminal:
            # Open it anew, so that no locale, platform or PYTHONUNBUFFERED can alter the bytes.
            file = open(file.fileno(), "w", encoding="utf-8", newline="\n", closefd=False)  # noqa: SIM115
        if isinstance(file, io.TextIOWrapper):
            file.reconfigure(errors="backslashreplace")
        self.file = file

    @property
    def is_file(self) -> bool:
        """Whether the stream goes to a file on disk, rather than a pipe or a terminal."""
        return bool(self.file and os.path.isfile(self.file.fileno()))

    @property
    def encoding(self) -> str:
        return self.file.encoding if self.file else "utf-8"

    def as_shown(self, text: str) -> str:
        """Return the text as it will appear, with escape codes for what the encoding lacks."""
        return text.encode(self.encoding, "backslashreplace").decode(self.encoding)

    def can_show(self, characters: str) -> bool:
        """Return whether these characters, which are beyond ASCII, may be used."""
        return self.as_shown(characters) == characters and not self.ascii

    @property
    def punctuation(self) -> Punctuation:
        """The typeset punctuation if it can be shown, and otherwise its ASCII form."""
        return TYPESET if self.can_show("".join(TYPESET)) else ASCII

    @property
    def width(self) -> int:
        """The columns to fit text into. On a terminal, $COLUMNS overrides the window's width."""
        if not (self.can_draw and self.file):
            return USUAL_WIDTH
        with suppress(ValueError):
            columns = int(os.environ.get("COLUMNS", ""))
            if 1 <= columns <= MAX_WIDTH:
                return columns
        with suppress(OSError):
            return os.get_terminal_size(self.file.fileno()).columns or USUAL_WIDTH
        return USUAL_WIDTH

    @property
    def height(self) -> int:
        with suppress(OSError):
            if self.file:
                return os.get_terminal_size(self.file.fileno()).lines or USUAL_HEIGHT
        return USUAL_HEIGHT

    def write(self, text: str) -> None:
        """Write text, after erasing any progress bar or redrawn lines that are in its way."""
        if self.drops_header and text:
            _, _, text = text.partition("\n")
            self.drops_header = False
        if self.can_draw and text:
            self.make_room()
        self.send(text)

    def line(self, text: str) -> None:
        """Write text and end the line."""
        self.write(text + "\n")

    def send(self, data: str | bytes, flush: bool = False) -> None:
        """Write without erasing anything first. Bytes must be UTF-8, and skip the text encoder."""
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
        """Discard all output after a failed write, and end the run if the stream is vital."""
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
        if self.file and not self.is_terminal and sys.platform == "linux":
            poll = select.poll()
            poll.register(self.file, select.POLLERR)
            if poll.poll(0):
                raise PipeClosed
