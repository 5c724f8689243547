"""Each solution by the method that its rules allow, worked out once."""

from functools import lru_cache

from dicegames.analysis.pig.grid import best_duels
from dicegames.analysis.pig.solver import Duel, Solitaire, wins_by_diagonal
from dicegames.engine.position import Position
from dicegames.engine.rules import Rules

solitaire = lru_cache(maxsize=4)(Solitaire)


@lru_cache(maxsize=8)
def duels(rules: Rules, goal: int) -> list[Duel]:
    """For the seat that opens a round, and the one that closes it."""
    if rules.needs_grid:
        return best_duels(rules, goal)
    return [Duel(rules, wins_by_diagonal(rules, goal))] * 2


def duel_at(position: Position) -> Duel:
    return duels(position.rules, position.goal)[position.last]
