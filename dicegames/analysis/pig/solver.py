"""Perfect Pig, for two players and for one. docs/exact.md explains the method.

Only the worth of each turn's start is kept. Everything within a turn follows from it in one pass.
"""

from abc import ABC, abstractmethod
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from dicegames.analysis.arrays import Array
from dicegames.analysis.progress import tracked
from dicegames.engine.pig import Choice, Position

SCORING_FACES = np.full(5, 1 / 6)  # the chances of 2, 3, 4, 5 and 6
SETTLED = 1e-14
MAX_PASSES = 50
KEPT_WORTHS = 10**6  # enough for every score of the usual goal, as a review of many games needs


class PigOdds(NamedTuple):
    """The chance to win by each move, with perfect play afterwards."""

    roll: float
    hold: float | None  # a turn opens with a roll
    best: Choice


def roll_worths(hold: Array) -> Array:
    """The worth of rolling at each turn score, given that of holding (six rows longer).

    Rows are turn scores, columns are separate turns, and a pig-out is worth 0.
    """
    best = hold.copy()
    roll = np.empty_like(hold[6:])
    chances = SCORING_FACES.astype(hold.dtype)
    for turn_score in reversed(range(len(roll))):
        rolled, chosen = roll[turn_score], best[turn_score]
        chances.dot(best[turn_score + 2 : turn_score + 7], out=rolled)
        np.maximum(rolled, chosen, out=chosen)
    return roll


def best_turns(hold: Array) -> tuple[Array, Array]:
    """Each best turn's worth, and its chance of banking.

    NumPy orders complex numbers by their real part, so an imaginary 1 on every hold is carried
    through the same choices, and comes out as the chance of reaching one.
    """
    opening = roll_worths(hold + 1j)[0]
    return opening.real, opening.imag


def decided_by_next_bank(won: Array, banks: Array, their_won: Array, their_banks: Array) -> Array:
    """The mover's chance to win, when two players pig out in turn until one of them banks.

    `banks` is a turn's chance of banking, and `won` its chance of banking and then winning.
    """
    return np.asarray(
        (won + (1 - banks) * (their_banks - their_won)) / either_of(banks, their_banks)
    )


def either_of(chance: Array, other: Array) -> Array:
    """The chance of either event, in a form that stays precise when both are tiny."""
    return np.asarray(chance + other - chance * other)


def diagonals(goal: int) -> list[Array]:
    """The mover's scores for each sum of the two scores, highest sum first.

    Reversed, each is also the opponent's scores. A turn only ever leads to a higher sum.
    """
    sums = reversed(range(2 * goal - 1))
    return [np.arange(max(0, total - goal + 1), min(total, goal - 1) + 1) for total in sums]


def banked_scores(scores: Array, goal: int) -> Array:
    """The score after holding, by turn score and starting score. Every win counts as `goal`."""
    return np.asarray(np.minimum(np.arange(goal - scores.min() + 6)[:, None] + scores, goal))


class Solution(ABC):
    def __init__(self, goal: int) -> None:
        self.goal = goal
        scores_kept = max(8, KEPT_WORTHS // goal**2)
        self.moves = lru_cache(scores_kept)(self._moves)
        self.rolls = lru_cache(scores_kept)(self._rolls)

    @abstractmethod
    def hold_worths(self, score: int) -> Array:
        """By turn score and opponent. Row 0 is therefore the worth of a pig-out."""

    def _moves(self, score: int) -> tuple[Array, Array]:
        """The worths of rolling and of holding, by turn score short of the goal, and opponent."""
        hold = self.hold_worths(score)
        return roll_worths(hold - hold[0]) + hold[0], hold[:-6]

    def _rolls(self, score: int) -> Array:
        """Where perfect play rolls, by turn score and opponent. It holds only to do better."""
        roll, hold = self.moves(score)
        return np.asarray(roll >= hold)

    def best(self, position: Position) -> Choice:
        score, opponent, turn_score, _ = position
        rolls = not position.holding_wins and self.rolls(score)[turn_score, opponent]
        return "roll" if rolls else "hold"


class Duel(Solution):
    """Two players. `wins[score, opponent]` is the mover's chance at the start of a turn."""

    def __init__(self, goal: int) -> None:
        super().__init__(goal)
        self.wins = np.zeros((goal, goal + 1))  # the last column is a game already lost
        for scores in tracked("Solving Pig", diagonals(goal)):
            self.wins[scores, scores[::-1]] = self._settle(scores, scores[::-1])

    def _settle(self, scores: Array, opponents: Array) -> Array:
        """Policy iteration: find the best turns for a guess, then what those turns really give."""
        hold = 1 - self.wins[opponents, banked_scores(scores, self.goal)]
        wins: Array = self.wins[np.minimum(scores + 1, self.goal - 1), opponents]
        wins = (wins + self.wins[scores, opponents + 1]) / 2  # a first guess, from the neighbours
        for _ in range(MAX_PASSES):
            pig_out = 1 - wins[::-1]
            gain, banks = best_turns(hold - pig_out)
            won = gain + banks * pig_out
            guess, wins = wins, decided_by_next_bank(won, banks, won[::-1], banks[::-1])
            if np.abs(wins - guess).max() < SETTLED:
                return wins
        raise AssertionError("policy iteration didn't settle")

    def hold_worths(self, score: int) -> Array:
        return np.asarray(1 - self.wins.T[banked_scores(np.array([score]), self.goal)[:, 0]])

    def odds(self, position: Position) -> PigOdds:
        score, opponent, turn_score, _ = position
        if position.holding_wins:  # only a person would roll on
            return PigOdds(1 - float(self.wins[opponent, score]) / 6, 1.0, "hold")
        roll, hold = (worths.item(turn_score, opponent) for worths in self.moves(score))
        return PigOdds(roll, hold if turn_score else None, "roll" if roll >= hold else "hold")


class Solitaire(Solution):
    """One player. `turns[score]` is the fewest turns that can be expected to finish."""

    def __init__(self, goal: int) -> None:
        super().__init__(goal)
        self.turns = np.zeros(goal + 1)
        for score in reversed(range(goal)):
            self._settle(score)

    def _settle(self, score: int) -> None:
        """Newton's method: at the right value, the best turn saves exactly the turn it costs."""
        self.turns[score] = self.turns[score + 1]
        for _ in range(MAX_PASSES):
            saved, banks = best_turns(self.hold_worths(score) + self.turns[score])
            self.turns[score] += (1 - saved[0]) / banks[0]
            if abs(1 - saved[0]) < SETTLED * self.turns[score]:
                return
        raise AssertionError("Newton's method didn't settle")

    def hold_worths(self, score: int) -> Array:
        return np.asarray(-self.turns[banked_scores(np.array([score]), self.goal)])


duel = lru_cache(maxsize=4)(Duel)
solitaire = lru_cache(maxsize=4)(Solitaire)


def solve(goal: int, alone: bool) -> Solution:
    return solitaire(goal) if alone else duel(goal)
