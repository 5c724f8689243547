"""Which views show a game, for each format."""

from typing import Any, Protocol

from dicegames.engine.pig import Pig
from dicegames.engine.poker import Poker
from dicegames.render.data import Format
from dicegames.render.pig.views import PigRows, PigTranscript, pig_answer
from dicegames.render.poker.views import PokerRows, PokerTranscript
from dicegames.render.screen.streams import Stream


class View(Protocol):
    def show(self, event: Any, game: Any) -> None:
        """Show an event, given the game after it."""


class Transcript(View, Protocol):
    def recap(self, game: Any) -> None: ...


class Events:
    def __init__(self, stream: Stream) -> None:
        from dicegames.saves.records import line_of

        self.stream, self.line_of = stream, line_of

    def show(self, event: Any, game: Pig | Poker) -> None:
        self.stream.line(self.line_of(event))


def transcript(game: Pig | Poker, stream: Stream) -> Transcript:
    if not stream.terminal:
        return PigTranscript(stream) if isinstance(game, Pig) else PokerTranscript(stream)
    from dicegames.render.pig.terminal import PigTable
    from dicegames.render.poker.terminal import PokerTable

    return PigTable(stream) if isinstance(game, Pig) else PokerTable(stream)


def data_views(game: Pig | Poker, stream: Stream, output: Format) -> list[View]:
    if output == "csv":
        return [PigRows(stream) if isinstance(game, Pig) else PokerRows(stream)]
    return [Events(stream)] if output == "json" else []


def answer(game: Pig | Poker) -> str:
    """What `-q` prints of a game that is over."""
    return pig_answer(game) if isinstance(game, Pig) else str(game.bankroll)
