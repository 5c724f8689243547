"""A tournament of Pig strategies, in words and as data."""

from collections.abc import Iterator
from typing import NamedTuple

from dicegames.analysis.pig.habits import Habit
from dicegames.analysis.pig.tournament import Pairing, Profile, Standing, Tournament
from dicegames.render.blocks import Block, Table
from dicegames.render.data import Result, csv_rows
from dicegames.render.words import chance_text, percent

MOST_IN_GRID = 8  # with more entrants, the grid of pairings is left to --details
WIDEST_LABEL = 24  # a longer name in that grid wraps, rather than push columns out
RANKING_COLUMNS = ("rank", "strategy", "win_chance", "shortfall")


class Contest(NamedTuple):
    """A tournament's results, with what else is reported about those who entered."""

    tournament: Tournament
    profiles: list[Profile]  # in the order of the ranking
    rejected: dict[str, str]  # the cause, by strategy


def contest_result(contest: Contest, width: int, ranking_only: bool, details: bool) -> Result:
    """Return a tournament in every format. `ranking_only` leaves the pairings out."""
    tournament = contest.tournament
    ranking = [
        entrant_record(standing, profile)
        for standing, profile in zip(tournament.ranking, contest.profiles, strict=True)
    ]
    rejected = [{"strategy": name, "cause": cause} for name, cause in contest.rejected.items()]
    record = {"ranking": ranking, "goal": tournament.goal, "rejected": rejected}
    if ranking_only:
        rows = []
        for entrant in ranking:
            rows.append([entrant[column] for column in RANKING_COLUMNS])
        csv = csv_rows(RANKING_COLUMNS, rows)
    else:
        record = {"pairings": [pairing._asdict() for pairing in tournament.pairings], **record}
        csv = csv_rows(Pairing._fields, tournament.pairings)
    text = contest_report(contest, width, ranking_only, details)
    names = "\n".join(standing.strategy for standing in tournament.ranking)
    return Result(text=text, json=record, csv=csv, quiet=names)


def entrant_record(standing: Standing, profile: Profile) -> dict[str, object]:
    """Return one entrant's part of the ranking, as JSON gives it."""
    record = standing._asdict()
    # An entrant's leaks are the positions at which it loses most.
    record["leaks"] = [position._asdict() for position in standing.leaks]
    record["rank"] = profile.rank
    record["first_hold"] = profile.first_hold
    record["weakness"] = habit_words(profile.weakness) if profile.weakness else None
    return record


def habit_words(habit: Habit) -> str:
    """Return a bad habit in words, such as "holds too early when well ahead"."""
    fault = "holds too early" if habit.best == "roll" else "rolls too long"
    return f"{fault} {habit.situation}"


def starter_grid(tournament: Tournament) -> list[list[float]]:
    """Return the starter's chance in every pairing, by starter and follower, in ranked order."""
    names = [standing.strategy for standing in tournament.ranking]
    chances = {(each.starter, each.follower): each.starter_wins for each in tournament.pairings}
    grid = []
    for starter in names:
        grid.append([chances[starter, follower] for follower in names])
    return grid


def contest_report(
    contest: Contest, width: int, ranking_only: bool, details: bool
) -> Iterator[Block]:
    """Yield the ranking, and the pairings if they are few and it isn't `ranking_only`.

    With `details`, always yield the pairings, and the costliest positions too.
    """
    entrants = len(contest.profiles)
    if entrants == 0:
        return
    yield ranking_table(contest)
    if details or (entrants <= MOST_IN_GRID and not ranking_only):
        yield from pairing_tables(contest.tournament, width)
    if details:
        yield from costly_positions_report(contest.tournament)


def ranking_table(contest: Contest) -> Table:
    """Return a table of the entrants, best first."""
    rows = []
    for standing, profile in zip(contest.tournament.ranking, contest.profiles, strict=True):
        figures = (
            chance_text(standing.win_chance),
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


def costly_positions_report(tournament: Tournament) -> Iterator[Table]:
    """Yield a table of the positions where each entrant loses most, unless none loses anything."""
    rows = []
    for standing in tournament.ranking:
        for position in standing.leaks:
            scores = (str(position.score), str(position.opponent), str(position.turn_score))
            cost = percent(position.cost)
            how_often = f"{position.per_game:.2g}"
            rows.append((standing.strategy, *scores, position.best, cost, how_often))
    if rows:
        title = "Where each loses most against optimal, by the loss and how often it arises"
        where = ("Strategy", "Score", "Opponent", "Turn total")
        yield Table(title, (*where, "Better", "Chance lost", "Per game"), rows, words=(0, 4))


def pairing_tables(tournament: Tournament, width: int) -> Iterator[Table]:
    """Yield the grid of pairings, split into as many tables as it takes to fit the width.

    Each row is a starter. Each column is a follower, named by its place in the ranking.
    """
    labels = [f"{place} {each.strategy}" for place, each in enumerate(tournament.ranking, 1)]
    grid = starter_grid(tournament)
    label_width = min(max(map(len, labels)), WIDEST_LABEL)
    columns_per_table = max(1, (width - label_width) // len("  53.06%"))
    for first in range(0, len(labels), columns_per_table):
        followers = range(first, min(first + columns_per_table, len(labels)))
        rows = []
        for label, chances in zip(labels, grid, strict=True):
            cells = [chance_text(chances[follower]) for follower in followers]
            rows.append([label, *cells])
        title = "The starter's chance against each follower" if first == 0 else ""
        yield Table(title, ["Starter", *(f"vs {follower + 1}" for follower in followers)], rows)
