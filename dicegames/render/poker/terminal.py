"""Dice Poker on a terminal: the same lines, with the payout table and the dice drawn."""

from rich.panel import Panel
from rich.text import Text

from dicegames.engine.hands import PAYOUTS
from dicegames.engine.poker import STAKE, Poker, PokerEvent
from dicegames.render.poker.views import PokerTranscript, poker_lines
from dicegames.render.report import Table, show_table
from dicegames.render.screen.dice_art import draw_hand


class PokerTable(PokerTranscript):
    def show(self, event: PokerEvent, game: Poker) -> None:
        terminal = self.stream.rich
        if event.event == "start":
            self.recap(game)
        for kind, text in poker_lines(event, game):
            match kind:
                case "round":
                    terminal.show("", Text(text, "bold"))
                case "dice":
                    draw_hand(terminal, game.dice, getattr(event, "indexes", ()))
                    terminal.say(text)
                case "payout" if event.event == "payout":
                    terminal.say(text, "good" if event.payout > STAKE else "bad")
                case "end":
                    style = "good" if game.bankroll >= game.start.bankroll else "bad"
                    terminal.show(Panel.fit(Text(text, "bold"), border_style=style))
                case _:
                    terminal.say(text)

    def recap(self, game: Poker) -> None:
        rows = [(hand, f"${payout}") for hand, payout in PAYOUTS.items() if payout]
        show_table(self.stream, Table("", ("Hand", "Pays"), rows))
        if game.has_person:
            self.stream.say(
                "Reroll by position, as in 1 3 5, or all. ? hints and q quits.", "aside"
            )
