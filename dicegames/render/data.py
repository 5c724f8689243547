"""CSV and JSON for other programs to read."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Literal

from dicegames.render.words import spaced

Format = Literal["text", "json", "csv", "quiet"]


def json_line(record: object) -> str:
    import json

    return json.dumps(record) + "\n"


def cell(value: object, column: str = "") -> str:
    if isinstance(value, str):
        # A seed goes in as it stands: it can't be a formula, and must be fit to type back.
        if value.lstrip().startswith(("=", "+", "-", "@")) and column != "seed":
            value = "'" + value
        return '"' + value.replace('"', '""') + '"' if "," in value or '"' in value else value
    if isinstance(value, list | tuple):
        return spaced(value)
    return "" if value is None else str(value)


def csv_line(values: Iterable[object], columns: Iterable[str] = ()) -> str:
    """All our text is printable, so a cell never holds a line end."""
    return ",".join(map(cell, values, columns) if columns else map(cell, values)) + "\n"


def csv_table(records: Sequence[Mapping[str, object]]) -> str:
    rows = (csv_line(record.values(), record) for record in records)
    return csv_line(records[0]) + "".join(rows)


def column_rows(
    columns: Mapping[str, Sequence[object]], output: Format, bare: Collection[str] = ()
) -> str:
    """Many rows at once, as JSON Lines or as CSV with no header. `bare` columns go unquoted."""
    import json

    if output == "json":
        template = "{" + ", ".join(f'"{name}": %s' for name in columns) + "}\n"
    else:
        template = ",".join(["%s"] * len(columns)) + "\n"

    def spelled(name: str, values: Sequence[object]) -> Iterable[object]:
        if name in bare or isinstance(values[0], int | float):
            return values
        if isinstance(values[0], list):
            return values if output == "json" else map(cell, values)
        spelling = {v: json.dumps(v) if output == "json" else cell(v, name) for v in set(values)}
        return map(spelling.__getitem__, values)

    rows = zip(*(spelled(name, values) for name, values in columns.items()), strict=True)
    return "".join([template % row for row in rows])
