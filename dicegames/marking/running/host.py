"""Inside the child process: one student's program, run as its own `__main__` again and again."""

import builtins
import io
import os
import random
import sys
import threading
import time
import traceback
from time import monotonic, process_time, sleep
from types import CodeType
from typing import Any, NoReturn

from dicegames.marking.reading.lines import without_codes
from dicegames.marking.running.keyboard import Script, StandIn
from dicegames.marking.verdicts import Answer
from dicegames.usercode.serving import Capture, reply_and_exit
from dicegames.usercode.source import cause_of, forget_modules, read_source, run_as

MOST_PRINTED = 2**20  # bytes
MOST_KEPT = 20_000  # lines
MOST_ANSWERS = 600
BUSY_SECONDS = 3  # of the processor's time, which a crowded machine doesn't stretch
WAITING_SECONDS = 10

Reply = tuple[list[str], list[tuple[int, Answer]], str, str]  # lines, answers, ending and cause

reseed, folder = random.seed, os.getcwd()


class GameOver(BaseException):
    """The program offered another game."""


class Attempt(io.TextIOBase):
    """One run, and its standard input."""

    def __init__(self, script: Script, seed: int) -> None:
        self.stand_in = StandIn(script, seed)
        self.lines: list[str] = []
        self.answers: list[tuple[int, Answer]] = []
        self.capture = Capture(MOST_PRINTED, lambda: self.abandon("flood"))
        self.began = monotonic(), process_time()
        self.left = False

    def collect(self, text: str) -> list[str]:
        lines = without_codes(text).split("\n")
        if "\r" in text:  # as a screen would show it
            lines = [line.rstrip("\r").rpartition("\r")[2] for line in lines]
        self.lines += lines
        return lines

    def readline(self, size: int | None = -1) -> str:  # type: ignore[override]
        if self.left or len(self.answers) == MOST_ANSWERS:
            self.abandon(*["left", "it insisted"] if self.left else ["asking"])
        if (answer := self.stand_in.answer(self.collect(self.capture.take()))) is None:
            self.left = True
            raise GameOver
        self.answers.append((len(self.lines) - 1, answer))
        return answer.typed + "\n"

    def read(self, size: int | None = -1) -> str:
        return self.readline()

    def input(self, prompt: object = "") -> str:
        print(prompt, end="")
        return self.readline()[:-1]

    def reply(self, ending: str, cause: str = "") -> Reply:
        lines = self.lines if self.lines[-1:] != [""] else self.lines[:-1]
        kept = lines if len(lines) <= MOST_KEPT or ending == "done" else lines[: MOST_KEPT // 10]
        return kept or [""], self.answers, ending, cause

    def abandon(self, ending: str, cause: str = "") -> None:
        self.collect(self.capture.data.decode(errors="replace"))  # flushing here could deadlock
        reply_and_exit(self.reply(ending, cause))


program: str
code: CodeType
attempt: Attempt | None = None
known: set[str]


def load(name: str) -> tuple[str, str] | None:
    """Compile the file, in this process as even that can exhaust it. Give any failure."""
    global program, code, known
    program, known = name, set(sys.modules)
    sys.path.insert(0, folder)
    calm_down()
    threading.Thread(target=watch, daemon=True).start()
    try:
        code = compile(read_source(name), os.path.abspath(name), "exec", dont_inherit=True)
    except SyntaxError as error:
        return type(error).__name__, f"{error.msg} (line {error.lineno})"
    except (ValueError, OSError, RecursionError, MemoryError) as error:
        return type(error).__name__, str(error)
    return None


def calm_down() -> None:
    """No pauses, no clearing of the screen, and no seeding by the clock, which many runs share."""

    def seed(value: Any = None, *more: Any, **named: Any) -> None:
        if isinstance(value, str) or (isinstance(value, int) and value < 10**9):
            reseed(value)

    vars(random)["seed"] = seed
    vars(time)["sleep"] = lambda seconds: None
    vars(os).update(system=lambda command: 0, _exit=sys.exit)


def watch() -> NoReturn:
    while True:
        sleep(0.1)
        if current := attempt:
            busy = process_time() - current.began[1] > BUSY_SECONDS
            if busy or monotonic() - current.began[0] > WAITING_SECONDS:
                line = line_reached()
                current.abandon("loop" if busy and line else "slow", str(line))


def line_reached() -> int | None:
    """In the student's own files. None while a library is being imported, which may be slow."""
    stack = traceback.walk_stack(sys._current_frames()[threading.main_thread().ident or 0])
    for frame, line in stack:
        if frame.f_code.co_filename.startswith((folder, "<frozen importlib")):
            return line if frame.f_code.co_filename.startswith(folder) else None
    return None


def begin(script: Script, seed: int) -> Attempt:
    global attempt
    forget_modules(folder, known)
    attempt = Attempt(script, seed)
    attempt.capture.install()
    vars(sys)["stdin"], vars(builtins)["input"] = attempt, attempt.input
    sys.argv = [program, *[str(script.number)] * script.as_argument]
    reseed(seed)
    return attempt


def run(settings: list[Any], seed: int) -> Reply:
    global attempt
    current, ending, cause = begin(Script(*settings), seed), "done", ""
    spare = bytes(2**16)  # room to report that there is no more
    try:
        run_as("__main__", code)
    except GameOver:
        ending = "left"
    except SystemExit:
        pass
    except BaseException as error:
        del spare
        ending, cause = "crash", cause_of(error)
    attempt = None
    current.collect(current.capture.take())
    return current.reply(ending, cause)


def try_dice_class(name: str) -> object:
    from dicegames.marking.running.dice_class import exercise

    begin(Script(), 1)
    return exercise(name)
