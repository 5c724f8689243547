"""`--course`: another goal, hold, toss, weighting or numbering."""

import pytest
from helpers import cli, write

from marking.classroom.downloads import believe_files
from marking.samples import P4, P5, P6, P7, P8, changed, mark, outcome


@pytest.mark.slow
@pytest.mark.parametrize(
    ("number", "source"), list(enumerate([P4, P5, P6, P7, P8], 4)), ids=list("45678")
)
def test_a_course_may_play_to_50_and_hold_at_25(number, source):
    write("course.toml", "goal = 50\nhold_at = 25")
    theirs = source.replace("100", "50").replace("20", "25")
    assert outcome(mark(theirs, options="--course course.toml")) == ("pass",)
    assert mark(source, f"p{number}.py", "--course course.toml")["verdict"] == "fail"


def test_a_course_says_which_problems_need_a_toss():
    write("course.toml", "\ufefftoss = [8]\r\n")
    for source, expected in [(P7, ("pass",)), (P8, ("fail", "no-toss"))]:
        fixed = changed(source, "random.randint(0, 1)", "0")
        assert outcome(mark(fixed, options="--course course.toml")) == expected


def test_a_course_weighs_and_numbers_the_problems(monkeypatch):
    believe_files(monkeypatch)
    write("course.toml", '[marks]\n4 = 3\ndice = 2.5\n[files]\n"*p5.py" = 4\n"*p4.py" = "skip"')
    for name, verdict in {"my-p4": "fail", "my-p5": "pass", "dice": "pass", "p1": "pass"}.items():
        write(f"class/ann/{name}.py", verdict)
    [row] = cli("check class --course course.toml --jobs 1 --format csv --out out").rows
    assert (row["problem_4"], row["problem_5"], row["marks"]) == ("pass", "missing", "5.5")
    with open("out/marks.csv", encoding="utf-8-sig") as file:
        assert file.read().splitlines() == [
            "student,id,problem_4,dice,total,undecided,submitted,late",
            "ann,,3,2.5,5.5,0,,",
        ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("gaol = 50", "'gaol' is not goal, hold_at, toss, marks or files. Did you mean goal?"),
        ("goal = 'fifty'", "goal is 'fifty', not a whole number from 21 to 500"),
        ("goal 50", "(at line 1, column 6)"),
        ("toss = [4]", "toss is [4], but it should be"),
        ("marks = 3", "it should be a table"),
        ("[marks]\n9 = 1", "in [marks], '9' is not 1 to 8, or dice"),
        ("[marks]\n4 = 1\ngoal = 50", "Put it above the first [table]"),
        ("[marks]\n4 = -1", "in [marks], 4 is -1, not a number from 0"),
        ("[files]\np5.py = 4", "Put a pattern in quotes"),
    ],
)
def test_a_wrong_course_gets_one_message_with_the_place_and_the_cause(text, cause):
    write("course.toml", text)
    write("p4.py", P4)
    [error] = cli("check p4.py --course course.toml", status=1).err.splitlines()
    assert "course.toml: " in error and cause in error
