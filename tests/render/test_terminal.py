"""Whole games, and every kind of table, on a real pseudo-terminal."""

import os
import re
import signal
import sys
import time

import pytest
from helpers import PIG_PROMPT, Terminal, cli, unix_only, write

from dicegames.render.screen import outlet
from render.drawings import dice_on

pytestmark = unix_only

COLOUR = re.compile(r"\x1b\[[0-9;]*38;")


@pytest.mark.parametrize("columns", [80, 40, 20])
def test_a_whole_game_of_pig(columns):
    game = Terminal("pig-play --seed 42 --pace 0", columns).play_pig()
    assert game.child.exitstatus == 0 and game.widest_line <= columns
    words = " ".join(game.screen.split())
    assert "Final score: 62 vs 104" in words and "Player Two wins!" in words
    assert words.endswith("dicegames review")
    assert dice_on(game.screen)[:4] == [6, 5, 6, 5]
    assert "[r]oll" not in game.screen and "playing medium" in words


@pytest.mark.parametrize("game", ["pig-turn", "pig-turn --score 90", "pig-solo", "pig-cvc"])
def test_a_watched_game_shows_every_line_of_the_assignment_in_order(game):
    screen = iter(Terminal(f"{game} --seed 42").finish().screen.splitlines())
    assert all(any(line in shown for shown in screen) for line in cli(f"{game} --seed 42").lines)


def test_a_long_turn_is_drawn_on_a_second_row():
    screen = Terminal(f"pig-turn --strategy hold-at-99 --goal 24 --dice {'2' * 12}").finish().screen
    assert dice_on(screen) == [2] * 12 and screen.count("\n╰") == 2


def test_two_dice_are_drawn_in_pairs():
    screen = Terminal("pig-turn --rules two-dice --dice 5665").finish().screen
    assert "╭─────╮╭─────╮  ╭─────╮╭─────╮" in screen


def test_a_table_that_fits_exactly_is_whole_on_an_old_windows_console():
    old_console = "import rich.console; rich.console.detect_legacy_windows = lambda: True"
    program = [sys.executable, "-c", f"{old_console}\nfrom dicegames.__main__ import main; main()"]
    table = Terminal("poker-odds --rerolls 0").finish().screen.splitlines()[1:10]
    columns = max(map(len, table))
    shown = Terminal("poker-odds --rerolls 0", columns, program).finish()
    figures = re.findall(r"\d+[./]\d+", "\n".join(table))
    assert figures and all(figure in shown.screen for figure in figures)


@pytest.mark.parametrize("columns", [80, 40, 20])
def test_a_whole_game_of_poker(columns):
    game = Terminal("poker --seed 42 --rounds 2", columns)
    for question, answer in [
        ("left\\):", "1"),
        ("last\\s+reroll", ""),
        ("Y/n", ""),
        ("left\\):", ""),
    ]:
        game.answer(question, answer)
    screen = game.finish().screen
    assert game.child.exitstatus == 0 and game.widest_line <= columns
    assert re.search(r"Five of a Kind +\$30", screen) and re.search(r"\n +1\* +2", screen)
    assert dice_on(screen)[:5] == [5, 6, 5, 6, 5]
    assert "You leave with $92 after 2 rounds." in " ".join(screen.replace("│", "").split())


@pytest.mark.slow
@pytest.mark.parametrize(
    ("option", "env"),
    [("--ascii", {}), ("", {"PYTHONIOENCODING": "ascii"}), ("", {"PYTHONIOENCODING": "latin-1"})],
)
def test_ascii_terminals(option, env):
    game = Terminal(f"pig-play --seed 42 --pace 0 --goal 30 {option}", **env).play_pig()
    assert game.raw.isascii() and "\\" not in game.screen
    assert "|o   o| |o   o|" in game.screen and "It's Player Two's turn" in game.screen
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


@pytest.mark.slow
@pytest.mark.parametrize("stop", ["SIGINT", "SIGTERM"])
def test_a_long_run_shows_progress_and_leaves_the_terminal_clean(stop):
    run = Terminal("expect 1e12 --seed 1")
    assert run.expect("left")
    run.child.kill(getattr(signal, stop))
    assert run.finish().child.signalstatus == getattr(signal, stop)
    assert run.screen == "Rolling 1000000000000 times…" and "\x1b[?25l" not in run.raw


@pytest.mark.slow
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


@pytest.mark.slow
@pytest.mark.parametrize(
    "command", ["pig-odds --table", "pig-odds --table --goal 120", "pig-cvc -h"]
)
def test_grids_and_help_fit(command):
    assert all(Terminal(command, width).finish().widest_line <= width for width in (80, 64))


@pytest.mark.parametrize("columns", [80, 40])
def test_a_ten_roll_turn_is_in_sight_with_the_scores_and_the_question(columns):
    game = Terminal("pig-play --first 2 --pace 0 --dice 22222222225", columns, NO_COLOR="1")
    assert game.expect(PIG_PROMPT)
    window = game.window
    assert dice_on(window) == [2] * 10 + [5] and "banked 20" in window
    assert "Player Two’s score: 20" in window and window.endswith("[h]old?")
    game.child.close()


def test_a_resize_erases_nothing_that_came_before():
    game = Terminal("pig-play --dice 23456")
    assert game.expect(PIG_PROMPT)
    game.child.setwinsize(24, 30)
    game.child.send("r")
    game.answer("Turn\\s+total\\s+5", "q")
    assert "It’s Player One’s turn" in game.finish().screen and dice_on(game.screen)[-2:] == [2, 3]


def test_a_dumb_terminal_gets_the_plain_lines():
    game = Terminal("pig-play --seed 42 --pace 0", TERM="dumb")
    game.answer(PIG_PROMPT, "q")
    assert game.finish().screen.splitlines()[:-1] == cli("pig-play --seed 42", "q\n").lines


def test_the_wrapped_lines_of_a_finding_stay_under_its_title():
    write("p4.py", "print(1 / 0)")
    check = Terminal("check p4.py", columns=30).finish()
    title, *reason = check.screen.strip().splitlines()
    assert title.startswith("fail") and check.widest_line <= 30
    assert len(reason) > 3 and all(line.startswith("  ") for line in reason)


def test_a_line_of_solitaire_has_one_score():
    totals = re.findall("New total score.*", Terminal("pig-solo --seed 42").finish().screen)
    assert totals and all(len(re.findall(r"\d+", line)) == 1 for line in totals)


def test_a_long_error_wraps_between_words():
    command = "pig-cvc --strategy nobody"
    shown = Terminal(command, 40).finish()
    assert shown.widest_line <= 40 and shown.screen.split() == cli(command, status=2).err.split()


def test_the_headlines_of_a_review_and_of_stats_end_in_sight():
    cli("pig-cvc --seed 42 --strategy easy --save pig.jsonl")
    cli("poker --seed 42 --strategy stand --save poker.jsonl")
    for save in ("pig.jsonl", "poker.jsonl"):
        window = Terminal(f"review {save}").finish().window
        assert cli(f"review {save}").lines[0] in window and "Own mistakes" in window
    window = Terminal("stats pig.jsonl poker.jsonl --details").finish().window
    assert window.count("Your record in") == window.count("Level:") == 2


def test_stats_on_both_games_fits_one_screen():
    os.mkdir("home")
    for seed, opponent in enumerate(["easy", "medium", "hold-at-25", "keep-pace"] * 3):
        cli(f"pig-cvc --seed {seed} --strategy easy --opponent {opponent} --save home/{seed}.jsonl")
        cli(f"poker --seed {seed} --strategy stand --save home/poker{seed}.jsonl")
    screen = Terminal("stats").finish().screen
    assert len(screen.splitlines()) < 24 and "To drill your mistakes" in screen
    assert [screen.count(words) for words in ("Level:", "costliest habit", "Remember:")] == [2] * 3


def test_16_colours_differ_and_none_is_lost_on_white_or_on_black():
    seats = "--opponent easy " * 5
    game = Terminal(
        f"pig-play --coach --dice 6{'1' * 5}6 --pace 0 {seats}", TERM="xterm", COLORTERM=""
    )
    game.answer(PIG_PROMPT, "h")
    game.answer(PIG_PROMPT, "q")
    starts = [
        *(f"Player {seat}’s" for seat in ["One", "Two", "Three", "Four", "Five", "Six"]),
        "6 at",
        "Coach",
    ]
    raw = game.finish().raw
    styles = {re.search(rf"\x1b\[([0-9;]*)m{start}", raw)[1] for start in starts}
    assert len(styles) == len(starts)
    used = set(";".join(re.findall(r"\x1b\[([0-9;]*)m", game.raw)).split(";"))
    assert (
        not used & {"30", "33", "34", "37", "92", "93", "96", "97"} and "\x1b[1;32" not in game.raw
    )
