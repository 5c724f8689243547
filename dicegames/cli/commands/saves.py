"""`resume`, `replay` and `review`: coming back to a saved game."""

import sys
from contextlib import suppress
from typing import cast

from dicegames.analysis.pig.strategies import check_strategy_name
from dicegames.cli import parsers
from dicegames.cli.game import Game, Sitting
from dicegames.cli.games.pig import PIG
from dicegames.cli.games.poker import POKER
from dicegames.cli.options import Output, argument, blamed_on, option, refuse
from dicegames.cli.saver import Saver
from dicegames.cli.session import COACH, PACE, Session
from dicegames.engine.errors import DiceGamesError
from dicegames.engine.game import Event, State, is_finished
from dicegames.saves.folder import newest_first, save_folder
from dicegames.saves.reading import Save, read_save, start_of
from dicegames.saves.records import parse_record
from dicegames.saves.text import SaveText, UnusableSave, open_text, read_text
from dicegames.saves.writing import SaveFile

# Which game a save holds is known only as it is read, and that game reads it.
SavedGame = Game[Event, State]
GAMES = {name: cast(SavedGame, game) for game in (PIG, POKER) for name in game.commands}

FILE = argument("FILE", "A save, or - for standard input. Default: the newest save.", parsers.path)


def resume(
    *,
    game: str | None = argument(
        "GAME", "pig, poker or a file. Default: the newest unfinished game.", parsers.path
    ),
    opponent: list[str] | None = option(
        "--opponent --strategy STRATEGY",
        "Name each strategy file of the game again, in order: a save never runs code.",
        check_strategy_name,
    ),
    coach: bool = COACH,
    pace: float = PACE,
    output: Output,
) -> None:
    """Go on with a saved game, with the dice it would have had.

    Poker goes on for as long as money and rounds remain.

    Examples:
        dicegames resume
        dicegames resume poker --coach
    """
    if game == "-":
        refuse("GAME", "'-' can't be appended to: give pig, poker or a file")
    sitting = Sitting(output, coach, opponent or [])
    if game not in (None, PIG.name, POKER.name):
        resume_file(str(game), sitting, pace, automatic=False)
        return
    for path in newest_first():
        try:
            if looks_resumable(open_text(path), game):
                resume_file(path, sitting, pace, automatic=True)
                return
        except UnusableSave as error:
            output.screen.note(f"Skipping {error}", "risk")
    wanted = f"unfinished {game} game" if game else "unfinished game"
    raise DiceGamesError(f"there is no {wanted} in {save_folder()}; pig-play or poker starts one")


def looks_resumable(text: SaveText, name: str | None) -> bool:
    """From its first and last lines, so that a folder of thousands is soon searched."""
    start = start_of(text, GAMES)
    game = GAMES[start["game"]]
    if name not in (None, game.name) or start.get("seed") is None:
        return False
    with suppress(ValueError):  # which reading it will explain
        return not game.reader.looks_finished(start, parse_record(text.last_line))
    return True


def resume_file(path: str, sitting: Sitting, pace: float, automatic: bool) -> None:
    file, text = SaveFile.reopen(path)
    with file.file:
        game, save = checked(text, sitting.output)
        if is_finished(save.state):
            raise UnusableSave(f"{path} is finished; `replay` retells it and `review` judges it")
        if not save.row:
            raise UnusableSave(f"{path} was played with --dice, so it has no more to go on with")
        try:
            steps = game.play_on(save.state.reopened(), save.row, sitting)
        except ValueError as error:
            raise UnusableSave(f"{path} has a strategy that can't play on: {error}") from error
        session = Session(game, save.state, sitting.output)
        session.catch_up(save.steps)
        saver = Saver(file, sitting.output.screen, automatic)
        try:
            session.run(steps, pace, saver)
        finally:
            saver.close(game, session.state)


def checked(text: SaveText, output: Output) -> tuple[SavedGame, Save[Event, State]]:
    start = start_of(text, GAMES)
    game = GAMES[start["game"]]
    save = read_save(text, start, game.reader)
    if text.torn:
        output.screen.note(f"Note: the last line of {text.name} was cut short, and is dropped.")
    return game, save


def chosen_text(path: str | None) -> SaveText:
    if path == "-":
        if not sys.stdin:
            raise DiceGamesError("can't read standard input: it is closed")
        return read_text("standard input", sys.stdin.buffer)
    if paths := newest_first() if path is None else [path]:
        return open_text(paths[0])
    raise DiceGamesError(
        f"there is no saved game in {save_folder()}; name a file, or - for standard input"
    )


def replay(*, file: str | None = FILE, output: Output) -> None:
    """Retell a saved game, in any format.

    Examples:
        dicegames replay
        dicegames pig-cvc --json | dicegames replay - --format csv
    """
    game, save = checked(chosen_text(file), output)
    Session(game, save.state, output, live=False).run(save.steps)


def review(
    *,
    file: str | None = FILE,
    seat: str = option("--seat N", "Whose side to take in Pig. Default: 1.", default="1"),
    output: Output,
) -> None:
    """List your mistakes, and split the result into luck and skill.

    It judges Dice Poker, and two-seat Pig with a goal of up to 300.

    Examples:
        dicegames review
        dicegames pig-cvc --seed 42 --json | dicegames review -
    """
    game, save = checked(chosen_text(file), output)
    with blamed_on("--seat"):
        side = parsers.whole(1, len(save.state.strategies))(seat) - 1
    output.show(game.review(save.steps, side, output.stream))
