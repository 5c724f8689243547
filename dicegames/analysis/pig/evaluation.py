"""Exact results for any Pig policy, perfect or not: over one turn, alone, or against others.

A policy is true where a strategy rolls, and is indexed [turn score, score, opponent]. For a player
who is alone, the only opponent's score is 0. Games for two are worked out by `pairings.py`. They
need the slower `grid.py` if a pig-out can "wipe" a score to 0, or under "equal turns", where the
last round is played out. Only under equal turns can a policy differ by seat. Seat 0 starts.
"""

from collections.abc import Sequence
from itertools import combinations_with_replacement, product

import numpy as np

from dicegames.analysis.arrays import Array
from dicegames.analysis.pig import grid, pairings
from dicegames.analysis.pig.turns import bank_chances, banked_scores, wipe_chances
from dicegames.engine.pig import MAX_TURNS
from dicegames.engine.rules import Rules
from dicegames.tasks.progress import with_progress

NEGLIGIBLE = 1e-12  # a chance too small to follow any further
# The most policies in a block, times the goal. Two blocks need a chance for every pair of policies
# at every pair of scores, which is this number squared.
BLOCK_SCORES = 2000
PLAYING_PAIRINGS = "Playing every pairing"  # shown with the progress


def turn_score_chances(
    policy: Array, rules: Rules, score: int, opponent: int = 0
) -> dict[int, float]:
    """Return the chance of each turn score that a turn can end on, with 0 for a pig-out."""
    rolls = grid.for_seat(policy, 0)[:, score, opponent]  # if the seats differ, take the starter's
    chances = bank_chances(rolls, rules)
    chances[0] = 1 - chances.sum()
    return {points: chance for points, chance in enumerate(chances.tolist()) if chance != 0}


def solo_changes(policy: Array, rules: Rules) -> Array:
    """Return the chance that one turn of a player who is alone changes one score to another.

    It is indexed [score before, score after], where the last column stands for every win. What a
    row leaves short of 1 is the chance that the score stays the same.
    """
    goal = policy.shape[1]
    scores = np.arange(goal)
    totals = banked_scores(scores, goal, rules)  # [turn score, score]
    banks = bank_chances(policy[: len(totals), :, 0], rules)  # [turn score, score]
    changes = np.zeros((goal, goal + 1))
    np.add.at(changes, (scores, totals), banks)  # `+=` would count only one of several ways to win
    changes[1:, 0] = wipe_chances(banks, rules)[1:]  # wiping a score of 0 doesn't change it
    return changes


def expected_solo_turns(policy: Array, rules: Rules) -> float:
    """Return the mean number of turns that a policy takes to reach the goal alone.

    Call the play until the goal or a wipe an "attempt". From score s, it lasts `turns[s]` turns on
    average, and reaches the goal with chance `finishes[s]`. With c(s, n) the chance that a turn
    changes s to n, and c(s) the chance that it changes s at all, from the goal down:

        turns[s]    = (1 + sum over n > s of c(s, n) * turns[n]) / c(s)
        finishes[s] = (sum over n > s of c(s, n) * finishes[n]) / c(s)

    A game takes 1 / finishes[0] attempts on average, so it lasts turns[0] / finishes[0] turns.
    """
    changes = solo_changes(policy, rules)
    goal = len(changes)
    turns = np.zeros(goal + 1)
    finishes = np.zeros(goal + 1)
    finishes[goal] = 1
    for score in reversed(range(goal)):
        # Both arrays are still 0 at a score of 0, so a wipe adds nothing to these sums.
        any_change = changes[score].sum()
        turns[score] = (1 + changes[score] @ turns) / any_change
        finishes[score] = changes[score] @ finishes / any_change
    return float(turns[0] / finishes[0] if rules.wipes else turns[0])


def solo_turn_chances(policy: Array, rules: Rules) -> dict[int, float]:
    """Return the chance of finishing alone in each number of turns, until the rest is negligible.

    It follows the chance of being at each score. With c(s, n) the chance that a turn changes score
    s to n, each turn makes that:

        next at_score[n] = at_score[n] * unchanged[n] + sum over s of at_score[s] * c(s, n)
    """
    changes = solo_changes(policy, rules)
    goal = len(changes)
    unchanged = 1 - changes.sum(axis=1)
    at_score = np.zeros(goal)
    at_score[0] = 1
    chances = {}
    for turns in with_progress("Working out the exact chances", range(1, MAX_TURNS + 1)):
        arrived = at_score @ changes
        chances[turns] = float(arrived[goal])
        at_score = at_score * unchanged + arrived[:goal]
        if at_score.sum() < NEGLIGIBLE:
            break
    return chances


def blocks_of(policies: Sequence[Array]) -> list[slice]:
    """Return slices that cut the policies into blocks, small enough to work on in memory."""
    goal = policies[0].shape[-1]
    size = max(2, BLOCK_SCORES // goal)
    return [slice(first, first + size) for first in range(0, len(policies), size)]


def starter_wins(policies: Sequence[Array], rules: Rules) -> Array:
    """Return the chance that the starter wins each pairing, indexed [starter, follower]."""
    if rules.needs_grid:
        return starter_wins_by_grid(policies, rules)
    return starter_wins_by_block(policies, rules)


def starter_wins_by_grid(policies: Sequence[Array], rules: Rules) -> Array:
    """Work out `starter_wins` one pairing at a time, which serves for any rules."""
    count = len(policies)
    wins = np.empty((count, count))
    pairs = list(product(range(count), repeat=2))
    for starter, follower in with_progress(PLAYING_PAIRINGS, pairs):
        ends = ends_by_seat(policies[starter], policies[follower], rules)
        wins[starter, follower] = grid.win_chances(ends)[0, 0, 0]  # seat 0, with no points yet
    return wins


def starter_wins_by_block(policies: Sequence[Array], rules: Rules) -> Array:
    """Work out `starter_wins` for two blocks of policies at a time, if the rules need no grid."""
    goal = policies[0].shape[1]
    blocks = blocks_of(policies)
    # Work out once, for each block, what its policies' turns bank from every pair of scores.
    banks = [
        pairings.banks_by_diagonal(policies[block], rules)
        for block in with_progress("Judging strategies", blocks)
    ]
    wins = np.empty((len(policies), len(policies)))
    pairs = list(combinations_with_replacement(range(len(blocks)), 2))
    for a, b in with_progress(PLAYING_PAIRINGS, pairs):
        when_a_starts, when_b_starts = pairings.block_wins(banks[a], banks[b], goal)
        wins[blocks[a], blocks[b]] = when_a_starts
        wins[blocks[b], blocks[a]] = when_b_starts
    return wins


def turns_by_seat(policies: Sequence[Array], rival: Array, rules: Rules) -> list[Array]:
    """Return how many turns each policy starts at each pair of scores, per game against `rival`.

    Each side starts half of the games. Where the rules need the grid, there is an array for the
    turns played in seat 0 and another for seat 1. Otherwise one array counts them all. Each is
    indexed [score, opponent, policy].
    """
    if not rules.needs_grid:
        return [pairings.turns_started(policies, rival, rules)]
    by_seat = []
    for seat in (0, 1):
        by_policy = []
        for policy in policies:
            opener, closer = (policy, rival) if seat == 0 else (rival, policy)
            started = grid.turns_started(ends_by_seat(opener, closer, rules))
            by_policy.append(started[seat] / 2)  # a policy has this seat in half of the games
        by_seat.append(np.stack(by_policy, axis=2))
    return by_seat


def ends_by_seat(opener: Array, closer: Array, rules: Rules) -> list[grid.TurnEnds]:
    """Return how turns end for the policy that opens each round, and for the one that closes it."""
    return [grid.turn_ends(opener, rules, seat=0), grid.turn_ends(closer, rules, seat=1)]
