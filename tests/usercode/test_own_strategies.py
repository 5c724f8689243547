"""Users' strategy files: as they are really saved, and as they really go wrong."""

import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

import pytest
from helpers import (
    BOLD,
    PROGRAM,
    cli,
    eventually,
    is_running,
    linux_only,
    process,
    unix_only,
    write,
)

from dicegames import DiceGamesError, pig_tournament, play_pig, win_chance
from dicegames.usercode.names import split_file_strategy

USES = ["pig-cvc --seed 42 --strategy", "pig-solo --trials 100 --strategy", "pig-tournament"]


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("mine.py", BOLD.replace("\n", "\r\n")),
        ("mine.py", "\ufeff" + BOLD),
        ("mine.py", BOLD.encode("utf-16")),
        ("mine.py", f"# coding: latin-1\n# Zoë\n{BOLD}".encode("latin-1")),
        ("my class/week 3/mine.py", BOLD),
        ("mine.py", BOLD + "if __name__ == '__main__':\n    raise SystemExit(3)\n"),
        ("mine.py", f"import dataclasses\n@dataclasses.dataclass\nclass A:\n  x: 'int'\n{BOLD}"),
    ],
)
def test_a_file_loads_however_it_was_saved(name, source):
    write("plain.py", BOLD)
    write(name, source)
    game = ["pig-cvc", "--seed", "1", "--strategy"]
    assert (
        cli([*game, f"{name}:bold"]).out == cli([*game, "plain.py:bold"]).out != cli(game[:3]).out
    )
    assert not list(Path().rglob("__pycache__"))


def test_a_drive_letter_is_part_of_the_path():
    assert split_file_strategy(r"C:\My Class\mine.py:bold") == (r"C:\My Class\mine.py", "bold")
    assert split_file_strategy(r"C:\My Class\mine.py") is None


@pytest.mark.parametrize("use", USES)
@pytest.mark.parametrize(
    ("source", "causes"),
    [
        (None, ["No such file"]),
        ("def bold(p)\n", ["syntax error on line 1"]),
        (b"\x89PNG\0\0", ["syntax error", "not Python"]),
        ("def timid(p): ...\n", ["no function bold; it has timid"]),
        ("bold = 20\n", ["no function bold"]),
        ("import nothing_like_it\n", ["ModuleNotFoundError"]),
        ("import sys\nsys.exit(0)\n", ["SystemExit: 0 (line 2)"]),
        (
            "input('Name?')\n",
            ["EOFError: EOF when reading a line (line 1). Put any code that plays under"],
        ),
        ("def bold(p):\n    return 1 / 0\n", ["goal=100: raised ZeroDivisionError"]),
        ("def bold(p):\n    raise OSError('a\\nb\\x1b')\n", ["a\\nb\\x1b (line 2)"]),
        ("def bold(p):\n    raise BaseException\n", ["raised BaseException (line 2)"]),
        ("def bold(p):\n    return bold(p)\n", ["RecursionError"]),
        ("def bold():\n    return 'roll'\n", ["takes 0 positional arguments"]),
        ("def bold(p):\n    pass\n", ["goal=100: returned None"]),
        ("def bold(p):\n    return True\n", ["returned True"]),
        ("def bold(p):\n    return 'stop'\n", ["returned 'stop'"]),
    ],
)
def test_a_broken_file_gets_one_message(use, source, causes):
    if source is not None:
        write("mine.py", source)
    [message] = cli(f"{use} mine.py:bold -q", status=1).err.removeprefix("Name?\n").splitlines()
    assert "mine.py" in message and any(cause in message for cause in causes)


@pytest.mark.slow
@pytest.mark.parametrize("source", ["while True: pass\n", "def bold(p):\n  while True: pass\n"])
def test_a_file_that_hangs_is_stopped(source, monkeypatch):
    monkeypatch.setenv("DICEGAMES_STRATEGY_TIMEOUT", "1")
    write("mine.py", source)
    assert "no answer in 1 s" in cli("pig-tournament mine.py:bold --goal 20", status=1).err


def test_a_strategy_that_uses_chance_is_not_judged():
    write("mine.py", "import random\ndef bold(p): return random.choice(['roll', 'hold'])\n")
    assert "both answers" in cli("pig-tournament mine.py:bold --goal 30", status=1).err


def test_what_a_strategy_prints_goes_to_standard_error():
    write("mine.py", "print('loading')\ndef bold(p):\n    print(p.turn_score)\n    return 'hold'\n")
    assert cli("pig-turn --dice 5 --strategy mine.py:bold -q")[1:] == ("5\n", "loading\n5\n")


@pytest.mark.parametrize("use", USES)
def test_it_is_asked_only_where_there_is_a_choice(use):
    checks = "    assert 2 <= p.turn_score < min(26, p.goal - p.score)\n"
    write("mine.py", f"def bold(p):\n{checks}    return 'roll' if p.turn_score < 20 else 'hold'\n")
    assert cli(f"{use} mine.py:bold --goal 40").err == ""


def test_one_broken_file_does_not_stop_a_class():
    for student, target in [("ann", 20), ("bob", 5)]:
        write(f"class/{student}/limits.py", f"TARGET = {target}\n")
        rule = "'hold' if p.turn_score >= limits.TARGET else 'roll'"
        write(f"class/{student}/mine.py", f"import limits\ndef bold(p): return {rule}\n")
    write("class/cy/mine.py", "def bold(p): return p.nothing\n")
    result = cli("pig-tournament 'class/*/mine.py:bold' --goal 40 --json", status=1)
    assert "cy" in result.err and result.err.count("\n") == 1
    expected = pig_tournament("hold-at-20", "hold-at-5", goal=40).ranking
    assert [(Path(e["strategy"]).parent.name, e["win_chance"]) for e in result.json["ranking"]] == [
        ("ann", expected[0].win_chance),
        ("bob", expected[1].win_chance),
    ]


def test_a_last_entrant_standing_is_still_reported():
    assert cli("pig-tournament gone.py:bold optimal --goal 10 -q", status=1).lines == ["optimal"]
    assert cli("pig-tournament a.py:bold b.py:bold", status=1).out == ""


def test_from_python_the_error_keeps_its_cause():
    with pytest.raises(DiceGamesError, match="turn_score=2") as failure:
        list(play_pig(lambda position: 1 / 0, dice=[2]))
    assert isinstance(failure.value.__cause__, ZeroDivisionError)


def test_two_lambdas_are_two_entrants():
    assert len(pig_tournament(lambda p: "hold", lambda p: "roll", goal=10).ranking) == 2


def hold_at(target):
    return f"def bold(p): return 'hold' if p.turn_score >= {target} else 'roll'\n"


def ranking(pattern='"class/**/*.py:bold"', status=0):
    return cli(f"pig-tournament {pattern} --goal 30 --json", status=status).json


@cache
def ranking_with(habit):
    """The result for a class of two, whose first entry starts with this code."""
    write("class/a.py", habit + hold_at(9))
    write("class/deep/down/b.py", hold_at(14))
    return ranking()


HARMLESS = {
    "changes folder": "import os\nos.chdir('..')\n",
    "rewraps": "import io, sys\nsys.stdout = io.TextIOWrapper(sys.stdout.buffer)\nprint(1)\n",
    "clears": "import os\nos.system('echo cleared')\nos.write(1, b'junk')\n",
    "closes": "import sys\nsys.stdout.close()\nsys.stdin.close()\n",
    "patches": "import builtins, random\nrandom.random = builtins.round = None\n",
    "tries input": "try:\n    input()\nexcept EOFError:\n    pass\n",
}


@pytest.mark.slow
@pytest.mark.parametrize("habit", HARMLESS.values(), ids=HARMLESS)
def test_an_entrys_habits_touch_nobody_else(habit):
    assert ranking_with(habit) == ranking_with("") and len(ranking_with("")["ranking"]) == 2


FATAL = {
    "no answer in 1 s": "import time\ndef bold(p):\n    time.sleep(0.01)\n    return 'roll'\n",
    "returned a A": "class A:\n    def __repr__(self): 1 / 0\ndef bold(p): return A()\n",
    "ended its process, with status 0": "import os\nos._exit(0)\n",
    "__main__": "while True:\n    try:\n        input()\n    except:\n        pass\n",
    "raised KeyboardInterrupt": "def bold(p): raise KeyboardInterrupt\n",
    "no memory": "n = 0\ndef bold(p):\n global n\n n += 1\n return 'roll' if n % 5 else 'hold'",
    "no chance": "import random\nN = random.choice([9, 10])\n" + hold_at("N"),
    "--adapter": "def bold(turn_score, score, opponent): return turn_score < 20\n",
}


@pytest.mark.parametrize(("cause", "source"), FATAL.items(), ids=FATAL)
def test_a_bad_entry_is_named_and_left_out(cause, source, monkeypatch):
    monkeypatch.setenv("DICEGAMES_STRATEGY_TIMEOUT", "1" if "1 s" in cause else "30")
    write("class/bad.py", source)
    result = ranking('"class/*.py:bold" optimal keep-pace', status=1)
    [rejected] = result["rejected"]
    assert rejected["strategy"] == "class/bad.py:bold" and cause in rejected["cause"]
    assert [entry["strategy"] for entry in result["ranking"]] == ["optimal", "keep-pace"]


@linux_only
def test_memory_is_limited(monkeypatch):
    monkeypatch.setenv("DICEGAMES_MEMORY_LIMIT", "200")
    write("mine.py", "hoard = bytearray(300 * 2**20)\n" + hold_at(9))
    assert "MemoryError" in cli("pig-turn --strategy mine.py:bold", status=1).err


@pytest.mark.slow
@pytest.mark.parametrize("cause", ["no memory", "no chance"])
@pytest.mark.parametrize("goal", [30, 400])
def test_an_unsteady_strategy_may_play_a_game_but_not_trials(cause, goal):
    write("mine.py", FATAL[cause])
    game = f"pig-cvc --strategy mine.py:bold --goal {goal} --seed 1"
    assert "wins!" in cli(game).out
    assert "depends on the position alone" in cli(f"{game} --trials 9", status=1).err


def test_only_the_first_few_lines_that_it_prints_are_shown():
    write("mine.py", "def bold(p):\n    print('\\x1b[2J', p)\n    return 'roll'\n")
    lines = cli("pig-tournament mine.py:bold --goal 30").err.splitlines()
    assert len(lines) == 21 and lines[0].startswith("\\x1b[2J") and "left out" in lines[-1]


def test_each_entry_gets_its_own_helper_however_it_imports_it():
    own_path = (
        "import os, sys\nsys.path.append(os.path.dirname(__file__) + '/lib')\nimport helper\n"
    )
    for student, target in [("ann", 5), ("bob", 9)]:
        write(f"class/{student}/lib/helper.py", f"N = {target}")
        write(f"class/{student}/mine.py", own_path + hold_at("helper.N"))
    write("class/cy/helper.py", "N = 14")
    write("class/cy/mine.py", hold_at("__import__('helper').N"))
    write("class/cy/random.py", "raise SystemExit")
    found = {
        e["strategy"].split("/")[1]: e["first_hold"]
        for e in ranking("class/*/mine.py:bold")["ranking"]
    }
    assert found == {"ann": 5, "bob": 9, "cy": 14}


def test_threads_leave_the_callers_streams_alone():
    write("mine.py", hold_at(9))
    streams = sys.stdin, sys.stdout
    with ThreadPoolExecutor(4) as pool:
        chances = set(
            pool.map(lambda _: win_chance("mine.py:bold", "hold-at-5", goal=20), range(4))
        )
    assert chances == {win_chance("hold-at-9", "hold-at-5", goal=20)}
    assert (sys.stdin, sys.stdout) == streams


def test_what_a_strategy_starts_ends_with_it():
    start = "[sys.executable, '-c', 'import time; time.sleep(99)'], start_new_session=True"
    write("mine.py", f"import subprocess, sys\nprint(subprocess.Popen({start}).pid)\n{hold_at(9)}")
    pid = int(process("pig-turn --strategy mine.py:bold").err)
    assert eventually(lambda: not is_running(pid))


def test_a_file_sees_no_arguments():
    write("mine.py", "import argparse\nargparse.ArgumentParser().parse_args()\n" + hold_at(9))
    assert cli("pig-turn --dice 66 --strategy mine.py:bold -q").out == "12\n"


@pytest.mark.parametrize("use", USES)
def test_a_file_knows_the_rules_in_force(use):
    check = "    assert p.rules.name == 'two-dice'\n"
    write("mine.py", f"def bold(p):\n{check}    return 'hold'\n")
    assert cli(f"{use} mine.py:bold --rules two-dice --goal 20").err == ""


def test_an_answer_may_be_in_any_case():
    write("mine.py", "def bold(p): return ' HOLD' if p.turn_score >= 9 else 'Roll'\n")
    assert cli("pig-turn --dice 66 --strategy mine.py:bold -q").out == "12\n"


@unix_only
@pytest.mark.parametrize("stop", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_an_entry_that_is_stuck_in_a_sum_ends_with_the_run(stop):
    stuck = (
        "import os\nprint(os.getpid(), file=open('pids', 'a'), flush=True)\nnine = 9\nnine**9**9\n"
    )
    for student in range(8):  # enough for worker processes
        write(f"class/{student}.py", stuck)
    run = subprocess.Popen([*PROGRAM, "pig-tournament", "class/*.py:bold"])
    eventually(lambda: Path("pids").exists() and Path("pids").read_text())
    run.send_signal(getattr(signal, stop))
    run.wait(30)
    assert eventually(
        lambda: not any(map(is_running, map(int, Path("pids").read_text().split()))), 5
    )
