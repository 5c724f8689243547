"""Text in a pipe: the same bytes everywhere, with names as they were typed."""

import pytest
from helpers import cli, process

JOINED_NAMES = ["山田\u3000太郎", "می\u200cشود", "👩\u200d🔬", "Anne\xa0Marie"]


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
