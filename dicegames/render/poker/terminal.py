"""Dice Poker on a terminal: the same lines, with the payout table and the dice drawn."""

from collections.abc import Sequence

from rich.panel import Panel
from rich.text import Text

from dicegames.engine.game import has_person
from dicegames.engine.poker import STAKE, Poker, PokerEvent, PokerStep
from dicegames.render.blocks import Table
from dicegames.render.poker.views import PokerTranscript, poker_lines
from dicegames.render.report import show_table
from dicegames.render.screen.dice_art import hand_dice
from dicegames.render.words import poker_move


class PokerOnTerminal(PokerTranscript):
    last_hand = ""

    def show(self, event: PokerEvent, state: Poker) -> None:
        terminal = self.stream.rich
        if event.event == "start":
            self.welcome(state)
        for kind, text in poker_lines(event, state):
            match kind:
                case "pays":
                    pass  # the table has told them
                case "round":
                    terminal.show("", Text(text, "bold"))
                case "dice":
                    self.show_hand(state, getattr(event, "indexes", ()), text)
                case "payout" if event.event == "payout":
                    self.stream.live.settle()
                    terminal.say(text, "good" if event.payout > STAKE else "bad")
                case "end":
                    style = "good" if state.bankroll >= state.start.bankroll else "bad"
                    terminal.show(Panel.fit(Text(text, "bold"), border_style=style))
                case _:
                    terminal.say(text)

    def show_hand(self, state: Poker, fresh: Sequence[int], text: str) -> None:
        """A person's dice are rerolled where they lie, with a line above for what they were."""
        terminal = self.stream.rich
        if not has_person(state):
            terminal.lines([*hand_dice(terminal, state.dice, fresh), Text(text)])
            return
        if fresh:
            terminal.say(f"{self.last_hand}: {poker_move(fresh)}", "aside")
        self.stream.live.show(lambda: [*hand_dice(terminal, state.dice, fresh), Text(text)])
        self.last_hand = text

    def recap(self, steps: Sequence[PokerStep]) -> None:
        self.welcome(steps[0][1])
        super().recap(steps)

    def welcome(self, state: Poker) -> None:
        rows = [(hand, f"${payout}") for hand, payout in state.pays.table.items() if payout]
        show_table(self.stream, Table("", ("Hand", "Pays"), rows))
        if has_person(state):
            self.stream.say(
                "Reroll by position (1 3 5, all), or keep faces (keep 4 4). ? hints and q quits.",
                "aside",
            )
