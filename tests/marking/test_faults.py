"""A faulty program fails, and is told the true cause."""

from textwrap import indent

import pytest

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
    ROLL,
    changed,
    mark,
    message,
    outcome,
)

NEVER_THE_SAME = "[index] = (self.dice[index] + random.randint(0, 4)) % 6 + 1"
REMEMBER = "return vars(self).setdefault('first', score_hand(self.dice))"
PASS_DIE = "seat = 1 - seat"
BANK = "scores[seat] += points"
CARRYING = f"points = 0\n{P8}"
GAMES = "for game in range(1):\n" + indent(P7, "    ")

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
        "shown again",
    ),
    (P4, '    print("- rolled a", face)\n', "", "hidden-roll", "isn't printed"),
    (P4, 'print("Pigged out!")', 'print("- rolled a 1")', "1-twice", "printed twice"),
    (P4, "        points = 0\n", "", "pig-out-scored", "worth 0, but it says"),
    (P4, 'print("Turn score =", points)', "", "no-score", "never prints"),
    (P4, "    points += face", "\tpoints += face", "syntax", "Error"),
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
    (DICE, "[index] = random.randint(1, 6)", NEVER_THE_SAME, "repeated-rolls", "0 of"),
    (DICE, "score_hand(self.dice)", "score_hand(self.dice[:4] * 2)", "wrong-score", "score() gave"),
    (DICE, "return score_hand(self.dice)", REMEMBER, "stale-score", "After an earlier score()"),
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


def test_the_cause_is_found_when_a_whole_turn_is_printed_on_one_line():
    table = changed(P6, 'print("- rolled a", face)', "faces.append(face)")
    table = changed(table, "    points = 0\n    while", "    points, faces = 0, []\n    while")
    table = changed(table, 'print("Pigged out!")', "pass").split('    print("Turn')[0]
    table += '    print(*faces, "|", points, "|", score)\n'
    assert outcome(mark(changed(table, " and score + points < 100", ""))) == (
        "fail",
        "rolled-past-goal",
    )
