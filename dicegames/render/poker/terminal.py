"""Dice Poker on a terminal: the same lines, with the pay table and the dice drawn."""

from collections.abc import Collection, Sequence

from rich.panel import Panel
from rich.text import Text

from dicegames.engine.pays import Pays
from dicegames.engine.poker import STAKE, Poker, PokerEvent, PokerStep
from dicegames.render.blocks import Table
from dicegames.render.poker.views import PokerTranscript, move_by_faces, poker_lines
from dicegames.render.report import show_table
from dicegames.render.screen.dice_art import Die, draw_dice, size_to_fit
from dicegames.render.screen.streams import Stream
from dicegames.render.screen.terminal import Terminal

KEYS = (
    "To reroll dice, type the numbers under them, such as 1 3 5, or all. Or name the faces to "
    "keep, such as keep 4 4. Press Enter to stand, ? for a hint and q to quit."
)


def draw_hand(terminal: Terminal, dice: Sequence[int], rerolled: Collection[int]) -> list[Text]:
    """Draw five dice above their positions, and mark those at the `rerolled` indexes."""
    hand = [
        Die(face, "accent", f" {index + 1}*")
        if index in rerolled
        else Die(face, "", f"{index + 1}")
        for index, face in enumerate(dice)
    ]
    return draw_dice(terminal, hand, size_to_fit(terminal, len(hand)))


def pay_table(pays: Pays) -> Table:
    rows = [(hand, f"${payout}") for hand, payout in pays.table.items() if payout]
    return Table("", ("Hand", "Pays"), rows)


class PokerOnTerminal(PokerTranscript):
    """An `interactive` game rerolls the dice where they lie. A watched one draws every hand."""

    def __init__(self, stream: Stream, interactive: bool) -> None:
        super().__init__(stream)
        self.terminal = stream.rich
        self.live = stream.live
        self.interactive = interactive
        self.hand_line = ""  # of the dice on show
        self.dice: Sequence[int] = ()

    def show(self, event: PokerEvent, state: Poker) -> None:
        if event.event == "start":
            self.welcome(state)
        for kind, text in poker_lines(event, state):
            match kind:
                case "pays":
                    pass  # the table has told them
                case "round":
                    self.terminal.show("", Text(text, "bold"))
                case "dice":
                    self.show_hand(state, event.indexes if event.event == "reroll" else (), text)
                case "payout" if event.event == "payout":
                    self.live.settle()
                    self.terminal.say(text, "good" if event.payout > STAKE else "bad")
                case "end":
                    style = "good" if state.bankroll >= state.start.bankroll else "bad"
                    self.terminal.show(Panel.fit(Text(text, "bold"), border_style=style))
                case _:
                    self.terminal.say(text)

    def show_hand(self, state: Poker, rerolled: Sequence[int], hand_line: str) -> None:
        def scene() -> list[Text]:
            return [*draw_hand(self.terminal, state.dice, rerolled), Text(hand_line)]

        if not self.interactive:
            self.terminal.show(*scene())
            return
        if rerolled:  # the old dice give way to a line that says what they were
            record = Text(f"{self.hand_line}. You {move_by_faces(self.dice, rerolled)}.", "aside")
            self.live.scene = lambda: [record]
            self.live.settle()
        self.live.show(scene)
        self.hand_line, self.dice = hand_line, state.dice

    def recap(self, steps: Sequence[PokerStep]) -> None:
        self.welcome(steps[0][1])
        super().recap(steps)

    def welcome(self, state: Poker) -> None:
        show_table(self.stream, pay_table(state.pays))
        if self.interactive:
            self.stream.say(KEYS, "aside")
