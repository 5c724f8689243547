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

BAR_DELAY = 1.0  # seconds before a progress bar appears
BAR_INTERVAL = 0.1  # seconds between its updates


class Stream(Outlet):
    """An output stream that can also show styled text and drawings, when it is a terminal."""

    @cached_property
    def terminal(self) -> "Terminal":
        """The Rich console for this stream, which is made when it is first needed."""
        from dicegames.render.screen.terminal import Terminal

        return Terminal(self)

    @cached_property
    def live(self) -> "Live":
        """The lines at the foot of this terminal that are redrawn in place."""
        from dicegames.render.screen.live import Live

        live = Live(self.terminal)
        self.redrawn = live
        return live

    def say(self, text: str, style: str = "") -> None:
        """Print a sentence: styled and wrapped on a terminal, and otherwise as one plain line."""
        if self.can_draw:
            self.terminal.say(text, style)
        else:
            self.line(text)


class Screen:
    """Both output streams, and the progress bar that must stay out of their way."""

    def __init__(self) -> None:
        self.out = Stream(sys.stdout, self.make_room, vital=True)
        self.err = Stream(sys.stderr, self.make_room, vital=False)
        self._next_update: float | None = None
        self._bar: ProgressBar | None = None

    def note(self, text: str, style: str = "") -> None:
        """Tell the user something on standard error, after all that came before it."""
        self.out.flush()
        self.err.say(printable(text), style)
        self.err.flush()

    def error(self, text: str) -> None:
        """Print an error message on standard error, even if standard output has failed."""
        with suppress(DiceGamesError, PipeClosed):
            self.out.flush()
        message = f"Error: {printable(text)}"
        if self.err.can_draw:
            from textwrap import fill

            # A word is never broken, so that a long path can still be copied.
            message = fill(message, self.err.width, break_long_words=False, break_on_hyphens=False)
            self.err.terminal.with_label(message, "Error:", "bad")
        else:
            self.err.line(message)
        self.err.flush()

    def suggest(self, purpose: str, words: list[str]) -> None:
        """Print a command for the user to copy, on standard error, after what it is for."""
        command = command_line(words)
        self.out.flush()
        if self.err.can_draw and len(f"{purpose} {command}") > self.err.width:
            self.err.say(purpose, "aside")
            self._unbroken((command, "bold"))
        else:
            self._unbroken((purpose, "aside"), (command, "bold"))

    def _unbroken(self, *parts: tuple[str, str]) -> None:
        """Print (text, style) pairs as one unwrapped line, so that a command can be copied."""
        if self.err.can_draw:
            self.err.terminal.unbroken(parts)
        else:
            self.err.line(" ".join(text for text, _ in parts))
        self.err.flush()

    def progress(self, task: str, done: float) -> None:
        """Report the share of a task that is done, from 0 to 1.

        A bar appears once a second has passed with nothing new on the terminal.
        """
        now = time.monotonic()
        if self._next_update is None:
            self._next_update = now + BAR_DELAY
        if now < self._next_update:
            return
        self._next_update = now + BAR_INTERVAL
        self.out.check_reader()
        if self.err.can_draw and done < 1:
            if self._bar is None:
                self._bar = self.err.terminal.progress_bar()
            self._bar.show(task, done)

    def make_room(self) -> None:
        """Erase the progress bar and any redrawn lines, so that new text can go above them."""
        self.hide_bar()
        for stream in (self.out, self.err):
            if stream.redrawn:
                stream.redrawn.erase()

    def pause(self, seconds: float) -> None:
        """Show all that there is to see so far, and then wait."""
        for stream in (self.out, self.err):
            if stream.redrawn:
                stream.redrawn.draw()
            stream.flush()
        time.sleep(seconds)

    def settle(self) -> None:
        """Leave on the screen whatever was still being redrawn."""
        for stream in (self.out, self.err):
            if stream.redrawn:
                stream.redrawn.settle()

    def hide_bar(self) -> None:
        """Erase the progress bar, and start the wait for the next one afresh."""
        bar = self._bar
        self._bar = None
        self._next_update = None
        if bar:
            bar.stop()
