"""Many trials of a game: the fast path against the engine."""

import statistics
from collections import Counter
from itertools import islice
from pathlib import Path

import pytest
from helpers import BOLD, cli, slow
from oracles import plain_row
from pytest import approx

from dicegames import play_pig, play_poker
from dicegames.analysis.lab import dice_streams, trials
from dicegames.engine import pig
from dicegames.library.setup import DEFAULT_NAMES

GAMES = [
    "pig-turn",
    "pig-turn --score 90",
    "pig-turn --strategy optimal --score 60",
    "pig-turn --strategy hold-at-500 --goal 1000",
    "pig-solo",
    "pig-solo --goal 1",
    "pig-solo --strategy optimal",
    "pig-solo --strategy keep-pace",
    "pig-solo --strategy mine.py:bold --goal 50",
    "pig-solo --strategy hold-at-70",
    "pig-cvc",
    "pig-cvc --first 2 --strategy optimal --opponent keep-pace",
    "pig-cvc --strategy mine.py:bold --opponent optimal --goal 45",
    slow("pig-cvc --strategy keep-pace --goal 700"),
    slow("pig-cvc --opponent mine.py:bold --goal 301"),
    "pig-cvc --goal 50 --strategy hold-at-1 --opponent mine.py:bold --opponent keep-pace",
    "pig-cvc --opponent keep-pace --opponent hold-at-9 --opponent keep-pace",
    "pig-cvc --goal 50 --strategy keep-pace" + " --opponent mine.py:bold" * 4,
    "pig-cvc --goal 40" + " --opponent keep-pace" * 5,
    "poker --strategy optimal",
    "poker --strategy optimal --bankroll 12 --rounds 80",
    "poker --strategy optimal --bankroll 1e9 --rounds 1",
    "poker --strategy stand --rounds 1e9",
]


@pytest.fixture(autouse=True)
def strategy_file(sandbox):
    Path("mine.py").write_text(BOLD)


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_the_fast_path_equals_the_engine_trial_by_trial(game, monkeypatch):
    command = f"{game} --trials 80 --seed 7 --each --json --jobs 1"
    with monkeypatch.context() as patch:
        patch.setattr(trials, "MIN_LOCKSTEP", 10**9)
        patch.setattr(dice_streams.DiceStreams, "draw", None)
        by_engine = cli(command).out
    with monkeypatch.context() as patch:
        used, draw = [], dice_streams.DiceStreams.draw
        patch.setattr(dice_streams.DiceStreams, "draw", lambda *args: used.append(1) or draw(*args))
        assert cli(command).out == by_engine and used
    monkeypatch.setattr(trials, "MAX_BATCH", 30)
    monkeypatch.setattr(dice_streams, "WINDOW_BYTES", 60)  # so that every game needs more dice
    assert cli(command).out == by_engine


def test_streams_in_lockstep_cross_a_block_together():
    both = dice_streams.DiceStreams(["a", "b"], 5)
    drawn = zip(*(both.draw().tolist() for _ in range(170_000)), strict=True)
    assert list(drawn) == [tuple(islice(plain_row(seed), 170_000)) for seed in "ab"]


def test_trial_i_is_the_game_of_seed_s_at_i():
    for row in cli("pig-cvc --seed 042 --trials 20 --each").rows:
        _, toss, *_, end = play_pig(seed=f"42@{row['trial']}")
        names = DEFAULT_NAMES
        told = [names[toss.player], names[end.winner], *map(str, (end.turns, *end.scores))]
        assert list(row.values()) == [row["trial"], f"42@{row['trial']}", *told]
    for row in cli("poker --strategy optimal --seed -5 --trials 20 --each --json").events:
        assert [row["rounds"], row["bankroll"]] == list(list(play_poker(seed=row["seed"]))[-1][:2])
    for row in cli("pig-turn --seed x --trials 40 --each").rows:
        [game] = cli(f"pig-turn --seed {row['seed']} --format csv").rows
        assert (row["rolls"], row["turn_score"]) == (game["rolls"], game["turn_score"])


@pytest.mark.parametrize(
    ("game", "header"),
    [
        ("pig-turn", "trial,seed,turn_score,rolls"),
        ("pig-solo", "trial,seed,turns,score"),
        ("pig-cvc", "trial,seed,started_by,won_by,turns,score_1,score_2"),
        ("poker --strategy stand", "trial,seed,rounds,bankroll"),
    ],
)
def test_the_rows_and_the_estimate_agree(game, header, monkeypatch):
    monkeypatch.setattr(trials, "MAX_BATCH", 64)
    command = f"{game} --trials 300 --seed 1"
    lines = cli(f"{command} --each --format csv").lines
    assert (lines[0], len(lines)) == (header, 301)
    assert ",".join(cli(f"{command} --each --json").events[-1]) == header
    values = list(map(int, cli(f"{command} --each -q").lines))
    result = cli(f"{command} --details --json").json
    assert result["histogram"] == Counter(map(str, values))
    assert result["standard_error"] == approx(statistics.stdev(values) / 300**0.5)
    assert result["convergence"] == [
        {"trials": n, "estimate": sum(values[:n]) / n} for n in (1, 2, 5, 10, 20, 50, 100, 200, 300)
    ]
    [row] = cli(f"{command} --format csv").rows
    assert [float(row["low"]), float(row["high"])] == result["interval"]


def test_an_endless_trial_is_named_by_either_path(monkeypatch):
    monkeypatch.setattr(pig, "MAX_TURNS", 25)
    command = "pig-solo --seed 3 --trials 500 -q"
    error = cli(command, status=1).err
    monkeypatch.setattr(trials, "MIN_LOCKSTEP", 10**9)
    assert cli(command, status=1).err == error and "seed 3@" in error and "3@1 " not in error
