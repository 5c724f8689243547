"""The foot of the screen, which is redrawn in place while a game is played.

From the top down it holds the scene (the dice in play), the coach's comments, the reply to the last
key (a hint or a reminder), and the question. The scene and the comments stay on the screen when
they are settled. Rich's own `Live` can't leave the cursor after a question, and erases wrongly
after a resize.
"""

from collections.abc import Callable, Sequence

from rich.console import RenderableType
from rich.control import Control
from rich.segment import ControlType, Segment, SegmentLines
from rich.text import Text

from dicegames.render.screen.terminal import Terminal

ERASE_LINE = (ControlType.ERASE_IN_LINE, 2)  # 2 means the whole line
UP_A_LINE = (ControlType.CURSOR_UP, 1)

# A scene is a function, called at each drawing, so that it can fit the window as it is now.
Scene = Callable[[], Sequence[RenderableType]]


def empty_scene() -> list[RenderableType]:
    return []


class Live:
    """The lines at the foot of one terminal that may still change."""

    def __init__(self, terminal: Terminal) -> None:
        self.terminal = terminal
        self.scene: Scene = empty_scene
        self.comments: list[Text] = []
        self.reply: Scene = empty_scene
        self.question = ""
        self.is_drawn = False
        self.drawn_rows = 0  # above the cursor's own row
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
        self.comments.append(self.terminal.text(text, "risk"))
        self.draw()

    def ask(self, question: str, reply: Scene = empty_scene) -> None:
        """Show this question, with the cursor after it. An empty one takes the last one away."""
        self.question = question
        self.reply = reply
        self.draw()

    def draw(self) -> None:
        """Erase the last drawing and draw every part, leaving the cursor after the question."""
        terminal = self.terminal
        terminal.make_room()
        # The last column is left for the cursor.
        question = terminal.text(self.question, "bold")
        *first_lines, last_line = question.wrap(terminal.console, max(terminal.width - 1, 2))
        lines = self._lines_that_fit([*self.scene(), *self.comments, *self.reply(), *first_lines])
        with terminal.console:  # one write, so that nothing flickers
            terminal.console.print(SegmentLines(lines, new_lines=True))
            terminal.console.print(last_line, end="", soft_wrap=True)
        self.is_drawn = True
        self.drawn_rows = len(lines)
        self.drawn_width = terminal.width

    def _lines_that_fit(self, parts: Sequence[RenderableType]) -> list[list[Segment]]:
        """Return the lines of as many of the last parts as the window holds.

        A line that has scrolled out of the window can't be erased, so none may go there.
        """
        lines: list[list[Segment]] = []
        for part in reversed(parts):
            lines_of_part = self.terminal.console.render_lines(part, pad=False)
            if len(lines_of_part) + len(lines) >= self.terminal.stream.height:
                break
            lines = lines_of_part + lines
        return lines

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
        parts = [*self.scene(), *self.comments]
        if self.question:
            parts.append(self.terminal.text(self.question, "bold"))
        self.scene = empty_scene
        self.comments = []
        self.reply = empty_scene
        self.question = ""
        self.terminal.show(*parts)
