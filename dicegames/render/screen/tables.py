"""A report's table on a terminal. However narrow that is, no digit is dropped."""

from rich import box
from rich.cells import cell_len
from rich.console import RenderableType
from rich.table import Table as RichTable
from rich.text import Text

from dicegames.render.blocks import Table
from dicegames.render.screen.terminal import UNICODE_GLYPHS, Terminal

GAP = 2  # spaces between columns
LONGEST_WHOLE_WORD = 18  # a longer word, such as a path, may be broken across lines
# A Rich box is eight lines of four characters. These have only the rule under the header.
HEADER_RULE = box.Box("    \n    \n ── \n    \n    \n    \n    \n    \n")
ASCII_HEADER_RULE = box.Box("    \n    \n -- \n    \n    \n    \n    \n    \n", ascii=True)


def draw_table(terminal: Terminal, table: Table) -> list[RenderableType]:
    """Return the table in the first form that fits: whole, without its bars, or as paragraphs."""
    rows = [list(map(terminal.stream.as_shown, row)) for row in table.rows]
    table = table._replace(rows=rows)
    title = [terminal.text(table.title, "bold")] if table.title else []
    every_column = list(range(len(table.header)))
    without_bars = [column for column in every_column if column not in table.bars]
    for columns in (every_column, without_bars):
        widths = fitted_widths(table, columns, terminal.width)
        if widths:
            return [*title, rich_table(terminal, table, widths)]
    paragraphs = [as_paragraph(table, row, without_bars) for row in range(len(rows))]
    return [*title, Text("\n\n").join(paragraphs)]


def as_paragraph(table: Table, row: int, columns: list[int]) -> Text:
    """Return one row as a paragraph, with a line of `header: cell` for each column."""
    lines = []
    for column in columns:
        header = table.header[column]
        cell = table.rows[row][column]
        if header and cell:
            lines.append(f"{header}: {cell}")
        elif header or cell:
            lines.append(header or cell)
    return Text("\n".join(lines), "good" if row == table.best else "")


def fitted_widths(table: Table, columns: list[int], room: int) -> dict[int, int] | None:
    """Return a width for each of these columns so that they fit the room, or None if they can't.

    The column with most to spare gives up one character at a time.
    """
    widths = {column: full_width(table, column) for column in columns}
    least = {column: least_width(table, column) for column in columns}
    gaps = GAP * (len(columns) - 1)
    while sum(widths.values()) + gaps > room:
        roomiest = max(columns, key=lambda column: widths[column] - least[column])
        if widths[roomiest] == least[roomiest]:
            return None
        widths[roomiest] -= 1
    return widths


def full_width(table: Table, column: int) -> int:
    """Return the width at which nothing in a column wraps."""
    return max(cell_len(row[column]) for row in [table.header, *table.rows])


def least_width(table: Table, column: int) -> int:
    """Return how narrow a column can be. Its header and any words may wrap, but numbers may not."""
    unbreakable = table.header[column].split()
    for row in table.rows:
        if column in table.words:
            unbreakable += [word[:LONGEST_WHOLE_WORD] for word in row[column].split()]
        else:
            unbreakable.append(row[column])
    return max(map(cell_len, unbreakable), default=0)


def rich_table(terminal: Terminal, table: Table, widths: dict[int, int]) -> RichTable:
    """Return a Rich table of just the columns that have a width."""
    rich = RichTable(
        box=HEADER_RULE if terminal.glyphs is UNICODE_GLYPHS else ASCII_HEADER_RULE,
        show_edge=False,
        pad_edge=False,
        padding=(0, 0, 0, 1),  # one space on the left, which with the box's own makes the gap
        border_style="aside",
    )
    for column, width in widths.items():
        rich.add_column(
            Text(table.header[column]),
            justify="left" if table.aligns_left(column) else "right",
            style="accent" if column in table.bars else "",
            width=width,
            overflow="fold",
        )
    for index, row in enumerate(table.rows):
        style = "good" if index == table.best else ""
        rich.add_row(*(Text(row[column]) for column in widths), style=style)
    return rich
