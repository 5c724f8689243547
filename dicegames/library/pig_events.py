"""Pig's events as programs and saves get them. Their names and fields must never change.

Programs unpack these tuples, so a game under other rules has types of its own in place of extra
fields. The other events are the engine's own.
"""

from typing import Literal, NamedTuple

from dicegames.engine import pig
from dicegames.engine.rules import CLASSIC


class Seat(NamedTuple):
    name: str
    strategy: str


class Start(NamedTuple):
    """The start of a game under the assignment's rules."""

    game: str
    seed: str | None
    goal: int
    players: tuple[Seat, ...]
    scores: tuple[int, ...]
    first: int | None
    score_given: bool = False
    event: Literal["start"] = "start"

    @property
    def one_turn(self) -> bool:
        return self.game == "pig-turn"


class HouseStart(NamedTuple):
    """The start of a game under other rules, which it names."""

    game: str
    seed: str | None
    goal: int
    players: tuple[Seat, ...]
    scores: tuple[int, ...]
    first: int | None
    score_given: bool
    rules: str
    event: Literal["start"] = "start"


class Roll(NamedTuple):
    """A roll of one die."""

    player: int
    face: int
    turn_score: int
    event: Literal["roll"] = "roll"

    @property
    def faces(self) -> tuple[int, ...]:
        return (self.face,)


class HandRoll(NamedTuple):
    """A roll of more dice than one."""

    player: int
    faces: tuple[int, ...]
    turn_score: int
    event: Literal["roll"] = "roll"


PigEvent = Start | HouseStart | pig.Toss | Roll | HandRoll | pig.Turn | pig.End


def public_event(event: pig.PigEvent) -> PigEvent:
    """Return one of the engine's events in its public form."""
    if event.event == "start":
        return public_start(event)
    if event.event != "roll":
        return event
    if len(event.faces) == 1:
        return Roll(event.player, event.faces[0], event.turn_score)
    return HandRoll(event.player, event.faces, event.turn_score)


def public_start(start: pig.Start) -> Start | HouseStart:
    players = tuple(Seat(seat.name, seat.strategy) for seat in start.seats)
    setup = (start.command, start.seed, start.goal, players, start.scores, start.first)
    if start.rules == CLASSIC:
        return Start(*setup, start.score_given)
    return HouseStart(*setup, start.score_given, start.rules.name)
