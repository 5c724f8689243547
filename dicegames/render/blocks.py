"""The blocks that a report is made of. A plain string is a paragraph."""

from collections.abc import Collection, Sequence
from typing import NamedTuple


class Heading(NamedTuple):
    """A bold line that opens a part of a report."""

    text: str


class Table(NamedTuple):
    """A table whose cells are already text. Its title may be empty."""

    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    words: Collection[int] = (0,)  # the columns that aren't numbers, and so align left
    best: int | None = None  # the row to mark
    bars: Collection[int] = ()  # the columns that are drawings, left out if there is no room

    def aligns_left(self, column: int) -> bool:
        """Return whether this column aligns left, as all but numbers do."""
        return column in self.words or column in self.bars


class Drawing(NamedTuple):
    """A chart that is made of characters."""

    title: str
    lines: Sequence[str]


class Commands(NamedTuple):
    """Commands that the reader may copy and run."""

    title: str
    lines: Sequence[tuple[str, str]]  # what each is for, and the command, which is never wrapped


Block = str | Heading | Table | Drawing | Commands
