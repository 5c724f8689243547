"""Inside the program's process: the input, output, clock and modules that we set up for it."""

import builtins
import io
import os
import site
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from types import ModuleType
from typing import Any, NoReturn

STDIN, STDOUT, STDERR = 0, 1, 2
SECONDS_BETWEEN_RUNS = 7919.123  # This isn't round, so the time's last digits vary by run.
SECONDS_PER_LOOK = 0.001234  # The clock moves on by this much whenever it is read.


class TypedInput(io.RawIOBase):
    """A fake keyboard for `sys.stdin`. When the program needs input, `next_line` supplies it."""

    name = "<stdin>"

    def __init__(self, next_line: Callable[[], str]) -> None:
        self.next_line = next_line
        self.unread = b""

    def readable(self) -> bool:
        return True

    def fileno(self) -> int:
        return STDIN

    def readinto(self, buffer: Any) -> int:
        if not self.unread:
            self.unread = self.next_line().encode() + b"\n"
        size = min(len(buffer), len(self.unread))
        buffer[:size] = self.unread[:size]
        self.unread = self.unread[size:]
        return size

    def readall(self) -> bytes:
        """Return one line, as if the person had then ended the input."""
        return self.read(io.DEFAULT_BUFFER_SIZE) or b""


def connect_input(next_line: Callable[[], str]) -> None:
    """Make standard input ask `next_line`, even if the program reads it with `open(0)`."""
    original_open, original_read = builtins.open, os.read

    def open_file(file: Any, mode: str = "r", *more: Any, **named: Any) -> Any:
        if file not in (STDIN, "/dev/stdin"):
            return original_open(file, mode, *more, **named)
        binary = io.BufferedReader(TypedInput(next_line))
        return binary if "b" in mode else io.TextIOWrapper(binary, "utf-8")

    def read(descriptor: int, size: int) -> bytes:
        if descriptor == STDIN:
            return TypedInput(next_line).readall()
        return original_read(descriptor, size)

    vars(builtins)["open"] = vars(io)["open"] = open_file
    vars(os)["read"] = read
    vars(sys)["stdin"] = vars(sys)["__stdin__"] = open_file(STDIN)


def connect_output(path: str) -> None:
    """Send standard output and errors to one file, in the order that a screen would show them."""
    with open(path, "wb") as file:
        os.dup2(file.fileno(), STDOUT)
        os.dup2(file.fileno(), STDERR)
    binary = io.BufferedWriter(io.FileIO(STDOUT, "w", closefd=False))
    stream = io.TextIOWrapper(binary, "utf-8", "backslashreplace", newline="\n")
    for name in ("stdout", "stderr", "__stdout__", "__stderr__"):
        vars(sys)[name] = stream
    vars(os)["get_terminal_size"] = lambda descriptor=STDOUT: os.terminal_size((80, 24))


def flush_output() -> None:
    """Write out whatever the program has printed that is still waiting in a buffer."""
    for stream in (sys.stdout, sys.__stdout__):
        with suppress(Exception):  # The program may have closed or replaced the stream.
            if stream:
                stream.flush()


def bytes_printed() -> int:
    """Return how much the program has printed so far."""
    flush_output()
    return os.lseek(STDOUT, 0, os.SEEK_CUR)


def skip_waits(seed: int) -> None:
    """Give the program a fake clock. `time.sleep(5)` returns at once, and adds 5 to `time.time()`.

    `os.system` does nothing, since students mostly use it to clear the screen or to pause.
    """
    now = 1_700_000_000 + seed * SECONDS_BETWEEN_RUNS  # The seed sets the clock, from 2023 on.

    def sleep(seconds: float, /) -> None:
        nonlocal now
        if seconds < 0:  # The real `sleep` raises this error too.
            raise ValueError("sleep length must be non-negative")
        now += seconds

    def look() -> float:
        sleep(SECONDS_PER_LOOK)
        return now

    vars(time).update(sleep=sleep, time=look)
    vars(os)["system"] = lambda command: 0


def move_home(home: str) -> None:
    """Give the program a home folder of its own, so that what it saves there is thrown away."""
    os.environ["PYTHONUSERBASE"] = site.getuserbase()  # Modules in the real home must still import.
    for name in ("HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA", "TMPDIR", "TEMP", "TMP"):
        os.environ[name] = home


def import_from(folder: str) -> None:
    """Make imports look in the student's folder first, even for modules that we have loaded.

    As in plain Python, a file there can't hide a module that is built into the interpreter.
    """
    sys.path.insert(0, folder)
    for file in os.listdir(folder):
        name = file.removesuffix(".py")
        spec = getattr(sys.modules.get(name), "__spec__", None)
        if file.endswith(".py") and spec and spec.origin not in ("built-in", "frozen"):
            del sys.modules[name]


class MissingModule(ModuleType):
    """A stub for a module that isn't installed. Importing the stub works, and calling it fails."""

    __all__ = ()
    __path__ = []  # noqa: RUF012  (a path makes this a package, whose parts can be stubs too)

    def __getattr__(self, name: str) -> "MissingModule":
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __call__(self, *arguments: object, **named: object) -> NoReturn:
        raise ModuleNotFoundError(f"No module named {self.__name__!r}")

    def __str__(self) -> str:
        self()
