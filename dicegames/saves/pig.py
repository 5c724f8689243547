"""Reading a save of Pig."""

from collections.abc import Iterator

from dicegames.engine.dice import supplied_dice
from dicegames.engine.pig import Pig, PigStep, new_pig
from dicegames.engine.rules import CLASSIC, rules_named
from dicegames.engine.strategies import simple_strategy
from dicegames.saves.reading import Reader
from dicegames.saves.records import Record, field, strategy_name


def opening(start: Record, seed: str | None) -> Pig:
    players, scores = field(start, "players", list), field(start, "scores", list)
    score_given = start["game"] == "pig-turn" and start.get("score_given", scores != [0])
    return new_pig(
        start["game"],
        seed,
        [strategy_name(player) for player in players],
        rules=rules_named(start.get("rules") or CLASSIC.name),
        goal=field(start, "goal", int),
        names=[field(player, "name", str) for player in players],
        first=field(start, "first", int, type(None)),
        score=scores[0] if score_given and scores else None,
    )


def recorded_step(state: Pig, record: Record, row: Iterator[int] | None) -> PigStep:
    rolled = record["event"] == "roll"
    # A simple strategy is asked again. Anyone else is taken at the record's word.
    player = simple_strategy(state.seat.strategy) or (lambda _: "roll" if rolled else "hold")
    dice = row or supplied_dice(recorded_faces(record) if rolled else [])
    event = state.next_event([player] * len(state.scores), dice)
    return event, state.after(event)


def recorded_faces(record: Record) -> list[int]:
    return list(field(record, "faces", list)) if "faces" in record else [field(record, "face", int)]


def looks_finished(start: Record, last: Record) -> bool:
    return bool(last["event"] == "end")


READER = Reader(opening, recorded_step, looks_finished)
