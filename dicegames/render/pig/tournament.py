"""A tournament of Pig strategies, in words and as data."""

from collections.abc import Iterator, Sequence

from dicegames.analysis.pig.tournament import Tournament
from dicegames.render.blocks import Block, Table
from dicegames.render.data import Result, csv_table
from dicegames.render.words import points


def tournament_result(tournament: Tournament, width: int) -> Result:
    pairings = [pairing._asdict() for pairing in tournament.pairings]
    ranking = [
        standing._asdict() | {"leaks": [leak._asdict() for leak in standing.leaks]}
        for standing in tournament.ranking
    ]
    record = {"pairings": pairings, "ranking": ranking, "goal": tournament.goal}
    names = "\n".join(standing.strategy for standing in tournament.ranking)
    return Result(tournament_report(tournament, width), record, csv_table(pairings), names)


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
        where = ("Strategy", "Score", "Opponent", "Turn total")
        columns = (*where, "Better", "Points lost", "Per game")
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
