"""A report's table on a terminal. However narrow that is, no digit is dropped."""

from rich import box
from rich.cells import cell_len
from rich.console import RenderableType
from rich.table import Table as RichTable
from rich.text import Text

from dicegames.render.blocks import Table
from dicegames.render.screen.terminal import DRAWN, Terminal

GAP = 2
FOLDED_WORD = 18  # a longer word, such as a path, may be broken across lines
RULED = {
    True: box.Box("    \n    \n ── \n    \n    \n    \n    \n    \n"),
    False: box.Box("    \n    \n -- \n    \n    \n    \n    \n    \n", ascii=True),
}


def draw_table(terminal: Terminal, table: Table) -> list[RenderableType]:
    """The table as wide as the terminal allows: whole, without its bars, or as paragraphs."""
    rows = [list(map(terminal.stream.as_shown, row)) for row in table.rows]
    table = table._replace(rows=rows)
    title = [terminal.text(table.title, "bold")] if table.title else []
    every_column = list(range(len(table.header)))
    without_bars = [column for column in every_column if column not in table.bars]
    for columns in (every_column, without_bars):
        if widths := fitted_widths(table, columns, terminal.width):
            return [*title, rich_table(table, widths, terminal.glyphs is DRAWN)]
    paragraphs = [as_paragraph(table, row, without_bars) for row in range(len(rows))]
    return [*title, Text("\n\n").join(paragraphs)]


def as_paragraph(table: Table, row: int, columns: list[int]) -> Text:
    """One row, with a line of `header: cell` for each column."""
    pairs = [(table.header[column], table.rows[row][column]) for column in columns]
    lines = [": ".join(filter(None, pair)) for pair in pairs if any(pair)]
    return Text("\n".join(lines), "good" if row == table.best else "")


def fitted_widths(table: Table, columns: list[int], room: int) -> dict[int, int] | None:
    """Headers and words wrap, from the widest column down, until the table fits."""
    widths, least = {}, {}
    for column in columns:
        header, cells = table.header[column], [row[column] for row in table.rows]
        widths[column] = max(map(cell_len, [header, *cells]))
        if column in table.words:
            cells = [word[:FOLDED_WORD] for text in cells for word in text.split()]
        least[column] = max(map(cell_len, [*header.split(), *cells]), default=0)
    while sum(widths.values()) + GAP * (len(columns) - 1) > room:
        column = max(columns, key=lambda column: widths[column] - least[column])
        if widths[column] == least[column]:
            return None
        widths[column] -= 1
    return widths


def rich_table(table: Table, widths: dict[int, int], drawn: bool) -> RichTable:
    rich = RichTable(
        box=RULED[drawn],
        show_edge=False,
        pad_edge=False,
        padding=(0, 0, 0, 1),
        border_style="aside",
    )
    for column, width in widths.items():
        rich.add_column(
            Text(table.header[column]),
            justify="left" if column in table.words or column in table.bars else "right",
            style="accent" if column in table.bars else "",
            width=width,
            overflow="fold",
        )
    for at, row in enumerate(table.rows):
        style = "good" if at == table.best else ""
        rich.add_row(*(Text(row[column]) for column in widths), style=style)
    return rich
