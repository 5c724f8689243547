"""A child process that answers requests, and is killed along with any processes it starts."""

import json
import os
import subprocess
import sys
import weakref
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Thread
from typing import IO, Any

from dicegames.engine.errors import DiceGamesError
from dicegames.engine.text import quoted
from dicegames.usercode.limits import MARK, kill_family, start_guard

ROOT = str(Path(__file__).parents[2])
START = (
    "import sys; sys.path.append(sys.argv[1]); "
    "from dicegames.usercode.serving import serve; serve(*sys.argv[2:])"
)
START_SECONDS = 60  # for the child to start, which isn't counted against the user's code
DEFAULT_MEGABYTES = 1024
LONGEST_REPLY = 2**26  # bytes
WAIT_SECONDS = 0.1


class Overran(Exception):
    """No reply came in time."""


class Died(Exception):
    """The process ended without a reply. The message is its status."""


def setting(name: str, default: int, unit: str) -> int:
    """Return a limit that an environment variable may set, as a whole number."""
    text = os.environ.get(name) or str(default)
    if not (text.isdecimal() and len(text) < 9):
        raise DiceGamesError(f"{name} is {quoted(text)}, not whole {unit} (0 for no limit)")
    return int(text)


def memory_limit() -> int:
    return setting("DICEGAMES_MEMORY_LIMIT", DEFAULT_MEGABYTES, "megabytes")


class Child:
    """A process that calls the functions of one of our modules. Messages travel as JSON."""

    def __init__(self, module: str, folder: str | None = None, waits: bool = True) -> None:
        """Start the process. If `waits` is false, the first request waits for it to be ready."""
        megabytes = memory_limit()
        mark = os.urandom(8).hex()  # inherited by the child's own children, so we can find them
        apart: dict[str, Any] = {"start_new_session": True}  # so that our Ctrl-C doesn't reach it
        if sys.platform == "win32":
            apart = {"creationflags": subprocess.CREATE_NO_WINDOW}
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-c", START, ROOT, module, str(megabytes)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=folder,
            env=os.environ | {MARK: mark, "PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1"},
            **apart,
        )
        self.owner = os.getpid()
        call_off_guard = start_guard(self.process.pid, mark)  # kills the child if we die first
        self.close: Callable[[], object] = weakref.finalize(
            self, end, self.process, mark, self.owner, call_off_guard
        )
        children.add(self)
        self.replies: SimpleQueue[bytes] = SimpleQueue()
        Thread(target=relay, args=(self.process.stdout, self.replies), daemon=True).start()
        self.is_ready = False
        if waits:
            self.wait_until_ready()

    def wait_until_ready(self) -> None:
        try:
            self._reply(START_SECONDS)
        except (Overran, Died) as error:
            raise DiceGamesError(f"can't start {sys.executable} to run other code in") from error
        self.is_ready = True

    @property
    def usable(self) -> bool:
        """Whether the child is running, and this process started it. A fork must start its own."""
        return self.owner == os.getpid() and self.process.poll() is None

    def ask(self, function: str, *arguments: object, seconds: float | None) -> Any:
        """Call a function in the child, and return its result. Raise `Overran` or `Died`."""
        assert self.process.stdin
        if not self.is_ready:
            self.wait_until_ready()
        with suppress(OSError):  # the child has died, which `_reply` will report
            self.process.stdin.write(json.dumps([function, *arguments]).encode() + b"\n")
            self.process.stdin.flush()
        return self._reply(seconds)

    def _reply(self, seconds: float | None) -> Any:
        """Wait for the next reply. If none comes, end the child."""
        waited = 0.0
        try:
            while not seconds or waited < seconds:
                with suppress(Empty):  # wait in short steps, as on Windows Ctrl-C can't end a wait
                    return json.loads(self.replies.get(timeout=WAIT_SECONDS))
                waited += WAIT_SECONDS
            raise Overran
        except BaseException as error:
            self.close()
            if isinstance(error, ValueError):  # the reply was empty, or cut short
                raise Died(self.process.returncode) from None
            raise


children: weakref.WeakSet[Child] = weakref.WeakSet()


def close_children() -> None:
    """End every child of this process, and wait until each has gone."""
    for child in list(children):
        child.close()


def relay(pipe: IO[bytes], replies: SimpleQueue[bytes]) -> None:
    """In a thread, put each of a child's replies in a queue, and an empty one at their end."""
    with pipe:
        while reply := pipe.readline(LONGEST_REPLY):
            replies.put(reply)
    replies.put(b"")


def end(
    process: subprocess.Popen[bytes], mark: str, owner: int, call_off_guard: Callable[[], object]
) -> None:
    """Kill a child and any processes that it started, unless we are a fork of its owner."""
    if owner != os.getpid():
        return
    kill_family(process.pid, mark)
    process.kill()
    call_off_guard()
    process.wait()
    with suppress(OSError):
        assert process.stdin
        process.stdin.close()
