"""Dice Poker on a terminal: the plain transcript's lines, around a drawing of the machine."""

from collections.abc import Sequence

from rich import box
from rich.panel import Panel
from rich.text import Text

from dicegames.engine.pays import HANDS, Pays
from dicegames.engine.poker import STAKE, Payout, Poker, PokerEvent, PokerStep
from dicegames.render.blocks import Table
from dicegames.render.poker.machine import Machine, size_beside_table
from dicegames.render.poker.views import PokerTranscript, move_by_faces, out_of_money, poker_lines
from dicegames.render.report import show_table
from dicegames.render.screen.live import printable_part
from dicegames.render.screen.streams import Stream

KEYS = (
    "To reroll dice, type the numbers under them, such as 1 3 5, or all. Or name the faces to "
    "keep, such as keep 4 4 or keep 6s. Then press Enter. Enter alone stands, ? gives a hint and "
    "q quits."
)
MIN_BIG_WIN = 15  # By the assignment's table, this is four of a kind or better.


def pay_table(pays: Pays) -> Table:
    """Return a table of the hands that pay anything."""
    rows = [(hand, f"${payout}") for hand, payout in pays.table.items() if payout]
    return Table("", ("Hand", "Pays"), rows)


def rank_of(payout: Payout) -> tuple[int, int]:
    """Return a key that is greater for a hand that pays more, or pays the same and ranks higher."""
    return payout.payout, -HANDS.index(payout.hand)


class PokerOnTerminal(PokerTranscript):
    """A transcript of Dice Poker with colours and drawn dice.

    An `interactive` game redraws the whole round in place, so that the money and the coach's words
    stay in view. One that is watched draws every hand.
    """

    def __init__(self, stream: Stream, interactive: bool) -> None:
        super().__init__(stream)
        self.terminal = stream.terminal
        self.live = stream.live
        self.interactive = interactive
        self.machine: Machine | None = None  # This shows the hand in play.
        self.story: list[Text] = []  # These lines tell of the round so far, above the machine.
        # `farewell` shows these records, which cover every game since the program started.
        self.best_hand: Payout | None = None
        self.most_money = 0

    def show(self, event: PokerEvent, state: Poker) -> None:
        """Show each line for an event in the style of its kind."""
        if event.event == "start" and self.machine is None:
            self.welcome(state)
        self.note_records(event)
        for kind, text in poker_lines(event, state):
            match kind:
                case "pays":
                    pass  # the pay table has said this already
                case "round":
                    self.live.settle()
                    self.stream.line("")
                    self.story = [Text(text, "bold")]
                case "dice":
                    rerolled = event.indexes if event.event == "reroll" else ()
                    self.show_hand(Machine(self.terminal, state.dice, state.pays, text, rerolled))
                case "payout" if event.event == "payout":
                    self.show_payout(event, state.pays, text)
                case "end":
                    if state.is_broke:
                        self.terminal.say(out_of_money(state), "bad")
                    self.farewell(text, state)
                case _:
                    self.terminal.say(text)

    def note_records(self, event: PokerEvent) -> None:
        """Keep track of the sitting's best hand, and of the most money held between rounds."""
        if event.event == "deal":
            self.most_money = max(self.most_money, event.bankroll + STAKE)  # before the stake
        if event.event == "payout":
            self.most_money = max(self.most_money, event.bankroll)
            if self.best_hand is None or rank_of(event) > rank_of(self.best_hand):
                self.best_hand = event

    def show_hand(self, machine: Machine) -> None:
        """Draw a new hand. In an interactive game, a reroll takes the place of the old dice."""
        old = self.machine
        self.machine = machine
        if not self.interactive:
            self.terminal.show(*self.story, *map(printable_part, machine()))
            self.story = []
            return
        if old and machine.rerolled:
            move = move_by_faces(old.dice, machine.rerolled)
            self.story += [Text(f"{old.footer}. You {move}.", "aside"), *self.live.comments]
            self.live.comments = []
        machine.story = self.story
        self.live.show(machine)

    def show_payout(self, payout: Payout, pays: Pays, line: str) -> None:
        """Leave the hand on the screen, and say what it pays. A big win gets a banner."""
        is_big = payout.payout >= MIN_BIG_WIN
        if self.machine:
            self.machine.is_big_win = is_big
        self.live.settle()
        if not is_big:
            self.terminal.say(line, "good" if payout.payout > STAKE else "bad")
        elif payout.payout < max(pays.table.values()):
            self.terminal.show(Panel.fit(Text(line, "good"), border_style="good"))
        else:
            banner = Text(f"* * *  J A C K P O T  * * *\n{line}", "good", justify="center")
            self.terminal.show(Panel.fit(banner, box.DOUBLE, border_style="risk", padding=(1, 2)))

    def farewell(self, line: str, state: Poker) -> None:
        """Show a last line in a frame, with the sitting's records if a hand has been paid."""
        text = Text.assemble((line, "bold"))
        if self.best_hand:
            text.append(f"\nBest hand: {self.best_hand.hand} (${self.best_hand.payout})")
            text.append(f"\nMost money: ${self.most_money}")
        style = "good" if state.bankroll >= state.start.bankroll else "bad"
        self.terminal.show(Panel.fit(text, border_style=style))

    def break_off(self, state: Poker) -> None:
        """Say farewell to a person who quits in the middle of a hand."""
        self.live.settle()
        line = f"You leave with ${state.bankroll}, in the middle of round {state.round}."
        self.farewell(line, state)

    def recap(self, steps: Sequence[PokerStep]) -> None:
        """Say again which keys to press, and retell the round in progress."""
        _, first_state = steps[0]
        self.welcome(first_state)
        super().recap(steps)
        self.best_hand = None  # A hand that was paid before belongs to another sitting.

    def welcome(self, state: Poker) -> None:
        """Show the whole pay table if it won't fit beside the dice, and the keys to a player."""
        if size_beside_table(self.terminal, state.pays) is None:
            show_table(self.stream, pay_table(state.pays))
        if self.interactive:
            self.stream.say(KEYS, "aside")
