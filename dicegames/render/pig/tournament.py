"""A tournament of Pig strategies, in words and as data."""

from collections.abc import Iterator
from operator import itemgetter
from typing import NamedTuple

from dicegames.analysis.pig.habits import Habit
from dicegames.analysis.pig.tournament import Pairing, Profile, Tournament
from dicegames.render.blocks import Block, Table
from dicegames.render.data import Result, csv_rows
from dicegames.render.words import percent

MOST_IN_GRID = 8  # entrants, unless the details are asked for
RANKING_COLUMNS = ("rank", "strategy", "win_chance", "shortfall")


class Contest(NamedTuple):
    tournament: Tournament
    profiles: list[Profile]  # in the order of the ranking
    rejected: dict[str, str]  # the cause, by strategy


def contest_result(contest: Contest, width: int, ranking_only: bool, details: bool) -> Result:
    tournament, profiles, rejected = contest
    ranking = [
        standing._asdict()
        | {"leaks": [leak._asdict() for leak in standing.leaks]}
        | {"rank": rank, "first_hold": first_hold, "weakness": weakness and habit_words(weakness)}
        for standing, (rank, first_hold, weakness) in zip(tournament.ranking, profiles, strict=True)
    ]
    causes = [{"strategy": name, "cause": cause} for name, cause in rejected.items()]
    record = {"ranking": ranking, "goal": tournament.goal, "rejected": causes}
    if ranking_only:
        csv = csv_rows(RANKING_COLUMNS, map(itemgetter(*RANKING_COLUMNS), ranking))
    else:
        record = {"pairings": [pairing._asdict() for pairing in tournament.pairings], **record}
        csv = csv_rows(Pairing._fields, tournament.pairings)
    names = "\n".join(standing.strategy for standing in tournament.ranking)
    return Result(contest_report(contest, width, ranking_only, details), record, csv, names)


def habit_words(habit: Habit) -> str:
    return f"{'holds too early' if habit.best == 'roll' else 'rolls too long'} {habit.situation}"


def starter_grid(tournament: Tournament) -> list[list[float]]:
    """The starter's chance in every pairing, with the entrants in ranked order."""
    names = [standing.strategy for standing in tournament.ranking]
    chances = {(starter, follower): wins for starter, follower, wins in tournament.pairings}
    return [[chances[starter, follower] for follower in names] for starter in names]


def contest_report(
    contest: Contest, width: int, ranking_only: bool, details: bool
) -> Iterator[Block]:
    tournament, profiles, _ = contest
    if not profiles:
        return
    yield ranking_table(contest)
    if details or not (ranking_only or profiles[MOST_IN_GRID:]):
        yield from pairing_tables(tournament, width)
    if details:
        yield from leak_tables(tournament)


def ranking_table(contest: Contest) -> Table:
    rows = []
    for standing, profile in zip(contest.tournament.ranking, contest.profiles, strict=True):
        figures = (
            f"{standing.win_chance:.2%}",
            percent(standing.shortfall),
            str(profile.first_hold or "goal"),
        )
        weakness = habit_words(profile.weakness) if profile.weakness else "none"
        rows.append((str(profile.rank), standing.strategy, *figures, weakness))
    header = ("Rank", "Strategy", "Wins", "Behind optimal", "Holds at", "Main weakness")
    title = (
        f"Ranking at goal {contest.tournament.goal}, by the average chance to beat the others. "
        '"Holds at" is for the first turn of a game.'
    )
    return Table(title, header, rows, words=(1, 5))


def leak_tables(tournament: Tournament) -> Iterator[Table]:
    rows = [
        (name, *map(str, leak[:3]), leak.best, percent(leak.cost), f"{leak.per_game:.2g}")
        for name, _, _, leaks in tournament.ranking
        for leak in leaks
    ]
    if rows:
        where = ("Strategy", "Score", "Opponent", "Turn total")
        title = "Where each loses most against optimal, by the loss and how often it arises"
        yield Table(title, (*where, "Better", "Chance lost", "Per game"), rows, words=(0, 4))


def pairing_tables(tournament: Tournament, width: int) -> Iterator[Table]:
    """Followers go by their place in the ranking, in as many tables as it takes to fit them."""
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
