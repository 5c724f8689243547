"""Practice's history: a line of JSON for each answer, only ever appended to.

It isn't named `.jsonl`, so that no release takes it for a save.
"""

import json
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from dicegames.saves.folder import save_folder
from dicegames.saves.records import field, parse_record
from dicegames.saves.text import BYTE_ORDER_MARKS, HEAD_BYTES, encoding_to_append
from dicegames.training.summary import Puzzle

FORMAT = 1


class PastAnswer(NamedTuple):
    """One answer that was given in practice."""

    puzzle: Puzzle
    right: bool
    time: float  # in Unix seconds


def history_path() -> Path:
    return save_folder() / "practice.history"


def lines_of(data: bytes) -> list[str]:
    """Return a history's lines, even where UTF-8 was appended to UTF-16, as an old release does.

    The lines are ASCII, and UTF-16 of ASCII is the same bytes with zeros between them.
    """
    return data.replace(b"\0", b"").lstrip(BYTE_ORDER_MARKS).decode(errors="replace").splitlines()


def read_history() -> Iterator[PastAnswer]:
    """A line that is torn, damaged or of a newer format is passed over, and stays in the file."""
    with suppress(FileNotFoundError, NotADirectoryError):
        for line in lines_of(history_path().read_bytes()):
            with suppress(ValueError):
                record = parse_record(line)
                where = tuple(field(record, "where", list))
                if field(record, "format", int) == FORMAT and {*map(type, where)} == {int}:
                    puzzle = Puzzle(
                        field(record, "game", str),
                        where,
                        field(record, "best", str),
                        str(record.get("house", "")),
                    )
                    yield PastAnswer(
                        puzzle, field(record, "right", bool), field(record, "time", int)
                    )


def remember(attempt: PastAnswer) -> None:
    """In one write at the file's end, so that two windows' lines don't mix."""
    record = {"event": "attempt", "format": FORMAT, **attempt.puzzle._asdict()}
    line = json.dumps(record | {"right": attempt.right, "time": int(attempt.time)})
    history_path().parent.mkdir(parents=True, exist_ok=True)
    with history_path().open("a+b", buffering=0) as file:
        file.seek(0)
        encoding = encoding_to_append(file.read(HEAD_BYTES))
        # After half a character of UTF-16, an editor would misread all the rest.
        padding = bytes(file.seek(0, os.SEEK_END) % len("\n".encode(encoding)))
        # The line end comes first, in case the last line was torn.
        file.write(padding + f"\n{line}".encode(encoding))
