"""Both output streams. Rich is imported only when a terminal has something to draw."""

import sys
import time
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING

from dicegames.engine.errors import DiceGamesError
from dicegames.engine.text import printable
from dicegames.render.screen.outlet import Outlet, PipeClosed
from dicegames.render.words import command_line

if TYPE_CHECKING:
    from dicegames.render.screen.live import Live
    from dicegames.render.screen.terminal import ProgressBar, Terminal

BAR_DELAY = 1.0  # seconds
BAR_INTERVAL = 0.1


class Stream(Outlet):
    @cached_property
    def rich(self) -> "Terminal":
        from dicegames.render.screen.terminal import Terminal

        return Terminal(self)

    @cached_property
    def live(self) -> "Live":
        from dicegames.render.screen.live import Live

        self.redrawn = live = Live(self.rich)
        return live

    def say(self, text: str, style: str = "") -> None:
        """A sentence: styled and wrapped on a terminal, and one plain line anywhere else."""
        if self.terminal:
            self.rich.say(text, style)
        else:
            self.line(text)


class Screen:
    """Both output streams, and the progress bar that must stay out of their way."""

    def __init__(self) -> None:
        self.out = Stream(sys.stdout, self.make_room, vital=True)
        self.err = Stream(sys.stderr, self.make_room, vital=False)
        self._next_tick: float | None = None
        self._bar: ProgressBar | None = None

    def note(self, text: str, style: str = "") -> None:
        """Tell the user something on standard error, after all that came before it."""
        self.out.flush()
        self.err.say(printable(text), style)
        self.err.flush()

    def error(self, text: str) -> None:
        with suppress(DiceGamesError, PipeClosed):
            self.out.flush()
        self._unbroken(("Error:", "bad"), (printable(text), ""))

    def suggest(self, purpose: str, words: list[str]) -> None:
        command = command_line(words)
        self.out.flush()
        if self.err.terminal and len(f"{purpose} {command}") > self.err.width:
            self.err.say(purpose, "aside")
            self._unbroken((command, "bold"))
        else:
            self._unbroken((purpose, "aside"), (command, "bold"))

    def _unbroken(self, *parts: tuple[str, str]) -> None:
        """Styled pieces of one line that is never wrapped, so that a path in it can be copied."""
        if self.err.terminal:
            self.err.rich.unbroken(parts)
        else:
            self.err.line(" ".join(text for text, _ in parts))
        self.err.flush()

    def progress(self, task: str, done: float) -> None:
        """Show a bar once a second has passed with nothing new on the terminal."""
        now = time.monotonic()
        if self._next_tick is None:
            self._next_tick = now + BAR_DELAY
        if now < self._next_tick:
            return
        self._next_tick = now + BAR_INTERVAL
        self.out.check_reader()
        if self.err.terminal and done < 1:
            self._bar = self._bar or self.err.rich.progress_bar()
            self._bar.show(task, done)

    def make_room(self) -> None:
        """Whatever is written goes above the lines that are still being redrawn."""
        self.hide_bar()
        for stream in (self.out, self.err):
            if stream.redrawn:
                stream.redrawn.erase()

    def settle(self) -> None:
        """Leave on the screen whatever was still being redrawn."""
        for stream in (self.out, self.err):
            if stream.redrawn:
                stream.redrawn.settle()

    def hide_bar(self) -> None:
        bar, self._bar, self._next_tick = self._bar, None, None
        if bar:
            bar.stop()
