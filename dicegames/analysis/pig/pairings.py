"""Many pairings at once."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from dicegames.analysis.arrays import Array
from dicegames.analysis.pig.diagonals import banked_scores, diagonals
from dicegames.analysis.pig.pig_outs import decided_by_next_bank, either_of
from dicegames.analysis.pig.turns import bank_chances, odds_of
from dicegames.engine.rules import Rules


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
        wins = decided_by_next_bank(won, banks, their_won, their_banks)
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
