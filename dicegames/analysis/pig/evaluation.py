"""Exact results for Pig policies, perfect or not."""

from collections.abc import Iterator, Sequence
from itertools import combinations_with_replacement
from typing import NamedTuple

import numpy as np

from dicegames.analysis.arrays import Array
from dicegames.analysis.pig import grid, solver
from dicegames.analysis.pig.solver import banked_scores, diagonals, either_of
from dicegames.analysis.pig.turns import bank_chances, odds_of, wipe_chances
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


def turns_by_diagonal(
    policies: Sequence[Array], rules: Rules, diagonal_scores: list[Array]
) -> Iterator[tuple[Array, Array, Array]]:
    """For each diagonal: its cells, the cells that holding leads to, and the chances of that.

    A cell numbers the start of a turn, as `score * (goal + 1) + opponent`. The chances are by
    turn score, cell and strategy.
    """
    goal = policies[0].shape[1]
    planes = [policy.reshape(len(policy), -1) for policy in policies]
    reached = (
        max(np.flatnonzero(plane.any(axis=1))[-1] for plane in planes) + odds_of(rules).most + 1
    )
    rolls = np.stack([plane[:reached] for plane in planes], axis=2)
    for scores in diagonal_scores:
        banked, opponents = banked_scores(scores, goal, rules)[:reached], scores[::-1]
        cells, onward = scores * (goal + 1) + opponents, opponents * (goal + 1) + banked
        yield (
            cells,
            onward,
            bank_chances(rolls[: len(banked)].take(scores * goal + opponents, 1), rules),
        )


def blocks_of(policies: Sequence[Array]) -> list[slice]:
    """As many at a time as memory should hold: a pairing has a chance for every pair of scores."""
    size = max(2, BLOCK_SCORES // policies[0].shape[-1])
    return [slice(first, first + size) for first in range(0, len(policies), size)]


class Banks(NamedTuple):
    """How the turns of one diagonal end, for several policies: by policy, cell and outcome."""

    cells: Array
    any: Array  # the chance of banking at all
    points: Array  # the few turn scores that are banked without winning, padded with 0
    chances: Array


def banks_by_diagonal(policies: Sequence[Array], rules: Rules) -> list[Banks]:
    goal, found = policies[0].shape[1], []
    for cells, onward, banks in turns_by_diagonal(policies, rules, diagonals(goal)):
        play_goes_on = (banks > 0) & (onward % (goal + 1) < goal)[..., None]
        policy, cell, turn_score = np.nonzero(play_goes_on.T)
        counts = play_goes_on.sum(axis=0).T
        place = (
            np.arange(len(cell)) - (counts.cumsum().reshape(counts.shape) - counts)[policy, cell]
        )
        shape = *counts.shape, counts.max()
        points, chances = np.zeros(shape, np.int16), np.zeros(shape)
        points[policy, cell, place] = turn_score
        chances[policy, cell, place] = banks[turn_score, cell, policy]
        found.append(Banks(cells, banks.sum(axis=0).T, points, chances))
    return found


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


def block_wins(ones: list[Banks], others: list[Banks], goal: int) -> tuple[Array, Array]:
    """The starter's chances when each of one block starts against each of another, and back."""
    counts = len(ones[0].any), len(others[0].any)
    # By who waits, cell and who moves.
    one_wins = np.zeros((counts[1], goal * (goal + 1), counts[0]))
    other_wins = one_wins if ones is others else np.zeros((counts[0], goal * (goal + 1), counts[1]))
    for one, other in zip(ones, others, strict=True):
        # Transposing swaps who moves with who waits, and reversing swaps their scores.
        won = banked_and_won(one, other_wins, goal)
        their_won = (won if one is other else banked_and_won(other, one_wins, goal)).T[:, ::-1]
        banks, their_banks = one.any[..., None], other.any.T[None, ::-1]
        wins = solver.decided_by_next_bank(won, banks, their_won, their_banks)
        one_wins[:, one.cells] = wins.T
        if one is not other:  # they bank and win, or else pig out and the first side then loses
            other_wins[:, one.cells[::-1]] = their_won + (1 - their_banks) * (1 - wins)
    return one_wins[:, 0].T, other_wins[:, 0].T


def banked_and_won(banks: Banks, rival_wins: Array, goal: int) -> Array:
    """The chance that a turn banks and the game is then won: by mover, cell and rival."""
    movers, cells, rivals = rival_wins.shape
    scores, opponents = np.divmod(banks.cells, goal + 1)
    turned = np.arange(movers)[:, None] * cells + opponents * (goal + 1) + scores
    onward = rival_wins.reshape(-1, rivals).take(turned[..., None] + banks.points, axis=0)
    return np.asarray(banks.any[..., None] - (banks.chances[:, :, None] @ onward)[:, :, 0])


def turns_started(policies: Sequence[Array], rival: Array, rules: Rules) -> Array:
    """How many turns start at each score and opponent, for each strategy, per game against `rival`.

    Each side starts half of the games.
    """
    count, goal = len(policies), rival.shape[1]
    # Besides the answer: how often a bank hands each side the dice.
    started, own_arrivals, rival_arrivals = np.zeros((3, goal * (goal + 1), count))
    own_arrivals[0] = rival_arrivals[0] = 0.5
    for cells, onward, banks in turns_by_diagonal([*policies, rival], rules, diagonals(goal)[::-1]):
        banks_any = banks.sum(axis=0)
        own_banks, rival_banks = banks_any[:, :-1], banks_any[::-1, -1:]
        own, theirs = own_arrivals[cells], rival_arrivals[cells[::-1]]
        started[cells] = (own + theirs * (1 - rival_banks)) / either_of(own_banks, rival_banks)
        rival_turns = (theirs + started[cells] * (1 - own_banks))[::-1]
        # Few turn scores are ever banked, so the rest are skipped.
        points, cell = np.nonzero(banks @ np.ones(count + 1))
        rival_arrivals[onward[points, cell]] += started[cells[cell]] * banks[points, cell, :-1]
        own_arrivals[onward[points, cell]] += rival_turns[cell] * banks[points, cell, -1:]
    return np.asarray(started).reshape(goal, goal + 1, count)[:, :goal]


def turns_by_seat(policies: Sequence[Array], rival: Array, rules: Rules) -> list[Array]:
    """`turns_started` under any rules: for each seat apart, if it takes the grid."""
    if not rules.needs_grid:
        return [turns_started(policies, rival, rules)]

    def started(policy: Array, seat: int) -> Array:
        turns = [grid.turns_of(policy if at == seat else rival, rules, at) for at in (0, 1)]
        return np.asarray(grid.turns_started(turns)[seat] / 2)

    return [np.stack([started(policy, seat) for policy in policies], axis=2) for seat in (0, 1)]
