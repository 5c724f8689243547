"""The Pig strategies that take no solving."""

import re
from abc import ABC, abstractmethod

from dicegames.engine.game import OPTIMAL
from dicegames.engine.position import Choice, Position
from dicegames.engine.rules import Rules

DEFAULT_STRATEGY = "medium"
LEVELS = {"easy": "hold-at-10", DEFAULT_STRATEGY: "the rules' default", "hard": OPTIMAL}


def real_name(name: str, rules: Rules) -> str:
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

    def holds(self, position: Position) -> bool:
        score, opponent, turn_score, goal = position
        race = goal - 29
        target = 21 + (opponent - score + 4) // 8  # halves round up
        return (score < race) & (opponent < race) & (turn_score >= target)


def simple_strategy(name: str) -> SimpleStrategy | None:
    if name == KeepPace.name:
        return KeepPace()
    if match := re.fullmatch("hold-at-0*([1-9][0-9]{0,8})", name):
        return HoldAt(int(match[1]))
    return None
