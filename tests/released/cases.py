"""The commands and calls that a release's record holds, and the files and players they use."""

from pathlib import Path

DATA_FORMS = ["--json", "--format csv", "-q"]
FORMS = ["", "--ascii", *DATA_FORMS]
FILES = {
    "mine.py": "def bold(p):\n"
    '    return "hold" if p.turn_score >= 25 - (p.score > p.opponent) * 7 else "roll"\n',
    "class/ann.py": 'def bold(p):\n    return "hold" if p.turn_score >= 9 else "roll"\n',
    "class/bob.py": 'def bold(p):\n    return "hold" if p.turn_score >= 14 else "roll"\n',
}
TURN = """import random
points = 0
while points < 20:
    die = random.randint(1, 6)
    print("- rolled a", die)
    if die == 1:
        print("Pigged out!")
        points = 0
        break
    points += die
print("Turn score =", points)
"""
ROLL = 'import random\nprint("- rolled a", random.randint(1, 6))\n'
FILES |= {
    "sixes.py": "def keep(dice, left):\n    return [i for i in range(5) if dice[i] != 6]\n",
    "adapt.py": "def ask(entry, position):\n    return entry(position)\n",
    "p4.py": TURN,
    "course/ann/p1.py": ROLL,
    "course/ann/p4.py": TURN,
    "course/bob/p1.py": ROLL.replace("6", "5"),
    "course/bob/p4.py": TURN.replace("< 20", "<= 20"),
    "course/cy/p1.py": 'print "- rolled a 3"\n',
    "course/cy/p4.py": TURN.replace("points += die", "points += dye"),
}

HERE = Path(__file__).parent
for save in sorted(HERE.parent.glob("fixtures/format-[12]/*.jsonl")):
    FILES[save.name] = save.read_text(encoding="utf-8")
for name in ("pig-play.jsonl", "pig-play-two-dice.jsonl", "poker.jsonl", "poker-pays.jsonl"):
    FILES[f"home/{name}"] = FILES[name]
FILES["pig-cvc.txt"] = (HERE.parent / "fixtures/format-1/pig-cvc.txt").read_text(encoding="utf-8")
FILES |= {
    "course.toml": 'toss = [7, 8]\n[marks]\n1 = 2\n4 = 2.5\n[files]\n"*p9.py" = "skip"\n',
    "export.csv": "Student,ID,Pig (77)\nAnn,4101,\nBob,4102,\n",
    "canvas/ann_4101_77001_p4.py": TURN,
    "canvas/bob_4102_77002_p1.py": ROLL,
}

# A command, and after `<` its answers, a word for each line. `.` is an empty line.
COMMANDS = """
roll --seed 42
roll 12 --seed week-3
--seed -5 roll 3
roll 3 --dice 165
expect 1000 --seed 42
expect 1 --dice 4
expect 1e7 --seed é
expect 300 --seed 42 --details
expect-rolls 500 --seed 42
expect-rolls 1e6 --seed 42
expect-rolls 300 --seed 42 --details
pig-turn --seed 42
pig-turn --seed 7 --score 90
pig-turn --seed 7 --ask < 95
pig-turn --dice 321
pig-turn --seed 6 --trials 5 --details
pig-turn --seed 42 --trials 2000 --score 70 --strategy optimal --details
pig-turn --seed 42 --trials 20 --each
pig-solo --seed 42
pig-solo --seed 1 --strategy optimal --goal 50
pig-solo --seed 42 --trials 2000 --strategy keep-pace --details
pig-solo --seed 42 --trials 20 --each --strategy mine.py:bold --goal 301
pig-cvc --seed 42
pig-cvc --seed -5 --goal 30 --opponent keep-pace --opponent hold-at-7 --opponent hold-at-9
pig-cvc --seed 3 --goal 40 --strategy mine.py:bold --opponent optimal --first 2
pig-cvc --seed 3 --goal 10 --name '=A, "B"' --name Zoë
pig-cvc --seed 42 --trials 1e4 --strategy optimal --strategy hold-at-5
pig-cvc --seed 42 --trials 2000 --opponent optimal --details
pig-cvc --seed 42 --trials 500 --first 1 --opponent mine.py:bold --opponent keep-pace
pig-cvc --seed -5 --trials 20 --each --name '=A, "B"'
pig-play --seed 42 --goal 30 < r r r h r x h h r h r h r h h h h
pig-play --seed 1 --goal 12 --opponent human --name Ann --name Bob < . . h . . . h q
poker --seed 42 < 1 . y all 2,3 n
poker --seed 42 --strategy optimal --rounds 4
poker --seed 42 --strategy stand --bankroll 25
poker --seed 42 --strategy optimal --trials 1000 --details
poker --seed 42 --strategy optimal --trials 20 --each --bankroll 12 --rounds 50
pig-odds
pig-odds 41 49 22
pig-odds 3 9 4 --goal 20
pig-odds --table --goal 5
pig-tournament
pig-tournament mine.py:bold --goal 40
pig-tournament 'class/*.py:bold' hold-at-9 gone.py:bold --goal 30
poker-odds
poker-odds --rerolls 1
poker-odds 2 2 3 3 5
poker-odds 61345 --rerolls 1
resume pig-play-unfinished.jsonl < h r h q
resume poker.jsonl < 1 . n
replay pig-play.jsonl
replay poker-dice.jsonl
review pig-play.jsonl
review pig-play-unfinished.jsonl --seat 2
review poker.jsonl
pig-turn --seed 42 --rules two-dice
pig-turn --seed 42 --rules big-pig --trials 20 --each
pig-turn --seed 42 --rules piglet --trials 500 --details
pig-solo --seed 42 --rules piglet --strategy hard
pig-solo --seed 42 --rules two-dice --goal 40 --trials 500 --details
pig-cvc --seed 11 --rules two-dice --goal 60
pig-cvc --seed 42 --rules big-pig --opponent hard --goal 60
pig-cvc --seed 42 --rules equal-turns --goal 30 --strategy hard --opponent easy
pig-cvc --seed 5 --rules equal-turns --goal 30 --opponent mine.py:bold --opponent keep-pace
pig-cvc --seed 42 --rules equal-turns --goal 30 --opponent hard --trials 500 --details
pig-cvc --seed 42 --rules two-dice --goal 30 --trials 20 --each --no-header
pig-play --seed 42 --rules two-dice --goal 30 < r h r h r h h h h h h h
pig-play --seed 42 --goal 20 --opponent hard < ? r help r h . . . . h h h q
poker --seed 42 --pays two-pairs=0,one-pair=2 < k66 . y all . n
poker --seed 42 --pays straight=50 --strategy optimal --rounds 4
poker --seed 42 --strategy sixes.py:keep --rounds 3
poker --seed 42 --pays one-pair=2 --strategy sixes.py:keep --trials 200 --details
pig-odds 3 9 4 --goal 20 --rules two-dice
pig-odds 3 9 4 --goal 20 --rules equal-turns --last
pig-odds 3 9 4 --goal 30 --against easy
pig-odds --table --goal 4 --rules piglet
pig-tournament hold-at-8..11 --goal 20 --ranking
pig-tournament --goal 20 --rules equal-turns --details
pig-tournament 'class/*.py:bold' --adapter adapt.py:ask --goal 20 --rules big-pig
poker-odds --pays two-pairs=0
poker-odds 2 2 3 3 5 --pays two-pairs=0
poker-odds --strategy sixes.py:keep
poker-tournament
poker-tournament sixes.py:keep gone.py:keep --pays two-pairs=0
resume poker-pays.jsonl < 1 . n
replay pig-cvc-equal-turns.jsonl
replay poker-pays.jsonl
review pig-play-two-dice.jsonl
review pig-cvc-equal-turns.jsonl --seat 2
review poker-pays.jsonl
pig-turn --seed 42 --pace 0.5
pig-solo --seed 3 --goal 30 --pace 0.5
pig-cvc --seed 42 --goal 30 --pace 0.5
replay poker.jsonl --pace 0.5
poker --seed 42 < keep6s 22 stand y q
"""
# The sentences of these are for people, so only their data is recorded.
DATA_COMMANDS = """
stats pig-play.jsonl pig-play-unfinished.jsonl pig-cvc.jsonl pig-solo.jsonl poker.jsonl
stats pig-play-two-dice.jsonl pig-cvc-equal-turns.jsonl poker-pays.jsonl
stats pig-play.jsonl poker.jsonl --name 'Player Two'
practice pig --count 1 < h
practice pig --count 1 < r
practice poker --count 1 < all
check p4.py
check course/bob/p4.py --problem 4 --runs 100
check pig-cvc.txt
check course
check course --course course.toml
check canvas --out results --gradebook export.csv --column Pig
stats pig-play.jsonl poker.jsonl --details
"""
CALLS = """
Dice(seed=42).dice
Dice("week-3").score()
[(hand := Dice(7)).roll([4, 0, 0]), hand.dice, repr(hand)]
Position(90, 5, 10, 100).holding_wins
play_pig(seed=42, goal=30)
play_pig("optimal", timid, "keep-pace", seed=1, goal=20)
play_pig("optimal", seed=1, goal=30)
play_pig(timid, "keep-pace", "hold-at-3", "hold-at-4", seed=-5, goal=20, names=["A"])
play_pig("hold-at-2", "mine.py:bold", dice=[1, 6, 6], goal=10, first=0)
play_poker(seed=42, rounds=3)
play_poker(sixes, seed=42, bankroll=20)
play_poker("stand", dice=[1, 2, 3, 4, 5], rounds=1)
pig_odds()
pig_odds(score=4, opponent=9, turn_score=8, goal=20)
turn_distribution()
turn_distribution("optimal", score=10, opponent=30, goal=40)
expected_turns()
expected_turns(timid, goal=50)
win_chance("hold-at-20", "optimal")
win_chance(starter=timid, follower="mine.py:bold", goal=30)
pig_tournament(timid, "optimal", goal=30)
poker_odds([2, 2, 3, 4, 5])
poker_odds((6, 1, 6, 2, 6), rerolls=0)
poker_round_odds()
poker_round_odds(rerolls=1)
[(hand := Dice(7)).rollAll(), hand.values()]
[(p := Position(1, 2, 3, 4)).rules.name, p.last]
[e.faces for e in play_pig(seed=1, goal=9) if e.event == "roll"]
[isinstance(e, PigEvent) for e in play_pig(seed=1, goal=9, rules="two-dice")]
[isinstance(e, PokerEvent) for e in play_poker(seed=1, rounds=1, pays={"Straight": 9})]
play_pig("easy", "hard", seed=42, goal=30)
play_pig(seed=42, rules="piglet")
play_pig(timid, "hard", seed=11, goal=40, rules="two-dice")
play_pig("medium", seed=42, goal=50, rules="big-pig")
play_pig("hard", catching_up, seed=42, goal=20, rules="equal-turns")
play_poker(seed=42, rounds=3, pays={"Two Pairs": 0, "One Pair": 2})
play_poker("sixes.py:keep", seed=42, rounds=2)
pig_odds(3, 9, 4, goal=20, rules="two-dice")
pig_odds(3, 9, 4, goal=20, rules="equal-turns", last=True)
pig_odds(goal=30, against=timid)
pig_odds(rules="chess")
turn_distribution(rules="big-pig")
expected_turns("hard", goal=40, rules="two-dice")
win_chance("medium", "hard", goal=20, rules="equal-turns")
pig_tournament(timid, catching_up, goal=20, rules="two-dice")
poker_odds([2, 2, 3, 3, 5], pays={"Two Pairs": 0})
poker_round_odds(strategy=sixes, pays={"One Pair": 2})
poker_round_odds(1, strategy="stand")
"""


def catching_up(position):
    target = (position.goal + position.opponent - position.score) // 3
    return "hold" if position.turn_score >= target else "roll"


PLAYERS = {
    "catching_up": catching_up,
    "timid": lambda position: "hold" if position.turn_score >= 10 else "roll",
    "sixes": lambda dice, left: [index for index, face in enumerate(dice) if face != 6],
}
