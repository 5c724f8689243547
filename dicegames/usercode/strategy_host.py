"""Inside the child process: one strategy file, loaded and asked."""

import io
import os
import sys
import time
from collections.abc import Callable
from functools import partial
from itertools import count, repeat
from typing import cast

from dicegames.engine.errors import StrategyError
from dicegames.engine.poker import PokerStrategy
from dicegames.engine.position import Position
from dicegames.usercode.answers import checked_reroll, rolls_at
from dicegames.usercode.serving import Capture, last_words
from dicegames.usercode.source import cause_of, forget_modules, read_source, run_as

MOST_PRINTED = 2**12  # bytes
MOST_READS = 1000
MOST_RELOADS = 30
RELOAD_SECONDS = 0.5
MAIN_GUARD = 'Put any code that plays under `if __name__ == "__main__":`'

Source = list[str]  # a file and a function
Reply = tuple[object, str | None, str]  # the answer, or else the error, and what was printed


class NoInput(io.StringIO):
    def __init__(self) -> None:
        super().__init__()
        self.reads = count()

    def readline(self, size: int | None = -1) -> str:  # type: ignore[override]
        if next(self.reads) == MOST_READS:
            last_words((None, f"{host.name} keeps asking for input. {MAIN_GUARD}", ""))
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
        self.capture.install()
        for folder in self.folders:
            forget_modules(folder, self.known)
        # The adapter comes first, in case the entry changes folder.
        *adapter, entry = [find_function(*source) for source in reversed(self.sources)]
        self.function = partial(adapter[0], entry) if adapter else entry

    def rolls(self, scores: list[int], opponents: list[int], turns: list[int], goal: int) -> str:
        positions = map(Position._make, zip(scores, opponents, turns, repeat(goal)))
        return bytes(rolls_at(self.function, self.name, positions)).hex()

    def moves(self, choices: list[tuple[list[int], int]]) -> list[list[int]]:
        ask = partial(checked_reroll, cast(PokerStrategy, self.function), self.name)
        return [list(ask(tuple(dice), rerolls)) for dice, rerolls in choices]

    def fresh(self, method: str, *arguments: object) -> list[object]:
        """Its answers after each of many new loads. They are all alike, unless it uses chance."""
        self.capture.most, found, deadline = 0, [], time.monotonic() + RELOAD_SECONDS
        for _ in range(MOST_RELOADS):
            self.load()
            found.append(getattr(self, method)(*arguments))
            if time.monotonic() > deadline:
                break
        return found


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
