"""What a user's strategy is called."""

from collections.abc import Iterable


def split_file_strategy(name: str) -> tuple[str, str] | None:
    """The file and function of `mine.py:bold`. The last colon counts: `C:` has one too."""
    path, _, function = name.rpartition(":")
    return (path, function) if path and function.isidentifier() else None


def function_name(function: object) -> str:
    """With brackets, so that a function called `optimal` or `human` is never taken for one."""
    return f"{getattr(function, '__name__', type(function).__name__)}()"


def file_strategies(names: Iterable[str]) -> list[str]:
    return list(filter(split_file_strategy, dict.fromkeys(names)))
