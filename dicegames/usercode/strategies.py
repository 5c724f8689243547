"""Pig strategies that users write: a function in the caller's process, or a file in its own."""

import os
import sys
from abc import abstractmethod
from collections.abc import Callable, Sequence
from itertools import repeat
from typing import Any, NamedTuple

from dicegames.engine.errors import StrategyError
from dicegames.engine.pig import Choice, Position
from dicegames.engine.strategies import Strategy
from dicegames.engine.text import printable
from dicegames.usercode.answers import fail, rolls_at
from dicegames.usercode.child import Child, Died, Overran, setting

TIMEOUT = "DICEGAMES_STRATEGY_TIMEOUT"
DEFAULT_SECONDS = 10
POSITIONS_AT_ONCE = 10_000
LINES_SHOWN = 20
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


class FileStrategy(OwnStrategy):
    """`mine.py:bold`, perhaps asked through an adapter. Making one runs the file."""

    def __init__(self, sources: Sequence[tuple[str, str]]) -> None:
        self.sources, self.name = sources, printable(":".join(sources[0]))
        self.lines_left = LINES_SHOWN
        self.child: Child | None = None
        self._start()

    def __getstate__(self) -> dict[str, object]:
        return vars(self) | {"child": None}  # a worker starts its own, if it needs one

    def _start(self) -> None:
        self.child = Child("dicegames.usercode.strategy_host")
        self._request("start", self.name, self.sources, list(map(os.path.abspath, sys.path)))

    def _ask(self, method: str, positions: Positions) -> Any:
        if not (self.child and self.child.usable):
            self.lines_left = 0
            self._start()
        return self._request("ask", method, *positions)

    def _request(self, *request: Any) -> Any:
        assert self.child
        seconds = setting(TIMEOUT, DEFAULT_SECONDS, "seconds")
        try:
            answer, error, printed = self.child.ask(*request, seconds=seconds)
        except Overran:
            cause = f"gave no answer in {seconds} s ({TIMEOUT} sets the limit)"
            raise StrategyError(f"{self.name} {cause}") from None
        except Died as status:
            raise StrategyError(f"{self.name} ended its process, with status {status}") from None
        self._pass_on(printed.splitlines())
        if error:
            self.child.close()
            raise StrategyError(error)
        return answer

    def _pass_on(self, lines: list[str]) -> None:
        shown = lines[: self.lines_left]
        if shown and len(shown) == self.lines_left:
            shown.append(f"(Any more that {self.name} prints is left out.)")
        self.lines_left = max(0, self.lines_left - len(lines))
        if shown and sys.stderr:
            print(
                *(printable(line.expandtabs()) for line in shown),
                sep="\n",
                file=sys.stderr,
                flush=True,
            )

    def rolls(self, positions: Positions) -> bytes:
        starts = range(0, len(positions.scores), POSITIONS_AT_ONCE)
        parts = (positions.part(slice(start, start + POSITIONS_AT_ONCE)) for start in starts)
        return b"".join(bytes.fromhex(self._ask("rolls", part)) for part in parts)

    def second_opinions(self, positions: Positions) -> list[bytes]:
        return list(map(bytes.fromhex, self._ask("fresh_rolls", positions)))
