"""The test that a user's strategy is steady: that the same question always gets the same answer.

Exact results and `--trials` ask a strategy every question once, and keep the answers in a table.
A strategy that uses chance or memory would fill that table with answers that it doesn't give in
play. So each strategy also plays games, and is asked in a shuffled order, and must match its table.

In Pig, a question is a position. In poker, it is the dice and the number of rerolls left.
"""

import random
import time
from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple, Protocol, TypeVar

from dicegames.engine.errors import StrategyError
from dicegames.usercode.hosted import TooSlow

Question = TypeVar("Question")
Answer = TypeVar("Answer")
Table = TypeVar("Table")

GAMES = 100  # one after another, so that a memory has time to build up
ENOUGH_ANSWERS = 10_000  # no new game starts once the games have given this many answers
GAMES_SECONDS = 2  # or once they have taken this long
MOST_RELOADS = 30
RELOADS_SECONDS = 0.5


class Candidate(Protocol[Question, Answer]):
    """What the test needs of a strategy."""

    def play_game(self, number: int) -> list[tuple[Question, Answer]]:
        """Play the seeded game of this number. Return each question and its answer, in order."""

    def answers(self, questions: Sequence[Question]) -> list[Answer]:
        """Ask these questions in the order given."""

    def reload(self) -> bool:
        """Start the strategy afresh if that can be done, and return whether it could."""

    def unsteady_error(self, question: Question) -> StrategyError:
        """Return the error that says that this question got two answers."""


class Tabulated(NamedTuple, Generic[Table, Question, Answer]):
    """A strategy's table, with what the test needs to know of it."""

    table: Table
    look_up: Callable[[Sequence[Question]], list[Answer]]  # gives the table's answers
    to_ask_again: Sequence[Question]  # some or all of the questions that filled the table


def steady_table(
    strategy: Candidate[Question, Answer],
    tabulate: Callable[[], Tabulated[Table, Question, Answer]],
) -> Table:
    """Return the table that `tabulate` makes, or raise an error if the strategy departs from it."""
    # The games come first. Loading a file again doesn't undo what it has written to disk, and a
    # caller's function can't be loaded again at all, so only now is the strategy surely fresh.
    try:
        answered = answers_in_games(strategy)
    except TooSlow:  # asking the strategy more would only mean another long wait
        raise
    except StrategyError:
        tabulate()  # which fails at the simplest question that shows the fault, if there is one
        raise
    tabulated = tabulate()
    answered += answers_after_reloads(strategy, tabulated.to_ask_again)
    distinct = list(dict.fromkeys(answered))
    in_table = tabulated.look_up([question for question, _ in distinct])
    for (question, answer), expected in zip(distinct, in_table, strict=True):
        if answer != expected:
            raise strategy.unsteady_error(question)
    return tabulated.table


def answers_in_games(strategy: Candidate[Question, Answer]) -> list[tuple[Question, Answer]]:
    """Play one game after another, and return every question with its answer."""
    answered: list[tuple[Question, Answer]] = []
    deadline = time.monotonic() + GAMES_SECONDS
    for number in range(GAMES):
        answered += strategy.play_game(number)
        if len(answered) >= ENOUGH_ANSWERS or time.monotonic() > deadline:
            break
    return answered


def answers_after_reloads(
    strategy: Candidate[Question, Answer], questions: Sequence[Question]
) -> list[tuple[Question, Answer]]:
    """Load the strategy again and again if we can, and return every question with its answer.

    After each load it plays another game, and is asked the given questions in a shuffled order. It
    takes many loads to catch a strategy that uses chance just once, as its file loads.
    """
    shuffled = random.Random(0).sample(questions, len(questions))
    answered: list[tuple[Question, Answer]] = []
    earlier: list[Answer] = []
    deadline = time.monotonic() + RELOADS_SECONDS
    for number in range(GAMES, GAMES + MOST_RELOADS):
        reloaded = strategy.reload()
        answered += strategy.play_game(number)
        answers = strategy.answers(shuffled)
        if answers != earlier:  # the same again would tell nothing new
            answered += zip(shuffled, answers, strict=True)
        earlier = answers
        if not reloaded or time.monotonic() > deadline:
            break
    return answered
