"""The Pig strategies that take no solving."""

from abc import ABC, abstractmethod

from dicegames.engine.position import Choice, Position


class Strategy(ABC):
    """A computer player, under the name that saves and reports give it."""

    name: str

    @abstractmethod
    def __call__(self, position: Position) -> Choice: ...


class SimpleStrategy(Strategy):
    """A strategy that is one sum, so that NumPy can work it out for many positions at once."""

    def __call__(self, position: Position) -> Choice:
        return "hold" if self.holds(position) else "roll"

    @abstractmethod
    def holds(self, position: Position) -> bool:
        """Return whether to hold. Use `&` and not `and`, as the numbers may be arrays."""


class HoldAt(SimpleStrategy):
    """Hold once the turn score reaches a target. The assignment's computer holds at 20."""

    def __init__(self, target: int) -> None:
        self.name = f"hold-at-{target}"
        self.target = target

    def holds(self, position: Position) -> bool:
        return position.turn_score >= self.target


class KeepPace(SimpleStrategy):
    """Neller and Presser's "keep pace and end race"."""

    name = "keep-pace"
    RACE_LENGTH = 29  # once anyone is this near the goal, it rolls for the win
    LEVEL_TARGET = 21  # the turn score that it holds at when the scores are level
    POINTS_PER_STEP = 8  # being this far behind adds 1 to that, and this far ahead takes 1 off

    @classmethod
    def target(cls, position: Position) -> int:
        """Return the turn score that it holds at before the race. Half a step rounds up."""
        behind = position.opponent - position.score
        return cls.LEVEL_TARGET + (behind + cls.POINTS_PER_STEP // 2) // cls.POINTS_PER_STEP

    def holds(self, position: Position) -> bool:
        race_from = position.goal - self.RACE_LENGTH
        before_race = (position.score < race_from) & (position.opponent < race_from)
        return before_race & (position.turn_score >= self.target(position))
