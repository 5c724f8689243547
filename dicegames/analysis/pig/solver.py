"""Perfect Pig, for two players and for one. docs/exact.md explains the method.

Only the worth of each turn's start is kept. Everything within a turn follows from it in one pass.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import NamedTuple, TypeVar

import numpy as np

from dicegames.analysis.arrays import Array
from dicegames.analysis.pig.turns import (
    best_turns,
    chase_chances,
    goal_worths,
    odds_of,
    roll_worths,
    top_of,
)
from dicegames.engine.position import Choice, Position
from dicegames.engine.rules import Rules
from dicegames.tasks.progress import with_progress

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


def banked_scores(scores: Array, goal: int, rules: Rules) -> Array:
    """The score after holding, by turn score and starting score. Every win counts as `goal`."""
    turn_scores = np.arange(goal - scores.min() + odds_of(rules).most)
    return np.asarray(np.minimum(turn_scores[:, None] + scores, goal))


def wins_by_diagonal(rules: Rules, goal: int) -> Array:
    """The mover's chance at the start of a turn, for rules under which scores only rise."""
    wins = np.zeros((goal, goal + 1))  # the last column is a game already lost
    for scores in with_progress("Solving Pig", diagonals(goal)):
        opponents = scores[::-1]
        hold = 1 - wins[opponents, banked_scores(scores, goal, rules)]
        guess = (
            wins[np.minimum(scores + 1, goal - 1), opponents] + wins[scores, opponents + 1]
        ) / 2
        wins[scores, opponents] = settled_diagonal(hold, guess, rules)
    return wins[:, :goal]


def settled_diagonal(hold: Array, wins: Array, rules: Rules) -> Array:
    """Policy iteration: find the best turns for a guess, then what those turns really give."""
    for _ in range(MAX_PASSES):
        pig_out = 1 - wins[::-1]
        gain, banks = best_turns(hold - pig_out, rules)
        won = gain + banks * pig_out
        guess, wins = wins, decided_by_next_bank(won, banks, won[::-1], banks[::-1])
        if np.abs(wins - guess).max() < SETTLED:
            return wins
    raise AssertionError("policy iteration didn't settle")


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


class Solitaire(Solution):
    """One player. `turns[score]` is the fewest turns that can be expected to finish."""

    def __init__(self, rules: Rules, goal: int) -> None:
        super().__init__(rules, goal)
        self.turns = np.zeros(goal + 1)
        # A wipe leads back to 0, whose worth is found last. The secant method closes that circle.
        guess, miss = 0.0, self._sweep(0)
        step = miss
        for _ in range(MAX_PASSES * rules.wipes):
            guess, last_miss = guess + step, miss
            if abs(miss := self._sweep(guess)) < 100 * SETTLED * guess:
                break
            step *= miss / (last_miss - miss)

    def _sweep(self, from_zero: float) -> float:
        """Settle every score, for a guess at the turns from 0. Give how far out that was."""
        self.turns[0] = from_zero
        for score in reversed(range(self.goal)):
            self._settle(score)
        return float(self.turns[0] - from_zero)

    def _settle(self, score: int) -> None:
        """Newton's method: at the right value, the best turn saves exactly the turn it costs."""
        odds, totals = odds_of(self.rules), np.arange(score, self.goal + odds_of(self.rules).most)
        stays = 1 - odds.wipe / odds.pig_out * bool(score)  # the share of pig-outs
        self.turns[score] = self.turns[score + 1]
        for _ in range(MAX_PASSES):
            pig_out = self.pig_out_worths(score)
            gain, banks = best_turns(self.worths(totals) - pig_out, self.rules)
            short = 1 - (gain + pig_out + self.turns[score]).item()
            self.turns[score] += short / (1 - (1 - banks.item()) * stays)
            if abs(short) < SETTLED * self.turns[score]:
                return
        raise AssertionError("Newton's method didn't settle")

    def worths(self, totals: Array) -> Array:
        return np.asarray(-self.turns[np.minimum(totals, self.goal), None])
