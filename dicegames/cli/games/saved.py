"""Opening a save of either game."""

import os
from typing import cast

from dicegames.cli.games.game import Game
from dicegames.cli.games.pig import PIG
from dicegames.cli.games.poker import POKER
from dicegames.engine.game import Event, State
from dicegames.saves.reading import Save, read_save, start_of
from dicegames.saves.text import SaveText

# Which game a save holds is known only as it is read, and that game reads it.
SavedGame = Game[Event, State]
NAMES = (PIG.name, POKER.name)
GAMES = {name: cast(SavedGame, game) for game in (PIG, POKER) for name in game.commands}


def checked(text: SaveText) -> tuple[SavedGame, Save[Event, State]]:
    start = start_of(text, GAMES)
    game = GAMES[start["game"]]
    return game, read_save(text, start, game.reader)


def is_game_name(typed: str | None) -> bool:
    return typed in NAMES and not os.path.isfile(typed)


def game_of(text: SaveText) -> SavedGame:
    return GAMES[start_of(text, GAMES)["game"]]
