"""Pig strategies that users write: a function in the caller's process, or a file in its own."""

from abc import abstractmethod
from collections.abc import Callable
from itertools import repeat
from typing import NamedTuple

from dicegames.engine.position import Choice, Position
from dicegames.engine.strategies import Strategy
from dicegames.usercode.answers import fail, rolls_at
from dicegames.usercode.hosted import Hosted

POSITIONS_AT_ONCE = 10_000
UNSTEADY = (
    "gave both answers. Exact results and --trials need a strategy that depends on the position "
    "alone, with no chance and no memory of earlier calls"
)


class Positions(NamedTuple):
    """Many at once, by field."""

    scores: list[int]
    opponents: list[int]
    turn_scores: list[int]
    goal: int

    def each(self) -> list[Position]:
        fields = zip(self.scores, self.opponents, self.turn_scores, repeat(self.goal))
        return list(map(Position._make, fields))

    def part(self, which: slice) -> "Positions":
        return Positions(
            self.scores[which], self.opponents[which], self.turn_scores[which], self.goal
        )


class OwnStrategy(Strategy):
    def __call__(self, position: Position) -> Choice:
        score, opponent, turn_score, goal = position
        return (
            "roll" if self.rolls(Positions([score], [opponent], [turn_score], goal))[0] else "hold"
        )

    @abstractmethod
    def rolls(self, positions: Positions) -> bytes:
        """1 for each position where it rolls, and 0 where it holds."""

    def second_opinions(self, positions: Positions) -> list[bytes]:
        return [self.rolls(positions)]

    def check_steady(self, positions: Positions, rolls: bytes) -> None:
        """Ask again, in the other order, to catch a strategy that no policy can describe."""
        for again in self.second_opinions(positions.part(slice(None, None, -1))):
            if again[::-1] != rolls:
                differing = (at for at, roll in enumerate(again[::-1]) if roll != rolls[at])
                fail(self.name, positions.each()[next(differing)], UNSTEADY)


class FunctionStrategy(OwnStrategy):
    def __init__(self, function: Callable[[Position], object], name: str) -> None:
        self.function, self.name = function, name

    def rolls(self, positions: Positions) -> bytes:
        return bytes(rolls_at(self.function, self.name, positions.each()))


class FileStrategy(Hosted, OwnStrategy):
    def rolls(self, positions: Positions) -> bytes:
        starts = range(0, len(positions.scores), POSITIONS_AT_ONCE)
        parts = (positions.part(slice(start, start + POSITIONS_AT_ONCE)) for start in starts)
        return b"".join(bytes.fromhex(self.ask("rolls", *part)) for part in parts)

    def second_opinions(self, positions: Positions) -> list[bytes]:
        return list(map(bytes.fromhex, self.ask("fresh", "rolls", *positions)))
