"""Pig's events as programs and saves get them, with the fields of their JSON.

Those fields must never change. Only the start and a roll differ from the engine's own events.
"""

from typing import Literal, NamedTuple

from dicegames.engine import pig


class Seat(NamedTuple):
    name: str
    strategy: str


class Start(NamedTuple):
    """The start of a game."""

    game: str
    seed: str | None
    goal: int
    players: tuple[Seat, ...]
    scores: tuple[int, ...]
    first: int | None
    score_given: bool
    rules: str
    games_won: tuple[int, ...]
    event: Literal["start"] = "start"


class Roll(NamedTuple):
    """One throw of a die, or of two."""

    player: int
    face: int | None  # None for two dice
    faces: tuple[int, ...]
    turn_score: int
    event: Literal["roll"] = "roll"


PigEvent = Start | pig.Toss | Roll | pig.Turn | pig.End


def public_event(event: pig.PigEvent) -> PigEvent:
    """Return one of the engine's events in its public form."""
    if event.event == "start":
        return public_start(event)
    if event.event == "roll":
        face = event.faces[0] if len(event.faces) == 1 else None
        return Roll(event.player, face, event.faces, event.turn_score)
    return event


def public_start(start: pig.Start) -> Start:
    return Start(
        game=start.command,
        seed=start.seed,
        goal=start.goal,
        players=tuple(Seat(seat.name, seat.strategy) for seat in start.seats),
        scores=start.scores,
        first=start.first,
        score_given=start.score_given,
        rules=start.rules.name,
        games_won=start.games_won,
    )
