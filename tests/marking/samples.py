"""Right programs to plant faults in, and a quick way to mark one."""

import zipfile

from helpers import ROOT, cli, write

P1 = "import random\nprint('– rolled a', random.randint(1, 6))\n"
P2 = """import random, sys
count = int(sys.argv[1])
print(f"Rolling {count} times…")
print("Estimated expectation:", sum(random.randint(1, 6) for _ in range(count)) / count)
"""
P3 = """import random, sys
count = int(sys.argv[1])
rolls = 0
for _ in range(count):
    rolls += 1
    while random.randint(1, 6) != 1:
        rolls += 1
print("Estimated expectation:", rolls / count)
"""
P4 = """import random
points = 0
while points < 20:
    face = random.randint(1, 6)
    print("- rolled a", face)
    if face == 1:
        print("Pigged out!")
        points = 0
        break
    points += face
print("Turn score =", points)
"""
P5 = (
    P4.replace(
        "points = 0\nwhile", 'score = int(input("Enter current score: "))\npoints = 0\nwhile'
    )
    .replace("points < 20", "points < 20 and score + points < 100")
    .replace('print("Turn', 'print("New total score =", score + points)\nprint("Turn')
)
P6 = """import random
score = 0
while score < 100:
    points = 0
    while points < 20 and score + points < 100:
        face = random.randint(1, 6)
        print("- rolled a", face)
        if face == 1:
            print("Pigged out!")
            points = 0
            break
        points += face
    score += points
    print("Turn score =", points)
    print("New total score =", score)
"""
P7 = (ROOT / "tests/benchmarks/p7.py").read_text()
P8 = """import random
names = ["You", "Computer"]
scores = [0, 0]
seat = random.randint(0, 1)
while max(scores) < 100:
    seat = 1 - seat
    print("Next up:", names[seat])
    points = 0
    while True:
        face = random.randint(1, 6)
        print("- rolled a", face)
        if face == 1:
            print("Pigged out!")
            points = 0
            break
        points += face
        if seat == 0:
            answer = input("[r]oll or [h]old? ")
            if answer == "h":
                break
        elif points >= 20 or scores[seat] + points >= 100:
            break
    scores[seat] += points
    print("Turn score =", points)
    print("Your score:", scores[0])
    print("Computer's score:", scores[1])
print("The winner:", names[seat])
"""
DICE = """import random
from dicegames.engine.hands import score_hand
class Dice:
    def __init__(self):
        self.dice = [random.randint(1, 6) for _ in range(5)]
    def roll(self, indexes):
        for index in indexes:
            self.dice[index] = random.randint(1, 6)
    def score(self):
        return score_hand(self.dice)  # Full House and the rest
"""
ROLL = "face = random.randint(1, 6)"  # as the programs above roll
RIGHT = {"1": P1, "2": P2, "3": P3, "4": P4, "5": P5, "6": P6, "7": P7, "8": P8, "dice": DICE}


def changed(source, old, new):
    assert old in source
    return source.replace(old, new)


def mark(source, name="mine.py", options=""):
    """Return the JSON record of `check` for one file."""
    write(name, source)
    result = cli(["check", name, "--json", *options.split()], status=None)
    assert result.status == (result.json["verdict"] != "pass")
    return result.json


def outcome(record):
    """Return a record's verdict, and the kind of its finding if it has one."""
    return record["verdict"], *(finding["kind"] for finding in record["findings"])


def message(record):
    return record["findings"][0]["message"]


def zipped(name, files, compression=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(name, "w", compression) as archive:
        for file, content in files.items():
            archive.writestr(file, content)
    return name
