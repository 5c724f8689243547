"""`--jobs`: the same bytes, no worker left behind, and flat memory."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest
from helpers import BOLD, eventually, is_running, linux_only, process, shell, unix_only

WINDOWS = sys.platform == "win32"
KILL = getattr(signal, "SIGKILL", signal.SIGABRT)
METHODS = ["spawn"] if WINDOWS else ["fork", "spawn"]
LONG_RUNS = ["expect 1e12", "pig-cvc --trials 1e9 --each", "expect-rolls 1e12"]


LAUNCHER = """
import multiprocessing as m, os
def start(worker, start=m.Process.start):
    start(worker)
    with open("pids", "a") as file:
        print(os.getpid(), worker.pid, file=file)
m.Process.start = start
m.set_start_method({!r})
from dicegames.__main__ import main
main()
"""


def started_by(method):
    return [sys.executable, "-c", LAUNCHER.format(method)]


@pytest.mark.slow
@pytest.mark.parametrize(
    "command",
    [
        "expect 4e7",
        "expect 4e7 --details --json",
        "expect-rolls 6e6 --details --json",
        "pig-cvc --trials 40000 --goal 30 --strategy mine.py:bold --opponent optimal --each",
        "pig-solo --trials 300 --goal 301 --strategy mine.py:bold --each --json",
        "poker --strategy optimal --trials 40000 --details",
    ],
)
def test_the_output_never_depends_on_the_jobs(command):
    Path("mine.py").write_text(BOLD)
    alone = process(f"{command} --seed 1 --jobs 1")
    for jobs, method in enumerate(METHODS, 2):
        assert process(f"{command} --seed 1 --jobs {jobs}", program=started_by(method)) == alone


@pytest.mark.slow
def test_an_error_in_a_worker_is_the_one_that_a_single_job_gives():
    Path("mine.py").write_text(BOLD.replace("\n", "\n    assert p.opponent - p.score < 200\n", 1))
    command = "pig-cvc --goal 301 --strategy mine.py:bold --trials 1e5 --seed 1"
    alone = process(f"{command} --jobs 1", status=1)
    assert "AssertionError" in alone.err and process(f"{command} --jobs 2", status=1) == alone
    process(command.replace("1e5", "1"))  # so the error wasn't the parent's own


def test_a_short_run_starts_no_workers():
    imports = process("pig-cvc --trials 20000", PYTHONPROFILEIMPORTTIME="1").err
    assert "numpy" in imports and "multiprocessing" not in imports


class LongRun:
    def __init__(self, command, method=METHODS[0], stdout=subprocess.DEVNULL):
        self.main = subprocess.Popen(
            [*started_by(method), *command.split(), "--jobs", "2"],
            stdout=stdout,
            stderr=subprocess.PIPE,
            start_new_session=True,
        )

    def __enter__(self):
        eventually(lambda: os.path.exists("pids") and Path("pids").read_text().count("\n") == 2)
        self.parent, one, _, other = map(int, Path("pids").read_text().split())
        self.workers = [one, other]
        return self

    def ending(self):
        """Standard error closes only when every worker has gone too."""
        error = self.main.stderr.read().decode()
        return self.main.wait(30), error

    def __exit__(self, *failure):
        if failure[0]:
            self.main.kill()


@unix_only
@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("command", LONG_RUNS)
def test_ctrl_c_stops_every_worker(command, method):
    with LongRun(command, method) as run:
        os.killpg(run.main.pid, signal.SIGINT)
        run.main.wait(30)
        assert not any(map(is_running, run.workers))
        assert run.ending() == (-signal.SIGINT, "")


@pytest.mark.parametrize("command", LONG_RUNS)
def test_workers_follow_a_parent_that_is_killed(command):
    with LongRun(command) as run:
        os.kill(run.parent, KILL)
        eventually(lambda: not any(map(is_running, run.workers)))
        assert run.ending()[1] == ""


@pytest.mark.slow
@linux_only
@pytest.mark.parametrize("command", LONG_RUNS)
def test_a_closed_pipe_stops_every_worker(command):
    with LongRun(command, stdout=subprocess.PIPE) as run:
        run.main.stdout.close()
        run.main.wait(30)
        assert not any(map(is_running, run.workers))
        assert run.ending() == (-signal.SIGPIPE, "")


@pytest.mark.parametrize("command", LONG_RUNS)
def test_a_killed_worker_is_an_error(command):
    with LongRun(command) as run:
        os.kill(run.workers[1], KILL)
        status, error = run.ending()
        assert status == 1 and error.startswith("Error: a worker process failed")


@pytest.mark.slow
@linux_only
@pytest.mark.parametrize(
    "options", ["--trials 2 --jobs 1", "--trials 99 --jobs 1", "--trials 2 --jobs 2"]
)
def test_a_closed_pipe_stops_even_the_longest_single_game(options):
    game = f"dicegames poker --strategy optimal --bankroll 1e6 --rounds 1e9 {options}"
    assert shell(f"{game} | head -1; exit ${{PIPESTATUS[0]}}", None).status == 128 + signal.SIGPIPE


@unix_only
def test_workers_wait_for_a_slow_reader():
    with LongRun(LONG_RUNS[1], stdout=subprocess.PIPE) as run:
        workers = list(map(psutil.Process, run.workers))

        def idle():
            before = [worker.cpu_times().user for worker in workers]
            time.sleep(0.5)
            return before == [worker.cpu_times().user for worker in workers]

        eventually(idle)
        family = [psutil.Process(run.main.pid), *workers]
        assert all(member.memory_info().rss < 150e6 for member in family)
        run.main.terminate()
        assert run.ending() == (-signal.SIGTERM, "")
