"""Running a program in a new Python with none of our package loaded, to see how it really ends.

This file is run as a script, and imports very little, so that a student's random.py, say, hides
the standard module just as it would for the student. We change only `time.sleep`, `os.system`, the
window's size, what happens when the input runs out, and the dice if a run is being repeated.

The *job* is a file that `host.py` writes. It holds the compiled program, its arguments, the random
numbers (*draws*) to repeat, and a time limit.
"""

import _thread
import builtins
import marshal
import os
import sys
import time
from types import CodeType, ModuleType, TracebackType

original_sleep = time.sleep


def main(job_path: str) -> None:
    """Run the job in a file. If the program breaks down, write the ending and its cause there."""
    with open(job_path, "rb") as file:
        code, arguments, draws, busy_seconds = marshal.load(file)
    os.remove(job_path)
    sys.argv = arguments
    sys.path.insert(0, os.getcwd())
    stop_waiting()
    _thread.start_new_thread(end_if_looping, (job_path, busy_seconds))
    sys.excepthook = lambda kind, error, trace: end(job_path, "crash", cause_of(error, trace, code))
    if draws:
        repeat_draws(draws)
    program = sys.modules["__main__"] = ModuleType("__main__")
    program.__file__ = code.co_filename
    exec(code, vars(program))


def stop_waiting() -> None:
    """Skip pauses, give the window a size, and leave quietly once the answers have run out."""
    original_input = builtins.input

    def read_answer(prompt: object = "") -> str:
        try:
            return original_input(prompt)
        except EOFError:
            sys.stdout.flush()
            os._exit(0)

    vars(builtins)["input"] = read_answer
    vars(time)["sleep"] = lambda seconds: None
    vars(os)["system"] = lambda command: 0
    vars(os)["get_terminal_size"] = lambda descriptor=1: os.terminal_size((80, 24))


def repeat_draws(draws: list[float]) -> None:
    """Make `random` give these numbers first, unless a student's random.py hides the module."""
    try:
        import random

        kinds = (random.Random, random.SystemRandom)
    except Exception:
        return
    waiting = list(reversed(draws))

    def replace(kind: type, name: str) -> None:
        original_draw = getattr(kind, name)
        setattr(kind, name, lambda *given: waiting.pop() if waiting else original_draw(*given))

    for name in ("_randbelow", "getrandbits", "random"):
        for kind in kinds:
            replace(kind, name)
    for name in ("getrandbits", "random"):  # These two are still bound to the old methods.
        setattr(random, name, getattr(random.Random(), name))


def end_if_looping(job_path: str, busy_seconds: float) -> None:
    """In a thread of its own, end a program that has used the processor for `busy_seconds`."""
    while time.process_time() < busy_seconds:
        original_sleep(0.1)
    end(job_path, "loop", "")


def cause_of(error: BaseException, trace: TracebackType | None, code: CodeType) -> str:
    """Describe an error, with the last line that it reached in the program's own file."""
    line = None
    while trace:
        if trace.tb_frame.f_code.co_filename == code.co_filename:
            line = trace.tb_lineno
        trace = trace.tb_next
    return f"{type(error).__name__}: {error} (line {line})"


def end(job_path: str, ending: str, cause: str) -> None:
    """Write down how the program broke down, and leave."""
    with open(job_path, "wb") as file:
        marshal.dump((ending, cause), file)
    os._exit(1)


if __name__ == "__main__":
    main(sys.argv[1])
