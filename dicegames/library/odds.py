"""Exact answers from Python. Pig's take a goal of up to 300."""

from collections.abc import Iterable

from dicegames.analysis.arrays import Array
from dicegames.analysis.pig import judge
from dicegames.analysis.pig.policy import policy_of
from dicegames.analysis.pig.solver import PigOdds, duel
from dicegames.analysis.pig.strategies import MAX_EXACT_GOAL, StrategyLike, pig_strategy
from dicegames.analysis.pig.tournament import Tournament, run_tournament, tournament_field
from dicegames.analysis.poker.solver import PokerOdds, RoundOdds, hand_odds, round_odds
from dicegames.analysis.poker.strategies import optimal_reroll
from dicegames.engine.errors import check_whole
from dicegames.engine.hands import check_hand
from dicegames.engine.pig import DEFAULT_GOAL, Position, check_position
from dicegames.engine.poker import REROLLS
from dicegames.engine.strategies import DEFAULT_STRATEGY, LEVELS


def pig_odds(
    score: int = 0, opponent: int = 0, turn_score: int = 0, *, goal: int = DEFAULT_GOAL
) -> PigOdds:
    """The chance to win by rolling and by holding, with perfect play afterwards."""
    position = check_position(Position(score, opponent, turn_score, check_goal(goal)))
    return duel(position.goal).odds(position)


def turn_distribution(
    strategy: StrategyLike = DEFAULT_STRATEGY,
    *,
    score: int = 0,
    opponent: int | None = None,
    goal: int = DEFAULT_GOAL,
) -> dict[int, float]:
    """The chance of each turn score, 0 being a pig-out. With no opponent the player is alone."""
    check_position(Position(score, opponent or 0, 0, check_goal(goal)))
    policy = checked_policy(strategy, goal, alone=opponent is None)
    return judge.turn_chances(policy, score, opponent or 0)


def expected_turns(strategy: StrategyLike = DEFAULT_STRATEGY, *, goal: int = DEFAULT_GOAL) -> float:
    """The mean number of turns that it takes to reach the goal alone."""
    return judge.solo_turns(checked_policy(strategy, goal, alone=True))


def win_chance(starter: StrategyLike, follower: StrategyLike, *, goal: int = DEFAULT_GOAL) -> float:
    """The chance that the strategy which starts beats the other."""
    policies = [checked_policy(strategy, goal, alone=False) for strategy in (starter, follower)]
    return float(judge.starter_wins(policies)[0, 1])


def pig_tournament(*strategies: StrategyLike, goal: int = DEFAULT_GOAL) -> Tournament:
    """Every ordered pairing, and a ranking. A lone strategy is entered with the default four."""
    goal = check_goal(goal)
    policies: dict[str, Array] = {}
    for entrant in tournament_field(
        [LEVELS.get(s, s) if isinstance(s, str) else s for s in strategies]
    ):
        strategy = pig_strategy(entrant, 2, goal)
        # Two functions may share a name, as lambdas do.
        name = (
            f"{strategy.name} #{len(policies) + 1}" if strategy.name in policies else strategy.name
        )
        policies[name] = policy_of(strategy, goal, alone=False)
    return run_tournament(policies, goal)[0]


def poker_odds(dice: Iterable[int], rerolls: int = REROLLS) -> PokerOdds:
    """Every distinct choice for a hand, best first."""
    return hand_odds(check_hand(dice), check_whole("rerolls", rerolls, 0, REROLLS))


def poker_round_odds(rerolls: int = REROLLS) -> RoundOdds:
    """A round's expected payout, and the chance of ending on each hand, under perfect play."""
    check_whole("rerolls", rerolls, 0, REROLLS)
    return round_odds(optimal_reroll, rerolls)


def check_goal(goal: int) -> int:
    return check_whole("goal", goal, 1, MAX_EXACT_GOAL)


def checked_policy(strategy: StrategyLike, goal: int, alone: bool) -> Array:
    goal = check_goal(goal)
    return policy_of(pig_strategy(strategy, 1 if alone else 2, goal), goal, alone)
