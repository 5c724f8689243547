"""Given a sample's dice, each command prints the sample."""

import pytest
from helpers import cli


def rolls(faces):
    return [f"– rolled a {face}" for face in faces]


def test_problem_1():
    assert cli("roll --dice 3").out == "– rolled a 3\n"


def test_problem_2():
    dice = "3" * 519 + "4" * 481
    assert cli(f"expect 1000 --dice {dice}").lines == [
        "Rolling 1000 times…",
        "Estimated expectation: 3.481",
    ]


def test_problem_3():
    dice = "222221" * 284 + "2222221" * 216
    assert cli(f"expect-rolls 500 --dice {dice}").lines == [
        "Simulating 500 turns…",
        "Estimated expectation: 6.432",
    ]


def test_problem_4():
    assert cli("pig-turn --dice 5,6,6,4").lines == [*rolls("5664"), "Turn score = 21"]
    assert cli("pig-turn --dice 321").lines == [*rolls("321"), "Pigged out!", "Turn score = 0"]


def test_problem_5():
    turn = [*rolls("266"), "Turn score = 14", "New total score = 104"]
    assert cli("pig-turn --ask --dice 266", "90\n").lines == ["Enter current score: 90", *turn]
    assert cli("pig-turn --score 90 --dice 266").lines == turn


def test_problem_6():
    lines = cli("pig-solo --dice '61 1 5665 6655 6665 66344 455'").lines
    nothing = ["Pigged out!", "Turn score = 0", "New total score = 0"]
    assert lines[:10] == [*rolls("61"), *nothing, *rolls("1"), *nothing, *rolls("5")]
    assert lines[-8:] == [
        *rolls("4"),
        "Turn score = 23",
        "New total score = 90",
        *rolls("455"),
        "Turn score = 14",
        "New total score = 104",
    ]


def test_problem_7():
    lines = cli("pig-cvc --dice '1 62266 6663 6664 6663 6664 6663 6664 6664 1 1 1 26243'").lines
    level = ["Player One’s score: 0", "Player Two’s score: 0"]
    assert lines[:11] == [
        *level,
        "It’s Player One’s turn",
        *rolls("1"),
        "Pigged out!",
        "Total turn score = 0",
        *level,
        "It’s Player Two’s turn",
        *rolls("62"),
    ]
    assert lines[-11:] == [
        "Player One’s score: 85",
        "Player Two’s score: 88",
        "It’s Player One’s turn",
        *rolls("26243"),
        "Total turn score = 17",
        "Final score: 102 vs 88",
        "Player One wins!",
    ]


def test_problem_8():
    assert cli("pig-play --goal 10 --dice 2551", "r\nh\n", status=1).lines[:9] == [
        "You are Player One.",
        "Player One’s score: 0",
        "Player Two’s score: 0",
        "It’s Player One’s turn",
        "– rolled a 2",
        "Turn total 2: [r]oll or [h]old? r",
        "– rolled a 5",
        "Turn total 7: [r]oll or [h]old? h",
        "Total turn score = 7",
    ]


def test_dice_poker():
    assert cli("poker --seed 42", "1\n\nn\n").lines == [
        "Round 1: $90 after the $10 stake",
        "Dice: 2 6 5 6 5 (Two Pairs)",
        "Positions to reroll (1-5; Enter stands; 2 rerolls left): 1",
        "Dice: 5 6 5 6 5 (Full House)",
        "Positions to reroll (1-5; Enter stands; last reroll):",
        "Full House pays $12",
        "Money: $102",
        "Play again? [Y/n] n",
        "You leave with $102 after 1 round.",
    ]


def test_the_computer_holds_on_exactly_20():
    assert cli("pig-turn --dice 66621 -q").out == "20\n"


def test_holding_on_exactly_the_goal_wins():
    assert cli("pig-turn --score 94 --dice 6 --json").events[-1]["winner"] == 0


def test_a_given_score_of_0_still_prints_the_total():
    assert cli("pig-turn --score 0 --dice 1").lines[-1] == "New total score = 0"


@pytest.mark.parametrize(
    ("command", "total"),
    [
        ("expect 1000", 3487),
        ("expect 100,000", 349_979),
        ("expect 1e6", 3_498_670),
        ("expect-rolls 500", 2805),
        ("expect-rolls 100_000", 598_641),
    ],
)
def test_seeded_estimates(command, total):
    result = cli(f"{command} --seed 42 --json").json
    assert result["estimate"] == total / result["trials"]


def test_seeded_games():
    assert cli("pig-turn --seed 42").lines == [*rolls("26565"), "Turn score = 24"]
    assert cli("pig-solo --seed 42 -q").out == "7\n"
    assert cli("pig-solo --seed 42").lines[-1] == "New total score = 100"
    lines = cli("pig-cvc --seed 42").lines
    assert (len(lines), lines[2]) == (99, "It’s Player Two’s turn")
    assert lines[-2:] == ["Final score: 62 vs 104", "Player Two wins!"]
    assert "Final score: 101 vs 43" in cli("pig-cvc --seed 42@1").lines
