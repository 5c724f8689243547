"""The exact results of given strategies, against published figures and a plain solver."""

import random
from fractions import Fraction
from itertools import product

import oracles
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from dicegames import (
    expected_turns,
    pig_tournament,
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


@pytest.mark.slow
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


@pytest.mark.slow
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
