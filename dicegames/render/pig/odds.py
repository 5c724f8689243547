"""Pig's exact answers: one position, or the whole policy."""

from collections.abc import Iterator, Mapping

import numpy as np

from dicegames.analysis.arrays import Array
from dicegames.analysis.lab.estimates import ROUND_NUMBERS
from dicegames.analysis.pig.solver import Duel, PigOdds
from dicegames.engine.position import Position
from dicegames.render.blocks import Block, Table
from dicegames.render.data import Format, Result, column_rows, csv_table

POLICY_COLUMNS = ("score", "opponent", "turn_score", "roll", "hold", "best")
MOST_GRID_COLUMNS = 15
MOST_GRID_ROWS = 20


def odds_result(position: Position, odds: PigOdds, settings: Mapping[str, object]) -> Result:
    row = dict(zip(POLICY_COLUMNS, (*position[:3], *odds), strict=True))
    record = {**row, "goal": position.goal, **settings}
    return Result(odds_report(position, odds, settings), record, csv_table([record]), odds.best)


def odds_report(
    position: Position, odds: PigOdds, settings: Mapping[str, object]
) -> Iterator[Block]:
    score, opponent = position.score, position.opponent
    turn_score, goal = position.turn_score, position.goal
    moves = {"roll": odds.roll, "hold": odds.hold}
    rows = [(move, f"{chance:.4%}") for move, chance in moves.items() if chance is not None]
    title = f"Score {score}, opponent {opponent}, turn total {turn_score}, goal {goal}"
    title += "".join(f", {name}: {value}" for name, value in settings.items())
    yield Table(title, ("Move", "Chance to win"), rows, best=list(moves).index(odds.best))
    if odds.hold is None:
        yield "A turn opens with a roll."


def policy_rows(solution: Duel, output: Format) -> Iterator[str]:
    """Every position short of the goal, a score at a time."""
    for score in range(solution.goal):
        roll, hold = (worths[: solution.goal - score].T for worths in solution.moves(score))
        opponent, turn_score = np.indices(roll.shape)
        holds = np.where(turn_score, hold.astype(object), np.array(None))
        best = np.where(solution.rolls(score)[: solution.goal - score].T, "roll", "hold")
        columns = np.full(roll.shape, score), opponent, turn_score, roll, holds, best
        lists = (column.ravel().tolist() for column in columns)
        yield column_rows(dict(zip(POLICY_COLUMNS, lists, strict=True)), output, not score)


def first_holds(solution: Duel) -> Array:
    """The least turn score at which perfect play holds, by score and opponent."""
    goal = solution.goal
    holds = np.empty((goal, goal), int)
    for score in range(goal):
        rolls = solution.rolls(score)[: goal - score]
        holds[score] = np.where(rolls.all(axis=0), goal - score, rolls.argmin(axis=0))
    return holds


def sampled(goal: int, most: int) -> range:
    return range(0, goal, next(step for step in ROUND_NUMBERS if goal <= step * most))


def policy_report(solution: Duel, width: int) -> Iterator[Block]:
    goal, holds = solution.goal, first_holds(solution)
    fitting = (width - len("Score")) // (len(str(goal)) + 2)
    opponents = sampled(goal, max(3, min(MOST_GRID_COLUMNS, fitting)))
    rows = [
        [str(score), *(str(holds[score, opponent]) for opponent in opponents)]
        for score in sampled(goal, MOST_GRID_ROWS)
    ]
    title = f"First turn total to hold at, by your score (down) and the opponent's; goal {goal}"
    yield Table(title, ["Score", *map(str, opponents)], rows, words=())
    yield "Perfect play may roll again at a higher total. --format csv has every position."
