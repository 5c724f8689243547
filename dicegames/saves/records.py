"""An event as a line of JSON: what `--json` prints and what a save holds."""

import json

from dicegames.engine.pig import Pig, PigEvent
from dicegames.engine.poker import Poker, PokerEvent

FORMAT = 1
MAX_LINE_BYTES = 64 * 2**10
MAX_FILE_BYTES = 256 * 2**20
RARE_FIELDS = ("score_given", "retossed")  # written only when they say something

Game = Pig | Poker
Event = PigEvent | PokerEvent


def record_of(event: Event) -> dict[str, object]:
    record: dict[str, object] = {"event": event.event}
    if event.event == "start":
        record["format"] = FORMAT
    record |= {
        field: value
        for field, value in zip(event._fields, event, strict=True)
        if value or field not in RARE_FIELDS
    }
    if players := getattr(event, "players", None):
        record["players"] = [seat._asdict() for seat in players]
    return record


def line_of(event: Event) -> str:
    return json.dumps(record_of(event))
