"""Keeping a game as it is played, and saying afterwards how to come back to it."""

import os
import sys
from contextlib import suppress
from shutil import which

from dicegames.cli.games.game import Game
from dicegames.cli.options import refuse
from dicegames.engine.errors import DiceGamesError
from dicegames.engine.game import Event, EventT, StateT, is_finished
from dicegames.engine.text import quoted
from dicegames.render.screen.streams import Screen
from dicegames.saves.folder import new_save, newest_first, save_folder
from dicegames.saves.writing import SaveFile
from dicegames.usercode.names import file_strategies


class Saver:
    """An automatic save is a courtesy, and may fail. A file that the user named may not."""

    def __init__(self, file: SaveFile, screen: Screen, automatic: bool) -> None:
        self.file, self.screen, self.automatic = file, screen, automatic
        self.failed = False

    def keep(self, event: Event) -> None:
        if self.failed:
            return
        try:
            self.file.append(event)
        except OSError as error:
            self.failed = True
            cannot_save(self.file.path, error, self.screen, self.automatic)

    def close(self, game: Game[EventT, StateT], state: StateT) -> None:
        with suppress(OSError):
            self.file.close()
        if self.file.size and not self.failed and (state.has_person or self.screen.err.watched):
            self.point_onward(game, state)

    def point_onward(self, game: Game[EventT, StateT], state: StateT) -> None:
        path = self.file.path
        # The short commands mean the newest save, which another window's game may have become.
        newest = self.automatic and newest_first()[:1] == [path]
        if state.start.seed and not is_finished(state):
            files = file_strategies(state.strategies)
            again = [word for name in files for word in ("--opponent", name)]
            named = game.name if newest and not again else path
            self.screen.suggest("Saved. To go on:", [program(), "resume", named, *again])
        if state.over and self.screen.err.watched:
            file = [] if newest else [path]
            if game.is_reviewable(state):
                self.screen.suggest("To see your luck and mistakes:", [program(), "review", *file])
            else:
                self.screen.suggest("To see it again:", [program(), "replay", *file])


def program() -> str:
    """The command as the user can type it again, even if it isn't on their PATH."""
    by_path = os.path.basename(sys.argv[0]) in ("dicegames", "dicegames.exe")
    return sys.argv[0] if by_path and not which("dicegames") else "dicegames"


def cannot_save(path: str, error: OSError, screen: Screen, automatic: bool) -> None:
    if not automatic:
        raise DiceGamesError(f"can't write the save {path}: {error.strerror}") from error
    screen.note(f"Warning: can't save in {path} ({error.strerror}). Playing on unsaved.", "risk")


def start_saving(game: str, path: str | None, screen: Screen) -> Saver | None:
    if path is not None and os.path.lexists(path):
        refuse("--save", f"{quoted(path, 200)} exists, and is never overwritten: name a new file")
    if path in ("", "-"):
        refuse("--save", f"{quoted(path)} is not a file's name; --json prints a game as a save")
    try:
        file = new_save(game) if path is None else SaveFile.create(path)
    except OSError as error:
        cannot_save(path or str(save_folder()), error, screen, automatic=path is None)
        return None
    return Saver(file, screen, automatic=path is None)
