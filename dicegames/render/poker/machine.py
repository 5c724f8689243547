"""The face of the poker machine: five dice, beside a pay table with their hand lit up."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from rich.text import Text

from dicegames.engine.hands import HAND_SIZE
from dicegames.engine.pays import Pays
from dicegames.render.screen.dice_art import (
    LARGE,
    SMALL,
    DrawnDie,
    draw_dice,
    row_width,
    size_to_fit,
)
from dicegames.render.screen.live import Extra, Live, Part
from dicegames.render.screen.terminal import Terminal

GAP = "   "  # This stands between the dice and the pay table.
POINTER = "> "  # This shows the hand that is held, even without colour.
LIT = "lit"


@dataclass
class Machine:
    """A hand on the machine. `Live` calls this object at each redraw, for lines that fit now."""

    terminal: Terminal
    dice: Sequence[int]
    pays: Pays
    footer: str = ""  # This line is written under the dice.
    rerolled: Collection[int] = ()  # The dice at these indexes have just been thrown.
    to_throw: Collection[int] = ()  # The dice at these indexes will be thrown at Enter.
    is_big_win: bool = False
    story: Sequence[Text] = ()  # These lines are written above the dice.

    def __call__(self) -> list[Part]:
        footer = [Text(self.footer)] if self.footer else []
        return [*self.story, *map(Extra, self.drawing()), *footer]

    def drawing(self) -> list[Text]:
        """Return the dice beside the pay table, or above a line of it in a narrow window."""
        dice = [self.die(index) for index in range(HAND_SIZE)]
        size = size_beside_table(self.terminal, self.pays)
        if size is None:
            rows = draw_dice(self.terminal, dice, size_to_fit(self.terminal, HAND_SIZE))
            return [*rows, self.pay_line()]
        [row] = draw_dice(self.terminal, dice, size)
        blank = Text(" " * row_width(HAND_SIZE, size))
        lines = zip_longest(row.split(), self.pay_table(), fillvalue=blank)
        return [Text("\n").join(Text(GAP).join(pair) for pair in lines)]

    def die(self, index: int) -> DrawnDie:
        """Return one die, with its position under it and a mark that reads without colour."""
        face = self.dice[index]
        position = index + 1
        if index in self.to_throw:
            return DrawnDie(face, "risk", f"throw {position}", caption_style="risk")
        if self.is_big_win:
            return DrawnDie(face, "good", f"{position}")
        if index in self.rerolled:
            return DrawnDie(face, "accent", f" {position}*")
        return DrawnDie(face, caption=f"{position}")

    def pay_table(self) -> list[Text]:
        """Return a line for each hand, with the one that is held lit up."""
        held, _ = self.pays.score(self.dice)
        return [
            Text.assemble((POINTER + row, LIT)) if hand == held else Text("  " + row)
            for hand, row in pay_rows(self.pays).items()
        ]

    def pay_line(self) -> Text:
        """Return what the hand pays, and then as many of the next better hands as fit one line."""
        held, payout = self.pays.score(self.dice)
        line = Text.assemble((f"{POINTER}{held} ${payout}", LIT))
        for hand, better in sorted(self.pays.table.items(), key=lambda row: row[1]):
            if better > payout:
                more = f"  {hand} ${better}"
                if len(line) + len(more) > self.terminal.width:
                    break
                line.append(more, "aside")
        return line


def pay_rows(pays: Pays) -> dict[str, str]:
    """Return each hand's row of the pay table. The rows are all of one width."""
    name_width = max(len(hand) for hand in pays.table)
    payout_width = len(f"${max(pays.table.values())}")
    return {
        hand: f"{hand:<{name_width}} {f'${payout}':>{payout_width}}"
        for hand, payout in pays.table.items()
    }


def size_beside_table(terminal: Terminal, pays: Pays) -> int | None:
    """Return the largest size of dice that leaves room for the pay table, or None if none does."""
    table_width = len(POINTER) + max(len(row) for row in pay_rows(pays).values())
    for size in (LARGE, SMALL):
        if row_width(HAND_SIZE, size) + len(GAP) + table_width <= terminal.width:
            return size
    return None


def mark_to_throw(live: Live, indexes: Collection[int]) -> None:
    """Mark these dice of the machine that is on show, for when it is next drawn."""
    if isinstance(live.scene, Machine):
        live.scene.to_throw = indexes
