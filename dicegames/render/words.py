"""Small pieces of wording that several outputs share."""

import os
import re
import shlex
import time
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from dicegames.engine.text import printable


class Punctuation(NamedTuple):
    """The punctuation in the assignments' lines, which is either typeset or ASCII.

    Each line is built with the right marks, since replacing them later could alter a player's name.
    """

    dash: str
    apostrophe: str
    ellipsis: str


TYPESET = Punctuation("–", "’", "…")
ASCII = Punctuation("-", "'", "...")


def rolled(faces: Iterable[int], punctuation: Punctuation) -> str:
    """Return the line for one roll, such as "- rolled a 3 and a 5"."""
    return f"{punctuation.dash} rolled a {' and a '.join(map(str, faces))}"


def counted(count: int, noun: str) -> str:
    """Return a count with its noun, such as "1 round" or "2 rounds"."""
    return f"{count} {noun}" + ("" if count == 1 else "s")


def spaced(numbers: Iterable[int]) -> str:
    """Return the numbers with a space between them."""
    return " ".join(map(str, numbers))


def positions(indexes: Iterable[int]) -> str:
    """Return indexes from 0 as people count dice, from 1: (0, 2) gives "1 3"."""
    return spaced(index + 1 for index in indexes)


def poker_move(indexes: Sequence[int]) -> str:
    """Return the move that rerolls the dice at these indexes: "reroll 1 3" or "stand"."""
    return f"reroll {positions(indexes)}" if indexes else "stand"


def percent(chance: float, sign: str = "") -> str:
    """Return a chance, or a change in one, as a percentage. A `sign` of "+" shows either sign."""
    return f"{chance:{sign}z.2%}"  # z turns -0.00 into 0.00


def chance_text(chance: float, places: int = 2) -> str:
    """Return a chance as a percentage, which is 100% or 0% only if the outcome is certain.

    >>> chance_text(0.5), chance_text(0.99999), chance_text(1)
    ('50.00%', '>99.99%', '100.00%')
    """
    step = 0.01 / 10**places  # the least chance that so many places can show
    text = f"{chance:.{places}%}"
    if chance < 1 and text == f"{1:.{places}%}":
        return f">{1 - step:.{places}%}"
    if chance > 0 and text == f"{0:.{places}%}":
        return f"<{step:.{places}%}"
    return text


def dollars(amount: float, sign: str = "") -> str:
    """Return an amount such as "$1.50" or "-$1.50". A `sign` of "+" shows either sign."""
    number = f"{amount:{sign}z,.2f}"
    if number.startswith(("+", "-")):
        return f"{number[0]}${number[1:]}"
    return f"${number}"


def command_line(words: Iterable[str]) -> str:
    """Return the words as a command that can be pasted into a shell."""
    return printable(" ".join(map(quote_for_shell, words)))


def quote_for_shell(word: str) -> str:
    """Quote a word if it needs it. Double quotes are the only kind that every shell takes."""
    if os.name != "nt" and re.search(r'["$`!\\]', word):
        return shlex.quote(word)  # a Unix shell would act on these even in double quotes
    if re.fullmatch(r"[\w@+=:./\\-]+", word):
        return word
    escaped = word.replace('"', '""')  # as Windows wants it
    return f'"{escaped}"'


def when(seconds: float) -> str:
    """Return a Unix time as the local date and time, to the minute."""
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(seconds))
