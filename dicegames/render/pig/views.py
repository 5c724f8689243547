"""A game of Pig as plain text, as CSV, and as just its outcome."""

from collections.abc import Sequence

from dicegames.engine.pig import Pig, PigEvent, PigStep
from dicegames.engine.rules import CLASSIC
from dicegames.engine.text import listed
from dicegames.render.data import csv_rows
from dicegames.render.pig.lines import (
    TranscriptLine,
    match_score,
    pig_lines,
    strategy_for_people,
    turn_opening,
    welcome,
)
from dicegames.render.screen.streams import Stream

COLUMNS = ("seed", "turn", "name", "rolls", "turn_score", "score")


class PigTranscript:
    """A game of Pig and its rematches, printed as plain lines, an event at a time."""

    def __init__(self, stream: Stream) -> None:
        self.stream = stream
        self.punctuation = stream.punctuation
        self.is_rematch = False

    def show(self, event: PigEvent, state: Pig) -> None:
        """Print the lines for an event, given the state after it."""
        lines = pig_lines(event, state, self.punctuation)
        if event.event == "start" and self.is_rematch:  # The rules have been told already.
            self.stream.say(f"\nGame {sum(state.games_won) + 1}", "bold")
            lines = turn_opening(state, self.punctuation)
        for line in lines:
            self.show_line(line, state)
        if event.event == "end":
            self.is_rematch = True  # if there is another game

    def recap(self, steps: Sequence[PigStep]) -> None:
        """Remind the player of a resumed game: who plays, the scores, and this turn's rolls."""
        _, last_state = steps[-1]
        rolls_this_turn = len(last_state.rolls) // last_state.rules.dice
        first_roll = len(steps) - rolls_this_turn
        _, before_turn = steps[first_roll - 1]
        for line in (*welcome(before_turn), *turn_opening(before_turn, self.punctuation)):
            self.show_line(line, before_turn)
        for event, state in steps[first_roll:]:
            self.show(event, state)

    def sum_up(self, state: Pig) -> None:
        """Give the score of the match, before a rematch is offered."""
        self.stream.say(match_score(state), "bold")

    def break_off(self, state: Pig) -> None:
        """Say nothing to someone who quits, since the scores are still in sight."""

    def show_line(self, line: TranscriptLine, state: Pig) -> None:
        """Print one line. A subclass may use the state to draw more."""
        self.stream.line(line.text)


def pig_csv(before: Pig, event: PigEvent, state: Pig) -> str:
    """Return the CSV for an event: the header at the start, a row for a turn, or nothing."""
    if event.event == "start":
        return csv_rows(COLUMNS, [])
    if event.event != "turn":
        return ""
    score = event.scores[event.player]
    row = (state.start.seed, state.turns, before.seat.name, before.rolls, event.turn_score, score)
    return csv_rows(COLUMNS, [row], header=False)


def pig_outcome(state: Pig) -> str:
    """Return what --quiet prints: a single turn's points, a lone player's turns, or the winner."""
    if state.start.one_turn:
        gain = state.scores[0] - state.start.scores[0]
        return str(max(0, gain))  # a turn that wipes the score out is worth 0
    if len(state.scores) == 1:
        return str(state.turns)
    return state.seat.name


def rival_names(state: Pig, seat: int) -> list[str]:
    """Return the other seats as a player names them: people by name, and computers by level."""
    return [
        rival.name if rival.is_person else strategy_for_people(rival.strategy, state.rules)
        for index, rival in enumerate(state.start.seats)
        if index != seat
    ]


def pig_summary(state: Pig) -> str:
    """Return a game in a few words, such as "Pig against hard, 54 to 61"."""
    rivals = rival_names(state, 0)
    against = f" against {listed(rivals)}" if rivals else ""
    rules = "" if state.rules is CLASSIC else f" ({state.rules.name})"
    scores = " to ".join(map(str, state.scores))
    return f"Pig{rules}{against}, {scores}"
