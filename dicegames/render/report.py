"""Reports are sentences and tables: Rich tables on a terminal, and aligned columns in a pipe."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from dicegames.render.blocks import Block, Commands, Heading, Table
from dicegames.render.screen.streams import Stream

if TYPE_CHECKING:
    from rich.console import RenderableType

BEST_MARK = "<- best"


def show_report(stream: Stream, blocks: Iterable[Block]) -> None:
    previous: Block | None = None
    for block in blocks:
        if previous is not None and not is_continued(previous, block):
            stream.line("")
        previous = block
        if isinstance(block, str):
            stream.say(block)
        elif isinstance(block, Heading):
            stream.say(block.text, "bold")
        elif isinstance(block, Table):
            show_table(stream, block)
        elif isinstance(block, Commands):
            show_commands(stream, block)
        else:
            stream.say(block.title, "bold")
            for line in block.lines:
                stream.say(line, "accent")


def is_continued(previous: Block, block: Block) -> bool:
    """Whether two blocks make one paragraph, with no blank line between them."""
    has_no_title = isinstance(block, str) or (isinstance(block, Commands) and not block.title)
    return has_no_title and isinstance(previous, str | Heading)


def show_commands(stream: Stream, commands: Commands) -> None:
    """Each command follows its purpose, on the same line if there is room. It is never wrapped."""
    if commands.title:
        stream.say(commands.title, "bold")
    for purpose, command in commands.lines:
        if len(f"{purpose} {command}") <= stream.width:
            stream.line(f"{purpose} {command}")
        else:
            stream.say(purpose)
            stream.line(f"  {command}")


def with_best_marked(table: Table) -> Table:
    """Add a last column that points at the best row, if there is one."""
    if table.best is None:
        return table
    rows = [[*row, BEST_MARK if at == table.best else ""] for at, row in enumerate(table.rows)]
    return table._replace(header=[*table.header, ""], rows=rows)


def drawn(stream: Stream, block: str | Table, style: str = "") -> "list[RenderableType]":
    """A sentence in this style, or a table, as Rich will draw it on a terminal."""
    from dicegames.render.screen.tables import draw_table

    if isinstance(block, str):
        return [stream.rich.text(block, style)]
    return draw_table(stream.rich, with_best_marked(block))


def draw_reply(stream: Stream, advice: str | Table, reminder: str) -> "list[RenderableType]":
    """What stands above a question that is asked again. Either part may be empty."""
    drawn_advice = drawn(stream, advice) if advice else []
    drawn_reminder = drawn(stream, reminder, "risk") if reminder else []
    return drawn_advice + drawn_reminder


def show_table(stream: Stream, table: Table) -> None:
    if stream.terminal:
        stream.rich.show(*drawn(stream, table))
        return
    table = with_best_marked(table)
    if table.title:
        stream.line(table.title)
    lines = [table.header, *table.rows]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    left = {*table.words, *table.bars}
    for line in lines:
        cells = enumerate(zip(line, widths, strict=True))
        padded = (text.ljust(w) if at in left else text.rjust(w) for at, (text, w) in cells)
        stream.line("  ".join(padded).rstrip())
