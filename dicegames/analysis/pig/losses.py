"""Find how much a Pig policy gives away against perfect play, and where.

A policy is true where a strategy rolls, and is indexed [turn score, score, opponent]. Each wrong
choice lowers its chance to win by the gap between the two moves. Perfect play wins half of its
games against itself, so those gaps account for all that the policy falls short of a half:

    shortfall = sum over its wrong choices of per_game * cost

Here `per_game` is how often the position arises in a game, and `cost` is the gap there.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from dicegames.analysis.arrays import Array
from dicegames.analysis.pig.evaluation import turns_by_seat
from dicegames.analysis.pig.grid import for_seat
from dicegames.analysis.pig.habits import SITUATIONS, Habit, situation_indexes
from dicegames.analysis.pig.solutions import duels
from dicegames.analysis.pig.solver import TIE
from dicegames.analysis.pig.turns import reach_chances
from dicegames.engine.position import Choice
from dicegames.engine.rules import Rules

POSITIONS_SHOWN = 3  # for each policy
CHOICES: tuple[Choice, Choice] = ("roll", "hold")  # their order on a "better move" axis


class CostlyPosition(NamedTuple):
    """A position where a strategy errs against perfect play."""

    score: int
    opponent: int
    turn_score: int
    best: Choice
    cost: float  # the chance to win that is lost each time
    per_game: float  # how often it arises


class Losses(NamedTuple):
    """What a policy gives away against perfect play, when each starts half of the games."""

    shortfall: float  # how far below a half its chance to win is
    costliest: tuple[CostlyPosition, ...]  # the few positions that lose the most, worst first
    weakness: Habit | None  # the kind of mistake that loses the most, if it makes any
    decisions: float  # how many choices it makes in a game


class ChoicesAtScore(NamedTuple):
    """The choices of several policies at one score. Arrays are [turn score, policy, opponent]."""

    score: int
    rolls: Array  # true where the policy rolls
    per_game: Array  # how often the position arises in a game
    cost: Array  # the gap between the two moves. All policies share it, so their axis has length 1
    lost: Array  # per_game * cost where the choice is wrong, and 0 where it is right


def losses_of(policies: Sequence[Array], perfect: Array, rules: Rules) -> list[Losses]:
    """Return what each policy gives away against the `perfect` one."""
    goal = perfect.shape[-1]
    count = len(policies)
    lost_by_habit = np.zeros((len(CHOICES), count, len(SITUATIONS)))
    decisions = np.zeros(count)
    costliest: list[list[CostlyPosition]] = [[] for _ in policies]
    # There is an array of turns for each seat, or under the simpler rules one for both seats.
    for seat, turns_started in enumerate(turns_by_seat(policies, perfect, rules)):
        for score in range(goal):
            choices = choices_at(score, seat, policies, turns_started, rules)
            decisions += choices.per_game[1:].sum(axis=(0, 2))  # a turn's first roll is no choice
            lost_by_habit += sum_by_habit(choices, goal)
            update_costliest(costliest, choices)

    losses = []
    for index, positions in enumerate(costliest):
        lost = lost_by_habit[:, index]
        weakness = costliest_habit(lost) if positions else None
        losses.append(Losses(float(lost.sum()), tuple(positions), weakness, decisions.item(index)))
    return losses


def choices_at(
    score: int, seat: int, policies: Sequence[Array], turns_started: Array, rules: Rules
) -> ChoicesAtScore:
    """Compare the policies' choices with perfect play, in the turns that start at one score.

    `turns_started` counts their turns in this seat per game, indexed [score, opponent, policy].
    A position arises when a turn starts at its scores, and then comes to its turn score:

        per_game[turn score] = turns started * the chance of reaching that turn score
    """
    goal = len(turns_started)
    roll, hold = duels(rules, goal)[seat].moves(score)  # chances to win, by [turn score, opponent]
    # A policy can differ by seat if the last round is played out, and `for_seat` then picks one.
    rolls = np.stack([for_seat(policy, seat)[: len(roll), score] for policy in policies], axis=1)
    per_game = reach_chances(rolls, rules) * turns_started[score].T
    cost = np.abs(roll - hold)[:, None]
    should_roll = (roll >= hold - TIE)[:, None]  # on a tie, to within rounding, perfect play rolls
    is_wrong = rolls != should_roll
    return ChoicesAtScore(score, rolls, per_game, cost, lost=per_game * cost * is_wrong)


def sum_by_habit(choices: ChoicesAtScore, goal: int) -> Array:
    """Add up what is lost at one score, indexed [better move, policy, situation]."""
    # These two are indexed [policy, opponent].
    should_have_held = choices.lost.sum(axis=0, where=choices.rolls)
    should_have_rolled = choices.lost.sum(axis=0) - should_have_held
    # This is indexed [opponent, situation], with a single 1 in each row. So multiplying by it adds
    # together the opponent's scores that make the same situation.
    situations = situation_indexes(choices.score, np.arange(goal), goal)
    in_situation = np.eye(len(SITUATIONS))[situations]
    return np.asarray(np.array([should_have_rolled, should_have_held]) @ in_situation)


def costliest_habit(lost: Array) -> Habit:
    """Return the habit that loses the most, given losses indexed [better move, situation]."""
    best, situation = np.unravel_index(lost.argmax(), lost.shape)
    return Habit(CHOICES[best], SITUATIONS[situation])


def update_costliest(costliest: list[list[CostlyPosition]], choices: ChoicesAtScore) -> None:
    """Bring each policy's list of its costliest positions up to date with one more score."""
    most_lost = choices.lost.max(axis=(0, 2))  # [policy]
    for index, positions in enumerate(costliest):
        is_full = len(positions) == POSITIONS_SHOWN
        to_beat = loss_per_game(positions[-1]) if is_full else 0
        if most_lost[index] > to_beat:
            positions.extend(costliest_at_score(choices, index))
            positions.sort(key=loss_per_game, reverse=True)
            del positions[POSITIONS_SHOWN:]


def costliest_at_score(choices: ChoicesAtScore, index: int) -> list[CostlyPosition]:
    """Return the few positions at one score where the policy of this index loses the most."""
    positions = []
    for turn_score, opponent in largest(choices.lost[:, index]):
        rolled = choices.rolls[turn_score, index, opponent]
        position = CostlyPosition(
            score=choices.score,
            opponent=opponent,
            turn_score=turn_score,
            best="hold" if rolled else "roll",
            cost=float(choices.cost[turn_score, 0, opponent]),
            per_game=float(choices.per_game[turn_score, index, opponent]),
        )
        positions.append(position)
    return positions


def loss_per_game(position: CostlyPosition) -> float:
    """Return how much one position lowers the chance to win a game."""
    return position.cost * position.per_game


def largest(values: Array) -> list[tuple[int, int]]:
    """Return the row and column of each of the few largest values above 0, largest first."""
    rows, columns = values.nonzero()
    order = np.argsort(-values[rows, columns], kind="stable")[:POSITIONS_SHOWN]
    return list(zip(rows[order].tolist(), columns[order].tolist(), strict=True))
