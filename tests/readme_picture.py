"""Make the README's picture from a real game: run `python tests/readme_picture.py`."""

import os
import re
import tempfile
from itertools import groupby
from xml.sax.saxutils import escape

import pyte
from helpers import PIG_PROMPT, ROOT, Terminal

PICTURE = ROOT / "docs" / "pig.svg"
COMMAND = "pig-play --coach --seed 72 --pace 0 --name Ann"
KEYS = "rrrrhrrrhrrhrrr"
COLUMNS, ROWS = 80, 24
CELL_WIDTH, CELL_HEIGHT, MARGIN = 9, 18, 16
BACKGROUND, TEXT, DIM_TEXT = "#14161b", "#e4e4e4", "#8a8f98"


def screen_of_game():
    """Play the keys, and return the emulator's screen at the next question."""
    game = Terminal(COMMAND, TERM="xterm-256color", COLORTERM="truecolor", NO_COLOR="")
    for key in KEYS:
        game.expect(PIG_PROMPT)
        game.child.send("h\n" if key == "h" else key)
    game.expect(PIG_PROMPT)
    game.child.close()
    screen = pyte.Screen(COLUMNS, ROWS)
    # The emulator has no dim text, so italics stand in for it.
    pyte.Stream(screen).feed(game.raw.replace("\x1b[2m", "\x1b[3m"))
    return screen


def style_of(cell):
    plain = DIM_TEXT if cell.italics else TEXT
    colour = plain if cell.fg == "default" else f"#{cell.fg}"
    return f'fill="{colour}"' + (' font-weight="bold"' if cell.bold else "")


def texts_of_row(screen, row):
    """Each word is put in its own column, so that the dice keep their shape in any font."""
    y = MARGIN + CELL_HEIGHT * (row + 1) - 4
    cells = [screen.buffer[row][column] for column in range(COLUMNS)]
    column = 0
    for style, run in groupby(cells, style_of):
        text = "".join(cell.data for cell in run)
        for word in re.finditer(r"[!-~’]+(?: [!-~’]+)*|\S", text):
            x = MARGIN + CELL_WIDTH * (column + word.start())
            length = CELL_WIDTH * len(word[0])
            yield f'<text x="{x}" y="{y}" textLength="{length}" {style}>{escape(word[0])}</text>'
        column += len(text)


def picture():
    screen = screen_of_game()
    width, height = COLUMNS * CELL_WIDTH + 2 * MARGIN, ROWS * CELL_HEIGHT + 2 * MARGIN
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" font-size="15"',
        ' font-family="DejaVu Sans Mono, Menlo, Consolas, monospace">',
        f'<rect width="{width}" height="{height}" rx="8" fill="{BACKGROUND}"/>',
        *("".join(texts_of_row(screen, row)) for row in range(ROWS)),
        "</svg>\n",
    ]
    return "\n".join(lines)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["DICEGAMES_HOME"] = folder
        PICTURE.write_text(picture(), encoding="utf-8", newline="\n")
