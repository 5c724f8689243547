"""A student's program, copied to a scratch folder and run there in a child process."""

import re
import shutil
import time
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from dicegames.engine.text import encoding_of
from dicegames.marking.running.keyboard import Script
from dicegames.marking.verdicts import Answer, Fault, Finding, Run
from dicegames.usercode.child import Child, Died, Overran

PROBES = 12  # runs, to see what a program does
BACKSTOP_SECONDS = 15  # for a run that is stuck where the child's own watch can't act
SECONDS_PER_RUN = 0.05  # on average; a slower program gets fewer runs
MIN_SECONDS = 10
WHOLE = ("done", "left", "unknown")  # the endings that are no mishap
PYTHON_2 = r"""(?m)^\s*print\s+["'\w]|\braw_input\b|\bxrange\b|^#!.*python2|except \w+, \w+:"""
NOT_HERE = (
    r"^(?:ModuleNotFound|Import|FileNotFound|Permission|OS|Tcl|Unicode\w+)Error|^UnsupportedOp"
    r"|^error:|f-string|decode|null bytes|attribute 'buffer'|module '.*' has no"
)
MISHAPS = {  # what to say, and whether the program is certainly wrong
    "syntax": ("It is not valid Python: {}", True),
    "crash": ("It crashed: {}", True),
    "memory": ("It kept taking memory until it was stopped: {}", True),
    "flood": ("It never stopped printing", True),
    "loop": ("It never finished: it was still looping at line {}", True),
    "python-2": ("It seems to be Python 2, and can't run here: {}", False),
    "cannot-run": ("It couldn't be run here: {}", False),
    "slow": ("It was still waiting or working when its time ran out", False),
    "asking": ("It kept asking, and took none of the answers tried", False),
    "died": ("Its process ended abruptly, with status {}", False),
}
CLOCK = r"time\.time\(|\.now\(|perf_counter|monotonic"


class Program:
    def __init__(self, name: str, files: Mapping[str, Path], scratch: Path) -> None:
        """`files` are all that it may need, by the names that it knows them by."""
        self.name, self.folder = name, scratch / "student" / "work"  # so that `..` is ours too
        for relative, path in files.items():
            (self.folder / relative).parent.mkdir(parents=True, exist_ok=True)
            with suppress(*[OSError] * (relative != name)):
                shutil.copyfile(path, self.folder / relative)
        data = (self.folder / name).read_bytes()
        self.source = data.decode(encoding_of(data), "replace")
        self.child: Child | None = None
        self.broken: list[str] | None = None

    def close(self) -> None:
        if self.child:
            self.child.close()
        self.child = None

    def ask(self, *request: Any) -> Any:
        """The reply of a run that overruns or dies says so, like any other."""
        try:
            if not self.child:
                self.child = Child("dicegames.marking.running.host", str(self.folder))
                self.broken = self.child.ask("load", self.name, seconds=BACKSTOP_SECONDS)
            if self.broken and request[0] == "run":
                return [""], [], "syntax", ": ".join(self.broken)
            return self.child.ask(*request, seconds=BACKSTOP_SECONDS)
        except Overran:
            return [""], [], "slow", ""
        except Died as status:
            return [""], [], "died", str(status)

    def runs(self, scripts: Iterable[Script]) -> list[Run]:
        """Run i has seed i. They stop at the first that had to be abandoned."""
        runs, began = [], time.monotonic()
        for seed, script in enumerate(scripts, 1):
            lines, answers, ending, cause = self.ask("run", script, seed)
            typed = {at: Answer(*answer) for at, answer in answers if at < len(lines)}
            runs.append(Run(lines, range(1, len(lines) + 1), typed, script.number, ending, cause))
            if ending == "left" and cause:  # the child had to go, but the run was whole
                self.close()
            elif ending not in (*WHOLE, "crash") or cause.startswith("MemoryError"):
                self.close()
                break
            if time.monotonic() - began > MIN_SECONDS + SECONDS_PER_RUN * seed:
                break
        return runs

    def mishap(self, run: Run) -> Fault | None:
        if run.ending in WHOLE:
            return None
        kind, message, _, _, certain = self.explained(run.ending, run.cause)
        # A crash straight after an answer that we weren't sure of may be our own fault.
        last = max(run.answers, default=None)
        if last is not None and last >= len(run.lines) - 2 and run.ending == "crash":
            meaning = run.answers[last].meaning
            certain &= meaning in ("number", "roll", "hold") or (
                "Value" not in run.cause and meaning == "other"
            )
        return Fault(kind, message, run, None, max(0, len(run.lines) - 6), certain)

    def explained(self, ending: str, cause: str) -> Finding:
        cause = cause.replace(str(self.folder), ".")
        if ending in ("syntax", "crash"):
            if re.search(PYTHON_2, self.source) or "TabError" in cause:
                ending = "python-2"
            elif re.search(NOT_HERE, cause):
                ending = "cannot-run"
            elif cause.startswith("MemoryError"):
                ending = "memory"
        elif ending == "loop" and re.search(CLOCK, self.source):
            ending = "slow"  # it may be waiting for the clock
        message, certain = MISHAPS[ending]
        return Finding(ending, message.format(cause), certain=certain)
