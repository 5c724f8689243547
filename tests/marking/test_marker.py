"""Which problem a program is marked as, and how its verdict is shown."""

from textwrap import indent

import pytest
from helpers import cli, write

from marking.samples import (
    P2,
    P3,
    P4,
    P5,
    P6,
    P7,
    P8,
    RIGHT,
    changed,
    mark,
    message,
    outcome,
)


@pytest.mark.parametrize("problem", RIGHT)
def test_a_right_program_passes_as_its_problem_whatever_its_name(problem):
    assert mark(RIGHT[problem]) == {
        "student": None,
        "student_id": None,
        "file": "mine.py",
        "problem": problem,
        "verdict": "pass",
        "findings": [],
        "notes": [],
    }


def test_many_separate_turns_are_not_taken_for_a_game():
    record = mark("for turn in range(30):\n" + indent(P4, "    "), "p4.py")
    assert (record["problem"], record["verdict"]) == ("4", "fail")


def test_what_a_program_does_settles_its_problem():
    assert "suggests problem 6" in mark(P7, "Q6.py")["notes"][0]
    assert outcome(mark(P6, options="--problem 4")) == ("fail", "other-problem")


def test_a_turn_named_as_problem_5_fails_only_if_it_is_surely_meant_for_that():
    assert outcome(mark(P4, "p5.py")) == ("unsure", "no-input")
    assert outcome(mark(P4, "p5.py", "--problem 5")) == ("fail", "no-input")
    record = mark(changed(P5, 'int(input("Enter current score: "))', "60"), "p5.py")
    assert (record["problem"], message(record)) == ("5", "It never asks for the current score")


OTHER_EXERCISES = {
    "p2.py": changed(P2, "randint(1, 6) for", "randint(1, 6) == 6 for"),
    "p3.py": changed(P3, "randint(1, 6) != 1", "randint(1, 40) != 1"),
    "p4.py": "import random\nfor _ in range(3):\n    print('You rolled', random.randint(1, 6))",
    "p8.py": changed(P8, "if seat == 0:", "if True:"),
}


@pytest.mark.parametrize("name", OTHER_EXERCISES)
def test_another_exercise_is_unsure(name):
    assert mark(OTHER_EXERCISES[name], name)["verdict"] == "unsure"


def test_a_line_that_may_name_the_loser_is_left_to_a_person():
    source = changed(P7, 'names[seat], "wins!"', 'names[1 - seat], "is home with", scores[seat]')
    record = mark(source)
    assert outcome(record) == ("unsure", "unclear-winner") and "can't be told" in message(record)


def test_the_text_shows_the_line_that_went_wrong():
    write("p7.py", changed(P7, "points < 20", "points <= 20"))
    title, cause, *shown, advice = cli("check p7.py", status=1).lines
    assert title == "fail: p7.py, problem 7"
    assert "the turn was worth 20, so the computer should hold, but it rolled again" in cause
    rolls = [line for line in shown if "rolled a" in line]
    blamed = next(at for at, line in enumerate(rolls) if line.startswith("  >"))
    assert sum(int(line[-1]) for line in rolls[:blamed]) == 20
    assert (
        advice
        == "  The computer must hold as soon as its turn is worth enough, or it reaches the goal."
    )


def test_a_students_text_stays_text():
    write("p4.py", "print('\\x07\\x9b2J[bold]')\nraise ValueError('\\x1b[2J\\n=1')")
    for form in ("text", "csv"):
        lines = cli(f"check p4.py --format {form}", status=1).out.split("\n")
        assert all(line.isprintable() for line in lines) and "\\x1b[2J" in "".join(lines)
