"""Opening a save of either game."""

import os
from typing import cast

from dicegames.cli.games.game import Game
from dicegames.cli.games.pig import PIG
from dicegames.cli.games.poker import POKER
from dicegames.engine.game import Event, State
from dicegames.saves import pig as pig_saves
from dicegames.saves import poker as poker_saves
from dicegames.saves.reading import Reader, Save, read_save, start_of
from dicegames.saves.records import Record
from dicegames.saves.text import SaveText

# A save's game is known only once the file is read, so this type stands for either game.
SavedGame = Game[Event, State]
GAME_NAMES = (PIG.name, POKER.name)
# These are not part of `Game`, so that playing a game needn't load the code that reads a save.
READER_OF_GAME = {
    PIG.name: cast(Reader[Event, State], pig_saves.READER),
    POKER.name: cast(Reader[Event, State], poker_saves.READER),
}
GAME_OF_COMMAND: dict[str, SavedGame] = {}
for known_game in (PIG, POKER):
    for command in known_game.commands:
        GAME_OF_COMMAND[command] = cast(SavedGame, known_game)


def game_and_start(text: SaveText) -> tuple[SavedGame, Record]:
    """Return the game that a save holds and its first record, without reading any further."""
    start = start_of(text, GAME_OF_COMMAND)
    return GAME_OF_COMMAND[start["game"]], start


def load_save(text: SaveText) -> tuple[SavedGame, Save[Event, State]]:
    """Return the game that a save holds, and the whole save once the rules have checked it."""
    game, start = game_and_start(text)
    return game, read_save(text, start, READER_OF_GAME[game.name])


def is_game_name(typed: str) -> bool:
    """Return whether an argument is a game. A file called `pig` or `poker` wins if it exists."""
    return typed in GAME_NAMES and not os.path.isfile(typed)
