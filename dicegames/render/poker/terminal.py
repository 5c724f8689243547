"""Dice Poker on a terminal: the same lines, with the payout table and the dice drawn."""

from collections.abc import Sequence

from rich.panel import Panel
from rich.text import Text

from dicegames.engine.game import has_person
from dicegames.engine.hands import PAYOUTS
from dicegames.engine.poker import STAKE, Poker, PokerEvent, PokerStep
from dicegames.render.blocks import Table
from dicegames.render.poker.views import PokerTranscript, poker_lines
from dicegames.render.report import show_table
from dicegames.render.screen.dice_art import draw_hand


class PokerOnTerminal(PokerTranscript):
    def show(self, event: PokerEvent, state: Poker) -> None:
        terminal = self.stream.rich
        if event.event == "start":
            self.welcome(state)
        for kind, text in poker_lines(event, state):
            match kind:
                case "round":
                    terminal.show("", Text(text, "bold"))
                case "dice":
                    draw_hand(terminal, state.dice, getattr(event, "indexes", ()))
                    terminal.say(text)
                case "payout" if event.event == "payout":
                    terminal.say(text, "good" if event.payout > STAKE else "bad")
                case "end":
                    style = "good" if state.bankroll >= state.start.bankroll else "bad"
                    terminal.show(Panel.fit(Text(text, "bold"), border_style=style))
                case _:
                    terminal.say(text)

    def recap(self, steps: Sequence[PokerStep]) -> None:
        self.welcome(steps[0][1])
        super().recap(steps)

    def welcome(self, state: Poker) -> None:
        rows = [(hand, f"${payout}") for hand, payout in PAYOUTS.items() if payout]
        show_table(self.stream, Table("", ("Hand", "Pays"), rows))
        if has_person(state):
            self.stream.say(
                "Reroll by position, as in 1 3 5, or all. ? hints and q quits.", "aside"
            )
