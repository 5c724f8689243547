"""The solvers against published figures, plain solvers and brute force."""

import random
from fractions import Fraction
from itertools import product

import numpy as np
import oracles
import pytest
from helpers import cli
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from dicegames import (
    expected_turns,
    pig_odds,
    pig_tournament,
    play_pig,
    turn_distribution,
    win_chance,
)
from dicegames.analysis.pig.solutions import duels
from dicegames.engine.rules import CLASSIC


def six_places(value):
    return approx(value, abs=5e-7)


def test_a_hold_at_20_turn():
    chances = turn_distribution("hold-at-20")
    expected = [0.624541, 0.099713, 0.094991, 0.074189, 0.054196, 0.035198, 0.017173]
    assert chances == six_places(dict(zip([0, *range(20, 26)], expected, strict=True)))
    assert sum(s * chance for s, chance in chances.items()) == approx(
        492303203 / 60466176, abs=1e-12
    )


def test_turns_alone():
    assert expected_turns("hold-at-20") == six_places(12.636769)
    assert expected_turns("optimal") == six_places(12.545232)


@pytest.mark.parametrize(("goal", "chance"), [(10, 0.709424), (20, 0.615559), (40, 0.544694)])
def test_the_starters_edge_at_small_goals(goal, chance):
    assert cli(f"pig-odds --goal {goal} --json").json["roll"] == six_places(chance)


def test_the_starters_edge():
    odds = cli("pig-odds --json").json
    assert (odds["roll"], odds["hold"], odds["best"]) == (
        approx(0.5305927253, abs=5e-11),
        None,
        "roll",
    )


def test_the_default_tournament():
    result = cli("pig-tournament --json").json
    wins = {(p["starter"], p["follower"]): p["starter_wins"] for p in result["pairings"]}
    expected = {
        ("hold-at-20", "hold-at-20"): 0.534698,
        ("optimal", "hold-at-20"): 0.571498,
        ("hold-at-20", "optimal"): 0.491658,
        ("keep-pace", "keep-pace"): 0.530647,
        ("optimal", "keep-pace"): 0.535053,
        ("keep-pace", "optimal"): 0.525833,
    }
    assert len(wins) == 16 and {pair: wins[pair] for pair in expected} == six_places(expected)
    ranking = {entry["strategy"]: entry for entry in result["ranking"]}
    assert list(ranking) == ["optimal", "keep-pace", "hold-at-25", "hold-at-20"]
    assert round(0.5 - ranking["hold-at-20"]["shortfall"], 3) == 0.460
    assert round(0.5 - ranking["keep-pace"]["shortfall"], 3) == 0.495
    for name, entry in ranking.items():
        beats = [
            (wins[name, other] + 1 - wins[other, name]) / 2 for other in ranking if other != name
        ]
        assert entry["win_chance"] == approx(sum(beats) / 3, abs=1e-12)


@pytest.mark.parametrize(
    ("position", "roll", "hold", "best"),
    [
        ((0, 0, 20), 0.619878, 0.619257, "roll"),
        ((0, 0, 21), 0.626246, 0.626939, "hold"),
        ((41, 49, 22), 0.601274, 0.602305, "hold"),
        ((41, 49, 27), 0.655582, 0.655365, "roll"),
    ],
)
def test_perfect_play_is_no_threshold(position, roll, hold, best):
    assert pig_odds(*position) == (six_places(roll), six_places(hold), best)
    assert cli(["pig-odds", *map(str, position), "-q"]).lines == [best]


@pytest.mark.parametrize(("goal", "width"), [(100, 2.7e-8), (300, 1.8e-10)])
def test_the_closest_call_is_far_wider_than_rounding(goal, width):
    gaps = (
        np.abs(np.subtract(*duels(CLASSIC, goal)[0].moves(score))[1:]).min()
        for score in range(goal - 1)
    )
    assert min(gaps) == approx(width, rel=0.02)


@pytest.mark.parametrize("goal", [1, 2, 3, 7, 25, 36])
def test_every_position_agrees_with_the_plain_solver(goal):
    plain = oracles.solve_pig(goal, tolerance=2e-14)[0]
    table = cli(f"pig-odds --table --goal {goal} --json").events
    assert len(table) == goal * goal * (goal + 1) // 2
    for row in table:
        score, opponent, turn = row["score"], row["opponent"], row["turn_score"]
        roll, hold = plain[score][opponent][turn], 1 - plain[opponent][score + turn][0]
        assert abs(row["roll"] - roll) < 1e-12
        assert abs(row["hold"] - hold) < 1e-12 if turn else row["hold"] is None
        assert row["best"] == ("hold" if hold > roll else "roll")


def test_the_policy_as_csv_and_as_a_grid():
    rows = cli("pig-odds --table --goal 4 --format csv").rows
    as_text = [
        {k: "" if v is None else str(v) for k, v in row.items()}
        for row in cli("pig-odds --table --goal 4 --json").events
    ]
    assert rows == as_text
    assert cli("pig-odds --table").lines[2].split()[:2] == ["0", "21"]


def patternless(seed, goal):
    """A strategy with no pattern: it holds at a random share of positions."""
    draw = random.Random(seed)
    share = draw.random() / 2
    holds = {position: draw.random() < share for position in product(range(goal), repeat=3)}
    return lambda position: "hold" if holds[position[:3]] else "roll"


@settings(max_examples=20)
@given(st.integers(), st.integers(1, 14))
def test_evaluation_agrees_with_the_plain_solver(seed, goal):
    pair = patternless(seed, goal), patternless(seed + 1, goal)
    plain = [lambda *position, s=strategy: s(position) == "hold" for strategy in pair]
    expected = oracles.solve_pig(goal, plain, 2e-14)[0][0][0][0]
    assert win_chance(*pair, goal=goal) == approx(expected, abs=1e-12)


@settings(max_examples=30)
@given(st.integers(), st.integers(2, 40), st.sampled_from([0.003, 0.05, 1]))
def test_nothing_beats_optimal_and_the_losses_explain_the_gap(seed, goal, share_astray):
    wild = patternless(seed, goal)

    def strategy(position):
        strays = hash((seed, *position)) % 1000 < 1000 * share_astray
        return wild(position) if strays else duels(CLASSIC, goal)[0].best(position)

    result = pig_tournament(strategy, "optimal", goal=goal)
    _, starts, follows, perfect = (pairing.starter_wins for pairing in result.pairings)
    assert starts <= perfect + 1e-12 and follows >= perfect - 1e-12
    assert expected_turns(strategy, goal=goal) >= expected_turns("optimal", goal=goal) - 1e-12
    [own] = [entry for entry in result.ranking if entry.strategy != "optimal"]
    assert own.shortfall == approx((follows - starts) / 2, abs=1e-12)


def test_a_single_planted_mistake_is_the_costly_position_found():
    def nearly(position):
        return "hold" if position[:3] == (0, 0, 2) else duels(CLASSIC, 30)[0].best(position)

    [position_found] = pig_tournament(nearly, "optimal", goal=30).ranking[1].leaks
    roll, hold, _ = pig_odds(0, 0, 2, goal=30)
    assert position_found[:5] == (0, 0, 2, "roll", approx(roll - hold))


def test_strategies_that_almost_never_score():
    # It banks only by reaching the goal in one turn, so the game is a race of rare successes.
    success = float(one_turn_chance(300))
    assert expected_turns("hold-at-300", goal=300) == approx(1 / success, rel=1e-10)
    assert win_chance("hold-at-300", "hold-at-300", goal=300) == approx(
        1 / (2 - success), abs=1e-12
    )


def one_turn_chance(goal):
    chance = {need: Fraction(1) for need in range(-5, 1)}
    for need in range(1, goal + 1):
        chance[need] = sum(chance[need - face] for face in range(2, 7)) / 6
    return chance[goal]


def test_optimal_plays_what_the_odds_advise():
    scores, total = (0, 0), 0
    for event in play_pig("optimal", "optimal", seed=3):
        if total and scores[event.player] + total < 100 and event.event != "end":
            best = pig_odds(scores[event.player], scores[1 - event.player], total).best
            assert best == ("roll" if event.event == "roll" else "hold")
        scores = getattr(event, "scores", scores)
        total = event.turn_score if event.event == "roll" else 0


def test_a_lone_entrant_is_ranked_among_the_default_four():
    assert len(cli("pig-tournament hold-at-9 hold-at-09 --goal 30 -q").lines) == 5
    assert cli("pig-tournament hold-at-9 optimal --goal 30 -q").lines == ["optimal", "hold-at-9"]
