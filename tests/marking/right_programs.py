"""Right programs in several styles, for tests that change them. They print nothing but the game."""

from marking.samples import P2, P4, P5, P6, P8

ROLLS_UNTIL_A_1 = """import random, sys
turns = int(sys.argv[1])
rolls = 0
for turn in range(turns):
    while True:
        rolls += 1
        if random.randint(1, 6) < 2:
            break
print("Rolls in a turn:", rolls / turns)
"""
RUNNING_TURN = """import random
pot = 0
while pot < 20:
    die = random.randrange(1, 7)
    print("Die:", die)
    pot += die
    if die == 1:
        pot = 0
    print("Turn total:", pot)
    if die == 1:
        break
"""
TURN_ADDED_AS_IT_GOES = """import random
total = int(input("Your score so far? "))
gained = 0
going = True
while going:
    die = random.choice(range(1, 7))
    print("Threw", die)
    if die > 1:
        gained += die
        total += die
    else:
        total -= gained
        gained = 0
        going = False
    if gained > 19 or total > 99:
        going = False
print("Gained", gained, "so now on", total)
"""
SOLO_IN_ONE_LOOP = """import random
bank = 0
pot = 0
while bank < 100:
    die = random.randint(1, 6)
    print("Würfel:", die)
    pot += die
    if die == 1:
        pot = 0
        print("Stand:", bank)
    elif pot >= 20:
        bank += pot
        pot = 0
        print("Stand:", bank)
    elif bank + pot >= 100:
        bank += pot
        print("Stand:", bank)
"""
DUEL_WRITTEN_TWICE = """import random
red = 0
blue = 0
reds_turn = random.random() < 0.5  # the toss
while red < 100 and blue < 100:
    pot = 0
    if reds_turn:
        while pot < 20 and red + pot < 100:
            die = random.randint(1, 6)
            print("Red rolled a", die)
            if die == 1:
                pot = 0
                break
            pot += die
        red += pot
    else:
        while pot < 20 and blue + pot < 100:
            die = random.randint(1, 6)
            print("Blue rolled a", die)
            if die == 1:
                pot = 0
                break
            pot += die
        blue += pot
    print("Red has", red, "and Blue has", blue)
    reds_turn = not reds_turn
print("Red wins" if red >= 100 else "Blue wins")
"""
PLAY_WITH_FUNCTIONS = """import random
def persons_turn(total):
    pot = 0
    while True:
        die = random.randint(1, 6)
        print("You rolled a", die)
        if die == 1:
            return total
        pot += die
        print("Turn score:", pot)
        key = ""
        while key != "r" and key != "h":
            key = input("(r)oll or (h)old? ")
        if key == "h":
            return total + pot
def computers_turn(total):
    pot = 0
    while pot <= 19 and total + pot <= 99:
        die = random.randint(1, 6)
        print("The computer rolled a", die)
        if die == 1:
            return total
        pot += die
    return total + pot
you = 0
computer = 0
while True:
    you = persons_turn(you)
    print("Your total:", you)
    if you >= 100:
        print("You win!")
        break
    computer = computers_turn(computer)
    print("Computer's total:", computer)
    if computer >= 100:
        print("The computer wins!")
        break
"""

# Each comes with its problem.
RIGHT_PROGRAMS = {
    "mean": ("2", P2),
    "rolls": ("3", ROLLS_UNTIL_A_1),
    "turn": ("4", P4),
    "running turn": ("4", RUNNING_TURN),
    "turn from a score": ("5", P5),
    "turn added as it goes": ("5", TURN_ADDED_AS_IT_GOES),
    "solo": ("6", P6),
    "solo in one loop": ("6", SOLO_IN_ONE_LOOP),
    "duel written twice": ("7", DUEL_WRITTEN_TWICE),
    "play": ("8", P8.replace("seat = random.randint(0, 1)", "seat = random.randint(0, 1)  # toss")),
    "play with functions": ("8", PLAY_WITH_FUNCTIONS),
}
