"""The foot of the screen, redrawn in place: the dice in play, and the question below them.

Rich's own `Live` can't leave the cursor after a question, and erases wrongly after a resize.
"""

from collections.abc import Callable

from rich.control import Control
from rich.segment import ControlType
from rich.text import Text

from dicegames.render.screen.terminal import Terminal

ERASE_LINE = (ControlType.ERASE_IN_LINE, 2)


class Live:
    def __init__(self, terminal: Terminal) -> None:
        self.terminal = terminal
        self.scene: Callable[[], list[Text]] = list  # asked afresh, so that it fits the width
        self.question = ""
        self.drawn: tuple[int, int] | None = None  # the rows above the cursor, and their width

    def show(self, scene: Callable[[], list[Text]]) -> None:
        self.scene = scene
        self.ask("")

    def ask(self, question: str) -> None:
        """Draw the scene, with the cursor after this question or else on the next line."""
        self.lift()
        terminal, self.question = self.terminal, question
        width = terminal.stream.width
        asked = Text(terminal.stream.as_shown(question), "bold")
        *above, last = asked.wrap(terminal.console, max(width - 1, 2), overflow="fold")
        wrapped = (line.wrap(terminal.console, width, overflow="fold") for line in self.scene())
        rows = [*(row for lines in wrapped for row in lines), *above]
        terminal.console.print(Text("\n").join([*rows, last]), end="", soft_wrap=True)
        self.drawn = len(rows), width

    def retype(self, question: str) -> None:
        """The question with more of its answer. A letter is just added, while the line has room."""
        fits = self.drawn and len(question) < self.drawn[1] - 1
        if not (fits and question.startswith(self.question)):
            self.ask(question)
            return
        self.terminal.stream.send(question.removeprefix(self.question), flush=True)
        self.question = question

    def redraw(self) -> None:
        """After something else has had the screen."""
        self.drawn = None
        self.ask(self.question)

    def lift(self) -> None:
        if not self.drawn:
            return
        (rows, width), self.drawn = self.drawn, None
        if width != self.terminal.stream.width:  # they may have been rewrapped, so let them be
            self.terminal.stream.line("")
            return
        upward = [(ControlType.CURSOR_UP, 1), ERASE_LINE] * rows
        self.terminal.console.control(Control(ControlType.CARRIAGE_RETURN, ERASE_LINE, *upward))

    def settle(self) -> None:
        """Let it stand as it is, for the scrollback."""
        if not self.drawn and self.scene():
            self.ask("")
        asking = self.drawn and self.question
        self.drawn, self.scene, self.question = None, list, ""
        if asking:
            self.terminal.stream.line("")
