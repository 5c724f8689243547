"""`resume`, `replay` and `review`: coming back to a saved game."""

import os
import sys
from collections.abc import Iterator
from contextlib import suppress

import typer

from dicegames.analysis.pig.strategies import check_strategy_name
from dicegames.cli import parsers
from dicegames.cli.games.game import PlayOptions
from dicegames.cli.games.saved import GAMES, NAMES, SavedGame, checked, game_of, is_game_name
from dicegames.cli.options import Output, argument, blamed_on, option, refuse
from dicegames.cli.prompts import QUIT, Question, prompter_of
from dicegames.cli.saver import Saver, program
from dicegames.cli.session import COACH, PACE, Session
from dicegames.engine.errors import DiceGamesError
from dicegames.engine.game import Event, State, is_finished
from dicegames.render.blocks import Table
from dicegames.render.report import show_table
from dicegames.render.screen.outlet import at_keyboard
from dicegames.render.words import when
from dicegames.saves.folder import newest_first, save_folder
from dicegames.saves.reading import Save, start_of
from dicegames.saves.records import parse_record
from dicegames.saves.text import SaveText, UnusableSave, open_text, read_text
from dicegames.saves.writing import SaveFile, is_free

MOST_LISTED = 9
FILE = argument(
    "FILE", "pig, poker, a save, or - for standard input. Default: the newest save.", parsers.path
)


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

    On a terminal you choose among the unfinished games. Poker goes on for as
    long as money and rounds remain.

    Examples:
        dicegames resume
        dicegames resume poker --coach
    """
    if game == "-":
        refuse("GAME", "'-' can't be appended to: give pig, poker or a file")
    options = PlayOptions(output, coach, opponent or [])
    if game not in (None, *NAMES):
        resume_file(str(game), options, pace, automatic=False)
        return None
    paths = resumable(game, output)
    if at_keyboard() and output.talk.watched:
        paths = filter(is_free, paths)
        paths = paths if game else iter(chosen_among(paths, output))
    for path in paths:
        try:
            return resume_file(path, options, pace, automatic=True)
        except UnusableSave as error:
            output.screen.note(f"Skipping {error}", "risk")
    wanted = f"unfinished {game} game" if game else "unfinished game"
    raise DiceGamesError(f"there is no {wanted} in {save_folder()}; pig-play or poker starts one")


def resumable(name: str | None, output: Output) -> Iterator[str]:
    for path in newest_first():
        try:
            if looks_resumable(open_text(path), name):
                yield path
        except UnusableSave as error:
            output.screen.note(f"Skipping {error}", "risk")


def chosen_among(paths: Iterator[str], output: Output) -> list[str]:
    """The one that a person picks from the newest few, if there is a choice."""
    games = {}
    for path in paths:
        try:
            game, save = checked(open_text(path))
            games[path] = game.summary(save.state)
        except UnusableSave as error:
            output.screen.note(f"Skipping {error}", "risk")
        if len(games) == MOST_LISTED:
            break
    if len(games) < 2:
        return list(games)
    rows = [
        (str(at), told, when(os.path.getmtime(path)))
        for at, (path, told) in enumerate(games.items(), 1)
    ]
    show_table(output.talk, Table("Unfinished games", ("", "Game", "Last played"), rows, (1, 2)))

    def understand(answer: str) -> int:
        if answer in QUIT:
            raise typer.Exit
        return parsers.whole(1, len(rows))(answer or "1")

    question = Question(
        f"Which one? [1-{len(rows)}; Enter for 1]", (*(row[0] for row in rows), "quit")
    )
    return [list(games)[prompter_of(output).ask(question, understand) - 1]]


def looks_resumable(text: SaveText, name: str | None) -> bool:
    """From its first and last lines, so that a folder of thousands is soon searched."""
    start = start_of(text, GAMES)
    game = GAMES[start["game"]]
    if name not in (None, game.name) or start.get("seed") is None:
        return False
    with suppress(ValueError):  # which reading it will explain
        return not game.reader.looks_finished(start, parse_record(text.last_line))
    return True


def resume_file(path: str, options: PlayOptions, pace: float, automatic: bool) -> None:
    file, text = SaveFile.reopen(path)
    with file.file:
        game, save = opened(text, options.output)
        if is_finished(save.state):
            raise UnusableSave(f"{path} is finished; `replay` retells it and `review` judges it")
        if not save.dice:
            raise UnusableSave(f"{path} was played with --dice, so it has no more to go on with")
        try:
            steps = game.play_on(save.state.reopened(), save.dice, options)
        except ValueError as error:
            raise UnusableSave(f"{path} has a strategy that can't play on: {error}") from error
        session = Session(game, save.state, options.output)
        session.catch_up(save.steps)
        saver = Saver(file, options.output.screen, automatic)
        try:
            session.run(steps, pace, saver)
        finally:
            options.output.screen.settle()
            saver.close(game, session.state)


def opened(text: SaveText, output: Output) -> tuple[SavedGame, Save[Event, State]]:
    found = checked(text)
    if text.torn:
        output.screen.note(f"Note: the last line of {text.name} was cut short, and is dropped.")
    return found


def chosen_text(typed: str | None) -> SaveText:
    if typed == "-":
        if not sys.stdin:
            raise DiceGamesError("can't read standard input: it is closed")
        return read_text("standard input", sys.stdin.buffer)
    if typed is not None and not is_game_name(typed):
        return open_text(typed)
    for path in newest_first():
        if typed is None:
            return open_text(path)
        with suppress(UnusableSave):
            if game_of(text := open_text(path)).name == typed:
                return text
    wanted = f"saved {typed} game" if typed else "saved game"
    raise DiceGamesError(
        f"there is no {wanted} in {save_folder()}; name a file, or - for standard input"
    )


def replay(*, file: str | None = FILE, output: Output) -> None:
    """Retell a saved game, in any format.

    Examples:
        dicegames replay
        dicegames pig-cvc --json | dicegames replay - --format csv
    """
    game, save = opened(chosen_text(file), output)
    Session(game, save.state, output, live=False).run(save.steps)


def review(
    *,
    file: str | None = FILE,
    seat: str = option("--seat N", "Whose side to take in Pig. Default: 1.", default="1"),
    output: Output,
) -> None:
    """List your mistakes, and split the result into luck and skill.

    It judges Dice Poker, and two-seat Pig with a goal that pig-odds can solve.

    Examples:
        dicegames review
        dicegames pig-cvc --seed 42 --json | dicegames review -
    """
    game, save = opened(chosen_text(file), output)
    with blamed_on("--seat"):
        side = parsers.whole(1, len(save.state.strategies))(seat) - 1
    output.show(game.review(save.steps, side, output.stream))
    if output.format == "text":
        output.screen.suggest("To drill your mistakes:", [program(), "practice", game.name])
