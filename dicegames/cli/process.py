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
from dicegames.cli.parsing.options import Invocation
from dicegames.engine.errors import DiceGamesError, Stopped
from dicegames.engine.text import did_you_mean
from dicegames.render.screen.outlet import PipeClosed
from dicegames.render.screen.streams import Screen
from dicegames.tasks.progress import watcher

STOP_NAMES = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT")
STOP_SIGNALS = [getattr(signal, name) for name in STOP_NAMES if hasattr(signal, name)]
WINDOWS_CTRL_C = 0xC000013A - 2**32  # Windows' exit status after Ctrl-C, as a signed number
SIGNAL_STATUS_BASE = 128  # a shell reports death by signal N as the status 128 + N


class Signalled(Stopped):
    """A signal asked us to stop. We avoid `KeyboardInterrupt`, since Typer would catch that."""

    def __init__(self, number: int) -> None:
        super().__init__(number)
        self.number = number


def run(args: Sequence[str]) -> int:
    """Run one command line, report any error in one line, and return the exit status."""
    screen = Screen()
    watcher_token = watcher.set(screen.progress)  # Reports of progress now go to the screen's bar.
    try:
        with ExitStack() as clean_up:
            clean_up.callback(screen.settle)
            invocation = Invocation(screen, list(args), clean_up)
            status = build_app().main(args, PROGRAM, standalone_mode=False, obj=invocation)
        screen.out.flush()
        return status or 0
    except typer.TyperException as error:
        screen.error(usage_message(error))
        context = getattr(error, "ctx", None)
        command = context.command_path if context else PROGRAM
        screen.note(f"Try '{command} -h' for help.", "aside")
        return error.exit_code
    except (DiceGamesError, OSError) as error:
        screen.error(str(error))
        return 1
    except MemoryError:
        screen.error("there is not enough memory for this run")
        return 1
    finally:
        watcher.reset(watcher_token)
        screen.hide_bar()
        screen.err.flush()


def usage_message(error: typer.TyperException) -> str:
    """Return what to say about a wrong command line.

    Typer keeps its kinds of error private, so they are told apart by their attributes.
    """
    context = getattr(error, "ctx", None)
    is_misspelt_option = bool(getattr(error, "possibilities", None))
    if is_misspelt_option and context:
        known: list[str] = []
        for param in context.command.get_params(context):
            known.extend(param.opts)
        typed = error.message.split()[-1]
        return error.message + did_you_mean(typed, known)
    message = error.format_message()
    if not error.message:
        # A missing argument comes with no message of its own, so its help says what to give.
        argument = getattr(error, "param", None)
        message += f" {getattr(argument, 'help', '')}"
    return message.strip()


def on_signal(number: int, frame: object) -> NoReturn:
    """Turn a signal into an exception, so that everything is tidied on the way out."""
    signal.signal(number, signal.SIG_DFL)  # A second signal ends us at once, without tidying.
    raise Signalled(number)


def die_by(number: int) -> NoReturn:
    """End the process by this signal. After an ordinary exit, a shell's loop would carry on."""
    if sys.platform == "win32":
        os._exit(WINDOWS_CTRL_C)
    signal.signal(number, signal.SIG_DFL)
    signal.raise_signal(number)
    os._exit(SIGNAL_STATUS_BASE + number)


def run_and_exit() -> NoReturn:
    """Run this process's command line, and end the process as a shell expects."""
    # A signal that we were started to ignore, as by `nohup`, stays ignored.
    handled = [number for number in STOP_SIGNALS if signal.getsignal(number) is signal.SIG_DFL]
    try:
        for number in handled:
            signal.signal(number, on_signal)
        status = run(sys.argv[1:])
        for number in handled:
            signal.signal(number, signal.SIG_DFL)
    except Signalled as stop:
        die_by(stop.number)
    except PipeClosed:
        if sys.platform == "win32":
            os._exit(1)
        die_by(signal.SIGPIPE)
    gc.freeze()  # spares the interpreter a last sweep of everything it imported
    sys.exit(status)
