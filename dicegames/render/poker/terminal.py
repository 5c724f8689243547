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
    hand = []
    for index, face in enumerate(dice):
        if index in rerolled:
            hand.append(Die(face, style="accent", caption=f" {index + 1}*"))
        else:
            hand.append(Die(face, caption=f"{index + 1}"))
    return draw_dice(terminal, hand, size_to_fit(terminal, len(hand)))


def pay_table(pays: Pays) -> Table:
    """Return a table of the hands that pay anything."""
    rows = [(hand, f"${payout}") for hand, payout in pays.table.items() if payout]
    return Table("", ("Hand", "Pays"), rows)


class PokerOnTerminal(PokerTranscript):
    """A transcript of Dice Poker with colours and drawn dice.

    An `interactive` game rerolls the dice where they lie. One that is watched draws every hand.
    """

    def __init__(self, stream: Stream, interactive: bool) -> None:
        super().__init__(stream)
        self.terminal = stream.terminal
        self.live = stream.live
        self.interactive = interactive
        self.dice: Sequence[int] = ()  # those on show
        self.hand_line = ""  # the transcript's line for them

    def show(self, event: PokerEvent, state: Poker) -> None:
        """Show each line for an event in the style of its kind."""
        if event.event == "start":
            self.welcome(state)
        for kind, text in poker_lines(event, state):
            match kind:
                case "pays":
                    pass  # the pay table has said this already
                case "round":
                    self.terminal.show("", Text(text, "bold"))
                case "dice":
                    rerolled = event.indexes if event.event == "reroll" else ()
                    self.show_hand(state, rerolled, text)
                case "payout" if event.event == "payout":
                    self.live.settle()
                    self.terminal.say(text, "good" if event.payout > STAKE else "bad")
                case "end":
                    style = "good" if state.bankroll >= state.start.bankroll else "bad"
                    self.terminal.show(Panel.fit(Text(text, "bold"), border_style=style))
                case _:
                    self.terminal.say(text)

    def show_hand(self, state: Poker, rerolled: Sequence[int], hand_line: str) -> None:
        """Draw the dice above their line, and mark those at the `rerolled` indexes."""

        def scene() -> list[Text]:
            return [*draw_hand(self.terminal, state.dice, rerolled), Text(hand_line)]

        if not self.interactive:
            self.terminal.show(*scene())
            return
        if rerolled:  # the old dice give way to a line that says what they were
            old_hand = Text(f"{self.hand_line}. You {move_by_faces(self.dice, rerolled)}.", "aside")
            self.live.scene = lambda: [old_hand]
            self.live.settle()
        self.live.show(scene)
        self.dice = state.dice
        self.hand_line = hand_line

    def recap(self, steps: Sequence[PokerStep]) -> None:
        """Show the pay table again, and retell the round in progress."""
        _, first_state = steps[0]
        self.welcome(first_state)
        super().recap(steps)

    def welcome(self, state: Poker) -> None:
        """Show the pay table and, in an interactive game, the keys."""
        show_table(self.stream, pay_table(state.pays))
        if self.interactive:
            self.stream.say(KEYS, "aside")
