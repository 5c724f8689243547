"""A terminal's keys, one at a time and unechoed, with the terminal put back however we leave."""

import codecs
import os
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

END_OF_INPUT = ""
OTHER_KEY = "\0"  # an arrow, a function key or the like
ENTER = "\n"
BACKSPACES = ("\b", "\x7f")
ERASE_ALL = "\x15"  # Ctrl-U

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
        key = msvcrt.getwch()
        if key in ("\0", "à") and has_second_part(key):
            return OTHER_KEY
        return {"\r": ENTER, "\x1a": END_OF_INPUT}.get(key, key)

    def has_second_part(key: str) -> bool:
        """Whether `key` began an arrow or the like, whose second part is then dropped.

        Windows gives `à` both for that letter and as an arrow's first part. Only one character can
        wait to be read, so putting the key back is refused just when a second part is waiting.
        """
        with suppress(OSError):
            msvcrt.ungetwch(key)
        return msvcrt.getwch() != key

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
        """The next key, or None if none comes within so many seconds."""
        if not has_input(seconds):
            return None
        key = read_character()
        if key == "\x1b":
            skip_escape_sequence()
            return OTHER_KEY
        return {"\r": ENTER, "\x04": END_OF_INPUT}.get(key, key)

    def has_input(seconds: float | None) -> bool:
        return bool(select.select([0], [], [], seconds)[0])

    def read_character() -> str:
        """Read one character, which may be several bytes, and no more."""
        decoder = codecs.getincrementaldecoder(sys.stdin.encoding)(errors="replace")
        with suppress(OSError):  # the window has been closed
            while byte := os.read(0, 1):
                if character := decoder.decode(byte, final=not has_input(0)):
                    return character
        return END_OF_INPUT

    def skip_escape_sequence() -> None:
        """Drop the rest of a key such as `ESC [ 1 ; 5 A`: digits and semicolons, then one more."""
        if has_input(0) and read_character() in ("[", "O"):
            while has_input(0) and read_character() in set("0123456789;["):
                pass


NEXT_LETTER_SECONDS = 0.3
LONGEST_ANSWER = 60
# For how long Enter still belongs to the key before it. A move is protected for longer, since an
# Enter that is taken by mistake makes a second move. After a hint, the next move is awaited.
ENTER_AFTER_MOVE_SECONDS = 2
ENTER_AFTER_HINT_SECONDS = 0.5


class Keyboard:
    """A key may act at once, though its typist may go on to finish the word and press Enter."""

    def __init__(self) -> None:
        self.rest = ""  # of the word whose first letter was taken, with its Enter
        self.enter_deadline = 0.0

    def expect_rest_of(self, word: str) -> None:
        """Be ready to pass over the letters that follow this word's first, and an Enter."""
        self.rest = word[1:] + ENTER
        seconds = ENTER_AFTER_HINT_SECONDS if word == "?" else ENTER_AFTER_MOVE_SECONDS
        self.enter_deadline = time.monotonic() + seconds

    def is_leftover(self, key: str, typed_ahead: bool = False) -> bool:
        """Whether this key only carries on with the word that has been acted on."""
        rest, self.rest = self.rest, ""
        if key == ENTER:
            return bool(rest) and (typed_ahead or time.monotonic() < self.enter_deadline)
        if not rest.startswith(key.lower()):
            return False
        self.expect_rest_of(rest.removesuffix(ENTER))
        return True

    def drop_keys(self, seconds: float = 0) -> None:
        """Drop the keys typed before a question showed, or that the shell would get after us."""
        while key := next_key(seconds if self.rest else 0):
            self.is_leftover(key)

    def keys(self) -> Iterator[str]:
        """The keys of an answer, until the end of input."""
        key = next_key(0)
        if key and not self.is_leftover(key, typed_ahead=True):
            yield key
        while key != END_OF_INPUT:
            key = next_key()
            if key and not self.is_leftover(key):
                yield key

    def answer(self, quick: tuple[str, ...], echo: Callable[[str], None]) -> str | None:
        """A line, or the `quick` word whose first letter is pressed. None at the end of input."""
        word_of_key = {word[0]: word for word in quick}
        typed = ""
        for key in self.keys():
            if key == ENTER:
                return typed
            word = None if typed else word_of_key.get(key.lower())
            if word is None:
                typed = edited(typed, key)
                echo(typed)
                continue
            second = next_key(NEXT_LETTER_SECONDS) if word == "hold" else None
            if second and second.lower() in ("e", "i"):  # the start of "help" or "hint"
                typed = key + second
                echo(typed)
                continue
            self.expect_rest_of(word)
            if second:
                self.is_leftover(second)
            return word
        return None


def edited(typed: str, key: str) -> str:
    """The answer so far, after one more key."""
    if key == ERASE_ALL:
        return ""
    if key in BACKSPACES:
        return typed[:-1]
    is_control = key < " "
    return typed if is_control else (typed + key)[:LONGEST_ANSWER]
