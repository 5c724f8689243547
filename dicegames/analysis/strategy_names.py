"""The names of the built-in strategies, as users type them and saves hold them."""

import re

from dicegames.engine.rules import Rules
from dicegames.engine.strategies import HoldAt, KeepPace, SimpleStrategy

HUMAN = "human"  # stands for a strategy in a seat where a person chooses
OPTIMAL = "optimal"
DEFAULT_STRATEGY = "medium"
LEVELS = ("easy", DEFAULT_STRATEGY, "hard")
# This matches "hold-at-20" or "hold-at-020". The target may be from 1 to 999,999,999.
HOLD_AT_NAME = "hold-at-0*(?P<target>[1-9][0-9]{0,8})"


def strategy_of_level(name: str, rules: Rules) -> str:
    """Return the name of the Pig strategy that plays a level. Any other name is unchanged."""
    if name not in LEVELS:
        return name
    strategies = ("hold-at-10", rules.default_strategy, OPTIMAL)  # in the order of `LEVELS`
    return strategies[LEVELS.index(name)]


def simple_strategy(name: str) -> SimpleStrategy | None:
    """Return the Pig strategy of this name, if it is one that needs no solving."""
    if name == KeepPace.name:
        return KeepPace()
    match = re.fullmatch(HOLD_AT_NAME, name)
    return HoldAt(int(match["target"])) if match else None
