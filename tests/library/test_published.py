"""Figures that others have published. `docs/exact.md` gives their sources."""

from fractions import Fraction

from pytest import approx

from dicegames import pig_odds, poker_round_odds, win_chance
from dicegames.engine.hands import PAYOUTS


def test_the_starters_chance_in_piglet_to_15():
    assert pig_odds(goal=15, rules="piglet").roll == approx(0.5183819353455575, abs=1e-12)


def test_the_starters_chance_when_both_hold_at_20():
    assert win_chance("hold-at-20", "hold-at-20") == approx(0.5347, abs=5e-5)


def test_the_best_chance_of_five_of_a_kind_in_three_rolls():
    pays = dict.fromkeys(PAYOUTS, 0) | {"Five of a Kind": 1}
    assert poker_round_odds(pays=pays).expected_payout == Fraction(347897, 7558272)
