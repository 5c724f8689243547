"""`--plot FILE`: checked before any work, and written after it."""

import os
import shlex
from collections.abc import Callable
from importlib import import_module
from typing import Any

from dicegames.cli.options import refuse
from dicegames.engine.errors import DiceGamesError, printable, quoted

KINDS = ("png", "svg", "pdf")


class PlotFile:
    def __init__(self, path: str, args: list[str], seed: str | None = None) -> None:
        self.path = path
        self.kind = os.path.splitext(path)[1][1:].lower()
        self.stamp = stamp(args, seed)
        if self.kind not in KINDS:
            refuse("--plot", f"{quoted(path, 200)} doesn't end in .png, .svg or .pdf")
        try:
            check_writable(path)
        except OSError as error:
            refuse("--plot", f"can't write {quoted(path, 200)}: {error.strerror}")
        os.environ.pop("MPLBACKEND", None)  # no window is opened, and a stale one fails the import
        try:
            import_module("dicegames.render.figures")
        except ImportError as error:
            refuse(
                "--plot",
                f"{quoted(path, 200)} needs matplotlib, from the plot extra ({error}). "
                "In the project's folder, run: pip install '.[plot]'",
            )

    def write(self, draw: Callable[[Any], None]) -> None:
        from dicegames.render.figures import picture

        data = picture(draw, self.stamp, self.kind)
        try:
            with open(self.path, "wb") as file:
                file.write(data)
        except OSError as error:
            raise DiceGamesError(f"can't write {self.path}: {error.strerror}") from error


def check_writable(path: str) -> None:
    """Leave an old figure as it is, and no empty file where there was none."""
    existed = os.path.lexists(path)
    os.close(os.open(path, os.O_WRONLY | os.O_CREAT | getattr(os, "O_NONBLOCK", 0), 0o666))
    if not existed:
        os.remove(path)


def stamp(args: list[str], seed: str | None) -> str:
    """The command that makes this figure again: with its seed, and without what can't matter."""
    words, rest = ["dicegames"], iter(args)
    for word in rest:
        if word in ("--jobs", "--plot", "--seed"):
            next(rest, None)
        elif not word.startswith(("--jobs=", "--plot=", "--seed=")):
            words.append(word)
    return printable(shlex.join(words + (["--seed", seed] if seed else [])))
