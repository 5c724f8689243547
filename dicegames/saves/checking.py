"""A save is believed only as far as the rules agree with it, event by event."""

import json
from collections.abc import Iterator
from typing import Any

from dicegames.engine import pig, poker
from dicegames.engine.dice import normal_seed
from dicegames.engine.errors import check_whole, quoted
from dicegames.engine.game import HUMAN
from dicegames.engine.hands import HAND_SIZE, check_hand
from dicegames.engine.strategies import rule_named
from dicegames.saves.records import FORMAT, RARE_FIELDS, Event, Game, record_of

Record = dict[str, Any]

MAX_NESTING = 20


def parse_record(line: str) -> Record:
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
    if not name or not name.isprintable():
        raise ValueError(f"the strategy {quoted(name)} is not printable text")
    return name


def opening(record: Record) -> Game:
    """The game that a `start` record sets up."""
    if record["event"] != "start":
        raise ValueError(f'a save opens with a "start" event, not {shown(record["event"])}')
    if (version := field(record, "format", int)) > FORMAT:
        raise ValueError(
            f"it is in format {version}, and this release reads up to {FORMAT}: upgrade dicegames"
        )
    if (seed := field(record, "seed", str, type(None))) is not None:
        seed = normal_seed(seed)
    kind = field(record, "game", str)
    if kind == "poker":
        rounds = field(record, "max_rounds", int, type(None))
        return poker.new_poker(seed, strategy_name(record), field(record, "bankroll", int), rounds)
    if kind not in pig.SEATS_OF_GAME:
        raise ValueError(f"{quoted(kind)} is not a game of this release")
    players, scores = field(record, "players", list), field(record, "scores", list)
    score_given = kind == "pig-turn" and record.get("score_given", scores != [0])
    return pig.new_pig(
        kind,
        seed,
        [strategy_name(player) for player in players],
        goal=field(record, "goal", int),
        names=[field(player, "name", str) for player in players],
        first=field(record, "first", int, type(None)),
        score=scores[0] if score_given and scores else None,
    )


def checked_event(game: Game, record: Record, row: Iterator[int] | None) -> Event:
    """The game's next event, if it is the one recorded. With no row, the record has the dice."""
    if game.over:
        raise ValueError("the game has already ended")
    dice = row or recorded_dice(record)
    event: Event
    if isinstance(game, pig.Pig):
        choice = "roll" if record["event"] == "roll" else "hold"
        # A simple rule is asked again. Anyone else is taken at the record's word.
        player = rule_named(game.seat.strategy) or (lambda _: choice)
        event = game.next_event([player] * len(game.scores), dice)
    else:
        event = game.next_event(recorded_poker_player(game, record), dice)
    compare(record, record_of(event))
    return event


def recorded_indexes(record: Record) -> list[int]:
    indexes = field(record, "indexes", list) if record["event"] == "reroll" else []
    return [check_whole("an index", index, 0, HAND_SIZE - 1) for index in indexes]


def recorded_poker_player(game: poker.Poker, record: Record) -> poker.PokerPlayer:
    strategy = game.start.strategy
    return poker.PokerPlayer(
        lambda dice, rerolls: () if strategy == "stand" else recorded_indexes(record),
        lambda: strategy != HUMAN or record["event"] == "deal",
    )


def recorded_dice(record: Record) -> Iterator[int]:
    """Read only if the rules call for a die."""
    if record["event"] == "roll":
        faces = [field(record, "face", int)]
    elif record["event"] in ("deal", "reroll"):
        hand = check_hand(field(record, "dice", list))
        faces = [hand[index] for index in recorded_indexes(record) or range(HAND_SIZE)]
    else:
        faces = []
    yield from (check_whole("a die", face, 1, 6) for face in faces)
    raise ValueError(f"the rules call for dice here, not for this {shown(record['event'])} event")


def compare(record: Record, expected: Record) -> None:
    """Fields that we don't know are let be, as other programs may add their own."""
    for name, value in expected.items():
        if name not in record and name not in RARE_FIELDS:
            raise ValueError(f'"{name}" is missing')
        if not same(record.get(name, value), value):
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
