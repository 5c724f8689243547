"""The host: the child process in which a student's program is run.

The host forks a copy of itself for each run, so that every run starts clean. Windows can't fork,
so there each run has a new host, which runs the program itself.

`program.py` calls `load` and `run` by name, as in `host.ask("run", ...)`. A *plan* is all that one
run is given. The *dealer* supplies the program's random numbers (its *draws*), and the *stand-in*
types its answers. A run's *record* is a JSON file of its draws, its questions and how it ended.
"""

import _thread
import atexit
import json
import marshal
import os
import pickle
import signal
import subprocess
import sys
import threading
import traceback
import warnings
from contextlib import suppress
from os import _exit
from time import process_time, sleep
from types import CodeType, FrameType
from typing import NoReturn

from dicegames.marking.run import surroundings
from dicegames.marking.run.dealer import Dealer
from dicegames.marking.run.plan import PlainRun, Plan
from dicegames.marking.run.stand_in import StandIn
from dicegames.usercode.serving import reply_and_exit
from dicegames.usercode.source import cause_of, read_source, run_as

if sys.platform != "win32":
    import resource

CAN_FORK = hasattr(os, "fork")
MAX_BYTES_PRINTED = 2**20
BUSY_SECONDS = 3  # A run may use this much processor time, however busy the machine is.
IDLE_SECONDS = 10  # A program may wait this long for something that never comes.
WATCH_SECONDS = 0.05  # The limits on output and time are checked this often.
IDLE_SHARE = 0.01  # A program that uses a smaller share of the processor is only waiting.
OUR_FOLDER = os.path.dirname(__file__)

# These describe the program that was loaded last.
folder: str  # This holds all of the student's files.
path: str
code: CodeType


def load(
    student_folder: str, home: str, name: str, uses_numpy: bool
) -> tuple[str, str, int | None] | None:
    """Compile the program. If that fails, return the error's type, message and line."""
    global folder, path, code
    folder = student_folder + os.sep
    path = folder + name
    # Warnings differ between versions of Python, and PYTHONWARNINGS can turn them into errors.
    warnings.simplefilter("ignore")
    surroundings.move_home(home)  # What the program saves under `~` goes to this scratch folder.
    if uses_numpy:  # NumPy is slow to import, so import it once and not in each run.
        with suppress(ImportError):
            import numpy.random  # noqa: F401
    try:
        code = compile(read_source(path), path, "exec", dont_inherit=True)
    except SyntaxError as error:
        return type(error).__name__, error.msg, error.lineno
    except (ValueError, OSError, RecursionError, MemoryError) as error:
        return type(error).__name__, str(error), None
    return None


def run(pickled_plan: str, stubbed_modules: list[str], output_path: str, record_path: str) -> int:
    """Run the program once, leaving its output and its record in files. Return the exit status."""
    plan = pickle.loads(bytes.fromhex(pickled_plan))
    if plan.tries_dice_class:  # Import early, before a student's ast.py, say, can hide Python's.
        import dicegames.marking.run.dice_class  # noqa: F401
    if sys.platform != "win32":
        copy_pid = os.fork()
        if copy_pid != 0:  # Only the host gets here. The forked copy goes on to run the program.
            _, status = os.waitpid(copy_pid, 0)
            with suppress(OSError):
                os.killpg(copy_pid, signal.SIGKILL)  # This ends whatever the run has left running.
            return os.waitstatus_to_exitcode(status)
        os.setpgid(0, 0)  # The copy starts its own process group, for `killpg` above to end.
        # This is a last resort, as code like `9**9**9` keeps `Runner.watch` from running.
        resource.setrlimit(resource.RLIMIT_CPU, (2 * BUSY_SECONDS, 2 * BUSY_SECONDS))
    for name in stubbed_modules:
        sys.modules[name] = surroundings.MissingModule(name)  # The real one isn't installed.
    return Runner(plan, record_path).run(output_path)


class Runner:
    """One run of the program. The process ends with it."""

    def __init__(self, plan: Plan, record_path: str) -> None:
        self.plan = plan
        self.record_file = open(record_path, "w", encoding="utf-8")  # noqa: SIM115
        self.dealer = Dealer(plan, call_site, surroundings.bytes_printed, self.stop)
        self.stand_in = StandIn(plan, self.dealer, self.stop)
        self.report: object = None  # Testing a Dice class fills this in.
        self.pid = os.getpid()
        self.began = process_time()
        self.finishing = _thread.allocate_lock()  # Only one thread may write the record.

    def run(self, output_path: str) -> NoReturn:
        """Set up the program's surroundings, run it, and record how it ended."""
        os.chdir(folder)
        sys.argv = [os.path.basename(path), *self.plan.arguments]
        surroundings.connect_output(output_path)
        _thread.start_new_thread(self.watch, ())
        if self.plan.plain:  # The plan asks for a new Python, with no dealer or stand-in.
            self.finish(*run_in_plain_python(self.plan.plain, f"{output_path}.job"))
        surroundings.import_from(folder)
        surroundings.connect_input(self.next_line)
        surroundings.skip_waits(self.plan.seed)
        self.dealer.install()
        vars(os)["_exit"] = lambda status: self.stop("done")
        threading.excepthook = lambda failure: self.crashed(failure.exc_value)
        spare_memory = bytes(2**18)  # This leaves room to report that memory has run out.
        try:
            self.run_program()
        except BaseException as error:
            del spare_memory
            self.crashed(error)
        self.stop("done")

    def run_program(self) -> None:
        """Run the program to its end, as Python would, or else test its Dice class."""
        if self.plan.tries_dice_class:
            from dicegames.marking.run.dice_class import try_dice_class

            self.report = try_dice_class(path, self.plan.runs_whole_file)
            return
        try:
            run_as("__main__", code)
        except SystemExit as leaving:
            if isinstance(leaving.code, str):
                print(leaving.code, file=sys.stderr)
        for thread in threading.enumerate():
            if thread is not threading.current_thread() and not thread.daemon:
                thread.join()
        atexit._run_exitfuncs()

    def next_line(self) -> str:
        return self.stand_in.answer(call_site(), surroundings.bytes_printed())

    def crashed(self, error: BaseException | None) -> None:
        """End the run for an uncaught error, as "cannot-run" if our own code raised the error."""
        if error is None or isinstance(error, SystemExit):  # A thread may call `sys.exit()`.
            return
        frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
        raised_by_us = frames[-1].f_code.co_filename.startswith(OUR_FOLDER)
        # A program that has used up the stack or the memory can make our code raise these errors.
        ran_out = isinstance(error, RecursionError | MemoryError)
        self.stop("cannot-run" if raised_by_us and not ran_out else "crash", cause_of(error))

    def watch(self) -> None:
        """In a thread of its own, end a run that prints, works or waits for too long."""
        idle_seconds, busy_before = 0.0, 0.0
        while True:
            sleep(WATCH_SECONDS)
            busy = process_time() - self.began
            is_idle = busy - busy_before < WATCH_SECONDS * IDLE_SHARE
            idle_seconds = idle_seconds + WATCH_SECONDS if is_idle else 0
            busy_before = busy
            if os.fstat(surroundings.STDOUT).st_size > MAX_BYTES_PRINTED:
                self.finish("flood")
            if busy > BUSY_SECONDS:
                self.finish("loop" if is_in_own_code() else "slow")
            if idle_seconds > IDLE_SECONDS:
                self.finish("slow")

    def stop(self, ending: str, cause: str = "") -> NoReturn:
        """End the run from the program's own thread, keeping all that it has printed."""
        surroundings.flush_output()
        self.finish(ending, cause)

    def finish(self, ending: str, cause: str = "") -> NoReturn:
        """Write the record and end the process. No exception is used, as it could be caught."""
        if os.getpid() == self.pid:  # A copy that the program has forked writes nothing.
            self.finishing.acquire()
            record = {
                "ending": ending,
                "cause": cause,
                "draws": self.dealer.draws,
                "draw_count": self.dealer.draw_count,
                "questions": self.stand_in.questions,
                "seedings": self.dealer.seedings,
                "report": self.report,
                "seconds": process_time() - self.began,
            }
            self.record_file.write(json.dumps(record))
            self.record_file.flush()
            if not CAN_FORK:  # Then this process is the host, and `program.py` awaits its reply.
                reply_and_exit(0)
        _exit(0)


def run_in_plain_python(plain: PlainRun, job_path: str) -> tuple[str, str]:
    """Have `plain.py` run the program. Return the run's ending, and the cause of any error."""
    with open(job_path, "wb") as file:
        marshal.dump((code, sys.argv, list(plain.draws), BUSY_SECONDS), file)
    script = os.path.join(OUR_FOLDER, "plain.py")
    done = subprocess.run(
        [sys.executable, "-B", "-P", "-u", "-W", "ignore", script, job_path],
        input="".join(f"{answer}\n" for answer in plain.answers).encode(),
        stdout=surroundings.STDOUT,
        stderr=surroundings.STDOUT,
        env=os.environ | {"PYTHONIOENCODING": "utf-8:backslashreplace"},
    )
    if done.returncode < 0:  # A signal ended it.
        return "died", str(done.returncode)
    if not os.path.exists(job_path):  # `plain.py` deletes this file, and remakes it on an error.
        return "done", ""
    with open(job_path, "rb") as file:
        ending, cause = marshal.load(file)
    return ending, cause


def call_site() -> str:
    """Return this call's *site*: the student's lines that led here, innermost first, as "5|12|30".

    Recursion is left out, so that a place has the same site however deep the calls have gone.
    """
    functions: list[CodeType] = []
    lines: list[str] = []  # This has the line that each of the functions has reached.
    frame: FrameType | None = sys._getframe()
    while frame:
        if frame.f_code in functions:  # This is recursion, so forget the calls in between.
            kept = functions.index(frame.f_code) + 1
            functions, lines = functions[:kept], lines[:kept]
        elif frame.f_code.co_filename.startswith(folder):
            functions.append(frame.f_code)
            lines.append(line_in(frame))
        frame = frame.f_back
    return "|".join(lines)


def line_in(frame: FrameType) -> str:
    """Return the line that a frame has reached: "5" in the program, or "5 of dice.py" elsewhere."""
    file = frame.f_code.co_filename
    if file == path:
        return str(frame.f_lineno)
    return f"{frame.f_lineno} of {file.removeprefix(folder)}"


def is_in_own_code() -> bool:
    """Return whether the student's own code is being run, and not an import, which may be slow."""
    frame: FrameType | None = sys._current_frames().get(threading.main_thread().ident or 0)
    while frame and not frame.f_code.co_filename.startswith("<frozen importlib"):
        if frame.f_code.co_filename.startswith(folder):
            return True
        frame = frame.f_back
    return False
