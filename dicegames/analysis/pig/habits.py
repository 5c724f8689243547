"""Sort mistakes at Pig into the few kinds that a person can remember."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from dicegames.analysis.arrays import Array
from dicegames.engine.position import Choice

NEAR_GOAL = 0.7  # a score, as a share of the goal
CLEAR_LEAD = 0.15  # a lead, as a share of the goal
SITUATIONS = (
    "when the opponent is near the goal",
    "when near the goal",
    "when well behind",
    "when well ahead",
    "when the scores are close",
)
CACHED_SITUATIONS = 2**14  # enough for every pair of scores at the usual goal


class Habit(NamedTuple):
    """A kind of mistake: missing the same move in the same situation."""

    best: Choice  # the move that should have been made
    situation: str  # one of `SITUATIONS`


def situation_indexes(score: Array | int, opponent: Array | int, goal: int) -> Array:
    """Return the index of the first of `SITUATIONS` that applies, for each pair of scores."""
    lead = np.subtract(score, opponent)
    near_goal = NEAR_GOAL * goal
    clear_lead = CLEAR_LEAD * goal
    # These are in the order of `SITUATIONS`, whose last applies when none of them does.
    tests = [opponent >= near_goal, score >= near_goal, lead <= -clear_lead, lead >= clear_lead]
    return np.select(tests, range(len(tests)), default=len(tests))


@lru_cache(maxsize=CACHED_SITUATIONS)
def situation_at(score: int, opponent: int, goal: int) -> str:
    """Return the words for the situation at one pair of scores."""
    return SITUATIONS[int(situation_indexes(score, opponent, goal))]
