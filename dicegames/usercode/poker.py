"""Poker strategies that users write. They may heed the order of the dice."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from dicegames.engine.errors import StrategyError
from dicegames.engine.poker import PokerStrategy
from dicegames.usercode.answers import checked_reroll
from dicegames.usercode.hosted import Hosted

Choices = Sequence[tuple[tuple[int, ...], int]]  # the dice, and the rerolls left
Moves = list[list[int]]


class OwnPokerStrategy(ABC):
    name: str

    def __call__(self, dice: tuple[int, ...], rerolls: int) -> list[int]:
        return self.moves([(dice, rerolls)])[0]

    @abstractmethod
    def moves(self, choices: Choices) -> Moves:
        """The indexes that it rerolls at each."""

    def second_opinions(self, choices: Choices) -> list[Moves]:
        return [self.moves(choices)]

    def steady_moves(self, choices: Choices) -> Moves:
        """Ask again, in the other order, to catch a strategy that no policy can describe."""
        moves = self.moves(choices)
        for again in self.second_opinions(choices[::-1]):
            for (dice, rerolls), move, other in zip(choices, moves, again[::-1], strict=True):
                if set(move) != set(other):
                    raise StrategyError(
                        f"{self.name} gave two answers for {dice} with {rerolls} left. Exact "
                        "results and --trials need a strategy that depends on the dice and the "
                        "rerolls alone, with no chance and no memory of earlier calls"
                    )
        return moves


class PokerFunction(OwnPokerStrategy):
    def __init__(self, function: PokerStrategy, name: str) -> None:
        self.function, self.name = function, name

    def moves(self, choices: Choices) -> Moves:
        return [list(checked_reroll(self.function, self.name, *choice)) for choice in choices]


class PokerFile(Hosted, OwnPokerStrategy):
    def moves(self, choices: Choices) -> Moves:
        return list(self.ask("moves", choices))

    def second_opinions(self, choices: Choices) -> list[Moves]:
        return list(self.ask("fresh", "moves", choices))
