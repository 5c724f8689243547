"""Asking a question and reading its answer, from a keyboard or a pipe."""

import io
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property, lru_cache, partial
from typing import NamedTuple, TextIO, TypeVar

import typer

from dicegames.cli.asking.keyboard import NEXT_LETTER_SECONDS, Keyboard, Keys
from dicegames.cli.asking.raw_keys import single_keys
from dicegames.cli.output import Output
from dicegames.cli.parsing.options import Parser
from dicegames.cli.parsing.parsers import whole
from dicegames.engine.errors import DiceGamesError
from dicegames.engine.text import encoding_of, printable, quoted
from dicegames.render.blocks import Table
from dicegames.render.report import draw_reply, show_report
from dicegames.render.screen.outlet import at_keyboard

T = TypeVar("T")

QUIT = ("q", "quit")
QUICK_ANSWERS = ("quit", "?")  # in any game, their first letter is enough
LONGEST_LINE = 2**20  # so that an endless line doesn't fill the memory
LONGEST_ECHO = 200  # characters of a piped answer that are repeated in the transcript
MOST_TRIES = 1000  # so that an endless pipe of wrong answers ends

Hint = Callable[[], str | Table]


class InputEnded(DiceGamesError):
    """There is no more input to answer a question with."""

    def __init__(self) -> None:
        super().__init__("the input ended before the game did")


class Question(NamedTuple):
    """A question, and the help that can be had with it."""

    text: str
    keys: Keys
    hint: Hint | None = None  # `?` shows this.
    rules: str = ""  # The answer `help` shows these.
    stays: bool = True  # True if the question is left on a terminal's screen once it is answered.
    words: tuple[str, ...] = ()  # While one of these is half typed, the answer isn't yet wrong.
    preview: Callable[[str], None] = lambda typed: None  # This shows what an answer would do.


class AskAgain(NamedTuple):
    """What is said of an answer that doesn't settle the question."""

    advice: str | Table = ""  # a hint, or the rules
    reminder: str = ""  # says which answers would do


class Prompter:
    """Asks questions. It reads single keys on a terminal, and whole lines anywhere else."""

    def __init__(self, output: Output) -> None:
        self.screen = output.screen
        self.talk = output.talk  # the stream that questions go to
        self.at_keyboard = at_keyboard()
        self.keyboard: Keyboard | None = None
        if self.at_keyboard and self.talk.is_file:  # The game would otherwise seem to hang.
            self.screen.note("The questions are going into a file. To see them too, use | tee FILE")
        if self.at_keyboard and self.talk.can_draw:
            self.keyboard = Keyboard()
            # `clean_up` is an `ExitStack`, which is undone when the command ends.
            output.clean_up.enter_context(single_keys(self.talk.live.redraw))
            # On the way out, swallow the rest of a word such as "quit", or the shell would get it.
            output.clean_up.callback(self.keyboard.drop_keys, NEXT_LETTER_SECONDS)

    def ask(self, question: Question, parse: Callable[[str], T], fresh: bool = False) -> T:
        """Ask until `parse` accepts the answer, and return what it makes of it.

        A `ValueError` from `parse` is shown as a reminder. If the answer must be `fresh`, keys
        pressed before the question shows are dropped. An Enter that early never counts.
        """
        reply = AskAgain()
        for _ in range(MOST_TRIES):
            if fresh and self.at_keyboard:
                keyboard = self.keyboard or Keyboard()
                keyboard.drop_keys()
            elif self.keyboard:
                self.keyboard.distrust_early_enter()
            answer = self._exchange(question, parse, reply).lower()
            if question.hint and answer == "?":
                reply = AskAgain(advice=question.hint())
                continue
            try:
                parsed = parse(answer)
            except ValueError as reminder:
                reply = self._reply_to_wrong(answer, question, str(reminder))
                continue
            if self.keyboard and question.stays:
                self.talk.live.ask(f"{question.text} {printable(answer)}")
                self.talk.live.settle()
            return parsed
        raise DiceGamesError(f"{MOST_TRIES} answers in a row didn't answer the question")

    def confirm(self, text: str, default: bool, hint: Hint | None = None) -> bool:
        """Ask for a yes or a no. The end of input is a no."""
        choices = "[Y/n]" if default else "[y/N]"
        question = Question(f"{text} {choices}", Keys(("yes", "no", *QUICK_ANSWERS)), hint)
        try:
            return self.ask(question, partial(yes_or_no, default=default))
        except InputEnded:
            self.screen.settle()
            return False

    def comment(self, comment: str) -> None:
        """Pass on what the coach says of the last answer."""
        if self.keyboard:
            self.talk.live.comment(comment)
        else:
            self.screen.note(comment, "risk")

    def _reply_to_wrong(self, answer: str, question: Question, reminder: str) -> AskAgain:
        """Return the reply to an answer that wasn't accepted. `help` also gets the rules."""
        if answer == "help":
            return AskAgain(question.rules, reminder)
        if self.keyboard and answer and quoted(answer) not in reminder:
            # Quote the wrong answer, since a terminal is about to erase it.
            reminder = f"You typed {quoted(answer)}. {reminder}"
        return AskAgain(reminder=reminder)

    def _reminder_so_far(self, typed: str, question: Question, parse: Parser) -> str:
        """Return the reminder for an answer that is still being typed, if it is wrong already."""
        answer = as_answer(typed, question).lower()
        if any(word.startswith(answer) for word in ("help", "quit", *question.words)):
            return ""
        try:
            parse(answer)
        except ValueError as reminder:
            return self._reply_to_wrong(answer, question, str(reminder)).reminder
        return ""

    def _exchange(self, question: Question, parse: Parser, reply: AskAgain) -> str:
        """Give the reply to the last answer, ask the question, and return the next answer."""
        self.screen.out.flush()
        if self.keyboard:
            return self._exchange_keys(question, parse, reply, self.keyboard)
        return self._exchange_lines(question, reply)

    def _exchange_lines(self, question: Question, reply: AskAgain) -> str:
        """Print the reply and the question as plain text, and read a line as the answer."""
        self.screen.settle()
        if reply.advice:
            show_report(self.screen.err, [reply.advice])
            self.screen.err.flush()
        if reply.reminder:
            self.talk.say(reply.reminder, "risk")
        # In a pipe the space comes with the answer, so that no line ends in one.
        self.talk.write(f"{question.text} " if self.talk.is_terminal else question.text)
        self.talk.flush()
        try:
            line = self._read_line()
        except BaseException:
            self.talk.line("")  # whatever comes next starts on a line of its own
            raise
        answer = line.strip()
        terminal_echoed_it = self.at_keyboard and self.talk.is_terminal
        if not terminal_echoed_it:
            gap = " " if answer and not self.talk.is_terminal else ""
            self.talk.line(gap + printable(answer[:LONGEST_ECHO]))
        self.talk.flush()
        return answer

    def _exchange_keys(
        self, question: Question, parse: Parser, reply: AskAgain, keyboard: Keyboard
    ) -> str:
        """Draw the reply and the question, read keys, and erase both so that neither piles up."""
        live = self.talk.live

        def show(typed: str, notice: str) -> None:
            reminder = self._reminder_so_far(typed, question, parse)
            if typed == "":  # The last reminder stays until a new answer is begun.
                reminder = reply.reminder
            question.preview(typed.strip().lower())
            drawn_reply = partial(draw_reply, self.talk, reply.advice, reminder or notice)
            live.ask(f"{question.text} {printable(typed)}", drawn_reply)

        show("", "")
        typed = keyboard.answer(question.keys, show)
        if typed is None:
            raise InputEnded
        live.ask("")
        return as_answer(typed, question)

    def _read_line(self) -> str:
        """Return the next line of input, or raise `InputEnded`."""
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
        """Standard input, set up to read a pipe's UTF-8 or UTF-16 and never fail on a bad byte."""
        if not isinstance(sys.stdin, io.TextIOWrapper):
            return sys.stdin or io.StringIO()
        if self.at_keyboard:
            sys.stdin.reconfigure(errors="replace")
            return sys.stdin
        raw = io.BufferedReader(io.FileIO(sys.stdin.fileno(), closefd=False))
        return io.TextIOWrapper(raw, encoding_of(raw.peek()), errors="replace")


def as_answer(typed: str, question: Question) -> str:
    """Trim the spaces from a typed line, but not from single keys, where a space is a wrong key."""
    return typed.strip() if question.keys.is_line else typed


def yes_or_no(answer: str, default: bool) -> bool:
    """Parse an answer as True for yes. Enter alone gives the default, and quitting is a no."""
    if answer == "":
        return default
    if answer in ("y", "yes"):
        return True
    if answer in ("n", "no", *QUIT):
        return False
    yes = "y or Enter" if default else "y"
    raise ValueError(f"Type {yes} to play on, or n to leave.")


def number_or_quit(answer: str, low: int, high: int) -> int:
    """Parse an answer as a whole number from `low` to `high`, or end the run if it is to quit."""
    if answer in QUIT:
        raise typer.Exit
    return whole(low, high)(answer)


@lru_cache(maxsize=1)
def prompter_of(output: Output) -> Prompter:
    """Return the run's one prompter, which holds the keyboard and any input read ahead."""
    return Prompter(output)
