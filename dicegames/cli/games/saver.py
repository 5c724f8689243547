"""Keeping a game as it is played, and saying afterwards how to come back to it."""

import os
import sys
from contextlib import suppress
from shutil import which

from dicegames.cli.games.game import Game
from dicegames.cli.parsing.options import refuse
from dicegames.cli.parsing.parsers import quoted_path
from dicegames.engine.errors import DiceGamesError
from dicegames.engine.game import Event, EventT, StateT, is_finished
from dicegames.engine.text import quoted
from dicegames.render.screen.streams import Screen
from dicegames.saves.folder import new_save, newest_first, save_folder
from dicegames.saves.writing import SaveFile
from dicegames.usercode.names import file_strategies


class Saver:
    """Writes a game's events to its save.

    The game goes on if an automatic save fails, but stops if a file that the user named fails.
    """

    def __init__(self, file: SaveFile, screen: Screen, automatic: bool) -> None:
        self.file = file
        self.screen = screen
        self.automatic = automatic
        self.failed = False

    def save(self, event: Event) -> None:
        """Add an event to the save, unless saving has already failed."""
        if self.failed:
            return
        try:
            self.file.append(event)
        except OSError as error:
            self.failed = True
            report_save_failure(self.file.path, error, self.screen, self.automatic)

    def close(self, game: Game[EventT, StateT], state: StateT) -> None:
        """Close the save, and tell whoever played or watched what they can do with it."""
        with suppress(OSError):
            self.file.close()
        is_saved = self.file.size > 0 and not self.failed
        if is_saved and (state.has_person or self.screen.err.is_terminal):
            self.suggest_commands(game, state)

    def suggest_commands(self, game: Game[EventT, StateT], state: StateT) -> None:
        """Show the commands that resume the game, and that look back on it."""
        # Without a path, a command opens the newest save, which may now be another window's game.
        needs_path = not (self.automatic and is_newest_save(self.file.path))
        if state.start.seed and not is_finished(state):
            opponents = []
            for name in file_strategies(state.strategies):
                opponents += ["--opponent", name]
            target = self.file.path if needs_path or opponents else game.name
            self.screen.suggest("Saved. To go on:", [program(), "resume", target, *opponents])
        if state.over and self.screen.err.is_terminal:
            file = [self.file.path] if needs_path else []
            if game.is_reviewable(state):
                self.screen.suggest("To see your luck and mistakes:", [program(), "review", *file])
            else:
                self.screen.suggest("To see it again:", [program(), "replay", *file])


def is_newest_save(path: str) -> bool:
    saves = newest_first()
    return len(saves) > 0 and saves[0] == path


def program() -> str:
    """Return the program's name as the user can type it again, even if it isn't on their PATH."""
    run_as_script = os.path.basename(sys.argv[0]) in ("dicegames", "dicegames.exe")
    return sys.argv[0] if run_as_script and not which("dicegames") else "dicegames"


def report_save_failure(path: str, error: OSError, screen: Screen, automatic: bool) -> None:
    """Warn that an automatic save failed, or raise an error for a file that the user named."""
    if not automatic:
        raise DiceGamesError(f"can't write the save {path}: {error.strerror}") from error
    screen.note(f"Warning: can't save in {path} ({error.strerror}). Playing on unsaved.", "risk")


def start_saving(game: str, path: str | None, screen: Screen) -> Saver | None:
    """Create a save at `path`, or else in the save folder. Return None if that folder fails."""
    automatic = path is None
    if path is not None and os.path.lexists(path):
        refuse("--save", f"{quoted_path(path)} exists, and is never overwritten: name a new file")
    if path in ("", "-"):
        refuse("--save", f"{quoted(path)} is not a file's name; --json prints a game as a save")
    try:
        file = new_save(game) if path is None else SaveFile.create(path)
    except OSError as error:
        report_save_failure(path or str(save_folder()), error, screen, automatic)
        return None
    return Saver(file, screen, automatic)
