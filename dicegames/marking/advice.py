"""The advice that is printed after a `fail` or an `unsure`, for each `kind` of evidence.

After a `fail`, the advice says what the assignment asks. After an `unsure`, it says how to settle
the doubt. It hardly ever says how to mend the code, since we have seen only what the program did.
"""

from typing import NamedTuple


class Fault(NamedTuple):
    """A kind of `fail`."""

    name: str  # This is shown in the list of a class's commonest faults.
    requirement: str  # This is the rule of the assignment that the program broke.


MUST_RUN = "The program must run to its end without an error."
ENDLESS = Fault("It never ends", "The program must come to an end.")
UNFAIR_DIE = Fault("Its die isn't fair", "A die shows 1 to 6, and each face is equally likely.")
HIDDEN_ROLL = Fault("Rolls aren't printed", "Every roll must be printed as it happens, even a 1.")
WHEN_TO_HOLD = "The computer must hold as soon as its turn is worth enough, or it reaches the goal."
WHEN_TO_END = "The game must end as soon as a turn ends at the goal or above it, and not before."
WHO_CHOOSES = "After each of their rolls but a 1, the person must choose whether to roll or hold."

FAULTS = {
    "syntax": Fault("It is not valid Python", MUST_RUN),
    "crash": Fault("It crashes", MUST_RUN),
    "name-clash": Fault("A file hides one of Python's modules", "Give that file another name."),
    "memory": ENDLESS,
    "flood": ENDLESS,
    "loop": ENDLESS,
    "silent": Fault("It prints nothing", "The program must print its result when it is run."),
    "no-input": Fault(
        "It doesn't take its input", "It must take the number in the problem's Inputs."
    ),
    "count-asked": Fault("It asks for the count", "The count must be a command-line argument."),
    "other-problem": Fault("It answers another problem", "Each problem needs its own program."),
    "same-dice": Fault("Its dice aren't random", "Each run must roll its dice afresh."),
    "unfair-die": UNFAIR_DIE,
    "wrong-face": UNFAIR_DIE,
    "repeated-rolls": Fault("A roll is used again", "Each roll must be a new throw of the die."),
    "hidden-roll": HIDDEN_ROLL,
    "hidden-1": HIDDEN_ROLL,
    "1-twice": Fault("A 1 is printed twice", "Each roll must be printed once."),
    "pig-out": Fault("A 1 doesn't end the turn", "A 1 must end the turn, with no points."),
    "pig-out-scored": Fault(
        "A 1 is scored wrongly", "A 1 must make the turn worth 0, and leave the total as it was."
    ),
    "rolled-on": Fault("The computer holds too late", WHEN_TO_HOLD),
    "held-early": Fault("The computer holds too soon", WHEN_TO_HOLD),
    "rolled-past-goal": Fault("The computer doesn't hold at the goal", WHEN_TO_HOLD),
    "played-on": Fault("Play goes on after a win", WHEN_TO_END),
    "stopped-early": Fault("The game stops before a win", WHEN_TO_END),
    "answer-ignored": Fault("An answer isn't followed", WHO_CHOOSES),
    "not-asked": Fault("The person isn't asked", WHO_CHOOSES),
    "wrong-player": Fault(
        "Turns don't alternate", "The other player must go next after every hold, and every 1."
    ),
    "wrong-turn-score": Fault("A turn's score is wrong", "A turn must score the sum of its rolls."),
    "wrong-total": Fault("A total is wrong", "A total must be the sum of that player's turns."),
    "mixed-totals": Fault("The totals are mixed up", "Each player must go by their own total."),
    "no-score": Fault("A score isn't printed", "The score must be printed when a turn ends."),
    "wrong-winner": Fault("The loser is named", "The winner is the first to bank the goal."),
    "no-toss": Fault("There is no fair toss", "Who starts must be chosen at random."),
    "wrong-estimate": Fault("The estimate is wrong", "It must be the average of all the trials."),
    "not-simulated": Fault(
        "The trials aren't simulated",
        "It must run as many trials as it is told, each on new rolls.",
    ),
    "rounded": Fault("The estimate is a whole number", "It must have decimals, as 3.481 has."),
    "wrong-dice": Fault("A hand isn't five dice", "self.dice must hold five numbers from 1 to 6."),
    "shared-dice": Fault("Hands share their dice", "Each Dice must have five dice of its own."),
    "wrong-roll": Fault("The wrong dice are rolled", "roll() must roll just the indexes given."),
    "stale-score": Fault("A second score is wrong", "score() must go by the dice as they are now."),
    "wrong-score": Fault("A hand is scored wrongly", "score() must give the hand and its payout."),
}

# This is the advice after an `unsure` whose kind isn't in `HOW_TO_SETTLE`.
RUN_IT_YOURSELF = "Run it yourself, and compare what it prints with the assignment."
HOW_TO_SETTLE = {
    "unknown-problem": "If it does answer one of them, check it again with --problem.",
    "no-input": "If it is meant for that problem, check it again with --problem.",
    "python-2": "Run it with Python 2, or convert it to Python 3 and check it again.",
    "newer-python": "Check it again with dicegames installed on the newest Python.",
    "cannot-run": "Put what it needs beside it, or install that, and check it again.",
    "encoding": "Open it in an editor, save it as UTF-8, and check it again.",
    "letter-case": "Make it take both, as with answer.lower(), or decide that this is no fault.",
    "unclear-keys": "Play it yourself, to see whether each key does what the prompt says.",
    "died": "Check it again, in case something else stopped it.",
    "several-problems": "Try each of them yourself, or put each in a file of its own.",
    "not-a-program": "Open it yourself, to see whether it holds any of the work.",
    "not-opened": "Open it yourself, or ask the student for it again.",
    "which-upload": "Ask the student which one they meant, or choose one.",
    "asking": "Play it yourself, to see which answers it takes.",
}
