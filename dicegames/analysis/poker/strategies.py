"""Every poker strategy by name. Nothing here solves the game before a move is asked for."""

from collections.abc import Iterable, Sequence
from functools import partial

from dicegames.analysis.strategy_names import OPTIMAL
from dicegames.engine.pays import Pays
from dicegames.engine.poker import PokerStrategy, stand
from dicegames.engine.text import did_you_mean, printable, quoted
from dicegames.usercode.names import function_name, split_file_strategy

POKER_STRATEGIES = (OPTIMAL, "stand")


def optimal(pays: Pays) -> PokerStrategy:
    return partial(optimal_reroll, pays=pays)


def optimal_reroll(dice: tuple[int, ...], rerolls: int, pays: Pays) -> tuple[int, ...]:
    from dicegames.analysis.poker.solver import best_option

    return indexes_besides(best_option(tuple(sorted(dice)), rerolls, pays).keep, dice)


def indexes_besides(keep: Iterable[int], dice: Sequence[int]) -> tuple[int, ...]:
    """The dice to reroll so as to keep these faces. Of two alike, the leftmost goes."""
    indexes = list(range(len(dice)))
    for face in keep:
        indexes.remove(max(index for index in indexes if dice[index] == face))
    return tuple(indexes)


def check_poker_strategy_name(name: str) -> str:
    if name not in POKER_STRATEGIES and not split_file_strategy(name):
        hint = did_you_mean(name, POKER_STRATEGIES)
        raise ValueError(f"{quoted(name)} is not optimal, stand or FILE.py:FUNCTION{hint}")
    return name


def name_of(strategy: str | PokerStrategy) -> str:
    return printable(strategy) if isinstance(strategy, str) else function_name(strategy)


def poker_strategy(strategy: str | PokerStrategy, pays: Pays) -> PokerStrategy:
    if strategy in POKER_STRATEGIES:
        return optimal(pays) if strategy == OPTIMAL else stand
    from dicegames.usercode.poker import PokerFile, PokerFunction

    if callable(strategy):
        return PokerFunction(strategy, name_of(strategy))
    source = split_file_strategy(check_poker_strategy_name(str(strategy)))
    assert source
    return PokerFile([source])
