"""Asking a question and reading its answer, from a keyboard or a pipe."""

import io
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from typing import TextIO, TypeVar

from dicegames.cli.options import Output
from dicegames.engine.errors import DiceGamesError
from dicegames.engine.text import encoding_of, printable
from dicegames.render.blocks import Block
from dicegames.render.report import show_report
from dicegames.render.screen.outlet import at_keyboard

T = TypeVar("T")

QUIT = ("q", "quit")
LONGEST_LINE = 2**20
LONGEST_ECHO = 200
MOST_TRIES = 1000  # so that an endless pipe of wrong answers ends


class InputEnded(DiceGamesError):
    def __init__(self) -> None:
        super().__init__("the input ended before the game did")


class Prompter:
    def __init__(self, output: Output) -> None:
        self.screen, self.talk = output.screen, output.talk
        self.keyboard = at_keyboard()
        if self.keyboard and self.talk.is_file:  # or it would seem to hang
            self.screen.note("The questions are going into a file. To see them too, use | tee FILE")

    def ask(
        self,
        question: str,
        understand: Callable[[str], T],
        hint: Callable[[], Block] | None = None,
        drop_typed_ahead: bool = False,
    ) -> T:
        """Ask until `understand` accepts the answer. Its `ValueError` is the reminder."""
        for _ in range(MOST_TRIES):
            if drop_typed_ahead and self.keyboard:
                flush_keyboard()
            answer = self._exchange(question).lower()
            if hint and answer == "?":
                show_report(self.screen.err, [hint()])
                self.screen.err.flush()
                continue
            try:
                return understand(answer)
            except ValueError as reminder:
                self.talk.say(str(reminder), "risk")
        raise DiceGamesError(f"{MOST_TRIES} answers in a row didn't answer the question")

    def comment(self, comment: str | None) -> None:
        if comment:
            self.screen.note(comment, "risk")

    def _exchange(self, question: str) -> str:
        self.screen.out.flush()
        if self.talk.terminal:
            self.talk.rich.prompt(question)
        else:
            self.talk.write(question)
        self.talk.flush()
        try:
            line = self._read_line()
        except BaseException:
            self.talk.line("")  # whatever comes next starts on a line of its own
            raise
        answer = line.replace("\ufeff", "").strip()  # files that were joined keep their marks
        if not (self.keyboard and self.talk.terminal):
            gap = " " if answer and not self.talk.terminal else ""
            self.talk.line(gap + printable(answer[:LONGEST_ECHO]))
        self.talk.flush()
        return answer

    def _read_line(self) -> str:
        line = ""
        with suppress(OSError):  # a terminal that has gone, or input that can't be read
            line = self._answers.readline(LONGEST_LINE)
        if not line:
            raise InputEnded
        if len(line) == LONGEST_LINE:
            raise DiceGamesError(f"a line of input is over {LONGEST_LINE:,} characters long")
        return line

    @cached_property
    def _answers(self) -> TextIO:
        if not isinstance(sys.stdin, io.TextIOWrapper):
            return sys.stdin or io.StringIO()
        if self.keyboard:
            sys.stdin.reconfigure(errors="replace")
            return sys.stdin
        raw = io.BufferedReader(io.FileIO(sys.stdin.fileno(), closefd=False))
        return io.TextIOWrapper(raw, encoding_of(raw.peek()), errors="replace")


def flush_keyboard() -> None:
    """So that a spare Enter answers no question that the player hasn't seen."""
    if sys.platform == "win32":
        import msvcrt

        while msvcrt.kbhit():
            msvcrt.getwch()
    else:
        import termios

        with suppress(termios.error):
            termios.tcflush(sys.stdin, termios.TCIFLUSH)
