"""A terminal's keys, one at a time and unechoed, with the terminal put back however we leave."""

import os
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

if sys.platform == "win32":
    import msvcrt

    @contextmanager
    def single_keys(redraw: Callable[[], None]) -> Iterator[None]:
        yield

    def next_key(seconds: float | None = None) -> str | None:
        began = time.monotonic()
        while not msvcrt.kbhit():  # polled, since Ctrl-C can't interrupt a read
            if seconds is not None and time.monotonic() - began >= seconds:
                return None
            time.sleep(0.01)
        if (key := msvcrt.getwch()) in "\0\xe0":  # an arrow or the like, which comes in two parts
            msvcrt.getwch()
            return "\0"
        return {"\r": "\n", "\x1a": ""}.get(key, key)

else:
    import select
    import termios

    @contextmanager
    def single_keys(redraw: Callable[[], None]) -> Iterator[None]:
        usual, single = termios.tcgetattr(0), termios.tcgetattr(0)
        single[3] &= ~(termios.ICANON | termios.ECHO)
        single[6][termios.VMIN], single[6][termios.VTIME] = 1, 0

        def use(mode: list[object]) -> None:
            with suppress(termios.error):  # the window has been closed
                termios.tcsetattr(0, termios.TCSANOW, mode)  # type: ignore[arg-type]

        def suspend(number: int, frame: object) -> None:
            use(usual)
            signal.signal(number, signal.SIG_DFL)
            signal.raise_signal(number)
            signal.signal(number, suspend)
            use(single)
            redraw()

        previous = signal.signal(signal.SIGTSTP, suspend)
        try:
            use(single)
            yield
        finally:
            signal.signal(signal.SIGTSTP, previous)
            use(usual)

    def next_key(seconds: float | None = None) -> str | None:
        """None if none comes in time, and empty at the end of input."""
        with suppress(OSError):
            if not select.select([0], [], [], seconds)[0]:
                return None
            key = os.read(0, 1).decode("latin-1")
            while key == "\x1b" and select.select([0], [], [], 0)[0]:
                os.read(0, 8)  # the rest of an arrow or the like
            return {"\r": "\n", "\x04": ""}.get(key, key)
        return ""


HABIT_SECONDS = 2  # within which Enter still belongs to the key before it
NEXT_LETTER_SECONDS = 0.3


class Keyboard:
    """A key may act at once, though its typist may go on to finish the word and press Enter."""

    def __init__(self) -> None:
        self.rest = ""  # of the word whose first letter was taken, with its Enter
        self.last_key = 0.0

    def is_leftover(self, key: str) -> bool:
        recent, self.last_key = time.monotonic() - self.last_key < HABIT_SECONDS, time.monotonic()
        leftover = bool(self.rest) and (recent if key == "\n" else key.lower() == self.rest[0])
        self.rest = self.rest[1:] if leftover and key != "\n" else ""
        return leftover

    def drop_keys(self, seconds: float = 0) -> None:
        """Those typed before a question showed, or that would be left over for the shell."""
        while key := next_key(seconds if self.rest else 0):
            self.is_leftover(key)

    def answer(self, quick: tuple[str, ...], echo: Callable[[str], None]) -> str | None:
        """A line, or the `quick` word whose first letter is pressed. None at the end of input."""
        typed = ""
        while key := next_key():
            if self.is_leftover(key):
                continue
            word = next((word for word in quick if not typed and word[0] == key.lower()), "")
            if word == "hold" and (second := next_key(NEXT_LETTER_SECONDS)):  # or is it `help`?
                if second.lower() == "e":
                    echo(typed := "he")
                    continue
                self.rest = "old\n"
                self.is_leftover(second)
                return word
            if word or key == "\n":
                self.rest = word[1:] + "\n" * bool(word)
                return word or typed
            echo(typed := edited(typed, key))
        return None


def edited(typed: str, key: str) -> str:
    if key in "\b\x7f\x15":
        return "" if key == "\x15" else typed[:-1]
    return (typed + key)[:60] if key.isascii() and key.isprintable() else typed
