"""Mistakes sorted into the few kinds that a person can remember."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from dicegames.analysis.arrays import Array
from dicegames.engine.position import Choice

NEAR_GOAL = 0.7  # a score, as a share of the goal
CLEAR_LEAD = 0.15
SITUATIONS = (
    "when the opponent is near the goal",
    "when near the goal",
    "when well behind",
    "when well ahead",
    "when the scores are close",
)


class Habit(NamedTuple):
    best: Choice
    situation: str


def situations(score: Array | int, opponent: Array | int, goal: int) -> Array:
    """The index of the first of `SITUATIONS` that applies."""
    lead, near, clear = np.subtract(score, opponent), NEAR_GOAL * goal, CLEAR_LEAD * goal
    applies = [opponent >= near, score >= near, -lead >= clear, lead >= clear]
    return np.select(applies, range(len(applies)), len(applies))


@lru_cache(maxsize=2**14)
def situation_at(score: int, opponent: int, goal: int) -> str:
    return SITUATIONS[int(situations(score, opponent, goal))]
