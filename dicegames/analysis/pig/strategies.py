"""Every strategy by name. Nothing here solves a game before a move is asked for."""

from collections.abc import Callable, Sequence
from difflib import get_close_matches
from typing import TypeVar

from dicegames.engine import poker
from dicegames.engine.errors import quoted
from dicegames.engine.pig import Choice, Position
from dicegames.engine.strategies import DEFAULT_STRATEGY, Strategy, rule_named

MAX_EXACT_GOAL = 300
OPTIMAL = "optimal"
BUILT_IN = (DEFAULT_STRATEGY, "hold-at-25", "keep-pace", OPTIMAL)

T = TypeVar("T")
StrategyLike = str | Callable[[Position], str]


def is_solvable(seats: int, goal: int) -> bool:
    return seats <= 2 and goal <= MAX_EXACT_GOAL


class Optimal(Strategy):
    name = OPTIMAL

    def __init__(self, alone: bool) -> None:
        self.alone = alone

    def __call__(self, position: Position) -> Choice:
        from dicegames.analysis.pig.solver import solve

        return solve(position.goal, self.alone).best(position)


def split_file_strategy(name: str) -> tuple[str, str] | None:
    """The file and function of `mine.py:bold`. The last colon counts: `C:` has one too."""
    path, _, function = name.rpartition(":")
    return (path, function) if path and function.isidentifier() else None


def check_strategy_name(name: str) -> str:
    """The name as reports give it. No code is loaded."""
    if rule := rule_named(name):
        return rule.name
    if name == OPTIMAL or split_file_strategy(name):
        return name
    accepted = "hold-at-N (N from 1), keep-pace, optimal or FILE.py:FUNCTION"
    raise ValueError(f"{quoted(name)} is not {accepted}{suggestion(name)}")


def suggestion(name: str) -> str:
    if name.rstrip(":").endswith(".py"):
        return f". Name the function too, as in {quoted(name.rstrip(':') + ':bold')}"
    number = "".join(filter(str.isdecimal, name))
    numbered = rule_named(f"hold-at-{number}")
    known = [numbered.name if numbered else DEFAULT_STRATEGY, *BUILT_IN[2:]]
    nearest = get_close_matches(name.lower(), known, n=1, cutoff=0.4)
    return f". Did you mean {nearest[0]}?" if nearest else ""


def pig_strategy(strategy: StrategyLike, seats: int, goal: int) -> Strategy:
    """The strategy of that name or function, for a game of this size."""
    if strategy == OPTIMAL:
        if not is_solvable(seats, goal):
            raise ValueError(
                f"'optimal' plays one or two seats and goals up to {MAX_EXACT_GOAL}, "
                f"not {seats} with a goal of {goal:,}; try keep-pace"
            )
        return Optimal(alone=seats == 1)
    if isinstance(strategy, str) and (rule := rule_named(strategy)):
        return rule
    from dicegames.usercode.strategies import FileStrategy, OwnStrategy

    if callable(strategy):
        return OwnStrategy(strategy, function_name(strategy))
    source = split_file_strategy(check_strategy_name(str(strategy)))
    assert source
    return FileStrategy(*source)


def function_name(function: object) -> str:
    """With brackets, so that a function called `optimal` or `human` is never taken for one."""
    return f"{getattr(function, '__name__', type(function).__name__)}()"


def tournament_field(entrants: Sequence[T]) -> list[T | str]:
    """Each entrant once. One alone has nobody to be ranked against, so the default four join."""
    field: list[T | str] = list(dict.fromkeys(entrants))
    return field if len(field) > 1 else list(dict.fromkeys([*field, *BUILT_IN]))


def optimal_reroll(dice: tuple[int, ...], rerolls: int) -> tuple[int, ...]:
    from dicegames.analysis.poker.solver import best_option

    return best_option(dice, rerolls).reroll_indexes


POKER_STRATEGIES: dict[str, poker.PokerStrategy] = {OPTIMAL: optimal_reroll, "stand": poker.stand}


def check_poker_strategy_name(name: str) -> str:
    if name not in POKER_STRATEGIES:
        nearest = get_close_matches(name.lower(), POKER_STRATEGIES, n=1)
        hint = f". Did you mean {nearest[0]}?" if nearest else ""
        raise ValueError(f"{quoted(name)} is not {' or '.join(POKER_STRATEGIES)}{hint}")
    return name
