"""The names of the built-in strategies, as users type them and saves hold them."""

import re

from dicegames.engine.rules import Rules
from dicegames.engine.strategies import HoldAt, KeepPace, SimpleStrategy

HUMAN = "human"  # stands for a strategy in a seat where a person chooses
OPTIMAL = "optimal"
DEFAULT_STRATEGY = "medium"
LEVELS = ("easy", DEFAULT_STRATEGY, "hard")


def strategy_of_level(name: str, rules: Rules) -> str:
    """Return the name of the Pig strategy that plays a level. Any other name is unchanged."""
    strategies = ("hold-at-10", rules.default_strategy, OPTIMAL)
    return strategies[LEVELS.index(name)] if name in LEVELS else name


def simple_strategy(name: str) -> SimpleStrategy | None:
    """Return the Pig strategy of this name, if it is one that needs no solving."""
    if name == KeepPace.name:
        return KeepPace()
    match = re.fullmatch("hold-at-0*([1-9][0-9]{0,8})", name)
    return HoldAt(int(match[1])) if match else None
