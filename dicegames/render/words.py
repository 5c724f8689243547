"""Small pieces of wording that several outputs share."""

import os
import re
import shlex
import time
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from dicegames.engine.text import printable


class Marks(NamedTuple):
    """The assignments' punctuation. It is chosen per line, so that a name is never altered."""

    dash: str
    apostrophe: str
    ellipsis: str


TYPESET = Marks("–", "’", "…")
ASCII = Marks("-", "'", "...")


def rolled(faces: Iterable[int], marks: Marks) -> str:
    return f"{marks.dash} rolled a {' and a '.join(map(str, faces))}"


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" + ("" if count == 1 else "s")


def spaced(numbers: Iterable[int]) -> str:
    return " ".join(map(str, numbers))


def positions(indexes: Iterable[int]) -> str:
    """People count dice from 1."""
    return spaced(index + 1 for index in indexes)


def poker_move(indexes: Sequence[int]) -> str:
    return f"reroll {positions(indexes)}" if indexes else "stand"


def percent(chance: float, sign: str = "") -> str:
    """A chance, or a difference between two chances. A `sign` of "+" always shows the sign."""
    return f"{chance:{sign}z.2%}"


def dollars(amount: float, sign: str = "") -> str:
    text = f"{amount:{sign}z,.2f}"
    return f"{text[0]}${text[1:]}" if text[0] in "+-" else f"${text}"


def command_line(words: Iterable[str]) -> str:
    """To paste into a shell. All of them take double quotes, and the Command Prompt no others."""

    def protected(word: str) -> str:
        if os.name != "nt" and re.search(r'["$`!\\]', word):
            return shlex.quote(word)  # double quotes wouldn't stop these
        return (
            word if re.fullmatch(r"[\w@+=:./\\-]+", word) else '"' + word.replace('"', '""') + '"'
        )

    return printable(" ".join(map(protected, words)))


def when(seconds: float) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(seconds))
