"""A game of Pig as plain text, as CSV, and as just its outcome."""

from collections.abc import Sequence

from dicegames.engine.pig import Pig, PigEvent, PigStep
from dicegames.engine.rules import CLASSIC
from dicegames.engine.text import listed
from dicegames.render.data import csv_rows
from dicegames.render.pig.lines import (
    TranscriptLine,
    pig_lines,
    strategy_for_people,
    turn_opening,
    welcome,
)
from dicegames.render.screen.streams import Stream

COLUMNS = ("seed", "turn", "name", "rolls", "turn_score", "score")


class PigTranscript:
    def __init__(self, stream: Stream) -> None:
        self.stream = stream
        self.marks = stream.marks

    def show(self, event: PigEvent, state: Pig) -> None:
        for line in pig_lines(event, state, self.marks):
            self.tell(line, state)

    def recap(self, steps: Sequence[PigStep]) -> None:
        """Set the scene as it was when the turn in progress opened, and retell its rolls."""
        _, last = steps[-1]
        (_, scene), *rolls = steps[-1 - len(last.rolls) // last.rules.dice :]
        for line in (*welcome(scene), *turn_opening(scene, self.marks)):
            self.tell(line, scene)
        for roll in rolls:
            self.show(*roll)

    def tell(self, line: TranscriptLine, state: Pig) -> None:
        self.stream.line(line.text)


def pig_csv(before: Pig, event: PigEvent, state: Pig) -> str:
    if event.event != "turn":
        return csv_rows(COLUMNS, [], header=event.event == "start")
    name, score = before.seat.name, event.scores[event.player]
    row = state.start.seed, state.turns, name, before.rolls, event.turn_score, score
    return csv_rows(COLUMNS, [row], header=False)


def pig_outcome(state: Pig) -> str:
    if state.start.one_turn:
        return str(max(0, state.scores[0] - state.start.scores[0]))
    return state.seat.name if state.scores[1:] else str(state.turns)


def rival_names(state: Pig, seat: int) -> list[str]:
    """The other seats as a player would name them: people by name, and computers by level."""
    return [
        rival.name if rival.is_person else strategy_for_people(rival.strategy, state.rules)
        for number, rival in enumerate(state.start.seats)
        if number != seat
    ]


def pig_summary(state: Pig) -> str:
    rivals = rival_names(state, 0)
    against = f" against {listed(rivals)}" if rivals else ""
    house = "" if state.rules is CLASSIC else f" ({state.rules.name})"
    return f"Pig{house}{against}, {' to '.join(map(str, state.scores))}"
