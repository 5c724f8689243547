"""`--plot FILE`: checked before any work, and written after it."""

import os
import shutil
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from dicegames.cli import parsers
from dicegames.cli.options import OptionGroup, option
from dicegames.engine.errors import DiceGamesError
from dicegames.engine.text import quoted
from dicegames.render.words import command_line

if TYPE_CHECKING:
    from dicegames.render.figures import Drawer


def kind_of(path: str) -> str:
    return os.path.splitext(path)[1][1:].lower()


def checked_path(text: str) -> str:
    """Leave an old figure as it is, and no empty file where there was none."""
    path, named = parsers.path(text), quoted(text, 200)
    if kind_of(path) not in ("png", "svg", "pdf"):
        raise ValueError(f"{named} doesn't end in .png, .svg or .pdf")
    existed = os.path.lexists(path)
    os.environ.pop("MPLBACKEND", None)  # no window is opened, and a stale one fails the import
    try:
        import_module("dicegames.render.figures")
        os.close(os.open(path, os.O_WRONLY | os.O_CREAT | getattr(os, "O_NONBLOCK", 0), 0o666))
    except ImportError as error:
        remedy = 'In the project\'s folder, run: pip install ".[plot]"'
        raise ValueError(f"{named} needs matplotlib ({error}). {remedy}") from error
    except OSError as error:
        raise ValueError(f"can't write {named}: {error.strerror}") from error
    if not existed:
        os.remove(path)
    return path


class Plot(OptionGroup):
    def __init__(
        self,
        ctx: typer.Context,
        plot: str | None = option(
            "--plot FILE", "Draw it as .png, .svg or .pdf.", checked_path, group="Output"
        ),
    ) -> None:
        self.path, self.args = plot or "", ctx.obj.args

    def write(self, draw: "Drawer", seed: str | None = None) -> None:
        from dicegames.render.figures import picture

        data = picture(draw, caption(self.args, seed), kind_of(self.path))
        try:
            replace_file(Path(self.path).resolve(), data)
        except OSError as error:
            raise DiceGamesError(f"can't write {self.path}: {error.strerror}") from error


def replace_file(path: Path, data: bytes) -> None:
    """The old file stays whole until the new one is, wherever one can be put beside it."""
    if not (path.is_file() and os.access(path.parent, os.W_OK)) and path.exists():
        path.write_bytes(data)
        return
    draft = path.with_name(f".dicegames-{os.getpid()}.tmp")
    try:
        draft.write_bytes(data)
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def caption(args: list[str], seed: str | None) -> str:
    """The command that makes this figure again: with its seed, and without what can't matter."""
    words, rest = ["dicegames"], iter(args)
    for word in rest:
        if word in ("--jobs", "--plot", "--seed"):
            next(rest, None)
        elif not word.startswith(("--jobs=", "--plot=", "--seed=")):
            words.append(word)
    return command_line(words + (["--seed", seed] if seed else []))
