"""`resume`: playing on from a saved game."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from dicegames.analysis.pig.strategies import check_strategy_name
from dicegames.cli.asking.keyboard import Keys
from dicegames.cli.asking.prompts import Question, number_or_quit, prompter_of
from dicegames.cli.games.game import PlayOptions
from dicegames.cli.games.opening import load_and_warn
from dicegames.cli.games.saved import (
    GAME_NAMES,
    READER_OF_GAME,
    game_and_start,
    load_save,
)
from dicegames.cli.games.saver import Saver
from dicegames.cli.games.session import COACH, PACE, Session
from dicegames.cli.output import Output
from dicegames.cli.parsing import parsers
from dicegames.cli.parsing.options import argument, option, refuse
from dicegames.engine.errors import DiceGamesError
from dicegames.engine.game import is_finished
from dicegames.render.blocks import Table
from dicegames.render.report import show_table
from dicegames.render.screen.outlet import at_keyboard
from dicegames.render.words import when
from dicegames.saves.folder import newest_first, save_folder
from dicegames.saves.records import parse_record
from dicegames.saves.text import SaveText, UnusableSave, open_text
from dicegames.saves.writing import SaveFile, is_free

MOST_LISTED = 9  # so that one key picks any of them


def resume(
    *,
    game: str | None = argument(
        "GAME",
        "pig, poker or a file. Default: the newest unfinished game.",
        parsers.path,
        offer=GAME_NAMES,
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
    if game is None or game in GAME_NAMES:
        resume_from_folder(game, options, pace)
    else:
        resume_file(game, options, pace, automatic=False)


def resume_from_folder(game_name: str | None, options: PlayOptions, pace: float) -> None:
    """Resume the newest usable save of the named game, or of either. A person may get a choice."""
    output = options.output
    paths: Iterable[str] = resumable_paths(game_name, output)
    if at_keyboard() and output.talk.is_terminal:
        paths = filter(is_free, paths)  # Leave out saves that are read-only or being played.
        if game_name is None:
            summaries = newest_summaries(paths, output)
            paths = [ask_which(summaries, output)] if len(summaries) > 1 else list(summaries)
    for path in paths:
        with skip_if_unusable(output):
            resume_file(path, options, pace, automatic=True)
            return
    wanted = f"unfinished {game_name} game" if game_name else "unfinished game"
    raise DiceGamesError(f"there is no {wanted} in {save_folder()}; pig-play or poker starts one")


@contextmanager
def skip_if_unusable(output: Output) -> Iterator[None]:
    """If the `with` block meets a save that can't be used, say so and carry on after the block."""
    try:
        yield
    except UnusableSave as error:
        output.screen.note(f"Skipping {error}", "risk")


def resumable_paths(game_name: str | None, output: Output) -> Iterator[str]:
    """Yield the saves in the save folder that look unfinished, newest first."""
    for path in newest_first():
        with skip_if_unusable(output):
            if looks_resumable(open_text(path), game_name):
                yield path


def looks_resumable(text: SaveText, game_name: str | None) -> bool:
    """Return whether a save seems to be an unfinished game with a seed, and of the named game.

    Only its first and last lines are parsed, so that a folder of thousands is soon searched.
    """
    game, start = game_and_start(text)
    if game_name is not None and game_name != game.name:
        return False
    if start.get("seed") is None:
        return False
    try:
        return not READER_OF_GAME[game.name].looks_finished(start, parse_record(text.last_line))
    except ValueError:
        return True  # The save will then be read in full, which reports what is wrong.


def newest_summaries(paths: Iterable[str], output: Output) -> dict[str, str]:
    """Return a line about each of the first few usable saves, by path."""
    summaries = {}
    for path in paths:
        with skip_if_unusable(output):
            game, save = load_save(open_text(path))
            summaries[path] = game.summary(save.state)
        if len(summaries) == MOST_LISTED:
            break
    return summaries


def ask_which(summaries: dict[str, str], output: Output) -> str:
    """List the saves with their summaries, and return the path of the one that a person picks."""
    paths = list(summaries)
    numbers = [str(number) for number in range(1, len(paths) + 1)]
    rows = [
        (number, summaries[path], when(os.path.getmtime(path)))
        for number, path in zip(numbers, paths, strict=True)
    ]
    table = Table("Unfinished games", ("", "Game", "Last played"), rows, words=(1, 2))
    show_table(output.talk, table)

    def parse(answer: str) -> int:
        return number_or_quit(answer or "1", 1, len(paths))

    question = Question(f"Which one? [1-{len(paths)}; Enter for 1]", Keys((*numbers, "quit")))
    chosen = prompter_of(output).ask(question, parse)
    return paths[chosen - 1]


def resume_file(path: str, options: PlayOptions, pace: float, automatic: bool) -> None:
    """Play on from a save, adding to it. A failed write only warns if the save is `automatic`."""
    save_file, text = SaveFile.reopen(path)
    with save_file.file:
        game, save = load_and_warn(text, options.output)
        if is_finished(save.state):
            raise UnusableSave(f"{path} is finished; `replay` retells it and `review` judges it")
        if not save.dice:
            raise UnusableSave(f"{path} was played with --dice, so it has no more to go on with")
        try:
            # `reopened` undoes the end of a poker game that was left with money and rounds to go.
            steps = game.play_on(save.state.reopened(), save.dice, options)
        except ValueError as error:
            raise UnusableSave(f"{path} has a strategy that can't play on: {error}") from error
        session = Session(game, save.state, options.output, pace if save.state.has_person else 0)
        session.catch_up(save.steps)
        session.run(steps, Saver(save_file, options.output.screen, automatic))
    session.offer_rematches(lambda start, dice: game.play_on(start, dice, options))
