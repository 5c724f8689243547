"""Exact results for Pig policies, perfect or not."""

from collections.abc import Sequence
from itertools import combinations_with_replacement

import numpy as np

from dicegames.analysis.arrays import Array
from dicegames.analysis.pig import grid
from dicegames.analysis.pig.diagonals import banked_scores
from dicegames.analysis.pig.pairings import banks_by_diagonal, block_wins, turns_started
from dicegames.analysis.pig.turns import bank_chances, wipe_chances
from dicegames.engine.pig import MAX_TURNS
from dicegames.engine.rules import Rules
from dicegames.tasks.progress import with_progress

NEGLIGIBLE = 1e-12
BLOCK_SCORES = 2000  # the policies in a block, times the goal


def turn_chances(policy: Array, rules: Rules, score: int, opponent: int = 0) -> dict[int, float]:
    banks = bank_chances(grid.for_seat(policy, 0)[:, score, opponent], rules)
    banks[0] = 1 - banks.sum()
    return {points: chance for points, chance in enumerate(banks.tolist()) if chance}


def solo_moves(policy: Array, rules: Rules) -> Array:
    """The chance that a turn alone changes one score to another, or to the goal."""
    goal = policy.shape[1]
    scores, moves = np.arange(goal), np.zeros((goal, goal + 1))
    banked = banked_scores(scores, goal, rules)
    banks = bank_chances(policy[: len(banked), :, 0], rules)
    np.add.at(moves, (scores, banked), banks)
    moves[1:, 0] = wipe_chances(banks, rules)[1:]
    return moves


def solo_turns(policy: Array, rules: Rules) -> float:
    """From each score: the turns until the goal or a wipe, and the chance that it is the goal."""
    moves = solo_moves(policy, rules)
    turns, finishes = np.zeros((2, len(moves) + 1))
    finishes[-1] = 1
    for score in reversed(range(len(moves))):
        turns[score] = (1 + moves[score] @ turns) / moves[score].sum()
        finishes[score] = moves[score] @ finishes / moves[score].sum()
    return float(turns[0] / finishes[0] if rules.wipes else turns[0])


def solo_turn_chances(policy: Array, rules: Rules) -> dict[int, float]:
    """The chance of finishing in each number of turns, until the rest is negligible."""
    moves = solo_moves(policy, rules)
    pig_outs = 1 - moves.sum(axis=1)
    at_score = np.zeros(len(moves))
    at_score[0] = 1
    chances = {}
    for turns in with_progress("Working out the exact chances", range(1, MAX_TURNS + 1)):
        moved = at_score @ moves
        chances[turns] = float(moved[-1])
        at_score = at_score * pig_outs + moved[:-1]
        if at_score.sum() < NEGLIGIBLE:
            break
    return chances


def blocks_of(policies: Sequence[Array]) -> list[slice]:
    """As many at a time as memory should hold: a pairing has a chance for every pair of scores."""
    size = max(2, BLOCK_SCORES // policies[0].shape[-1])
    return [slice(first, first + size) for first in range(0, len(policies), size)]


def starter_wins(policies: Sequence[Array], rules: Rules) -> Array:
    """The chance that the row's policy beats the column's when it starts."""
    goal, wins = policies[0].shape[1], np.empty((len(policies), len(policies)))
    if rules.needs_grid:
        for row, column in with_progress("Playing every pairing", list(np.ndindex(wins.shape))):
            turns = [
                grid.turns_of(policies[at], rules, seat) for seat, at in enumerate((row, column))
            ]
            wins[row, column] = grid.win_chances(turns)[0, 0, 0]
        return wins
    blocks = blocks_of(policies)
    banks = [
        banks_by_diagonal(policies[block], rules)
        for block in with_progress("Judging strategies", blocks)
    ]
    pairs = list(combinations_with_replacement(range(len(blocks)), 2))
    for one, other in with_progress("Playing every pairing", pairs):
        rows, columns = blocks[one], blocks[other]
        wins[rows, columns], wins[columns, rows] = block_wins(banks[one], banks[other], goal)
    return wins


def turns_by_seat(policies: Sequence[Array], rival: Array, rules: Rules) -> list[Array]:
    """`turns_started` under any rules: for each seat apart, if it takes the grid."""
    if not rules.needs_grid:
        return [turns_started(policies, rival, rules)]

    def started(policy: Array, seat: int) -> Array:
        turns = [grid.turns_of(policy if at == seat else rival, rules, at) for at in (0, 1)]
        return np.asarray(grid.turns_started(turns)[seat] / 2)

    return [np.stack([started(policy, seat) for policy in policies], axis=2) for seat in (0, 1)]
