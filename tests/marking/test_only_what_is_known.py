"""A pass accounts for every line, a finding guesses nothing, and this machine fails nobody."""

import sys

import pytest
from helpers import slow, unix_only, write

from marking.samples import DICE, P1, P2, P4, P5, P6, P8, ROLL, changed, mark, message, outcome

ASK = 'input("[r]oll or [h]old? ")'


def with_keys(prompt, holds):
    return changed(changed(P8, ASK, f"input({prompt!r})"), 'answer == "h"', holds)


@pytest.mark.parametrize(
    ("prompt", "right", "swapped"),
    [
        ("Enter rolls, and anything else holds: ", 'answer != ""', 'answer == ""'),
        ("Hit return to throw again; any other key banks ", 'answer != ""', 'answer == ""'),
        ("Roll [ENTER] / Hold [any key] ", 'answer != ""', 'answer == ""'),
        ("Type x to stop, or just press Enter to roll: ", 'answer == "x"', 'answer != "x"'),
        ("Say go for another roll, or no to bank: ", 'answer != "go"', 'answer != "no"'),
        ("r to roll, any other key to hold: ", 'answer != "r"', 'answer == "h"'),
        ("r or Enter to roll, h to hold: ", 'answer == "h"', 'answer != "r"'),
    ],
)
def test_each_key_must_do_what_its_prompt_says(prompt, right, swapped):
    assert outcome(mark(with_keys(prompt, right))) == ("pass",)
    assert mark(with_keys(prompt, swapped))["verdict"] != "pass"


def test_keys_that_are_explained_before_the_game_are_confirmed_too():
    rules = 'print("Enter nothing to roll; enter anything to hold.")\n'
    assert outcome(mark(rules + with_keys("Roll/Hold? ", 'answer != ""'))) == ("pass",)
    assert mark(rules + with_keys("Roll/Hold? ", 'answer == ""'))["verdict"] != "pass"


def test_keys_in_words_that_are_not_known_go_to_a_person():
    record = mark(with_keys("1) Lanzar 2) Parar ", 'answer == "1"'))
    assert outcome(record) == ("unsure", "unclear-keys") and "'1' holds" in message(record)


@pytest.mark.parametrize(
    ("old", "new", "line"),
    [("< 20", "<= 20", ""), ("(1, 6)", "(1, 5)", ""), ("points += face", "points += fase", "10")],
)
def test_a_line_of_code_is_named_only_where_python_names_one(old, new, line):
    [finding] = mark(changed(P4, old, new), "p4.py")["findings"]
    _, _, named = f"{finding['message']} {finding['advice']}".partition("line ")
    assert named[:2] == line


def test_a_die_that_only_some_scores_reach_is_still_judged():
    die = "face = random.randint(1, 6) if score > 80 else random.randint(0, 6)"
    assert outcome(mark(changed(P5, ROLL, die), "p5.py")) == ("fail", "wrong-face")


def test_unprinted_rolls_are_not_taken_for_an_answer_that_was_ignored():
    quiet = changed(P8, 'print("- rolled a", face)', 'seat == 0 and print("- rolled a", face)')
    assert outcome(mark(quiet))[1].startswith("hidden")


def test_a_game_with_a_second_loop_for_its_end_is_one_game():
    loop = "while score < 100:"
    _, _, turns = P6.partition(loop)
    late = changed(turns, "score + points < 100", "score + points <= 100")
    record = mark(changed(P6, loop, "while score < 75:") + loop + late)
    assert outcome(record) == ("fail", "rolled-past-goal")


def test_two_programs_in_one_file_are_not_failed_as_one():
    assert mark(P4 + P6)["verdict"] == "unsure"


def test_a_class_with_a_pay_table_of_its_own_may_be_another_exercise():
    own = changed(DICE, "score_hand(self.dice)", "'Sum', 100 + sum(self.dice)")
    assert mark(own)["verdict"] == "unsure"


@pytest.mark.parametrize(
    "start",
    [
        "import randon\nrandon.seed()\n",
        "try:\n    from no_such_kit import paint\nexcept ImportError:\n    pass\npaint()\n",
        "class Die:\n    def thrown(self) -> Die: ...\n",
        "from helper import *\n",
    ],
)
def test_what_this_machine_lacks_fails_nobody(start):
    write("helper.py", "def first(die: Later): ...\nclass Later: ...\n")
    is_annotation = "import *" in start or "class" in start
    expected = "pass" if is_annotation and sys.version_info >= (3, 14) else "unsure"
    assert mark(start + P1, "p1.py")["verdict"] == expected


@unix_only
def test_one_run_that_is_killed_fails_nobody():
    killed = changed(
        P6, "score += points", "score += points\n    score > 90 and os.kill(os.getpid(), 9)"
    )
    faulty = changed(killed, "points < 20", "points <= 20")
    assert outcome(mark(f"import os\n{faulty}", "p6.py")) == ("unsure", "died")


@pytest.mark.parametrize(
    ("source", "line"),
    [
        (P5, 'print("Final score:", score)'),
        (P6, 'print("You finished with", score + points)'),
        (P8, 'print(names[seat], "wins with", scores[1 - seat], "points")'),
        (P8, 'print("Final score: You", scores[1], "Computer", scores[0])'),
    ],
)
def test_a_last_line_with_a_wrong_score_is_no_pass(source, line):
    assert mark(f"{source}{line}\n")["verdict"] != "pass"


def test_dice_that_are_added_up_for_a_toss_are_no_unprinted_rolls():
    toss = """def die():
    return random.randint(1, 6)
mine = yours = 0
while mine == yours:
    mine, yours = die() + die(), die() + die()
    print("To start:", mine, "against", yours)
seat = int(mine > yours)"""
    assert mark(changed(P8, "seat = random.randint(0, 1)", toss))["verdict"] != "fail"


def test_the_many_draws_of_one_roll_are_not_taken_for_a_turn():
    source = changed(P2, "random.randint(1, 6)", "random.sample(range(1, 7), 6)[0]")
    assert mark(source, "p2.py")["verdict"] != "fail"


def test_a_die_with_two_values_for_some_faces_is_not_fair():
    source = changed(P4, "randint(1, 6)", "randrange(8) % 6 + 1")
    assert outcome(mark(source, "p4.py")) == ("fail", "unfair-die")


def test_a_seed_that_is_added_to_is_not_known_to_be_fixed():
    seeding = "import random, time\nday = 0\nday += time.gmtime().tm_year\nrandom.seed(day)"
    assert mark(changed(P4, "import random", seeding), "p4.py")["verdict"] != "fail"


@pytest.mark.parametrize("roll", ["randint(2, 5)", slow("randint(0, 7)"), slow("uniform(1, 6)")])
def test_a_wrong_die_with_the_right_mean_is_no_pass(roll):
    record = mark(changed(P2, "randint(1, 6)", roll), "p2.py")
    assert outcome(record) == ("unsure", "wrong-estimate")


def test_a_wait_that_python_refuses_is_no_pass():
    record = mark(changed(P4, ROLL, f"import time; time.sleep(1 - points / 10); {ROLL}"), "p4.py")
    assert record["verdict"] != "pass" and "non-negative" in message(record)
