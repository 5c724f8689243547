"""A game of Dice Poker as plain text, as CSV, and as just its outcome."""

from collections.abc import Collection, Iterator, Sequence

from dicegames.engine.pays import Pays
from dicegames.engine.poker import STAKE, Poker, PokerEvent, PokerStep
from dicegames.render.data import csv_rows
from dicegames.render.screen.streams import Stream
from dicegames.render.words import counted, positions, spaced

COLUMNS = ("seed", "round", "dice", "hand", "payout", "bankroll")


def poker_lines(event: PokerEvent, state: Poker) -> Iterator[tuple[str, str]]:
    """Yield the kind and the text of each line about an event, given the state after it."""
    if event.event == "start" and state.pays.changes:
        yield "pays", rules(state.pays)
    if event.event == "deal":
        yield "round", f"Round {event.round}: ${event.bankroll} after the ${STAKE} stake"
    if event.event == "reroll" and not state.has_person:  # a person's answer says it already
        yield "choice", f"Rerolling positions: {positions(event.indexes)}"
    if state.phase == "hand":
        hand, _ = state.pays.score(state.dice)
        yield "dice", f"Dice: {spaced(state.dice)} ({hand})"
    elif event.event == "payout":
        yield "payout", f"{event.hand} pays ${event.payout}"
        yield "money", f"Money: ${event.bankroll}"
    elif event.event == "end":
        yield "end", f"You leave with ${event.bankroll} after {counted(event.rounds, 'round')}."


def out_of_money(state: Poker) -> str:
    """Return why the game is over, for a person at a terminal."""
    return f"You are out of money: ${state.bankroll} can't pay the ${STAKE} stake."


class PokerTranscript:
    """A game of Dice Poker that is printed as plain lines, an event at a time."""

    def __init__(self, stream: Stream) -> None:
        self.stream = stream

    def show(self, event: PokerEvent, state: Poker) -> None:
        """Print the lines for an event, given the state after it."""
        for kind, text in poker_lines(event, state):
            if kind == "end" and state.is_broke and self.stream.is_terminal:
                self.stream.line(out_of_money(state))
            self.stream.line(text)

    def sum_up(self, state: Poker) -> None:
        """Add nothing before a new game is offered, since the farewell has just been said."""

    def recap(self, steps: Sequence[PokerStep]) -> None:
        """Remind the player of a resumed game, by retelling its latest round from the deal."""
        _, last_state = steps[-1]
        if last_state.over:
            return
        for event, state in steps:
            if state.round == last_state.round and state.dice:
                self.show(event, state)

    def break_off(self, state: Poker) -> None:
        """Add no plain line for someone who quits in the middle of a hand."""


def poker_csv(before: Poker, event: PokerEvent, state: Poker) -> str:
    """Return the CSV for an event: the header at the start, a row for a payout, or nothing.

    The state `before` the event is there only to match Pig's function.
    """
    if event.event == "start":
        return csv_rows(COLUMNS, [])
    if event.event != "payout":
        return ""
    row = (state.start.seed, state.round, state.dice, event.hand, event.payout, event.bankroll)
    return csv_rows(COLUMNS, [row], header=False)


def poker_outcome(state: Poker) -> str:
    """Return what --quiet prints, which is the money left."""
    return str(state.bankroll)


def rules(pays: Pays) -> str:
    """Return the rules in two sentences, with what each hand pays."""
    payouts = [f"{hand} ${payout}" for hand, payout in pays.table.items() if payout]
    paid = ", ".join(payouts) if payouts else "nothing"
    return f"A round costs ${STAKE}. Reroll any of the dice, up to twice, and be paid: {paid}."


def move_by_faces(dice: Sequence[int], indexes: Collection[int]) -> str:
    """Return the move that rerolls these indexes: "keep 4 4", "reroll all" or "stand"."""
    if not indexes:
        return "stand"
    kept = sorted(face for index, face in enumerate(dice) if index not in indexes)
    return f"keep {spaced(kept)}" if kept else "reroll all"


def poker_summary(state: Poker) -> str:
    """Return a game in a few words, such as "Dice Poker, $85 after 3 rounds"."""
    pays = f" ({state.pays.typed})" if state.pays.changes else ""
    return f"Dice Poker{pays}, ${state.bankroll} after {counted(state.round, 'round')}"
