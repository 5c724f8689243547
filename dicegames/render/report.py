"""Reports are sentences and tables: Rich tables on a terminal, and aligned columns in a pipe."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from dicegames.render.blocks import Block, Commands, Drawing, Heading, Table
from dicegames.render.screen.streams import Stream

if TYPE_CHECKING:
    from rich.console import RenderableType

BEST_MARK = "<- best"


def show_report(stream: Stream, blocks: Iterable[Block]) -> None:
    """Print the blocks in order, with a blank line between paragraphs."""
    previous: Block | None = None
    for block in blocks:
        if previous is not None and not is_continued(previous, block):
            stream.line("")
        show_block(stream, block)
        previous = block


def show_block(stream: Stream, block: Block) -> None:
    if isinstance(block, str):
        stream.say(block)
    elif isinstance(block, Heading):
        stream.say(block.text, "bold")
    elif isinstance(block, Table):
        show_table(stream, block)
    elif isinstance(block, Commands):
        show_commands(stream, block)
    else:
        show_drawing(stream, block)


def show_drawing(stream: Stream, drawing: Drawing) -> None:
    stream.say(drawing.title, "bold")
    for line in drawing.lines:
        stream.say(line, "accent")


def is_continued(previous: Block, block: Block) -> bool:
    """Return whether two blocks make one paragraph, with no blank line between them."""
    has_no_title = isinstance(block, str) or (isinstance(block, Commands) and not block.title)
    return has_no_title and isinstance(previous, str | Heading)


def show_commands(stream: Stream, commands: Commands) -> None:
    """Print each command after its purpose, or under it if need be. A command is never wrapped."""
    if commands.title:
        stream.say(commands.title, "bold")
    for purpose, command in commands.lines:
        if len(f"{purpose} {command}") <= stream.width:
            stream.line(f"{purpose} {command}")
        else:
            stream.say(purpose)
            stream.line(f"  {command}")


def with_best_marked(table: Table) -> Table:
    """Return the table with a last column that points at its best row, if it has one."""
    if table.best is None:
        return table
    rows = []
    for index, row in enumerate(table.rows):
        mark = BEST_MARK if index == table.best else ""
        rows.append([*row, mark])
    return table._replace(header=[*table.header, ""], rows=rows)


def for_rich(stream: Stream, block: str | Table, style: str = "") -> "list[RenderableType]":
    """Return a sentence in this style, or a table, as things that Rich can print."""
    from dicegames.render.screen.tables import draw_table

    if isinstance(block, str):
        return [stream.terminal.text(block, style)]
    return draw_table(stream.terminal, with_best_marked(block))


def draw_reply(stream: Stream, advice: str | Table, reminder: str) -> "list[RenderableType]":
    """Return the hint and reminder to show above a repeated question. Either may be empty."""
    drawn_advice = for_rich(stream, advice) if advice else []
    drawn_reminder = for_rich(stream, reminder, "risk") if reminder else []
    return drawn_advice + drawn_reminder


def show_table(stream: Stream, table: Table) -> None:
    """Print a table: fitted to the window on a terminal, and as plain columns anywhere else."""
    if stream.can_draw:
        stream.terminal.show(*for_rich(stream, table))
        return
    table = with_best_marked(table)
    if table.title:
        stream.line(table.title)
    rows = [table.header, *table.rows]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        stream.line(padded_row(table, row, widths))


def padded_row(table: Table, row: Sequence[str], widths: Sequence[int]) -> str:
    """Return one row of the table as a line, with each cell padded to its column's width."""
    cells = []
    for column, width in enumerate(widths):
        text = row[column]
        cells.append(text.ljust(width) if table.aligns_left(column) else text.rjust(width))
    return "  ".join(cells).rstrip()
