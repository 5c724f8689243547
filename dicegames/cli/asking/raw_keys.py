"""A terminal's keys, one at a time and unechoed, with the terminal put back however we leave."""

import codecs
import os
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

END_OF_INPUT = ""
OTHER_KEY = "\0"  # an arrow, a function key or the like
ENTER = "\n"

if sys.platform == "win32":
    import msvcrt

    CTRL_Z = "\x1a"
    TWO_PART_KEY_STARTS = ("\0", "à")
    POLL_SECONDS = 0.01

    @contextmanager
    def single_keys(redraw: Callable[[], None]) -> Iterator[None]:
        """Do nothing, since Windows gives single keys without any change of mode."""
        yield

    def next_key(seconds: float | None = None) -> str | None:
        """Return the next key, or None if none comes within so many seconds."""
        began = time.monotonic()
        while not msvcrt.kbhit():  # polled, since Ctrl-C can't interrupt a read
            if seconds is not None and time.monotonic() - began >= seconds:
                return None
            time.sleep(POLL_SECONDS)
        key = msvcrt.getwch()
        if key in TWO_PART_KEY_STARTS and has_second_part(key):
            return OTHER_KEY
        if key == CTRL_Z:
            return END_OF_INPUT
        return ENTER if key == "\r" else key

    def has_second_part(key: str) -> bool:
        """Return whether `key` began an arrow or the like, whose second part is then dropped.

        Windows gives `à` both for that letter and as an arrow's first part. Only one character can
        wait to be read, so Windows refuses to take the key back only if a second part is waiting.
        """
        with suppress(OSError):
            msvcrt.ungetwch(key)
        # This reads the key itself if it went back, or else the second part.
        return msvcrt.getwch() != key

else:
    import select
    import termios

    STDIN = 0  # its file descriptor
    CTRL_D = "\x04"
    ESCAPE = "\x1b"
    ESCAPE_SEQUENCE_STARTS = ("[", "O")
    ESCAPE_SEQUENCE_MIDDLE = set("0123456789;[")
    # Two places in a terminal's mode, which `termios` gives as a list.
    LOCAL_FLAGS = 3
    CONTROL_CHARACTERS = 6

    def single_key_mode() -> list[Any]:
        """Return the terminal's mode, changed to pass on each key at once and not to echo it."""
        mode = termios.tcgetattr(STDIN)
        mode[LOCAL_FLAGS] &= ~(termios.ICANON | termios.ECHO)
        mode[CONTROL_CHARACTERS][termios.VMIN] = 1  # a read waits for one byte
        mode[CONTROL_CHARACTERS][termios.VTIME] = 0  # for however long that takes
        return mode

    def set_mode(mode: list[Any]) -> None:
        with suppress(termios.error):  # the window has been closed
            termios.tcsetattr(STDIN, termios.TCSANOW, mode)

    @contextmanager
    def single_keys(redraw: Callable[[], None]) -> Iterator[None]:
        """Read single keys within the `with` block. After Ctrl-Z and `fg`, call `redraw`."""
        usual_mode = termios.tcgetattr(STDIN)
        our_mode = single_key_mode()

        def suspend(number: int, frame: object) -> None:
            """Handle Ctrl-Z, giving the shell its usual terminal for as long as we are stopped."""
            set_mode(usual_mode)
            signal.signal(number, signal.SIG_DFL)
            signal.raise_signal(number)  # this returns only when the shell continues us
            signal.signal(number, suspend)
            set_mode(our_mode)
            redraw()

        previous_handler = signal.signal(signal.SIGTSTP, suspend)
        try:
            set_mode(our_mode)
            yield
        finally:
            signal.signal(signal.SIGTSTP, previous_handler)
            set_mode(usual_mode)

    def next_key(seconds: float | None = None) -> str | None:
        """Return the next key, or None if none comes within so many seconds."""
        if not has_input(seconds):
            return None
        key = read_character()
        if key == ESCAPE:
            skip_escape_sequence()
            return OTHER_KEY
        if key == CTRL_D:
            return END_OF_INPUT
        return ENTER if key == "\r" else key

    def has_input(seconds: float | None) -> bool:
        """Return whether input comes within so many seconds. None waits for ever."""
        readable, _, _ = select.select([STDIN], [], [], seconds)
        return len(readable) > 0

    def read_character() -> str:
        """Read one character, which may be several bytes, and no more."""
        decoder = codecs.getincrementaldecoder(sys.stdin.encoding)(errors="replace")
        with suppress(OSError):  # the window has been closed
            while byte := os.read(STDIN, 1):
                character = decoder.decode(byte, final=not has_input(0))
                if character:
                    return character
        return END_OF_INPUT

    def skip_escape_sequence() -> None:
        """Drop the rest of a key such as `ESC [ 1 ; 5 A`: digits and semicolons, then one more."""
        if has_input(0) and read_character() in ESCAPE_SEQUENCE_STARTS:
            while has_input(0):
                if read_character() not in ESCAPE_SEQUENCE_MIDDLE:
                    break
