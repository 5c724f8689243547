"""Pig strategies that users write: a function in this process, or a file in a child process."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

from dicegames.engine.errors import StrategyError
from dicegames.engine.position import Choice, Position
from dicegames.engine.rules import Rules
from dicegames.engine.strategies import Strategy
from dicegames.usercode.answers import PigFunction, Positions, position_error, rolls_at
from dicegames.usercode.hosted import HostedStrategy
from dicegames.usercode.sample_games import PigQuestion, pig_game

POSITIONS_AT_ONCE = 10_000  # in one request to a file, since each request has a time limit
UNSTEADY = (
    "gave both answers. Exact results and --trials need a strategy that depends on the position "
    "alone, with no chance and no memory of earlier calls"
)


class UserStrategy(Strategy):
    """A user's Pig strategy. It can be asked about one position, or about many at once."""

    def __call__(self, position: Position) -> Choice:
        just_one = Positions(
            scores=[position.score],
            opponents=[position.opponent],
            turn_scores=[position.turn_score],
            lasts=[position.last],
            goal=position.goal,
            rules=position.rules,
        )
        return "roll" if self.rolls(just_one)[0] == 1 else "hold"

    @abstractmethod
    def rolls(self, positions: Positions) -> bytes:
        """Return 1 for each position where it rolls, and 0 where it holds."""

    @abstractmethod
    def play_game(
        self, rules: Rules, goal: int, alone: bool, number: int
    ) -> list[tuple[PigQuestion, bool]]:
        """Play a sample game. Return each question, and whether it rolled."""

    def reload(self) -> bool:
        """Start the strategy afresh if that can be done, and return whether it could."""
        return False


class FunctionStrategy(UserStrategy):
    """A function that a caller of the library gave us. It runs in this process."""

    def __init__(self, function: PigFunction, name: str) -> None:
        self.function = function
        self.name = name

    def rolls(self, positions: Positions) -> bytes:
        return rolls_at(self.function, self.name, positions)

    def play_game(
        self, rules: Rules, goal: int, alone: bool, number: int
    ) -> list[tuple[PigQuestion, bool]]:
        return pig_game(self.function, self.name, rules, goal, alone, number)


class FileStrategy(HostedStrategy, UserStrategy):
    """A strategy file, in a child process. JSON carries rules by name, and bytes as hex digits."""

    def rolls(self, positions: Positions) -> bytes:
        rolls = b""
        for start in range(0, len(positions.scores), POSITIONS_AT_ONCE):
            part = slice(start, start + POSITIONS_AT_ONCE)
            reply = self.ask(
                "rolls",
                positions.scores[part],
                positions.opponents[part],
                positions.turn_scores[part],
                positions.lasts[part],
                positions.goal,
                positions.rules.name,
            )
            rolls += bytes.fromhex(reply)
        return rolls

    def play_game(
        self, rules: Rules, goal: int, alone: bool, number: int
    ) -> list[tuple[PigQuestion, bool]]:
        answered = self.ask("play_pig", rules.name, goal, alone, number)
        return [(tuple(question), rolled) for question, rolled in answered]


class PigCandidate(NamedTuple):
    """A strategy in one kind of game, for `steady.py` to test that its answers never change."""

    strategy: UserStrategy
    rules: Rules
    goal: int
    alone: bool

    def play_game(self, number: int) -> list[tuple[PigQuestion, bool]]:
        """Play a sample game. Return each question, and whether the strategy rolled."""
        return self.strategy.play_game(self.rules, self.goal, self.alone, number)

    def answers(self, questions: Sequence[PigQuestion]) -> list[bool]:
        """Return whether the strategy rolls, for each question in the order given."""
        if not questions:
            return []
        scores, opponents, turn_scores, lasts = zip(*questions, strict=True)
        positions = Positions(scores, opponents, turn_scores, lasts, self.goal, self.rules)
        return [rolled == 1 for rolled in self.strategy.rolls(positions)]

    def reload(self) -> bool:
        """Start the strategy afresh if that can be done, and return whether it could."""
        return self.strategy.reload()

    def unsteady_error(self, question: PigQuestion) -> StrategyError:
        """Return the error that says that this question got both answers."""
        score, opponent, turn_score, last = question
        position = Position(score, opponent, turn_score, self.goal, self.rules, last)
        return position_error(self.strategy.name, position, UNSTEADY)
