"""A played game, split into luck and skill.

Perfect play gives every state a worth. A choice can only lower it for whoever chooses, and that
is an error. The dice move it either way, and that is luck. Nothing else moves it, so they add up.
"""

from collections.abc import Sequence
from typing import Generic, NamedTuple, TypeVar

MistakeT = TypeVar("MistakeT", covariant=True)


class Review(NamedTuple, Generic[MistakeT]):
    start: float
    luck: float
    own_errors: float
    opponent_errors: float
    result: float
    mistakes: Sequence[MistakeT]  # costliest first
    course: list[float]  # the chance to win, or the money: at first, and after each turn or round
