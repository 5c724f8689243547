"""Perfect Pig, for two players and for one. docs/exact.md explains the method.

Only the worth of each turn's start is kept. Everything within a turn follows from it in one pass.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import NamedTuple, TypeVar

import numpy as np

from dicegames.analysis.arrays import Array
from dicegames.analysis.pig.turns import (
    chase_chances,
    goal_worths,
    odds_of,
    roll_worths,
    top_of,
)
from dicegames.engine.position import Choice, Position
from dicegames.engine.rules import Rules

SETTLED = 1e-14
TIE = 1e-13  # a closer call is a tie, and perfect play then rolls
MAX_PASSES = 50
KEPT_WORTHS = 10**6  # enough for every score of the usual goal, as a review of many games needs

T = TypeVar("T")


class PigOdds(NamedTuple):
    """The chance to win by each move, with perfect play afterwards."""

    roll: float
    hold: float | None  # a turn opens with a roll
    best: Choice


class Solution(ABC):
    """Perfect play for one seat."""

    def __init__(self, rules: Rules, goal: int, last: bool = True) -> None:
        self.rules, self.goal, self.last = rules, goal, last
        self.top = goal if last else top_of(rules, goal)
        # An `lru_cache` of a method would refer back to us, and so keep all this memory in use
        # until Python next looked for such circles.
        self.kept_moves: dict[int, tuple[Array, Array]] = {}
        self.kept_rolls: dict[int, Array] = {}

    def moves(self, score: int) -> tuple[Array, Array]:
        """Return the worths of rolling and of holding, by turn score and opponent."""
        return self._cached(self.kept_moves, self._moves, score)

    def rolls(self, score: int) -> Array:
        """Return where perfect play rolls, by turn score and opponent."""
        return self._cached(self.kept_rolls, self._rolls, score)

    def _cached(self, kept: dict[int, T], work_out: Callable[[int], T], score: int) -> T:
        """Return `work_out(score)`, by way of a cache that starts again whenever it is full."""
        found = kept.get(score)
        if found is None:
            if len(kept) >= max(8, KEPT_WORTHS // self.goal**2):
                kept.clear()
            found = kept[score] = work_out(score)
        return found

    @abstractmethod
    def worths(self, totals: Array) -> Array:
        """Of ending the turn on each total score, by total and opponent."""

    def pig_out_worths(self, score: int) -> Array:
        odds = odds_of(self.rules)
        kept, wiped = self.worths(np.array([score, 0]))
        return np.asarray(kept + (wiped - kept) * odds.wipe / odds.pig_out)

    def _moves(self, score: int, top: int = 0) -> tuple[Array, Array]:
        """The worths of rolling and of holding, by turn score short of the top, and opponent."""
        most, pig_out = odds_of(self.rules).most, self.pig_out_worths(score)
        hold = self.worths(np.arange(score, max(top, self.top) + most))
        return roll_worths(hold - pig_out, self.rules) + pig_out, hold[:-most]

    def _rolls(self, score: int) -> Array:
        """Where perfect play rolls, by turn score and opponent. It holds only to do better."""
        roll, hold = self._moves(score)
        return np.asarray(roll >= hold - TIE)

    def best(self, position: Position) -> Choice:
        score, opponent = position.score, position.opponent
        turn_score = position.turn_score
        rolls = score + turn_score < self.top and self.rolls(score)[turn_score, opponent]
        return "roll" if rolls else "hold"

    def policy(self) -> Array:
        rows = top_of(self.rules, self.goal) + odds_of(self.rules).most
        policy = np.zeros((rows, self.goal, self.rolls(0).shape[1]), bool)
        for score in range(self.goal):
            policy[: self.top - score, score] = self._rolls(score)  # not kept, as it is asked once
        policy[0] = True
        return policy


class Duel(Solution):
    """Against a rival whose chance at the start of a turn is `rival_wins[theirs, ours]`."""

    def __init__(self, rules: Rules, rival_wins: Array, last: bool = True) -> None:
        super().__init__(rules, len(rival_wins), last)
        self.rival_wins = rival_wins

    def worths(self, totals: Array) -> Array:
        at_goal = goal_worths(totals[:, None], np.arange(self.goal), self.rules, self.last)
        played_on = 1 - self.rival_wins.T[np.minimum(totals, self.goal - 1)]
        return np.where(totals[:, None] < self.goal, played_on, at_goal)

    def odds(self, position: Position) -> PigOdds:
        score, opponent = position.score, position.opponent
        turn_score, goal = position.turn_score, position.goal
        if opponent >= goal:  # the last turn of equal turns
            need = opponent + 1 - score - turn_score
            chase = chase_chances(self.rules, 2 ** opponent.bit_length())
            roll, hold = (
                chase.item(need) if need > 0 else 1 - odds_of(self.rules).pig_out,
                float(need <= 0),
            )
        else:  # only a person would roll past the top
            past = score + turn_score >= self.top
            moves = self._moves(score, score + turn_score + 1) if past else self.moves(score)
            roll, hold = (worths.item(turn_score, opponent) for worths in moves)
        rolls = not turn_score or (roll >= hold - TIE and not position.holding_wins)
        return PigOdds(roll, hold if turn_score else None, "roll" if rolls else "hold")
