"""Drawing dice. Every die has the same style, in a large size or a small one."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.text import Text

from dicegames.render.screen.terminal import Glyphs, Terminal

LARGE = 9  # columns
SMALL = 7  # so that ten fit across 80 columns, and five across 40
PIPS = {
    1: ("     ", "  o  ", "     "),
    2: ("    o", "     ", "o    "),
    3: ("    o", "  o  ", "o    "),
    4: ("o   o", "     ", "o   o"),
    5: ("o   o", "  o  ", "o   o"),
    6: ("o   o", "o   o", "o   o"),
}


class DrawnDie(NamedTuple):
    """One die to draw."""

    face: int
    style: str = ""
    caption: str = ""  # This is written under the die.
    caption_style: str = "aside"


def row_width(count: int, size: int) -> int:
    """Return the columns that so many dice take, with a space between each two."""
    return count * size + count - 1


def size_to_fit(terminal: Terminal, count: int) -> int:
    """Return the large size if so many dice fit in one row, and otherwise the small one."""
    return LARGE if row_width(count, LARGE) <= terminal.width else SMALL


def draw_dice(
    terminal: Terminal, dice: Sequence[DrawnDie], size: int, together: int = 1
) -> list[Text]:
    """Draw the dice in as many rows as they need, and return one `Text` for each row.

    `together` is the number of dice in one throw. They touch, and stay in one row. A terminal that
    is too narrow for one throw gets no drawing.
    """
    gap = " " * together
    throw_width = size * together
    # The last throw of a row needs no gap after it.
    throws_per_row = (terminal.width + len(gap)) // (throw_width + len(gap))
    if not throws_per_row:
        return []
    pictures = [draw_die(die, size, terminal.glyphs) for die in dice]
    throws = [side_by_side(throw, "") for throw in in_groups(pictures, together)]
    rows = [side_by_side(row, gap) for row in in_groups(throws, throws_per_row)]
    return [Text("\n").join(row) for row in rows]


def draw_die(die: DrawnDie, size: int, glyphs: Glyphs) -> list[Text]:
    """Return the lines of one die, each `size` columns wide."""
    inside = size - 2
    edge = glyphs.across * inside
    lines = [glyphs.top_left + edge + glyphs.top_right]
    for pips in PIPS[die.face]:
        lines.append(glyphs.upright + pips.replace("o", glyphs.pip).center(inside) + glyphs.upright)
    lines.append(glyphs.bottom_left + edge + glyphs.bottom_right)
    picture = [Text(line, die.style) for line in lines]
    if die.caption:
        picture.append(Text(die.caption.center(size), die.caption_style))
    return picture


def side_by_side(pictures: Sequence[list[Text]], gap: str) -> list[Text]:
    """Join pictures of one height into a wider one."""
    return [Text(gap).join(lines) for lines in zip(*pictures, strict=True)]


def in_groups(pictures: list[list[Text]], size: int) -> list[list[list[Text]]]:
    """Split the pictures into groups of `size`. The last group may be smaller."""
    return [pictures[start : start + size] for start in range(0, len(pictures), size)]
