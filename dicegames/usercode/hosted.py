"""Put questions to a Pig or poker strategy file, which runs in a child process.

The other end of each request is a function in `strategy_host.py`.
"""

import os
import sys
from collections.abc import Sequence
from typing import Any

from dicegames.engine.errors import StrategyError
from dicegames.engine.text import printable
from dicegames.usercode.child import Child, Died, Overran, setting

TIMEOUT_VARIABLE = "DICEGAMES_STRATEGY_TIMEOUT"
DEFAULT_SECONDS = 10
LINES_SHOWN = 20  # of what a strategy prints


class TooSlow(StrategyError):
    """A strategy file ran out of time."""


class HostedStrategy:
    """A function in a user's file, such as `mine.py:bold`. Making one runs the file."""

    def __init__(self, sources: Sequence[tuple[str, str]]) -> None:
        """Load the strategy. Each source is a file and the name of a function in it.

        The first source is the strategy. Any second is an adapter, which calls the first for us.
        """
        self.sources = sources
        path, function = sources[0]
        self.name = printable(f"{path}:{function}")
        self.lines_left = LINES_SHOWN
        self.child: Child | None = None
        self._start()

    def __getstate__(self) -> dict[str, object]:
        """Leave the child out when pickled for another process, which can start its own child."""
        return vars(self) | {"child": None}

    def ask(self, method: str, *arguments: object) -> Any:
        """Call a method of the `Host` in the child process, and return its answer."""
        if self.child is None or not self.child.usable:
            self.lines_left = 0  # what the file prints has been shown once already
            self._start()
        return self._request("ask", method, *arguments)

    def reload(self) -> bool:
        """Run the file and the modules beside it again. Return True, to say that this was done."""
        self.ask("reload")
        return True

    def _start(self) -> None:
        """Start a child process, and load the file in it."""
        self.child = Child("dicegames.usercode.strategy_host")
        search_path = [os.path.abspath(folder) for folder in sys.path]
        self._request("start", self.name, self.sources, search_path)

    def _request(self, function: str, *arguments: object) -> Any:
        """Call a function in the child. Return its answer, or raise `StrategyError`."""
        assert self.child
        seconds = setting(TIMEOUT_VARIABLE, DEFAULT_SECONDS, "seconds")
        try:
            answer, error, printed = self.child.ask(function, *arguments, seconds=seconds)
        except Overran:
            cause = f"gave no answer in {seconds} s ({TIMEOUT_VARIABLE} sets the limit)"
            raise TooSlow(f"{self.name} {cause}") from None
        except Died as status:
            raise StrategyError(f"{self.name} ended its process, with status {status}") from None
        self._show_printed(printed.splitlines())
        if error:
            self.child.close()
            raise StrategyError(error)
        return answer

    def _show_printed(self, lines: list[str]) -> None:
        """Copy what the strategy printed to standard error, up to `LINES_SHOWN` lines in all."""
        shown = lines[: self.lines_left]
        if not shown:
            return
        self.lines_left -= len(shown)
        if self.lines_left == 0:
            shown.append(f"(Any more that {self.name} prints is left out.)")
        if sys.stderr:  # it is None when closed
            text = "\n".join(printable(line.expandtabs()) for line in shown)
            print(text, file=sys.stderr, flush=True)
