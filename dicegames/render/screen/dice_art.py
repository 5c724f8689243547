"""Dice with pips."""

from collections.abc import Collection, Sequence
from itertools import zip_longest

from rich.text import Text

from dicegames.render.screen.terminal import Glyphs, Terminal

NARROW_DIE = 7  # columns, so that ten fit across 80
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


def side_by_side(drawn: Sequence[Sequence[str]], styles: Sequence[str]) -> list[Text]:
    return [Text(" ").join(map(Text, row, styles)) for row in zip(*drawn, strict=True)]


def turn_dice(terminal: Terminal, faces: Sequence[int], styles: Sequence[str]) -> list[Text]:
    """With pips and their numbers while one row holds them all, and as plain numbers after that."""
    if len(faces) * (NARROW_DIE + 1) - 1 > terminal.stream.width:
        return side_by_side([[f"[{face}]"] for face in faces], styles)
    drawn = [boxed_die(face, terminal.glyphs, "") for face in faces]
    for face, rows in zip(faces, drawn, strict=True):
        rows[-1] = f"{rows[-1][:3]}{face}{rows[-1][4:]}"
    return side_by_side(drawn, styles)


def hand_dice(terminal: Terminal, dice: Sequence[int], fresh: Collection[int]) -> list[Text]:
    """Five dice, each above its position. The rerolled ones are in colour, and starred."""
    width = terminal.stream.width
    if width >= 39:
        drawn = [boxed_die(face, terminal.glyphs, " " * (width >= 49)) for face in dice]
    else:
        drawn = [[f"[{face}]"] for face in dice]
    styles = ["accent" if index in fresh else "" for index in range(len(dice))]
    positions = (
        f" {at + 1}{'*' if at in fresh else ' '}".center(len(die[0]))
        for at, die in enumerate(drawn)
    )
    return [*side_by_side(drawn, styles), Text(" ".join(positions).rstrip(), "aside")]
