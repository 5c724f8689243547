"""Every poker strategy by name. Nothing here solves the game before a move is asked for."""

from dicegames.engine.poker import PokerStrategy, stand
from dicegames.engine.strategies import OPTIMAL
from dicegames.engine.text import did_you_mean, quoted


def optimal_reroll(dice: tuple[int, ...], rerolls: int) -> tuple[int, ...]:
    from dicegames.analysis.poker.solver import best_option

    return best_option(dice, rerolls).reroll_indexes


POKER_STRATEGIES: dict[str, PokerStrategy] = {OPTIMAL: optimal_reroll, "stand": stand}


def check_poker_strategy_name(name: str) -> str:
    if name not in POKER_STRATEGIES:
        hint = did_you_mean(name, POKER_STRATEGIES)
        raise ValueError(f"{quoted(name)} is not {' or '.join(POKER_STRATEGIES)}{hint}")
    return name
