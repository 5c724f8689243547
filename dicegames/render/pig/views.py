"""A game of Pig as plain text, as CSV, and as just the answer."""

from dicegames.engine.pig import Pig, PigEvent
from dicegames.render.data import csv_line
from dicegames.render.pig.lines import Line, pig_lines, turn_opening, welcome
from dicegames.render.screen.streams import Stream

COLUMNS = ("seed", "turn", "name", "rolls", "turn_score", "score")


class PigTranscript:
    def __init__(self, stream: Stream) -> None:
        self.stream = stream
        self.marks = stream.marks

    def show(self, event: PigEvent, game: Pig) -> None:
        for line in pig_lines(event, game, self.marks):
            self.tell(line, game)

    def recap(self, game: Pig) -> None:
        """Set the scene for a resumed game, as it was when the current turn opened."""
        if game.phase != "start":
            for line in (*welcome(game.start), *turn_opening(game, self.marks)):
                self.tell(line, game)

    def tell(self, line: Line, game: Pig) -> None:
        self.stream.line(line.text)


class PigRows:
    def __init__(self, stream: Stream) -> None:
        self.stream = stream
        self.rolls: tuple[int, ...] = ()

    def show(self, event: PigEvent, game: Pig) -> None:
        if event.event == "start":
            self.stream.write(csv_line(COLUMNS))
        elif event.event == "turn":
            name, score = game.start.players[event.player].name, event.scores[event.player]
            row = game.start.seed, game.turns, name, self.rolls, event.turn_score, score
            self.stream.write(csv_line(row, COLUMNS))
        self.rolls = game.rolls


def pig_answer(game: Pig) -> str:
    if game.start.game == "pig-turn":
        return str(game.scores[0] - game.start.scores[0])
    return str(game.turns) if game.start.game == "pig-solo" else game.seat.name
