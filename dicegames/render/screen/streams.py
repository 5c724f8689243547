"""Standard output and standard error: exact bytes for a pipe, and Rich only for a terminal."""

import io
import os
import select
import sys
import time
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple, TextIO

from dicegames.engine.errors import DiceGamesError, Stopped, printable

if TYPE_CHECKING:
    from dicegames.render.screen.terminal import Terminal

PIPE_WIDTH = 80
BAR_DELAY = 1.0  # seconds
BAR_INTERVAL = 0.1


class PipeClosed(Stopped):
    """Nobody is reading any more."""


class Marks(NamedTuple):
    """The assignments' punctuation. It is chosen per line, so that a name is never altered."""

    dash: str
    apostrophe: str
    ellipsis: str


TYPESET = Marks("–", "’", "…")
ASCII = Marks("-", "'", "...")


def at_keyboard() -> bool:
    return bool(sys.stdin and sys.stdin.isatty())


class Stream:
    def __init__(self, file: TextIO | None, screen: "Screen") -> None:
        self.screen = screen
        self.terminal = bool(file and file.isatty())
        if file and not self.terminal:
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
        return self.as_shown(characters) == characters and not self.screen.ascii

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

    @cached_property
    def rich(self) -> "Terminal":
        from dicegames.render.screen.terminal import Terminal

        return Terminal(self)

    def write(self, text: str) -> None:
        if self.terminal and text:
            self.screen.hide_bar()
        self.send(text)

    def line(self, text: str) -> None:
        self.write(text + "\n")

    def say(self, text: str, style: str = "") -> None:
        """A sentence: styled and wrapped on a terminal, and one plain line anywhere else."""
        if self.terminal:
            self.rich.say(text, style)
        else:
            self.line(text)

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
        if self is self.screen.err:
            return  # the results matter more than the commentary
        if isinstance(error, BrokenPipeError):
            raise PipeClosed from None
        raise DiceGamesError(f"can't write to standard output: {error.strerror}") from error

    def check_reader(self) -> None:
        """Notice a closed pipe during a long run that has nothing to write yet."""
        if self.file and not self.terminal and sys.platform == "linux":
            poll = select.poll()
            poll.register(self.file, select.POLLERR)
            if poll.poll(0):
                raise PipeClosed


class Screen:
    """Both output streams, and the progress bar that must stay out of their way."""

    def __init__(self) -> None:
        self.ascii = False
        self.out = Stream(sys.stdout, self)
        self.err = Stream(sys.stderr, self)
        self._next_tick: float | None = None
        self._task = ("", 0.0, 0.0)  # its name, and when and how far along it was first seen
        self._bar_shown = False

    def note(self, text: str, style: str = "") -> None:
        """Tell the user something on standard error, after all that came before it."""
        self.out.flush()
        self.err.say(printable(text), style)
        self.err.flush()

    def error(self, text: str) -> None:
        with suppress(DiceGamesError, PipeClosed):
            self.out.flush()
        self._unbroken(("Error:", "bad"), (printable(text), ""))

    def suggest(self, purpose: str, command: str) -> None:
        self.out.flush()
        if self.err.terminal and len(f"{purpose} {command}") > self.err.width:
            self.err.say(purpose, "aside")
            self._unbroken((command, "bold"))
        else:
            self._unbroken((purpose, "aside"), (command, "bold"))

    def _unbroken(self, *parts: tuple[str, str]) -> None:
        """Styled pieces of one line that is never wrapped, so that a path in it can be copied."""
        if self.err.terminal:
            self.err.rich.unbroken(parts)
        else:
            self.err.line(" ".join(text for text, _ in parts))
        self.err.flush()

    def progress(self, task: str, done: float) -> None:
        """Show a bar once a second has passed with nothing new on the terminal."""
        now = time.monotonic()
        if self._next_tick is None:
            self._next_tick = now + BAR_DELAY
        if task != self._task[0] or done < self._task[2]:
            self._task = task, now, done
        if now < self._next_tick:
            return
        self._next_tick = now + BAR_INTERVAL
        self.out.check_reader()
        if self.err.terminal and done < 1:
            _, since, was_done = self._task
            left = (now - since) * (1 - done) / (done - was_done) if done > was_done else None
            self._bar_shown = True
            self.err.send(self.err.rich.progress_line(task, done, left), flush=True)

    def hide_bar(self) -> None:
        self._next_tick = None
        if self._bar_shown:
            self._bar_shown = False
            self.err.send("\r" + " " * (self.err.width - 1) + "\r", flush=True)
