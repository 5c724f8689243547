"""What can go wrong. A wrong argument is a `ValueError`."""

from typing import TypeGuard

from dicegames.engine.text import quoted


class DiceGamesError(Exception):
    """The work couldn't be finished. The message tells a user why."""


class StrategyError(DiceGamesError):
    """A user's strategy didn't load or didn't answer."""


class Stopped(BaseException):
    """A signal or a closed pipe ended the run. That is nobody's fault, and no error to report."""


def is_whole(value: object) -> TypeGuard[int]:
    """Return whether a value is an integer. NumPy's count, but `2.0` and `True` don't."""
    return hasattr(value, "__index__") and type(value).__name__ != "bool"


def check_whole(name: str, value: object, low: int, high: int) -> int:
    """Return the value as an `int`. Raise `ValueError` unless it is from `low` to `high`."""
    if is_whole(value) and low <= value.__index__() <= high:
        return value.__index__()
    raise ValueError(f"{name} is {quoted(value)}, not a whole number from {low:,} to {high:,}")
