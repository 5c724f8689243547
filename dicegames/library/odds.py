"""Exact answers from Python."""

from collections.abc import Iterable, Mapping

from dicegames.analysis.arrays import Array
from dicegames.analysis.pig import evaluation
from dicegames.analysis.pig.policy import best_reply, policy_of
from dicegames.analysis.pig.solutions import duel_at
from dicegames.analysis.pig.solver import PigOdds
from dicegames.analysis.pig.strategies import StrategyLike, exact_limit, pig_strategy
from dicegames.analysis.pig.tournament import Tournament, run_tournament, tournament_entrants
from dicegames.analysis.poker.odds import strategy_odds
from dicegames.analysis.poker.solver import PokerOdds, RoundOdds, hand_odds
from dicegames.analysis.strategy_names import DEFAULT_STRATEGY, OPTIMAL
from dicegames.engine.errors import check_whole
from dicegames.engine.hands import check_hand
from dicegames.engine.pays import pays_from_table
from dicegames.engine.poker import REROLLS, PokerStrategy
from dicegames.engine.position import checked_position
from dicegames.engine.rules import CLASSIC, Rules, rules_named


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
    """Return the chance to win by rolling and by holding, with the best play afterwards."""
    house, goal = rules_and_goal(rules, goal, best_reply=against is not None)
    last = bool(last)
    position = checked_position(score, opponent, turn_score, goal).with_rules(house, last)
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
    """Return the chance of each turn score, 0 for a pig-out. With no opponent, it plays alone."""
    house, goal = rules_and_goal(rules, goal)
    checked_position(score, opponent or 0, 0, goal)
    policy = policy_for(strategy, goal, house, alone=opponent is None)
    return evaluation.turn_score_chances(policy, house, score, opponent or 0)


def expected_turns(
    strategy: StrategyLike = DEFAULT_STRATEGY, *, goal: int | None = None, rules: str = CLASSIC.name
) -> float:
    """Return the mean number of turns that it takes to reach the goal alone."""
    house, goal = rules_and_goal(rules, goal)
    return evaluation.expected_solo_turns(policy_for(strategy, goal, house, alone=True), house)


def win_chance(
    starter: StrategyLike,
    follower: StrategyLike,
    *,
    goal: int | None = None,
    rules: str = CLASSIC.name,
) -> float:
    """Return the chance that the strategy which starts beats the other."""
    house, goal = rules_and_goal(rules, goal)
    policies = [policy_for(strategy, goal, house, alone=False) for strategy in (starter, follower)]
    return float(evaluation.starter_wins(policies, house)[0, 1])


def pig_tournament(
    *strategies: StrategyLike, goal: int | None = None, rules: str = CLASSIC.name
) -> Tournament:
    """Return every ordered pairing, and a ranking. A lone strategy meets the default four."""
    house, goal = rules_and_goal(rules, goal)
    policies: dict[str, Array] = {}
    for entrant in tournament_entrants(strategies, house):
        strategy = pig_strategy(entrant, 2, goal, house)
        # Two functions may share a name, as lambdas do.
        name = strategy.name
        if name in policies:
            name += f" #{len(policies) + 1}"
        policies[name] = policy_of(strategy, goal, house, alone=False)
    return run_tournament(policies, goal, house)[0]


def poker_odds(
    dice: Iterable[int], rerolls: int = REROLLS, *, pays: Mapping[str, int] | None = None
) -> PokerOdds:
    """Return every distinct choice for a hand, best first."""
    return hand_odds(
        check_hand(dice), check_whole("rerolls", rerolls, 0, REROLLS), pays_from_table(pays)
    )


def poker_round_odds(
    rerolls: int = REROLLS,
    *,
    strategy: str | PokerStrategy = OPTIMAL,
    pays: Mapping[str, int] | None = None,
) -> RoundOdds:
    """Return a round's expected payout with a strategy, and the chance of ending on each hand."""
    check_whole("rerolls", rerolls, 0, REROLLS)
    return strategy_odds(strategy, rerolls, pays_from_table(pays))


def rules_and_goal(rules: str, goal: int | None, best_reply: bool = False) -> tuple[Rules, int]:
    """Return the rules of this name and the goal, if it is low enough to be solved exactly."""
    house = rules_named(rules)
    goal = house.goal if goal is None else goal
    return house, check_whole("goal", goal, 1, exact_limit(house, best_reply))


def policy_for(strategy: StrategyLike, goal: int, rules: Rules, alone: bool) -> Array:
    """Return every choice of a strategy that plays alone, or against one other."""
    return policy_of(pig_strategy(strategy, 1 if alone else 2, goal, rules), goal, rules, alone)
