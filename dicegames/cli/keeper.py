"""Keeping a game as it is played, and saying afterwards how to come back to it."""

import os
import shlex
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress

from dicegames.analysis.pig.review import is_reviewable
from dicegames.analysis.pig.strategies import split_file_strategy
from dicegames.cli.options import refuse
from dicegames.engine.errors import DiceGamesError, printable, quoted
from dicegames.engine.pig import Pig
from dicegames.render.screen.streams import Screen
from dicegames.saves.folder import kind_of, new_save, newest_first, save_folder
from dicegames.saves.records import Event, Game
from dicegames.saves.writing import SaveFile


class Keeper:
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

    def close(self, game: Game) -> None:
        with suppress(OSError):
            self.file.close()
        if self.file.size and not self.failed and (game.has_person or self.screen.err.terminal):
            self.point_onward(game)

    def point_onward(self, game: Game) -> None:
        path = self.file.path
        # The short commands mean the newest save, which another window's game may have become.
        newest = self.automatic and newest_first()[:1] == [path]
        if game.start.seed and not game.finished:
            again = [word for name in file_strategies(game) for word in ("--opponent", name)]
            named = kind_of(game) if newest and not again else path
            self.suggest("Saved. To go on:", ["resume", named, *again])
        if game.over and self.screen.err.terminal:
            file = [] if newest else [path]
            if is_reviewable(game):
                self.suggest("To see your luck and mistakes:", ["review", *file])
            else:
                self.suggest("To see it again:", ["replay", *file])

    def suggest(self, purpose: str, words: Sequence[str]) -> None:
        join = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
        self.screen.suggest(purpose, printable(join([program(), *words])))


def program() -> str:
    """The command as the user can type it again, even if it isn't on their PATH."""
    from shutil import which

    launcher = sys.argv[0]
    if which("dicegames") or os.path.basename(launcher) not in ("dicegames", "dicegames.exe"):
        return "dicegames"
    return launcher


def file_strategies(game: Game) -> list[str]:
    seats = game.start.players if isinstance(game, Pig) else ()
    return list(filter(split_file_strategy, dict.fromkeys(seat.strategy for seat in seats)))


def cannot_save(path: str, error: OSError, screen: Screen, automatic: bool) -> None:
    if not automatic:
        raise DiceGamesError(f"can't write the save {path}: {error.strerror}") from error
    screen.note(f"Warning: can't save in {path} ({error.strerror}). Playing on unsaved.", "risk")


def start_saving(game: Game, path: str | None, screen: Screen) -> Keeper | None:
    if path is not None and os.path.lexists(path):
        refuse("--save", f"{quoted(path, 200)} exists, and is never overwritten: name a new file")
    if path in ("", "-"):
        refuse("--save", f"{quoted(path)} is not a file's name; --json prints a game as a save")
    try:
        file = new_save(kind_of(game)) if path is None else SaveFile.create(path)
    except OSError as error:
        cannot_save(path or str(save_folder()), error, screen, automatic=path is None)
        return None
    return Keeper(file, screen, automatic=path is None)
