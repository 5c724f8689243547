"""Where games save themselves."""

import os
import time
from contextlib import suppress
from pathlib import Path

from dicegames.engine.errors import DiceGamesError
from dicegames.saves.records import Game
from dicegames.saves.writing import SaveFile

KINDS = ("pig", "poker")


def kind_of(game: Game) -> str:
    return game.start.game.partition("-")[0]


def save_folder() -> Path:
    if home := os.environ.get("DICEGAMES_HOME"):
        return Path(os.path.abspath(os.path.expanduser(home)))
    from platformdirs import user_data_path

    return user_data_path("dicegames", appauthor=False)


def new_save(kind: str) -> SaveFile:
    folder = save_folder()
    folder.mkdir(parents=True, exist_ok=True)
    while True:
        name = f"{kind}-{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(2).hex()}.jsonl"
        with suppress(FileExistsError):
            return SaveFile.create(str(folder / name))


def newest_first() -> list[str]:
    """The folder's saves, by when they were last played."""
    folder = save_folder()
    try:
        paths = [path for path in folder.glob("*.jsonl") if path.is_file()]
        paths.sort(key=lambda path: (path.stat().st_mtime_ns, path.name), reverse=True)
    except OSError as error:
        raise DiceGamesError(f"can't list the saves in {folder}: {error.strerror}") from error
    return list(map(str, paths))
