"""Where the dice come from: a seed, the environment or `--dice`."""

import pytest
from helpers import cli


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
