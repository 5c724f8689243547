"""Perfect play at Pig, against published figures and a plain solver."""

import numpy as np
import oracles
import pytest
from helpers import cli, slow
from pytest import approx

from dicegames import (
    pig_odds,
    play_pig,
)
from dicegames.analysis.pig.solutions import duels
from dicegames.engine.rules import CLASSIC


def six_places(value):
    return approx(value, abs=5e-7)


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


@pytest.mark.parametrize(("goal", "width"), [(100, 2.7e-8), slow(300, 1.8e-10)])
def test_the_closest_call_is_far_wider_than_rounding(goal, width):
    gaps = (
        np.abs(np.subtract(*duels(CLASSIC, goal)[0].moves(score))[1:]).min()
        for score in range(goal - 1)
    )
    assert min(gaps) == approx(width, rel=0.02)


@pytest.mark.slow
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


def test_optimal_plays_what_the_odds_advise():
    scores, total = (0, 0), 0
    for event in play_pig("optimal", "optimal", seed=3):
        if total and scores[event.player] + total < 100 and event.event != "end":
            best = pig_odds(scores[event.player], scores[1 - event.player], total).best
            assert best == ("roll" if event.event == "roll" else "hold")
        scores = getattr(event, "scores", scores)
        total = event.turn_score if event.event == "roll" else 0
