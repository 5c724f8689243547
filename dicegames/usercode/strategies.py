"""Strategies that users write, and the guards that turn their faults into one clear message."""

import io
import os
import signal
import sys
import threading
import traceback
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from types import ModuleType
from typing import NoReturn

from dicegames.engine.errors import Stopped, StrategyError
from dicegames.engine.hands import check_indexes
from dicegames.engine.pig import Choice, Position
from dicegames.engine.poker import PokerStrategy
from dicegames.engine.strategies import Strategy
from dicegames.engine.text import encoding_of, printable, quoted

MAX_SOURCE_BYTES = 64 * 2**20
DEFAULT_TIMEOUT = 10


class TimedOut(BaseException):
    """Not an `Exception`, so that a strategy's own `except Exception` can't swallow it."""


class OwnStrategy(Strategy):
    """A user's function, whose every answer is checked."""

    def __init__(self, function: Callable[[Position], object], name: str) -> None:
        self.function = function
        self.name = name

    def __call__(self, position: Position) -> Choice:
        return "roll" if self.rolls([position])[0] else "hold"

    def rolls(self, positions: Iterable[Position]) -> list[bool]:
        """Whether it rolls at each position. One guard covers them all, as a guard is slow."""
        answers = []
        with self.guard():
            for position in positions:
                try:
                    choice = self.function(position)
                except BaseException as error:
                    self.fail(position, cause_of(error), error)
                if not isinstance(choice, str) or choice not in ("roll", "hold"):
                    self.fail(position, f'returned {quoted(choice)}, not "roll" or "hold"')
                answers.append(choice == "roll")
        return answers

    def guard(self) -> AbstractContextManager[None]:
        return nullcontext()

    def fail(self, position: Position, cause: str, error: BaseException | None = None) -> NoReturn:
        where = ", ".join(f"{field}={value}" for field, value in position._asdict().items())
        raise StrategyError(f"{self.name} at {where}: {cause}") from error


class FileStrategy(OwnStrategy):
    """`mine.py:bold`. Making one runs the file."""

    def __init__(self, path: str, function: str) -> None:
        super().__init__(find_function(path, function), printable(f"{path}:{function}"))
        self.source = (path, function)

    def __reduce__(self) -> tuple[type["FileStrategy"], tuple[str, str]]:
        return FileStrategy, self.source  # a spawned worker loads the file for itself

    def guard(self) -> AbstractContextManager[None]:
        return kept_in_bounds()


def own_reroll(
    function: PokerStrategy, name: str, dice: tuple[int, ...], rerolls: int
) -> list[int]:
    """Ask a user's poker strategy, and check its answer."""
    where = f"{name} at dice={dice}, rerolls={rerolls}"
    try:
        chosen = function(dice, rerolls)
        chosen = list(chosen) if isinstance(chosen, Iterator) else chosen  # it may yet raise
    except BaseException as error:
        raise StrategyError(f"{where}: {cause_of(error)}") from error
    try:
        return check_indexes(chosen)
    except (TypeError, IndexError) as error:
        raise StrategyError(f"{where}: returned {quoted(chosen)}, not indexes 0 to 4") from error


def cause_of(error: BaseException) -> str:
    """What a user's code did wrong, `sys.exit()` included. An interruption is passed on."""
    if isinstance(error, KeyboardInterrupt | Stopped):
        raise error
    if isinstance(error, TimedOut):
        return f"gave no answer in {error} s (DICEGAMES_STRATEGY_TIMEOUT sets the limit)"
    cause = f"raised {type(error).__name__}" + (f": {error}" if str(error) else "")
    # The first frame is ours, and the second is the user's own code.
    lines = [line for _, line in traceback.walk_tb(error.__traceback__)]
    return f"{cause} (line {lines[1]})" if lines[1:] else cause


@contextmanager
def kept_in_bounds() -> Iterator[None]:
    """Keep a user's code out of the results and the player's answers, and stop it if it hangs."""
    streams = sys.stdin, sys.stdout
    sys.stdin, sys.stdout = io.StringIO(), sys.stderr
    try:
        with time_limit():
            yield
    finally:
        sys.stdin, sys.stdout = streams


@contextmanager
def time_limit() -> Iterator[None]:
    if sys.platform == "win32" or threading.current_thread() is not threading.main_thread():
        yield  # alarms reach only a Unix process's main thread
        return
    setting = os.environ.get("DICEGAMES_STRATEGY_TIMEOUT") or str(DEFAULT_TIMEOUT)
    if not (setting.isdecimal() and len(setting) < 9):
        raise StrategyError(
            f"DICEGAMES_STRATEGY_TIMEOUT is {quoted(setting)}, not whole seconds (0 for no limit)"
        )

    def expire(number: int, frame: object) -> NoReturn:
        raise TimedOut(setting)

    previous = signal.signal(signal.SIGALRM, expire)
    signal.alarm(int(setting))
    try:
        yield
    finally:
        signal.alarm(0)
        signal.signal(signal.SIGALRM, previous)


def find_function(path: str, name: str) -> Callable[[Position], object]:
    module = run_file(path)
    function: Callable[[Position], object] | None = vars(module).get(name)
    if not callable(function):
        homes = {found: getattr(value, "__module__", "") for found, value in vars(module).items()}
        own = [found for found, home in homes.items() if home == module.__name__]
        raise StrategyError(f"{path} has no function {name}; it has {', '.join(own) or 'none'}")
    return function


def read_source(path: Path) -> bytes | str:
    with path.open("rb") as file:
        source = file.read(MAX_SOURCE_BYTES + 1)
    if len(source) > MAX_SOURCE_BYTES:
        raise ValueError(f"it is over {MAX_SOURCE_BYTES >> 20} MiB")
    encoding = encoding_of(source)  # Python itself reads all but UTF-16, and any coding line
    return source if encoding.startswith("utf-8") else source.decode(encoding)


def run_file(path: str) -> ModuleType:
    """Not by `runpy.run_path`, which can't read UTF-16."""
    file = Path(os.path.expanduser(path))
    try:
        code = compile(read_source(file), path, "exec", dont_inherit=True)
    except OSError as error:
        raise StrategyError(f"can't read the strategy file {path}: {error.strerror}") from error
    except SyntaxError as error:
        line = f" on line {error.lineno}" if error.lineno else ""
        raise StrategyError(f"{path} has a syntax error{line}: {error.msg}") from error
    except (ValueError, RecursionError, MemoryError) as error:
        raise StrategyError(f"{path} is not Python source: {error}") from error
    # A name of its own, so that two students' `mine.py` never meet.
    module = ModuleType(f"dicegames_strategy_{id(code)}")
    module.__file__ = str(file)
    sys.modules[module.__name__] = module
    with kept_in_bounds(), neighbours_importable(file.resolve().parent):
        try:
            exec(code, vars(module))
        except BaseException as error:
            raise StrategyError(f"{path} didn't load: it {cause_of(error)}") from error
    return module


@contextmanager
def neighbours_importable(folder: Path) -> Iterator[None]:
    """Let a file import the modules beside it, then forget them: the next file has its own."""
    known, search_path = set(sys.modules), sys.path
    sys.path = [*search_path, str(folder)]
    try:
        yield
    finally:
        sys.path = search_path
        for name in set(sys.modules) - known:
            source = Path(getattr(sys.modules[name], "__file__", None) or "")
            top = folder / name.partition(".")[0]
            if source == top.with_suffix(".py") or top in source.parents:
                del sys.modules[name]
