"""Signs that an answer of ours, and not the program, is what made a run go wrong."""

from collections.abc import Sequence
from itertools import pairwise

from dicegames.marking.probe.tester import Tester
from dicegames.marking.run.plan import Question, Run

MAX_SETUP_QUESTIONS = 3  # A run with more guesses than this has had some in the middle of a game.
GUESSED = "The answer to one of its questions had to be guessed"
REFUSED = "It asked again after an answer, which it may not have understood"


def guesses_in(run: Run) -> list[Question]:
    return [question for question in run.questions if question.meaning in ("guess", "unknown")]


def ended_on_a_guess(run: Run) -> bool:
    """Return whether a guessed answer may have crashed a run, or kept it from ending."""
    if run.ending != "crash":
        return len(guesses_in(run)) > MAX_SETUP_QUESTIONS
    is_wrong_value = run.cause.startswith(("ValueError", "KeyError", "IndexError"))
    return is_wrong_value and any(guess.draws == run.draw_count for guess in guesses_in(run))


def doubts_of_answers(runs: Sequence[Run], tester: Tester) -> list[str]:
    """Return a doubt if a guessed key was refused, or if a guess may have been a move."""
    if has_refused_guess(runs, tester):
        return [REFUSED]
    if any(len(guesses_in(run)) > MAX_SETUP_QUESTIONS for run in runs):
        return [GUESSED]
    return []


def has_refused_guess(runs: Sequence[Run], tester: Tester) -> bool:
    """Return whether some key for rolling or holding is always met by that question again.

    A key that the prompt offers is no guess. Refusing that is the program's fault.
    """
    typed, taken = set(), set()
    for run in runs:
        choices = [question for question in run.questions if question.meaning in ("roll", "hold")]
        for choice, following in pairwise(choices):
            if tester.reply_of_site[choice.site].is_guess:
                typed.add((choice.site, choice.typed))
                if following.draws > choice.draws:
                    taken.add((choice.site, choice.typed))
    return typed != taken
