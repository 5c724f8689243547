"""No game is ever lost."""

import os
import re
import signal
from pathlib import Path

import pytest
from helpers import BOLD, PIG_PROMPT, Terminal, cli, unix_only

from dicegames.cli.asking.prompts import Prompter
from dicegames.cli.games import saved

PIG = "pig-play --seed 42 --pace 0"


@pytest.fixture
def steady_player(monkeypatch):
    """Answers that follow from the question alone, so that they fit a game resumed anywhere."""

    def exchange(prompter, asked, parse, reply):
        question = asked.text
        if question.startswith("Turn total"):
            return "h" if int(question.split()[2].strip(":,")) >= 9 else "r"
        return "y" if "again" in question else "1 4" if "2 rerolls" in question else "5"

    monkeypatch.setattr(Prompter, "_exchange", exchange)


@pytest.mark.slow
@pytest.mark.parametrize("game", ["pig-play --goal 25 --seed 42", "poker --rounds 3 --seed 42"])
def test_a_save_cut_at_any_byte_resumes_to_the_same_ending(game, steady_player):
    events = cli(f"{game} --json --save whole").out
    whole = Path("whole").read_bytes()
    for cut in range(whole.index(b"\n"), len(whole) - 1):
        Path("cut").write_bytes(whole[:cut])
        assert cli("resume cut --json").out == events
        assert Path("cut").read_bytes() == whole
    assert "finished" in cli("resume whole", status=1).err


def test_resuming_retells_just_the_turn_in_progress():
    played = cli(f"{PIG} --save game", "q\n")
    assert "dicegames resume game" in played.err
    assert cli("resume game", "q\n").lines == [played.lines[0], *played.lines[-5:]]


def test_poker_carries_its_bankroll_on_to_another_day():
    cli("poker --seed 42 --save game", "1\n\nn\n")
    lines = cli("resume game", "\nn\n").lines
    assert (lines[0], lines[-1]) == (
        "Round 2: $92 after the $10 stake",
        "You leave with $92 after 2 rounds.",
    )
    assert (
        cli("replay game --format csv").out
        == cli("poker --seed 42 --format csv", "1\n\ny\n\nn\n").out
    )


def test_the_newest_unfinished_game_of_that_kind_is_chosen():
    os.mkdir("home")
    games = [
        (PIG, "q\n"),
        ("poker --seed 42", "q\n"),
        ("pig-play --dice 2", "q\n"),
        ("pig-cvc", ""),
    ]
    for age, (game, answers) in enumerate(games):
        cli(f"{game} --save home/{9 - age}.jsonl", answers)
        os.utime(f"home/{9 - age}.jsonl", (age, age))
    assert cli("replay --json").events[0]["game"] == "pig-cvc"
    Path("home/broken.jsonl").write_text("?")
    resumed = cli("resume --json", "q\n")
    assert resumed.events[0]["game"] == "poker" and "Skipping" in resumed.err
    assert cli("resume pig --json", "q\n").events[0]["seed"] == "42"
    assert "--dice" in cli("resume home/7.jsonl", status=1).err


def test_a_game_against_a_file_needs_it_named_again():
    os.mkdir("moved")
    Path("mine.py").write_text(BOLD)
    game = f"{PIG} --opponent mine.py:bold --opponent keep-pace --json"
    assert "resume game --opponent mine.py:bold" in cli(f"{game} --save game", "h\nq\n").err
    whole = cli(game, "h\n" * 99).out
    os.rename("mine.py", "moved/mine.py")
    cli("resume game --opponent moved/mine.py:timid", status=2)
    cli("resume game --opponent moved/mine.py:bold --opponent optimal", status=2)
    again = "--opponent moved/mine.py:bold --opponent keep-pace"
    assert cli(f"resume game {again} --json", "h\n" * 99).out == whole


def test_a_file_in_two_seats_runs_once_as_it_did_at_the_start():
    Path("mine.py").write_text(f"print('loading')\n{BOLD}")
    started = cli(f"{PIG} --opponent mine.py:bold --opponent mine.py:bold --save game", "q\n")
    resumed = cli("resume game --opponent mine.py:bold", "q\n")
    assert started.err.count("loading") == resumed.err.count("loading") == 1


@pytest.mark.slow
@unix_only
@pytest.mark.parametrize("stop", ["q", "SIGINT", "SIGHUP", "SIGKILL", "closed", "Ctrl-D"])
def test_a_game_at_a_terminal_survives_any_ending(stop):
    game = Terminal(PIG)
    game.answer(PIG_PROMPT, "r")
    assert game.expect(PIG_PROMPT)
    if stop == "closed":
        game.child.close()
    else:
        keys = {"q": "q\n", "Ctrl-D": "\x04"}
        if stop in keys:
            game.child.send(keys[stop])
        else:
            game.child.kill(getattr(signal, stop))
        assert ("dicegames resume pig" in game.finish().screen) == (stop != "SIGKILL")
    assert "Final score: 62 vs 104" in Terminal("resume --pace 0").play_pig().screen
    [save] = Path("home").iterdir()
    assert (
        cli(["replay", str(save), "--format", "csv"]).out
        == cli("pig-cvc --seed 42 --format csv").out
    )


@pytest.mark.parametrize("command", ["resume", "resume poker"])
def test_finished_games_are_passed_over_unread(command, monkeypatch):
    os.mkdir("home")
    cli("poker --seed 42 --save home/old.jsonl", "q\n")
    os.utime("home/old.jsonl", (0, 0))
    for number, game in enumerate(["pig-cvc", "poker --strategy stand"]):
        cli(f"{game} --save home/{number}.jsonl")
    read, read_save = [], saved.read_save
    monkeypatch.setattr(saved, "read_save", lambda *args: read.append(1) or read_save(*args))
    assert "Round 2" in cli(command, "q\n").out and len(read) == 1


@unix_only
def test_poker_asks_before_it_stakes_a_returning_players_money():
    cli("poker --seed 42 --save game", "1\n\nn\n")
    left = Path("game").read_bytes()
    game = Terminal("resume game")
    game.answer("Deal round 2", "q")
    assert game.finish().child.exitstatus == 0 and Path("game").read_bytes() == left


@unix_only
def test_a_terminal_offers_the_unfinished_games_that_are_free():
    os.mkdir("home")
    for age, game in enumerate([PIG, "poker --seed 42"]):
        cli(f"{game} --save home/{age}.jsonl", "q\n")
        os.utime(f"home/{age}.jsonl", (age, age))
    busy = Terminal(f"{PIG} --opponent hard")
    assert busy.expect(PIG_PROMPT)
    game = Terminal("resume")
    game.answer("Which one", "2")
    game.answer(PIG_PROMPT, "q")
    assert re.search(r"1 +Dice Poker, .*\n2 +Pig against medium, 0 to 22", game.finish().screen)
    assert "hard" not in game.screen
    busy.child.close()


def test_replay_and_review_take_a_games_name_unless_a_file_has_it():
    os.mkdir("home")
    cli("pig-cvc --seed 1 --save home/a.jsonl")
    cli("poker --strategy stand --save home/b.jsonl")
    assert cli("replay pig").out == cli("pig-cvc --seed 1").out
    assert "dicegames practice poker" in cli("review poker").err
    assert cli("pig-solo --seed 1 --save pig").out == cli("replay pig").out
