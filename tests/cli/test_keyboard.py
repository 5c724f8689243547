"""Single keys on a real pseudo-terminal, which is put back however the game ends."""

import os
import signal
import sys
import time

import pexpect
import pytest
from helpers import PIG_PROMPT, Terminal, cli, eventually, slow, unix_only
from render.drawings import dice_on

pytestmark = unix_only


@pytest.mark.parametrize(("game", "keys"), [("pig-play", "к"), ("poker", "１３５")])
def test_keys_of_another_alphabet_are_asked_again(game, keys):
    played = Terminal(f"{game} --dice 2345623456 --save game")
    played.answer(f"{PIG_PROMPT}|Positions", keys)
    assert played.shows(f"You typed '{keys}'.")
    played.child.close()
    assert len(cli("replay game --json").events) == 2


def test_enter_a_second_after_a_hint_stands():
    game = Terminal("poker --dice 22333 --rounds 1")
    assert game.expect("Positions")
    game.child.send("?")
    assert game.expect("Hint")
    time.sleep(1)
    game.child.send("\n")
    assert "Full House pays $12" in game.finish().screen


@pytest.mark.slow
def test_keys_pressed_during_the_computers_turn_are_dropped():
    game = Terminal("pig-play --seed 42 --pace 0.5")
    assert game.expect("at risk")
    game.child.send("\n\n\n")
    game.answer(PIG_PROMPT, "q")
    assert game.finish().raw.count("[r]oll") == 1


@pytest.mark.parametrize(
    "keys",
    [
        ["r"],
        ["r\n"],
        ["roll\n"],
        ["R", "\n"],
        ["r", "oll", "\n"],
        ["\n"],
        ["\n", "\n"],
        ["r", "o", "r", "l", "\n"],
    ],
)
def test_each_way_of_typing_it_gives_one_roll(keys):
    game = Terminal("pig-play --dice 23456 --save game")
    assert game.expect(PIG_PROMPT)
    for key in keys:
        game.child.send(key)
        time.sleep(0.2)
    assert game.shows("Turn total 5")
    game.child.send("quit\n")
    assert "uit" not in game.finish().screen.replace("quit", "")
    assert cli("replay game").out.count("rolled") == 2


def test_help_gives_the_rules_and_is_no_hold():
    game = Terminal("pig-play --dice 23456")
    game.answer(PIG_PROMPT, "help")
    assert game.expect("Play to 100") and game.shows("Type r to roll")
    assert game.screen.count("Play to 100.") == 2
    game.child.send("q")
    assert "Total turn" not in game.finish().screen


@pytest.mark.parametrize("ending", ["q", "\x03", "\x04", "\x1c", "SIGTERM"])
def test_the_terminal_is_put_back(ending):
    game = Terminal("pig-play --dice 23456")
    assert game.expect(PIG_PROMPT) and not game.child.getecho()
    eventually(game.is_asleep)  # the question shows a moment before its drawing is done
    if ending == "SIGTERM":
        game.child.kill(signal.SIGTERM)
    else:
        game.child.send(ending)
    game.expect("never said")
    assert game.child.getecho() and dice_on(game.screen) == [2]


def test_ctrl_z_puts_the_terminal_back_and_fg_takes_it_again():
    shell = pexpect.spawn("sh", ["-i"], env=os.environ | {"PS1": "ready>"}, timeout=30)
    shell.sendline(f"{sys.executable} -m dicegames pig-play --dice 23456")
    for awaited, echoes, keys in [
        ("old\\?", False, "\x1a"),
        ("ready>", True, "fg\n"),
        ("old\\?", False, "r"),
    ]:
        shell.expect(awaited)
        assert shell.getecho() == echoes
        shell.send(keys)
    shell.expect("Turn total 5")
    shell.close(force=True)


def test_a_wrong_key_gets_its_reminder_at_once_and_the_next_key_counts():
    game = Terminal("pig-play --dice 23456 --opponent human")
    assert game.expect(PIG_PROMPT)
    game.child.send("x")
    assert game.shows("You typed 'x'. Type r to roll")
    time.sleep(1)
    game.child.send("h")
    assert game.shows("Total turn score = 2")
    game.child.close()


@pytest.mark.parametrize("word", ["what\n", " \n", "\x1b[A"])
def test_a_mistyped_word_is_answered_and_makes_no_move(word):
    game = Terminal("pig-play --dice 23456 --save game")
    assert game.expect(PIG_PROMPT)
    for key in word if word.endswith("\n") else [word]:
        game.child.send(key)
        time.sleep(0.1)
    assert game.shows("You typed" if word.endswith("\n") else "That key does nothing here.")
    game.child.close()
    assert [event["event"] for event in cli("replay game --json").events] == ["start", "roll"]


def test_a_second_enter_does_not_stand_on_the_next_hand():
    game = Terminal("poker --seed 42 --save game")
    game.answer("Positions", "")
    game.answer("Play again", "")
    game.child.send("\n")
    assert game.shows("That Enter came too soon")
    game.child.close()
    assert cli("replay game --json").events[-1]["event"] == "deal"


@pytest.mark.parametrize(
    ("command", "keys"),
    [
        *(("poker", keys) for keys in ["22\n", "2 4 2\n", "1 1 3\n", "\x1b[A\n"]),
        *(("pig-play", keys) for keys in ["how\n", "ho\n", "hx", "rules\n", "\x1b[A\n"]),
    ],
)
def test_what_a_pipe_would_refuse_is_no_move(command, keys):
    game = Terminal(f"{command} --dice 2245623456 --save game")
    assert game.expect(f"{PIG_PROMPT}|Positions")
    game.child.send(keys)
    time.sleep(0.5)
    assert game.shows("That " if keys.startswith("\x1b") else f"You typed '{keys.strip()}'.")
    game.child.close()
    assert len(cli("replay game --json").events) == 2


@pytest.mark.parametrize(
    ("command", "delay", "events"),
    [
        ("poker --dice " + "22456" * 9, 0.25, "start deal payout"),
        ("pig-play --dice " + "2" * 20, 0.62, "start roll roll"),
        slow("pig-play --pace 1 --dice 21122222222", 0.25, "start roll roll turn roll turn roll"),
    ],
)
def test_a_held_enter_makes_one_move(command, delay, events):
    game = Terminal(f"{command} --save game")
    assert game.expect(f"{PIG_PROMPT}|Positions")
    game.child.send("\n")
    time.sleep(delay)  # before the key starts to repeat
    for _ in range(60):
        game.child.send("\n")
        game.shows("")
    assert game.shows("That Enter came too soon")
    game.child.close()
    assert [event["event"] for event in cli("replay game --json").events] == events.split()
