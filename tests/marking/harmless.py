"""Making right programs for problems 4 to 8, each from a random mix of harmless parts."""

from string import Template
from textwrap import indent

DICE = [
    "random.randint(1, 6)",
    "random.randrange(6) + 1",
    "random.choice([4, 1, 6, 2, 5, 3])",
    "int(random.random() * 6) + 1",
    "random.randint(0, 599) % 6 + 1",
    "random.Random().randint(1, 6)",
]
OPENINGS = [
    "print('First to 100 wins; the computer holds at 20.')",
    "print('Roll a 1 and you lose the lot. Version 2.1, lab section 3')",
    "random.seed(int(time.time()))",
    "random.seed(7); random.seed()",
    "random.seed(os.getpid())",
    "random.randint(1, 6)",
    "os.system('cls'); print('-' * os.get_terminal_size().columns)",
    "name = input('What is your name? '); print('Good luck,', name)",
    "input('Press Enter to begin')",
    "if input('See the rules? (y/n) ') == 'y': print('A 1 ends your turn.')",
    "if input('Ready? (y/n) ') != 'y': raise SystemExit",
]
ROLL_LINES = [
    "print('- rolled a', face)",
    "print(who, 'threw', face)",
    "print(f'掷出了{face}点')",
    "print('Die:', '⚀⚁⚂⚃⚄⚅'[face - 1])",
    "print('Oink!' if face == 1 else f'Rolled {face}')",
    "print('Roll', rolls, 'is', face)",
]
AFTER_A_ROLL = [
    "print('Turn total:', points)",
    "print('Score:', points)",
    "print('If held:', total + points)",
    "print('Points needed to hold:', max(0, 20 - points))",
    "print('Twice the roll is', 2 * face)",
    "print('*' * points)",
    "print(random.choice(['Ooh!', 'Hmm.', 'Well!', 'Wow.', 'Go on.', 'Nice.']))",
    "random.random() < 0.3 and print('The crowd goes quiet.')",
    "time.sleep(1)",
]
BEFORE_A_TURN = [
    "print('Turn', turns)",
    "print('Round', (turns + 1) // 2, 'begins')",
    "print(f'It is the turn of {who}')",
    "print('Aiming for', min(20, 100 - total), 'points')",
    "print(who, 'starts on', total)",
    "print('Lucky number:', random.randint(10, 99))",
    "input('Press Enter to continue...')",
]
AFTER_A_TURN = [
    "print('Turn score =', points); print('New total score =', total + points)",
    "print('Score:', points); print('Score:', total + points)",
    "print(who, 'adds', points, 'and now has', total + points)",
    "print(f'{total} + {points} = {total + points}')",
    "print('Manche :', points, '/ Cumul :', total + points)",
    "print('Old score:', total); print('Gained:', points); print('New score:', total + points)",
]
# Each says whether the person rolls again.
QUESTIONS = [
    "input('[r]oll or [h]old? ') == 'r'",
    "input('Enter rolls, and anything else holds: ') == ''",
    "input('Roll again? (yes/no) ').lower().startswith('y')",
    "int(input('1) Roll\\n2) Hold\\n')) == 1",
    "print('Type r to roll or h to hold') or input() != 'h'",
    "input(f'Nochmal bei {points}? ') == 'ja'",
]
BETWEEN_TURNS = [
    "print('Lead:', abs(totals[0] - totals[1]))",
    "print('Standings:', totals[0], 'to', totals[1])",
    "if max(totals) < 100 and input('Play again? (y/n) ') != 'y': return",
]
ENDINGS = [
    "print(who, 'wins!')",
    "print('Final score:', totals[0], 'vs', totals[1])",
    "print('That took', turns, 'turns')",
    "print('Turn score = 0')",
    "print('Thanks for playing! You are a winner in our eyes.')",
    "input('Press Enter to close this window')",
]
MAINS = [
    "game()",
    "game()",
    "game()\nwhile input('Another game? (y/n) ') == 'y':\n    game()",
    "while input('1. Play  2. Quit > ') != '2':\n    game()",
    "if input('(q)uick test or (f)ull game? ') == 'q':\n    print($die)\nelse:\n    game()",
]
PROGRAM = """import os, random, time
def turn(who, total, turns):
$before_a_turn
    points = rolls = 0
    while True:
        face = $die
        rolls += 1
        $roll_line
        if face == 1:
            points = 0
            break
        points += face
$after_a_roll
        if who == "You":
            if not ($question):
                break
        elif points >= 20 or total + points >= 100:
            break
    $after_a_turn
    return total + points
def game():
$game
$opening
$main
"""
WHOLE_GAME = """names, totals, turns = $names, [0, 0], 0
seat = $first
while max(totals) < 100:
    turns += 1
    who = names[seat]
    totals[seat] = turn(who, totals[seat], turns)
    seat = (seat + 1) % len(names)
$between_turns
$ending"""
GAMES = {
    "4": "turn('Bot', 0, 1)",
    "5": "turn('Bot', int(input('Enter current score: ')), 1)",
    "6": Template(WHOLE_GAME).safe_substitute(names=["Bot"], first=0),
    "7": Template(WHOLE_GAME).safe_substitute(names=["Ada", "Max"], first="random.randint(0, 1)"),
    "8": Template(WHOLE_GAME).safe_substitute(names=["You", "Computer"], first=0),
}


def right_program(problem, chance):
    """Return a right program for a problem, with the parts that this generator picks."""

    def some(lines, depth):
        return indent("\n".join(chance.sample(lines, chance.randint(0, 2))), "    " * depth)

    game = Template(GAMES[problem]).substitute(
        between_turns=some(BETWEEN_TURNS, 1), ending=some(ENDINGS, 0)
    )
    die = chance.choice(DICE)
    return Template(PROGRAM).substitute(
        before_a_turn=some(BEFORE_A_TURN, 1),
        die=die,
        roll_line=chance.choice(ROLL_LINES),
        after_a_roll=some(AFTER_A_ROLL, 2),
        question=chance.choice(QUESTIONS) if problem == "8" else "False",
        after_a_turn=chance.choice(AFTER_A_TURN),
        game=indent(game, "    "),
        opening=some(OPENINGS, 0),
        main=Template(chance.choice(MAINS)).substitute(die=die),
    )
