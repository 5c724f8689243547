"""An event as a line of JSON: what `--json` prints and what a save holds."""

import json
from typing import Any

from dicegames.engine import pig, poker
from dicegames.engine.game import Event
from dicegames.engine.rules import CLASSIC
from dicegames.engine.text import is_label, quoted
from dicegames.library import pig_events, poker_events

FIRST_FORMAT = 1  # for a game by the assignments' rules and pays
HOUSE_FORMAT = 2  # for a game with other rules or pays
NEWEST_FORMAT = HOUSE_FORMAT
HOUSE_FIELDS = ("rules", "pays")  # Only a "start" record in `HOUSE_FORMAT` may have these.
MAX_LINE_BYTES = 64 * 2**10
MAX_NESTING = 20
MAX_SHOWN = 80
OPTIONAL_FIELDS = ("score_given", "retossed")  # a save may leave these out

# A field isn't written when it has one of these usual values.
USUAL = {
    "score_given": False,
    "rules": CLASSIC.name,
    "games_won": (),
    "pays": {},
    "retossed": (),
    "face": None,
}

Record = dict[str, Any]


def record_of(event: Event) -> Record:
    """Return an event's public fields, in the order in which they are written."""
    fields: Record = {
        name: value
        for name, value in public_event(event)._asdict().items()
        if name not in USUAL or value != USUAL[name]
    }
    # One die is written as `face`, and two as `faces`.
    if event.event == "roll" and "face" in fields:
        del fields["faces"]
    if "players" in fields:
        fields["players"] = [seat._asdict() for seat in fields["players"]]
    record: Record = {"event": event.event}
    if event.event == "start":
        has_house_field = any(name in fields for name in HOUSE_FIELDS)
        record["format"] = HOUSE_FORMAT if has_house_field else FIRST_FORMAT
    return record | fields


def public_event(event: Event) -> Event:
    """Return an event in the form that the Python library gives to its users, and that is saved."""
    if isinstance(event, pig.Start | pig.Roll):
        return pig_events.public_event(event)
    if isinstance(event, poker.Start):
        return poker_events.public_event(event)
    return event


def json_of_event(event: Event) -> str:
    return json.dumps(record_of(event))


def parse_record(line: str) -> Record:
    """Return the record in one line of a save, or raise `ValueError` with what is wrong with it."""
    if len(line.encode()) > MAX_LINE_BYTES:
        raise ValueError(f"it is over {MAX_LINE_BYTES // 2**10} KiB long")
    try:
        record = json.loads(line)
    except RecursionError:
        raise ValueError("it is nested too deeply") from None
    except ValueError as error:
        # Bad JSON comes with a `msg`. The other `ValueError` is for a number that is too long.
        cause = getattr(error, "msg", "a number is too long")
        raise ValueError(f"{quoted(line, 30)} is not a line of JSON ({cause})") from None
    if not isinstance(record, dict) or not isinstance(record.get("event"), str):
        raise ValueError(f'{quoted(line, 30)} is not a JSON object with an "event"')
    if line.count("[") + line.count("{") > MAX_NESTING and too_deep(record, MAX_NESTING):
        raise ValueError("it is nested too deeply")
    return record


def too_deep(value: object, levels: int) -> bool:
    """Return whether lists and dictionaries are nested more than `levels` deep in a value."""
    if not isinstance(value, dict | list):
        return False
    inner = value.values() if isinstance(value, dict) else value
    return levels == 0 or any(too_deep(item, levels - 1) for item in inner)


def field(record: Record, name: str, *kinds: type) -> Any:
    """Return a record's field, or raise `ValueError` if it is missing or of another type."""
    if name not in record:
        raise ValueError(f'"{name}" is missing')
    if type(record[name]) not in kinds:
        raise ValueError(f'"{name}" can\'t be {shown(record[name])}')
    return record[name]


def shown(value: object) -> str:
    """Return a value as JSON that is short enough for a message."""
    text = json.dumps(value)
    return text if len(text) <= MAX_SHOWN else text[:MAX_SHOWN] + "..."


def strategy_name(record: object) -> str:
    """Return a record's strategy. It is only a label: a file that a save names is never run."""
    name: str = field(record if isinstance(record, dict) else {}, "strategy", str)
    if not is_label(name):
        raise ValueError(f"the strategy {quoted(name)} is not printable text")
    return name


def compare(record: Record, event: Event) -> None:
    """Raise `ValueError` if a record differs from an event. Other programs may add fields."""
    for name, value in record_of(event).items():
        if name not in record and name not in OPTIONAL_FIELDS:
            raise ValueError(f'"{name}" is missing')
        if name != "format" and not same(record.get(name, value), value):
            raise ValueError(
                f'"{name}" is {shown(record[name])}, but the rules and dice give {shown(value)}'
            )


def same(recorded: object, expected: object) -> bool:
    """Return whether a value read from JSON is the expected one. As in JSON, `true` is not 1."""
    if isinstance(expected, dict):
        return isinstance(recorded, dict) and all(
            same(recorded.get(name), value) for name, value in expected.items()
        )
    if isinstance(expected, tuple | list):
        return (
            isinstance(recorded, list)
            and len(recorded) == len(expected)
            and all(map(same, recorded, expected))
        )
    return type(recorded) is type(expected) and recorded == expected
