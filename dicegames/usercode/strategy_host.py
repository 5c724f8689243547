"""Inside the child process: one strategy file, loaded and asked."""

import io
import os
import sys
from collections.abc import Callable
from functools import partial
from itertools import count
from typing import cast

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
MOST_READS = 1000
MAIN_GUARD = 'Put any code that plays under `if __name__ == "__main__":`'

Source = list[str]  # a file and a function
Reply = tuple[object, str | None, str]  # the answer, or else the error, and what was printed


class NoInput(io.StringIO):
    def __init__(self) -> None:
        super().__init__()
        self.reads = count()

    def readline(self, size: int | None = -1) -> str:  # type: ignore[override]
        if next(self.reads) == MOST_READS:
            reply_and_exit((None, f"{host.name} keeps asking for input. {MAIN_GUARD}", ""))
        return ""


class Host:
    def __init__(self, name: str, sources: list[Source], search_path: list[str]) -> None:
        """A second source is an adapter. Nothing beside a file can hide a library."""
        self.name, self.sources, self.start = name, sources, os.getcwd()
        self.folders = [
            os.path.dirname(os.path.realpath(os.path.expanduser(p))) for p, _ in sources
        ]
        self.path = [*sys.path, *self.folders, *search_path]
        self.known = set(sys.modules)
        self.capture = Capture(MOST_PRINTED)

    def load(self) -> None:
        os.chdir(self.start)
        sys.path, sys.stdin = list(self.path), NoInput()
        sys.argv = [self.sources[0][0]]  # as if the file were run with no arguments
        self.capture.install()
        for folder in self.folders:
            forget_modules(folder, self.known)
        # The adapter comes first, in case the entry changes folder.
        *adapter, entry = [find_function(*source) for source in reversed(self.sources)]
        self.function = partial(adapter[0], entry) if adapter else entry

    def reload(self) -> None:
        self.capture.most = 0  # what it prints has been shown once already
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
        positions = Positions(scores, opponents, turn_scores, lasts, goal, rules_named(rules))
        return rolls_at(self.function, self.name, positions).hex()

    def play_pig(
        self, rules: str, goal: int, alone: bool, number: int
    ) -> list[tuple[PigQuestion, bool]]:
        return pig_game(self.function, self.name, rules_named(rules), goal, alone, number)

    def moves(self, questions: list[tuple[list[int], int]]) -> list[Indexes]:
        ask = partial(checked_reroll, cast(PokerStrategy, self.function), self.name)
        return [ask(tuple(dice), rerolls) for dice, rerolls in questions]

    def play_poker(self, number: int) -> list[tuple[PokerQuestion, Indexes]]:
        return poker_game(cast(PokerStrategy, self.function), self.name, number)


host: Host


def start(name: str, sources: list[Source], search_path: list[str]) -> Reply:
    global host
    host = Host(name, sources, search_path)
    return ask("load")


def ask(method: str, *arguments: object) -> Reply:
    try:
        return getattr(host, method)(*arguments), None, host.capture.take()
    except StrategyError as error:
        return None, str(error), host.capture.take()
    except KeyboardInterrupt:  # its own doing, as no Ctrl-C reaches this process
        return None, f"{host.name} raised KeyboardInterrupt", host.capture.take()


def find_function(path: str, name: str) -> Callable[..., object]:
    try:
        code = compile(read_source(path), path, "exec", dont_inherit=True)
    except OSError as error:
        raise StrategyError(f"can't read the strategy file {path}: {error.strerror}") from error
    except SyntaxError as error:
        line = f" on line {error.lineno}" if error.lineno else ""
        raise StrategyError(f"{path} has a syntax error{line}: {error.msg}") from error
    except (ValueError, RecursionError, MemoryError) as error:
        raise StrategyError(f"{path} is not Python source: {error}") from error
    try:
        module = run_as(f"dicegames_strategy_{id(code)}", code)
    except BaseException as error:
        hint = f". {MAIN_GUARD}" * isinstance(error, EOFError)
        raise StrategyError(f"{path} didn't load: it raised {cause_of(error)}{hint}") from error
    function: Callable[..., object] | None = vars(module).get(name)
    if not callable(function):
        homes = {found: getattr(value, "__module__", "") for found, value in vars(module).items()}
        own = [found for found, home in homes.items() if home == module.__name__]
        raise StrategyError(f"{path} has no function {name}; it has {', '.join(own) or 'none'}")
    return function
