"""A player's wins at Pig, in all and against each opponent."""

from collections import defaultdict
from collections.abc import Sequence
from math import fsum

from dicegames.training.summary import GameSummary, reviewed


def finished(games: Sequence[GameSummary]) -> list[GameSummary]:
    return [game for game in games if game.won is not None]


def wins(games: Sequence[GameSummary]) -> int:
    return len([game for game in games if game.won])


def wins_without_luck(games: Sequence[GameSummary]) -> float:
    """The wins less the luck in them, kept within what is possible."""
    return min(max(wins(games) - fsum(game.luck for game in games), 0), len(games))


def by_opponent(games: Sequence[GameSummary]) -> dict[str, list[GameSummary]]:
    """The games against each opponent, most played first."""
    groups = defaultdict(list)
    for game in games:
        groups[game.opponent_for_people].append(game)
    return dict(sorted(groups.items(), key=lambda group: -len(group[1])))


def record_row(opponent: str, games: Sequence[GameSummary]) -> list[str]:
    without_luck = f"{wins_without_luck(games):z.1f}" if reviewed(games) else ""
    return [opponent, str(len(games)), str(wins(games)), without_luck]
