"""Finding out how to answer one of a program's questions, such as a name, a menu or a pause.

A *tryout* is a run that tries an answer, a *draw* is one random number that the program takes, and
a question's *site* is the place in the code that asks it. A `Reply` is our rule for answering one
question. The reply "leave" ends the run there, which is how "Play again?" is turned down. A "menu"
is answered at the start, and left when it comes back. A "choice" asks whether to roll or hold.
A question's `draws` are those before it, and an outcome's `draws` are those after the answer.
A reply with `is_guess` may not be what the program wanted, so we are slower to blame the program.
"""

from typing import NamedTuple

from dicegames.marking.probe.keys import KeyFinder
from dicegames.marking.probe.tryouts import (
    MAX_ROLLS_BETWEEN_CHOICES,
    MAX_TRYOUT_DRAWS,
    USUAL_ANSWERS,
    Tryouts,
)
from dicegames.marking.read.prompts import (
    asks_for_score,
    offered_keys,
    offers_to_hold,
    prompt_in,
    stated_keys,
    topic_of,
)
from dicegames.marking.read.screen import lines_before, lines_in
from dicegames.marking.read.source import Source
from dicegames.marking.read.vocabulary import NAMES_TO_GIVE
from dicegames.marking.run.plan import SOME_NUMBER, AskedQuestion, Reply, Run, line_of
from dicegames.marking.run.program import Program

MAX_ANSWERS_TRIED = 24


class RunOutline(NamedTuple):
    """Enough of a run to tell if an answer changed its course. "Bob" for "Ann" changes nothing."""

    draws: int
    question_sites: list[str]
    lines: int
    # True if the run crashed after a question whose answer we had to guess.
    crashed_on_a_guess: bool


class QuestionStudy:
    """The experiments on one question."""

    def __init__(self, program: Program, source: Source, run: Run, question: AskedQuestion) -> None:
        self.program = program
        self.source = source
        self.plan = run.plan
        self.question = question
        self.prompt = prompt_in(lines_before(run, question))
        self.instructions = "\n".join(lines_in(run.output[: question.offset]))
        self.topic = topic_of(self.prompt)
        # True if the program throws the answer away, as with `input()` on a line by itself.
        self.is_ignored = source.ignores_input_at(line_of(question.site))
        self.answers = self.likely_answers()
        self.tryouts = Tryouts(program, run.plan, question, self.answers)
        self.key_finder = KeyFinder(self.prompt, self.tryouts)

    def likely_answers(self) -> list[str]:
        """Return the answers to try, best first. The prompt's hints come before the code's."""
        answers = self.unused_names() if self.topic == "name" else []
        answers += [""] if self.topic == "pause" else []
        answers += stated_keys(self.prompt) or []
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

        The prompt's words may suggest a reply, which a tryout must confirm. If the words suggest
        nothing, tryouts alone decide.
        """
        if self.is_ignored:
            return self.fixed_reply("", is_guess=False)
        offers_another_game = self.topic == "another game" and self.question.draws > 0
        if offers_another_game and not self.comes_every_round():
            return Reply("leave")
        # A number is asked for once. A question that comes again is something else.
        if self.topic == "number" and not self.tryouts.try_answers(SOME_NUMBER).is_repeated:
            # This is typed if a run has no number of its own. A game should start from 0 points.
            number = "0" if asks_for_score(self.prompt) else SOME_NUMBER
            return Reply("number", number, is_guess=True)
        if self.topic == "name" and self.is_accepted_once(self.answers[0]):
            return Reply("text", self.answers[0])
        starts = self.answers_for_each_starter() if self.topic == "who starts" else None
        if starts:
            return Reply("text", starts[0], other_text=starts[1])
        return self.reply_by_tryouts()

    def other_replies(self, reply: Reply) -> list[Reply]:
        """Return a reply for each other way that the run can go, given another answer here.

        An answer is left out if it is refused. It is also left out if the program then never rolls,
        unless the run crashed after a later question whose answer we had to guess.
        """
        others = []
        if reply.kind in ("leave", "menu") and self.comes_every_round():
            # A question that seemed to offer another game may only ask whether to keep playing.
            others.append(Reply("text", self.tryouts.best_outcome().answer, is_guess=True))
        is_plainly_the_choice = reply.kind == "choice" and self.topic == "choice"
        if self.is_ignored or is_plainly_the_choice:
            return others
        seen = [self.outline_with(reply)]
        for answer in self.answers:
            if not self.tryouts.try_answers(answer).is_accepted:
                continue
            other = self.fixed_reply(answer, is_guess=True)
            outline = self.outline_with(other)
            if (outline.draws > 0 or outline.crashed_on_a_guess) and outline not in seen:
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
            self.plan._replace(replies=replies, guesses=USUAL_ANSWERS, max_draws=MAX_TRYOUT_DRAWS)
        )
        sites = [question.site for question in run.questions]
        has_guessed = any(question.meaning == "unknown" for question in run.questions)
        lines = run.output.count(b"\n")
        return RunOutline(run.draw_count, sites, lines, has_guessed and run.ending == "crash")

    def reply_by_tryouts(self) -> Reply:
        """Return a "choice" if keys are found, a "number" if only numbers work, or a fixed answer.

        That answer, `best`, is the first that leads to a draw, or else the first to be accepted.
        """
        best = self.tryouts.best_outcome()
        may_be_choice = best.is_repeated or offers_to_hold(self.prompt)
        keys = self.key_finder.keys() if may_be_choice else None
        if keys:
            is_guess = not self.key_finder.are_offered(keys)
            return Reply("choice", keys.roll, keys.hold, is_guess)
        if not best.is_repeated and self.takes_only_numbers():
            return Reply("number", SOME_NUMBER, is_guess=True)
        return self.fixed_reply(best.answer, is_guess=self.topic not in ("name", "pause"))

    def comes_every_round(self) -> bool:
        """Return whether the question comes back sooner than a whole game could be played."""
        return 0 < self.tryouts.best_outcome().gap <= MAX_ROLLS_BETWEEN_CHOICES

    def is_accepted_once(self, answer: str) -> bool:
        """Return whether the question accepts an answer, and is never asked again."""
        outcome = self.tryouts.try_answers(answer)
        return outcome.is_accepted and not outcome.is_repeated

    def answers_for_each_starter(self) -> tuple[str, str] | None:
        """Return an answer that lets the person start and one that lets the computer, or None.

        If the person starts, just one die is drawn before the next question. If the computer
        starts, all the dice of its turn are.
        """
        person, computer = None, None
        for answer in self.answers:
            outcome = self.tryouts.try_answers(answer)
            if person is None and outcome.draws == 1 and outcome.draws_at_once:
                person = answer
            if computer is None and outcome.draws > 1 and outcome.draws_at_once:
                computer = answer
            if person is not None and computer is not None:
                return person, computer
        return None

    def takes_only_numbers(self) -> bool:
        """Return whether the question accepts a number, and refuses a word."""
        takes_number = self.tryouts.try_answers(SOME_NUMBER).is_accepted
        return takes_number and not self.tryouts.try_answers(NAMES_TO_GIVE[0]).is_accepted

    def fixed_reply(self, answer: str, is_guess: bool) -> Reply:
        """Return a reply that always gives this answer, unless that would start game after game."""
        outcome = self.tryouts.try_answers(answer)
        if outcome.is_repeated and self.starts_game_after_game(answer):
            return Reply("menu" if self.question.draws == 0 else "leave", answer)
        # A guess does no harm once all of the dice have been rolled.
        ends_the_run = outcome.is_accepted and outcome.draws == 0 and self.question.draws > 0
        return Reply("text", answer, is_guess=is_guess and not ends_the_run)

    def starts_game_after_game(self, answer: str) -> bool:
        """Return whether this question starts games without end, if it always gets this answer.

        In an endless run, a pause in mid-game comes again and again too. But a menu comes back only
        after a whole game, and an offer of another game is the last new question to turn up.
        """
        # The question may be asked very many times, so that the tryout has time for several games.
        run = self.tryouts.run([answer], max_askings=MAX_TRYOUT_DRAWS)
        # A run ends as "stopped" or "asking" when it meets our limit on draws or on questions.
        is_endless = run.ending in ("stopped", "asking") and run.draw_count > self.question.draws
        lines_in_order = list(dict.fromkeys(line_of(each.site) for each in run.questions))
        is_last_to_turn_up = lines_in_order[-1] == line_of(self.question.site)
        waits_a_whole_game = self.tryouts.try_answers(answer).gap > MAX_ROLLS_BETWEEN_CHOICES
        is_menu = self.question.draws == 0 and waits_a_whole_game
        return is_endless and (is_menu or is_last_to_turn_up)
