"""Poker strategies that users write. Their answers may depend on the order of the dice.

A question is the dice and the number of rerolls left. Its answer is the indexes to reroll.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from dicegames.engine.errors import StrategyError
from dicegames.engine.poker import PokerStrategy
from dicegames.usercode.answers import checked_reroll
from dicegames.usercode.hosted import HostedStrategy
from dicegames.usercode.sample_games import Indexes, PokerQuestion, poker_game


class OwnPokerStrategy(ABC):
    """A user's poker strategy. `steady.py` tests that a question always gets the same answer."""

    name: str

    def __call__(self, dice: tuple[int, ...], rerolls: int) -> Indexes:
        return self.answers([(dice, rerolls)])[0]

    @abstractmethod
    def answers(self, questions: Sequence[PokerQuestion]) -> list[Indexes]:
        """Return the indexes that it rerolls for each question."""

    @abstractmethod
    def play_game(self, number: int) -> list[tuple[PokerQuestion, Indexes]]:
        """Play a sample game, and return each question with its answer."""

    def reload(self) -> bool:
        """Start the strategy afresh if that can be done, and return whether it could."""
        return False

    def unsteady_error(self, question: PokerQuestion) -> StrategyError:
        """Return the error that says that this question got two different answers."""
        dice, rerolls = question
        return StrategyError(
            f"{self.name} gave two answers for {dice} with {rerolls} left. Exact results and "
            "--trials need a strategy that depends on the dice and the rerolls alone, with no "
            "chance and no memory of earlier calls"
        )


class PokerFunction(OwnPokerStrategy):
    """A function that a caller of the library gave us. It runs in this process."""

    def __init__(self, function: PokerStrategy, name: str) -> None:
        self.function = function
        self.name = name

    def answers(self, questions: Sequence[PokerQuestion]) -> list[Indexes]:
        return [
            checked_reroll(self.function, self.name, dice, rerolls) for dice, rerolls in questions
        ]

    def play_game(self, number: int) -> list[tuple[PokerQuestion, Indexes]]:
        return poker_game(self.function, self.name, number)


class PokerFile(HostedStrategy, OwnPokerStrategy):
    """A strategy file, in a child process. It replies in JSON, so its lists are made tuples."""

    def answers(self, questions: Sequence[PokerQuestion]) -> list[Indexes]:
        return [tuple(indexes) for indexes in self.ask("reroll_indexes", questions)]

    def play_game(self, number: int) -> list[tuple[PokerQuestion, Indexes]]:
        answered = []
        for (dice, rerolls), indexes in self.ask("play_poker", number):
            question = (tuple(dice), rerolls)
            answered.append((question, tuple(indexes)))
        return answered
