"""Whole games, and every kind of table, on a real pseudo-terminal."""

import re
import signal
import sys
import time

import pytest
from helpers import PIG_PROMPT, Terminal, cli, unix_only

from dicegames.render.screen import outlet

pytestmark = unix_only

COLOUR = re.compile(r"\x1b\[[0-9;]*38;")


@pytest.mark.parametrize("columns", [80, 40, 20])
def test_a_whole_game_of_pig(columns):
    game = Terminal("pig-play --seed 42 --pace 0", columns).play_pig()
    assert game.child.exitstatus == 0 and game.widest_line <= columns
    words = " ".join(game.screen.split())
    assert "Final score: 62 vs 104" in words and "Player Two wins!" in words
    assert words.endswith("dicegames review")
    assert ("│ ●   ● │  – rolled a 6" if columns > 20 else "⚅ – rolled a 6") in game.screen
    assert columns == 20 or "22 at risk" in game.screen


def test_a_terminal_shows_every_line_of_the_plain_transcript_in_order():
    screen = iter(Terminal("pig-cvc --seed 42").finish().screen.splitlines())
    assert all(any(line in shown for shown in screen) for line in cli("pig-cvc --seed 42").lines)


@pytest.mark.parametrize("columns", [80, 40, 20])
def test_a_whole_game_of_poker(columns):
    game = Terminal("poker --seed 42 --rounds 2", columns)
    for question, answer in [("left\\):", "1"), ("reroll\\):", ""), ("Y/n", ""), ("left\\):", "")]:
        game.answer(question, answer)
    screen = game.finish().screen
    assert game.child.exitstatus == 0 and game.widest_line <= columns
    assert re.search(r"Five of a Kind +\$30", screen) and re.search(r"\n +1 +2 +3 +4 +5\n", screen)
    assert "You leave with $92 after 2 rounds." in " ".join(screen.replace("│", "").split())


@pytest.mark.parametrize(
    ("option", "env"),
    [("--ascii", {}), ("", {"PYTHONIOENCODING": "ascii"}), ("", {"PYTHONIOENCODING": "latin-1"})],
)
def test_ascii_terminals(option, env):
    game = Terminal(f"pig-play --seed 42 --pace 0 --goal 30 {option}", **env).play_pig()
    assert game.raw.isascii() and "\\" not in game.screen
    assert "| o   o |  - rolled a 6" in game.screen and "It's Player Two's turn" in game.screen
    assert Terminal(f"review {option}", **env).finish().raw.isascii()


def test_each_seat_has_a_colour_unless_colour_is_off():
    raw = Terminal("pig-cvc --seed 42").finish().raw
    colours = {re.search(rf"\x1b\[([0-9;]*)mPlayer {seat}’s", raw)[1] for seat in ("One", "Two")}
    assert len(colours) == 2 and COLOUR.search(raw)
    assert not COLOUR.search(Terminal("pig-cvc --seed 42", NO_COLOR="1").finish().raw)
    assert "\x1b" not in Terminal("pig-cvc --seed 42", TERM="dumb").finish().raw


def test_names_are_never_markup():
    screen = Terminal("pig-cvc --seed 42 --name [bold]Ann --name :pig:[/]").finish().screen
    assert "[bold]Ann’s score: 0" in screen and ":pig:[/] wins!" in screen


def test_a_width_of_0_still_shows_the_game():
    assert "Player Two wins!" in Terminal("pig-cvc --seed 42", COLUMNS="0").finish().screen


def test_keys_pressed_during_the_computers_turn_are_dropped():
    game = Terminal("pig-play --seed 42 --pace 0.5")
    assert game.expect("rolled a 6")
    game.child.send("\n\n\n")
    game.answer(PIG_PROMPT, "q")
    assert game.finish().screen.count("[r]oll") == 1


def test_only_a_computers_rolls_are_paced_and_only_for_a_person_at_a_terminal(monkeypatch):
    waits = []
    monkeypatch.setattr(time, "sleep", waits.append)
    cli("pig-play --seed 42", "r\nq\n")
    assert waits == []
    monkeypatch.setattr(outlet, "is_terminal", lambda file: file is sys.stdout)
    cli("pig-play --seed 42", "q\n")
    assert waits == [0.4] * 4  # the computer's 6 5 6 5, and not the person's 5


def test_a_picked_seed_is_reported_at_the_end():
    *game, last = Terminal("pig-solo").finish().screen.splitlines()
    seed = re.match(r"Seed: (\d+)", last)[1]
    assert game == Terminal(f"pig-solo --seed {seed}").finish().screen.splitlines()


@pytest.mark.parametrize("stop", ["SIGINT", "SIGTERM"])
def test_a_long_run_shows_progress_and_leaves_the_terminal_clean(stop):
    run = Terminal("expect 1e12 --seed 1")
    assert run.expect("left")
    run.child.kill(getattr(signal, stop))
    assert run.finish().child.signalstatus == getattr(signal, stop)
    assert run.screen == "Rolling 1000000000000 times…" and "\x1b[?25l" not in run.raw


@pytest.mark.parametrize(
    "command",
    [
        "pig-odds 41 49 22",
        "pig-tournament --goal 30",
        "poker-odds 22335",
        "poker-odds",
        "pig-solo --trials 1000 --seed 1 --details",
    ],
)
@pytest.mark.parametrize("columns", [80, 40, 20])
def test_tables_fit_and_lose_no_figure(command, columns):
    shown = Terminal(command, columns).finish()
    assert shown.widest_line <= columns
    figures = set(re.findall(r"\d+[./]\d+", cli(command).out))
    assert figures and figures <= set(re.findall(r"\d+[./]\d+", shown.screen))


@pytest.mark.parametrize(
    "command", ["pig-odds --table", "pig-odds --table --goal 120", "pig-cvc -h"]
)
def test_grids_and_help_fit(command):
    assert all(Terminal(command, width).finish().widest_line <= width for width in (80, 64))
