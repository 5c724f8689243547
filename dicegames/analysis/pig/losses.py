"""What a policy gives away."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from dicegames.analysis.arrays import Array
from dicegames.analysis.pig.evaluation import turns_by_seat
from dicegames.analysis.pig.grid import for_seat
from dicegames.analysis.pig.habits import SITUATIONS, Habit, situations
from dicegames.analysis.pig.solutions import duels
from dicegames.analysis.pig.solver import TIE
from dicegames.analysis.pig.turns import reach_chances
from dicegames.engine.position import Choice
from dicegames.engine.rules import Rules

LEAKS_SHOWN = 3


class CostlyPosition(NamedTuple):
    """A position where a strategy errs against perfect play."""

    score: int
    opponent: int
    turn_score: int
    best: Choice
    cost: float  # the chance to win that is lost each time
    per_game: float  # how often it arises


class Losses(NamedTuple):
    """What a policy gives away against perfect play. All its leaks add up to its shortfall."""

    shortfall: float
    leaks: tuple[CostlyPosition, ...]
    weakness: Habit | None
    decisions: float  # per game


def losses_of(policies: Sequence[Array], perfect: Array, rules: Rules) -> list[Losses]:
    goal, count = perfect.shape[-1], len(policies)
    started = turns_by_seat(policies, perfect, rules)
    by_habit = np.zeros((2, count, len(SITUATIONS)))  # for holding wrongly, and for rolling
    decisions = np.zeros(count)
    leaks: list[list[CostlyPosition]] = [[] for _ in policies]
    for seat, score in product(range(len(started)), range(goal)):
        roll, hold = (worths[:, None] for worths in duels(rules, goal)[seat].moves(score))
        rolls = np.stack(
            [for_seat(policy, seat)[: len(roll), score] for policy in policies], axis=1
        )
        per_game = reach_chances(rolls, rules) * started[seat][score].T
        decisions += per_game[1:].sum(axis=(0, 2))
        cost = np.abs(roll - hold)
        lost = per_game * cost * (rolls != (roll >= hold - TIE))
        by_rolling = lost.sum(axis=0, where=rolls)
        situation = np.eye(len(SITUATIONS))[situations(score, np.arange(goal), goal)]
        by_habit += np.array([lost.sum(axis=0) - by_rolling, by_rolling]) @ situation
        for entrant, most in enumerate(lost.max(axis=(0, 2))):
            found = leaks[entrant]
            if most > (size_of(found[-1]) if len(found) == LEAKS_SHOWN else 0):
                for turn_score, opponent in largest(lost[:, entrant]):
                    best: Choice = "hold" if rolls[turn_score, entrant, opponent] else "roll"
                    figures = cost[turn_score, 0, opponent], per_game[turn_score, entrant, opponent]
                    found.append(
                        CostlyPosition(score, opponent, turn_score, best, *map(float, figures))
                    )
                found[:] = sorted(found, key=size_of, reverse=True)[:LEAKS_SHOWN]
    return [
        Losses(float(habits.sum()), tuple(found), costliest(habits) if found else None, made)
        for habits, found, made in zip(
            by_habit.swapaxes(0, 1), leaks, decisions.tolist(), strict=True
        )
    ]


def size_of(leak: CostlyPosition) -> float:
    return leak.cost * leak.per_game


def costliest(habits: Array) -> Habit:
    rolled, situation = divmod(int(habits.argmax()), len(SITUATIONS))
    return Habit("hold" if rolled else "roll", SITUATIONS[situation])


def largest(values: Array) -> list[tuple[int, int]]:
    """The rows and columns of the few largest values above 0."""
    rows, columns = values.nonzero()
    top = np.argsort(-values[rows, columns], kind="stable")[:LEAKS_SHOWN]
    return list(zip(rows[top].tolist(), columns[top].tolist(), strict=True))
