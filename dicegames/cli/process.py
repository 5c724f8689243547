"""How a run ends: with a status, a one-line error, or by the signal that stopped it."""

import gc
import os
import signal
import sys
from collections.abc import Sequence
from contextlib import ExitStack
from typing import NoReturn

import typer

from dicegames.cli.app import PROGRAM, build_app
from dicegames.cli.options import Invocation
from dicegames.engine.errors import DiceGamesError, Stopped
from dicegames.engine.text import did_you_mean
from dicegames.render.screen.outlet import PipeClosed
from dicegames.render.screen.streams import Screen
from dicegames.tasks.progress import watcher

STOP_NAMES = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT")
STOP_SIGNALS = [getattr(signal, name) for name in STOP_NAMES if hasattr(signal, name)]
WINDOWS_CTRL_C = 0xC000013A - 2**32  # the status, as a signed number


class Signalled(Stopped):
    """Not a `KeyboardInterrupt`, which Typer would turn into an ordinary exit."""


def run(args: Sequence[str]) -> int:
    """Run one command line, and give its exit status."""
    screen = Screen()
    watching = watcher.set(screen.progress)
    try:
        with ExitStack() as exits:
            exits.callback(screen.settle)
            invocation = Invocation(screen, list(args), exits)
            status = build_app().main(args, PROGRAM, standalone_mode=False, obj=invocation)
        screen.out.flush()
        return status or 0
    except typer.TyperException as error:
        screen.error(usage_message(error))
        context = getattr(error, "ctx", None)
        screen.note(f"Try '{context.command_path if context else PROGRAM} -h' for help.", "aside")
        return error.exit_code
    except (DiceGamesError, OSError) as error:
        screen.error(str(error))
        return 1
    except MemoryError:
        screen.error("there is not enough memory for this run")
        return 1
    finally:
        watcher.reset(watching)
        screen.hide_bar()
        screen.err.flush()


def usage_message(error: typer.TyperException) -> str:
    if getattr(error, "possibilities", None) and (ctx := getattr(error, "ctx", None)):
        known = (name for param in ctx.command.get_params(ctx) for name in param.opts)
        return error.message + did_you_mean(error.message.split()[-1], known)
    # A missing argument comes with no message of its own, so its help says what to give.
    accepted = "" if error.message else getattr(getattr(error, "param", None), "help", "")
    return f"{error.format_message()} {accepted}".strip()


def on_signal(number: int, frame: object) -> NoReturn:
    signal.signal(number, signal.SIG_DFL)  # a second one needn't wait for any tidying
    raise Signalled(number)


def die_by(number: int) -> NoReturn:
    """A shell loop stops only if its child died by the signal."""
    if sys.platform == "win32":
        os._exit(WINDOWS_CTRL_C)
    signal.signal(number, signal.SIG_DFL)
    signal.raise_signal(number)
    os._exit(128 + number)


def run_and_exit() -> NoReturn:
    handled = [number for number in STOP_SIGNALS if signal.getsignal(number) is signal.SIG_DFL]
    try:
        for number in handled:
            signal.signal(number, on_signal)
        status = run(sys.argv[1:])
        for number in handled:
            signal.signal(number, signal.SIG_DFL)
    except Signalled as stop:
        die_by(stop.args[0])
    except PipeClosed:
        if sys.platform == "win32":
            os._exit(1)
        die_by(signal.SIGPIPE)
    gc.freeze()  # spares the interpreter a last sweep of everything it imported
    sys.exit(status)
