"""CSV and JSON for other programs to read."""

import csv
import io
import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, NamedTuple

from dicegames.render.blocks import Block
from dicegames.render.words import spaced

Format = Literal["text", "json", "csv", "quiet"]


class Result(NamedTuple):
    """One result, in each format."""

    text: Iterable[Block]
    json: object
    csv: str
    quiet: str


def json_line(record: object) -> str:
    return json.dumps(record) + "\n"


def cell(value: object, column: str) -> object:
    # A seed goes in as it stands: it can't be a formula, and must be fit to type back.
    if isinstance(value, str) and column != "seed":
        return "'" + value if value.lstrip().startswith(("=", "+", "-", "@")) else value
    if isinstance(value, dict):
        return " ".join(f"{key}:{each}" for key, each in value.items())
    return spaced(value) if isinstance(value, list | tuple) else value


def csv_lines(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue()


def csv_rows(columns: Iterable[str], rows: Iterable[Iterable[object]], header: bool = True) -> str:
    return csv_lines([*[columns] * header, *(map(cell, row, columns) for row in rows)])


def csv_table(records: Sequence[Mapping[str, object]]) -> str:
    return csv_rows(records[0], (record.values() for record in records))


def column_rows(columns: Mapping[str, Sequence[object]], output: Format, header: bool) -> str:
    """Many rows at once, as JSON Lines or as CSV. Text is prepared once for each value."""

    def prepared(name: str, values: Sequence[object]) -> Iterable[object]:
        if isinstance(values[0], int | float):
            return values
        if isinstance(values[0], list):
            return values if output == "json" else (cell(value, name) for value in values)
        ready = {v: json.dumps(v) if output == "json" else cell(v, name) for v in set(values)}
        return map(ready.__getitem__, values)

    rows = zip(*map(prepared, columns, columns.values()), strict=True)
    if output != "json":
        return csv_lines([columns] * header) + csv_lines(rows)
    template = "{" + ", ".join(f'"{name}": %s' for name in columns) + "}\n"
    return "".join([template % row for row in rows])
