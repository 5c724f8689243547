"""One answer, in whichever format was asked for."""

from collections.abc import Iterable

from dicegames.cli.options import Output
from dicegames.render.data import json_line
from dicegames.render.report import Block, show_report


def show_answer(
    output: Output, *, text: Iterable[Block], json: object, csv: str, quiet: str
) -> None:
    if output.format == "text":
        show_report(output.stream, text)
    else:
        forms = {"json": json_line(json), "csv": csv, "quiet": quiet + "\n"}
        output.stream.write(forms[output.format])
