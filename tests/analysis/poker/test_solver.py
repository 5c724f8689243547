"""The poker solver against brute force."""

import random
from fractions import Fraction
from itertools import combinations_with_replacement

import numpy as np
import oracles
import pytest
from helpers import cli
from pytest import approx

from dicegames import poker_odds, poker_round_odds


@pytest.mark.parametrize(
    ("rerolls", "payout"), [(0, "545/144"), (1, "1648285/209952"), (2, "40100425/3779136")]
)
def test_a_round_of_poker(rerolls, payout):
    odds = poker_round_odds(rerolls)
    assert (odds.expected_payout, sum(odds.hands.values())) == (Fraction(payout), 1)
    assert cli(f"poker-odds --rerolls {rerolls} --json").json["expected_payout"] == float(
        Fraction(payout)
    )


@pytest.mark.parametrize(
    ("hand", "keep", "payout", "positions"),
    [
        ("2 2 3 3 3", [3, 3, 3], 13.534, "1 2"),
        ("22333 --rerolls 1", [2, 2, 3, 3, 3], 12, "stand"),
        ("2,2,3,4,5", [2, 3, 4, 5], 11.1111, "1"),
        ("22335", [3, 3], 9.2496, "1 2 5"),  # as good as keeping the 2s, but higher
    ],
)
def test_poker_hands(hand, keep, payout, positions):
    best = cli(f"poker-odds {hand} --json").json["options"][0]
    assert (best["keep"], best["expected_payout"]) == (keep, approx(payout, abs=5e-5))
    assert cli(f"poker-odds {hand} -q").lines == [positions]


@pytest.mark.parametrize("rerolls", [1, 2])
def test_every_poker_choice_agrees_with_brute_force(rerolls):
    for hand in combinations_with_replacement(range(1, 7), 5):
        dice = random.Random(sum(hand)).sample(hand, 5)
        options = poker_odds(dice, rerolls).options
        assert len({option.keep for option in options}) == len(options)
        assert len(options) == np.prod([hand.count(face) + 1 for face in set(hand)])
        for keep, indexes, payout in options:
            assert list(keep) == sorted(face for i, face in enumerate(dice) if i not in indexes)
            assert payout == (
                oracles.keep_worth(keep, rerolls - 1) if indexes else oracles.payout(dice)
            )
        payouts = [option.expected_payout for option in options]
        assert payouts == sorted(payouts, reverse=True)
