"""A player's wins at Pig, in all and against each opponent."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import fsum

from dicegames.engine.text import listed
from dicegames.render.blocks import Table
from dicegames.render.words import counted
from dicegames.training.summary import GameSummary, reviewed

LONGEST_BREAKDOWN = 100  # characters; a longer list of opponents is left to `stats --details`
MIN_GAMES_FOR_LUCK = 2  # luck is known only for `reviewed` games, and fewer say too little


def record_sentences(games: Sequence[GameSummary]) -> str:
    """Return how many games the player won, and how many they would have with average luck."""
    games = finished(games)
    if not games:
        return "You have not finished a game against anyone yet."
    record = f"You have won {wins(games)} of {counted(len(games), 'game')}{breakdown(games)}."
    if len(reviewed(games)) < MIN_GAMES_FOR_LUCK:
        return record
    return f"{record} With average luck you would have won about {wins_without_luck(games):z.0f}."


def breakdown(games: Sequence[GameSummary]) -> str:
    """Return the end of a sentence that says whom the wins were against, or "" if it is long."""
    groups = by_opponent(games)
    if len(groups) == 1:
        text = f" against {games[0].opponent_for_people}"
    else:
        records = [
            f"{wins(group)} of {len(group)} against {name}" for name, group in groups.items()
        ]
        text = f": {listed(records)}"
    return text if len(text) <= LONGEST_BREAKDOWN else ""


def record_report(games: Sequence[GameSummary]) -> Iterator[Table]:
    """Yield a table of the wins against each opponent, unless no game was finished."""
    games = finished(games)
    rows = [record_row(opponent, group) for opponent, group in by_opponent(games).items()]
    if len(rows) > 1:
        rows.append(record_row("All", games))
    if rows:
        yield Table("Your record", ("Against", "Games", "Won", "Won with average luck"), rows)


def finished(games: Sequence[GameSummary]) -> list[GameSummary]:
    """Return the games that were against somebody, and were played to the end."""
    return [game for game in games if game.won is not None]


def wins(games: Sequence[GameSummary]) -> int:
    """Return how many of the games the player won."""
    return len([game for game in games if game.won])


def wins_without_luck(games: Sequence[GameSummary]) -> float:
    """Return the wins to expect from the same play with average dice, kept from 0 to `len(games)`.

    A game's luck is what its dice added to the chance to win, so it is measured in wins.
    """
    luck = fsum(game.luck for game in games)
    return min(max(wins(games) - luck, 0), len(games))


def by_opponent(games: Sequence[GameSummary]) -> dict[str, list[GameSummary]]:
    """Return the games against each opponent, most played first."""
    groups = defaultdict(list)
    for game in games:
        groups[game.opponent_for_people].append(game)
    opponents = sorted(groups, key=lambda opponent: len(groups[opponent]), reverse=True)
    return {opponent: groups[opponent] for opponent in opponents}


def record_row(opponent: str, games: Sequence[GameSummary]) -> list[str]:
    """Return the table's row for the games against one opponent."""
    without_luck = f"{wins_without_luck(games):z.1f}" if reviewed(games) else ""
    return [opponent, str(len(games)), str(wins(games)), without_luck]
