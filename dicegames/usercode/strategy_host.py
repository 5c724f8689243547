"""Load one strategy file and ask it questions, inside a child process.

The parent, in `hosted.py`, calls `start` once and then `ask`. Arguments and replies travel as JSON.
"""

import io
import os
import sys
from collections.abc import Callable
from functools import partial
from types import CodeType, ModuleType
from typing import NamedTuple, cast

from dicegames.engine.errors import StrategyError
from dicegames.engine.poker import PokerStrategy
from dicegames.engine.rules import rules_named
from dicegames.usercode.answers import Positions, checked_reroll, rolls_at
from dicegames.usercode.sample_games import (
    Indexes,
    PigQuestion,
    PokerQuestion,
    pig_game,
    poker_game,
)
from dicegames.usercode.serving import Capture, reply_and_exit
from dicegames.usercode.source import cause_of, forget_modules, read_source, run_as

MOST_PRINTED = 2**12  # bytes
MOST_READS = 1000  # of the empty input, before a file is taken to be stuck asking
MAIN_GUARD = 'Put any code that plays under `if __name__ == "__main__":`'

Source = list[str]  # a file's path, and the name of a function in it


class HostReply(NamedTuple):
    """What the parent gets back: an answer or else an error, and what the strategy printed."""

    answer: object
    error: str | None
    printed: str


class NoInput(io.StringIO):
    """Standard input that is always at its end, and stops a file that keeps on reading it."""

    def __init__(self) -> None:
        super().__init__()
        self.reads = 0

    def readline(self, size: int | None = -1) -> str:  # type: ignore[override]
        self.reads += 1
        if self.reads > MOST_READS:
            error = f"{host.name} keeps asking for input. {MAIN_GUARD}"
            reply_and_exit(HostReply(answer=None, error=error, printed=""))
        return ""


class Host:
    """One strategy, with a method for each thing that the parent may ask of it."""

    def __init__(self, name: str, sources: list[Source], search_path: list[str]) -> None:
        """Get ready to load the first source. A second is an adapter, which calls the first."""
        self.name = name
        self.sources = sources
        self.working_folder = os.getcwd()
        self.folders = [folder_of(path) for path, _ in sources]
        # Python's own folders come first, so that no file beside the strategy hides a library.
        self.search_path = [*sys.path, *self.folders, *search_path]
        self.modules_before = set(sys.modules)
        self.capture = Capture(MOST_PRINTED)

    def load(self) -> None:
        """Run the files from a clean start, and find the function to ask."""
        path, function_name = self.sources[0]
        os.chdir(self.working_folder)
        sys.path = list(self.search_path)
        sys.stdin = NoInput()
        sys.argv = [path]  # as if the file were run with no arguments
        self.capture.install()
        for folder in self.folders:
            forget_modules(folder, self.modules_before)  # so that the user's modules run afresh
        adapter = None
        if len(self.sources) > 1:  # the adapter loads first, in case the strategy calls `os.chdir`
            adapter_path, adapter_name = self.sources[1]
            adapter = find_function(adapter_path, adapter_name)
        strategy = find_function(path, function_name)
        self.function = strategy if adapter is None else partial(adapter, strategy)

    def reload(self) -> None:
        """Load the files again, and from now on drop what they print."""
        self.capture.most = 0  # their output has been shown once already
        self.load()

    def rolls(
        self,
        scores: list[int],
        opponents: list[int],
        turn_scores: list[int],
        lasts: list[bool],
        goal: int,
        rules: str,
    ) -> str:
        """Return a byte in hex for each position of Pig: 1 if the strategy rolls, and 0 if not."""
        positions = Positions(scores, opponents, turn_scores, lasts, goal, rules_named(rules))
        return rolls_at(self.function, self.name, positions).hex()

    def play_pig(
        self, rules: str, goal: int, alone: bool, number: int
    ) -> list[tuple[PigQuestion, bool]]:
        """Play a sample game of Pig. Return each question, and whether the strategy rolled."""
        return pig_game(self.function, self.name, rules_named(rules), goal, alone, number)

    def reroll_indexes(self, questions: list[tuple[list[int], int]]) -> list[Indexes]:
        """Return what a poker strategy rerolls, for each hand and number of rerolls left."""
        strategy = cast(PokerStrategy, self.function)
        return [
            checked_reroll(strategy, self.name, tuple(dice), rerolls) for dice, rerolls in questions
        ]

    def play_poker(self, number: int) -> list[tuple[PokerQuestion, Indexes]]:
        """Play a sample game of poker. Return each question, and what the strategy rerolled."""
        return poker_game(cast(PokerStrategy, self.function), self.name, number)


host: Host  # the only one in this process, which `start` makes


def start(name: str, sources: list[Source], search_path: list[str]) -> HostReply:
    """Make this process's host, and load its strategy."""
    global host
    host = Host(name, sources, search_path)
    return ask("load")


def ask(method: str, *arguments: object) -> HostReply:
    """Call the host's method of this name, and return its answer or what went wrong."""
    try:
        answer = getattr(host, method)(*arguments)
    except StrategyError as error:
        return HostReply(None, str(error), host.capture.take())
    except KeyboardInterrupt:  # the strategy's own doing, as no Ctrl-C reaches this process
        return HostReply(None, f"{host.name} raised KeyboardInterrupt", host.capture.take())
    return HostReply(answer, None, host.capture.take())


def folder_of(path: str) -> str:
    """Return the folder that a file is really in, after following `~` and any links."""
    return os.path.dirname(os.path.realpath(os.path.expanduser(path)))


def find_function(path: str, name: str) -> Callable[..., object]:
    """Run a file, and return its function of this name."""
    module = run_file(path)
    function: Callable[..., object] | None = vars(module).get(name)
    if not callable(function):
        defined = ", ".join(names_defined_in(module)) or "none"
        raise StrategyError(f"{path} has no function {name}; it has {defined}")
    return function


def names_defined_in(module: ModuleType) -> list[str]:
    """Return the names of a module's own functions and classes, leaving out imported ones."""
    return [
        name
        for name, value in vars(module).items()
        if getattr(value, "__module__", "") == module.__name__
    ]


def run_file(path: str) -> ModuleType:
    """Run a file as a new module, or raise `StrategyError` to say why that failed."""
    code = compile_file(path)
    try:
        # Under this name the file hides no other module, and its `__main__` code doesn't run.
        return run_as(f"dicegames_strategy_{id(code)}", code)
    except BaseException as error:
        message = f"{path} didn't load: it raised {cause_of(error)}"
        if isinstance(error, EOFError):  # it asked for input, so it was probably playing a game
            message += f". {MAIN_GUARD}"
        raise StrategyError(message) from error


def compile_file(path: str) -> CodeType:
    """Read and compile a file, or raise `StrategyError` to say why that failed."""
    try:
        return compile(read_source(path), path, "exec", dont_inherit=True)
    except OSError as error:
        raise StrategyError(f"can't read the strategy file {path}: {error.strerror}") from error
    except SyntaxError as error:
        line = f" on line {error.lineno}" if error.lineno else ""
        raise StrategyError(f"{path} has a syntax error{line}: {error.msg}") from error
    except (ValueError, RecursionError, MemoryError) as error:
        raise StrategyError(f"{path} is not Python source: {error}") from error
