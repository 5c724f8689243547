"""Long computations say how far they are, to whoever is watching. By default nobody is."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

Step = TypeVar("Step")
Watcher = Callable[[str, float], None]  # is called with a task's name and the share that is done

watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)
last_report: ContextVar[tuple[str, float]] = ContextVar("last_report", default=("Working", 0))


def report_progress(task: str, share_done: float) -> None:
    """Tell the watcher, if there is one, how much of a task is done, from 0 to 1."""
    watch = watcher.get()
    if watch is not None:
        last_report.set((task, share_done))
        watch(task, share_done)


def keep_progress_alive() -> None:
    """Repeat the last report during a long step, so that the watcher still gets to run.

    The watcher may need to redraw its bar, or to notice that nobody reads the output any more.
    """
    task, share_done = last_report.get()
    report_progress(task, share_done)


def with_progress(task: str, steps: Sequence[Step]) -> Iterator[Step]:
    """Yield the steps of a task, and report the progress before each."""
    for done, step in enumerate(steps):
        report_progress(task, done / len(steps))
        yield step


@contextmanager
def without_progress() -> Iterator[None]:
    """Silence the reports of one step, because the larger task makes its own."""
    token = watcher.set(None)
    try:
        yield
    finally:
        watcher.reset(token)
