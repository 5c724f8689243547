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
from typing import NamedTuple

from dicegames.marking.probe.outcomes import Outcome, outcome_of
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
from dicegames.marking.run.plan import SOME_NUMBER, Question, Reply, Run, Trial, line_of
from dicegames.marking.run.program import Program

USUAL_ANSWERS = ("", "r", "h", "y", "n", "1", "2", "roll", "hold")
MAX_ANSWERS_TRIED = 24  # that are tried
ASKINGS_IN_A_TRIAL = 8  # of the question, after which a trial ends
MAX_TRIAL_DRAWS = 1000  # after which a trial ends. It is far more than one game takes
# A choice is asked again within this many rolls, and an offer of another game is not.
MAX_ROLLS_BETWEEN_CHOICES = 20


class RunOutline(NamedTuple):
    """Enough of a run to tell whether an answer changed it. Giving another name doesn't."""

    draws: int
    question_sites: list[str]
    lines: int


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
        self.is_ignored = source.ignores_input_at(line_of(question.site))
        self.answers = self.likely_answers()
        self.outcomes: dict[tuple[str, ...], Outcome] = {}

    def likely_answers(self) -> list[str]:
        """Return the answers to try, best first. Those that the prompt offers are the best."""
        answers = self.unused_names() if self.topic == "name" else []
        answers += [""] if self.topic == "pause" else []
        answers += self.stated or []
        offered = offered_keys(self.prompt)
        answers += [key.lower() for key in offered] + offered
        answers += ["r", "roll"] if offers_to_hold(self.prompt) else []
        answers += [*self.source.likely_keys()[: MAX_ANSWERS_TRIED // 2], *USUAL_ANSWERS]
        return list(dict.fromkeys(answers))[:MAX_ANSWERS_TRIED]

    def unused_names(self) -> list[str]:
        given = [reply.text for reply in self.plan.replies.values()]
        return [name for name in NAMES_TO_GIVE if name not in given]

    def reply(self) -> Reply:
        """Return how the question should be answered from now on.

        Its words may suggest a reply, but a trial must bear that out. Trials settle all the rest.
        """
        if self.is_ignored:
            return self.fixed_reply("", is_guess=False)
        if (
            self.topic == "another game"
            and self.question.draws > 0
            and not self.comes_every_round()
        ):
            return Reply("leave")
        # A number is asked for once. A question that comes again is something else.
        if self.topic == "number" and not self.try_answers(SOME_NUMBER).is_repeated:
            # A whole game that asks for a score, as problem 5 does, should start from nothing.
            number = "0" if asks_for_score(self.prompt) else SOME_NUMBER
            return Reply("number", number, is_guess=True)
        if self.topic == "name" and self.is_taken_once(self.answers[0]):
            return Reply("text", self.answers[0])
        starts = self.answers_for_each_starter() if self.topic == "who starts" else None
        if starts:
            return Reply("text", starts[0], other_text=starts[1])
        return self.reply_by_trials()

    def other_replies(self, reply: Reply) -> list[Reply]:
        """Return a reply for each other way that the run can go, given another answer here.

        An answer is left out if it is refused, or if the program then never rolls.
        """
        is_plainly_the_choice = reply.kind == "choice" and self.topic == "choice"
        if self.is_ignored or is_plainly_the_choice:
            return []
        seen = [self.outline_with(reply)]
        others = []
        for answer in self.answers:
            if not self.try_answers(answer).is_taken:
                continue
            other = self.fixed_reply(answer, is_guess=True)
            outline = self.outline_with(other)
            if outline.draws > 0 and outline not in seen:
                seen.append(outline)
                others.append(other)
        return others

    def leads_to_dice(self, reply: Reply) -> bool:
        """Return whether the program rolls after it gets this reply."""
        return self.outline_with(reply).draws > self.question.draws

    def outline_with(self, reply: Reply) -> RunOutline:
        """Make the run again with this reply, and return its outline."""
        replies = {**self.plan.replies, self.question.site: reply}
        run = self.program.run(
            self.plan._replace(replies=replies, guesses=USUAL_ANSWERS, max_draws=MAX_TRIAL_DRAWS)
        )
        sites = [question.site for question in run.questions]
        return RunOutline(run.draw_count, sites, run.output.count(b"\n"))

    def reply_by_trials(self) -> Reply:
        """Return the reply that trying the likely answers shows to be needed."""
        best = self.best_outcome()
        may_be_choice = best.is_repeated or offers_to_hold(self.prompt)
        keys = self.keys() if may_be_choice else None
        if keys:
            return Reply("choice", keys.roll, keys.hold, is_guess=not self.are_offered(keys))
        if not best.is_repeated and self.takes_only_numbers():
            return Reply("number", SOME_NUMBER, is_guess=True)
        return self.fixed_reply(best.answer, is_guess=self.topic not in ("name", "pause"))

    def comes_every_round(self) -> bool:
        """Return whether the question comes back sooner than a whole game could be played."""
        return 0 < self.best_outcome().gap <= MAX_ROLLS_BETWEEN_CHOICES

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

        If the prompt offers other keys than those that work, the prompt's are returned. The judge
        will then see that they don't do what it says.
        """
        working = self.working_keys()
        if working is None:
            return self.keys_from_prompt()
        in_lower_case = Keys(working.roll.lower(), working.hold.lower())
        if self.stated and self.stated != in_lower_case and self.are_offered(self.stated):
            return self.as_offered(self.stated)
        if self.says_it_holds(in_lower_case.roll):
            return Keys(roll=working.hold, hold=working.roll)
        return working

    def says_it_holds(self, key: str) -> bool:
        """Return whether the prompt gives a player to understand that this key holds."""
        if self.stated:
            return key.startswith(self.stated.hold)  # "no" is as good as "n".
        return key in ("h", "hold") and "hold" in self.prompt.lower()

    def are_offered(self, keys: Keys) -> bool:
        """Return whether the prompt shows both of these keys, in either letter case."""
        offered = [key.lower() for key in offered_keys(self.prompt)]
        return all(key.lower() in offered for key in keys)

    def takes_keys_as_shown(self, keys: Keys) -> bool:
        """Return whether keys that work also do so in the letter case that the prompt shows."""
        if not self.are_offered(keys) or set(keys) <= set(offered_keys(self.prompt)):
            return True
        shown = self.as_offered(Keys(keys.roll.lower(), keys.hold.lower()))
        return self.try_answers(*shown).draws == self.try_answers(*keys).draws

    def as_offered(self, keys: Keys) -> Keys:
        """Return keys that the prompt offers, in the letter case that it shows them in."""
        shown = {key.lower(): key for key in offered_keys(self.prompt)}
        return Keys(shown[keys.roll], shown[keys.hold])

    def keys_from_prompt(self) -> Keys | None:
        """Return the keys that the prompt states or implies, unless trials show it is no choice."""
        if self.stated and offers_to_hold(self.prompt):
            return self.as_offered(self.stated) if self.are_offered(self.stated) else self.stated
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
            is_asked_again_soon = (
                holding.is_repeated and holding.gap <= MAX_ROLLS_BETWEEN_CHOICES * draws_per_roll
            )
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
        if outcome.is_repeated and self.starts_game_after_game(answer):
            return Reply("menu" if self.question.draws == 0 else "leave", answer)
        # A guess does no harm once all of the dice have been rolled.
        ends_the_run = outcome.is_taken and outcome.draws == 0 and self.question.draws > 0
        return Reply("text", answer, is_guess=is_guess and not ends_the_run)

    def starts_game_after_game(self, answer: str) -> bool:
        """Return whether this question starts games without end, if it always gets this answer.

        In an endless run, a pause in mid-game comes again and again too. But a menu comes back only
        after a whole game, and an offer of another game is the last new question to turn up.
        """
        # So many askings are in effect no limit: only the draws end this trial.
        run = self.trial([answer], max_askings=MAX_TRIAL_DRAWS)
        # These two endings are our own limits, on draws and on questions.
        is_endless = run.ending in ("stopped", "asking") and run.draw_count > self.question.draws
        lines_in_order = list(dict.fromkeys(line_of(each.site) for each in run.questions))
        is_last_to_turn_up = lines_in_order[-1] == line_of(self.question.site)
        is_menu = (
            self.question.draws == 0 and self.try_answers(answer).gap > MAX_ROLLS_BETWEEN_CHOICES
        )
        return is_endless and (is_menu or is_last_to_turn_up)

    def try_answers(self, *answers: str) -> Outcome:
        """Run the program, typing these answers round and round. Return what the last one does.

        The outcome is kept, so trying the same answers again costs no run.
        """
        if answers not in self.outcomes:
            run = self.trial(answers, ASKINGS_IN_A_TRIAL)
            self.outcomes[answers] = outcome_of(run, self.question.site, answers)
        return self.outcomes[answers]

    def trial(self, answers: Sequence[str], max_askings: int) -> Run:
        """Make the run again. Other new questions get the first answer, or else what they take."""
        plan = self.plan._replace(
            trial=Trial(self.question.site, answers, max_askings),
            guesses=(answers[0], *USUAL_ANSWERS, *self.answers),
            max_draws=self.question.draws + MAX_TRIAL_DRAWS,
        )
        return self.program.run(plan)
