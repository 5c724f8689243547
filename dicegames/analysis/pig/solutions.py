"""Each solution by the method that its rules allow, worked out once."""

from functools import cache, lru_cache

from dicegames.analysis.arrays import Array
from dicegames.analysis.pig.diagonals import wins_by_diagonal
from dicegames.analysis.pig.grid import best_duels
from dicegames.analysis.pig.solitaire import Solitaire
from dicegames.analysis.pig.solver import Duel
from dicegames.engine.position import Position
from dicegames.engine.rules import Rules

solitaire = lru_cache(maxsize=4)(Solitaire)


@cache
def rival_wins(rules: Rules, goal: int) -> list[Array]:
    """Solve Pig for two. Return each seat's `Duel.rival_wins`.

    They take long to find, but under a megabyte even at the highest goal, so all are kept.
    """
    if rules.needs_grid:
        return [duel.rival_wins for duel in best_duels(rules, goal)]
    return [wins_by_diagonal(rules, goal)] * 2


@lru_cache(maxsize=8)
def duels(rules: Rules, goal: int) -> list[Duel]:
    """Return perfect play for the seat that opens a round, and for the one that closes it.

    A `Duel` is quick to make again, and gathers many megabytes as it is asked, so few are kept.
    """
    opener, closer = rival_wins(rules, goal)
    if rules.needs_grid:
        return [Duel(rules, opener, last=not rules.equal_turns), Duel(rules, closer)]
    return [Duel(rules, opener)] * 2


def duel_at(position: Position) -> Duel:
    return duels(position.rules, position.goal)[position.last]
