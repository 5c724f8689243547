"""Practice's history: a line of JSON for each answer, only ever appended to.

The file's name doesn't end in `.jsonl`, so no release of dicegames mistakes it for a saved game.
A line's "house" field holds the puzzle's `variant`, which is any unusual rules or payouts.
"""

import json
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from dicegames.engine.text import encoding_of
from dicegames.saves.folder import save_folder
from dicegames.saves.records import field, parse_record
from dicegames.saves.text import HEAD_BYTES, encoding_to_append
from dicegames.training.summary import Puzzle

FORMAT = 1  # every line has this number, so that a later release can change the fields


class PastAnswer(NamedTuple):
    """One answer that was given in practice."""

    puzzle: Puzzle
    right: bool
    time: float  # in Unix seconds


def history_path() -> Path:
    return save_folder() / "practice.history"


def read_history() -> Iterator[PastAnswer]:
    """Yield past answers, oldest first. A line that can't be read is skipped, but not removed."""
    try:
        data = history_path().read_bytes()
    except (FileNotFoundError, NotADirectoryError):
        return
    for line in data.decode(encoding_of(data), "replace").splitlines():
        with suppress(ValueError):
            yield parse_answer(line)


def parse_answer(line: str) -> PastAnswer:
    """Return a line's answer. Raise `ValueError` if it is damaged, or of another format."""
    record = parse_record(line)
    if field(record, "format", int) != FORMAT:
        raise ValueError("the line is of another format")
    where = field(record, "where", list)
    if not where or any(type(number) is not int for number in where):
        raise ValueError('"where" must be a list of whole numbers')
    puzzle = Puzzle(
        game=field(record, "game", str),
        where=tuple(where),
        best=field(record, "best", str),
        variant=str(record.get("house", "")),
    )
    return PastAnswer(puzzle, field(record, "right", bool), field(record, "time", int))


def format_answer(answer: PastAnswer) -> str:
    """Return an answer as a line of JSON, without a line end."""
    record = {
        "event": "attempt",
        "format": FORMAT,
        "game": answer.puzzle.game,
        "where": answer.puzzle.where,
        "best": answer.puzzle.best,
        "house": answer.puzzle.variant,
        "right": answer.right,
        "time": int(answer.time),
    }
    return json.dumps(record)


def remember(answer: PastAnswer) -> None:
    """Append an answer to the history in one write, so that two windows' lines don't mix."""
    path = history_path()
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("a+b", buffering=0) as file:
        file.seek(0)
        # Match the file's encoding, in case the file has been saved again as UTF-16.
        encoding = encoding_to_append(file.read(HEAD_BYTES))
        # The line end comes first, in case the last line was cut short.
        file.write(f"\n{format_answer(answer)}".encode(encoding))
