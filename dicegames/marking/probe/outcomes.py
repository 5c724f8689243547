"""What an answer did in a *trial*: a run in which one question gets some answers, round and round.

A *draw* is one random number that the program takes, and a question's *site* is the place in the
code that asks it.
"""

from collections.abc import Sequence
from itertools import pairwise
from statistics import median_high
from typing import NamedTuple

from dicegames.marking.run.plan import Run


class Outcome(NamedTuple):
    """What an answer did in a trial."""

    answer: str
    is_taken: bool  # the program neither crashed nor asked the same again
    draws: int  # how many usually followed it, before the next question
    is_repeated: bool  # the question was asked more than once in the run
    gap: int = 0  # the fewest draws between two askings that had any between them
    is_direct: bool = False  # dice followed it with no other question first


def outcome_of(run: Run, site: str, answers: Sequence[str]) -> Outcome:
    """Return what the last of a trial's answers did, at the question that has this site."""
    askings = [index for index, question in enumerate(run.questions) if question.site == site]
    # The answers were typed round and round, so these are the askings that got the last one.
    own_askings = askings[len(answers) - 1 :: len(answers)]
    if not own_askings:
        return Outcome(answers[-1], is_taken=False, draws=0, is_repeated=False)
    draws = [draws_after(run, index) for index in own_askings]
    is_taken = draws[0] > 0 or not was_refused(run, own_askings[0])
    draws_so_far = [run.questions[index].draws for index in askings]
    gaps = [after - before for before, after in pairwise(draws_so_far) if after > before]
    return Outcome(
        answers[-1],
        is_taken,
        draws=median_high(draws),
        is_repeated=len(askings) > 1,
        gap=min(gaps, default=0),
        is_direct=draws_at_once(run, own_askings[0]),
    )


def draws_at_once(run: Run, index: int) -> bool:
    """Return whether a run drew after one of its questions, before it asked anything else."""
    is_last = index == len(run.questions) - 1
    draws_by_next = run.draw_count if is_last else run.questions[index + 1].draws
    return draws_by_next > run.questions[index].draws


def was_refused(run: Run, index: int) -> bool:
    """Return whether the answer to a run's question led to a crash, or to the same question."""
    if index == len(run.questions) - 1:
        return run.ending == "crash"
    return run.questions[index + 1].site == run.questions[index].site


def draws_after(run: Run, index: int) -> int:
    """Return the draws between a question and the next. One pause may come before them."""
    question = run.questions[index]
    next_two = run.questions[index + 1 : index + 3]
    for following in next_two:
        if following.draws > question.draws or following.site == question.site:
            return following.draws - question.draws
    if len(next_two) == 2:  # it only went on to ask other things
        return 0
    return run.draw_count - question.draws
