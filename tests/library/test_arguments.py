"""What the public functions accept, and how they refuse the rest."""

import pytest

import dicegames
from dicegames import DiceGamesError, play_pig, play_poker


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: play_pig(goal=0), "goal is 0"),
        (lambda: play_pig(goal="100"), "goal is '100'"),
        (lambda: play_pig(first=2), "first is 2"),
        (lambda: play_pig("optimul"), "Did you mean optimal"),
        (lambda: play_pig(*["keep-pace"] * 7), "seats is 7"),
        (lambda: play_pig(names=["A", "A"]), "two seats"),
        (lambda: play_pig(names="AB"), "list of names"),
        (lambda: play_pig(seed=1, dice=[1]), "not both"),
        (lambda: list(play_pig(dice=[2, 7])), "die 2 is 7"),
        (lambda: play_poker(bankroll=9), "bankroll is 9"),
        (lambda: play_poker("bold"), "optimal, stand or FILE"),
        (lambda: dicegames.pig_odds(90, 0, 10), "turn score is 10"),
        (lambda: dicegames.win_chance("optimal", "optimal", goal=301), "goal is 301"),
        (lambda: dicegames.poker_odds([1, 2, 3]), "five dice"),
        (lambda: dicegames.poker_round_odds(3), "rerolls is 3"),
    ],
)
def test_the_library_names_a_wrong_argument(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


def test_the_library_takes_numpys_integers():
    import numpy as np

    assert dicegames.pig_odds(*np.array([4, 5, 6]), goal=np.int64(20)) == dicegames.pig_odds(
        4, 5, 6, goal=20
    )
    assert list(play_pig("hold-at-20", dice=np.array([6, 6]), goal=np.int64(10)))[-1].scores == (
        12,
    )


@pytest.mark.parametrize(
    ("strategy", "cause"),
    [
        (lambda dice, left: None, "returned None"),
        (lambda dice, left: [5], r"returned \[5\]"),
        (lambda dice, left: [face < 6 for face in dice], r"returned \[True"),
        (lambda dice, left: "12", "returned '12'"),
        (lambda dice, left: 1 / 0, "raised ZeroDivisionError"),
        (lambda dice, left: (1 / 0 for _ in dice), "raised ZeroDivisionError"),
    ],
)
def test_a_poker_strategy_that_fails(strategy, cause):
    with pytest.raises(DiceGamesError, match=rf"dice=\(2, 6, 5, 6, 5\), rerolls=2: {cause}"):
        list(play_poker(strategy, seed=42))
