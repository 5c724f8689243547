"""Estimates, their intervals and their histograms, against the truth."""

from pathlib import Path

import pytest
from helpers import BOLD, cli
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from dicegames.analysis.lab.estimates import Tally, estimate_of
from dicegames.analysis.lab.histogram import bins_of
from dicegames.render.lab.estimates import rounded


@pytest.fixture(autouse=True)
def strategy_file(sandbox):
    Path("mine.py").write_text(BOLD)


@pytest.mark.slow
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


def test_the_first_bin_starts_at_the_least_value_that_can_occur():
    lines = cli("expect-rolls 500 --details --seed 1").lines
    values, _, _, exact, _ = lines[lines.index("Histogram") + 2].split()
    assert (values, exact) == ("1-2", f"{1 - (5 / 6) ** 2:.2%}")
