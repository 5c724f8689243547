"""What a report is made of."""

from collections.abc import Collection, Sequence
from typing import NamedTuple


class Heading(NamedTuple):
    text: str


class Table(NamedTuple):
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    words: Collection[int] = (0,)  # the columns that aren't numbers, and so align left
    best: int | None = None  # the row to mark
    bars: Collection[int] = ()  # the columns that are drawings, and go when there is no room


class Drawing(NamedTuple):
    title: str
    lines: Sequence[str]


class Commands(NamedTuple):
    title: str
    lines: Sequence[tuple[str, str]]  # what each is for, and the command, which is never wrapped


Block = str | Heading | Table | Drawing | Commands
