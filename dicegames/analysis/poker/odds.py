"""A round's odds under any strategy, by the quickest method that suits it."""

from dicegames.analysis.poker.solver import RoundOdds, round_odds
from dicegames.analysis.poker.strategies import POKER_STRATEGIES, poker_strategy
from dicegames.engine.pays import Pays
from dicegames.engine.poker import PokerStrategy


def strategy_odds(strategy: str | PokerStrategy, rerolls: int, pays: Pays) -> RoundOdds:
    if strategy in POKER_STRATEGIES:  # they don't heed the dice's order
        return round_odds(poker_strategy(strategy, pays), rerolls, pays)
    from dicegames.analysis.poker.evaluation import evaluate_policy, poker_policy

    return evaluate_policy(poker_policy(poker_strategy(strategy, pays)), rerolls, pays)[0]
