"""What `stats` and `practice` need to know of a game. Pig and poker each have a subclass."""

import random
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from math import fsum
from typing import Any, Generic, NamedTuple

from dicegames.engine.game import EventT, StateT, Step
from dicegames.render.blocks import Block
from dicegames.saves.reading import Reader
from dicegames.training.summary import GameSummary, Level, Puzzle


class Feedback(NamedTuple):
    """What practice makes of one answer."""

    cost: float  # against the best move: a chance to win in Pig, and dollars in poker
    best: str  # the best move, as JSON gives it
    explanation: str


class Trainer(ABC, Generic[EventT, StateT]):
    """One game's way of summing up saves, describing results and setting puzzles."""

    name: str  # as typed on the command line
    title: str
    commands: Sequence[str]  # the commands that play and save this game, such as "poker"
    reader: Reader[EventT, StateT]
    least_mistake: float  # an answer that costs less than this is close enough

    @abstractmethod
    def summarize(
        self, steps: Sequence[Step[EventT, StateT]], player: str | None
    ) -> GameSummary | None:
        """Sum up a save for `player`, or else the first seat. Return None if `player` is absent."""

    def totals(self, games: Sequence[GameSummary]) -> dict[str, object]:
        """Return the game's part of `stats --json`. A subclass adds its own fields to these."""
        return {
            "decisions": sum(game.decisions for game in games),
            "own_errors": fsum(game.own_errors for game in games),
            "luck": fsum(game.luck for game in games),
        }

    @abstractmethod
    def describe_record(self, games: Sequence[GameSummary]) -> str:
        """Return a sentence or two on what was won and lost."""

    @abstractmethod
    def details(self, games: Sequence[GameSummary]) -> Iterator[Block]:
        """Yield what `stats --details` adds about the record."""

    @abstractmethod
    def levels(self) -> list[Level]:
        """Return every level but the lowest, best first."""

    @abstractmethod
    def format_loss(self, loss: float) -> str:
        """Return a loss per decision as a number with its unit."""

    @abstractmethod
    def describe_cost(self, cost: float) -> str:
        """Return what one mistake of this cost does, in words that can follow "each"."""

    @abstractmethod
    def example(self, puzzle: Puzzle) -> str:
        """Return a sentence that gives this puzzle as an example of the player's mistakes."""

    @abstractmethod
    def rule_for(self, puzzle: Puzzle) -> str | None:
        """Return a rule to remember that gives the best move in this puzzle, if there is one."""

    @abstractmethod
    def is_valid(self, puzzle: Puzzle) -> bool:
        """Return whether a puzzle from practice's history, which anyone may edit, can be asked."""

    @abstractmethod
    def other_puzzles(self, own: Sequence[Puzzle], rng: random.Random) -> Iterator[Puzzle]:
        """Yield endless puzzles to mix with the player's `own` mistakes."""

    @abstractmethod
    def fields(self, puzzle: Puzzle) -> dict[str, object]:
        """Return a puzzle as `practice --json` gives it."""

    @abstractmethod
    def describe(self, puzzle: Puzzle) -> str:
        """Return a puzzle in words."""


AnyTrainer = Trainer[Any, Any]


def explain_answer(cost: float, least_mistake: float, best: str, loss: str, lesson: str) -> str:
    """Return what practice says of an answer that costs this much against the `best` move.

    `loss` is a sentence on what the answer costs, and `lesson` says why the best move is best.
    """
    if cost == 0:
        return f"Right. {lesson}"
    if cost < least_mistake:
        return f"Close enough, though it is a little better to {best}."
    return f"Better to {best}. {loss} {lesson}"
