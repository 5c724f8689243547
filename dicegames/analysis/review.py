"""A played game, split into luck and skill.

Perfect play gives every state of a game a worth: the chance to win at Pig, or the money to expect
at poker. A choice can only lower the worth for whoever chooses, and that is an error. The dice move
the worth either way, and that is luck. Nothing else changes the worth, so:

    result = start + luck - own_errors + opponent_errors
"""

from collections.abc import Sequence
from typing import Generic, NamedTuple, TypeVar

MistakeT = TypeVar("MistakeT", covariant=True)


class Review(NamedTuple, Generic[MistakeT]):
    """How a game's worth to one player got from its start to its result."""

    start: float
    luck: float  # what the dice added, or took away if it is negative
    own_errors: float  # what the player's mistakes cost
    opponent_errors: float  # what the opponent's mistakes gave the player
    result: float
    mistakes: Sequence[MistakeT]  # the player's own, costliest first
    course: list[float]  # the chance to win, or the money: at first, and after each turn or round
