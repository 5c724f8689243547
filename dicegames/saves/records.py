"""An event as a line of JSON: what `--json` prints and what a save holds."""

import json
from typing import Any

from dicegames.engine.game import Event
from dicegames.engine.text import is_label, quoted

FIRST_FORMAT = 1  # written for every game that it can describe, so that old releases open it
NEWEST_FORMAT = 2
HOUSE_FIELDS = {"rules", "pays"}  # of a start, which format 2 added
MAX_LINE_BYTES = 64 * 2**10
MAX_NESTING = 20
RARE_FIELDS = ("score_given", "retossed")  # written only when they say something

Record = dict[str, Any]


def record_of(event: Event) -> Record:
    record: Record = {"event": event.event}
    if event.event == "start":
        record["format"] = 2 if HOUSE_FIELDS & event._asdict().keys() else FIRST_FORMAT
    record |= {name: v for name, v in event._asdict().items() if v or name not in RARE_FIELDS}
    if "players" in record:
        record["players"] = [seat._asdict() for seat in record["players"]]
    return record


def json_of_event(event: Event) -> str:
    return json.dumps(record_of(event))


def parse_record(line: str) -> Record:
    if len(line.encode()) > MAX_LINE_BYTES:
        raise ValueError(f"it is over {MAX_LINE_BYTES >> 10} KiB long")
    try:
        record = json.loads(line)
    except RecursionError:
        raise ValueError("it is nested too deeply") from None
    except ValueError as error:
        cause = getattr(error, "msg", "a number is too long")
        raise ValueError(f"{quoted(line, 30)} is not a line of JSON ({cause})") from None
    if not isinstance(record, dict) or not isinstance(record.get("event"), str):
        raise ValueError(f'{quoted(line, 30)} is not a JSON object with an "event"')
    if line.count("[") + line.count("{") > MAX_NESTING and too_deep(record, MAX_NESTING):
        raise ValueError("it is nested too deeply")
    return record


def too_deep(value: object, levels: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    inner = value.values() if isinstance(value, dict) else value
    return not levels or any(too_deep(item, levels - 1) for item in inner)


def field(record: Record, name: str, *kinds: type) -> Any:
    if name not in record:
        raise ValueError(f'"{name}" is missing')
    if type(record[name]) not in kinds:
        raise ValueError(f'"{name}" can\'t be {shown(record[name])}')
    return record[name]


def shown(value: object) -> str:
    text = json.dumps(value)
    return text if len(text) <= 80 else text[:80] + "..."


def strategy_name(record: object) -> str:
    """Only ever a label: a strategy named in a save is never loaded."""
    name: str = field(record if isinstance(record, dict) else {}, "strategy", str)
    if not is_label(name):
        raise ValueError(f"the strategy {quoted(name)} is not printable text")
    return name


def compare(record: Record, event: Event) -> None:
    """Fields that we don't know are let be, as other programs may add their own."""
    for name, value in record_of(event).items():
        if name not in record and name not in RARE_FIELDS:
            raise ValueError(f'"{name}" is missing')
        if name != "format" and not same(record.get(name, value), value):
            raise ValueError(
                f'"{name}" is {shown(record[name])}, but the rules and dice give {shown(value)}'
            )


def same(recorded: object, expected: object) -> bool:
    """As strict as JSON itself: `true` is not 1."""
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
