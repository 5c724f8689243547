"""Perfect play at Pig, solved by the quickest method that its rules allow, and cached."""

from functools import cache, lru_cache

from dicegames.analysis.arrays import Array
from dicegames.analysis.pig.diagonals import wins_by_diagonal
from dicegames.analysis.pig.grid import best_duels
from dicegames.analysis.pig.solitaire import Solitaire
from dicegames.analysis.pig.solver import Duel
from dicegames.engine.position import Position
from dicegames.engine.rules import Rules


@lru_cache(maxsize=4)
def solitaire(rules: Rules, goal: int) -> Solitaire:
    """Return perfect play for a player who is alone."""
    return Solitaire(rules, goal)


@cache
def rival_wins(rules: Rules, goal: int) -> list[Array]:
    """Solve Pig for two. For each seat, return its opponent's chance to win as their turn starts.

    Each array is indexed [their score, the seat's score]. The arrays are slow to find, but fill
    under a megabyte even at the highest goal, so all are kept.
    """
    if rules.needs_grid:  # scores can fall or the seats differ, so the quick solver won't do
        return [duel.rival_wins for duel in best_duels(rules, goal)]
    wins = wins_by_diagonal(rules, goal)
    return [wins, wins]


@lru_cache(maxsize=8)
def duels(rules: Rules, goal: int) -> list[Duel]:
    """Return perfect play for the seat that opens a round, and for the one that closes it.

    A `Duel` is quick to make again, and its own cache grows to many megabytes, so few are kept.
    Under equal turns the opener isn't `last`: the closer gets a turn after the goal is banked.
    """
    against_opener, against_closer = rival_wins(rules, goal)
    opener = Duel(rules, against_opener, last=not rules.equal_turns)
    if rules.needs_grid:
        return [opener, Duel(rules, against_closer)]
    return [opener, opener]  # the seats play alike, so they can share one cache


def duel_at(position: Position) -> Duel:
    """Return perfect play for the player at a position of a game for two."""
    opener, closer = duels(position.rules, position.goal)
    return closer if position.last else opener
