"""Finding out by experiment how to answer one of a program's questions.

The run that met the question is made again, with each likely answer in turn, on dice that nearly
all score. The dice that the program then draws tell what the answer did. A key that rolls draws one
before the next question. A key that holds draws all of the computer's turn. A key that is refused
draws none.
"""

from collections.abc import Sequence
from itertools import pairwise
from statistics import median_high
from typing import NamedTuple

from dicegames.marking.problems import Course
from dicegames.marking.read.prompts import (
    Keys,
    asks_for_score,
    offered_keys,
    offers_to_hold,
    prompt_in,
    stated_keys,
    topic_of,
)
from dicegames.marking.read.screen import lines_before
from dicegames.marking.read.source import Source
from dicegames.marking.read.vocabulary import NAMES_TO_GIVE
from dicegames.marking.run.plan import Question, Reply, Run, Trial, line_of
from dicegames.marking.run.program import Program

USUAL_ANSWERS = ("", "r", "h", "y", "n", "1", "2", "roll", "hold")
MOST_ANSWERS = 24  # that are tried
SOME_NUMBER = "6"  # fit for a score or a count
ASKINGS = 8  # in a trial
TRIAL_DRAWS = 1000  # after which a trial ends. It is far more than one game takes
SOON = 20  # rolls. A choice is asked again within so many, and an offer of another game is not


class Outcome(NamedTuple):
    """What an answer did in a trial."""

    answer: str
    is_taken: bool  # the program neither crashed nor asked the same again
    draws: int  # that usually followed it, before the next question
    gap: int | None  # the fewest draws between two askings, or None if it was asked only once


class QuestionStudy:
    """The experiments on one question."""

    def __init__(self, program: Program, source: Source, run: Run, question: Question) -> None:
        self.program = program
        self.source = source
        self.plan = run.plan
        self.question = question
        self.prompt = prompt_in(lines_before(run, question))
        self.topic = topic_of(self.prompt)
        self.stated = stated_keys(self.prompt)
        self.answers = self.likely_answers()
        self.outcomes: dict[tuple[str, ...], Outcome] = {}

    def likely_answers(self) -> list[str]:
        """Return the answers to try, best first. Those that the prompt offers are the best."""
        answers = self.unused_names() if self.topic == "name" else []
        answers += [""] if self.topic == "pause" else []
        answers += self.stated or []
        offered = offered_keys(self.prompt)
        answers += [key.lower() for key in offered] + offered
        answers += [*self.source.likely_keys()[: MOST_ANSWERS // 2], *USUAL_ANSWERS]
        return list(dict.fromkeys(answers))[:MOST_ANSWERS]

    def unused_names(self) -> list[str]:
        given = [reply.text for reply in self.plan.replies.values()]
        return [name for name in NAMES_TO_GIVE if name not in given]

    def reply(self, course: Course) -> Reply:
        """Return how the question should be answered from now on."""
        if self.topic == "another game" and self.question.draws > 0:
            return Reply("leave")
        if self.source.ignores_input_at(line_of(self.question.site)):
            return self.fixed_reply("", is_guess=False)
        setting = settings_of(course).get(self.topic)
        if setting and self.outcome(setting).gap is None:
            return Reply("text", setting)
        if self.topic == "number" and self.outcome(SOME_NUMBER).gap is None:
            # A whole game that asks for a score, as problem 5 does, should start from nothing.
            return Reply(
                "number", "0" if asks_for_score(self.prompt) else SOME_NUMBER, is_guess=True
            )
        best = self.best_outcome()
        keys = self.keys() if best.gap is not None or offers_to_hold(self.prompt) else None
        if keys:
            return Reply("choice", keys.roll, keys.hold)
        if best.gap is None and self.takes_only_numbers():
            return Reply("number", SOME_NUMBER, is_guess=True)
        return self.fixed_reply(best.answer, is_guess=self.topic not in ("name", "pause"))

    def best_outcome(self) -> Outcome:
        """Return the outcome of the first answer that leads to dice, or else that is taken."""
        for answer in self.answers:
            if self.outcome(answer).draws > 0:
                return self.outcome(answer)
        return max((self.outcome(answer) for answer in self.answers), key=lambda o: o.is_taken)

    def takes_only_numbers(self) -> bool:
        return self.outcome(SOME_NUMBER).is_taken and not self.outcome(NAMES_TO_GIVE[0]).is_taken

    def keys(self) -> Keys | None:
        """Return the keys that roll and hold, if this question is that choice.

        If the prompt states them, and no keys work or they work the wrong way round, then those
        are returned. The judge will find what they do.
        """
        found = self.working_keys()
        if found and not (self.stated and found.roll.lower() == self.stated.hold):
            return found
        keys = self.stated or (Keys("r", "h") if self.topic == "choice" else None)
        if keys is None:
            return None
        if offers_to_hold(self.prompt) and self.stated:
            return keys
        rolling, holding = self.outcome(keys.roll), self.outcome(keys.hold)
        if not rolling.is_taken and self.best_outcome().draws > 0:
            return None  # the prompt was misread, as it takes other keys than these
        # "Roll again?" may only offer another game. Then saying no ends the program.
        ends_the_program = holding.is_taken and holding.draws == 0 and holding.gap is None
        return None if ends_the_program and not offers_to_hold(self.prompt) else keys

    def working_keys(self) -> Keys | None:
        """Return the answer that draws least, and one that draws more on the same dice."""
        rolling = None
        for answer in self.answers:
            outcome = self.outcome(answer)
            if outcome.draws > 0 and (rolling is None or outcome.draws < rolling.draws):
                rolling = outcome
            if rolling and rolling.draws == 1:
                break
        if rolling is None:
            return None
        roll_key = rolling.answer
        # Each answer follows a roll, since a program needn't let a turn start with a hold.
        usual = max(rolling.draws, self.outcome(roll_key, roll_key).draws)
        for answer in [self.stated.hold, *self.answers] if self.stated else self.answers:
            holding = self.outcome(roll_key, answer)
            is_soon = holding.gap is not None and holding.gap <= SOON * usual
            if holding.draws > usual and is_soon:
                return Keys(roll_key, answer)
        return None

    def fixed_reply(self, answer: str, is_guess: bool) -> Reply:
        """Return the reply for a question that always gets one answer, or else is left."""
        outcome = self.outcome(answer)
        if outcome.gap is not None and self.offers_another_game(answer):
            return Reply("leave")
        ends_the_run = outcome.is_taken and outcome.draws == 0 and self.question.draws > 0
        return Reply("text", answer, is_guess=is_guess and not ends_the_run)

    def offers_another_game(self, answer: str) -> bool:
        """Return whether the program never ends while this question gets this answer.

        A pause in mid-game comes again and again too, if there is such an offer. But then the
        offer is first asked after it.
        """
        run = self.trial([answer], most_askings=TRIAL_DRAWS)
        new_sites = dict.fromkeys(each.site for each in run.questions if each.meaning == "unknown")
        is_endless = run.ending in ("stopped", "asking") and run.draw_count > self.question.draws
        return is_endless and list(new_sites)[-1] == self.question.site

    def outcome(self, *answers: str) -> Outcome:
        """Return what the last of these answers does, when they are typed round and round."""
        if answers not in self.outcomes:
            run = self.trial(answers, ASKINGS)
            self.outcomes[answers] = outcome_of(run, self.question.site, answers)
        return self.outcomes[answers]

    def trial(self, answers: Sequence[str], most_askings: int) -> Run:
        """Make the run again. Other new questions get the first answer, or else what they take."""
        plan = self.plan._replace(
            trial=Trial(self.question.site, answers, most_askings),
            guesses=(answers[0], *USUAL_ANSWERS, *self.answers),
            most_draws=self.question.draws + TRIAL_DRAWS,
        )
        return self.program.run(plan)


def settings_of(course: Course) -> dict[str, str]:
    """Return what to answer a program that asks how its game should be set up, by topic."""
    return {"goal": str(course.goal), "hold at": str(course.hold_at), "players": "2", "games": "1"}


def outcome_of(run: Run, site: str, answers: Sequence[str]) -> Outcome:
    """Return what the last of a trial's answers did."""
    askings = [index for index, question in enumerate(run.questions) if question.site == site]
    own = askings[len(answers) - 1 :: len(answers)]
    draws = [draws_after(run, index) for index in own]
    counts = [run.questions[index].draws for index in askings]
    gaps = [after - before for before, after in pairwise(counts) if after > before]
    if not own:
        return Outcome(answers[-1], is_taken=False, draws=0, gap=None)
    is_last = own[0] == len(run.questions) - 1
    has_crashed = is_last and run.ending == "crash"
    is_asked_again = not is_last and run.questions[own[0] + 1].site == site
    is_taken = draws[0] > 0 or not (has_crashed or is_asked_again)
    gap = min(gaps, default=0) if len(askings) > 1 else None
    return Outcome(answers[-1], is_taken, median_high(draws), gap)


def draws_after(run: Run, index: int) -> int:
    """Return the draws between a question and the next. One pause may come before them."""
    question = run.questions[index]
    for following in run.questions[index + 1 : index + 3]:
        if following.draws > question.draws or following.site == question.site:
            return following.draws - question.draws
    is_stuck = index + 3 <= len(run.questions)
    return 0 if is_stuck else run.draw_count - question.draws
