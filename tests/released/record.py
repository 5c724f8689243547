"""Record what a release offers: `python tests/released/record.py NAME.json`.

Run it with the Python that has that release installed. A record is never made again.
"""

import json
import os
import shlex
import subprocess
import sys
import tempfile
from fractions import Fraction
from pathlib import Path

import dicegames

FORMS = ["", "--ascii", "--json", "--format csv", "-q"]
FILES = {
    "mine.py": "def bold(p):\n"
    '    return "hold" if p.turn_score >= 25 - (p.score > p.opponent) * 7 else "roll"\n',
    "class/ann.py": 'def bold(p):\n    return "hold" if p.turn_score >= 9 else "roll"\n',
    "class/bob.py": 'def bold(p):\n    return "hold" if p.turn_score >= 14 else "roll"\n',
}
SAVES = Path(__file__).parent.parent / "fixtures" / "format-1"
FILES |= {save.name: save.read_text(encoding="utf-8") for save in sorted(SAVES.glob("*.jsonl"))}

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
"""
PLAYERS = {
    "timid": lambda position: "hold" if position.turn_score >= 10 else "roll",
    "sixes": lambda dice, left: [index for index, face in enumerate(dice) if face != 6],
}


def lay_out_files():
    for name, text in FILES.items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(text, encoding="utf-8", newline="\n")


def command_and_answers(case):
    command, _, answers = case.partition(" < ")
    return shlex.split(command), "".join(f"{word.strip('.')}\n" for word in answers.split())


def plain(value):
    """As JSON. A tuple's fields keep their order, since programs unpack them."""
    if hasattr(value, "_fields"):
        return [[field, plain(item)] for field, item in value._asdict().items()]
    if isinstance(value, dict):
        return [[key, plain(item)] for key, item in value.items()]
    if isinstance(value, Fraction | str):
        return str(value)
    return list(map(plain, value)) if hasattr(value, "__iter__") else value


def called(call):
    try:
        return plain(
            eval(call, {name: getattr(dicegames, name) for name in dicegames.__all__} | PLAYERS)
        )
    except ValueError:
        return "ValueError"


def run(case):
    lay_out_files()
    command, answers = command_and_answers(case)
    done = subprocess.run(
        [sys.executable, "-m", "dicegames", *command], input=answers.encode(), capture_output=True
    )
    return {"status": done.returncode, "lines": done.stdout.decode().split("\n")}


if __name__ == "__main__":
    with open(sys.argv[1], "x", encoding="utf-8") as file, tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        cases = [
            f"{command} {form}".strip() + gap + answers
            for line in COMMANDS.strip().splitlines()
            for command, gap, answers in [line.partition(" < ")]
            for form in FORMS
        ]
        record = {
            "commands": {case: run(case) for case in cases},
            "calls": {call: called(call) for call in CALLS.strip().splitlines()},
        }
        sections = (
            ",\n".join(json.dumps({k: v}, ensure_ascii=False)[1:-1] for k, v in cases.items())
            for cases in record.values()
        )
        file.write('{{"commands": {{\n{}\n}}, "calls": {{\n{}\n}}}}\n'.format(*sections))
