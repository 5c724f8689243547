"""Reading a CSV file as a spreadsheet saves it, and changing single cells of it."""

import csv
import io
import re
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from dicegames.engine.errors import DiceGamesError
from dicegames.engine.text import encoding_of

SEPARATORS = (",", ";", "\t")
UNREADABLE = "\ufffd"  # stands for bytes that aren't text
SAVE_AS_UTF_8 = 'it is not UTF-8 text: save it again as "CSV UTF-8"'


class Row(NamedTuple):
    line: int  # where it starts, from 1
    cells: list[str]
    text: str  # just as it stands in the file, with its line end


class Sheet(NamedTuple):
    """A CSV file. Its first row that isn't blank is its header."""

    path: str
    rows: list[Row]  # all of them, blank ones too
    separator: str
    encoding: str

    @property
    def filled_rows(self) -> list[Row]:
        return [row for row in self.rows if "".join(row.cells).strip()]

    @property
    def header(self) -> list[str]:
        return [cell.strip() for cell in self.filled_rows[0].cells]

    def error(self, row: Row, cause: str) -> DiceGamesError:
        return DiceGamesError(f"{self.path}, line {row.line}: {cause}")


def read_sheet(path: str) -> Sheet:
    """Return a sheet. Its cells are parted by whichever separator its header has most of."""
    try:
        data = Path(path).read_bytes()
    except OSError as error:
        raise DiceGamesError(f"can't read {path}: {error.strerror}") from error
    if data.startswith((b"PK\3\4", b"\xd0\xcf")):
        raise DiceGamesError(f"{path} is a workbook, and not a CSV file: save it as CSV")
    encoding = encoding_of(data)
    lines = io.StringIO(data.decode(encoding, "replace"), newline="").readlines()
    header = re.sub(r'"[^"]*"', "", next((line for line in lines if line.strip()), ""))
    separator = max(SEPARATORS, key=header.count)
    reader = csv.reader(lines, delimiter=separator, strict=True)
    rows, done = [], 0
    try:
        for cells in reader:
            rows.append(Row(done + 1, cells, "".join(lines[done : reader.line_num])))
            done = reader.line_num
    except csv.Error as error:
        raise DiceGamesError(f"{path}, line {done + 1}: it is not CSV ({error})") from error
    sheet = Sheet(path, rows, separator, encoding)
    if not sheet.filled_rows:
        raise DiceGamesError(f"{path} is empty")
    return sheet


def with_cells_changed(sheet: Sheet, column: int, texts: Mapping[int, str]) -> bytes:
    """Return a sheet's file with new texts in one column, by line, and all else as it was."""
    cell = rf'(?:"(?:[^"]|"")*"|[^{sheet.separator}\r\n]*)'
    before_and_cell = re.compile(rf"((?:{cell}{sheet.separator}){{{column}}}){cell}")
    rows = []
    for row in sheet.rows:
        found = before_and_cell.match(row.text) if row.line in texts else None
        rows.append(found[1] + texts[row.line] + row.text[found.end() :] if found else row.text)
    return "".join(rows).encode(sheet.encoding)


def number_text(number: float, separator: str = ",") -> str:
    """Return marks as a cell. Where semicolons part the cells, the decimal sign is a comma."""
    text = f"{round(number, 6):.10g}"
    return text.replace(".", ",") if separator == ";" else text
