"""Reports are sentences and tables: Rich tables on a terminal, and aligned columns in a pipe."""

from collections.abc import Iterable

from dicegames.render.blocks import Block, Commands, Table
from dicegames.render.screen.streams import Stream

BEST_MARK = "<- best"


def show_report(stream: Stream, blocks: Iterable[Block]) -> None:
    previous: Block | None = None
    for block in blocks:
        if previous is not None and not (isinstance(block, str) and isinstance(previous, str)):
            stream.line("")
        previous = block
        if isinstance(block, str):
            stream.say(block)
        elif isinstance(block, Table):
            show_table(stream, block)
        elif isinstance(block, Commands):
            stream.say(block.title, "bold")
            for purpose, command in block.lines:
                stream.say(purpose)
                stream.line(f"  {command}")
        else:
            stream.say(block.title, "bold")
            for line in block.lines:
                stream.say(line, "accent")


def show_table(stream: Stream, table: Table) -> None:
    if table.best is not None:
        rows = [[*row, BEST_MARK * (at == table.best)] for at, row in enumerate(table.rows)]
        table = table._replace(header=[*table.header, ""], rows=rows)
    if table.title:
        stream.say(table.title, "bold")
    if stream.terminal:
        from dicegames.render.screen.tables import draw_table

        draw_table(stream.rich, table)
        return
    lines = [table.header, *table.rows]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    left = {*table.words, *table.bars}
    for line in lines:
        cells = enumerate(zip(line, widths, strict=True))
        padded = (text.ljust(w) if at in left else text.rjust(w) for at, (text, w) in cells)
        stream.line("  ".join(padded).rstrip())
