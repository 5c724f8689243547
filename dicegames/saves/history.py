"""Practice's history: a line of JSON for each answer, only ever appended to.

It isn't named `.jsonl`, so that no release takes it for a save.
"""

import json
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from dicegames.analysis.career import Puzzle
from dicegames.analysis.practice import Attempt
from dicegames.engine.text import encoding_of
from dicegames.saves.folder import save_folder
from dicegames.saves.records import field, parse_record

FORMAT = 1


def history_path() -> Path:
    return save_folder() / "practice.history"


def read_history() -> Iterator[Attempt]:
    """A line that is torn, damaged or of a newer format is passed over, and stays in the file."""
    with suppress(FileNotFoundError, NotADirectoryError):
        data = history_path().read_bytes()
        for line in data.decode(encoding_of(data), "replace").splitlines():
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
                    yield Attempt(puzzle, field(record, "right", bool), field(record, "time", int))


def remember(attempt: Attempt) -> None:
    """In one write at the file's end, so that two windows' lines don't mix."""
    record = {"event": "attempt", "format": FORMAT, **attempt.puzzle._asdict()}
    line = json.dumps(record | {"right": attempt.right, "time": int(attempt.time)})
    history_path().parent.mkdir(parents=True, exist_ok=True)
    with history_path().open("ab", buffering=0) as file:
        file.write(f"\n{line}".encode())  # the line end first, in case the last line was torn
