"""A save is believed only as far as the rules agree with it, event by event."""

from collections.abc import Callable, Iterator, Mapping
from typing import Generic, NamedTuple

from dicegames.engine.dice import DiceStream, normalize_seed
from dicegames.engine.errors import DiceGamesError, check_whole
from dicegames.engine.game import EventT, StateT, Step
from dicegames.engine.text import quoted
from dicegames.saves import records
from dicegames.saves.records import Record, compare, field, parse_record, shown
from dicegames.saves.text import SaveText
from dicegames.tasks.progress import report_progress

LINES_PER_REPORT = 1000  # Progress is reported once in this many lines.


class Reader(NamedTuple, Generic[EventT, StateT]):
    """How one game's saves are read."""

    opening: Callable[[Record, str | None], StateT]  # sets a game up from its first record and seed
    # Replays a record's choice by the rules. If the dice are None, the record supplies them.
    recorded_step: Callable[[StateT, Record, Iterator[int] | None], Step[EventT, StateT]]
    looks_finished: Callable[[Record, Record], bool]  # from the first and last records alone


class Save(NamedTuple, Generic[EventT, StateT]):
    """A save that has passed every check."""

    steps: list[Step[EventT, StateT]]
    dice: DiceStream | None  # the dice to come, if there is a seed

    @property
    def state(self) -> StateT:
        return self.steps[-1][1]


def start_of(text: SaveText, games: Mapping[str, object]) -> Record:
    """Return the first record, if it starts one of these games in a format that we know."""
    line = next(text.lines())  # This is a regex match, so `line[0]` is the whole line.
    try:
        start = parse_record(line[0])
        if start["event"] != "start":
            raise ValueError(f'a save opens with a "start" event, not {shown(start["event"])}')
        check_format(start)
        if field(start, "game", str) not in games:
            raise ValueError(f"{quoted(start['game'])} is not a game of this release")
    except ValueError as error:
        raise text.damage(line.start(), f"not a save that can be opened: {error}") from None
    return start


def check_format(start: Record) -> None:
    """Raise `ValueError` unless we know the save's format, and that format can hold its start."""
    version = field(start, "format", int)
    if version > records.NEWEST_FORMAT:
        raise ValueError(f"this release can't read format {version}: upgrade dicegames")
    check_whole('"format"', version, records.FIRST_FORMAT, records.NEWEST_FORMAT)
    if version == records.FIRST_FORMAT:
        for name in records.HOUSE_FIELDS:
            if start.get(name) not in (None, "classic"):
                raise ValueError(f"format 1 has no {name} {shown(start[name])}")


def read_save(
    text: SaveText, start: Record, reader: Reader[EventT, StateT]
) -> Save[EventT, StateT]:
    """Play the game again by the rules, and check each of its events against the save's line."""
    line = next(text.lines())  # An error names this line if the game can't even be set up.
    steps = []
    try:
        seed = field(start, "seed", str, type(None))
        state = reader.opening(start, None if seed is None else normalize_seed(seed))
        dice = DiceStream(state.start.seed) if state.start.seed else None
        for count, line in enumerate(text.lines(), 1):
            state = state.reopened()  # A poker player may have left here and resumed later.
            if state.over:
                raise ValueError("the game has already ended")
            record = parse_record(line[0])
            event, state = reader.recorded_step(state, record, dice)
            compare(record, event)
            steps.append((event, state))
            if count % LINES_PER_REPORT == 0:
                report_progress("Reading the save", line.end() / len(text.text))
    except (ValueError, DiceGamesError) as error:
        raise text.damage(line.start(), str(error)) from None
    return Save(steps, dice)
