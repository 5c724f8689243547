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
        """The variant of Pig that is being played."""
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

    # These replace the read-only properties, so that each position can be given its own.
    rules = CLASSIC
    last = True

    def _for_engine(self, numbers: Position) -> engine.Position:
        """Return the engine's position with those four numbers, and this one's rules and seat."""
        score, opponent, turn_score, goal = numbers
        return engine.Position(score, opponent, turn_score, goal, self.rules, self.last)

    @property
    def holding_wins(self) -> bool:
        return self._for_engine(self).holding_wins

    def _replace(self, **fields: int) -> Position:  # type: ignore[override]
        """Keep the rules, which a named tuple's own `_replace` knows nothing of."""
        numbers = super()._replace(**fields)
        return position_for_user(self._for_engine(numbers))

    def __eq__(self, other: object) -> bool:
        """Tell the seats and the rules apart, or a strategy's cache would mix up its answers."""
        if isinstance(other, HousePosition) and vars(self) != vars(other):  # `rules` and `last`
            return False
        return tuple(self) == other

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = Position.__hash__  # defining `__eq__` would otherwise take it away


def position_for_user(position: engine.Position) -> Position:
    """Return the engine's position in the form that users' strategies expect."""
    numbers = (position.score, position.opponent, position.turn_score, position.goal)
    if position.rules == CLASSIC:
        return Position(*numbers)
    with_rules = HousePosition(*numbers)
    with_rules.rules = position.rules
    with_rules.last = position.last
    return with_rules
