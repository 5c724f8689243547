"""Trying answers to one question, and seeing what each does.

A *tryout* makes the run that met the question again, on dice that seldom show a 1, and types some
answers there in a cycle: "r", "h", "r", "h" and so on. An *asking* is one time that the question is
asked. A *draw* is one random number that the program takes, and a question's *site* is the place in
the code that asks it.
"""

from collections.abc import Sequence
from itertools import pairwise
from statistics import median_high
from typing import NamedTuple

from dicegames.marking.run.plan import AskedQuestion, Plan, Run, Tryout
from dicegames.marking.run.program import Program

USUAL_ANSWERS = ("", "r", "h", "y", "n", "1", "2", "roll", "hold")
ASKINGS_IN_A_TRYOUT = 8
MAX_TRYOUT_DRAWS = 1000  # This is far more than one game takes.
# "Roll or hold?" is asked again within this many rolls, and "Play again?" is not.
MAX_ROLLS_BETWEEN_CHOICES = 20


class Outcome(NamedTuple):
    """What an answer did in a tryout."""

    answer: str
    is_accepted: bool  # True if the program neither crashed nor repeated the question at once.
    draws: int  # This many draws usually followed the answer, before the next question.
    is_repeated: bool  # True if the question was asked more than once in the run.
    # This is the fewest draws between two askings, not counting askings with none between them.
    gap: int = 0
    draws_at_once: bool = False  # True if dice followed the answer, with no other question first.


class Tryouts:
    """The tryouts of one question."""

    def __init__(
        self, program: Program, plan: Plan, question: AskedQuestion, answers: Sequence[str]
    ) -> None:
        """`plan` repeats the run that met the question. The likeliest `answers` come first."""
        self.program = program
        self.plan = plan
        self.question = question
        self.answers = answers
        self.outcomes: dict[tuple[str, ...], Outcome] = {}

    def best_outcome(self) -> Outcome:
        """Return the first outcome with draws, or else the first accepted, or else the first."""
        outcomes = []
        for answer in self.answers:
            outcome = self.try_answers(answer)
            if outcome.draws > 0:
                return outcome
            outcomes.append(outcome)
        accepted = [outcome for outcome in outcomes if outcome.is_accepted]
        return accepted[0] if accepted else outcomes[0]

    def try_answers(self, *answers: str) -> Outcome:
        """Run the program, typing these answers in a cycle. Return what the last answer does.

        The outcome is kept, so trying the same answers again costs no run.
        """
        if answers not in self.outcomes:
            run = self.run(answers, ASKINGS_IN_A_TRYOUT)
            self.outcomes[answers] = outcome_of(run, self.question.site, answers)
        return self.outcomes[answers]

    def run(self, answers: Sequence[str], max_askings: int) -> Run:
        """Make a tryout. Any other new question gets `guesses` in turn, until it accepts one."""
        plan = self.plan._replace(
            tryout=Tryout(self.question.site, answers, max_askings),
            guesses=(answers[0], *USUAL_ANSWERS, *self.answers),
            max_draws=self.question.draws + MAX_TRYOUT_DRAWS,
        )
        return self.program.run(plan)


def outcome_of(run: Run, site: str, answers: Sequence[str]) -> Outcome:
    """Return what the last of a tryout's answers did, at the question that has this site."""
    askings = [index for index, question in enumerate(run.questions) if question.site == site]
    # The answers were typed in a cycle, so these are the askings that got the last answer.
    own_askings = askings[len(answers) - 1 :: len(answers)]
    if not own_askings:
        return Outcome(answers[-1], is_accepted=False, draws=0, is_repeated=False)
    draws = [draws_after(run, index) for index in own_askings]
    is_accepted = draws[0] > 0 or not was_refused(run, own_askings[0])
    draws_so_far = [run.questions[index].draws for index in askings]
    gaps = [after - before for before, after in pairwise(draws_so_far) if after > before]
    return Outcome(
        answers[-1],
        is_accepted,
        draws=median_high(draws),
        is_repeated=len(askings) > 1,
        gap=min(gaps, default=0),
        draws_at_once=drew_before_next_question(run, own_askings[0]),
    )


def drew_before_next_question(run: Run, index: int) -> bool:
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
    """Return the draws between a question and the next, skipping one pause like "Press Enter"."""
    question = run.questions[index]
    next_two = run.questions[index + 1 : index + 3]
    for following in next_two:
        if following.draws > question.draws or following.site == question.site:
            return following.draws - question.draws
    if len(next_two) == 2:  # It only went on to ask other things.
        return 0
    return run.draw_count - question.draws
