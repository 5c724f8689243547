"""Where games save themselves."""

import os
import time
from contextlib import suppress
from pathlib import Path

from dicegames.engine.errors import DiceGamesError
from dicegames.saves.writing import SaveFile


def save_folder() -> Path:
    """Return the folder that DICEGAMES_HOME names, or else the system's place for a user's data."""
    home = os.environ.get("DICEGAMES_HOME")
    if home:
        return Path(os.path.abspath(os.path.expanduser(home)))
    from platformdirs import user_data_path

    return user_data_path("dicegames", appauthor=False)


def new_save(game: str) -> SaveFile:
    """Create an empty save in the save folder, under a name that is not yet taken."""
    folder = save_folder()
    folder.mkdir(parents=True, exist_ok=True)
    while True:
        name = f"{game}-{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(2).hex()}.jsonl"
        with suppress(FileExistsError):
            return SaveFile.create(str(folder / name))


def newest_first() -> list[str]:
    """Return the paths of the folder's saves, starting with the one played last."""
    folder = save_folder()
    try:
        files = [file for file in os.scandir(folder) if file.name.endswith(".jsonl")]
        dated = [(file.stat().st_mtime_ns, file.path) for file in files if file.is_file()]
    except (FileNotFoundError, NotADirectoryError):
        return []
    except OSError as error:
        raise DiceGamesError(f"can't list the saves in {folder}: {error.strerror}") from error
    return [path for _, path in sorted(dated, reverse=True)]
