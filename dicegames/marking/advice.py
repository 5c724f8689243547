"""What to do next, for each kind of finding."""

from typing import NamedTuple


class Fault(NamedTuple):
    """A kind of `fail`."""

    name: str  # This is shown in the list of a class's commonest faults.
    how_to_mend: str


FAULTS = {
    "syntax": Fault(
        "It is not valid Python",
        "Mend that line, or the one before it, and run the program yourself.",
    ),
    "crash": Fault("It crashes", "Run the program yourself, and read the last lines of the error."),
    "name-clash": Fault(
        "A file hides one of Python's modules", "Give that file another name, and check it again."
    ),
    "memory": Fault("It never ends", "Look for a loop that adds to a list and never ends."),
    "flood": Fault("It never ends", "Look for a loop whose test can never become false."),
    "loop": Fault("It never ends", "Look for a loop whose test can never become false."),
    "silent": Fault(
        "It prints nothing",
        "If the code is all inside a function, call that function at the end of the file.",
    ),
    "no-input": Fault(
        "It doesn't take its input", "Take the number as the problem's Inputs say, and use it."
    ),
    "count-asked": Fault("It asks for the count", "Take it with int(sys.argv[1])."),
    "other-problem": Fault(
        "It answers another problem", "Check that this is the file that you meant to hand in."
    ),
    "same-dice": Fault(
        "Its dice aren't random",
        "Remove the seed, or call random.seed() with nothing in the brackets.",
    ),
    "unfair-die": Fault(
        "Its die isn't fair",
        "random.randint(1, 6) is a fair die. Note that randrange(1, 6) stops at 5.",
    ),
    "wrong-face": Fault(
        "Its die isn't fair",
        "random.randint(1, 6) is a fair die. It includes both the 1 and the 6.",
    ),
    "repeated-rolls": Fault(
        "A roll is used again", "Roll the die inside the loop, so that each roll is a new one."
    ),
    "hidden-roll": Fault(
        "Rolls aren't printed",
        "Print every roll, and use the same roll for printing and for scoring.",
    ),
    "hidden-1": Fault("Rolls aren't printed", "Print the roll before you test whether it is a 1."),
    "1-twice": Fault(
        "A 1 is printed twice", "Print each roll in one place, before you test whether it is a 1."
    ),
    "pig-out": Fault(
        "A 1 doesn't end the turn", "Test every roll for a 1, and end the turn there."
    ),
    "pig-out-scored": Fault(
        "A 1 is scored wrongly",
        "After a 1, set the turn's score to 0 and leave the total as it was.",
    ),
    "rolled-on": Fault(
        "The computer holds too late",
        "Check the test that ends the computer's turn.",
    ),
    "held-early": Fault(
        "The computer holds too soon",
        "Check the test that ends the computer's turn, and whose total it uses.",
    ),
    "rolled-past-goal": Fault(
        "The computer doesn't hold at the goal",
        "The computer should hold once its total and turn score reach the goal.",
    ),
    "played-on": Fault(
        "Play goes on after a win",
        "Test for a win after every turn. Reaching the goal exactly is a win.",
    ),
    "stopped-early": Fault(
        "The game stops before a win",
        "Check the test that ends the game, and what is added to each total.",
    ),
    "answer-ignored": Fault(
        "An answer is ignored",
        "Check the test of the answer. Note that `answer == 'h' or 'H'` is always true.",
    ),
    "not-asked": Fault(
        "The person isn't asked",
        "Ask after every roll of the person's that isn't a 1. Only the computer has a limit.",
    ),
    "wrong-player": Fault(
        "Turns don't alternate",
        "Pass the die to the other player after every hold, and after every 1.",
    ),
    "wrong-turn-score": Fault(
        "A turn's score is wrong", "Start each turn's score at 0, and add each roll to it once."
    ),
    "wrong-total": Fault(
        "A total is wrong",
        "Add each turn's score to that player's total once, and then print the total.",
    ),
    "mixed-totals": Fault(
        "The totals are mixed up",
        "Check whose total the computer tests for the goal, and whose each turn is added to.",
    ),
    "no-score": Fault("A score isn't printed", "Print it at the end of each turn."),
    "wrong-winner": Fault(
        "The loser is named", "Name the player whose turn ended at the goal or above it."
    ),
    "no-toss": Fault(
        "There is no fair toss", "Choose who starts at random, once, as with random.randint(1, 2)."
    ),
    "wrong-estimate": Fault(
        "The estimate is wrong",
        "Check what is added up in each trial, and what the sum is divided by.",
    ),
    "not-simulated": Fault(
        "The trials aren't simulated",
        "Run as many trials as the count says, with new rolls in each.",
    ),
    "rounded": Fault(
        "The estimate is a whole number",
        "Divide with / and not //, and don't round to a whole number.",
    ),
    "wrong-dice": Fault("A hand isn't five dice", "Keep five numbers from 1 to 6 in self.dice."),
    "shared-dice": Fault(
        "Hands share their dice", "Make a new list in __init__, and not in the body of the class."
    ),
    "wrong-roll": Fault(
        "The wrong dice are rolled", "For each index in the list, give self.dice[index] a new roll."
    ),
    "stale-score": Fault(
        "A second score is wrong", "Make the list of counts inside score(), so that it starts at 0."
    ),
    "wrong-score": Fault(
        "A hand is scored wrongly", "Test for the hands in the order that the assignment gives."
    ),
}

# After an `unsure`.
RUN_IT_YOURSELF = "Run it yourself, and compare what it prints with the assignment."
HOW_TO_SETTLE = {
    "unknown-problem": "If it does answer one of them, check it again with --problem.",
    "no-input": "If it is meant for that problem, check it again with --problem.",
    "python-2": "Run it with Python 2, or convert it to Python 3 and check it again.",
    "newer-python": "Check it again with dicegames installed on the newest Python.",
    "cannot-run": "Put what it needs beside it, or install that, and check it again.",
    "encoding": "Open it in an editor, save it as UTF-8, and check it again.",
    "letter-case": "Make it take both, as with answer.lower(), or decide that this is no fault.",
    "several-problems": "Try each of them yourself, or put each in a file of its own.",
    "not-a-program": "Open it yourself, to see whether it holds any of the work.",
    "not-opened": "Open it yourself, or ask the student for it again.",
    "which-upload": "Ask the student which one they meant, or choose one.",
    "asking": "Play it yourself, to see which answers it takes.",
}
