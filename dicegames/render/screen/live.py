"""The foot of the screen, which is redrawn in place while a game is played.

From the top down it holds the scene (all that a player needs for their move), the coach's comments,
the reply to the last key (a hint or a reminder), and the question. It never outgrows the window, so
whatever is in it can be seen without scrolling. Rich's own `Live` can't leave the cursor after a
question, and erases wrongly after a resize.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from rich.console import RenderableType
from rich.control import Control
from rich.segment import ControlType, Segment, SegmentLines
from rich.text import Text

from dicegames.render.screen.terminal import Terminal

ERASE_LINE = (ControlType.ERASE_IN_LINE, 2)  # 2 means the whole line
UP_A_LINE = (ControlType.CURSOR_UP, 1)


class Extra(NamedTuple):
    """A part of a scene that is dropped first in a short window, such as a drawing of the dice."""

    part: RenderableType


Part = RenderableType | Extra
# A scene is a function, called at each drawing, so that it can fit the window as it is now.
Scene = Callable[[], Sequence[Part]]


def empty_scene() -> list[Part]:
    return []


def printable_part(part: Part) -> RenderableType:
    return part.part if isinstance(part, Extra) else part


class Live:
    """The lines at the foot of one terminal that may still change."""

    def __init__(self, terminal: Terminal) -> None:
        self.terminal = terminal
        self.scene: Scene = empty_scene
        self.comments: list[Text] = []
        self.reply: Scene = empty_scene
        self.question = ""
        self.is_drawn = False
        self.drawn_rows = 0  # This counts the rows above the cursor's own row.
        self.drawn_width = 0

    @property
    def has_scene(self) -> bool:
        return self.scene is not empty_scene

    def show(self, scene: Scene) -> None:
        """Draw this scene in place of the last one."""
        self.scene = scene
        self.ask("")

    def comment(self, text: str) -> None:
        """Add a comment under the scene."""
        self.comments.append(self.terminal.text(text, "coach"))
        self.draw()

    def ask(self, question: str, reply: Scene = empty_scene) -> None:
        """Show this question, with the cursor after it. An empty one takes the last one away."""
        self.question = question
        self.reply = reply
        self.draw()

    def draw(self) -> None:
        """Erase the last drawing and draw every part, leaving the cursor after the question."""
        terminal = self.terminal
        with terminal.console:  # one write, so that nothing flickers
            terminal.make_room()
            # The last column is left for the cursor.
            question = terminal.text(self.question, "bold")
            *first_lines, last_line = question.wrap(terminal.console, max(terminal.width - 1, 2))
            parts = [*self.scene(), *self.comments, *self.reply(), *first_lines]
            lines = self._lines_that_fit(parts)
            terminal.console.print(SegmentLines(lines, new_lines=True))
            terminal.console.print(last_line, end="", soft_wrap=True)
        self.is_drawn = True
        self.drawn_rows = len(lines)
        self.drawn_width = terminal.width

    def _lines_that_fit(self, parts: Sequence[Part]) -> list[list[Segment]]:
        """Return the lines of as many parts as the window holds above the cursor's row.

        The extras give way first, and then the parts at the top, which are the oldest news. A line
        that scrolled out of the window could be neither read nor erased.
        """
        console = self.terminal.console
        drawn = [console.render_lines(printable_part(part), pad=False) for part in parts]
        extras = [index for index, part in enumerate(parts) if isinstance(part, Extra)]
        for index in [*extras, *range(len(parts))]:
            if sum(len(lines) for lines in drawn) < self.terminal.stream.height:
                break
            drawn[index] = []
        return [line for lines in drawn for line in lines]

    def redraw(self) -> None:
        """Draw it all again, after another program has had the screen."""
        self.is_drawn = False
        self.draw()

    def erase(self) -> None:
        """Take these lines off the screen until they are next drawn."""
        if not self.is_drawn:
            return
        self.is_drawn = False
        if self.drawn_width != self.terminal.width:
            # The terminal may have wrapped the lines anew, so there is no telling where they start.
            self.terminal.stream.send("\n")
            return
        upward = [UP_A_LINE, ERASE_LINE] * self.drawn_rows
        self.terminal.console.control(Control(ControlType.CARRIAGE_RETURN, ERASE_LINE, *upward))

    def settle(self) -> None:
        """Leave the scene, the comments and any question on the screen for good."""
        parts = [printable_part(part) for part in [*self.scene(), *self.comments]]
        if self.question:
            parts.append(self.terminal.text(self.question, "bold"))
        self.scene = empty_scene
        self.comments = []
        self.reply = empty_scene
        self.question = ""
        self.terminal.show(*parts)
