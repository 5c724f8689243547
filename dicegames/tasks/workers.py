"""The worker processes behind `parallel_map`.

Each worker has its own pipe, and waits when that pipe is full, so results can't pile up in memory.
The standard pools can't stop a running task, nor notice every killed worker, so they aren't used.
"""

import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import contextmanager, suppress
from math import ceil
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess
from pathlib import Path
from typing import Any, NamedTuple, NoReturn, TypeVar

from dicegames.engine.errors import DiceGamesError
from dicegames.tasks.progress import keep_progress_alive, watcher
from dicegames.usercode.child import close_children

Item = TypeVar("Item")
Result = TypeVar("Result")
Connection = Any  # its class differs by platform

REPORT_SECONDS = 0.2  # between reports of progress, while waiting for a result
EXIT_SECONDS = 1  # a worker has this long to end its own child processes, and is then killed
MAX_WINDOWS_JOBS = 60  # Windows waits on only so many handles at once
STDERR = 2  # its file descriptor


class Worker(NamedTuple):
    """A worker process, and the pipe that its results come from."""

    process: BaseProcess
    pipe: Connection


def usable_cores() -> int:
    """Return the number of cores that this process is allowed to use."""
    if hasattr(os, "sched_getaffinity"):
        cores = len(os.sched_getaffinity(0))
    else:
        cores = os.cpu_count() or 1
    # A container may allow only so much processor time in each period. If it doesn't, this file
    # is missing, or has "max" for the quota.
    with suppress(OSError, ValueError):
        quota, period = Path("/sys/fs/cgroup/cpu.max").read_text().split()
        cores = min(cores, ceil(int(quota) / int(period)))
    return cores


def map_in_workers(
    function: Callable[[Item], Result], items: Sequence[Item], jobs: int | None
) -> Generator[Result, None, None]:
    """Yield `function(item)` for each item, in order. Item i goes to worker `i % jobs`."""
    jobs = min(jobs or usable_cores(), len(items))
    if sys.platform == "win32":
        jobs = min(jobs, MAX_WINDOWS_JOBS)
    if jobs == 1:
        yield from map(function, items)
        return
    workers: list[Worker] = []
    try:
        with interrupts_blocked():
            for job in range(jobs):
                workers.append(start_worker(function, items[job::jobs]))
        for index in range(len(items)):
            result: Result | DiceGamesError = receive(workers[index % jobs], workers)
            if isinstance(result, DiceGamesError):
                raise result
            yield result
    except (EOFError, OSError) as error:
        raise worker_error(getattr(error, "strerror", None)) from error
    finally:
        stop_workers(workers)


def start_worker(function: Callable[[Item], object], items: Sequence[Item]) -> Worker:
    """Start a process that sends back `function(item)` for each of these items."""
    receiver, sender = multiprocessing.Pipe(duplex=False)
    process = multiprocessing.Process(target=work, args=(function, items, sender), daemon=True)
    process.start()
    sender.close()  # the worker has its own copy, and the pipe must end when that one closes
    return Worker(process, receiver)


def receive(sender: Worker, workers: list[Worker]) -> Any:
    """Return one worker's next result, or raise an error if any worker dies before it comes."""
    while True:
        # A sentinel becomes ready when its process ends, so a death ends the wait at once.
        running = [worker.process for worker in workers if worker.process.exitcode is None]
        sentinels = [process.sentinel for process in running]
        if any(worker.process.exitcode not in (None, 0) for worker in workers):
            raise worker_error(None)
        ready = wait([sender.pipe, *sentinels], REPORT_SECONDS)
        if sender.pipe in ready:
            return sender.pipe.recv()
        keep_progress_alive()


def worker_error(cause: str | None) -> DiceGamesError:
    """Return the error for a worker that couldn't start or has died, with the cause if known."""
    return DiceGamesError(
        f"a worker process failed ({cause or 'it was killed or crashed'}), so there is no "
        "result; --jobs 1 uses no workers"
    )


def stop_workers(workers: list[Worker]) -> None:
    """End the workers and their children, so that none goes on using a temporary folder."""
    for worker in workers:
        worker.process.terminate()
    deadline = time.monotonic() + EXIT_SECONDS
    for worker in workers:
        worker.process.join(max(0, deadline - time.monotonic()))
        worker.process.kill()
        worker.process.join()
        worker.pipe.close()


@contextmanager
def interrupts_blocked() -> Iterator[None]:
    """Block Ctrl-C and SIGTERM. New workers inherit that, and so can get ready undisturbed."""
    if sys.platform == "win32":
        # Windows can't block signals, so hide the traceback of a worker that is interrupted.
        with stderr_discarded():
            yield
        return
    if multiprocessing.get_start_method() != "fork":
        from multiprocessing import resource_tracker

        resource_tracker.ensure_running()  # now, because starting the tracker unblocks the signals
    previous = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT, signal.SIGTERM})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, previous)


@contextmanager
def stderr_discarded() -> Iterator[None]:
    """Discard standard error for a while, and for good in any process started meanwhile."""
    with open(os.dup(STDERR), "wb") as original, open(os.devnull, "wb") as nowhere:
        os.dup2(nowhere.fileno(), STDERR)
        try:
            yield
        finally:
            os.dup2(original.fileno(), STDERR)


# The rest runs inside a worker.


def work(function: Callable[[Item], object], items: Sequence[Item], pipe: Connection) -> None:
    """Send `function(item)` for each item. On a `DiceGamesError`, send the error and stop."""
    watcher.set(None)  # only the parent shows progress
    set_worker_signals()
    threading.Thread(target=exit_with_parent, daemon=True).start()
    with suppress(BrokenPipeError):  # the parent wants no more
        try:
            for item in items:
                pipe.send(function(item))
        except DiceGamesError as error:
            pipe.send(error)


def set_worker_signals() -> None:
    """Ignore Ctrl-C, which the parent deals with, and exit tidily when told to end."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        signal.signal(signal.SIGTERM, exit_worker)
        for number in (signal.SIGHUP, signal.SIGQUIT):
            if callable(signal.getsignal(number)):  # the parent's handler, which came with the fork
                signal.signal(number, exit_worker)
        signal.pthread_sigmask(signal.SIG_UNBLOCK, {signal.SIGTERM})


def exit_with_parent() -> None:
    """Wait until the parent has gone, even if it was killed outright, and then exit."""
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    exit_worker()


def exit_worker(*signal_details: object) -> NoReturn:
    """End this worker now, after any processes in which it runs other people's code."""
    try:
        close_children()
    finally:
        os._exit(1)
