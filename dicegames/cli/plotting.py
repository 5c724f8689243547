"""`--plot FILE`: checked before any work, and written after it."""

import os
import shutil
import sys
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from dicegames.cli.parsing import parsers
from dicegames.cli.parsing.options import OptionGroup, option
from dicegames.engine.errors import DiceGamesError
from dicegames.render.words import command_line

if TYPE_CHECKING:
    from dicegames.render.figures import Drawer

FILE_TYPES = ("png", "svg", "pdf")
NEW_FILE_MODE = 0o666  # read and write for all, less the user's umask, as `open` gives
# `--jobs` and `--plot` never change a figure, and `caption` puts `--seed` back at the end.
OPTIONS_LEFT_OUT_OF_CAPTION = ("--jobs", "--plot", "--seed")


def file_type(path: str) -> str:
    """Return a path's extension, in lower case and without its dot."""
    _, extension = os.path.splitext(path)
    return extension.removeprefix(".").lower()


def checked_path(text: str) -> str:
    """Parse the path of a figure, and raise `ValueError` if one couldn't be drawn there."""
    path = parsers.path(text)
    shown = parsers.quoted_path(text)
    if file_type(path) not in FILE_TYPES:
        raise ValueError(f"{shown} doesn't end in .png, .svg or .pdf")
    existed = os.path.lexists(path)
    os.environ.pop("MPLBACKEND", None)  # An invalid backend would stop matplotlib from loading.
    try:
        import_module("dicegames.render.figures")
        touch(path)
    except ImportError as error:
        remedy = f"To add it, run: {install_command('matplotlib')}"
        raise ValueError(f"{shown} needs matplotlib ({error}). {remedy}") from error
    except OSError as error:
        raise ValueError(f"can't write {shown}: {error.strerror}") from error
    if not existed:
        os.remove(path)
    return path


def install_command(package: str) -> str:
    """Return a command that adds a package to this very Python, wherever pipx or uv has put it."""
    if Path(sys.prefix, "pipx_metadata.json").exists():
        return command_line(["pipx", "inject", Path(sys.prefix).name, package])
    if find_spec("pip"):
        return command_line([sys.executable, "-m", "pip", "install", package])
    return command_line(["uv", "pip", "install", "--python", sys.executable, package])


def touch(path: str) -> None:
    """Open a file for writing and close it again. An old file is left as it is."""
    never_wait = getattr(os, "O_NONBLOCK", 0)  # Don't wait on a named pipe. Windows lacks the flag.
    os.close(os.open(path, os.O_WRONLY | os.O_CREAT | never_wait, NEW_FILE_MODE))


class Plot(OptionGroup):
    """The `--plot` option. Its `path` is empty when no figure is wanted."""

    def __init__(
        self,
        ctx: typer.Context,
        plot: str | None = option(
            "--plot FILE", "Draw it as .png, .svg or .pdf.", checked_path, group="Output"
        ),
    ) -> None:
        self.path = plot or ""
        self.args: list[str] = ctx.obj.args

    def write(self, draw: "Drawer", seed: str | None = None) -> None:
        """Have `draw` make the figure, caption it with the command line, and write the file."""
        from dicegames.render.figures import picture

        data = picture(draw, caption(self.args, seed), file_type(self.path))
        try:
            replace_file(Path(self.path).resolve(), data)
        except OSError as error:
            raise DiceGamesError(f"can't write {self.path}: {error.strerror}") from error


def replace_file(path: Path, data: bytes) -> None:
    """Write a draft and rename it to `path`, so that an old file stays whole until the new one is.

    A device, a pipe, or a file in a folder that we can't write to, is written directly.
    """
    is_replaceable = path.is_file() and os.access(path.parent, os.W_OK)
    if path.exists() and not is_replaceable:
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
    """Return the command that makes a figure again: with its seed, and no needless options."""
    words = ["dicegames"]
    remaining = iter(args)
    for word in remaining:
        name, equals_sign, _ = word.partition("=")
        if name not in OPTIONS_LEFT_OUT_OF_CAPTION:
            words.append(word)
        elif not equals_sign:
            next(remaining, None)  # the option's value is the next word, so that goes too
    if seed:
        words += ["--seed", seed]
    return command_line(words)
