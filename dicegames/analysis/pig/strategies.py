"""Every Pig strategy by name. Nothing here solves a game before a move is asked for."""

import re
from collections.abc import Callable, Sequence

from dicegames.analysis.strategy_names import (
    DEFAULT_STRATEGY,
    LEVELS,
    OPTIMAL,
    simple_strategy,
    strategy_of_level,
)
from dicegames.engine.position import Choice, Position
from dicegames.engine.rules import Rules
from dicegames.engine.strategies import KeepPace, Strategy
from dicegames.engine.text import did_you_mean, listed, printable, quoted
from dicegames.usercode.names import function_name, split_file_strategy

MAX_EXACT_GOAL = 300
MAX_GRID_GOAL = 150  # for the slower `grid.py`, needed if scores can fall or the seats differ
BUILT_IN = (DEFAULT_STRATEGY, "hold-at-25", KeepPace.name, OPTIMAL)
SUGGESTED_TARGET = "20"  # of hold-at-N, for a mistyped name that has no number in it

StrategyLike = str | Callable[[Position], str]  # a name, or a user's function


def exact_limit(rules: Rules, best_reply: bool = False) -> int:
    """Return the highest goal with exact answers, or with a best reply to a given strategy."""
    return MAX_GRID_GOAL if best_reply or rules.needs_grid else MAX_EXACT_GOAL


def is_solvable(seats: int, goal: int, rules: Rules) -> bool:
    """Return whether a game is small enough for its perfect play to be worked out."""
    return seats <= 2 and goal <= exact_limit(rules)


class Optimal(Strategy):
    """Perfect play: for the fewest turns if `alone`, or else for the best chance to win."""

    name = OPTIMAL

    def __init__(self, alone: bool) -> None:
        self.alone = alone

    def __call__(self, position: Position) -> Choice:
        # Imported late, so that games without this strategy don't wait for NumPy to load.
        from dicegames.analysis.pig.solutions import duel_at, solitaire

        solution = solitaire(position.rules, position.goal) if self.alone else duel_at(position)
        return solution.best(position)


def check_strategy_name(name: str, also: Sequence[str] = ()) -> str:
    """Return a strategy's name in its usual spelling, or raise `ValueError`. No file is loaded.

    The names in `also` are accepted too.
    """
    simple = simple_strategy(name)
    if simple is not None:
        return simple.name
    if name == OPTIMAL or name in LEVELS or name in also or split_file_strategy(name):
        return name
    names = [*also, *LEVELS, "hold-at-N (N from 1)", KeepPace.name, OPTIMAL, "FILE.py:FUNCTION"]
    raise ValueError(f"{quoted(name)} is not {listed(names, 'or')}{suggestion(name, also)}")


def suggestion(name: str, also: Sequence[str]) -> str:
    """Return a hint to end the error about an unknown name, or "" if there is none to give."""
    path = name.rstrip(":")
    if path.endswith(".py"):
        return f". Name the function too, as in {printable(path)}:bold"
    if ".." in name:
        return ". A range is for pig-tournament, as in hold-at-10..40"
    candidates = [KeepPace.name, OPTIMAL, *LEVELS, *also]
    numbers = re.findall("[0-9]+", name)
    if len(numbers) <= 1:  # with more, there is no telling which was meant as the target
        target = numbers[0] if numbers else SUGGESTED_TARGET
        hold_at = simple_strategy(f"hold-at-{target}")
        if hold_at is not None:
            candidates.insert(0, hold_at.name)
    return did_you_mean(name, candidates)


def pig_strategy(
    strategy: StrategyLike,
    seats: int,
    goal: int,
    rules: Rules,
    adapter: tuple[str, str] | None = None,
) -> Strategy:
    """Return the strategy of this name or function, for a game of this size.

    An `adapter` is the file and name of a function through which a strategy file is called.
    """
    if isinstance(strategy, str):
        name = strategy_of_level(strategy, rules)  # such as "hold-at-10" for the level "easy"
        if name == OPTIMAL:
            return optimal_strategy(strategy, seats, goal, rules)
        simple = simple_strategy(name)
        if simple is not None:
            return simple
    return user_strategy(strategy, adapter)


def optimal_strategy(typed_name: str, seats: int, goal: int, rules: Rules) -> Optimal:
    """Return perfect play, or raise `ValueError` if the game is too large to be solved."""
    if not is_solvable(seats, goal, rules):
        raise ValueError(
            f"'{typed_name}' plays one or two seats and goals up to {exact_limit(rules)}, "
            f"not {seats} with a goal of {goal:,}; try keep-pace"
        )
    return Optimal(alone=seats == 1)


def user_strategy(strategy: StrategyLike, adapter: tuple[str, str] | None) -> Strategy:
    """Return the strategy of a user's function, or of a name such as `mine.py:bold`."""
    # Imported late, so that games between built-in strategies start sooner.
    from dicegames.usercode.strategies import FileStrategy, FunctionStrategy

    if callable(strategy):
        return FunctionStrategy(strategy, function_name(strategy))
    name = check_strategy_name(str(strategy))
    source = split_file_strategy(name)
    assert source is not None  # every other valid name is that of a built-in strategy
    return FileStrategy([source, adapter] if adapter else [source])
