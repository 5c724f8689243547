"""A strategy's every choice: `policy[turn_score, score, opponent]` is true to roll."""

from itertools import islice, repeat

import numpy as np

from dicegames.analysis.arrays import Array
from dicegames.analysis.pig.solver import solve
from dicegames.analysis.pig.strategies import Optimal
from dicegames.analysis.progress import tracked
from dicegames.engine.pig import Position
from dicegames.engine.strategies import SimpleStrategy, Strategy
from dicegames.usercode.strategies import OwnStrategy

POSITIONS_PER_GUARD = 1000
ASKED_TWICE = 20  # positions of each turn score


def policy_of(strategy: Strategy, goal: int, alone: bool) -> Array:
    """Alone there is one opponent's score, 0. A winning turn score is never rolled."""
    policy = np.zeros((goal + 6, goal, 1 if alone else goal), bool)
    if isinstance(strategy, Optimal):
        solution = solve(goal, alone)
        for score in range(goal):
            policy[: goal - score, score] = solution.rolls(score)
    policy[0] = True
    if isinstance(strategy, SimpleStrategy | OwnStrategy):
        for turn_score in tracked(f"Tabulating {strategy.name}", range(2, goal)):
            # Ask only at turn scores that the strategy can reach: it needn't cope with others.
            earlier = policy[max(0, turn_score - 6) : turn_score - 1, : goal - turn_score]
            scores, opponents = np.nonzero(earlier.any(axis=0))
            rolls = ask(strategy, scores, opponents, turn_score, goal)
            policy[turn_score, scores, opponents] = rolls
    return policy


def ask(
    strategy: SimpleStrategy | OwnStrategy,
    scores: Array,
    opponents: Array,
    turn_score: int,
    goal: int,
) -> object:
    if isinstance(strategy, SimpleStrategy):
        return simple_rolls(strategy, scores, opponents, turn_score, goal)
    fields = zip(scores.tolist(), opponents.tolist(), repeat(turn_score), repeat(goal))
    positions = list(map(Position._make, fields))
    rolls = own_rolls(strategy, positions)
    check_steady(strategy, positions, rolls)
    return rolls


def own_rolls(strategy: OwnStrategy, positions: list[Position]) -> list[bool]:
    rolls = []
    for start in range(0, len(positions), POSITIONS_PER_GUARD):
        rolls += strategy.rolls(positions[start : start + POSITIONS_PER_GUARD])
    return rolls


def simple_rolls(strategy: SimpleStrategy, *position: Array | int) -> Array:
    return np.asarray(np.logical_not(strategy.holds(Position._make(position))))


def check_steady(strategy: OwnStrategy, positions: list[Position], rolls: list[bool]) -> None:
    """Catch a function that draws on chance or memory, whose policy would mean nothing."""
    sample = zip(positions, rolls, strict=True)
    for position, rolled in islice(sample, 0, None, len(positions) // ASKED_TWICE + 1):
        if strategy.rolls([position]) != [rolled]:
            strategy.fail(position, "gave both answers; it may depend on the position alone")
