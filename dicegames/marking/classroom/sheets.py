"""Reading a CSV file as a spreadsheet saves it, and changing single cells of it."""

import csv
import io
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from dicegames.engine.errors import DiceGamesError
from dicegames.engine.text import encoding_of

SEPARATORS = (",", ";", "\t")
UNREADABLE = "\ufffd"  # Decoding puts this character in place of bytes that it can't read.
NUMBER = re.compile(r"[-+]?([0-9]{1,6}([.,][0-9]*)?|[.,][0-9]+)")
SAVE_AS_UTF_8 = 'it is not UTF-8 text: save it again as "CSV UTF-8"'
HEADERS_FIRST = "The first row must be the headers"


class Row(NamedTuple):
    line: int  # The row starts on this line of the file, counting from 1.
    cells: list[str]
    text: str  # This is the row just as it stands in the file, with its line end.

    def cell(self, column: int) -> str:
        """Return a cell without spaces around it. A row that is too short has "" there."""
        return self.cells[column].strip() if column < len(self.cells) else ""


class Style(NamedTuple):
    """How a sheet is written, which differs between countries."""

    separator: str = ","
    decimal_sign: str = "."

    def cell_of(self, marks: float | None) -> str:
        return "" if marks is None else number_text(marks).replace(".", self.decimal_sign)


class Sheet(NamedTuple):
    """A CSV file. Its first row that isn't blank is its header."""

    path: str
    rows: list[Row]  # The blank rows are here too.
    separator: str
    encoding: str

    @property
    def filled_rows(self) -> list[Row]:
        return [row for row in self.rows if "".join(row.cells).strip()]

    @property
    def header(self) -> list[str]:
        return [cell.strip() for cell in self.filled_rows[0].cells]

    @property
    def style(self) -> Style:
        """The sheet's separator, and the decimal sign that most of its numbers have.

        In a tie, a sheet with semicolons gets a decimal comma, as is usual in much of Europe.
        """
        numbers = "".join(cell for row in self.rows for cell in row.cells if NUMBER.fullmatch(cell))
        signs = ",." if self.separator == ";" else ".,"
        return Style(self.separator, max(signs, key=numbers.count))

    def error(self, row: Row, cause: str) -> DiceGamesError:
        return error_at(self.path, row.line, cause)


def error_at(path: str, line: int, cause: str) -> DiceGamesError:
    return DiceGamesError(f"{path}, line {line}: {cause}")


def read_sheet(path: str) -> Sheet:
    """Read a CSV file. Its separator is whichever of `SEPARATORS` its header has most of."""
    try:
        data = Path(path).read_bytes()
    except OSError as error:
        raise DiceGamesError(f"can't read {path}: {error.strerror}") from error
    if data.startswith((b"PK\3\4", b"\xd0\xcf")):  # An .xlsx or an .xls file starts like this.
        raise DiceGamesError(f"{path} is a workbook, and not a CSV file: save it as CSV")
    encoding = encoding_of(data)
    lines = io.StringIO(data.decode(encoding, "replace"), newline="").readlines()
    header = re.sub(r'"[^"]*"', "x", next((line for line in lines if re.search(r"\w", line)), ""))
    separator = max(SEPARATORS, key=header.count)
    if header and separator not in header.strip(f"{separator} \r\n"):
        raise DiceGamesError(f"{path} starts with a title. {HEADERS_FIRST}")
    reader = csv.reader(lines, delimiter=separator, strict=True)
    rows, done = [], 0
    try:
        for cells in reader:
            rows.append(Row(done + 1, cells, "".join(lines[done : reader.line_num])))
            done = reader.line_num
    except csv.Error as error:
        raise error_at(path, done + 1, f"it is not CSV ({error})") from error
    sheet = Sheet(path, rows, separator, encoding)
    if not sheet.filled_rows:
        raise DiceGamesError(f"{path} is empty")
    return sheet


def with_columns(sheet: Sheet, kept: Sequence[int], column: int, texts: Mapping[int, str]) -> bytes:
    """Return a sheet's file with just the `kept` columns, and with new cells in `column`.

    `texts` maps a row's line number to its new cell. Every other cell stays exactly as it was
    written, with its quotes.
    """
    one_cell = re.compile(rf'("(?:[^"]|"")*"|[^{sheet.separator}]*){sheet.separator}')
    lines = []
    for row in sheet.rows:
        body = row.text.rstrip("\r\n")
        cells = one_cell.findall(body + sheet.separator)
        if row.line in texts:
            text = texts[row.line]
            cells[column] = f'"{text}"' if sheet.separator in text else text
        cells = [cells[at] for at in kept if at < len(cells)]
        lines.append(sheet.separator.join(cells) + row.text.removeprefix(body))
    return "".join(lines).encode(sheet.encoding)


def number_text(number: float) -> str:
    return f"{round(number, 6) + 0:.10g}"  # Adding 0 turns -0.0 into 0.0.


def typed_text(cell: str) -> str:
    """Return a cell without the leading ' that stops a spreadsheet from reading it as a formula."""
    return cell.strip().removeprefix("'")


def number_in(cell: str) -> float | None:
    """Return the number in a cell, written as "2.5" or "2,5", or None for anything else."""
    text = typed_text(cell).replace("\N{MINUS SIGN}", "-")
    return float(text.replace(",", ".")) if NUMBER.fullmatch(text) else None
