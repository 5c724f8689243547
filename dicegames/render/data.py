"""CSV and JSON for other programs to read."""

import csv
import io
import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, NamedTuple

from dicegames.engine.dice import FORMULA_SIGNS
from dicegames.render.blocks import Block
from dicegames.render.words import spaced

Format = Literal["text", "json", "csv", "quiet"]


class Result(NamedTuple):
    """What a command has to say, in each of the formats that the user may choose."""

    text: Iterable[Block]
    json: object
    csv: str
    quiet: str  # just the answer, with no line end


def json_line(record: object) -> str:
    return json.dumps(record) + "\n"


def csv_cell(value: object, column: str) -> object:
    """Return a value as it should stand in the named column of a CSV file.

    Text that a spreadsheet would run as a formula gets a quote in front. A seed is left alone: it
    can't be a formula, and must be fit to type back. A collection is written with spaces.
    """
    if isinstance(value, str):
        if column != "seed" and value.lstrip().startswith(FORMULA_SIGNS):
            return "'" + value
        return value
    if isinstance(value, dict):
        return " ".join(f"{key}:{item}" for key, item in value.items())
    if isinstance(value, list | tuple):
        return spaced(value)
    return value


def csv_lines(rows: Iterable[Iterable[object]]) -> str:
    """Return rows of finished cells as CSV, with the same line ends on every platform."""
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue()


def csv_rows(columns: Iterable[str], rows: Iterable[Iterable[object]], header: bool = True) -> str:
    """Return rows of values as CSV, under the names of the columns if a `header` is wanted."""
    lines: list[Iterable[object]] = [columns] if header else []
    for row in rows:
        lines.append(map(csv_cell, row, columns))
    return csv_lines(lines)


def csv_table(records: Sequence[Mapping[str, object]]) -> str:
    """Return records that all have the same keys as CSV, with the keys as its header."""
    columns = list(records[0])
    return csv_rows(columns, (record.values() for record in records))


def columns_as_lines(columns: Mapping[str, Sequence[object]], output: Format, header: bool) -> str:
    """Return a table that is given column by column as JSON Lines, or else as CSV.

    This is for millions of rows, and is much quicker than `json_line` or `csv_rows` for each.
    """
    if output == "json":
        return columns_as_json(columns)
    cells = [csv_column(name, values) for name, values in columns.items()]
    header_line = csv_lines([list(columns)]) if header else ""
    return header_line + csv_lines(zip(*cells, strict=True))


def columns_as_json(columns: Mapping[str, Sequence[object]]) -> str:
    """Return a line of JSON for each row, by filling in a template such as `{"turns": %s}`."""
    fields = ", ".join(f'"{name}": %s' for name in columns)
    template = "{" + fields + "}\n"
    cells = [json_column(values) for values in columns.values()]
    return "".join([template % row for row in zip(*cells, strict=True)])


def json_column(values: Sequence[object]) -> Sequence[object]:
    """Return a column's values in a form that `str` turns into JSON."""
    if isinstance(values[0], int | float | list):
        return values  # Python writes numbers, and lists of them, just as JSON does
    json_of = {value: json.dumps(value) for value in set(values)}  # Each value is converted once.
    return [json_of[value] for value in values]


def csv_column(name: str, values: Sequence[object]) -> Sequence[object]:
    """Return a column's values as CSV cells."""
    if isinstance(values[0], int | float):
        return values
    if isinstance(values[0], list):
        return [csv_cell(value, name) for value in values]
    cell_of = {value: csv_cell(value, name) for value in set(values)}  # once for each value
    return [cell_of[value] for value in values]
