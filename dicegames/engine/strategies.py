"""The Pig strategies that take no solving."""

import re
from abc import ABC, abstractmethod

from dicegames.engine.game import OPTIMAL
from dicegames.engine.position import Choice, Position
from dicegames.engine.rules import Rules

DEFAULT_STRATEGY = "medium"
LEVELS = {"easy": "hold-at-10", DEFAULT_STRATEGY: "the rules' default", "hard": OPTIMAL}


def strategy_of_level(name: str, rules: Rules) -> str:
    """Of a level. The middle one is the rules' own default."""
    return rules.default_strategy if name == DEFAULT_STRATEGY else LEVELS.get(name, name)


class Strategy(ABC):
    """A computer player, under the name that saves and reports give it."""

    name: str

    @abstractmethod
    def __call__(self, position: Position) -> Choice: ...


class SimpleStrategy(Strategy):
    def __call__(self, position: Position) -> Choice:
        return "hold" if self.holds(position) else "roll"

    @abstractmethod
    def holds(self, position: Position) -> bool:
        """Arithmetic only (`&`, not `and`), so it also answers for a position made of arrays."""


class HoldAt(SimpleStrategy):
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
        """The turn score that it holds at before the race. Half a step rounds up."""
        behind = position.opponent - position.score
        return cls.LEVEL_TARGET + (behind + cls.POINTS_PER_STEP // 2) // cls.POINTS_PER_STEP

    def holds(self, position: Position) -> bool:
        race_from = position.goal - self.RACE_LENGTH
        before_race = (position.score < race_from) & (position.opponent < race_from)
        return before_race & (position.turn_score >= self.target(position))


def simple_strategy(name: str) -> SimpleStrategy | None:
    if name == KeepPace.name:
        return KeepPace()
    if match := re.fullmatch("hold-at-0*([1-9][0-9]{0,8})", name):
        return HoldAt(int(match[1]))
    return None
