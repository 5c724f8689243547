"""Finding the save that a command is asked about, and loading it."""

import sys
from contextlib import suppress

from dicegames.cli.games.saved import (
    GAME_NAMES,
    SavedGame,
    game_and_start,
    is_game_name,
    load_save,
)
from dicegames.cli.output import Output
from dicegames.cli.parsing import parsers
from dicegames.cli.parsing.options import argument
from dicegames.engine.errors import DiceGamesError
from dicegames.engine.game import Event, State
from dicegames.saves.folder import newest_first, save_folder
from dicegames.saves.reading import Save
from dicegames.saves.text import SaveText, UnusableSave, open_text, read_text

FILE = argument(
    "FILE",
    "pig, poker, a save, or - for standard input. Default: the newest save.",
    parsers.path,
    offer=GAME_NAMES,
)


def load_and_warn(text: SaveText, output: Output) -> tuple[SavedGame, Save[Event, State]]:
    """Load a save, and tell the user if its last line was only half written."""
    game, save = load_save(text)
    if text.torn:
        output.screen.note(f"Note: the last line of {text.name} was cut short, and is dropped.")
    return game, save


def chosen_text(typed: str | None) -> SaveText:
    """Return the text of the save that the FILE argument means."""
    if typed == "-":
        if not sys.stdin:
            raise DiceGamesError("can't read standard input: it is closed")
        return read_text("standard input", sys.stdin.buffer)
    if typed is None or is_game_name(typed):
        return newest_text(typed)
    return open_text(typed)


def newest_text(game_name: str | None) -> SaveText:
    """Return the text of the newest save of the named game, or of either."""
    for path in newest_first():
        if game_name is None:
            return open_text(path)
        with suppress(UnusableSave):
            text = open_text(path)
            game, _ = game_and_start(text)
            if game.name == game_name:
                return text
    wanted = f"saved {game_name} game" if game_name else "saved game"
    raise DiceGamesError(
        f"there is no {wanted} in {save_folder()}; name a file, or - for standard input"
    )
