"""What a Pig player knows, and what they may choose."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from dicegames.engine.errors import check_whole
from dicegames.engine.rules import CLASSIC, Rules

Choice = Literal["roll", "hold"]


class Position(NamedTuple):
    """All that a strategy may know. `opponent` is the best other score, and 0 when alone."""

    score: int
    opponent: int
    turn_score: int
    goal: int

    @property
    def holding_wins(self) -> bool:
        return self.score + self.turn_score >= self.goal

    @property
    def rules(self) -> Rules:
        return CLASSIC

    @property
    def last(self) -> bool:
        """Whether nobody plays after this seat banks the goal."""
        return True


class HousePosition(Position):
    """Under other rules. These aren't fields, since users' strategies unpack the four."""

    rules, last = CLASSIC, True

    @property
    def holding_wins(self) -> bool:
        return self.last and self.score + self.turn_score >= max(self.goal, self.opponent + 1)

    def _replace(self, **fields: int) -> Position:  # type: ignore[override]
        """Keep the rules, which a named tuple's own `_replace` knows nothing of."""
        return under(self.rules, super()._replace(**fields), self.last)

    def __eq__(self, other: object) -> bool:
        """Tell the seats and the rules apart, or a strategy's cache would mix up its answers."""
        if isinstance(other, HousePosition) and vars(self) != vars(other):
            return False
        return tuple(self) == other

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = Position.__hash__


def under(rules: Rules, position: Position, last: bool) -> Position:
    """Return the position with its `rules`, and with `last` where the seats differ."""
    if rules is CLASSIC:
        return position
    house = HousePosition(*position)
    house.rules, house.last = rules, last or not rules.equal_turns
    return house


def check_position(position: Position) -> Position:
    """Refuse a position at or past the goal, where there is nothing left to decide."""
    score, opponent, turn_score, goal = position
    score = check_whole("score", score, 0, goal - 1)
    opponent = check_whole("opponent", opponent, 0, goal - 1)
    return Position(
        score, opponent, check_whole("turn score", turn_score, 0, goal - 1 - score), goal
    )


Player = Callable[[Position], str]
