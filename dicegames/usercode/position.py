"""The position that a user's own Pig strategy is given, which is `dicegames.Position`.

Users' strategies unpack it into exactly four numbers. So the engine's other two fields, `rules`
and `last`, are plain attributes here.
"""

from typing import NamedTuple

from dicegames.engine import position as engine
from dicegames.engine.rules import CLASSIC, Rules


class Position(NamedTuple):
    """All that a strategy may know. `opponent` is the best other score, and 0 when alone."""

    score: int
    opponent: int
    turn_score: int
    goal: int

    @property
    def rules(self) -> Rules:
        return CLASSIC

    @property
    def last(self) -> bool:
        """Whether nobody has another turn once this player banks the goal."""
        return True

    @property
    def holding_wins(self) -> bool:
        """Whether holding now wins the game."""
        return self.score + self.turn_score >= self.goal


class HousePosition(Position):
    """A position under other rules than the assignment's."""

    rules = CLASSIC
    last = True

    @property
    def holding_wins(self) -> bool:
        return engine.Position(*self, self.rules, self.last).holding_wins

    def _replace(self, **fields: int) -> Position:  # type: ignore[override]
        """Keep the rules, which a named tuple's own `_replace` knows nothing of."""
        numbers = super()._replace(**fields)
        return position_for_user(engine.Position(*numbers, self.rules, self.last))

    def __eq__(self, other: object) -> bool:
        """Tell the seats and the rules apart, or a strategy's cache would mix up its answers."""
        if isinstance(other, HousePosition) and vars(self) != vars(other):
            return False
        return tuple(self) == other

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = Position.__hash__


def position_for_user(position: engine.Position) -> Position:
    """Return the engine's position in the form that users' strategies expect."""
    numbers = (position.score, position.opponent, position.turn_score, position.goal)
    if position.rules == CLASSIC:
        return Position(*numbers)
    house = HousePosition(*numbers)
    house.rules = position.rules
    house.last = position.last
    return house
