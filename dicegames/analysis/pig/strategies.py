"""Every Pig strategy by name. Nothing here solves a game before a move is asked for."""

import re
from collections.abc import Callable

from dicegames.analysis.strategy_names import (
    DEFAULT_STRATEGY,
    LEVELS,
    OPTIMAL,
    simple_strategy,
    strategy_of_level,
)
from dicegames.engine.position import Choice, Position
from dicegames.engine.rules import Rules
from dicegames.engine.strategies import Strategy
from dicegames.engine.text import did_you_mean, printable, quoted
from dicegames.usercode.names import function_name, split_file_strategy
from dicegames.usercode.position import Position as UserPosition

MAX_EXACT_GOAL = 300
MAX_GRID_GOAL = 150  # sweeping the grid takes far longer as it grows
BUILT_IN = (DEFAULT_STRATEGY, "hold-at-25", "keep-pace", OPTIMAL)

StrategyLike = str | Callable[[UserPosition], str]


def exact_limit(rules: Rules, best_reply: bool = False) -> int:
    """The highest goal with exact answers."""
    return MAX_GRID_GOAL if best_reply or rules.needs_grid else MAX_EXACT_GOAL


def is_solvable(seats: int, goal: int, rules: Rules) -> bool:
    return seats <= 2 and goal <= exact_limit(rules)


class Optimal(Strategy):
    name = OPTIMAL

    def __init__(self, alone: bool) -> None:
        self.alone = alone

    def __call__(self, position: Position) -> Choice:
        from dicegames.analysis.pig.solutions import duel_at, solitaire

        solution = solitaire(position.rules, position.goal) if self.alone else duel_at(position)
        return solution.best(position)


def check_strategy_name(name: str) -> str:
    """Its one spelling. No code is loaded."""
    if simple := simple_strategy(name):
        return simple.name
    if name in (OPTIMAL, *LEVELS) or split_file_strategy(name):
        return name
    accepted = "easy, medium, hard, hold-at-N (N from 1), keep-pace, optimal or FILE.py:FUNCTION"
    raise ValueError(f"{quoted(name)} is not {accepted}{suggestion(name)}")


def suggestion(name: str) -> str:
    if name.rstrip(":").endswith(".py"):
        return f". Name the function too, as in {printable(name.rstrip(':'))}:bold"
    if ".." in name:
        return ". A range is for pig-tournament, as in hold-at-10..40"
    numbers = re.findall("[0-9]+", name) or ["20"]
    numbered = [] if numbers[1:] else [simple_strategy(f"hold-at-{numbers[0]}")]
    return did_you_mean(
        name, [*(found.name for found in numbered if found), *BUILT_IN[2:], *LEVELS]
    )


def pig_strategy(
    strategy: StrategyLike,
    seats: int,
    goal: int,
    rules: Rules,
    adapter: tuple[str, str] | None = None,
) -> Strategy:
    """The strategy of that name or function, for a game of this size."""
    typed = strategy
    strategy = strategy_of_level(strategy, rules) if isinstance(strategy, str) else strategy
    if strategy == OPTIMAL:
        if not is_solvable(seats, goal, rules):
            raise ValueError(
                f"'{typed}' plays one or two seats and goals up to {exact_limit(rules)}, "
                f"not {seats} with a goal of {goal:,}; try keep-pace"
            )
        return Optimal(alone=seats == 1)
    if isinstance(strategy, str) and (simple := simple_strategy(strategy)):
        return simple
    from dicegames.usercode.strategies import FileStrategy, FunctionStrategy

    if callable(strategy):
        return FunctionStrategy(strategy, function_name(strategy))
    source = split_file_strategy(check_strategy_name(str(strategy)))
    assert source
    return FileStrategy([source, adapter] if adapter else [source])
