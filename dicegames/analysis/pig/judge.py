"""Exact results for Pig policies, perfect or not."""

from collections.abc import Iterator, Sequence

import numpy as np

from dicegames.analysis.arrays import Array
from dicegames.analysis.pig import solver
from dicegames.analysis.pig.solver import SCORING_FACES, banked_scores, diagonals, either_of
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
    return np.asarray(reach_chances(rolls) * ~rolls)


def turn_chances(policy: Array, score: int, opponent: int = 0) -> dict[int, float]:
    banks = bank_chances(policy[:, score, opponent])
    banks[0] = 1 - banks.sum()
    return {points: chance for points, chance in enumerate(banks.tolist()) if chance}


def solo_moves(policy: Array) -> Array:
    """The chance that a turn alone banks its way from one score to another, or to the goal."""
    goal = policy.shape[1]
    scores = np.arange(goal)
    moves = np.zeros((goal, goal + 1))
    np.add.at(moves, (scores, banked_scores(scores, goal)), bank_chances(policy[:, :, 0]))
    return moves


def solo_turns(policy: Array) -> float:
    moves = solo_moves(policy)
    turns = np.zeros(len(moves) + 1)
    for score in reversed(range(len(moves))):
        turns[score] = (1 + moves[score] @ turns) / moves[score].sum()
    return float(turns[0])


def solo_turn_chances(policy: Array) -> dict[int, float]:
    """The chance of finishing in each number of turns, until the rest is negligible."""
    moves = solo_moves(policy)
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
    policies: Sequence[Array], diagonal_scores: list[Array]
) -> Iterator[tuple[Array, Array, Array]]:
    """For each diagonal: its cells, the cells that holding leads to, and the chances of that.

    A cell numbers the start of a turn, as `score * (goal + 1) + opponent`. The chances are by
    turn score, cell and strategy.
    """
    goal = policies[0].shape[1]
    planes = [policy.reshape(len(policy), -1) for policy in policies]
    for scores in tracked("Judging strategies", diagonal_scores):
        banked, opponents = banked_scores(scores, goal), scores[::-1]
        rolls = [plane[: len(banked)].take(scores * goal + opponents, axis=1) for plane in planes]
        cells, onward = scores * (goal + 1) + opponents, opponents * (goal + 1) + banked
        yield cells, onward, bank_chances(np.stack(rolls, axis=2))


def starter_wins(policies: Sequence[Array]) -> Array:
    """The chance that the row's strategy beats the column's when it starts."""
    count, goal = len(policies), policies[0].shape[1]
    wins = np.zeros((count, goal * (goal + 1), count))  # by who waits, cell and who moves
    for cells, onward, banks in turns_by_diagonal(policies, diagonals(goal)):
        lost = [
            np.einsum("tc,tco->co", banks[..., mover], wins[mover].take(onward, axis=0))
            for mover in range(count)
        ]
        banks_any = banks.sum(axis=0)[None]
        won = banks_any - np.array(lost).T
        # Transposing swaps who moves with who waits, and reversing swaps their scores.
        theirs = won.T[:, ::-1], banks_any.T[:, ::-1]
        wins[:, cells] = solver.decided_by_next_bank(won, banks_any, *theirs)
    return wins[:, 0].T


def turns_started(policies: Sequence[Array], rival: Array) -> Array:
    """How many turns start at each score and opponent, for each strategy, per game against `rival`.

    Each side starts half of the games.
    """
    count, goal = len(policies), rival.shape[1]
    # Besides the answer: how often a bank hands each side the dice.
    started, own_arrivals, rival_arrivals = np.zeros((3, goal * (goal + 1), count))
    own_arrivals[0] = rival_arrivals[0] = 0.5
    for cells, onward, banks in turns_by_diagonal([*policies, rival], diagonals(goal)[::-1]):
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
