"""Inside the program's process: the stand-in for a person, who answers the program's questions.

A question's *site* is the place in the code that asks it. A *tryout* is a run that tries answers to
one question. A *draw* is one random number that the program takes, and the *dealer* supplies them.
A *script* lists a game's dice and the rolls after which the person holds. A *choice* is the
question whether to roll or hold.
"""

import _random
from collections import Counter
from collections.abc import Callable

from dicegames.marking.run.dealer import Dealer
from dicegames.marking.run.plan import AskedQuestion, Plan, Reply, Tryout, first_fraction

MAX_QUESTIONS_IN_RUN = 600
HOLD_CHANCES = (0.2, 0.35, 0.5)  # Each run uses one, so some have long turns and some short.


class StandIn:
    """Answers each question as the plan says for that question's site."""

    def __init__(self, plan: Plan, dealer: Dealer, stop: Callable[[str], object]) -> None:
        self.plan = plan
        self.dealer = dealer
        self.stop = stop
        self.questions: list[AskedQuestion] = []
        # For each site, this counts the guesses after which the question was at once asked again.
        self.refusals = Counter[str]()
        self.askings = 0  # The tryout's question has been asked this many times.
        self.generator = _random.Random(plan.seed)
        self.last_choice: AskedQuestion | None = None
        self.rolls_at_last_choice = 0
        self.draws_per_roll: int | None = None  # This is the fewest draws seen between two choices.

    def answer(self, site: str, offset: int) -> str:
        """Return what to type at a question, and record it."""
        if len(self.questions) == MAX_QUESTIONS_IN_RUN:
            self.stop("asking")
        typed, meaning = self.answer_and_meaning(site)
        question = AskedQuestion(offset, site, self.dealer.draw_count, typed, meaning)
        self.questions.append(question)
        if meaning in ("roll", "hold"):
            self.last_choice = question
            self.rolls_at_last_choice = self.dealer.rolls
        return typed

    def answer_and_meaning(self, site: str) -> tuple[str, str]:
        """Return the answer for a site, and its meaning, such as ("h", "hold")."""
        tryout, reply = self.plan.tryout, self.plan.replies.get(site)
        if tryout and site == tryout.site:
            return self.tryout_answer(tryout), "unknown"
        if reply is None:
            return self.guess(site), "unknown"
        return self.planned_answer(site, reply)

    def planned_answer(self, site: str, reply: Reply) -> tuple[str, str]:
        """Return the answer and its meaning, for a question that earlier runs have explained."""
        is_back_at_menu = reply.kind == "menu" and self.has_drawn_since(site)
        if reply.kind == "leave" or is_back_at_menu:  # The program is offering another game.
            self.stop("left")
        if reply.kind == "choice":
            return self.choice(reply)
        if reply.kind == "number" and self.plan.number is not None:
            return str(self.plan.number), "number"
        # "Who starts?" has an answer for each player, and half of the runs give each.
        if reply.other_text is not None and first_fraction(self.plan.seed) < 1 / 2:
            return reply.other_text, "text"
        return reply.text, "guess" if reply.is_guess else reply.kind

    def has_drawn_since(self, site: str) -> bool:
        """Return whether the program has drawn anything since it first asked this question."""
        draws = self.dealer.draw_count
        return any(each.site == site and each.draws < draws for each in self.questions)

    def tryout_answer(self, tryout: Tryout) -> str:
        """Return the tryout's next answer, or end the run if the tryout is over."""
        if self.askings == 0:
            self.dealer.start_tryout()
        if self.askings == tryout.max_askings:
            self.stop("stopped")
        self.askings += 1
        return tryout.answers[(self.askings - 1) % len(tryout.answers)]

    def guess(self, site: str) -> str:
        """Return a guess at a new question's answer, moving to the next after each refusal."""
        if self.questions:
            last = self.questions[-1]
            if last.site == site and last.draws == self.dealer.draw_count:
                self.refusals[site] += 1
        guesses = self.plan.guesses
        return guesses[self.refusals[site] % len(guesses)]

    def choice(self, reply: Reply) -> tuple[str, str]:
        """Return the key to type at a choice, and its meaning: "roll" or "hold".

        The script says when to hold, for as long as it lasts. Later holds are left to chance.
        """
        dealer = self.dealer
        is_in_tryout = self.askings > 0  # A tryout deals its own dice.
        person_starts = dealer.rolls <= 1  # A computer's opening turn would take 2 rolls or more.
        if self.plan.script_if_person_starts and person_starts and not is_in_tryout:
            dealer.script = self.plan.script_if_person_starts
        is_new_roll = not self.last_choice or self.last_choice.draws < dealer.draw_count
        script = dealer.script if is_new_roll and not is_in_tryout else None
        if script and dealer.rolls <= len(script.faces):
            holds = dealer.rolls in script.holds
        else:
            hold_chance = HOLD_CHANCES[self.plan.seed % len(HOLD_CHANCES)]
            holds = self.has_just_rolled() and self.generator.random() < hold_chance
        return (reply.hold_key, "hold") if holds else (reply.text, "roll")

    def has_just_rolled(self) -> bool:
        """Return whether we typed "roll" at the last choice, and just one die was rolled since.

        Only then is it safe to hold, since a program may refuse a hold before a turn's first roll.
        """
        if self.last_choice is None or self.last_choice.meaning != "roll":
            return False
        if self.plan.die:
            return self.dealer.rolls == self.rolls_at_last_choice + 1
        # We don't yet know which draws are rolls, so take the fewest draws seen to be one roll.
        draws = self.dealer.draw_count - self.last_choice.draws
        if self.draws_per_roll is None or draws < self.draws_per_roll:
            self.draws_per_roll = draws
        return draws == self.draws_per_roll
