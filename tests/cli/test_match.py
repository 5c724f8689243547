"""Rematches, and the pace of games that are watched."""

import os
import re
import sys
import time

import pytest
from helpers import FIXTURES, PIG_PROMPT, Terminal, cli, unix_only

from dicegames.render.screen import outlet

pytestmark = unix_only


def hold_until_asked_for_a_rematch(game):
    while (match := game.expect(PIG_PROMPT, "Rematch")) and match[0] != b"Rematch":
        game.child.send("h")
    assert match


def test_rematches_keep_the_score_and_tell_the_rules_once():
    game = Terminal("pig-play --goal 2 --pace 0 --name Ann --name Bob")
    for opening, answer in [("You are", "y"), ("Game 2", "y"), ("Game 3", "n")]:
        assert game.expect(opening)
        hold_until_asked_for_a_rematch(game)
        game.child.send(answer)
    screen = game.finish().screen
    winners = re.findall(r"(\w+) wins!", screen)
    so_far = [winners[:games] for games in (1, 2, 3)]
    scores = [f"Ann {won.count('Ann')}, Bob {won.count('Bob')}" for won in so_far]
    assert re.findall("Games won: (.*)", screen) == scores
    assert screen.count("Play to 2.") == 1 and len(os.listdir("home")) == len(winners) == 3


def test_no_rematch_is_offered_to_someone_who_chose_the_dice():
    assert "Rematch" not in Terminal("pig-play --goal 2 --pace 0 --seed 42").finish().raw


def test_a_resumed_game_offers_a_rematch_with_its_own_settings():
    cli("pig-play --seed 42 --goal 2 --first 1 --name Ann --save game", "q\n")
    game = Terminal("resume game --pace 0")
    hold_until_asked_for_a_rematch(game)
    game.child.send("y")
    assert game.expect("Game 2")
    hold_until_asked_for_a_rematch(game)
    game.child.send("n")
    assert "Games won: Ann 1, Player Two 0" in game.finish().screen
    start = cli("replay --json").events[0]
    assert (start["goal"], start["first"]) == (2, 0) and start["seed"] != "42"


@pytest.mark.parametrize("command", ["pig-turn --seed 1", "pig-solo", "pig-cvc", "replay game"])
def test_a_watched_game_waits_for_each_roll_only_if_told_to_and_never_in_a_pipe(
    command, monkeypatch
):
    cli("pig-play --seed 42 --save game", "r\nq\n")
    waits = []
    monkeypatch.setattr(time, "sleep", waits.append)
    cli(f"{command} --pace 2")
    monkeypatch.setattr(outlet, "is_terminal", lambda file: file is sys.stdout)
    monkeypatch.setenv("TERM", "dumb")
    cli(command)
    assert waits == []
    rolls = cli(f"{command} --pace 2").out.count("rolled a")
    assert rolls > 0 and waits == [2] * rolls


def test_a_paced_turn_is_drawn_die_by_die_and_ends_as_it_would_have():
    paced = Terminal("pig-cvc --seed 42 --goal 30 --pace 0.001").finish()
    assert paced.screen == Terminal("pig-cvc --seed 42 --goal 30").finish().screen
    slow = Terminal("pig-turn --dice 5664 --pace 1")
    assert slow.shows("5 at risk") and "Turn score" not in slow.screen
    slow.child.close()


def test_a_match_goes_on_after_resume():
    game = Terminal("pig-play --goal 2 --pace 0 --opponent human --name Ann --name Bob")
    for number in (2, 3):
        hold_until_asked_for_a_rematch(game)
        game.child.send("y")
        assert game.expect(f"Game {number}")
    game.answer(PIG_PROMPT, "q")
    before = re.findall(r"Games won: Ann (\d), Bob (\d)", game.finish().screen)[-1]
    assert sum(map(int, before)) == 2
    resumed = Terminal("resume pig --pace 0")
    assert (
        resumed.expect(PIG_PROMPT) and "Games won: Ann {}, Bob {}".format(*before) in resumed.window
    )
    resumed.child.send("h")
    hold_until_asked_for_a_rematch(resumed)
    resumed.child.send("y")
    assert resumed.expect("Game 4")
    resumed.child.close()


@pytest.mark.parametrize("games_won", ["[1]", "[1, -1]", "[1, true]", '"12"', "[]"])
def test_a_save_with_impossible_games_won_is_refused_or_starts_a_match(games_won):
    start, *rest = cli("pig-cvc --seed 1 --goal 5 --json").lines
    save = "\n".join([f'{start[:-1]}, "games_won": {games_won}}}', *rest])
    result = cli("replay -", save, status=0 if games_won == "[]" else 1)
    assert games_won == "[]" or re.search("line 1: .*games.won", result.err)


def test_a_stored_rematch_opens_whole():
    save = FIXTURES / "rematch" / "pig-play.jsonl"
    assert cli(["replay", str(save), "--json"]).out == save.read_text()
    assert '"games_won": [1, 1]' in save.read_text()
