"""Which puzzles `practice` asks. A miss is due at once, and each right answer adds to the wait."""

import random
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice
from math import ceil

from dicegames.training.history import PastAnswer
from dicegames.training.summary import GameSummary, Puzzle, grouped_mistakes
from dicegames.training.trainer import AnyTrainer

FIRST_WAIT = 20 * 3600  # seconds: a little short of a day, so that the same time tomorrow will do
WAIT_GROWTH = 3  # each right answer in a row multiplies the wait by this
LONGEST_STREAK = 9  # more right answers in a row than this make the wait no longer
MISSED = 0  # the time at which a missed puzzle is due, which is always in the past
OWN_SHARE = 0.6  # the share of a lesson that may be the player's own mistakes and misses
TRIES_PER_QUESTION = 300  # at finding other puzzles that suit


def own_mistakes(trainer: AnyTrainer, games: Iterable[GameSummary]) -> list[Puzzle]:
    """Return the puzzles that the player got wrong by enough to matter, costliest in all first."""
    puzzles = []
    for mistakes in grouped_mistakes(games, key=lambda mistake: mistake.puzzle):
        if any(mistake.cost >= trainer.least_mistake for mistake in mistakes):
            puzzles.append(mistakes[0].puzzle)
    return puzzles


def plan_lesson(
    mistakes: dict[AnyTrainer, list[Puzzle]], history: Sequence[PastAnswer], count: int, now: float
) -> list[Puzzle]:
    """Return `count` puzzles, shared by the trainers with mistakes, or else all the first's."""
    trainers = [trainer for trainer in mistakes if mistakes[trainer]]
    if not trainers:
        trainers = list(mistakes)[:1]
    puzzles: list[Puzzle] = []
    for index, trainer in enumerate(trainers):
        games_left = len(trainers) - index
        share = ceil((count - len(puzzles)) / games_left)
        answers = [
            answer
            for answer in history
            if answer.puzzle.game == trainer.name and trainer.is_valid(answer.puzzle)
        ]
        if share:
            puzzles += questions_of_game(trainer, mistakes[trainer], answers, share, now)
    return puzzles


def due_times(history: Iterable[PastAnswer]) -> dict[Puzzle, float]:
    """Return when each puzzle that has been asked is next due, in Unix seconds."""
    streaks: Counter[Puzzle] = Counter()  # right answers in a row
    due: dict[Puzzle, float] = {}
    for answer in history:
        puzzle = answer.puzzle
        if answer.right:
            streaks[puzzle] = min(streaks[puzzle] + 1, LONGEST_STREAK)
            due[puzzle] = answer.time + FIRST_WAIT * WAIT_GROWTH ** (streaks[puzzle] - 1)
        else:
            streaks[puzzle] = 0
            due[puzzle] = MISSED
    return due


def is_due(puzzle: Puzzle, due: dict[Puzzle, float], now: float) -> bool:
    """Return whether a puzzle may be asked now: it never has been, or its wait is over."""
    return puzzle not in due or due[puzzle] <= now


def questions_of_game(
    trainer: AnyTrainer,
    mistakes: Sequence[Puzzle],
    history: Sequence[PastAnswer],
    count: int,
    now: float,
) -> list[Puzzle]:
    """Return the player's own puzzles that are due, mixed with others.

    The others are picked so that no one move is usually the right answer.
    """
    due = due_times(history)
    rng = random.Random(len(history))  # so a lesson changes only once it has been answered
    most_own = max(1, round(OWN_SHARE * count))
    own = due_puzzles(mistakes, due, now)[:most_own]
    others: list[Puzzle] = []
    times_best = Counter(puzzle.best for puzzle in own)  # how often each move is the answer
    for puzzle in islice(trainer.other_puzzles(own, rng), TRIES_PER_QUESTION * count):
        if len(own) + len(others) == count:
            break
        is_new = puzzle not in own and puzzle not in others
        if is_new and is_due(puzzle, due, now) and times_best[puzzle.best] < count / 2:
            others.append(puzzle)
            times_best[puzzle.best] += 1
    shuffled_others = rng.sample(others, len(others))
    # The player's most pressing puzzle opens. The rest are mixed, so the order hints at no answer.
    return own[:1] + interleaved(own[1:], shuffled_others, rng)


def due_puzzles(mistakes: Sequence[Puzzle], due: dict[Puzzle, float], now: float) -> list[Puzzle]:
    """Return the puzzles to ask now, each once.

    First come the player's mistakes that were missed when last asked, then any other puzzles that
    were missed, and then the rest of the mistakes that are due.
    """
    missed_mistakes = [puzzle for puzzle in mistakes if due.get(puzzle) == MISSED]
    missed = [puzzle for puzzle, time in due.items() if time == MISSED]
    waiting = [puzzle for puzzle in mistakes if is_due(puzzle, due, now)]
    return list(dict.fromkeys(missed_mistakes + missed + waiting))  # in order, without repeats


def interleaved(first: list[Puzzle], second: list[Puzzle], rng: random.Random) -> list[Puzzle]:
    """Mix two lists at random, keeping the order within each."""
    takes_first = [True] * len(first) + [False] * len(second)
    rng.shuffle(takes_first)
    from_first = iter(first)
    from_second = iter(second)
    return [next(from_first) if is_first else next(from_second) for is_first in takes_first]
