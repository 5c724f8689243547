"""The verdict on one program, and the cause that it is given."""

from textwrap import indent

import pytest
from helpers import cli, write

from marking.samples import (
    DICE,
    P1,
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

ROLL = "face = random.randint(1, 6)"
REMEMBER = "return vars(self).setdefault('first', score_hand(self.dice))"
PASS_DIE = "seat = 1 - seat"
BANK = "scores[seat] += points"
CARRYING = f"points = 0\n{P8}"
GAMES = "for game in range(1):\n" + indent(P7, "    ")
ASK = 'input("[r]oll or [h]old? ")'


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


FAULTS = [
    (P1, "randint(1, 6)", "randrange(1, 6)", "unfair-die", "never rolled a 6"),
    (P1, "randint(1, 6)", "choice([1, 2, 3, 4, 5, 6, 6])", "unfair-die", "favours 6"),
    (P2, "range(count)", "range(1, count)", "wrong-estimate", "out by one"),
    (P2, "int(sys.argv[1])", "int(input('How many? '))", "count-asked", "estimate is right"),
    (P2, "int(sys.argv[1])", "1000", "no-input", "never takes the count"),
    (P3, "!= 1:\n        rolls += 1", "!= 1:\n        rolls += 2", "wrong-estimate", "near 6"),
    (P4, "randint(1, 6)", "randint(1, 7)", "wrong-face", "can roll a 7"),
    (
        P4,
        "import random",
        "import random\nSEED = 9876543210\nrandom.seed(SEED)",
        "same-dice",
        "fixed",
    ),
    (
        P4,
        f"while points < 20:\n    {ROLL}",
        f"{ROLL}\nwhile points < 20:",
        "repeated-rolls",
        "once",
    ),
    (P4, '    print("- rolled a", face)\n', "", "hidden-roll", "isn't printed"),
    (P4, 'print("Pigged out!")', 'print("- rolled a 1")', "1-twice", "printed twice"),
    (P4, "        points = 0\n", "", "pig-out-scored", "worth 0, but it says"),
    (P4, 'print("Turn score =", points)', "", "no-score", "never prints"),
    (P4, "    points += face", "\tpoints += face", "syntax", "Error"),
    (P4, "import random", "import randon", "crash", "Did you mean random?"),
    (P6, "points < 100", "points <= 100", "rolled-past-goal", "make 100"),
    (P6, "score < 100", "score < 99", "stopped-early", "stopped at 99"),
    (P7, "points < 20", "points < 19", "held-early", "only 19"),
    (P7, "random.randint(0, 1)", "0", "no-toss", "always starts"),
    (P7, "print(names[seat]", "print(names[1 - seat]", "wrong-winner", "names the other"),
    (P7, "zip(names, scores", "zip(names, scores[::-1]", "wrong-total", "the other's"),
    (P8, 'answer == "h"', 'answer == "h" or "H"', "answer-ignored", "typed r, but the turn ended"),
    (P8, 'answer == "h"', 'answer == "r"', "answer-ignored", "you typed"),
    (P8, "max(scores) < 100", "scores[0] < 100 and scores[1] <= 100", "played-on", "score of 100"),
    (P8, 'print("- rolled', 'seat or print("- rolled', "hidden-roll", "the computer rolled"),
    (P8, 'score:", scores[0]', 'score:", scores[0] + 1', "wrong-total", "but it says"),
    (P7, PASS_DIE, "", "wrong-player", "never passed"),
    (P7, PASS_DIE, "seat = random.randint(0, 1)", "wrong-player", "tosses before every turn"),
    (P7, BANK, f"{BANK}; seat = seat if points else 1 - seat", "wrong-player", "again after a 1"),
    (P8, BANK, f"{BANK}; seat = 1 - seat if points else seat", "wrong-player", "after a hold"),
    (P7, BANK, "scores[1 - seat] += points", "mixed-totals", "are mixed up"),
    (P5, '=", score + points', '=", points', "wrong-total", "The rolls make the turn worth"),
    (CARRYING, "\n    points = 0\n", "\n", "wrong-turn-score", "carried into the next turn"),
    (
        P6,
        "points = 0\n            b",
        "points = score = 0\n            b",
        "pig-out-scored",
        "wipes",
    ),
    (
        P8,
        BANK,
        f"{BANK}; seat = seat if points else 0",
        "wrong-player",
        "1, in the computer's turns",
    ),
    (GAMES, "range(1)", "range(3)", "played-on", "wins the game, but play went on"),
    (DICE, "self.dice[index] =", "self.dice[index - 1] =", "wrong-roll", "only the dice named"),
    (DICE, "score_hand(self.dice)", "score_hand(self.dice[:4] * 2)", "wrong-score", "score() gave"),
    (DICE, "return score_hand(self.dice)", REMEMBER, "stale-score", "After an earlier score()"),
    (DICE, "__init__", "_init_", "wrong-dice", "calls __init__ and not _init_"),
]
GAUSS = "random.gauss(3.5, 0.02)"
MEAN = "sum(random.randint(1, 6) for _ in range(count)) / count"
FAULTS_THAT_TAKE_MANY_RUNS = [
    (P1, "random.randint(1, 6)", "round(random.uniform(1, 6))", "unfair-die", "one in six"),
    (P2, MEAN, "3.5", "not-simulated", "every time"),
    (P2, MEAN, GAUSS, "not-simulated", "should vary"),
    (P7, "randint(0, 1)", "choice([0, 0, 1])", "no-toss", "a toss should choose"),
    (DICE, "[index] = random.randint(1, 6)", "[index] = random.randint(1, 5)", "unfair-die", "a 6"),
]


@pytest.mark.parametrize(
    ("source", "old", "new", "kind", "cause"),
    [
        *(pytest.param(*fault, id=fault[3]) for fault in FAULTS),
        *(pytest.param(*f, id=f[3], marks=pytest.mark.slow) for f in FAULTS_THAT_TAKE_MANY_RUNS),
    ],
)
def test_a_fault_gets_one_finding_with_its_true_cause(source, old, new, kind, cause):
    name = "p4.py" if source is P4 else "mine.py"
    record = mark(changed(source, old, new), name)
    assert outcome(record) == ("fail", kind)
    assert cause in message(record) and record["findings"][0]["advice"]


@pytest.mark.parametrize("source", [P7, P8], ids=["7", "8"])
@pytest.mark.parametrize(("winner", "starter"), [(0, 0), (0, 1), (1, 0), (1, 1)])
def test_a_win_on_exactly_100_is_tried_for_each_player_and_each_toss(source, winner, starter):
    is_missed = f"(toss, scores[{winner}]) == ({starter}, 100)"
    faulty = changed(
        source, "while max(scores) < 100", f"toss = seat\nwhile max(scores) < 100 or {is_missed}"
    )
    assert mark(faulty)["verdict"] == "fail"


def test_a_mistake_is_not_named_unless_it_explains_every_turn():
    only_once = changed(P7, BANK, "scores[1 - seat if points == 20 else seat] += points")
    assert message(mark(only_once)).startswith("In turn")


def test_many_separate_turns_are_not_taken_for_a_game():
    record = mark("for turn in range(30):\n" + indent(P4, "    "), "p4.py")
    assert (record["problem"], record["verdict"]) == ("4", "fail")


STYLES = {
    "a seed from the clock": (
        P4,
        "import random",
        "import random, time\nrandom.seed(time.ctime())",
    ),
    "a seed by keyword": (P4, "import random", "import random, os\nrandom.seed(a=os.getpid())"),
    "its own generator": (P4, "import random", "from random import Random\nrandom = Random()"),
    "the system's": (P4, "import random", "import secrets\nrandom = secrets.SystemRandom()"),
    "NumPy's": (P4, "import random", "from numpy import random", "(1, 6)", "(1, 7)"),
    "a list in any order": (P4, "randint(1, 6)", "choice([4, 1, 6, 2, 5, 3])"),
    "a fraction": (P6, "random.randint(1, 6)", "int(random.random() * 6) + 1"),
    "dice for show": (
        P6,
        ROLL,
        f"print('Shaking', random.randint(1, 6), end='\\r')\n        {ROLL}",
    ),
    "a 1 in words": (P4, 'print("- rolled a", face)', 'face == 1 or print("- rolled a", face)'),
    "no spaces": (P4, '"- rolled a", face', 'f"掷出了{face}点"'),
    "a closing pause": (P4, 'score =", points)', 'score =", points)\ninput()'),
    "a combined score": (P7, '"wins!")', '"wins!")\nprint("Combined score:", sum(scores))'),
    "a toss by dice": (P7, "random.randint(0, 1)", "random.randint(1, 6) % 2"),
    "Enter rolls": (P8, ASK, 'input("Roll/Hold? ")', 'answer == "h"', "answer"),
    "unusual keys": (P8, ASK, 'input("Nochmal? ")', 'answer == "h"', 'answer != "ja"'),
    "a menu": (P8, ASK, 'int(input("1) Roll\\n2) Hold\\n"))', '"h":', "2:"),
    "a second question after a typo": (
        P8,
        f"answer = {ASK}",
        "answer = input(f'Risk your {points} or keep it? ')\n"
        "            while answer not in ('risk', 'keep'): answer = input('Pardon? ')",
        '"h":',
        '"keep":',
    ),
    "recursion after a typo": (
        P8,
        ASK,
        "ask()",
        '"h":',
        '"s":',
        "import random",
        "import random\ndef ask():\n    key = input('Roll again or stay? ')\n"
        "    return key if key in ('r', 's') else ask()",
    ),
    "a menu at the start": ("while input('1. Play  2. Quit > ') != '2':\n" + indent(P8, "    "),),
    "slots": (DICE, "class Dice:\n", "class Dice:\n    __slots__ = ['dice']\n"),
}


@pytest.mark.parametrize("style", STYLES)
def test_a_style_is_no_fault(style):
    source, *changes = STYLES[style]
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        source = changed(source, old, new)
    assert outcome(mark(source)) == ("pass",)


def test_a_program_whose_dice_cant_be_dealt_is_judged_by_its_print():
    shuffling = changed(
        P4, ROLL, "faces = [1, 2, 3, 4, 5, 6]; random.shuffle(faces); face = faces[0]"
    )
    assert outcome(mark(shuffling, options="--runs 60")) == ("pass",)
    assert outcome(mark(changed(shuffling, "< 20", "<= 20"))) == ("fail", "rolled-on")


NOTES = {
    "One side always starts": changed(P8, "random.randint(0, 1)", "1"),
    "estimates 5": changed(P3, "    rolls += 1\n    while", "    while"),
    "Python 3 won't run them": f"{DICE}hand = Dice()\nprint hand.dice\n",
    "no_such_kit, which isn't installed": f"import no_such_kit\n{DICE}",
}


@pytest.mark.parametrize("note", NOTES)
def test_what_is_no_fault_may_get_a_note(note):
    record = mark(NOTES[note])
    assert record["verdict"] == "pass" and note in record["notes"][0]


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


def test_the_text_shows_the_line_that_went_wrong_and_the_line_of_code():
    write("p7.py", changed(P7, "points < 20", "points <= 20"))
    title, cause, *shown, advice = cli("check p7.py", status=1).lines
    assert title == "fail: p7.py, problem 7"
    assert "the turn was worth 20, so the computer should hold, but it rolled again" in cause
    rolls = [line for line in shown if "rolled a" in line]
    blamed = next(at for at, line in enumerate(rolls) if line.startswith("  >"))
    assert sum(int(line[-1]) for line in rolls[:blamed]) == 20
    assert (
        advice.startswith("  In the code, this happened at line 11.")
        and ROLL in P7.splitlines()[10]
    )


def test_a_students_text_stays_text():
    write("p4.py", "print('\\x07\\x9b2J[bold]')\nraise ValueError('\\x1b[2J\\n=1')")
    for form in ("text", "csv"):
        lines = cli(f"check p4.py --format {form}", status=1).out.split("\n")
        assert all(line.isprintable() for line in lines) and "\\x1b[2J" in "".join(lines)


def test_the_cause_is_found_when_a_whole_turn_is_printed_on_one_line():
    table = changed(P6, 'print("- rolled a", face)', "faces.append(face)")
    table = changed(table, "    points = 0\n    while", "    points, faces = 0, []\n    while")
    table = changed(table, 'print("Pigged out!")', "pass").split('    print("Turn')[0]
    table += '    print(*faces, "|", points, "|", score)\n'
    assert outcome(mark(changed(table, " and score + points < 100", ""))) == (
        "fail",
        "rolled-past-goal",
    )


def test_a_careless_label_on_a_true_score_is_no_fault():
    running = changed(P6, "points += face", "points += face\n        print('New total:', points)")
    assert outcome(mark(running)) == ("pass",)


def test_a_whole_game_that_asks_for_a_score_is_started_from_0():
    asking = changed(P6, "score = 0", 'score = int(input("Enter current score: "))')
    assert outcome(mark(asking, "p6.py")) == ("pass",)


def test_words_like_python_2_in_a_string_are_left_alone():
    assert outcome(mark(f'HELP = "Usage: print the dice"\n{DICE}')) == ("pass",)
