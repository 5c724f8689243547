"""Rich, set up so that text stays text: no markup, no emoji codes and no hidden cursor."""

from collections.abc import Callable, Iterable
from typing import NamedTuple, TextIO, cast

from rich import progress
from rich.console import Console, RenderableType
from rich.text import Text
from rich.theme import Theme

from dicegames.render.screen.outlet import Outlet

# Mid tones, which read on light and dark backgrounds alike.
SEAT_COLOURS = ("#0087ff", "#d75f00", "#af5fd7", "#008787", "#d70087", "#878700")
THEME = Theme(
    {
        "good": "bold #00875f",
        "bad": "bold #d70000",
        "risk": "#af8700",
        "accent": SEAT_COLOURS[0],
        "aside": "dim",
        **{f"seat{seat}": colour for seat, colour in enumerate(SEAT_COLOURS)},
    }
)


class Glyphs(NamedTuple):
    pip: str
    corners: str  # clockwise from the top left
    across: str
    upright: str
    full: str
    half: str
    empty: str


DRAWN = Glyphs("●", "╭╮╯╰", "─", "│", "█", "▒", "·")
TYPED = Glyphs("o", "..''", "-", "|", "#", "+", ".")


class RichFile:
    """What Rich writes to. Its encoding is what makes Rich draw boxes in ASCII."""

    def __init__(self, stream: Outlet, write: Callable[[str], None]) -> None:
        self.write, self.flush = write, stream.flush
        self.encoding = "utf-8" if stream.can_show("".join(DRAWN)) else "ascii"
        self.fileno = cast(TextIO, stream.file).fileno


class PlainConsole(Console):
    def __init__(self, stream: Outlet, write: Callable[[str], None]) -> None:
        file = cast(TextIO, RichFile(stream, write))
        super().__init__(
            file=file, force_terminal=True, theme=THEME, markup=False, emoji=False, highlight=False
        )

    def show_cursor(self, show: bool = True) -> bool:
        return False  # never hidden, as Ctrl-Z or `kill -9` would leave it so


class ProgressBar(progress.Progress):
    def show(self, task: str, done: float) -> None:
        if not self.tasks:
            self.start()  # while empty: a signal in mid-write would leave a first frame unerased
            self.add_task(task, total=1)
        [shown] = self.tasks
        if task != shown.description or done < shown.completed:
            self.reset(shown.id, description=task, completed=cast(int, done))
        self.update(shown.id, completed=done, refresh=True)


class Terminal:
    def __init__(self, stream: Outlet) -> None:
        self.stream = stream
        self.console = PlainConsole(stream, stream.write)
        self.glyphs = TYPED if self.console.options.ascii_only else DRAWN

    def show(self, *things: RenderableType) -> None:
        self.console.size = (self.stream.width, 25)  # the window may have been resized
        for thing in things:
            self.console.print(thing, overflow="fold")

    def say(self, text: str, style: str = "") -> None:
        self.show(Text(self.stream.as_shown(text), style))

    def lines(self, lines: Iterable[Text]) -> None:
        self.show(Text("\n").join(lines))

    def unbroken(self, parts: Iterable[tuple[str, str]]) -> None:
        self.console.print(Text(" ").join(Text(*part) for part in parts), soft_wrap=True)

    def bar(self, width: int, full: float, half: float = 0, style: str = "accent") -> Text:
        """A share that is safe, a share beyond it that is at risk, and the rest."""
        safe, reach = (cells(share, width) for share in (full, full + half))
        if half:  # however little is at risk, it shows
            reach = max(reach, min(safe + 1, width))
        return Text.assemble(
            (self.glyphs.full * safe, style),
            (self.glyphs.half * (reach - safe), "risk"),
            (self.glyphs.empty * (width - reach), "aside"),
        )

    def progress_bar(self) -> ProgressBar:
        console = PlainConsole(self.stream, self.stream.send)
        console.size = (self.stream.width - 3, 25)  # an echoed ^C mustn't start a new line
        return ProgressBar(
            progress.TextColumn("{task.description}", markup=False),
            *ProgressBar.get_default_columns()[1:],
            "left",
            console=console,
            transient=True,
            auto_refresh=False,  # by no thread, since workers are forked
            redirect_stdout=False,
            redirect_stderr=False,
        )


def cells(share: float, width: int) -> int:
    """A bar is full only at the goal."""
    return width if share >= 1 else min(round(share * width), width - 1)
