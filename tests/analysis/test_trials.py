"""Many trials: the fast paths against the engine, and the estimates against the truth."""

import statistics
from collections import Counter
from itertools import islice
from pathlib import Path

import pytest
from helpers import BOLD, cli
from hypothesis import given
from hypothesis import strategies as st
from oracles import plain_row
from pytest import approx

from dicegames import play_pig, play_poker
from dicegames.analysis.lab import dice_streams, die_experiments, trials
from dicegames.analysis.lab.die_experiments import DieValue, RollsToPigOut
from dicegames.analysis.lab.estimates import Tally, estimate_of
from dicegames.analysis.lab.histogram import bins_of
from dicegames.engine import pig
from dicegames.library.setup import DEFAULT_NAMES
from dicegames.render.lab.estimates import rounded

GAMES = [
    "pig-turn",
    "pig-turn --score 90",
    "pig-turn --strategy optimal --score 60",
    "pig-turn --strategy hold-at-500 --goal 1000",
    "pig-solo",
    "pig-solo --goal 1",
    "pig-solo --strategy optimal",
    "pig-solo --strategy keep-pace",
    "pig-solo --strategy mine.py:bold",
    "pig-solo --strategy hold-at-70",
    "pig-cvc",
    "pig-cvc --first 2 --strategy optimal --opponent keep-pace",
    "pig-cvc --strategy mine.py:bold --opponent optimal --goal 60",
    "pig-cvc --strategy keep-pace --goal 700",
    "pig-cvc --opponent mine.py:bold --goal 301",
    "pig-cvc --strategy hold-at-1 --opponent mine.py:bold --opponent keep-pace",
    "pig-cvc --opponent keep-pace --opponent hold-at-9 --opponent keep-pace",
    "pig-cvc --strategy keep-pace" + " --opponent mine.py:bold" * 4,
    "pig-cvc --goal 40" + " --opponent keep-pace" * 5,
    "poker --strategy optimal",
    "poker --strategy optimal --bankroll 12 --rounds 80",
    "poker --strategy optimal --bankroll 1e9 --rounds 1",
    "poker --strategy stand --rounds 1e9",
]


@pytest.fixture(autouse=True)
def strategy_file(sandbox):
    Path("mine.py").write_text(BOLD)


@pytest.mark.parametrize("game", GAMES)
def test_the_fast_path_equals_the_engine_trial_by_trial(game, monkeypatch):
    command = f"{game} --trials 200 --seed 7 --each --json --jobs 1"
    with monkeypatch.context() as patch:
        patch.setattr(trials, "MIN_LOCKSTEP", 10**9)
        patch.setattr(dice_streams.DiceStreams, "draw", None)
        by_engine = cli(command).out
    with monkeypatch.context() as patch:
        used, draw = [], dice_streams.DiceStreams.draw
        patch.setattr(dice_streams.DiceStreams, "draw", lambda *args: used.append(1) or draw(*args))
        assert cli(command).out == by_engine and used
    monkeypatch.setattr(trials, "MAX_BATCH", 70)
    monkeypatch.setattr(dice_streams, "WINDOW_BYTES", 140)  # so that every game needs more dice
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
    "command",
    [
        "expect 500",
        "expect-rolls 500",
        "pig-turn --score 85 --trials 300",
        "pig-solo --goal 30 --trials 300",
        "pig-cvc --goal 15 --first 2 --opponent hold-at-6 --trials 300",
        "poker --strategy stand --bankroll 30 --trials 300",
    ],
)
def test_about_95_percent_of_intervals_cover_the_exact_value(command):
    results = [cli(f"{command} --seed {seed} --json").json for seed in range(300)]
    covered = sum(r["interval"][0] <= r["exact"] <= r["interval"][1] for r in results)
    assert 0.91 <= covered / 300 <= 0.985  # three deviations either way


def test_wilsons_interval():
    assert estimate_of(Tally({1: 8, 0: 2}), True).interval == approx((0.49016, 0.94332), abs=1e-5)
    assert estimate_of(Tally({0: 10}), True).interval == approx((0, 0.27753), abs=1e-5)


def test_a_single_trial_has_no_interval():
    result = cli("expect 1 --dice 4 --json").json
    assert (result["estimate"], result["standard_error"], result["interval"]) == (4, None, None)
    assert cli("expect 1 --dice 4 --format csv").lines == [
        "command,seed,trials,estimate,standard_error,low,high,exact",
        "expect,,1,4.0,,,,3.5",
    ]
    assert "needs 2 trials" in cli("expect 1 --details").out


@pytest.mark.parametrize(
    ("count", "decimals"),
    [(1, 3), (10**6, 3), (10**6 + 1, 4), (10**8, 4), (10**8 + 1, 5), (10**12, 6)],
)
def test_more_trials_earn_more_decimals(count, decimals):
    assert rounded(3.5, count) == "3.5".ljust(decimals + 2, "0")


@pytest.mark.parametrize(
    "game",
    [
        "pig-turn --goal 301",
        "pig-solo --goal 301 --strategy mine.py:bold",
        "pig-cvc --opponent keep-pace --opponent keep-pace",
        "poker --strategy stand --rounds 1001",
    ],
)
def test_where_there_is_no_exact_value(game):
    assert cli(f"{game} --trials 20 --json").json["exact"] is None
    assert "not computed" in cli(f"{game} --trials 20 --details").out


def test_results_name_their_settings():
    [row] = cli("pig-cvc --trials 5 --goal 30 --opponent keep-pace --format csv").rows
    assert (row["goal"], row["strategy"], row["strategy_2"]) == ("30", "hold-at-20", "keep-pace")


def test_the_chance_of_going_broke():
    command = "poker --strategy stand --bankroll 10 --rounds 1 --trials 5000 --seed 1 --details"
    result = cli(f"{command} --json").json
    assert result["broke_exact"] == approx((4080 + 1800 + 1200) / 7776)
    assert result["broke_estimate"] == approx(result["broke_exact"], abs=0.015)
    assert result["exact"] == approx(545 / 144)
    assert "going broke, exact" in cli(command).out


def test_an_endless_trial_is_named_by_either_path(monkeypatch):
    monkeypatch.setattr(pig, "MAX_TURNS", 25)
    command = "pig-solo --seed 3 --trials 500 -q"
    error = cli(command, status=1).err
    monkeypatch.setattr(trials, "MIN_LOCKSTEP", 10**9)
    assert cli(command, status=1).err == error and "seed 3@" in error and "3@1 " not in error


@given(st.dictionaries(st.integers(0, 5000), st.integers(1, 10**4), min_size=1), st.booleans())
def test_bins_lose_no_trial(counts, exact):
    chances = dict.fromkeys(range(0, 300, 3), 1 / 100) if exact else None
    bins = bins_of(Tally(counts), chances, 24)
    assert len(bins) <= 24 and sum(bin.share for bin in bins) == approx(1)
    assert sum(bin.exact or 0 for bin in bins) == approx(int(exact))


@pytest.mark.parametrize(
    ("command", "doubt"),
    [
        ("pig-turn --trials 5 --seed 6 --details", "too few"),
        ("expect 29 --seed 1 --json", "too few"),
        ("pig-turn --trials 300 --seed 1 --strategy hold-at-99 --details", "too alike"),
        ("pig-turn --trials 100 --seed 1 --details", None),
        ("pig-turn --trials 5 --seed 6", None),  # no interval is shown
        ("pig-cvc --trials 5 --seed 6 --details", None),  # Wilson's holds up
    ],
)
def test_a_doubtful_interval_comes_with_a_warning(command, doubt):
    warning = f"Warning: the trials are {doubt} to trust the interval.\n"
    assert cli(command).err == (warning if doubt else "")
