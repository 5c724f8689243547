"""Long computations say how far they are, to whoever is watching. By default nobody is."""

from collections.abc import Callable, Iterator, Sequence
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")

watcher: ContextVar[Callable[[str, float], None] | None] = ContextVar("watcher", default=None)


def report(task: str, share_done: float) -> None:
    if watch := watcher.get():
        watch(task, share_done)


def tracked(task: str, steps: Sequence[T]) -> Iterator[T]:
    for done, step in enumerate(steps):
        report(task, done / len(steps))
        yield step
