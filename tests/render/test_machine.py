"""Dice Poker's machine, on a real pseudo-terminal."""

import re

import pytest
from helpers import Terminal, cli, unix_only

from render.drawings import dice_on

pytestmark = unix_only


def marked(game):
    return "".join(re.findall(r"throw (\d)", game.window))


@pytest.mark.parametrize("columns", [80, 66])
def test_the_pay_table_stays_beside_the_dice_with_the_hand_lit(columns):
    game = Terminal("poker --dice 223355", columns, NO_COLOR="1")
    game.answer("Positions", "3")
    assert game.shows("last reroll") and dice_on(game.window) == [2, 2, 5, 3, 5]
    assert re.search(r"│ +Straight +\$20", game.window)
    assert re.findall(r"> (\w[\w ]*\w) +\$", game.window) == ["Two Pairs"]
    game.child.close()


def test_a_narrow_window_has_one_line_of_the_pay_table():
    game = Terminal("poker --dice 22335", 40)
    assert game.shows("rerolls left") and "\n> Two Pairs $5  Three of a Kind $8\n" in game.window
    game.child.close()


@pytest.mark.parametrize("columns", [80, 40])
def test_the_dice_to_throw_are_marked_as_the_answer_is_typed(columns):
    game = Terminal("poker --dice 666366 --save game", columns, NO_COLOR="1")
    assert game.expect("Positions")
    for keys, answer, positions in [
        ("1 4", "1 4", "14"),
        ("\x154", "4", "4"),
        ("x", "4x", ""),
        ("\x15keep 6", "keep 6", "2345"),
        ("s", "keep 6s", "4"),
    ]:
        game.child.send(keys)
        assert game.shows(f"left): {answer}") and marked(game) == positions
        assert ("You typed" in game.window) == (keys == "x")
    game.child.send("\n")
    assert game.shows("last reroll") and marked(game) == ""
    game.child.close()
    assert cli("replay game --json").events[-1]["indexes"] == [3]


@pytest.mark.parametrize(
    ("dice", "is_framed", "is_jackpot"),
    [("22335", False, False), ("12345", True, False), ("55555", True, True)],
)
def test_a_big_hand_looks_like_one(dice, is_framed, is_jackpot):
    screen = Terminal(f"poker --strategy stand --rounds 1 --dice {dice}").finish().screen
    assert bool(re.search(r"[│║] +[\w ]+ pays \$", screen)) == is_framed
    assert ("J A C K P O T" in screen) == is_jackpot


def test_the_farewell_gives_the_best_hand_and_the_most_money():
    dice = "22335" + "12345" + "66662" + "12346"
    screen = Terminal(f"poker --strategy stand --rounds 4 --dice {dice}").finish().screen
    assert "Best hand: Straight ($20)" in screen and "Most money: $110" in screen


@pytest.mark.parametrize("term", ["xterm", "dumb"])
def test_a_hand_that_is_quit_waits_to_be_resumed(term):
    game = Terminal("poker --seed 42", TERM=term)
    game.answer("Positions", "q")
    assert "Saved. To go on" in game.finish().screen and game.child.exitstatus == 0
    assert cli("stats poker --json").json["poker"]["decisions"] == 0
    assert "Dice: 2 6 5 6 5" in cli("resume poker", "q\n").out


def test_a_dumb_terminal_gets_the_plain_lines():
    game = Terminal("poker --seed 42 --rounds 1", TERM="dumb")
    game.answer("left", "1")
    game.answer("last reroll", "stand")
    piped = cli("poker --seed 42 --rounds 1", "1\nstand\n").lines
    assert game.finish().screen.splitlines()[:-1] == piped and "\x1b" not in game.raw


@pytest.mark.parametrize("term", ["xterm", "dumb"])
def test_running_out_of_money_is_said_in_words(term):
    game = Terminal("poker --bankroll 10 --seed 42", TERM=term)
    game.answer("Positions", "")
    screen = game.finish().screen
    assert "$5 can't pay the $10 stake" in screen and "start again with a new $100" in screen


def test_whoever_goes_broke_is_offered_a_new_100_dollars():
    cli("poker --bankroll 10 --seed 42 --save game", status=1)
    game = Terminal("resume game")
    game.answer("Positions", "")
    game.answer(r"Start again with a new \$100\?", "y")
    assert game.shows("Round 1: $90")
    game.child.close()
