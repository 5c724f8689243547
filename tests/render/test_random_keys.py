"""Random keys, right and wrong, in every interactive command. Then the whole screen is read."""

import json
import os
import random
import re
import time
from itertools import pairwise
from pathlib import Path

import pexpect
import pytest
from helpers import Terminal, cli, slow, unix_only

from dicegames.cli.asking.keyboard import DOUBLE_ENTER_SECONDS
from dicegames.engine.hands import score_hand
from render.drawings import FRAME, dice_on

pytestmark = unix_only

WRONG = [
    "x\n",
    "ж\n",
    "１３５\n",
    "\x1b[A",
    "zz\x7f\x7f",
    "99\n",
    "what " * 11 + "\n",
    "help\n",
    "?",
]
PIG_KEYS = ["r", "r", "r", "\n", "roll\n", "hold\n", "hold\n", "R"]
POKER_KEYS = [
    "245\n",
    "1\n",
    "all\n",
    "\n",
    "\n",
    "keep 6\n",
    "y",
    "y",
    "keep 5s\n",
    "2 4 2\n",
    "31",
]
KEYS_PRESSED = 40
QUIET_SECONDS = 0.01


def waits_for_a_key(game):
    """Read all that it prints until it falls idle. Return False if it ends instead."""
    while True:
        try:
            game.child.read_nonblocking(10_000, QUIET_SECONDS)
        except pexpect.EOF:
            return False
        except pexpect.TIMEOUT:
            if game.is_asleep():
                return True


def play_at_random(command, columns, right_keys):
    """Press the keys, then quit, and return the screen."""
    chance = random.Random(f"{command} {columns}")
    game = Terminal(command, columns)
    game.expect(r"\?|:")
    keys = [chance.choice(chance.choice([right_keys, WRONG])) for _ in range(KEYS_PRESSED)]
    for key in keys + ["\x15q\n"] * 1000:
        if not waits_for_a_key(game):
            break
        if key == "\n":
            time.sleep(DOUBLE_ENTER_SECONDS)  # or it would nearly always be taken for a slip
        game.child.send(key)
    screen = game.finish().screen
    assert game.child.exitstatus == 0
    assert_nothing_is_left_or_repeated(screen)
    return screen


def assert_nothing_is_left_or_repeated(screen):
    dice_on(screen)
    words = [line for line in screen.splitlines() if line and not set(line) & set(FRAME)]
    assert [line for line, following in pairwise(words) if line == following] == [], screen
    for passing in ["You typed", "Hint:", "what what", "That Enter", "That key"]:
        assert passing not in screen


def saved_events():
    [save] = Path("home").glob("*.jsonl")
    return [json.loads(line) for line in save.read_text().splitlines()]


def of_kind(kind, events):
    return [event for event in events if event["event"] == kind]


def count(words, screen):
    """How often some words stand on the screen, wherever its lines are broken."""
    return " ".join(screen.replace("│", " ").split()).count(words)


at_both_widths = pytest.mark.parametrize("columns", [80, slow(40)])


@pytest.mark.slow
@at_both_widths
@pytest.mark.parametrize("options", ["--coach", "--rules two-dice --opponent human"])
def test_pig(options, columns):
    screen = play_at_random(f"pig-play --seed 3 --pace 0 {options}", columns, PIG_KEYS)
    events = saved_events()
    rolls = [roll.get("faces") or [roll["face"]] for roll in of_kind("roll", events)]
    assert dice_on(screen) == [face for faces in rolls for face in faces]
    assert count("Total turn score", screen) == len(of_kind("turn", events)) > 1
    assert count("[r]oll", screen) == 0 and count("You are Player One", screen) == 1


@pytest.mark.slow
@at_both_widths
@pytest.mark.parametrize("options", ["--seed 7", "--seed 1 --coach"])
def test_poker(options, columns):
    screen = play_at_random(f"poker --bankroll 500 {options}", columns, POKER_KEYS)
    events = saved_events()
    hands = [before["dice"] for before, event in pairwise(events) if event["event"] == "payout"]
    assert count(" pays $", screen) == len(hands) > 1
    if events[-1]["event"] != "end":  # The last hand was quit, and waits to be resumed.
        hands.append(events[-1]["dice"])
    assert dice_on(screen) == [face for hand in hands for face in hand]
    assert count("after the $10 stake", screen) == len(hands) and "throw" not in screen
    lit = re.findall(r"> (\w[\w ]*?) +\$(\d+)", screen)
    assert [(name, int(payout)) for name, payout in lit] == [score_hand(hand) for hand in hands]
    assert count("You leave with", screen) == 1 and count("Positions", screen) == 0


@at_both_widths
def test_practice(columns):
    os.mkdir("home")
    cli("pig-cvc --seed 42 --goal 40 --strategy easy --save home/pig.jsonl")
    cli("poker --seed 42 --strategy stand --save home/poker.jsonl")
    screen = play_at_random("practice --count 6", columns, PIG_KEYS + POKER_KEYS)
    assert len(dice_on(screen)) == 5 * count(": Dice Poker", screen)
    assert [count(f"{number} of 6:", screen) for number in (1, 2, 3)] == [1, 1, 1]
    assert count("You got", screen) == 1


@at_both_widths
def test_resume(columns):
    os.mkdir("home")
    for game in ("pig-play", "poker"):
        cli(f"{game} --seed 42 --save home/{game}.jsonl", "q\n")
    screen = play_at_random("resume --pace 0", columns, PIG_KEYS + POKER_KEYS)
    assert count("Which one?", screen) == 1 and dice_on(screen)


@at_both_widths
def test_asking_for_a_score(columns):
    screen = play_at_random("pig-turn --ask --dice 26666", columns, ["x\n", "100\n", "90\n"])
    assert count("Enter current score:", screen) == 1 and dice_on(screen)[0] == 2
