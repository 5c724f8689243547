"""Reading a save of Pig."""

from collections.abc import Iterator

from dicegames.analysis.strategy_names import simple_strategy
from dicegames.engine.dice import supplied_dice
from dicegames.engine.pig import Pig, PigStep
from dicegames.engine.rules import CLASSIC, rules_named
from dicegames.library.setup import start_pig
from dicegames.saves.reading import Reader
from dicegames.saves.records import Record, field, strategy_name


def opening(start: Record, seed: str | None) -> Pig:
    """Return the game that a save's first record sets up."""
    players, scores = field(start, "players", list), field(start, "scores", list)
    # A save may leave out "score_given". Then any score but 0 must have been given by the user.
    score_given = start["game"] == "pig-turn" and start.get("score_given", scores != [0])
    return start_pig(
        start["game"],
        seed,
        [strategy_name(player) for player in players],
        rules=rules_named(start.get("rules") or CLASSIC.name),
        goal=field(start, "goal", int),
        names=[field(player, "name", str) for player in players],
        first=field(start, "first", int, type(None)),
        score=scores[0] if score_given and scores else None,
        games_won=field(start, "games_won", list) if "games_won" in start else (),
    )


def recorded_step(state: Pig, record: Record, dice: Iterator[int] | None) -> PigStep:
    """Replay a record's choice by the rules. If `dice` is None, use the record's dice too."""
    rolled = record["event"] == "roll"
    # hold-at-N and keep-pace are asked again. For any other player, the recorded choice is trusted.
    player = simple_strategy(state.seat.strategy) or (lambda _: "roll" if rolled else "hold")
    if dice is None:
        dice = supplied_dice(recorded_faces(record) if rolled else [])
    event = state.next_event([player] * len(state.scores), dice)
    return event, state.after(event)


def recorded_faces(record: Record) -> list[int]:
    """Return the dice of a recorded roll, which has either one `face` or several `faces`."""
    return list(field(record, "faces", list)) if "faces" in record else [field(record, "face", int)]


def looks_finished(start: Record, last: Record) -> bool:
    """Return whether a save's last record ends its game."""
    return bool(last["event"] == "end")


READER = Reader(opening, recorded_step, looks_finished)
