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
    """NumPy's integers will do, but `2.0` won't, nor Python's or NumPy's `True`."""
    return hasattr(value, "__index__") and type(value).__name__ != "bool"


def check_whole(name: str, value: object, low: int, high: int) -> int:
    if is_whole(value) and low <= (number := value.__index__()) <= high:
        return number
    raise ValueError(f"{name} is {quoted(value)}, not a whole number from {low:,} to {high:,}")
