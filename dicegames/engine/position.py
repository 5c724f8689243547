"""What a Pig player knows, and what they may choose."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from dicegames.engine.errors import check_whole
from dicegames.engine.rules import CLASSIC, Rules

Choice = Literal["roll", "hold"]


class Position(NamedTuple):
    """All that a player may know when choosing between rolling and holding."""

    score: int
    opponent: int  # the best of the other scores, or 0 for a player who is alone
    turn_score: int
    goal: int
    rules: Rules = CLASSIC
    last: bool = True  # True if nobody has another turn once this player banks the goal.

    @property
    def numbers(self) -> dict[str, int]:
        """The scores and the goal, by name."""
        return {name: getattr(self, name) for name in ("score", "opponent", "turn_score", "goal")}

    @property
    def holding_wins(self) -> bool:
        """Whether holding now ends the game with this player as its winner."""
        total = self.score + self.turn_score
        return self.last and total >= self.goal and total > self.opponent

    def with_rules(self, rules: Rules, closes_round: bool) -> "Position":
        """Return the same scores under these rules, for a player who may close each round.

        Only with equal turns does that matter. Otherwise reaching the goal always ends the game.
        """
        last = closes_round or not rules.equal_turns
        return Position(self.score, self.opponent, self.turn_score, self.goal, rules, last)


# Whoever chooses for a seat: a strategy, or a person who is asked. It returns a `Choice`.
Player = Callable[[Position], str]


def checked_position(score: int, opponent: int, turn_score: int, goal: int) -> Position:
    """Return a position, unless it is at or past the goal, where there is nothing to decide."""
    score = check_whole("score", score, 0, goal - 1)
    opponent = check_whole("opponent", opponent, 0, goal - 1)
    turn_score = check_whole("turn score", turn_score, 0, goal - 1 - score)
    return Position(score, opponent, turn_score, goal)
