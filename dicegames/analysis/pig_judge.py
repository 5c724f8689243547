"""Exact results for tabulated Pig strategies, perfect or not."""

from collections.abc import Iterator, Sequence

import numpy as np

from dicegames.analysis.pig_solver import (
    SCORING_FACES,
    Array,
    anyone,
    banked_scores,
    decided_by_next_bank,
    diagonals,
)
from dicegames.analysis.progress import tracked
from dicegames.engine.pig import MAX_TURNS

NEGLIGIBLE = 1e-12


def reach_chances(rolls: Array) -> Array:
    """The chance that a turn comes to each turn score (the first axis), given where it rolls."""
    flat = rolls.reshape(len(rolls), -1).astype(float)
    reach = np.zeros(flat.shape)
    rolled_on = np.zeros((len(flat) + 6, flat.shape[1]))  # starts with six turn scores below 0
    reach[0] = rolled_on[6] = 1
    for turn_score in range(2, len(flat)):
        reached = reach[turn_score]
        SCORING_FACES.dot(rolled_on[turn_score : turn_score + 5], out=reached)
        np.multiply(reached, flat[turn_score], out=rolled_on[turn_score + 6])
    return reach.reshape(rolls.shape)


def bank_chances(rolls: Array) -> Array:
    """The chance that a turn banks each turn score. What is left over is a pig-out."""
    banks: Array = reach_chances(rolls) * ~rolls
    return banks


def turn_chances(table: Array, score: int, opponent: int = 0) -> dict[int, float]:
    banks = bank_chances(table[:, score, opponent])
    banks[0] = 1 - banks.sum()
    return {points: chance for points, chance in enumerate(banks.tolist()) if chance}


def solo_moves(table: Array) -> Array:
    """The chance that a turn alone banks its way from one score to another, or to the goal."""
    goal = table.shape[1]
    scores = np.arange(goal)
    moves = np.zeros((goal, goal + 1))
    np.add.at(moves, (scores, banked_scores(scores, goal)), bank_chances(table[:, :, 0]))
    return moves


def solo_turns(table: Array) -> float:
    moves = solo_moves(table)
    turns = np.zeros(len(moves) + 1)
    for score in reversed(range(len(moves))):
        turns[score] = (1 + moves[score] @ turns) / moves[score].sum()
    return float(turns[0])


def solo_turn_chances(table: Array) -> dict[int, float]:
    """The chance of finishing in each number of turns, until the rest is negligible."""
    moves = solo_moves(table)
    pig_outs = 1 - moves.sum(axis=1)
    at_score = np.zeros(len(moves))
    at_score[0] = 1
    chances = {}
    for turns in tracked("Working out the exact chances", range(1, MAX_TURNS + 1)):
        moved = at_score @ moves
        chances[turns] = float(moved[-1])
        at_score = at_score * pig_outs + moved[:-1]
        if at_score.sum() < NEGLIGIBLE:
            break
    return chances


def turns_by_diagonal(
    tables: Sequence[Array], diagonal_scores: list[Array]
) -> Iterator[tuple[Array, Array, Array]]:
    """For each diagonal: its scores, the scores after holding, and the chances of banking them.

    The chances are by strategy, turn score and score.
    """
    goal = tables[0].shape[1]
    for scores in tracked("Judging strategies", diagonal_scores):
        banked = banked_scores(scores, goal)
        rolls = np.stack([table[: len(banked), scores, scores[::-1]] for table in tables], axis=1)
        yield scores, banked, bank_chances(rolls).swapaxes(0, 1)


def starter_wins(tables: Sequence[Array]) -> Array:
    """The chance that the row's strategy beats the column's when it starts."""
    count, goal = len(tables), tables[0].shape[1]
    wins = np.zeros((count, goal, goal + 1, count))  # mover, its score, the other's score, other
    for scores, banked, banks in turns_by_diagonal(tables, diagonals(goal)):
        opponents = scores[::-1]
        lost = [
            np.einsum("ts,ots->so", banks[mover], wins[..., mover][:, opponents, banked])
            for mover in range(count)
        ]
        banks_any = banks.sum(axis=1)[:, :, None]
        won = banks_any - np.array(lost)
        # Transposing swaps the mover with the other, and reversing swaps their scores.
        theirs = won.T[:, ::-1], banks_any.T[:, ::-1]
        wins[:, scores, opponents] = decided_by_next_bank(won, banks_any, *theirs)
    return wins[:, 0, 0]


def turns_started(tables: Sequence[Array], rival: Array) -> Array:
    """How many turns each strategy starts at each pair of scores, per game against `rival`.

    Each side starts half of the games.
    """
    count, goal = len(tables), rival.shape[1]
    started = np.zeros((count, goal, goal))
    # How often a bank hands each side the dice, by the mover's score and the other's.
    own_arrivals, rival_arrivals = np.zeros((2, count, goal, goal + 1))
    own_arrivals[:, 0, 0] = rival_arrivals[:, 0, 0] = 0.5
    for scores, banked, banks in turns_by_diagonal([*tables, rival], diagonals(goal)[::-1]):
        opponents = scores[::-1]
        own_banks, rival_banks = banks[:-1].sum(axis=1), banks[-1].sum(axis=0)[::-1]
        own, theirs = own_arrivals[:, scores, opponents], rival_arrivals[:, opponents, scores]
        own_turns = (own + theirs * (1 - rival_banks)) / anyone(own_banks, rival_banks)
        rival_turns = theirs + own_turns * (1 - own_banks)
        started[:, scores, opponents] = own_turns
        rival_arrivals[:, opponents, banked] += own_turns[:, None] * banks[:-1]
        own_arrivals[:, opponents, banked] += rival_turns[:, None, ::-1] * banks[-1]
    return started
