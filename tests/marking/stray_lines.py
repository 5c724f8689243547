"""Making programs that play rightly, but print one line too many."""

from marking.samples import P4, P5, P6, P7, P8, ROLL, changed

GAMES = {"4": P4, "5": P5, "6": P6, "7": P7, "8": P8}
# Each is a condition, and a line that is printed just before a roll, and that never counts.
EXTRA_ROLLS = [
    ("True", 'print("- rolled a", random.randint(1, 6))'),
    ("points > 10", 'print("You threw a", random.randint(1, 6))'),
    ("points == 0", 'print("Die:", random.randint(1, 6))'),
    ("points == 19", 'print("- rolled a", 7 - face)'),
    ("'face' not in vars()", 'print("- rolled a", random.randint(1, 6))'),
]
# Each is a condition, and a line that is printed after a 1, before the turn's true score.
SECOND_SCORES = [
    ("points == 19", 'print("Turn score =", points + 1)'),
    ("points > 0", 'print("Score:", points + 1)'),
    ("points > 10", 'print("Robot scores", points + 2)'),
    ("True", 'print("Total:", 7)'),
]
# Each is printed after the win, for the turn that nobody takes.
EMPTY_TURNS = [
    'print("Turn score =", 0)',
    'print("Next up:", "nobody"); print("Turn score =", 0); print("Pigged out!")',
]


def with_extra_roll(problem, condition, line):
    return changed(GAMES[problem], ROLL, f"({condition}) and {line}; {ROLL}")


def with_second_score(problem, condition, line):
    pig_out = 'print("Pigged out!")'
    return changed(GAMES[problem], pig_out, f"{pig_out}; ({condition}) and {line}")


def with_empty_last_turn(problem, lines):
    return f"{GAMES[problem]}{lines}\n"
