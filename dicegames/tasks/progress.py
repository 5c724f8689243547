"""Long computations say how far they are, to whoever is watching. By default nobody is."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")

watcher: ContextVar[Callable[[str, float], None] | None] = ContextVar("watcher", default=None)
latest: ContextVar[tuple[str, float]] = ContextVar("latest", default=("Working", 0))


def report_progress(task: str, share_done: float) -> None:
    if watch := watcher.get():
        latest.set((task, share_done))
        watch(task, share_done)


def keep_progress_alive() -> None:
    """From within a long step: no further along, but the watcher gets its turn."""
    report_progress(*latest.get())


def with_progress(task: str, steps: Sequence[T]) -> Iterator[T]:
    for done, step in enumerate(steps):
        report_progress(task, done / len(steps))
        yield step


@contextmanager
def without_progress() -> Iterator[None]:
    """For a step of a larger task, which reports for it."""
    watching = watcher.set(None)
    try:
        yield
    finally:
        watcher.reset(watching)
