"""Solve Pig for two over the whole grid of scores at once, sweeping it until nothing changes.

This is slower than `diagonals.py`, but serves where that can't: when a score can be wiped to 0,
when equal turns make the two seats differ, and for the best reply to a fixed opponent. Under
"equal turns", seat 1 gets one more turn after seat 0 banks the goal, and so may still win.

Seat 0 opens each round, and seat 1 closes it. A policy is true where a strategy rolls, and is
indexed [turn score, score, opponent]. A "cell" is a place in a flattened [score, opponent] array,
so its number is `score * goal + opponent`. The score is always that of the player whose turn it
is, so transposing such an array shows it from the other player's side.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from dicegames.analysis.arrays import Array
from dicegames.analysis.pig.pig_outs import mover_wins, other_wins, turns_at_scores
from dicegames.analysis.pig.solver import MAX_PASSES, TOLERANCE, Duel
from dicegames.analysis.pig.turns import bank_chances, goal_worths, throw_odds, wipe_chances
from dicegames.engine.errors import DiceGamesError
from dicegames.engine.rules import Rules
from dicegames.tasks.progress import keep_progress_alive, report_progress

MAX_SWEEPS = 5000
SCORES_AT_ONCE = 10  # few enough to keep the working arrays small
POLICY_TOLERANCE = 10 * TOLERANCE  # looser than that of the sweeps whose results it compares
GUESSED_LEAD_WORTH = 0.45  # a first guess: a lead of the whole goal adds this to an even chance
ROUGH_TOLERANCE_DIVISOR = 1e4  # keeps a rough evaluation well within the change expected next


class TurnEnds(NamedTuple):
    """How one seat's turns end, from every pair of scores.

    The first three arrays are indexed [step]. A step is one way for a turn to change the score,
    by a bank or a wipe, and leave it short of the goal. The last two are indexed [score, opponent].
    """

    from_cells: Array  # where the turn starts
    to_cells: Array  # where the opponent's turn then starts
    chances: Array  # how likely the step is
    changes: Array  # the chance that the turn changes the score, by a step or by reaching the goal
    won_at_most: Array  # the chance of a change and then a win, if every step led to a win


def for_seat(policy: Array, seat: int) -> Array:
    """Return one seat's policy. Where the seats play differently, an extra first axis has both."""
    has_seat_axis = policy.ndim == 4
    return np.asarray(policy[seat] if has_seat_axis else policy)


def turn_ends(policy: Array, rules: Rules, seat: int) -> TurnEnds:
    """Return how the turns of a policy end, when it plays in this seat."""
    policy = for_seat(policy, seat)
    goal = policy.shape[1]
    parts = [some_turn_ends(policy, rules, seat, first) for first in range(0, goal, SCORES_AT_ONCE)]
    return TurnEnds(
        from_cells=np.concatenate([part.from_cells for part in parts]),
        to_cells=np.concatenate([part.to_cells for part in parts]),
        chances=np.concatenate([part.chances for part in parts]),
        changes=np.concatenate([part.changes for part in parts]),
        won_at_most=np.concatenate([part.won_at_most for part in parts]),
    )


def some_turn_ends(policy: Array, rules: Rules, seat: int, first_score: int) -> TurnEnds:
    """Return the part of `turn_ends` for the next few scores, from `first_score` up."""
    goal = policy.shape[1]
    ends = change_chances(policy, rules, first_score)
    changes = ends.sum(axis=0)

    # List every end that can happen. These arrays all have one entry for each.
    points, rows, opponents = ends.nonzero()
    chances = ends[points, rows, opponents]
    scores = first_score + rows
    totals = np.where(points > 0, scores + points, 0)  # 0 points stands for a wipe
    is_step = totals < goal

    # `goal_worths` is the chance to win on banking the goal, which is 1 unless turns are equal.
    at_best = np.where(is_step, 1, goal_worths(totals, opponents, rules, last=seat == 1))
    won_at_most = sum_by_cell(rows * goal + opponents, chances * at_best, like=changes)
    from_cells = scores * goal + opponents
    to_cells = opponents * goal + totals
    return TurnEnds(from_cells[is_step], to_cells[is_step], chances[is_step], changes, won_at_most)


def change_chances(policy: Array, rules: Rules, first_score: int) -> Array:
    """Return the chance of each way that a turn can change the score, for the next few scores.

    It is indexed [points banked, score - first_score, opponent]. No turn banks 0 points, so that
    place has the chance of a wipe.
    """
    rolls = policy[:, first_score : first_score + SCORES_AT_ONCE]
    highest_rolled = np.flatnonzero(rolls.any(axis=(1, 2)))[-1]
    highest_reached = highest_rolled + throw_odds(rules).most
    chances = bank_chances(rolls[: highest_reached + 1], rules)
    chances[0] = wipe_chances(chances, rules)
    if first_score == 0:
        chances[0, 0] = 0  # wiping a score of 0 doesn't change it
    return chances


def sum_by_cell(cells: Array, amounts: Array, like: Array) -> Array:
    """Add each amount to its cell, in a new array that has the shape of `like`."""
    sums = np.bincount(cells, weights=amounts, minlength=like.size)
    return sums.astype(float, copy=False).reshape(like.shape)  # an empty `bincount` gives integers


def sweep_until_settled(
    sweep: Callable[[Array], Array], values: Array, tolerance: float = TOLERANCE
) -> Array:
    """Apply `sweep` to the values until it no longer changes them, and return them."""
    for _ in range(MAX_SWEEPS):
        before = values
        values = sweep(before)
        # Large values have large rounding errors, so above 1 the tolerance is relative.
        if np.abs(values - before).max() <= tolerance * max(1, values.max()):
            return values
        keep_progress_alive()
    raise DiceGamesError(
        "there is no exact answer, because these strategies' scores are wiped so often that games "
        "almost never end; lower the goal or hold sooner"
    )


def win_chances(
    ends: Sequence[TurnEnds], guess: Array | None = None, tolerance: float = TOLERANCE
) -> Array:
    """Return the chance to win at the start of a turn, given how each seat's turns end.

    It is indexed [seat, score, opponent], as is any first `guess` at it. A turn either changes the
    score, or passes the dice at the same scores:

        wins[seat, a, b] = won[a, b] + (1 - changes[a, b]) * (1 - wins[other seat, b, a])

    Each sweep finds `won` from the chances so far, and then solves this for both seats together.
    """
    opener, closer = ends

    def sweep(wins: Array) -> Array:
        opener_won = changed_and_won(opener, rival_wins=wins[1])
        closer_won = changed_and_won(closer, rival_wins=wins[0])
        opener_wins = mover_wins(opener_won, opener.changes, closer_won.T, closer.changes.T)
        closer_wins = other_wins(opener_wins, closer_won.T, closer.changes.T).T
        return np.array([opener_wins, closer_wins])

    if guess is None:
        guess = np.full((2, *opener.changes.shape), 0.5)
    return sweep_until_settled(sweep, guess, tolerance)


def changed_and_won(ends: TurnEnds, rival_wins: Array) -> Array:
    """Return the chance that a turn changes the score, and its player goes on to win.

    It is indexed [score, opponent], and `rival_wins` likewise from the opponent's side.

        won[cell] = won_at_most[cell] - sum over its steps of chance * rival_wins[to cell]
    """
    lost_by_step = ends.chances * rival_wins.take(ends.to_cells)
    return np.asarray(ends.won_at_most - sum_by_cell(ends.from_cells, lost_by_step, rival_wins))


def turns_started(ends: Sequence[TurnEnds]) -> Array:
    """Return how many turns start at each pair of scores in an average game.

    It is indexed [seat, score, opponent]. A turn starts when the other seat's turn steps to these
    scores, or when the other seat plays a turn at these scores and changes nothing:

        started[seat, a, b] = arrivals[a, b] + started[other seat, b, a] * (1 - its changes[b, a])

    Each sweep finds `arrivals` from the counts so far, and then solves this for both seats.
    """
    opener, closer = ends

    def sweep(started: Array) -> Array:
        opener_arrivals = arrivals_after(closer, started[1])
        closer_arrivals = arrivals_after(opener, started[0])
        opener_arrivals[0, 0] += 1  # the first turn of the game
        opener_turns, closer_turns = turns_at_scores(
            opener_arrivals, opener.changes, closer_arrivals.T, closer.changes.T
        )
        return np.array([opener_turns, closer_turns.T])

    return sweep_until_settled(sweep, np.zeros((2, *opener.changes.shape)))


def arrivals_after(ends: TurnEnds, started: Array) -> Array:
    """Return how often one seat's steps hand the opponent the dice at each pair of scores.

    `started` counts that seat's turns, indexed [score, opponent]. The result is indexed likewise
    from the opponent's side.

        arrivals[cell] = sum over the steps to it of chance * started[from cell]
    """
    times_taken = ends.chances * started.take(ends.from_cells)
    return sum_by_cell(ends.to_cells, times_taken, like=started)


def best_duels(rules: Rules, goal: int, rival: Array | None = None, seat: int = 0) -> list[Duel]:
    """Return perfect play for seats 0 and 1, or the best reply to a `rival` policy.

    With a rival, the reply plays in `seat`, and only that seat's `Duel` is of use.

    This is policy iteration: find the best policies if some chances to win were right, work out
    the chances that those policies really give, and repeat until the chances stay the same.
    """
    fixed_ends: dict[int, TurnEnds] = {}  # by seat
    if rival is not None:
        fixed_ends[1 - seat] = turn_ends(rival, rules, 1 - seat)
    wins = guessed_wins(goal)
    change = 1.0
    for _ in range(MAX_PASSES):
        # A `Duel` is one seat's best play, given the other's chances. `last` says that banking the
        # goal wins at once, which holds for seat 0 too unless seat 1 is owed an equal turn.
        duels = [
            Duel(rules, rival_wins=wins[1], last=not rules.equal_turns),
            Duel(rules, rival_wins=wins[0], last=True),
        ]
        if change < POLICY_TOLERANCE:
            return duels
        share_of_digits_found = np.log10(change) / np.log10(TOLERANCE)
        report_progress("Solving Pig", min(1, share_of_digits_found))
        # A rough policy needs only a rough evaluation. Each pass about squares the change.
        tolerance = max(TOLERANCE, change**2 / ROUGH_TOLERANCE_DIVISOR)
        before = wins
        wins = win_chances(ends_of_both_seats(duels, fixed_ends, rules), before, tolerance)
        change = float(np.abs(wins - before).max())
    # If the rival almost never scores, rounding hides the difference between rolling and holding.
    raise DiceGamesError(
        "there is no exact answer, because the opponent almost never scores, and nearly any reply "
        "is as good as certain to win; lower the goal or have it hold sooner"
    )


def guessed_wins(goal: int) -> Array:
    """Return a guess at the chance to win, from the lead alone, indexed [seat, score, opponent]."""
    lead = np.subtract.outer(np.arange(goal), np.arange(goal))
    wins = 0.5 + GUESSED_LEAD_WORTH * lead / goal
    return np.array([wins, wins])


def ends_of_both_seats(
    duels: Sequence[Duel], fixed_ends: dict[int, TurnEnds], rules: Rules
) -> list[TurnEnds]:
    """Return how each seat's turns end: as in `fixed_ends` if it is there, or else by its duel."""
    if not fixed_ends and not rules.equal_turns:  # the seats play alike
        ends = turn_ends(duels[0].policy(), rules, seat=0)
        return [ends, ends]
    return [
        fixed_ends[seat] if seat in fixed_ends else turn_ends(duel.policy(), rules, seat)
        for seat, duel in enumerate(duels)
    ]
