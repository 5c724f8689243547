"""Read and make the names of users' strategies."""

from collections.abc import Iterable


def split_file_strategy(name: str) -> tuple[str, str] | None:
    """Return the file and function of a name like `mine.py:bold`, or None for any other name."""
    path, _, function = name.rpartition(":")  # at the last colon, since `C:` has one too
    return (path, function) if path and function.isidentifier() else None


def function_name(function: object) -> str:
    """Return a name like `bold()`. The brackets tell it from built-in names, such as `optimal`."""
    name = getattr(function, "__name__", type(function).__name__)  # some callables have no name
    return f"{name}()"


def file_strategies(names: Iterable[str]) -> list[str]:
    """Return the names that are like `mine.py:bold`, in order and each once."""
    distinct = dict.fromkeys(names)
    return [name for name in distinct if split_file_strategy(name)]
