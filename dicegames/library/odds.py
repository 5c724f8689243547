"""Exact answers from Python."""

from collections.abc import Iterable, Mapping

from dicegames.analysis.arrays import Array
from dicegames.analysis.pig import evaluation
from dicegames.analysis.pig.policy import best_reply, policy_of
from dicegames.analysis.pig.solutions import duel_at
from dicegames.analysis.pig.solver import PigOdds
from dicegames.analysis.pig.strategies import StrategyLike, exact_limit, pig_strategy
from dicegames.analysis.pig.tournament import Tournament, run_tournament, tournament_field
from dicegames.analysis.poker.odds import strategy_odds
from dicegames.analysis.poker.solver import PokerOdds, RoundOdds, hand_odds
from dicegames.engine.errors import check_whole
from dicegames.engine.game import OPTIMAL
from dicegames.engine.hands import check_hand
from dicegames.engine.pays import pays_from_table
from dicegames.engine.poker import REROLLS, PokerStrategy
from dicegames.engine.position import Position, check_position, under
from dicegames.engine.rules import CLASSIC, Rules, rules_named
from dicegames.engine.strategies import DEFAULT_STRATEGY


def pig_odds(
    score: int = 0,
    opponent: int = 0,
    turn_score: int = 0,
    *,
    goal: int | None = None,
    rules: str = CLASSIC.name,
    against: StrategyLike | None = None,
    last: bool = False,
) -> PigOdds:
    """The chance to win by rolling and by holding, with the best play afterwards."""
    house, goal = checked(rules, goal, best_reply=against is not None)
    last = bool(last)
    position = under(house, check_position(Position(score, opponent, turn_score, goal)), last)
    if against is None:
        return duel_at(position).odds(position)
    return best_reply(pig_strategy(against, 2, goal, house), goal, house, last).odds(position)


def turn_distribution(
    strategy: StrategyLike = DEFAULT_STRATEGY,
    *,
    score: int = 0,
    opponent: int | None = None,
    goal: int | None = None,
    rules: str = CLASSIC.name,
) -> dict[int, float]:
    """The chance of each turn score, 0 being a pig-out. With no opponent the player is alone."""
    house, goal = checked(rules, goal)
    check_position(Position(score, opponent or 0, 0, goal))
    policy = policy_for(strategy, goal, house, alone=opponent is None)
    return evaluation.turn_chances(policy, house, score, opponent or 0)


def expected_turns(
    strategy: StrategyLike = DEFAULT_STRATEGY, *, goal: int | None = None, rules: str = CLASSIC.name
) -> float:
    """The mean number of turns that it takes to reach the goal alone."""
    house, goal = checked(rules, goal)
    return evaluation.solo_turns(policy_for(strategy, goal, house, alone=True), house)


def win_chance(
    starter: StrategyLike,
    follower: StrategyLike,
    *,
    goal: int | None = None,
    rules: str = CLASSIC.name,
) -> float:
    """The chance that the strategy which starts beats the other."""
    house, goal = checked(rules, goal)
    policies = [policy_for(strategy, goal, house, alone=False) for strategy in (starter, follower)]
    return float(evaluation.starter_wins(policies, house)[0, 1])


def pig_tournament(
    *strategies: StrategyLike, goal: int | None = None, rules: str = CLASSIC.name
) -> Tournament:
    """Every ordered pairing, and a ranking. A lone strategy is entered with the default four."""
    house, goal = checked(rules, goal)
    policies: dict[str, Array] = {}
    for entrant in tournament_field(strategies, house):
        strategy = pig_strategy(entrant, 2, goal, house)
        # Two functions may share a name, as lambdas do.
        name = strategy.name + f" #{len(policies) + 1}" * (strategy.name in policies)
        policies[name] = policy_of(strategy, goal, house, alone=False)
    return run_tournament(policies, goal, house)[0]


def poker_odds(
    dice: Iterable[int], rerolls: int = REROLLS, *, pays: Mapping[str, int] | None = None
) -> PokerOdds:
    """Every distinct choice for a hand, best first."""
    return hand_odds(
        check_hand(dice), check_whole("rerolls", rerolls, 0, REROLLS), pays_from_table(pays)
    )


def poker_round_odds(
    rerolls: int = REROLLS,
    *,
    strategy: str | PokerStrategy = OPTIMAL,
    pays: Mapping[str, int] | None = None,
) -> RoundOdds:
    """A round's expected payout, and the chance of ending on each hand, under perfect play."""
    check_whole("rerolls", rerolls, 0, REROLLS)
    return strategy_odds(strategy, rerolls, pays_from_table(pays))


def checked(rules: str, goal: int | None, best_reply: bool = False) -> tuple[Rules, int]:
    house = rules_named(rules)
    goal = house.goal if goal is None else goal
    return house, check_whole("goal", goal, 1, exact_limit(house, best_reply))


def policy_for(strategy: StrategyLike, goal: int, rules: Rules, alone: bool) -> Array:
    return policy_of(pig_strategy(strategy, 1 if alone else 2, goal, rules), goal, rules, alone)
