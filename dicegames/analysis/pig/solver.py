"""Perfect play within a turn of Pig, given what each way of ending the turn is worth.

A "worth" is how good an outcome is for the player. In a game for two it is their chance to win.
`diagonals.py`, `grid.py` and `solitaire.py` do the slow work of finding the worths at the start of
each turn. All choices within a turn follow from those worths in one pass, so the choices are worked
out only when asked for. docs/exact.md explains the method.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import NamedTuple, TypeVar

import numpy as np

from dicegames.analysis.arrays import Array
from dicegames.analysis.pig.turns import (
    chase_chances,
    goal_worths,
    roll_worths,
    stopping_total,
    throw_odds,
)
from dicegames.engine.position import Choice, Position
from dicegames.engine.rules import Rules

TOLERANCE = 1e-14  # an iteration is done once it changes its values by less than this
MAX_PASSES = 50  # of an iteration that should need only a few
TIE = 1e-13  # worths closer than this count as equal, and perfect play then rolls
CACHED_WORTHS = 10**6  # enough for every score of the usual goal, as a review of many games needs
LEAST_CACHED_SCORES = 8  # however high the goal

T = TypeVar("T")


class PigOdds(NamedTuple):
    """The chance to win by each move, with perfect play afterwards."""

    roll: float
    hold: float | None  # None at the start of a turn, which opens with a roll
    best: Choice


class Solution(ABC):
    """Perfect play for one seat. A subclass says what ending a turn is worth, in `end_worths`.

    `last` is false if the opponent gets one more turn after this seat banks the goal, as under the
    rules of "equal turns". This seat may then roll on past the goal, to be harder to catch.
    """

    def __init__(self, rules: Rules, goal: int, last: bool = True) -> None:
        self.rules = rules
        self.goal = goal
        self.last = last
        # The score plus turn score from which this seat always holds.
        self.stop_at = goal if last else stopping_total(rules, goal)
        # Two caches, by score. An `lru_cache` of a method would refer back to this object, and so
        # keep all its memory in use until Python next looked for such circles.
        self._moves_cache: dict[int, tuple[Array, Array]] = {}
        self._rolls_cache: dict[int, Array] = {}

    @abstractmethod
    def end_worths(self, totals: Array) -> Array:
        """Return the worth of ending a turn with each total score, indexed [total, opponent]."""

    def pig_out_worths(self, score: int) -> Array:
        """Return the worth of pigging out from this score, indexed [opponent].

        Most pig-outs keep the score, but under some rules a share of them wipe it to 0.
        """
        odds = throw_odds(self.rules)
        kept, wiped = self.end_worths(np.array([score, 0]))
        return np.asarray(kept + (wiped - kept) * odds.wipe / odds.pig_out)

    def moves(self, score: int) -> tuple[Array, Array]:
        """Return the worths of rolling and of holding, each indexed [turn score, opponent]."""
        return self._cached(self._moves_cache, self._work_out_moves, score)

    def rolls(self, score: int) -> Array:
        """Return where perfect play rolls, indexed [turn score, opponent]."""
        return self._cached(self._rolls_cache, self._work_out_rolls, score)

    def _cached(self, cache: dict[int, T], work_out: Callable[[int], T], score: int) -> T:
        """Return `work_out(score)`, by way of a cache that starts again whenever it is full."""
        if score not in cache:
            worths_per_score = self.goal**2
            if len(cache) >= max(LEAST_CACHED_SCORES, CACHED_WORTHS // worths_per_score):
                cache.clear()
            cache[score] = work_out(score)
        return cache[score]

    def _work_out_moves(self, score: int) -> tuple[Array, Array]:
        """Return what `moves` does, without the cache."""
        return self._moves_short_of(self.stop_at, score)

    def _moves_short_of(self, stop_at: int, score: int) -> tuple[Array, Array]:
        """Return the worths of rolling and of holding, for a player who must hold from `stop_at`.

        Each is indexed [turn score, opponent], for as long as score + turn score < `stop_at`.
        """
        most = throw_odds(self.rules).most  # one throw can carry the total this far on
        pig_out = self.pig_out_worths(score)
        hold = self.end_worths(np.arange(score, stop_at + most))
        # `roll_worths` takes a pig-out to be worth 0, so shift to that scale and back.
        roll = roll_worths(hold - pig_out, self.rules) + pig_out
        # Beyond the last turn score that may roll there is no choice, so those rows are cut.
        return roll, hold[: len(roll)]

    def _work_out_rolls(self, score: int) -> Array:
        """Return what `rolls` does, without the cache. Perfect play holds only to do better."""
        roll, hold = self._work_out_moves(score)
        return np.asarray(roll >= hold - TIE)

    def best(self, position: Position) -> Choice:
        """Return the better move at a position."""
        if position.score + position.turn_score >= self.stop_at:
            return "hold"
        rolls = self.rolls(position.score)
        return "roll" if rolls[position.turn_score, position.opponent] else "hold"

    def policy(self) -> Array:
        """Return where perfect play rolls, indexed [turn score, score, opponent]."""
        turn_scores = stopping_total(self.rules, self.goal) + throw_odds(self.rules).most
        opponents = self.rolls(0).shape[1]
        policy = np.zeros((turn_scores, self.goal, opponents), bool)
        for score in range(self.goal):
            # Each score is needed just once, so it skips the cache.
            policy[: self.stop_at - score, score] = self._work_out_rolls(score)
        policy[0] = True  # every turn starts with a roll
        return policy


class Duel(Solution):
    """Perfect play for one seat of a game for two. Its worths are chances to win.

    `rival_wins` is the opponent's chance to win at the start of their turn, indexed [their score,
    our score].
    """

    def __init__(self, rules: Rules, rival_wins: Array, last: bool = True) -> None:
        super().__init__(rules, goal=len(rival_wins), last=last)
        self.rival_wins = rival_wins

    def end_worths(self, totals: Array) -> Array:
        """Return the chance to win on ending a turn with each total, indexed [total, opponent].

        Short of the goal, the opponent plays next, so it is 1 - rival_wins[opponent, total].
        """
        opponents = np.arange(self.goal)
        # Banking the goal is worth 1, less the opponent's chance to overtake in any last turn.
        at_goal = goal_worths(totals[:, None], opponents, self.rules, self.last)
        # The minimum only keeps the index in range: the totals at the goal are replaced.
        short_of_goal = 1 - self.rival_wins.T[np.minimum(totals, self.goal - 1)]
        return np.where(totals[:, None] < self.goal, short_of_goal, at_goal)

    def odds(self, position: Position) -> PigOdds:
        """Return the chance to win by each move at a position, and the better move."""
        if position.opponent >= position.goal:
            roll, hold = self._chances_in_final_turn(position)
        else:
            roll, hold = self._chances(position)
        if position.turn_score == 0:
            return PigOdds(roll, None, "roll")
        should_roll = roll >= hold - TIE and not position.holding_wins
        return PigOdds(roll, hold, "roll" if should_roll else "hold")

    def _chances(self, position: Position) -> tuple[float, float]:
        """Return the chances to win by rolling and by holding, with the opponent short of goal."""
        total = position.score + position.turn_score
        if total < self.stop_at:
            roll, hold = self.moves(position.score)
        else:  # only a person rolls this far, so the cached arrays stop short of it
            roll, hold = self._moves_short_of(total + 1, position.score)
        index = position.turn_score, position.opponent
        return roll.item(index), hold.item(index)

    def _chances_in_final_turn(self, position: Position) -> tuple[float, float]:
        """Return the chances to win by rolling and by holding, with the opponent at the goal.

        That happens only under equal turns. The player must pass the opponent in this turn.
        """
        to_win = position.opponent + 1
        need = to_win - position.score - position.turn_score
        if need <= 0:  # holding wins, and so does any roll but a pig-out
            return 1 - throw_odds(self.rules).pig_out, 1.0
        # Entry n of `chase_chances` is the chance of rolling n or more points before a pig-out.
        return chase_chances(self.rules, to_win).item(need), 0.0
