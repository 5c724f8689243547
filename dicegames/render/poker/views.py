"""A game of Dice Poker as plain text, as CSV, and as just its outcome."""

from collections.abc import Iterator, Sequence

from dicegames.engine.pays import Pays
from dicegames.engine.poker import STAKE, Poker, PokerEvent, PokerStep
from dicegames.render.data import csv_rows
from dicegames.render.screen.streams import Stream
from dicegames.render.words import counted, positions, spaced

COLUMNS = ("seed", "round", "dice", "hand", "payout", "bankroll")


def poker_lines(event: PokerEvent, state: Poker) -> Iterator[tuple[str, str]]:
    """The kind and words of each line about an event, given the state after it."""
    if event.event == "start" and state.pays.changes:
        yield "pays", rules(state.pays)
    if event.event == "deal":
        yield "round", f"Round {event.round}: ${event.bankroll} after the ${STAKE} stake"
    if event.event == "reroll" and not state.has_person:  # a person's answer says it already
        yield "choice", f"Rerolling positions: {positions(event.indexes)}"
    if state.phase == "hand":
        yield "dice", f"Dice: {spaced(state.dice)} ({state.pays.score(state.dice)[0]})"
    elif event.event == "payout":
        yield "payout", f"{event.hand} pays ${event.payout}"
        yield "money", f"Money: ${event.bankroll}"
    elif event.event == "end":
        yield "end", f"You leave with ${event.bankroll} after {counted(event.rounds, 'round')}."


class PokerTranscript:
    def __init__(self, stream: Stream) -> None:
        self.stream = stream

    def show(self, event: PokerEvent, state: Poker) -> None:
        for _, text in poker_lines(event, state):
            self.stream.line(text)

    def recap(self, steps: Sequence[PokerStep]) -> None:
        """Retell the round in progress, whose own first line sets the scene."""
        _, last = steps[-1]
        for event, state in steps:
            if state.round == last.round and state.dice and not last.over:
                self.show(event, state)


def poker_csv(before: Poker, event: PokerEvent, state: Poker) -> str:
    if event.event != "payout":
        return csv_rows(COLUMNS, [], header=event.event == "start")
    row = state.start.seed, state.round, state.dice, event.hand, event.payout, event.bankroll
    return csv_rows(COLUMNS, [row], header=False)


def poker_outcome(state: Poker) -> str:
    return str(state.bankroll)


def rules(pays: Pays) -> str:
    paid = (
        ", ".join(f"{hand} ${payout}" for hand, payout in pays.table.items() if payout) or "nothing"
    )
    return f"A round costs ${STAKE}. Reroll any of the dice, up to twice, and be paid: {paid}."


def move_by_faces(dice: Sequence[int], indexes: Sequence[int]) -> str:
    """The move that rerolls these indexes: "keep 4 4", "reroll all" or "stand"."""
    if not indexes:
        return "stand"
    kept = sorted(face for index, face in enumerate(dice) if index not in indexes)
    return f"keep {spaced(kept)}" if kept else "reroll all"


def poker_summary(state: Poker) -> str:
    house = f" ({state.pays.typed})" if state.pays.changes else ""
    return f"Dice Poker{house}, ${state.bankroll} after {counted(state.round, 'round')}"
