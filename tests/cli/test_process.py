"""A run starts lightly, and ends cleanly when a signal comes or the pipe or disk fails."""

import signal
import subprocess

import pytest
from helpers import PROGRAM, linux_only, process, shell, unix_only


@pytest.mark.parametrize(
    "command",
    [
        "roll",
        "expect 100000",
        "expect-rolls 1000 --json",
        "pig-cvc",
        "pig-play --coach",
        "poker --coach",
    ],
)
def test_short_runs_and_first_prompts_import_nothing_heavy(command):
    imports = process(f"{command} --seed 42", "q\n", PYTHONPROFILEIMPORTTIME="1").err
    modules = {line.split("|")[-1].strip() for line in imports.splitlines()}
    assert "typer" in modules and not modules & {"rich", "numpy", "multiprocessing", "matplotlib"}


def test_a_question_is_flushed_before_its_answer_is_awaited():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([*PROGRAM, "pig-turn", "--ask"], **pipes) as game:
        assert game.stdout.read(20) == b"Enter current score:"
        game.communicate(b"q\n")


@unix_only
@pytest.mark.parametrize("command", ["roll 1e9", "poker --strategy optimal --rounds 1e9 --json"])
def test_a_closed_pipe_ends_the_run_quietly_by_its_signal(command):
    result = shell(f"dicegames {command} --seed 1 | head -1; exit ${{PIPESTATUS[0]}}", None)
    assert (result.status, result.err) == (128 + signal.SIGPIPE, "")


@linux_only
@pytest.mark.parametrize(
    "command", ["roll", "roll 1e6", "pig-cvc --json", "pig-odds", "-h", "--version"]
)
@pytest.mark.parametrize(
    ("sink", "cause"), [("> /dev/full", "No space left on device"), (">&-", "it is closed")]
)
def test_output_that_cannot_be_written(command, sink, cause):
    error = shell(f"dicegames {command} {sink}", status=1).err
    assert error == f"Error: can't write to standard output: {cause}\n"


@linux_only
@pytest.mark.parametrize("sink", ["2> /dev/full", "2>&-"])
def test_a_broken_standard_error_costs_no_results(sink):
    assert shell(f"echo | dicegames pig-play --goal 2 --dice 2 -q {sink}").out == "Player One\n"
    assert shell(f"dicegames expect 0 {sink}", status=2).out == ""


@unix_only
@pytest.mark.parametrize("stop", ["SIGINT", "SIGTERM"])
def test_a_signal_ends_the_run_by_that_signal(stop):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    run = subprocess.Popen([*PROGRAM, "expect", "1e12", "--jobs", "1"], **pipes)
    run.stdout.readline()
    run.send_signal(getattr(signal, stop))
    assert (run.communicate(timeout=30)[1], run.returncode) == (b"", -getattr(signal, stop))
