"""Common mistakes on a command line, and what to say about them.

Most functions take `options`: those of the command's options that need a value, by name.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from typer.core import TyperOption

from dicegames.engine.text import quoted

Options = Mapping[str, TyperOption]


def protect_negative_numbers(args: Sequence[str], options: Options) -> list[str]:
    """Put a space before `-5`, so that it is refused as a number and not as an unknown option."""
    protected = []
    for before, word in pairwise(["", *args]):
        is_negative_argument = re.match("-[0-9.]", word) and before not in options
        protected.append(f" {word}" if is_negative_argument else word)
    return protected


def repeated_option_notes(args: Sequence[str], options: Options) -> Iterator[str]:
    """Yield a note for each option that takes one value but was given different ones."""
    for name, option in options.items():
        values = values_given(name, args)
        if len(set(values)) > 1 and not option.multiple:
            note = f"Note: only the last {name} counts, {quoted(values[-1])}."
            if name == "--strategy" and "--opponent" in options:
                note += " Seat 2 is --opponent."
            yield note


def values_given(name: str, args: Sequence[str]) -> list[str]:
    """Return each value given to an option, whether as `--goal 50` or as `--goal=50`."""
    values = []
    for before, word in pairwise(["", *args]):
        if before == name:
            values.append(word)
        elif word.startswith(f"{name}="):
            values.append(word.removeprefix(f"{name}="))
    return values
