"""What to do next, for each kind of finding."""

# After a `fail`.
HOW_TO_MEND = {
    "syntax": "Mend that line, or the one before it, and run the program yourself.",
    "crash": "Run the program yourself, and read the last lines of the error.",
    "memory": "Look for a loop that adds to a list and never ends.",
    "flood": "Look for a loop whose test can never become false.",
    "loop": "Look for a loop whose test can never become false.",
    "silent": "If the code is all inside a function, call that function at the end of the file.",
    "no-input": "Take the number as the problem's Inputs say, and use it.",
    "count-asked": "Take it with int(sys.argv[1]).",
    "other-problem": "Check that this is the file that you meant to hand in.",
    "same-dice": "Remove the seed, or call random.seed() with nothing in the brackets.",
    "unfair-die": "random.randint(1, 6) is a fair die. Note that randrange(1, 6) stops at 5.",
    "wrong-face": "random.randint(1, 6) is a fair die. It includes both the 1 and the 6.",
    "repeated-rolls": "Roll the die inside the loop, so that each roll is a new one.",
    "hidden-roll": "Print every roll, and use the same roll for printing and for scoring.",
    "hidden-1": "Print the roll before you test whether it is a 1.",
    "1-twice": "Print each roll in one place, before you test whether it is a 1.",
    "pig-out": "Test every roll for a 1, and end the turn there.",
    "pig-out-scored": "After a 1, set the turn's score to 0 and leave the total as it was.",
    "rolled-on": "Check the test that ends the computer's turn. It should hold at that very score.",
    "held-early": "Check the test that ends the computer's turn, and whose total it uses.",
    "rolled-past-goal": "The computer should hold once its total and turn score reach the goal.",
    "played-on": "Test for a win after every turn. Reaching the goal exactly is a win.",
    "stopped-early": "Check the test that ends the game, and what is added to each total.",
    "answer-ignored": (
        "Check the test of the answer. Note that `answer == 'h' or 'H'` is always true."
    ),
    "not-asked": "Ask after every roll of the person's that isn't a 1. Only the computer has a limit.",
    "wrong-player": "Pass the die to the other player after every hold, and after every 1.",
    "wrong-turn-score": "Start each turn's score at 0, and add each roll to it once.",
    "wrong-total": "Add each turn's score to that player's total once, and then print the total.",
    "no-score": "Print it at the end of each turn.",
    "wrong-winner": "Name the player whose turn ended at the goal or above it.",
    "no-toss": "Choose who starts at random, once, as with random.randint(1, 2).",
    "wrong-estimate": "Check what is added up in each trial, and what the sum is divided by.",
    "not-simulated": "Run as many trials as the count says, with new rolls in each.",
    "rounded": "Divide with / and not //, and don't round to a whole number.",
    "wrong-dice": "Keep five numbers from 1 to 6 in self.dice.",
    "shared-dice": "Make a new list in __init__, and not in the body of the class.",
    "wrong-roll": "For each index in the list, give self.dice[index] a new roll.",
    "wrong-score": "Test for the hands in the order that the assignment gives.",
}

# After an `unsure`.
RUN_IT_YOURSELF = "Run it yourself, and compare what it prints with the assignment."
HOW_TO_SETTLE = {
    "unknown-problem": "If it does answer one of them, check it again with --problem.",
    "no-input": "If it is meant for that problem, check it again with --problem.",
    "python-2": "Run it with Python 2, or convert it to Python 3 and check it again.",
    "newer-python": "Check it again with dicegames installed on the newest Python.",
    "cannot-run": "Put what it needs beside it, or install that, and check it again.",
    "asking": "Play it yourself, to see which answers it takes.",
}
