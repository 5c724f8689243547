"""Which puzzles to ask. What was missed comes back at once, and what was right ever later."""

import random
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from dicegames.analysis.career import Puzzle

DAY = 20 * 3600  # a little short, so that the same time tomorrow will do
GROWTH = 3  # each right answer in a row multiplies the wait
OWN_SHARE = 0.6  # of the questions, which leaves room for those where the other move is right
MOST_TRIED = 300  # other puzzles, for each question


class Attempt(NamedTuple):
    puzzle: Puzzle
    right: bool
    time: float


def due_times(history: Iterable[Attempt]) -> dict[Puzzle, float]:
    """When each puzzle is next due. A missed one is due at 0."""
    streaks, due = Counter[Puzzle](), {}
    for puzzle, right, time in history:
        streaks[puzzle] = min(streaks[puzzle] + 1, 9) if right else 0
        due[puzzle] = time + DAY * GROWTH ** (streaks[puzzle] - 1) if right else 0
    return due


def lesson(
    mistakes: Sequence[Puzzle],
    history: Sequence[Attempt],
    others: Callable[[Sequence[Puzzle], random.Random], Iterator[Puzzle]],
    count: int,
    now: float,
) -> list[Puzzle]:
    """`mistakes` come costliest first. `others` gives their counterparts, then common puzzles."""
    due, chance = due_times(history), random.Random(len(history))
    missed = [puzzle for puzzle, time in due.items() if not time]
    waiting = (puzzle for puzzle in mistakes if due.get(puzzle, 0) <= now)
    own = list(dict.fromkeys([*(p for p in mistakes if due.get(p) == 0), *missed, *waiting]))
    own = own[: max(1, round(OWN_SHARE * count))]
    answers, mixed = Counter(puzzle.best for puzzle in own), dict[Puzzle, None]()
    for puzzle in islice(others(own, chance), MOST_TRIED * count):
        if len(own) + len(mixed) == count:
            break
        is_new = puzzle not in own and puzzle not in mixed and due.get(puzzle, 0) <= now
        if is_new and answers[puzzle.best] < count / 2:
            mixed[puzzle] = None
            answers[puzzle.best] += 1
    # The costliest opens. After that the order gives nothing away.
    mistakes_left, others_left = iter(own[1:]), iter(chance.sample(list(mixed), len(mixed)))
    sources = [mistakes_left] * len(own[1:]) + [others_left] * len(mixed)
    chance.shuffle(sources)
    return list(chain(own[:1], map(next, sources)))
