"""Find a round's odds under any strategy, by the quickest method that suits it."""

from dicegames.analysis.poker.solver import RoundOdds, round_odds
from dicegames.analysis.poker.strategies import POKER_STRATEGIES, poker_strategy
from dicegames.engine.pays import Pays
from dicegames.engine.poker import PokerStrategy


def strategy_odds(strategy: str | PokerStrategy, rerolls: int, pays: Pays) -> RoundOdds:
    """Return how a round ends for a strategy, which is given by name or as a function."""
    if strategy in POKER_STRATEGIES:  # built-in strategies ignore order, so sorted hands will do
        return round_odds(poker_strategy(strategy, pays), rerolls, pays)
    from dicegames.analysis.poker.evaluation import evaluate_policy, poker_policy  # loads NumPy

    policy = poker_policy(poker_strategy(strategy, pays))
    odds, _ = evaluate_policy(policy, rerolls, pays)
    return odds
