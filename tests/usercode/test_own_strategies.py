"""Users' strategy files: as they are really saved, and as they really go wrong."""

from pathlib import Path

import pytest
from helpers import BOLD, cli, unix_only

from dicegames import DiceGamesError, pig_tournament, play_pig
from dicegames.usercode.names import split_file_strategy

USES = ["pig-cvc --seed 42 --strategy", "pig-solo --trials 100 --strategy", "pig-tournament"]


def write(name, source):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_bytes(source.encode() if isinstance(source, str) else source)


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
        ("input('Name?')\n", ["EOFError"]),
        ("def bold(p):\n    return 1 / 0\n", ["goal=100: raised ZeroDivisionError"]),
        ("def bold(p):\n    raise OSError('a\\nb\\x1b')\n", ["a\\nb\\x1b (line 2)"]),
        ("def bold(p):\n    raise BaseException\n", ["raised BaseException (line 2)"]),
        ("def bold(p):\n    return bold(p)\n", ["RecursionError"]),
        ("def bold():\n    return 'roll'\n", ["takes 0 positional arguments"]),
        ("def bold(p):\n    pass\n", ["goal=100: returned None"]),
        ("def bold(p):\n    return True\n", ["returned True"]),
        ("def bold(p):\n    return 'Hold'\n", ["returned 'Hold'"]),
    ],
)
def test_a_broken_file_gets_one_message(use, source, causes):
    if source is not None:
        write("mine.py", source)
    [message] = cli(f"{use} mine.py:bold -q", status=1).err.splitlines()
    assert "mine.py" in message and any(cause in message for cause in causes)


@unix_only
@pytest.mark.parametrize("source", ["while True: pass\n", "def bold(p):\n  while True: pass\n"])
def test_a_file_that_hangs_is_stopped(source, monkeypatch):
    monkeypatch.setenv("DICEGAMES_STRATEGY_TIMEOUT", "1")
    write("mine.py", source)
    assert "no answer in 1 s" in cli("pig-tournament mine.py:bold --goal 20", status=1).err


def test_a_strategy_that_uses_chance_is_not_judged():
    write("mine.py", "import random\ndef bold(p): return random.choice(['roll', 'hold'])\n")
    assert "both answers" in cli("pig-tournament mine.py:bold", status=1).err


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
