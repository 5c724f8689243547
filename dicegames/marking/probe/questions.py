"""Finding out by experiment how to answer one of a program's questions.

The run that met the question is made again, with each likely answer in turn, on dice that nearly
all score. The dice that the program then draws tell what the answer did. A key that rolls draws one
before the next question. A key that holds draws all of the computer's turn. A key that is refused
draws none.

Such a run is a *trial*, a *draw* is one random number that the program takes, and a question's
*site* is the place in the code that asks it. The reply "leave" ends the run at that question,
which is how an offer of another game is turned down.
"""

from collections.abc import Sequence

from dicegames.marking.probe.outcomes import Outcome, outcome_of
from dicegames.marking.problems import Course
from dicegames.marking.read.prompts import (
    Keys,
    asks_for_score,
    offered_keys,
    offers_to_hold,
    offers_to_quit,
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
ASKINGS = 8  # of the question, after which a trial ends
TRIAL_DRAWS = 1000  # after which a trial ends. It is far more than one game takes
SOON = 20  # rolls. A choice is asked again within so many, and an offer of another game is not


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
        """Return how the question should be answered from now on.

        Its words are trusted where they are clear, and trials settle the rest.
        """
        return self.reply_by_words(course) or self.reply_by_trials()

    def reply_by_words(self, course: Course) -> Reply | None:
        """Return the reply that the prompt calls for, or None if it isn't clear or is refused."""
        has_rolled = self.question.draws > 0
        if self.topic == "another game" and has_rolled:
            return Reply("leave")
        if self.source.ignores_input_at(line_of(self.question.site)):
            return self.fixed_reply("", is_guess=False)
        # A setting or a number is asked for once. A question that comes again is something else.
        setting = settings_of(course).get(self.topic)
        if setting and not self.try_answers(setting).is_repeated:
            return Reply("text", setting)
        if self.topic == "number" and not self.try_answers(SOME_NUMBER).is_repeated:
            # A whole game that asks for a score, as problem 5 does, should start from nothing.
            number = "0" if asks_for_score(self.prompt) else SOME_NUMBER
            return Reply("number", number, is_guess=True)
        if self.topic == "name" and self.is_taken_once(self.answers[0]):
            return Reply("text", self.answers[0])
        starts = self.answers_for_each_starter() if self.topic == "who starts" else None
        if starts:
            return Reply("text", starts[0], other_text=starts[1])
        return None

    def reply_by_trials(self) -> Reply:
        """Return the reply that trying the likely answers shows to be needed."""
        best = self.best_outcome()
        may_be_choice = best.is_repeated or offers_to_hold(self.prompt)
        keys = self.keys() if may_be_choice else None
        if keys:
            return Reply("choice", keys.roll, keys.hold)
        if not best.is_repeated and self.takes_only_numbers():
            return Reply("number", SOME_NUMBER, is_guess=True)
        return self.fixed_reply(best.answer, is_guess=self.topic not in ("name", "pause"))

    def is_taken_once(self, answer: str) -> bool:
        """Return whether the question takes an answer, and is never asked again."""
        outcome = self.try_answers(answer)
        return outcome.is_taken and not outcome.is_repeated

    def best_outcome(self) -> Outcome:
        """Return the outcome of the first answer that leads to dice, or else that is taken."""
        outcomes = []
        for answer in self.answers:
            outcome = self.try_answers(answer)
            if outcome.draws > 0:
                return outcome
            outcomes.append(outcome)
        taken = [outcome for outcome in outcomes if outcome.is_taken]
        return taken[0] if taken else outcomes[0]

    def answers_for_each_starter(self) -> tuple[str, str] | None:
        """Return an answer that lets the person start, and one that lets the computer, if any do.

        The person is asked something by their first roll. The computer draws a whole turn first.
        """
        person, computer = None, None
        for answer in self.answers:
            outcome = self.try_answers(answer)
            if person is None and outcome.draws == 1 and outcome.is_direct:
                person = answer
            if computer is None and outcome.draws > 1 and outcome.is_direct:
                computer = answer
            if person is not None and computer is not None:
                return person, computer
        return None

    def takes_only_numbers(self) -> bool:
        """Return whether the question takes a number, and refuses a word."""
        some_word = NAMES_TO_GIVE[0]
        return self.try_answers(SOME_NUMBER).is_taken and not self.try_answers(some_word).is_taken

    def keys(self) -> Keys | None:
        """Return the keys that roll and hold, or None if this question isn't that choice.

        Keys that are found to work come first. But if they are the prompt's keys the wrong way
        round, the prompt's are returned, so that the judge will see that answers are ignored.
        """
        working = self.working_keys()
        if working is None:
            return self.keys_from_prompt()
        are_swapped = self.stated is not None and working.roll.lower() == self.stated.hold
        return self.keys_from_prompt() if are_swapped else working

    def keys_from_prompt(self) -> Keys | None:
        """Return the keys that the prompt states or implies, unless trials show it is no choice."""
        if self.stated and offers_to_hold(self.prompt):
            return self.stated
        if not self.stated and self.topic != "choice":
            return None
        keys = self.stated or Keys("r", "h")
        rolling = self.try_answers(keys.roll)
        holding = self.try_answers(keys.hold)
        if not rolling.is_taken and self.best_outcome().draws > 0:
            return None  # the prompt was misread, as it takes other keys than these
        # "Roll again?" may only offer another game. Then saying no ends the program.
        ends_the_program = holding.is_taken and holding.draws == 0 and not holding.is_repeated
        if ends_the_program and not offers_to_hold(self.prompt):
            return None
        return keys

    def working_keys(self) -> Keys | None:
        """Return the keys that trials show to roll and to hold, or None if there are no such two.

        A hold draws more dice than a roll does, because the computer's turn follows it.
        """
        rolling = self.rolling_outcome()
        if rolling is None:
            return None
        roll_key = rolling.answer
        draws_per_roll = max(rolling.draws, self.try_answers(roll_key, roll_key).draws)
        candidates = [self.stated.hold, *self.answers] if self.stated else self.answers
        for answer in candidates:
            # Each answer follows a roll, since a program needn't let a turn start with a hold.
            holding = self.try_answers(roll_key, answer)
            is_asked_again_soon = holding.is_repeated and holding.gap <= SOON * draws_per_roll
            if holding.draws > draws_per_roll and is_asked_again_soon:
                return Keys(roll_key, answer)
        return None

    def rolling_outcome(self) -> Outcome | None:
        """Return the outcome of the answer that draws the fewest dice, of those that draw any.

        One that draws at once is preferred. Another may have been refused, by a second question.
        """
        drawing = []
        for answer in self.answers:
            outcome = self.try_answers(answer)
            if outcome.draws == 1 and outcome.is_direct:  # no other answer can beat that
                return outcome
            if outcome.draws > 0:
                drawing.append(outcome)
        return min(drawing, key=lambda each: (each.draws, not each.is_direct), default=None)

    def fixed_reply(self, answer: str, is_guess: bool) -> Reply:
        """Return a reply that always gives this answer, or "leave" if it starts endless games."""
        outcome = self.try_answers(answer)
        if offers_to_quit(self.prompt) and self.question.draws == 0 and outcome.gap > SOON:
            return Reply("menu", answer)  # it opens the program, and comes back after each game
        if outcome.is_repeated and self.offers_another_game(answer):
            return Reply("leave")
        # A guess does no harm once all of the dice have been rolled.
        ends_the_run = outcome.is_taken and outcome.draws == 0 and self.question.draws > 0
        return Reply("text", answer, is_guess=is_guess and not ends_the_run)

    def offers_another_game(self, answer: str) -> bool:
        """Return whether this question starts game after game, if it always gets this answer.

        In an endless run, a pause in mid-game comes again and again too. But the offer comes at
        the end of a game, so it is the last of the new questions to turn up.
        """
        # So many askings are in effect no limit: only the draws end this trial.
        run = self.trial([answer], most_askings=TRIAL_DRAWS)
        new_sites = dict.fromkeys(each.site for each in run.questions if each.meaning == "unknown")
        # These two endings are our own limits, on draws and on questions.
        is_endless = run.ending in ("stopped", "asking") and run.draw_count > self.question.draws
        return is_endless and list(new_sites)[-1] == self.question.site

    def try_answers(self, *answers: str) -> Outcome:
        """Run the program, typing these answers round and round. Return what the last one does.

        The outcome is kept, so trying the same answers again costs no run.
        """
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
