"""A student's program, as the marker sees it: give it a plan, and get back a run.

A *plan* is all that one run is given, such as its dice and answers. The runs are made by a *host*,
a child process that has loaded the program. A *draw* is one random number that the program takes.
"""

import json
import pickle
import re
import shutil
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from dicegames.engine.errors import DiceGamesError
from dicegames.engine.text import encoding_of
from dicegames.marking.run.host import CAN_FORK, MAX_BYTES_PRINTED
from dicegames.marking.run.plan import AskedQuestion, Draw, Plan, Run
from dicegames.marking.run.scratch import Workspace, disk_full
from dicegames.usercode.child import Child, Died, Overran

HOST_MODULE = "dicegames.marking.run.host"
BACKSTOP_SECONDS = 60  # This ends a run that is stuck where the host's own limits can't act.
MAX_SECONDS_IN_ALL = 60  # This is the processor's time, over all of a program's runs.
MAX_ITEMS_IN_RUN = 100_000  # Reading more lines and numbers would take too much memory.
BYTES_KEPT_OF_A_FLOOD = 2**14  # Of too much output, we keep the start, where a fault first shows.

spare_hosts: list[Child] = []  # Starting a host takes as long as a dozen runs.


def close_spare_hosts() -> None:
    """End the hosts that are waiting for another program, and any processes that they started."""
    while spare_hosts:
        spare_hosts.pop().close()


@contextmanager
def host_in_advance() -> Iterator[None]:
    """Start a host now, so that it loads while the `with` block does other work."""
    with suppress(OSError):  # The program that needs a host will try again, and report any error.
        spare_hosts.append(Child(HOST_MODULE, waits=False))
    try:
        yield
    finally:
        close_spare_hosts()


def new_host() -> Child:
    """Start a host. Marking on Windows starts thousands, so a failed start is tried again."""
    try:
        return Child(HOST_MODULE)
    except (OSError, DiceGamesError):
        return Child(HOST_MODULE)


class Unfinished(Exception):
    """A program couldn't be given all of its runs, so nothing that they showed can be relied on."""

    def __init__(self, kind: str, message: str) -> None:
        self.kind = kind
        self.message = message


class Program:
    """A program on a scratch copy of its files. Close it when it has had its runs."""

    def __init__(self, name: str, files: Mapping[str, Path], scratch: Path) -> None:
        """`files` has the program and every file it may need, by the names that it uses."""
        self.name = name
        self.text = text_of(files[name])
        self.helper_texts = [text_of(path) for path in imported_files(self.text, files)]
        self.uses_numpy = any("numpy" in text for text in (self.text, *self.helper_texts))
        modules = {name.removesuffix(".py") for name in files if name.endswith(".py")}
        # A student's random.py, for example, hides the standard module `random`.
        self.hidden_modules = sorted(modules & sys.stdlib_module_names)
        self.own_modules = {part for name in modules for part in name.split("/")}
        self.workspace = Workspace(files, scratch / "student")
        self.output_path = scratch / "output"
        self.record_path = scratch / "record"
        self.stubbed_modules: list[str] = []  # These aren't installed, so they get empty stubs.
        self.host: Child | None = None
        # This has the error's type, message and line.
        self.syntax_error: tuple[str, str, int | None] | None = None
        self.seconds = 0.0

    def close(self) -> None:
        """Keep the host for reuse, unless it loaded NumPy or ran the program in its own process."""
        if self.host and CAN_FORK and not self.uses_numpy:
            spare_hosts.append(self.host)
        elif self.host:
            self.host.close()
        self.host = None

    def run(self, plan: Plan) -> Run:
        """Run the program once. Raise `Unfinished` if it can't be run as often as it must be."""
        if self.seconds > MAX_SECONDS_IN_ALL:
            raise Unfinished("slow", "It is too slow to be run as often as it must be")
        self.output_path.unlink(missing_ok=True)
        self.record_path.unlink(missing_ok=True)
        record = self.record_of_run(plan)
        if not CAN_FORK:  # A host that can't fork runs the program itself, and ends with the run.
            self.close()
        self.seconds += record.pop("seconds", 0)
        run = self.run_from(plan, record)
        made_too_many_files = self.workspace.restore()
        if shutil.disk_usage(self.workspace.root).free < MAX_BYTES_PRINTED:
            raise disk_full()  # The run's output may have been cut short.
        if run.ending == "died":
            raise Unfinished("died", f"Its process ended abruptly, with status {run.cause}")
        if made_too_many_files:
            return run._replace(ending="many-files")
        if len(run.output) > MAX_BYTES_PRINTED:
            return shortened(run, "flood")
        if items_in(run) > MAX_ITEMS_IN_RUN:
            # On a slow machine, a loop that prints for ever may reach the time limit first.
            return shortened(run, "loop" if run.ending == "loop" else "too-long")
        return run

    def run_from(self, plan: Plan, record: dict[str, Any]) -> Run:
        """Return a run, from the JSON `record` that the host wrote. Lists become tuples again."""
        run = Run(plan, self.read_output(), **record)
        return run._replace(
            cause=run.cause.replace(str(self.workspace.folder), "."),
            draws=[Draw(*fields) for fields in run.draws],
            questions=[AskedQuestion(*fields) for fields in run.questions],
            seedings=[(site, seed) for site, seed in run.seedings],
        )

    def record_of_run(self, plan: Plan) -> dict[str, Any]:
        """Have the host make a run. Return the fields of its `Run`, and the seconds it took."""
        try:
            host = self.host or self.start_host()
            # A file with a Dice class is still tried, as its Python 2 print lines can be skipped.
            if self.syntax_error and not plan.tries_dice_class:
                kind, message, line = self.syntax_error
                where = f" (line {line})" if line else ""
                return {"ending": "syntax", "cause": f"{kind}: {message}{where}"}
            paths = str(self.output_path), str(self.record_path)
            request = pickle.dumps(plan).hex(), self.stubbed_modules, *paths
            status = host.ask("run", *request, seconds=BACKSTOP_SECONDS)
        except Overran:  # The host didn't reply in time, and has been killed.
            self.host = None
            return {"ending": "slow", "seconds": BACKSTOP_SECONDS}
        except Died as died:
            self.host = None
            status = str(died)
        try:
            record: dict[str, Any] = json.loads(self.record_path.read_bytes())
        except (OSError, ValueError):
            return {"ending": "died", "cause": str(status)}
        return record

    def start_host(self) -> Child:
        """Take a spare host, or start one, and load the program in it."""
        spare = spare_hosts.pop() if spare_hosts else None
        self.host = spare if spare and spare.usable else new_host()
        request = str(self.workspace.folder), str(self.workspace.home), self.name, self.uses_numpy
        self.syntax_error = self.host.ask("load", *request, seconds=BACKSTOP_SECONDS)
        return self.host

    def read_output(self) -> bytes:
        """Return what the last run printed, up to just over the limit."""
        try:
            with self.output_path.open("rb") as file:
                return file.read(MAX_BYTES_PRINTED + 1)
        except OSError:  # The program never started.
            return b""


def items_in(run: Run) -> int:
    """Return how many lines and numbers a run printed. Reading each of them takes memory."""
    return run.output.count(b"\n") + len(re.findall(rb"[0-9]+", run.output))


def shortened(run: Run, ending: str) -> Run:
    """Return the start of a run that printed too much."""
    start = run.output[:BYTES_KEPT_OF_A_FLOOD]
    # The cut is at the end of a line.
    end = start.rindex(b"\n") + 1 if b"\n" in start else BYTES_KEPT_OF_A_FLOOD
    draws = [draw for draw in run.draws if draw.offset < end]
    if len(draws) < len(run.draws):  # The last kept draw's output may have been cut off.
        draws = draws[:-1]
    return run._replace(
        output=run.output[:end],
        ending=ending,
        draws=draws,
        questions=[question for question in run.questions if question.offset < end],
    )


def text_of(path: Path) -> str:
    """Return a source file's text for searching. Bytes that can't be decoded are replaced."""
    data = path.read_bytes()
    return data.decode(encoding_of(data), "replace")


def imported_files(text: str, files: Mapping[str, Path]) -> list[Path]:
    """Return the files that a program's text imports, such as dice.py for `import dice`."""
    imports = re.findall(r"(?m)^\s*(?:from|import)\s.*", text)
    named = set(re.findall(r"\w+", " ".join(imports)))
    return [
        path for name, path in files.items() if name.endswith(".py") and Path(name).stem in named
    ]
