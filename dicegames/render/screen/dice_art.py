"""Dice with pips."""

from collections.abc import Collection, Sequence
from itertools import zip_longest

from rich.text import Text

from dicegames.render.screen.terminal import Glyphs, Terminal

DIE_WIDTH = 11  # with the gap after it
SMALL_DICE = " ⚀⚁⚂⚃⚄⚅"
PIPS = {
    1: ("   ", " o ", "   "),
    2: ("  o", "   ", "o  "),
    3: ("  o", " o ", "o  "),
    4: ("o o", "   ", "o o"),
    5: ("o o", " o ", "o o"),
    6: ("o o", "o o", "o o"),
}


def boxed_die(face: int, glyphs: Glyphs, margin: str = " ") -> list[str]:
    top_left, top_right, bottom_right, bottom_left = list(glyphs.corners)
    rows = [margin + " ".join(row).replace("o", glyphs.pip) + margin for row in PIPS[face]]
    edge = glyphs.across * len(rows[0])
    middle = [glyphs.upright + row + glyphs.upright for row in rows]
    return [top_left + edge + top_right, *middle, bottom_left + edge + bottom_right]


def draw_die(terminal: Terminal, face: int, style: str, beside: Sequence[Text]) -> None:
    """A die, with up to three lines beside it."""
    rows = zip_longest(boxed_die(face, terminal.glyphs), [Text(), *beside], fillvalue=Text())
    terminal.lines(
        Text.assemble((str(pips), style), "  " * bool(text), text) for pips, text in rows
    )


def draw_hand(terminal: Terminal, dice: Sequence[int], fresh: Collection[int]) -> None:
    """Five dice side by side, each above its position, with the rerolled ones in colour."""
    width = terminal.stream.width
    if width >= 39:
        drawn = [boxed_die(face, terminal.glyphs, " " * (width >= 49)) for face in dice]
    else:
        drawn = [[f"[{face}]"] for face in dice]
    styles = ["accent" if index in fresh else "" for index in range(len(dice))]
    rows = [Text(" ").join(map(Text, row, styles)) for row in zip(*drawn, strict=True)]
    positions = (str(index + 1).center(len(die[0])) for index, die in enumerate(drawn))
    terminal.lines([*rows, Text(" ".join(positions).rstrip(), "aside")])
