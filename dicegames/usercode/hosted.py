"""A strategy file of either game, running in a process of its own."""

import os
import sys
from collections.abc import Sequence
from typing import Any

from dicegames.engine.errors import StrategyError
from dicegames.engine.text import printable
from dicegames.usercode.child import Child, Died, Overran, setting

TIMEOUT = "DICEGAMES_STRATEGY_TIMEOUT"
DEFAULT_SECONDS = 10
LINES_SHOWN = 20


class TooSlow(StrategyError):
    """A strategy file ran out of time."""


class HostedStrategy:
    """`mine.py:bold`, perhaps asked through an adapter. Making one runs the file."""

    def __init__(self, sources: Sequence[tuple[str, str]]) -> None:
        self.sources, self.name = sources, printable(":".join(sources[0]))
        self.lines_left = LINES_SHOWN
        self.child: Child | None = None
        self._start()

    def __getstate__(self) -> dict[str, object]:
        return vars(self) | {"child": None}  # a worker starts its own, if it needs one

    def _start(self) -> None:
        self.child = Child("dicegames.usercode.strategy_host")
        self._request("start", self.name, self.sources, list(map(os.path.abspath, sys.path)))

    def ask(self, method: str, *arguments: object) -> Any:
        if not (self.child and self.child.usable):
            self.lines_left = 0
            self._start()
        return self._request("ask", method, *arguments)

    def reload(self) -> bool:
        """Run the file again, with the modules beside it. For a file that can always be done."""
        self.ask("reload")
        return True

    def _request(self, *request: Any) -> Any:
        assert self.child
        seconds = setting(TIMEOUT, DEFAULT_SECONDS, "seconds")
        try:
            answer, error, printed = self.child.ask(*request, seconds=seconds)
        except Overran:
            cause = f"gave no answer in {seconds} s ({TIMEOUT} sets the limit)"
            raise TooSlow(f"{self.name} {cause}") from None
        except Died as status:
            raise StrategyError(f"{self.name} ended its process, with status {status}") from None
        self._pass_on(printed.splitlines())
        if error:
            self.child.close()
            raise StrategyError(error)
        return answer

    def _pass_on(self, lines: list[str]) -> None:
        shown = lines[: self.lines_left]
        if shown and len(shown) == self.lines_left:
            shown.append(f"(Any more that {self.name} prints is left out.)")
        self.lines_left = max(0, self.lines_left - len(lines))
        if shown and sys.stderr:
            print(
                *(printable(line.expandtabs()) for line in shown),
                sep="\n",
                file=sys.stderr,
                flush=True,
            )
