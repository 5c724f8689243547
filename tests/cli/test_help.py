"""Help, the version and completion."""

import os
import re

import pytest
from helpers import ROOT, Terminal, cli, process, shell, unix_only, write

import dicegames
from dicegames.cli.app import COMMANDS


def test_the_full_help_lists_every_command_in_groups():
    lines = cli("--help").lines
    assert {"Play:", "Exact answers:", "Saved games:"} <= set(lines)
    assert set(COMMANDS) <= {line.split()[0] for line in lines if line.startswith("  ")}
    assert lines == cli("-h").lines == cli("help").lines


@unix_only
@pytest.mark.parametrize("columns", [80, 40])
def test_the_first_page_fits_and_names_every_command(columns):
    page = Terminal("", columns).finish()
    lines = page.screen.splitlines()
    assert len(lines) <= 23 and page.widest_line <= columns
    described = [line.split()[0] for line in lines if line.startswith("  ")]
    assert described == list(COMMANDS)[4:10] + list(COMMANDS)[:2]
    assert set(COMMANDS) <= set(re.findall(r"[\w-]+", page.screen))


@pytest.mark.parametrize("command", ["pig-play", "roll", "help"])
def test_the_help_command_gives_the_same_as_h(command):
    assert cli(f"help {command}").out == cli(f"{command} -h").out


def test_the_options_that_most_people_want_come_first():
    options = re.findall(r"(?m)^  (--[a-z-]+)", cli("pig-play -h").out)
    assert options[:3] == ["--opponent", "--coach", "--goal"] and options[-1] == "--dice"


@pytest.mark.parametrize("command", COMMANDS)
def test_the_examples_in_the_help_work(command):
    cli("pig-play --seed 42 --first 1 --save game", "q\n")
    os.renames("game", "home/game.jsonl")
    cli("poker --seed 42 --save home/poker.jsonl", "q\n")
    for copy in ("p7.py", "class/ann/p7.py"):
        write(copy, (ROOT / "tests/benchmarks/p7.py").read_text())
    examples = cli(f"{command} -h").out.partition("Examples:\n")[2].splitlines()
    assert examples
    for example in examples:
        output = "q\n"
        for step in example.split("|"):
            output = cli(step.replace("dicegames", "", 1), output).out
        assert command in example and output


@pytest.mark.parametrize("env", [{"GITHUB_ACTIONS": "1", "FORCE_COLOR": "1"}, {"COLUMNS": "0"}])
def test_help_in_a_pipe_is_plain_and_whole(env):
    assert process("pig-play -h", **env).out == cli("pig-play -h").out


def test_version():
    assert process("--version").out == f"dicegames {dicegames.__version__}\n"


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("dicegames pig-t", ["pig-turn", "pig-tournament"]),
        ("dicegames pig-play --opponent o", ["optimal"]),
        ("dicegames roll --s", ["--seed"]),
        ("dicegames resume po", ["poker"]),
        ("dicegames review pi", ["pig"]),
        ("dicegames stats p", ["pig", "poker"]),
        ("dicegames practice p", ["pig", "poker"]),
        ("dicegames help pr", ["practice"]),
    ],
)
def test_completion(line, offered):
    env = {"COMP_WORDS": line, "COMP_CWORD": str(line.count(" "))}
    assert process("", _DICEGAMES_COMPLETE="complete_bash", **env).lines == offered


@unix_only
def test_completion_installs(tmp_path):
    shell(f"HOME={tmp_path} dicegames --install-completion; exit $?")
    assert "_DICEGAMES_COMPLETE" in (tmp_path / ".bash_completions/dicegames.sh").read_text()
