"""What `stats` and `practice` need to know of a game. Pig and poker each have a subclass."""

import random
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from math import fsum
from typing import Generic, NamedTuple

from dicegames.engine.game import EventT, StateT, Step
from dicegames.render.blocks import Block
from dicegames.saves.reading import Reader
from dicegames.training.summary import GameSummary, Level, Puzzle


class Feedback(NamedTuple):
    """What practice makes of one answer."""

    cost: float
    best: str  # the best move, as JSON gives it
    explanation: str


class Trainer(ABC, Generic[EventT, StateT]):
    name: str  # as typed on the command line
    title: str
    commands: Sequence[str]  # those whose saves are of this game
    reader: Reader[EventT, StateT]
    least_mistake: float  # the coach lets a smaller loss pass, and so does practice

    @abstractmethod
    def summarize(
        self, steps: Sequence[Step[EventT, StateT]], player: str | None
    ) -> GameSummary | None:
        """Sum up a save for the named player, or for seat 1. None if that player isn't in it."""

    def totals(self, games: Sequence[GameSummary]) -> dict[str, object]:
        """The game's part of `stats --json`. A subclass adds its own fields to these."""
        return {
            "decisions": sum(game.decisions for game in games),
            "own_errors": fsum(game.own_errors for game in games),
            "luck": fsum(game.luck for game in games),
        }

    @abstractmethod
    def record(self, games: Sequence[GameSummary]) -> str:
        """A sentence or two on what was won and lost."""

    @abstractmethod
    def details(self, games: Sequence[GameSummary]) -> Iterator[Block]:
        """What `stats --details` adds about the record."""

    @abstractmethod
    def levels(self) -> list[Level]:
        """Every level but the lowest, best first."""

    @abstractmethod
    def amount(self, loss: float) -> str:
        """A loss per decision, as a number with its unit."""

    @abstractmethod
    def habit_cost(self, cost: float) -> str:
        """What one mistake of this cost does, to follow the word "each"."""

    @abstractmethod
    def example(self, puzzle: Puzzle) -> str:
        """A sentence that gives a puzzle that was got wrong as an example."""

    @abstractmethod
    def rule(self, puzzle: Puzzle) -> str | None:
        """A rule to remember that gives the best move in this puzzle, if there is one."""

    @abstractmethod
    def is_valid(self, puzzle: Puzzle) -> bool:
        """Whether a puzzle from practice's history, which anyone may edit, can be asked."""

    @abstractmethod
    def other_puzzles(self, own: Sequence[Puzzle], chance: random.Random) -> Iterator[Puzzle]:
        """An endless supply of puzzles to mix with the player's `own` mistakes."""

    @abstractmethod
    def fields(self, puzzle: Puzzle) -> dict[str, object]:
        """A puzzle as `practice --json` gives it."""

    @abstractmethod
    def describe(self, puzzle: Puzzle) -> str:
        """A puzzle in words."""
