"""Writing saves: each event at once, over no other file, and on a disk that may fail."""

import errno
import os
from pathlib import Path

from helpers import PIG_PROMPT, Terminal, cli, shell, unix_only

from dicegames.cli.games import session
from dicegames.render.pig.views import PigTranscript
from dicegames.saves import writing

PIG = "pig-play --seed 42 --pace 0"


def test_a_save_never_overwrites():
    Path("game").write_text("mine")
    assert "never overwritten" in cli("pig-cvc --save game", status=2).err
    assert Path("game").read_text() == "mine"


def test_a_piped_game_does_not_save_itself():
    cli(PIG, "q\n")
    assert os.listdir() == []


def test_an_event_is_saved_before_it_is_shown(monkeypatch):
    counts = []
    monkeypatch.setattr(
        PigTranscript, "show", lambda *_: counts.append(Path("game").read_text().count("\n"))
    )
    cli("pig-turn --dice 21 --save game")
    assert counts == [1, 2, 3, 4, 5]


def test_a_named_save_that_cannot_be_written_stops_the_game():
    result = cli("pig-cvc --save missing/game", status=1)
    assert result.out == "" and "missing/game" in result.err


@unix_only
def test_a_disk_that_fills_up_stops_the_game_and_loses_nothing():
    game = "pig-cvc --seed 42 --json"
    assert "can't write the save" in shell(f"ulimit -f 1; dicegames {game} --save game", 1).err
    assert cli("resume game --json").out == cli(game).out


def test_a_save_never_outgrows_what_can_be_opened(monkeypatch):
    monkeypatch.setattr(writing, "MAX_FILE_BYTES", 1000)
    assert "holds at most" in cli("pig-cvc --seed 42 --save game", status=1).err
    assert 900 < os.path.getsize("game") <= 1000


@unix_only
def test_running_games_keep_their_files_to_themselves():
    games = [Terminal(PIG), Terminal(PIG)]
    assert all(game.expect(PIG_PROMPT) for game in games)
    assert len(os.listdir("home")) == 2
    assert "another window" in cli("resume", status=1).err
    assert "Player One" in cli("replay").out
    for game in games:
        game.child.sendline("q")
        game.finish()
    assert sorted("resume pig" in game.raw for game in games) == [False, True]  # one needs its path
    assert "[r]oll" in cli("resume", "q\n").out


@unix_only
def test_an_automatic_save_that_cannot_be_made_warns_once():
    Path("home").write_text("a file, in the way")
    screen = Terminal(PIG).play_pig().screen
    assert screen.count("Warning") == 1 and "Player Two wins!" in screen and "review" not in screen


def test_an_automatic_save_that_fails_midway_warns_once(monkeypatch):
    def append(file, event, append=writing.SaveFile.append):
        if file.size > 300:
            raise OSError(errno.ENOSPC, "No space left on device")
        append(file, event)

    monkeypatch.setattr(writing.SaveFile, "append", append)
    monkeypatch.setattr(session, "at_keyboard", lambda: True)
    result = cli(PIG, "h\n" * 99)
    assert result.err.count("\n") == 1 and "No space" in result.err and "wins!" in result.out
