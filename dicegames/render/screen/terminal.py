"""Rich, set up so that text stays text: no markup, no emoji codes and no hidden cursor."""

import sys
from collections.abc import Iterable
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
    top_left: str
    top_right: str
    bottom_left: str
    bottom_right: str
    across: str
    upright: str
    full: str
    half: str
    empty: str


DRAWN = Glyphs("●", "╭", "╮", "╰", "╯", "─", "│", "█", "▒", "·")
TYPED = Glyphs("o", ".", ".", "'", "'", "-", "|", "#", "+", ".")


class RichFile:
    """What Rich writes to. Its encoding is what makes Rich draw boxes in ASCII."""

    def __init__(self, stream: Outlet) -> None:
        self.write, self.flush = stream.send, stream.flush
        self.encoding = "utf-8" if stream.can_show("".join(DRAWN)) else "ascii"
        self.fileno = cast(TextIO, stream.file).fileno


def point_rich_at(file: RichFile) -> None:
    """Make Rich use this file's console on Windows, where it only ever asks standard output's.

    Python's own standard output keeps the handle that it started with.
    """
    if sys.platform == "win32":
        import ctypes
        import msvcrt

        standard_output = -11
        handle = ctypes.c_void_p(msvcrt.get_osfhandle(file.fileno()))
        ctypes.windll.kernel32.SetStdHandle(standard_output, handle)


class PlainConsole(Console):
    def __init__(self, stream: Outlet) -> None:
        rich_file = RichFile(stream)
        point_rich_at(rich_file)
        file = cast(TextIO, rich_file)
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
    """One output stream that is a terminal, and the Rich console that draws on it."""

    def __init__(self, stream: Outlet) -> None:
        self.stream = stream
        self.console = PlainConsole(stream)
        self.glyphs = TYPED if self.console.options.ascii_only else DRAWN

    @property
    def width(self) -> int:
        """The columns to draw in. On an old Windows console, Rich leaves the last one empty."""
        return self.stream.width - 1 if self.console.legacy_windows else self.stream.width

    def make_room(self) -> None:
        """Get ready to print. This can't wait for the write, when Rich's buffer is in use."""
        self.stream.make_room()
        self.console.size = (self.stream.width, self.stream.height)  # it may have been resized

    def text(self, text: str, style: str = "") -> Text:
        return Text(self.stream.as_shown(text), style, overflow="fold")

    def show(self, *things: RenderableType) -> None:
        self.make_room()
        for thing in things:
            self.console.print(thing, overflow="fold")

    def say(self, text: str, style: str = "") -> None:
        self.show(self.text(text, style))

    def unbroken(self, parts: Iterable[tuple[str, str]]) -> None:
        """Print pieces of text, each with its style, as one line that Rich doesn't wrap."""
        self.make_room()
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
        console = PlainConsole(self.stream)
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
