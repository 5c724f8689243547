"""The worker processes behind `parallel_map`.

Each worker has its own pipe, which blocks it when the reader is slow, so memory stays flat. The
standard pools can't stop a running task, nor notice every killed worker, so they aren't used.
"""

import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import contextmanager, suppress
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess
from pathlib import Path
from typing import Any, NoReturn, TypeVar

from dicegames.engine.errors import DiceGamesError
from dicegames.tasks.progress import keep_progress_alive, watcher
from dicegames.usercode.child import close_children

Item = TypeVar("Item")
Result = TypeVar("Result")
Connection = Any  # its class differs by platform

PULSE_SECONDS = 0.2
LEAVING_SECONDS = 1  # for workers to end their children, before they are killed outright
MAX_WINDOWS_JOBS = 60  # Windows waits on only so many handles at once


def usable_cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    cores = len(affinity(0)) if affinity else os.cpu_count() or 1
    with suppress(OSError, ValueError):  # a container's quota, if there is one
        quota, period = map(int, Path("/sys/fs/cgroup/cpu.max").read_text().split())
        cores = min(cores, -(-quota // period))
    return cores


def map_in_workers(
    function: Callable[[Item], Result], items: Sequence[Item], jobs: int | None
) -> Generator[Result, None, None]:
    """Yield `function(item)` for each item. The items are dealt to the workers like cards."""
    jobs = min(jobs or usable_cores(), len(items))
    if sys.platform == "win32":
        jobs = min(jobs, MAX_WINDOWS_JOBS)
    if jobs == 1:
        yield from map(function, items)
        return
    workers: list[tuple[BaseProcess, Connection]] = []
    try:
        with interrupts_held():
            workers.extend(start_worker(function, items[job::jobs]) for job in range(jobs))
        for index in range(len(items)):
            result: Result | DiceGamesError = receive(workers, index % jobs).recv()
            if isinstance(result, DiceGamesError):
                raise result
            yield result
    except (EOFError, OSError) as error:
        raise lost_worker(getattr(error, "strerror", None)) from error
    finally:
        stop(workers)


def stop(workers: list[tuple[BaseProcess, Connection]]) -> None:
    """End the workers and their children, so that none goes on using a scratch folder."""
    for process, _ in workers:
        process.terminate()
    deadline = time.monotonic() + LEAVING_SECONDS
    for process, pipe in workers:
        process.join(max(0, deadline - time.monotonic()))
        process.kill()
        process.join()
        pipe.close()


@contextmanager
def interrupts_held() -> Iterator[None]:
    """Workers inherit the block, so no signal interrupts them before they are ready for it."""
    if sys.platform == "win32":  # which has no such block, so there they get nowhere to complain
        with open(os.dup(2), "wb") as errors, open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), 2)
            try:
                yield
            finally:
                os.dup2(errors.fileno(), 2)
        return
    if multiprocessing.get_start_method() != "fork":
        from multiprocessing import resource_tracker

        resource_tracker.ensure_running()  # now, because starting it lifts the block
    previous = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT, signal.SIGTERM})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, previous)


def start_worker(
    function: Callable[[Item], object], items: Sequence[Item]
) -> tuple[BaseProcess, Connection]:
    receiver, sender = multiprocessing.Pipe(duplex=False)
    process = multiprocessing.Process(target=serve, args=(function, items, sender), daemon=True)
    process.start()
    sender.close()
    return process, receiver


def receive(workers: list[tuple[BaseProcess, Connection]], job: int) -> Connection:
    """Wait for one worker's next result, while watching that none of them dies."""
    pipe = workers[job][1]
    while True:
        running = [process.sentinel for process, _ in workers if process.exitcode is None]
        if any(process.exitcode for process, _ in workers):
            raise lost_worker(None)
        if pipe in wait([pipe, *running], PULSE_SECONDS):
            return pipe
        keep_progress_alive()


def lost_worker(cause: str | None) -> DiceGamesError:
    return DiceGamesError(
        f"a worker process failed ({cause or 'it was killed or crashed'}), so there is no "
        "result; --jobs 1 uses no workers"
    )


def serve(function: Callable[[Item], object], items: Sequence[Item], pipe: Connection) -> None:
    watcher.set(None)
    set_worker_signals()
    threading.Thread(target=follow_parent, daemon=True).start()
    with suppress(BrokenPipeError):
        try:
            for item in items:
                pipe.send(function(item))
        except DiceGamesError as error:
            pipe.send(error)


def set_worker_signals() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent stops us
    if sys.platform != "win32":
        signal.signal(signal.SIGTERM, leave)
        for number in (signal.SIGHUP, signal.SIGQUIT):
            if callable(signal.getsignal(number)):  # a handler that came with the fork
                signal.signal(number, leave)
        signal.pthread_sigmask(signal.SIG_UNBLOCK, {signal.SIGTERM})


def follow_parent() -> None:
    """Leave when the parent does, even if it was killed outright."""
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    leave()


def leave(*signal_details: object) -> NoReturn:
    """End this worker now, after any processes in which it runs other people's code."""
    try:
        close_children()
    finally:
        os._exit(1)
