"""Pig's exact answers: one position, or the whole policy."""

from collections.abc import Iterator, Mapping

import numpy as np

from dicegames.analysis.arrays import Array
from dicegames.analysis.lab.estimates import ROUND_NUMBERS
from dicegames.analysis.pig.solver import Duel, PigOdds
from dicegames.engine.position import Position
from dicegames.render.blocks import Block, Table
from dicegames.render.data import Format, Result, columns_as_lines, csv_table
from dicegames.render.pig.advice import move_chance

FEWEST_GRID_COLUMNS = 3
MOST_GRID_COLUMNS = 15
MOST_GRID_ROWS = 20


def odds_result(position: Position, odds: PigOdds, settings: Mapping[str, object]) -> Result:
    """Return one position's odds in every format. `settings` names any options that were chosen."""
    record = {
        "score": position.score,
        "opponent": position.opponent,
        "turn_score": position.turn_score,
        "roll": odds.roll,
        "hold": odds.hold,
        "best": odds.best,
        "goal": position.goal,
        **settings,
    }
    text = odds_report(position, odds, settings)
    return Result(text=text, json=record, csv=csv_table([record]), quiet=odds.best)


def odds_report(
    position: Position, odds: PigOdds, settings: Mapping[str, object]
) -> Iterator[Block]:
    """Yield a table of the chance to win after each move, with the best one marked."""
    moves = {"roll": odds.roll, "hold": odds.hold}
    rows = [
        (move, move_chance(position, move, chance, places=4))
        for move, chance in moves.items()
        if chance is not None
    ]
    title = (
        f"Score {position.score}, opponent {position.opponent}, "
        f"turn total {position.turn_score}, goal {position.goal}"
    )
    title += "".join(f", {name}: {value}" for name, value in settings.items())
    yield Table(title, ("Move", "Chance to win"), rows, best=list(moves).index(odds.best))
    if odds.hold is None:
        yield "A turn opens with a roll."


def policy_rows(solution: Duel, output: Format) -> Iterator[str]:
    """Yield the odds of every position short of the goal as CSV or JSON, a score at a time."""
    for score in range(solution.goal):
        grids = policy_grids(solution, score)
        columns = {name: grid.ravel().tolist() for name, grid in grids.items()}
        yield columns_as_lines(columns, output, score == 0)  # only the first rows have a header


def policy_grids(solution: Duel, score: int) -> dict[str, Array]:
    """Return each field of the positions at this score, as an array by opponent and turn score."""
    points_to_win = solution.goal - score
    # The solution's arrays are by turn score and opponent, and may go on past the goal.
    roll_chances, hold_chances = solution.moves(score)
    roll = roll_chances[:points_to_win].T
    hold = hold_chances[:points_to_win].T.astype(object)
    hold[:, 0] = None  # nobody may hold before their first roll
    should_roll = solution.rolls(score)[:points_to_win].T
    indexes = np.indices(roll.shape)  # each cell's own index along each axis
    return {
        "score": np.full(roll.shape, score),
        "opponent": indexes[0],
        "turn_score": indexes[1],
        "roll": roll,
        "hold": hold,
        "best": np.where(should_roll, "roll", "hold"),
    }


def first_holds(solution: Duel) -> Array:
    """Return the least turn score at which perfect play holds, by score and opponent."""
    goal = solution.goal
    holds = np.empty((goal, goal), int)
    for score in range(goal):
        points_to_win = goal - score
        rolls = solution.rolls(score)[:points_to_win]  # by turn score and opponent
        first_false = rolls.argmin(axis=0)
        holds[score] = np.where(rolls.all(axis=0), points_to_win, first_false)
    return holds


def sampled_scores(goal: int, most: int) -> range:
    """Return at most this many scores below the goal, in the smallest round step that will do."""
    step = next(step for step in ROUND_NUMBERS if goal <= step * most)  # 1, 2, 5, 10, 20 and so on
    return range(0, goal, step)


def policy_report(solution: Duel, width: int) -> Iterator[Block]:
    """Yield a table of where perfect play first holds, for as many scores as fit the width."""
    goal = solution.goal
    holds = first_holds(solution)
    column_width = len(f"  {goal}")
    columns_that_fit = (width - len("Score")) // column_width
    most_columns = max(FEWEST_GRID_COLUMNS, min(MOST_GRID_COLUMNS, columns_that_fit))
    opponents = sampled_scores(goal, most_columns)
    rows = []
    for score in sampled_scores(goal, MOST_GRID_ROWS):
        cells = [str(holds[score, opponent]) for opponent in opponents]
        rows.append([str(score), *cells])
    title = f"First turn total to hold at, by your score (down) and the opponent's; goal {goal}"
    yield Table(title, ["Score", *map(str, opponents)], rows, words=())
    yield "Perfect play may roll again at a higher total. --format csv has every position."
