"""Rich, set up so that text stays text: no markup, no emoji codes and no hidden cursor."""

import sys
from collections.abc import Iterable
from typing import NamedTuple, TextIO, cast

from rich import progress
from rich.console import Console, RenderableType
from rich.text import Text
from rich.theme import Theme

from dicegames.render.screen.outlet import Outlet

CTRL_C_ROOM = 3  # columns beside a progress bar, so that an echoed ^C doesn't start a new line

# Each style has two forms: a mid tone that reads on light and dark backgrounds, and one for a
# terminal with only 16 colours. Of those 16, yellow can't be read on white, nor plain blue on
# black, and bold would turn green and cyan into pale colours.
STYLES = {
    "good": ("bold #00875f", "green"),
    "bad": ("bold #d70000", "bold red"),
    "risk": ("#af8700", "bright_red"),
    "coach": ("#af8700", "bold"),
    "accent": ("#0087ff", "bright_blue"),
    "aside": ("dim", "dim"),
    "lit": ("bold reverse", "bold reverse"),
    "seat0": ("#0087ff", "bright_blue"),
    "seat1": ("#d75f00", "magenta"),
    "seat2": ("#af5fd7", "not bold green"),
    "seat3": ("#008787", "not bold cyan"),
    "seat4": ("#d70087", "not bold red"),
    "seat5": ("#878700", "bright_black"),
}
THEME = Theme({name: style for name, (style, _) in STYLES.items()})
THEME_OF_16_COLOURS = Theme({name: style for name, (_, style) in STYLES.items()})


class Glyphs(NamedTuple):
    """The characters that dice and bars are drawn with."""

    pip: str
    top_left: str
    top_right: str
    bottom_left: str
    bottom_right: str
    across: str
    upright: str
    # These are the three parts of a bar.
    safe: str
    at_risk: str
    empty: str


UNICODE_GLYPHS = Glyphs("●", "╭", "╮", "╰", "╯", "─", "│", "█", "▒", "·")
ASCII_GLYPHS = Glyphs("o", ".", ".", "'", "'", "-", "|", "#", "+", ".")


class RichFile:
    """The file that Rich writes to. Its encoding tells Rich whether to draw boxes in ASCII."""

    def __init__(self, stream: Outlet) -> None:
        self.write = stream.send
        self.flush = stream.flush
        self.encoding = "utf-8" if stream.can_show("".join(UNICODE_GLYPHS)) else "ascii"
        self.fileno = cast(TextIO, stream.file).fileno


def point_rich_at(file: RichFile) -> None:
    """On Windows, make this file's console the standard output, the only console that Rich asks.

    `sys.stdout` is not affected, since it keeps the handle that it started with.
    """
    if sys.platform == "win32":
        import ctypes
        import msvcrt

        standard_output = -11  # Windows' STD_OUTPUT_HANDLE
        handle = ctypes.c_void_p(msvcrt.get_osfhandle(file.fileno()))
        ctypes.windll.kernel32.SetStdHandle(standard_output, handle)


class PlainConsole(Console):
    """A Rich console that prints text as it is given, and never hides the cursor."""

    def __init__(self, stream: Outlet) -> None:
        rich_file = RichFile(stream)
        point_rich_at(rich_file)
        file = cast(TextIO, rich_file)
        super().__init__(
            file=file, force_terminal=True, theme=THEME, markup=False, emoji=False, highlight=False
        )
        if self.color_system in ("standard", "windows"):
            self.push_theme(THEME_OF_16_COLOURS)

    def show_cursor(self, show: bool = True) -> bool:
        """Do nothing, because Ctrl-Z or `kill -9` would leave a hidden cursor hidden."""
        return False


class ProgressBar(progress.Progress):
    """A progress bar for one task at a time."""

    def show(self, task: str, done: float) -> None:
        """Draw the share that is done, from 0 to 1. A new task restarts the estimate of time."""
        if not self.tasks:
            self.start()  # Start with no task, or Ctrl-C now could leave a bar on the screen.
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
        self.glyphs = ASCII_GLYPHS if self.console.options.ascii_only else UNICODE_GLYPHS

    @property
    def width(self) -> int:
        """The columns to draw in. On an old Windows console, Rich leaves the last one empty."""
        return self.stream.width - 1 if self.console.legacy_windows else self.stream.width

    def make_room(self) -> None:
        """Erase whatever is in the way of new text, and tell Rich the window's size.

        Call this before printing. Once Rich is writing out its buffer, it is too late.
        """
        self.stream.make_room()
        self.console.size = (self.stream.width, self.stream.height)  # it may have been resized

    def text(self, text: str, style: str = "") -> Text:
        """Return styled text for Rich, in which a word too long for a line is broken, not cut."""
        return Text(self.stream.as_shown(text), style, overflow="fold")

    def show(self, *things: RenderableType) -> None:
        """Print each thing from the start of a line."""
        self.make_room()
        for thing in things:
            self.console.print(thing, overflow="fold")

    def say(self, text: str, style: str = "") -> None:
        """Print a sentence in this style, wrapped to the window. Every line keeps its indent."""
        words = text.lstrip(" ")
        indent = len(text) - len(words)
        if not 0 < indent < self.width / 2:  # a deeper one would leave too little room
            self.show(self.text(text, style))
            return
        lines = self.text(words, style).wrap(self.console, self.width - indent)
        self.show(*(Text(" " * indent) + line for line in lines))

    def unbroken(self, parts: Iterable[tuple[str, str]]) -> None:
        """Print pieces of text, each with its style, as one line that Rich doesn't wrap."""
        self.make_room()
        line = Text(" ").join(Text(text, style) for text, style in parts)
        self.console.print(line, soft_wrap=True)

    def with_label(self, lines: str, label: str, style: str) -> None:
        """Print lines that are wrapped already, with a style for the label that they start with."""
        self.make_room()
        self.console.print(Text.assemble((label, style), lines.removeprefix(label)), soft_wrap=True)

    def bar(self, width: int, safe: float, at_risk: float = 0, style: str = "accent") -> Text:
        """Return a bar with a share that is safe, a further share that is at risk, and the rest."""
        safe_end = filled_cells(safe, width)
        risk_end = filled_cells(safe + at_risk, width)
        if at_risk and risk_end == safe_end and risk_end < width:
            risk_end += 1  # however little is at risk, it shows
        return Text.assemble(
            (self.glyphs.safe * safe_end, style),
            (self.glyphs.at_risk * (risk_end - safe_end), "risk"),
            (self.glyphs.empty * (width - risk_end), "aside"),
        )

    def progress_bar(self) -> ProgressBar:
        """Return a new progress bar, which leaves no trace when it is stopped."""
        console = PlainConsole(self.stream)
        console.size = (self.stream.width - CTRL_C_ROOM, 25)  # any height will do for one line
        return ProgressBar(
            progress.TextColumn("{task.description}", markup=False),
            *ProgressBar.get_default_columns()[1:],  # the bar, the percentage and the time
            "left",
            console=console,
            transient=True,
            auto_refresh=False,  # that would start a thread, which isn't safe when workers fork
            redirect_stdout=False,
            redirect_stderr=False,
        )


def filled_cells(share: float, width: int) -> int:
    """Return how many of a bar's cells this share fills. Only a whole share fills them all."""
    return width if share >= 1 else min(round(share * width), width - 1)
