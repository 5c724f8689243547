"""A game of Dice Poker as plain text and as CSV."""

from collections.abc import Iterator

from dicegames.engine.hands import score_hand
from dicegames.engine.poker import STAKE, Poker, PokerEvent
from dicegames.render.data import csv_line
from dicegames.render.screen.streams import Stream
from dicegames.render.words import counted, positions, spaced

COLUMNS = ("seed", "round", "dice", "hand", "payout", "bankroll")


def poker_lines(event: PokerEvent, game: Poker) -> Iterator[tuple[str, str]]:
    """The kind and words of each line about an event, given the game after it."""
    if event.event == "deal":
        yield "round", f"Round {event.round}: ${event.bankroll} after the ${STAKE} stake"
    if event.event == "reroll" and not game.has_person:  # a person's answer says it already
        yield "choice", f"Rerolling positions: {positions(event.indexes)}"
    if game.phase == "hand":
        yield "dice", f"Dice: {spaced(game.dice)} ({score_hand(game.dice)[0]})"
    elif event.event == "payout":
        yield "payout", f"{event.hand} pays ${event.payout}"
        yield "money", f"Money: ${event.bankroll}"
    elif event.event == "end":
        yield "end", f"You leave with ${event.bankroll} after {counted(event.rounds, 'round')}."


class PokerTranscript:
    def __init__(self, stream: Stream) -> None:
        self.stream = stream

    def show(self, event: PokerEvent, game: Poker) -> None:
        for _, text in poker_lines(event, game):
            self.stream.line(text)

    def recap(self, game: Poker) -> None:
        """Set the scene for a resumed game. A round's own first line is enough."""


class PokerRows:
    def __init__(self, stream: Stream) -> None:
        self.stream = stream

    def show(self, event: PokerEvent, game: Poker) -> None:
        if event.event == "start":
            self.stream.write(csv_line(COLUMNS))
        elif event.event == "payout":
            row = game.start.seed, game.round, game.dice, event.hand, event.payout, event.bankroll
            self.stream.write(csv_line(row, COLUMNS))
