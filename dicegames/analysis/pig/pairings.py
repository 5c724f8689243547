"""Play many Pig policies against each other at once, exactly, under rules where scores never fall.

A policy is true where a strategy rolls, and is indexed [turn score, score, opponent]. The "mover"
is the player whose turn it is.

A "diagonal" is all the pairs of scores that have one sum, in rising order of the mover's score.
Reversing an array along a diagonal therefore swaps the two players' scores. Banking always leads
to a higher sum, so one pass over the diagonals is enough, with no iteration.

A "cell" is a place in a flattened [score, opponent] array, so that NumPy can look up a pair of
scores with one index. `cell_numbers` gives them.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from dicegames.analysis.arrays import Array
from dicegames.analysis.pig.diagonals import diagonals
from dicegames.analysis.pig.pig_outs import mover_wins, other_wins, turns_at_scores
from dicegames.analysis.pig.turns import bank_chances, banked_scores, throw_odds
from dicegames.engine.rules import Rules

FIRST_CELL = 0  # where a game starts, with both scores at 0


def cell_numbers(scores: Array, opponents: Array, goal: int) -> Array:
    """Return the cell of each pair of scores. In a lost game, the opponent's score is `goal`."""
    return np.asarray(scores * (goal + 1) + opponents)


def cell_count(goal: int) -> int:
    """Return how many cells there are."""
    return goal * (goal + 1)


class DiagonalTurns(NamedTuple):
    """How the turns that start on one diagonal can end, for several policies."""

    cells: Array  # [pair]: where the turn starts
    totals: Array  # [turn score, pair]: the score after holding, where every win counts as the goal
    next_cells: Array  # [turn score, pair]: where the opponent's turn then starts
    banks: Array  # [turn score, pair, policy]: the chance of holding on that turn score


def turns_by_diagonal(
    policies: Sequence[Array], rules: Rules, scores_by_diagonal: list[Array]
) -> Iterator[DiagonalTurns]:
    """Yield how the policies' turns end on each diagonal, given the mover's scores on each."""
    goal = policies[0].shape[1]
    rolls = stacked_policies(policies, rules)
    for scores in scores_by_diagonal:
        opponents = scores[::-1]
        totals = banked_scores(scores, goal, rules)[: len(rolls)]
        rolls_here = rolls[: len(totals)].take(scores * goal + opponents, axis=1)
        yield DiagonalTurns(
            cells=cell_numbers(scores, opponents, goal),
            totals=totals,
            next_cells=cell_numbers(opponents, totals, goal),
            banks=bank_chances(rolls_here, rules),
        )


def stacked_policies(policies: Sequence[Array], rules: Rules) -> Array:
    """Return the policies as one array, indexed [turn score, score * goal + opponent, policy].

    It leaves out the high turn scores that none of them can reach.
    """
    flattened = [policy.reshape(len(policy), -1) for policy in policies]
    highest_rolled = max(np.flatnonzero(rolls.any(axis=1))[-1] for rolls in flattened)
    highest_reached = highest_rolled + throw_odds(rules).most
    return np.stack([rolls[: highest_reached + 1] for rolls in flattened], axis=2)


class Banks(NamedTuple):
    """What several policies bank in the turns that start on one diagonal.

    A turn only ever banks a few different turn scores. Those that don't win the game are listed
    as its "outcomes". Short lists are padded with outcomes that have a chance of 0.
    """

    cells: Array  # [pair]: where the turn starts
    any_bank: Array  # [policy, pair]: the chance of banking at all, whether or not that wins
    points: Array  # [policy, pair, outcome]: the turn score banked
    chances: Array  # [policy, pair, outcome]: the chance of that


def banks_by_diagonal(policies: Sequence[Array], rules: Rules) -> list[Banks]:
    """Return what the policies bank on each diagonal, with the highest sum of scores first."""
    goal = policies[0].shape[1]
    return [
        list_banks(turns, goal) for turns in turns_by_diagonal(policies, rules, diagonals(goal))
    ]


def list_banks(turns: DiagonalTurns, goal: int) -> Banks:
    """Return one diagonal's chances of banking as short lists, without all the zeros."""
    short_of_goal = turns.totals < goal
    is_outcome = (turns.banks > 0) & short_of_goal[..., None]  # [turn score, pair, policy]
    counts = is_outcome.sum(axis=0).T  # [policy, pair]: how long each list is

    # `nonzero` gives all the outcomes in one sequence, one list after another. An outcome's place
    # in its own list is its place in that sequence, less the place where its list starts.
    policy, pair, turn_score = np.nonzero(is_outcome.T)
    list_starts = counts.cumsum().reshape(counts.shape) - counts
    place = np.arange(len(turn_score)) - list_starts[policy, pair]

    shape = (*counts.shape, counts.max())
    points = np.zeros(shape, np.int16)
    points[policy, pair, place] = turn_score
    chances = np.zeros(shape)
    chances[policy, pair, place] = turns.banks[turn_score, pair, policy]
    return Banks(turns.cells, turns.banks.sum(axis=0).T, points, chances)


def block_wins(block_a: list[Banks], block_b: list[Banks], goal: int) -> tuple[Array, Array]:
    """Play each policy of block A against each of block B, given their `banks_by_diagonal`.

    Return the starter's chance to win when A's policy starts, indexed [A's policy, B's policy],
    and when B's does, indexed [B's policy, A's policy]. The two blocks may be the same list.

    At scores of x to y, the mover banks and goes on to win, or pigs out and sees the other lose:

        a_wins[x, y] = a_won[x, y] + (1 - a_banks[x, y]) * (1 - b_wins[y, x])
        b_wins[y, x] = b_won[y, x] + (1 - b_banks[y, x]) * (1 - a_wins[x, y])

    `mover_wins` and `other_wins` solve these two equations. The `won` terms need only higher
    diagonals, so the work goes from the highest diagonal down.
    """
    same_block = block_a is block_b
    a_count = len(block_a[0].any_bank)
    b_count = len(block_b[0].any_bank)
    # The mover's chance to win, indexed [waiting policy, cell, moving policy].
    a_wins = np.zeros((b_count, cell_count(goal), a_count))
    b_wins = a_wins if same_block else np.zeros((a_count, cell_count(goal), b_count))
    for a, b in zip(block_a, block_b, strict=True):
        a_won = banked_and_won(a, rival_wins=b_wins)
        b_won = a_won if same_block else banked_and_won(b, rival_wins=a_wins)
        # Line everything up as [A's policy, pair, B's policy], with the pairs seen from A's side.
        # For B, transposing swaps the policies, and reversing the pairs swaps the scores.
        b_won = b_won.T[:, ::-1]
        a_banks = a.any_bank[:, :, None]
        b_banks = b.any_bank.T[None, ::-1]
        wins = mover_wins(a_won, a_banks, b_won, b_banks)
        a_wins[:, a.cells] = wins.T
        if not same_block:
            b_wins[:, a.cells[::-1]] = other_wins(wins, b_won, b_banks)
    return a_wins[:, FIRST_CELL].T, b_wins[:, FIRST_CELL].T


def banked_and_won(banks: Banks, rival_wins: Array) -> Array:
    """Return the chance that a turn on one diagonal banks, and its player goes on to win.

    It is indexed [policy, pair, rival]. `rival_wins` is the rival's chance to win when they move,
    indexed [policy, cell, rival]. A bank wins unless the rival wins from where it leads:

        won[x, y] = any_bank[x, y] - sum over outcomes of chance * rival_wins[y, x + points]
    """
    policies, cells, rivals = rival_wins.shape
    # Joining the first two axes lets one `take` do all the look-ups, which is quickest.
    rows = rival_wins.reshape(policies * cells, rivals)
    swapped_cells = banks.cells[::-1]  # the cells of [y, x]. Each point banked is one cell further
    row_before_banking = np.arange(policies)[:, None] * cells + swapped_cells  # [policy, pair]
    row_after_banking = row_before_banking[..., None] + banks.points  # [policy, pair, outcome]
    rival_then_wins = rows.take(row_after_banking, axis=0)  # [policy, pair, outcome, rival]
    lost = banks.chances[:, :, None] @ rival_then_wins  # [policy, pair, 1, rival]
    return np.asarray(banks.any_bank[..., None] - lost[:, :, 0])


def turns_started(policies: Sequence[Array], rival: Array, rules: Rules) -> Array:
    """Return how many turns each policy starts at each pair of scores, per game against `rival`.

    It is indexed [score, opponent, policy]. Each side starts half of the games.

    An "arrival" is the start of the game, or a bank that hands a player the dice at new scores.
    From the lowest diagonal up, the arrivals give the turns that start there, and the banks of
    those turns add to the arrivals further on:

        rival_arrivals[y, x + t] += own_turns[x, y] * own chance to bank t at [x, y]
        own_arrivals[x, y + t]   += rival_turns[y, x] * rival's chance to bank t at [y, x]
    """
    count = len(policies)
    goal = rival.shape[1]
    # All three are indexed [cell, policy], with the cell seen from the side that is to move.
    started = np.zeros((cell_count(goal), count))
    own_arrivals = np.zeros_like(started)
    rival_arrivals = np.zeros_like(started)
    own_arrivals[FIRST_CELL] = 0.5
    rival_arrivals[FIRST_CELL] = 0.5
    # The rival is worked out along with the policies, as the last on their axis. Its
    # slice keeps that axis, so that it lines up with every policy.
    own, theirs = slice(0, count), slice(count, None)
    lowest_first = diagonals(goal)[::-1]
    for turns in turns_by_diagonal([*policies, rival], rules, lowest_first):
        # Along a diagonal, `[::-1]` swaps the two scores, which gives the other player's view.
        any_bank = turns.banks.sum(axis=0)  # [pair, policy]
        own_turns, rival_turns = turns_at_scores(
            arrivals=own_arrivals[turns.cells],
            banks=any_bank[:, own],
            their_arrivals=rival_arrivals[turns.cells[::-1]],
            their_banks=any_bank[::-1, theirs],
        )
        started[turns.cells] = own_turns
        rival_turns = rival_turns[::-1]  # as seen from the rival's side
        # Skip the many turn scores that nobody banks. The product is a quick sum over policies.
        points, pair = np.nonzero(turns.banks @ np.ones(count + 1))
        next_cells = turns.next_cells[points, pair]
        # `+=` counts a repeated cell once, but only the cells of lost games can repeat.
        rival_arrivals[next_cells] += own_turns[pair] * turns.banks[points, pair, own]
        own_arrivals[next_cells] += rival_turns[pair] * turns.banks[points, pair, theirs]
    return started.reshape(goal, goal + 1, count)[:, :goal]  # without the cells of lost games
