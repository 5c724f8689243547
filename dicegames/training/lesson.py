"""Which puzzles `practice` asks. A miss comes back at once, and a right answer ever later."""

import random
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice
from math import ceil

from dicegames.training.history import PastAnswer
from dicegames.training.report import AnyTrainer
from dicegames.training.summary import GameSummary, Puzzle, grouped_mistakes

FIRST_WAIT = 20 * 3600  # seconds: a little short of a day, so that the same time tomorrow will do
WAIT_GROWTH = 3  # each right answer in a row multiplies the wait by this
LONGEST_STREAK = 9
MISSED = 0  # the time at which a missed puzzle is due
OWN_SHARE = 0.6  # of the questions, which leaves room for those where the other move is right
TRIES_PER_QUESTION = 300  # at finding other puzzles that suit


def own_mistakes(trainer: AnyTrainer, games: Iterable[GameSummary]) -> list[Puzzle]:
    """The puzzles that the player got wrong by enough to matter, costliest in all first."""
    groups = grouped_mistakes(games, lambda mistake: mistake.puzzle)
    return [
        mistakes[0].puzzle
        for mistakes in groups
        if max(mistake.cost for mistake in mistakes) >= trainer.least_mistake
    ]


def plan_lesson(
    mistakes: dict[AnyTrainer, list[Puzzle]], history: Sequence[PastAnswer], count: int, now: float
) -> list[Puzzle]:
    """Share `count` questions among the games with mistakes, or give them all to the first."""
    trainers = [trainer for trainer in mistakes if mistakes[trainer]] or [next(iter(mistakes))]
    puzzles: list[Puzzle] = []
    for done, trainer in enumerate(trainers):
        share = ceil((count - len(puzzles)) / (len(trainers) - done))
        attempts = [
            attempt
            for attempt in history
            if attempt.puzzle.game == trainer.name and trainer.is_valid(attempt.puzzle)
        ]
        if share:
            puzzles += questions_of_game(trainer, mistakes[trainer], attempts, share, now)
    return puzzles


def due_times(history: Iterable[PastAnswer]) -> dict[Puzzle, float]:
    """When each puzzle that has been asked is next due."""
    streaks, due = Counter[Puzzle](), dict[Puzzle, float]()
    for puzzle, right, time in history:
        if right:
            streaks[puzzle] = min(streaks[puzzle] + 1, LONGEST_STREAK)
            due[puzzle] = time + FIRST_WAIT * WAIT_GROWTH ** (streaks[puzzle] - 1)
        else:
            streaks[puzzle], due[puzzle] = 0, MISSED
    return due


def questions_of_game(
    trainer: AnyTrainer,
    mistakes: Sequence[Puzzle],
    history: Sequence[PastAnswer],
    count: int,
    now: float,
) -> list[Puzzle]:
    """The player's own puzzles that are due, mixed with others so that no one answer is usual."""
    due = due_times(history)
    chance = random.Random(len(history))  # so a lesson changes only once it has been answered
    own = due_puzzles(mistakes, due, now)[: max(1, round(OWN_SHARE * count))]
    others: list[Puzzle] = []
    answers = Counter(puzzle.best for puzzle in own)
    for puzzle in islice(trainer.other_puzzles(own, chance), TRIES_PER_QUESTION * count):
        if len(own) + len(others) == count:
            break
        is_new = puzzle not in own and puzzle not in others and due.get(puzzle, now) <= now
        if is_new and answers[puzzle.best] < count / 2:
            others.append(puzzle)
            answers[puzzle.best] += 1
    # The costliest opens. After that the order gives nothing away.
    return own[:1] + interleaved(own[1:], chance.sample(others, len(others)), chance)


def due_puzzles(mistakes: Sequence[Puzzle], due: dict[Puzzle, float], now: float) -> list[Puzzle]:
    """First the mistakes missed last time, then other misses, and then the other mistakes."""
    missed_mistakes = [puzzle for puzzle in mistakes if due.get(puzzle) == MISSED]
    missed = [puzzle for puzzle, time in due.items() if time == MISSED]
    waiting = [puzzle for puzzle in mistakes if due.get(puzzle, now) <= now]
    return list(dict.fromkeys(missed_mistakes + missed + waiting))


def interleaved(first: list[Puzzle], second: list[Puzzle], chance: random.Random) -> list[Puzzle]:
    """Mix two lists at random, keeping the order within each."""
    sources = [iter(first)] * len(first) + [iter(second)] * len(second)
    chance.shuffle(sources)
    return [next(source) for source in sources]
