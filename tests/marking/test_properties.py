"""Whatever harmless lines a program has, it never fails if it is right, nor passes with a fault."""

import random
import re

import pytest

from marking.samples import P4, P5, P6, P7, P8, mark, outcome

PROGRAMS = {"4": P4, "5": P5, "6": P6, "7": P7, "8": P8}
ANYWHERE = [
    "print()",
    "print('-' * 30)",
    "print('Good luck! Roll a 1 and you lose the lot.')",
    "print('First to 100 wins; the computer holds at 20.')",
    "print('Version 2.1, lab section 3')",
    "print(random.choice(['Ooh!', 'Hmm.', 'Well!', 'Wow.', 'Go on.', 'Nice.']))",
    "print('Lucky number:', random.randint(10, 99))",
    "random.random() < 0.3 and print('The crowd goes quiet.')",
    "random.randint(1, 6)",
    "input()",
    "input('Press Enter to continue...')",
    "ready = input('Type anything when you are ready. ')",
    "import time; time.sleep(5)",
    "import os; os.system('cls')",
    "import sys; print('working...', file=sys.stderr)",
]
AFTER_A_ROLL = [
    "print('That makes', points, 'so far')",
    "print('Points needed to hold:', max(0, 20 - points))",
    "print('Twice the roll is', 2 * face)",
    "print('*' * points)",
]
AT_THE_END = [
    "print('Dice total doubled:', 2 * points)",
    "print('Best possible turn: 25')",
    "print('Thanks for playing! You are a winner in our eyes.')",
    "input('Press Enter to close this window')",
    "again = input('Play again? (y/n) ')",
]
FAULTS = [
    ("points < 20", "points <= 20"),
    ("points < 20", "points < 19"),
    ("points >= 20", "points > 20"),
    ("points >= 20", "points >= 19"),
    ("points < 100", "points <= 100"),
    ("points < 100", "points < 99"),
    ("points >= 100", "points > 100"),
    ("points >= 100", "points >= 99"),
    ("[seat] + points", "[1 - seat] + points"),
    ("score < 100", "score < 99"),
    ("max(scores) < 100", "max(scores) < 99"),
    ("max(scores) < 100", "scores[0] < 100 and scores[1] < 101"),
    ("randint(1, 6)\n", "randint(2, 6)\n"),
    ("randint(1, 6)\n", "randint(0, 6)\n"),
    ("points = 0\n            break", "points = 1\n            break"),
    ("points = 0\n        break", "points = 1\n        break"),
    ("face == 1:", "face == 1 and points > 0:"),
    ("face == 1:", "face == 1 and points != 19:"),
    ("points += face", "points += face + (face == 6)"),
    ("+= points", "+= min(points, 24)"),
    ("seat = 1 - seat", "seat = 1 - seat if sum(scores) % 7 or not any(scores) else seat"),
    ('answer == "h"', 'answer == "h" or points > 25'),
    ('answer == "h"', 'answer == "h" and points > 3'),
]
SEEDS = [*range(5), *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(5, 100))]


def with_harmless_lines(source, chance):
    """Return a program with one to four lines added."""
    lines = source.splitlines()
    for _ in range(chance.randint(1, 4)):
        simple = [at for at, line in enumerate(lines) if re.match(r" *(print|face =|points)", line)]
        after_roll = next(at for at, line in enumerate(lines) if "points += face" in line)
        kind = chance.choice([ANYWHERE, ANYWHERE, AFTER_A_ROLL, AT_THE_END])
        if kind is AT_THE_END:
            lines.append(chance.choice(kind))
            continue
        beside = chance.choice(simple) if kind is ANYWHERE else after_roll
        indent = re.match(" *", lines[beside])[0]
        lines.insert(beside if kind is ANYWHERE else beside + 1, indent + chance.choice(kind))
    return "\n".join(lines) + "\n"


@pytest.mark.parametrize("seed", SEEDS)
def test_harmless_lines_never_fail_a_right_program(seed):
    problem = list(PROGRAMS)[seed % len(PROGRAMS)]
    source = with_harmless_lines(PROGRAMS[problem], random.Random(seed))
    record = mark(source, f"p{problem}.py", "--runs 100")
    assert record["verdict"] != "fail", (source, record)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_planted_fault_never_passes(seed):
    chance = random.Random(f"fault {seed}")
    problem = list(PROGRAMS)[seed % len(PROGRAMS)]
    old, new = chance.choice([fault for fault in FAULTS if fault[0] in PROGRAMS[problem]])
    source = with_harmless_lines(PROGRAMS[problem].replace(old, new), chance)
    assert outcome(mark(source, f"p{problem}.py")) != ("pass",), source
