"""Rich, set up so that text stays text: no markup, no emoji codes and no hidden cursor."""

from collections.abc import Iterable
from datetime import timedelta
from typing import TYPE_CHECKING, NamedTuple, TextIO, cast

from rich.console import Console, RenderableType
from rich.text import Text
from rich.theme import Theme

if TYPE_CHECKING:
    from dicegames.render.screen.streams import Stream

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

    def __init__(self, stream: "Stream", encoding: str) -> None:
        self.write, self.flush, self.encoding = stream.write, stream.flush, encoding
        self.fileno = cast(TextIO, stream.file).fileno


class Terminal:
    def __init__(self, stream: "Stream") -> None:
        self.stream = stream
        self.glyphs = DRAWN if stream.can_show("".join(DRAWN)) else TYPED
        self.console = Console(
            file=cast(TextIO, RichFile(stream, "utf-8" if self.glyphs is DRAWN else "ascii")),
            force_terminal=True,
            theme=THEME,
            markup=False,
            emoji=False,
            highlight=False,
        )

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

    def prompt(self, question: str) -> None:
        width = max(self.stream.width - 2, 2)  # room for an answer
        *above, last = Text(question, "bold").wrap(self.console, width, overflow="fold")
        self.show(*above)
        self.console.print(last, end=" ", soft_wrap=True)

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

    def progress_line(self, task: str, done: float, seconds_left: float | None) -> str:
        width = self.stream.width - 1
        figures = f" {done:4.0%}"
        if seconds_left is not None and width >= 39:
            figures += f" {timedelta(seconds=min(round(seconds_left), 10**9))} left"
        room = min(30, width - len(task) - len(figures) - 1)
        label = f"{task} " if room >= 8 else ""
        line = Text.assemble(label, self.bar(room if label else 8, done), figures)
        line.truncate(width, overflow="crop", pad=True)
        with self.console.capture() as capture:
            self.console.print(line, end="", soft_wrap=True)
        return f"\r{capture.get()}\r"  # so that an echoed ^C lands where it will be wiped


def cells(share: float, width: int) -> int:
    """A bar is full only at the goal."""
    return width if share >= 1 else min(round(share * width), width - 1)
