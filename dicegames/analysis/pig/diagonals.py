"""Perfect Pig for two, a diagonal at a time."""

import numpy as np

from dicegames.analysis.arrays import Array
from dicegames.analysis.pig.pig_outs import decided_by_next_bank
from dicegames.analysis.pig.solver import MAX_PASSES, SETTLED
from dicegames.analysis.pig.turns import (
    best_turns,
    odds_of,
)
from dicegames.engine.rules import Rules
from dicegames.tasks.progress import with_progress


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
