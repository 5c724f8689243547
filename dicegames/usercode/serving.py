"""Inside the child process: take each request, call its function and send the reply."""

import io
import json
import os
import sys
from importlib import import_module
from os import _exit
from queue import SimpleQueue
from threading import Lock, Thread
from typing import IO, NoReturn, cast

from dicegames.usercode.limits import MARK, kill_family, limit_self


class Pipes:
    """The parent's pipes, moved off the standard streams so that `print` and `input` miss them."""

    def __init__(self) -> None:
        self.requests, self.replies = open(os.dup(0), "rb"), open(os.dup(1), "wb")  # noqa: SIM115
        self.pid, self.mark, self.lock = os.getpid(), os.environ[MARK], Lock()
        nowhere = os.open(os.devnull, os.O_RDWR)
        for stream in (0, 1):
            os.dup2(nowhere, stream)
        # If a forked copy kept the reply pipe open, the parent couldn't tell when we had died.
        if hasattr(os, "register_at_fork"):
            os.register_at_fork(after_in_child=lambda: os.dup2(nowhere, self.replies.fileno()))

    def send(self, reply: object, last: bool = False) -> None:
        """Send a reply. After the `last` one, end this process."""
        if os.getpid() != self.pid:  # a copy that the user's code forked
            _exit(0)
        with self.lock:
            self.replies.write(json.dumps(reply).encode() + b"\n")
            self.replies.flush()
            if last:
                self.leave()

    def leave(self) -> NoReturn:
        kill_family(self.pid, self.mark)  # ends any processes that the user's code started
        _exit(0)

    def listen(self, requests: SimpleQueue[bytes]) -> None:
        """In a thread, put each request in a queue, until the parent goes."""
        for request in self.requests:
            requests.put(request)
        self.leave()  # the parent has gone, and whatever is running may never end


pipes: Pipes


def serve(module: str, megabytes: str) -> None:
    """Answer requests for a module's functions for ever, within a limit on memory."""
    global pipes
    pipes = Pipes()
    functions = import_module(module)
    limit_self(int(megabytes) * 2**20)
    sys.dont_write_bytecode = True
    requests: SimpleQueue[bytes] = SimpleQueue()
    Thread(target=pipes.listen, args=(requests,), daemon=True).start()
    pipes.send("ready")
    while True:
        function, *arguments = json.loads(requests.get())
        pipes.send(getattr(functions, function)(*arguments))


def reply_and_exit(reply: object) -> None:
    """Reply and end the process. No exception is used, as the user's code could catch it."""
    pipes.send(reply, last=True)


class Capture(io.RawIOBase):
    """Collects the first `most` bytes printed, even if `sys.stdout` is wrapped or closed."""

    def __init__(self, most: int) -> None:
        self.data = bytearray()
        self.most = most

    def writable(self) -> bool:
        return True

    def write(self, data: bytes) -> int:  # type: ignore[override]
        self.data += data[: self.most - len(self.data)]
        return len(data)

    def fileno(self) -> int:
        return 1

    def close(self) -> None:
        pass

    def install(self) -> None:
        """Send standard output and errors here."""
        self.stream: IO[str] = io.TextIOWrapper(
            io.BufferedWriter(cast(io.RawIOBase, self)), "utf-8", "backslashreplace", "\n"
        )
        sys.stdout = sys.stderr = self.stream
        sys.__dict__["__stdout__"] = self.stream

    def take(self) -> str:
        """Return what was printed since the last call."""
        for stream in (self.stream, sys.stdout):
            try:
                stream.flush()
            except Exception:  # the user's code may have detached or replaced the stream
                continue
        text = self.data.decode(errors="replace")
        self.most -= len(self.data)
        self.data.clear()
        return text
