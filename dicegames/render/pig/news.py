"""What has happened in a game of Pig since each person's last move."""

from typing import NamedTuple

from dicegames.engine.pig import Pig, PigEvent


class PastTurn(NamedTuple):
    """A turn that is over."""

    seat: int
    outcome: str  # such as "banked 22"
    had_choice: bool  # This is False if its first roll pigged out.


class News:
    """The turns of one game so far."""

    def __init__(self) -> None:
        self.turns: list[PastTurn] = []
        self.at_risk = 0  # This turn's points. After a pig-out, these are the points it lost.
        self.is_wiped = False

    def note(self, event: PigEvent, state: Pig) -> None:
        """Take note of an event, given the state after it."""
        if event.event == "start":
            self.turns = []
        elif event.event == "roll":
            self.at_risk = state.turn_score or self.at_risk
            self.is_wiped = state.wiped
        elif event.event == "turn":
            outcome = self.outcome(event.turn_score)
            self.turns.append(PastTurn(event.player, outcome, had_choice=self.at_risk > 0))
            self.at_risk = 0

    def outcome(self, banked: int) -> str:
        """Return how the turn in progress has ended, in words that can follow a player's name."""
        if self.is_wiped:
            return "lost everything"
        return f"banked {banked}" if banked else f"pigged out{self.points_lost()}"

    def points_lost(self) -> str:
        """Return the words that follow a pig-out, such as " (12 lost)"."""
        return f" ({self.at_risk} lost)" if self.at_risk else ""

    def since_last_move(self, seat: int) -> dict[int, str]:
        """Return what each seat has done since this one's last choice, oldest first.

        For example, {1: "banked 22, then pigged out", 0: "pigged out"}.
        """
        outcomes: dict[int, list[str]] = {}
        for turn in self.turns:
            if turn.seat == seat and turn.had_choice:
                outcomes = {}
            else:
                outcomes.setdefault(turn.seat, []).append(turn.outcome)
        return {player: ", then ".join(words) for player, words in outcomes.items()}
