"""What only Windows does differently."""

import errno
import os
import subprocess
import sys

import pytest
from helpers import PROGRAM, cli, process, windows_only

pytestmark = windows_only

# In a console of its own: start a run, and press Ctrl-C so long after its first line.
INTERRUPTER = """
import ctypes, signal, subprocess, sys, time
ctypes.windll.kernel32.SetConsoleCtrlHandler(None, False)
signal.signal(signal.SIGINT, lambda *_: None)
run = subprocess.Popen(sys.argv[2:], stdout=subprocess.PIPE, stderr=subprocess.PIPE)
run.stdout.readline()
time.sleep(float(sys.argv[1]))
ctypes.windll.kernel32.GenerateConsoleCtrlEvent(0, 0)
try:
    print(run.communicate(timeout=30)[1], hex(run.returncode))
finally:
    run.kill()
"""


@pytest.mark.parametrize("delay", [tenths / 10 for tenths in range(15)])
def test_ctrl_c_is_quiet_even_while_workers_start(delay):
    command = [*PROGRAM, "expect", "1e12", "--jobs", "3"]
    done = subprocess.run(
        [sys.executable, "-c", INTERRUPTER, str(delay), *command],
        capture_output=True,
        text=True,
        creationflags=subprocess.CREATE_NO_WINDOW,
    )
    assert (done.stdout, done.stderr) == ("b'' 0xc000013a\n", "")


def test_a_pipe_that_is_closed_before_the_first_write():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*PROGRAM, "roll"], stdout=writer, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (1, b"")


def test_nul_is_no_terminal():
    nowhere = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL}
    env = os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}
    done = subprocess.run([*PROGRAM, "pig-play"], stderr=subprocess.PIPE, env=env, **nowhere)
    assert b"typer" in done.stderr and b"| rich" not in done.stderr and not os.listdir()


def test_backslashes_in_a_pattern_give_the_names_of_other_platforms():
    os.mkdir("class")
    with open("class/ann.py", "w") as file:
        file.write("def bold(position): return 'hold'")
    assert "class/ann.py:bold" in process(["pig-tournament", r"class\*.py:bold", "-q"]).lines


def test_a_save_opens_where_locks_are_refused(monkeypatch):
    import msvcrt

    def refuse(*arguments):
        raise OSError(errno.EINVAL, "Invalid argument")

    cli("pig-play --seed 42 --save game", "q\n")
    monkeypatch.setattr(msvcrt, "locking", refuse)
    assert "[r]oll" in cli("resume game", "q\n").out
