"""Pig's exact answers: one position, the whole policy, and a tournament."""

from collections.abc import Iterator, Sequence

import numpy as np

from dicegames.analysis.arrays import Array
from dicegames.analysis.pig.solver import Duel, PigOdds
from dicegames.analysis.pig.tournament import Tournament
from dicegames.engine.pig import Position
from dicegames.render.data import Format, column_rows, csv_line
from dicegames.render.report import Block, Table
from dicegames.render.words import points

POLICY_COLUMNS = ("score", "opponent", "turn_score", "roll", "hold", "best")
MOST_GRID_COLUMNS = 15
MOST_GRID_ROWS = 20


def odds_record(position: Position, odds: PigOdds) -> dict[str, object]:
    return dict(zip(POLICY_COLUMNS, (*position[:3], *odds), strict=True)) | {"goal": position.goal}


def odds_report(position: Position, odds: PigOdds) -> Iterator[Block]:
    score, opponent, turn_score, goal = position
    moves = {"roll": odds.roll, "hold": odds.hold}
    rows = [(move, f"{chance:.4%}") for move, chance in moves.items() if chance is not None]
    title = f"Score {score}, opponent {opponent}, turn total {turn_score}, goal {goal}"
    yield Table(title, ("Move", "Chance to win"), rows, best=list(moves).index(odds.best))
    if odds.hold is None:
        yield "A turn opens with a roll."


def policy_rows(solution: Duel, output: Format) -> Iterator[str]:
    """Every position short of the goal, a score at a time."""
    if output == "csv":
        yield csv_line(POLICY_COLUMNS)
    for score in range(solution.goal):
        roll, hold = (worths.T for worths in solution.moves(score))
        opponent, turn_score = np.indices(roll.shape)
        holds = np.where(turn_score, hold.astype(object), "null" if output == "json" else "")
        best = np.where(solution.rolls(score).T, "roll", "hold")
        columns = np.full(roll.shape, score), opponent, turn_score, roll, holds, best
        lists = (column.ravel().tolist() for column in columns)
        yield column_rows(dict(zip(POLICY_COLUMNS, lists, strict=True)), output, bare=("hold",))


def first_holds(solution: Duel) -> Array:
    """The least turn score at which perfect play holds, by score and opponent."""
    goal = solution.goal
    holds = np.empty((goal, goal), int)
    for score in range(goal):
        rolls = solution.rolls(score)
        holds[score] = np.where(rolls.all(axis=0), goal - score, rolls.argmin(axis=0))
    return holds


def sampled(goal: int, most: int) -> range:
    return next(
        scores for step in (1, 2, 5, 10, 20, 50, 100) if len(scores := range(0, goal, step)) <= most
    )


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


def tournament_record(tournament: Tournament) -> dict[str, object]:
    return {
        "pairings": [pairing._asdict() for pairing in tournament.pairings],
        "ranking": [
            standing._asdict() | {"leaks": [leak._asdict() for leak in standing.leaks]}
            for standing in tournament.ranking
        ],
        "goal": tournament.goal,
    }


def starter_grid(tournament: Tournament) -> list[list[float]]:
    """The starter's chance in every pairing, with the entrants in ranked order."""
    names = [standing.strategy for standing in tournament.ranking]
    chances = {(starter, follower): wins for starter, follower, wins in tournament.pairings}
    return [[chances[starter, follower] for follower in names] for starter in names]


def tournament_report(tournament: Tournament, width: int) -> Iterator[Block]:
    ranking = tournament.ranking
    rows: list[Sequence[str]] = [
        (str(rank), name, f"{chance:.2%}", points(shortfall))
        for rank, (name, chance, shortfall, _) in enumerate(ranking, 1)
    ]
    header = ("Rank", "Strategy", "Wins", "Points short of optimal")
    title = f"Ranking at goal {tournament.goal}: the mean chance to beat each of the others"
    yield Table(title, header, rows, words=(1,), best=0)
    yield from pairing_tables(tournament, width)
    rows = [
        (name, *map(str, leak[:3]), leak.best, points(leak.cost), f"{leak.per_game:.2g}")
        for name, _, _, leaks in ranking
        for leak in leaks
    ]
    if rows:
        columns = (
            "Strategy",
            "Score",
            "Opponent",
            "Turn total",
            "Better",
            "Points lost",
            "Per game",
        )
        title = "Where each loses most against optimal, by the loss and how often it arises"
        yield Table(title, columns, rows, words=(0, 4))


def pairing_tables(tournament: Tournament, width: int) -> Iterator[Table]:
    """Followers go by their rank, in as many tables as it takes to fit them."""
    labels = [f"{rank} {entry.strategy}" for rank, entry in enumerate(tournament.ranking, 1)]
    grid = starter_grid(tournament)
    at_once = max(1, (width - min(max(map(len, labels)), 24)) // len("  53.06%"))
    for first in range(0, len(labels), at_once):
        followers = range(len(labels))[first : first + at_once]
        rows = [
            [label, *(f"{chances[follower]:.2%}" for follower in followers)]
            for label, chances in zip(labels, grid, strict=True)
        ]
        title = "" if first else "The starter's chance against each follower"
        yield Table(title, ["Starter", *(f"vs {follower + 1}" for follower in followers)], rows)
