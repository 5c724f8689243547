"""`expect` and `expect-rolls`: counting whole blocks of dice against reading each die."""

from itertools import islice

import pytest
from helpers import cli
from oracles import plain_row

from dicegames.analysis.lab import die_experiments
from dicegames.analysis.lab.die_experiments import DieValue, RollsToPigOut
from dicegames.engine.dice import DiceStream, seeded_dice
from dicegames.engine.estimates import expected_rolls, expected_value


@pytest.mark.slow
@pytest.mark.parametrize(("kind", "count"), [(DieValue, 1_200_000), (RollsToPigOut, 210_000)])
def test_counting_blocks_equals_reading_dice(kind, count, monkeypatch):
    command = f"{kind.command} {count} --seed 5 --details --json"
    plain = cli(command).json
    faces = "".join(map(str, islice(plain_row(5), 1_400_000)))
    supplied_dice = [kind.command, str(count), "--details", "--json", "--dice", faces]
    assert cli(supplied_dice).json == plain | {"seed": None}
    monkeypatch.setattr(kind, "min_trials_for_numpy", 0)
    monkeypatch.setattr(die_experiments, "BLOCKS_PER_TASK", 3)
    assert cli(command).json == plain


@pytest.mark.slow
@pytest.mark.parametrize("dice_per_block", [die_experiments.DICE_PER_BLOCK, 50_000])
def test_summing_blocks_equals_summing_dice(dice_per_block, monkeypatch):
    monkeypatch.setattr(DieValue, "min_trials_for_numpy", 0)
    monkeypatch.setattr(die_experiments, "BLOCKS_PER_TASK", 18)
    monkeypatch.setattr(die_experiments, "DICE_PER_BLOCK", dice_per_block)
    edge = sum(len(DieValue("5").block_values(block)) for block in range(18))
    faces = list(islice(plain_row(5), edge + 400_000))
    for count in (1, edge - 1, edge, edge + 1, len(faces)):
        assert DieValue("5").mean(count, jobs=1) == sum(faces[:count]) / count


@pytest.mark.parametrize("kind", [DieValue, RollsToPigOut])
def test_counts_on_either_side_of_a_block_boundary(kind, monkeypatch):
    edge = sum(len(kind("5").block_values(block)) for block in range(2))
    commands = [f"{kind.command} {edge + step} --seed 5 --json" for step in (-1, 0, 1, 500)]
    plain = [cli(command).out for command in commands]
    monkeypatch.setattr(kind, "min_trials_for_numpy", 0)
    assert [cli(command).out for command in commands] == plain
    monkeypatch.setattr(die_experiments, "DICE_PER_BLOCK", 50_000)  # a guess that overshoots
    assert [cli(command).out for command in commands] == plain


@pytest.mark.parametrize(
    ("kind", "answer"), [(DieValue, expected_value), (RollsToPigOut, expected_rolls)]
)
@pytest.mark.parametrize("trials", [1, 500, 40_000])
def test_the_lab_gives_the_engines_answer(kind, answer, trials):
    assert kind("5").mean(trials, jobs=1) == answer(iter(plain_row(5)), trials)
    assert answer(seeded_dice("5"), trials) == answer(DiceStream("5"), trials)


@pytest.mark.parametrize(
    ("command", "answer"),
    [
        ("expect 100000", "expect.expected_value"),
        ("expect-rolls 500", "expect_rolls.expected_rolls"),
    ],
)
def test_an_ordinary_run_asks_the_engine(command, answer, monkeypatch):
    monkeypatch.setattr(f"dicegames.cli.commands.{answer}", lambda dice, trials: 1.25)
    assert float(cli(f"{command} -q").out) == 1.25
