"""What a script gets: the same bytes everywhere, and a clean end when the pipe or disk fails."""

import signal
import subprocess
import sys
from itertools import islice

import pytest
from helpers import PROGRAM, cli, linux_only, process, shell, unix_only
from oracles import plain_row

JOINED_NAMES = ["山田\u3000太郎", "می\u200cشود", "👩\u200d🔬", "Anne\xa0Marie"]


def test_the_seed_after_the_command_wins_then_before_then_the_environment(monkeypatch):
    monkeypatch.setenv("DICEGAMES_SEED", "003")
    commands = ["--seed 1 roll --seed 0", "--seed 1 roll", "roll", "roll --dice 1"]
    assert [cli(f"{command} --json").json["seed"] for command in commands] == ["0", "1", "3", None]


def test_a_wrong_seed_in_the_environment_matters_only_when_it_is_used(monkeypatch):
    monkeypatch.setenv("DICEGAMES_SEED", "=x")
    assert "DICEGAMES_SEED" in cli("roll", status=2).err
    assert cli("roll --seed 42 -q").out == "2\n"


def test_a_picked_seed_is_fresh_and_repeats_the_dice(monkeypatch):
    monkeypatch.setenv("DICEGAMES_SEED", "")
    first, second = cli("roll 30 --json"), cli("roll 30 --json")
    assert first.json["rolls"] != second.json["rolls"] and first.err == ""
    assert cli(f"roll 30 --json --seed {first.json['seed']}").out == first.out


@pytest.mark.parametrize("dice", ["5 6 6 4", "5,6,6,4", "5664", "5\r\n6\r\n6\r\n4\r\n", "5664 123"])
def test_dice_in_every_form(dice):
    assert cli(["pig-turn", "--dice", dice, "-q"]).out == "21\n"


@pytest.mark.parametrize("command", ["roll 3", "expect 3", "expect-rolls 1", "pig-turn", "poker"])
def test_running_out_of_dice(command):
    assert "dice ran out" in cli(f"{command} --dice 23", status=1).err


def test_many_rolls_in_every_format():
    faces = list(islice(plain_row("42"), 200_000))
    command = "roll 200000 --seed 42"
    assert cli(command).lines == [f"– rolled a {face}" for face in faces]
    assert cli(f"{command} -q").lines == list(map(str, faces))
    assert cli(f"{command} --json").json == {"seed": "42", "rolls": faces}
    rows = [f"{number},{face}" for number, face in enumerate(faces, 1)]
    assert cli(f"{command} --format csv").out == "\n".join(["number,face", *rows, ""])


def test_the_events_of_pig():
    lines = cli("pig-cvc --seed 42 --json").lines
    assert [*lines[:3], lines[6], lines[-1]] == [
        '{"event": "start", "format": 1, "game": "pig-cvc", "seed": "42", "goal": 100, "players": '
        '[{"name": "Player One", "strategy": "hold-at-20"}, {"name": "Player Two", "strategy": '
        '"hold-at-20"}], "scores": [0, 0], "first": null}',
        '{"event": "toss", "face": 2, "player": 1}',
        '{"event": "roll", "player": 1, "face": 6, "turn_score": 6}',
        '{"event": "turn", "player": 1, "turn_score": 22, "pigged_out": false, "scores": [0, 22]}',
        '{"event": "end", "winner": 1, "scores": [62, 104], "turns": 11}',
    ]
    assert cli("pig-turn --dice 1 --json").events[-1]["winner"] is None


def test_the_events_and_rows_of_poker():
    assert cli("poker --seed 42 --json", "1\n\nn\n").lines == [
        '{"event": "start", "format": 1, "game": "poker", "seed": "42", "bankroll": 100, '
        '"strategy": "human", "max_rounds": null}',
        '{"event": "deal", "round": 1, "dice": [2, 6, 5, 6, 5], "bankroll": 90}',
        '{"event": "reroll", "indexes": [0], "dice": [5, 6, 5, 6, 5]}',
        '{"event": "payout", "hand": "Full House", "payout": 12, "bankroll": 102}',
        '{"event": "end", "rounds": 1, "bankroll": 102}',
    ]
    assert cli("poker --seed 42 --format csv", "1\n\nn\n").out == (
        "seed,round,dice,hand,payout,bankroll\n42,1,5 6 5 6 5,Full House,12,102\n"
    )


@pytest.mark.parametrize(
    "name", ["[bold]Ann", ":pig:", "O’Neil…", 'A, "B"', "%s {0}", "猪", *JOINED_NAMES]
)
def test_a_name_stays_as_typed(name):
    game = ["pig-cvc", "--goal", "2", "--first", "1", "--seed", "42", "--name", name]
    assert cli([*game, "--ascii"]).lines[0] == f"{name}'s score: 0"
    assert cli([*game, "--json"]).events[0]["players"][0]["name"] == name
    assert cli([*game, "--format", "csv"]).rows[0]["name"] == name
    assert cli([*game, "--trials", "1", "--each"]).rows[0]["won_by"] == name
    assert cli("replay -", cli([*game, "--json"]).out).out == cli(game).out


@pytest.mark.parametrize(
    "name", ["A\u202eB", "A\u2066B", "A\x9b", "A\nB", "A\u2028", "\u200d\u3000"]
)
def test_a_name_may_not_disguise_a_line(name):
    assert cli(["pig-cvc", "--name", name], status=2).err.replace("\n", "").count("printable") == 1


def test_commands_to_paste_have_double_quotes():
    assert 'resume "my game"' in cli("pig-play --seed 1 --save 'my game'", "q\n").err


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@A", " =1"])
def test_csv_disarms_a_formula_but_leaves_a_seed_alone(name):
    game = ["pig-cvc", "--first", "1", "--seed", "-5", "--format", "csv", "--name", name]
    row, each = cli(game).rows[0], cli([*game, "--trials", "1", "--each"]).rows[0]
    assert (row["name"], row["seed"]) == (f"'{name}", "-5")
    assert (each["started_by"], each["seed"]) == (f"'{name}", "-5@1")


@pytest.mark.parametrize(
    "command",
    [
        "roll",
        "expect 9 --details",
        "pig-cvc",
        "pig-play",
        "poker --strategy stand --trials 9 --details",
    ],
)
def test_ascii_is_ascii(command):
    assert cli(f"{command} --seed 42 --ascii", "q\n").out.isascii()


@pytest.mark.parametrize(
    "env",
    [
        {"PYTHONIOENCODING": "ascii"},
        {"PYTHONIOENCODING": "cp437"},
        {"PYTHONIOENCODING": "cp1252"},
        {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"},
        {"COLUMNS": "20", "FORCE_COLOR": "1"},
        {"COLUMNS": "0"},
    ],
)
@pytest.mark.parametrize("form", ["", "--json"])
def test_a_pipe_gets_the_same_bytes_whatever_the_locale_or_width(env, form):
    command = f"pig-cvc --seed é --name Zoë {form}"
    assert process(command, **env).out == cli(command).out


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


def test_a_game_from_python_needs_no_numpy():
    code = "import sys, dicegames as d; list(d.play_pig()); d.Dice(); print('numpy' in sys.modules)"
    assert process([code], program=[sys.executable, "-c"]).lines == ["False"]


@pytest.mark.parametrize(
    "command",
    [
        "roll 3 --seed 1 --format csv",
        "expect 99 --seed 1 --format csv",
        "pig-cvc --seed 1 --format csv",
        "pig-cvc --seed 1 --trials 9 --each",
        "pig-odds --table --goal 3 --format csv",
        "pig-tournament --goal 9 --format csv",
        "poker-odds --format csv",
    ],
)
def test_no_header_leaves_out_just_the_header(command):
    assert cli(f"{command} --no-header").lines == cli(command).lines[1:]
