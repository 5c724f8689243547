"""Find a poker strategy by its name. Nothing here solves the game before a move is asked for."""

from collections.abc import Iterable, Sequence
from functools import partial

from dicegames.analysis.strategy_names import OPTIMAL
from dicegames.engine.pays import Pays
from dicegames.engine.poker import PokerStrategy, stand
from dicegames.engine.text import did_you_mean, printable, quoted
from dicegames.usercode.names import function_name, split_file_strategy

POKER_STRATEGIES = (OPTIMAL, "stand")


def optimal(pays: Pays) -> PokerStrategy:
    """Return the strategy that plays perfectly for this pay table."""
    return partial(optimal_reroll, pays=pays)


def optimal_reroll(dice: tuple[int, ...], rerolls: int, pays: Pays) -> tuple[int, ...]:
    """Return the indexes of the dice that perfect play rerolls."""
    from dicegames.analysis.poker.solver import best_option

    best = best_option(tuple(sorted(dice)), rerolls, pays)  # sorted, so all orders share one answer
    return indexes_besides(best.keep, dice)


def indexes_besides(keep: Iterable[int], dice: Sequence[int]) -> tuple[int, ...]:
    """Return the indexes to reroll so as to keep these faces. Of two alike, reroll the left one."""
    indexes = list(range(len(dice)))
    for face in keep:
        rightmost = max(index for index in indexes if dice[index] == face)
        indexes.remove(rightmost)
    return tuple(indexes)


def check_poker_strategy_name(name: str) -> str:
    """Return the name, or raise `ValueError` unless it is built in or like `FILE.py:FUNCTION`."""
    if name not in POKER_STRATEGIES and not split_file_strategy(name):
        hint = did_you_mean(name, POKER_STRATEGIES)
        raise ValueError(f"{quoted(name)} is not optimal, stand or FILE.py:FUNCTION{hint}")
    return name


def poker_strategy_name(strategy: str | PokerStrategy) -> str:
    """Return what saves and messages call a strategy, which is given by name or as a function."""
    return printable(strategy) if isinstance(strategy, str) else function_name(strategy)


def poker_strategy(strategy: str | PokerStrategy, pays: Pays) -> PokerStrategy:
    """Return a strategy that is ready to play. A user's own is wrapped, to check its answers."""
    if strategy in POKER_STRATEGIES:
        return optimal(pays) if strategy == OPTIMAL else stand
    from dicegames.usercode.poker import PokerFile, PokerFunction

    if callable(strategy):
        return PokerFunction(strategy, poker_strategy_name(strategy))
    name = check_poker_strategy_name(str(strategy))
    source = split_file_strategy(name)  # such as ("mine.py", "bold") for "mine.py:bold"
    assert source
    return PokerFile([source])
