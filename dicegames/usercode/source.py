"""Reading and running a user's Python file, and saying what went wrong in it."""

import os
import sys
import traceback
from contextlib import suppress
from types import CodeType, ModuleType

from dicegames.engine.text import encoding_of

MAX_SOURCE_BYTES = 64 * 2**20
LONGEST_CAUSE = 300


def read_source(path: str) -> bytes | str:
    """Return a Python file's source, in a form that `compile` takes."""
    with open(os.path.expanduser(path), "rb") as file:
        source = file.read(MAX_SOURCE_BYTES + 1)
    if len(source) > MAX_SOURCE_BYTES:
        raise ValueError(f"it is over {MAX_SOURCE_BYTES // 2**20} MiB")
    encoding = encoding_of(source)  # `compile` decodes bytes itself, unless they are UTF-16 or 32
    return source if encoding.startswith("utf-8") else source.decode(encoding)


def run_as(name: str, code: CodeType) -> ModuleType:
    """Run compiled code as a new module of this name, and return the module.

    `runpy` would do that too, but it can't read UTF-16, and compiles the file for every run.
    """
    module = sys.modules[name] = ModuleType(name)
    module.__file__ = os.path.abspath(os.path.expanduser(code.co_filename))
    exec(code, vars(module))
    return module


def forget_modules(folder: str, known: set[str]) -> None:
    """Make the next import of a module in this folder run it afresh, unless it is `known`.

    Installed libraries are left alone, as many can't be loaded twice.
    """
    for name in sys.modules.keys() - known:
        home = str(getattr(sys.modules[name], "__file__", ""))
        if home.startswith(folder) and "site-packages" not in home:
            del sys.modules[name]


def cause_of(error: BaseException) -> str:
    """Describe an error, as in `ZeroDivisionError: division by zero (line 2)`.

    The line is the last one reached in the first file that isn't ours, which is the user's.
    """
    cause = type(error).__name__
    with suppress(Exception):  # a user's exception may have a faulty `__str__`
        cause += f": {str(error)[:LONGEST_CAUSE]}" if str(error) else ""
    ours = os.path.dirname(os.path.dirname(__file__)) + os.sep
    frames = [(f.f_code.co_filename, line) for f, line in traceback.walk_tb(error.__traceback__)]
    theirs = [(file, line) for file, line in frames if not file.startswith(ours)]
    lines = [line for file, line in theirs if file == theirs[0][0]]
    return f"{cause} (line {lines[-1]})" if lines else cause
