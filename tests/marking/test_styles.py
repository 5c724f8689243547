"""A right program passes, however it is written."""

from textwrap import indent

import pytest

from marking.samples import (
    DICE,
    P3,
    P4,
    P6,
    P7,
    P8,
    ROLL,
    changed,
    mark,
    outcome,
)

ASK = 'input("[r]oll or [h]old? ")'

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
    "each face twice": (P4, "randint(1, 6)", "randrange(12) % 6 + 1"),
    "a 0 that is rolled again": (
        P4,
        ROLL,
        "face = next(filter(None, iter(lambda: random.randint(0, 6), None)))",
    ),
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
    "a trial below the class": (f"{DICE}hand = Dice()\nbefore = list(hand.dice)\n",),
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


def test_a_careless_label_on_a_true_score_is_no_fault():
    running = changed(P6, "points += face", "points += face\n        print('New total:', points)")
    assert outcome(mark(running)) == ("pass",)


def test_a_whole_game_that_asks_for_a_score_is_started_from_0():
    asking = changed(P6, "score = 0", 'score = int(input("Enter current score: "))')
    assert outcome(mark(asking, "p6.py")) == ("pass",)


def test_words_like_python_2_in_a_string_are_left_alone():
    assert outcome(mark(f'HELP = "Usage: print the dice"\n{DICE}')) == ("pass",)
