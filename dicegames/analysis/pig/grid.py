"""Pig over the whole grid of scores at once, swept until nothing moves.

It serves where diagonals can't: a wiped score falls, equal turns tell the seats apart, and a best
reply faces a fixed rival. Seat 0 opens each round, and seat 1 closes it.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from dicegames.analysis.arrays import Array
from dicegames.analysis.pig.pig_outs import decided_by_next_bank, either_of
from dicegames.analysis.pig.solver import MAX_PASSES, Duel
from dicegames.analysis.pig.turns import bank_chances, goal_worths, odds_of, wipe_chances
from dicegames.engine.errors import DiceGamesError
from dicegames.engine.rules import Rules
from dicegames.tasks.progress import keep_progress_alive, report_progress

STILL = 1e-14
MAX_SWEEPS = 5000
SCORES_AT_ONCE = 10


class Turns(NamedTuple):
    """How one seat's turns end. A cell is `score * goal + opponent`."""

    cells: Array  # each way of changing the score and playing on: from where,
    onward: Array  # to which of the rival's cells,
    chances: Array  # and how likely it is
    leaves: Array  # by score and opponent: the chance that the score changes at all,
    best: Array  # and of then winning, if the rival never did


def for_seat(policy: Array, seat: int) -> Array:
    """Perfect play under equal turns has a policy for each seat."""
    return np.asarray(policy[seat] if policy.ndim == 4 else policy)


def turns_of(policy: Array, rules: Rules, seat: int) -> Turns:
    policy = for_seat(policy, seat)
    firsts = range(0, policy.shape[1], SCORES_AT_ONCE)
    parts = [turns_from(first, policy, rules, seat) for first in firsts]
    return Turns(*map(np.concatenate, zip(*parts, strict=True)))


def turns_from(first: int, policy: Array, rules: Rules, seat: int) -> Turns:
    """Of a few scores, from the `first`."""
    goal, policy = policy.shape[1], policy[:, first : first + SCORES_AT_ONCE]
    rolled = np.flatnonzero(policy.any(axis=(1, 2)))[-1]
    banks = bank_chances(policy[: rolled + odds_of(rules).most + 1], rules)
    banks[0] = wipe_chances(banks, rules)
    banks[0, 0] *= first > 0  # from a score of 0, a wipe changes nothing
    points, rows, opponents = banks.nonzero()
    chances, cells = banks[points, rows, opponents], rows * goal + opponents
    totals = np.where(points, first + rows + points, 0)
    on = totals < goal
    worths = np.where(on, 1, goal_worths(totals, opponents, rules, last=bool(seat)))
    best = np.bincount(cells, chances * worths, banks[0].size).reshape(banks[0].shape)
    onward = opponents * goal + totals
    return Turns(first * goal + cells[on], onward[on], chances[on], banks.sum(axis=0), best)


def settled(sweep: Callable[[Array], Array], values: Array, still: float = STILL) -> Array:
    for _ in range(MAX_SWEEPS):
        before, values = values, sweep(values)
        if np.abs(values - before).max() <= still * max(1, values.max()):
            return values
        keep_progress_alive()
    raise DiceGamesError(
        "there is no exact answer, because these strategies' scores are wiped so often that games "
        "almost never end; lower the goal or hold sooner"
    )


def win_chances(turns: Sequence[Turns], guess: Array | None = None, still: float = STILL) -> Array:
    """By seat, score and opponent: the chance to win at the start of a turn."""
    leaves = [side.leaves for side in turns]

    def banked_and_won(side: Turns, rival_wins: Array) -> Array:
        lost = np.bincount(side.cells, side.chances * rival_wins.take(side.onward), side.best.size)
        return np.asarray(side.best - lost.reshape(side.best.shape))

    def sweep(wins: Array) -> Array:
        won, their_won = banked_and_won(turns[0], wins[1]), banked_and_won(turns[1], wins[0]).T
        opener = decided_by_next_bank(won, leaves[0], their_won, leaves[1].T)
        return np.array([opener, (their_won + (1 - leaves[1].T) * (1 - opener)).T])

    return settled(sweep, np.full((2, *leaves[0].shape), 0.5) if guess is None else guess, still)


def turns_started(turns: Sequence[Turns]) -> Array:
    """By seat, score and opponent: how many turns start there in a game."""
    leaves, their_leaves = turns[0].leaves, turns[1].leaves.T

    def handed_over(side: Turns, started: Array) -> Array:
        flow = side.chances * started.take(side.cells)
        return np.bincount(side.onward, flow, started.size).astype(float).reshape(started.shape)

    def sweep(started: Array) -> Array:
        own, theirs = handed_over(turns[1], started[1]), handed_over(turns[0], started[0]).T
        own[0, 0] += 1
        opener = (own + theirs * (1 - their_leaves)) / either_of(leaves, their_leaves)
        return np.array([opener, (theirs + opener * (1 - leaves)).T])

    return settled(sweep, np.zeros((2, *leaves.shape)))


def best_duels(rules: Rules, goal: int, rival: Array | None = None, seat: int = 0) -> list[Duel]:
    """Policy iteration, for both seats or for just one against a `rival` policy."""
    lead = np.subtract.outer(np.arange(goal), np.arange(goal))
    wins = np.array([0.5 + 0.45 * lead / goal] * 2)  # a first guess
    fixed = {} if rival is None else {1 - seat: turns_of(rival, rules, 1 - seat)}
    moved = 1.0
    for _ in range(MAX_PASSES):
        duels = [Duel(rules, wins[1 - at], last=bool(at) or not rules.equal_turns) for at in (0, 1)]
        if moved < 10 * STILL:
            return duels
        report_progress("Solving Pig", min(1, -np.log10(moved) / 14))
        opener = fixed.get(0) or turns_of(duels[0].policy(), rules, 0)
        alike = not (fixed or rules.equal_turns)
        closer = opener if alike else fixed.get(1) or turns_of(duels[1].policy(), rules, 1)
        # A rough policy needs only a rough judgement.
        before, wins = wins, win_chances([opener, closer], wins, max(STILL, moved**2 / 1e4))
        moved = float(np.abs(wins - before).max())
    # Against such a rival, rounding hides the difference between one move and the other.
    raise DiceGamesError(
        "there is no exact answer, because the opponent almost never scores, and nearly any reply "
        "is as good as certain to win; lower the goal or have it hold sooner"
    )
