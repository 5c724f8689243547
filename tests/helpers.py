"""Three ways to run the command: in this process, as a process, and on a terminal."""

import csv
import io
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import pexpect
import psutil
import pyte
import pytest

from dicegames.cli.asking.keyboard import DOUBLE_ENTER_SECONDS
from dicegames.cli.process import run

ROOT = Path(__file__).parent.parent
FIXTURES = ROOT / "tests" / "fixtures"
PROGRAM = [sys.executable, "-m", "dicegames"]
PIG_PROMPT = r"Turn\s+total\s+(\d+)[^?]*\[r\]oll\s+or\s+\[h\]old\?"
BOLD = """def bold(p):
    return "hold" if p.turn_score >= 25 - (p.score > p.opponent) * 7 else "roll"
"""

unix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs bash, signals or a pty")
windows_only = pytest.mark.skipif(sys.platform != "win32", reason="is about Windows")
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's devices")


def slow(*values):
    """One case of a parametrized test, marked as slow."""
    return pytest.param(*values, marks=pytest.mark.slow)


class Result(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def lines(self):
        return self.out.splitlines()

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def events(self):
        return [json.loads(line) for line in self.lines]

    @property
    def rows(self):
        return list(csv.DictReader(io.StringIO(self.out)))


def write(name, source):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_bytes(source.encode() if isinstance(source, str) else source)


def words(command):
    return shlex.split(command) if isinstance(command, str) else list(command)


def as_bytes(answers):
    return answers.encode() if isinstance(answers, str) else answers


def cli(command, answers="", status=0):
    """In this process, which is quick. `status=None` accepts any."""
    held = [tempfile.TemporaryFile() for _ in range(3)]  # noqa: SIM115
    files = [io.TextIOWrapper(getattr(file, "file", file), "utf-8", newline="") for file in held]
    files[0].buffer.write(as_bytes(answers))
    files[0].seek(0)
    streams = sys.stdin, sys.stdout, sys.stderr
    sys.stdin, sys.stdout, sys.stderr = files
    try:
        code = run(words(command))
    finally:
        sys.stdin, sys.stdout, sys.stderr = streams
    texts = []
    for file, holder in zip(files, held, strict=True):
        with holder:
            file.seek(0)
            texts.append(file.buffer.read())
    return checked(Result(code, texts[1].decode(), texts[2].decode()), status)


def process(command, answers="", status=0, program=PROGRAM, **env):
    done = subprocess.run(
        [*program, *words(command)],
        input=as_bytes(answers),
        capture_output=True,
        env=os.environ | env,
        timeout=120,
    )
    return checked(Result(done.returncode, done.stdout.decode(), done.stderr.decode()), status)


def shell(line, status=0):
    """A line of bash, in which `dicegames` and `python` are the ones under test."""
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    return process([line], status=status, program=["bash", "-c"], PATH=path)


def checked(result, status):
    assert "Traceback" not in result.err
    assert status is None or result.status == status, result.err
    return result


def is_running(pid):
    with suppress(psutil.NoSuchProcess):
        return psutil.pid_exists(pid) and (
            sys.platform == "win32" or psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
        )
    return False


def eventually(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return result


@lru_cache(maxsize=1)
def displayed(raw, columns, rows):
    """What a screen of this size shows, after this output."""
    screen = pyte.Screen(columns, rows)
    pyte.Stream(screen).feed(raw)
    return "\n".join(line.rstrip() for line in screen.display).rstrip()


class Terminal:
    """The command on a pseudo-terminal, and what a screen would show of it."""

    def __init__(self, command, columns=80, program=PROGRAM, rows=24, **env):
        self.columns, self.rows, self.log = columns, rows, io.BytesIO()
        self.child = pexpect.spawn(
            program[0],
            [*program[1:], *words(command)],
            dimensions=(rows, columns),
            env=os.environ | env,
            timeout=60,
        )
        self.child.logfile_read = self.log
        self.child.delaybeforesend = None

    def expect(self, *patterns):
        """The match of whichever pattern comes first, across any styling. None at the end."""
        spaced = [pattern.replace(r"\s+", r"(?:\s|\x1b\[[0-9;]*m)+") for pattern in patterns]
        found = self.child.expect([*spaced, pexpect.EOF])
        return self.child.match if found < len(patterns) else None

    def answer(self, pattern, text):
        assert self.expect(pattern), self.screen
        if text == "":
            time.sleep(DOUBLE_ENTER_SECONDS)  # or it would be taken for a slip
        self.child.sendline(text)

    def shows(self, words):
        """Wait until these words are in sight, wherever their lines are broken."""

        def are_in_sight():
            with suppress(pexpect.TIMEOUT, pexpect.EOF):
                while True:
                    self.child.read_nonblocking(10_000, 0.02)
            return words in " ".join(self.window.split())

        return eventually(are_in_sight, seconds=20)

    def is_asleep(self):
        return psutil.Process(self.child.pid).status() == psutil.STATUS_SLEEPING

    def play_pig(self):
        """Hold at 20 to the end, and turn down any rematch."""
        while (match := self.expect(PIG_PROMPT, "Rematch")) and match[0] != b"Rematch":
            self.child.send("h\n" if int(match[1]) >= 20 else "r")
        if match:
            self.child.send("n")
        return self.finish()

    def finish(self):
        self.child.expect(pexpect.EOF)
        self.child.wait()
        self.child.ptyproc.delayafterclose = 0  # it has ended, so it needs no time to do so
        self.child.close()
        assert "Traceback" not in self.raw
        return self

    @property
    def raw(self):
        return self.log.getvalue().decode(errors="replace")

    @property
    def screen(self):
        return displayed(self.raw, self.columns, self.raw.count("\n") * 3 + 5)

    @property
    def window(self):
        """Just what is in sight."""
        return displayed(self.raw, self.columns, self.rows)

    @property
    def widest_line(self):
        """As written, before the terminal wraps it."""
        return max(map(len, re.sub(r"\x1b\[[0-9;]*[mKA]", "", self.raw).splitlines()))
