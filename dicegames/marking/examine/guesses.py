"""Whether the answers that we typed suited a program. If not, a fault may be our doing.

A *choice* is a question whether to roll or hold, and its *keys* are the two answers, such as `r`
and `h`. A question's *study* holds what we learnt by trying answers to it, and its *site* is the
place in the code that asks it. A *draw* is one random number that the program takes.
"""

from collections.abc import Sequence
from itertools import pairwise

from dicegames.engine.text import quoted
from dicegames.marking.evidence import NOTHING_WRONG, Report, inconclusive
from dicegames.marking.probe.tester import Tester
from dicegames.marking.read.prompts import OfferedKeys, offers_to_hold
from dicegames.marking.run.plan import AskedQuestion, Run

MAX_SETUP_QUESTIONS = 3  # If we guessed more answers than this, some were probably moves in a game.
GUESSED = "The answer to one of its questions had to be guessed"
REFUSED = "It asked again after an answer, which it may not have understood"


def check_choice_was_tried(tester: Tester) -> Report:
    """Check that we didn't end the runs at a question which offers to roll or hold."""
    for prompt, study in tester.studies.items():
        ends_the_run = tester.reply_of_prompt[prompt].kind in ("menu", "leave")
        if ends_the_run and offers_to_hold(study.prompt):
            message = "It asks whether to roll or hold, but the keys for those weren't found"
            return inconclusive("asking", message)
    return NOTHING_WRONG


def check_keys_work_as_shown(tester: Tester) -> Report:
    """Check that the keys do what the prompt says, and that `H` works if the prompt shows `H`."""
    for prompt, study in tester.studies.items():
        reply = tester.reply_of_prompt[prompt]
        keys = OfferedKeys(reply.text, reply.hold_key)
        if reply.kind == "choice" and not study.key_finder.are_confirmed(keys, study.instructions):
            roll, hold = (quoted(key) if key else "Enter" for key in keys)
            message = (
                f"It is right if {roll} rolls and {hold} holds, but it couldn't be confirmed "
                f"that its prompt says so: {quoted(study.prompt.strip(), most=200)}"
            )
            return inconclusive("unclear-keys", message)
        if reply.kind == "choice" and not study.key_finder.takes_keys_as_shown(keys):
            message = (
                f"It is right if you type {reply.text} and {reply.hold_key}, but not if you type "
                "them in the letter case that its prompt shows"
            )
            return inconclusive("letter-case", message)
    return NOTHING_WRONG


def guesses_in(run: Run) -> list[AskedQuestion]:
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
    """Return whether some key for rolling or holding never leads to a draw, only to a question.

    A key is left out if the prompt itself offers it and the same question just comes back, since
    that is the program's own fault.
    """
    typed, taken = set(), set()
    for run in runs:
        choices = [question for question in run.questions if question.meaning in ("roll", "hold")]
        for choice, following in pairwise(choices):
            if tester.reply_of_site[choice.site].is_guess or following.site != choice.site:
                typed.add((choice.site, choice.typed))
            if following.draws > choice.draws:
                taken.add((choice.site, choice.typed))
    return not typed <= taken
