"""Exact answers from Python. Pig's take a goal of up to 300."""

from collections.abc import Iterable

from dicegames.analysis.arrays import Array
from dicegames.analysis.pig import judge as pig_judge
from dicegames.analysis.pig import strategies as roster
from dicegames.analysis.pig.policy import tabulate
from dicegames.analysis.pig.solver import PigOdds as PigOdds
from dicegames.analysis.pig.solver import duel
from dicegames.analysis.pig.strategies import StrategyLike
from dicegames.analysis.pig.tournament import Tournament as Tournament
from dicegames.analysis.pig.tournament import run_tournament
from dicegames.analysis.poker import solver as poker_solver
from dicegames.analysis.poker.solver import PokerOdds as PokerOdds
from dicegames.analysis.poker.solver import RoundOdds as RoundOdds
from dicegames.engine.errors import check_whole
from dicegames.engine.hands import check_hand
from dicegames.engine.pig import DEFAULT_GOAL, Position, check_position
from dicegames.engine.poker import REROLLS
from dicegames.engine.strategies import DEFAULT_STRATEGY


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
    table = table_of(strategy, goal, alone=opponent is None)
    return pig_judge.turn_chances(table, score, opponent or 0)


def expected_turns(strategy: StrategyLike = DEFAULT_STRATEGY, *, goal: int = DEFAULT_GOAL) -> float:
    """The mean number of turns that it takes to reach the goal alone."""
    return pig_judge.solo_turns(table_of(strategy, goal, alone=True))


def win_chance(starter: StrategyLike, follower: StrategyLike, *, goal: int = DEFAULT_GOAL) -> float:
    """The chance that the strategy which starts beats the other."""
    tables = [table_of(strategy, goal, alone=False) for strategy in (starter, follower)]
    return float(pig_judge.starter_wins(tables)[0, 1])


def pig_tournament(*strategies: StrategyLike, goal: int = DEFAULT_GOAL) -> Tournament:
    """Every ordered pairing, and a ranking. A lone strategy is entered with the default four."""
    goal = check_goal(goal)
    tables: dict[str, Array] = {}
    for entrant in roster.tournament_field(strategies):
        strategy = roster.pig_strategy(entrant, 2, goal)
        # Two functions may share a name, as lambdas do.
        name = f"{strategy.name} #{len(tables) + 1}" if strategy.name in tables else strategy.name
        tables[name] = tabulate(strategy, goal, alone=False)
    return run_tournament(tables, goal)


def poker_odds(dice: Iterable[int], rerolls: int = REROLLS) -> PokerOdds:
    """Every distinct choice for a hand, best first."""
    return poker_solver.hand_odds(check_hand(dice), check_whole("rerolls", rerolls, 0, REROLLS))


def poker_round_odds(rerolls: int = REROLLS) -> RoundOdds:
    """A round's expected payout, and the chance of ending on each hand, under perfect play."""
    check_whole("rerolls", rerolls, 0, REROLLS)
    return poker_solver.round_odds(roster.optimal_reroll, rerolls)


def check_goal(goal: int) -> int:
    return check_whole("goal", goal, 1, roster.MAX_EXACT_GOAL)


def table_of(strategy: StrategyLike, goal: int, alone: bool) -> Array:
    goal = check_goal(goal)
    return tabulate(roster.pig_strategy(strategy, 1 if alone else 2, goal), goal, alone)
