"""Solve Pig for two, under rules where scores never fall and both seats play alike.

A "diagonal" is all the pairs of scores that have one sum. Banking always leads to a diagonal with
a higher sum, so they are solved from the highest down, each all at once. The "mover" is the player
whose turn it is. docs/exact.md says more.
"""

import numpy as np

from dicegames.analysis.arrays import Array
from dicegames.analysis.pig.pig_outs import mover_wins
from dicegames.analysis.pig.solver import MAX_PASSES, TOLERANCE
from dicegames.analysis.pig.turns import banked_scores, best_turns
from dicegames.engine.rules import Rules
from dicegames.tasks.progress import with_progress


def diagonals(goal: int) -> list[Array]:
    """Return the mover's scores on each diagonal, with the highest sum first.

    For a goal of 3 they are [2], [1, 2], [0, 1, 2], [0, 1] and [0]. Reversed, each gives the
    opponent's scores. So reversing any array along a diagonal swaps the two players' scores.
    """
    highest_score = goal - 1
    found = []
    for score_sum in reversed(range(2 * highest_score + 1)):
        lowest = max(0, score_sum - highest_score)
        highest = min(score_sum, highest_score)
        found.append(np.arange(lowest, highest + 1))
    return found


def wins_by_diagonal(rules: Rules, goal: int) -> Array:
    """Return the mover's chance to win at the start of a turn, when both play perfectly.

    It is indexed [score, opponent]. Holding on a turn score t hands the dice over, so it is worth:

        hold[t] = 1 - wins[opponent, score + t]
    """
    wins = np.zeros((goal, goal + 1))  # the extra column stays 0: the opponent has won already
    for scores in with_progress("Solving Pig", diagonals(goal)):
        opponents = scores[::-1]
        hold = 1 - wins[opponents, banked_scores(scores, goal, rules)]
        # The two neighbours on the diagonal just solved make a close first guess.
        with_a_point_more = wins[np.minimum(scores + 1, goal - 1), opponents]
        against_a_point_more = wins[scores, opponents + 1]
        guess = (with_a_point_more + against_a_point_more) / 2
        wins[scores, opponents] = solve_diagonal(hold, guess, rules)
    return wins[:, :goal]


def solve_diagonal(hold: Array, guess: Array, rules: Rules) -> Array:
    """Return the mover's chance to win at each pair of scores on one diagonal.

    `hold` is the chance to win by holding, indexed [turn score, pair]. The result is indexed
    [pair], and so is `guess`, which is a first guess at the result.

    The best choices depend on the chance to win after a pig-out, which is part of the result. So
    this uses policy iteration: find the best choices if the guess were right, work out the chances
    that those choices really give, and take them as the next guess. About three passes are enough.
    """
    for _ in range(MAX_PASSES):
        after_pig_out = 1 - guess[::-1]
        # The best turn is better than a sure pig-out by `gain`, and banks with chance `banks`.
        gain, banks = best_turns(hold - after_pig_out, rules)
        won = gain + banks * after_pig_out  # the chance of banking and then winning
        # `mover_wins` allows for any run of pig-outs by both players before one of them banks.
        wins = mover_wins(won, banks, their_won=won[::-1], their_banks=banks[::-1])
        if np.abs(wins - guess).max() < TOLERANCE:
            return wins
        guess = wins
    raise AssertionError("policy iteration didn't settle")
